//! What a long count may ask for, beyond limits and threads.

use super::shard::Shard;
use crate::base::error::{Error, Result};
use std::path::PathBuf;

/// Where a long count keeps its work, and which share of it this process does.
///
/// ```
/// let run = turnback::LongRun::new().checkpoint("part-2.ckpt").shard(2, 8)?;
/// # Ok::<(), turnback::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct LongRun {
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) shard: Shard,
    pub(super) recheck: Option<Recheck>,
}

impl LongRun {
    /// The whole count, saved nowhere.
    pub fn new() -> Self {
        LongRun::default()
    }

    /// Resumes from this file if it exists, and saves to it every two seconds and at the end.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        LongRun { checkpoint: Some(path.into()), ..self }
    }

    /// Does only share `index` of `count`, from 1, and then ends as [`End::Shard`](crate::End::Shard).
    /// [`merge`](crate::merge) adds up the shards' checkpoints. `count` is at most 16,384.
    pub fn shard(self, index: u32, count: u32) -> Result<Self> {
        Ok(LongRun { shard: Shard::new(index, count)?, ..self })
    }

    /// First recomputes this share, above 0 and up to 1, of the checkpoint's subtotals, and fails with
    /// [`ErrorKind::Mismatch`](crate::ErrorKind::Mismatch) if one differs. `seed` picks them.
    pub fn recheck(self, fraction: f64, seed: u64) -> Result<Self> {
        Ok(LongRun { recheck: Some(Recheck::new(fraction, seed)?), ..self })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Recheck {
    fraction: f64,
    seed: u64,
}

impl Recheck {
    pub(crate) fn new(fraction: f64, seed: u64) -> Result<Self> {
        if fraction > 0.0 && fraction <= 1.0 {
            Ok(Recheck { fraction, seed })
        } else {
            Err(Error::input(format!(
                "the fraction to recheck is {fraction}; it must be above 0 and at most 1"
            )))
        }
    }

    /// A random sample of `blocks`, of at least one if there is one.
    pub(super) fn pick(self, mut blocks: Vec<u32>) -> Vec<u32> {
        crate::base::random::Random::new(self.seed).shuffle(&mut blocks);
        blocks.truncate((blocks.len() as f64 * self.fraction).ceil() as usize);
        blocks
    }
}
