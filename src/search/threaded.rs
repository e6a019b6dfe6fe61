//! The searches that run on several threads.

use super::crew::{Crew, Work};
use super::estimate::Gauge;
use super::span::Span;
use super::{Problem, Search};
use crate::base::outcome::{End, Outcome};
use std::ops::ControlFlow;

/// Each thread works on a clone of the problem. The answers, and their order, are those of one thread.
/// Under [`Options::max_nodes`](crate::Options::max_nodes) one thread is used, so that the budget means
/// the same everywhere. These searches also report their progress to a [`Control`](crate::Control).
///
/// # Panics
///
/// If the problem's choices turn out to differ between calls, which [`audit`](Self::audit) can locate.
impl<P: Problem + Clone + Send> Search<P> {
    /// Counts the solutions on several threads.
    pub fn par_count(self) -> Outcome<u128> {
        let take = |work: &mut Work<()>| {
            let mut count = 0;
            work.take_counts(|_, more, _| count += more);
            vec![(); count]
        };
        let crew = Crew::new(vec![(0, Span::WHOLE)], &|_: &P| (), &self.options);
        self.share(crew, take, |_| ControlFlow::Continue(()))
    }

    /// Finds the first solution, in the search's order, on several threads.
    pub fn par_first<T: Send>(self, keep: impl Fn(&P) -> T + Sync) -> Outcome<Option<T>> {
        let mut first = None;
        let outcome = self.for_one().par_for_each(keep, |solution| {
            first = Some(solution);
            ControlFlow::Continue(())
        });
        outcome.map(|_| first)
    }

    /// Finds the solutions on several threads, and gives them to `sink` in order, on the caller's thread.
    /// Returns how many it gave.
    ///
    /// Memory stays bounded however many there are. If `sink` breaks, the end is [`End::Cancelled`].
    pub fn par_for_each<T: Send>(
        self,
        keep: impl Fn(&P) -> T + Sync,
        mut sink: impl FnMut(T) -> ControlFlow<()>,
    ) -> Outcome<u128> {
        let mut given = 0;
        let give = |batch: Vec<T>| batch.into_iter().inspect(|_| given += 1).try_for_each(&mut sink);
        self.par_batches(keep, give).map(|_| given)
    }

    /// As `par_for_each`, with all the solutions that are ready at once: a good time to flush output.
    pub(crate) fn par_batches<T: Send>(
        self,
        keep: impl Fn(&P) -> T + Sync,
        sink: impl FnMut(Vec<T>) -> ControlFlow<()>,
    ) -> Outcome<u128> {
        let crew = Crew::new(vec![(0, Span::WHOLE)], &keep, &self.options).in_order();
        self.share(crew, Work::take_in_order, sink)
    }

    fn share<T: Send>(
        &self,
        crew: Crew<'_, T, impl Fn(&P) -> T + Sync>,
        mut take: impl FnMut(&mut Work<T>) -> Vec<T>,
        mut sink: impl FnMut(Vec<T>) -> ControlFlow<()>,
    ) -> Outcome<u128> {
        let (watch, limit) = (self.options.start(), self.options.limit.unwrap_or(u64::MAX));
        let mut gauge = self.options.is_watched.then(|| Gauge::new(self.problem.clone()));
        let (mut found, mut sink_is_open) = (0, true);
        let tend = |(mut batch, nodes): (Vec<T>, u64)| {
            batch.truncate((limit - found).try_into().unwrap_or(usize::MAX));
            found += batch.len() as u64;
            sink_is_open = sink_is_open && (batch.is_empty() || sink(batch).is_continue());
            if let Some(gauge) = &mut gauge {
                watch.report(gauge.share_done(nodes, watch.elapsed()).max(found as f64 / limit as f64));
            }
            match (sink_is_open, found == limit) {
                (false, _) => Err(End::Cancelled),
                (true, true) => Err(End::Limit),
                (true, false) => Ok(()),
            }
        };
        let (end, stats) = crew.run(&self.problem, &watch, |work| (take(work), work.nodes), tend);
        assert!(!crew.into_work().is_lost, "{}", super::UNSTEADY);
        Outcome::new(found.into(), end, stats)
    }
}
