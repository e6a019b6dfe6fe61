//! Cuts text into the items that placements are made of, whatever language printed it.

use super::drawing::{self, Row};
use super::sheet;
use super::tokens::{Token, Tokens};
use std::borrow::Cow;
use std::ops::ControlFlow;

#[derive(Debug, PartialEq, Eq)]
pub(in crate::queens) enum Item<'a> {
    /// Numbers in brackets, or side by side. There may be none, as in `[]`.
    List(Vec<i32>),
    /// Two numbers that are surely coordinates: `row 0, column 1`, `0: 1` in braces, or `b1`.
    Pair([i32; 2]),
    /// A line of digits only.
    Digits(&'a str),
    Row(Row),
    /// A bracket around other items.
    Bracket,
    Blank,
    /// A list with holes, or a line that is mostly numbers and yet holds no list.
    Garbled(&'a str),
    /// Any other line that holds no item.
    Prose(&'a str),
}

/// Fewer numbers than this, among words, are no placement: `found 92, 12 of them distinct`.
const SHORTEST_AMONG_WORDS: usize = 4;

/// Text without the codes that colour a terminal, and without a spreadsheet's labels.
pub(in crate::queens) fn plain(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    if text.contains("\x1b[") {
        let without_code = |piece| {
            let from_letter = str::trim_start_matches(piece, |c: char| c.is_ascii_digit() || c == ';');
            from_letter.strip_prefix(['m', 'K']).unwrap_or(from_letter)
        };
        let mut pieces = text.split("\x1b[");
        text = pieces.next().into_iter().chain(pieces.map(without_code)).collect();
    }
    text = sheet::without_last_delimiters(&text).map_or(text, Cow::from);
    text = sheet::with_tabs(&text).map_or(text, Cow::from);
    sheet::without_labels(&text).map_or(text, Cow::from)
}

/// Hands each item of a [`plain`] text to `sink`, with the number of the line where it starts.
///
/// A known `side` lets a shorter list stand among words.
pub(in crate::queens) fn scan<'a, Break>(
    text: &'a str,
    side: Option<usize>,
    mut sink: impl FnMut(u64, Item<'a>) -> ControlFlow<Break>,
) -> ControlFlow<Break> {
    let shortest_among_words = side.unwrap_or(usize::MAX).clamp(2, SHORTEST_AMONG_WORDS);
    let mut scanner =
        Scanner { text, shortest_among_words, at: 0, line: 1, sink: &mut sink, is_fruitful: false };
    while scanner.at < text.len() {
        scanner.scan_line()?;
    }
    ControlFlow::Continue(())
}

struct Scanner<'a, 'b, Break> {
    text: &'a str,
    shortest_among_words: usize,
    at: usize,
    line: u64,
    sink: &'b mut dyn FnMut(u64, Item<'a>) -> ControlFlow<Break>,
    /// Whether this line has given more than brackets.
    is_fruitful: bool,
}

impl<'a, Break> Scanner<'a, '_, Break> {
    fn emit(&mut self, item: Item<'a>) -> ControlFlow<Break> {
        self.is_fruitful |= item != Item::Bracket;
        (self.sink)(self.line, item)
    }

    fn line_end(&self, from: usize) -> usize {
        memchr::memchr(b'\n', &self.text.as_bytes()[from..]).map_or(self.text.len(), |length| from + length)
    }

    fn scan_line(&mut self) -> ControlFlow<Break> {
        let mut end = self.line_end(self.at);
        let line = self.text[self.at..end].trim_end_matches('\r');
        let bare = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
        if !bare.is_empty() && bare.bytes().all(|byte| byte.is_ascii_digit()) {
            self.emit(Item::Digits(bare))?;
        } else if drawing::is_rule(line) {
        } else if let Some(row) = drawing::row(line) {
            self.emit(Item::Row(row))?;
        } else if bare.is_empty() {
            self.emit(Item::Blank)?;
        } else {
            end = self.scan_tokens(line, end)?;
        }
        (self.at, self.line) = (end + 1, self.line + 1);
        ControlFlow::Continue(())
    }

    /// Returns the end of the last line read: a list in brackets may run over several.
    fn scan_tokens(&mut self, line: &'a str, mut end: usize) -> ControlFlow<Break, usize> {
        let mut tokens = Tokens::new(&self.text[..end], self.at + ordinal_length(line));
        let (mut run, mut coordinate, mut is_keyed) = (Vec::new(), None, false);
        let (mut numbers, mut words) = (0, 0);
        self.is_fruitful = false;
        loop {
            let token = tokens.next();
            if let Some(Token::Number(number)) = token {
                numbers += 1;
                match (std::mem::take(&mut is_keyed), coordinate) {
                    (true, None) => coordinate = Some(number),
                    (true, Some(first)) => (coordinate, ()) = (None, self.emit(Item::Pair([first, number]))?),
                    (false, _) => run.push(number),
                }
                continue;
            }
            let is_among_words = words > 0 || matches!(token, Some(Token::Word(_)));
            if run.len() >= if is_among_words { self.shortest_among_words } else { 2 } {
                self.emit(Item::List(std::mem::take(&mut run)))?;
            }
            run.clear();
            match token {
                None => break,
                Some(Token::Word(word)) => {
                    (words, is_keyed) = (words + 1, is_coordinate(word));
                    chess_square(word)
                        .map_or(ControlFlow::Continue(()), |pair| self.emit(Item::Pair(pair)))?;
                }
                Some(Token::Open) => match self.scan_list(tokens.at)? {
                    Some(after) => {
                        end = if after > end { self.line_end(after) } else { end };
                        tokens = Tokens::new(&self.text[..end], after);
                    }
                    None => self.emit(Item::Bracket)?,
                },
                Some(Token::Close) => self.emit(Item::Bracket)?,
                _ => {}
            }
        }
        if !self.is_fruitful && numbers >= 3 && numbers > 2 * words {
            self.emit(Item::Garbled(line))?;
        } else if !self.is_fruitful && line.contains(|c: char| !c.is_whitespace() && !"[](){},;".contains(c))
        {
            self.emit(Item::Prose(line))?;
        }
        ControlFlow::Continue(end)
    }

    /// Reads a list whose bracket opened just before `start`, if it holds numbers or squares and no
    /// other list. Returns where it ends.
    fn scan_list(&mut self, start: usize) -> ControlFlow<Break, Option<usize>> {
        let rest = &self.text.as_bytes()[start..];
        let length = rest.iter().position(|byte| b"[](){}".contains(byte)).unwrap_or(rest.len());
        let mut after = start + length + 1;
        if let Some((items, end)) = numbers_in_list(self.text, start) {
            items.into_iter().try_for_each(|item| self.emit(item))?;
            after = end;
        } else if rest.get(length).is_some_and(|byte| b"])}".contains(byte))
            && let Some(rows) = drawing::rows_in_list(&self.text[start..start + length])
        {
            let is_board = rows.len() > 1;
            rows.into_iter().try_for_each(|row| self.emit(Item::Row(row)))?;
            if is_board {
                self.emit(Item::Bracket)?;
            }
        } else {
            return ControlFlow::Continue(None);
        }
        self.line += memchr::memchr_iter(b'\n', &self.text.as_bytes()[start..after]).count() as u64;
        ControlFlow::Continue(Some(after))
    }
}

