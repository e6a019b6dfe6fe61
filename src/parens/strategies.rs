//! The table of strategies.

use super::textbook::{Counters, Unpruned};
use super::{Natural, Rules};
use crate::base::error::Result;
use crate::base::options::Options;
use crate::base::outcome::Outcome;
use crate::tools::{Instance, Strategy, erased};

/// The words of one length.
pub(crate) struct Language {
    pub(crate) pairs: usize,
    pub(crate) rules: Rules,
}

impl Instance for Language {
    type Solution = String;
    const PROBLEM: &str = "parens";
    const STRATEGIES: &[Strategy<Self>] = &[
        Strategy {
            name: "unpruned",
            about: "Check only complete strings",
            build: |it| erased(Unpruned::new(it.pairs, &it.rules)?, Unpruned::word),
        },
        Strategy {
            name: "counters",
            about: "Open while fewer than N are opened; close while one is unmatched",
            build: |it| erased(Counters::new(it.pairs, &it.rules)?, Counters::word),
        },
    ];
    const SHOWN: &str = "counters";

    fn title(&self) -> String {
        let Language { pairs, rules: Rules { max_depth, .. } } = *self;
        let depth =
            if max_depth < usize::MAX { format!(", at most {max_depth} deep") } else { String::new() };
        format!("{pairs} {} of {}{depth}", if pairs == 1 { "pair" } else { "pairs" }, self.kinds())
    }

    fn job(&self, strategy: &str) -> String {
        let Language { pairs, rules } = self;
        let depth = if rules.bounds(*pairs) { format!(" depth {}", rules.max_depth) } else { String::new() };
        format!("parens {pairs} {strategy} kinds {}{depth}", self.kinds())
    }

    fn of_job(name: &str) -> Option<Self> {
        let word = |nth| name.split(' ').nth(nth);
        let depth = word(6).map_or(Ok(usize::MAX), str::parse).ok()?;
        let rules = Rules::new().kinds(word(4)?).ok()?.max_depth(depth);
        Some(Language { pairs: word(1)?.parse().ok()?, rules })
    }

    fn count_tuned(&self, options: &Options) -> Result<Outcome<Natural>> {
        super::count(self.pairs, &self.rules, options)
    }
}

impl Language {
    /// The kinds as [`Rules::kinds`] takes them.
    fn kinds(&self) -> String {
        let pair = |opener| self.rules.spell(&[opener, self.rules.closer_of(opener)]);
        (0..self.rules.kind_count()).map(pair).collect()
    }
}
