//! A count as numbered units, for checkpoints, shards and clusters. They are stored, so this rule never changes.
//!
//! The tree of the strategy `fewest` is opened breadth first, which replaces a node by its children, until
//! the next node would pass a bound below. Each solution that is met on the way is a unit, and then each
//! node that is left unopened.

use super::Cover;
use super::partial::{Move, Partial};
use super::solve::time_left;
use super::tuned::{SubtreeCounter, Subtrees, Tuning};
use crate::base::error::{Error, Result};
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::jobs::{self, Counter, LongRun, Units};
use crate::tools::Instance;
use dashu_int::UBig;
use std::collections::VecDeque;
use std::time::Duration;

const MOST_UNITS: usize = 16_384;
/// Opening a node costs 1 for each item, and 1 for each option that the moves to it remove.
const MOST_WORK: u64 = 1 << 28;
/// The moves of all nodes that were made, together.
const MOST_MOVES: usize = 1 << 22;
/// While a thread's units take no longer than this, it asks for more at once.
const BRIEF: Duration = Duration::from_millis(50);
const MOST_AT_ONCE: usize = 64;
/// What a checkpoint can store.
const SUBTOTAL_BITS: u32 = 112;

impl Cover {
    /// As [`count`](Self::count), with a checkpoint or as one shard.
    ///
    /// # Errors
    /// If the checkpoint cannot be used; or if one of the count's 16,384 units has 2^112 solutions or more.
    pub fn count_long(&self, run: &LongRun, options: &Options) -> Result<Outcome<crate::Natural>> {
        let (watch, cut) = (options.start(), Pieces::new(self, options));
        let counted = match cut.found {
            Some(pieces) => jobs::count(&pieces, &self.job_of_pieces(), run, &time_left(options, &watch))?,
            None => watch.finish(0, cut.end),
        };
        Ok(watch.finish(counted.found.into(), counted.end))
    }

    /// The name under which checkpoints store these units.
    pub(crate) fn job_of_pieces(&self) -> String {
        self.job("pieces")
    }
}

pub(crate) struct Pieces {
    /// For each unit, the moves that lead to it.
    paths: Vec<Vec<Move>>,
    subtrees: Subtrees,
}

impl Pieces {
    /// `None` if the work is stopped before the problem is cut.
    pub(crate) fn new(cover: &Cover, options: &Options) -> Outcome<Option<Pieces>> {
        let watch = options.start();
        match cut(cover, &watch) {
            Ok(paths) => {
                let subtrees = Subtrees::new(cover, Tuning::new(options));
                watch.finish(Some(Pieces { paths, subtrees }), End::Complete)
            }
            Err(end) => watch.finish(None, end),
        }
    }
}

fn cut(cover: &Cover, watch: &Watch) -> std::result::Result<Vec<Vec<Move>>, End> {
    let (mut partial, mut solved, mut unopened) =
        (Partial::new(cover), Vec::new(), VecDeque::from([Vec::new()]));
    let (mut work, mut moves) = (0, 0);
    while let Some(path) = unopened.front().cloned().filter(|_| work < MOST_WORK && moves < MOST_MOVES) {
        watch.check()?;
        partial.follow(&path);
        work += (cover.bounds().len() + partial.out()) as u64;
        let Some(item) = partial.fewest() else {
            solved.extend(unopened.pop_front());
            continue;
        };
        let mut branches = partial.branches(item);
        branches.retain(|next| partial.is_live(next.option()));
        // The root is opened whatever it has, or a problem with long columns could not be shared at all.
        if !path.is_empty() && solved.len() + unopened.len() - 1 + branches.len() > MOST_UNITS {
            break;
        }
        moves += branches.len() * (path.len() + 1);
        unopened.pop_front();
        unopened.extend(branches.into_iter().map(|next| [&path[..], &[next]].concat()));
    }
    solved.extend(unopened);
    // A job has a unit even if the cut has shown that it has no solution.
    solved.extend(solved.is_empty().then(Vec::new));
    Ok(solved)
}

impl Units for Pieces {
    fn len(&self) -> u64 {
        self.paths.len() as u64
    }

    fn memory_per_counter(&self) -> u64 {
        self.subtrees.bytes_per_counter()
    }

    fn counter(&self) -> Result<Box<dyn Counter + '_>> {
        Ok(Box::new(PieceCounter { paths: &self.paths, subtrees: self.subtrees.counter(), appetite: 1 }))
    }
}

struct PieceCounter<'a> {
    paths: &'a [Vec<Move>],
    subtrees: SubtreeCounter<'a>,
    appetite: usize,
}

impl Counter for PieceCounter<'_> {
    fn appetite(&self) -> usize {
        self.appetite
    }

    fn count(&mut self, units: &[u64], watch: &Watch) -> Result<Vec<u128>> {
        // Units that share a block of the checkpoint share its limit.
        let most = (1 << SUBTOTAL_BITS) / self.paths.len().div_ceil(MOST_UNITS) as u128;
        let stored = |count: UBig| {
            u128::try_from(count).ok().filter(|&count| count < most).ok_or_else(|| {
                Error::too_large(format!(
                    "a part of this count has more solutions than the 2^{SUBTOTAL_BITS} that a checkpoint, a shard \
                     or a cluster can store; count without them, which has no such limit"
                ))
            })
        };
        let paths = Vec::from_iter(units.iter().map(|&unit| &self.paths[unit as usize][..]));
        let (began, counts) = (watch.elapsed(), self.subtrees.count(&paths, watch));
        self.appetite = if watch.elapsed() - began < BRIEF { MOST_AT_ONCE.min(2 * self.appetite) } else { 1 };
        counts.into_iter().map(stored).collect()
    }
}
