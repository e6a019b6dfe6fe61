//! `turnback sudoku canonical`.

use super::Input;
use super::each::{self, Page, Refusal, Task};
use crate::base::error::Result;
use crate::base::options::Options;
use crate::cli::options::{Format, ThreadsOption, TimeoutOption};
use crate::cli::output::Status;
use crate::sudoku::{self, Grid};
use clap::Args;
use serde_json::json;

#[derive(Args)]
pub(in crate::cli) struct Canonical {
    /// How results are written
    #[arg(
        long,
        value_enum,
        hide_possible_values = true,
        value_name = "line|grid|json",
        default_value = "line"
    )]
    format: Format,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    input: Input,
}

impl Canonical {
    pub(super) fn run(&self) -> Result<Status> {
        each::run(self, Vec::new(), self.input.records()?, self.threads, TimeoutOption::default())
    }
}

impl Task for Canonical {
    const AT_ONCE: usize = 32;

    fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    fn reply(&self, puzzle: &Grid, options: &Options, page: &mut Page) -> std::result::Result<(), Refusal> {
        options.start().check()?;
        let canonical = sudoku::canonical(puzzle)?;
        match self.format {
            Format::Line => page.say(canonical),
            Format::Grid => page.say(format_args!("{canonical:#}\n")),
            Format::Json => {
                page.say_json(json!({"puzzle": puzzle.to_string(), "canonical": canonical.to_string()}))
            }
        }
        Ok(())
    }
}
