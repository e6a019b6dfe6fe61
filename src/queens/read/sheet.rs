//! What a spreadsheet adds to a board, or takes from it: labels and trailing tabs.

use crate::base::labels;
use crate::queens::Board;

fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '\t')
}

/// A line's label, without a word such as `Row` before it, and the rest.
fn split_label(line: &str) -> (&str, &str) {
    let unnamed = line.trim_start_matches([' ', '"']);
    let unnamed = ["Row", "row", "R", "r"].iter().find_map(|name| unnamed.strip_prefix(name));
    let line = unnamed.map(str::trim_start).filter(|rest| rest.starts_with(char::is_numeric)).unwrap_or(line);
    line.split_once(is_delimiter).or_else(|| line.trim_start().split_once(' ')).unwrap_or((line, ""))
}

fn width(row: &str) -> usize {
    if row.contains(is_delimiter) { row.split(is_delimiter).count() } else { row.split_whitespace().count() }
}

/// Whether these lines are a board's rows after their labels, and if so whether `above` labels the columns.
fn labelled(above: &str, lines: &[&str]) -> Option<bool> {
    let (heads, rows) = (split_label(above).1, || lines.iter().map(|line| split_label(line).1));
    let has_head =
        lines.len() > 1 && width(heads) == lines.len() && labels::count_up(heads.split(is_delimiter));
    // Without a head, numbered lists of columns are no board.
    let is_drawn = |row: &str| !row.contains(|c| matches!(c, '1'..='9' | '[' | '('));
    let is_board = lines.len() > 2 && rows().all(is_drawn) && rows().map(width).max() == Some(lines.len());
    (has_head || is_board).then_some(has_head)
}

/// The text without the labels of its boards' rows and columns; `None` if it has none.
///
/// Labels count up, or down as on a chessboard, for as many lines as the board is wide.
pub(super) fn without_labels(text: &str) -> Option<String> {
    let start = |part: &str| part.as_ptr() as usize - text.as_ptr() as usize;
    let (mut kept, mut done) = (String::new(), 0);
    let (mut above, mut run, mut latest) = ("", Vec::new(), "");
    for line in text.split('\n') {
        let label = split_label(line).0;
        if !labels::follows(latest, label) && !labels::follows(label, latest) || run.len() > Board::MAX_SIDE {
            if let Some(has_head) = (run.len() > 1).then(|| labelled(above, &run)).flatten() {
                let labels = run.iter().map(|line| (start(line), line.len() - split_label(line).1.len()));
                for (at, len) in has_head.then(|| (start(above), above.len())).into_iter().chain(labels) {
                    kept += &text[done..at.max(done)];
                    done = at + len;
                }
            }
            above = run.pop().unwrap_or("");
            run.clear();
        }
        run.push(line);
        latest = label;
    }
    (done > 0).then(|| kept + &text[done..])
}

/// The text with its rows' trailing tabs given back, if they were stripped. An empty row is then an
/// empty line, so the lines must be as many as the widest has fields.
pub(super) fn with_tabs(text: &str) -> Option<String> {
    let is_row = |line: &str| !line.ends_with('\t') && line.split('\t').all(|field| field.len() <= 4);
    text.lines().all(is_row).then_some(())?;
    let side = text.lines().map(|line| line.split('\t').count()).max().filter(|&side| side > 1)?;
    let is_square =
        text.lines().count() == side && text.contains(|c: char| !c.is_ascii_digit() && !c.is_whitespace());
    let padded = |line: &str| format!("{line}{}\n", "\t".repeat(side - line.split('\t').count()));
    (is_square && side <= Board::MAX_SIDE + 1).then(|| text.lines().map(padded).collect())
}

/// The text without a delimiter at the end of each line, if the labels of the columns have one too.
pub(super) fn without_last_delimiters(text: &str) -> Option<String> {
    let head = text.lines().find(|line| line.contains(is_delimiter))?.strip_suffix(is_delimiter)?;
    let heads = split_label(head).1;
    let is_head = heads.contains(is_delimiter) && labels::count_up(heads.split(is_delimiter));
    let trimmed = |line: &str| format!("{}\n", line.strip_suffix(is_delimiter).unwrap_or(line));
    is_head.then(|| text.lines().map(trimmed).collect())
}