/// The items up to a closing bracket, and where it ends: a list, a pair with keys, or a map's pairs.
fn numbers_in_list(text: &str, start: usize) -> Option<(Vec<Item<'_>>, usize)> {
    let mut tokens = Tokens::new(text, start);
    let (mut numbers, mut keys, mut colons, mut has_gap) = (Vec::new(), 0, 0, false);
    loop {
        match tokens.next()? {
            Token::Number(number) => numbers.push(number),
            Token::Word(word) if is_coordinate(word) => keys += 1,
            Token::Word("None" | "null" | "nil" | "undefined") => has_gap = true,
            Token::Colon => colons += 1,
            Token::Close => break,
            _ => return None,
        }
    }
    let items = match (&numbers[..], keys, colons) {
        ([_, ..], 0, 0) if has_gap => vec![Item::Garbled(&text[start - 1..tokens.at])],
        (&[row, column], 2, _) => vec![Item::Pair([row, column])],
        (_, 0, 0) => vec![Item::List(numbers)],
        (_, 0, _) if numbers.len() == 2 * colons => {
            let pairs = numbers.as_chunks().0.iter().map(|&pair| Item::Pair(pair));
            [Item::Bracket].into_iter().chain(pairs).chain([Item::Bracket]).collect()
        }
        _ => return None,
    };
    Some((items, tokens.at))
}

/// The length of `12. ` at the start of a line, where it numbers the answers.
fn ordinal_length(line: &str) -> usize {
    let rest = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(". ").filter(|list| !list.contains(". ")).map_or(0, |list| line.len() - list.len())
}

fn is_coordinate(word: &str) -> bool {
    ["row", "col", "column", "r", "c", "x", "y"].iter().any(|key| word.eq_ignore_ascii_case(key))
}

/// The rank and the file of `b1` or `Qb1`, both from 1. Files end at `p`, since `q1` and `x1` are variables.
fn chess_square(word: &str) -> Option<[i32; 2]> {
    let word = word.strip_prefix('Q').filter(|rest| rest.starts_with(char::is_lowercase)).unwrap_or(word);
    let (file, rank) = word.split_at_checked(1)?;
    let file = file.as_bytes()[0].to_ascii_lowercase();
    Some([rank.parse::<u8>().ok()?.into(), i32::from(file) - i32::from(b'a') + 1])
        .filter(|_| (b'a'..b'q').contains(&file))
}
