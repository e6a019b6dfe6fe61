//! Rows between bars, where a blank is only a space and so the cells are known by their places.

use super::cells::Token;
use super::row::Row;
use super::words::{self, is_bar};

/// No row is drawn wider, in bytes.
const WIDEST_DRAWING: usize = 1024;

/// The row, if the line is drawn so.
pub(super) fn row(line: u64, text: &str) -> Option<Row> {
    // A row that writes its blanks and is short has lost a cell, and must not be filled up with spaces.
    let has_zero = || {
        text.split(|l: char| !l.is_ascii_digit())
            .any(|word| word.contains('0') && !["10", "20"].contains(&word))
    };
    let writes_blanks = || text.contains(words::is_blank) || has_zero() && !text.contains(words::is_letter);
    if text.len() > WIDEST_DRAWING || !text.contains(is_bar) || writes_blanks() {
        return None;
    }
    let panes = panes(text)?;
    let (boxes, width) = (panes.len(), panes.first()?.len());
    // More panes than a row has boxes: there is a bar after every cell.
    if boxes > 5 || boxes == 4 && width <= 3 {
        return Some(Row::apart(line, panes.iter().map(|pane| cell(line, pane)).collect::<Option<_>>()?));
    }
    // A full row needs no places, and its spaces are no blanks.
    let is_full = |pitch: usize| {
        let is_filled = |slot: &[char]| is_space(&slot[..1]) && !is_space(&slot[pitch - 1..]);
        width > 2 * pitch
            && width % pitch == 1
            && panes.iter().all(|it| it.chunks_exact(pitch).all(is_filled))
    };
    if panes.iter().any(|pane| pane.len() != width) || is_full(2) || is_full(3) {
        return None;
    }
    // Boxes are nearly square, which leaves few ways to cut their width into places.
    [boxes, boxes + 1, boxes - 1, boxes + 2].into_iter().filter(|&columns| columns > 1).find_map(|columns| {
        let pitch = width / columns;
        let margin = usize::from(pitch > 1);
        let fits = width == pitch * columns + margin && (pitch == 1 || pitch == 2 || pitch == 3 && boxes > 2);
        let slots = panes.iter().flat_map(|pane| pane.chunks(pitch));
        if !fits || !slots.clone().all(|slot| is_space(&slot[..margin])) {
            return None;
        }
        let cells: Vec<_> =
            slots.filter(|slot| slot.len() == pitch).map(|slot| cell(line, slot)).collect::<Option<_>>()?;
        let are_digits = cells.len() > 9 || cells.iter().all(Token::is_single);
        are_digits.then(|| Row {
            are_apart: pitch > 1,
            groups: vec![columns; boxes],
            ..Row::apart(line, cells)
        })
    })
}

/// The characters between the bars.
fn panes(text: &str) -> Option<Vec<Vec<char>>> {
    let mut panes: Vec<Vec<char>> = text.split(is_bar).map(|pane| pane.chars().collect()).collect();
    let last = panes.len() - 1;
    if last < 2 {
        return None;
    }
    if last > 2 && is_space(&panes[0]) && is_space(&panes[last]) {
        return Some(panes.drain(1..last).filter(|pane| !pane.is_empty()).collect());
    }
    // Without an outer frame, the ends of the line may have lost their spaces.
    let width = panes[1].len();
    let lost = width.checked_sub(panes[0].len())?;
    panes[0].splice(..0, std::iter::repeat_n(' ', lost));
    let fits = is_space(panes[last].get(width..).unwrap_or_default());
    panes[last].resize(width, ' ');
    fits.then_some(panes)
}

fn is_space(letters: &[char]) -> bool {
    letters.iter().all(|letter| letter.is_whitespace())
}

/// The cell in a slot, unless it holds two.
fn cell(line: u64, slot: &[char]) -> Option<Token> {
    let text: String = slot.iter().collect();
    (!text.trim().contains(' ')).then(|| Token::word(text.trim(), line, 0))
}
