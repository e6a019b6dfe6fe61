//! The search: guess a digit, propagate, and later try the cell without it.

use super::choose::{Chooser, Guess};
use super::frame::{LARGE, SMALL};
use super::model::Model;
use super::propagate::{Halt, Propagator};
use super::sets::Board;
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::simd::dispatch;
use fearless_simd::prelude::*;

/// A part of the search that is still to be done.
#[derive(Clone)]
pub(super) struct Node {
    board: Board,
    /// If the board is settled: the guess that this node is the alternative to.
    denial: Option<Guess>,
    /// The number of guesses and denials above it.
    depth: i32,
}

impl Node {
    pub(super) fn root(board: Board) -> Node {
        Node { board, denial: None, depth: 0 }
    }

    /// Its share of the whole search, if each guess halves it.
    pub(super) fn share(&self) -> f64 {
        0.5f64.powi(self.depth)
    }
}

/// What a search is to find, and has found.
#[derive(Clone, Default)]
pub(in crate::sudoku) struct Harvest {
    pub(in crate::sudoku) count: u64,
    /// The digits of the first solutions.
    pub(in crate::sudoku) solutions: Vec<Vec<u8>>,
    pub(in crate::sudoku) guesses: u64,
}

/// When a search stops.
#[derive(Clone, Copy)]
pub(in crate::sudoku) struct Quota {
    pub(in crate::sudoku) solutions: u64,
    /// How many of the solutions are kept.
    pub(in crate::sudoku) kept: usize,
    pub(in crate::sudoku) guesses: u64,
}

impl Quota {
    /// So many solutions, all of which are kept.
    pub(in crate::sudoku) fn keeping(solutions: usize) -> Quota {
        Quota { solutions: solutions as u64, kept: solutions, guesses: u64::MAX }
    }
}

/// A search that can be left and taken up again.
pub(super) struct Search {
    /// The next node is last.
    pub(super) stack: Vec<Node>,
    pub(super) chooser: Chooser,
    pub(super) harvest: Harvest,
}

impl Search {
    /// Goes on until the stack is empty or the quota is met; `Err` if the watch stopped it first.
    pub(super) fn run(&mut self, model: &Model, quota: Quota, watch: &Watch) -> Result<(), End> {
        match model.frame.blocks == SMALL {
            true => {
                dispatch!(model.level, simd => self.run_on(Propagator::<_, SMALL>::new(simd, model, watch), quota))
            }
            false => {
                dispatch!(model.level, simd => self.run_on(Propagator::<_, LARGE>::new(simd, model, watch), quota))
            }
        }
    }

    #[inline(always)]
    fn run_on<S: Simd, const N: usize>(
        &mut self,
        mut propagator: Propagator<S, N>,
        quota: Quota,
    ) -> Result<(), End> {
        let numbers = &propagator.model.frame.numbers;
        while self.harvest.count < quota.solutions
            && self.harvest.guesses < quota.guesses
            && let Some(Node { mut board, denial, mut depth }) = self.stack.pop()
        {
            let mut settled = board;
            match denial {
                Some((cell, digit)) => board[cell] &= !digit,
                None => numbers.iter().for_each(|&cell| settled[cell] = 0),
            }
            let (mut latest, mut result) = (denial, propagator.settle(&mut board, &settled));
            while result.is_ok() {
                settled = board;
                let Some(tried) = self.chooser.guess(&mut propagator, &settled, &mut board) else { break };
                (latest, result, depth) = (Some(tried.guess), tried.result, depth + 1);
                self.harvest.guesses += tried.tries as u64;
                self.stack.push(Node { board: settled, denial: latest, depth });
            }
            match (result, latest) {
                (Err(Halt::Stopped(end)), _) => return Err(end),
                (Err(Halt::DeadEnd(cells)), Some(guess)) => self.chooser.blame(guess, cells),
                (Err(Halt::DeadEnd(_)), None) => {}
                (Ok(()), _) => {
                    (self.harvest.count, self.chooser.trouble) = (self.harvest.count + 1, 0);
                    if self.harvest.solutions.len() < quota.kept {
                        let digit = |&cell: &u8| board[cell].trailing_zeros() as u8 + 1;
                        self.harvest.solutions.push(numbers.iter().map(digit).collect());
                    }
                }
            }
        }
        Ok(())
    }
}
