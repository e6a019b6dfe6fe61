//! One attempt at a puzzle: a random solution, from which clues are taken in a random order.

use super::{Generated, Recipe};
use crate::base::random::Random;
use crate::sudoku::rate::{rate_proper, rate_up_to};
use crate::sudoku::shape::Unit;
use crate::sudoku::{Grid, Rating, Shape};
use std::ops::RangeInclusive;

/// Minimal puzzles need hidden singles, which rate this many tenths. Easier ones need clues put back.
const EASIEST_MINIMAL: u8 = 12;

pub(super) struct Draft {
    pub(super) solution: Grid,
    pub(super) puzzle: Grid,
    /// The cells in the order in which they are blanked, each with its image under the symmetry.
    pub(super) order: Vec<[usize; 2]>,
}

/// Random digits in boxes that share no row or column, for a solver to complete.
pub(super) fn random_start(shape: Shape, random: &mut Random) -> Grid {
    let mut start = Grid::empty(shape);
    let mut digits: Vec<u8> = (1..=shape.side() as u8).collect();
    for diagonal in 0..shape.box_rows().min(shape.box_columns()) {
        random.shuffle(&mut digits);
        let cells = shape.cells_of(Unit::Box(diagonal * (shape.box_rows() + 1)));
        cells.zip(&digits).for_each(|(cell, &digit)| start.digits[shape.index(cell)] = digit);
    }
    start
}

impl Draft {
    /// Shuffles the digits, rows and columns of a solver's answer, which leans to low digits in early cells.
    pub(super) fn new(filled: &[u8], recipe: &Recipe, random: &mut Random) -> Draft {
        let (shape, side) = (recipe.shape, recipe.shape.side());
        let [rows, columns, digits] = [shape.box_rows(), shape.box_columns(), side].map(|run| {
            let mut lines: Vec<usize> = (0..side).collect();
            let mut runs: Vec<&mut [usize]> = lines.chunks_mut(run).collect();
            random.shuffle(&mut runs);
            runs.iter_mut().for_each(|run| random.shuffle(run));
            runs.into_iter().flatten().map(|line| *line).collect::<Vec<usize>>()
        });
        let cells = rows.iter().flat_map(|row| columns.iter().map(move |column| row * side + column));
        let shuffled: Vec<u8> = cells.map(|cell| digits[usize::from(filled[cell]) - 1] as u8 + 1).collect();
        let (solution, mut order) = (Grid::from_digits(shape, &shuffled), recipe.symmetry.twins(shape));
        random.shuffle(&mut order);
        Draft { puzzle: solution.clone(), solution, order }
    }

    /// The puzzle, if its rating is one that the recipe wants.
    pub(super) fn finish(mut self, recipe: &Recipe) -> Option<Generated> {
        if let Some(wanted) = &recipe.tenths {
            while *wanted.end() < EASIEST_MINIMAL && self.rating_up_to(*wanted.end()).is_none() {
                for cell in self.order.pop()? {
                    self.puzzle.digits[cell] = self.solution.digits[cell];
                }
            }
            self.is_rated_within(wanted).then_some(())?;
        }
        // Past 9x9, only the last symbol shows a reader that the symbols start at 1 and not at 0.
        let last = recipe.shape.side() as u8;
        if last > 9 && !self.puzzle.digits.contains(&last) {
            for digit in self.puzzle.digits.iter_mut().chain(&mut self.solution.digits) {
                *digit = if *digit == 1 {
                    last
                } else if *digit == last {
                    1
                } else {
                    *digit
                };
            }
        }
        let rating = recipe.is_rated.then(|| self.rating_up_to(u8::MAX)).flatten();
        Some(Generated { puzzle: self.puzzle, solution: self.solution, rating })
    }

    /// Spares the rater its slow, hard techniques wherever the answer does not depend on them.
    fn is_rated_within(&self, wanted: &RangeInclusive<u8>) -> bool {
        match *wanted.end() {
            u8::MAX => self.rating_up_to(wanted.start() - 1).is_none(),
            ceiling => self.rating_up_to(ceiling).is_some_and(|rating| wanted.contains(&rating.tenths())),
        }
    }

    fn rating_up_to(&self, ceiling: u8) -> Option<Rating> {
        match self.puzzle.classic() {
            Some(digits) => rate_up_to(digits, ceiling),
            None => rate_proper(&self.puzzle).ok().filter(|rating| rating.tenths() <= ceiling),
        }
    }
}
