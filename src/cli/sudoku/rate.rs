//! `turnback sudoku rate`.

use super::Input;
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::outcome::End;
use crate::base::parallel;
use crate::cli::options::{Format, ThreadsOption};
use crate::cli::output::{Object, Status, note, note_end};
use crate::cli::session::Session;
use crate::sudoku::{self, Grid, Rating, Record, Verdict};
use clap::Args;
use serde_json::Value;
use std::io::{self, Write};

#[derive(Args)]
pub(in crate::cli) struct Rate {
    #[command(flatten)]
    input: Input,
    /// One line for each puzzle, or one JSON object [default: line]
    #[arg(long, value_enum, hide_possible_values = true, value_name = "line|json")]
    format: Option<Format>,
    #[command(flatten)]
    threads: ThreadsOption,
}

/// Why a puzzle gets no rating and no hint.
pub(super) struct Refusal {
    verdict: &'static str,
    reason: Error,
    status: Status,
}

impl Refusal {
    /// Refuses a puzzle that is too large, or has not exactly one solution. `place` says where it stands.
    pub(super) fn check(puzzle: &Grid, place: impl Fn() -> String) -> std::result::Result<(), Refusal> {
        sudoku::check_rated_size(puzzle.shape()).map_err(|error| Refusal::invalid(error.at(place())))?;
        let verdict = sudoku::solve(puzzle, &Options::new()).found;
        let Some(reason) = verdict.reason(puzzle) else { return Ok(()) };
        let verdict = if verdict == Verdict::None { "none" } else { "multiple" };
        Err(Refusal { verdict, reason: Error::input(reason).at(place()), status: Status::No })
    }

    fn invalid(reason: Error) -> Refusal {
        Refusal { verdict: "invalid", reason, status: Status::Bad }
    }

    /// Prints the verdict, after `object`'s fields if the format is JSON, and tells the reason.
    pub(super) fn print(&self, object: Option<Object>) -> Result<Status> {
        note(&self.reason);
        match object {
            Some(mut object) => {
                object.insert("verdict".into(), self.verdict.into());
                object.insert("reason".into(), self.reason.to_string().into());
                writeln!(io::stdout(), "{}", Value::from(object))?;
            }
            None => writeln!(io::stdout(), "{}", self.verdict)?,
        }
        Ok(self.status)
    }
}

pub(super) fn add_rating(object: &mut Object, rating: Rating) {
    object.insert("rating".into(), rating.value().into());
    object.insert("lower_bound".into(), rating.is_lower_bound().into());
    object.insert("level".into(), rating.level().name().into());
    object.insert("technique".into(), rating.technique().into());
}

impl Rate {
    pub(super) fn run(&self) -> Result<Status> {
        let (mut records, session) = (self.input.records()?, Session::start()?);
        let (name, control) = (records.name.clone(), &session.control);
        let (mut status, mut end) = (Status::Done, End::Complete);
        let read = std::iter::from_fn(|| {
            let record = records.next()?;
            records
                .size
                .inspect(|&size| control.report(records.reader.position() as f64 / size.max(1) as f64));
            end = if control.is_cancelled() { End::Cancelled } else { end };
            (end == End::Complete).then_some(record)
        });
        let rate = |_: &mut (), record: Result<Record>| {
            let Record { line, puzzle, .. } = record?;
            let rating = puzzle.map_err(Refusal::invalid).and_then(|puzzle| {
                Refusal::check(&puzzle, || format!("{name}: line {line}"))?;
                sudoku::rate_proper(&puzzle).map_err(Refusal::invalid)
            });
            Ok((line, rating))
        };
        let print = |rated: Result<(u64, std::result::Result<Rating, Refusal>)>| {
            let (line, rating) = rated?;
            let object = (self.format == Some(Format::Json))
                .then(|| Object::from_iter([("line".into(), line.into())]));
            match (rating, object) {
                (Err(refusal), object) => status = status.max(refusal.print(object)?),
                (Ok(rating), None) => {
                    writeln!(io::stdout(), "{rating} {} {}", rating.level(), rating.technique())?
                }
                (Ok(rating), Some(mut object)) => {
                    object.insert("verdict".into(), "unique".into());
                    add_rating(&mut object, rating);
                    writeln!(io::stdout(), "{}", Value::from(object))?;
                }
            }
            Ok::<(), Error>(())
        };
        let threads = session.options_of(self.threads, Default::default()).thread_count();
        session.with_bar_beside_output(|| parallel::ordered(threads, read, || (), rate, print))?;
        Ok(status.max(note_end(end)))
    }
}
