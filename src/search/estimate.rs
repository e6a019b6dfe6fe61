//! The size of a search, predicted from random probes (Knuth, 1975).
//!
//! A probe goes down from the root, taking one allowed choice at random at each node. If it saw 4 allowed
//! choices and then 3, the node it reached stands for 12. The sum of those weights is an unbiased
//! estimate of the number of nodes, and so is the mean of many probes.

use super::keys::{Keying, Memory, Skip};
use super::pace::Pace;
use super::tally::{Idle, Tally};
use super::walk::{Pause, Walker};
use super::{Problem, Search};
use crate::base::clock::Instant;
use crate::base::natural::Natural;
use crate::base::outcome::End;
use crate::base::random::Random;
use crate::base::sample::{Interval, Sample};
use std::time::Duration;

/// Effort is counted in steps, not time, so that a seed gives the same figures on every machine.
const WALKED_TRIES: u64 = 2_000_000;
const PROBED_NODES: u64 = 2_000_000;
/// For problems too slow for that effort.
const DEFAULT_TIME: Duration = Duration::from_millis(1500);

/// What [`Search::estimate`] predicts of the whole search. Figures too large for `f64` are `f64::MAX`.
///
/// The intervals trust the probes: where a few rare branches hold most of the tree, they are too low.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of nodes.
    pub nodes: Interval,
    /// The number of rejected choices.
    pub rejected: Interval,
    /// The number of solutions.
    pub solutions: Interval,
    /// The time that counting them takes on one thread.
    pub seconds: Interval,
    /// The further nodes that keys spare a count; 0 without keys.
    pub saved: Interval,
    /// How many probes reached a leaf.
    pub probes: u64,
    /// Whether the tree was small enough to be counted instead.
    pub is_exact: bool,
}

impl<P: Problem, K: Keying<P>> Search<P, K> {
    /// Predicts the size of the whole search, in about a second.
    ///
    /// The effort is fixed, so the same seed gives the same counts, unless the problem is so slow that
    /// the time-out (1.5 s if none is set) comes first. Limits on solutions and nodes do not apply.
    ///
    /// Keys are taken to go on saving the share of the tree that they saved at its start. They usually save
    /// more as they go on, so the lower ends are only what has been walked.
    pub fn estimate(mut self, seed: u64) -> Estimate {
        let time = *self.options.timeout.get_or_insert(DEFAULT_TIME);
        let watch = self.options.start();

        // A stretch of the real search gives the time of a step, and may turn out to be all of it.
        let (mut walker, mut pace) = (Walker::new(self.problem, None), Pace::new());
        let mut count = Memory::new(self.keys, Skip::Known).before(Tally::new(Idle, None));
        let mut seconds_per_try = Vec::new();
        let is_exact = loop {
            let (before, started) = (walker.stats.nodes + walker.stats.rejected, Instant::now());
            let left = WALKED_TRIES.saturating_sub(before);
            if pace.run(|tries| walker.walk(tries.min(left), &mut count)) == Pause::Finished {
                break true;
            }
            let tried = walker.stats.nodes + walker.stats.rejected - before;
            seconds_per_try.push(started.elapsed().as_secs_f64() / tried.max(1) as f64);
            if left == 0 || watch.elapsed() > time / 2 || watch.check().is_err() {
                break false;
            }
        };
        let (walked, walk_seconds) =
            (count.complete(std::mem::take(&mut walker.stats)), watch.elapsed().as_secs_f64());
        let figure = |count: &Natural| count.0.to_f64().value().min(f64::MAX);
        let (nodes, rejected) = (walked.nodes as f64, walked.rejected as f64);
        let (solutions, saved) = (figure(&count.visitor.take()), figure(&walked.saved));
        if is_exact {
            let [nodes, rejected, solutions, seconds, saved] =
                [nodes, rejected, solutions, walk_seconds, saved].map(Interval::exact);
            return Estimate { nodes, rejected, solutions, seconds, saved, probes: 0, is_exact };
        }

        let mut prober = Prober::new(walker.into_root(), seed);
        while prober.effort < PROBED_NODES && prober.probe(&|| watch.check()).is_ok() {}
        // The median slice, since a busy machine stalls a few of them for long.
        seconds_per_try.sort_by(f64::total_cmp);
        let quartile = |nth: usize| seconds_per_try[seconds_per_try.len() * nth / 4];
        let [fast, usual, slow] = [1, 2, 3].map(|nth| prober.tries.interval().times(quartile(nth)));
        let walked_share = if count.is_keyed() { nodes / (nodes + saved) } else { 1.0 };
        let walking = |plain: Interval, so_far: f64| {
            let all = plain.times(walked_share).at_least(so_far);
            if count.is_keyed() { Interval { low: so_far, ..all } } else { all }
        };
        let plain_nodes = prober.nodes.interval();
        let mut estimate = Estimate {
            nodes: walking(plain_nodes, nodes),
            rejected: walking(prober.rejected.interval(), rejected),
            solutions: prober.solutions.interval().at_least(solutions),
            seconds: walking(Interval { low: fast.low, high: slow.high, ..usual }, walk_seconds),
            saved: if saved > 0.0 {
                plain_nodes.times(1.0 - walked_share).at_least(saved)
            } else {
                Interval::exact(0.0)
            },
            probes: prober.nodes.len(),
            is_exact,
        };
        if prober.solutions.interval().value == 0.0 {
            // The rule of three: what no probe met may still lie at the end of 3 in that many.
            estimate.solutions.high =
                solutions.max(plain_nodes.at_least(nodes).high / estimate.probes.max(3) as f64 * 3.0);
        }
        estimate
    }
}

