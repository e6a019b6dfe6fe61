//! The engine against plain recursion, on seeded random trees.

mod further;

use super::*;
use crate::{Control, Options};
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

const THREADS: [usize; 4] = [1, 2, 3, 8];

/// A lopsided tree that its seed determines, with solutions at any depth.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Thicket {
    hashes: Vec<u64>,
    depth: usize,
}

fn mix(hash: u64, salt: u64) -> u64 {
    let mixed = (hash ^ salt.wrapping_add(1) << 20).wrapping_add(1).wrapping_mul(0x2545_f491_4f6c_dd1d);
    mixed ^ mixed >> 29
}

impl Thicket {
    pub(crate) fn new(seed: u64, depth: usize) -> Self {
        Thicket { hashes: vec![mix(seed, 0)], depth }
    }

    fn hash(&self) -> u64 {
        self.hashes[self.hashes.len() - 1]
    }

    /// The solutions in order, and the statistics, by the textbook recursion.
    pub(crate) fn by_recursion(&self) -> (Vec<u64>, Stats) {
        fn explore(tree: &mut Thicket, depth: usize, found: &mut Vec<u64>, stats: &mut Stats) {
            stats.nodes += 1;
            stats.levels.resize(stats.levels.len().max(depth + 1), 0);
            stats.levels[depth] += 1;
            found.extend(tree.is_solution().then(|| tree.hash()));
            for choice in tree.choices() {
                if tree.allows(&choice) {
                    tree.choose(&choice);
                    explore(tree, depth + 1, found, stats);
                    tree.undo(&choice);
                } else {
                    stats.rejected += 1;
                }
            }
        }
        let (mut found, mut stats) = Default::default();
        explore(&mut self.clone(), 0, &mut found, &mut stats);
        (found, stats)
    }
}

impl Problem for Thicket {
    type Choice = u64;
    type Choices = Box<dyn Iterator<Item = u64>>;

    fn choices(&self) -> Self::Choices {
        let width = if self.hashes.len() > self.depth { 0 } else { mix(self.hash(), 100) % 7 + 1 };
        // Half of the nodes hide how many choices they have.
        if self.hash().is_multiple_of(2) { Box::new(0..width) } else { Box::new((0..width).filter(|_| true)) }
    }

    fn allows(&self, &choice: &u64) -> bool {
        !mix(self.hash(), 200 + choice).is_multiple_of(4)
    }

    fn choose(&mut self, &choice: &u64) {
        self.hashes.push(mix(self.hash(), choice));
    }

    fn undo(&mut self, _: &u64) {
        self.hashes.pop();
    }

    fn is_solution(&self) -> bool {
        mix(self.hash(), 300).is_multiple_of(3)
    }
}

/// `width` choices at each of `depth` levels, of which those that `pass` picks are allowed.
#[derive(Clone)]
struct Regular {
    at: usize,
    depth: usize,
    width: usize,
    pass: fn(usize, usize) -> bool,
}

impl Regular {
    fn full(depth: usize, width: usize) -> Self {
        Regular { at: 0, depth, width, pass: |_, _| true }
    }
}

impl Problem for Regular {
    type Choice = usize;
    type Choices = std::ops::Range<usize>;

    fn choices(&self) -> Self::Choices {
        0..if self.at < self.depth { self.width } else { 0 }
    }

    fn allows(&self, &choice: &usize) -> bool {
        (self.pass)(self.at, choice)
    }

    fn choose(&mut self, _: &usize) {
        self.at += 1;
    }

    fn undo(&mut self, _: &usize) {
        self.at -= 1;
    }

    fn is_solution(&self) -> bool {
        self.at == self.depth
    }
}

pub(crate) fn timeless(stats: Stats) -> Stats {
    Stats { elapsed: Duration::ZERO, ..stats }
}

fn listed(tree: &Thicket, options: &Options) -> (Vec<u64>, Outcome<u128>) {
    let mut all = Vec::new();
    let outcome = Search::with_options(tree.clone(), options).par_for_each(Thicket::hash, |hash| {
        all.push(hash);
        ControlFlow::Continue(())
    });
    (all, outcome)
}

