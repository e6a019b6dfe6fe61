//! Counts and listings on several threads.

use super::crew::{Crew, Hand, Work};
use super::estimate::Gauge;
use super::keys::{Keying, Memory, Skip};
use super::span::Span;
use super::tally::{Idle, Tally};
use super::walk::{Event, Flow, Visitor, Walker};
use super::{Problem, Search};
use crate::base::natural::Natural;
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome, Stats};
use dashu_int::UBig;
use std::ops::ControlFlow;

/// Each thread works on a clone of the problem. The answers, and their order, are those of one thread.
/// Under [`Options::max_nodes`](crate::Options::max_nodes) one thread is used, so that the budget means
/// the same everywhere. Without keys, these searches also report their progress to a
/// [`Control`](crate::Control).
///
/// # Panics
///
/// If the problem's choices turn out to differ between calls, which [`audit`](Search::audit) can locate.
impl<P: Problem + Clone + Send, K: Keying<P, Key: Send>> Search<P, K> {
    /// Counts the solutions on several threads.
    pub fn par_count(self) -> Outcome<K::Count> {
        let (crew, memory) = (self.crew(), Memory::new(self.keys, Skip::Known));
        let (watch, limit, mut count) = (self.options.start(), self.options.limit, UBig::ZERO);
        let mut report = self.reporter(&watch);
        let take = |work: &mut Work<Natural>| {
            let mut found = UBig::ZERO;
            work.take_counts(|_, more, _| found += more.0);
            (found, work.nodes)
        };
        let tend = |(more, nodes)| {
            count += more;
            count = limit.map(UBig::from).into_iter().fold(std::mem::take(&mut count), UBig::min);
            report(nodes, u64::try_from(&count).unwrap_or(0))
        };
        let (end, stats) =
            crew.run(&self.problem, &watch, || memory.before(Tally::new(Idle, limit)), take, tend);
        crew.expect_steady();
        Outcome::new(K::count(Natural(count)), end, stats)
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
        mut sink: impl FnMut(Vec<T>) -> ControlFlow<()>,
    ) -> Outcome<u128> {
        let (watch, limit) = (self.options.start(), self.options.limit.unwrap_or(u64::MAX));
        let (held, memory) = (limit.min(HELD_PER_PART) as usize, Memory::new(self.keys, Skip::Dead));
        let most = limit.min(HELD_PER_PART / 4) as usize;
        let (mut report, mut found, mut sink_is_open) = (self.reporter(&watch), 0, true);
        let tend = |(mut batch, nodes): (Vec<T>, u64)| {
            batch.truncate((limit - found).try_into().unwrap_or(usize::MAX));
            found += batch.len() as u64;
            sink_is_open = sink_is_open && (batch.is_empty() || sink(batch).is_continue());
            if sink_is_open { report(nodes, found) } else { Err(End::Cancelled) }
        };
        let hire = || memory.before(Collector { keep: &keep, found: Vec::new(), most });
        let crew = self.crew().holding(held);
        let (end, stats) =
            crew.run(&self.problem, &watch, hire, |work| (work.take_in_order(), work.nodes), tend);
        crew.expect_steady();
        Outcome::new(found.into(), end, stats)
    }

    fn crew<T: Send>(&self) -> Crew<T> {
        Crew::new(vec![(0, Span::WHOLE)], &self.options)
    }

    /// Takes the nodes and the solutions so far, reports the progress, and ends the run at its limit.
    fn reporter(&self, watch: &Watch) -> impl FnMut(u64, u64) -> Result<(), End> {
        // Probes cannot tell how much the keys will save.
        let mut gauge =
            (self.options.is_watched && !K::MAY_BE_KEYED).then(|| Gauge::new(self.problem.clone()));
        move |nodes, found| {
            let limit = self.options.limit;
            if let Some(gauge) = &mut gauge {
                let of_limit = limit.map_or(0.0, |limit| found as f64 / limit as f64);
                watch.report(gauge.share_done(nodes, watch.elapsed()).max(of_limit));
            }
            if limit == Some(found) { Err(End::Limit) } else { Ok(()) }
        }
    }
}

/// Counts the solutions in `spans`, each of which has its unit. `take` and `tend` are as for [`Crew::run`].
/// Returns `None` if a span names a node that the problem does not have.
pub(crate) fn count_spans<P: Problem + Clone + Send, Taken>(
    root: &P,
    spans: Vec<(u32, Span)>,
    (options, watch): (&Options, &Watch),
    take: impl FnMut(&mut Work<Natural>) -> Taken,
    tend: impl FnMut(Taken) -> Result<(), End>,
) -> Option<(End, Stats)> {
    let (crew, memory) = (Crew::new(spans, options), Memory::new((), Skip::Known));
    let ended = crew.run(root, watch, || memory.before(Tally::new(Idle, options.limit)), take, tend);
    (!crew.is_lost()).then_some(ended)
}

impl<P: Problem> Hand<P> for Tally<Idle> {
    type Found = Natural;

    fn settle(&mut self, _: &Walker<P>) -> Vec<Natural> {
        Vec::from_iter(Some(self.take()).filter(|count| !count.0.is_zero()))
    }
}

/// How many solutions one part of the work may hold back.
const HELD_PER_PART: u64 = if cfg!(test) { 8 } else { 4096 };

/// Keeps each solution, and ends a slice when it has the `most`.
struct Collector<'a, T, Keep> {
    keep: &'a Keep,
    found: Vec<T>,
    most: usize,
}

impl<P: Problem, T, Keep: Fn(&P) -> T> Visitor<P> for Collector<'_, T, Keep> {
    #[inline(always)]
    fn visit(&mut self, event: Event<'_, P::Choice>, problem: &P) -> Flow {
        let Event::Solution = event else { return Flow::Continue };
        self.found.push((self.keep)(problem));
        if self.found.len() == self.most { Flow::Stop } else { Flow::Continue }
    }
}

impl<P: Problem, T, Keep: Fn(&P) -> T> Hand<P> for Collector<'_, T, Keep> {
    type Found = T;

    fn settle(&mut self, _: &Walker<P>) -> Vec<T> {
        std::mem::take(&mut self.found)
    }
}
