//! Counts on threads. A thread that has work splits it whenever another has none.

use super::lanes::{Matrix, Stack};
use super::memo::{Memo, Tab};
use super::sparse::Walker;
use super::strand::{Strand, Worker};
use super::{LONGEST_WAIT, Tuning};
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::base::parallel::{OnPanic, lock};
use crate::base::threads;
use crate::cover::Cover;
use crate::cover::partial::Move;
use dashu_int::UBig;
use std::sync::atomic::{AtomicIsize, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

/// The whole search, in the fixed point that threads add their shares in.
const WHOLE: f64 = (1u64 << 60) as f64;

pub(in crate::cover) fn count(cover: &Cover, options: &Options, tuning: Tuning) -> Outcome<UBig> {
    let (watch, memo) = (options.start(), Memo::new(tuning.memo_bytes));
    let (mut strand, mut worker) =
        (Strand::new(Walker::new(cover, tuning)), Worker::new(tuning, Some(&memo)));
    // A small problem is over before a thread could start.
    if watch.check().is_ok() {
        strand.run(&mut worker, tuning.slice);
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
    let work = |_| pool.work(lock(&first).take().unwrap_or_else(|| Worker::new(tuning, Some(&memo))));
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

/// Counts subtrees one by one, with one memo for all of them and for all threads.
pub(in crate::cover) struct Subtrees {
    root: Walker,
    matrix: Option<Arc<Matrix>>,
    memo: Memo,
    tuning: Tuning,
}

impl Subtrees {
    pub(in crate::cover) fn new(cover: &Cover, tuning: Tuning) -> Subtrees {
        let root = Walker::new(cover, tuning);
        Subtrees { matrix: root.matrix().map(Arc::new), root, memo: Memo::new(tuning.memo_bytes), tuning }
    }

    pub(in crate::cover) fn bytes_per_counter(&self) -> u64 {
        self.root.bytes() as u64 + threads::USUAL_BYTES
    }

    /// For one thread: counts the solutions after some moves from the root.
    pub(in crate::cover) fn counter(&self) -> impl FnMut(&[Move], &Watch) -> Result<UBig, End> {
        let mut worker = Worker::new(self.tuning, Some(&self.memo));
        let mut strand = Strand { walker: self.matrix.is_none().then(|| self.root.clone()), stack: None };
        move |moves, watch| {
            worker.books.begin_run();
            strand.walker.iter_mut().for_each(|walker| walker.restart(moves));
            strand.stack = self.matrix.clone().map(Stack::new);
            for stack in strand.stack.iter_mut() {
                stack.push([moves.iter().copied()].into_iter(), Tab::default(), 0, 1.0);
            }
            while !strand.is_done() {
                watch.check()?;
                strand.run(&mut worker, self.tuning.slice);
            }
            Ok(std::mem::take(&mut worker.books.found))
        }
    }
}
