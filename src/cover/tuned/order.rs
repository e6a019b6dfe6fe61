//! The order in which ties between items are broken.
//!
//! A search that sweeps across a problem has a short frontier, so it fails early and often meets a subproblem
//! again. A problem is usually written in such an order. If it is not, a breadth-first order is tried. If no
//! order has a short frontier, the search learns one from its failures.

use crate::cover::partial::Partial;
use std::sync::Arc;

/// To sweep more entries would delay the answer to a signal.
const MOST_SWEPT: usize = 4_000_000;

#[derive(Clone)]
pub(super) struct Order {
    /// The primary items.
    pub(super) items: Arc<[u32]>,
    /// Whether the frontier is short.
    pub(super) is_swept: bool,
}

impl Order {
    pub(super) fn new(root: &Partial) -> Order {
        let bounds = root.cover.bounds();
        let given: Vec<u32> =
            (0..bounds.len() as u32).filter(|&item| bounds[item as usize].is_some()).collect();
        let Some(&scarcest) = given.iter().min_by_key(|&&item| root.count(item as usize)) else {
            return Order { items: given.into(), is_swept: true };
        };
        // A short frontier is like the side of a square of all items.
        let is_short =
            |sizes: &[u32]| sizes.iter().all(|&size| u64::from(size).pow(2) < 8 * bounds.len() as u64);
        let sum = |sizes: &[u32]| sizes.iter().copied().map(u64::from).sum::<u64>();
        let given_frontier = frontier(root, &given);
        if root.cover.options().total() <= MOST_SWEPT {
            // What a sweep reaches last is at one end of the problem.
            let far_end = sweep(root, scarcest, &[]).pop().unwrap_or(scarcest);
            let swept = sweep(root, far_end, &given);
            let swept_frontier = frontier(root, &swept);
            if is_short(&swept_frontier) && 3 * sum(&swept_frontier) < 2 * sum(&given_frontier) {
                return Order { items: swept.into(), is_swept: true };
            }
        }
        Order { items: given.into(), is_swept: is_short(&given_frontier) }
    }

    /// This order, but with these items first.
    pub(super) fn led_by(&self, mut items: Vec<u32>) -> Order {
        let leaders = std::collections::HashSet::<u32>::from_iter(items.iter().copied());
        items.extend(self.items.iter().filter(|item| !leaders.contains(item)));
        Order { items: items.into(), ..*self }
    }
}

/// The primary items that can be reached from `first`, nearest first; then those from each of `others`.
fn sweep(root: &Partial, first: u32, others: &[u32]) -> Vec<u32> {
    let cover = &root.cover;
    let (mut has_item, mut has_option) =
        (vec![false; cover.bounds().len()], vec![false; cover.option_count()]);
    let (mut reached, mut next) = (Vec::new(), 0);
    for &start in [first].iter().chain(others) {
        reached.extend((!std::mem::replace(&mut has_item[start as usize], true)).then_some(start));
        while let Some(&item) = reached.get(next) {
            next += 1;
            for option in root.column(item as usize) {
                if !std::mem::replace(&mut has_option[option], true) {
                    let items = cover.options()[option].iter().map(|entry| entry.item);
                    reached
                        .extend(items.filter(|&item| !std::mem::replace(&mut has_item[item as usize], true)));
                }
            }
        }
    }
    reached.retain(|&item| cover.bounds()[item as usize].is_some());
    reached
}

/// After each step of this order, how many items are in both options that were met and others.
fn frontier(root: &Partial, order: &[u32]) -> Vec<u32> {
    let mut spans = vec![(u32::MAX, 0); root.cover.bounds().len()];
    let mut is_met = vec![false; root.cover.option_count()];
    for (step, &item) in (0..).zip(order) {
        for option in
            root.column(item as usize).filter(|&option| !std::mem::replace(&mut is_met[option], true))
        {
            for entry in &root.cover.options()[option] {
                let (first, last) = &mut spans[entry.item as usize];
                (*first, *last) = (step.min(*first), step);
            }
        }
    }
    let mut changes = vec![0; order.len()];
    for (first, last) in spans.into_iter().filter(|(first, last)| first < last) {
        changes[first as usize] += 1;
        changes[last as usize] -= 1;
    }
    let mut size = 0u32;
    let after = |change: i32| {
        size = size.wrapping_add_signed(change);
        size
    };
    changes.into_iter().map(after).collect()
}
