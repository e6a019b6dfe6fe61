//! A puzzle as a person works on it: the digits so far, and the candidates of each blank.
//!
//! The candidates are kept in three views that always agree, so that each technique reads the handiest.

use super::candidates::{Candidate, Candidates};
use super::geometry::Geometry;
use super::sets::{Bits, Few};
use super::size::{Size, Table};
use super::step::Effect;
use crate::sudoku::{Cell, Grid, Symbols};

/// The candidates by cell and by unit.
#[derive(Clone, Debug)]
pub(super) struct Tally<S: Size> {
    /// Each cell's digits.
    pub(super) marks: S::PerCell<Few>,
    /// For each unit and digit, the places in the unit.
    pub(super) places: S::PerUnit<S::Each<Few>>,
}

impl<S: Size> Tally<S> {
    /// Adds a candidate that is absent, or takes out one that is present.
    #[inline]
    pub(super) fn toggle(&mut self, geometry: &Geometry<S>, candidate: Candidate) {
        self.marks[candidate.cell()] ^= 1 << candidate.digit();
        for (unit, place) in geometry.homes(candidate.cell()) {
            self.places[unit][candidate.digit()] ^= 1 << place;
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Board<S: Size> {
    pub(super) geometry: &'static Geometry<S>,
    /// From 1, with 0 for a blank.
    digits: S::PerCell<u8>,
    pub(super) blanks: S::Cells,
    pub(super) candidates: Candidates<S>,
    pub(super) tally: Tally<S>,
}

impl<S: Size> Board<S> {
    /// A grid that fits the size, with its pencil marks.
    pub(super) fn of(grid: &Grid) -> Self {
        let (geometry, side) = (S::geometry(grid.shape), grid.shape.side());
        let mut digits: S::PerCell<u8> = Table::from_fn(|_| 0);
        let (mut blanks, mut ruled_out) = (S::Cells::NONE, Candidates::<S>::default());
        for (row, clues) in grid.digits.chunks(side).enumerate() {
            for (column, &clue) in clues.iter().enumerate() {
                let cell = S::index(Cell::new(row, column));
                digits[cell] = clue;
                if clue != 0 {
                    ruled_out[usize::from(clue) - 1] |= geometry.peers[cell];
                } else {
                    blanks |= Bits::only(cell);
                    let struck = (grid.shape.all_digits() & !grid.permitted(row * side + column)) as Few;
                    struck.members().for_each(|digit| ruled_out[digit] |= Bits::only(cell));
                }
            }
        }
        let candidates = Candidates::block(grid.shape.all_digits() as Few, blanks).without(&ruled_out);
        let mut tally =
            Tally { marks: Table::from_fn(|_| 0), places: Table::from_fn(|_| Table::from_fn(|_| 0)) };
        candidates.members().for_each(|candidate| tally.toggle(geometry, candidate));
        Board { geometry, digits, blanks, candidates, tally }
    }

    /// The digits so far, with the candidates as pencil marks.
    pub(super) fn to_grid(&self, symbols: Symbols) -> Grid {
        let shape = self.geometry.shape;
        let (digits, marks) =
            shape.cells().map(S::index).map(|cell| (self.digits[cell], u32::from(self.marks(cell)))).unzip();
        Grid { shape, symbols, digits, marks: Some(marks) }
    }

    pub(super) fn digit(&self, cell: usize) -> Option<usize> {
        usize::from(self.digits[cell]).checked_sub(1)
    }

    /// The digits that stand in a cell's box, column and row.
    pub(super) fn digits_seen(&self, cell: usize) -> Few {
        self.geometry.peers[cell]
            .members()
            .filter_map(|peer| self.digit(peer))
            .fold(0, |seen, digit| seen | 1 << digit)
    }

    pub(super) fn marks(&self, cell: usize) -> Few {
        self.tally.marks[cell]
    }

    /// The candidates of the cell at each place of a unit.
    pub(super) fn marks_in(&self, unit: usize) -> S::Each<Few> {
        Table::from_fn(|place| self.marks(self.geometry.cell_at(unit, place)))
    }

    /// The places in a unit where each digit can go.
    pub(super) fn places_in(&self, unit: usize) -> &S::Each<Few> {
        &self.tally.places[unit]
    }

    /// The cells of a unit where a digit can go.
    pub(super) fn cells_for(&self, digit: usize, unit: usize) -> S::Cells {
        self.candidates[digit] & self.geometry.units[unit]
    }

    /// The cells with exactly `COUNT` candidates.
    pub(super) fn cells_with<const COUNT: usize>(&self) -> S::Cells {
        // At index k, the cells with more than k candidates so far.
        let mut more_than = [S::Cells::NONE; 4];
        for digit in 0..S::SIDE {
            for k in (1..=COUNT).rev() {
                let gained = more_than[k - 1] & self.candidates[digit];
                more_than[k] |= gained;
            }
            more_than[0] |= self.candidates[digit];
        }
        more_than[COUNT - 1] & !more_than[COUNT]
    }

    /// The candidates that are false if this one is true.
    pub(super) fn rivals(&self, candidate: Candidate) -> Candidates<S> {
        let mut rivals = Candidates::block(!0, Bits::only(candidate.cell()));
        rivals[candidate.digit()] = self.geometry.peers[candidate.cell()];
        rivals & self.candidates
    }

    pub(super) fn apply(&mut self, effect: &Effect<S>) {
        if let Some(removed) = effect.removed() {
            removed.members().for_each(|candidate| self.remove(candidate));
        }
        if let Some(placed) = effect.placed() {
            self.place(placed);
        }
    }

    pub(super) fn place(&mut self, candidate: Candidate) {
        let (cell, digit) = (candidate.cell(), candidate.digit());
        self.digits[cell] = digit as u8 + 1;
        self.blanks &= !S::Cells::only(cell);
        for other in self.marks(cell).members() {
            self.remove(Candidate::new(cell, other));
        }
        for peer in (self.geometry.peers[cell] & self.candidates[digit]).members() {
            self.remove(Candidate::new(peer, digit));
        }
    }

    fn remove(&mut self, candidate: Candidate) {
        self.candidates.take(candidate);
        self.tally.toggle(self.geometry, candidate);
    }
}
