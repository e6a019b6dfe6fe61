//! What `trace`, `compare`, `estimate` and `explore` need of parentheses.

use super::{RulesOptions, Strategy};
use crate::base::error::Result;
use crate::cli::show::{Case, Sizes, Subject, boxed};
use crate::parens::textbook::{Counters, Unpruned};
use clap::Args;

#[derive(Args)]
pub(in crate::cli) struct Words {
    /// The number of pairs; compare also takes a range, such as 2..10
    #[arg(value_name = "N", allow_negative_numbers = true)]
    pairs: Sizes,
    #[command(flatten)]
    rules: RulesOptions,
}

impl Subject for Words {
    type Strategy = Strategy;
    const NAME: &str = "parens";
    const DEFAULT: &str = "counters";

    fn example(verb: &str) -> &'static str {
        match verb {
            "compare" => "2..10",
            "estimate" => "20 --max-depth 5",
            _ => "3",
        }
    }

    fn sizes(&self) -> Option<Sizes> {
        Some(self.pairs)
    }

    fn case(&self, size: Option<usize>) -> Result<Case<Strategy>> {
        let (pairs, rules) = (size.unwrap_or_default(), self.rules.rules()?);
        let RulesOptions { kinds, max_depth } = &self.rules;
        let noun = if pairs == 1 { "pair" } else { "pairs" };
        let depth = max_depth.map(|depth| format!(", at most {depth} deep")).unwrap_or_default();
        Ok(Case::new(format!("{pairs} {noun} of {kinds}{depth}"), move |strategy| match strategy {
            Strategy::Auto => None,
            Strategy::Unpruned => Some(Unpruned::new(pairs, &rules).map(boxed)),
            Strategy::Counters => Some(Counters::new(pairs, &rules).map(boxed)),
        }))
    }
}
