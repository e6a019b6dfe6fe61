//! `turnback parens`: the verbs, and the options that they share.

mod judge;
mod make;
mod show;

use super::output::Status;
use crate::base::error::Result;
use crate::parens::{Language, Rules};
use clap::{Args, Subcommand};

#[derive(Subcommand)]
#[command(defer = true)]
#[command(after_help = "Examples:
  turnback parens list 3
  turnback parens sample 20 --kinds '()[]{}'
  ./mine | turnback parens check --all 4")]
pub(super) enum Verb {
    /// Count the words of N pairs, exactly
    #[command(after_help = "Examples:
  turnback parens count 1000
  turnback parens count 10 --kinds '()[]' --max-depth 3
  turnback parens count 8 --strategy counters --stats")]
    Count(make::Count),
    /// Print every word of N pairs, in order
    #[command(after_help = "Examples:
  turnback parens list 3
  turnback parens list 40 --from 1000000000000 --limit 5")]
    List(make::List),
    /// Print random words, each as likely as any other
    #[command(after_help = "Example:\n  turnback parens sample 20 --count 5 --kinds '()[]{}' --seed 1")]
    Sample(make::Sample),
    /// Judge a word, or the words that a program printed
    #[command(after_help = "Examples:
  turnback parens check '([)]' --kinds '()[]'
  ./mine | turnback parens check --all 4")]
    Check(judge::Check),
    /// Print a word's index in the listing, from 0
    #[command(after_help = "Example:\n  turnback parens rank '(())()'")]
    Rank(judge::Rank),
    /// Print the word at an index of the listing, from 0
    #[command(after_help = "Example:\n  turnback parens unrank 3 2")]
    Unrank(judge::Unrank),
    #[command(flatten)]
    Show(super::show::Verb<show::Words>),
}

impl Verb {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Verb::Count(count) => count.run(),
            Verb::List(list) => list.run(),
            Verb::Sample(sample) => sample.run(),
            Verb::Check(check) => check.run(),
            Verb::Rank(rank) => rank.run(),
            Verb::Unrank(unrank) => unrank.run(),
            Verb::Show(verb) => verb.run(),
        }
    }
}

#[derive(Args, Clone, Debug)]
pub(super) struct RulesOptions {
    /// The kinds of bracket, each as its opening and closing character, such as '()[]{}'
    #[arg(long, value_name = "PAIRS", default_value = "()")]
    kinds: String,
    /// Let at most D brackets be open at once
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    max_depth: Option<usize>,
}

impl RulesOptions {
    pub(super) fn rules(&self) -> Result<Rules> {
        Ok(Rules::new().kinds(&self.kinds)?.max_depth(self.max_depth.unwrap_or(usize::MAX)))
    }
}

// The words that a verb is about.
#[derive(Args, Clone, Debug)]
struct Size {
    /// The number of pairs
    #[arg(value_name = "N", allow_negative_numbers = true)]
    pairs: usize,
    #[command(flatten)]
    rules: RulesOptions,
}

impl Size {
    fn language(&self) -> Result<Language> {
        Ok(Language { pairs: self.pairs, rules: self.rules.rules()? })
    }
}

/// A word as a line of output.
fn word_line(word: &str, is_json: bool) -> String {
    if is_json { format!("{}\n", serde_json::json!({ "word": word })) } else { format!("{word}\n") }
}
