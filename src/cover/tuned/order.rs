//! The order in which ties between items are broken.
//!
//! A search that sweeps across a problem has a short frontier, so it fails early and often meets a subproblem
//! again. A problem is usually written in such an order. If it is not, a breadth-first order is used.

use crate::cover::partial::Partial;

/// The primary items.
pub(super) fn order(root: &Partial) -> Vec<u32> {
    let bounds = root.cover.bounds();
    let given: Vec<u32> = (0..bounds.len() as u32).filter(|&item| bounds[item as usize].is_some()).collect();
    let Some(&scarcest) = given.iter().min_by_key(|&&item| root.count(item as usize)) else { return given };
    // What a sweep reaches last is at one end of the problem.
    let far_end = sweep(root, scarcest, &[]).pop().unwrap_or(scarcest);
    let swept = sweep(root, far_end, &given);
    if 3 * width(root, &swept) < 2 * width(root, &given) { swept } else { given }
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

/// For how many steps of this order an item is touched but not settled, summed over all items.
fn width(root: &Partial, order: &[u32]) -> u64 {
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
    spans.into_iter().map(|(first, last)| u64::from(last.saturating_sub(first))).sum()
}