#[test]
fn every_way_to_search_agrees_with_recursion() {
    for seed in 0..40 {
        let tree = Thicket::new(seed, seed as usize % 10);
        let (expected, stats) = tree.by_recursion();
        let whole = (expected.len() as u128, End::Complete, stats);
        let figures = |outcome: Outcome<u128>| (outcome.found, outcome.end, timeless(outcome.stats));
        assert_eq!(figures(Search::new(tree.clone()).count()), whole);
        assert_eq!(Search::new(tree.clone()).solutions(Thicket::hash).collect::<Vec<_>>(), expected);
        assert_eq!(Search::new(tree.clone()).first(Thicket::hash).answer(), Some(expected.first().copied()));
        for threads in THREADS {
            let options = Options::new().threads(threads);
            let search = || Search::with_options(tree.clone(), &options);
            assert_eq!(figures(search().par_count()), whole);
            assert_eq!(search().par_first(Thicket::hash).answer(), Some(expected.first().copied()));
            let (all, outcome) = listed(&tree, &options);
            assert_eq!((all, figures(outcome)), (expected.clone(), whole.clone()));
        }
    }
}

#[test]
fn a_limit_gives_the_first_solutions_on_any_number_of_threads() {
    let tree = Thicket::new(3, 9);
    let (expected, _) = tree.by_recursion();
    for limit in [0, 1, 7, expected.len() / 2, expected.len(), expected.len() + 1] {
        let (kept, end) =
            (limit.min(expected.len()), if limit > expected.len() { End::Complete } else { End::Limit });
        let options = Options::new().limit(limit as u64);
        let mut lazy = Search::with_options(tree.clone(), &options).solutions(Thicket::hash);
        assert_eq!((lazy.by_ref().count(), lazy.end()), (kept, Some(end)));
        let count = Search::with_options(tree.clone(), &options).count();
        assert_eq!((count.found, count.end), (kept as u128, end));
        for threads in THREADS {
            let options = options.clone().threads(threads);
            let (all, outcome) = listed(&tree, &options);
            assert_eq!((&all[..], outcome.end), (&expected[..kept], end));
            let count = Search::with_options(tree.clone(), &options).par_count();
            assert_eq!((count.found, count.end), (kept as u128, end));
        }
    }
}

#[test]
fn a_budget_of_nodes_is_exact() {
    let tree = Thicket::new(3, 6);
    let nodes = tree.by_recursion().1.nodes;
    for (budget, end) in
        [(0, End::MaxNodes), (1, End::MaxNodes), (nodes - 1, End::MaxNodes), (nodes, End::Complete)]
    {
        let search = || Search::with_options(tree.clone(), &Options::new().max_nodes(budget).threads(4));
        for count in [search().count(), search().par_count()] {
            assert_eq!((count.stats.nodes, count.end), (budget, end));
        }
    }
}

#[test]
fn endless_searches_can_be_stopped() {
    let all_rejected = Regular { pass: |_, _| false, ..Regular::full(1, usize::MAX) };
    for problem in [Regular::full(60, 2), all_rejected] {
        let options = Options::new().timeout(Duration::from_millis(5)).threads(3);
        let search = || Search::with_options(problem.clone(), &options);
        assert_eq!([search().count().end, search().par_count().end], [End::Timeout; 2]);
        assert_eq!(search().count().answer(), None);
        assert!(!search().estimate(1).is_exact);
    }
    let control = Control::new();
    let search = Search::with_options(Regular::full(60, 2), &Options::new().control(&control));
    let outcome = search.par_for_each(|_| control.cancel(), ControlFlow::Continue);
    assert_eq!(outcome.end, End::Cancelled);
    let broken_off = Search::new(Regular::full(60, 2)).par_for_each(|_| (), ControlFlow::Break);
    assert_eq!((broken_off.found, broken_off.end), (1, End::Cancelled));
}

