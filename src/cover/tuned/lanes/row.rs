//! One bit for each of 512 nodes, and the ways between such rows and the nodes' own words.

use fearless_simd::{prelude::*, u64x8};

pub(super) const LANES: usize = 512;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    pub(super) fn has(&self, lane: usize) -> bool {
        self.0[lane / 64 % 8] >> (lane % 64) & 1 != 0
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

/// Which of a row's eight words are not zero.
#[inline(always)]
pub(super) fn occupied<S: Simd>(row: u64x8<S>) -> u8 {
    !(row.simd_eq(0).to_bitmask() as u8)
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
    for first in 0..8 {
        three_rounds::<S, 8>(simd, block, first);
    }
    for first in 0..8 {
        three_rounds::<S, 1>(simd, block, 8 * first);
    }
}

#[inline(always)]
fn three_rounds<S: Simd, const STEP: usize>(simd: S, block: &mut Block, first: usize) {
    let mut rows = [Row::NONE.load(simd); 8];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = block[first + STEP * index].load(simd);
    }
    for apart in [4, 2, 1] {
        let shift = (STEP * apart) as u32;
        let low_halves = u64::MAX / ((1 << shift) + 1);
        for pair in 0..4 {
            let upper = pair / apart * 2 * apart + pair % apart;
            let change = (rows[upper] >> shift ^ rows[upper + apart]) & low_halves;
            rows[upper] ^= change << shift;
            rows[upper + apart] ^= change;
        }
    }
    for (index, row) in rows.into_iter().enumerate() {
        block[first + STEP * index] = row.into();
    }
}

/// The positions of the ones in some words, in order.
#[derive(Default)]
pub(super) struct Ones(Vec<u32>);

impl Ones {
    /// `words` gives each word with its index. They have at most `most` ones.
    #[inline(always)]
    pub(super) fn of<S: Simd>(
        &mut self,
        simd: S,
        most: usize,
        words: impl Iterator<Item = (u32, u64)>,
    ) -> &[u32] {
        /// Writing this many blindly saves a branch that is hard to predict.
        const AT_ONCE: usize = 4;
        if self.0.len() < most + 64 {
            self.0.resize(most + 64, 0);
        }
        let (ones, mut len) = (&mut self.0[..], 0);
        for (index, mut word) in words {
            let mut at = len;
            len += word.count_ones() as usize;
            if S::u8s::LEN == 64 {
                let all = fearless_simd::u8x64::from_fn(simd, |bit| bit as u8);
                let bits = all.compress(fearless_simd::mask8x64::from_bitmask(simd, word));
                let first = bits.widen().0.widen().0 + 64 * index;
                first.store_slice(&mut ones[at..at + 16]);
                if len - at > 16 {
                    for (one, &bit) in ones[at..at + 64].iter_mut().zip(bits.as_slice()) {
                        *one = 64 * index + u32::from(bit);
                    }
                }
                continue;
            }
            loop {
                for one in &mut ones[at..at + AT_ONCE] {
                    *one = 64 * index + word.trailing_zeros();
                    word &= word.wrapping_sub(1);
                }
                at += AT_ONCE;
                if word == 0 {
                    break;
                }
            }
        }
        &ones[..len]
    }

    #[inline(always)]
    pub(super) fn lanes<S: Simd>(&mut self, simd: S, row: Row) -> &[u32] {
        self.of(simd, LANES, (0..).zip(row.0))
    }
}
