//! The names of cells, digits and units, and the phrases that hints share.

use super::board::Board;
use super::candidates::{Candidate, Candidates};
use super::sets::{Bits, Few};
use super::size::Size;
use super::step::Effect;
use crate::sudoku::Symbols;
use std::fmt::Display;

/// What an explanation may look at: the board before the step, and how its digits are written.
pub(super) struct Words<'a, S: Size> {
    pub(super) board: &'a Board<S>,
    pub(super) symbols: Symbols,
}

impl<S: Size> Words<'_, S> {
    pub(super) fn digit(&self, digit: usize) -> String {
        self.symbols.text(digit as u8 + 1)
    }

    /// `1, 4 and 7`, or with another conjunction.
    pub(super) fn digits(&self, digits: Few, conjunction: &str) -> String {
        list(digits.members().map(|digit| self.digit(digit)), conjunction)
    }

    /// `r1c2 is 5`.
    pub(super) fn is(&self, candidate: Candidate) -> String {
        format!("{} is {}", S::cell(candidate.cell()), self.digit(candidate.digit()))
    }

    /// `r1c2 is not 5`.
    pub(super) fn is_not(&self, candidate: Candidate) -> String {
        format!("{} is not {}", S::cell(candidate.cell()), self.digit(candidate.digit()))
    }

    /// `r1c2 (5 or 7)`.
    pub(super) fn with_marks(&self, at: usize) -> String {
        format!("{} ({})", S::cell(at), self.digits(self.board.marks(at), "or"))
    }

    /// `5 and 7 from r1c2; 5 from r1c3 and r1c4`.
    fn removals(&self, set: &Candidates<S>) -> String {
        let (mut rest, mut parts) = (set.cells(), Vec::new());
        while !rest.is_empty() {
            let digits = set.digits_in(rest.first());
            let alike = S::Cells::of(rest.members().filter(|&cell| set.digits_in(cell) == digits));
            parts.push(format!("{} from {}", self.digits(digits, "and"), self.cells(alike, "and")));
            rest &= !alike;
        }
        parts.join("; ")
    }

    /// The sentence that ends a hint.
    pub(super) fn conclusion(&self, effect: &Effect<S>) -> String {
        match effect {
            Effect::Place(candidate) | Effect::Direct(_, candidate) => format!("So {}.", self.is(*candidate)),
            Effect::Remove(removed) => format!("So remove {}.", self.removals(removed)),
        }
    }

    /// `r1c1, r1c2 and r2c1`, or with another conjunction.
    pub(super) fn cells(&self, set: S::Cells, conjunction: &str) -> String {
        list(set.members().map(S::cell), conjunction)
    }

    /// `box`, `row` or `column`.
    pub(super) fn kind(&self, unit: usize) -> &'static str {
        ["box", "column", "row"][unit / S::SIDE]
    }

    pub(super) fn unit(&self, unit: usize) -> String {
        format!("{} {}", self.kind(unit), unit % S::SIDE + 1)
    }
}

/// A count in letters up to nine.
pub(super) fn number(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.into())
}

pub(super) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
