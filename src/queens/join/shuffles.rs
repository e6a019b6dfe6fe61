//! Counts the disjoint pairs of two short lists with tables that live in registers. AVX-512 only.
//!
//! For 8 keys of one list, a table of 128 bytes tells which of them fit each way to take the low 7 diagonals of
//! a byte. One shuffle looks it up for 64 keys of the other list, so four shuffles test 512 pairs. The top bit of
//! each byte is not looked up: it holds a dead diagonal, or one of the first to be split on.
//!
//! Intel's CPUs take twice as long to shuffle two registers as one, so there five tables have 6 diagonals each.

use super::list::{self, List};
use super::planes::{
    FIFTH, LONGEST, Moves, Planes, RANKS, Row, SPILLED, Slots, first_lanes, load, multiply, takers,
};
use fearless_simd::{Avx512, prelude::*, u32x16, u64x8};
use std::sync::LazyLock;

/// With more pairs than this, a split pays.
const MOST_PAIRS: usize = 160_000;
/// With fewer, tables do not.
const FEWEST_PAIRS: usize = 3000;

/// The size of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Registers {
    One,
    Two,
}

/// Asked once, since a virtual machine is slow to answer.
static FASTEST: LazyLock<Registers> = LazyLock::new(|| {
    #[allow(unused_unsafe, reason = "only newer versions of Rust know that it is safe")]
    // SAFETY: every x86-64 CPU has this instruction.
    let vendor = unsafe { std::arch::x86_64::__cpuid(0) }.ebx.to_le_bytes();
    if b"GenuineIntel".starts_with(&vendor) { Registers::One } else { Registers::Two }
});

impl Registers {
    /// From this rank on, the tables cover all bits.
    fn looked_up(self) -> usize {
        if self == Registers::One { SPILLED } else { RANKS - 4 * 7 }
    }
}

pub(super) struct Shuffles {
    registers: Registers,
    /// Two lists for each depth of the recursion.
    lists: Vec<[Planes; 2]>,
}

impl Default for Shuffles {
    fn default() -> Self {
        Shuffles::new(*FASTEST)
    }
}

impl Shuffles {
    pub(super) fn new(registers: Registers) -> Self {
        Shuffles { registers, lists: (0..=RANKS).map(|_| Default::default()).collect() }
    }

    /// The pairs of a key in `short` and one in `long` that share none of the `live` bits, unless they are too many.
    #[inline(always)]
    pub(super) fn count(&mut self, simd: Avx512, short: &List, long: &List, live: u64) -> Option<u64> {
        Some(match u32::try_from(live) {
            _ if long.len > LONGEST || live.count_ones() as usize > RANKS => return None,
            Ok(live) if short.len * long.len < FEWEST_PAIRS => count_plainly(simd, short, long, live),
            Ok(_) => simd.vectorize(
                #[inline(always)]
                || self.count_in::<4>(simd, short, long, live),
            ),
            Err(_) => simd.vectorize(
                #[inline(always)]
                || self.count_in::<5>(simd, short, long, live),
            ),
        })
    }

    #[inline(always)]
    fn count_in<const PLANES: usize>(&mut self, simd: Avx512, short: &List, long: &List, live: u64) -> u64 {
        let (lists, spare) = self.lists.split_first_mut().expect("there is a list for each depth");
        let moves = &rank(simd, self.registers, short, long, live, PLANES - 3);
        lists[0].fill::<PLANES>(simd, short, moves);
        lists[1].fill::<PLANES>(simd, long, moves);
        split(simd, self.registers, lists, RANKS - live.count_ones() as usize, spare)
    }
}

#[inline(always)]
fn count_plainly(simd: Avx512, short: &List, long: &List, live: u32) -> u64 {
    let mut sums = u32x16::splat(simd, 0);
    for at in (0..long.len).step_by(16) {
        let (keys, mut more) = (list::load(simd, long.words[0].slots(), at) & live, sums);
        for &key in &short.words[0].slots()[..short.len] {
            more = (keys & key).simd_eq(0).select(more + 1, more);
        }
        sums = list::first_lanes(simd, long.len - at).select(more, sums);
    }
    sums.reduce_sum().into()
}

