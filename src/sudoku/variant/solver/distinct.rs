//! Propagators about which digits a group of cells holds: houses, cages, quadruples and copies.

use super::propagate::Propagator;
use super::sets::{Block, Board, Digits, Ones, if_single, is_single};
use fearless_simd::{prelude::*, u16x16, u64x2};

/// The digits that are candidates in at least one of some cells, in at least two, and in a filled one.
#[derive(Default)]
struct Census {
    once: Digits,
    twice: Digits,
    placed: Digits,
}

impl Census {
    #[inline(always)]
    fn of(board: &Board, cells: &[u8]) -> Census {
        let mut census = Census::default();
        for &cell in cells {
            census.twice |= census.once & board[cell];
            census.once |= board[cell];
            census.placed |= if_single(board[cell]);
        }
        census
    }

    /// Places each of the digits that has only one cell left.
    #[inline(always)]
    fn require(&self, board: &mut Board, cells: &[u8], digits: Digits) -> bool {
        let hidden = digits & !self.twice & !self.placed;
        if hidden != 0 {
            for &cell in cells {
                let own = board[cell] & hidden;
                if !is_single(own) {
                    return false;
                }
                board[cell] = if own == 0 { board[cell] } else { own };
            }
        }
        digits & !self.once == 0
    }
}

#[inline(always)]
pub(super) fn house(board: &mut Board, cells: &[u8], all: Digits) -> bool {
    Census::of(board, cells).require(board, cells, all)
}

