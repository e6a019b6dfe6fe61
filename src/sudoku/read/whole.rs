//! A whole puzzle in one piece: a line, a field or a string.

use super::row::{MOST_CELLS, Row};
use super::words::{self, WIDEST};
use super::{Layout, Record, cells, fault};
use crate::base::error::{Error, Result};
use crate::sudoku::{Grid, Shape};

/// How the latest sound one-line puzzle was written, which tells what to expect of the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Habit {
    /// `None` before the first, and after a grid of rows.
    pub(super) side: Option<usize>,
    pub(super) blank: Option<char>,
    /// The byte at which it started in its line, if it was one word.
    pub(super) start: Option<usize>,
    pub(super) has_solution: bool,
    /// Whether a number stood alone on a line before the first puzzle, as a count or a title.
    pub(super) is_numbered: bool,
    /// Whether a header has shown that each line has a label, and then a field for each cell.
    pub(super) is_indexed: bool,
}

/// The cells of a field or a string that must hold one grid, however they are separated.
pub(super) fn field(line: u64, text: &str, layout: &Layout) -> Result<Row> {
    refuse_mangled(line, text)?;
    let packed = || Row::packed(line, text, words::words(text));
    let mut row = match words::words(text).take(2).count() {
        0 => return Err(fault(line, "the field is empty")),
        1 => packed(),
        _ => {
            let flat = text.replace(['[', ']', '(', ')', '\n'], " ");
            Row::read(line, flat.trim_end_matches([' ', ',']), layout).unwrap_or_else(packed)
        }
    };
    // Places in the field are not places in the line.
    row.cells.iter_mut().for_each(|cell| cell.place = 0);
    Ok(row)
}

pub(super) fn refuse_mangled(line: u64, word: &str) -> Result<()> {
    let why = "a spreadsheet has destroyed the puzzle's digits; import the column again, as text";
    if words::is_mangled(word) {
        Err(fault(line, format_args!("{word} is in scientific notation: {why}")))
    } else {
        Ok(())
    }
}

/// The shape that has this many cells.
pub(super) fn shape_of(cells: usize, layout: &Layout) -> Option<Shape> {
    layout.shape.or_else(|| Shape::usual(cells.isqrt())).filter(|shape| shape.area() == cells)
}

/// The shape that has this many places for pencil marks.
fn shape_of_marks(places: usize, layout: &Layout) -> Option<Shape> {
    let side = (4..=WIDEST).find(|side| side.pow(3) == places)?;
    shape_of(side * side, layout)
}

/// The puzzle whose cells are all in this row.
pub(super) fn puzzle(mut row: Row, layout: &Layout, habit: &mut Habit) -> Result<Grid> {
    let ends_in_delimiter = row.cells.last().is_some_and(|cell| cell.is_empty());
    if ends_in_delimiter && shape_of(row.cells.len() - 1, layout).is_some() {
        row.cells.pop();
    }
    let cells = row.cells.len();
    let grid = match (shape_of(cells, layout), shape_of_marks(cells, layout)) {
        (None, None) => Err(wrong_length(&row, layout, habit)),
        _ if !row.has_even_groups() => Err(uneven(&row)),
        (Some(shape), _) => cells::grid(&row.cells, shape, row.are_apart, layout),
        (None, Some(shape)) => cells::marks_by_place(&row.cells, shape),
    };
    // A line cut short can have the length of a smaller grid, but hardly its order too.
    let has_shrunk = habit.side.is_some_and(|side| side * side > cells);
    if has_shrunk && !grid.as_ref().is_ok_and(|grid| grid.clashes().is_empty()) {
        return Err(wrong_length(&row, layout, habit));
    }
    let grid = grid?;
    let blank = grid.digits.iter().position(|&digit| digit == 0).filter(|_| grid.marks.is_none());
    let blank = blank.and_then(|cell| row.cells[cell].text().chars().next());
    *habit = Habit { side: Some(grid.shape.side()), blank, start: None, has_solution: false, ..*habit };
    Ok(grid)
}

/// A stated solution, which is in its puzzle's shape and symbols.
pub(super) fn solution(row: Row, of: &Record, layout: &Layout) -> Result<Grid> {
    // A variant's format has numbers, and so does not show the symbols.
    let symbols = |grid: &Grid| if of.variant.is_some() { layout.symbols } else { Some(grid.symbols) };
    let like = |grid: &Grid| Layout { shape: Some(grid.shape), symbols: symbols(grid), ..Layout::new() };
    puzzle(row, &of.grid().map_or_else(|_| layout.clone(), like), &mut Habit::default())
}

fn uneven(row: &Row) -> Error {
    let at = row.groups.iter().position(|&cells| cells != row.groups[0]).unwrap_or(0);
    let (first, other) = (row.groups[0], row.groups[at]);
    fault(row.line, format_args!("group 1 has {first} cells, but group {} has {other}", at + 1))
}

fn wrong_length(row: &Row, layout: &Layout, habit: &Habit) -> Error {
    let cells = row.cells.len();
    if cells >= MOST_CELLS {
        return fault(row.line, "has far too many cells; the largest grid is 25x25");
    }
    let near = [729, 16, 36, 144, 256, 625]
        .into_iter()
        .find(|size| size / 8 >= cells.abs_diff(*size).max(1) && cells.abs_diff(*size) < 40);
    let as_before = layout.shape.map(Shape::side).or(habit.side).map(|side| side * side);
    let expected = as_before.filter(|_| near != Some(729)).or(near).unwrap_or(81);
    let text = row.text();
    let lacks_zeros = (expected.saturating_sub(20)..expected).contains(&cells)
        && !row.are_apart
        && words::is_number(&text)
        && !text.starts_with('0');
    let (things, advice) = if lacks_zeros {
        ("digits", "; leading zeros were probably dropped by a numeric column")
    } else {
        ("cells", "")
    };
    fault(row.line, format_args!("has {cells} {things}, {expected} expected{advice}"))
}
