//! The rows of a drawn board, freed of spaces, frames and labels.

/// A square's symbol, as it was drawn.
pub(in crate::queens) type Row = Vec<char>;

/// What a symbol says about its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::queens) enum Symbol {
    Queen,
    Empty,
    /// Blocked, in a board file. Programs also print these for queens, or for empty squares.
    Cross,
    /// Used for anything.
    Mark,
}

/// Stands for an empty field between two commas or tabs.
const BLANK: char = ' ';

pub(in crate::queens) fn symbol(drawn: char) -> Option<Symbol> {
    match drawn {
        '.' | '-' | '_' | BLANK | '0' | '·' | '•' | '⋅' | '□' | '▢' | '⬜' | '░' | '–' | '—' => {
            Some(Symbol::Empty)
        }
        'Q' | 'q' | '♛' | '♕' | '♚' | '♔' | '👑' | '👸' => Some(Symbol::Queen),
        'x' | 'X' | '#' | '×' | '✗' | '❌' => Some(Symbol::Cross),
        '*' | '@' | 'o' | 'O' | '+' | '●' | '○' | '■' | '⬛' | '▒' | '▓' | '█' => {
            Some(Symbol::Mark)
        }
        _ => None,
    }
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '│' | '┃' | '║')
}

/// Spaces, quotes, and the selector that asks for a symbol in colour.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '\u{fe0e}' | '\u{fe0f}')
}

/// Whether a line is a horizontal part of a frame, such as `+---+---+`.
pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '\u{2500}'..='\u{257f}') && !is_bar(c);
    let only_frame = line.chars().all(|c| is_stroke(c) || is_bar(c) || matches!(c, '+' | ':' | ' ' | '\t'));
    // Dashes alone may be a row of empty squares.
    let is_more_than_dashes = line.contains(|c| is_stroke(c) && c != '-')
        || line.contains("--") && line.contains(|c| is_bar(c) || c == '+');
    only_frame && is_more_than_dashes
}

/// The squares of a line that is one row of a board.
pub(super) fn row(line: &str) -> Option<Row> {
    if line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') {
        return None;
    }
    let unlabelled = || squares(without_labels(line)).filter(|row| row.len() > 1);
    // Zeros are empty squares only in company: one alone is a label, and with no other symbol they are numbers.
    let is_drawn = |row: &Row| match row.iter().filter(|&&c| c == '0').count() {
        0 => true,
        zeros => {
            zeros > 1
                && zeros < row.len()
                && row.iter().all(|&c| c == '0' || symbol(c) != Some(Symbol::Empty))
        }
    };
    squares(line).filter(is_drawn).or_else(|| unlabelled().filter(is_drawn))
}

/// A line without the number or letter that names its row, on either side.
fn without_labels(line: &str) -> &str {
    let is_label = |text: &str| match text.trim_end_matches([':', ')']).as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            line.contains(is_bar) && symbol(char::from(*letter)).is_none()
        }
        digits => !digits.is_empty() && digits.iter().all(u8::is_ascii_digit),
    };
    let (mut line, is_gap) = (line.trim(), |c: char| c.is_whitespace() || is_bar(c));
    let unframed = line.trim_start_matches(is_gap);
    if let Some(label) = unframed.split(is_gap).next().filter(|label| is_label(label)) {
        line = &unframed[label.len()..];
    }
    match line.rsplit(is_gap).next().filter(|label| is_label(label)) {
        Some(label) => line[..line.len() - label.len()].trim(),
        None => line.trim(),
    }
}

fn squares(line: &str) -> Option<Row> {
    let mut row = Row::new();
    let is_separator = |c| matches!(c, ',' | ';' | '\t');
    let trimmed = line.trim();
    if let Some(cells) = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        // `[ ][Q][ ]`. Other brackets are lists.
        for cell in cells.replace("] [", "][").split("][") {
            let before = row.len();
            add_cell(&mut row, cell, '.').filter(|()| row.len() == before + 1)?;
        }
        return (row.len() > 1).then_some(row);
    } else if trimmed.contains(is_bar) {
        for cell in trimmed.split(is_bar).filter(|cell| !cell.is_empty()) {
            // `|___|_Q_|` has one square in a cell, and `|_Q__|` four.
            let is_underlined = cell.len() == 3 && trimmed.matches(is_bar).nth(2).is_some();
            add_cell(&mut row, if is_underlined { cell.trim_matches('_') } else { cell }, '.')?;
        }
    } else if line.contains(is_separator) {
        line.split(is_separator).try_for_each(|field| add_cell(&mut row, field, BLANK))?;
        if row.iter().any(|&c| c != BLANK && symbol(c) == Some(Symbol::Empty)) {
            row.retain(|&c| c != BLANK);
        }
    } else {
        add_symbols(&mut row, line)?;
    }
    (!row.is_empty()).then_some(row)
}

fn add_cell(row: &mut Row, cell: &str, if_blank: char) -> Option<()> {
    let before = row.len();
    add_symbols(row, cell)?;
    if row.len() == before {
        row.push(if_blank);
    }
    Some(())
}

fn add_symbols(row: &mut Row, text: &str) -> Option<()> {
    text.chars().filter(|&c| !is_padding(c)).try_for_each(|c| symbol(c).map(|_| row.push(c)))
}

/// The rows in a list's brackets: one for `".", "Q"` and two for `".Q", "Q."`.
pub(super) fn rows_in_list(list: &str) -> Option<Vec<Row>> {
    let has_commas = list.contains([',', ';']);
    let entries = list.split(|c: char| if has_commas { c == ',' || c == ';' } else { c.is_whitespace() });
    let mut rows = Vec::new();
    for entry in entries.filter(|entry| !entry.trim().is_empty()) {
        let mut row = Row::new();
        add_cell(&mut row, entry, '.')?;
        rows.push(row);
    }
    let is_drawn = rows.iter().flatten().any(|&c| c != '0');
    is_drawn.then(|| if rows.iter().all(|row| row.len() == 1) { vec![rows.concat()] } else { rows })
}

/// In a line that is mostly squares, the first character that is none.
pub(super) fn stray_symbol(line: &str) -> Option<char> {
    let drawn =
        || without_labels(line).chars().filter(|&c| !is_padding(c) && !is_bar(c) && !",;[]".contains(c));
    let is_stray = |&c: &char| symbol(c).is_none();
    drawn().find(is_stray).filter(|_| 2 * drawn().filter(is_stray).count() < drawn().count())
}
