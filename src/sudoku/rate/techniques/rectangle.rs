//! Unique rectangles and loops: cells that all allow the same two digits, with two of the cells or none in
//! each unit. If they held only those digits, swapping the two would give a second solution.

use super::deadly::{Escape, escapes};
use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::Candidates;
use crate::sudoku::rate::sets::{Bits, Few};
use crate::sudoku::rate::size::Size;
use crate::sudoku::rate::step::Step;
use crate::sudoku::rate::words::Words;

/// A loop in the making. Its cells take turns between two sides, one for each digit.
#[derive(Clone, Copy, Default)]
struct Loop<S: Size> {
    cells: S::Cells,
    /// The units in which each side has its cell.
    units: [u64; 2],
    /// The cells with further candidates, and those candidates' digits.
    holders: S::Cells,
    extra_digits: Few,
}

struct Search<'a, S: Size> {
    board: &'a Board<S>,
    pair: Few,
    usable: S::Cells,
    best: &'a mut Option<Step<S>>,
}

/// The lowest-rated use of any loop.
pub(crate) fn find<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    let (mut best, mut tried) = (None, S::Cells::NONE);
    for start in board.cells_with::<2>().members() {
        let pair = board.marks(start);
        // Every loop through an earlier cell with just this pair has been seen.
        let usable = pair.members().fold(!tried, |cells, digit| cells & board.candidates[digit]);
        Search { board, pair, usable, best: &mut best }.add(Loop::default(), start, 0);
        tried |= Bits::only(start);
    }
    best
}

impl<S: Size> Search<'_, S> {
    fn add(&mut self, mut ring: Loop<S>, cell: usize, side: usize) {
        let geometry = self.board.geometry;
        let units = geometry.homes(cell).iter().fold(0u64, |units, (unit, _)| units | 1 << unit);
        let extra = self.board.marks(cell) & !self.pair;
        if extra != 0 {
            ring.holders |= Bits::only(cell);
        }
        ring.extra_digits |= extra;
        if ring.units[side] & units != 0 || (!ring.extra_digits.is_single() && ring.holders.size() > 2) {
            return;
        }
        ring.cells |= Bits::only(cell);
        ring.units[side] |= units;
        let unmatched = ring.units[0] ^ ring.units[1];
        if unmatched == 0 {
            return self.rate(ring);
        }
        let unit = unmatched.trailing_zeros();
        for next in (geometry.units[unit as usize] & self.usable & !ring.cells).members() {
            self.add(ring, next, (ring.units[0] >> unit & 1) as usize);
        }
    }

    fn rate(&mut self, ring: Loop<S>) {
        if ring.holders.is_empty() {
            return;
        }
        let (board, pair) = (self.board, self.pair);
        let extras = Candidates::block(!pair, ring.holders) & board.candidates;
        let (base, name) = match ring.cells.size() {
            4 => (45, "unique rectangle"),
            6 => (46, "unique loop"),
            8 => (47, "unique loop"),
            _ => (50, "unique loop"),
        };
        escapes(board, &extras, |escape, effect| {
            let mut tenths = base;
            if let Escape::Subset { home, digits, .. } = escape {
                // The unit's other digits form a hidden subset, which counts instead if it is smaller.
                let others = (board.geometry.units[home] & board.blanks).size() - digits.size();
                tenths += digits.size().min(others.max(2)) - 1;
            }
            if self.best.as_ref().is_none_or(|best| tenths < best.rating.tenths().into()) {
                let explain = move |say: &Words<S>| {
                    let danger = format!(
                        "If {} held only {}, the two digits could be swapped there without breaking any rule, \
                         which would make two solutions.",
                        say.cells(ring.cells, "and"),
                        say.digits(pair, "and"),
                    );
                    escape.explain(say, &extras, (ring.cells, danger))
                };
                *self.best = Some(Step::new(tenths, name, effect, explain));
            }
        });
    }
}
