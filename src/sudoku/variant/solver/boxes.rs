//! The rows, columns and boxes of a 9x9 or a 16x16, all propagated at once.
//!
//! A board has a vector for each place in a box, and a lane for each box: four lanes to a band.
//!
//! ```text
//! vectors   0 1 2     lanes   0 1  2  -
//!           3 4 5             4 5  6  -
//!           6 7 8             8 9 10  -
//! ```
//!
//! A *triad* is where a box meets a row or a column. A digit is bound to a triad if it stands there, or has no
//! other triad in the box, or none in the line. It then leaves the rest of both. A digit that is bound to two
//! triads stands where they cross. That is naked and hidden singles, pointing and claiming, without a branch.

use super::propagate::Propagator;
use super::sets::Board;
use fearless_simd::{prelude::*, u16x16, u32x8, u64x4};

/// The digits that occur at least once, twice and three times in some sets.
#[derive(Clone, Copy)]
struct Counts<S: Simd>([u16x16<S>; 3]);

impl<S: Simd> Counts<S> {
    #[inline(always)]
    fn add(&mut self, set: u16x16<S>) {
        let [once, twice, thrice] = self.0;
        self.0 = [once | set, twice | (once & set), thrice | (twice & set)];
    }

    #[inline(always)]
    fn merge(&mut self, other: [u16x16<S>; 3]) {
        let ([a1, a2, a3], [b1, b2, b3]) = (self.0, other);
        self.0 = [a1 | b1, a2 | b2 | (a1 & b1), a3 | b3 | (a1 & b2) | (a2 & b1)];
    }
}

impl<S: Simd, const N: usize> Propagator<'_, S, N> {
    /// The side of a box.
    const B: usize = N.isqrt();

    /// The vector of a triad's cell. Way 0 is along the rows.
    #[inline(always)]
    fn place(way: usize, triad: usize, along: usize) -> usize {
        if way == 0 { Self::B * triad + along } else { Self::B * along + triad }
    }

    /// Each box trades lanes with the next in its band (way 0) or stack.
    #[inline(always)]
    fn swap_near(&self, way: usize, sets: u16x16<S>) -> u16x16<S> {
        if way == 0 {
            let pairs: u32x8<S> = sets.bitcast();
            ((pairs << 16) | (pairs >> 16)).bitcast()
        } else {
            let bands: u64x4<S> = sets.bitcast();
            bands.slide_within_blocks::<1>(bands).bitcast()
        }
    }

    /// The same, with the next but one.
    #[inline(always)]
    fn swap_far(&self, way: usize, sets: u16x16<S>) -> u16x16<S> {
        if way == 0 {
            let bands: u64x4<S> = sets.bitcast();
            ((bands << 32) | (bands >> 32)).bitcast()
        } else {
            let (low, high) = self.simd.split_u16x16(sets);
            self.simd.combine_u16x8(high, low)
        }
    }

    /// The union of the line's other triads.
    #[inline(always)]
    fn rest_of_line(&self, way: usize, triad: u16x16<S>) -> u16x16<S> {
        let near = self.swap_near(way, triad);
        near | self.swap_far(way, triad | near)
    }

    #[inline(always)]
    fn rest_of_box(&self, triads: &[u16x16<S>; 4], triad: usize) -> u16x16<S> {
        let mut rest = self.splat(0);
        for step in 1..Self::B {
            rest |= triads[(triad + step) % Self::B];
        }
        rest
    }

    /// Every digit, in the lanes that have a box.
    #[inline(always)]
    fn all_digits(&self) -> u16x16<S> {
        let lanes = const {
            let (mut lanes, mut lane) = ([0; 16], 0);
            while lane < 16 {
                lanes[lane] = if lane / 4 < Self::B && lane % 4 < Self::B { u16::MAX >> (16 - N) } else { 0 };
                lane += 1;
            }
            lanes
        };
        u16x16::load_array_ref(self.simd, &lanes)
    }

    /// Narrows the board until nothing more follows from its rows, columns and boxes; `false` at a dead end.
    #[inline(always)]
    pub(super) fn settle_boxes(&self, board: &mut Board) -> bool {
        let (all, zero, mut cells) = (self.all_digits(), self.splat(0), self.load(board));
        for cell in &mut cells {
            *cell &= all;
        }
        loop {
            let (mut bound, mut banned, mut fault) = ([[zero; 4]; 2], [[zero; 4]; 2], zero);
            for way in 0..2 {
                let mut possible = [zero; 4];
                for triad in 0..Self::B {
                    for along in 0..Self::B {
                        let cell = cells[Self::place(way, triad, along)];
                        possible[triad] |= cell;
                        bound[way][triad] |= self.only_if(self.is_single(cell), cell);
                    }
                }
                for triad in 0..Self::B {
                    let elsewhere =
                        self.rest_of_box(&possible, triad) & self.rest_of_line(way, possible[triad]);
                    bound[way][triad] |= all & !elsewhere;
                    fault |= bound[way][triad] & !possible[triad];
                }
                for triad in 0..Self::B {
                    banned[way][triad] =
                        self.rest_of_box(&bound[way], triad) | self.rest_of_line(way, bound[way][triad]);
                }
            }
            let (mut changes, mut least) = (zero, all);
            for (place, cell) in cells.iter_mut().enumerate() {
                let (row, column) = (place / Self::B, place % Self::B);
                let hidden = bound[0][row] & bound[1][column];
                fault |= hidden & (hidden - 1);
                let kept = *cell
                    & !(banned[0][row] | banned[1][column])
                    & (hidden | self.only_if(hidden.simd_eq(0), self.splat(!0)));
                changes |= kept ^ *cell;
                least = least.min(kept);
                *cell = kept;
            }
            if (fault | self.only_if(least.simd_eq(0), all)).simd_ne(0).any_true() {
                return false;
            } else if changes.simd_eq(0).all_true() {
                break;
            }
        }
        for cell in &mut cells {
            *cell |= self.splat(1) & !all;
        }
        self.store(&cells, board);
        true
    }

    /// For each cell, the digits that have just one other place in its row, its column or its box.
    #[inline(always)]
    pub(super) fn paired_in_boxes(&self, board: &Board) -> [u16x16<S>; N] {
        let (none, mut cells) = (Counts([self.splat(0); 3]), self.load(board));
        for cell in &mut cells {
            *cell &= self.all_digits();
        }
        let (mut in_box, mut in_line) = (none, [[self.splat(0); 4]; 2]);
        for (way, in_line) in in_line.iter_mut().enumerate() {
            for (triad, in_line) in in_line.iter_mut().enumerate().take(Self::B) {
                let mut counts = none;
                for along in 0..Self::B {
                    counts.add(cells[Self::place(way, triad, along)]);
                }
                if way == 0 {
                    in_box.merge(counts.0);
                }
                let [a, b, c] = counts.0;
                counts.merge([self.swap_near(way, a), self.swap_near(way, b), self.swap_near(way, c)]);
                let [a, b, c] = counts.0;
                counts.merge([self.swap_far(way, a), self.swap_far(way, b), self.swap_far(way, c)]);
                *in_line = counts.0[2];
            }
        }
        for (place, cell) in cells.iter_mut().enumerate() {
            *cell &= !(in_box.0[2] & in_line[0][place / Self::B] & in_line[1][place % Self::B]);
        }
        cells
    }
}
