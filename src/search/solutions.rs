//! The search as a lazy iterator.

use super::pace::Pace;
use super::walk::{Event, Flow, Pause, Walker};
use super::{Problem, Search};
use crate::base::options::Watch;
use crate::base::outcome::{End, Stats};
use std::fmt;
use std::iter::FusedIterator;

/// The iterator of [`Search::solutions`]. When it runs dry, [`end`](Self::end) says why.
#[must_use]
pub struct Solutions<P: Problem, Keep> {
    walker: Walker<P>,
    keep: Keep,
    pace: Pace,
    watch: Watch,
    wanted: u64,
    end: Option<End>,
}

impl<P: Problem, Keep> Solutions<P, Keep> {
    pub(super) fn new(Search { problem, options }: Search<P>, keep: Keep) -> Self {
        let (walker, wanted) = (Walker::new(problem, options.max_nodes), options.limit.unwrap_or(u64::MAX));
        let end = (wanted == 0).then_some(End::Limit);
        Solutions { walker, keep, pace: Pace::new(), watch: options.start(), wanted, end }
    }

    /// Why the search ended, or `None` while it can go on.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// The cost so far. Time, for the time-out too, runs from when the iterator was made.
    pub fn stats(&self) -> Stats {
        Stats { elapsed: self.watch.elapsed(), ..self.walker.stats.clone() }
    }
}

impl<P: Problem, T, Keep: FnMut(&P) -> T> Iterator for Solutions<P, Keep> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let mut until_solution = |event: Event<'_, P::Choice>, _: &P| match event {
            Event::Solution => Flow::Stop,
            _ => Flow::Continue,
        };
        while self.end.is_none() {
            self.end = self.watch.check().err();
            if self.end.is_some() {
                break;
            }
            // Solutions are often a few steps apart, and then timing a slice would cost more than they do.
            let pause = match self.walker.walk(UNTIMED_TRIES, &mut until_solution) {
                Pause::Tired => self.pace.run(|tries| self.walker.walk(tries, &mut until_solution)),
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

impl<P: Problem, T, Keep: FnMut(&P) -> T> FusedIterator for Solutions<P, Keep> {}

impl<P: Problem, Keep> fmt::Debug for Solutions<P, Keep> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("end", &self.end).finish_non_exhaustive()
    }
}
