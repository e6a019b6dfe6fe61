//! The problems by name: adds up checkpoints, and finds the units that a job's name stands for.

use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::outcome::{End, Outcome};
use crate::jobs::{self, Ledger, Recheck};
use crate::tools::Instance;
use crate::{parens, queens, sudoku};
use std::collections::BTreeSet;
use std::path::Path;

/// Reads the checkpoints of one job's shards. Work that stands in several files counts once.
///
/// Fails with [`ErrorKind::Mismatch`](crate::ErrorKind::Mismatch) if two files disagree on a subtotal.
pub fn merge(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Merged> {
    let mut paths = paths.into_iter();
    let first = paths.next().ok_or_else(|| Error::input("there is no checkpoint to merge"))?;
    let mut ledger = jobs::read(first.as_ref())?;
    let mut splits = BTreeSet::from([ledger.shard.count]);
    for path in paths {
        let other = jobs::read(path.as_ref())?;
        ledger.absorb(&other).map_err(|error| error.at(path.as_ref().display()))?;
        splits.insert(other.shard.count);
    }
    // If the files split the job in several ways, the way that leaves the least to do is the one to finish.
    let share_left = |(count, missing): &(u32, Vec<u32>)| missing.len() as f64 / f64::from(*count);
    let ways = splits.into_iter().map(|count| (count, ledger.unfinished_shards(count).into_iter().collect()));
    let (shards, missing) = ways.min_by(|a, b| share_left(a).total_cmp(&share_left(b))).unwrap_or_default();
    Ok(Merged { ledger, shards, missing })
}

/// What [`merge`] read.
#[derive(Clone, Debug)]
pub struct Merged {
    ledger: Ledger,
    shards: u32,
    missing: Vec<u32>,
}

impl Merged {
    /// The name of the job.
    pub fn job(&self) -> &str {
        &self.ledger.job.name
    }

    /// How many shards the job is split into.
    pub fn shards(&self) -> u32 {
        self.shards
    }

    /// The shards, from 1, that are absent or unfinished.
    pub fn missing(&self) -> &[u32] {
        &self.missing
    }

    /// The count. It is partial, and ends as [`End::Shard`], while a shard is [`missing`](Self::missing).
    pub fn count(&self, options: &Options) -> Outcome<u128> {
        let end = if self.missing.is_empty() { End::Complete } else { End::Shard };
        let watch = options.start();
        let sum = watch.finish(self.ledger.total(), end);
        self.queens().map_or(sum.clone(), |job| job.finish(&sum, options, &watch))
    }

    fn queens(&self) -> Option<queens::Job> {
        queens::Job::named(self.job()).filter(|_| self.ledger.job.tree.is_none())
    }

    /// Recomputes a share of the subtotals, as [`LongRun::recheck`](crate::LongRun::recheck) does.
    ///
    /// The files must describe the problem fully. Those of a drawn board, or of a problem of your own, do
    /// not, and are refused: recheck them in the count that made them.
    pub fn recheck(&self, fraction: f64, seed: u64, options: &Options) -> Result<Outcome<()>> {
        let (sample, watch) = (Recheck::new(fraction, seed)?, options.start());
        let tuned = |job: queens::Job| {
            jobs::recheck(&job.units(options.vector_level()), &self.ledger, sample, options, &watch)
        };
        let end = (self.queens().map(tuned))
            .or_else(|| self.recheck_as::<queens::Placements>(sample, options))
            .or_else(|| self.recheck_as::<sudoku::Variant>(sample, options))
            .or_else(|| self.recheck_as::<parens::Language>(sample, options))
            .ok_or_else(|| {
                Error::input(format!(
                    "the files do not hold the problem of the job {}: run the count that made each file \
                     again, with --recheck added",
                    self.ledger.job
                ))
            })?;
        Ok(watch.finish((), end?))
    }

    /// `None` unless the job is a textbook strategy's, on an input of this type.
    fn recheck_as<I: Instance>(&self, sample: Recheck, options: &Options) -> Option<Result<End>> {
        let instance = I::of_job(self.job())?;
        let strategy = I::STRATEGIES.iter().find(|strategy| instance.job(strategy.name) == self.job())?;
        Some((strategy.build)(&instance).and_then(|textbook| textbook.recheck(&self.ledger, sample, options)))
    }
}
