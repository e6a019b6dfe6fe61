//! The one way in which every sudoku verb takes its puzzles.

use crate::base::error::{Error, Result};
use crate::cli::input;
use crate::cli::output::note;
use crate::sudoku::stream::TextFile;
use crate::sudoku::{Grid, Layout, Reader, Record, Rule, Shape, Symbols, Variant};
use clap::Args;
use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::Path;

#[derive(Args, Clone, Debug)]
pub(in crate::cli) struct Input {
    /// A file in any usual layout, or the puzzle itself [default: standard input]
    #[arg(value_name = "FILE|PUZZLE", allow_hyphen_values = true, value_parser = not_an_option)]
    source: Option<OsString>,
    /// The boxes' rows and columns, such as 3x2 [default: nearly square, and wider than tall]
    #[arg(long = "box", value_name = "RxC", help_heading = "Reading")]
    shape: Option<Shape>,
    /// The puzzles' symbols in order, such as 0-F, 1-G, A-P or numbers [default: as the file shows]
    #[arg(long, help_heading = "Reading")]
    symbols: Option<Symbols>,
    /// Another sign for a blank, beside . 0 _ - * and x
    #[arg(long, value_name = "SIGN", allow_hyphen_values = true, help_heading = "Reading")]
    blank: Option<char>,
    /// The name, or the number from 1, of the column that holds the puzzles
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    column: Option<String>,
    /// Further rules for every puzzle: diagonal, anti-knight, anti-king, anti-consecutive, disjoint-sets, windoku
    #[arg(long, value_name = "RULE,...", value_parser = Rule::named, help_heading = "Reading")]
    rules: Vec<Rules>,
}

/// What one `--rules` names. The alias keeps clap from taking each for a value of its own.
type Rules = Vec<Rule>;

/// A puzzle may start with a dash, but a mistyped option must not pass for one.
fn not_an_option(argument: &str) -> std::result::Result<OsString, &'static str> {
    let is_option = argument.starts_with('-') && argument != "-" && !is_puzzle(argument, &Layout::new());
    if is_option { Err("there is no such option") } else { Ok(argument.into()) }
}

/// Whether an argument that names no file is meant as a puzzle.
fn is_puzzle(argument: &str, layout: &Layout) -> bool {
    let is_lettered = argument.matches('.').count() > 2;
    let is_figure =
        |l: &char| l.is_ascii_digit() || ".-_*x·+, ".contains(*l) || is_lettered && l.is_ascii_uppercase();
    let figures = argument.chars().filter(is_figure).count();
    let len = argument.chars().count();
    let has_extension = argument.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=10).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase() && byte != b'x')
            || end == "txt"
    });
    let is_large = len >= 100 && !argument.contains('/');
    argument.contains(['\n', '[']) && len > 30
        || !has_extension && (len >= 10 && 4 * figures >= 3 * len || is_large || len == 81)
        || argument.contains("://")
        || Variant::is_written(argument) && !has_extension
        || layout.parse_variant(argument).is_ok()
}

/// An open input. As an iterator, its errors and its records' errors name it.
pub(super) struct Records {
    pub(super) reader: Reader<'static>,
    pub(super) name: String,
    pub(super) size: Option<u64>,
    pub(super) file: Option<TextFile>,
}

impl Input {
    pub(super) fn records(&self) -> Result<Records> {
        self.open(self.source.as_deref(), self.rules.concat())
    }

    /// The puzzle of an input that must hold exactly one, with its further rules. It warns of unread ones.
    pub(super) fn one_variant(&self) -> Result<Variant> {
        let mut records = self.records()?;
        let puzzle =
            records.reader.only().and_then(Record::into_variant).map_err(|it| it.at(&records.name))?;
        if let Some(warning) = puzzle.doubt() {
            note(format_args!("{}: warning: {warning}", records.name));
        }
        Ok(puzzle)
    }

    /// The first puzzle, and whether other records follow it.
    #[cfg(feature = "playground")]
    pub(in crate::cli) fn first_variant(&self) -> Result<(Variant, bool)> {
        let Records { mut reader, name, .. } = self.records()?;
        let first = reader.next().expect("an input without a puzzle is an error");
        let puzzle = first.and_then(Record::into_variant).map_err(|error| error.at(name))?;
        Ok((puzzle, reader.next().is_some()))
    }

    /// One grid from another file or argument, read with the same options.
    pub(super) fn other(&self, source: &OsStr) -> Result<Grid> {
        self.open(Some(source), Vec::new())?.only()
    }

    fn open(&self, source: Option<&OsStr>, rules: Vec<Rule>) -> Result<Records> {
        let Input { shape, symbols, blank, .. } = *self;
        let is_typed = source.is_none_or(|source| source == "-") && io::stdin().is_terminal();
        let (column, path) = (self.column.clone(), source.map(Path::new));
        let layout = Layout { shape, symbols, blank, column, is_typed, rules, joins_items: false };
        let layout = path.into_iter().fold(layout, Layout::of_file);
        if let Some(text) = source
            .and_then(OsStr::to_str)
            .filter(|text| !Path::new(text).exists() && is_puzzle(text, &layout))
        {
            let reader = Reader::of_text(text, layout);
            return Ok(Records { reader, name: "<argument>".into(), size: None, file: None });
        }
        let mut input = input::Input::open(path)?;
        let (name, size, file) = (input.name.clone(), input.size, input.file.take().and_then(TextFile::new));
        let reader = if size.is_some() { Reader::new(input, layout) } else { Reader::live(input, layout)? };
        Ok(Records { reader, name, size, file })
    }
}

impl Records {
    /// How a message about the record on this line begins.
    pub(super) fn place(&self, line: u64) -> String {
        format!("{}: line {line}", self.name)
    }

    pub(super) fn only(&mut self) -> Result<Grid> {
        self.reader.only().and_then(|record| record.puzzle).map_err(|error| error.at(&self.name))
    }
}

impl Iterator for Records {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        let next = self.reader.next()?;
        let name = |error: Error| error.at(&self.name);
        Some(next.map_err(name).map(|record| Record { puzzle: record.puzzle.map_err(name), ..record }))
    }
}
