//! Long counts as numbered work units: threads, checkpoints and shards. Knows no puzzle.
//!
//! A job's units are gathered into at most 16,384 blocks (`ledger`), a shard is a fixed set of blocks
//! (`shard`), and a checkpoint is the ledger as text (`format`), replaced atomically (`store`). Units
//! come from a tuned counter (`units`, run by `count`) or from the top of any search tree (`tree`).

mod account;
mod count;
mod forecast;
mod format;
mod ledger;
mod long_run;
mod memory;
mod shard;
mod store;
mod tree;
mod units;

pub(crate) use count::{count, recheck};
pub use forecast::Forecast;
pub(crate) use forecast::forecast;
pub(crate) use ledger::Ledger;
pub use long_run::LongRun;
pub(crate) use long_run::Recheck;
#[cfg(feature = "cli")]
pub(crate) use shard::Shard;
pub(crate) use store::read;
pub(crate) use tree::recheck_tree;
pub(crate) use units::{Counter, Units};
#[cfg(feature = "python")]
pub(crate) use {account::Account, ledger::Job};

#[cfg(test)]
mod tests;
