//! Divides one line into cells: by delimiters, by places in a frame, by words or by characters.

use super::cells::Token;
use super::words::{self, WIDEST, count, is_figure, is_letter};
use super::{Layout, fields, frame};
use crate::base::labels;
use std::ops::Range;

/// More cells than any puzzle has, even as pencil marks. A line is not read further.
pub(super) const MOST_CELLS: usize = WIDEST * WIDEST * WIDEST + 1;

/// The cells of one line: a grid's row or, if there are many, a whole puzzle.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) cells: Vec<Token>,
    /// Whether something stood between every two cells.
    pub(super) are_apart: bool,
    /// How many cells stood in each group between bars or spaces. Empty for a spreadsheet or a list.
    pub(super) groups: Vec<usize>,
    /// Whether tabs stood between the cells.
    pub(super) is_tabbed: bool,
}

impl Row {
    pub(super) fn apart(line: u64, cells: Vec<Token>) -> Row {
        Row { line, cells, are_apart: true, groups: Vec::new(), is_tabbed: false }
    }

    /// The characters of `words`, which are slices of `text`.
    pub(super) fn packed<'a>(line: u64, text: &str, words: impl IntoIterator<Item = &'a str>) -> Row {
        let (mut cells, mut groups, mut places) = (Vec::new(), Vec::new(), Places::new(text));
        for word in words.into_iter().take(MOST_CELLS) {
            let (before, letters) = (cells.len(), word.chars().zip(places.of(word)..));
            cells.reserve(word.len().min(MOST_CELLS));
            cells.extend(
                letters.take(MOST_CELLS - before).map(|(letter, place)| Token::letter(letter, line, place)),
            );
            groups.push(cells.len() - before);
        }
        Row { line, cells, are_apart: false, groups, is_tabbed: false }
    }

    /// The cells of a line; `None` if it is prose.
    pub(super) fn read(line: u64, text: &str, layout: &Layout) -> Option<Row> {
        Row::delimited(line, text).or_else(|| {
            let row = frame::row(line, text).unwrap_or_else(|| Row::spaced(line, text));
            let has_nans = || text.contains("NaN") && row.has_few_letters(&row.text(), layout);
            (row.has_few_letters(text, layout) || has_nans() || row.is_lettered(text)).then_some(row)
        })
    }

    /// A spreadsheet's row, in which an empty field is a blank.
    fn delimited(line: u64, text: &str) -> Option<Row> {
        // A row that has lost its trailing tabs may be short.
        let is_short =
            || text.split('\t').all(|field| field.len() < 2 || field.len() == 2 && text.contains("\t\t"));
        let is_used = |&delimiter: &u8| {
            delimiter != b'|' && count(text, |l| l == delimiter.into()) >= 3
                || delimiter == b'\t' && is_short()
        };
        let delimiter = fields::delimiter(text).filter(is_used)?;
        let fields = fields::split(text, delimiter);
        let cells: Vec<_> = fields.iter().map(|field| Token::word(field, line, 0)).collect();
        let filled = || cells.iter().filter(|cell| !cell.is_empty());
        let is_cell = |cell: &&Token| {
            let text = cell.text();
            cell.is(is_figure) || text.len() == 2 && words::is_number(text) || words::is_marks(text)
        };
        let are_figures = 2 * filled().filter(is_cell).count() > filled().count();
        (are_figures || filled().all(Token::is_single))
            .then(|| Row { is_tabbed: delimiter == b'\t', ..Row::apart(line, cells) })
    }

    /// A row of words: each is a cell, or each is a group of cells.
    fn spaced(line: u64, text: &str) -> Row {
        let words: Vec<&str> = words::words(text).take(MOST_CELLS).collect();
        let share = |is_kind: &dyn Fn(&str) -> bool| {
            words.iter().filter(|word| is_kind(word)).count() as f64 / words.len() as f64
        };
        let is_within_side =
            |word: &str| word.bytes().all(|byte| usize::from(byte) <= usize::from(b'0') + words.len());
        // A data frame with blanks prints `5.0` and `NaN`.
        let is_short = |word: &str| word.chars().nth(2).is_none() || Token::word(word, line, 0).is_single();
        let are_cells = match words.len() {
            0..=1 => false,
            // As many words as a row has boxes, or as a small grid has cells.
            2..=6 => {
                share(&|word| word.chars().count() == 1) > 0.5
                    || words.len() >= 4
                        && words.iter().all(|word| words::is_marks(word) && is_within_side(word))
            }
            _ => share(&|word| is_short(word) || words::is_marks(word)) >= 0.75,
        };
        if !are_cells {
            return Row::packed(line, text, words);
        }
        let mut places = Places::new(text);
        let cells = words.iter().map(|word| Token::word(word, line, places.of(word))).collect();
        let groups = text.split(words::is_bar).take(MOST_CELLS).map(|part| words::words(part).count());
        Row { groups: groups.filter(|&cells| cells > 0).collect(), ..Row::apart(line, cells) }
    }

    /// Few enough to be slips in a row of digits; or all the same, and so meant as blanks.
    fn has_few_letters(&self, text: &str, layout: &Layout) -> bool {
        let is_stray = |letter: char| is_letter(letter) && !layout.is_symbol(letter);
        let (letters, first) = (count(text, is_stray), text.chars().find(|&letter| is_stray(letter)));
        letters == count(text, |letter| Some(letter) == first)
            || 4 * letters < self.cells.len().min(12)
            || 8 * letters <= self.cells.len() && words::has_one_case(text)
    }

    /// Letters as a large grid has them, or a 9x9 in an alphabet of its own.
    fn is_lettered(&self, text: &str) -> bool {
        let is_within_side = |letter: char| letter.to_digit(10 + self.cells.len().min(9) as u32) > Some(9);
        self.has_even_groups()
            && self.cells.iter().all(|cell| cell.text().chars().count() <= 2)
            && words::has_one_case(text)
            && !text.contains(|letter: char| letter.is_alphabetic() && !letter.is_ascii())
            && (self.cells.len() > 9
                || 3 * count(text, words::is_blank) >= self.cells.len()
                || self.cells.iter().all(|cell| cell.is_blank() || cell.is(is_within_side)))
    }

    pub(super) fn has_even_groups(&self) -> bool {
        self.groups.iter().all(|&group| group == self.groups[0])
    }

    /// Whether it is all of one sign that may be blanks, but may as well be a rule.
    pub(super) fn is_filler(&self) -> bool {
        self.cells.iter().all(|cell| cell.is(|sign| matches!(sign, ' ' | '-' | '_' | '*')))
    }

    /// Whether it may be a grid's row, or may lie outside: a spreadsheet's empty row, the labels of its
    /// columns, or a line of dashes where those are blanks.
    pub(super) fn is_spare(&self) -> bool {
        if self.are_apart {
            self.groups.is_empty() && self.cells.iter().all(Token::is_empty) || self.heads_columns()
        } else {
            self.groups.len() == 1 && self.is_filler()
        }
    }

    pub(super) fn heads_columns(&self) -> bool {
        self.cells.len() >= 4 && labels::count_up(self.cells.iter().map(Token::text))
    }

    /// Whether the columns' labels follow a cell that stands over those of the rows.
    pub(super) fn heads_columns_after_corner(&self) -> bool {
        let [corner, heads @ ..] = &self.cells[..] else { return false };
        let is_label = corner.is(char::is_alphanumeric) || words::is_number(corner.text());
        heads.len() >= 4 && !is_label && labels::count_up(heads.iter().map(Token::text))
    }

    /// Whether its cells could be a 4x4's.
    pub(super) fn is_small(&self) -> bool {
        self.cells.iter().all(Token::is_single) && words::is_small(&self.text())
    }

    pub(super) fn has_digit(&self) -> bool {
        self.cells.iter().any(|cell| cell.is(is_clue))
    }

    pub(super) fn has_repeat(&self) -> bool {
        let clues = || self.cells.iter().filter(|cell| cell.is(is_clue)).map(Token::text);
        clues().enumerate().any(|(at, clue)| clues().take(at).any(|other| other == clue))
    }

    /// How many cells are letters that the layout does not name as symbols.
    pub(super) fn letters(&self, layout: &Layout) -> usize {
        self.cells
            .iter()
            .filter(|cell| cell.is(|letter| is_letter(letter) && !layout.is_symbol(letter)))
            .count()
    }

    /// Drops the cells at either end.
    pub(super) fn keep_cells(&mut self, kept: Range<usize>) {
        let mut end = 0;
        for group in &mut self.groups {
            end += *group;
            *group = end.min(kept.end).saturating_sub(kept.start.max(end - *group));
        }
        self.groups.retain(|&cells| cells > 0);
        self.cells = self.cells[kept].to_vec();
    }

    pub(super) fn text(&self) -> String {
        self.cells.iter().map(Token::text).collect()
    }
}

fn is_clue(letter: char) -> bool {
    letter.is_ascii_alphanumeric() && letter != '0' && !words::is_blank(letter)
}

/// Counts characters up to slices of a line, which must be asked for from left to right.
struct Places<'a> {
    text: &'a str,
    bytes: usize,
    characters: usize,
}

impl<'a> Places<'a> {
    fn new(text: &'a str) -> Self {
        Places { text, bytes: 0, characters: 0 }
    }

    fn of(&mut self, part: &str) -> usize {
        let start = words::offset(self.text, part);
        self.characters += self.text[self.bytes..start].chars().count();
        self.bytes = start;
        self.characters + 1
    }
}
