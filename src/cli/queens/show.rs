//! What `trace`, `compare`, `estimate` and `explore` need of queens.

use super::{Strategy, read_board};
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::outcome::Outcome;
use crate::cli::show::{Case, Sizes, Subject, boxed};
use crate::jobs::Forecast;
use crate::queens::textbook::{Bits, Flags, Scan, Unpruned};
use crate::queens::{self, Board};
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
    type Strategy = Strategy;
    const NAME: &str = "queens";
    const DEFAULT: &str = "flags";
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

    fn case(&self, side: Option<usize>) -> Result<Case<Strategy>> {
        let board = match &self.board {
            Some(path) => read_board(path, 0)?,
            None => Board::new(side.unwrap_or_default())?,
        };
        let (side, given) = (board.side(), board.queens().count());
        let noun = if side == 1 { "queen" } else { "queens" };
        let title =
            if given == 0 { format!("{side} {noun}") } else { format!("{side} {noun}, {given} given") };
        Ok(Case::new(title, move |strategy| match strategy {
            Strategy::Auto => None,
            Strategy::Unpruned => Some(Ok(boxed(Unpruned::new(&board)))),
            Strategy::Scan => Some(Ok(boxed(Scan::new(&board)))),
            Strategy::Flags => Some(Ok(boxed(Flags::new(&board)))),
            Strategy::Bits => Some(Bits::new(&board).map(boxed)),
        }))
    }

    fn forecast(&self, seed: u64, options: &Options) -> Result<Outcome<Forecast>> {
        let refusal = || Error::input("with --board, only a textbook strategy can be estimated; try flags");
        queens::forecast(self.side.ok_or_else(refusal)?.one()?, seed, options)
    }
}
