//! Gives the lanes their nodes, round after round.
//!
//! Each lane searches one puzzle depth first, with a stack of its own, and then takes the next puzzle, so a
//! puzzle with endless solutions holds up one lane only. When the puzzles run out, an idle lane takes over
//! the oldest node of a busy lane's stack, and the last few puzzles spread over all the lanes.

use super::block::Block;
use super::lane_set::{LaneSet, MOST_LANES};
use super::round::{Fates, round};
use super::stack::Stack;
use super::tally::{Part, Tally};
use super::word::{apart, nowhere};
use super::{Answer, Goal, guess, node};
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::sudoku::{Shape, pigeonhole};
use fearless_simd::prelude::*;
use std::time::Duration;

/// A round takes about ten microseconds.
const ROUNDS_BETWEEN_CHECKS: usize = 32;

#[derive(Default)]
struct Lane {
    waiting: Stack,
    /// The lane that started this lane's puzzle, whose tally it shares. Lanes help one another only
    /// when no puzzle is left to start, so a tally is never reused while it is shared.
    home: usize,
    part: Part,
}

/// What is kept from batch to batch.
pub(super) struct Memory {
    lanes: [Lane; MOST_LANES],
    tallies: [Tally; MOST_LANES],
}

impl Memory {
    pub(super) fn new() -> Self {
        Memory { lanes: std::array::from_fn(|_| Lane::default()), tallies: [Tally::new(0); MOST_LANES] }
    }
}

struct Schedule<'a, S: Simd> {
    simd: S,
    puzzles: &'a [[u8; 81]],
    goal: Goal,
    answers: &'a mut [Answer],
    lanes: &'a mut [Lane; MOST_LANES],
    tallies: &'a mut [Tally; MOST_LANES],
    block: &'a mut Block<S>,
    busy: LaneSet,
    /// How many puzzles have been given a lane.
    started: usize,
}

#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    Memory { lanes, tallies }: &mut Memory,
    puzzles: &[[u8; 81]],
    goal: Goal,
    watch: &Watch,
    answers: &mut [Answer],
) {
    let (block, busy) = (&mut Block::new(simd), LaneSet::default());
    Schedule { simd, puzzles, goal, answers, lanes, tallies, block, busy, started: 0 }.run(watch);
}

