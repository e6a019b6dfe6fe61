//! What is known of a job: a subtotal for each block of units, and how much of the block it covers.
//!
//! With B blocks, unit u is at place u / B of block u % B. A block thus draws its units from all over the
//! job, which makes blocks of many units equally heavy.

use super::shard::Shard;
use crate::base::error::{Error, ErrorKind, Result};
use crate::search::{Cut, Span};
use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};
use std::fmt;

pub(super) const MOST_BLOCKS: u32 = 16_384;

/// What is being counted. Files of different jobs never mix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Job {
    pub(crate) name: String,
    pub(crate) units: u64,
    /// For a count on the engine, a checksum of the top of its tree.
    pub(crate) tree: Option<u32>,
}

impl Job {
    /// A job whose units a tuned counter defines.
    pub(crate) fn of_units(name: &str, units: u64) -> Job {
        Job { name: name.into(), units, tree: None }
    }

    /// A job on the engine: its crown, and a unit for each span of the cut.
    pub(crate) fn of_tree(name: &str, cut: &Cut) -> Job {
        Job { name: name.into(), units: 1 + cut.spans.len() as u64, tree: Some(cut.checksum()) }
    }

    pub(super) fn blocks(&self) -> u32 {
        self.units.min(MOST_BLOCKS.into()) as u32
    }

    pub(super) fn block_len(&self, block: u32) -> u64 {
        (self.units - u64::from(block)).div_ceil(self.blocks().into())
    }

    pub(super) fn unit(&self, block: u32, place: u64) -> u64 {
        place * u64::from(self.blocks()) + u64::from(block)
    }

    /// Refuses a file that belongs to `found`.
    pub(super) fn expect(&self, found: &Job) -> Result<()> {
        let cause = match found {
            _ if found == self => return Ok(()),
            _ if found.name != self.name => format!("it belongs to the job {found}, not to {self}"),
            _ => format!("it belongs to another problem that is also named {self}"),
        };
        Err(Error::new(ErrorKind::Checkpoint, cause))
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) subtotal: u128,
    pub(super) covers: Covers,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Covers {
    All,
    /// The units at these places.
    Places(BTreeSet<u64>),
    /// The block's one subtree, but for these spans.
    AllBut(Vec<Span>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ledger {
    pub(crate) job: Job,
    pub(crate) shard: Shard,
    /// Blocks that nothing is known of are absent.
    pub(super) blocks: BTreeMap<u32, Block>,
}

impl Ledger {
    pub(super) fn new(job: Job, shard: Shard) -> Self {
        Ledger { job, shard, blocks: BTreeMap::new() }
    }

    pub(crate) fn total(&self) -> u128 {
        self.blocks.values().map(|block| block.subtotal).sum()
    }

    pub(super) fn is_finished(&self, block: u32) -> bool {
        self.blocks.get(&block).is_some_and(|block| block.covers == Covers::All)
    }

    /// The units of `block` that its subtotal includes whole, or else those that it does not.
    pub(super) fn units_of(&self, block: u32, counted: bool) -> impl Iterator<Item = u64> + use<> {
        let covers = self.blocks.get(&block).map(|block| block.covers.clone());
        let is_counted = move |place: &u64| match &covers {
            Some(Covers::All) => true,
            Some(Covers::Places(places)) => places.contains(place),
            Some(Covers::AllBut(_)) | None => false,
        };
        let (first, step) = (self.job.unit(block, 0), u64::from(self.job.blocks()));
        let places = (0..self.job.block_len(block)).filter(move |place| is_counted(place) == counted);
        places.map(move |place| first + place * step)
    }

    /// Adds a unit's subtotal. Returns false, and changes nothing, if the unit is counted already.
    pub(super) fn record(&mut self, unit: u64, subtotal: u128) -> bool {
        let blocks = u64::from(self.job.blocks());
        let (number, place) = ((unit % blocks) as u32, unit / blocks);
        let block = match self.blocks.entry(number) {
            Entry::Vacant(free) if self.job.block_len(number) == 1 => {
                free.insert(Block { subtotal, covers: Covers::All });
                return true;
            }
            entry => entry.or_insert(Block { subtotal: 0, covers: Covers::Places(BTreeSet::new()) }),
        };
        let Covers::Places(places) = &mut block.covers else { return false };
        if !places.insert(place) {
            return false;
        }
        block.subtotal += subtotal;
        if places.len() as u64 == self.job.block_len(number) {
            block.covers = Covers::All;
        }
        true
    }

    /// Takes in another file's blocks. Of two accounts of one block, the fuller one is kept.
    pub(crate) fn absorb(&mut self, other: &Ledger) -> Result<()> {
        self.job.expect(&other.job)?;
        for (&number, theirs) in &other.blocks {
            let ours = self.blocks.entry(number).or_insert_with(|| theirs.clone());
            let rank = |block: &Block| (block.covers == Covers::All, block.subtotal);
            let (less, more) = if rank(theirs) > rank(ours) { (&*ours, theirs) } else { (theirs, &*ours) };
            let part_exceeds_whole = more.covers == Covers::All && less.subtotal > more.subtotal;
            if part_exceeds_whole || less.covers == more.covers && less.subtotal != more.subtotal {
                return Err(mismatch(number, theirs.subtotal, "an earlier file has", ours.subtotal));
            }
            *ours = more.clone();
        }
        Ok(())
    }

    /// Of `count` shards, the numbers of those that have a block left to finish.
    pub(crate) fn unfinished_shards(&self, count: u32) -> BTreeSet<u32> {
        let unfinished = (0..self.job.blocks()).filter(|&block| !self.is_finished(block));
        unfinished.map(|block| Shard::of(block, count).index).collect()
    }

    /// Fails unless each of `blocks` has the same subtotal in `recounted`.
    pub(super) fn compare(&self, recounted: &Ledger, blocks: &[u32]) -> Result<()> {
        let subtotal = |ledger: &Ledger, block| ledger.blocks.get(block).map_or(0, |block| block.subtotal);
        match blocks.iter().find(|block| subtotal(self, block) != subtotal(recounted, block)) {
            Some(block) => {
                Err(mismatch(*block, subtotal(self, block), "a recount gives", subtotal(recounted, block)))
            }
            None => Ok(()),
        }
    }
}

fn mismatch(block: u32, stored: u128, source: &str, other: u128) -> Error {
    let message = format!("subtotals disagree: block {block} is stored as {stored}, but {source} {other}");
    Error::new(ErrorKind::Mismatch, message)
}
