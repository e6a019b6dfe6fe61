//! Threads that share a search by splitting spans.
//!
//! The work left is a list of parts in depth-first order. A thread walks its part in short slices, and
//! after each one publishes what it found together with what is left, so the list is always a true
//! account. If another thread is idle, it also splits its part in two.
//!
//! When order matters, only the first part's solutions can be delivered, and later parts hold theirs
//! back. A part that holds too many is put down, and its thread gets work from before it instead: so
//! memory stays bounded, and the threads gather where the output is being made.
//!
//! The caller is one of the threads. Between its slices it also tends the run: see [`Crew::run`].

use super::Problem;
use super::keys::{Keying, Recall};
use super::pace::Pace;
use super::span::Span;
use super::walk::{Pause, Visitor, Walker};
use crate::base::natural::Natural;
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Stats};
use crate::base::parallel::{OnPanic, lock};
use crate::base::threads;
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// Searches shorter than this never start a thread.
const ALONE_FOR: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 1 });
/// How many parts may be put down, beside those that the threads are walking.
const MOST_PUT_DOWN: usize = 32;
const IDLE_TENDING: Duration = Duration::from_millis(2);

struct Part<T> {
    id: u64,
    /// The caller's name for the span that this part was split from.
    unit: u32,
    left: Option<Span>,
    found: Vec<T>,
    in_hand: bool,
}

/// The account of a run, which the caller empties of results.
pub(crate) struct Work<T> {
    parts: VecDeque<Part<T>>,
    /// Spans that no thread has begun, last first.
    pub(crate) backlog: Vec<(u32, Span)>,
    pub(crate) nodes: u64,
    /// Set if a span names a node that the problem does not have.
    is_lost: bool,
    held_per_part: usize,
    next_id: u64,
    idle: usize,
    /// Whether a part has lately been finished in its first slice.
    was_slight: bool,
    end: Option<End>,
}

impl<T> Work<T> {
    /// Takes the solutions that nothing unfinished comes before.
    pub(super) fn take_in_order(&mut self) -> Vec<T> {
        let mut due = Vec::new();
        while let Some(first) = self.parts.front_mut() {
            due.append(&mut first.found);
            if first.left.is_some() {
                break;
            }
            self.parts.pop_front();
        }
        due
    }

    /// The parts worth working on: those before the first that is full.
    fn open_parts(&self) -> impl Iterator<Item = &Part<T>> {
        self.parts.iter().take_while(|part| part.found.len() < self.held_per_part)
    }

    fn free_parts(&self) -> impl Iterator<Item = &Part<T>> {
        self.open_parts().filter(|part| !part.in_hand && part.left.is_some())
    }

    fn place_of(&self, id: u64) -> usize {
        self.parts.iter().position(|part| part.id == id).expect("a part stays while it is in hand")
    }

    fn insert(&mut self, place: usize, unit: u32, span: Span) {
        self.parts
            .insert(place, Part { id: self.next_id, unit, left: Some(span), found: vec![], in_hand: false });
        self.next_id += 1;
    }

    /// Splits the part at `place`, which `walker` has just walked a slice of.
    fn split<P: Problem>(&mut self, place: usize, walker: &mut Walker<P>) -> Option<Span> {
        // A full part shows that work far ahead can only wait. The depth down to which the path held still
        // during the slice tells how far ahead a few slices reach.
        let is_crowded = self.open_parts().count() < self.parts.len();
        let (before, now) = (self.parts[place].left.as_ref()?, walker.span()?);
        let still = before.path.iter().zip(&now.path).take_while(|(before, now)| before == now).count();
        // A slight part shows that pruning leaves little near the root, so the work is sought by bisection.
        let was_slight = std::mem::take(&mut self.was_slight);
        let halfway = was_slight.then_some(now.floor.midpoint(still));
        let depth = if is_crowded { Some(still.saturating_sub(3)) } else { halfway };
        depth.and_then(|depth| walker.split_after(depth)).or_else(|| walker.split())
    }