struct Prober<P: Problem> {
    problem: P,
    random: Random,
    /// Nodes that all probes together have visited.
    effort: u64,
    tried: u64,
    nodes: Sample,
    rejected: Sample,
    tries: Sample,
    solutions: Sample,
}

impl<P: Problem> Prober<P> {
    fn new(problem: P, seed: u64) -> Self {
        let [nodes, rejected, tries, solutions] = Default::default();
        Prober { problem, random: Random::new(seed), effort: 0, tried: 0, nodes, rejected, tries, solutions }
    }

    /// Adds one probe to the samples, unless `check` ends it first.
    fn probe(&mut self, check: &dyn Fn() -> Result<(), End>) -> Result<(), End> {
        let mut path = Vec::new();
        let result = self.descend(&mut path, check);
        for choice in path.iter().rev() {
            self.problem.undo(choice);
        }
        result
    }

    fn descend(&mut self, path: &mut Vec<P::Choice>, check: &dyn Fn() -> Result<(), End>) -> Result<(), End> {
        let (mut weight, mut nodes, mut rejected, mut solutions) = (1f64, 0.0, 0.0, 0.0);
        loop {
            self.effort += 1;
            nodes += weight;
            if self.problem.is_solution() {
                solutions += weight;
            }
            let (mut allowed, mut picked) = (0, None);
            for choice in self.problem.choices() {
                self.tried += 1;
                if self.tried.is_multiple_of(256) {
                    check()?;
                }
                if !self.problem.allows(&choice) {
                    rejected += weight;
                    continue;
                }
                allowed += 1;
                if allowed == 1 || self.random.below(allowed) == 0 {
                    picked = Some(choice);
                }
            }
            let Some(choice) = picked else { break };
            weight *= allowed as f64;
            self.problem.choose(&choice);
            path.push(choice);
        }
        self.nodes.add(nodes);
        self.rejected.add(rejected);
        self.tries.add(nodes + rejected);
        self.solutions.add(solutions);
        Ok(())
    }
}

/// The progress of a running search: its nodes, over an estimate that is refined on the side.
pub(super) struct Gauge<P: Problem> {
    prober: Prober<P>,
    spent: Duration,
}

impl<P: Problem> Gauge<P> {
    const BURST: Duration = Duration::from_millis(2);
    /// Probing gets one part in this many of one thread's time.
    const THRIFT: u32 = 100;

    pub(super) fn new(root: P) -> Self {
        Gauge { prober: Prober::new(root, 0), spent: Self::BURST }
    }

    pub(super) fn share_done(&mut self, nodes: u64, elapsed: Duration) -> f64 {
        if self.spent * Self::THRIFT < elapsed {
            let started = Instant::now();
            let check = || if started.elapsed() < Self::BURST { Ok(()) } else { Err(End::Timeout) };
            while check().is_ok() && self.prober.probe(&check).is_ok() {}
            self.spent += started.elapsed();
        }
        match self.prober.nodes.len() {
            0 => 0.0,
            // An estimate that proves too low must not make the search look finished.
            _ => (nodes as f64 / self.prober.nodes.interval().value).min(0.99),
        }
    }
}
