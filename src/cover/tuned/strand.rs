//! A part of the search, and what a thread needs to work on one.

use super::Tuning;
use super::gauge::Gauge;
use super::lanes::{Batch, Stack};
use super::memo::{Books, Memo};
use super::sparse::Walker;
use crate::base::simd::Level;
use crate::cover::lists::Lists;

/// Cycles to hand on one option of a solution.
pub(super) const NOTE_COST: u64 = 8;

/// The largest share of the search that a new start gives up.
const MOST_UNDONE: f64 = 0.5;

pub(super) struct Worker<'a> {
    pub(super) level: Level,
    pub(super) books: Books<'a>,
    pub(super) gauge: Gauge,
    pub(super) batch: Batch,
    /// In a listing, the solutions, each as its options in ascending order.
    pub(super) found: Option<Lists<u32>>,
    /// The share of the search that it has finished.
    pub(super) done: f64,
}

impl<'a> Worker<'a> {
    /// Without a memo it lists.
    pub(super) fn new(tuning: Tuning, memo: Option<&'a Memo>) -> Self {
        let (books, found) = (Books::new(memo), memo.is_none().then(Lists::default));
        Worker {
            level: tuning.level,
            books,
            gauge: Gauge::default(),
            batch: Batch::default(),
            found,
            done: 0.0,
        }
    }

    /// Keeps a solution if it lists, and returns the work.
    pub(super) fn note<I: Iterator<Item = u32>>(&mut self, options: impl FnOnce() -> I) -> u64 {
        let Some(found) = &mut self.found else { return 0 };
        found.push(options());
        NOTE_COST * found[found.len() - 1].len() as u64
    }
}

/// The stack comes first: it holds the rest of the walker's latest subtree.
pub(super) struct Strand {
    pub(super) walker: Option<Walker>,
    pub(super) stack: Option<Stack>,
}

impl Strand {
    pub(super) fn new(walker: Walker) -> Strand {
        Strand { walker: Some(walker), stack: None }
    }

    pub(super) fn is_done(&self) -> bool {
        self.stack.is_none() && self.walker.as_ref().is_none_or(Walker::is_done)
    }

    /// Does about this much work, and returns how much it was.
    pub(super) fn run(&mut self, worker: &mut Worker, budget: u64) -> u64 {
        let mut spent = 0;
        while spent < budget && !self.is_done() {
            if let Some(stack) = &mut self.stack {
                spent += stack.run(worker, budget - spent);
                self.stack.take_if(|stack| stack.is_empty());
            } else if let Some(walker) = &mut self.walker {
                let work;
                (work, self.stack) = walker.step(worker);
                spent += work;
            }
        }
        spent
    }

    /// For the only strand, which has done this share of the search with this much work: a new start, if that
    /// is likely to pay. The top of the tree matters most, and was chosen before any failure was seen.
    pub(super) fn restarted(&self, done: f64, work: u64, tuning: Tuning) -> Option<Strand> {
        let walker = self.walker.as_ref().filter(|_| done < MOST_UNDONE && !self.is_done())?;
        let blamed = self.stack.as_ref().map(Stack::blamed).unwrap_or_default();
        walker.restarted(blamed, work, tuning).map(Strand::new)
    }

    /// Gives away a large part of its work, if it has two parts.
    pub(super) fn split(&mut self) -> Option<Strand> {
        let walker = self.walker.as_mut().and_then(|walker| walker.split(self.stack.is_some()));
        let stack = if walker.is_none() { Some(self.stack.as_mut()?.split()?) } else { None };
        Some(Strand { walker, stack })
    }

    pub(super) fn bytes(&self) -> usize {
        self.walker.as_ref().map_or(0, Walker::bytes) + self.stack.as_ref().map_or(0, Stack::bytes)
    }
}