    fn pick_up(&mut self) -> Option<(u64, Span)> {
        if self.free_parts().next().is_none() {
            let (unit, span) = self.backlog.pop()?;
            self.insert(self.parts.len(), unit, span);
        }
        let place = self.place_of(self.free_parts().next()?.id);
        let part = &mut self.parts[place];
        part.in_hand = true;
        Some((part.id, part.left.clone()?))
    }
}

impl Work<Natural> {
    /// Tells `add` each part's unit, its number of new solutions and what is left of it, and forgets finished parts.
    pub(crate) fn take_counts(&mut self, mut add: impl FnMut(u32, Natural, Option<&Span>)) {
        self.parts.retain_mut(|part| {
            add(part.unit, Natural(part.found.drain(..).map(|count| count.0).sum()), part.left.as_ref());
            part.left.is_some()
        });
    }
}

/// What all the threads of one search share.
pub(super) struct Crew<T> {
    work: Mutex<Work<T>>,
    wake_caller: Condvar,
    wake_helpers: Condvar,
    threads: usize,
    max_nodes: Option<u64>,
}

/// One thread's visitor.
pub(super) trait Hand<P: Problem>: Visitor<P> {
    type Found;

    /// Hands in what it has found. It is asked when it takes up a span, and after each slice.
    fn settle(&mut self, walker: &Walker<P>) -> Vec<Self::Found>;
}

/// One thread's own state.
struct Member<P: Problem, K: Keying<P>, H> {
    walker: Walker<P>,
    recall: Recall<P, K, H>,
    pace: Pace,
    part: Option<u64>,
    is_first_slice: bool,
}

impl<T: Send> Crew<T> {
    /// A crew for `spans`, each with its unit, whose solutions are wanted in any order.
    pub(super) fn new(mut spans: Vec<(u32, Span)>, options: &Options) -> Self {
        spans.reverse();
        let work = Work {
            parts: VecDeque::new(),
            backlog: spans,
            nodes: 0,
            is_lost: false,
            held_per_part: usize::MAX,
            next_id: 0,
            idle: 0,
            was_slight: false,
            end: None,
        };
        Crew {
            work: Mutex::new(work),
            wake_caller: Condvar::new(),
            wake_helpers: Condvar::new(),
            // Whether a budget of nodes suffices must not depend on how threads happen to interleave.
            threads: if options.max_nodes.is_some() { 1 } else { options.thread_count() },
            max_nodes: options.max_nodes,
        }
    }

    /// Bounds what each part holds back, for solutions that are wanted in order.
    pub(super) fn holding(self, most: usize) -> Self {
        lock(&self.work).held_per_part = most;
        self
    }

    /// Runs the search, with a visitor from `hire` on each thread.
    ///
    /// About every millisecond, and once more at the end, the caller's thread takes
    /// results out of the account with `take`, and then, with the lock released, gives them to `tend`,
    /// which may end the run.
    pub(super) fn run<P: Problem + Clone + Send, K: Keying<P>, H: Hand<P, Found = T>, Taken>(
        &self,
        root: &P,
        watch: &Watch,
        hire: impl Fn() -> Recall<P, K, H> + Sync,
        mut take: impl FnMut(&mut Work<T>) -> Taken,
        mut tend: impl FnMut(Taken) -> Result<(), End>,
    ) -> (End, Stats) {
        let max_nodes = self.max_nodes;
        let member = |problem| Member {
            walker: Walker::new(problem, max_nodes),
            recall: hire(),
            pace: Pace::new(),
            part: None,
            is_first_slice: false,
        };
        let mut tend = || {
            let mut work = lock(&self.work);
            let (taken, end) = (take(&mut work), work.end);
            let is_complete = work.parts.is_empty() && work.backlog.is_empty();
            if work.idle > 0 && work.free_parts().next().is_some() {
                self.wake_helpers.notify_all();
            }
            drop(work);
            tend(taken)?;
            if is_complete { Err(End::Complete) } else { end.map_or_else(|| watch.check(), Err) }
        };
        let (end, mut stats) = thread::scope(|scope| {
            let _guard = OnPanic(|| self.stop(End::Cancelled));
            let (mut own, mut helpers, mut to_start) = (member(root.clone()), vec![], self.threads - 1);
            let end = loop {
                if let Err(end) = tend() {
                    break end;
                }
                if to_start > 0 && watch.elapsed() >= ALONE_FOR {
                    let start = |nth| {
                        let problem = root.clone();
                        threads::start(scope, nth, threads::USUAL_BYTES, || self.help(member(problem)))
                    };
                    helpers = (1..=std::mem::take(&mut to_start)).map_while(start).collect();
                }
                self.step(&mut own, true);
            };
            self.stop(end);
            let mut stats = own.recall.complete(own.walker.stats);
            helpers.into_iter().for_each(|helper| stats.absorb(&threads::join(helper)));
            (end, stats)
        });
        stats.elapsed = watch.elapsed();
        // The helpers' last slices may have added to the account, or even completed it.
        let end = match tend() {
            Err(last) if end.is_partial() && !last.is_partial() => last,
            _ => end,
        };
        (end, stats)
    }