impl<S: Simd, const N: usize> Propagator<'_, S, N> {
    /// For each cell, the digits that have at most one other place in one of its houses.
    #[inline(always)]
    pub(super) fn paired(&self, board: &Board) -> Board {
        let mut paired = Board::filled(0);
        if self.model.frame.is_boxed {
            self.store(&self.paired_in_boxes(board), &mut paired);
        }
        for house in &self.model.tiers[0] {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for &cell in &house.cells {
                (once, twice, thrice) =
                    (once | board[cell], twice | once & board[cell], thrice | twice & board[cell]);
            }
            for &cell in &house.cells {
                paired[cell] |= board[cell] & !thrice;
            }
        }
        paired
    }

    /// Each of the digits stands in one of the cells, so it leaves any cell that sees all its places there.
    ///
    /// This is pointing and claiming, for every kind of region and peer, and for all the digits at once.
    #[inline(always)]
    pub(super) fn point(&self, board: &mut Board, cells: &[u8], digits: Digits) -> bool {
        let mut lost = [self.splat(digits); N];
        for &cell in cells {
            let elsewhere = self.splat(!board[cell]);
            for (lost, peers) in lost.iter_mut().zip(self.model.peers_of::<N>(cell)) {
                *lost &= elsewhere | u16x16::load_array_ref(self.simd, peers);
            }
        }
        let mut now = self.load(board);
        for (now, lost) in now.iter_mut().zip(lost) {
            *now &= !lost;
        }
        self.store(&now, board);
        true
    }

    #[inline(always)]
    fn require(&self, board: &mut Board, cells: &[u8], census: &Census, digits: Digits) -> bool {
        let open = digits & !census.placed;
        open == 0 || (census.require(board, cells, open) && self.point(board, cells, open))
    }

    #[inline(always)]
    pub(super) fn distinct(&self, board: &mut Board, cells: &[u8]) -> bool {
        let census = Census::of(board, cells);
        for &cell in cells {
            board[cell] &= !census.placed | if_single(board[cell]);
        }
        match (census.once.count_ones() as usize).checked_sub(cells.len()) {
            Some(0) => self.require(board, cells, &census, census.once),
            spare => spare.is_some(),
        }
    }

    /// Each lane supposes that the cage holds one of the sets, and finds the singles that would follow.
    #[inline(always)]
    pub(super) fn cage(&self, board: &mut Board, cells: &[u8], sets: &[Block]) -> bool {
        let (zero, cells) = (self.splat(0), &cells[..cells.len().min(16)]);
        let (mut kept, mut avoidable) = ([0; 16], zero);
        for sets in sets {
            let sets = u16x16::load_array_ref(self.simd, sets);
            let (mut once, mut twice, mut placed, mut clash, mut least) = (zero, zero, zero, zero, sets);
            for &cell in cells {
                let own = sets & board[cell];
                let single = self.is_single(own).select(own, zero);
                twice |= once & own;
                once |= own;
                clash |= placed & single;
                placed |= single;
                least = least.min(own);
            }
            let is_possible = (clash | (once ^ sets)).simd_eq(0) & least.simd_ne(0);
            let sets = is_possible.select(sets, zero);
            avoidable |= is_possible.select(!sets, zero);
            for (kept, &cell) in kept.iter_mut().zip(cells) {
                let own = sets & board[cell];
                let hidden = own & !twice;
                let own = self.is_single(own).select(own, own & !placed);
                *kept |= self.union(hidden.simd_eq(0).select(own, hidden));
            }
        }
        let mut placed = 0;
        for (&kept, &cell) in kept.iter().zip(cells) {
            board[cell] = kept;
            placed |= if_single(kept);
        }
        let needed = !self.union(avoidable) & !placed;
        kept[0] != 0 && (needed == 0 || self.point(board, cells, needed))
    }

    #[inline(always)]
    fn union(&self, sets: u16x16<S>) -> Digits {
        let (low, high) = self.simd.split_u16x16(sets);
        let [low, high] = (low | high).bitcast::<u64x2<S>>().to_array();
        let four = low | high;
        let two = four | four >> 32;
        (two | two >> 16) as Digits
    }

    #[inline(always)]
    pub(super) fn contains(&self, board: &mut Board, cells: &[u8], digits: &[Digits]) -> bool {
        let (mut missing, mut wanted) = (0, 0);
        for (count, &digits) in (1..).zip(digits) {
            for digit in Ones(digits.into()) {
                let (placed, possible) = occurrences(board, cells, 1 << digit);
                if placed < count && possible <= count {
                    fill(board, cells, 1 << digit);
                    return possible == count;
                }
                missing += usize::from(placed < count);
                wanted |= Digits::from(placed < count) << digit;
            }
        }
        let open = cells.iter().filter(|&&cell| !is_single(board[cell])).count();
        if open == missing {
            for &cell in cells {
                board[cell] &= wanted | if_single(board[cell]);
            }
        }
        open >= missing && (wanted == 0 || self.point(board, cells, wanted))
    }

    #[inline(always)]
    pub(super) fn same_values(&self, board: &mut Board, cells: &[u8], size: usize) -> bool {
        let (mut shared, mut needed, mut is_full) = (!0, 0, false);
        for set in cells.chunks(size) {
            let census = Census::of(board, set);
            (shared, needed) = (shared & census.once, needed | census.placed);
            is_full |= set.iter().all(|&cell| is_single(board[cell]));
        }
        for &cell in cells {
            board[cell] &= shared;
        }
        for set in cells.chunks(size) {
            if !self.require(board, set, &Census::of(board, set), needed) {
                return false;
            }
        }
        !is_full
            || Ones(needed.into()).all(|digit| {
                let counts = cells.chunks(size).map(|set| occurrences(board, set, 1 << digit));
                let (least, most) = counts.fold((0, size), |(a, b), (c, d)| (a.max(c), b.min(d)));
                least <= most
            })
    }
}

/// In how many of the cells the digit stands, and in how many it stands or may stand.
#[inline(always)]
fn occurrences(board: &Board, cells: &[u8], digit: Digits) -> (usize, usize) {
    let (mut placed, mut possible) = (0, 0);
    for &cell in cells {
        placed += usize::from(board[cell] == digit);
        possible += usize::from(board[cell] & digit != 0);
    }
    (placed, possible)
}

/// Places the digit in each of the cells that may hold it.
fn fill(board: &mut Board, cells: &[u8], digit: Digits) {
    for &cell in cells {
        board[cell] = if board[cell] & digit == 0 { board[cell] } else { digit };
    }
}
