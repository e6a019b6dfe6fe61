//! The grid that goes with a hint, in plain text.

use super::sets::{Bits, Few};
use super::{Hint, Level};
use crate::sudoku::{Cell, Grid};

/// The grid before a step, with the step marked on it. It shows candidates only where the digits are not
/// enough to go on.
pub(super) fn step(before: &Grid, hint: &Hint) -> String {
    let shape = before.shape;
    let marks = |at: Cell| before.permitted(shape.index(at));
    let is_plain = |at: Cell| {
        let seen = shape.units_of(at).into_iter().flat_map(|unit| shape.cells_of(unit));
        seen.filter_map(|peer| before.get(peer)).fold(marks(at), |all, digit| all | 1 << (digit - 1))
            == shape.all_digits()
    };
    let mut blanks = shape.cells().filter(|&at| before.get(at).is_none());
    let in_pencil = hint.rating().level() > Level::Medium || !blanks.all(is_plain);
    let (placed, pattern) = (hint.placed(), hint.cells());
    let removed = if in_pencil { hint.removed() } else { Vec::new() };
    let run = |digits: Few| {
        let symbols: Vec<_> = digits.members().map(|digit| before.symbol(digit as u8 + 1)).collect();
        symbols.join(if before.symbols.is_numbers() { "," } else { "" })
    };
    let entry = |at: Cell| {
        let here = removed.iter().filter(|(cell, _)| *cell == at);
        let struck = Few::of(here.map(|&(_, digit)| usize::from(digit) - 1));
        let mut text = match before.get(at) {
            Some(digit) => before.symbol(digit),
            None if in_pencil => run(marks(at) as Few & !struck),
            None => ".".into(),
        };
        if struck != 0 {
            text += &format!("-{}", run(struck));
        }
        match placed {
            Some((cell, digit)) if cell == at => format!("[{}]", before.symbol(digit)),
            _ if pattern.contains(&at) => format!("({text})"),
            _ => format!(" {text} "),
        }
    };
    let legend = [
        (placed.is_some(), "[ ] is placed"),
        (!pattern.is_empty(), "( ) is the reason"),
        (!removed.is_empty(), "after - is removed"),
        (in_pencil, "blanks show candidates"),
    ];
    let legend: Vec<_> = legend.iter().filter(|(applies, _)| *applies).map(|(_, text)| *text).collect();
    let entries: Vec<_> = shape.cells().map(entry).collect();
    format!("{}\n{}", frame(&entries, shape.box_rows(), shape.box_columns()), legend.join("; "))
}

/// Sets the cells' texts in a frame, with the numbers of the rows and columns around it.
fn frame(entries: &[String], box_rows: usize, box_columns: usize) -> String {
    let side = box_rows * box_columns;
    // From c10 on, a column's number needs more room than a digit.
    let least = |column| if column < 9 { 3 } else { 4 };
    let width =
        |column| entries.iter().skip(column).step_by(side).map(String::len).fold(least(column), usize::max);
    let line = |label: &str, bar: char, text: &dyn Fn(usize) -> String| {
        let mut line = format!("{label:3}{bar}");
        for column in 0..side {
            line += &format!("{:1$}", text(column), width(column));
            line.extend((column + 1).is_multiple_of(box_columns).then_some(bar));
        }
        line.trim_end().to_owned()
    };
    let rule = line("", '+', &|column| "-".repeat(width(column)));
    let mut lines = vec![line("", ' ', &|column| format!("c{}", column + 1)), rule.clone()];
    for (row, entries) in (1usize..).zip(entries.chunks(side)) {
        lines.push(line(&format!("r{row}"), '|', &|column| entries[column].clone()));
        lines.extend(row.is_multiple_of(box_rows).then(|| rule.clone()));
    }
    lines.join("\n")
}
