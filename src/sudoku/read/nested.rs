//! Finds the puzzles in nested lists and objects.
//!
//! Each list is judged when it closes. A list of values is a row, or a whole puzzle if it is long. A
//! list of rows is a grid. Other lists and objects only hold puzzles, so they stream.

use super::brackets::{self, Piece};
use super::cells::Token;
use super::fields::Role;
use super::row::{MOST_CELLS, Row};
use super::whole::{self, Habit};
use super::words::{self, WIDEST};
use super::{Found, Record, stack, variant};
use crate::base::error::{Error, Result};
use crate::sudoku::variant::Written;

const DEEPEST: usize = 32;
/// A list with more rows than this is no grid, so more need not be kept.
const MOST_ROWS: usize = 100;

/// A list or an object that is still open.
#[derive(Clone, Default, PartialEq)]
struct List {
    line: u64,
    cells: Vec<Token>,
    rows: Vec<Row>,
    has_had_puzzle: bool,
    /// Whether it or one of its rows has nothing between two commas, as JavaScript allows.
    has_holes: bool,
    /// The set of its rows that end in a comma.
    open_ended: u128,
    /// In an object, the role of the latest key.
    key: Option<Role>,
    /// An object's puzzle, and its key's role, wait for its solution; and the other way round.
    puzzle: Option<(Record, Role)>,
    solution: Option<Record>,
    /// A variant under some other key, which counts if the object has no other puzzle.
    spare: Option<Record>,
}

impl List {
    fn add_cell(&mut self, cell: Token) {
        self.cells.extend((self.cells.len() < MOST_CELLS).then_some(cell));
    }

    fn add_row(&mut self, row: Row) {
        self.rows.extend((self.rows.len() < MOST_ROWS).then_some(row));
    }

    /// To JavaScript a comma at the end of a row is none, but people write `[5,3,,]` for four cells.
    /// It is a hole where that gives every row its length.
    fn fill_last_holes(&mut self) {
        let side = self.rows.len();
        let has_fields =
            |(at, row): (usize, &Row)| row.cells.len() + (self.open_ended >> at & 1) as usize == side;
        if self.has_holes && self.rows.iter().enumerate().all(has_fields) {
            self.rows.iter_mut().for_each(|row| row.cells.resize(side, Token::letter(' ', row.line, 0)));
        }
    }

    /// In a list of puzzles, the line of what is left of one. A few values are only ids or labels.
    fn remains(&self) -> Option<u64> {
        let are_remains = self.cells.len() > 3 || self.cells.iter().any(Token::is_blank);
        self.rows.first().map(|row| row.line).or(self
            .cells
            .first()
            .filter(|_| are_remains)
            .map(|cell| cell.line))
    }
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Nested {
    open: Vec<List>,
    /// How the outermost list's line began, if with the list. The same again starts a new one, so that
    /// in a file with a list on each line, one that is cut short does not swallow the rest.
    opening: Option<[u8; 2]>,
    /// Whether the latest piece was a comma or an opening bracket.
    awaits_value: bool,
}

impl Nested {
    pub(super) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Takes the line if it is in a list or starts one.
    pub(super) fn take(&mut self, line: u64, text: &str, found: &mut Found) -> Result<bool> {
        let opening = text.as_bytes().first_chunk().copied().filter(|two| matches!(two, b"[[" | b"{\""));
        if self.is_open() && opening.is_some() && opening == self.opening {
            let was_sound = self.open.iter().any(|list| list.has_had_puzzle);
            self.abandon(was_sound, found);
        }
        let Some(at) = (if self.is_open() { Some(0) } else { brackets::start(text) }) else {
            return Ok(false);
        };
        if !self.is_open() {
            self.opening = opening;
        }
        let is_bare = text[..at].trim().is_empty();
        for piece in brackets::pieces(&text[at..]) {
            let lacks_value =
                std::mem::replace(&mut self.awaits_value, matches!(piece, Piece::Open | Piece::Comma));
            match piece {
                Piece::Comma => {
                    if let Some(list) = self.open.last_mut().filter(|list| lacks_value && list.key.is_none())
                    {
                        list.has_holes = true;
                        list.add_cell(Token::letter(' ', line, 0));
                    }
                }
                Piece::Open if self.open.len() == DEEPEST => {
                    return Err(Error::too_large(format!(
                        "line {line}: lists nest deeper than the limit of {DEEPEST}"
                    )));
                }
                Piece::Open => self.open.push(List { line, ..List::default() }),
                Piece::Close(bracket) => {
                    if let [.., outer, list] = &mut self.open[..] {
                        outer.has_holes |= list.has_holes;
                        outer.open_ended |= u128::from(lacks_value) << outer.rows.len();
                    }
                    self.close(bracket, is_bare, found)
                }
                Piece::Key(key) => self
                    .open
                    .last_mut()
                    .into_iter()
                    .for_each(|list| list.key = Some(Role::of(key, &found.layout))),
                Piece::Value(value) => self.value(line, value, found),
            }
        }
        Ok(true)
    }

