//! The search: guess a digit, propagate, and later try the cell without it.

use super::model::{LARGE, Model, SMALL};
use super::propagate::{Halt, Propagator};
use super::sets::{Board, Digits, Ones, lowest};
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::simd::dispatch;
use fearless_simd::prelude::*;

/// A part of the search that is still to be done.
#[derive(Clone)]
pub(super) struct Node {
    board: Board,
    /// If the board is settled: the guess that this node is the alternative to.
    denial: Option<(u8, Digits)>,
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

/// How much each cell has had to do with dead ends, the latest counting most.
#[derive(Clone)]
pub(super) struct Blame {
    of_cell: [f32; 256],
    step: f32,
}

impl Blame {
    pub(super) fn new(model: &Model) -> Blame {
        let mut of_cell = [1.0; 256];
        for constraint in model.tiers[1].iter().chain(&model.tiers[2]) {
            let share = 4.0 / constraint.cells.len() as f32;
            constraint.cells.iter().for_each(|&cell| of_cell[usize::from(cell)] += share);
        }
        Blame { of_cell, step: 1.0 }
    }

    #[inline(always)]
    fn add(&mut self, guessed: u8, cells: &[u8]) {
        self.of_cell[usize::from(guessed)] += self.step;
        let share = self.step / cells.len() as f32;
        cells.iter().for_each(|&cell| self.of_cell[usize::from(cell)] += share);
        self.step *= 1.002;
        if self.step > 1e12 {
            self.of_cell.iter_mut().for_each(|blame| *blame = (*blame / self.step).max(1e-12));
            self.step = 1.0;
        }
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
    pub(super) blame: Blame,
    pub(super) harvest: Harvest,
    /// For each cell, the digits to try before the others.
    pub(super) preferred: Board,
}

impl Search {
    /// Goes on until the stack is empty or the quota is met; `Err` if the watch stopped it first.
    pub(super) fn run(&mut self, model: &Model, quota: Quota, watch: &Watch) -> Result<(), End> {
        match model.is_small() {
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
        while self.harvest.count < quota.solutions
            && self.harvest.guesses < quota.guesses
            && let Some(Node { mut board, denial, mut depth }) = self.stack.pop()
        {
            let (mut settled, mut guessed) = (Board::filled(1), 0);
            if let Some((cell, digit)) = denial {
                (settled, guessed) = (board, cell);
                board[cell] &= !digit;
            } else {
                (0..propagator.model.area()).for_each(|cell| settled[cell as u8] = 0);
            }
            loop {
                match propagator.settle(&mut board, &settled) {
                    Ok(()) => {}
                    Err(Halt::Stopped(end)) => return Err(end),
                    Err(Halt::DeadEnd(constraint)) => {
                        self.blame.add(guessed, constraint.map_or(&[], |constraint| &constraint.cells));
                        break;
                    }
                }
                let Some((cell, digit)) = self.choose(&propagator, &board) else {
                    self.harvest.count += 1;
                    if self.harvest.solutions.len() < quota.kept {
                        let digits = board.iter().take(propagator.model.area());
                        self.harvest
                            .solutions
                            .push(digits.map(|digit| digit.trailing_zeros() as u8 + 1).collect());
                    }
                    break;
                };
                self.harvest.guesses += 1;
                depth += 1;
                self.stack.push(Node { board, denial: Some((cell, digit)), depth });
                (settled, guessed) = (board, cell);
                board[cell] = digit;
            }
        }
        Ok(())
    }

    /// The open cell with the most blame for each candidate, and a digit for it.
    #[inline(always)]
    fn choose<S: Simd, const N: usize>(
        &self,
        propagator: &Propagator<S, N>,
        board: &Board,
    ) -> Option<(u8, Digits)> {
        let (mut open, vectors) = ([0; 4], propagator.load(board));
        for block in 0..N {
            open[block / 4] |= (!propagator.is_single(vectors[block])).to_bitmask() << (block % 4 * 16);
        }
        let mut best = 0u32;
        for (word, &cells) in open.iter().enumerate().take(N.div_ceil(4)) {
            for cell in Ones(cells).map(|bit| (64 * word + bit) as u8) {
                let score = self.blame.of_cell[usize::from(cell)] / (board[cell].count_ones() as f32);
                // Positive floats are ordered as their bits are.
                best = best.max(score.to_bits() & !255 | u32::from(!cell));
            }
        }
        let cell = !(best as u8);
        let preferred = board[cell] & self.preferred[cell];
        (best != 0).then(|| (cell, lowest(if preferred == 0 { board[cell] } else { preferred })))
    }
}
