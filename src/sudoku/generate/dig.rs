//! Blanks a draft's cells one after another, unless that would let in a second solution.
//!
//! A clue that is needed stays needed as others go, so one pass over the cells leaves a minimal puzzle.

use super::Recipe;
use super::draft::{Draft, random_start};
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::random::Random;
use crate::sudoku::Grid;
use crate::sudoku::general::{Walk, is_refuted_within};
use crate::sudoku::lanes::{Answer, Goal, Lanes};

/// Beyond this side, proving that a clue can go may take hours, so it stays unless the proof is short.
const LARGEST_MINIMAL: usize = 16;
const SHORT_PROOF_DEAD_ENDS: u64 = 100;

/// Digs one 9x9 for each random stream, all in step, so that the lanes always have a full batch.
pub(super) fn many_classic(
    recipe: &Recipe,
    mut streams: Vec<Random>,
    lanes: &mut Lanes,
    watch: &Watch,
) -> Result<Vec<Draft>, End> {
    let mut answers = Vec::new();
    let mut solve = |puzzles: &[[u8; 81]], limit, answers: &mut Vec<Answer>| {
        lanes.solve(
            puzzles,
            Goal { limit: Some(limit), solutions: limit == 1, timeout: None },
            watch,
            answers,
        );
        answers.iter().find_map(|answer| answer.stopped).map_or(Ok(()), Err)
    };
    let digits = |grid: &Grid| *grid.classic().expect("the recipe is for 9x9 grids");

    // In a 9x9 the three boxes on the diagonal can always be completed.
    let mut trials: Vec<_> =
        streams.iter_mut().map(|random| digits(&random_start(recipe.shape, random))).collect();
    solve(&trials, 1, &mut answers)?;
    let starts = answers.iter().zip(&mut streams);
    let mut drafts: Vec<_> =
        starts.map(|(answer, random)| Draft::new(&answer.solution, recipe, random)).collect();

    for step in 0..drafts.first().map_or(0, |draft| draft.order.len()) {
        for (trial, draft) in trials.iter_mut().zip(&drafts) {
            *trial = digits(&draft.puzzle);
            draft.order[step].iter().for_each(|&cell| trial[cell] = 0);
        }
        solve(&trials, 2, &mut answers)?;
        for (draft, _) in drafts.iter_mut().zip(&answers).filter(|(_, answer)| answer.count == 1) {
            draft.order[step].iter().for_each(|&cell| draft.puzzle.digits[cell] = 0);
        }
    }
    Ok(drafts)
}

/// Digs one grid of any size.
pub(super) fn one(recipe: &Recipe, mut random: Random, watch: &Watch) -> Result<Draft, End> {
    let mut draft = loop {
        let mut walk = Walk::new(&random_start(recipe.shape, &mut random));
        if walk.advance(watch)? {
            break Draft::new(walk.solution(), recipe, &mut random);
        }
    };
    for &[cell, image] in &draft.order {
        let mut trial = draft.puzzle.clone();
        if try_blanking(&mut trial, cell, watch)?
            && (cell == image || try_blanking(&mut trial, image, watch)?)
        {
            draft.puzzle = trial;
        }
    }
    Ok(draft)
}

/// Blanks a clue of a puzzle that has one solution, and tells whether it provably still has only that one.
fn try_blanking(puzzle: &mut Grid, clue: usize, watch: &Watch) -> Result<bool, End> {
    let shape = puzzle.shape;
    let mut marks: Vec<u32> = (0..shape.area()).map(|cell| puzzle.permitted(cell)).collect();
    marks[clue] ^= shape.all_digits();
    let with_another_digit = Grid::from_marks(shape, marks);
    puzzle.digits[clue] = 0;
    if shape.side() <= LARGEST_MINIMAL {
        Ok(!Walk::new(&with_another_digit).advance(watch)?)
    } else {
        is_refuted_within(SHORT_PROOF_DEAD_ENDS, &with_another_digit, watch)
    }
}
