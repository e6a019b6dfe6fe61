//! `--strategy`, whose values come from the problem's table.

use super::options::SearchOptions;
use crate::base::error::{Error, Result};
use crate::tools::{AUTO, Instance};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use std::marker::PhantomData;

#[derive(Args)]
pub(super) struct StrategyOption<I: Instance> {
    /// How the search runs
    #[arg(long, value_name = "NAME", default_value = AUTO, value_parser = names::<I>(Some("The tuned code")))]
    strategy: String,
    #[arg(skip)]
    problem: PhantomData<fn() -> I>,
}

impl<I: Instance> StrategyOption<I> {
    /// The textbook strategy's name; or `None` for the tuned code, which refuses a limit on nodes.
    pub(super) fn textbook(&self, search: &SearchOptions) -> Result<Option<&str>> {
        if self.strategy == AUTO && search.max_nodes.max_nodes.is_some() {
            let best = I::STRATEGIES[I::STRATEGIES.len() - 1].name;
            return Err(Error::input(format!(
                "--max-nodes needs a textbook strategy, such as --strategy {best}; or use --timeout"
            )));
        }
        Ok(Some(&*self.strategy).filter(|name| *name != AUTO))
    }
}

/// The textbook strategies; and `auto` too, if it is given words for the help.
pub(super) fn names<I: Instance>(auto: Option<&'static str>) -> PossibleValuesParser {
    let textbook = I::STRATEGIES.iter().map(|strategy| (strategy.name, strategy.about));
    let all = auto.map(|about| (AUTO, about)).into_iter().chain(textbook);
    PossibleValuesParser::new(all.map(|(name, about)| PossibleValue::new(name).help(about)))
}
