//! What `trace`, `compare`, `estimate` and `explore` need of queens.

use super::read_board;
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::outcome::Outcome;
use crate::cli::show::{Sizes, Subject};
use crate::jobs::Forecast;
use crate::queens::{self, Board, Placements};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub(in crate::cli) struct Boards {
    /// The side of an empty board; compare also takes a range, such as 4..12
    #[arg(value_name = "N", allow_negative_numbers = true, required_unless_present = "board")]
    side: Option<Sizes>,
    /// A drawn board to complete: Q for a given queen, x for a blocked square, . for an empty one
    #[arg(long, value_name = "FILE", conflicts_with = "side", num_args = 0..=1, default_missing_value = "-")]
    board: Option<PathBuf>,
}

impl Subject for Boards {
    type Instance = Placements;
    const HAS_FORECAST: bool = true;

    fn example(verb: &str) -> &'static str {
        match verb {
            "compare" => "4..12",
            "estimate" => "18",
            _ => "4",
        }
    }

    fn sizes(&self) -> Option<Sizes> {
        self.side
    }

    fn instance(&self, side: Option<usize>) -> Result<Placements> {
        let board = match &self.board {
            Some(path) => read_board(path, 0)?,
            None => Board::new(side.unwrap_or_default())?,
        };
        Ok(Placements { board, unique: false, is_drawn: self.board.is_some() })
    }

    fn forecast(&self, seed: u64, options: &Options) -> Result<Outcome<Forecast>> {
        let refusal = || Error::input("with --board, only a textbook strategy can be estimated; try flags");
        queens::forecast(self.side.ok_or_else(refusal)?.one()?, seed, options)
    }
}
