//! What a strategy costs, the tuned code included.

use super::{AUTO, Instance};
use crate::base::error::Result;
use crate::base::natural::Natural;
use crate::base::options::Options;
use crate::base::outcome::Outcome;
use crate::explore::Cost;
use std::time::Duration;

pub(crate) enum Measured {
    Textbook(Box<Cost>),
    /// The tuned code walks no tree, so it has only a count and a time.
    Tuned(Outcome<Natural>),
}

/// Runs a strategy on one thread, for as long as [`Cost`] gives it.
pub(crate) fn measure(instance: &impl Instance, strategy: &str, options: &Options) -> Result<Measured> {
    Ok(match strategy {
        AUTO => Measured::Tuned(instance.count_tuned(&Cost::timed(options).threads(1))?),
        _ => Measured::Textbook(instance.textbook(strategy)?.shown().measure(strategy, options).into()),
    })
}

/// Fails at once if the input is past the strategy's limits.
pub(crate) fn check_fit(instance: &impl Instance, strategy: &str) -> Result<()> {
    match strategy {
        AUTO => instance.count_tuned(&Options::new().threads(1).timeout(Duration::ZERO)).map(drop),
        _ => instance.textbook(strategy).map(drop),
    }
}
