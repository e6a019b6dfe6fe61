//! The guess that the lanes' `guess` would make, down to how it breaks ties.

use super::boxes::{Boxes, Node, Stored, in_triad, positions, transposed, triads};
use super::propagate::completions;
use crate::sudoku::lanes::word::{each, each3};
use fearless_simd::{prelude::*, u64x4};

/// A digit is in a certain triad, or it is elsewhere in that triad's line.
pub(super) struct Guess {
    /// As a set of one.
    digit: u16,
    /// The bands of rows, then those of columns.
    band: usize,
    line: usize,
    square: usize,
}

/// The lowest bit of each of a band's three sets of digits, side by side in a word.
const SQUARES: u64 = 0x0001_0001_0001;

impl Guess {
    /// `None` if no digit has a choice of ways.
    #[inline(always)]
    pub(super) fn choose<S: Simd>(node: &Node<S>) -> Option<Guess> {
        let (rows, columns) = (ways::<S, true>(node), ways::<S, false>(node));
        let bands = each!(band in [0 1 2 3 4 5] => if band < 3 { rows[band % 3] } else { columns[band % 3] });
        // A band without a choice has nine ways, which wraps round to the largest of keys.
        let keys = each!(band in [0 1 2 3 4 5] => {
            (bands[band][0].count_ones() + bands[band][1].count_ones()).wrapping_sub(10) << 3 | band as u32
        });
        let best = keys.into_iter().fold(u32::MAX, u32::min).cast_signed();
        let band = usize::try_from(best).ok()? % 8;

        let digit = with_fewest(bands[band]);
        let squares = (bands[band][0] | bands[band][1]) >> digit.trailing_zeros() & SQUARES;
        let last = squares.ilog2() as usize / 16;
        // Two ways that agree in the first line take the two other boxes in the second.
        let (line, square) = if squares.is_power_of_two() { (1, 2 - last / 2) } else { (0, last) };
        Some(Guess { digit, band, line, square })
    }

    /// Removes the candidates that the guess rules out, or those that its opposite does.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, node: &mut Stored, is_elsewhere: bool) {
        let (of_rows, [rows, columns]) = (self.band < 3, positions(simd));
        let (bands, squares) = if of_rows { (rows, columns) } else { (columns, rows) };
        let in_square = squares.simd_eq(self.square as u16);
        let is_cleared =
            bands.simd_eq(self.band as u16 % 3) & if is_elsewhere { in_square } else { !in_square };
        let kept = !is_cleared.select(Boxes::splat(simd, self.digit), Boxes::splat(simd, 0));
        for k in 0..3 {
            let (row, column) = in_triad(of_rows, self.line, k);
            node[row][column] = *(Boxes::load_array_ref(simd, &node[row][column]) & kept);
        }
    }
}

/// For each band, the digits of its six ways: two words, each with a set for each triad of the first line.
#[inline(always)]
fn ways<S: Simd, const OF_ROWS: bool>(node: &Node<S>) -> [[u64; 2]; 3] {
    let present = triads::<S, OF_ROWS>(node);
    let completions = completions::<S, OF_ROWS>(present, 0);
    let words = each!(order in [0 1] => {
        let ways = present[0] & completions[order];
        *((if OF_ROWS { ways } else { transposed(ways) }).bitcast::<u64x4<S>>() & (SQUARES * 0xffff))
    });
    each3!(band => [words[0][band], words[1][band]])
}

/// The first of the digits that have the fewest ways but more than one, as a set of one.
#[inline(always)]
fn with_fewest(ways: [u64; 2]) -> u16 {
    let add = |a: u16, b: u16, c: u16| (a ^ b ^ c, a & b | (a | b) & c);
    let [first, second] = ways.map(|word| add(word as u16, (word >> 16) as u16, (word >> 32) as u16));
    let (ones, (twos, fours)) = (first.0 ^ second.0, add(first.1, second.1, first.0 & second.0));
    let prefer_without = |digits: u16, bit: u16| if digits & !bit == 0 { digits } else { digits & !bit };
    let fewest = [fours, twos, ones].into_iter().fold(twos | fours, prefer_without);
    fewest & fewest.wrapping_neg()
}
