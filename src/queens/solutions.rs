//! Every solution of a board, in lexicographic order.

use super::Board;
use super::complete::{Batch, Halted, Settings, Walk};
use super::symmetry::Symmetries;
use crate::base::options::Watch;
use crate::{End, Options, Outcome};
use std::fmt;
use std::ops::ControlFlow;

impl Board {
    /// Every solution, in lexicographic order, in bounded memory.
    ///
    /// The search looks ahead, so the first of 32 queens comes at once; but for an empty board much larger
    /// than that, the first solution in this order is out of reach. [`solve`](super::solve) finds another.
    ///
    /// ```
    /// let mut board = turnback::queens::Board::new(6)?;
    /// board.place(0, 1)?;
    /// let all: Vec<_> = board.solutions(&turnback::Options::new()).collect();
    /// assert_eq!(all, [[1, 3, 5, 0, 2, 4]]);
    /// # Ok::<(), turnback::Error>(())
    /// ```
    pub fn solutions(&self, options: &Options) -> Solutions {
        Solutions::new(Walk::new(self, Symmetries::default(), Settings::new(options, None)), options)
    }

    /// As [`solutions`](Self::solutions), but only the first of those that are turns or reflections of
    /// each other. Only the turns and reflections that keep the board as it is are used.
    pub fn unique_solutions(&self, options: &Options) -> Solutions {
        Solutions::new(Walk::new(self, Symmetries::of(self), Settings::new(options, None)), options)
    }
}

/// A lazy iterator over a board's solutions. When it runs dry, [`end`](Self::end) says why.
pub struct Solutions {
    walk: Walk,
    watch: Watch,
    limit: u64,
    listed: u64,
    batch: Batch,
    /// How many of the batch have been listed.
    taken: usize,
    end: Option<End>,
}

impl Solutions {
    pub(super) fn new(walk: Walk, options: &Options) -> Solutions {
        let (watch, limit) = (options.start(), options.limit.unwrap_or(u64::MAX));
        let end = (limit == 0).then_some(End::Limit);
        Solutions { walk, watch, limit, listed: 0, batch: Batch::default(), taken: 0, end }
    }

    /// Why the listing ended; `None` while it may go on.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// Hands the remaining solutions to `sink` in order, while threads search ahead, and counts all listed.
    pub fn par_for_each(self, mut sink: impl FnMut(&[usize]) -> ControlFlow<()> + Send) -> Outcome<u128> {
        let mut columns = Vec::new();
        self.par_stream(|solution, _| {
            columns.clear();
            columns.extend(solution.iter().map(|&column| usize::from(column)));
            sink(&columns)
        })
    }

    /// As `par_for_each`; `sink` is also told whether a wait may follow, so that it can flush its output.
    pub(crate) fn par_stream(
        self,
        mut sink: impl FnMut(&[u16], bool) -> ControlFlow<()> + Send,
    ) -> Outcome<u128> {
        let Solutions { walk, watch, limit, mut listed, batch, taken, end } = self;
        let mut deliver = |batch: &Batch, from: usize| -> Halted<()> {
            for (index, solution) in (from..).map_while(|index| Some((index, batch.get(index)?))) {
                listed += 1;
                let flow = sink(solution, index + 1 == batch.len());
                match flow {
                    _ if listed == limit => return Err(End::Limit),
                    ControlFlow::Break(()) => return Err(End::Cancelled),
                    ControlFlow::Continue(()) => {}
                }
            }
            Ok(())
        };
        let ended = end.map_or_else(|| deliver(&batch, taken), Err).and_then(|()| {
            walk.for_each_batch(&|| watch.check(), |batch, progress| {
                watch.report(progress);
                deliver(batch, 0)
            })
        });
        watch.finish(listed.into(), ended.err().unwrap_or(End::Complete))
    }
}

impl Iterator for Solutions {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        while self.end.is_none() {
            if let Some(solution) = self.batch.get(self.taken) {
                (self.taken, self.listed) = (self.taken + 1, self.listed + 1);
                self.end = (self.listed == self.limit).then_some(End::Limit);
                return Some(solution.iter().map(|&column| usize::from(column)).collect());
            }
            match self.walk.next_batch(&|| self.watch.check()) {
                Ok(Some(batch)) => (self.batch, self.taken) = (batch, 0),
                Ok(None) => self.end = Some(End::Complete),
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
