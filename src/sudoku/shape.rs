//! The geometry: a grid's shape, its cells, and the units in which each digit stands once.

use crate::base::error::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// The size of a grid's boxes, which fixes the size of the grid: boxes of 2x3 make a 6x6.
///
/// It is written and parsed as `2x3`: rows, then columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

impl Shape {
    /// The 9x9 grid, with boxes of 3x3.
    pub const CLASSIC: Shape = Shape { box_rows: 3, box_columns: 3 };

    pub(crate) const MAX_SIDE: usize = 25;

    /// Boxes of this many rows and columns: each at least 2, and at most 25 cells in all.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Shape> {
        if box_rows < 2 || box_columns < 2 {
            Err(Error::input(format!(
                "a box needs at least 2 rows and 2 columns, not {box_rows}x{box_columns}"
            )))
        } else if box_rows.saturating_mul(box_columns) > Shape::MAX_SIDE {
            Err(Error::too_large(format!(
                "boxes of {box_rows}x{box_columns} make a grid past the limit of 25x25"
            )))
        } else {
            Ok(Shape { box_rows: box_rows as u8, box_columns: box_columns as u8 })
        }
    }

    /// The usual shape of a grid with this many rows: boxes as near to square as can be, and wider than tall.
    pub fn of_side(side: usize) -> Result<Shape> {
        if side > Shape::MAX_SIDE {
            return Err(Error::too_large(format!("a {side}x{side} grid is past the limit of 25x25")));
        }
        Shape::usual(side)
            .ok_or_else(|| Error::input(format!("a {side}x{side} grid cannot be divided into boxes")))
    }

    /// A grid of 4 to 25 rows that has no boxes, as a jigsaw has none. Each row stands in for one: `1x7`.
    pub(crate) fn without_boxes(side: usize) -> Result<Shape> {
        match side {
            ..4 => Err(Error::input(format!("a grid needs at least 4 rows, not {side}"))),
            4..=Shape::MAX_SIDE => Ok(Shape { box_rows: 1, box_columns: side as u8 }),
            _ => Shape::of_side(side),
        }
    }

    /// False for the shape of a grid [without boxes](super::Grid::without_boxes).
    pub fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    pub(crate) fn usual(side: usize) -> Option<Shape> {
        let rows = (2..=5).rfind(|rows| rows * rows <= side && side.is_multiple_of(*rows))?;
        (side <= Shape::MAX_SIDE).then(|| Shape { box_rows: rows as u8, box_columns: (side / rows) as u8 })
    }

    /// The other shapes of a grid of this size.
    pub(crate) fn others(self) -> impl Iterator<Item = Shape> {
        let side = self.side();
        let shapes = (2..=side / 2).filter(move |rows| side.is_multiple_of(*rows));
        shapes.filter_map(move |rows| Shape::new(rows, side / rows).ok()).filter(move |&shape| shape != self)
    }

    /// The rows in a box.
    pub fn box_rows(self) -> usize {
        self.box_rows.into()
    }

    /// The columns in a box.
    pub fn box_columns(self) -> usize {
        self.box_columns.into()
    }

    /// The rows in the grid; also its columns, its boxes and its digits.
    pub fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    pub(crate) fn area(self) -> usize {
        self.side() * self.side()
    }

    /// Every digit, as a set: digit `d` is bit `d - 1`.
    pub(crate) fn all_digits(self) -> u32 {
        (1 << self.side()) - 1
    }

    /// The cell at this position, counting row by row.
    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.side(), index % self.side())
    }

    pub(crate) fn index(self, cell: Cell) -> usize {
        cell.row * self.side() + cell.column
    }

    /// Every cell, row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// The number of the cell's box, counting row by row.
    pub(crate) fn box_of(self, cell: Cell) -> usize {
        cell.row / self.box_rows() * self.box_rows() + cell.column / self.box_columns()
    }

    /// The rows, then the columns, then the boxes.
    pub(crate) fn units(self) -> impl Iterator<Item = Unit> {
        [Unit::Row, Unit::Column, Unit::Box].into_iter().flat_map(move |unit| (0..self.side()).map(unit))
    }

    pub(crate) fn units_of(self, cell: Cell) -> [Unit; 3] {
        [Unit::Row(cell.row), Unit::Column(cell.column), Unit::Box(self.box_of(cell))]
    }

    /// A unit's cells, row by row.
    pub(crate) fn cells_of(self, unit: Unit) -> impl Iterator<Item = Cell> {
        let (tall, wide) = (self.box_rows(), self.box_columns());
        let (rows, columns) = match unit {
            Unit::Row(row) => (row..row + 1, 0..self.side()),
            Unit::Column(column) => (0..self.side(), column..column + 1),
            Unit::Box(number) => {
                let (top, left) = (number / tall * tall, number % tall * wide);
                (top..top + tall, left..left + wide)
            }
        };
        rows.flat_map(move |row| columns.clone().map(move |column| Cell::new(row, column)))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shape> {
        let number = |part: &str| part.trim().parse().ok();
        match text.split_once(['x', 'X', '×']).map(|(rows, columns)| (number(rows), number(columns))) {
            Some((Some(rows), Some(columns))) => Shape::new(rows, columns),
            _ => Err(Error::input(format!("{text:?} is not a box size; write rows x columns, such as 2x3"))),
        }
    }
}

/// A place in the grid. Its fields count from 0; it is displayed from 1, so the top left is `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub column: usize,
}

impl Cell {
    /// The cell in this row and column, both from 0.
    pub const fn new(row: usize, column: usize) -> Cell {
        Cell { row, column }
    }

    /// Whether the two share an edge.
    pub(crate) fn borders(self, other: Cell) -> bool {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column) == 1
    }

    /// Whether the cells hang together by their edges.
    pub(crate) fn are_connected(cells: &[Cell]) -> bool {
        let mut rest = cells.to_vec();
        let mut reached = Vec::from_iter(rest.pop());
        while let Some(from) = reached.pop() {
            reached.extend(rest.extract_if(.., |cell| cell.borders(from)));
        }
        rest.is_empty()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// Cells that hold each digit once. Numbered from 0, displayed from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unit {
    Row(usize),
    Column(usize),
    Box(usize),
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Unit::Row(row) => write!(f, "row {}", row + 1),
            Unit::Column(column) => write!(f, "column {}", column + 1),
            Unit::Box(number) => write!(f, "box {}", number + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_unit_holds_exactly_the_cells_that_name_it() {
        for shape in ["2x2", "2x3", "3x2", "3x4", "5x5"].map(|text| text.parse::<Shape>().unwrap()) {
            for unit in shape.units() {
                let members: Vec<_> =
                    shape.cells().filter(|&cell| shape.units_of(cell).contains(&unit)).collect();
                assert_eq!(members.len(), shape.side());
                assert_eq!(members, shape.cells_of(unit).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn usual_boxes_are_wide_and_some_sides_have_none() {
        let usual = |side| Shape::of_side(side).map(|shape| shape.to_string()).ok();
        assert_eq!([6, 8, 12, 24].map(|side| usual(side).unwrap()), ["2x3", "2x4", "3x4", "4x6"]);
        assert_eq!([0, 1, 7, 36].map(usual), [None, None, None, None]);
        assert!(["1x9", "6x6", "3", "x"].iter().all(|text| text.parse::<Shape>().is_err()));
    }
}