    /// Whether a span named a node that the problem does not have.
    pub(super) fn is_lost(&self) -> bool {
        lock(&self.work).is_lost
    }

    pub(super) fn expect_steady(&self) {
        assert!(!self.is_lost(), "{}", super::UNSTEADY);
    }

    fn stop(&self, end: End) {
        lock(&self.work).end.get_or_insert(end);
        self.wake_helpers.notify_all();
    }

    fn help<P: Problem, K: Keying<P>>(&self, mut member: Member<P, K, impl Hand<P, Found = T>>) -> Stats {
        let _guard = OnPanic(|| self.stop(End::Cancelled));
        while self.step(&mut member, false) {}
        member.recall.complete(member.walker.stats)
    }

    /// Walks one slice, or waits for work. Returns whether the run goes on.
    fn step<P: Problem, K: Keying<P>>(
        &self,
        member: &mut Member<P, K, impl Hand<P, Found = T>>,
        is_caller: bool,
    ) -> bool {
        let Some(id) = member.part else { return self.find_work(member, is_caller) };
        let Member { walker, recall, pace, is_first_slice, .. } = member;
        let nodes_before = walker.stats.nodes;
        // Publishing copies the path, so a deep walk takes longer slices.
        let pause = pace.run(|tries| walker.walk(tries + walker.stack.len() as u64, recall));
        let mut found = recall.visitor.settle(walker);

        let mut work = lock(&self.work);
        let place = work.place_of(id);
        work.nodes += walker.stats.nodes - nodes_before;
        work.parts[place].found.append(&mut found);
        if pause == Pause::OutOfNodes {
            work.end.get_or_insert(End::MaxNodes);
        }
        work.was_slight |= std::mem::take(is_first_slice) && pause == Pause::Finished;
        let goes_on = pause != Pause::Finished && work.open_parts().count() > place;
        if goes_on
            && work.idle > work.free_parts().count()
            && work.parts.len() < 4 * self.threads + MOST_PUT_DOWN
            && let Some(later) = work.split(place, walker)
        {
            let unit = work.parts[place].unit;
            work.insert(place + 1, unit, later);
            self.wake_helpers.notify_one();
        }
        (work.parts[place].left, work.parts[place].in_hand) = (walker.span(), goes_on);
        if !goes_on {
            member.part = None;
        }
        if work.idle > 0 {
            self.wake_caller.notify_one();
        }
        work.end.is_none()
    }

    fn find_work<P: Problem, K: Keying<P>>(
        &self,
        member: &mut Member<P, K, impl Hand<P>>,
        is_caller: bool,
    ) -> bool {
        let mut work = lock(&self.work);
        if work.end.is_some() {
            return false;
        }
        if let Some((id, span)) = work.pick_up() {
            drop(work);
            (member.part, member.is_first_slice) = (Some(id), true);
            if member.walker.enter(&span).is_err() {
                lock(&self.work).is_lost = true;
                self.stop(End::Cancelled);
                return false;
            }
            member.recall.restart();
            member.recall.visitor.settle(&member.walker);
            return true;
        }
        work.idle += 1;
        let mut work = if is_caller {
            self.wake_caller.wait_timeout(work, IDLE_TENDING).unwrap_or_else(PoisonError::into_inner).0
        } else {
            self.wake_helpers.wait(work).unwrap_or_else(PoisonError::into_inner)
        };
        work.idle -= 1;
        true
    }
}
