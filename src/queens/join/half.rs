//! Lists the placements of half a board: each left quadrant beside each right one that it does not attack.
//!
//! The two take complementary rows, so a placement has only a short run of partners to try. The quadrant
//! with the longer runs is read a vector at a time, against one placement of the other.

use super::compress::compress;
use super::list::{List, Words, append, first_lanes, load, load_keys, store};
use super::quadrant::{DIAGONALS, Quadrant, Quadrants, ROWS};
use super::request::Request;
use super::signature::{Diagonals, Layout, fold_vector};
use super::unit::{Lines, Strip};
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::simd::{Level, dispatch};
use fearless_simd::prelude::*;
use std::borrow::Cow;
use std::ops::Range;

/// The diagonals on which the two quadrants of a top half can clash.
const SEAM: Diagonals = DIAGONALS as u64 * (1 | 1 << 32);
/// A bit that no diagonal of the seam is folded onto: a clash with every partner.
const BARRED: u32 = 1 << 15;
/// About how many pairs of pieces are tried between two looks at the watch and at the list's length.
const BATCH: usize = 1 << 16;

/// Placements of one quadrant, moved to their corner of the board.
#[derive(Default)]
struct Pieces {
    keys: List,
    /// Their diagonals that are in the seam, folded into one word.
    seams: Words,
    /// The rows that their partners must take.
    rows: Words,
}

/// What to list: the placements in some of a request's strips.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub(super) request: Request,
    pub(super) strips: &'a [Strip],
    /// It has the diagonals that the request must take in the second word.
    pub(super) layout: &'a Layout,
    /// Listing gives up once the list is longer than this.
    pub(super) most: usize,
}

pub(super) struct Lister<'a> {
    quadrants: &'a Quadrants,
    level: Level,
    /// Of the quadrants that are too big to be kept for all threads, the four used last, newest first.
    at_hand: Vec<(Lines, Quadrant)>,
    long: Pieces,
    short: Pieces,
}

impl<'a> Lister<'a> {
    pub(super) fn new(quadrants: &'a Quadrants, level: Level) -> Self {
        Lister { quadrants, level, at_hand: Vec::new(), long: Pieces::default(), short: Pieces::default() }
    }

    /// Appends the keys of the placements to `out`.
    pub(super) fn append(&mut self, order: Order, out: &mut List, watch: &Watch) -> Result<(), End> {
        self.fetch(order.request.half.right, watch)?;
        self.fetch(order.request.half.left, watch)?;
        if order.layout.is_wide() {
            dispatch!(self.level, simd => self.append_words::<_, 2>(simd, order, out, watch))
        } else {
            dispatch!(self.level, simd => self.append_words::<_, 1>(simd, order, out, watch))
        }
    }

