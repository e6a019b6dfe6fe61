//! A line of cells does not show its boxes, but a solution that is stated beside it does.

use super::Record;
use crate::base::options::Options;
use crate::sudoku::{Grid, Verdict, check, solve};

/// Up to this side a solution may fit two shapes by chance, and a puzzle is solved in no time.
const SMALL: usize = 10;

/// The record in the boxes in which its stated solution is right; of several, those in which it is
/// the only one.
pub(super) fn fit(record: Record) -> Record {
    let (Ok(puzzle), Some(Ok(solution))) = (&record.puzzle, &record.solution) else { return record };
    if puzzle.shape.others().next().is_none() {
        return record;
    }
    let shaped = |shape| [puzzle, solution].map(|grid| Grid { shape, ..grid.clone() });
    let shapes = [puzzle.shape].into_iter().chain(puzzle.shape.others());
    let right: Vec<_> =
        shapes.map(shaped).filter(|[puzzle, solution]| check(puzzle, solution).is_empty()).collect();
    let is_unique =
        |[puzzle, _]: &&[Grid; 2]| matches!(solve(puzzle, &Options::new()).found, Verdict::Unique(_));
    let is_tied = right.len() > 1 && puzzle.shape.side() <= SMALL;
    match is_tied.then(|| right.iter().find(is_unique)).flatten().or(right.first()).cloned() {
        Some([puzzle, solution]) => Record { puzzle: Ok(puzzle), solution: Some(Ok(solution)), ..record },
        None => record,
    }
}
