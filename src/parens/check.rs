//! The checker: one pass with a stack, sharing nothing with the code that makes words.

use super::rules::Rules;
use crate::base::error::Error;
use std::fmt;

/// The first place where a word breaks the rules. Its message counts characters from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    position: usize,
    partner: Option<usize>,
    message: String,
}

impl Fault {
    /// The offending character, counted from 0. It is the word's length if the word ends too early.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The opening bracket that was waiting to be closed there, counted from 0, if that is the fault.
    pub fn partner(&self) -> Option<usize> {
        self.partner
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Error::input(fault.message)
    }
}

/// The number of pairs in `word` if it is valid, or else its first fault. Takes linear time.
pub fn check(word: &str, rules: &Rules) -> Result<usize, Fault> {
    let mut unclosed = Vec::new();
    let mut length = 0;
    for (position, bracket) in word.chars().enumerate() {
        let fault = |partner, why: &str| {
            Err(Fault {
                position,
                partner,
                message: format!("{bracket:?} at character {} {why}", position + 1),
            })
        };
        let Some(symbol) = rules.symbol(bracket) else {
            let kinds = (0..rules.kind_count()).flat_map(|opener| [opener, rules.closer_of(opener)]);
            return fault(
                None,
                &format!("is not one of the brackets {}", rules.spell(&Vec::from_iter(kinds))),
            );
        };
        if rules.opens(symbol) {
            if unclosed.len() == rules.max_depth {
                return fault(None, &format!("nests deeper than {}", rules.max_depth));
            }
            unclosed.push((position, symbol));
        } else {
            let Some((partner, opener)) = unclosed.pop() else {
                return fault(None, "closes nothing: no bracket is open");
            };
            if symbol != rules.closer_of(opener) {
                let opener = rules.bracket(opener);
                return fault(
                    Some(partner),
                    &format!("does not match {opener:?} at character {}", partner + 1),
                );
            }
        }
        length += 1;
    }
    let Some((partner, opener)) = unclosed.pop() else {
        return Ok(length / 2);
    };
    let message = format!("{:?} at character {} is never closed", rules.bracket(opener), partner + 1);
    Err(Fault { position: length, partner: Some(partner), message })
}