    /// Builds the quadrant on `columns`, unless it is kept or at hand.
    fn fetch(&mut self, columns: Lines, watch: &Watch) -> Result<(), End> {
        if let Some(position) = self.at_hand.iter().position(|(held, _)| *held == columns) {
            self.at_hand[..=position].rotate_right(1);
        } else if self.quadrants.kept(columns).is_none() {
            self.at_hand.truncate(3);
            if let Cow::Owned(quadrant) = self.quadrants.get(columns, watch)? {
                self.at_hand.insert(0, (columns, quadrant));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn append_words<S: Simd, const WORDS: usize>(
        &mut self,
        simd: S,
        order: Order,
        out: &mut List,
        watch: &Watch,
    ) -> Result<(), End> {
        let Order { request: request @ Request { half, taken, free, .. }, strips, layout, most } = order;
        let quadrants = [half.left, half.right].map(|columns| {
            let at_hand = || self.at_hand.iter().find(|(held, _)| *held == columns).map(|(_, it)| it);
            self.quadrants.kept(columns).or_else(at_hand).expect("both were fetched")
        });
        let long = usize::from(half.is_right_longer());
        let taken = (layout.key(taken) >> 32) as u32;
        for strip in strips.iter().filter(|strip| strip.queen & free == 0) {
            let corner = |side: usize| Corner {
                quadrant: quadrants[side],
                is_right: side == 1,
                words: quadrants[side].words.each_ref().map(Vec::as_slice),
                strip: strip.clone(),
                request,
                layout: *layout,
            };
            let first = corner(long).spread::<S, WORDS>(simd, &mut self.long);
            corner(1 - long).gather::<S, WORDS>(simd, &mut self.short);
            let longest = quadrants[long].longest.max(1);
            let runs = Runs { starts: &quadrants[long].starts, longest, first, pieces: &self.long, taken };
            let batch = BATCH.div_ceil(longest);
            for start in (0..self.short.keys.len).step_by(batch) {
                if out.len > most {
                    return Ok(());
                } else if start > 0 {
                    watch.check()?;
                }
                let some = start..self.short.keys.len.min(start + batch);
                simd.vectorize(
                    #[inline(always)]
                    || runs.combine::<S, WORDS>(simd, &self.short, some, out),
                );
            }
        }
        Ok(())
    }
}

/// The pieces of the quadrant with the longer runs, from placement `first` of its table on.
struct Runs<'a> {
    starts: &'a [u32],
    longest: usize,
    first: usize,
    pieces: &'a Pieces,
    /// The bits that a key must have in its second word.
    taken: u32,
}

impl Runs<'_> {
    /// Appends each of `some` pieces beside each partner that fits.
    #[inline(always)]
    fn combine<S: Simd, const WORDS: usize>(
        &self,
        simd: S,
        short: &Pieces,
        some: Range<usize>,
        out: &mut List,
    ) {
        let Runs { starts, longest, first, pieces, taken } = *self;
        let (partners, count) = (pieces.keys.slots::<WORDS>(), pieces.keys.len);
        let seams = [&pieces.seams.slots()[..partners[0].len()]; 2];
        let mut len = out.len;
        let mut slots = out.room::<WORDS>(len + some.len() * longest);
        let [firsts, seconds] = short.keys.slots::<WORDS>();
        let (own_rows, own_seams) = (short.rows.slots(), short.seams.slots());
        let run = |rows: Lines| {
            let [from, to] = [0, 1].map(|end| starts[rows as usize + end] as usize - first);
            assert!(from <= to && to <= count && to - from <= longest);
            from..to
        };
        if longest <= S::u32s::LEN {
            let own = (firsts[some.clone()].iter().zip(&seconds[some.clone()])).zip(&own_seams[some.clone()]);
            for (((&first, &second), &seam), &rows) in own.zip(&own_rows[some]) {
                // SAFETY: the partners have a vector's slots past `count`, and `out` past the most that can fit.
                unsafe {
                    Partners::<S, WORDS>::load(simd, partners, seams, run(rows)).meet(
                        [first, second],
                        seam,
                        taken,
                        &mut slots,
                        &mut len,
                    )
                };
            }
        } else {
            // The pieces on one set of rows stand together, and take each vector of partners in turn.
            let mut next = some.start;
            while next < some.end {
                let (start, rows) = (next, own_rows[next]);
                while next < some.end && own_rows[next] == rows {
                    next += load(simd, own_rows, next).simd_eq(rows).to_bitmask().trailing_ones() as usize;
                }
                let (own, run) = (start..next.min(some.end), run(rows));
                let own = (firsts[own.clone()].iter().zip(&seconds[own.clone()])).zip(&own_seams[own]);
                for at in run.clone().step_by(S::u32s::LEN) {
                    // SAFETY: as above.
                    unsafe {
                        let partners = Partners::<S, WORDS>::load(simd, partners, seams, at..run.end);
                        for ((&first, &second), &seam) in own.clone() {
                            partners.meet([first, second], seam, taken, &mut slots, &mut len);
                        }
                    }
                }
            }
        }
        out.len = len;
    }
}

/// A vector of pieces from one run. The lanes past its end are barred.
struct Partners<S: Simd, const WORDS: usize> {
    keys: [S::u32s; 2],
    seams: S::u32s,
}

impl<S: Simd, const WORDS: usize> Partners<S, WORDS> {
    /// # Safety
    /// `keys` and `seams` have a whole vector at the start of `run`.
    #[inline(always)]
    unsafe fn load(simd: S, keys: [&[u32]; 2], seams: [&[u32]; 2], run: Range<usize>) -> Self {
        // SAFETY: the caller's obligation.
        let (keys, [seams, _]) = unsafe {
            (load_keys::<S, WORDS>(simd, keys, run.start), load_keys::<S, 1>(simd, seams, run.start))
        };
        Partners { keys, seams: first_lanes(simd, run.end - run.start).select(seams, seams | BARRED) }
    }

