//! `turnback sudoku rate`.

use super::Input;
use super::each::{self, Page, Refusal, Task};
use crate::base::error::Result;
use crate::base::options::Options;
use crate::cli::options::{Format, ThreadsOption, TimeoutOption};
use crate::cli::output::Status;
use crate::sudoku::{self, Grid, Rating};
use clap::Args;
use serde_json::{Value, json};

#[derive(Args)]
pub(in crate::cli) struct Rate {
    /// One line for each puzzle, or one JSON object [default: line]
    #[arg(long, value_enum, hide_possible_values = true, value_name = "line|json")]
    format: Option<Format>,
    #[command(flatten)]
    timeout: TimeoutOption,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    input: Input,
}

/// A JSON object with a rating's fields after its own.
pub(super) fn with_rating(mut object: Value, rating: Rating) -> Value {
    object["rating"] = rating.value().into();
    object["lower_bound"] = rating.is_lower_bound().into();
    object["level"] = rating.level().name().into();
    object["technique"] = rating.technique().into();
    object
}

/// The solution of a puzzle that can be rated.
pub(super) fn solution(puzzle: &Grid, options: &Options) -> std::result::Result<Grid, Refusal> {
    sudoku::check_rated_size(puzzle.shape())?;
    each::only_solution(puzzle, sudoku::solve(puzzle, options))
}

impl Rate {
    pub(super) fn run(&self) -> Result<Status> {
        each::run(self, Vec::new(), self.input.records()?, self.threads, self.timeout)
    }
}

impl Task for Rate {
    fn is_json(&self) -> bool {
        self.format == Some(Format::Json)
    }

    fn reply(&self, puzzle: &Grid, options: &Options, page: &mut Page) -> std::result::Result<(), Refusal> {
        let watch = options.start();
        solution(puzzle, options)?;
        let rating = sudoku::rate_proper(puzzle, &watch)?;
        match self.is_json() {
            true => page.say_json(with_rating(json!({"verdict": "unique"}), rating)),
            false => page.say(format_args!("{rating} {} {}", rating.level(), rating.technique())),
        }
        Ok(())
    }
}