impl<S: Simd> Schedule<'_, S> {
    #[inline(always)]
    fn run(&mut self, watch: &Watch) {
        let mut checked = watch.elapsed();
        for turn in 0.. {
            if let Err(end) = watch.check() {
                return self.stop(end);
            }
            for _ in 0..ROUNDS_BETWEEN_CHECKS {
                apart!(self.simd, self.start_puzzles());
                if self.started == self.puzzles.len() {
                    apart!(self.simd, self.share());
                    if self.busy.len() == 0 {
                        return;
                    }
                }
                apart!(self.simd, self.advance());
            }
            self.drop_hopeless(turn);
            if let Some(timeout) = self.goal.timeout {
                let before = std::mem::replace(&mut checked, watch.elapsed());
                self.charge(checked - before, timeout);
            }
        }
    }

    /// Takes each busy lane one node further.
    #[inline(always)]
    fn advance(&mut self) {
        let Fates { solved, unfinished, guessing } = round(self.simd, self.block);
        // A loop for each fate, as a branch on the fate would be mispredicted half the time.
        for lane in guessing.and(self.busy).iter() {
            let other_child = self.lanes[lane].waiting.push();
            node::store(self.block.get(lane), other_child);
            guess::reverse(other_child);
        }
        for lane in solved.and(self.busy).iter() {
            apart!(self.simd, self.record(lane));
        }
        for lane in self.busy.without(unfinished).iter() {
            self.backtrack(lane);
        }
    }

    #[inline(always)]
    fn idle(&self) -> LaneSet {
        LaneSet::from_word::<S>(!nowhere(self.simd)).without(self.busy)
    }

    #[inline(always)]
    fn start_puzzles(&mut self) {
        for (lane, puzzle) in self.idle().iter().zip(self.started..self.puzzles.len()) {
            self.block.put(lane, node::from_clues(self.simd, &self.puzzles[puzzle]));
            (self.lanes[lane].home, self.lanes[lane].part) = (lane, Part::default());
            self.tallies[lane] = Tally::new(puzzle);
            self.answers[puzzle].reset(None);
            self.busy.insert(lane);
            self.started = puzzle + 1;
        }
    }

    #[inline(always)]
    fn record(&mut self, lane: usize) {
        let Lane { waiting, home, part } = &mut self.lanes[lane];
        let tally = &mut self.tallies[*home];
        if let Some(digits) = tally.record(*part, &self.goal, &mut self.answers[tally.puzzle]) {
            node::write_digits(self.simd, self.block.get(lane), digits);
        }
        if !tally.needs(*part, &self.goal) {
            waiting.clear();
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        match self.lanes[lane].waiting.pop() {
            Some(bytes) => self.block.put(lane, node::load(self.simd, bytes)),
            None => self.free(lane),
        }
    }

    #[inline(always)]
    fn free(&mut self, lane: usize) {
        self.lanes[lane].waiting.clear();
        self.busy.remove(lane);
    }

    #[inline(always)]
    fn is_needed(&self, lane: usize) -> bool {
        self.tallies[self.lanes[lane].home].needs(self.lanes[lane].part, &self.goal)
    }

    /// Frees the lanes whose work another lane has made needless, and lets idle lanes help busy ones.
    #[inline(always)]
    fn share(&mut self) {
        for lane in { self.busy }.iter() {
            if !self.is_needed(lane) {
                self.free(lane);
            }
        }
        let idle = self.idle();
        let mut helpers = idle.iter();
        for lane in { self.busy }.iter() {
            let Lane { waiting, home, part } = &mut self.lanes[lane];
            if waiting.is_empty() {
                continue;
            }
            let Some(helper) = helpers.next() else { break };
            if let Some(part) = part.halve() {
                self.block.put(helper, node::load(self.simd, waiting.take_oldest()));
                (self.lanes[helper].home, self.lanes[helper].part) = (*home, part);
                self.busy.insert(helper);
            }
        }
    }

    /// Puts a few lanes through a test too slow for every node, and goes on while it pays. It removes
    /// no solution, so the answers do not depend on which lanes it reaches.
    fn drop_hopeless(&mut self, turn: usize) {
        let (busy, mut patience) = (self.busy, 1);
        let first = turn % busy.len().max(1);
        for lane in busy.iter().skip(first).chain(busy.iter().take(first)) {
            while self.busy.contains(lane) && self.is_hopeless(lane) {
                self.backtrack(lane);
                patience += 1;
            }
            patience -= 1;
            if patience == 0 {
                break;
            }
        }
    }

    fn is_hopeless(&mut self, lane: usize) -> bool {
        let mut bytes = node::Stored::default();
        node::store(self.block.get(lane), &mut bytes);
        pigeonhole::has_crowded_unit(Shape::CLASSIC, &node::candidates(&bytes).map(u32::from))
    }

    /// Divides `time` among the busy lanes' puzzles, and gives up on those that have had too much.
    fn charge(&mut self, time: Duration, timeout: Duration) {
        let busy = self.busy;
        let share = time / busy.len().max(1) as u32;
        for lane in busy.iter() {
            self.tallies[self.lanes[lane].home].spent += share;
        }
        for lane in busy.iter() {
            if self.tallies[self.lanes[lane].home].spent > timeout {
                self.give_up(lane, End::Timeout);
            }
        }
    }

    fn give_up(&mut self, lane: usize, end: End) {
        if self.is_needed(lane) {
            self.answers[self.tallies[self.lanes[lane].home].puzzle].stopped = Some(end);
        }
        self.free(lane);
    }

    fn stop(&mut self, end: End) {
        for lane in { self.busy }.iter() {
            self.give_up(lane, end);
        }
        for answer in &mut self.answers[self.started..] {
            answer.reset(Some(end));
        }
    }
}
