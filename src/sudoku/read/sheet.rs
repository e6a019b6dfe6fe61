//! What a spreadsheet adds to its grids, or takes from them: labels, margins and trailing tabs.

use super::cells::Token;
use super::row::Row;
use super::stack::{Gap, Rung, usual_width};
use super::words;
use crate::base::labels;
use crate::sudoku::Shape;

/// Leaves rows of one size with their grids' cells, and no others.
pub(super) fn tidy(mut rungs: Vec<Rung>) -> Vec<Rung> {
    trim_to_head(&mut rungs);
    if has_labels(&rungs) {
        rungs = without_labels(rungs);
    }
    trim_columns(&mut rungs);
    rungs
}

/// Drops the empty columns past the last one that has a label, as a delimiter at each line's end makes.
fn trim_to_head(rungs: &mut [Rung]) {
    let Some(Rung { row: head, .. }) = rungs.first() else { return };
    let (width, used) = (head.cells.len(), head.cells.iter().rposition(|cell| !cell.is_empty()));
    let Some(used) = used.map(|last| last + 1).filter(|&used| used < width && used > 4) else { return };
    let is_padded = |row: &Row| row.cells.len() == width && row.cells[used..].iter().all(Token::is_empty);
    // With as many rows as columns, the head is a grid's first row.
    if !rungs.len().is_multiple_of(width)
        && labels::count_up(head.cells[1..used].iter().map(Token::text))
        && rungs.iter().all(|rung| is_padded(&rung.row))
    {
        rungs.iter_mut().for_each(|rung| rung.row.keep_cells(0..used));
    }
}

/// Whether the first cell of each row is its label. A grid's own first column may count up too, but
/// not under labelled columns, and not for one row fewer than a row has cells.
fn has_labels(rungs: &[Rung]) -> bool {
    let width = usual_width(rungs);
    let rows = || rungs.iter().map(|rung| &rung.row).filter(|row| row.cells.len() > 4 && !row.is_filler());
    let body = || rows().filter(|row| !is_head(row, width));
    let Some(first) = body().next() else { return false };
    let side = width.saturating_sub(1 + usize::from(is_labelled_twice(first)));
    // Rows from the middle of a long file have counted further.
    let is_late = || first.cells[0].text().len() > 2 && words::is_number(first.cells[0].text());
    // On a chessboard they count down.
    let is_down = first.cells[0].text().parse() == Ok(side);
    if Shape::usual(side).is_none() || !labels::is_first(first.cells[0].text()) && !is_late() && !is_down {
        return false;
    }
    let mut names: Vec<_> = body().map(|row| row.cells[0].text()).collect();
    if is_down {
        names.reverse();
    }
    let follows = |at: usize| labels::follows(names[at - 1], names[at]);
    if rows().next().is_some_and(|row| is_head(row, width)) {
        3 * (1..names.len()).filter(|&at| follows(at)).count() >= 2 * names.len()
    } else {
        let is_in_step = |at: usize| follows(at) || at.is_multiple_of(side) && names[at] == names[0];
        names.len() >= side && names.len() != width && (1..names.len()).all(is_in_step)
    }
}

/// Whether the row labels the columns of labelled rows that have `width` cells.
fn is_head(row: &Row, width: usize) -> bool {
    // A slip in one label must not make cells of them all.
    let steps =
        || row.cells.windows(2).filter(|pair| labels::follows(pair[0].text(), pair[1].text())).count();
    let is_damaged = width > 8 && row.cells.len() == width && row.cells[0].is_empty() && steps() + 4 >= width;
    row.heads_columns() && row.cells.len() < width || row.heads_columns_after_corner() || is_damaged
}

fn is_labelled_twice(row: &Row) -> bool {
    // A solved 9x9 row may end in the digit that labels it.
    let (first, last) = (row.cells[0].text(), row.cells[row.cells.len() - 1].text());
    first == last && Shape::usual(row.cells.len() - 1).is_none_or(|_| row.cells.len() == 11)
}

