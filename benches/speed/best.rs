//! Branch and bound: by a recursion over a problem's methods, by the engine, and by the engine on two threads.

#[path = "../../examples/golomb.rs"]
#[expect(dead_code, reason = "the example's `main`")]
mod golomb;

use crate::Settings;
use crate::contest::{Entry, Per, Result, hold, timed};
use std::hint::black_box;
use std::ops::Range;
use turnback::{Bounded, Options, Problem, Search};

/// Packs items in order. A value is its weight and a premium, which makes the bound prune badly.
#[derive(Clone)]
struct Knapsack {
    /// From the lightest, which is worth most for its weight.
    weights: Vec<u32>,
    packed: Vec<usize>,
    room: u32,
    /// The value of what is not packed.
    left_out: u32,
}

const PREMIUM: u32 = 10_000;

impl Knapsack {
    fn new(items: u32) -> Self {
        let mut weights: Vec<u32> =
            (1..=items).map(|n| 1 + n.pow(2).wrapping_mul(2_654_435_761) % 100_000).collect();
        weights.sort_unstable();
        let sum: u32 = weights.iter().sum();
        Knapsack { weights, packed: Vec::new(), room: sum / 2, left_out: sum + items * PREMIUM }
    }
}

impl Problem for Knapsack {
    type Choice = usize;
    type Choices = Range<usize>;

    fn choices(&self) -> Range<usize> {
        self.packed.last().map_or(0, |last| last + 1)..self.weights.len()
    }

    fn allows(&self, &item: &usize) -> bool {
        self.weights[item] <= self.room
    }

    fn choose(&mut self, &item: &usize) {
        self.packed.push(item);
        self.room -= self.weights[item];
        self.left_out -= self.weights[item] + PREMIUM;
    }

    fn undo(&mut self, &item: &usize) {
        self.packed.pop();
        self.room += self.weights[item];
        self.left_out += self.weights[item] + PREMIUM;
    }

    fn is_solution(&self) -> bool {
        true
    }
}

impl Bounded for Knapsack {
    type Cost = u32;

    fn cost(&self) -> u32 {
        self.left_out
    }

    /// As if the first item that does not fit could be cut.
    fn bound(&self) -> u32 {
        let (mut room, mut left_out) = (self.room, self.left_out);
        for &weight in &self.weights[self.choices()] {
            if weight > room {
                return left_out - room - room * PREMIUM / weight;
            }
            (room, left_out) = (room - weight, left_out - weight - PREMIUM);
        }
        left_out
    }
}

fn by_recursion(problem: &mut impl Bounded<Cost = u32>, best: &mut u32) {
    if problem.is_solution() {
        *best = problem.cost().min(*best);
    }
    for choice in problem.choices() {
        if problem.bound_from(&choice).is_some_and(|bound| bound >= *best) {
            break;
        } else if problem.allows(&choice) {
            problem.choose(&choice);
            if problem.bound() < *best {
                by_recursion(problem, best);
            }
            problem.undo(&choice);
        }
    }
}

fn contest<P: Bounded<Cost = u32> + Clone + Send>(title: &str, problem: P, settings: &Settings) -> Result {
    let recursion = |mut problem: P| {
        let mut best = u32::MAX;
        by_recursion(&mut problem, &mut best);
        Some((best, ()))
    };
    let (problem, right) = (&problem, recursion(problem.clone()));
    let entry = |name, solve: Box<dyn Fn(P) -> Option<(u32, ())>>| {
        Entry::new(name, move || {
            let (best, seconds) = timed(|| solve(black_box(problem.clone())));
            Ok((best == right).then_some(seconds).ok_or(format!("{best:?} is not the best"))?)
        })
    };
    let on_two =
        |problem| Search::with_options(problem, &Options::new().threads(2)).par_minimize(|_| ()).found;
    let entries = [
        entry("hand-written recursion", Box::new(recursion)),
        entry("the engine", Box::new(|problem| Search::new(problem).minimize(|_| ()).found)),
        entry("the engine, 2 threads", Box::new(on_two)),
    ];
    hold(title, Per::Run, &entries, settings.rounds, settings)
}

pub(crate) fn against_recursion(settings: &Settings) -> Result {
    contest("The shortest Golomb ruler of 11 marks", golomb::Ruler::new(11), settings)?;
    contest("A knapsack of 80 items", Knapsack::new(80), settings)
}
