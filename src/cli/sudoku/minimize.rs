//! `turnback sudoku minimize`.

use super::Input;
use super::each::{self, Page, Refusal, Task};
use crate::base::error::Result;
use crate::base::options::Options;
use crate::cli::options::{Format, FormatOption, SeedOption, ThreadsOption, TimeoutOption};
use crate::cli::output::Status;
use crate::sudoku::{self, Grid, Symmetry};
use clap::Args;
use serde_json::json;

#[derive(Args)]
pub(in crate::cli) struct Minimize {
    /// Keep this symmetry of the clues: none, rotational, mirror or diagonal
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: Symmetry,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    timeout: TimeoutOption,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    input: Input,
}

struct Minimizing {
    symmetry: Symmetry,
    seed: u64,
    format: Format,
}

impl Minimize {
    pub(super) fn run(&self) -> Result<Status> {
        let (records, format) = (self.input.records()?, self.format.for_side(9));
        let task = Minimizing { symmetry: self.symmetry, seed: self.seed.or_draw()?, format };
        each::run(&task, Vec::new(), records, self.threads, self.timeout)
    }
}

impl Task for Minimizing {
    fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    fn reply(&self, puzzle: &Grid, options: &Options, page: &mut Page) -> std::result::Result<(), Refusal> {
        let outcome = sudoku::minimize(puzzle, self.symmetry, self.seed, options).map_err(|error| {
            // A verdict says more than the error.
            match each::only_solution(puzzle, sudoku::solve(puzzle, options)) {
                Err(verdict @ Refusal::Improper(..)) => verdict,
                _ => error.into(),
            }
        })?;
        let end = outcome.end;
        let minimal = outcome.answer().ok_or(end)?;
        match self.format {
            Format::Line => page.say(minimal),
            Format::Grid => page.say(format_args!("{minimal:#}\n")),
            Format::Json => page.say_json(
                json!({"verdict": "unique", "puzzle": minimal.to_string(), "clues": minimal.clues()}),
            ),
        }
        Ok(())
    }
}
