//! What `solve`, `count`, `check` and `candidates` share: one answer for each record, with its reason beside it.

use super::input::Records;
use crate::base::error::{ErrorKind, Result};
use crate::base::options::{Control, Options};
use crate::base::outcome::{End, Stats};
use crate::cli::options::{Format, SearchOptions};
use crate::cli::output::{self, Object, Status, note};
use crate::cli::session::Session;
use crate::sudoku::stream::{self, Plain, Searcher, Stream};
use crate::sudoku::{Goal, Record, Tally, Variant};
use serde_json::Value;
use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

/// What one verb makes of the answers.
pub(super) trait Question: Sync {
    const NEEDS_STATED_SOLUTIONS: bool = false;
    const HAS_VERDICT: bool = true;
    /// Whether `reply` does its own search, and wants no tally.
    const SEARCHES: bool = false;

    fn goal(&self) -> Goal;

    /// Writes the answer to a plain 9x9 in the `line` format, if it is a common one.
    fn write_plain(&self, _: &mut Page, _: &Context, _: Plain) -> bool {
        false
    }

    fn reply(&self, context: &Context, puzzle: &Variant, record: &Record, tally: Tally) -> Reply;
}

pub(super) struct Context {
    name: String,
    pub(super) format: Format,
    /// For the search of one puzzle.
    pub(super) options: Options,
    /// The line of the first record, which gets a fuller explanation.
    first_line: Option<u64>,
    wants_stats: bool,
    /// Whether notes go where the answers do. Else a page's notes follow it, and timing decides where pages end.
    is_one_stream: bool,
}

impl Context {
    /// The options with which to look for a record's wrong clue, if it is worth the time.
    pub(super) fn for_suspects(&self, record: &Record) -> Option<&Options> {
        (self.first_line == Some(record.line)).then_some(&self.options)
    }
}

/// The answer to one record.
pub(super) struct Reply {
    /// What `check` sums up, and JSON calls the verdict.
    pub(super) word: &'static str,
    /// For the `line` and `grid` formats.
    pub(super) text: String,
    pub(super) json: Object,
    pub(super) reason: Option<String>,
    pub(super) status: Status,
}

impl Reply {
    pub(super) fn new(word: &'static str, status: Status, reason: Option<String>) -> Reply {
        Reply { word, text: word.into(), json: Object::new(), reason, status }
    }

    pub(super) fn stopped(end: End) -> Reply {
        Reply::new("stopped", Status::Partial, output::why_stopped(end).map(|why| format!("stopped: {why}")))
    }
}

/// Sums over the records.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) status: Option<Status>,
    /// How often each [`Reply::word`] was given. Of plain answers, only `check` counts its own.
    words: Vec<(&'static str, u64)>,
    solutions: u128,
    stats: Stats,
    was_interrupted: bool,
}

impl Totals {
    pub(super) fn status(&self) -> Status {
        self.status.unwrap_or(Status::Done)
    }

    pub(super) fn times(&self, word: &str) -> u64 {
        self.words.iter().find(|(known, _)| *known == word).map_or(0, |&(_, times)| times)
    }

    pub(super) fn add_word(&mut self, word: &'static str, times: u64) {
        match self.words.iter_mut().find(|(known, _)| *known == word) {
            Some((_, total)) => *total += times,
            None => self.words.push((word, times)),
        }
    }

    fn absorb(&mut self, part: Totals) {
        self.status = self.status.max(part.status);
        part.words.into_iter().for_each(|(word, times)| self.add_word(word, times));
        self.solutions += part.solutions;
        self.stats.absorb(&part.stats);
        self.was_interrupted |= part.was_interrupted;
    }
}

/// The answers to one batch.
#[derive(Default)]
pub(super) struct Page {
    pub(super) out: Vec<u8>,
    pub(super) notes: Vec<u8>,
    pub(super) totals: Totals,
}

impl Page {
    /// Starts a line for standard error.
    pub(super) fn begin_note(&mut self, context: &Context, line: u64) {
        self.notes.extend(context.name.as_bytes());
        self.notes.extend(b": line ");
        push_number(&mut self.notes, line);
        self.notes.extend(b": ");
    }

    #[inline]
    fn end_record(&mut self, context: &Context) {
        if context.is_one_stream && !self.notes.is_empty() {
            self.out.append(&mut self.notes);
        }
    }
}

/// Several times as fast as `write!`.
#[inline]
pub(super) fn push_number(out: &mut Vec<u8>, number: u64) {
    if number >= 10 {
        push_number(out, number / 10);
    }
    out.push(b'0' + (number % 10) as u8);
}

fn push_line(out: &mut Vec<u8>, text: impl Display) {
    writeln!(out, "{text}").expect("a vector takes any write");
}

impl<Q: Question> stream::Writer for (Context, &Q) {
    type Page = Page;

    #[inline]
    fn write_plain(&self, page: &mut Page, plain: Plain) -> bool {
        let ((context, question), answer) = (self, plain.answer);
        let is_written = context.format == Format::Line
            && answer.stopped.is_none()
            && question.write_plain(page, context, plain);
        page.totals.solutions += u128::from(if is_written { answer.count } else { 0 });
        page.end_record(context);
        is_written
    }

