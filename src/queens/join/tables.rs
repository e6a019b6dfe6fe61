//! Counts the disjoint pairs of two short lists, a whole vector of pairs at a time.
//!
//! A block of keys is transposed, so that each key has one bit in a vector. The diagonals are cut
//! into groups, and a table gives, for each way to take a group's diagonals, the keys that take none of them.
//! A key of the other list probes each table once: the AND of the answers has a bit for each disjoint key.
//! Adders sum the answers to eight probes bit by bit, so that only one vector in eight needs a population count.

use super::list::{List, load};
use fearless_simd::{mask32x8, prelude::*, u32x8};

const MOST_GROUPS: usize = 6;
const MOST_GROUP_BITS: u32 = 7;
/// The bytes from one group's table to the next.
const TABLE_BYTES: usize = 64 << MOST_GROUP_BITS;
/// The offset, in the first table, of an entry that is never written, and so fits no key.
const NO_KEYS: u32 = (MOST_GROUPS * TABLE_BYTES) as u32;
/// So many probes are counted together.
const BUNCH: usize = 8;
/// In probes: what the tables of one block cost, and the cost of a job above which a split pays.
const TABLE_COST: usize = 150;
const MOST_COST: usize = 2000;

/// The tables. So long that no 16-bit offset needs a bounds check.
type Entries = [u8; MOST_GROUPS * TABLE_BYTES + (1 << 16)];

/// Where a bunch of probes look: a word has the offsets in two tables.
type Offsets = [[u32; BUNCH]; MOST_GROUPS / 2];

#[repr(C, align(64))]
pub(super) struct Tables {
    bytes: Entries,
    offsets: [Offsets; MOST_COST / BUNCH],
}

/// How many keys make a block: one for each bit of a vector.
const fn block_len<S: Simd>() -> usize {
    32 * S::u32s::LEN
}

impl Tables {
    pub(super) fn new() -> Box<Self> {
        Box::new(Tables { bytes: [0; _], offsets: [Offsets::default(); _] })
    }

    /// Which list to table and which to probe with, unless they are so long that a split would pay.
    #[inline(always)]
    pub(super) fn roles<'a, S: Simd>(short: &'a List, long: &'a List) -> Option<(&'a List, &'a List)> {
        let cost = |(tabled, probes): &(&List, &List)| {
            tabled.len.div_ceil(block_len::<S>()).saturating_mul(TABLE_COST + probes.len)
        };
        Some(std::cmp::min_by_key((short, long), (long, short), cost)).filter(|roles| cost(roles) < MOST_COST)
    }

    /// The pairs of a key in `tabled` and one in `probes` that share none of the `live` diagonals.
    pub(super) fn count<S: Simd>(&mut self, simd: S, tabled: &List, probes: &List, live: u32) -> u64 {
        let bits = live.count_ones();
        let cost = |groups: u32| {
            let (width, wider) = (bits / groups, bits % groups);
            (((groups + wider) as usize) << width) + groups as usize * probes.len
        };
        let fewest = bits.div_ceil(MOST_GROUP_BITS).max(4);
        match fewest + u32::from(cost(fewest + 1) < cost(fewest)) {
            4 => simd.vectorize(
                #[inline(always)]
                || self.count_in::<S, 4>(simd, tabled, probes, live),
            ),
            5 => simd.vectorize(
                #[inline(always)]
                || self.count_in::<S, 5>(simd, tabled, probes, live),
            ),
            _ => simd.vectorize(
                #[inline(always)]
                || self.count_in::<S, MOST_GROUPS>(simd, tabled, probes, live),
            ),
        }
    }

    #[inline(always)]
    fn count_in<S: Simd, const GROUPS: usize>(
        &mut self,
        simd: S,
        tabled: &List,
        probes: &List,
        live: u32,
    ) -> u64 {
        let widths: [u32; GROUPS] =
            std::array::from_fn(|group| (live.count_ones() + group as u32) / GROUPS as u32);
        let Tables { bytes, offsets } = self;
        let bunches = &mut offsets[..probes.len.div_ceil(BUNCH)];
        locate(simd, probes, &Packer::new(live), widths, bunches);
        // The ones, twos and fours of a count for each bit position.
        let (mut counter, mut eights) = ([S::u64s::splat(simd, 0); 3], S::u64s::splat(simd, 0));
        for block in (0..tabled.len).step_by(block_len::<S>()) {
            fill(simd, bytes, &tabled.words[0].slots()[block..], tabled.len - block, live, widths);
            for bunch in &*bunches {
                let mut fours = [eights; 2];
                for (half, four) in fours.iter_mut().enumerate() {
                    let mut twos = [eights; 2];
                    for (pair, two) in twos.iter_mut().enumerate() {
                        let at = 4 * half + 2 * pair;
                        *two = add::<S>(
                            &mut counter[0],
                            [
                                fits::<S, GROUPS>(simd, bytes, bunch, at),
                                fits::<S, GROUPS>(simd, bytes, bunch, at + 1),
                            ],
                        );
                    }
                    *four = add::<S>(&mut counter[1], twos);
                }
                eights += add::<S>(&mut counter[2], fours).count_ones();
            }
        }
        let mut sums = eights;
        for digit in counter.into_iter().rev() {
            sums = sums + sums + digit.count_ones();
        }
        sums.reduce_sum()
    }
}

