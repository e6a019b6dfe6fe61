//! Data sets: a header names the columns, and every row below it is a record, whatever it holds.

use super::fields::{self, Role};
use super::quick::Pattern;
use super::stack::Gap;
use super::whole::{self, Habit};
use super::words::{self, has_blank, has_grid_word, is_figure, is_letter};
use super::{Found, Layout, Record, variant};

/// The most lines, and bytes, that a row with a line break in a quoted field may have.
const TALLEST_ROW: u64 = 60;
const LARGEST_ROW: usize = 1 << 16;

/// A line that may be a header. A title can look like one, so the next row decides.
#[derive(Clone, PartialEq)]
struct Header {
    delimiter: u8,
    roles: Vec<Role>,
    /// Whether its columns have names, as a title that a spreadsheet has padded does not.
    is_full: bool,
}

impl Header {
    fn read(text: &str, layout: &Layout) -> Option<Header> {
        if !text.contains(is_letter) || text.contains(['[', '{']) || has_puzzle(text) {
            return None;
        }
        let delimiter = fields::delimiter(text).or(layout.column.as_ref().map(|_| b','))?;
        let names = fields::split(text, delimiter);
        let roles: Vec<_> = names.iter().map(|name| Role::of(name, layout)).collect();
        let is_full = names.iter().skip(1).all(|name| name.contains(char::is_alphabetic));
        roles.contains(&Role::Puzzle).then_some(Header { delimiter, roles, is_full })
    }

    /// The table, if this first row bears the header out.
    fn confirm(&self, text: &str, layout: &Layout) -> Option<Table> {
        let fields = fields::split(text, self.delimiter);
        let column = |role: Role, is_fit: &dyn Fn(&str) -> bool| {
            (0..self.roles.len())
                .find(|&at| self.roles[at] == role && is_fit(fields.get(at).map_or("", |field| field)))
        };
        // A column called "puzzle" may hold only its number, and one called "solutions" their count.
        fn is_no_number(field: &str) -> bool {
            !words::is_number(field) || field.len() > 9
        }
        let holds_grid = |field: &str| holds_grid(field) || layout.spells(field);
        let is_remains = |field: &str| !is_prose(field) && is_no_number(field);
        let is_data = self.is_full && fields.len() == self.roles.len()
            || fields.iter().any(|field| holds_grid(field) || is_variant(field));
        let has_stray_puzzle =
            fields.iter().any(|field| holds_grid(field) && has_blank(field) || is_variant(field));
        let puzzle = match layout.column {
            Some(_) => column(Role::Puzzle, &|_| true),
            None if fields.len() < 2 || !is_data => None,
            None => column(Role::Puzzle, &holds_grid)
                .or(column(Role::Puzzle, &|field| variant::recognise(field).is_some()))
                .or(column(Role::Puzzle, &is_remains).filter(|_| !has_stray_puzzle)),
        };
        let solution = column(Role::Solution, &holds_grid).or(column(Role::Solution, &is_no_number));
        Some(Table { delimiter: self.delimiter, columns: self.roles.len(), puzzle: puzzle?, solution })
    }
}

fn is_prose(field: &str) -> bool {
    4 * words::count(field, is_letter) > field.len()
}

fn is_variant(field: &str) -> bool {
    variant::recognise(field).is_some_and(|it| !it.is_only_id())
}

fn has_puzzle(text: &str) -> bool {
    has_grid_word(text) || variant::is_in(text)
}

