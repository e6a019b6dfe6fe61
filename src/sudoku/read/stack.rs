//! Gathers rows until it is clear how they make grids, and sorts out those that are no rows after all.

use super::cells::{self, Token};
use super::division::{self, Span};
use super::row::Row;
use super::whole::{self, Habit};
use super::words::{self, WIDEST};
use super::{Layout, Record, fault, sheet};
use crate::base::error::Result;
use crate::sudoku::{Grid, Shape};

/// Rows held before the oldest grids are let go. Tests hold fewer, to try that on small files.
const TALLEST: usize = if cfg!(test) { 200 } else { 10_000 };

/// What stands between two rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Gap {
    pub(super) width: u32,
    /// No sound grid goes on across a title.
    pub(super) is_titled: bool,
    /// The title or comment and its line, for messages.
    name: Option<(String, u64)>,
}

impl Gap {
    pub(super) const RULE: Gap = Gap { width: 1, is_titled: false, name: None };
    pub(super) const EMPTY_LINE: Gap = Gap { width: 2, is_titled: false, name: None };
    const WIDEST: u32 = 12;

    pub(super) fn comment(text: &str, line: u64) -> Gap {
        let name = text.trim_end_matches([',', ';']).chars().take(40).collect();
        Gap { width: Gap::WIDEST, is_titled: false, name: Some((name, line)) }
    }

    pub(super) fn title(text: &str, line: u64) -> Gap {
        Gap { is_titled: true, ..Gap::comment(text, line) }
    }

    pub(super) fn widen(&mut self, more: Gap) {
        *self = Gap {
            width: Gap::WIDEST.min(self.width + more.width),
            is_titled: self.is_titled || more.is_titled,
            name: more.name.or(self.name.take()),
        };
    }

    /// Whether it is this many empty lines, and nothing else.
    pub(super) fn is_empty_lines(&self, lines: u64) -> bool {
        self.name.is_none() && u64::from(self.width) == lines * u64::from(Gap::EMPTY_LINE.width)
    }
}

/// A row, and the gap above it.
#[derive(Clone, PartialEq)]
pub(super) struct Rung {
    pub(super) gap: Gap,
    pub(super) row: Row,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Stack {
    rungs: Vec<Rung>,
    /// Below the last row.
    pub(super) gap: Gap,
}

impl Stack {
    pub(super) fn push(&mut self, row: Row) {
        self.rungs.push(Rung { gap: std::mem::take(&mut self.gap), row });
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rungs.is_empty()
    }

    /// Whether it has more rows than any one grid.
    pub(super) fn is_tall(&self) -> bool {
        self.rungs.len() > 2 * WIDEST
    }

    /// Whether the gap below the rows closes a whole grid, so that no later line is waited for.
    pub(super) fn ends_with_gap(&self) -> bool {
        let last = &self.rungs[self.rungs.len().saturating_sub(WIDEST + 2)..];
        let opens = |rung: &Rung| rung.gap.width >= self.gap.width.max(Gap::EMPTY_LINE.width);
        let rows = &last[last.iter().rposition(opens).unwrap_or(0)..];
        // A gap that every row has below it says nothing.
        rows.iter().skip(1).any(|rung| rung.gap.width < self.gap.width)
            && rows.len().abs_diff(rows[1].row.cells.len()) <= 2
            && (is_square(rows) || is_square(&sheet::tidy(rows.to_vec())))
    }

    /// Whether the last row ends a puzzle, whatever follows. Only the next line can show that a grid has
    /// no row too many; but that is not waited for at a keyboard, or after one-line puzzles.
    pub(super) fn ends_with_row(&self, layout: &Layout, habit: &Habit) -> bool {
        let rows = || self.rungs.iter().map(|rung| &rung.row);
        let is_4x4 = |row: &Row| row.cells.len() == 16 && row.is_small();
        let is_sound =
            || grid(rows(), rows().len(), layout, String::new).is_ok_and(|it| it.clashes().is_empty());
        // A digit that stands twice shows a 4x4 to be no row of a 16x16.
        rows().len() <= 16 && rows().all(is_4x4) && rows().next_back().is_some_and(Row::has_repeat)
            || is_square(&self.rungs)
                && !rows().any(Row::is_spare)
                && (layout.is_typed || habit.side.is_some() && is_sound())
    }

    /// If the stack has grown tall, the records of its older half.
    pub(super) fn take_oldest(&mut self, layout: &Layout, habit: &mut Habit) -> Vec<Record> {
        let len = self.rungs.len();
        if len < TALLEST || !len.is_multiple_of(usual_width(&self.rungs[..50]).max(1)) {
            return Vec::new();
        }
        let mut records = records(self.rungs.clone(), layout, habit);
        let middle = records.get(records.len() / 2).filter(|_| records.len() > 3);
        let kept = middle.map_or(u64::MAX, |record| record.line);
        records.retain(|record| record.line < kept);
        self.rungs.retain(|rung| rung.row.line >= kept);
        records
    }

