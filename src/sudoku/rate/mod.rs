//! Rating and hints: solving as a person does, always by the easiest technique that applies.
//!
//! `ladder` lists the techniques in the order of the scale. Each reads a `Board` and returns a `Step`, which
//! carries its own explanation. A rating is the hardest step of the walk that the hints put into words.

mod board;
mod candidates;
mod chains;
mod drawing;
mod geometry;
mod hint;
mod ladder;
mod scale;
mod sets;
mod size;
mod step;
mod techniques;
#[cfg(test)]
mod tests;
mod words;

pub use hint::{Hint, Walkthrough, hints, hints_many};
pub use scale::{Level, Rating};

use super::{Grid, Shape, Verdict, solve};
use crate::base::error::{Error, Result};
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::base::parallel;
use board::Board;
use size::{Large, Size, Small};

/// How hard a puzzle is for a person: the hardest step, when each step is the easiest there is.
///
/// It is an error if the puzzle is larger than 16x16, or has not exactly one solution.
///
/// ```
/// use turnback::sudoku::{self, Level};
/// let puzzle = "3...9.........8.41.......29.3...1.5...79....6.6...2.3.....1....92..6...5.5...3..8";
/// let rating = sudoku::rate(&puzzle.parse()?)?;
/// assert_eq!((rating.value(), rating.level(), rating.technique()), (4.2, Level::Hard, "XY-wing"));
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn rate(puzzle: &Grid) -> Result<Rating> {
    let options = Options::new();
    let rated = only_solution(puzzle, &options)?.and_then(|_| rate_proper(puzzle, &options.start()));
    Ok(rated.expect("nothing stops the work"))
}

/// [`rate`] for each puzzle, on several threads. A time-out is each puzzle's own, and leaves it no rating.
pub fn rate_many(puzzles: &[Grid], options: &Options) -> Vec<Result<Outcome<Option<Rating>>>> {
    each_proper(puzzles, options, |puzzle, _, watch, rating| {
        Ok(rate_proper(puzzle, watch).map(|found| *rating = Some(found)))
    })
}

/// The rating of a puzzle that is known to have a rated size and one solution.
pub(crate) fn rate_proper(puzzle: &Grid, watch: &Watch) -> std::result::Result<Rating, End> {
    Ok(rate_up_to(puzzle, u8::MAX, watch)?.unwrap_or(Rating::BEYOND))
}

/// As [`rate_proper`], but `None` as soon as the rating is surely above `ceiling`, in [tenths](Rating::tenths).
///
/// Below [`ASSUMES_ONE_SOLUTION`] the puzzle may have several solutions, and a rating proves that it has not.
pub(super) fn rate_up_to(
    puzzle: &Grid,
    ceiling: u8,
    watch: &Watch,
) -> std::result::Result<Option<Rating>, End> {
    match puzzle.shape.side() <= Small::SIDE {
        true => ladder::hardest_step(Board::<Small>::of(puzzle), ceiling, watch),
        false => ladder::hardest_step(Board::<Large>::of(puzzle), ceiling, watch),
    }
}

/// The rating, in tenths, of the easiest technique that relies on there being one solution.
pub(super) const ASSUMES_ONE_SOLUTION: u8 = 45;

/// Refuses a grid that is too large for ratings and hints.
pub(crate) fn check_size(shape: Shape) -> Result<()> {
    match shape.side() {
        _ if !shape.has_boxes() => Err(Error::input("ratings and hints are for grids with boxes")),
        ..=Large::SIDE => Ok(()),
        side => Err(Error::too_large(format!(
            "ratings and hints are for grids up to 16x16, and this is {side}x{side}"
        ))),
    }
}

/// The solution of a puzzle that can be rated, unless the search for it is stopped.
fn only_solution(puzzle: &Grid, options: &Options) -> Result<std::result::Result<Grid, End>> {
    check_size(puzzle.shape())?;
    match solve(puzzle, options) {
        Outcome { found: Verdict::Unique(solution), .. } => Ok(Ok(solution)),
        Outcome { found: Verdict::Undecided, end, .. } => Ok(Err(end)),
        Outcome { found, .. } => Err(Error::input(found.reason(puzzle).unwrap_or_default())),
    }
}

/// Lets `work` fill in a result for each puzzle that can be rated, given its solution.
pub(crate) fn each_proper<T: Default + Send>(
    puzzles: &[Grid],
    options: &Options,
    work: impl Fn(&Grid, Grid, &Watch, &mut T) -> Result<std::result::Result<(), End>> + Sync,
) -> Vec<Result<Outcome<T>>> {
    let (alone, mut results) = (options.clone().threads(1), Vec::with_capacity(puzzles.len()));
    let one = |_: &mut (), puzzle: &Grid| {
        let (watch, mut found) = (alone.start(), T::default());
        let solution = match watch.check() {
            Ok(()) => only_solution(puzzle, &alone)?,
            Err(end) => Err(end),
        };
        let end = match solution {
            Ok(solution) => work(puzzle, solution, &watch, &mut found)?.err().unwrap_or(End::Complete),
            Err(end) => end,
        };
        Ok(watch.finish(found, end))
    };
    let keep = |result| {
        results.push(result);
        options.control.report(results.len() as f64 / puzzles.len() as f64);
        Ok::<(), std::convert::Infallible>(())
    };
    let Ok(()) = parallel::ordered(options.thread_count(), puzzles.iter(), || (), one, keep);
    results
}
