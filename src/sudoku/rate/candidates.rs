//! A candidate, and sets of them.

use super::sets::{Bits, Few};
use super::size::{Size, Table};
use std::ops::{BitAnd, Index, IndexMut};

/// A digit that a cell may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Candidate(u16);

impl Candidate {
    pub(super) fn new(cell: usize, digit: usize) -> Candidate {
        Candidate((cell * 16 + digit) as u16)
    }

    /// A table that [`index`](Self::index) looks into.
    pub(super) fn table<S: Size, T: Clone + Default>() -> Vec<T> {
        vec![T::default(); S::SIDE * S::SIDE * 16]
    }

    pub(super) fn cell(self) -> usize {
        self.index() / 16
    }

    pub(super) fn digit(self) -> usize {
        self.index() % 16
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of candidates: for each digit, its cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidates<S: Size>(S::Each<S::Cells>);

impl<S: Size> Candidates<S> {
    /// Each of these digits in each of these cells.
    pub(super) fn block(digits: Few, cells: S::Cells) -> Self {
        Candidates(Table::from_fn(|digit| if digits.has(digit) { cells } else { Bits::NONE }))
    }

    pub(super) fn has(&self, candidate: Candidate) -> bool {
        self[candidate.digit()].has(candidate.cell())
    }

    pub(super) fn insert(&mut self, candidate: Candidate) {
        self[candidate.digit()] |= Bits::only(candidate.cell());
    }

    /// Takes a candidate out, and tells whether it was in.
    pub(super) fn take(&mut self, candidate: Candidate) -> bool {
        let was_in = self.has(candidate);
        self[candidate.digit()] &= !S::Cells::only(candidate.cell());
        was_in
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub(super) fn cells(&self) -> S::Cells {
        self.0.as_ref().iter().fold(Bits::NONE, |all: S::Cells, &cells| all | cells)
    }

    pub(super) fn digits(&self) -> Few {
        (0..S::SIDE).fold(0, |digits, digit| digits | Few::from(!self[digit].is_empty()) << digit)
    }

    pub(super) fn digits_in(&self, cell: usize) -> Few {
        (*self & Candidates::block(!0, Bits::only(cell))).digits()
    }

    pub(super) fn without(&self, others: &Self) -> Self {
        Candidates(Table::from_fn(|digit| self[digit] & !others[digit]))
    }

    pub(super) fn members(&self) -> impl Iterator<Item = Candidate> {
        (0..S::SIDE).flat_map(|digit| self[digit].members().map(move |cell| Candidate::new(cell, digit)))
    }
}

impl<S: Size> Default for Candidates<S> {
    fn default() -> Self {
        Candidates(Table::from_fn(|_| Bits::NONE))
    }
}

impl<S: Size> Index<usize> for Candidates<S> {
    type Output = S::Cells;

    fn index(&self, digit: usize) -> &S::Cells {
        &self.0[digit]
    }
}

impl<S: Size> IndexMut<usize> for Candidates<S> {
    fn index_mut(&mut self, digit: usize) -> &mut S::Cells {
        &mut self.0[digit]
    }
}

impl<S: Size> BitAnd for Candidates<S> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Candidates(Table::from_fn(|digit| self[digit] & other[digit]))
    }
}

impl<S: Size> FromIterator<Candidate> for Candidates<S> {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Candidates::default();
        candidates.into_iter().for_each(|candidate| set.insert(candidate));
        set
    }
}
