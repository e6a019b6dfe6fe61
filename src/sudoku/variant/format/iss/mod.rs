//! The strings of Interactive Sudoku Solver (ISS): items such as `.Cage~10~R1C1~R1C2`, one after another.

mod codes;
mod read;
mod write;

pub(super) use read::read;

use super::{moved, ray};
use crate::sudoku::Cell;

/// Whether the text starts as such a string does, and a line of cells with dots for blanks does not.
pub(super) fn is_string(text: &str) -> bool {
    let Some(items) = text.strip_prefix('.') else { return false };
    let is_word = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_uppercase())
            && name.bytes().skip(1).any(|byte| byte.is_ascii_lowercase())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    for item in items.split('.') {
        match item.split_once('~').map(|(name, arguments)| (name.trim(), arguments.trim_start())) {
            Some(("", givens)) => return givens.starts_with(['R', 'r']),
            Some((name, _)) => return name.starts_with(|c: char| c.is_ascii_alphabetic()),
            None if is_word(item.trim()) => {}
            None => return false,
        }
    }
    true
}

/// The diagonal of a little killer, which ISS names by one of its ends.
fn diagonal(side: usize, first: Cell) -> Option<Vec<Cell>> {
    let step = match first {
        Cell { column: 0, .. } => (1, 1),
        Cell { row: 0, .. } => (1, -1),
        Cell { column, .. } if column == side - 1 => (-1, -1),
        Cell { row, .. } if row == side - 1 => (-1, 1),
        _ => return None,
    };
    Some(ray(side, first, step))
}

/// The four cells of a quadruple.
fn square(side: usize, top_left: Cell) -> Option<Vec<Cell>> {
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| moved(side, top_left, step)).collect()
}