fn without_labels(rungs: Vec<Rung>) -> Vec<Rung> {
    let width = usual_width(&rungs);
    let is_body = |row: &Row| row.cells.len() > 4 && !is_head(row, width);
    let mut body = rungs.iter().map(|rung| &rung.row).filter(|row| is_body(row) && !row.is_filler());
    let is_twice = body.all(is_labelled_twice);
    let (mut kept, mut gap) = (Vec::new(), Gap::default());
    for Rung { gap: above, mut row } in rungs {
        gap.widen(above);
        if is_body(&row) {
            row.keep_cells(1..row.cells.len() - usize::from(is_twice));
        } else if is_head(&row, width) {
            gap.widen(Gap::EMPTY_LINE);
            continue;
        }
        kept.push(Rung { gap: std::mem::take(&mut gap), row });
    }
    kept
}

/// Drops a spreadsheet's empty columns beside the grid, if there is only one way to.
fn trim_columns(rungs: &mut [Rung]) {
    let width = usual_width(rungs);
    let rows = || rungs.iter().map(|rung| &rung.row.cells).filter(|cells| cells.len() == width);
    let is_used = |column: &usize| rows().any(|cells| !cells[*column].is_empty());
    let (Some(first), Some(last)) = ((0..width).find(is_used), (0..width).rfind(is_used)) else { return };
    let side = match Shape::usual(width) {
        _ if width > 9 && rows().flatten().all(|cell| cell.is_empty() || cell.is(words::is_figure)) => 9,
        None => width - 1,
        Some(_) => return,
    };
    let start = (last + 1).saturating_sub(side);
    if start == first.min(width - side) {
        for Rung { row, .. } in rungs.iter_mut().filter(|rung| rung.row.cells.len() == width) {
            row.keep_cells(start..start + side);
        }
    }
}

/// Gives back the empty cells at the ends of rows, if an editor has stripped their tabs: some fields
/// are empty, yet no row ends in one. An empty line between such rows may be a row too.
pub(super) fn restore_tabs(rungs: Vec<Rung>) -> Vec<Rung> {
    let rows = || rungs.iter().map(|rung| &rung.row);
    let is_stripped = |row: &Row| {
        if row.is_tabbed { !row.cells[row.cells.len() - 1].is_empty() } else { row.cells.len() <= 2 }
    };
    if !rows().all(is_stripped) || !rows().any(|row| row.is_tabbed && row.cells.iter().any(Token::is_empty)) {
        return rungs;
    }
    let widest = rows().map(|row| row.cells.len()).max().unwrap_or(0);
    if rows().all(|row| row.cells.len() == widest) {
        return rungs;
    }
    // The last columns may be empty throughout.
    let has_nine = rows().any(|row| row.cells.iter().any(|cell| cell.text() == "9"));
    let is_side = |side: &usize| Shape::usual(*side).is_some() && rungs.len().is_multiple_of(*side);
    let least = widest.max(if has_nine { 9 } else { 0 });
    let width = (least..widest + 3).find(is_side).unwrap_or(least);
    let filled = |line: u64, mut cells: Vec<Token>| {
        cells.resize(width, Token::letter(' ', line, 0));
        Row::apart(line, cells)
    };
    let mut restored: Vec<Rung> = Vec::new();
    for Rung { mut gap, row } in rungs {
        let above = restored.last().map(|rung| rung.row.line);
        if let Some(above) = above.filter(|above| gap.is_empty_lines(row.line.saturating_sub(above + 1))) {
            gap = Gap::default();
            let empty = |line| Rung { gap: Gap::default(), row: filled(line, Vec::new()) };
            restored.extend((above + 1..row.line).map(empty));
        }
        let cells = if row.is_tabbed { row.cells } else { vec![Token::word(&row.text(), row.line, 0)] };
        restored.push(Rung { gap, row: filled(row.line, cells) });
    }
    restored
}
