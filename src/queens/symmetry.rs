//! The eight symmetries of the square, and the solutions that a turn keeps.

use super::board::Ones;
use super::complete::{Halt, Halted};
use super::{Board, Square};
use crate::base::parallel;

// A symmetry is any mix of these three, done in this order.
const TRANSPOSE: usize = 4;
const FLIP_ROWS: usize = 2;
const FLIP_COLUMNS: usize = 1;

/// A group of symmetries, one bit each. The identity is left out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Symmetries(u64);

impl Symmetries {
    /// Those that keep the board's given queens and blocked squares.
    pub(super) fn of(board: &Board) -> Symmetries {
        let keeps = |&symmetry: &usize| board.is_kept_by(|square| image(symmetry, square, board.side()));
        Symmetries((1..8).filter(keeps).map(|symmetry| 1 << symmetry).sum())
    }

    pub(super) fn is_trivial(self) -> bool {
        self.0 == 0
    }

    pub(super) fn has_mirror(self) -> bool {
        self.0 >> FLIP_COLUMNS & 1 != 0
    }

    /// Whether no image of a solution comes before it in lexicographic order.
    pub(super) fn is_least<Column: Copy + Into<usize>>(self, columns: &[Column]) -> bool {
        let side = columns.len();
        let row_of = |column| columns.iter().position(|&other| other.into() == column).unwrap_or(0);
        Ones(self.0).all(|symmetry| {
            // Lazily, since the first row or two decide nearly always.
            let image = (0..side).map(|row| {
                let line = if symmetry & FLIP_ROWS != 0 { side - 1 - row } else { row };
                let column = if symmetry & TRANSPOSE != 0 { row_of(line) } else { columns[line].into() };
                if symmetry & FLIP_COLUMNS != 0 { side - 1 - column } else { column }
            });
            image.ge(columns.iter().map(|&column| column.into()))
        })
    }
}

fn image(symmetry: usize, (row, column): Square, side: usize) -> Square {
    let (row, column) = if symmetry & TRANSPOSE != 0 { (column, row) } else { (row, column) };
    let flip = |kind: usize, line: usize| if symmetry & kind != 0 { side - 1 - line } else { line };
    (flip(FLIP_ROWS, row), flip(FLIP_COLUMNS, column))
}

/// For the empty board of a side from 2 to 32: how many solutions each of the three turns keeps, added up.
///
/// No reflection keeps a solution, so by Burnside's lemma this plus the number of all solutions is eight
/// times the number of solutions up to symmetry.
pub(super) fn kept_by_turns(side: usize, threads: usize, halt: Halt) -> Halted<u128> {
    // A queen on a long diagonal or the middle column would attack her own image.
    let middle_column = (side as u64 % 2) << (side / 2);
    let start = Used { columns: middle_column, sums: 1 << (side - 1), differences: 1 << (side - 1) };
    let (top, mut total) = (side / 2 - 1, 0);
    // The mirror image of a solution counts the same, so the first queen stays in the left half.
    let firsts = Ones(start.open(side, top)).take_while(|&column| column < side / 2);
    let work = |(): &mut (), column| HalfTurns { side, columns: [0; 16], halt }.place(start, top, column);
    parallel::ordered(threads, firsts, || (), work, |kept| kept.map(|kept| total += 2 * u128::from(kept)))?;
    Ok(total)
}

/// The lines taken, by column, by row + column, and by column - row + side - 1.
#[derive(Clone, Copy)]
struct Used {
    columns: u64,
    sums: u64,
    differences: u64,
}

impl Used {
    fn open(self, side: usize, row: usize) -> u64 {
        !(self.columns | self.sums >> row | self.differences >> (side - 1 - row)) & ((1 << side) - 1)
    }

    fn with(self, side: usize, (row, column): Square) -> Used {
        Used {
            columns: self.columns | 1 << column,
            sums: self.sums | 1 << (row + column),
            differences: self.differences | 1 << (column + side - 1 - row),
        }
    }
}

/// Fills the top half from the middle up, each queen together with her image under the half turn.
struct HalfTurns<'a> {
    side: usize,
    columns: [usize; 16],
    halt: Halt<'a>,
}

impl HalfTurns<'_> {
    fn place(&mut self, used: Used, row: usize, column: usize) -> Halted<u64> {
        /// Below so few rows a subtree takes under a millisecond.
        const QUICK_ROWS: usize = 7;
        let side = self.side;
        self.columns[row] = column;
        if row == 0 {
            return Ok(if self.is_kept_by_quarter_turns() { 3 } else { 1 });
        } else if row >= QUICK_ROWS {
            (self.halt)()?;
        }
        let used = used.with(side, (row, column)).with(side, (side - 1 - row, side - 1 - column));
        Ones(used.open(side, row - 1)).map(|column| self.place(used, row - 1, column)).sum()
    }

    fn is_kept_by_quarter_turns(&self) -> bool {
        let (half, last) = (self.side / 2, self.side - 1);
        let column_of =
            |row: usize| if row < half { self.columns[row] } else { last - self.columns[last - row] };
        (0..half).all(|row| column_of(self.columns[row]) == last - row)
    }
}
