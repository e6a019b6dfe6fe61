//! The solver for every size, and for pencil marks: a backtracking search that learns from dead ends.
//!
//! `cover` states the puzzle as candidates in groups, and `solver` searches below a path of
//! assumptions. This file walks from one solution to the next: it flips the path's last decision, so
//! the path always divides the solutions already seen from the rest, and none has to be stored.

mod activity;
mod clauses;
mod cover;
mod learn;
mod solver;
mod trail;

use super::{Grid, Shape, pigeonhole};
use crate::base::options::Watch;
use crate::base::outcome::End;
use cover::{Cover, Literal};
use solver::{Found, Solver};

/// Dead ends after which trying the cells in order gives way to following the conflicts.
const PATIENCE: u64 = 64;

/// Whether so many dead ends suffice to prove that the puzzle has no solution.
pub(super) fn is_refuted_within(dead_ends: u64, puzzle: &Grid, watch: &Watch) -> Result<bool, End> {
    let Some(cover) = Cover::new(puzzle) else { return Ok(true) };
    Ok(matches!(Solver::new(cover).search_briefly(dead_ends, watch)?, Some(Found::Nothing { .. })))
}

/// Whether the blanks' candidates and the clues are too few for some unit or some digit.
fn is_crowded(solver: &mut Solver, shape: Shape, clues: &[u8]) -> bool {
    let mut candidates: Vec<u32> = clues.iter().map(|&digit| 1 << digit >> 1).collect();
    solver.possibilities().for_each(|(cell, digit)| candidates[cell] |= 1 << (digit - 1));
    pigeonhole::has_crowded_unit(shape, &candidates) || pigeonhole::has_crowded_digit(shape, &candidates)
}

/// A walk through the solutions of one puzzle.
pub(super) struct Walk {
    /// `None` once no solution is left.
    solver: Option<Solver>,
    shape: Shape,
    is_lexicographic: bool,
    patience: u64,
    path: Vec<Literal>,
    is_at_solution: bool,
    digits: Vec<u8>,
}

impl Walk {
    /// The solutions in whatever order is quickest. It is the same on every run.
    pub(super) fn new(puzzle: &Grid) -> Walk {
        Walk {
            solver: Cover::new(puzzle).map(Solver::new),
            shape: puzzle.shape,
            is_lexicographic: false,
            patience: PATIENCE,
            path: Vec::new(),
            is_at_solution: false,
            digits: puzzle.digits.clone(),
        }
    }

    pub(super) fn lexicographic(puzzle: &Grid) -> Walk {
        Walk { is_lexicographic: true, ..Walk::new(puzzle) }
    }

    /// Moves to the next solution; `false` if there is none.
    pub(super) fn advance(&mut self, watch: &Watch) -> Result<bool, End> {
        if std::mem::take(&mut self.is_at_solution) {
            self.flip();
        }
        while let Some(solver) = &mut self.solver {
            let (found, is_next) = match solver.search_in_order(&self.path, self.patience, watch)? {
                Some(found) => (found, true),
                None if self.path.is_empty() && is_crowded(solver, self.shape, &self.digits) => {
                    (Found::Nothing { assumptions: 0 }, true)
                }
                None => (solver.search_by_activity(&self.path, watch)?, !self.is_lexicographic),
            };
            match found {
                Found::Solution if is_next => {
                    self.path.extend(solver.decisions_after(self.path.len()));
                    self.is_at_solution = true;
                    return Ok(true);
                }
                // Some solution lies below the path, so the least one does: take one step towards it.
                Found::Solution => self.path.extend(solver.first_open_after(self.path.len())),
                Found::Nothing { assumptions } => {
                    self.path.truncate(assumptions);
                    self.flip();
                }
            }
        }
        Ok(false)
    }

    /// Leaves the subtree below the path. Decisions place a digit, so a denial is one already flipped.
    fn flip(&mut self) {
        match (self.path.iter().rposition(|literal| literal.is_placed()), &mut self.solver) {
            (Some(last), Some(solver)) => {
                solver.backtrack(last);
                self.path.truncate(last + 1);
                self.path[last] = !self.path[last];
            }
            _ => self.solver = None,
        }
    }

    /// The digits of the solution that `advance` has just reached.
    pub(super) fn solution(&mut self) -> &[u8] {
        for (cell, digit) in self.solver.iter().flat_map(Solver::placements) {
            self.digits[cell] = digit;
        }
        &self.digits
    }

    /// The share of the tree that lies behind, if each decision halves it.
    pub(super) fn progress(&self) -> f64 {
        self.path.iter().rev().fold(0.0, |below, literal| (below + f64::from(!literal.is_placed())) / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::sudoku::testing::random_puzzle;
    use crate::sudoku::textbook::FirstEmpty;
    use crate::{Options, Search};

    #[test]
    fn every_walk_finds_what_the_textbook_search_finds() {
        let (random, watch) = (&mut Random::new(1), Options::new().start());
        let mut sizes_seen = [0; 3];
        for (shape, clues) in [("2x2", 2), ("2x3", 9), ("3x2", 10), ("2x4", 22), ("3x3", 32), ("3x4", 82)] {
            for round in 0..24 {
                let puzzle = random_puzzle(shape.parse().unwrap(), clues, round % 4, random);
                let search = Search::new(FirstEmpty::new(&puzzle));
                let expected: Vec<_> = search.solutions(|state| state.grid().digits.clone()).collect();
                sizes_seen[expected.len().min(2)] += 1;
                // Without patience the paths that only hard puzzles take are taken all the time.
                for (is_lexicographic, patience) in
                    [(true, PATIENCE), (true, 0), (false, PATIENCE), (false, 0)]
                {
                    let mut walk = Walk { is_lexicographic, patience, ..Walk::new(&puzzle) };
                    let mut found = Vec::new();
                    while walk.advance(&watch).unwrap() {
                        found.push(walk.solution().to_vec());
                    }
                    if !is_lexicographic {
                        found.sort();
                    }
                    assert!(found == expected, "{puzzle:?} {is_lexicographic} {patience}");
                }
            }
        }
        assert!(sizes_seen.iter().all(|&puzzles| puzzles > 0), "{sizes_seen:?}");
    }
}
