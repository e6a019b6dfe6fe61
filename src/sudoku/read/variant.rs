//! Finds a variant in a line, among an id, remarks and a stated solution. Its format reads it.

use super::row::Row;
use super::words::{self, has_blank, is_grid_word};
use super::{Layout, Record, fields, spelling, whole};
use crate::base::error::{Error, Result};
use crate::sudoku::variant::{Written, is_fpuzzles};
use crate::sudoku::{Shape, Variant};
use std::borrow::Cow;

/// The variant that is all of a field or a string.
pub(super) fn recognise(field: &str) -> Option<Written<'_>> {
    Written::recognise(field).filter(|it| !it.is_only_id() || spelling::cells_in_link(field).is_none())
}

pub(super) fn record(line: u64, written: Written, layout: &Layout) -> Record {
    Record::of_variant(line, read(written, layout))
}

pub(super) fn read(written: Written, layout: &Layout) -> Result<Variant> {
    let variant = written.read()?;
    let own = variant.grid().shape();
    let differs = |asked: &Shape| asked.side() != own.side() || own.has_boxes() && *asked != own;
    match layout.shape.filter(differs) {
        Some(asked) => Err(Error::input(format!("its format states its boxes, which are not {asked}"))),
        None => layout.symbols.into_iter().try_fold(variant, Variant::with_symbols),
    }
}

pub(super) fn is_in(text: &str) -> bool {
    parts(text).is_some()
}

/// The record of a line that is no table's row and in no list, if it holds a variant.
pub(super) fn in_line(line: u64, text: &str, layout: &Layout) -> Option<Record> {
    let parts = parts(text)?;
    let (variants, others): (Vec<_>, Vec<_>) = parts.iter().partition(|part| recognise(part).is_some());
    let variants: Vec<_> = variants.into_iter().filter_map(|part| recognise(part)).collect();
    let whole: Vec<_> = variants.iter().filter(|it| !it.is_only_id()).collect();
    let others_words = || others.iter().flat_map(|part| words::words(part));
    let has_classic = others_words()
        .any(|word| is_grid_word(word) && has_blank(word) && !word.contains(char::is_lowercase));
    // A link to where a classic puzzle came from is a remark.
    if has_classic && whole.is_empty() {
        return None;
    } else if has_classic || whole.len() > 1 || others.iter().any(|part| part.contains("~R")) {
        return Some(Record::invalid(line, super::line::SEVERAL_PUZZLES));
    }
    let mut record = record(line, *whole.first().copied().unwrap_or(&variants[0]), layout);
    let stated = others_words().find(|word| is_filled_grid(word));
    record.solution = stated.map(|word| whole::solution(Row::packed(line, word, [word]), &record, layout));
    Some(record)
}

/// The line, cut so that a variant is one of the parts; `None` if it holds none.
fn parts(text: &str) -> Option<Vec<Cow<'_, str>>> {
    let text = text.trim();
    if !Written::may_be_in(text) {
        return None;
    }
    // JSON and short killers have commas of their own.
    let has_commas = text.starts_with('{') && text.ends_with('}') || text.len() == 81;
    if has_commas && recognise(text).is_some_and(|it| !it.is_iss()) {
        return Some(vec![text.into()]);
    }
    let is_remark = |after: &str| !after.trim_start().starts_with(|first: char| first.is_ascii_digit());
    let comment = text.match_indices(" #").find(|(at, _)| is_remark(&text[at + 2..])).map(|it| it.0);
    let comment = comment.or_else(|| text.find(" // ")).filter(|_| !is_fpuzzles(text));
    let bare = &text[..comment.unwrap_or(text.len())];
    // What looks like a comment may be in a title, in a field before the variant's.
    among_fields(bare).or_else(|| among_words(bare)).or_else(|| comment.and_then(|_| among_fields(text)))
}

fn among_fields(text: &str) -> Option<Vec<Cow<'_, str>>> {
    let by_delimiter = |&delimiter: &u8| {
        let fields = text.as_bytes().contains(&delimiter).then(|| fields::split(text, delimiter))?;
        fields.iter().any(|field| recognise(field).is_some()).then_some(fields)
    };
    b"\t,;|\"".iter().find_map(by_delimiter)
}

/// What stands before the variant, the variant, and what stands after it.
fn among_words(text: &str) -> Option<Vec<Cow<'_, str>>> {
    const MOST_WORDS_BEFORE: usize = 16;
    let gaps = text.match_indices([' ', '\t', ':', ',', ';', '(', '<']).map(|(at, _)| at + 1);
    let found = [0].into_iter().chain(gaps).take(MOST_WORDS_BEFORE).find_map(|start| {
        let (before, rest) = (&text[..start], text[start..].trim_start());
        let closer = [('(', ')'), ('<', '>')].into_iter().find(|pair| before.ends_with(pair.0));
        let word = rest.split(|l: char| l.is_whitespace() || Some(l) == closer.map(|pair| pair.1)).next()?;
        // An ISS string may have spaces anywhere, so it runs to the line's end, or to its solution.
        let rest = rest.split(" #").next()?;
        let unsolved =
            rest.rsplit_once([' ', '\t']).filter(|it| is_filled_grid(it.1)).map_or(rest, |it| it.0);
        let is_one = |part: &&str| recognise(part).is_some_and(|_| start == 0 || part.len() > 9);
        let word = Some(word).filter(|word| recognise(word).is_some_and(|it| !it.is_iss()));
        word.or_else(|| [unsolved, rest].into_iter().find(is_one))
    })?;
    let start = words::offset(text, found);
    Some([&text[..start], found, &text[start + found.len()..]].map(Cow::from).into())
}

fn is_filled_grid(word: &str) -> bool {
    let side = word.len().isqrt();
    let times = |symbol| words::count(word, |other| other == symbol);
    // A wrong solution still has each symbol about as often as a row has cells, and a name or a hash has not.
    (4..=16).contains(&side)
        && side * side == word.len()
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && words::count(word, |symbol| times(symbol) + 1 >= side) * 4 >= 3 * word.len()
}
