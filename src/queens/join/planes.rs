//! Keys of up to 40 bits, stored as planes of bytes, which is how `shuffles` looks them up. AVX-512 only.

use super::list::{List, Words};
use fearless_simd::{Avx512, mask8x64, prelude::*, u8x64, u32x16, u64x8};

/// One byte of each of 64 keys.
pub(super) type Row = u8x64<Avx512>;

/// How many bits a key may have, and how many of them are in the fifth plane.
pub(super) const RANKS: usize = 40;
pub(super) const FIFTH: usize = 8;
/// From this rank on, the low 6 bits of the five planes hold all bits, once they are spilled.
pub(super) const SPILLED: usize = RANKS - 5 * 6;

/// The most keys. A place is then 16 bits, and needs no bounds check.
pub(super) const LONGEST: usize = u16::MAX as usize;
/// The bytes from one plane to the next, staggered so that they do not compete for the same lines of a cache.
const STRIDE: usize = (1 << 16) + 13 * 64;

/// The bits of a key have ranks, in which order they are used up. The first are in the fifth plane, which is then
/// dropped. The rest are dealt out to the other four, from the top bits down.
#[derive(Default)]
pub(super) struct Planes {
    /// Only the pages in use take memory.
    bytes: Words<u8>,
    pub(super) len: usize,
}

pub(super) type Slots = [u8; 5 * STRIDE];

impl Planes {
    /// Those of a list that has been written.
    #[inline(always)]
    pub(super) fn slots(&self) -> &Slots {
        self.bytes.slots().first_chunk().expect("there is room for the longest list")
    }

    #[inline(always)]
    fn room(&mut self) -> &mut Slots {
        self.bytes.room(size_of::<Slots>()).first_chunk_mut().expect("there is room for the longest list")
    }

    /// Becomes the keys of `list`, with their bits moved. Keys of five planes have two words.
    #[inline(always)]
    pub(super) fn fill<const PLANES: usize>(&mut self, simd: Avx512, list: &List, moves: &Moves) {
        self.len = list.len;
        let slots = self.room();
        for at in (0..list.len).step_by(64) {
            let mut moved = [Row::splat(simd, 0); PLANES];
            for (words, matrices) in list.words.iter().zip(moves.0.as_chunks::<4>().0).take(PLANES - 3) {
                for (row, matrices) in bytes_of(simd, words, at).into_iter().zip(matrices) {
                    for (moved, &matrix) in moved.iter_mut().zip(matrices) {
                        *moved |=
                            multiply(simd, row, u64x8::splat(simd, u64::from_le_bytes(matrix)).to_bytes());
                    }
                }
            }
            for (plane, row) in moved.into_iter().enumerate() {
                store(slots, plane, at, row);
            }
        }
    }

    /// Becomes the first `PLANES` planes of the keys of `from` that lack the bit of this `rank`.
    #[inline(always)]
    pub(super) fn select<const PLANES: usize>(&mut self, simd: Avx512, from: &Planes, rank: usize) {
        let ((tested, bit), source, slots) = (place(rank), from.slots(), self.room());
        let (mut at, mut kept, mut lacks) = (0, 0, 0);
        while at < from.len {
            let chosen = (load(simd, source, tested, at) & bit).simd_eq(0);
            let lacking = lanes_of(simd, chosen);
            for plane in 0..PLANES {
                store(slots, plane, kept, load(simd, source, plane, at).swizzle_dyn(lacking));
            }
            lacks = chosen.to_bitmask();
            (at, kept) = (at + 64, kept + lacks.count_ones() as usize);
        }
        self.len = kept - junk(lacks, from.len);
    }

    /// Moves the keys that have the bit of this `rank` to `others`, in place of what that held.
    #[inline(always)]
    pub(super) fn part<const PLANES: usize>(&mut self, simd: Avx512, rank: usize, others: &mut Planes) {
        let ((tested, bit), len, slots, other_slots) = (place(rank), self.len, self.room(), others.room());
        let (mut at, mut kept, mut lacks) = (0, 0, 0);
        while at < len {
            let chosen = (load(simd, slots, tested, at) & bit).simd_eq(0);
            let (lacking, taking) = (lanes_of(simd, chosen), lanes_of(simd, !chosen));
            let mut rows = [lacking; PLANES];
            for (plane, row) in rows.iter_mut().enumerate() {
                *row = load(simd, slots, plane, at);
            }
            for (plane, row) in rows.into_iter().enumerate() {
                store(slots, plane, kept, row.swizzle_dyn(lacking));
                store(other_slots, plane, at - kept, row.swizzle_dyn(taking));
            }
            lacks = chosen.to_bitmask();
            (at, kept) = (at + 64, kept + lacks.count_ones() as usize);
        }
        self.len = kept - junk(lacks, len);
        others.len = len - self.len;
    }

