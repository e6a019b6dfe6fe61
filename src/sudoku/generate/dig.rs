//! Blanks a draft's cells one after another, unless that would let in a second solution.
//!
//! A clue that is needed stays needed as others go, so one pass over the cells leaves a minimal puzzle.

use super::draft::{Draft, random_start};
use super::plan::Plan;
use super::prover::{Prover, without};
use super::symmetry::Twins;
use crate::base::outcome::End;
use crate::base::random::Random;
use crate::sudoku::Grid;
use crate::sudoku::lanes::Goal;
use crate::sudoku::rate::{ASSUMES_ONE_SOLUTION, rate_up_to};
use crate::sudoku::solve::ANY;

/// Digs one 9x9 for each random stream, all in step, so that the lanes always have a full batch.
pub(super) fn in_step<'a>(
    plan: &'a Plan,
    mut streams: Vec<Random>,
    prover: &mut Prover,
) -> Result<Vec<Draft<'a>>, End> {
    let digits = |grid: &Grid| *grid.classic().expect("the recipe is for 9x9 grids");
    // In a 9x9 the three boxes on the diagonal can always be completed.
    let mut trials: Vec<_> =
        streams.iter_mut().map(|random| digits(&random_start(plan.recipe.shape, random))).collect();
    let starts = prover.on_lanes(&trials, ANY)?.iter().zip(streams);
    let mut drafts: Vec<_> =
        starts.map(|(answer, random)| Draft::new(&answer.solution, plan, random)).collect();

    for step in 0..drafts.first().map_or(0, |draft| draft.order.len()) {
        for (trial, draft) in trials.iter_mut().zip(&drafts) {
            *trial = digits(&draft.puzzle);
            draft.order[step].iter().for_each(|&cell| trial[cell] = 0);
        }
        let answers = prover.on_lanes(&trials, Goal::counting(Some(2)))?;
        for (draft, _) in drafts.iter_mut().zip(answers).filter(|(_, answer)| answer.count == 1) {
            draft.order[step].iter().for_each(|&cell| draft.puzzle.digits[cell] = 0);
        }
    }
    Ok(drafts)
}

impl Draft<'_> {
    /// Digs a grid of any size, until it has few enough clues and is hard enough.
    pub(super) fn dig(&mut self, prover: &mut Prover) -> Result<(), End> {
        let Some(wanted) = self.plan.recipe.tenths.as_ref().filter(|_| self.plan.digs_by_rating()) else {
            return self.pass(self.aim, prover, |prover, puzzle, twins| prover.can_spare(puzzle, twins));
        };
        let (ceiling, watch) = (*wanted.end(), prover.watch);
        let is_within = |ceiling, puzzle: &Grid, twins| {
            watch.check()?;
            Ok(rate_up_to(&without(puzzle, twins), ceiling, watch)?.is_some())
        };
        // A solution by the easier techniques is a proof, and a far quicker one than a search.
        let proving = ceiling.min(ASSUMES_ONE_SOLUTION - 1);
        self.pass(self.aim, prover, |_, puzzle, twins| is_within(proving, puzzle, twins))?;
        if ceiling > proving {
            let few_enough = self.plan.counts.last().copied().unwrap_or(usize::MAX);
            self.pass(few_enough, prover, |prover, puzzle, twins| {
                Ok(prover.can_spare(puzzle, twins)?
                    && (ceiling == u8::MAX || is_within(ceiling, puzzle, twins)?))
            })?;
        }
        Ok(())
    }

    fn pass(
        &mut self,
        few_enough: usize,
        prover: &mut Prover,
        can_go: impl Fn(&mut Prover, &Grid, Twins) -> Result<bool, End>,
    ) -> Result<(), End> {
        let mut is_changed = true;
        for &twins in &self.order {
            if is_changed
                && self.puzzle.clues() <= few_enough
                && self.is_hard_enough(&self.puzzle, prover.watch)?
            {
                break;
            }
            is_changed = self.puzzle.digits[twins[0]] != 0 && can_go(prover, &self.puzzle, twins)?;
            if is_changed {
                self.puzzle = without(&self.puzzle, twins);
            }
        }
        Ok(())
    }

    /// Looks for fewer clues in the same solution: puts a few back, and digs again with those last.
    pub(super) fn dig_again(&mut self, few_enough: usize, prover: &mut Prover) -> Result<(), End> {
        let side = self.puzzle.shape.side();
        // The search gains about a tenth, so from further away it is not worth starting.
        let mut rounds_left = if self.puzzle.clues() * 7 > few_enough * 8 + 14 { 0 } else { rounds(side) };
        while rounds_left > 0 && self.puzzle.clues() > few_enough {
            let (before, mut extra) = (self.puzzle.clone(), self.blanks());
            extra.truncate(side / 3);
            extra.iter().for_each(|&twins| self.puzzle = self.with(twins));
            self.random.shuffle(&mut self.order);
            self.order.sort_by_key(|twins| extra.contains(twins));
            self.dig(prover)?;
            rounds_left = if self.puzzle.clues() < before.clues() { rounds(side) } else { rounds_left - 1 };
            if self.puzzle.clues() > before.clues() {
                self.puzzle = before;
            }
        }
        Ok(())
    }
}

/// How many rounds in a row may bring no gain.
fn rounds(side: usize) -> usize {
    if side <= 12 { 12 } else { 4 }
}
