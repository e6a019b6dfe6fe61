//! Keys and bounds against the plain search, on seeded random trees.

use super::*;
use crate::Natural;
use std::ops::Range;

/// Paths through layers of a few states each, so that states repeat, with costs that often tie.
#[derive(Clone, Debug)]
struct Web {
    seed: u64,
    depth: usize,
    states: Vec<u64>,
    cost: i64,
    /// Makes `cost` count downwards, for `maximize`.
    sign: i64,
    /// Added to the bound, which makes it wrong.
    boast: i64,
    /// Takes the depth out of the key, which makes it wrong.
    is_forgetful: bool,
}

impl Web {
    fn new(seed: u64, depth: usize) -> Self {
        Web { seed, depth, states: vec![0], cost: 0, sign: 1, boast: 0, is_forgetful: false }
    }

    fn roll(&self, salt: u64, sides: u64) -> u64 {
        mix(mix(mix(self.seed, self.states.len() as u64), self.states[self.states.len() - 1]), salt) % sides
    }

    fn kept(&self) -> (i64, Vec<u64>) {
        (self.cost(), self.states.clone())
    }
}

impl Problem for Web {
    type Choice = u64;
    type Choices = Range<u64>;

    fn choices(&self) -> Range<u64> {
        0..if self.states.len() > self.depth { 0 } else { 2 + self.roll(100, 4) }
    }

    fn allows(&self, choice: &u64) -> bool {
        self.roll(200 + choice, 4) > 0
    }

    fn choose(&mut self, &choice: &u64) {
        self.cost += choice as i64 / 2;
        self.states.push(self.roll(choice, 12));
    }

    fn undo(&mut self, &choice: &u64) {
        self.states.pop();
        self.cost -= choice as i64 / 2;
    }

    fn is_solution(&self) -> bool {
        self.states.len() + 1 >= self.depth && self.roll(300, 2 + self.seed % 12) == 0
    }
}

impl Keyed for Web {
    type Key = (usize, u64);

    fn key(&self) -> (usize, u64) {
        (if self.is_forgetful { 0 } else { self.states.len() }, self.states[self.states.len() - 1])
    }
}

impl Bounded for Web {
    type Cost = i64;

    fn cost(&self) -> i64 {
        self.sign * (self.cost + self.roll(400, 3) as i64)
    }

    fn bound(&self) -> i64 {
        self.sign * (self.cost + self.boast)
    }

    fn bound_from(&self, &choice: &u64) -> Option<i64> {
        self.seed.is_multiple_of(2).then(|| self.bound() + self.sign * (choice as i64 / 2))
    }
}

fn webs() -> impl Iterator<Item = (Web, Vec<(i64, Vec<u64>)>)> {
    let all_of = |web: Web| (web.clone(), Search::new(web).solutions(Web::kept).collect());
    (0..40).map(|seed| Web::new(seed, seed as usize % 10)).map(all_of)
}

#[test]
fn keys_change_no_answer_in_any_memory_or_on_any_threads() {
    for (web, all) in webs() {
        let (count, nodes) = (Natural::from(all.len() as u128), Search::new(web.clone()).count().stats.nodes);
        for (bytes, threads) in
            [1 << 30, 100_000, 0].into_iter().flat_map(|bytes| THREADS.map(|n| (bytes, n)))
        {
            let options = Options::new().threads(threads);
            let search = || Search::with_options(web.clone(), &options).keyed().memory(bytes);
            for counted in [search().count(), search().par_count()] {
                assert_eq!((&counted.found, counted.end), (&count, End::Complete));
                assert_eq!(counted.stats.saved.0 + counted.stats.nodes, nodes.into());
            }
            let mut listed = Vec::new();
            let _ = search().par_for_each(Web::kept, |one| {
                listed.push(one);
                ControlFlow::Continue(())
            });
            assert_eq!((&listed, &search().solutions(Web::kept).collect()), (&all, &all));
            assert_eq!(search().par_first(Web::kept).answer(), Some(all.first().cloned()));
        }
    }
}

#[test]
fn keys_count_what_no_walk_could_and_heed_a_limit() {
    let search = |options: Options| Search::with_options(Web::new(12, 150), &options).keyed();
    let count = search(Options::new()).count();
    assert!(count.found.to_u128().is_none() && count.stats.nodes < 10_000 && count.stats.repeats > 1_000);
    assert_eq!(search(Options::new().threads(3)).par_count().answer(), Some(count.found));
    assert!(search(Options::new()).estimate(1).saved.value > 1e40);
    for limited in
        [search(Options::new().limit(1_000)).count(), search(Options::new().limit(1_000)).par_count()]
    {
        assert_eq!((limited.found, limited.end), (Natural::from(1_000), End::Limit));
    }
}

#[test]
fn the_best_is_the_first_of_its_equals_on_any_threads() {
    for (web, all) in webs() {
        let best = all.iter().min_by_key(|(cost, _)| *cost).cloned();
        let mirrored = best.clone().map(|(cost, states)| (-cost, states));
        let states = |web: &Web| web.states.clone();
        for options in THREADS.map(|threads| Options::new().threads(threads)) {
            let search = |sign| Search::with_options(Web { sign, ..web.clone() }, &options);
            for least in [
                search(1).minimize(states),
                search(1).par_minimize(states),
                search(1).keyed().minimize(states),
                search(1).keyed().par_minimize(states),
            ] {
                assert_eq!(least.answer(), Some(best.clone()));
            }
            for greatest in [search(-1).maximize(states), search(-1).par_maximize(states)] {
                assert_eq!(greatest.answer(), Some(mirrored.clone()));
            }

            let Some((cost, _)) = best else { continue };
            assert_eq!(search(1).better_than(cost).par_minimize(states).answer(), Some(None));
            assert_eq!(search(-1).better_than(-cost - 1).maximize(states).found, mirrored);
            let mut heard = Vec::new();
            let _ = search(1).on_improve(|cost, _| heard.push(*cost)).par_minimize(|_| ());
            assert!(heard.is_sorted_by(|a, b| a > b) && heard.last() == Some(&cost), "{heard:?}");
        }
    }
}

#[test]
fn a_stopped_optimisation_keeps_its_best_so_far_unproved() {
    let endless = Web { boast: -1_000, ..Web::new(12, 60) };
    for options in
        [Options::new().max_nodes(5_000), Options::new().timeout(Duration::from_secs(1)).threads(2)]
    {
        let best = Search::with_options(endless.clone(), &options).par_minimize(|_| ());
        assert!(best.found.is_some() && best.answer().is_none());
    }
}

#[test]
fn audits_pass_right_bounds_and_keys_and_find_wrong_ones() {
    let kinds = |audit: Audit| audit.mistakes.iter().map(|mistake| mistake.kind).collect::<Vec<_>>();
    for (web, all) in webs().filter(|(web, _)| web.depth < 8) {
        Search::new(web.clone()).audit_lower_bound().assert_passed();
        Search::new(Web { sign: -1, ..web.clone() }).audit_upper_bound().assert_passed();
        Search::new(web.clone()).audit_key().assert_passed();
        let boastful = Search::new(Web { boast: 3, ..web.clone() }).audit_lower_bound();
        assert_eq!(kinds(boastful), Vec::from_iter(all.first().map(|_| MistakeKind::WrongBound)));

        let forgetful = Search::new(Web { is_forgetful: true, ..web });
        if forgetful.clone().keyed().count().found != Natural::from(all.len() as u128) {
            assert_eq!(kinds(forgetful.audit_key()), [MistakeKind::WrongKey]);
        }
    }
}
