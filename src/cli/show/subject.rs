//! What a problem gives these verbs: its arguments, and from them an input.

use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::outcome::Outcome;
use crate::jobs::Forecast;
use crate::tools::Instance;
use clap::Args;
use std::str::FromStr;

/// A problem's own arguments.
pub(in crate::cli) trait Subject: Args {
    type Instance: Instance;
    /// Whether the tuned code's cost can be predicted, by [`forecast`](Self::forecast).
    const HAS_FORECAST: bool = false;

    /// An input for the examples in this verb's help.
    fn example(verb: &str) -> &'static str;

    /// The sizes asked for, if the input is given by its size.
    fn sizes(&self) -> Option<Sizes> {
        None
    }

    /// Reads or makes the input, for one of those sizes.
    fn instance(&self, size: Option<usize>) -> Result<Self::Instance>;

    fn forecast(&self, _seed: u64, _options: &Options) -> Result<Outcome<Forecast>> {
        Err(Error::input("only a textbook strategy can be estimated"))
    }

    /// The only input, for the verbs that take no range.
    fn only(&self) -> Result<Self::Instance> {
        self.instance(self.sizes().map(Sizes::one).transpose()?)
    }
}

/// One size, or a range such as `4..12` with both its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) struct Sizes {
    pub(super) first: usize,
    pub(super) last: usize,
}

impl Sizes {
    pub(in crate::cli) fn one(self) -> Result<usize> {
        let Sizes { first, last } = self;
        let refusal =
            || Error::input(format!("only compare takes a range such as {first}..{last}; give one size"));
        (first == last).then_some(first).ok_or_else(refusal)
    }
}

impl FromStr for Sizes {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Sizes, Self::Err> {
        let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Sizes { first, last }),
            (Ok(_), Ok(_)) => Err("a range runs from the smaller size to the larger"),
            _ => Err("expected a whole number, or for compare a range such as 4..12"),
        }
    }
}
