//! Counts on threads. A thread that has work splits it whenever another has none.

use super::memo::Memo;
use super::sparse::Walker;
use super::strand::{Strand, Worker};
use super::{LONGEST_WAIT, Tuning};
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::base::parallel::{OnPanic, lock};
use crate::base::threads;
use crate::cover::Cover;
use dashu_int::UBig;
use std::sync::atomic::{AtomicIsize, AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

const SOLO_SLICES: u64 = 4;
/// The whole search, in the fixed point that threads add their shares in.
const WHOLE: f64 = (1u64 << 60) as f64;

pub(in crate::cover) fn count(cover: &Cover, options: &Options, tuning: Tuning) -> Outcome<UBig> {
    let (watch, memo) = (options.start(), Memo::new(tuning.memo_bytes));
    let (mut strand, mut worker) =
        (Strand::new(Walker::new(cover, tuning)), Worker::new(tuning, Some(&memo)));
    // A small problem is over before a thread could start, and a large one may do better to start again.
    for _ in (0..SOLO_SLICES).take_while(|_| watch.check().is_ok()) {
        strand.run(&mut worker, tuning.slice);
    }
    let has_enough = options.limit.is_some_and(|limit| worker.books.found >= limit.into());
    if !has_enough
        && watch.check().is_ok()
        && let Some(fresh) = strand.restarted(worker.done, SOLO_SLICES * tuning.slice, tuning)
    {
        (strand, worker.books.found, worker.done) = (fresh, UBig::ZERO, 0.0);
    }
    let threads = if strand.is_done() { 1 } else { options.thread_count() };
    let (bytes, first) = (strand.bytes() as u64, Mutex::new(Some(worker)));
    let pool = Pool {
        shelf: Mutex::new(Shelf { strands: vec![strand], busy: 0 }),
        news: Condvar::new(),
        wanted: AtomicIsize::new(-1),
        found: AtomicU64::new(0),
        done: AtomicU64::new(0),
        watch: watch.abortable(),
        limit: options.limit,
        tuning,
    };
    let work = |_| {
        // Its own statement, or the lock would be held during the work.
        let first = lock(&first).take();
        pool.work(first.unwrap_or_else(|| Worker::new(tuning, Some(&memo))))
    };
    let (counts, ends): (Vec<_>, Vec<_>) = threads::together(threads, bytes, work).into_iter().unzip();

    let found: UBig = counts.into_iter().sum();
    match options.limit.map(UBig::from) {
        Some(limit) if found >= limit => watch.finish(limit, End::Limit),
        _ => watch.finish(found, ends.into_iter().find_map(Result::err).unwrap_or(End::Complete)),
    }
}

struct Pool {
    shelf: Mutex<Shelf>,
    news: Condvar,
    /// The threads that wait, less the strands on the shelf.
    wanted: AtomicIsize,
    /// The solutions so far, as far as 64 bits go.
    found: AtomicU64,
    done: AtomicU64,
    watch: Watch,
    limit: Option<u64>,
    tuning: Tuning,
}

struct Shelf {
    strands: Vec<Strand>,
    /// How many more strands threads hold.
    busy: usize,
}

impl Pool {
    fn work(&self, mut worker: Worker) -> (UBig, Result<(), End>) {
        let (_guard, mut told) = (OnPanic(|| self.watch.abort()), 0);
        let mut run = || {
            while let Some(mut strand) = self.take()? {
                while !strand.is_done() {
                    self.watch.check()?;
                    self.share(&mut strand);
                    strand.run(&mut worker, self.tuning.slice / 4);
                    self.tell(&mut worker, &mut told);
                }
                let mut shelf = lock(&self.shelf);
                shelf.busy -= 1;
                if shelf.busy == 0 {
                    self.news.notify_all();
                }
            }
            Ok(())
        };
        let ended = run();
        self.news.notify_all();
        (worker.books.found, ended)
    }

    /// The next strand, or `None` once the search is over.
    fn take(&self) -> Result<Option<Strand>, End> {
        self.wanted.fetch_add(1, Relaxed);
        loop {
            let mut shelf = lock(&self.shelf);
            let strand = shelf.strands.pop();
            if strand.is_some() || shelf.busy == 0 {
                shelf.busy += usize::from(strand.is_some());
                return Ok(strand);
            }
            drop(self.news.wait_timeout(shelf, LONGEST_WAIT).unwrap_or_else(PoisonError::into_inner));
            self.watch.check()?;
        }
    }

    fn share(&self, strand: &mut Strand) {
        while self.wanted.load(Relaxed) > 0
            && let Some(part) = strand.split()
        {
            self.wanted.fetch_sub(1, Relaxed);
            lock(&self.shelf).strands.push(part);
            self.news.notify_one();
        }
    }

    /// Publishes a worker's progress. `told` is how many of its solutions the others know of.
    fn tell(&self, worker: &mut Worker, told: &mut u64) {
        let done = (std::mem::take(&mut worker.done) * WHOLE) as u64;
        self.watch.report(self.done.fetch_add(done, Relaxed).saturating_add(done) as f64 / WHOLE);
        if let Some(limit) = self.limit {
            let found = u64::try_from(&worker.books.found).unwrap_or(u64::MAX);
            let more = found - std::mem::replace(told, found);
            let before = self.found.fetch_update(Relaxed, Relaxed, |sum| Some(sum.saturating_add(more)));
            if before.is_ok_and(|before| before.saturating_add(more) >= limit) {
                self.watch.abort();
            }
        }
    }
}
