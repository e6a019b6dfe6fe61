//! Cuts a walk into slices of a fraction of a millisecond, between which limits are looked at.

use crate::base::clock::Instant;
use std::time::Duration;

const SLICE: Duration = Duration::from_micros(400);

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
