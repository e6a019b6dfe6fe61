//! The engine: a depth-first search over any [`Problem`].
//!
//! Read `problem`, then `walk`, then this file: that is the whole search on one thread. Threads (`span`,
//! `crew`), estimates and the audit sit beside it.

mod audit;
mod crew;
mod cut;
mod estimate;
mod pace;
mod problem;
mod solutions;
mod span;
mod threaded;
mod walk;

pub use audit::{Audit, Mistake, MistakeKind};
pub(crate) use crew::{Crew, Work};
pub(crate) use cut::Cut;
pub use estimate::Estimate;
pub use problem::{Bounded, Problem, Verify};
pub use solutions::Solutions;
pub(crate) use span::Span;
pub use walk::{Event, Flow};

use crate::base::options::Options;
use crate::base::outcome::{End, Outcome, Stats};
use pace::Pace;
use walk::{Pause, Walker};

/// The panic of a threaded search whose problem breaks the trait's rules.
const UNSTEADY: &str = "the problem's choices differ between calls, or its undo is wrong: audit it";

/// A search over a [`Problem`], depth first, in the order of its choices.
///
/// Methods whose names begin with `par_` share the work among threads; the others use the caller's.
/// Those that return solutions take a function `keep`, from a solved state to what is wanted of it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Search<P> {
    pub(crate) problem: P,
    pub(crate) options: Options,
}

impl<P: Problem> Search<P> {
    /// A search with no limit.
    pub fn new(problem: P) -> Self {
        Search { problem, options: Options::new() }
    }

    /// A search under these limits.
    pub fn with_options(problem: P, options: &Options) -> Self {
        Search { problem, options: options.clone() }
    }

    /// Counts the solutions.
    pub fn count(self) -> Outcome<u128> {
        self.visit(|_, _| Flow::Continue)
    }

    /// Finds the first solution.
    pub fn first<T>(self, keep: impl FnMut(&P) -> T) -> Outcome<Option<T>> {
        let mut solutions = self.for_one().solutions(keep);
        let first = solutions.next();
        Outcome::new(first, solutions.end().unwrap_or(End::Limit), solutions.stats())
    }

    /// Lists the solutions lazily: the search runs only while the next one is asked for.
    pub fn solutions<T, Keep: FnMut(&P) -> T>(self, keep: Keep) -> Solutions<P, Keep> {
        Solutions::new(self, keep)
    }

    /// Shows `visitor` every step with the state it leaves, and counts the solutions.
    ///
    /// The visitor may skip a subtree, or stop the search, which then ends as [`End::Cancelled`].
    pub fn visit(self, mut visitor: impl FnMut(Event<'_, P::Choice>, &P) -> Flow) -> Outcome<u128> {
        let (watch, limit) = (self.options.start(), self.options.limit.unwrap_or(u64::MAX));
        let (mut walker, mut pace) = (Walker::new(self.problem, self.options.max_nodes), Pace::new());
        let mut found = 0;
        let end = loop {
            if found == limit {
                break End::Limit;
            }
            if let Err(end) = watch.check() {
                break end;
            }
            let mut visit = |event: Event<'_, P::Choice>, problem: &P| {
                let is_solution = matches!(event, Event::Solution);
                let flow = visitor(event, problem);
                found += u64::from(is_solution);
                if is_solution && found == limit { Flow::Stop } else { flow }
            };
            match pace.run(|tries| walker.walk(tries, &mut visit)) {
                Pause::Finished => break End::Complete,
                Pause::OutOfNodes => break End::MaxNodes,
                Pause::Stopped if found < limit => break End::Cancelled,
                Pause::Stopped | Pause::Tired => {}
            }
        };
        Outcome::new(found.into(), end, Stats { elapsed: watch.elapsed(), ..walker.stats })
    }

    /// Finds the cheapest solution by branch and bound, with its cost; of equals, the first.
    ///
    /// A search that gives up returns the best so far. A limit on solutions does not apply.
    pub fn minimize<T>(mut self, mut keep: impl FnMut(&P) -> T) -> Outcome<Option<(P::Cost, T)>>
    where
        P: Bounded,
    {
        self.options.limit = None;
        let mut best: Option<(P::Cost, T)> = None;
        let outcome = self.visit(|event, problem| {
            match event {
                Event::Choose(_) if best.as_ref().is_some_and(|(cost, _)| problem.bound() >= *cost) => {
                    return Flow::Skip;
                }
                Event::Solution => {
                    let cost = problem.cost();
                    if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                        best = Some((cost, keep(problem)));
                    }
                }
                _ => {}
            }
            Flow::Continue
        });
        outcome.map(|_| best)
    }

    fn for_one(mut self) -> Self {
        self.options.limit = Some(1);
        self
    }
}

#[cfg(test)]
pub(crate) mod tests;
