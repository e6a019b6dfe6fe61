//! Judging another program's output.

mod answers;
mod style;

use super::rules::{Broken, Fault, verify_queens};
use super::{Board, Job, count, read};
use crate::base::error::{Error, Result};
use crate::tools::report::{Report, Tally};
use crate::{End, Options, Outcome};
use answers::Answer;
use std::io::Read;
use std::mem::discriminant;
use std::ops::ControlFlow;
use style::Style;

/// Up to this side, counting all solutions to say how many are missing takes about a second at most.
const MAX_COUNTED_SIDE: usize = 18;

/// A check of the placements that a program printed: as columns from 0 or 1, as pairs, drawn, or as JSON.
///
/// ```
/// let check = turnback::queens::Check::new().all(4);
/// let report = check.run("[2, 4, 1, 3]".as_bytes(), &turnback::Options::new())?.found;
/// assert!(!report.passed());
/// assert_eq!(report.missing.unwrap().first()[0].answer, "3 1 4 2");
/// # Ok::<(), turnback::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Check {
    all: Option<usize>,
    board: Option<Board>,
}

impl Check {
    /// Asks only that each placement be valid, on a board of its own size.
    pub fn new() -> Self {
        Check::default()
    }

    /// Asks also for every solution of side `n`, once each and in any order.
    pub fn all(self, n: usize) -> Self {
        Check { all: Some(n), ..self }
    }

    /// Asks that the placements complete this board; with [`all`](Self::all), for every way to do so.
    pub fn board(self, board: &Board) -> Self {
        Check { board: Some(board.clone()), ..self }
    }

