//! `merge`.

use super::long_run::RecheckOptions;
use super::options::{FormatOption, ThreadsOption, TimeoutOption};
use super::output::{self, Status, note};
use super::session::Session;
use crate::base::error::Result;
use crate::{End, Merged};
use clap::Args;
use serde_json::Value;
use std::io::{self, Write};
use std::path::PathBuf;

pub(super) const EXAMPLES: &str = "\
Examples:
  turnback queens count 18 --shard 1/2 --checkpoint 1.ckpt
  turnback queens count 18 --shard 2/2 --checkpoint 2.ckpt
  turnback merge 1.ckpt 2.ckpt --recheck 0.01";

#[derive(Args)]
pub(super) struct Merge {
    /// The shards' checkpoints
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    recheck: RecheckOptions,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    timeout: TimeoutOption,
}

impl Merge {
    pub(super) fn run(self) -> Result<Status> {
        let (merged, session) = (crate::merge(&self.files)?, Session::start()?);
        let options = session.options_of(self.threads, self.timeout);
        let mut count = merged.count(&options);
        if let Some((fraction, seed)) = self.recheck.sample()? {
            match session.with_bar(|| merged.recheck(fraction, seed, &options))?.end {
                End::Complete => note("the subtotals that were rechecked agree"),
                gave_up => count.end = gave_up,
            }
        }

        let line = if self.format.is_json() {
            let mut object = output::count_object(count.found, count.end, None);
            object.insert("job".into(), merged.job().into());
            object.insert("shards".into(), merged.shards().into());
            object.insert("missing".into(), merged.missing().into());
            Value::from(object).to_string()
        } else {
            output::count_text(count.found, count.end)
        };
        writeln!(io::stdout(), "{line}")?;
        let status = output::note_end(count.end);
        if merged.missing().is_empty() {
            return Ok(status);
        }
        note(format_args!("the count is partial: missing or unfinished {}", name_missing(&merged)));
        Ok(Status::Partial)
    }
}

/// A few shards by name; many as ranges, in the form that a job array takes.
fn name_missing(merged: &Merged) -> String {
    let (missing, count) = (merged.missing(), merged.shards());
    if missing.len() <= 20 {
        let names: Vec<String> = missing.iter().map(|index| format!("{index}/{count}")).collect();
        return format!("shard{} {}", if missing.len() == 1 { "" } else { "s" }, names.join(", "));
    }
    let ranges = missing.chunk_by(|index, next| index + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    format!("shards {} of {count}", ranges.collect::<Vec<_>>().join(","))
}
// x