/// Ranks the bits: first the dead, then the live from the one on which most pairs clash.
#[inline(always)]
fn rank(simd: Avx512, registers: Registers, short: &List, long: &List, live: u64, words: usize) -> Moves {
    let (mut moves, dead) = (Moves::default(), RANKS - live.count_ones() as usize);
    let (mut rest, mut clashes) = (live, [0; 64]);
    let will_split = dead < registers.looked_up() || short.len * long.len > MOST_PAIRS;
    for (word, clashes) in clashes.as_chunks_mut::<32>().0.iter_mut().enumerate().take(words) {
        if will_split {
            let takers = [takers(simd, short, word), takers(simd, long, word)];
            for (bit, clashes) in clashes.iter_mut().enumerate() {
                // The bit's number breaks ties.
                *clashes =
                    (u32::from(takers[0][bit]) * u32::from(takers[1][bit])) << 6 | (32 * word + bit) as u32;
            }
        }
    }
    for mut rank in dead..RANKS {
        let bit = rest.trailing_zeros() as usize % 64;
        rest &= rest - 1;
        if will_split {
            let mut busier = 0;
            for at in (0..32 * words).step_by(16) {
                busier |= list::load(simd, &clashes, at).simd_gt(clashes[bit]).to_bitmask() << at;
            }
            rank = dead + (busier & live).count_ones() as usize;
        }
        moves.add(bit, rank);
    }
    moves
}

/// Splits as `pairs` does, on the bits from this `rank` on.
fn split(
    simd: Avx512,
    registers: Registers,
    lists: &mut [Planes; 2],
    mut rank: usize,
    spare: &mut [[Planes; 2]],
) -> u64 {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut total = 0;
            loop {
                let [first, second] = &mut *lists;
                let (short, long) = if first.len < second.len { (first, second) } else { (second, first) };
                let pairs = short.len * long.len;
                if pairs == 0 || rank == RANKS {
                    return total + pairs as u64;
                } else if pairs <= MOST_PAIRS && rank >= registers.looked_up() {
                    if registers == Registers::Two {
                        return total + look_up::<4>(simd, short, long);
                    }
                    short.spill(simd);
                    long.spill(simd);
                    return total + look_up::<5>(simd, short, long);
                }
                let (job, spare) = spare.split_first_mut().expect("each depth uses up a bit");
                if rank + 1 < FIFTH {
                    job[0].select::<5>(simd, short, rank);
                    long.part::<5>(simd, rank, &mut job[1]);
                } else {
                    job[0].select::<4>(simd, short, rank);
                    long.part::<4>(simd, rank, &mut job[1]);
                }
                rank += 1;
                total += split(simd, registers, job, rank, spare);
            }
        },
    )
}

/// The pairs that share none of the low 7 bits of four planes, or of the low 6 bits of five.
#[inline(always)]
fn look_up<const PLANES: usize>(simd: Avx512, one: &Planes, other: &Planes) -> u64 {
    // A table costs as much as two rows of look-ups.
    let cost = |tabled: &Planes, probes: &Planes| tabled.len.div_ceil(8) * (probes.len.div_ceil(64) + 2);
    let (tabled, probes) = if cost(one, other) <= cost(other, one) { (one, other) } else { (other, one) };
    let (none, last) = (Row::splat(simd, 0), (probes.len - 1) / 64 * 64);
    let in_last = first_lanes(simd, probes.len - last).select(!none, none);
    let (keys, probes) = (tabled.slots(), Probes { slots: probes.slots(), last, in_last });
    let mut sums = u64x8::splat(simd, 0);
    for at in (0..tabled.len).step_by(64) {
        let len = (tabled.len - at).min(64);
        let mut factors = [Factors::new(simd, load(simd, keys, 0, at), len); PLANES];
        for (plane, factors) in factors.iter_mut().enumerate().skip(1) {
            *factors = Factors::new(simd, load(simd, keys, plane, at), 64);
        }
        // Broadcasts from memory are free. Left to itself, the compiler would shuffle registers instead.
        let (factors, eights) = (std::hint::black_box(&factors), len.div_ceil(8));
        for pair in 0..eights / 2 {
            probes.count::<PLANES, 2>(simd, factors, 2 * pair, &mut sums);
        }
        if eights % 2 == 1 {
            probes.count::<PLANES, 1>(simd, factors, eights - 1, &mut sums);
        }
    }
    sums.reduce_sum()
}

