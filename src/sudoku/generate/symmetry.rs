//! Symmetries, which tie cells together in twos.

use crate::base::error::{Error, Result};
use crate::sudoku::{Cell, Grid, Shape};
use std::fmt;
use std::str::FromStr;

/// A cell and its image, which get and lose their clues together. A cell may be its own image.
pub(super) type Twins = [usize; 2];

pub(super) fn size([cell, image]: Twins) -> usize {
    if cell == image { 1 } else { 2 }
}

/// A pattern in where the clues stand. It is written and parsed in small letters: `mirror`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// The same after half a turn, as in most newspapers.
    Rotational,
    /// The same with left and right swapped.
    Mirror,
    /// The same with rows and columns swapped.
    Diagonal,
}

impl Symmetry {
    pub(crate) const ALL: [Symmetry; 4] =
        [Symmetry::None, Symmetry::Rotational, Symmetry::Mirror, Symmetry::Diagonal];

    pub(crate) fn name(self) -> &'static str {
        ["none", "rotational", "mirror", "diagonal"][self as usize]
    }

    pub(super) fn image(self, Cell { row, column }: Cell, shape: Shape) -> Cell {
        let last = shape.side() - 1;
        match self {
            Symmetry::None => Cell::new(row, column),
            Symmetry::Rotational => Cell::new(last - row, last - column),
            Symmetry::Mirror => Cell::new(row, last - column),
            Symmetry::Diagonal => Cell::new(column, row),
        }
    }

    /// Each cell with its image, once.
    pub(super) fn twins(self, shape: Shape) -> Vec<Twins> {
        let twins = shape.cells().map(|cell| [cell, self.image(cell, shape)].map(|cell| shape.index(cell)));
        twins.filter(|[cell, image]| cell <= image).collect()
    }

    /// An error, if the grid's clues lack this symmetry.
    pub(super) fn check(self, grid: &Grid) -> Result<()> {
        let is_blank = |cell: usize| grid.digits[cell] == 0;
        let lopsided = self.twins(grid.shape).into_iter().find(|&[a, b]| is_blank(a) != is_blank(b));
        let Some(mut twins) = lopsided else { return Ok(()) };
        twins.sort_by_key(|&cell| is_blank(cell));
        let [clue, blank] = twins.map(|cell| grid.shape.cell(cell));
        Err(Error::input(format!("the clues have no {self} symmetry: {clue} has one, and {blank} has not")))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Symmetry> {
        let symmetry = Symmetry::ALL.into_iter().find(|symmetry| symmetry.name().eq_ignore_ascii_case(text));
        symmetry.ok_or_else(|| {
            Error::input(format!("{text:?} is no symmetry; use none, rotational, mirror or diagonal"))
        })
    }
}
