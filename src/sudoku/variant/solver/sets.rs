//! Sets of digits and sets of cells, as bits.

use super::super::MAX_SIDE;
use std::ops::{BitAnd, BitOr, BitOrAssign, Deref, DerefMut, Index, IndexMut, Not};
use std::sync::OnceLock;

/// A set of digits: digit `d` is bit `d - 1`.
pub(super) type Digits = u16;

/// Sixteen sets of digits, which fill one vector.
pub(super) type Block = [Digits; 16];

#[inline(always)]
pub(super) fn only(digit: usize) -> Digits {
    1 << (digit - 1)
}

/// The digits from 1 to `digit`.
#[inline(always)]
pub(super) fn up_to(digit: usize) -> Digits {
    ((1u32 << digit) - 1) as Digits
}

/// True of the empty set too.
#[inline(always)]
pub(super) fn is_single(digits: Digits) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

/// The set itself if it has one digit, and otherwise nothing.
#[inline(always)]
pub(super) fn if_single(digits: Digits) -> Digits {
    if is_single(digits) { digits } else { 0 }
}

#[inline(always)]
pub(super) fn lowest(digits: Digits) -> Digits {
    digits & digits.wrapping_neg()
}

/// The digits that exceed some digit of the set.
#[inline(always)]
pub(super) fn above(digits: Digits) -> Digits {
    digits ^ digits.wrapping_neg()
}

/// The digits that some digit of the set exceeds.
#[inline(always)]
pub(super) fn below(digits: Digits) -> Digits {
    (0x7fff_u32 >> digits.leading_zeros()) as Digits
}

#[inline(always)]
pub(super) fn total(digits: Digits) -> i32 {
    const OF_BYTE: [[u8; 256]; 2] = {
        let (mut totals, mut byte) = ([[0; 256]; 2], 1usize);
        while byte < 256 {
            let (digit, rest) = (byte.trailing_zeros() as u8 + 1, byte & (byte - 1));
            totals[0][byte] = totals[0][rest] + digit;
            totals[1][byte] = totals[1][rest] + digit + 8;
            byte += 1;
        }
        totals
    };
    i32::from(OF_BYTE[0][usize::from(digits & 255)]) + i32::from(OF_BYTE[1][usize::from(digits >> 8)])
}

/// The positions of a word's ones, lowest first.
pub(super) struct Ones(pub(super) u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let position = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(position as usize)
    }
}

/// Fills blocks with the sets, repeating the first where one is not full.
pub(super) fn blocks(sets: &[Digits]) -> Vec<Block> {
    sets.chunks(16).map(|sets| std::array::from_fn(|at| *sets.get(at).unwrap_or(&sets[0]))).collect()
}

/// Every set of `size` digits up to `side` that has the total.
pub(super) fn combinations(side: usize, size: usize, sum: i64) -> &'static [Block] {
    static TABLES: [OnceLock<Vec<Vec<Block>>>; MAX_SIDE + 1] = [const { OnceLock::new() }; MAX_SIDE + 1];
    let sums = total(up_to(side)) as usize + 1;
    let table = TABLES[side].get_or_init(|| {
        let mut lists = vec![Vec::new(); (side + 1) * sums];
        (0..=up_to(side))
            .for_each(|set| lists[set.count_ones() as usize * sums + total(set) as usize].push(set));
        lists.iter().map(|sets| blocks(sets)).collect()
    });
    if size <= side && (0..sums as i64).contains(&sum) { &table[size * sums + sum as usize] } else { &[] }
}

/// Each cell's candidates, in the places that the `Frame` gives. A cell's number is a byte, so no index can be out of bounds.
///
/// The places without a cell hold a 1, and look like filled cells that see nothing.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(super) struct Board([Digits; 256]);

impl Board {
    pub(super) const fn filled(digits: Digits) -> Board {
        Board([digits; 256])
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &[Block] {
        self.0.as_chunks().0
    }

    #[inline(always)]
    pub(super) fn blocks_mut(&mut self) -> &mut [Block] {
        self.0.as_chunks_mut().0
    }
}

impl Deref for Board {
    type Target = [Digits; 256];

    fn deref(&self) -> &[Digits; 256] {
        &self.0
    }
}

impl DerefMut for Board {
    fn deref_mut(&mut self) -> &mut [Digits; 256] {
        &mut self.0
    }
}

impl Index<u8> for Board {
    type Output = Digits;

    #[inline(always)]
    fn index(&self, cell: u8) -> &Digits {
        &self.0[usize::from(cell)]
    }
}

impl IndexMut<u8> for Board {
    #[inline(always)]
    fn index_mut(&mut self, cell: u8) -> &mut Digits {
        &mut self.0[usize::from(cell)]
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CellSet(pub(super) [u64; 4]);

impl CellSet {
    #[inline]
    pub(super) fn only(cell: u8) -> CellSet {
        // A look-up keeps the set in registers, where an index into its words would not.
        static ONLY: [CellSet; 256] = {
            let (mut sets, mut cell) = ([CellSet([0; 4]); 256], 0);
            while cell < 256 {
                sets[cell].0[cell / 64] = 1 << (cell % 64);
                cell += 1;
            }
            sets
        };
        ONLY[usize::from(cell)]
    }

    #[inline]
    pub(super) fn of(cells: &[u8]) -> CellSet {
        cells.iter().copied().collect()
    }

    #[inline]
    pub(super) fn has(&self, cell: u8) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        let ones = |word: u64| if word == 0 { 0 } else { word.count_ones() as usize };
        ones(self.0[0]) + ones(self.0[1]) + ones(self.0[2]) + ones(self.0[3])
    }

    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = u8> {
        let (mut word, mut ones) = (0, Ones(self.0[0]));
        std::iter::from_fn(move || {
            while ones.0 == 0 {
                word += 1;
                ones.0 = std::mem::take(self.0.get_mut(word)?);
            }
            Some((64 * word + ones.next()?) as u8)
        })
    }

    /// The bits of the cells in one of a board's blocks.
    #[inline(always)]
    pub(super) fn in_block(&self, block: usize) -> u64 {
        self.0[block / 4] >> (block % 4 * 16) & 0xffff
    }
}

impl FromIterator<u8> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(cells: I) -> CellSet {
        cells.into_iter().fold(CellSet::default(), |set, cell| set | CellSet::only(cell))
    }
}

impl BitOr for CellSet {
    type Output = CellSet;

    #[inline]
    fn bitor(self, CellSet(b): CellSet) -> CellSet {
        CellSet([self.0[0] | b[0], self.0[1] | b[1], self.0[2] | b[2], self.0[3] | b[3]])
    }
}

impl BitOrAssign for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: CellSet) {
        *self = *self | other;
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;

    #[inline]
    fn bitand(self, other: CellSet) -> CellSet {
        !(!self | !other)
    }
}

impl Not for CellSet {
    type Output = CellSet;

    #[inline]
    fn not(self) -> CellSet {
        CellSet([!self.0[0], !self.0[1], !self.0[2], !self.0[3]])
    }
}