#[test]
fn a_visitor_sees_each_step_and_can_skip_or_stop() {
    let problem = Regular { pass: |at, choice| at == 0 || choice == 0, ..Regular::full(2, 3) };
    let mut story = Vec::new();
    let outcome = Search::new(problem).visit(|event, state| {
        story.push(format!("{event:?}"));
        match (event, state.at) {
            (Event::Choose(0), 1) => Flow::Skip,
            (Event::Reject(2), _) => Flow::Stop,
            _ => Flow::Continue,
        }
    });
    let expected = "Root Choose(0) Undo(0) Choose(1) Choose(0) Solution Undo(0) Reject(1) Reject(2)";
    assert_eq!((story.join(" ").as_str(), outcome.found, outcome.end), (expected, 1, End::Cancelled));
}

#[test]
fn a_million_levels_need_no_call_stack() {
    let chain = Regular { pass: |_, choice| choice == 0, ..Regular::full(1_000_000, 2) };
    assert_eq!(Search::new(chain.clone()).count().answer(), Some(1));
    let count = Search::with_options(chain, &Options::new().threads(3)).par_count();
    assert_eq!((count.found, count.stats.nodes, count.stats.rejected), (1, 1_000_001, 1_000_000));
}

#[test]
fn every_thread_gets_work_in_a_lopsided_tree_and_in_a_flat_one() {
    let behind_a_chain = Regular { pass: |at, choice| at >= 500 || choice == 1, ..Regular::full(560, 2) };
    for problem in [behind_a_chain, Regular::full(1, usize::MAX)] {
        let (options, mut makers) =
            (Options::new().threads(4).timeout(Duration::from_secs(60)), HashSet::new());
        let until_all_deliver = |maker| {
            makers.insert(maker);
            if makers.len() == 4 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let outcome = Search::with_options(problem, &options)
            .par_for_each(|_| std::thread::current().id(), until_all_deliver);
        assert_eq!(outcome.end, End::Cancelled);
    }
}

#[test]
fn few_solutions_wait_for_a_slow_reader() {
    let (made, mut read) = (AtomicU64::new(0), 0);
    let search = Search::with_options(Regular::full(60, 2), &Options::new().threads(4).limit(3000));
    let outcome = search.par_for_each(
        |_| made.fetch_add(1, Relaxed),
        |_| {
            read += 1;
            if read % 300 == 0 {
                std::thread::sleep(Duration::from_millis(5));
            }
            assert!(made.load(Relaxed) < read + 600);
            ControlFlow::Continue(())
        },
    );
    assert_eq!(outcome.found, 3000);
}

#[test]
#[should_panic(expected = "in a helper")]
fn a_panic_in_any_thread_reaches_the_caller() {
    let caller = std::thread::current().id();
    let keep = |_: &Regular| assert!(std::thread::current().id() == caller, "in a helper");
    let _ = Search::with_options(Regular::full(60, 2), &Options::new().threads(2))
        .par_for_each(keep, ControlFlow::Continue);
}

#[test]
fn estimates_are_exact_for_small_trees_and_near_for_large_ones() {
    let patient = Options::new().timeout(Duration::from_secs(120));
    let small = Search::with_options(Thicket::new(3, 6), &patient).estimate(0);
    assert!(small.is_exact && small.nodes.value == Thicket::new(3, 6).by_recursion().1.nodes as f64);

    let flags = crate::queens::textbook::Flags::new(&crate::queens::Board::new(18).unwrap());
    let [large, again] = [1, 1].map(|seed| Search::with_options(flags.clone(), &patient).estimate(seed));
    assert_eq!(large.nodes, again.nodes);
    for (interval, published) in [(large.nodes, 59_365_844_491.0), (large.solutions, 666_090_624.0)] {
        assert!(interval.low < published && published < interval.high, "{interval:?}");
        assert!((interval.value / published - 1.0).abs() < 0.1, "{interval:?}");
    }

    let vast = Search::with_options(Regular::full(2000, 2), &patient).estimate(0);
    assert_eq!((vast.nodes.value, vast.solutions.high), (f64::MAX, f64::MAX));
}
