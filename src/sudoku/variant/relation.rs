//! A relation between two digits, as a table.

use super::MAX_SIDE;
use std::sync::Arc;

/// Which digits may follow which, for [`Rule::Pair`](super::Rule::Pair) and [`Rule::PairX`](super::Rule::PairX).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Relation {
    name: Option<Arc<str>>,
    /// For each digit, the set of those that may follow it.
    pub(super) followers: [u16; MAX_SIDE],
}

impl Relation {
    /// The pairs for which `holds` is true. It is asked about the digits from 1 to 16.
    pub fn new(mut holds: impl FnMut(u8, u8) -> bool) -> Relation {
        let followers = |first: usize| {
            (0..MAX_SIDE as u8).map(|second| u16::from(holds(first as u8 + 1, second + 1)) << second).sum()
        };
        Relation { name: None, followers: std::array::from_fn(followers) }
    }

    /// The same relation, under a name for messages. An empty name is none.
    #[must_use]
    pub fn named(self, name: &str) -> Relation {
        Relation { name: (!name.is_empty()).then(|| name.into()), ..self }
    }

    /// The name that it was given.
    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Whether `second` may follow `first`.
    pub fn holds(&self, first: u8, second: u8) -> bool {
        let is_digit = |digit| (1..=MAX_SIDE as u8).contains(&digit);
        is_digit(first) && is_digit(second) && self.followers[usize::from(first) - 1] >> (second - 1) & 1 == 1
    }
}
