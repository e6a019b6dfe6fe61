//! Reads puzzles from the files that people have. docs/sudoku-files.md states the rules.
//!
//! ```text
//! lines - parser -+- xml      OpenSudoku
//!                 +- table    a column under a header -+
//!                 +- nested   JSON and Python lists    +- whole   a puzzle in one piece -+
//!                 +- line     any other line ----------+                                 +- cells
//!                               +- stack, division: rows of grids -----------------------+
//! ```
//!
//! Whatever looks like a puzzle becomes exactly one record, sound or not. Nothing is padded, cut or
//! borrowed to make it fit. `quick` is a short cut for lines that look like the one before.

mod brackets;
mod cells;
mod division;
mod feed;
mod fields;
mod frame;
mod line;
mod nested;
mod parser;
mod quick;
mod row;
mod stack;
mod table;
#[cfg(test)]
mod tests;
mod whole;
mod words;
mod xml;

use super::{Grid, Shape, Symbols};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::options::Control;
use crate::base::simd::Level;

use crate::base::text::{Lines, decoded};
use feed::Feed;
use parser::{Found, Parser};
pub(crate) use quick::Skimmed;
use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};
use std::ops::Range;
use std::str::FromStr;

/// What a file cannot always say for itself. The usual layouts need none of it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Layout {
    pub(crate) shape: Option<Shape>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) column: Option<String>,
}

impl Layout {
    /// Nothing is said, so everything is read from the file.
    pub fn new() -> Self {
        Layout::default()
    }

    /// Every puzzle has boxes of this shape.
    pub fn shape(self, shape: Shape) -> Self {
        Layout { shape: Some(shape), ..self }
    }

    /// Every puzzle is written in these symbols.
    pub fn symbols(self, symbols: Symbols) -> Self {
        Layout { symbols: Some(symbols), ..self }
    }

    /// The puzzles are in the table column, or under the JSON key, of this name; or in the column of
    /// this number, from 1.
    pub fn column(self, name: impl Into<String>) -> Self {
        Layout { column: Some(name.into()), ..self }
    }

    /// Reads a text that holds exactly one puzzle, in any layout.
    pub fn parse(&self, text: &str) -> Result<Grid> {
        Reader::new(text.as_bytes(), self.clone()).only()?.puzzle
    }
}

impl FromStr for Grid {
    type Err = Error;

    /// Reads exactly one puzzle, in any layout that a [`Reader`] takes.
    fn from_str(text: &str) -> Result<Grid> {
        Layout::new().parse(text)
    }
}

/// One puzzle of a file, sound or damaged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The puzzle, or what is wrong with it and where.
    pub puzzle: Result<Grid>,
    /// The solution that the file states beside it, if any. It is read, not checked.
    pub solution: Option<Result<Grid>>,
}

impl Record {
    fn new(line: u64, puzzle: Result<Grid>) -> Record {
        Record { line, puzzle, solution: None }
    }

    fn invalid(line: u64, why: impl fmt::Display) -> Record {
        Record::new(line, Err(fault(line, why)))
    }
}

fn fault(line: u64, why: impl fmt::Display) -> Error {
    Error::input(format!("line {line}: {why}"))
}

/// The records of a file in any usual layout, in order and in bounded memory.
///
/// A damaged puzzle is a record like any other, and reading goes on. An `Err` item is the last: the
/// input failed, is binary, is past a limit, or holds no puzzle at all.
///
/// ```
/// use turnback::sudoku::{Layout, Reader};
/// let file = "Monday\n...2\n4...\n...1\n2...\nTuesday\n...2\n4...\n2...\n";
/// let records: Vec<_> = Reader::new(file.as_bytes(), Layout::new()).collect::<Result<_, _>>()?;
/// assert_eq!(records[0].puzzle.clone()?.clues(), 4);
/// assert!(records[1].puzzle.is_err());
/// # Ok::<(), turnback::Error>(())
/// ```
pub struct Reader<'a> {
    lines: Lines<Box<dyn Read + Send + 'a>>,
    /// Whether the input is a [`Feed`].
    is_live: bool,
    parser: Parser,
    /// What ends the input, after the records that are ready.
    failure: Option<Error>,
    is_done: bool,
}

