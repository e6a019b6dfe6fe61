//! What `trace`, `compare`, `estimate` and `explore` need of parentheses.

use super::RulesOptions;
use crate::base::error::Result;
use crate::cli::show::{Sizes, Subject};
use crate::parens::Language;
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
    type Instance = Language;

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

    fn instance(&self, size: Option<usize>) -> Result<Language> {
        Ok(Language { pairs: size.unwrap_or_default(), rules: self.rules.rules()? })
    }
}
