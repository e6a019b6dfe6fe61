//! Branch and bound: by a recursion over a problem's methods, by the engine, and by the engine on two threads.

#[path = "../../examples/golomb.rs"]
#[expect(dead_code, reason = "the example's `main`")]
mod golomb;

use crate::Settings;
use crate::contest::{Entry, Per, Result, hold, timed};
use std::hint::black_box;
use turnback::{Bounded, Options, Problem, Search};

/// Takes or leaves each item. A value is its weight and a constant, which makes the bound prune badly.
#[derive(Clone)]
struct Knapsack {
    /// From the lightest, which is worth most for its weight.
    weights: Vec<u32>,
    next: usize,
    room: u32,
    left_behind: u32,
}

const PREMIUM: u32 = 10_000;

impl Knapsack {
    fn new(items: u32) -> Self {
        let mut weights: Vec<u32> =
            (1..=items).map(|n| 1 + n.pow(2).wrapping_mul(2_654_435_761) % 100_000).collect();
        weights.sort_unstable();
        Knapsack { room: weights.iter().sum::<u32>() / 2, weights, next: 0, left_behind: 0 }
    }
}

impl Problem for Knapsack {
    type Choice = bool;
    type Choices = std::iter::Take<std::array::IntoIter<bool, 2>>;

    fn choices(&self) -> Self::Choices {
        [true, false].into_iter().take(if self.is_solution() { 0 } else { 2 })
    }

    fn allows(&self, &is_taken: &bool) -> bool {
        !is_taken || self.weights[self.next] <= self.room
    }

    fn choose(&mut self, &is_taken: &bool) {
        let weight = self.weights[self.next];
        self.next += 1;
        if is_taken { self.room -= weight } else { self.left_behind += weight + PREMIUM }
    }

    fn undo(&mut self, &is_taken: &bool) {
        self.next -= 1;
        let weight = self.weights[self.next];
        if is_taken { self.room += weight } else { self.left_behind -= weight + PREMIUM }
    }

    fn is_solution(&self) -> bool {
        self.next == self.weights.len()
    }
}

impl Bounded for Knapsack {
    type Cost = u32;

    fn cost(&self) -> u32 {
        self.left_behind
    }

    /// As if the first item that does not fit could be cut.
    fn bound(&self) -> u32 {
        let (mut room, mut lost) = (self.room, self.left_behind);
        for &weight in &self.weights[self.next..] {
            lost += match weight.saturating_sub(room) {
                0 => 0,
                over if room > 0 => over + over * PREMIUM / weight,
                _ => weight + PREMIUM,
            };
            room = room.saturating_sub(weight);
        }
        lost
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
    contest("A knapsack of 60 items", Knapsack::new(60), settings)
}