    pub(super) fn finish(&mut self, found: &mut Found) {
        self.abandon(false, found);
    }

    /// Gives up on the open lists, and says so unless they are known to have lost nothing.
    fn abandon(&mut self, is_harmless: bool, found: &mut Found) {
        let Some(line) = self.open.first().map(|list| list.line) else { return };
        if !self.settle(found) && !is_harmless {
            found.record(Record::invalid(line, "this list is never closed; is it cut short?"));
        }
        self.open.clear();
    }

    fn key(&self) -> Option<Role> {
        self.open.last().and_then(|list| list.key)
    }

    /// A value is a whole puzzle, a row or a cell; or in an object, perhaps, something else.
    fn value(&mut self, line: u64, value: &str, found: &mut Found) {
        if self.take_variant(line, value, found) {
            return;
        }
        let is_cell = value.chars().nth(3).is_none() || words::is_blank_word(value);
        let unescaped = || value.replace("\\n", " ").replace("\\r", " ");
        let row = if is_cell { None } else { whole::field(line, &unescaped(), &found.layout).ok() };
        let figures = words::count(value, words::is_figure);
        let row = row
            .filter(|row| 2 * figures > row.cells.len() || row.cells.len() > 9 && words::has_one_case(value));
        let is_puzzle = |row: &Row| match (row.cells.len(), self.key()) {
            (16, _)
                if self.open.last().is_none_or(|list| list.rows.is_empty())
                    && row.is_small()
                    && row.has_digit() =>
            {
                true
            }
            (_, Some(Role::Puzzle | Role::Solution)) if found.layout.spells(value) => true,
            (cells, Some(role @ (Role::Puzzle | Role::Solution)))
                if cells >= 16
                    && words::has_one_case(value)
                    && cells.isqrt().pow(2) == cells
                    && (role == Role::Solution || words::has_blank(value)) =>
            {
                true
            }
            (cells, Some(Role::Puzzle)) => {
                cells > 8 && (words::has_blank(value) || cells > WIDEST) && 2 * figures > cells
                    || words::has_grid_word(value)
            }
            (cells, key) => {
                cells > if key.is_some() { 40 } else { WIDEST }
                    && (words::has_grid_word(value) || figures >= 64)
            }
        };
        match (row, self.key()) {
            (Some(row), _) if is_puzzle(&row) => self.deliver_cells(row, found),
            (Some(row), None) => self.open.last_mut().into_iter().for_each(|list| list.add_row(row.clone())),
            (None, None) => {
                self.open.last_mut().into_iter().for_each(|list| list.add_cell(Token::word(value, line, 0)))
            }
            (None, Some(Role::Puzzle)) if words::is_blank_word(value) => {
                self.deliver(Record::invalid(line, "the puzzle is empty"), found)
            }
            (_, Some(_)) => {}
        }
    }

    fn take_variant(&mut self, line: u64, value: &str, found: &mut Found) -> bool {
        if value.len() < 3 || !value.contains('\\') && !Written::may_be_in(value) {
            return false;
        }
        let unescaped = value.contains('\\').then(|| serde_json::from_str::<String>(&format!("\"{value}\"")));
        let unescaped = unescaped.and_then(|parsed| parsed.ok());
        let text = unescaped.as_deref().unwrap_or(value);
        let Some(written) = variant::recognise(text) else { return false };
        let record = variant::record(line, written, &found.layout);
        match self.open.last_mut() {
            Some(List { key: Some(Role::Other), spare, .. }) => {
                if found.layout.column.is_none() && spare.as_ref().is_none_or(|it| it.grid().is_err()) {
                    *spare = Some(record);
                }
            }
            _ => self.deliver(record, found),
        }
        true
    }