/// Builds the tables for the block that starts `keys`, of which `len` are real.
#[inline(always)]
fn fill<S: Simd, const GROUPS: usize>(
    simd: S,
    bytes: &mut Entries,
    keys: &[u32],
    len: usize,
    mut live: u32,
    widths: [u32; GROUPS],
) {
    let lanes = S::u32s::LEN;
    let takers = &mut [S::u32s::splat(simd, 0); 32];
    transpose(simd, &keys[..block_len::<S>()], takers);
    let whole_vectors = (len / lanes).min(32);
    let below = |vectors: usize| S::u32s::splat(simd, ((1u64 << vectors) - 1) as u32);
    let present = S::mask32s::from_bitmask(simd, (1 << (len % lanes)) - 1)
        .select(below(whole_vectors + 1), below(whole_vectors));
    for (table, width) in bytes.as_chunks_mut::<TABLE_BYTES>().0.iter_mut().zip(widths) {
        // Those past the group's width go only into entries that no probe looks at.
        let (mut lacking, mut ahead) = ([present; MOST_GROUP_BITS as usize], live);
        for (bit, keys) in (1..).zip(&mut lacking) {
            *keys = !takers[ahead.trailing_zeros() as usize % 32];
            ahead &= ahead.wrapping_sub(1);
            live = if bit <= width { ahead } else { live };
        }
        // Each entry is one of 8 vectors for the low bits, kept in registers, and one for the high bits.
        let (low, top) = (subsets::<S, 8>(present, &lacking), subsets::<S, 4>(present, &lacking[5..]));
        for (slab, top) in top.iter().enumerate().take(1 << width.saturating_sub(5)) {
            let entries = &mut table[32 * slab * S::u8s::LEN..][..32 * S::u8s::LEN];
            for (row, high) in subsets::<S, 4>(*top, &lacking[3..]).into_iter().enumerate() {
                for (column, low) in low.into_iter().enumerate() {
                    (low & high)
                        .to_bytes()
                        .store_slice(&mut entries[(8 * row + column) * S::u8s::LEN..][..S::u8s::LEN]);
                }
            }
        }
    }
}

/// Works out where in each table the probes look.
#[inline(always)]
fn locate<S: Simd, const GROUPS: usize>(
    simd: S,
    probes: &List,
    packer: &Packer,
    widths: [u32; GROUPS],
    bunches: &mut [Offsets],
) {
    for (bunch, keys) in bunches.iter_mut().zip(probes.slots::<1>()[0].as_chunks().0) {
        let mut packed = packer.pack(u32x8::load_array_ref(simd, keys));
        for (offsets, widths) in bunch.iter_mut().zip(widths.chunks(2)) {
            let (entry, [first, second]) = (S::u8s::LEN.ilog2(), [widths[0], widths[widths.len() - 1]]);
            let low = packed << entry & ((1 << first) - 1) << entry;
            let high = packed << u32x8::splat(simd, 16 + entry - first) & ((1 << second) - 1) << (16 + entry);
            *offsets = *(low | high);
            packed >>= u32x8::splat(simd, first + second);
        }
    }
    let last = &mut bunches[bunches.len() - 1][0];
    let is_probe = mask32x8::from_bitmask(simd, (2 << ((probes.len - 1) % BUNCH)) - 1);
    *last = *is_probe.select(u32x8::load_array_ref(simd, last), u32x8::splat(simd, NO_KEYS));
}