    /// Appends the piece with this `key` and `seam` beside each that fits.
    ///
    /// # Safety
    /// `slots` have a whole vector at `len`.
    #[inline(always)]
    unsafe fn meet(
        &self,
        key: [u32; 2],
        seam: u32,
        taken: u32,
        slots: &mut [&mut [u32]; 2],
        len: &mut usize,
    ) {
        let (keys, mut faults) = ([self.keys[0] | key[0], self.keys[1] | key[1]], self.seams & seam);
        if WORDS == 2 {
            faults |= !keys[1] & taken;
        }
        // SAFETY: the caller's obligation.
        unsafe { append::<S, WORDS>(slots, len, keys, faults.simd_eq(0)) };
    }
}

/// One quadrant's share of a strip. It holds copies, which its loops can keep in registers.
struct Corner<'a> {
    quadrant: &'a Quadrant,
    is_right: bool,
    words: [&'a [u32]; 2],
    strip: Strip,
    request: Request,
    layout: Layout,
}

/// A vector of placements.
struct Vector<S: Simd> {
    keys: [S::u32s; 2],
    seams: S::u32s,
    rows: S::u32s,
    is_wanted: S::mask32s,
}

impl Corner<'_> {
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, at: usize) -> Vector<S> {
        let [first, second] = self.words;
        let (first, second) = (load(simd, first, at), load(simd, second, at));
        let top = if self.is_right { [second & DIAGONALS, first] } else { [first, second & DIAGONALS] };
        let signatures = if self.request.is_bottom {
            [top[1].reverse_bits() >> 1, top[0].reverse_bits() >> 1]
        } else {
            top
        };
        let (free, lean) =
            (self.request.free | self.strip.queen, if self.is_right { 0 } else { self.strip.lean });
        let attacks = signatures[0] & free as u32 | signatures[1] & (free >> 32) as u32;
        Vector {
            keys: self.layout.keys::<S>(signatures),
            seams: fold_vector::<S>(top, SEAM),
            rows: second & ROWS,
            is_wanted: (attacks | (second ^ lean) & (lean | self.strip.queen_row)).simd_eq(0),
        }
    }

    /// Writes every placement, in the table's order, with the unwanted ones barred. Returns the first one's index.
    #[inline(always)]
    fn spread<S: Simd, const WORDS: usize>(&self, simd: S, pieces: &mut Pieces) -> usize {
        let placements = self.quadrant.in_strip(&self.strip, self.is_right);
        let (keys, seams) =
            (pieces.keys.room::<WORDS>(placements.len()), pieces.seams.room(placements.len()));
        for at in (0..placements.len()).step_by(S::u32s::LEN) {
            let vector = self.read(simd, placements.start + at);
            store::<S>(seams, at, vector.is_wanted.select(vector.seams, vector.seams | BARRED));
            store::<S>(keys[0], at, vector.keys[0]);
            if WORDS == 2 {
                store::<S>(keys[1], at, vector.keys[1]);
            }
        }
        pieces.keys.len = placements.len();
        placements.start
    }

    /// Writes the wanted placements, each with the strip's queen and with the rows of its partners.
    #[inline(always)]
    fn gather<S: Simd, const WORDS: usize>(&self, simd: S, pieces: &mut Pieces) {
        let (placements, mut len) = (self.quadrant.in_strip(&self.strip, self.is_right), 0);
        let mut keys = pieces.keys.room::<WORDS>(placements.len());
        let (seams, rows) = (pieces.seams.room(placements.len()), pieces.rows.room(placements.len()));
        let (queen, open_rows) = (
            self.layout.key(self.strip.queen),
            (self.quadrant.starts.len() as Lines - 2) ^ self.strip.queen_row,
        );
        for at in placements.clone().step_by(S::u32s::LEN) {
            let vector = self.read(simd, at);
            let is_wanted = vector.is_wanted & first_lanes(simd, placements.end - at);
            store::<S>(seams, len, compress::<S>(vector.seams | BARRED, is_wanted)[0]);
            store::<S>(rows, len, compress::<S>(vector.rows ^ open_rows, is_wanted)[0]);
            let with_queen = [vector.keys[0] | queen as u32, vector.keys[1] | (queen >> 32) as u32];
            // SAFETY: `keys` has a vector's slots past all the placements.
            unsafe { append::<S, WORDS>(&mut keys, &mut len, with_queen, is_wanted) };
        }
        pieces.keys.len = len;
    }
}
