//! What `trace`, `compare`, `estimate` and `explore` need of sudoku.

use super::Input;
use crate::base::error::Result;
use crate::cli::show::Subject;
use crate::sudoku::Variant;
use clap::Args;

#[derive(Args)]
pub(in crate::cli) struct Puzzle {
    #[command(flatten)]
    input: Input,
}

impl Subject for Puzzle {
    type Instance = Variant;

    fn example(verb: &str) -> &'static str {
        if verb == "trace" { "...24......12..." } else { "puzzle.txt" }
    }

    fn instance(&self, _: Option<usize>) -> Result<Variant> {
        self.input.one_variant()
    }
}
