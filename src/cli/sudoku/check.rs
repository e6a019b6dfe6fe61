//! `turnback sudoku check`.

use super::Input;
use super::batch::{self, Context, Page, Question, Reply};
use super::solve::why_none;
use crate::base::error::Result;
use crate::cli::options::{Format, FormatOption, SearchOptions, ThreadsOption, TimeoutOption};
use crate::cli::output::{Status, note};
use crate::sudoku::stream::Plain;
use crate::sudoku::{Flaw, Goal, PROOF, Record, Tally, Variant, Verdict};
use clap::Args;

#[derive(Args)]
pub(in crate::cli) struct Check {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    timeout: TimeoutOption,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl Check {
    pub(super) fn run(&self) -> Result<Status> {
        let search =
            SearchOptions { timeout: self.timeout, threads: self.threads, ..SearchOptions::default() };
        let format = if self.format.is_json() { Format::Json } else { Format::Line };
        let totals = batch::run(self, self.input.records()?, None, &search, format)?;
        let sums = ["solved", "unique", "multiple", "wrong", "none", "invalid", "stopped"]
            .map(|word| (totals.times(word), word));
        let is_shown =
            |&&(times, word): &&(u64, &str)| times > 0 || ["unique", "multiple", "wrong"].contains(&word);
        let shown: Vec<_> =
            sums.iter().filter(is_shown).map(|(times, word)| format!("{times} {word}")).collect();
        note(format_args!(
            "checked {}: {}",
            sums.iter().map(|(times, _)| times).sum::<u64>(),
            shown.join(", ")
        ));
        Ok(totals.status())
    }
}

impl Question for Check {
    const NEEDS_STATED_SOLUTIONS: bool = true;

    fn goal(&self) -> Goal {
        PROOF
    }

    fn write_plain(&self, page: &mut Page, _: &Context, Plain { answer, stated, .. }: Plain) -> bool {
        let is_right = answer.count == 1 && stated.is_none_or(|stated| *stated == answer.solution);
        if is_right {
            page.out.extend(b"unique\n");
            page.totals.add_word("unique", 1);
        }
        is_right
    }

    fn reply(&self, context: &Context, puzzle: &Variant, record: &Record, tally: Tally) -> Reply {
        let is_filled = !puzzle.grid().digits().contains(&0);
        let (subject, flaws) = match &record.solution {
            Some(Err(error)) => {
                let reason = format!("the stated solution cannot be read ({error})");
                return Reply::new("invalid", Status::Bad, Some(reason));
            }
            Some(Ok(solution))
                if !solution.digits().contains(&0)
                    && solution.clashes().is_empty()
                    && puzzle.rules().is_empty() =>
            {
                ("the stated solution is a valid grid, but contradicts the clues", puzzle.check(solution))
            }
            Some(Ok(solution)) => ("the stated solution is wrong", puzzle.check(solution)),
            None if is_filled => ("the grid is wrong", puzzle.check(puzzle.grid())),
            None => ("", Vec::new()),
        };
        if !flaws.is_empty() {
            return Reply::new("wrong", Status::No, Some(format!("{subject}: {}", Flaw::join(&flaws))));
        }
        if let Some(end) = tally.stopped {
            return Reply::stopped(end);
        }
        match tally.verdict() {
            Verdict::Unique(_) => Reply::new(if is_filled { "solved" } else { "unique" }, Status::Done, None),
            Verdict::None => {
                Reply::new("none", Status::No, Some(why_none(puzzle, context.for_suspects(record))))
            }
            multiple => Reply::new("multiple", Status::No, puzzle.reason(&multiple)),
        }
    }
}