    fn close(&mut self, bracket: char, is_bare: bool, found: &mut Found) {
        let Some(list) = self.open.pop() else { return };
        if list.key.is_some() && list.rows.is_empty() {
            let record = match (list.puzzle.map(|it| it.0).or(list.spare), list.solution) {
                (Some(record), solution) => Some(Record { solution: solution.map(|it| it.puzzle), ..record }),
                (None, solution) => solution.filter(|_| !list.has_had_puzzle),
            };
            record.into_iter().for_each(|record| self.emit(record, found));
        } else if list.has_had_puzzle && list.rows.len() < 2 {
            list.remains().into_iter().for_each(|line| self.emit(remains(line), found));
        } else if !list.rows.is_empty() {
            self.close_rows(list, found);
        } else if bracket != '}' || !list.cells.is_empty() {
            self.close_cells(Row::apart(list.line, list.cells), bracket, is_bare, found);
        }
    }

    fn close_rows(&mut self, mut list: List, found: &mut Found) {
        list.fill_last_holes();
        let List { line, cells, rows, .. } = list;
        if !cells.is_empty() {
            // A row that lacks its closing bracket has taken the rows below, and the grid's bracket.
            let line = self.open.pop_if(|outer| !outer.rows.is_empty()).map_or(line, |outer| outer.line);
            self.deliver(
                Record::invalid(line, "this list has both rows and cells; is a bracket missing?"),
                found,
            );
        } else if self.key() != Some(Role::Other) || rows.iter().any(|row| row.cells.len() > 3) {
            let widths = || rows.iter().map(|row| row.cells.len());
            let usual =
                widths().max_by_key(|&width| widths().filter(|&other| other == width).count()).unwrap_or(0);
            let grid = stack::grid(rows.iter(), usual, &found.layout, || "the grid".into());
            self.deliver(Record::new(line, grid), found);
        }
    }

    fn close_cells(&mut self, row: Row, bracket: char, is_bare: bool, found: &mut Found) {
        let (cells, key) = (row.cells.len(), self.key());
        let is_assigned_4x4 = self.open.is_empty() && !is_bare && cells == 16 && row.is_small();
        if cells > WIDEST || key == Some(Role::Puzzle) && cells > 3 || is_assigned_4x4 {
            return self.deliver_cells(row, found);
        }
        match self.open.last_mut() {
            // A value in a call: np.int64(5).
            Some(outer) if bracket == ')' && cells == 1 => outer.add_cell(row.cells[0]),
            Some(outer) if key.is_none() => outer.add_row(row),
            // Rows that were printed one by one.
            None if is_bare && cells > 3 => found.row(row),
            _ => {}
        }
    }

    fn deliver_cells(&mut self, row: Row, found: &mut Found) {
        let line = row.line;
        let grid = match self.open.last() {
            Some(List { key: Some(Role::Solution), puzzle: Some((record, _)), .. }) => {
                whole::solution(row, record, &found.layout)
            }
            _ => whole::puzzle(row, &found.layout, &mut Habit::default()),
        };
        self.deliver(Record::new(line, grid), found);
    }

    /// Hands a grid to the list that holds it.
    fn deliver(&mut self, record: Record, found: &mut Found) {
        let role = self.open.iter().filter_map(|list| list.key).rfind(|&role| role != Role::Other);
        let is_wanted = role == Some(Role::Puzzle) || role.is_none() && found.layout.column.is_none();
        match self.open.last_mut() {
            Some(list @ List { key: Some(Role::Solution), .. }) => list.solution = Some(record),
            _ if !is_wanted => {}
            // Beside a grid that is called the puzzle, others are a player's state or notes.
            Some(List { key: Some(Role::Other), puzzle: Some((_, Role::Puzzle)), .. }) => {}
            Some(&mut List { key: Some(key), .. }) => {
                self.settle(found);
                self.open.last_mut().expect("it was there just now").puzzle = Some((record, key));
            }
            _ => self.emit(record, found),
        }
    }

    fn emit(&mut self, record: Record, found: &mut Found) {
        self.settle(found);
        found.record(record);
    }

    /// Passes on what must come before the next puzzle: waiting ones, and remains. Were there remains?
    fn settle(&mut self, found: &mut Found) -> bool {
        let line = self.open.iter().find_map(List::remains);
        for list in &mut self.open {
            list.puzzle.take().into_iter().for_each(|(record, _)| found.record(record));
            (list.rows, list.cells, list.has_had_puzzle) = (Vec::new(), Vec::new(), true);
        }
        line.inspect(|&line| found.record(remains(line))).is_some()
    }
}

fn remains(line: u64) -> Record {
    Record::invalid(line, "this is not a whole puzzle, or a bracket is missing")
}
