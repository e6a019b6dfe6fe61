//! `turnback sudoku count`.

use super::Input;
use super::batch::{self, Context, Page, Question, Reply, push_number};
use super::solve::why_none;
use crate::base::error::Result;
use crate::base::outcome::End;
use crate::cli::engine;
use crate::cli::long_run::LongRunOptions;
use crate::cli::options::{Format, SearchOptions};
use crate::cli::output::{Status, count_object, count_text};
use crate::cli::strategy::StrategyOption;
use crate::sudoku::stream::Plain;
use crate::sudoku::{Goal, Record, Tally, Variant};
use clap::Args;

#[derive(Args)]
pub(in crate::cli) struct Count {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    strategy: StrategyOption<Variant>,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    long: LongRunOptions,
}

impl Count {
    pub(super) fn run(&self) -> Result<Status> {
        if self.long != LongRunOptions::default() {
            // Saved work must mean the same in every release, which only the textbook trees promise.
            let strategy = self.strategy.textbook(&SearchOptions::default())?.unwrap_or("fewest");
            return engine::count(&self.input.one_variant()?, strategy, &self.long, &self.search);
        }
        let strategy = self.strategy.textbook(&self.search)?;
        let format = if self.search.format.is_json() { Format::Json } else { Format::Line };
        Ok(batch::run(self, self.input.records()?, strategy, &self.search, format)?.status())
    }
}

impl Question for Count {
    const HAS_VERDICT: bool = false;

    fn goal(&self) -> Goal {
        Goal::counting(self.search.limit.limit)
    }

    #[inline]
    fn write_plain(&self, page: &mut Page, _: &Context, Plain { answer, .. }: Plain) -> bool {
        push_number(&mut page.out, answer.count);
        if Some(answer.count) == self.search.limit.limit {
            page.out.push(b'+');
        }
        page.out.push(b'\n');
        true
    }

    fn reply(&self, context: &Context, puzzle: &Variant, record: &Record, tally: Tally) -> Reply {
        let is_at_limit = Some(tally.count) == self.search.limit.limit;
        let end = tally.stopped.unwrap_or(if is_at_limit { End::Limit } else { End::Complete });
        let why_none =
            || context.for_suspects(record).filter(|_| tally.count == 0).map(|it| why_none(puzzle, Some(it)));
        let reply =
            tally.stopped.map_or_else(|| Reply::new("counted", Status::Done, why_none()), Reply::stopped);
        match context.format {
            Format::Json => Reply { json: count_object(tally.count, end, None), ..reply },
            Format::Line | Format::Grid => Reply { text: count_text(tally.count, end), ..reply },
        }
    }
}
