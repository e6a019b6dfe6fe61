//! What `rate`, `hint`, `minimize` and `canonical` share: a reply to each record, on all threads and in order.

use super::input::Records;
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::outcome::{End, Outcome};
use crate::base::parallel;
use crate::cli::options::{ThreadsOption, TimeoutOption};
use crate::cli::output::{Object, Status, note, note_end, why_stopped};
use crate::cli::session::Session;
use crate::sudoku::{Grid, Record, Verdict};
use serde_json::Value;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};

/// Why a record gets no answer, or not all of one.
pub(super) enum Refusal {
    Invalid(Error),
    /// The verdict, and the reason.
    Improper(&'static str, String),
    Stopped(End),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal::Invalid(error)
    }
}

impl From<End> for Refusal {
    fn from(end: End) -> Refusal {
        Refusal::Stopped(end)
    }
}

/// The solution of a puzzle, given what a search made of it, if it is the only one.
pub(super) fn only_solution(puzzle: &Grid, solved: Outcome<Verdict>) -> std::result::Result<Grid, Refusal> {
    let reason = solved.found.reason(puzzle).unwrap_or_default();
    match solved.found {
        Verdict::Unique(solution) => Ok(solution),
        Verdict::Multiple(..) => Err(Refusal::Improper("multiple", reason)),
        Verdict::None => Err(Refusal::Improper("none", reason)),
        Verdict::Undecided => Err(solved.end.into()),
    }
}

/// The replies to some records, of which the last is being written.
pub(super) struct Page {
    /// Where the record starts in the input.
    pub(super) line: u64,
    text: String,
    notes: Vec<String>,
    pub(super) status: Status,
}

impl Page {
    pub(super) fn has_begun(&self) -> bool {
        !self.text.is_empty()
    }

    pub(super) fn say(&mut self, text: impl Display) {
        writeln!(self.text, "{text}").expect("a string takes any write");
    }

    /// Writes a JSON object with the record's line, and then these fields.
    pub(super) fn say_json(&mut self, fields: Value) {
        let mut object = Object::from_iter([("line".into(), self.line.into())]);
        if let Value::Object(fields) = fields {
            object.extend(fields);
        }
        self.say(Value::from(object));
    }
}

/// What a verb makes of each puzzle.
pub(super) trait Task: Sync {
    /// How many records of a file a thread takes at once.
    const AT_ONCE: usize = 1;

    fn is_json(&self) -> bool;

    /// `options` are for this puzzle alone.
    fn reply(&self, puzzle: &Grid, options: &Options, page: &mut Page) -> std::result::Result<(), Refusal>;

    /// Writes the word that stands for a reply, unless the format is JSON.
    fn refuse(&self, word: &str, page: &mut Page) {
        page.say(word);
    }
}

/// Replies to the records that were `read` already, and then to the rest.
pub(super) fn run<T: Task>(
    task: &T,
    read: Vec<Record>,
    mut records: Records,
    threads: ThreadsOption,
    timeout: TimeoutOption,
) -> Result<Status> {
    let (name, session) = (records.name.clone(), Session::start()?);
    let (options, control) = (session.options_of(threads, timeout), &session.control);
    let (mut read, mut failure, mut status) = (read.into_iter(), None, Status::Done);
    // From a pipe, a record must not wait for the next.
    let at_once = if records.size.is_some() { T::AT_ONCE } else { 1 };
    let jobs = std::iter::from_fn(|| {
        let mut job = Vec::from_iter(read.next());
        while job.len() < at_once && failure.is_none() && !control.is_cancelled() {
            match records.next() {
                Some(Ok(record)) => job.push(record),
                Some(Err(error)) => failure = Some(error),
                None => break,
            }
        }
        records.size.inspect(|&size| control.report(records.reader.position() as f64 / size.max(1) as f64));
        (!job.is_empty()).then_some(job)
    });
    let alone = options.clone().threads(1);
    let work = |_: &mut (), job: Vec<Record>| {
        let mut page = Page { line: 0, text: String::new(), notes: Vec::new(), status: Status::Done };
        job.into_iter().for_each(|record| answer(task, record, &name, &alone, &mut page));
        page
    };
    let print = |page: Page| {
        page.notes.iter().for_each(note);
        status = status.max(page.status);
        io::stdout().write_all(page.text.as_bytes())
    };
    session.with_bar_beside_output(|| parallel::ordered(options.thread_count(), jobs, || (), work, print))?;
    let end = if control.is_cancelled() { End::Cancelled } else { End::Complete };
    failure.map_or_else(|| Ok(status.max(note_end(end))), Err)
}

fn answer(task: &impl Task, record: Record, name: &str, options: &Options, page: &mut Page) {
    page.line = record.line;
    let placed = |reason: &dyn Display| format!("{name}: line {}: {reason}", record.line);
    let (word, reason, status) = match record.puzzle.as_ref().map(|puzzle| task.reply(puzzle, options, page))
    {
        Ok(Ok(())) => return,
        Err(unreadable) => ("invalid", unreadable.to_string(), Status::Bad),
        Ok(Err(Refusal::Invalid(error))) => ("invalid", placed(&error), Status::Bad),
        Ok(Err(Refusal::Improper(verdict, reason))) => (verdict, placed(&reason), Status::No),
        Ok(Err(Refusal::Stopped(end))) => {
            let why = why_stopped(end).unwrap_or_default();
            ("stopped", placed(&format_args!("stopped: {why}")), Status::Partial)
        }
    };
    match task.is_json() {
        true => page.say_json(serde_json::json!({"verdict": word, "reason": reason})),
        false => task.refuse(word, page),
    }
    page.status = page.status.max(status);
    // An interrupt is told once, at the end.
    page.notes.extend((!options.control.is_cancelled()).then_some(reason));
}