/// The keys that fit one probe of a bunch.
#[inline(always)]
fn fits<S: Simd, const GROUPS: usize>(simd: S, bytes: &Entries, bunch: &Offsets, probe: usize) -> S::u64s {
    let mut keys = S::u8s::splat(simd, !0);
    for group in 0..GROUPS {
        let at = group * TABLE_BYTES + usize::from((bunch[group / 2][probe] >> (group % 2 * 16)) as u16);
        keys &= S::u8s::from_slice(simd, &bytes[at..at + S::u8s::LEN]);
    }
    keys.bitcast()
}

/// Adds two bits to each bit of `digit`, and returns the carries.
#[inline(always)]
fn add<S: Simd>(digit: &mut S::u64s, [a, b]: [S::u64s; 2]) -> S::u64s {
    let carries = a & b | (a ^ b) & *digit;
    *digit ^= a ^ b;
    carries
}

/// Moves the bits that a mask selects to the low end of each key, in their order, as x86's `pext` does.
/// The bits above them are left as junk. (Warren, Hacker's Delight, "compress".)
struct Packer {
    /// Step i fills these bits from 2^i places higher.
    targets: [u32; 5],
}

impl Packer {
    #[inline(always)]
    fn new(mut mask: u32) -> Self {
        let (mut targets, mut gaps) = ([0; 5], !mask << 1);
        for (step, target) in targets.iter_mut().enumerate() {
            let odd_gaps_below = (0..5).fold(gaps, |parity, i| parity ^ parity << (1 << i));
            let moving = odd_gaps_below & mask;
            *target = moving >> (1 << step);
            mask = mask ^ moving | *target;
            gaps &= !odd_gaps_below;
        }
        Packer { targets }
    }

    #[inline(always)]
    fn pack<S: Simd>(&self, mut keys: u32x8<S>) -> u32x8<S> {
        for (step, &target) in self.targets.iter().enumerate() {
            // Few bits move far.
            if step < 3 || self.targets[3] | self.targets[4] != 0 {
                keys ^= (keys ^ keys >> (1u32 << step)) & target;
            }
        }
        keys
    }
}

/// Entry i is the AND of `all` and the `factors` that the bits of i select.
#[inline(always)]
fn subsets<S: Simd, const LEN: usize>(all: S::u32s, factors: &[S::u32s]) -> [S::u32s; LEN] {
    let mut products = [all; LEN];
    for i in 1..LEN {
        products[i] = products[i & (i - 1)] & factors[i.trailing_zeros() as usize];
    }
    products
}

/// Transposes a 32 by 32 bit matrix in each lane: vector d of `rows` tells which keys take diagonal d.
#[inline(always)]
fn transpose<S: Simd>(simd: S, keys: &[u32], rows: &mut [S::u32s; 32]) {
    // In two passes, whose rows fit in the registers.
    for first in 0..8 {
        let mut some = [S::u32s::splat(simd, 0); 4];
        for (i, row) in some.iter_mut().enumerate() {
            *row = load(simd, keys, (first + 8 * i) * S::u32s::LEN);
        }
        exchange::<S>(&mut some, 2, 16);
        exchange::<S>(&mut some, 1, 8);
        for (i, row) in some.into_iter().enumerate() {
            rows[first + 8 * i] = row;
        }
    }
    for some in rows.as_chunks_mut::<8>().0 {
        exchange::<S>(some, 4, 4);
        exchange::<S>(some, 2, 2);
        exchange::<S>(some, 1, 1);
    }
}

/// Between rows that are `apart`, swaps the first one's high `width` bits for the second's low ones, all along.
#[inline(always)]
fn exchange<S: Simd>(rows: &mut [S::u32s], apart: usize, width: u32) {
    let low = u32::MAX / ((1 << width) + 1);
    for pair in 0..rows.len() / 2 {
        let i = pair / apart * 2 * apart + pair % apart;
        let (first, second) = (rows[i], rows[i + apart]);
        let difference = (first >> width ^ second) & low;
        (rows[i], rows[i + apart]) = match width {
            // These are blends.
            16 => (first & low | second << 16, first >> 16 | second & !low),
            _ => (first ^ difference << width, second ^ difference),
        };
    }
}
