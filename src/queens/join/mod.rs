//! Counts solutions by joining half boards. docs/fast-queens.md explains the method.
//!
//! A top and a bottom half on complementary columns make a solution when they share no diagonal.
//! `unit` says which halves to join, `quadrant` and `half` list them, and `pairs` splits the lists until
//! they are short enough for `shuffles` or `tables` to count the matches.

mod compress;
mod half;
mod joiner;
mod list;
mod pairs;
#[cfg(target_arch = "x86_64")]
mod planes;
pub(super) mod quadrant;
pub(super) mod request;
#[cfg(target_arch = "x86_64")]
mod shuffles;
pub(super) mod signature;
mod tables;
#[cfg(test)]
mod tests;
pub(super) mod unit;

use crate::base::simd::Level;
use crate::jobs::{Counter, Units};
use joiner::Joiner;
use quadrant::Quadrants;
use unit::Numbering;

/// The count of one board, as work units.
pub(crate) struct Join {
    level: Level,
    pub(super) numbering: Numbering,
    pub(super) quadrants: Quadrants,
    /// The most placements of a half board to list at once.
    most_listed: usize,
}

impl Join {
    /// The largest board. A family of its diagonals fills a signature's word.
    pub(crate) const LARGEST: usize = 28;

    /// Builds no table yet. `n` is at most [`Self::LARGEST`].
    pub(crate) fn new(n: usize, level: Level) -> Self {
        assert!(n <= Self::LARGEST, "the caller refuses larger boards");
        let n = n as u32;
        // The largest boards list each half many times over if the pieces are small.
        let most_listed = 1 << (n.max(25) - 3);
        Join { level, numbering: Numbering::new(n), quadrants: Quadrants::new(n), most_listed }
    }

    pub(super) fn n(&self) -> u32 {
        self.quadrants.n
    }
}

impl Units for Join {
    fn len(&self) -> u64 {
        self.numbering.len()
    }

    fn memory_per_counter(&self) -> u64 {
        match self.n() {
            ..=21 => 16 << 20,
            22..=23 => 128 << 20,
            24..=25 => 384 << 20,
            26..=27 => 3 << 29,
            _ => 4 << 30,
        }
    }

    fn counter(&self) -> crate::base::error::Result<Box<dyn Counter + '_>> {
        Ok(Box::new(Joiner::new(self)))
    }
}
