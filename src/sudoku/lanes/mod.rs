//! The tuned 9x9 solver: up to 512 search nodes at once, one in each bit of a vector.
//!
//! A *lane* is one bit position. Each `round` slices the lanes' nodes into bits (`block`), removes candidates
//! from all of them with plain logic (`propagate`), and chooses a `guess` for those that are stuck. Then each
//! lane goes down or backtracks by itself (`schedule`).
//! docs/fast-sudoku.md leads up to this from the textbook search.

mod band;
mod block;
mod guess;
mod lane_set;
mod node;
mod number;
mod propagate;
mod round;
mod schedule;
mod stack;
mod tally;
#[cfg(test)]
mod tests;
mod transpose;
mod word;

use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::simd::{Level, dispatch};
use schedule::Memory;
use std::time::Duration;

/// How many puzzles to pass at once, so that few lanes idle at the end.
pub(crate) const BATCH: usize = 16_384;

/// What is wanted of each puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// Counting stops at this many solutions.
    pub(crate) limit: Option<u64>,
    /// Whether [`Answer::solution`] and [`Answer::other`] are wanted.
    pub(crate) solutions: bool,
    /// A puzzle is given up once its own share of the time passes this.
    pub(crate) timeout: Option<Duration>,
}

impl Goal {
    #[inline(always)]
    fn most(&self) -> u64 {
        self.limit.unwrap_or(u64::MAX)
    }
}

/// What was found out about one puzzle.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Answer {
    /// The solutions found, up to the limit.
    pub(crate) count: u64,
    /// Why the search gave up, if it did.
    pub(crate) stopped: Option<End>,
    /// If one was wanted and found, a solution. Unless stopped, which one depends on the puzzle alone.
    pub(crate) solution: [u8; 81],
    /// Likewise a second solution, if two were found.
    pub(crate) other: [u8; 81],
}

impl Answer {
    /// Leaves the solutions as they are: without a count they mean nothing.
    #[inline(always)]
    fn reset(&mut self, stopped: Option<End>) {
        (self.count, self.stopped) = (0, stopped);
    }
}

/// The solver, with the memory that it reuses from batch to batch.
pub(crate) struct Lanes {
    level: Level,
    memory: Box<Memory>,
}

impl Lanes {
    pub(crate) fn new(level: Level) -> Self {
        Lanes { level, memory: Box::new(Memory::new()) }
    }

    /// Replaces `answers` with one for each puzzle. A cell is 1 to 9, or 0 for a blank.
    pub(crate) fn solve(
        &mut self,
        puzzles: &[[u8; 81]],
        goal: Goal,
        watch: &Watch,
        answers: &mut Vec<Answer>,
    ) {
        answers.resize(puzzles.len(), Answer { count: 0, stopped: None, solution: [0; 81], other: [0; 81] });
        if goal.most() == 0 {
            return answers.iter_mut().for_each(|answer| answer.reset(None));
        }
        dispatch!(self.level, simd => schedule::run(simd, &mut self.memory, puzzles, goal, watch, answers));
    }
}
