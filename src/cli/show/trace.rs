//! `trace`: the search as an indented story.

use super::{Limits, Subject};
use crate::base::error::Result;
use crate::base::outcome::Outcome;
use crate::cli::options::FormatOption;
use crate::cli::output::{self, Status};
use crate::cli::session::Session;
use crate::cli::strategy::names;
use crate::search::Flow;
use crate::tools::Instance;
use clap::Args;
use serde_json::Value;
use std::io::Write;

#[derive(Args)]
pub(in crate::cli) struct Trace<S: Subject> {
    #[command(flatten)]
    subject: S,
    /// How the search runs
    #[arg(long, value_name = "NAME", default_value = S::Instance::SHOWN)]
    #[arg(value_parser = names::<S::Instance>(None))]
    strategy: String,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    limits: Limits,
    /// Report nodes, rejections, solutions, nodes by depth and time
    #[arg(long)]
    stats: bool,
}

impl<S: Subject> Trace<S> {
    pub(super) fn run(self) -> Result<Status> {
        let problem = self.subject.only()?.textbook(&self.strategy)?;
        let (session, is_json) = (Session::start()?, self.format.is_json());
        let (mut out, mut written) = (output::stdout(), Ok(()));
        let Outcome { found, end, stats } =
            problem.shown().trace(&self.limits.options(&session), &mut |step| {
                written = if is_json { writeln!(out, "{}", step.to_json()) } else { writeln!(out, "{step}") };
                if written.is_ok() { Flow::Continue } else { Flow::Stop }
            });
        written?;
        if is_json {
            let mut last = output::Object::from_iter([("event".into(), "end".into())]);
            last.extend(output::count_object(found, end, self.stats.then_some(&stats)));
            writeln!(out, "{}", Value::from(last))?;
        }
        out.flush()?;
        if self.stats && !is_json {
            output::note_stats(output::count_text(found, end), &stats);
        }
        Ok(output::note_end(end))
    }
}
