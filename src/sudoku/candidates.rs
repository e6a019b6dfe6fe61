//! The digits that each cell holds in some solution.
//!
//! One solution shows a digit for every cell. So each search asks a cell for any digit that no solution has
//! shown there yet, and when there is none, the cell's other digits are struck for all later searches.

use super::general::Walk;
use super::{Grid, Shape, Variant};
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};

/// A puzzle with fewer solutions is answered by listing them, which costs one proof and not one a cell.
const FEW: usize = if cfg!(test) { 4 } else { 256 };

/// For each cell, row by row, the digits that it holds in some solution; none if there is no solution.
///
/// A search that gives up returns the digits that it has seen so far.
///
/// ```
/// use turnback::{Options, sudoku};
/// let candidates = sudoku::candidates(&"12..34..2143....".parse()?, &Options::new()).found;
/// assert_eq!(candidates[..4], [vec![1], vec![2], vec![3], vec![4]]);
/// assert_eq!(candidates[6], [1, 2]);
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn candidates(puzzle: &Grid, options: &Options) -> Outcome<Vec<Vec<u8>>> {
    if puzzle.shape == Shape::CLASSIC {
        return Variant::new(puzzle.clone()).candidates(options);
    }
    let watch = options.start();
    gather(puzzle, &watch, |marks, _, wanted| {
        let (mut walk, mut solutions) =
            (Walk::new(&Grid::from_marks(puzzle.shape, marks.to_vec())), Vec::new());
        while solutions.len() < wanted && walk.advance(&watch)? {
            solutions.push(walk.solution().to_vec());
        }
        Ok(solutions)
    })
}

/// `search` is given pencil marks, the digits not yet seen in each cell, and how many solutions to find.
pub(super) fn gather(
    puzzle: &Grid,
    watch: &Watch,
    mut search: impl FnMut(&[u32], &[u32], usize) -> Result<Vec<Vec<u8>>, End>,
) -> Outcome<Vec<Vec<u8>>> {
    let area = puzzle.shape.area();
    let mut marks = Vec::from_iter((0..area).map(|cell| puzzle.permitted(cell)));
    let mut unseen = marks.clone();
    let mut look = |marks: &[u32], unseen: &mut [u32], wanted| {
        let solutions = search(marks, unseen, wanted)?;
        for solution in &solutions {
            unseen.iter_mut().zip(solution).for_each(|(unseen, digit)| *unseen &= !(1 << (digit - 1)));
        }
        Ok(solutions.len() == wanted)
    };
    let mut look_everywhere = || {
        if !look(&marks, &mut unseen, FEW)? {
            return Ok(());
        }
        for cell in 0..area {
            let mut narrowed = marks.clone();
            while unseen[cell] != 0 {
                narrowed[cell] = unseen[cell];
                if !look(&narrowed, &mut unseen, 1)? {
                    marks[cell] &= !std::mem::take(&mut unseen[cell]);
                }
            }
            watch.report((cell + 1) as f64 / area as f64);
        }
        Ok(())
    };
    let end = look_everywhere().err().unwrap_or(End::Complete);
    let digits = |(marks, unseen): (&u32, &u32)| {
        (1..=puzzle.shape.side() as u8).filter(|digit| (marks & !unseen) >> (digit - 1) & 1 == 1).collect()
    };
    watch.finish(marks.iter().zip(&unseen).map(digits).collect(), end)
}