fn holds_grid(field: &str) -> bool {
    let is_spelt_out = !field.contains(is_letter) && words::count(field, is_figure) >= 36;
    has_grid_word(field) || words::is_mangled(field) || is_spelt_out
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Table {
    pub(super) delimiter: u8,
    columns: usize,
    pub(super) puzzle: usize,
    pub(super) solution: Option<usize>,
}

impl Table {
    /// The table that a column's number asks for, from its first row that holds a puzzle.
    fn numbered(text: &str, layout: &Layout) -> Option<Table> {
        let puzzle = layout.column.as_ref()?.parse::<usize>().ok()?.checked_sub(1)?;
        let other = || [b':', b' '].into_iter().find(|&sign| text.trim().contains(char::from(sign)));
        let delimiter = fields::delimiter(text).or_else(other).unwrap_or(b',');
        let columns = fields::split(text, delimiter).len();
        (has_puzzle(text) && puzzle < columns).then_some(Table { delimiter, columns, puzzle, solution: None })
    }

    /// `None` for a remark, however many delimiters pad it.
    fn record(&self, line: u64, text: &str, layout: &Layout, habit: &mut Habit) -> Option<Record> {
        let fields = fields::split(text, self.delimiter);
        let (found, columns) = (fields.len(), self.columns);
        let is_padded = fields.iter().skip(1).all(|field| field.is_empty()) && (found == 1 || columns > 2);
        let is_remark =
            is_padded && fields.first().is_some_and(|first| is_prose(first) && !has_puzzle(first));
        // A spreadsheet sums up even a column of solutions.
        let is_total =
            words::starts_as_total(text) && fields.get(self.puzzle).is_none_or(|it| !words::holds_puzzle(it));
        if is_remark || is_total && (found == columns && self.puzzle > 0 || words::is_total(text)) {
            return None;
        }
        // With a field too few or too many, a filled grid may be the solution, moved over.
        let is_trusted = |field: &&std::borrow::Cow<str>| {
            found == columns || has_blank(field) || words::is_mangled(field) || is_variant(field)
        };
        let classic =
            |field, habit: &mut Habit| whole::puzzle(whole::field(line, field, layout)?, layout, habit);
        let mut record = match fields.get(self.puzzle).filter(is_trusted) {
            Some(field) => match variant::recognise(field) {
                Some(written) => variant::record(line, written, layout),
                None => Record::new(line, classic(field, habit)),
            },
            None => Record::invalid(line, format_args!("has {found} fields, and the header has {columns}")),
        };
        // A dash stands where a puzzle has no solution, or several.
        let stated =
            self.solution.and_then(|at| fields.get(at)).filter(|field| !["", "-"].contains(&&***field));
        let read = |field: &str| whole::solution(whole::field(line, field, layout)?, &record, layout);
        record.solution = stated.map(|field| read(field));
        Some(record)
    }
}

/// The table that is being read, if any.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Tables {
    header: Option<Header>,
    table: Option<Table>,
    /// A row whose quoted field goes on in the next line: its first line, and its text so far.
    unfinished: Option<(u64, String)>,
}

impl Tables {
    pub(super) fn is_active(&self) -> bool {
        self.table.is_some() || self.header.is_some()
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.unfinished.is_some()
    }

    /// Takes the line if it is a table's row.
    pub(super) fn take(&mut self, line: u64, text: &str, found: &mut Found) -> bool {
        if let Some((first, row)) = self.unfinished.take() {
            // A stray quote must not swallow the rows below it.
            let has_next = |text| {
                words::words(text)
                    .any(|word| word.len() > words::WIDEST && words::is_grid_word(word) && has_blank(word))
            };
            if line - first < TALLEST_ROW
                && row.len() < LARGEST_ROW
                && !((has_next(text) || variant::is_in(text)) && has_puzzle(&row))
            {
                return self.row_or_wait(first, &(row + "\n" + text), found);
            }
            self.row(first, &row, found);
        }
        let has_ids = self.table.is_some_and(|table| table.puzzle > 0)
            || self.header.as_ref().is_some_and(|header| header.roles[0] != Role::Puzzle);
        let is_numbered = |id: &str| id.starts_with(|first: char| first.is_ascii_digit());
        let is_id = has_ids && text.strip_prefix('#').is_some_and(|id| is_numbered(id) || has_puzzle(id));
        if words::words(text).all(words::is_ornament) || words::is_comment(text.trim()) && !is_id {
            return false;
        }
        let may_be_header = self.table.is_none() || !words::words(text).any(words::is_number);
        if let Some(header) = may_be_header.then(|| Header::read(text, &found.layout)).flatten() {
            (self.header, self.table) = (Some(header), None);
            // With --symbols its letters could pass for cells.
            let is_title = !text.contains(is_figure);
            if is_title {
                found.gap(Gap::title(text, line));
            }
            return is_title;
        }
        if self.table.is_none() && self.header.is_none() {
            self.table = Table::numbered(text, &found.layout);
        }
        self.is_active() && self.row_or_wait(line, text, found)
    }

    fn row_or_wait(&mut self, line: u64, text: &str, found: &mut Found) -> bool {
        self.unfinished = fields::is_unfinished(text).then(|| (line, text.into()));
        self.unfinished.is_some() || self.row(line, text, found)
    }

    fn row(&mut self, line: u64, text: &str, found: &mut Found) -> bool {
        if let Some(header) = self.header.take() {
            self.table = header.confirm(text, &found.layout);
        }
        let Some(table) = self.table else { return false };
        found.close_stack();
        if let Some(record) = table.record(line, text, &found.layout, &mut found.habit) {
            let pattern = Pattern::after_row(&record, table, &found.habit);
            found.record(record);
            found.pattern = pattern;
        }
        true
    }

    pub(super) fn finish(&mut self, found: &mut Found) {
        if let Some((line, row)) = self.unfinished.take() {
            self.row(line, &row, found);
        }
    }
}
