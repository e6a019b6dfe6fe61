//! Counts the solutions of a walk, up to a limit.

use super::Problem;
use super::walk::{Event, Flow, Visitor};
use crate::base::natural::Natural;
use dashu_int::UBig;

/// A visitor that counts, and shows each step to another.
pub(super) struct Tally<V> {
    visitor: V,
    /// The solutions met one by one, and those below repeats.
    met: u64,
    recalled: UBig,
    /// The value of `met` at which the limit is reached.
    last: u64,
    has_limit: bool,
    /// The count at the latest [`take`](Self::take).
    taken: UBig,
}

/// A visitor with no interest in anything.
pub(super) struct Idle;

impl<P: Problem> Visitor<P> for Idle {
    #[inline(always)]
    fn visit(&mut self, _: Event<'_, P::Choice>, _: &P) -> Flow {
        Flow::Continue
    }
}

impl<V> Tally<V> {
    pub(super) fn new(visitor: V, limit: Option<u64>) -> Self {
        let (last, has_limit) = (limit.unwrap_or(u64::MAX), limit.is_some());
        Tally { visitor, met: 0, recalled: UBig::ZERO, last, has_limit, taken: UBig::ZERO }
    }

    pub(super) fn is_full(&self) -> bool {
        self.met >= self.last
    }

    /// The solutions since this was last asked.
    pub(super) fn take(&mut self) -> Natural {
        let count = &self.recalled + self.met;
        Natural(&count - std::mem::replace(&mut self.taken, count.clone()))
    }

    fn recall(&mut self, solutions: &UBig) {
        if self.has_limit {
            let counted =
                u64::try_from(solutions).unwrap_or(u64::MAX).min(self.last.saturating_sub(self.met));
            self.met += counted;
        } else {
            self.recalled += solutions;
        }
    }
}

impl<P: Problem, V: Visitor<P>> Visitor<P> for Tally<V> {
    #[inline(always)]
    fn visit(&mut self, event: Event<'_, P::Choice>, problem: &P) -> Flow {
        match event {
            Event::Solution => self.met += 1,
            Event::Repeat(solutions) => self.recall(&solutions.0),
            _ => return self.visitor.visit(event, problem),
        }
        let flow = self.visitor.visit(event, problem);
        if self.is_full() { Flow::Stop } else { flow }
    }
}
