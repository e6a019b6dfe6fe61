//! The short cut for large files: lines that look like the line before are read with a few vector
//! operations, and no record is made. A line is taken only if the full rules would read the same
//! puzzle from it; at the first that might differ, they take over again.

use super::Record;
use super::table::Table;
use super::whole::Habit;
use crate::base::simd::{Level, dispatch};
use crate::sudoku::Grid;
use fearless_simd::prelude::*;
use fearless_simd::u8x32;

/// Text this short beside a puzzle can be no second grid.
const SHORT: usize = 40;

/// What the short cut has read.
#[derive(Default)]
pub(crate) struct Skimmed {
    pub(crate) puzzles: Vec<[u8; 81]>,
    /// If they are wanted: each skimmed line's stated solution, which has no blank.
    pub(crate) solutions: Option<Vec<Option<[u8; 81]>>>,
}

/// Where the 81 cells stand in a line, and how a blank is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pattern {
    place: Place,
    blank: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// After this many bytes; and whether the line ends in a solution.
    After(usize, bool),
    In(Table),
}

/// A line's puzzle, its stated solution, and the lines after it.
type Split<'a> = (&'a [u8; 81], Option<&'a [u8; 81]>, &'a [u8]);

impl Pattern {
    pub(super) fn after_line(record: &Record, habit: &Habit) -> Option<Pattern> {
        let bytes = habit.start.filter(|&bytes| bytes < SHORT)?;
        Pattern::of(record, Place::After(bytes, habit.has_solution), habit)
    }

    pub(super) fn after_row(record: &Record, table: Table, habit: &Habit) -> Option<Pattern> {
        Pattern::of(record, Place::In(table), habit)
    }

    fn of(record: &Record, place: Place, habit: &Habit) -> Option<Pattern> {
        let is_plain = |grid: &Grid| grid.classic().is_some() && grid.symbols.letters() == b"123456789";
        let blank = habit.blank.filter(char::is_ascii_graphic)? as u8;
        record.puzzle.as_ref().is_ok_and(is_plain).then_some(Pattern { place, blank })
    }

    /// Appends up to `most` puzzles from the whole lines at the start of `text`; returns their bytes.
    pub(super) fn skim(self, level: Level, text: &[u8], most: usize, into: &mut Skimmed) -> usize {
        dispatch!(level, simd => self.skim_with(simd, text, most, into))
    }

    #[inline(always)]
    fn skim_with<S: Simd>(self, simd: S, text: &[u8], most: usize, into: &mut Skimmed) -> usize {
        let (Skimmed { puzzles, solutions }, mut rest) = (into, text);
        for _ in 0..most {
            let split = match self.place {
                Place::After(bytes, has_solution) => split_line(rest, bytes, has_solution),
                Place::In(table) => split_row(rest, table, solutions.is_some()),
            };
            let Some((cells, solution, next)) = split else { break };
            if let Some(solution) = solution
                && !is_filled(simd, solution)
            {
                break;
            }
            let at = puzzles.len();
            puzzles.push([0; 81]);
            if !convert(simd, cells, self.blank, &mut puzzles[at]) {
                puzzles.pop();
                break;
            }
            if let Some(solutions) = solutions {
                solutions.push(solution.map(|cells| cells.map(|cell| cell & 0xf)));
            }
            rest = next;
        }
        text.len() - rest.len()
    }
}

#[inline(always)]
fn split_line(text: &[u8], start: usize, has_solution: bool) -> Option<Split<'_>> {
    let (id, rest) = text.split_at_checked(start)?;
    let is_id =
        id.last().is_none_or(is_separator) && id.iter().all(|b| b.is_ascii_alphanumeric() || is_separator(b));
    let (cells, rest) = rest.split_first_chunk().filter(|_| is_id)?;
    if let (false, [b'\n', next @ ..] | [b'\r', b'\n', next @ ..]) = (has_solution, rest) {
        return Some((cells, None, next));
    }
    let (tail, next) = end_of_line(rest, memchr::memchr2(b'\n', b'\r', rest)?)?;
    let (remark, solution) = match tail.split_last_chunk() {
        _ if !has_solution => (tail, None),
        Some((remark, solution))
            if remark.last().is_some_and(is_separator)
                && !remark.iter().any(|b| b"#/".contains(b))
                && !is_layout(solution) =>
        {
            (remark, Some(solution))
        }
        _ => return None,
    };
    (remark.first().is_some_and(is_separator) && remark.len() < SHORT).then_some((cells, solution, next))
}

