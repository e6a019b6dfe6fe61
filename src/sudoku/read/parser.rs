//! Hands each line to the layout that it belongs to, and gathers the records.

use super::line::{self, Line};
use super::nested::Nested;
use super::quick::Pattern;
use super::row::Row;
use super::stack::Stack;
use super::table::Tables;
use super::whole::Habit;
use super::xml::Xml;
use super::{Layout, Record, fault, words};
use crate::base::error::{Error, Result};
use std::collections::VecDeque;

/// Where every layout puts what it finds.
#[derive(Default)]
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
        let records = self.stack.take_oldest(&self.layout, &mut self.habit);
        self.keep(records);
    }

    pub(super) fn close_stack(&mut self) {
        let records = self.stack.take_all(&self.layout, &mut self.habit);
        self.keep(records);
    }

    fn keep(&mut self, records: impl IntoIterator<Item = Record>) {
        self.ready.extend(records);
        self.has_any |= !self.ready.is_empty();
        self.pattern = None;
    }

    fn is_empty(&self) -> bool {
        !self.has_any && self.stack.is_empty()
    }
}

#[derive(Default)]
pub(super) struct Parser {
    pub(super) found: Found,
    xml: Xml,
    tables: Tables,
    nested: Nested,
    /// Within a section of an .sdk file that holds the player's work.
    is_in_notes: bool,
}

impl Parser {
    pub(super) fn new(layout: Layout) -> Parser {
        Parser { found: Found { layout, ..Found::default() }, ..Parser::default() }
    }

    pub(super) fn take(&mut self, line: u64, bytes: &[u8]) -> Result<()> {
        let (text, found) = (String::from_utf8_lossy(bytes), &mut self.found);
        let text = &*text;
        if !found.has_any && text.contains('\0') && !words::has_grid_word(text) {
            return Err(crate::base::text::binary());
        }
        found.pattern = None;
        let is_taken = self.xml.take(line, text, found)
            || !self.nested.is_open() && self.tables.take(line, text, found)
            || self.nested.take(line, text, found)?;
        if self.tables.is_waiting() {
            found.pattern = None;
        }
        if is_taken { Ok(()) } else { self.take_plain(line, text) }
    }

    fn take_plain(&mut self, line: u64, text: &str) -> Result<()> {
        let (mut habit, found) = (self.found.habit, &mut self.found);
        match line::read(line, text, &found.layout, &mut habit) {
            Line::Gap(gap) => {
                if gap.is_titled {
                    self.is_in_notes = line::opens_notes(text) && !found.is_empty();
                }
                found.stack.widen_gap(gap);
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
        self.xml.finish(&mut self.found);
        self.tables.finish(&mut self.found);
        self.nested.finish(&mut self.found);
        self.found.close_stack();
        if self.found.is_empty() { Err(Error::input("no puzzle found")) } else { Ok(()) }
    }
}
