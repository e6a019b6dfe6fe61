//! `turnback sudoku candidates`.

use super::Input;
use super::batch::{self, Context, Question, Reply};
use super::solve::why_none;
use crate::base::error::Result;
use crate::cli::options::{Format, FormatOption, SearchOptions, ThreadsOption, TimeoutOption};
use crate::cli::output::Status;
use crate::sudoku::{Goal, PROOF, Record, Tally, Variant};
use clap::Args;

#[derive(Args)]
pub(in crate::cli) struct Candidates {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    timeout: TimeoutOption,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl Candidates {
    pub(super) fn run(&self) -> Result<Status> {
        let search = SearchOptions { timeout: self.timeout, threads: self.threads, ..Default::default() };
        Ok(batch::run(self, self.input.records()?, None, &search, self.format.for_side(9))?.status())
    }
}

impl Question for Candidates {
    const SEARCHES: bool = true;

    fn goal(&self) -> Goal {
        PROOF
    }

    fn reply(&self, context: &Context, puzzle: &Variant, record: &Record, _: Tally) -> Reply {
        let (outcome, grid) = (puzzle.candidates(&context.options), puzzle.grid());
        let end = outcome.end;
        let Some(cells) = outcome.answer() else { return Reply::stopped(end) };
        if cells[0].is_empty() {
            return Reply::new("none", Status::No, Some(why_none(puzzle, context.for_suspects(record))));
        }
        let between = if grid.symbols().is_numbers() { "," } else { "" };
        let word = |digits: &Vec<u8>| Vec::from_iter(digits.iter().map(|&it| grid.symbol(it))).join(between);
        let words: Vec<String> = cells.iter().map(word).collect();
        let verdict = if cells.iter().all(|digits| digits.len() == 1) { "unique" } else { "multiple" };
        let mut reply = Reply::new(verdict, Status::Done, None);
        match context.format {
            Format::Line => reply.text = words.join(" "),
            Format::Grid => reply.text = grid.shape().frame(&words),
            Format::Json => drop(reply.json.insert("candidates".into(), words.into())),
        }
        reply
    }
}
