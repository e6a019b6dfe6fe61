//! What `trace`, `compare`, `estimate` and `explore` need of sudoku.

use super::Input;
use super::strategy::Strategy;
use crate::base::error::Result;
use crate::cli::show::{Case, Sizes, Subject, boxed};
use crate::sudoku::textbook::{Fewest, FirstEmpty, Unpruned};
use clap::Args;

#[derive(Args)]
pub(in crate::cli) struct Puzzle {
    #[command(flatten)]
    input: Input,
}

impl Subject for Puzzle {
    type Strategy = Strategy;
    const NAME: &str = "sudoku";
    const DEFAULT: &str = "first-empty";

    fn example(verb: &str) -> &'static str {
        if verb == "trace" { "...24......12..." } else { "puzzle.txt" }
    }

    fn sizes(&self) -> Option<Sizes> {
        None
    }

    fn case(&self, _: Option<usize>) -> Result<Case<Strategy>> {
        let puzzle = self.input.one()?;
        let (side, clues) = (puzzle.shape().side(), puzzle.clues());
        let title = format!("Sudoku, {side}×{side} with {clues} clue{}", if clues == 1 { "" } else { "s" });
        Ok(Case::new(title, move |strategy| match strategy {
            Strategy::Auto => None,
            Strategy::Unpruned => Some(Ok(boxed(Unpruned::new(&puzzle)))),
            Strategy::FirstEmpty => Some(Ok(boxed(FirstEmpty::new(&puzzle)))),
            Strategy::Fewest => Some(Ok(boxed(Fewest::new(&puzzle)))),
        }))
    }
}
