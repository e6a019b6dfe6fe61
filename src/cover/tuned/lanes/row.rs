//! One bit for each of 512 nodes, and the ways between such rows and the nodes' own words.

use fearless_simd::{prelude::*, u64x8};

pub(super) const LANES: usize = 512;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [u64; 8]);

impl Row {
    pub(super) const NONE: Row = Row([0; 8]);

    /// The lanes below `end`.
    pub(super) fn below(end: usize) -> Row {
        let ones = |word: usize| end.saturating_sub(64 * word).min(64) as u32;
        Row(std::array::from_fn(|word| !u64::MAX.unbounded_shl(ones(word))))
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::simd_from(simd, self.0)
    }

    #[inline(always)]
    pub(super) fn and(self, other: Row) -> Row {
        Row(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    pub(super) fn or(self, other: Row) -> Row {
        Row(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    pub(super) fn without(self, other: Row) -> Row {
        Row(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    pub(super) fn is_none(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Its lanes, ascending.
    #[inline(always)]
    pub(super) fn lanes<'a>(&self, list: &'a mut [u16; LANES]) -> &'a [u16] {
        let mut len = 0;
        for (first, mut word) in (0..).step_by(64).zip(self.0) {
            while word != 0 {
                list[len % LANES] = first + word.trailing_zeros() as u16;
                (len, word) = (len + 1, word & (word - 1));
            }
        }
        &list[..len]
    }

    #[inline(always)]
    pub(super) fn include<S: Simd>(&mut self, more: u64x8<S>) {
        *self = (self.load(more.simd) | more).into();
    }

    #[inline(always)]
    pub(super) fn flip(&mut self, lane: usize) {
        self.0[lane / 64 % 8] ^= 1 << (lane % 64);
    }
}

impl<S: Simd> From<u64x8<S>> for Row {
    #[inline(always)]
    fn from(vector: u64x8<S>) -> Row {
        Row(*vector)
    }
}

/// A word for each lane; or, once transposed, a row for each bit of those words.
pub(super) type Block = [Row; 64];

/// Where a block that is not transposed keeps a lane's word.
#[inline(always)]
pub(super) fn word_of(block: &mut Block, lane: usize) -> &mut u64 {
    &mut block[lane % 64].0[lane / 64 % 8]
}

/// Transposes eight matrices of 64 by 64 bits, side by side. Each of six rounds swaps the off-diagonal
/// quarters of ever smaller squares, and three rounds at a time fit in registers.
#[inline(always)]
pub(super) fn transpose<S: Simd>(simd: S, block: &mut Block) {
    for part in (0..8).step_by(S::u64s::LEN) {
        for first in 0..8 {
            three_rounds::<S, 8>(simd, block, first, part);
        }
        for first in 0..8 {
            three_rounds::<S, 1>(simd, block, 8 * first, part);
        }
    }
}

/// Works on as many words of each row, from `part`, as one register holds.
#[inline(always)]
fn three_rounds<S: Simd, const STEP: usize>(simd: S, block: &mut Block, first: usize, part: usize) {
    let mut rows = [S::u64s::splat(simd, 0); 8];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = S::u64s::from_slice(simd, &block[first + STEP * index].0[part..part + S::u64s::LEN]);
    }
    swap_quarters::<S, STEP, 4>(&mut rows);
    swap_quarters::<S, STEP, 2>(&mut rows);
    swap_quarters::<S, STEP, 1>(&mut rows);
    for (index, row) in rows.iter().enumerate() {
        row.store_slice(&mut block[first + STEP * index].0[part..part + S::u64s::LEN]);
    }
}

#[inline(always)]
fn swap_quarters<S: Simd, const STEP: usize, const APART: usize>(rows: &mut [S::u64s; 8]) {
    let shift = (STEP * APART) as u32;
    let low_halves = u64::MAX / ((1 << shift) + 1);
    for pair in 0..4 {
        let upper = pair / APART * 2 * APART + pair % APART;
        let change = (rows[upper] >> shift ^ rows[upper + APART]) & low_halves;
        rows[upper] ^= change << shift;
        rows[upper + APART] ^= change;
    }
}

/// The lanes that are in any of these rows.
#[inline(always)]
pub(super) fn any<S: Simd>(simd: S, rows: &[Row], which: &[u32]) -> u64x8<S> {
    let mut any = Row::NONE.load(simd);
    for &row in which {
        any |= rows[row as usize].load(simd);
    }
    any
}