struct Probes<'a> {
    slots: &'a Slots,
    /// Where the last row starts, and its bytes that are probes.
    last: usize,
    in_last: Row,
}

impl Probes<'_> {
    /// Adds up those that fit each key of `EIGHTS` eights, from the `first` on.
    #[inline(always)]
    fn count<const PLANES: usize, const EIGHTS: usize>(
        &self,
        simd: Avx512,
        factors: &[Factors; PLANES],
        first: usize,
        sums: &mut u64x8<Avx512>,
    ) {
        let mut tables = [[[self.in_last; 2]; PLANES]; EIGHTS];
        for (eight, tables) in (first..).zip(&mut tables) {
            for (table, factors) in tables.iter_mut().zip(factors) {
                *table = factors.table(simd, eight);
            }
        }
        for tables in &tables {
            *sums += self.fits(simd, tables, self.last, self.in_last);
        }
        for row in 0..self.last / 64 {
            for tables in &tables {
                *sums += self.fits(simd, tables, 64 * row, Row::splat(simd, !0));
            }
        }
    }

    /// Counts the pairs of one of 8 tabled keys and one of the `chosen` probes of a row that fit.
    #[inline(always)]
    fn fits<const PLANES: usize>(
        &self,
        simd: Avx512,
        tables: &[[Row; 2]; PLANES],
        at: usize,
        mut chosen: Row,
    ) -> u64x8<Avx512> {
        for (plane, [low, high]) in tables.iter().enumerate() {
            let probes = load(simd, self.slots, plane, at);
            chosen &=
                if PLANES == 4 { low.concat_swizzle_dyn(*high, probes) } else { low.swizzle_dyn(probes) };
        }
        chosen.bitcast::<u64x8<_>>().count_ones()
    }
}

/// Byte x says of each y below 8 whether it shares no bit with the three bits of x from `shift` on.
const fn fitting(shift: usize) -> [u8; 64] {
    let (mut bytes, mut at) = ([0; 64], 0);
    while at < 64 * 8 {
        bytes[at / 8] |= ((((at / 8) >> shift) & (at % 8) == 0) as u8) << (at % 8);
        at += 1;
    }
    bytes
}

/// One plane's tables for 64 keys. A word serves 8 keys, and a table is the AND of two factors.
#[derive(Clone, Copy)]
struct Factors {
    /// Byte x has a bit for each key that fits x as bits 0 to 2: with bit 6 free, and with it taken.
    low: [u64x8<Avx512>; 2],
    /// A key's byte has a bit for each x that it fits as bits 3 to 5.
    high: u64x8<Avx512>,
}

impl Factors {
    #[inline(always)]
    fn new(simd: Avx512, keys: Row, len: usize) -> Self {
        let none = Row::splat(simd, 0);
        let low = Row::load_array(simd, const { fitting(0) }).swizzle_dyn(keys);
        let high = Row::load_array(simd, const { fitting(3) }).swizzle_dyn(keys);
        let (each_x, beside_6) =
            (Row::from_fn(simd, |x| 1 << (x % 8)), (keys & 64).simd_eq(0).select(low, none));
        Factors {
            low: [multiply(simd, each_x, low).bitcast(), multiply(simd, each_x, beside_6).bitcast()],
            high: first_lanes(simd, len).select(high, none).bitcast(),
        }
    }

    /// The table of keys `8 * eight` and on.
    #[inline(always)]
    fn table(&self, simd: Avx512, eight: usize) -> [Row; 2] {
        let high = u64x8::splat(simd, self.high[eight]).to_bytes();
        let high: u64x8<_> = multiply(simd, Row::from_fn(simd, |x| 1 << (x / 8)), high).bitcast();
        [(high & self.low[0][eight]).to_bytes(), (high & self.low[1][eight]).to_bytes()]
    }
}
