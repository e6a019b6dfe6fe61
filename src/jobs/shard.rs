//! Which blocks a shard holds. Checkpoints rely on this rule, so it never changes.

use super::ledger::MOST_BLOCKS;
use crate::base::error::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// Share `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Default for Shard {
    fn default() -> Self {
        Shard { index: 1, count: 1 }
    }
}

impl Shard {
    pub(super) fn new(index: u32, count: u32) -> Result<Self> {
        if count > MOST_BLOCKS {
            Err(Error::too_large(format!(
                "{count} shards are too many: a count splits into at most {MOST_BLOCKS}"
            )))
        } else if index == 0 || index > count {
            Err(Error::input(format!("there is no shard {index}/{count}: in I/M, I runs from 1 to M")))
        } else {
            Ok(Shard { index, count })
        }
    }

    /// Of `count` shards, the one that holds `block`.
    ///
    /// Blocks are dealt in rounds, one to each shard. A round starts at a scrambled seat, so that a pattern
    /// in the units' costs cannot fall to one shard.
    pub(super) fn of(block: u32, count: u32) -> Shard {
        let mut seat = u64::from(block / count).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        seat = (seat ^ seat >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        Shard { index: 1 + ((u64::from(block) + seat) % u64::from(count)) as u32, count }
    }

    pub(super) fn holds(self, block: u32) -> bool {
        Shard::of(block, self.count) == self
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers =
            text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let (index, count) = numbers.ok_or_else(|| Error::input("expected I/M, such as 2/8"))?;
        Shard::new(index, count)
    }
}
