//! Cuts a walk into slices of a fraction of a millisecond, between which limits are looked at.

use super::Problem;
use super::walk::{Pause, Visitor, Walker};
use crate::base::clock::Instant;
use crate::base::options::Watch;
use crate::base::outcome::End;
use std::time::Duration;

const SLICE: Duration = Duration::from_micros(400);

/// Walks to the end. If the visitor stops the walk, `stopped` says whether it goes on.
#[inline(always)]
pub(super) fn run<P: Problem, V: Visitor<P>>(
    walker: &mut Walker<P>,
    visitor: &mut V,
    watch: &Watch,
    mut stopped: impl FnMut(&mut V, &P) -> Result<(), End>,
) -> End {
    let mut pace = Pace::new();
    loop {
        let goes_on = watch.check().and_then(|()| match pace.run(|tries| walker.walk(tries, visitor)) {
            Pause::Finished => Err(End::Complete),
            Pause::OutOfNodes => Err(End::MaxNodes),
            Pause::Stopped => stopped(visitor, &walker.problem),
            Pause::Tired => Ok(()),
        });
        if let Err(end) = goes_on {
            return end;
        }
    }
}

/// How many choices to try in one slice. It adapts, as a try may take a nanosecond or a second.
pub(super) struct Pace {
    tries: u64,
}

impl Pace {
    pub(super) fn new() -> Self {
        Pace { tries: 1 }
    }

    /// Runs and times `slice`, which is told how many choices to try.
    pub(super) fn run<T>(&mut self, slice: impl FnOnce(u64) -> T) -> T {
        const MOST: u64 = 1 << 17;
        let started = Instant::now();
        let result = slice(self.tries);
        self.tries =
            if started.elapsed() < SLICE { MOST.min(self.tries * 2) } else { self.tries.div_ceil(2) };
        result
    }
}
