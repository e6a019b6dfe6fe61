//! The rules of the lanes' `propagate`, on one node. It stops as soon as the node is dead or at rest.

use super::boxes::{Boxes, DIGITS, Node, along, in_triad, triads};
use crate::sudoku::lanes::propagate::{SWEEP_THAT_CLOSES_TRIADS, SWEEPS};
use crate::sudoku::lanes::word::{apart, each3};
use fearless_simd::prelude::*;

/// What a round of propagation came to.
pub(super) enum Fate {
    Dead,
    Solved,
    /// The last sweep filled a cell.
    Moving,
    Stuck,
}

#[inline(always)]
pub(super) fn propagate<S: Simd>(simd: S, node: &mut Node<S>) -> Fate {
    let (mut filled, mut sum) = (Filled::of(node), Boxes::splat(simd, 0));
    let mut was_filled = filled.boxes();
    for sweep in 0..SWEEPS {
        apart!(simd, keep_ways::<S, true>(node, filled.rows));
        let columns = apart!(simd, keep_ways::<S, false>(node, filled.columns));
        let loose = most(columns) | most(triads::<S, true>(node));
        if sweep == SWEEP_THAT_CLOSES_TRIADS {
            apart!(simd, close_full_triads::<S, true>(node));
            apart!(simd, close_full_triads::<S, false>(node));
        }
        apart!(simd, fill_singles(node, loose));
        was_filled = std::mem::replace(&mut filled, apart!(simd, Filled::of(node))).boxes();

        // A digit that is neither loose nor filled has no place, or shares its only one with another.
        let least = each3!(row => node[row][0].min(node[row][1]).min(node[row][2]));
        let has_empty_cell = least[0].min(least[1]).min(least[2]).simd_eq(0);
        if (has_empty_cell | !(loose | filled.boxes()).simd_eq(DIGITS)).any_true() {
            return Fate::Dead;
        }
        // Candidates only go, so the node is as it was if their sum is.
        let sums = each3!(row => node[row][0] + node[row][1] + node[row][2]);
        if std::mem::replace(&mut sum, sums[0] + sums[1] + sums[2]).simd_eq(sum).all_true() {
            break;
        }
    }
    if !filled.boxes().simd_eq(was_filled).all_true() {
        Fate::Moving
    } else if was_filled.simd_eq(DIGITS).all_true() {
        Fate::Solved
    } else {
        Fate::Stuck
    }
}

/// The digits that are filled in, in the triads of each row and each column through the boxes.
struct Filled<S: Simd> {
    rows: [Boxes<S>; 3],
    columns: [Boxes<S>; 3],
}

impl<S: Simd> Filled<S> {
    #[inline(always)]
    fn of(node: &Node<S>) -> Self {
        let singles = each3!(row => each3!(column => {
            let candidates = node[row][column];
            without_lowest(candidates).simd_eq(0).select(candidates, Boxes::splat(candidates.simd, 0))
        }));
        Filled { rows: triads::<S, true>(&singles), columns: triads::<S, false>(&singles) }
    }

    #[inline(always)]
    fn boxes(&self) -> Boxes<S> {
        self.rows[0] | self.rows[1] | self.rows[2]
    }
}

/// For the triads of one line, the digits for which the two other lines have triads in the two other boxes:
/// in one order, and in the other.
#[inline(always)]
pub(super) fn completions<S: Simd, const OF_ROWS: bool>(triads: [Boxes<S>; 3], line: usize) -> [Boxes<S>; 2] {
    let (next, last) = (triads[(line + 1) % 3], triads[(line + 2) % 3]);
    [
        along::<S, OF_ROWS, 1>(next) & along::<S, OF_ROWS, 2>(last),
        along::<S, OF_ROWS, 2>(next) & along::<S, OF_ROWS, 1>(last),
    ]
}

/// Keeps the candidates that are on a way through their band, and returns the triads' digits.
#[inline(always)]
fn keep_ways<S: Simd, const OF_ROWS: bool>(node: &mut Node<S>, filled: [Boxes<S>; 3]) -> [Boxes<S>; 3] {
    let present = triads::<S, OF_ROWS>(node);
    let possible = each3!(line => present[line] & !(filled[(line + 1) % 3] | filled[(line + 2) % 3]));
    each3!(line => {
        let [one, other] = completions::<S, OF_ROWS>(possible, line);
        keep::<S, OF_ROWS>(node, line, possible[line] & (one | other));
        possible[line] & (one | other)
    })
}

/// A triad that is the only one left in its line for three digits has no room for any other.
#[inline(always)]
fn close_full_triads<S: Simd, const OF_ROWS: bool>(node: &mut Node<S>) {
    let present = triads::<S, OF_ROWS>(node);
    each3!(line => {
        let bound = (along::<S, OF_ROWS, 1>(present[line]) | along::<S, OF_ROWS, 2>(present[line])) ^ DIGITS;
        let beyond_two = without_lowest(without_lowest(bound));
        // With four or more, the node is dead.
        let if_full = without_lowest(beyond_two).simd_eq(0).select(bound, Boxes::splat(bound.simd, 0));
        keep::<S, OF_ROWS>(node, line, beyond_two.simd_eq(0).select(present[line], if_full));
    });
}

/// Fills each cell that is a digit's only place in its box. The `loose` digits have several.
#[inline(always)]
fn fill_singles<S: Simd>(node: &mut Node<S>, loose: Boxes<S>) {
    *node = each3!(row => each3!(column => {
        let forced = node[row][column] & !loose;
        forced.simd_eq(0).select(node[row][column], forced)
    }));
}

#[inline(always)]
fn keep<S: Simd, const OF_ROWS: bool>(node: &mut Node<S>, line: usize, digits: Boxes<S>) {
    each3!(k => {
        let (row, column) = in_triad(OF_ROWS, line, k);
        node[row][column] &= digits;
    });
}

#[inline(always)]
fn without_lowest<S: Simd>(sets: Boxes<S>) -> Boxes<S> {
    sets & (sets - 1)
}

/// The digits that are in two or all of the three.
#[inline(always)]
fn most<S: Simd>([a, b, c]: [Boxes<S>; 3]) -> Boxes<S> {
    a & b | (a | b) & c
}
