//! The pieces of bracketed lists, as JSON, Python, NumPy, Java and their like write them.

use super::words::{self, has_grid_word};

pub(super) enum Piece<'a> {
    Open,
    Close(char),
    Comma,
    Key(&'a str),
    /// A number, a bare word, or a string without its quotes.
    Value(&'a str),
}

/// Where a list of cells or of puzzles starts in a line. Brackets in prose and in code start none.
pub(super) fn start(text: &str) -> Option<usize> {
    let text = words::without_comment(text);
    let is_start = |&(at, bracket): &(usize, &str)| {
        let (before, after) = (text[..at].trim_end(), text[at + 1..].trim_start());
        if bracket == "(" {
            return after.starts_with('(') || before.ends_with('=') && after.is_empty();
        }
        let is_assigned = before.is_empty() || before.ends_with(['=', '(', ':']) || before.ends_with("[]");
        let first = words::words(after).next().unwrap_or("");
        let is_value = after.starts_with(['"', '\''])
            || words::is_blank_word(first)
            || first.chars().all(words::is_figure);
        let is_object = bracket == "{" && before.is_empty();
        after.starts_with(['[', '{']) || is_assigned && !after.starts_with(']') && (is_value || is_object)
    };
    let (at, _) = text.match_indices(['[', '{', '(']).take(20).find(is_start)?;
    let is_beside_puzzle = has_grid_word(&text[..at]) || !text.contains(['"', '\'']) && has_grid_word(text);
    (!words::is_comment(text.trim()) && !is_beside_puzzle).then_some(at)
}

/// The pieces of a line, up to a comment.
pub(super) fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    let is_filler = |letter: char| letter.is_whitespace() || ";:=".contains(letter);
    std::iter::from_fn(move || {
        loop {
            text = text.trim_start_matches(is_filler);
            let first = text.chars().next().filter(|_| !text.starts_with('#') && !text.starts_with("//"))?;
            let value;
            (value, text) = match first {
                '"' | '\'' => quoted(&text[1..], first),
                '[' | '{' | '(' | ']' | '}' | ')' | ',' => {
                    text = &text[1..];
                    return Some(match first {
                        ',' => Piece::Comma,
                        '[' | '{' | '(' => Piece::Open,
                        _ => Piece::Close(first),
                    });
                }
                _ => {
                    text.split_at(text.find(|l| is_filler(l) || "[]{}(),".contains(l)).unwrap_or(text.len()))
                }
            };
            if text.trim_start().starts_with([':', '=']) {
                return Some(Piece::Key(value));
            }
            // A name before a parenthesis only calls something: array(...).
            if !text.starts_with('(') {
                return Some(Piece::Value(value.trim()));
            }
        }
    })
}

/// The last comma outside strings, where a long line may be cut.
pub(super) fn last_comma(bytes: &[u8]) -> Option<usize> {
    let (mut quote, mut is_escaped, mut last) = (None, false, None);
    for (at, &byte) in bytes.iter().enumerate() {
        match (quote, byte) {
            (None, b',') => last = Some(at),
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if byte == open && !is_escaped => quote = None,
            _ => {}
        }
        is_escaped = !is_escaped && byte == b'\\';
    }
    last
}

/// The text before and after the closing quote. A string that is never closed ends with its line.
fn quoted(text: &str, quote: char) -> (&str, &str) {
    let mut is_escaped = false;
    let closes = |letter| {
        let is_plain = !is_escaped;
        is_escaped = is_plain && letter == '\\';
        is_plain && letter == quote
    };
    text.split_once(closes).unwrap_or((text, ""))
}
