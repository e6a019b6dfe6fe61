//! The engine: a depth-first search over any [`Problem`].
//!
//! Read `problem`, then `walk`, then this file: that is the whole search on one thread. Threads (`span`,
//! `crew`), repeated states (`keys`), branch and bound (`best`), estimates and the audit sit beside it.

mod audit;
mod best;
mod crew;
mod cut;
mod estimate;
mod keys;
mod pace;
mod problem;
mod solutions;
mod span;
mod table;
mod tally;
mod threaded;
mod walk;

pub use audit::{Audit, Mistake, MistakeKind};
pub use best::Optimizer;
pub(crate) use crew::Work;
pub(crate) use cut::Cut;
pub use estimate::Estimate;
pub(crate) use keys::Keying;
pub use keys::Keys;
pub use problem::{Bounded, Keyed, Problem, Verify};
pub use solutions::Solutions;
pub(crate) use span::Span;
pub(crate) use threaded::count_spans;
pub use walk::{Event, Flow};

use crate::base::options::Options;
use crate::base::outcome::{End, Outcome, Stats};
use keys::{Memory, Skip};
use tally::Tally;
use walk::Walker;

/// What ends a search in parts, if its problem breaks the trait's rules.
pub(crate) const UNSTEADY: &str =
    "the problem's choices differ between calls, or its undo is wrong: audit it";

/// A search over a [`Problem`], depth first, in the order of its choices.
///
/// Methods whose names begin with `par_` share the work among threads; the others use the caller's.
/// Those that return solutions take a function `keep`, from a solved state to what is wanted of it.
/// `K` is [`Keys`] once the search is [`keyed`](Self::keyed); a count is then a [`Natural`](crate::Natural),
/// and otherwise a `u128`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Search<P, K = ()> {
    pub(crate) problem: P,
    pub(crate) options: Options,
    pub(crate) keys: K,
}

impl<P: Problem> Search<P> {
    /// A search with no limit.
    pub fn new(problem: P) -> Self {
        Search { problem, options: Options::new(), keys: () }
    }

    /// A search under these limits.
    pub fn with_options(problem: P, options: &Options) -> Self {
        Search { problem, options: options.clone(), keys: () }
    }
}

impl<P: Problem, K: Keying<P>> Search<P, K> {
    /// Counts the solutions.
    pub fn count(self) -> Outcome<K::Count> {
        self.visit(|_, _| Flow::Continue)
    }

    /// Finds the first solution.
    pub fn first<T>(self, keep: impl FnMut(&P) -> T) -> Outcome<Option<T>> {
        let mut solutions = self.for_one().solutions(keep);
        let first = solutions.next();
        Outcome::new(first, solutions.end().unwrap_or(End::Limit), solutions.stats())
    }

    /// Lists the solutions lazily: the search runs only while the next one is asked for.
    pub fn solutions<T, Keep: FnMut(&P) -> T>(self, keep: Keep) -> Solutions<P, Keep, K> {
        Solutions::new(self, keep)
    }

    /// Shows `visitor` every step with the state it leaves, and counts the solutions.
    ///
    /// The visitor may skip a subtree, or stop the search, which then ends as [`End::Cancelled`].
    pub fn visit(self, visitor: impl FnMut(Event<'_, P::Choice>, &P) -> Flow) -> Outcome<K::Count> {
        let (watch, mut walker) = (self.options.start(), Walker::new(self.problem, self.options.max_nodes));
        let mut recall = Memory::new(self.keys, Skip::Known).before(Tally::new(visitor, self.options.limit));
        let end = match self.options.limit {
            Some(0) => End::Limit,
            _ => pace::run(&mut walker, &mut recall, &watch, |recall, _| {
                Err(if recall.visitor.is_full() { End::Limit } else { End::Cancelled })
            }),
        };
        let stats = recall.complete(Stats { elapsed: watch.elapsed(), ..walker.stats });
        Outcome::new(K::count(recall.visitor.take()), end, stats)
    }

    fn for_one(mut self) -> Self {
        self.options.limit = Some(1);
        self
    }
}

#[cfg(test)]
pub(crate) mod tests;
