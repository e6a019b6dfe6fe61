//! The tuned 9x9 solver: up to 512 search nodes at once, one in each bit of a vector.
//!
//! A *lane* is one bit position. Each `round` slices the lanes' nodes into bits (`block`), removes candidates
//! from all of them with plain logic (`propagate`), and chooses a `guess` for those that are stuck. Then each
//! lane goes down or backtracks by itself (`schedule`). Work too small to fill the lanes is done `alone`.
//! docs/fast-sudoku.md leads up to this from the textbook search.

mod alone;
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

/// So many rounds alone take as long as the lanes need to spread out and finish, however little they are given.
const WORTH_THE_LANES: usize = 3000;
/// From this many puzzles on, even the easiest are quicker in the lanes.
const MANY: usize = 512;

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
    const BLANK: Answer = Answer { count: 0, stopped: None, solution: [0; 81], other: [0; 81] };

    /// Leaves the solutions as they are: without a count they mean nothing.
    #[inline(always)]
    fn reset(&mut self, stopped: Option<End>) {
        (self.count, self.stopped) = (0, stopped);
    }
}

/// The solver, with the memory that it reuses from batch to batch.
pub(crate) struct Lanes {
    level: Level,
    waiting: alone::Waiting,
    /// Made when first needed.
    memory: Option<Box<Memory>>,
}

impl Lanes {
    pub(crate) fn new(level: Level) -> Self {
        Lanes { level, waiting: alone::Waiting::default(), memory: None }
    }

    /// Replaces `answers` with one for each puzzle. A cell is 1 to 9, or 0 for a blank.
    pub(crate) fn solve(
        &mut self,
        puzzles: &[[u8; 81]],
        goal: Goal,
        watch: &Watch,
        answers: &mut Vec<Answer>,
    ) {
        answers.resize(puzzles.len(), Answer::BLANK);
        if goal.most() == 0 {
            return answers.iter_mut().for_each(|answer| answer.reset(None));
        }
        let is_few = puzzles.len() < MANY && watch.check().is_ok();
        let done = if is_few { self.solve_while_quick(puzzles, goal, answers) } else { 0 };
        if done < puzzles.len() {
            self.solve_together(&puzzles[done..], goal, watch, &mut answers[done..]);
        }
    }

    /// Answers puzzles one by one, until those so far suggest that the rest are worth the lanes.
    /// Returns how many it answered. That takes a millisecond at most, so it needs no watch.
    fn solve_while_quick(&mut self, puzzles: &[[u8; 81]], goal: Goal, answers: &mut [Answer]) -> usize {
        let mut spent = 0;
        for (done, (puzzle, answer)) in puzzles.iter().zip(answers).enumerate() {
            // One hard puzzle among the first few says little about the rest.
            let allowed = WORTH_THE_LANES * (done + 1) / (puzzles.len() - done) + WORTH_THE_LANES / 16;
            match self.solve_alone(puzzle, goal, WORTH_THE_LANES.min(allowed - spent), answer) {
                Some(rounds) => spent += rounds,
                None => return done,
            }
        }
        puzzles.len()
    }

    fn solve_alone(
        &mut self,
        puzzle: &[u8; 81],
        goal: Goal,
        rounds: usize,
        answer: &mut Answer,
    ) -> Option<usize> {
        dispatch!(self.level, simd => alone::search(simd, &mut self.waiting, puzzle, goal, rounds, answer))
    }

    fn solve_together(&mut self, puzzles: &[[u8; 81]], goal: Goal, watch: &Watch, answers: &mut [Answer]) {
        let memory = self.memory.get_or_insert_with(|| Box::new(Memory::new()));
        dispatch!(self.level, simd => schedule::run(simd, memory, puzzles, goal, watch, answers));
    }
}
