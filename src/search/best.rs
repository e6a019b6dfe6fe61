//! Branch and bound: the best solution, found by leaving every branch whose bound cannot beat the best so far.
//!
//! Of equally good solutions the answer is the first in the search's order. Threads share the best with its path,
//! and a thread that walks before that path goes on looking for ties. So the answer does not depend on who finds
//! what first.

use super::crew::{Crew, Hand, Work};
use super::keys::{Keying, Memory, Skip};
use super::pace::run;
use super::span::Span;
use super::walk::{Event, Flow, Visitor, Walker};
use super::{Bounded, Search};
use crate::base::outcome::{Outcome, Stats};
use crate::base::parallel::lock;
use std::sync::{Mutex, PoisonError};

/// The best solution's cost and what was kept of it; `None` if there is none, or none was found in time.
type Best<P, T> = Outcome<Option<(<P as Bounded>::Cost, T)>>;
type Listener<'a, P> = Box<dyn FnMut(&<P as Bounded>::Cost, &P) + Send + 'a>;

/// A branch and bound with a [starting bound](Search::better_than) or a [listener](Search::on_improve).
#[must_use]
pub struct Optimizer<'a, P: Bounded, K = ()> {
    search: Search<P, K>,
    better_than: Option<P::Cost>,
    on_improve: Listener<'a, P>,
}

/// A search that gives up returns the best so far, with an [`End`](crate::End) that says it is not proved.
/// A limit on solutions does not apply.
impl<P: Bounded, K: Keying<P>> Search<P, K> {
    /// Finds the solution of least cost, with that cost; of equals, the first. `bound` is a lower bound.
    pub fn minimize<T>(self, keep: impl FnMut(&P) -> T) -> Best<P, T> {
        self.optimizer().minimize(keep)
    }

    /// Finds the solution of greatest cost, with that cost; of equals, the first. `bound` is an upper bound.
    pub fn maximize<T>(self, keep: impl FnMut(&P) -> T) -> Best<P, T> {
        self.optimizer().maximize(keep)
    }

    /// Looks only for solutions that beat `cost`. If there is none, the answer is `None`.
    pub fn better_than<'a>(self, cost: P::Cost) -> Optimizer<'a, P, K> {
        self.optimizer().better_than(cost)
    }

    /// Tells `listener` the cost and the state of each solution that beats all before it, as it is found.
    pub fn on_improve<'a>(self, listener: impl FnMut(&P::Cost, &P) + Send + 'a) -> Optimizer<'a, P, K> {
        self.optimizer().on_improve(listener)
    }

    pub(crate) fn optimizer<'a>(self) -> Optimizer<'a, P, K> {
        Optimizer { search: self, better_than: None, on_improve: Box::new(|_, _| ()) }
    }
}

impl<P: Bounded<Cost: Clone + Send> + Clone + Send, K: Keying<P, Key: Send>> Search<P, K> {
    /// As [`minimize`](Self::minimize), with the same answer, on several threads.
    pub fn par_minimize<T: Send>(self, keep: impl Fn(&P) -> T + Sync) -> Best<P, T> {
        self.optimizer().par_minimize(keep)
    }

    /// As [`maximize`](Self::maximize), with the same answer, on several threads.
    pub fn par_maximize<T: Send>(self, keep: impl Fn(&P) -> T + Sync) -> Best<P, T> {
        self.optimizer().par_maximize(keep)
    }
}

impl<'a, P: Bounded, K: Keying<P>> Optimizer<'a, P, K> {
    /// See [`Search::better_than`].
    pub fn better_than(self, cost: P::Cost) -> Self {
        Optimizer { better_than: Some(cost), ..self }
    }

    /// See [`Search::on_improve`].
    pub fn on_improve(self, listener: impl FnMut(&P::Cost, &P) + Send + 'a) -> Self {
        Optimizer { on_improve: Box::new(listener), ..self }
    }

    /// See [`Search::minimize`].
    pub fn minimize<T>(self, keep: impl FnMut(&P) -> T) -> Best<P, T> {
        self.alone::<T, false>(keep)
    }

    /// See [`Search::maximize`].
    pub fn maximize<T>(self, keep: impl FnMut(&P) -> T) -> Best<P, T> {
        self.alone::<T, true>(keep)
    }

    fn alone<T, const UP: bool>(mut self, mut keep: impl FnMut(&P) -> T) -> Best<P, T> {
        let Search { problem, options, keys } = self.search;
        let (watch, mut walker) = (options.start(), Walker::new(problem, options.max_nodes));
        let mut recall = Memory::new(keys, Skip::Dead).before(Bar::<_, UP>::new(self.better_than));
        let mut kept = None;
        let end = run(&mut walker, &mut recall, &watch, |recall, problem| {
            kept = Some(keep(problem));
            recall.visitor.cost.iter().for_each(|cost| (self.on_improve)(cost, problem));
            Ok(())
        });
        let stats = recall.complete(Stats { elapsed: watch.elapsed(), ..walker.stats });
        Outcome::new(recall.visitor.cost.zip(kept), end, stats)
    }
}

