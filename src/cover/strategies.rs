//! The table of strategies.

use super::Cover;
use super::textbook::{AlgorithmX, Pick};
use crate::base::error::Result;
use crate::base::natural::Natural;
use crate::base::options::Options;
use crate::base::outcome::Outcome;
use crate::tools::{Instance, Strategy, erased};

impl Instance for Cover {
    type Solution = Vec<usize>;
    const PROBLEM: &str = "cover";
    const STRATEGIES: &[Strategy<Self>] = &[
        Strategy {
            name: "first-item",
            about: "Try each option of the first item that is not covered",
            build: |it| erased(AlgorithmX::new(it, Pick::FirstItem), |solved| solved.partial.taken()),
        },
        Strategy {
            name: "fewest",
            about: "Try each option of the item that has the fewest left",
            build: |it| erased(AlgorithmX::new(it, Pick::Fewest), |solved| solved.partial.taken()),
        },
    ];
    const SHOWN: &str = "fewest";

    fn title(&self) -> String {
        let counted =
            |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        format!(
            "Exact cover: {}, {}",
            counted(self.bounds().len(), "item"),
            counted(self.option_count(), "option")
        )
    }

    fn job(&self, strategy: &str) -> String {
        format!("cover {} {} {:08x} {strategy}", self.bounds().len(), self.option_count(), self.checksum())
    }

    fn of_job(_: &str) -> Option<Self> {
        None
    }

    fn count_tuned(&self, options: &Options) -> Result<Outcome<Natural>> {
        Ok(self.count(options))
    }
}