/// What came of [`Reader::step`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    Busy,
    /// More input has been fetched.
    Fetched,
    /// No input is at hand just now.
    Waiting,
    /// None has come for a while.
    Silent,
    Done,
}

impl<'a> Reader<'a> {
    /// Reads UTF-8, or UTF-16 with a byte order mark. `input` needs no buffer of its own.
    pub fn new(input: impl Read + Send + 'a, layout: Layout) -> Self {
        Reader::of(Box::new(decoded(input)), false, layout)
    }

    fn of(text: Box<dyn Read + Send + 'a>, is_live: bool, layout: Layout) -> Self {
        Reader {
            lines: Lines::new(text),
            is_live,
            parser: Parser::new(layout),
            failure: None,
            is_done: false,
        }
    }

    /// For a pipe or a terminal: [`step`](Self::step) never waits long.
    pub(crate) fn live(input: impl Read + Send + 'static, layout: Layout) -> Result<Self> {
        Ok(Reader::of(Box::new(Feed::start(decoded(input))?), true, layout))
    }

    /// The record of an input that must hold exactly one.
    pub(crate) fn only(&mut self) -> Result<Record> {
        let first = self.next().expect("an input without a puzzle is an error")?;
        match self.next().transpose()? {
            Some(second) if first.puzzle.is_ok() => {
                second.puzzle?;
                Err(fault(second.line, "a second puzzle, where one is expected"))
            }
            _ => Ok(first),
        }
    }

    /// Reads one more line, or fetches more input.
    pub(crate) fn step(&mut self) -> Step {
        if self.is_done {
            return Step::Done;
        }
        let step = self.try_step().unwrap_or_else(|failure| {
            self.parser.found.close_stack();
            self.failure = Some(failure);
            Step::Done
        });
        self.is_done = step == Step::Done;
        step
    }

    fn try_step(&mut self) -> Result<Step> {
        if let Some((number, bytes)) = self.lines.next() {
            return self.parser.take(number, bytes).map(|()| Step::Busy);
        }
        let is_pause = |error: &Error, kind| self.is_live && error.kind() == ErrorKind::Io(kind);
        match self.lines.refill() {
            Ok(true) => Ok(Step::Fetched),
            Ok(false) => self.parser.finish().map(|()| Step::Done),
            Err(error) if is_pause(&error, io::ErrorKind::WouldBlock) => Ok(Step::Waiting),
            Err(error) if is_pause(&error, io::ErrorKind::TimedOut) => {
                if self.parser.found.stack.is_whole() {
                    self.parser.found.close_stack();
                }
                Ok(Step::Silent)
            }
            Err(error) => Err(error),
        }
    }

    /// The records that are read and not yet taken.
    pub(crate) fn ready(&mut self) -> &mut VecDeque<Record> {
        &mut self.parser.found.ready
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.is_done && self.parser.found.ready.is_empty()
    }

    /// Looks ahead for a second record, but not past a pause in the input.
    pub(crate) fn has_one_record(&mut self, control: &Control) -> bool {
        while self.ready().len() < 2 && !control.is_cancelled() {
            match self.step() {
                Step::Done => return self.ready().len() == 1,
                Step::Silent if !self.ready().is_empty() => break,
                _ => {}
            }
        }
        false
    }

    /// Why the input ended early, once [`step`](Self::step) is done.
    pub(crate) fn take_failure(&mut self) -> Option<Error> {
        self.failure.take()
    }

    /// How many bytes are read.
    pub(crate) fn position(&self) -> u64 {
        self.lines.position()
    }

    /// Appends up to `most` 9x9 puzzles from consecutive lines that look like the line before, without
    /// making records of them, and returns their lines. No record may be [`ready`](Self::ready).
    pub(crate) fn skim(&mut self, level: Level, most: usize, into: &mut Skimmed) -> Range<u64> {
        let (first, before) = (self.lines.number() + 1, into.puzzles.len());
        if let Some(pattern) = self.parser.found.pattern.filter(|_| !self.is_done) {
            let bytes = pattern.skim(level, self.lines.at_hand(), most, into);
            self.lines.skip(bytes, into.puzzles.len() - before);
        }
        first..self.lines.number() + 1
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        while self.ready().is_empty() && self.step() != Step::Done {}
        self.ready().pop_front().map(Ok).or_else(|| self.failure.take().map(Err))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.lines.number()).finish_non_exhaustive()
    }
}
