//! Takes the needless clues from a given puzzle.

use super::Symmetry;
use super::prover::{Prover, without};
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::outcome::{End, Outcome};
use crate::base::random::Random;
use crate::sudoku::lanes::Lanes;
use crate::sudoku::{Grid, solve};

/// Takes clues from a puzzle, in an order that the seed fixes, until each one left is needed. With a symmetry,
/// a clue goes only together with its image.
///
/// It is an error if the puzzle has not exactly one solution, lacks the symmetry, or has pencil marks. If the
/// work is stopped, the result has the puzzle's solutions, but some of its clues may be needless.
///
/// ```
/// use turnback::{Options, sudoku::{self, Symmetry}};
/// let full = "1234341221434321".parse()?;
/// assert!(sudoku::minimize(&full, Symmetry::None, 1, &Options::new())?.found.clues() <= 6);
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn minimize(puzzle: &Grid, symmetry: Symmetry, seed: u64, options: &Options) -> Result<Outcome<Grid>> {
    if puzzle.marks.is_some() {
        return Err(Error::input("a puzzle with pencil marks cannot be minimized"));
    }
    symmetry.check(puzzle)?;
    let (watch, solved) = (options.start(), solve(puzzle, options));
    if solved.end.is_partial() {
        return Ok(watch.finish(puzzle.clone(), solved.end));
    } else if let Some(reason) = solved.found.reason(puzzle) {
        return Err(Error::input(reason));
    }
    // A stream of its own, so that the puzzles of a file do not all lose the same cells.
    let mut random = Random::stream(seed, crc32fast::hash(&puzzle.digits).into());
    let mut order = symmetry.twins(puzzle.shape);
    order.retain(|&[cell, _]| puzzle.digits[cell] != 0);
    random.shuffle(&mut order);

    let (mut lanes, mut fewer) = (Lanes::new(options.vector_level()), puzzle.clone());
    let mut prover = Prover::new(&mut lanes, &watch);
    prover.is_thorough = true;
    let dug = order.into_iter().try_for_each(|twins| {
        if prover.can_spare(&fewer, twins)? {
            fewer = without(&fewer, twins);
        }
        Ok(())
    });
    Ok(watch.finish(fewer, dug.err().unwrap_or(End::Complete)))
}
