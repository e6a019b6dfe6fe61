//! `turnback sudoku list`.

use super::Input;
use crate::base::error::Result;
use crate::base::outcome::End;
use crate::cli::engine;
use crate::cli::options::{Format, SearchOptions};
use crate::cli::output::{self, Status};
use crate::cli::session::Session;
use crate::cli::strategy::StrategyOption;
use crate::sudoku::{Grid, Variant};
use clap::Args;
use std::io::Write;

#[derive(Args)]
pub(in crate::cli) struct List {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    strategy: StrategyOption<Variant>,
    #[command(flatten)]
    search: SearchOptions,
}

impl List {
    pub(super) fn run(&self) -> Result<Status> {
        let strategy = self.strategy.textbook(&self.search)?;
        let (puzzle, search) = (self.input.one_variant()?, &self.search);
        let format = search.format.for_side(puzzle.grid().shape().side());
        let between = if format == Format::Grid { "\n" } else { "" };
        let render = |grid: &Grid| match format {
            Format::Line => format!("{grid}\n"),
            Format::Grid => format!("{grid:#}\n"),
            Format::Json => format!("{}\n", serde_json::json!({ "solution": grid.to_string() })),
        };
        let status = match strategy {
            Some(strategy) => engine::list(&puzzle, strategy, search, between, render),
            None => self.list_tuned(&puzzle, between, render),
        }?;
        if status == Status::No {
            puzzle.clashes().iter().take(10).for_each(output::note);
        }
        Ok(status)
    }

    fn list_tuned(
        &self,
        puzzle: &Variant,
        between: &str,
        render: impl Fn(&Grid) -> String,
    ) -> Result<Status> {
        let session = Session::start()?;
        let options = session.options(&self.search);
        let (watch, mut solutions, mut out, mut count) =
            (options.start(), puzzle.list(&options), output::stdout(), 0);
        session.with_bar_beside_output(|| {
            for solution in &mut solutions {
                write!(out, "{}{}", if count == 0 { "" } else { between }, render(&solution))?;
                count += 1;
                // On a large grid or with further rules, the next one may be long in coming.
                if puzzle.grid().shape().side() > 16 || count < 100 && !puzzle.rules().is_empty() {
                    out.flush()?;
                }
            }
            out.flush()
        })?;
        output::finish_listing(&watch.finish(count, solutions.end().unwrap_or(End::Complete)), &self.search)
    }
}