    fn write(&self, page: &mut Page, record: Record, mut tally: Tally) {
        let (context, question) = self;
        let (stats, is_unique) = (tally.stats.take(), tally.count == 1 && question.goal().limit != Some(1));
        page.totals.solutions += u128::from(tally.count);
        let reply = match record.as_variant() {
            Ok(puzzle) => question.reply(context, &puzzle, &record, tally),
            Err(error) => {
                push_line(&mut page.notes, format_args!("{}: {error}", context.name));
                let json = Object::from_iter([
                    ("status".into(), "invalid".into()),
                    ("reason".into(), error.to_string().into()),
                ]);
                Reply { json, ..Reply::new("invalid", Status::Bad, None) }
            }
        };
        // An interrupt is told once, at the end.
        let is_interrupted = reply.status == Status::Partial && context.options.control.is_cancelled();
        if let Some(reason) = reply.reason.as_ref().filter(|_| !is_interrupted) {
            page.begin_note(context, record.line);
            push_line(&mut page.notes, reason);
        }
        let is_doubtful = || !is_unique && !["unique", "stopped"].contains(&reply.word);
        let warning = record.variant.as_ref().and_then(|it| it.caveat()).filter(|_| is_doubtful());
        if let Some(warning) = warning {
            page.begin_note(context, record.line);
            push_line(&mut page.notes, format_args!("warning: {warning}"));
        }
        match context.format {
            Format::Line => push_line(&mut page.out, &reply.text),
            Format::Grid => push_line(&mut page.out, format_args!("\n{}", reply.text)),
            Format::Json => {
                let mut json = Object::from_iter([("line".into(), record.line.into())]);
                json.extend(Q::HAS_VERDICT.then(|| ("verdict".into(), reply.word.into())));
                json.extend(reply.json);
                json.extend(reply.reason.map(|reason| ("reason".into(), reason.into())));
                json.extend(warning.map(|warning| ("warning".into(), warning.into())));
                stats
                    .iter()
                    .filter(|_| context.wants_stats)
                    .for_each(|stats| output::add_stats(&mut json, stats));
                push_line(&mut page.out, Value::from(json));
            }
        }
        page.end_record(context);
        let totals = &mut page.totals;
        totals.add_word(reply.word, 1);
        totals.status = totals.status.max(Some(reply.status));
        totals.was_interrupted |= is_interrupted;
        stats.inspect(|stats| totals.stats.absorb(stats));
    }
}

/// Answers every record, by a textbook strategy or else by the tuned code.
pub(super) fn run<Q: Question>(
    question: &Q,
    input: Records,
    strategy: Option<&str>,
    search: &SearchOptions,
    format: Format,
) -> Result<Totals> {
    let Records { mut reader, name, size, file } = input;
    let (session, started, goal) = (Session::start()?, Instant::now(), question.goal());
    let is_single = reader.has_one_record(&session.control);
    let first_line = reader.ready().front().map(|record| record.line);
    let all = session.options(search);
    // The threads go to the one puzzle, or to the many.
    let mut one = all.clone().threads(1).control(&Control::new());
    one.control.cancelled = session.control.cancelled.clone();
    let (for_puzzle, for_stream) = if is_single { (&all, &one) } else { (&one, &all) };
    let textbook =
        strategy.map(|name| move |puzzle: &Variant| Tally::by_textbook(puzzle, name, goal, for_puzzle));
    let count = |puzzle: &Variant| Tally::counted(puzzle.count(&all));
    let searcher: Option<Searcher> = match &textbook {
        Some(textbook) => Some(textbook),
        None if Q::SEARCHES => Some(&|_| Tally::default()),
        None if is_single && !goal.solutions && !Q::NEEDS_STATED_SOLUTIONS => Some(&count),
        None => None,
    };
    let has_own_stats = searcher.is_some() && format == Format::Json;
    let needs_solutions = Q::NEEDS_STATED_SOLUTIONS;
    let stream = Stream {
        reader,
        size,
        file,
        goal,
        searcher,
        needs_solutions,
        options: for_stream,
        for_variant: for_puzzle,
    };

    let (mut totals, mut skipped) = (Totals::default(), usize::from(format == Format::Grid));
    let send = |page: &mut Page| {
        // Drawings have an empty line before them, but for the first.
        if !page.out.is_empty() {
            let mut write = || io::stdout().write_all(&page.out[std::mem::take(&mut skipped)..]);
            // Many puzzles have a bar only if their output goes elsewhere, and each page would redraw it.
            if is_single { output::beside_bar(write) } else { write() }?;
        }
        if let Some(notes) = page.notes.strip_suffix(b"\n") {
            note(str::from_utf8(notes).expect("notes are written as text"));
        }
        totals.absorb(std::mem::take(&mut page.totals));
        page.out.clear();
        page.notes.clear();
        Ok(())
    };
    let context = Context {
        name: name.clone(),
        format,
        options: for_puzzle.clone(),
        first_line,
        wants_stats: search.stats,
        is_one_stream: output::is_one_stream(),
    };
    let work = || stream.run(&(context, question), send);
    let end = if is_single { session.with_bar(work) } else { session.with_bar_beside_output(work) };
    let end =
        end.map_err(|error| if matches!(error.kind(), ErrorKind::Io(_)) { error } else { error.at(&name) })?;

    if search.stats && !has_own_stats {
        output::note_stats(totals.solutions, &Stats { elapsed: started.elapsed(), ..totals.stats.clone() });
    }
    if totals.was_interrupted || end == End::Cancelled {
        note("stopped: interrupted; the result is partial");
        totals.status = totals.status.max(Some(Status::Partial));
    }
    Ok(totals)
}
