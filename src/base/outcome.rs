//! What a search returns: what it found, why it ended, and what it cost.

use super::natural::Natural;
use std::time::Duration;

/// What a search found, and why it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Outcome<T> {
    /// What was found before the search ended. It is partial if [`End::is_partial`] says so.
    pub found: T,
    /// Why the search ended.
    pub end: End,
    /// What the search cost.
    pub stats: Stats,
}

impl<T> Outcome<T> {
    pub(crate) fn new(found: T, end: End, stats: Stats) -> Self {
        Outcome { found, end, stats }
    }

    /// What was found, or `None` if the search gave up before it had answered the question.
    pub fn answer(self) -> Option<T> {
        (!self.end.is_partial()).then_some(self.found)
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        Outcome { found: change(self.found), end: self.end, stats: self.stats }
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum End {
    /// Everything was searched.
    Complete,
    /// As many solutions were found as were asked for. There may be more.
    Limit,
    /// One shard of the work is finished. The other shards hold the rest.
    Shard,
    /// The time ran out.
    Timeout,
    /// The nodes ran out.
    MaxNodes,
    /// The caller stopped it, through a [`Control`](crate::Control) or from a callback.
    Cancelled,
}

impl End {
    /// Whether the question is still open: true for all but `Complete` and `Limit`.
    pub fn is_partial(self) -> bool {
        !matches!(self, End::Complete | End::Limit)
    }
}

/// What a search cost. The tuned solvers walk no textbook tree, and leave the tree's figures empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Calls of the textbook recursion: the root, and each allowed choice.
    pub nodes: u64,
    /// Choices that [`Problem::allows`](crate::Problem::allows) turned down.
    pub rejected: u64,
    /// Nodes by depth, from the root's.
    pub levels: Vec<u64>,
    /// In a [keyed](crate::Search::keyed) search, the nodes whose subtrees were known, and so not walked.
    pub repeats: u64,
    /// The nodes in those subtrees, which a search without keys would have visited as well.
    pub saved: Natural,
    /// Wall-clock time.
    pub elapsed: Duration,
}

impl Stats {
    /// Adds the tree figures of another part of the same search.
    pub(crate) fn absorb(&mut self, part: &Stats) {
        self.nodes += part.nodes;
        self.rejected += part.rejected;
        self.repeats += part.repeats;
        self.saved.0 += &part.saved.0;
        self.levels.resize(self.levels.len().max(part.levels.len()), 0);
        for (total, nodes) in self.levels.iter_mut().zip(&part.levels) {
            *total += nodes;
        }
    }
}
