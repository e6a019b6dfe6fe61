//! A problem's table of strategies, through which every front end finds a search by its name.

use super::textbook::Textbook;
use crate::base::error::{Error, Result};
use crate::base::natural::Natural;
use crate::base::options::Options;
use crate::base::outcome::Outcome;

/// The name of the tuned code, which walks no tree that could be shown.
pub(crate) const AUTO: &str = "auto";

type Root<I> = Box<dyn Textbook<<I as Instance>::Solution>>;

/// One row of the table.
pub(crate) struct Strategy<I: Instance> {
    /// Checkpoints store it, so it never changes.
    pub(crate) name: &'static str,
    /// What it does, in a line.
    pub(crate) about: &'static str,
    /// Its root on an input, unless that is past its limits.
    pub(crate) build: fn(&I) -> Result<Root<I>>,
}

/// One input of a problem: all that its solutions depend on.
pub(crate) trait Instance: Sized + 'static {
    type Solution: Send + 'static;
    /// The problem's name in the command.
    const PROBLEM: &str;
    /// The textbook strategies, from the plainest.
    const STRATEGIES: &[Strategy<Self>];
    /// The strategy that is shown unless another is asked for.
    const SHOWN: &str;

    /// A heading for a page.
    fn title(&self) -> String;

    /// The name under which checkpoints store a strategy's count, so its form never changes.
    fn job(&self, strategy: &str) -> String;

    /// The input that a job's name may stand for, if it can say all of one. [`job`](Self::job) confirms it.
    fn of_job(name: &str) -> Option<Self>;

    /// The count by the tuned code.
    fn count_tuned(&self, options: &Options) -> Result<Outcome<Natural>>;

    /// The root of the textbook strategy of this name.
    fn textbook(&self, name: &str) -> Result<Box<dyn Textbook<Self::Solution>>> {
        let Some(strategy) = Self::STRATEGIES.iter().find(|strategy| strategy.name == name) else {
            let names: Vec<_> = Self::STRATEGIES.iter().map(|strategy| strategy.name).collect();
            return Err(Error::input(format!("{name:?} is no textbook strategy; try {}", names.join(", "))));
        };
        (strategy.build)(self)
    }
}