impl<P: Bounded<Cost: Clone + Send> + Clone + Send, K: Keying<P, Key: Send>> Optimizer<'_, P, K> {
    /// See [`Search::par_minimize`].
    pub fn par_minimize<T: Send>(self, keep: impl Fn(&P) -> T + Sync) -> Best<P, T> {
        self.together::<T, false>(keep)
    }

    /// See [`Search::par_maximize`].
    pub fn par_maximize<T: Send>(self, keep: impl Fn(&P) -> T + Sync) -> Best<P, T> {
        self.together::<T, true>(keep)
    }

    fn together<T: Send, const UP: bool>(self, keep: impl Fn(&P) -> T + Sync) -> Best<P, T> {
        let Optimizer { search: Search { problem, options, keys }, better_than, on_improve } = self;
        let record = Mutex::new(Record { cost: better_than, path: Vec::new(), kept: None, on_improve });
        let (crew, memory) = (Crew::new(vec![(0, Span::WHOLE)], &options), Memory::new(keys, Skip::Dead));
        let hire =
            || memory.before(Rival::<P, T, _, UP> { bar: Bar::new(None), record: &record, keep: &keep });
        let (end, stats) = crew.run(&problem, &options.start(), hire, Work::take_in_order, |_| Ok(()));
        crew.expect_steady();
        let Record { cost, kept, .. } = record.into_inner().unwrap_or_else(PoisonError::into_inner);
        Outcome::new(cost.zip(kept), end, stats)
    }
}

/// The cost to beat: upwards, if `UP`. As a visitor it prunes, and stops the walk at each solution that passes.
struct Bar<Cost, const UP: bool> {
    cost: Option<Cost>,
    /// Whether the walk comes before the solution that set the bar, so that an equal one passes too.
    takes_ties: bool,
    is_raised: bool,
}

impl<Cost: PartialOrd, const UP: bool> Bar<Cost, UP> {
    fn new(cost: Option<Cost>) -> Self {
        Bar { cost, takes_ties: false, is_raised: false }
    }

    /// Whether nothing within `bound` can pass. The bound is worked out only if there is a bar.
    #[inline(always)]
    fn rules_out(&self, bound: impl FnOnce() -> Option<Cost>) -> bool {
        let Some((bar, bound)) = self.cost.as_ref().and_then(|bar| Some((bar, bound()?))) else {
            return false;
        };
        let (lower, higher) = if UP { (&bound, bar) } else { (bar, &bound) };
        lower <= higher && !(self.takes_ties && lower == higher)
    }

    #[inline(always)]
    fn is_passed_by(&self, cost: &Cost) -> bool {
        self.cost.as_ref().is_none_or(|bar| beats(cost, bar, UP) || self.takes_ties && cost == bar)
    }
}

#[inline(always)]
pub(super) fn beats<Cost: PartialOrd>(cost: &Cost, other: &Cost, is_upwards: bool) -> bool {
    if is_upwards { cost > other } else { cost < other }
}

impl<P: Bounded, const UP: bool> Visitor<P> for Bar<P::Cost, UP> {
    #[inline(always)]
    fn visit(&mut self, event: Event<'_, P::Choice>, problem: &P) -> Flow {
        match event {
            Event::Choose(_) if self.rules_out(|| Some(problem.bound())) => Flow::Skip,
            Event::Solution => {
                let cost = problem.cost();
                if !self.is_passed_by(&cost) {
                    return Flow::Continue;
                }
                *self = Bar { is_raised: true, ..Bar::new(Some(cost)) };
                Flow::Stop
            }
            _ => Flow::Continue,
        }
    }

    #[inline(always)]
    fn ends_loop(&mut self, problem: &P, next: &P::Choice) -> bool {
        self.rules_out(|| problem.bound_from(next))
    }
}

/// The best that any thread has found.
struct Record<'a, P: Bounded, T> {
    cost: Option<P::Cost>,
    /// Where the walk stood just after it; empty for a starting bound, which no tie passes.
    path: Vec<usize>,
    kept: Option<T>,
    on_improve: Listener<'a, P>,
}

/// One thread's bar, which it holds against the record between slices.
struct Rival<'a, 'b, P: Bounded, T, Keep, const UP: bool> {
    bar: Bar<P::Cost, UP>,
    record: &'a Mutex<Record<'b, P, T>>,
    keep: &'a Keep,
}

impl<P: Bounded, T, Keep, const UP: bool> Visitor<P> for Rival<'_, '_, P, T, Keep, UP> {
    #[inline(always)]
    fn visit(&mut self, event: Event<'_, P::Choice>, problem: &P) -> Flow {
        self.bar.visit(event, problem)
    }

    #[inline(always)]
    fn ends_loop(&mut self, problem: &P, next: &P::Choice) -> bool {
        self.bar.ends_loop(problem, next)
    }
}

impl<P: Bounded<Cost: Clone>, T, Keep: Fn(&P) -> T, const UP: bool> Hand<P>
    for Rival<'_, '_, P, T, Keep, UP>
{
    type Found = ();

    fn settle(&mut self, walker: &Walker<P>) -> Vec<()> {
        let Some(Span { path, .. }) = walker.span() else { return Vec::new() };
        let mut record = lock(self.record);
        let mut bar = Bar::new(record.cost.clone());
        bar.takes_ties = path < record.path;
        if let Some(cost) = self.bar.cost.take().filter(|cost| self.bar.is_raised && bar.is_passed_by(cost)) {
            if record.cost.as_ref() != Some(&cost) {
                (record.on_improve)(&cost, &walker.problem);
            }
            (record.cost, record.path, record.kept) =
                (Some(cost.clone()), path, Some((self.keep)(&walker.problem)));
            bar = Bar::new(Some(cost));
        }
        self.bar = bar;
        Vec::new()
    }
}
