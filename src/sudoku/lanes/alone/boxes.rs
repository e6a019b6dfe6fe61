//! One node in nine vectors. Each vector holds the same cell of all nine boxes, as sets of candidates.
//!
//! ```text
//! the grid's boxes     their slots in a vector
//!     A B C            A B C A   D E F D   G H I G   A B C A
//!     D E F
//!     G H I            The fourth of each four repeats the first, so no slot needs masking.
//! ```
//!
//! So reasoning inside the boxes is plain logic on vectors, and one shuffle brings each box its neighbour.

use crate::sudoku::lanes::word::{each, each3};
use fearless_simd::{prelude::*, u16x16};

/// A set of digits for each box, with digit 1 in the lowest bit.
pub(super) type Boxes<S> = u16x16<S>;

/// The candidates, by the row and then the column within a box.
pub(super) type Node<S> = [[Boxes<S>; 3]; 3];

/// A node in memory.
pub(super) type Stored = [[[u16; 16]; 3]; 3];

pub(super) const DIGITS: u16 = 0x1ff;

/// A vector from an expression in each slot's row and column of boxes. From constants, it makes a constant,
/// and from another vector's slots, a shuffle.
macro_rules! by_box {
    ($simd:expr, |$row:pat_param, $column:pat_param| $value:expr) => {
        Boxes::load_array($simd, each!(slot in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => {
            let ($row, $column) = (slot / 4 % 3, slot % 4 % 3);
            $value
        }))
    };
}

/// Gives each box the set of the box that is `STEP` further along its band, going round.
#[inline(always)]
pub(super) fn along<S: Simd, const OF_ROWS: bool, const STEP: usize>(sets: Boxes<S>) -> Boxes<S> {
    let (down, across) = if OF_ROWS { (0, STEP) } else { (STEP, 0) };
    by_box!(sets.simd, |row, column| sets[(row + down) % 3 * 4 + (column + across) % 3])
}

/// Swaps the rows of boxes with the columns.
#[inline(always)]
pub(super) fn transposed<S: Simd>(sets: Boxes<S>) -> Boxes<S> {
    by_box!(sets.simd, |row, column| sets[4 * column + row])
}

/// Each box's row and column.
#[inline(always)]
pub(super) fn positions<S: Simd>(simd: S) -> [Boxes<S>; 2] {
    [by_box!(simd, |row, _| row as u16), by_box!(simd, |_, column| column as u16)]
}

/// The row and the column within a box of a triad's `k`th cell.
#[inline(always)]
pub(super) const fn in_triad(of_rows: bool, line: usize, k: usize) -> (usize, usize) {
    if of_rows { (line, k) } else { (k, line) }
}

/// For each line through the boxes, the digits in its triads.
#[inline(always)]
pub(super) fn triads<S: Simd, const OF_ROWS: bool>(node: &Node<S>) -> [Boxes<S>; 3] {
    each3!(line => {
        let [a, b, c] = each3!(k => if OF_ROWS { node[line][k] } else { node[k][line] });
        a | b | c
    })
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, stored: &Stored) -> Node<S> {
    each3!(row => each3!(column => Boxes::load_array_ref(simd, &stored[row][column])))
}

#[inline(always)]
pub(super) fn store<S: Simd>(node: &Node<S>) -> Stored {
    each3!(row => each3!(column => *node[row][column]))
}

pub(super) fn from_clues(clues: &[u8; 81]) -> Stored {
    const CANDIDATES: [u16; 16] = [DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    let mut node = Stored::default();
    for (at, slots) in node.as_flattened_mut().iter_mut().enumerate() {
        for (slot, set) in slots.iter_mut().enumerate() {
            *set = CANDIDATES[usize::from(clues[cell(at, slot)] % 16)];
        }
    }
    node
}

/// Writes the digits of a node that has one candidate in each cell.
pub(super) fn write_digits(node: &Stored, digits: &mut [u8; 81]) {
    for (at, slots) in node.as_flattened().iter().enumerate() {
        for slot in [0, 1, 2, 4, 5, 6, 8, 9, 10] {
            digits[cell(at, slot)] = slots[slot].trailing_zeros() as u8 + 1;
        }
    }
}

/// The cell in a slot of vector `at`, counted row by row.
#[inline(always)]
const fn cell(at: usize, slot: usize) -> usize {
    27 * (slot / 4 % 3) + 9 * (at / 3) + 3 * (slot % 4 % 3) + at % 3
}
