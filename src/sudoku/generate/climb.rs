//! A search among neighbouring grids, for puzzles that luck does not give: with few clues, or in a pattern.
//!
//! Near the limit, a puzzle with one solution has hardly any neighbour that has one too. So the search walks
//! among grids with *few* solutions, of which there are many more: it tries a batch of neighbours, in which
//! a clue has another digit or another place, and goes to the one with the fewest. Whenever it is down to a
//! handful of solutions and still has too many clues, it gives up the clue that it misses least.

use super::draft::Draft;
use super::prover::{Prover, without};
use super::symmetry::{Twins, size};
use crate::base::outcome::End;
use crate::base::random::Random;
use crate::sudoku::Grid;

/// So few solutions that a clue can be given up.
const HANDFUL: u64 = 8;
/// The search gives up rather than go to a grid with more solutions than this.
const MOST_SOLUTIONS: u64 = 1 << 14;

pub(super) struct Climb<'a, 'b> {
    prover: &'a mut Prover<'b>,
    random: &'a mut Random,
    pattern: Option<&'a Grid>,
    /// All the cells, as the symmetry pairs them.
    cells: Vec<Twins>,
    grid: Grid,
    solutions: u64,
}

impl<'a, 'b> Climb<'a, 'b> {
    pub(super) fn new(draft: &'a mut Draft, prover: &'a mut Prover<'b>) -> Self {
        let (recipe, grid) = (&draft.plan.recipe, draft.puzzle.clone());
        // In a pattern no clue moves, so there is no symmetry to keep.
        let symmetry = if recipe.pattern.is_some() { Default::default() } else { recipe.symmetry };
        let (pattern, cells) = (recipe.pattern.as_ref(), symmetry.twins(grid.shape));
        Climb { prover, random: &mut draft.random, pattern, cells, grid, solutions: 1 }
    }

    /// A puzzle with one solution and exactly this many clues, if the search finds one.
    pub(super) fn down_to(mut self, clues: usize) -> Result<Option<Grid>, End> {
        let has_lanes = self.prover.has_lanes_for(&self.grid);
        let (batch, steps) = if has_lanes { (256, 500) } else { (8, 200) };
        for _ in 0..steps {
            let surplus = self.grid.clues() - clues;
            if surplus == 0 && self.solutions == 1 {
                return Ok(Some(self.grid));
            } else if surplus > 0 && self.solutions <= HANDFUL {
                if !self.drop_clue(surplus)? {
                    break;
                }
            } else {
                let (filled, blank): (Vec<_>, Vec<_>) =
                    self.cells.iter().partition(|&&[cell, _]| self.grid.digits[cell] != 0);
                let trials = (0..batch).filter_map(|_| self.neighbour(&filled, &blank)).collect();
                // A step may be for the worse, or the search would stay in the first dip.
                self.go_to_best(trials, 2 * self.solutions + 4)?;
            }
        }
        Ok(None)
    }

    /// Whether there was one to give up.
    fn drop_clue(&mut self, surplus: usize) -> Result<bool, End> {
        let is_spare = |cell: usize| self.grid.digits[cell] != 0 && !self.is_fixed(cell);
        let spare = Vec::from_iter(self.cells.iter().copied().filter(|&[cell, _]| is_spare(cell)));
        let lone = spare.iter().filter(|&&twins| size(twins) == 1).count();
        let fits =
            |&twins: &Twins| size(twins) <= surplus && (size(twins) == 2 || surplus % 2 == 1 || lone > 1);
        let trials = Vec::from_iter(spare.into_iter().filter(fits).map(|twins| without(&self.grid, twins)));
        let mut limit = 4 * self.solutions;
        while limit <= MOST_SOLUTIONS && !self.go_to_best(trials.clone(), limit)? {
            limit *= 4;
        }
        Ok(limit <= MOST_SOLUTIONS)
    }

    fn is_fixed(&self, cell: usize) -> bool {
        self.pattern.is_some_and(|pattern| pattern.digits[cell] != 0)
    }

    /// The grid with a clue taken out, and a random one put in that clashes with no other.
    fn neighbour(&mut self, filled: &[Twins], blank: &[Twins]) -> Option<Grid> {
        let from = *filled.get(self.random.below(filled.len().max(1)))?;
        let elsewhere = *blank.get(self.random.below(blank.len().max(1)))?;
        let moves = !self.is_fixed(from[0]) && size(elsewhere) == size(from) && self.random.below(8) > 0;
        let (mut grid, shape) = (without(&self.grid, from), self.grid.shape);
        for &cell in &(if moves { elsewhere } else { from })[..size(from)] {
            let mut open = shape.all_digits() & !(1 << self.grid.digits[cell] >> 1);
            for unit in shape.units_of(shape.cell(cell)) {
                shape.cells_of(unit).for_each(|peer| open &= !(1 << grid.digits[shape.index(peer)] >> 1));
            }
            let skipped = (open != 0).then(|| self.random.below(open.count_ones() as usize))?;
            grid.digits[cell] =
                (0..skipped).fold(open, |open, _| open & (open - 1)).trailing_zeros() as u8 + 1;
        }
        Some(grid)
    }

    /// Whether any of the grids has solutions, and fewer than `limit`.
    fn go_to_best(&mut self, trials: Vec<Grid>, limit: u64) -> Result<bool, End> {
        let counted = self.prover.count(&trials, limit)?.into_iter().zip(trials);
        let best = counted.filter(|(count, _)| (1..limit).contains(count)).min_by_key(|(count, _)| *count);
        Ok(best.map(|best| (self.solutions, self.grid) = best).is_some())
    }
}