/// A jigsaw's regions are written as a solution is, but its corner has a neighbour of its own kind.
#[inline(always)]
fn is_layout(cells: &[u8; 81]) -> bool {
    cells[0] == cells[1] || cells[0] == cells[9]
}

#[inline(always)]
fn split_row(text: &[u8], table: Table, wants_solution: bool) -> Option<Split<'_>> {
    let (cells, rest) = field(text, table.puzzle, table.delimiter).filter(|_| !b"#/ ".contains(&text[0]))?;
    let solution = match table.solution.filter(|_| wants_solution) {
        Some(column) => Some(field(text, column, table.delimiter)?.0),
        None => None,
    };
    let (mut end, mut quotes) = (0, 0);
    loop {
        end += memchr::memchr3(b'\n', b'\r', b'"', &rest[end..])?;
        if rest[end] != b'"' {
            break;
        }
        (end, quotes) = (end + 1, quotes + 1);
    }
    (quotes % 2 == 0).then_some((cells, solution, end_of_line(rest, end)?.1))
}

/// The 81 bytes that are all of this column's field in the first row, and what follows them.
#[inline(always)]
fn field(mut text: &[u8], column: usize, delimiter: u8) -> Option<(&[u8; 81], &[u8])> {
    for _ in 0..column {
        let (field, rest) = text.split_at(memchr::memchr3(delimiter, b'\n', b'\r', text)?);
        let inner = field.strip_prefix(b"\"").and_then(|field| field.strip_suffix(b"\"")).unwrap_or(field);
        text = rest.strip_prefix(&[delimiter]).filter(|_| !inner.contains(&b'"'))?;
    }
    let quote: &[u8] = if text.starts_with(b"\"") { b"\"" } else { b"" };
    let (cells, rest) = text[quote.len()..].split_first_chunk()?;
    let rest = rest.strip_prefix(quote)?;
    [delimiter, b'\n', b'\r'].contains(rest.first()?).then_some((cells, rest))
}

#[inline(always)]
fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':')
}

/// The text before and after the line end at `at`; `None` if it is not yet known to be whole.
#[inline(always)]
fn end_of_line(text: &[u8], at: usize) -> Option<(&[u8], &[u8])> {
    match &text[at..] {
        [b'\r'] => None,
        [b'\r', b'\n', next @ ..] | [_, next @ ..] => Some((&text[..at], next)),
        [] => None,
    }
}

/// Three vectors cover the 81 cells; the last overlaps the second.
const STARTS: [usize; 3] = [0, 32, 49];

/// Turns text into digits. `false` unless it has clues and blanks, and nothing else.
#[inline(always)]
fn convert<S: Simd>(simd: S, cells: &[u8; 81], blank: u8, digits: &mut [u8; 81]) -> bool {
    let zero = u8x32::splat(simd, 0);
    let (mut strays, mut clues, mut blanks) = (zero, zero, zero);
    for start in STARTS {
        let text = u8x32::from_slice(simd, &cells[start..start + 32]);
        let is_blank = text.simd_eq(blank);
        let digit = is_blank.select(zero, text - b'0');
        strays = strays.max(is_blank.select(zero, text - b'1'));
        clues |= digit;
        blanks |= is_blank.select(text, zero);
        digit.store_slice(&mut digits[start..start + 32]);
    }
    strays.simd_lt(9).all_true() && !clues.simd_eq(0).all_true() && !blanks.simd_eq(0).all_true()
}

#[inline(always)]
fn is_filled<S: Simd>(simd: S, cells: &[u8; 81]) -> bool {
    let mut most = u8x32::splat(simd, 0);
    for start in STARTS {
        most = most.max(u8x32::from_slice(simd, &cells[start..start + 32]) - b'1');
    }
    most.simd_lt(9).all_true()
}
