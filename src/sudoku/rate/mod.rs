//! Rating and hints: solving as a person does, always by the easiest technique that applies.
//!
//! `ladder` lists the techniques in the order of the scale. Each reads a `Board` and returns a `Step`, which
//! carries its own explanation. A rating is the hardest step of the walk that the hints put into words.

mod board;
mod chains;
mod drawing;
mod geometry;
mod hint;
mod ladder;
mod scale;
mod sets;
mod step;
mod techniques;
#[cfg(test)]
mod tests;
mod words;

pub use hint::{Hint, Walkthrough, hints};
pub use scale::{Level, Rating};

use super::{Grid, Shape, Verdict, solve};
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use board::Board;

/// How hard a puzzle is for a person: the hardest step, when each step is the easiest there is.
///
/// It is an error if the puzzle is larger than 9x9, or has not exactly one solution.
///
/// ```
/// use turnback::sudoku::{self, Level};
/// let puzzle = "3...9.........8.41.......29.3...1.5...79....6.6...2.3.....1....92..6...5.5...3..8";
/// let rating = sudoku::rate(&puzzle.parse()?)?;
/// assert_eq!((rating.value(), rating.level(), rating.technique()), (4.2, Level::Hard, "XY-wing"));
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn rate(puzzle: &Grid) -> Result<Rating> {
    only_solution(puzzle)?;
    rate_proper(puzzle)
}

/// As [`rate`], for a puzzle that is known to have one solution.
pub(crate) fn rate_proper(puzzle: &Grid) -> Result<Rating> {
    check_size(puzzle.shape())?;
    Ok(ladder::hardest_step(Board::of(puzzle), u8::MAX).unwrap_or(Rating::BEYOND))
}

/// The rating of a 9x9 that is known to have one solution, or `None` as soon as it is surely above
/// `ceiling`, in [tenths](Rating::tenths). A ceiling of `u8::MAX` always gives a rating.
pub(crate) fn rate_up_to(digits: &[u8; 81], ceiling: u8) -> Option<Rating> {
    let rating = ladder::hardest_step(Board::classic(digits), ceiling);
    rating.or((ceiling == u8::MAX).then_some(Rating::BEYOND))
}

/// Refuses a grid that is too large for ratings and hints.
pub(crate) fn check_size(shape: Shape) -> Result<()> {
    match shape.side() {
        _ if !shape.has_boxes() => Err(Error::input("ratings and hints are for grids with boxes")),
        ..=9 => Ok(()),
        side => Err(Error::too_large(format!(
            "ratings and hints are for grids up to 9x9, and this is {side}x{side}"
        ))),
    }
}

fn only_solution(puzzle: &Grid) -> Result<Grid> {
    check_size(puzzle.shape())?;
    match solve(puzzle, &Options::new()).found {
        Verdict::Unique(solution) => Ok(solution),
        verdict => Err(Error::input(verdict.reason(puzzle).unwrap_or_default())),
    }
}