    pub(super) fn take_all(&mut self, layout: &Layout, habit: &mut Habit) -> Vec<Record> {
        let Stack { rungs, .. } = std::mem::take(self);
        if rungs.is_empty() { Vec::new() } else { records(rungs, layout, habit) }
    }
}

fn is_square(rungs: &[Rung]) -> bool {
    rungs.len() >= 4 && rungs.iter().all(|rung| rung.row.cells.len() == rungs.len())
}

/// The commonest number of cells in a row, where rules and scraps count only in a tie.
pub(super) fn usual_width(rungs: &[Rung]) -> usize {
    let mut votes = [(0, 0); WIDEST + 2];
    for Rung { row, .. } in rungs {
        let (strong, all) = &mut votes[row.cells.len().min(WIDEST + 1)];
        *strong += usize::from(!row.is_filler() && row.cells.len() >= 4);
        *all += 1;
    }
    (0..votes.len()).max_by_key(|&width| (votes[width], width == 9)).unwrap_or(0)
}

/// Whether rows of 16 cells are 4x4 puzzles rather than parts of a 16x16.
fn are_small_puzzles(rungs: &[Rung], width: usize) -> bool {
    let are_most =
        |is_kind: fn(&Row) -> bool| 2 * rungs.iter().filter(|rung| is_kind(&rung.row)).count() > rungs.len();
    // A 16x16 that is nearly empty has no large digit either, but it has many rows without any.
    width == 16 && are_most(Row::is_small) && (rungs.len() < 14 || are_most(Row::has_digit))
}

fn records(rungs: Vec<Rung>, layout: &Layout, habit: &mut Habit) -> Vec<Record> {
    let mut rungs = sheet::restore_tabs(rungs);
    // The size of the grids may change at a gap.
    let shared_width =
        |pair: &[Rung]| Some(pair[0].row.cells.len()).filter(|&width| width == pair[1].row.cells.len());
    let size_changes = |&at: &usize| {
        let widths = shared_width(&rungs[at - 2..]).zip(shared_width(&rungs[at..]));
        rungs[at].gap.width > Gap::RULE.width
            && widths.is_some_and(|(above, below)| above.abs_diff(below) > 1)
    };
    let cuts: Vec<_> = (2..rungs.len().saturating_sub(1)).filter(size_changes).collect();
    let mut parts: Vec<_> = cuts.into_iter().rev().map(|cut| rungs.split_off(cut)).collect();
    parts.push(rungs);
    parts.into_iter().rev().flat_map(|part| records_of_one_size(part, layout, habit)).collect()
}

fn records_of_one_size(rungs: Vec<Rung>, layout: &Layout, habit: &mut Habit) -> Vec<Record> {
    let rungs = sheet::tidy(rungs);
    let width = usual_width(&rungs);
    let alike = || rungs.iter().filter(|rung| rung.row.cells.len() == width);
    let is_grid = width >= 4
        && (alike().filter(|rung| !rung.row.is_filler()).count() >= width.min(8) / 2
            || alike().count() == width && rungs.iter().skip(1).all(|rung| !rung.gap.is_titled))
        && (habit.side.is_none() || Shape::usual(width).is_some());
    let are_puzzles =
        layout.shape.map_or_else(|| are_small_puzzles(&rungs, width), |shape| shape.area() == width);
    if are_puzzles || !is_grid {
        return rungs.into_iter().filter_map(|rung| lone_row(rung.row, layout, habit)).collect();
    }
    *habit = Habit::default();
    let rungs = without_strays(rungs, width, layout);
    let read = |span: Span| record(&rungs[span.rows], span.is_certain, width, layout);
    let is_sound = |start: usize| {
        read(Span { rows: start..start + width, is_certain: true })
            .puzzle
            .is_ok_and(|grid| grid.clashes().is_empty())
    };
    division::divide(&rungs, width, is_sound).into_iter().map(read).collect()
}

/// A row that is part of no grid: a 4x4, a puzzle cut short, or a title after all.
fn lone_row(row: Row, layout: &Layout, habit: &mut Habit) -> Option<Record> {
    let text = row.text();
    let digits = text.trim().strip_suffix('.').unwrap_or(text.trim());
    let may_be_count = habit.side.is_none() || habit.is_numbered && !digits.starts_with('0');
    let is_number = may_be_count && words::is_number(digits) && digits.len() <= 8;
    habit.is_numbered |= is_number;
    let is_scrap = text.len() <= 3 && !row.has_digit();
    let is_worded = 4 * row.letters(layout) > row.cells.len() && !(row.cells.len() == 16 && row.is_small());
    let is_title = is_number || is_scrap || row.is_filler() || is_worded;
    (!is_title).then(|| Record::new(row.line, whole::puzzle(row, layout, habit)))
}

/// Turns into gaps the rows that, beside their neighbours, prove to be rules and titles.
fn without_strays(rungs: Vec<Rung>, side: usize, layout: &Layout) -> Vec<Rung> {
    let is_lettered = 2 * rungs.iter().filter(|rung| rung.row.letters(layout) > 0).count() > rungs.len();
    let is_blank_nearby = |at: usize, sign: &str| {
        let near = rungs[at.saturating_sub(side)..rungs.len().min(at + side)].iter().map(|rung| &rung.row);
        let mut rows = near.filter(|row| !row.is_filler() && row.cells.len() == side).peekable();
        rows.peek().is_none() || rows.any(|row| row.cells.iter().any(|cell| cell.text() == sign))
    };
    let as_gap = |(at, Rung { row, .. }): (usize, &Rung)| {
        let fits = row.cells.len() == side;
        if row.is_filler() || row.cells.len() > side + 2 && row.cells.iter().all(Token::is_blank) {
            return (!fits || !is_blank_nearby(at, row.cells[0].text())).then_some(Gap::RULE);
        }
        let is_worded = !is_lettered
            && (row.letters(layout) > 3
                || !fits && row.letters(layout) > 0 && row.cells[0].is(char::is_alphabetic));
        (is_worded || row.cells.len() < (2 * side).div_ceil(3).max(4))
            .then(|| Gap::title(&row.text(), row.line))
    };
    let gaps: Vec<_> = rungs.iter().enumerate().map(as_gap).collect();
    let mut stack = Stack::default();
    for (rung, gap) in rungs.into_iter().zip(gaps) {
        stack.gap.widen(rung.gap);
        match gap {
            Some(gap) => stack.gap.widen(gap),
            None => stack.push(rung.row),
        }
    }
    stack.rungs
}

fn record(rungs: &[Rung], is_certain: bool, side: usize, layout: &Layout) -> Record {
    let Rung { gap, row: Row { line, .. } } = &rungs[0];
    let name =
        || gap.name.as_ref().map_or("the grid".into(), |(name, line)| format!("{name:?} (line {line})"));
    let why = match rungs[1..].iter().find(|rung| rung.gap.is_titled) {
        Some(rung) => format!("is broken by text or a damaged row above line {}", rung.row.line),
        None if !is_certain && rungs.iter().any(|rung| rung.row.is_spare()) => {
            "has an empty row at its edge that may or may not belong to it; write its blanks as 0".into()
        }
        None if !is_certain => {
            "or one next to it has a row too few or too many, and nothing shows which".into()
        }
        None => return Record::new(*line, grid(rungs.iter().map(|rung| &rung.row), side, layout, name)),
    };
    Record::invalid(*line, format_args!("{} {why}", name()))
}

/// The grid of these rows, most of which have `width` cells.
pub(super) fn grid<'a>(
    rows: impl ExactSizeIterator<Item = &'a Row> + Clone,
    width: usize,
    layout: &Layout,
    name: impl Fn() -> String,
) -> Result<Grid> {
    let (first, side) =
        (rows.clone().next().expect("a grid has rows"), layout.shape.map_or(width, Shape::side));
    if rows.len() != side {
        let (name, count) = (name(), rows.len());
        let expected =
            if layout.shape.is_some() { format!("{side} of {side}") } else { format!("{side} rows") };
        return Err(fault(
            first.line,
            format_args!("{name} has {count} rows of {width} cells; {expected} expected"),
        ));
    }
    let mut wrong = (1..).zip(rows.clone()).filter(|(_, row)| row.cells.len() != side);
    if let Some((number, row)) = wrong.next() {
        let also = wrong.next().map(|(number, row)| format!(" (and row {number} has {})", row.cells.len()));
        let (cells, also) = (row.cells.len(), also.unwrap_or_default());
        return Err(fault(row.line, format_args!("row {number} has {cells} cells, {side} expected{also}")));
    }
    let has =
        |row: &Row, is_kind: fn(&Token) -> bool| !row.groups.is_empty() && row.cells.iter().any(is_kind);
    let is_sign = |cell: &Token| cell.is(words::is_blank) || cell.is(|digit| digit == '0');
    if let Some((number, row)) = (1..).zip(rows.clone()).find(|(_, row)| has(row, Token::is_empty))
        && side <= 9
        && rows.clone().any(|row| has(row, is_sign))
    {
        return Err(fault(
            row.line,
            format_args!("row {number} lacks a cell; the other rows write their blanks"),
        ));
    }
    // Bars or spaces in the rows show how wide the boxes are. Where they can be square, only bars do.
    let drawn = || {
        let shape = Shape::new(first.groups.len(), *first.groups.first()?).ok()?;
        let is_throughout = first.has_even_groups() && rows.clone().all(|row| row.groups == first.groups);
        (is_throughout && shape.side() == side && (side.isqrt().pow(2) != side || first.are_apart))
            .then_some(shape)
    };
    let shape = layout.shape.or_else(drawn).map_or_else(|| Shape::of_side(side), Ok);
    let shape = shape.map_err(|error| error.at(format_args!("line {}", first.line)))?;
    let cells: Vec<Token> = rows.clone().flat_map(|row| row.cells.iter().copied()).collect();
    cells::grid(&cells, shape, rows.clone().all(|row| row.are_apart), layout)
}
