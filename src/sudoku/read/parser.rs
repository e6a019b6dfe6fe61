//! Hands each line to the layout that it belongs to, and gathers the records.

use super::line::{self, Line};
use super::nested::Nested;
use super::quick::Pattern;
use super::row::Row;
use super::stack::{Gap, Stack};
use super::table::Tables;
use super::tall::{self, Tall};
use super::whole::Habit;
use super::xml::Xml;
use super::{Layout, Record, boxes, brackets, fault, spelling, variant, words};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::sudoku::Shape;
use crate::sudoku::variant::is_fpuzzles;
use std::borrow::Cow;
use std::collections::VecDeque;

/// Where every layout puts what it finds.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Found {
    pub(super) layout: Layout,
    pub(super) ready: VecDeque<Record>,
    has_any: bool,
    /// Rows that are not yet divided into grids.
    pub(super) stack: Stack,
    pub(super) habit: Habit,
    /// Set while the latest line is a sound 9x9 that the next lines may resemble.
    pub(super) pattern: Option<Pattern>,
}

impl Found {
    pub(super) fn record(&mut self, record: Record) {
        self.close_stack();
        self.keep([record]);
    }

    pub(super) fn row(&mut self, row: Row) {
        self.stack.push(row);
        if self.stack.ends_with_row(&self.layout, &self.habit) {
            return self.close_stack();
        }
        let records = self.stack.take_oldest(&self.layout, &mut self.habit);
        self.keep(records);
    }

    pub(super) fn gap(&mut self, gap: Gap) {
        self.stack.gap.widen(gap);
        if self.stack.ends_with_gap() {
            let gap = self.stack.gap.clone();
            self.close_stack();
            self.stack.gap = gap;
        }
    }

    pub(super) fn close_stack(&mut self) {
        let records = self.stack.take_all(&self.layout, &mut self.habit);
        self.keep(records);
    }

    fn keep(&mut self, records: impl IntoIterator<Item = Record>) {
        let Layout { shape, rules, .. } = &self.layout;
        let fit = |record| if shape.is_some() { record } else { boxes::fit(record) };
        self.ready.extend(records.into_iter().map(|record| fit(record).with_rules(rules)));
        self.has_any |= !self.ready.is_empty();
        self.pattern = None;
    }

    fn is_empty(&self) -> bool {
        !self.has_any && self.stack.is_empty()
    }
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Parser {
    pub(super) found: Found,
    tall: Tall,
    xml: Xml,
    tables: Tables,
    nested: Nested,
    /// Within a section of an .sdk file that holds the player's work.
    is_in_notes: bool,
    /// How much is read of a line that comes in parts, and whether any of that was passed over.
    long_line: (usize, bool),
    /// The latest line that was one ISS item and no more.
    lone_item: Option<u64>,
}

impl Parser {
    pub(super) fn new(mut layout: Layout) -> Parser {
        if layout.symbols.is_some_and(|symbols| symbols.letters().len() == 4) {
            layout.shape = layout.shape.or(Shape::usual(4));
        }
        Parser { found: Found { layout, ..Found::default() }, ..Parser::default() }
    }

    pub(super) fn take(&mut self, line: u64, bytes: &[u8]) -> Result<()> {
        if let (_, true) = std::mem::take(&mut self.long_line) {
            self.found.record(Record::invalid(line, "is longer than 4 MiB, and no list of puzzles"));
            return Ok(());
        }
        let text = String::from_utf8_lossy(bytes);
        match (!self.tables.is_active()).then(|| self.tall.take(line, &text, &self.found.layout)).flatten() {
            Some(lines) => self.take_all(lines),
            None => self.take_line(line, &text),
        }
    }

    fn take_all(&mut self, lines: tall::Lines) -> Result<()> {
        let taken = lines.iter().try_for_each(|(line, text)| self.take_line(*line, text));
        self.found.pattern = None;
        taken
    }