    /// Copies the six ranks that come before the low 6 bits of four planes to the low 6 bits of the fifth.
    #[inline(always)]
    pub(super) fn spill(&mut self, simd: Avx512) {
        let mut matrices = [[0; 8]; 4];
        for bit in 0..6 {
            let (plane, mask) = place(SPILLED + bit);
            matrices[plane][7 - bit] = mask;
        }
        let (len, slots) = (self.len, self.room());
        for at in (0..len).step_by(64) {
            let mut row = Row::splat(simd, 0);
            for (plane, matrix) in matrices.into_iter().enumerate() {
                let matrix = u64x8::splat(simd, u64::from_le_bytes(matrix)).to_bytes();
                row |= multiply(simd, load(simd, slots, plane, at), matrix);
            }
            store(slots, 4, at, row);
        }
    }
}

/// Where the bits of a key go: a matrix from each of its bytes to each plane. Bits that go nowhere are dropped.
#[derive(Default)]
pub(super) struct Moves([[[u8; 8]; 5]; 8]);

impl Moves {
    /// Makes `bit` the one of this `rank`.
    #[inline(always)]
    pub(super) fn add(&mut self, bit: usize, rank: usize) {
        let (plane, mask) = place(rank);
        self.0[bit / 8][plane][mask.leading_zeros() as usize % 8] = 1 << (bit % 8);
    }
}

/// How many keys have each bit of one `word`, in a sample of as many rows as a byte can count.
#[inline(always)]
pub(super) fn takers(simd: Avx512, list: &List, word: usize) -> [u16; 32] {
    let (none, each_bit) = (Row::splat(simd, 0), u64x8::splat(simd, 0x8040_2010_0804_0201).to_bytes());
    let (mut sums, mut takers) = ([none; 4], [0; 32]);
    for at in (0..list.len).step_by(64 * list.len.div_ceil(255 / 8 * 64)) {
        for (sums, row) in sums.iter_mut().zip(bytes_of(simd, &list.words[word], at)) {
            *sums +=
                multiply(simd, each_bit, first_lanes(simd, list.len - at).select(row, none)).count_ones();
        }
    }
    for (takers, sums) in takers.as_chunks_mut::<8>().0.iter_mut().zip(sums) {
        for sums in sums.as_chunks::<8>().0 {
            takers.iter_mut().zip(sums).for_each(|(takers, &sum)| *takers += u16::from(sum));
        }
    }
    takers
}

#[inline(always)]
fn bytes_of(simd: Avx512, words: &Words, at: usize) -> [Row; 4] {
    let mut bytes = [Row::splat(simd, 0); 4];
    for (bytes, keys) in bytes.iter_mut().zip(words.slots()[at..][..64].as_chunks().0) {
        *bytes = u32x16::load_array_ref(simd, keys).to_bytes();
    }
    let (front, back) = (bytes[0].deinterleave(bytes[1]), bytes[2].deinterleave(bytes[3]));
    let (even, odd) = (front.0.deinterleave(back.0), front.1.deinterleave(back.1));
    [even.0, odd.0, even.1, odd.1]
}

/// The plane of the bit of this rank, and its mask there.
#[inline(always)]
fn place(rank: usize) -> (usize, u8) {
    if rank < FIFTH { (4, 1 << rank) } else { (rank % 4, 0x80 >> ((rank - FIFTH) / 4)) }
}

/// The numbers of the `chosen` lanes, and then junk. One compress and four shuffles beat four compresses.
#[inline(always)]
fn lanes_of(simd: Avx512, chosen: mask8x64<Avx512>) -> Row {
    let lanes = Row::from_fn(simd, |lane| lane as u8);
    lanes.compress_merge(chosen, lanes)
}

/// How many of the `chosen` lanes of a list's last row hold no key. They were moved too, and landed past the end.
#[inline(always)]
fn junk(chosen: u64, len: usize) -> usize {
    (chosen >> 1 >> (len.wrapping_sub(1) % 64)).count_ones() as usize
}

/// The first `count` lanes, or all if there are fewer. There must be one.
#[inline(always)]
pub(super) fn first_lanes(simd: Avx512, count: usize) -> mask8x64<Avx512> {
    mask8x64::from_bitmask(simd, u64::MAX >> 64usize.saturating_sub(count))
}

#[inline(always)]
pub(super) fn load(simd: Avx512, slots: &Slots, plane: usize, at: usize) -> Row {
    Row::from_slice(simd, &slots[plane * STRIDE + usize::from(at as u16)..][..64])
}

#[inline(always)]
fn store(slots: &mut Slots, plane: usize, at: usize, row: Row) {
    row.store_slice(&mut slots[plane * STRIDE + usize::from(at as u16)..][..64]);
}

fearless_simd::kernel!(
    /// Multiplies each byte by the 8 by 8 bit matrix in its word. A byte with just bit i set gets bit i of
    /// each of the matrix's bytes.
    #[inline(always)]
    pub(super) fn multiply(simd: Avx512, bytes: Row, matrices: Row) -> Row {
        std::arch::x86_64::_mm512_gf2p8affine_epi64_epi8::<0>(bytes.into(), matrices.into()).simd_into(simd)
    }
);
