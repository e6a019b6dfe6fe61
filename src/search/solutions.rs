//! The search as a lazy iterator.

use super::keys::{Keying, Memory, Recall, Skip};
use super::pace::Pace;
use super::walk::{Event, Flow, Pause, Visitor, Walker};
use super::{Problem, Search};
use crate::base::options::Watch;
use crate::base::outcome::{End, Stats};
use std::fmt;
use std::iter::FusedIterator;

/// The iterator of [`Search::solutions`]. When it runs dry, [`end`](Self::end) says why.
#[must_use]
pub struct Solutions<P: Problem, Keep, K: Keying<P> = ()> {
    walker: Walker<P>,
    recall: Recall<P, K, UntilSolution>,
    keep: Keep,
    pace: Pace,
    watch: Watch,
    wanted: u64,
    end: Option<End>,
}

struct UntilSolution;

impl<P: Problem> Visitor<P> for UntilSolution {
    #[inline(always)]
    fn visit(&mut self, event: Event<'_, P::Choice>, _: &P) -> Flow {
        if matches!(event, Event::Solution) { Flow::Stop } else { Flow::Continue }
    }
}

impl<P: Problem, Keep, K: Keying<P>> Solutions<P, Keep, K> {
    pub(super) fn new(Search { problem, options, keys }: Search<P, K>, keep: Keep) -> Self {
        let (walker, wanted) = (Walker::new(problem, options.max_nodes), options.limit.unwrap_or(u64::MAX));
        let end = (wanted == 0).then_some(End::Limit);
        let recall = Memory::new(keys, Skip::Dead).before(UntilSolution);
        Solutions { walker, recall, keep, pace: Pace::new(), watch: options.start(), wanted, end }
    }

    /// Why the search ended, or `None` while it can go on.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// The cost so far. Time, for the time-out too, runs from when the iterator was made.
    pub fn stats(&self) -> Stats {
        self.recall.complete(Stats { elapsed: self.watch.elapsed(), ..self.walker.stats.clone() })
    }
}

impl<P: Problem, T, Keep: FnMut(&P) -> T, K: Keying<P>> Iterator for Solutions<P, Keep, K> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while self.end.is_none() {
            self.end = self.watch.check().err();
            if self.end.is_some() {
                break;
            }
            // Solutions are often a few steps apart, and then timing a slice would cost more than they do.
            let pause = match self.walker.walk(UNTIMED_TRIES, &mut self.recall) {
                Pause::Tired => self.pace.run(|tries| self.walker.walk(tries, &mut self.recall)),
                pause => pause,
            };
            match pause {
                Pause::Finished => self.end = Some(End::Complete),
                Pause::OutOfNodes => self.end = Some(End::MaxNodes),
                Pause::Tired => {}
                Pause::Stopped => {
                    self.wanted -= 1;
                    self.end = (self.wanted == 0).then_some(End::Limit);
                    return Some((self.keep)(&self.walker.problem));
                }
            }
        }
        None
    }
}

const UNTIMED_TRIES: u64 = 32;

impl<P: Problem, T, Keep: FnMut(&P) -> T, K: Keying<P>> FusedIterator for Solutions<P, Keep, K> {}

impl<P: Problem, Keep, K: Keying<P>> fmt::Debug for Solutions<P, Keep, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("end", &self.end).finish_non_exhaustive()
    }
}
