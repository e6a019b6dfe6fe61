//! `--strategy`, and a textbook search of one puzzle.

use crate::base::error::Result;
use crate::base::options::Options;
use crate::cli::options::SearchOptions;
use crate::search::{Problem, Search};
use crate::sudoku::textbook::{Fewest, FirstEmpty, Unpruned};
use crate::sudoku::{Goal, Grid, Tally};
use clap::ValueEnum;
use std::ops::ControlFlow;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(in crate::cli) enum Strategy {
    /// The tuned code
    #[default]
    Auto,
    /// Check only filled grids
    Unpruned,
    /// Fill the first empty cell, checking its row, column and box
    FirstEmpty,
    /// Fill the cell with the fewest digits left
    Fewest,
}

impl Strategy {
    /// Refuses the options that this strategy cannot honour.
    pub(super) fn check(self, search: &SearchOptions) -> Result<()> {
        if self == Strategy::Auto { search.check_for_auto("fewest") } else { Ok(()) }
    }

    /// How this strategy searches a puzzle; `None` for the tuned code.
    pub(super) fn searcher(self) -> Option<fn(&Grid, Goal, &Options) -> Tally> {
        match self {
            Strategy::Auto => None,
            Strategy::Unpruned => {
                Some(|grid, goal, options| tally(Unpruned::new(grid), Unpruned::grid, goal, options))
            }
            Strategy::FirstEmpty => {
                Some(|grid, goal, options| tally(FirstEmpty::new(grid), FirstEmpty::grid, goal, options))
            }
            Strategy::Fewest => {
                Some(|grid, goal, options| tally(Fewest::new(grid), Fewest::grid, goal, options))
            }
        }
    }
}

fn tally<P: Problem + Clone + Send>(
    problem: P,
    grid: fn(&P) -> &Grid,
    goal: Goal,
    options: &Options,
) -> Tally {
    let search = Search::with_options(problem, &Options { limit: goal.limit, ..options.clone() });
    let mut solutions = Vec::new();
    let keep = |solution| {
        solutions.push(solution);
        ControlFlow::Continue(())
    };
    let outcome = if goal.solutions {
        search.par_for_each(|state| grid(state).clone(), keep)
    } else {
        search.par_count()
    };
    Tally { solutions, ..Tally::counted(outcome) }
}
