//! A board file: one drawing, with any title, comments, frame and labels.

use super::drawing::{Row, Symbol, stray_symbol, symbol};
use super::items::{self, Item};
use crate::Options;
use crate::base::error::{Error, Result};
use crate::queens::Board;
use std::collections::BTreeMap;
use std::io::Read;
use std::ops::ControlFlow;
use std::str::FromStr;

const HOW_TO_DRAW: &str =
    "draw one row a line, with Q for a queen, x for a blocked square and . for an empty one";

/// A row, after the number of its line.
type NumberedRow = (u64, Row);

impl Board {
    /// Reads a drawing in UTF-8 or UTF-16, as [`str::parse`] does.
    ///
    /// # Errors
    /// If reading fails, or the text is not one square board. The message names the line.
    pub fn read(source: impl Read) -> Result<Board> {
        drawn(&super::text(source, &Options::new().start())?.expect("nothing stops it"))
    }
}

/// Reads a drawing: `Q` for a queen, `x` for a blocked square and `.` for an empty one, with or without
/// spaces, a frame and labels.
///
/// ```
/// let board: turnback::queens::Board = ". Q . .\n. . . .\n. . x .\n. . . .".parse()?;
/// assert_eq!(board.solve(&turnback::Options::new()).found, Some(vec![1, 3, 0, 2]));
/// # Ok::<(), turnback::Error>(())
/// ```
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        Board::read(text.as_bytes())
    }
}

fn drawn(text: &str) -> Result<Board> {
    let (rows, mistyped) = rows(&items::plain(text))?;
    let mut board = Board::new(side(&rows).map_err(|error| mistyped.unwrap_or(error))?)?;
    for (row, (line, symbols)) in rows.iter().enumerate() {
        for (column, &drawn) in symbols.iter().enumerate() {
            match symbol(drawn) {
                Some(Symbol::Empty) => {}
                Some(Symbol::Queen) => board.place(row, column)?,
                Some(Symbol::Cross) => board.block(row, column)?,
                _ => return Err(unknown(drawn, *line)),
            }
        }
    }
    Ok(board)
}

fn at(line: u64, message: impl Into<String>) -> Error {
    Error::input(message).at(format_args!("line {line}"))
}

fn unknown(drawn: char, line: u64) -> Error {
    at(line, format!("cannot tell what {drawn:?} stands for; {HOW_TO_DRAW}"))
}

/// The drawn rows with their lines; and the likely cause if one is missing: a line that is nearly a row.
fn rows(text: &str) -> Result<(Vec<NumberedRow>, Option<Error>)> {
    let (mut rows, mut mistyped) = (Vec::<NumberedRow>::new(), None);
    // Text above and below the board is passed over, but not text within it.
    let mut interruption = None;
    let scanned = items::scan(text, None, |line, item| {
        let item = match item {
            Item::List(list) if list.len() > 1 && list.iter().all(|&number| number == 0) => {
                Item::Row(vec!['0'; list.len()])
            }
            Item::Digits(zeros) if zeros.len() > 1 && zeros.bytes().all(|digit| digit == b'0') => {
                Item::Row(zeros.chars().collect())
            }
            item => item,
        };
        match item {
            Item::Row(row) if row.len() > Board::MAX_SIDE => {
                let refusal = Board::new(row.len()).expect_err("it is too large");
                return ControlFlow::Break(refusal.at(format_args!("line {line}")));
            }
            Item::Row(row) if is_stroke(&row) => rows.push((line, row)),
            Item::Row(row) => match interruption.take() {
                Some(error) if rows.iter().any(|(_, row)| !is_stroke(row)) => {
                    return ControlFlow::Break(error);
                }
                _ => rows.push((line, row)),
            },
            Item::Prose(text) if is_comment(text) => {}
            Item::Prose(text) | Item::Garbled(text) => {
                let stray = stray_symbol(text).map(|drawn| unknown(drawn, line));
                mistyped = mistyped.take().or(stray.clone());
                interruption = interruption.take().or(stray).or(Some(no_row(line)));
            }
            // Some people write 1 for a queen, and others for an open square.
            Item::List(list) if list.len() > 2 && list.iter().all(|number| (0..=1).contains(number)) => {
                return ControlFlow::Break(unknown('1', line));
            }
            Item::List(_) | Item::Digits(_) => interruption = interruption.take().or(Some(no_row(line))),
            Item::Pair(_) | Item::Bracket | Item::Blank => {}
        }
        ControlFlow::Continue(())
    });
    if let ControlFlow::Break(error) = scanned {
        return Err(error);
    }
    drop_strokes(&mut rows);
    Ok((rows, mistyped))
}

fn no_row(line: u64) -> Error {
    at(line, format!("this is no row of the board; {HOW_TO_DRAW}"))
}

fn is_comment(line: &str) -> bool {
    ["#", "//", "%"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// Whether a row could as well be a line of a frame, a comment's decoration, or a spreadsheet's empty row.
fn is_stroke(row: &Row) -> bool {
    let after_hash = row.strip_prefix(&['#']).filter(|rest| !rest.is_empty()).unwrap_or(row);
    "-_#*0 ".contains(after_hash[0]) && after_hash.iter().all(|&c| c == after_hash[0])
}

/// Keeps a stroke as a row only if it fits the board, and the board needs it to be square.
fn drop_strokes(rows: &mut Vec<NumberedRow>) {
    let plain = || rows.iter().map(|(_, row)| row).filter(|row| !is_stroke(row));
    let (Some(width), height) = (plain().next().map(Vec::len), plain().count()) else { return };
    let is_used = |drawn: &char| plain().any(|row| row.contains(drawn));
    let used: Vec<char> = "-_#0 ".chars().filter(is_used).collect();
    let fits = |row: &Row| height < width && row.iter().all(|drawn| used.contains(drawn));
    let needs_all = rows.iter().filter(|(_, row)| !is_stroke(row) || fits(row)).count() == width;
    rows.retain(|(_, row)| !is_stroke(row) || fits(row) && (needs_all || row.len() == width));
}

/// The side of a square board.
fn side(rows: &[NumberedRow]) -> Result<usize> {
    let mut rows_by_width = BTreeMap::new();
    rows.iter().for_each(|(_, row)| *rows_by_width.entry(row.len()).or_insert(0) += 1);
    let usual = rows_by_width.into_iter().max_by_key(|&(width, count)| (width == rows.len(), count));
    let Some((side, _)) = usual else {
        return Err(Error::input(format!("there is no board; {HOW_TO_DRAW}")));
    };
    if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() != side) {
        let squares = if row.len() == 1 { "1 square".into() } else { format!("{} squares", row.len()) };
        return Err(at(*line, format!("this row has {squares}, but the board is {side} wide")));
    }
    match (rows.get(side), rows.last()) {
        (Some((line, _)), _) => {
            Err(at(*line, format!("the board is {side} wide, but this is row {}", side + 1)))
        }
        (_, Some((line, _))) if rows.len() < side => {
            Err(at(*line, format!("the board is {side} wide, but ends here, with row {}", rows.len())))
        }
        _ => Ok(side),
    }
}
