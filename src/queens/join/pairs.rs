//! Counts the pairs, one from each of two lists, that share no diagonal.
//!
//! A diagonal splits the job in two. The keys of one list that take it meet only the keys of the other
//! that do not, and the rest meet them all. The pairs that clash on it are never looked at, and neither
//! job needs that diagonal again. Splitting goes on while it saves more than it costs.

use super::list::List;
#[cfg(target_arch = "x86_64")]
use super::shuffles::Shuffles;
use super::tables::Tables;
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::simd::{Level, dispatch};
use fearless_simd::{mask8x64, mask16x32, prelude::*, u8x64, u16x32};

/// The buffers of one thread.
pub(super) struct Pairs {
    level: Level,
    /// Two lists for each depth of the recursion.
    spare: Vec<[List; 2]>,
    leaves: Leaves,
}

/// The buffers for short lists. Each vector level needs one kind, which is made when first needed.
#[derive(Default)]
struct Leaves {
    #[cfg(target_arch = "x86_64")]
    shuffles: Option<Shuffles>,
    tables: Option<Box<Tables>>,
}

impl Leaves {
    /// The pairs that share none of the `live` bits, if the lists are short enough.
    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, short: &List, long: &List, live: u64) -> Option<u64> {
        #[cfg(target_arch = "x86_64")]
        if let fearless_simd::Level::Avx512(simd) = simd.level() {
            return self.shuffles.get_or_insert_default().count(simd, short, long, live);
        }
        let (live, (tabled, probes)) = (u32::try_from(live).ok()?, Tables::roles::<S>(short, long)?);
        Some(self.tables.get_or_insert_with(Tables::new).count(simd, tabled, probes, live))
    }
}

impl Pairs {
    pub(super) fn new(level: Level) -> Self {
        Pairs {
            level,
            spare: (0..u64::BITS).map(|_| Default::default()).collect(),
            leaves: Leaves::default(),
        }
    }

    /// The pairs from `lists` that share none of the `live` bits. It uses the lists up.
    pub(super) fn count(&mut self, lists: &mut [List; 2], live: u64, watch: &Watch) -> Result<u64, End> {
        dispatch!(self.level, simd => count(simd, lists, live, &mut self.spare, &mut self.leaves, watch))
    }
}

fn count<S: Simd>(
    simd: S,
    lists: &mut [List; 2],
    mut live: u64,
    spare: &mut [[List; 2]],
    leaves: &mut Leaves,
    watch: &Watch,
) -> Result<u64, End> {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut total = 0;
            loop {
                let [first, second] = &mut *lists;
                let (short, long) = if first.len < second.len { (first, second) } else { (second, first) };
                if short.len == 0 || live == 0 {
                    return Ok(total + short.len as u64 * long.len as u64);
                } else if long.len > 1 << 14 {
                    watch.check()?;
                }
                if let Some(pairs) = leaves.count(simd, short, long, live) {
                    return Ok(total + pairs);
                }
                // The second word goes first, so that it can be dropped.
                let word = usize::from(live >> 32 != 0);
                let bit = 1 << (32 * word + busiest(simd, [short, long], word, (live >> (32 * word)) as u32));
                live ^= bit;
                let (job, spare) = spare.split_first_mut().expect("each depth uses up a bit");
                match (word, live >> 32) {
                    (0, _) => split::<S, 1, 1>(simd, long, short, bit, job),
                    (_, 0) => split::<S, 2, 1>(simd, long, short, bit, job),
                    _ => split::<S, 2, 2>(simd, long, short, bit, job),
                }
                total += count(simd, job, live, spare, leaves, watch)?;
            }
        },
    )
}

/// Moves the keys of `long` that have `bit` to a job of their own, with the keys of `short` that lack it.
#[inline(always)]
fn split<S: Simd, const IN: usize, const OUT: usize>(
    simd: S,
    long: &mut List,
    short: &List,
    bit: u64,
    job: &mut [List; 2],
) {
    job[0].select::<S, IN, OUT>(simd, short, bit);
    long.part::<S, IN, OUT>(simd, bit, &mut job[1]);
}

/// Of the `live` bits in one word of the keys, the one on which most pairs clash, judged by a sample.
#[inline(always)]
fn busiest<S: Simd>(simd: S, lists: [&List; 2], word: usize, live: u32) -> usize {
    // A good choice is worth more where more work follows from it.
    let samples = if lists[0].len > 2000 { 128 } else { 32 };
    let (words, steps) =
        (lists.map(|list| list.words[word].slots()), lists.map(|list| 16 * list.len / samples));
    let mut takers = [u8x64::splat(simd, 0); 2];
    for i in 0..samples {
        let both = u64::from(words[0][i * steps[0] / 16]) | u64::from(words[1][i * steps[1] / 16]) << 32;
        takers = [takers[1], mask8x64::from_bitmask(simd, both).select(takers[0] + 1, takers[0])];
    }
    let takers = *(takers[0] + takers[1]);
    let [first, second] = [0, 32].map(|list| std::array::from_fn(|bit| u16::from(takers[list + bit])));
    let clashes = u16x32::load_array(simd, first) * u16x32::load_array(simd, second);
    let scores = mask16x32::from_bitmask(simd, live.into()).select(clashes + 1, u16x32::splat(simd, 0));
    scores.simd_eq(scores.reduce_max()).to_bitmask().ilog2() as usize
}
