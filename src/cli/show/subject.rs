//! What a problem gives these verbs: its arguments, and from them its textbook strategies.

use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::outcome::Outcome;
use crate::explore::{Cost, Explain, Page, Step, trace};
use crate::jobs::Forecast;
use crate::search::{Estimate, Flow, Search};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, ValueEnum};
use std::str::FromStr;

/// The name of the tuned code, which walks no tree that could be shown.
pub(super) const AUTO: &str = "auto";

/// A problem's own arguments.
pub(in crate::cli) trait Subject: Args {
    type Strategy: ValueEnum + Copy + 'static;
    const NAME: &str;
    /// The strategy that is shown unless another is asked for.
    const DEFAULT: &str;
    /// Whether the tuned code's cost can be predicted, by [`forecast`](Self::forecast).
    const HAS_FORECAST: bool = false;

    /// An input for the examples in this verb's help.
    fn example(verb: &str) -> &'static str;

    /// The sizes asked for, if the input is given by its size.
    fn sizes(&self) -> Option<Sizes>;

    /// Reads or makes the input, for one of those sizes.
    fn case(&self, size: Option<usize>) -> Result<Case<Self::Strategy>>;

    fn forecast(&self, _seed: u64, _options: &Options) -> Result<Outcome<Forecast>> {
        Err(Error::input("only a textbook strategy can be estimated"))
    }

    /// The only input, for the verbs that take no range.
    fn one_case(&self) -> Result<Case<Self::Strategy>> {
        self.case(self.sizes().map(Sizes::one).transpose()?)
    }
}

type Builder<Strategy> = dyn Fn(Strategy) -> Option<Result<Box<dyn Textbook>>>;

/// One input.
pub(in crate::cli) struct Case<Strategy> {
    pub(super) title: String,
    build: Box<Builder<Strategy>>,
}

impl<Strategy: ValueEnum> Case<Strategy> {
    /// `build` gives nothing for the tuned code.
    pub(in crate::cli) fn new(
        title: String,
        build: impl Fn(Strategy) -> Option<Result<Box<dyn Textbook>>> + 'static,
    ) -> Self {
        Case { title, build: Box::new(build) }
    }

    pub(super) fn strategy(&self, name: &str) -> Result<Box<dyn Textbook>> {
        let built = Strategy::from_str(name, false).ok().and_then(&self.build);
        built.unwrap_or_else(|| Err(Error::input(format!("{name} is no textbook strategy"))))
    }
}

pub(super) fn textbook_strategies<S: Subject>() -> impl Iterator<Item = PossibleValue> {
    let all = S::Strategy::value_variants().iter().filter_map(ValueEnum::to_possible_value);
    all.filter(|strategy| strategy.get_name() != AUTO)
}

pub(super) fn strategy_parser<S: Subject>() -> PossibleValuesParser {
    PossibleValuesParser::new(textbook_strategies::<S>())
}

/// A strategy on an input, whatever its type.
pub(in crate::cli) trait Textbook {
    fn trace(&self, options: &Options, sink: &mut dyn FnMut(&Step) -> Flow) -> Outcome<u128>;
    fn measure(&self, name: &str, options: &Options) -> Cost;
    fn estimate(&self, options: &Options, seed: u64) -> Estimate;
    fn record(&self, page: &mut Page, name: &str, options: &Options) -> Outcome<u128>;
}

pub(in crate::cli) fn boxed(problem: impl Explain + Clone + 'static) -> Box<dyn Textbook> {
    Box::new(problem)
}

impl<P: Explain + Clone> Textbook for P {
    fn trace(&self, options: &Options, sink: &mut dyn FnMut(&Step) -> Flow) -> Outcome<u128> {
        trace(self.clone(), options, sink)
    }

    fn measure(&self, name: &str, options: &Options) -> Cost {
        Cost::measure(name, self.clone(), options)
    }

    fn estimate(&self, options: &Options, seed: u64) -> Estimate {
        Search::with_options(self.clone(), options).estimate(seed)
    }

    fn record(&self, page: &mut Page, name: &str, options: &Options) -> Outcome<u128> {
        page.record(name, self.clone(), options)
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
