//! Reads puzzles from the files that people have. docs/sudoku-files.md states the rules.
//!
//! ```text
//! lines - spelling - parser -+- xml      OpenSudoku
//!                            +- table    a column under a header -+
//!                            +- nested   JSON and Python lists    +- whole   a puzzle in one piece -+
//!                            +- line     any other line ----------+                                 +- cells
//!                                          +- stack, sheet, division: rows of grids ----------------+
//! ```
//!
//! Wherever a whole puzzle may stand, `variant` is asked first; `tall` puts one of many lines on one.
//!
//! Whatever looks like a puzzle becomes exactly one record, sound or not. Nothing is padded, cut or
//! borrowed to make it fit, and only the bytes decide, never the pauses between them. `quick` is a short cut
//! for lines that look like the one before, and `pieces` shares a large file among threads.

mod boxes;
mod brackets;
mod cells;
mod division;
mod feed;
mod fields;
mod frame;
mod line;
mod nested;
mod parser;
#[cfg(feature = "cli")]
mod pieces;
mod quick;
mod record;
mod row;
mod sheet;
mod spelling;
mod stack;
mod table;
mod tall;
#[cfg(test)]
mod tests;
mod variant;
mod whole;
mod words;
mod xml;

use super::{Grid, Rule, Shape, Symbols, Variant};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::options::Control;
use crate::base::simd::Level;
use crate::base::text::{Lines, decoded};
use feed::Feed;
use parser::{Found, Parser};
#[cfg(feature = "cli")]
pub(crate) use pieces::{Piece, Pieces, TextFile};
pub(crate) use quick::Skimmed;
pub use record::Record;
use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

/// A line of more bytes than this is read in parts. No puzzle is so long, but a list of them may be.
/// Tests cut finer, to try it on small files.
const PART: usize = if cfg!(test) { 64 << 10 } else { 4 << 20 };

/// What a file cannot always say for itself. The usual layouts need none of it.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Layout {
    pub(crate) shape: Option<Shape>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) column: Option<String>,
    pub(crate) blank: Option<char>,
    /// Someone is typing, and expects an answer after a grid's last row.
    pub(crate) is_typed: bool,
    /// Added to every puzzle.
    pub(crate) rules: Vec<Rule>,
    /// Lines that are one ISS item each make one puzzle.
    pub(crate) joins_items: bool,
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

    /// This sign stands for a blank, as the usual ones do.
    pub fn blank(self, sign: char) -> Self {
        Layout { blank: Some(sign), ..self }
    }

    /// The layout for the file of this name.
    pub(crate) fn of_file(self, path: &Path) -> Self {
        Layout { joins_items: path.extension().is_some_and(|it| it.eq_ignore_ascii_case("iss")), ..self }
    }

    /// Whether the letter is one of the symbols that were named.
    fn is_symbol(&self, letter: char) -> bool {
        let symbols = self.symbols.as_ref().map_or(&[][..], Symbols::letters);
        symbols.iter().any(|&symbol| letter.eq_ignore_ascii_case(&symbol.into()))
    }

    /// Whether the text is a grid's worth of the symbols that were named, and blanks.
    fn spells(&self, text: &str) -> bool {
        text.len() >= 16 && text.chars().all(|letter| self.is_symbol(letter) || letter == '.')
    }

    /// Reads a text that holds exactly one puzzle, in any layout.
    pub fn parse(&self, text: &str) -> Result<Grid> {
        Reader::of_text(text, self.clone()).only()?.puzzle
    }

    pub(crate) fn parse_variant(&self, text: &str) -> Result<Variant> {
        match variant::recognise(text) {
            Some(written) => variant::read(written, self)?.with_all(&self.rules),
            None => Reader::of_text(text, self.clone()).only()?.into_variant(),
        }
    }
}

impl FromStr for Grid {
    type Err = Error;

    /// Reads exactly one puzzle, in any layout that a [`Reader`] takes.
    fn from_str(text: &str) -> Result<Grid> {
        Layout::new().parse(text)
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
    supply: Supply,
    parser: Parser,
    /// What ends the input, after the records that are ready.
    failure: Option<Error>,
    is_done: bool,
}

/// How a reader's text comes.
#[derive(PartialEq)]
enum Supply {
    Steady,
    /// From a [`Feed`].
    Live,
    /// It is all at hand, and another reader has what follows.
    Piece,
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
        Reader::of(Lines::new(Box::new(decoded(input))), Supply::Steady, Parser::new(layout))
    }

    /// For a text that was typed or pasted, in which an ISS string may be broken anywhere.
    pub(crate) fn of_text(text: &str, layout: Layout) -> Self {
        let is_iss = variant::recognise(text).is_some_and(|it| it.is_iss());
        let text: String = if is_iss && !text.contains('\t') { text.lines().collect() } else { text.into() };
        Reader::new(io::Cursor::new(text), layout)
    }

    fn of(lines: Lines<Box<dyn Read + Send + 'a>>, supply: Supply, parser: Parser) -> Self {
        Reader { lines, supply, parser, failure: None, is_done: false }
    }

    /// For a pipe or a terminal: [`step`](Self::step) never waits long.
    pub(crate) fn live(input: impl Read + Send + 'static, layout: Layout) -> Result<Self> {
        Ok(Reader::of(Lines::new(Box::new(Feed::start(decoded(input))?)), Supply::Live, Parser::new(layout)))
    }

    /// The record of an input that must hold exactly one.
    pub(crate) fn only(&mut self) -> Result<Record> {
        let first = self.next().expect("an input without a puzzle is an error")?;
        match self.next().transpose()? {
            Some(second) if first.grid().is_ok() => {
                second.grid().map_err(Error::clone)?;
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
        let (number, at_hand) = (self.lines.number() + 1, self.lines.at_hand());
        if at_hand.len() > PART && memchr::memchr2(b'\n', b'\r', &at_hand[..=PART]).is_none() {
            let taken = self.parser.take_part(number, &at_hand[..PART])?;
            self.lines.skip(taken, 0);
            return Ok(Step::Fetched);
        }
        if let Some((number, bytes)) = self.lines.next() {
            return self.parser.take(number, bytes).map(|()| Step::Busy);
        } else if self.supply == Supply::Piece {
            return Ok(Step::Done);
        }
        let is_pause =
            |error: &Error, kind| self.supply == Supply::Live && error.kind() == ErrorKind::Io(kind);
        match self.lines.refill() {
            Ok(true) => Ok(Step::Fetched),
            Ok(false) => self.parser.finish().map(|()| Step::Done),
            Err(error) if is_pause(&error, io::ErrorKind::WouldBlock) => Ok(Step::Waiting),
            Err(error) if is_pause(&error, io::ErrorKind::TimedOut) => Ok(Step::Silent),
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
        let Found { pattern, layout, .. } = &self.parser.found;
        if let Some(pattern) = pattern.filter(|_| !self.is_done && layout.rules.is_empty()) {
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
