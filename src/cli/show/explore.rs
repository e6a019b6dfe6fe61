//! `explore`: the search as an HTML file.

use super::{Limits, Subject};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::outcome::{End, Outcome};
use crate::cli::options::OutputOption;
use crate::cli::output::{self, Status};
use crate::cli::session::Session;
use crate::cli::strategy::names;
use crate::explore::figures::grouped;
use crate::explore::{MAX_NODES, Page};
use crate::tools::Instance;
use clap::Args;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

#[derive(Args)]
pub(in crate::cli) struct Explore<S: Subject> {
    #[command(flatten)]
    subject: S,
    /// How the search runs; two names with a comma between put two searches side by side
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',', default_value = S::Instance::SHOWN)]
    #[arg(value_parser = names::<S::Instance>(None))]
    strategy: Vec<String>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    limits: Limits,
    /// Report nodes, rejections, solutions, nodes by depth and time
    #[arg(long)]
    stats: bool,
}

impl<S: Subject> Explore<S> {
    pub(super) fn run(self) -> Result<Status> {
        if self.strategy.len() > 2 {
            return Err(Error::input(format!(
                "a page has room for two strategies, not {}",
                self.strategy.len()
            )));
        }
        let instance = self.subject.only()?;
        self.path().iter().try_for_each(|path| files::check_output(path))?;
        let problems =
            self.strategy.iter().map(|name| instance.textbook(name)).collect::<Result<Vec<_>>>()?;
        let (session, mut page, mut status) = (Session::start()?, Page::new(instance.title()), Status::Done);
        for (name, problem) in self.strategy.iter().zip(problems) {
            let Outcome { found, end, stats } =
                problem.shown().record(&mut page, name, &self.limits.options(&session));
            if self.stats {
                output::note_stats(output::count_text(found, end), &stats);
            }
            if let Some(why) = output::why_stopped(end) {
                let is_capped = end == End::MaxNodes && self.limits.max_nodes.max_nodes != Some(stats.nodes);
                let cap =
                    format!("the recording reached its cap ({} nodes at most)", grouped(MAX_NODES as u64));
                let why = if is_capped { &cap } else { why };
                output::note(format_args!("stopped: {why}; the page of {name} is partial"));
                status = Status::Partial;
            }
        }
        match self.path() {
            None => io::stdout().write_all(page.html().as_bytes())?,
            Some(path) => {
                files::save(&path, page.html().as_bytes())?;
                output::note(format_args!("wrote {}; open it in a browser", path.display()));
            }
        }
        Ok(status)
    }

    /// The file to write, or none for standard output. A terminal gets a file of a name not yet in use.
    fn path(&self) -> Option<PathBuf> {
        match &self.output.output {
            Some(path) => Some(path.clone()).filter(|path| path.as_os_str() != "-"),
            None if io::stdout().is_terminal() => {
                let numbered = (2u64..).map(|number| format!("{}-{number}.html", S::Instance::PROBLEM));
                let names = std::iter::once(format!("{}.html", S::Instance::PROBLEM)).chain(numbered);
                names.map(PathBuf::from).find(|path| !path.exists())
            }
            None => None,
        }
    }
}
