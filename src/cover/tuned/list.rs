//! Lists in an order that no thread changes.
//!
//! Strands take turns in a queue. A turn is a fixed amount of estimated work, after which the strand's
//! solutions are put out and it goes to the back, in two parts if the queue is short. Nothing in that
//! depends on time, so threads may work on any turns ahead of the one that is due.

use super::sparse::Walker;
use super::strand::{Strand, Worker};
use super::{LONGEST_WAIT, Tuning};
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::parallel::{OnPanic, lock};
use crate::base::threads;
use crate::cover::Cover;
use crate::cover::lists::Lists;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, PoisonError};

/// Enough to keep 64 threads busy.
const MOST_STRANDS: usize = 128;
/// For all strands together.
const MOST_BYTES: usize = 256 << 20;
/// One strand searches alone for this many turns, unless it finds a solution: the first is mostly deep down.
/// Meanwhile it starts again, whenever the number of turns has doubled.
const SOLO_TURNS: u64 = 512;
const FIRST_RESTART: u64 = 8;

pub(in crate::cover) struct Listing {
    /// The strands that no thread holds, in their order.
    waiting: VecDeque<Strand>,
    /// The turns that were begun, and those that were put out.
    begun: u64,
    ended: u64,
    most_strands: usize,
    has_solution: bool,
    done: f64,
    worker: Worker<'static>,
    tuning: Tuning,
}

/// A turn that is over, with what was made of its solutions.
struct Turn<T> {
    strand: Strand,
    made: T,
    has_solution: bool,
    done: f64,
}

fn take_turn<T>(
    mut strand: Strand,
    worker: &mut Worker,
    tuning: Tuning,
    make: impl Fn(&Lists<u32>) -> T,
) -> Turn<T> {
    strand.run(worker, tuning.slice);
    let found = worker.found.get_or_insert_default();
    let (made, has_solution) = (make(found), found.len() > 0);
    found.truncate(0);
    Turn { strand, made, has_solution, done: std::mem::take(&mut worker.done) }
}

impl Listing {
    pub(in crate::cover) fn new(cover: &Cover, tuning: Tuning) -> Listing {
        let (waiting, worker) = ([Strand::new(Walker::new(cover, tuning))].into(), Worker::new(tuning, None));
        let (begun, ended, has_solution, done) = Default::default();
        Listing { waiting, begun, ended, most_strands: MOST_STRANDS, has_solution, done, worker, tuning }
    }

    /// The solutions of the next turn, which may be none; or why there is no turn.
    pub(in crate::cover) fn next_turn(&mut self, watch: &Watch) -> Result<Lists<u32>, End> {
        let (_, strand) = self.begin_turn().ok_or(End::Complete)?;
        watch.check()?;
        let turn = take_turn(strand, &mut self.worker, self.tuning, Lists::clone);
        Ok(self.end_turn(turn))
    }

    fn begin_turn(&mut self) -> Option<(u64, Strand)> {
        let strand = self.waiting.pop_front()?;
        self.begun += 1;
        Some((self.begun - 1, strand))
    }

    fn end_turn<T>(&mut self, Turn { mut strand, made, has_solution, done }: Turn<T>) -> T {
        (self.ended, self.done) = (self.ended + 1, self.done + done);
        self.has_solution |= has_solution;
        if !self.has_solution
            && (FIRST_RESTART..SOLO_TURNS).contains(&self.ended)
            && self.ended.is_power_of_two()
            && let Some(fresh) = strand.restarted(self.done, self.ended * self.tuning.slice, self.tuning)
        {
            (strand, self.done) = (fresh, 0.0);
        }
        self.most_strands = self.most_strands.min(MOST_BYTES / strand.bytes().max(1)).max(2);
        let strands = self.waiting.len() + (self.begun - self.ended) as usize + 1;
        let may_split = strands < self.most_strands && (self.has_solution || self.ended >= SOLO_TURNS);
        let part = may_split.then(|| strand.split()).flatten();
        self.waiting.extend([strand].into_iter().chain(part).filter(|strand| !strand.is_done()));
        made
    }

    /// Takes the remaining turns on threads, where `make` gets their solutions. `sink` gets its results in order.
    pub(in crate::cover) fn finish<T: Send>(
        mut self,
        threads: usize,
        watch: &Watch,
        make: &(dyn Fn(&Lists<u32>) -> T + Sync),
        sink: &mut (dyn FnMut(T) -> Result<(), End> + Send),
    ) -> Result<(), End> {
        while threads == 1 || self.waiting.len() < 2 {
            let Some((_, strand)) = self.begin_turn() else { return Ok(()) };
            watch.check()?;
            let turn = take_turn(strand, &mut self.worker, self.tuning, make);
            sink(self.end_turn(turn))?;
            watch.report(self.done);
        }
        let (tuning, desk) =
            (self.tuning, Desk { listing: self, turns: BTreeMap::new(), is_writing: false, end: None });
        let (desk, news, sink) = (Mutex::new(desk), Condvar::new(), Mutex::new(sink));
        let close = |end: End| {
            lock(&desk).end.get_or_insert(end);
            news.notify_all();
        };
        let work = || {
            let (_guard, mut worker) = (OnPanic(|| close(End::Cancelled)), Worker::new(tuning, None));
            loop {
                watch.check()?;
                let mut held = lock(&desk);
                held.end.map_or(Ok(()), Err)?;
                let due = held.listing.ended;
                if !held.is_writing
                    && let Some(turn) = held.turns.remove(&due)
                {
                    let made = held.listing.end_turn(turn);
                    held.is_writing = true;
                    watch.report(held.listing.done);
                    drop(held);
                    news.notify_one();
                    lock(&sink)(made)?;
                    lock(&desk).is_writing = false;
                } else if let Some((number, strand)) = held.listing.begin_turn() {
                    drop(held);
                    news.notify_one();
                    let turn = take_turn(strand, &mut worker, tuning, make);
                    lock(&desk).turns.insert(number, turn);
                } else if held.listing.begun == due && !held.is_writing {
                    return Err(End::Complete);
                } else {
                    drop(news.wait_timeout(held, LONGEST_WAIT).unwrap_or_else(PoisonError::into_inner));
                }
            }
        };
        threads::together(threads.min(MOST_STRANDS), 0, |_| work().unwrap_or_else(close));
        lock(&desk).end.filter(|&end| end != End::Complete).map_or(Ok(()), Err)
    }
}

/// What the threads of a listing share.
struct Desk<T> {
    listing: Listing,
    /// The turns that are over but not yet due, by number.
    turns: BTreeMap<u64, Turn<T>>,
    is_writing: bool,
    end: Option<End>,
}
