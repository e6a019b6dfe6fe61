//! A guess divides a node in two: a digit is in a certain triad, or it is elsewhere in that triad's line.
//!
//! It is made where the fewest ways are left: in the band with the fewest over all digits, and there on the
//! digit with the fewest. A guess is chosen at the end of one round, travels in the spare bits of both
//! children, and takes effect at the start of each child's round, so copying a node is all that a lane does.
//! `alone` must make the same guess.

use super::band::{Band, Ways, is_used, ways};
use super::block::Block;
use super::node::{SPARE_BYTE, Stored};
use super::number::{add, count6, lower};
use super::word::{Cells, Word, each, each3, each9, most, nowhere, pick, several};
use fearless_simd::prelude::*;

/// The spare bit that marks a guess's second child. It has a byte to itself.
const ELSEWHERE_BIT: usize = 24;

/// Turns a copy of a guess's first child into the second.
#[inline(always)]
pub(super) fn reverse(node: &mut Stored) {
    node.as_flattened_mut()[SPARE_BYTE + ELSEWHERE_BIT / 8] = 1;
}

/// A guess in each lane. Each array has at most one word set for a lane; with no digit, there is no guess.
pub(super) struct Guess<S: Simd> {
    digit: [Word<S>; 9],
    /// The bands of rows, then those of columns.
    band: [Word<S>; 6],
    line: [Word<S>; 3],
    square: [Word<S>; 3],
    is_elsewhere: Word<S>,
}

impl<S: Simd> Guess<S> {
    #[inline(always)]
    pub(super) fn read(block: &mut Block<S>) -> Self {
        Guess {
            digit: each9!(bit => *block.spare(bit)),
            band: each!(bit in [9 10 11 12 13 14] => *block.spare(bit)),
            line: each!(bit in [15 16 17] => *block.spare(bit)),
            square: each!(bit in [18 19 20] => *block.spare(bit)),
            is_elsewhere: *block.spare(ELSEWHERE_BIT),
        }
    }

    #[inline(always)]
    pub(super) fn write(&self, block: &mut Block<S>) {
        each9!(bit => *block.spare(bit) = self.digit[bit]);
        each!(bit in [9 10 11 12 13 14] => *block.spare(bit) = self.band[bit - 9]);
        each!(bit in [15 16 17] => *block.spare(bit) = self.line[bit - 15]);
        each!(bit in [18 19 20] => *block.spare(bit) = self.square[bit - 18]);
        *block.spare(ELSEWHERE_BIT) = self.is_elsewhere;
    }

    /// Removes the candidates that the guess rules out, and notes which cells are `open` after that.
    #[inline(always)]
    pub(super) fn apply(&self, block: &mut Block<S>, open: &mut Cells<S>) {
        let [rows, columns] = each!(first in [0 3] => {
            let crosses = self.band[3 - first] | self.band[4 - first] | self.band[5 - first];
            let is_cleared = each3!(square => crosses & !(self.square[square] ^ self.is_elsewhere));
            each9!(i => self.band[first + i / 3] & self.line[i % 3] | is_cleared[i / 3])
        });
        for (row, &in_row) in rows.iter().enumerate() {
            for (column, &in_column) in columns.iter().enumerate() {
                let (cell, is_cleared) = (9 * row + column, in_row & in_column);
                each9!(digit => block.words[digit][cell] &= !(is_cleared & self.digit[digit]));
                open[cell] = several::<S>(block.candidates(cell));
            }
        }
    }

    /// The lanes that guess.
    #[inline(always)]
    pub(super) fn lanes(&self) -> Word<S> {
        self.line[0] | self.line[1]
    }
}

/// Goes through the bands, and keeps the one with the fewest ways among those that leave a choice.
pub(super) struct Chooser<S: Simd> {
    /// The lanes where every digit has a way through every band.
    pub(super) has_ways: Word<S>,
    fewest: [Word<S>; 6],
    was_better: [Word<S>; 6],
    best: [Ways<S>; 9],
}

impl<S: Simd> Chooser<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let none = nowhere(simd);
        Chooser { has_ways: !none, fewest: [!none; 6], was_better: [none; 6], best: [[none; 6]; 9] }
    }

    #[inline(always)]
    pub(super) fn consider<const OF_ROWS: bool>(&mut self, simd: S, band: Band<OF_ROWS>, block: &Block<S>) {
        let none = nowhere(simd);
        let (mut total, mut has_choice, by_digit) = ([none; 6], none, &mut [[none; 6]; 9]);
        for (places, of_digit) in block.words.iter().zip(&mut *by_digit) {
            *of_digit = ways::<S>(band.present::<S>(places));
            let count @ [one, two, four] = count6::<S>(*of_digit);
            total = add::<S>(total, count);
            has_choice |= two | four;
            self.has_ways &= one | two | four;
        }
        let is_better = lower::<S, 6>(&mut self.fewest, total, has_choice);
        self.was_better[band.0 + if OF_ROWS { 0 } else { 3 }] = is_better;
        for (best, &way) in self.best.as_flattened_mut().iter_mut().zip(by_digit.as_flattened()) {
            *best = pick::<S>(is_better, way, *best);
        }
    }

    /// A guess for those of `lanes` that have a choice.
    #[inline(always)]
    pub(super) fn choose(&self, simd: S, lanes: Word<S>) -> Guess<S> {
        let none = nowhere(simd);
        let (mut fewest, mut chosen, mut was_better) = ([!none; 3], [none; 6], [none; 9]);
        for (ways, is_better) in self.best.iter().zip(&mut was_better) {
            let count @ [_, two, four] = count6::<S>(*ways);
            *is_better = lower::<S, 3>(&mut fewest, count, lanes & (two | four));
            chosen = each!(way in [0 1 2 3 4 5] => pick::<S>(*is_better, ways[way], chosen[way]));
        }
        // Two ways differ in two lines at least, so in the first or the second.
        let [first, second] = each!(line in [0 1] => each3!(square => is_used::<S>(&chosen, line, square)));
        let in_first = most::<S>(first);
        Guess {
            digit: keep_last::<S, 9>(was_better),
            band: keep_last::<S, 6>(self.was_better),
            line: [in_first, most::<S>(second) & !in_first, none],
            square: keep_last::<S, 3>(each3!(square => pick::<S>(in_first, first[square], second[square]))),
            is_elsewhere: none,
        }
    }
}

/// Leaves each lane set in its last word only.
#[inline(always)]
fn keep_last<S: Simd, const N: usize>(mut words: [Word<S>; N]) -> [Word<S>; N] {
    let mut later = nowhere(words[0].token());
    for word in words.iter_mut().rev() {
        (*word, later) = (*word & !later, *word | later);
    }
    words
}
