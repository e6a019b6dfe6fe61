//! Reads a drawing of where the clues are to stand.

use crate::base::error::Result;
use crate::sudoku::{Grid, Layout};

/// What people draw a clue with. In a puzzle some of these are blanks.
const MARKS: [char; 8] = ['x', 'X', '*', 'o', 'O', '@', '■', '#'];

/// A grid with a clue wherever the text has its one mark; or else the puzzle that it holds.
pub(crate) fn read_pattern(text: &str, layout: &Layout) -> Result<Grid> {
    let is_word = |letter: char| letter.is_alphabetic() && !MARKS.contains(&letter);
    let is_comment = |line: &&str| line.starts_with('#') && line.contains(is_word);
    let drawn = || text.lines().filter(|line| !is_comment(line)).flat_map(str::chars);
    let is_only = |mark: &char| drawn().all(|it| it == *mark || it == '0' || !it.is_alphanumeric());
    match MARKS.into_iter().filter(is_only).find(|&mark| drawn().any(|it| it == mark)) {
        Some(mark) => {
            let line =
                |line: &str| if is_comment(&line) { "\n".into() } else { line.replace(mark, "1") + "\n" };
            layout.parse(&text.lines().map(line).collect::<String>())
        }
        None => layout.parse(text),
    }
}
