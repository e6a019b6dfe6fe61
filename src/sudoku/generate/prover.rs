//! The generator's questions about solutions, each put to the solver that suits the grid.

use super::symmetry::Twins;
use super::variant::RuleSolver;
use crate::base::options::{Options, Watch};
use crate::base::outcome::End;
use crate::sudoku::Grid;
use crate::sudoku::general::{Walk, is_refuted_within};
use crate::sudoku::lanes::{Answer, Goal, Lanes};
use crate::sudoku::solve::Tally;

/// Beyond this side, proving that a clue can go may take hours, so it stays unless the proof is short.
const LARGEST_MINIMAL: usize = 16;
const SHORT_PROOF_DEAD_ENDS: u64 = 100;
/// The same for a variant's clues: up to 9x9, and beyond.
const SHORT_PROOF_GUESSES: [u64; 2] = [1000, 50];

pub(super) struct Prover<'a> {
    lanes: &'a mut Lanes,
    pub(super) watch: &'a Watch,
    /// Whether every question is answered, however long it takes.
    pub(super) is_thorough: bool,
    /// The solver for the puzzle in hand, if that is a variant.
    pub(super) with_rules: Option<RuleSolver<'a>>,
    answers: Vec<Answer>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(lanes: &'a mut Lanes, watch: &'a Watch) -> Self {
        Prover { lanes, watch, is_thorough: false, with_rules: None, answers: Vec::new() }
    }

    /// Whether many grids like this one take little longer than one.
    pub(super) fn has_lanes_for(&self, grid: &Grid) -> bool {
        grid.classic().is_some() && self.with_rules.is_none()
    }

    /// Searches plain 9x9s.
    pub(super) fn on_lanes(&mut self, puzzles: &[[u8; 81]], goal: Goal) -> Result<&[Answer], End> {
        self.lanes.solve(puzzles, goal, self.watch, &mut self.answers);
        self.answers.iter().find_map(|answer| answer.stopped).map_or(Ok(&self.answers), Err)
    }

    /// Each grid's number of solutions, up to `limit`. The grids are of one kind.
    pub(super) fn count(&mut self, trials: &[Grid], limit: u64) -> Result<Vec<u64>, End> {
        let goal = Goal::counting(Some(limit));
        if trials.iter().all(|trial| self.has_lanes_for(trial)) {
            let digits = Vec::from_iter(trials.iter().filter_map(Grid::classic).copied());
            return Ok(self.on_lanes(&digits, goal)?.iter().map(|answer| answer.count).collect());
        }
        if let Some(solver) = &mut self.with_rules {
            let guesses = SHORT_PROOF_GUESSES[0] + 2 * limit;
            let found =
                trials.iter().map(|trial| solver.solutions(trial, limit as usize, guesses, self.watch));
            return found.map(|found| Ok(found?.map_or(limit, |found| found.len() as u64))).collect();
        }
        let tallies =
            trials.iter().map(|trial| Tally::without_lanes(trial, goal, &Options::new(), self.watch));
        tallies.map(|tally| tally.stopped.map_or(Ok(tally.count), Err)).collect()
    }

    /// Any solution.
    pub(super) fn complete(&mut self, start: &Grid) -> Result<Option<Grid>, End> {
        if let Some(solver) = &mut self.with_rules {
            let found = solver.solutions(start, 1, u64::MAX, self.watch)?;
            return Ok(found.and_then(|found| Some(start.with_digits(found.first()?))));
        }
        let mut walk = Walk::new(start);
        Ok(walk.advance(self.watch)?.then(|| start.with_digits(walk.solution())))
    }

    /// Whether a puzzle that has one solution provably has only that one without these clues.
    pub(super) fn can_spare(&mut self, puzzle: &Grid, [clue, image]: Twins) -> Result<bool, End> {
        if self.has_lanes_for(puzzle) {
            return Ok(self.count(&[without(puzzle, [clue, image])], 2)? == [1]);
        }
        Ok(self.is_forced(puzzle, clue)?
            && (clue == image || self.is_forced(&without(puzzle, [clue; 2]), image)?))
    }

    /// Whether the other clues leave this one's cell no other digit.
    fn is_forced(&mut self, puzzle: &Grid, clue: usize) -> Result<bool, End> {
        let shape = puzzle.shape;
        let mut marks: Vec<u32> = (0..shape.area()).map(|cell| puzzle.permitted(cell)).collect();
        marks[clue] ^= shape.all_digits();
        let with_another_digit = Grid::from_marks(shape, marks);
        if let Some(solver) = &mut self.with_rules {
            let guesses = SHORT_PROOF_GUESSES[usize::from(shape.side() > 9)];
            Ok(solver
                .solutions(&with_another_digit, 1, guesses, self.watch)?
                .is_some_and(|found| found.is_empty()))
        } else if self.is_thorough || shape.side() <= LARGEST_MINIMAL {
            Ok(self.complete(&with_another_digit)?.is_none())
        } else {
            is_refuted_within(SHORT_PROOF_DEAD_ENDS, &with_another_digit, self.watch)
        }
    }
}

pub(super) fn without(puzzle: &Grid, twins: Twins) -> Grid {
    let mut fewer = puzzle.clone();
    twins.iter().for_each(|&cell| fewer.digits[cell] = 0);
    fewer
}