    /// Reads and judges up to 1 GiB of output, in time linear in its length.
    ///
    /// # Errors
    /// If the output cannot be read, or has no placement though not all were asked for; or if all are
    /// asked for on an empty board above [`MAX_COUNT_SIDE`](super::MAX_COUNT_SIDE).
    pub fn run(&self, output: impl Read, options: &Options) -> Result<Outcome<Report>> {
        let (to_list, watch) = (self.board_to_list()?, options.start());
        let mut tally = Tally::new(to_list.is_some());
        let text = match read::text(output, &watch)? {
            Ok(text) => text,
            Err(end) => return Ok(watch.finish(tally.finish(true), end)),
        };
        let text = read::items::plain(&text);
        let style = Style::of(&text, self.side());

        let (mut passed_over, mut previous) = (Vec::new(), None);
        let stopped = answers::read(&text, &style, &mut passed_over, |line, answer| {
            let form = discriminant(&answer);
            match self.judge(&answer, style.base) {
                // A program may print each solution twice over: as a list, and drawn.
                Ok(columns)
                    if previous.take().is_some_and(|(other, same)| other != form && same == columns) => {}
                Ok(columns) => {
                    let key = || columns.iter().map(|&column| column as u16).collect::<Box<[u16]>>();
                    tally.valid(line, key, || {
                        listed(columns.iter().map(|&column| column as i32 + style.base))
                    });
                    previous = Some((form, columns));
                }
                Err(reason) => tally.invalid(line, || (written(&answer), reason)),
            }
            watch.check().map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        let mut end = stopped.break_value().unwrap_or(End::Complete);
        if tally.answers() == 0 && to_list.is_none() {
            return Err(Error::input(
                "there is no placement to check; one looks like 1 3 0 2, or a drawn board",
            ));
        }
        match passed_over[..] {
            [] => {}
            [line] => tally.note(format!("line {line} holds no placement, and was passed over")),
            [line, ..] => tally.note(format!(
                "{} lines hold no placement, and were passed over; the first is line {line}",
                passed_over.len()
            )),
        }

        if let Some(board) = to_list.filter(|_| end == End::Complete) {
            let timeout = options.timeout.map(|time| time.saturating_sub(watch.elapsed()));
            end = find_missing(
                &mut tally,
                &board,
                style.base,
                &Options { limit: None, timeout, ..options.clone() },
            );
        }
        Ok(watch.finish(tally.finish(end.is_partial()), end))
    }

    fn side(&self) -> Option<usize> {
        self.all.or(self.board.as_ref().map(Board::side))
    }

    /// The board whose every solution is asked for.
    fn board_to_list(&self) -> Result<Option<Board>> {
        match (self.all, &self.board) {
            (None, _) => Ok(None),
            (Some(n), None) => Job::new(n, false).and_then(|_| Board::new(n)).map(Some),
            (Some(n), Some(board)) if n == board.side() => Ok(Some(board.clone())),
            (Some(n), Some(board)) => Err(Error::input(format!(
                "all solutions of side {n} are asked for, but the board's is {}",
                board.side()
            ))),
        }
    }

    /// The columns of a valid answer, from 0; or why it is invalid, in the answer's own numbers.
    fn judge(&self, answer: &Answer, base: i32) -> std::result::Result<Vec<u32>, String> {
        match answer {
            Answer::Columns(columns) => {
                self.judge_queens((base..).zip(columns).map(|(r, &c)| [r, c]), columns.len(), base)
            }
            Answer::Squares(squares) => self.judge_queens(squares.iter().copied(), squares.len(), base),
            Answer::Drawing(rows) => {
                let (height, side) = (rows.len(), self.side().unwrap_or(rows.len()));
                for (row, squares) in (base..).zip(rows) {
                    match (squares.len(), squares.iter().filter(|&&is_queen| is_queen).count()) {
                        (width, _) if width != height => {
                            return Err(format!("the board is {height} high, but row {row} is {width} wide"));
                        }
                        (width, _) if width != side => {
                            return Err(format!("the board's side is {width}, not {side}"));
                        }
                        (_, 0) => return Err(format!("row {row} has no queen")),
                        (_, 1) => {}
                        (_, queens) => return Err(format!("row {row} has {queens} queens")),
                    }
                }
                let columns = rows
                    .iter()
                    .map(|row| base + row.iter().take_while(|&&is_queen| !is_queen).count() as i32);
                self.judge(&Answer::Columns(columns.collect()), base)
            }
            Answer::Garbled(_) => Err("this cannot be read as a placement".into()),
        }
    }

    fn judge_queens(
        &self,
        queens: impl Iterator<Item = [i32; 2]> + Clone,
        count: usize,
        base: i32,
    ) -> std::result::Result<Vec<u32>, String> {
        let (side, describe) = (self.side().unwrap_or(count), |fault: Fault| fault.describe(base as usize));
        if count != side {
            return Err(describe(Fault(Broken::Size { queens: count, side })));
        }
        if let Some([row, column]) = queens.clone().find(|&[row, column]| row.min(column) < base) {
            return Err(format!(
                "the queen at row {row}, column {column} is off the board, which starts at {base}"
            ));
        }
        let queens = queens.map(|[row, column]| ((row - base) as usize, (column - base) as usize));
        verify_queens(side, queens.clone()).map_err(describe)?;
        let mut columns = vec![0; side];
        queens.for_each(|(row, column)| columns[row] = column as u32);
        if let Some(board) = &self.board {
            board
                .verify(&columns.iter().map(|&column| column as usize).collect::<Vec<_>>())
                .map_err(describe)?;
        }
        Ok(columns)
    }
}

fn find_missing(tally: &mut Tally<Box<[u16]>>, board: &Board, base: i32, options: &Options) -> End {
    let mut solutions = board.solutions(options);
    tally.find_missing(
        solutions.by_ref().map(|columns| columns.iter().map(|&column| column as u16).collect()),
        || {
            let is_quick = board.is_empty() && board.side() <= MAX_COUNTED_SIDE;
            is_quick.then(|| count(board.side(), options).ok()?.answer())?.map(Into::into)
        },
        |columns| listed(columns.iter().map(|&column| i32::from(column) + base)),
    );
    solutions.end().unwrap_or(End::Complete)
}

/// The first of some things, which is more than a report shows.
fn listed(things: impl Iterator<Item: ToString>) -> String {
    things.take(200).map(|thing| thing.to_string()).collect::<Vec<_>>().join(" ")
}

/// An answer on one line.
fn written(answer: &Answer) -> String {
    let drawn =
        |row: &Vec<bool>| row.iter().map(|&is_queen| if is_queen { 'Q' } else { '.' }).collect::<String>();
    match answer {
        Answer::Columns(columns) => listed(columns.iter()),
        Answer::Squares(squares) => listed(squares.iter().map(|[row, column]| format!("({row}, {column})"))),
        Answer::Drawing(rows) => listed(rows.iter().map(drawn)),
        Answer::Garbled(text) => text.clone(),
    }
}
