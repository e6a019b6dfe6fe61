//! Counts, lists and solves by the tuned search.

use super::Cover;
use super::lists::Lists;
use super::tuned::{self, Listing, Tuning};
use crate::base::options::Watch;
use crate::{End, Natural, Options, Outcome};
use std::fmt;
use std::ops::ControlFlow;

impl Cover {
    /// Counts the solutions, on threads. Repeated subproblems are counted once, in at most 1 GiB.
    pub fn count(&self, options: &Options) -> Outcome<Natural> {
        tuned::count(self, options, Tuning::new(options)).map(Natural)
    }

    /// Every solution, in bounded memory. The order is the same on every machine and for any threads.
    pub fn solutions(&self, options: &Options) -> Solutions {
        Solutions::new(self, options, Tuning::new(options))
    }

    /// The first of [`solutions`](Self::solutions), found on threads.
    pub fn solve(&self, options: &Options) -> Outcome<Option<Vec<usize>>> {
        let mut first = None;
        let listed = self.solutions(&options.clone().limit(1)).par_for_each(|solution| {
            first = Some(solution.to_vec());
            ControlFlow::Continue(())
        });
        listed.map(|_| first)
    }
}

/// A lazy iterator over a problem's solutions. When it runs dry, [`end`](Self::end) says why.
pub struct Solutions {
    listing: Listing,
    watch: Watch,
    threads: usize,
    limit: u64,
    listed: u64,
    /// The latest turn's solutions, and how many of them have been listed.
    turn: Lists<u32>,
    taken: usize,
    end: Option<End>,
}

/// Solutions as they are handed on, each as a list of `T`.
type Write<'a, T> = &'a (dyn Fn(&[u32], &mut Vec<T>) + Sync);

impl Solutions {
    pub(super) fn new(cover: &Cover, options: &Options, tuning: Tuning) -> Solutions {
        let (watch, threads, limit) =
            (options.start(), options.thread_count(), options.limit.unwrap_or(u64::MAX));
        let (listing, end) = (Listing::new(cover, tuning), (limit == 0).then_some(End::Limit));
        Solutions { listing, watch, threads, limit, listed: 0, turn: Lists::default(), taken: 0, end }
    }

    /// Why the listing ended; `None` while it may go on.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// Hands the remaining solutions to `sink` in order, while threads search ahead, and counts all listed.
    pub fn par_for_each(self, mut sink: impl FnMut(&[usize]) -> ControlFlow<()> + Send) -> Outcome<u128> {
        let write: Write<usize> = &|options, out| out.extend(options.iter().map(|&option| option as usize));
        self.par_turns(write, &mut |solutions| {
            let broke = solutions.iter().position(|solution| sink(solution).is_break());
            broke.map_or(ControlFlow::Continue(()), |at| ControlFlow::Break(at + 1))
        })
    }

    /// Has threads `write` each solution as text, and gives `sink` the texts in order, many at a time.
    #[cfg(feature = "cli")]
    pub(crate) fn par_text(
        self,
        write: Write<u8>,
        mut sink: impl FnMut(&[u8]) -> ControlFlow<()> + Send,
    ) -> Outcome<u128> {
        self.par_turns(write, &mut |texts| sink(texts.flat()).map_break(|()| texts.len()))
    }

    /// If `sink` breaks, it says how many of the solutions it took.
    fn par_turns<T: Copy + Default + Send>(
        self,
        write: Write<T>,
        sink: &mut (dyn FnMut(&Lists<T>) -> ControlFlow<usize> + Send),
    ) -> Outcome<u128> {
        let Solutions { listing, watch, threads, limit, mut listed, turn, taken, end } = self;
        let written = |solutions: &Lists<u32>, from: usize| {
            let mut written = Lists::with_capacity(solutions.len(), 5 * solutions.total());
            solutions.iter().skip(from).for_each(|options| written.push_with(|out| write(options, out)));
            written
        };
        let mut deliver = |mut solutions: Lists<T>| {
            solutions.truncate(usize::try_from(limit - listed).unwrap_or(usize::MAX));
            let broke = if solutions.len() > 0 { sink(&solutions).break_value() } else { None };
            listed += broke.unwrap_or(solutions.len()) as u64;
            match broke {
                _ if listed == limit => Err(End::Limit),
                Some(_) => Err(End::Cancelled),
                None => Ok(()),
            }
        };
        let ended = (end.map_or_else(|| deliver(written(&turn, taken)), Err))
            .and_then(|()| listing.finish(threads, &watch, &|solutions| written(solutions, 0), &mut deliver));
        watch.finish(listed.into(), ended.err().unwrap_or(End::Complete))
    }
}

impl Iterator for Solutions {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        while self.end.is_none() {
            if self.taken < self.turn.len() {
                (self.taken, self.listed) = (self.taken + 1, self.listed + 1);
                self.end = (self.listed == self.limit).then_some(End::Limit);
                return Some(self.turn[self.taken - 1].iter().map(|&option| option as usize).collect());
            }
            match self.listing.next_turn(&self.watch) {
                Ok(turn) => (self.turn, self.taken) = (turn, 0),
                Err(end) => self.end = Some(end),
            }
        }
        None
    }
}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions")
            .field("listed", &self.listed)
            .field("end", &self.end)
            .finish_non_exhaustive()
    }
}

/// The options for a further step of work that has begun.
pub(super) fn time_left(options: &Options, watch: &Watch) -> Options {
    Options { timeout: options.timeout.map(|time| time.saturating_sub(watch.elapsed())), ..options.clone() }
}
