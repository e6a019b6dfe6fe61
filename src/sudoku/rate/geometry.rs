//! Tables of units and peers.

use super::sets::{Bits, Few};
use super::size::{Size, Table};
use crate::sudoku::Shape;

#[derive(Debug)]
pub(crate) struct Geometry<S: Size> {
    pub(super) shape: Shape,
    /// Each unit's cells.
    pub(super) units: S::PerUnit<S::Cells>,
    /// The cells that each cell sees: those that share a unit with it.
    pub(super) peers: S::PerCell<S::Cells>,
    /// Each cell's box, column and row, with its place in them.
    homes: S::PerCell<[(usize, usize); 3]>,
    /// The cell at each place of each unit.
    places: S::PerUnit<S::Each<u8>>,
}

impl<S: Size> Geometry<S> {
    pub(super) fn new(shape: Shape) -> Self {
        // A smaller grid's spare places point at the last cell, which never has a candidate there.
        let spare = Table::from_fn(|_| (S::SIDE * S::SIDE - 1) as u8);
        let mut new = Self {
            shape,
            units: Table::from_fn(|_| Bits::NONE),
            peers: Table::from_fn(|_| Bits::NONE),
            homes: Table::from_fn(|_| [(0, 0); 3]),
            places: Table::from_fn(|_| spare),
        };
        for at in shape.cells() {
            let cell = S::index(at);
            new.homes[cell] =
                [shape.box_of(at), S::COLUMNS.start + at.column, S::ROWS.start + at.row].map(|unit| {
                    let place = new.units[unit].size();
                    new.units[unit] |= Bits::only(cell);
                    new.places[unit][place] = cell as u8;
                    (unit, place)
                });
        }
        for &unit in new.units.as_ref() {
            unit.members().for_each(|cell| new.peers[cell] |= unit.without(cell));
        }
        new
    }

    /// The cell's box, column and row, each with the cell's place in it.
    pub(super) fn homes(&self, cell: usize) -> [(usize, usize); 3] {
        self.homes[cell]
    }

    pub(super) fn cell_at(&self, unit: usize, place: usize) -> usize {
        self.places[unit][place].into()
    }

    pub(super) fn cells_at(&self, unit: usize, places: Few) -> S::Cells {
        Bits::of(places.members().map(|place| self.cell_at(unit, place)))
    }

    /// The units that hold all of these cells, of which there is at least one.
    pub(super) fn shared_units(&self, cells: S::Cells) -> impl Iterator<Item = usize> {
        let units = self.homes(cells.first()).into_iter().map(|(unit, _)| unit);
        units.filter(move |&unit| (cells & !self.units[unit]).is_empty())
    }

    /// The cells that see all of these cells.
    pub(super) fn common_peers(&self, cells: S::Cells) -> S::Cells {
        cells.members().fold(!S::Cells::NONE, |common, cell| common & self.peers[cell])
    }
}
