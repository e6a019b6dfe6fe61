//! `turnback queens`: the verbs, and the options that they share.

mod check;
mod count;
mod list;
mod render;
mod show;
mod solve;

use super::input::Input;
use super::output::{Status, note};
use super::strategy::StrategyOption;
use crate::base::error::Result;
use crate::queens::{Board, Placements};
use clap::{Args, Subcommand};
use std::path::{Path, PathBuf};

#[derive(Subcommand)]
#[command(defer = true)]
#[command(after_help = "Examples:
  turnback queens count 16
  turnback queens solve 8
  turnback queens trace 4")]
pub(super) enum Verb {
    /// Count the solutions
    #[command(after_help = "Examples:
  turnback queens count 16
  turnback queens count 16 --unique
  turnback queens count --board board.txt
  turnback queens count 8 --strategy flags --stats
  turnback queens count 22 --checkpoint 22.ckpt")]
    Count(count::Count),
    /// Print every solution, in lexicographic order
    #[command(after_help = "Examples:
  turnback queens list 4 --one-based
  turnback queens list 8 --unique --format grid
  turnback queens list 32 --limit 1")]
    List(list::List),
    /// Print one solution, found in the fastest way
    #[command(after_help = "Examples:
  turnback queens solve 8
  turnback queens solve 1000000 --seed 1
  turnback queens solve --board board.txt")]
    Solve(solve::Solve),
    /// Judge the placements that a program printed
    #[command(after_help = "Examples:
  ./mine | turnback queens check --all 8
  turnback queens check '1 3 0 2'
  turnback queens solve 1000000 | turnback queens check")]
    Check(check::Check),
    #[command(flatten)]
    Show(super::show::Verb<show::Boards>),
}

impl Verb {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Verb::Count(count) => count.run(),
            Verb::List(list) => list.run(),
            Verb::Solve(solve) => solve.run(),
            Verb::Check(check) => check.run(),
            Verb::Show(verb) => verb.run(),
        }
    }
}

// The board that a verb is about, and how to search it.
#[derive(Args)]
struct Task {
    /// The side of an empty board
    #[arg(value_name = "N", allow_negative_numbers = true, required_unless_present = "board")]
    side: Option<usize>,
    /// A drawn board to complete: Q for a given queen, x for a blocked square, . for an empty one
    #[arg(long, value_name = "FILE", conflicts_with = "side", num_args = 0..=1, default_missing_value = "-")]
    board: Option<PathBuf>,
    #[command(flatten)]
    strategy: StrategyOption<Placements>,
}

impl Task {
    /// Messages count rows and columns from `base`.
    fn board(&self, base: usize) -> Result<Board> {
        match &self.board {
            Some(path) => read_board(path, base),
            None => Board::new(self.side.unwrap_or_default()),
        }
    }

    fn placements(&self, base: usize, unique: bool) -> Result<Placements> {
        Ok(Placements { board: self.board(base)?, unique, is_drawn: self.board.is_some() })
    }
}

/// Reads a board file, and names given queens that attack each other, counting from `base`.
fn read_board(path: &Path, base: usize) -> Result<Board> {
    let mut input = Input::open(Some(path))?;
    let board = Board::read(&mut input).map_err(|error| error.at(&input.name))?;
    if let Some(conflict) = board.conflict() {
        note(format_args!("{}: {} (counted from {base})", input.name, conflict.describe(base)));
    }
    Ok(board)
}
