//! An attempt at a puzzle with further rules: a solution that keeps them, then regions and cages that suit it.

use super::draft::Draft;
use super::plan::Plan;
use super::prover::Prover;
use super::{cages, regions};
use crate::base::options::{Options, Watch};
use crate::base::outcome::End;
use crate::base::random::Random;
use crate::sudoku::variant::{Quota, Solver};
use crate::sudoku::{Grid, Rule, Shape, Variant};

/// The solver for one set of rules. Its searches are bounded by guesses, which are the same on any machine.
pub(super) struct RuleSolver<'a> {
    solver: Solver,
    options: &'a Options,
}

impl<'a> RuleSolver<'a> {
    pub(super) fn new(shape: Shape, rules: &[Rule], options: &'a Options) -> Self {
        let variant =
            Variant::new(Grid::empty(shape)).with_all(rules).expect("the plan has admitted the rules");
        RuleSolver { solver: Solver::new(&variant, options.vector_level()), options }
    }

    /// The grid's solutions, `most` at most; `None` if the guesses ran out first.
    pub(super) fn solutions(
        &mut self,
        grid: &Grid,
        most: usize,
        guesses: u64,
        watch: &Watch,
    ) -> Result<Option<Vec<Vec<u8>>>, End> {
        let marks = Vec::from_iter((0..grid.shape.area()).map(|cell| grid.permitted(cell)));
        match self.solver.search(&marks, Quota { guesses, ..Quota::keeping(most) }, self.options, watch) {
            (harvest, None) => Ok(Some(harvest.solutions)),
            (_, Some(End::MaxNodes)) => Ok(None),
            (_, Some(end)) => Err(end),
        }
    }

    /// A random solution, if there is one; `None` if the guesses ran out first.
    pub(super) fn any_solution(
        &mut self,
        start: &Grid,
        guesses: u64,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Option<Option<Vec<u8>>>, End> {
        let some_digits = |_| (0..3).fold(0, |set, _| set | 1 << random.below(start.shape.side()));
        self.solver.prefer(&Vec::from_iter((0..start.shape.area()).map(some_digits)));
        Ok(self.solutions(start, 1, guesses, watch)?.map(|mut found| found.pop()))
    }

    /// A random full grid, by ever longer searches: an unlucky start can be endless.
    fn fill(&mut self, shape: Shape, random: &mut Random, watch: &Watch) -> Result<Option<Grid>, End> {
        for guesses in (0..24).map(|round| (4 * shape.area() as u64) << (round / 3)) {
            if let Some(found) = self.any_solution(&Grid::empty(shape), guesses, random, watch)? {
                return Ok(found.map(|digits| Grid::from_digits(shape, &digits)));
            }
        }
        Ok(None)
    }
}

/// The dug puzzle, or `None` if this attempt is out of luck. It leaves the prover with the puzzle's rules.
pub(super) fn draft<'a>(
    plan: &'a Plan,
    mut random: Random,
    prover: &mut Prover<'a>,
) -> Result<Option<Draft<'a>>, End> {
    let (recipe, shape, watch) = (&plan.recipe, plan.recipe.shape, prover.watch);
    let filled = RuleSolver::new(shape, &recipe.rules, &plan.alone).fill(shape, &mut random, watch)?;
    let Some(mut solution) = filled else { return Ok(None) };
    let rules = match recipe.is_jigsaw {
        true => regions::make(&mut solution, plan, &mut random, watch)?,
        false => Some(recipe.rules.clone()),
    };
    let Some(rules) = rules else { return Ok(None) };
    if !rules.iter().any(Rule::reads_values) {
        // The solver leans to low digits.
        let mut labels = Vec::from_iter(1..=shape.side() as u8);
        random.shuffle(&mut labels);
        solution.digits.iter_mut().for_each(|digit| *digit = labels[usize::from(*digit) - 1]);
    }
    let mut draft = Draft { rules, ..Draft::of(solution, plan, random) };
    if recipe.is_killer {
        return Ok(cages::add(&mut draft, watch)?.then_some(draft));
    }
    prover.with_rules = Some(RuleSolver::new(draft.solution.shape, &draft.rules, &plan.alone));
    draft.dig(prover)?;
    Ok(Some(draft))
}