    fn take_line(&mut self, line: u64, written: &str) -> Result<()> {
        let (has_variant, found) = (variant::is_in(written), &mut self.found);
        let usual = if has_variant { written.into() } else { spelling::usual(written, &found.layout) };
        let text = &*usual;
        if !found.has_any && text.contains('\0') && !words::has_grid_word(text) {
            return Err(text::binary());
        }
        found.pattern = None;
        let is_taken = self.xml.take(line, text, found)
            || !self.nested.is_open() && self.tables.take(line, text, found)
            || !(has_variant && is_fpuzzles(text)) && self.nested.take(line, text, found)?
            || has_variant && self.take_variant(line, text);
        if !is_taken {
            self.take_plain(line, text)?;
        }
        if self.tables.is_waiting() || matches!(usual, Cow::Owned(_)) {
            self.found.pattern = None;
        }
        Ok(())
    }

    /// Takes as much of the start of a long line as can be read by itself, and says how much.
    pub(super) fn take_part(&mut self, line: u64, bytes: &[u8]) -> Result<usize> {
        let (read, is_lost) = self.long_line;
        if memchr::memchr(0, bytes).is_some() {
            return Err(text::binary());
        } else if read >= text::LONGEST_LINE {
            return Err(text::too_long(line));
        }
        let cut = match bytes.trim_ascii_start().first() {
            _ if is_lost => None,
            Some(b'<') => memchr::memrchr(b'<', bytes),
            _ if self.nested.is_open() || brackets::start(&String::from_utf8_lossy(bytes)).is_some() => {
                brackets::last_comma(bytes)
            }
            _ => None,
        };
        self.found.pattern = None;
        let Some(cut) = cut.filter(|&cut| cut > 0) else {
            self.long_line = (read + bytes.len(), true);
            return Ok(bytes.len());
        };
        self.take(line, &bytes[..cut])?;
        self.long_line = (read + cut, false);
        Ok(cut)
    }

    fn take_variant(&mut self, line: u64, text: &str) -> bool {
        const IF_ONE: &str = "each line is a puzzle of its own; if the lines are one puzzle's rules, join them \
                              or end the file's name in .iss";
        let is_remark = words::is_comment(text.trim()) || self.is_in_notes;
        let record = (!is_remark).then(|| variant::in_line(line, text, &self.found.layout)).flatten();
        let Some(mut record) = record else { return false };
        if tall::is_one_item(text) && self.lone_item.replace(line) == Some(line - 1) {
            record.variant.iter_mut().for_each(|variant| variant.set_caveat(IF_ONE));
        }
        self.found.record(record);
        true
    }

    fn take_plain(&mut self, line: u64, text: &str) -> Result<()> {
        let (mut habit, found) = (self.found.habit, &mut self.found);
        match line::read(line, text, &found.layout, &mut habit) {
            Line::Gap(gap) => {
                if gap.is_titled {
                    self.is_in_notes = line::opens_notes(text) && !found.is_empty();
                }
                found.habit.is_indexed = habit.is_indexed;
                found.gap(gap);
            }
            _ if self.is_in_notes => {}
            Line::Row(row) => found.row(row),
            Line::Puzzle(record) => {
                if let Some(name) = &found.layout.column {
                    return Err(fault(line, format_args!("there is no column {name:?} for this puzzle")));
                }
                let pattern = Pattern::after_line(&record, &habit);
                // The rows above are judged by the habit that held before this line.
                found.record(record);
                (found.habit, found.pattern) =
                    (Habit { is_numbered: found.habit.is_numbered, ..habit }, pattern);
            }
        }
        Ok(())
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        let lines = self.tall.finish();
        self.take_all(lines)?;
        self.xml.finish(&mut self.found);
        self.tables.finish(&mut self.found);
        self.nested.finish(&mut self.found);
        self.found.close_stack();
        if self.found.is_empty() { Err(Error::input("no puzzle found")) } else { Ok(()) }
    }
}
