//! How digits are written.

use super::Shape;
use crate::base::error::{Error, Result};
use std::str::FromStr;

/// How a grid's digits are written: one letter or figure for each, or as numbers with spaces between.
///
/// It is parsed from the symbols in order (`WORD`), from ranges (`0-F`, `1-9A-G`, `A-P`), or from `numbers`.
/// A grid uses as many symbols as it has digits, from the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbols {
    letters: [u8; Shape::MAX_SIDE],
    /// 0 for numbers.
    len: u8,
}

const RANGE_ORDER: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

impl Symbols {
    /// `1` to `9`, then `A` to `P`.
    pub const STANDARD: Symbols = Symbols { letters: *b"123456789ABCDEFGHIJKLMNOP", len: 25 };
    /// `1` to `25`, with spaces between.
    pub const NUMBERS: Symbols = Symbols { len: 0, ..Symbols::STANDARD };
    pub(crate) const FROM_ZERO: Symbols = Symbols { letters: *b"0123456789ABCDEFGHIJKLMNO", len: 25 };
    pub(crate) const FROM_A: Symbols = Symbols { letters: *b"ABCDEFGHIJKLMNOPQRSTUVWXY", len: 25 };

    /// The symbols that a grid of this shape uses, so that equal grids compare equal.
    pub(crate) fn fit(mut self, shape: Shape) -> Result<Symbols> {
        let side = shape.side();
        if self.is_numbers() {
            return if side > 9 { Ok(self) } else { Symbols::STANDARD.fit(shape) };
        }
        if usize::from(self.len) < side {
            return Err(Error::input(format!("a {side}x{side} grid needs {side} symbols, not {}", self.len)));
        }
        self.letters[side..].fill(0);
        Ok(Symbols { len: side as u8, ..self })
    }

    pub(crate) fn is_numbers(self) -> bool {
        self.len == 0
    }

    /// One ASCII character for each digit; none for numbers.
    pub(crate) fn letters(&self) -> &[u8] {
        &self.letters[..self.len.into()]
    }

    pub(crate) fn lowercase(mut self) -> Symbols {
        self.letters.make_ascii_lowercase();
        self
    }

    /// A digit's symbol; `.` for the blank, 0.
    pub(crate) fn text(self, digit: u8) -> String {
        match digit {
            0 => ".".into(),
            _ if self.is_numbers() => digit.to_string(),
            _ => char::from(self.letters[usize::from(digit) - 1]).into(),
        }
    }
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Symbols> {
        if text == "numbers" {
            return Ok(Symbols::NUMBERS);
        }
        let refuse = |why: &str| Error::input(format!("{text:?} is no list of symbols: {why}"));
        let rank =
            |letter: char| RANGE_ORDER.find(letter).ok_or_else(|| refuse("use ASCII letters and digits"));
        let (mut letters, mut rest) = (Vec::new(), text.chars().peekable());
        while let Some(first) = rest.next() {
            let last = rest.next_if_eq(&'-').map_or(first, |dash| rest.next().unwrap_or(dash));
            let range = &RANGE_ORDER.get(rank(first)?..=rank(last)?).filter(|range| !range.is_empty());
            let range = range.ok_or_else(|| refuse("a range runs backwards"))?;
            // From a figure to a small letter, as in 0-f, leaves out the capitals.
            letters.extend(range.bytes().filter(|l| !(last.is_ascii_lowercase() && l.is_ascii_uppercase())));
        }
        if !(4..=Shape::MAX_SIDE).contains(&letters.len()) {
            return Err(refuse("give 4 to 25 of them, such as 0-F, 1-G or A-P, or the word numbers"));
        }
        if (1..letters.len()).any(|at| letters[..at].iter().any(|l| l.eq_ignore_ascii_case(&letters[at]))) {
            return Err(refuse("one stands twice"));
        }
        let mut symbols = Symbols { letters: [0; Shape::MAX_SIDE], len: letters.len() as u8 };
        symbols.letters[..letters.len()].copy_from_slice(&letters);
        Ok(symbols)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_and_words_parse() {
        let letters = |text: &str| text.parse::<Symbols>().map(|symbols| symbols.letters().to_vec());
        assert_eq!(letters("1-G").unwrap(), b"123456789ABCDEFG");
        assert_eq!(letters("1-9A-G"), letters("1-G"));
        assert_eq!(letters("0-f").unwrap(), b"0123456789abcdef");
        assert_eq!(letters("WORD").unwrap(), b"WORD");
        for bad in ["", "9-1", "2-1ABCD", "A-Z", "AABC", "AaBC", "ABC.", "ABCD-", "ÄBCD"] {
            assert!(letters(bad).is_err(), "{bad}");
        }
    }
}
