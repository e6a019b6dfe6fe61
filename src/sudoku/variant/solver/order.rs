//! The solutions in lexicographic order, from a search that has an order of its own.
//!
//! A part of the puzzle that has few solutions is searched to the end, and they are sorted. Any other is cut
//! by the digit in its first open cell.

use super::super::Variant;
use super::{Quota, Solver};
use crate::base::options::{Options, Watch};
use crate::base::outcome::End;

/// The most solutions that are sorted at once.
const BATCH: usize = if cfg!(test) { 6 } else { 4096 };

struct Part {
    marks: Vec<u32>,
    /// Some of its solutions, which may show without a search that it has too many.
    known: Vec<Vec<u8>>,
    /// Its share of the whole, if a cell's digits are equally likely.
    share: f64,
}

pub(in crate::sudoku) struct InOrder {
    solver: Solver,
    options: Options,
    /// The next is last, here and in `ready`.
    parts: Vec<Part>,
    ready: Vec<Vec<u8>>,
    /// It starts small, so that the first solutions come early.
    batch: usize,
    done: f64,
}

impl InOrder {
    pub(in crate::sudoku) fn new(variant: &Variant, options: &Options) -> InOrder {
        let marks = (0..variant.grid.shape.area()).map(|cell| variant.grid.permitted(cell)).collect();
        InOrder {
            solver: Solver::new(variant, options.vector_level()),
            options: options.clone(),
            parts: vec![Part { marks, known: Vec::new(), share: 1.0 }],
            ready: Vec::new(),
            batch: 2,
            done: 0.0,
        }
    }

    /// The next solution's digits; `None` if there is no other.
    pub(in crate::sudoku) fn next(&mut self, watch: &Watch) -> Result<Option<Vec<u8>>, End> {
        watch.check()?;
        while self.ready.is_empty()
            && let Some(Part { marks, mut known, share }) = self.parts.pop()
        {
            if known.len() < self.batch {
                let (harvest, stopped) =
                    self.solver.search(&marks, Quota::keeping(self.batch), &self.options, watch);
                known = stopped.map_or(Ok(harvest.solutions), Err)?;
            }
            match marks.iter().position(|digits| !digits.is_power_of_two()) {
                Some(cell) if known.len() >= self.batch => {
                    let share = share / f64::from(marks[cell].count_ones());
                    for digit in (1..=16).rev().filter(|digit| marks[cell] >> (digit - 1) & 1 == 1) {
                        let known = known.extract_if(.., |solution| solution[cell] == digit).collect();
                        let mut marks = marks.clone();
                        marks[cell] = 1 << (digit - 1);
                        self.parts.push(Part { marks, known, share });
                    }
                }
                _ => {
                    known.sort_unstable_by(|a, b| b.cmp(a));
                    self.batch = BATCH.min(self.batch + known.len());
                    self.ready = known;
                    self.done += share;
                    watch.report(self.done);
                }
            }
        }
        Ok(self.ready.pop())
    }
}
