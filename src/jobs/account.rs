//! A ledger in use: what is left of this process's share, and when to save.

use super::ledger::{Block, Covers, Job, Ledger};
use super::long_run::LongRun;
use super::shard::Shard;
use super::store::Store;
use crate::base::clock::Instant;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::outcome::End;
use crate::search::Span;
use std::time::Duration;

/// The wait between saves starts short and doubles, so that even runs that die young make headway.
const FIRST_WAIT: Duration = Duration::from_millis(2);
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub(crate) struct Account {
    pub(super) ledger: Ledger,
    store: Option<Store>,
    total: u128,
    units_in_share: u64,
    units_left: u64,
    has_news: bool,
    saved_at: Instant,
    wait: Duration,
}

impl Account {
    /// Opens the run's checkpoint, if it has one, or starts it.
    pub(crate) fn open(job: Job, run: &LongRun) -> Result<Account> {
        let fresh = Ledger::new(job.clone(), run.shard);
        let Some(path) = &run.checkpoint else {
            return match run.recheck {
                None => Ok(Account::new(fresh, None)),
                Some(_) => Err(Error::input("there is nothing to recheck without a checkpoint")),
            };
        };
        let open = || {
            let (store, ledger) = Store::open(path, fresh)?;
            job.expect(&ledger.job)?;
            if ledger.shard != run.shard {
                let cause = format!("it belongs to shard {}, not to shard {}", ledger.shard, run.shard);
                return Err(Error::new(ErrorKind::Checkpoint, cause));
            }
            Ok(Account::new(ledger, Some(store)))
        };
        open().map_err(|error: Error| error.at(path.display()))
    }

    pub(super) fn new(ledger: Ledger, store: Option<Store>) -> Account {
        let share = (0..ledger.job.blocks()).filter(|&block| ledger.shard.holds(block));
        let units_in_share: u64 = share.map(|block| ledger.job.block_len(block)).sum();
        let done = ledger.blocks.iter().map(|(&number, block)| match &block.covers {
            Covers::All => ledger.job.block_len(number),
            Covers::Places(places) => places.len() as u64,
            Covers::AllBut(_) => 0,
        });
        let (total, units_left) = (ledger.total(), units_in_share - done.sum::<u64>());
        let saved_at = Instant::now();
        Account {
            ledger,
            store,
            total,
            units_in_share,
            units_left,
            has_news: false,
            saved_at,
            wait: FIRST_WAIT,
        }
    }

    /// The share's unfinished blocks, scattered so that the pace so far predicts the time left.
    pub(super) fn blocks_left(&self) -> impl Iterator<Item = u32> {
        let blocks = self.ledger.job.blocks();
        let width = blocks.next_power_of_two();
        let scattered =
            (0..width).map(move |n| n.reverse_bits().checked_shr(32 - width.ilog2()).unwrap_or(0));
        scattered.filter(move |&block| {
            block < blocks && self.ledger.shard.holds(block) && !self.ledger.is_finished(block)
        })
    }

    /// The units that are left as of now, each once.
    pub(crate) fn pending(&self) -> impl Iterator<Item = u64> + Send + use<> {
        let (ledger, blocks) = (self.ledger.clone(), self.blocks_left().collect::<Vec<_>>());
        blocks.into_iter().flat_map(move |block| ledger.units_of(block, false))
    }

    /// Enters the subtotal of a pending unit. A second report of it is ignored.
    pub(crate) fn record(&mut self, unit: u64, subtotal: u128) {
        if self.ledger.record(unit, subtotal) {
            self.total += subtotal;
            self.units_left -= 1;
            self.has_news = true;
        }
    }

    /// Enters further solutions of a subtree, with all that is left of it.
    pub(super) fn advance(&mut self, block: u32, more: u128, left: Vec<Span>) {
        let subtotal = more + self.ledger.blocks.get(&block).map_or(0, |block| block.subtotal);
        self.total += more;
        self.units_left -= u64::from(left.is_empty());
        self.has_news = true;
        let covers = if left.is_empty() { Covers::All } else { Covers::AllBut(left) };
        self.ledger.blocks.insert(block, Block { subtotal, covers });
    }

    pub(crate) fn total(&self) -> u128 {
        self.total
    }

    /// The finished units that are blocks of their own, with their subtotals.
    #[cfg(feature = "python")]
    pub(crate) fn finished(&self) -> Vec<(u64, u128)> {
        let is_one = |number| self.ledger.is_finished(number) && self.ledger.job.block_len(number) == 1;
        let blocks = self.ledger.blocks.iter().filter(|(number, _)| is_one(**number));
        blocks.map(|(&number, block)| (number.into(), block.subtotal)).collect()
    }

    pub(crate) fn units_left(&self) -> u64 {
        self.units_left
    }

    pub(crate) fn share_done(&self) -> f64 {
        1.0 - self.units_left as f64 / self.units_in_share.max(1) as f64
    }

    /// How the count ends, if it needs no more work.
    pub(crate) fn end(&self, limit: Option<u64>) -> Option<End> {
        if limit.is_some_and(|limit| self.total >= limit.into()) {
            return Some(End::Limit);
        }
        let is_whole = self.ledger.shard == Shard::default();
        (self.units_left == 0).then_some(if is_whole { End::Complete } else { End::Shard })
    }

    /// The time until the next save, if there is a file.
    pub(super) fn next_save(&self) -> Option<Duration> {
        self.store.as_ref().map(|_| self.wait.saturating_sub(self.saved_at.elapsed()))
    }

    pub(crate) fn save_if_due(&mut self) -> Result<()> {
        if self.next_save() == Some(Duration::ZERO) { self.save() } else { Ok(()) }
    }

    pub(crate) fn save(&mut self) -> Result<()> {
        if let Some(store) = self.store.as_mut().filter(|_| self.has_news) {
            store.save(&self.ledger)?;
        }
        (self.has_news, self.saved_at, self.wait) = (false, Instant::now(), LONGEST_WAIT.min(2 * self.wait));
        Ok(())
    }
}
