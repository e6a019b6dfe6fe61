//! Rewrites what a line spells in a way of its own, so that every layout reads it as usual.

use super::Layout;
use super::fields::Role;
use super::words::{self, count, has_blank, is_figure, is_grid_word, is_separator};
use crate::base::labels;
use std::borrow::Cow;

/// The text rewritten, if there is anything to.
type Step<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(super) fn usual<'a>(text: &'a str, layout: &Layout) -> Cow<'a, str> {
    let mut text = Cow::from(text);
    let steps: [Step; 6] = [
        &without_link,
        &without_exponents,
        &without_pluses,
        &|text| with_dots(text, layout),
        &with_bare_label,
        &with_bare_heads,
    ];
    for step in steps {
        text = step(&text).map_or(text, Cow::from);
    }
    text
}

/// A web link that holds the 81 cells stands for them, unless the puzzle is written out beside it.
fn without_link(text: &str) -> Option<String> {
    let link = words::link(text)?;
    let cells = cells_in_link(link)?;
    let is_beside = words::words(&text.replace(link, "")).any(|word| is_grid_word(word) && has_blank(word));
    Some(text.replacen(link, if is_beside { "link" } else { cells }, 1))
}

pub(super) fn cells_in_link(link: &str) -> Option<&str> {
    let dotted = link.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    dotted.chain(link.split(|letter: char| !letter.is_ascii_digit())).find(|run| run.len() == 81)
}

/// NumPy's `savetxt` writes 5 as `5.000000000000000000e+00`.
fn without_exponents(text: &str) -> Option<String> {
    let plain = |piece: &str| {
        let word = piece.trim_end_matches(is_separator);
        let number = word.parse::<f64>().ok().filter(|_| word.contains("+0"));
        number.map_or(piece.into(), |number| format!("{number}{}", &piece[word.len()..]))
    };
    (text.contains('+') && (text.contains("e+0") || text.contains("E+0")))
        .then(|| text.split_inclusive(is_separator).map(plain).collect())
}

/// HoDoKu writes `+` before each digit that the player has placed.
fn without_pluses(text: &str) -> Option<String> {
    let is_marked = |word: &&str| {
        word.len() > 81
            && count(word, is_figure) == 81
            && word.split('+').skip(1).all(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
            && word.chars().all(|letter| letter == '+' || is_figure(letter))
    };
    let word = text.contains('+').then(|| words::words(text).find(is_marked))??;
    Some(text.replacen(word, &word.replace('+', ""), 1))
}

/// The layout's own sign for a blank becomes a dot, but not in a word of prose.
fn with_dots(text: &str, layout: &Layout) -> Option<String> {
    let sign = layout.blank.filter(|&sign| text.contains(sign))?;
    let is_prose = |word: &str| {
        word.contains(|letter: char| letter != sign && words::is_letter(letter) && !layout.is_symbol(letter))
            && !word.contains(|letter: char| letter.is_ascii_digit())
            && (word.contains(char::is_lowercase) && count(word, |letter| letter == sign) < 4)
    };
    let words = text.split_inclusive(|letter| letter != sign && is_separator(letter));
    Some(words.map(|word| if is_prose(word) { word.into() } else { word.replace(sign, ".") }).collect())
}

/// `Row 3` or `r3`, at the start of a line, labels a row as `3` does.
fn with_bare_label(text: &str) -> Option<String> {
    let label = text.trim_start_matches([' ', '"', '|']);
    let name = ["row ", "row_", "row", "r"]
        .into_iter()
        .find(|name| label.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name)))?;
    let rest = &label[name.len()..];
    let (number, cells) = rest.split_once(is_separator)?;
    (words::is_number(number) && !cells.contains(words::is_letter))
        .then(|| format!("{}{}{rest}", &text[..words::offset(text, label)], " ".repeat(name.len())))
}

/// `c1,c2,c3,c4` or `Col 1,Col 2,...` label the columns as bare numbers do.
fn with_bare_heads(text: &str) -> Option<String> {
    let numbered = text.trim_end_matches(is_separator);
    let named = numbered.trim_end_matches(|last: char| last.is_ascii_digit());
    let stem = named.trim_end_matches([' ', '_']);
    let name = &named[stem.trim_end_matches(|last: char| last.is_ascii_alphabetic()).len()..];
    // The last label's name is every label's.
    if named.len() == numbered.len() || !name.starts_with(words::is_letter) || text.matches(name).count() < 4
    {
        return None;
    }
    let first =
        text.match_indices(name).map(|it| it.0).find(|at| text[at + name.len()..].starts_with(['0', '1']))?;
    let heads = text[first..].replace(name, "");
    let are_all_named = words::words(&heads).count() == text[first..].matches(name).count().max(4);
    (are_all_named && labels::count_up(words::words(&heads)) && Role::of(name, &Layout::new()) == Role::Other)
        .then(|| format!("{}{heads}", &text[..first]))
}
