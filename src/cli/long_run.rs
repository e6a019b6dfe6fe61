//! The options of counts that are saved or shared out.

use super::options::SeedOption;
use crate::base::error::Result;
use crate::jobs::{LongRun, Shard};
use clap::Args;
use std::path::PathBuf;

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Long runs")]
pub(super) struct LongRunOptions {
    /// Save finished work in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do only share I of M, from 1; `turnback merge` adds up the shards' checkpoints
    #[arg(long, value_name = "I/M")]
    shard: Option<Shard>,
    #[command(flatten)]
    recheck: RecheckOptions,
}

impl LongRunOptions {
    /// The run that is asked for, if any of these options is given.
    pub(super) fn run(&self) -> Result<Option<LongRun>> {
        let mut run = LongRun::new();
        if let Some(path) = &self.checkpoint {
            run = run.checkpoint(path);
        }
        if let Some(Shard { index, count }) = self.shard {
            run = run.shard(index, count)?;
        }
        if let Some((fraction, seed)) = self.recheck.sample()? {
            run = run.recheck(fraction, seed)?;
        }
        Ok((run != LongRun::new() || self.shard.is_some()).then_some(run))
    }
}

#[derive(Args, Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RecheckOptions {
    /// Recompute this share of the stored subtotals, such as 0.01, and fail if one differs
    #[arg(long, value_name = "FRACTION")]
    recheck: Option<f64>,
    /// Picks the subtotals to recheck
    #[arg(long, value_name = "S", requires = "recheck")]
    seed: Option<u64>,
}

impl RecheckOptions {
    /// The fraction and the seed.
    pub(super) fn sample(self) -> Result<Option<(f64, u64)>> {
        self.recheck.map(|fraction| Ok((fraction, SeedOption { seed: self.seed }.or_draw()?))).transpose()
    }
}
