//! `turnback sudoku solve`.

use super::Input;
use super::batch::{self, Context, Page, Question, Reply};
use crate::base::error::Result;
use crate::base::options::Options;
use crate::base::outcome::End;
use crate::cli::options::{Format, SearchOptions};
use crate::cli::output::{Status, status_word};
use crate::cli::strategy::StrategyOption;
use crate::sudoku::stream::Plain;
use crate::sudoku::{self, ANY, Goal, PROOF, Record, Tally, Variant, Verdict};
use clap::Args;
use std::time::Duration;

/// How long the search for a wrong clue may hold up the verdict.
const TIME_FOR_SUSPECTS: Duration = Duration::from_secs(2);

#[derive(Args)]
pub(in crate::cli) struct Solve {
    #[command(flatten)]
    input: Input,
    /// Print any solution, without proving that it is the only one
    #[arg(long)]
    any: bool,
    #[command(flatten)]
    strategy: StrategyOption<Variant>,
    #[command(flatten)]
    search: SearchOptions,
}

impl Solve {
    pub(super) fn run(&self) -> Result<Status> {
        let strategy = self.strategy.textbook(&self.search)?;
        let format = self.search.format.for_side(9);
        Ok(batch::run(self, self.input.records()?, strategy, &self.search, format)?.status())
    }

    fn takes_any(&self) -> bool {
        self.any || self.search.limit.limit == Some(1)
    }
}

impl Question for Solve {
    fn goal(&self) -> Goal {
        if self.takes_any() { ANY } else { PROOF }
    }

    #[inline]
    fn write_plain(&self, page: &mut Page, context: &Context, Plain { line, answer, .. }: Plain) -> bool {
        if answer.count == 0 {
            return false;
        }
        page.out.extend(answer.solution.iter().map(|digit| digit | b'0'));
        if answer.count > 1 {
            page.out.extend(b" multiple");
            page.begin_note(context, line);
            sudoku::write_difference(&mut page.notes, 9, &answer.solution, &answer.other);
            page.notes.push(b'\n');
            page.totals.status = page.totals.status.max(Some(Status::No));
        }
        page.out.push(b'\n');
        true
    }

    fn reply(&self, context: &Context, puzzle: &Variant, record: &Record, tally: Tally) -> Reply {
        let end = tally.stopped.unwrap_or(if self.takes_any() && tally.count > 0 {
            End::Limit
        } else {
            End::Complete
        });
        let verdict = tally.verdict();
        let mut reply = match verdict {
            Verdict::Unique(_) => {
                Reply::new(if self.takes_any() { "solved" } else { "unique" }, Status::Done, None)
            }
            Verdict::Multiple(..) => Reply::new("multiple", Status::No, puzzle.reason(&verdict)),
            Verdict::None => {
                Reply::new("none", Status::No, Some(why_none(puzzle, context.for_suspects(record))))
            }
            Verdict::Undecided => Reply::stopped(end),
        };
        let (solution, is_multiple) = (verdict.solution(), matches!(verdict, Verdict::Multiple(..)));
        match (context.format, solution) {
            (Format::Json, _) => {
                reply.json.insert("puzzle".into(), puzzle.to_line().into());
                reply.json.extend(solution.map(|solution| ("solution".into(), solution.to_string().into())));
                reply.json.insert("status".into(), status_word(end).into());
            }
            (Format::Line, Some(solution)) => {
                reply.text = format!("{solution}{}", if is_multiple { " multiple" } else { "" })
            }
            (Format::Grid, Some(solution)) => {
                reply.text = format!("{solution:#}{}", if is_multiple { "\nmultiple" } else { "" })
            }
            (_, None) => {}
        }
        reply
    }
}

/// Why a puzzle has no solution. Given options to search with, it also looks for the wrong clue.
pub(super) fn why_none(puzzle: &Variant, options: Option<&Options>) -> String {
    let mut reason = puzzle.reason(&Verdict::None).unwrap_or_default();
    let Some(options) = options.filter(|_| puzzle.grid().clues() > 0 && puzzle.clashes().is_empty()) else {
        return reason;
    };
    let time = options.timeout.map_or(TIME_FOR_SUSPECTS, |time| time.min(TIME_FOR_SUSPECTS));
    let suspects = puzzle.suspects(&options.clone().timeout(time));
    let cells = sudoku::name_cells(&suspects.found);
    reason += &match (suspects.found.len(), suspects.end.is_partial()) {
        (0, false) => "; removing one clue is not enough".into(),
        (0, true) => String::new(),
        (1, false) => format!("; removing the clue at {cells} would give it one"),
        (_, false) => format!("; removing any one of the clues at {cells} would give it one"),
        (_, true) => {
            format!("; removing any one of the clues at {cells} would give it one (not all were tried)")
        }
    };
    reason
}
