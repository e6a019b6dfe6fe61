//! The texts in which people share variants. Each is one line, or may be made one.

mod compressed;
mod fpuzzles;
mod iss;
mod lines;
mod link;
#[cfg(test)]
mod tests;

use super::Variant;
use crate::base::error::{Error, Result};
use crate::sudoku::{Cell, Layout};
use std::str::FromStr;

pub(crate) use fpuzzles::is_json as is_fpuzzles;

/// The most bytes of one puzzle's text, once it is decompressed.
pub(crate) const LONGEST_TEXT: usize = 1 << 20;

/// A text that is, by its look, a variant in one of the formats.
#[derive(Clone, Copy)]
pub(crate) struct Written<'a> {
    text: &'a str,
    read: fn(&str) -> Result<Variant>,
}

impl<'a> Written<'a> {
    /// `None` for any other text, such as a classic puzzle's.
    pub(crate) fn recognise(text: &'a str) -> Option<Written<'a>> {
        let text = text.trim();
        let read = if iss::is_string(text) {
            iss::read
        } else if link::is_link(text) {
            link::read
        } else if text.starts_with('{') && is_fpuzzles(text) {
            fpuzzles::read
        } else if text.starts_with("3x3:") {
            lines::read_sumocue
        } else if lines::is_short_killer(text) {
            lines::read_short_killer
        } else if lines::is_jigsaw(text) {
            lines::read_jigsaw
        } else {
            return None;
        };
        Some(Written { text, read })
    }

    /// False only if no part of the text is a variant. It is quick, since every classic line is asked.
    pub(crate) fn may_be_in(text: &str) -> bool {
        let (bytes, mut word) = (text.as_bytes(), 0);
        let is_jigsaw = |start: usize, end: usize| {
            let is_between = |end: usize| text.get(start..end).is_some_and(lines::is_jigsaw);
            end - start >= 16 && (is_between(end) || is_between(2 * end - start + 1))
        };
        for (at, byte) in bytes.iter().enumerate().filter(|(_, byte)| !matches!(byte, b'.' | b'0'..=b'9')) {
            let (before, after) = bytes.split_at(at);
            let is_sign = match byte {
                b'~' | b'/' | b'<' | b'>' | b'^' | b'`' => true,
                b'N' if after.starts_with(b"N4Ig") => true,
                b'A'..=b'Z' => before.ends_with(b".") && after.iter().take(3).any(u8::is_ascii_lowercase),
                b'v' | b'\'' => {
                    before.last().is_some_and(|total| total.is_ascii_digit() || total.is_ascii_uppercase())
                }
                b'{' => before.trim_ascii_end().ends_with(b"["),
                b':' if before.ends_with(b"3x3") => true,
                b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'"' => {
                    is_jigsaw(std::mem::replace(&mut word, at + 1), at)
                }
                _ => false,
            };
            if is_sign {
                return true;
            }
        }
        is_jigsaw(word, bytes.len())
    }

    pub(crate) fn is_iss(self) -> bool {
        iss::is_string(self.text)
    }

    /// Whether it is a link that only names its puzzle.
    pub(crate) fn is_only_id(self) -> bool {
        link::is_only_id(self.text)
    }

    pub(crate) fn read(self) -> Result<Variant> {
        if self.text.len() > LONGEST_TEXT { Err(too_long()) } else { (self.read)(self.text) }
    }
}

fn too_long() -> Error {
    Error::too_large(format!("the puzzle is past the limit of {} MiB of text", LONGEST_TEXT >> 20))
}

impl Variant {
    /// A classic puzzle as its cells, and any other as an ISS string.
    #[cfg(feature = "cli")]
    pub(crate) fn to_line(&self) -> String {
        self.as_classic().map_or_else(|| self.to_string(), ToString::to_string)
    }

    /// Whether the text is, by its look, in one of the formats.
    #[cfg(feature = "cli")]
    pub(crate) fn is_written(text: &str) -> bool {
        Written::recognise(text).is_some()
    }
}

impl FromStr for Variant {
    type Err = Error;

    /// Reads one puzzle: an ISS string or link, f-puzzles JSON or a link to it, a short killer, SumoCue or
    /// jigsaw line, or a classic puzzle in any layout.
    fn from_str(text: &str) -> Result<Variant> {
        Layout::new().parse_variant(text)
    }
}

/// The cells from `first` to the edge of the grid, by steps of so many rows and columns.
fn ray(side: usize, first: Cell, step: (isize, isize)) -> Vec<Cell> {
    std::iter::successors(Some(first), |&cell| moved(side, cell, step)).collect()
}

/// The cell so many rows down and columns to the right, if it is in the grid.
fn moved(side: usize, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
    let along = |place: usize, by| place.checked_add_signed(by).filter(|&place| place < side);
    Some(Cell::new(along(cell.row, down)?, along(cell.column, right)?))
}

fn are_neighbours([a, b]: [Cell; 2]) -> bool {
    a.borders(b)
}

/// The items that share a label, in the order in which the labels first appear.
fn groups<Label: PartialEq>(cells: impl IntoIterator<Item = (Label, Cell)>) -> Vec<(Label, Vec<Cell>)> {
    let mut groups: Vec<(Label, Vec<Cell>)> = Vec::new();
    for (label, cell) in cells {
        match groups.iter_mut().find(|group| group.0 == label) {
            Some(group) => group.1.push(cell),
            None => groups.push((label, vec![cell])),
        }
    }
    groups
}
