//! The most valuable load that fits a knapsack, by branch and bound.
//!
//! Run with `cargo run --example knapsack`.

use std::ops::Range;
use turnback::{Bounded, Problem, Search, Verify};

const CAPACITY: u32 = 50;
/// Name, weight and value, with the most value per weight first.
const ITEMS: [(&str, u32, u32); 10] = [
    ("map", 2, 40),
    ("compass", 3, 45),
    ("torch", 5, 50),
    ("water", 20, 160),
    ("stove", 13, 91),
    ("rope", 11, 66),
    ("tent", 24, 132),
    ("camera", 9, 45),
    ("book", 6, 18),
    ("kettle", 8, 16),
];

/// Adds items in the list's order, so that each load is met once. Every load that fits is a solution.
#[derive(Clone, Debug, Default, PartialEq)]
struct Knapsack {
    packed: Vec<usize>,
    weight: u32,
    value: u32,
}

impl Problem for Knapsack {
    type Choice = usize;
    type Choices = Range<usize>;

    fn choices(&self) -> Range<usize> {
        self.packed.last().map_or(0, |last| last + 1)..ITEMS.len()
    }

    fn allows(&self, &item: &usize) -> bool {
        self.weight + ITEMS[item].1 <= CAPACITY
    }

    fn choose(&mut self, &item: &usize) {
        self.packed.push(item);
        self.weight += ITEMS[item].1;
        self.value += ITEMS[item].2;
    }

    fn undo(&mut self, &item: &usize) {
        self.packed.pop();
        self.weight -= ITEMS[item].1;
        self.value -= ITEMS[item].2;
    }

    fn is_solution(&self) -> bool {
        true
    }
}

impl Bounded for Knapsack {
    type Cost = u32;

    fn cost(&self) -> u32 {
        self.value
    }

    /// No load beats filling the room that is left with the best items, cutting the last one to fit.
    fn bound(&self) -> u32 {
        let (mut room, mut best) = (CAPACITY - self.weight, self.value);
        for &(_, weight, value) in &ITEMS[self.choices()] {
            let taken = weight.min(room);
            best += value * taken / weight;
            room -= taken;
        }
        best
    }
}

impl Verify for Knapsack {
    fn verify(&self) -> bool {
        self.packed.iter().map(|&item| ITEMS[item].1).sum::<u32>() <= CAPACITY
    }
}

fn main() {
    let search = Search::new(Knapsack::default());
    let best =
        search.clone().maximize(|sack| sack.packed.iter().map(|&item| ITEMS[item].0).collect::<Vec<_>>());
    if let Some((value, names)) = best.found {
        println!("Pack {}: worth {value}.", names.join(", "));
    }
    println!("The bound cut the search from {} nodes to {}.", search.count().stats.nodes, best.stats.nodes);
}

#[test]
fn the_bound_prunes_but_keeps_the_best_load_and_the_audit_passes() {
    let search = Search::new(Knapsack::default());
    let best = search.clone().maximize(|_| ());
    assert_eq!(best.found.map(|(value, ())| value), search.clone().solutions(|sack| sack.value).max());
    assert!(best.stats.nodes * 4 < search.clone().count().stats.nodes);
    search.clone().audit().assert_passed();
    search.audit_upper_bound().assert_passed();
}
