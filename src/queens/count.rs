//! How many solutions there are.

use super::complete::{self, Settings};
use super::join::Join;
use super::{Board, symmetry};
use crate::base::error::{Error, Result};
use crate::base::options::Watch;
use crate::base::simd::Level;
use crate::{End, Forecast, LongRun, Options, Outcome, jobs};

/// The largest side of an empty board that is counted: 28.
pub const MAX_COUNT_SIDE: usize = Join::LARGEST;

/// Up to this limit, meeting solutions one by one is quicker than waiting for a unit of the join.
const SMALL_LIMIT: u64 = 1_000_000;

/// Counts the solutions of the empty board of side `n`.
///
/// A count that was cut short is a lower bound.
///
/// ```
/// let count = turnback::queens::count(8, &turnback::Options::new())?;
/// assert_eq!(count.answer(), Some(92));
/// # Ok::<(), turnback::Error>(())
/// ```
///
/// # Errors
/// If `n` is above [`MAX_COUNT_SIDE`].
pub fn count(n: usize, options: &Options) -> Result<Outcome<u128>> {
    count_long(n, &LongRun::new(), options)
}

/// Counts the solutions of the empty board of side `n`, taking those for one that a turn or a reflection
/// maps to each other. It costs hardly more than [`count`]. A count that was cut short is a lower bound.
///
/// # Errors
/// If `n` is above [`MAX_COUNT_SIDE`].
pub fn count_unique(n: usize, options: &Options) -> Result<Outcome<u128>> {
    count_unique_long(n, &LongRun::new(), options)
}

/// As [`count`], with a checkpoint or as a shard.
///
/// # Errors
/// If `n` is above [`MAX_COUNT_SIDE`], or the checkpoint cannot be used.
pub fn count_long(n: usize, run: &LongRun, options: &Options) -> Result<Outcome<u128>> {
    Job::new(n, false)?.count(run, options)
}

/// As [`count_unique`], with a checkpoint or as a shard.
///
/// # Errors
/// If `n` is above [`MAX_COUNT_SIDE`], or the checkpoint cannot be used.
pub fn count_unique_long(n: usize, run: &LongRun, options: &Options) -> Result<Outcome<u128>> {
    Job::new(n, true)?.count(run, options)
}

/// Predicts the result and the cost of [`count`] from a random sample of its work.
///
/// # Errors
/// If `n` is above [`MAX_COUNT_SIDE`].
pub fn forecast(n: usize, seed: u64, options: &Options) -> Result<Outcome<Forecast>> {
    jobs::forecast(&Job::new(n, false)?.units(options.vector_level()), seed, options)
}

/// A count of an empty board. Its units always add up to the number of all solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Job {
    n: usize,
    unique: bool,
}

impl Job {
    pub(crate) fn new(n: usize, unique: bool) -> Result<Job> {
        if n > MAX_COUNT_SIDE {
            return Err(Error::too_large(format!(
                "queens are counted up to n = {MAX_COUNT_SIDE}, not {n}: that already takes years of one core, \
                 and each step in n multiplies the work by about seven"
            )));
        }
        Ok(Job { n, unique })
    }

    /// The job that checkpoints store under this name.
    pub(crate) fn named(name: &str) -> Option<Job> {
        let n = name.split(' ').nth(1)?.parse().ok()?;
        [false, true].into_iter().flat_map(|unique| Job::new(n, unique)).find(|job| job.name() == name)
    }

    pub(crate) fn name(self) -> String {
        format!("queens {}{}", self.n, if self.unique { " unique" } else { "" })
    }

    pub(crate) fn units(self, level: Level) -> Join {
        Join::new(self.n, level)
    }

    pub(crate) fn count(self, run: &LongRun, options: &Options) -> Result<Outcome<u128>> {
        if *run == LongRun::new() && options.limit.is_some_and(|limit| limit <= SMALL_LIMIT) {
            let board = Board::new(self.n)?;
            return self.count_by(options, |options| Ok(count_one_by_one(&board, options)));
        }
        let units = self.units(options.vector_level());
        self.count_by(options, |options| jobs::count(&units, &self.name(), run, options))
    }

    /// Runs the job, given a way to count all solutions.
    pub(crate) fn count_by(
        self,
        options: &Options,
        count_all: impl FnOnce(&Options) -> Result<Outcome<u128>>,
    ) -> Result<Outcome<u128>> {
        let watch = options.start();
        let limit = options.limit.and_then(|limit| limit.checked_mul(if self.unique { 8 } else { 1 }));
        let all = count_all(&Options { limit, ..options.clone() })?;
        Ok(self.finish(&all, options, &watch))
    }

    /// The job's answer, from the sum of its units.
    pub(crate) fn finish(self, all: &Outcome<u128>, options: &Options, watch: &Watch) -> Outcome<u128> {
        // A solution has eight images at most. Rounding down lets the shards' bounds be added up.
        let at_least = all.found / 8;
        let (found, end) = match all.end {
            end if !self.unique || self.n < 2 => (all.found, end),
            End::Complete => match symmetry::kept_by_turns(self.n, options.thread_count(), &|| watch.check())
            {
                Ok(kept) => ((all.found + kept) / 8, End::Complete),
                Err(end) => (at_least, end),
            },
            end => (at_least, end),
        };
        match options.limit.map(u128::from) {
            Some(limit) if found >= limit => watch.finish(limit, End::Limit),
            _ => watch.finish(found, end),
        }
    }
}

impl Board {
    /// Counts the ways to complete the board. A count that was cut short is a lower bound.
    ///
    /// # Errors
    /// An empty board is counted, or refused, by [`count`].
    pub fn count(&self, options: &Options) -> Result<Outcome<u128>> {
        if self.is_empty() { count(self.side(), options) } else { Ok(count_one_by_one(self, options)) }
    }

    /// As [`count`](Self::count), up to those turns and reflections that keep the board as it is.
    ///
    /// # Errors
    /// An empty board is counted, or refused, by [`count_unique`].
    pub fn count_unique(&self, options: &Options) -> Result<Outcome<u128>> {
        if self.is_empty() {
            count_unique(self.side(), options)
        } else if symmetry::Symmetries::of(self).is_trivial() {
            self.count(options)
        } else {
            Ok(self.unique_solutions(options).par_for_each(|_| std::ops::ControlFlow::Continue(())))
        }
    }
}

fn count_one_by_one(board: &Board, options: &Options) -> Outcome<u128> {
    let (watch, limit) = (options.start(), options.limit.unwrap_or(u64::MAX));
    let settings = Settings::new(options, None);
    let (found, end) =
        complete::count(board, settings, limit, &|| watch.check(), |share| watch.report(share));
    watch.finish(found.into(), end)
}
