//! What kind of puzzle is wanted.

use crate::base::error::{Error, Result};
use crate::sudoku::{Cell, Level, Shape};
use std::fmt;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::str::FromStr;

/// The kind of puzzle that [`generate`](super::generate) makes. The default is any minimal 9x9.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Recipe {
    pub(super) shape: Shape,
    pub(super) symmetry: Symmetry,
    /// The ratings wanted, as `Rating::tenths` gives them.
    pub(super) tenths: Option<RangeInclusive<u8>>,
    /// Whether each puzzle comes with its rating, where its size has one.
    pub(crate) is_rated: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        Recipe { shape: Shape::CLASSIC, symmetry: Symmetry::None, tenths: None, is_rated: false }
    }
}

impl Recipe {
    /// Minimal 9x9 puzzles of any difficulty.
    pub fn new() -> Self {
        Recipe::default()
    }

    /// Grids with boxes of this shape.
    pub fn shape(self, shape: Shape) -> Self {
        Recipe { shape, ..self }
    }

    /// Clues laid out in this pattern.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Recipe { symmetry, ..self }
    }

    /// Only puzzles of this level, in place of any earlier level or rating.
    pub fn level(self, level: Level) -> Self {
        Recipe { tenths: Some(level.tenths()), ..self }
    }

    /// Only puzzles whose [rating](crate::sudoku::Rating) is in a range, such as `4.0..=5.4`, in place of any
    /// earlier level or rating. A puzzle rated `9.0+` is in a range that reaches 11.9 or has no end.
    ///
    /// It is an error if the range holds no rating from 1.0 to 9.0.
    pub fn rating(self, range: impl RangeBounds<f64>) -> Result<Self> {
        const TOP_OF_SCALE: u8 = 119;
        // Sums such as 4.1 + 0.1 are meant as tenths, so the bounds are rounded as well.
        let rounded = |bound: Bound<&f64>| bound.map(|value| (value * 1e6).round());
        let range = (rounded(range.start_bound()), rounded(range.end_bound()));
        let mut inside = (10..=TOP_OF_SCALE).filter(|&tenths| range.contains(&(f64::from(tenths) * 1e5)));
        let Some(lowest) = inside.next().filter(|&lowest| lowest <= 90) else {
            return Err(Error::input(
                "the range holds no rating; they run from 1.0 to 9.0 in tenths, lowest first",
            ));
        };
        let highest = inside.next_back().unwrap_or(lowest);
        Ok(Recipe { tenths: Some(lowest..=if highest == TOP_OF_SCALE { u8::MAX } else { highest }), ..self })
    }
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

    /// Each cell with its image, once. A cell may be its own image.
    pub(super) fn twins(self, shape: Shape) -> Vec<[usize; 2]> {
        let last = shape.side() - 1;
        let image = |Cell { row, column }| match self {
            Symmetry::None => Cell::new(row, column),
            Symmetry::Rotational => Cell::new(last - row, last - column),
            Symmetry::Mirror => Cell::new(row, last - column),
            Symmetry::Diagonal => Cell::new(column, row),
        };
        let twins = shape.cells().map(|cell| [cell, image(cell)].map(|cell| shape.index(cell)));
        twins.filter(|[cell, image]| cell <= image).collect()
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
