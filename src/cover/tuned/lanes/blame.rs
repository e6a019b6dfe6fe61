//! Which items have lately run out of ways. To branch on those first finds the next failure sooner.

use super::judge::Rows;
use super::matrix::Matrix;
use super::plan::Plan;
use super::row::Row;

/// Items are put in order again after this many batches, and their failures count half after this many.
const REORDER_PERIOD: u64 = 4;
const HALF_LIFE: u64 = 16;

#[derive(Clone)]
pub(super) struct Blame {
    /// By an item's flag. It is empty if the items are to keep their order.
    pub(super) failures: Vec<u32>,
    batches: u64,
}

impl Blame {
    pub(super) fn new(matrix: &Matrix) -> Blame {
        let flags = if matrix.is_swept { 0 } else { matrix.layout.primary_end as usize };
        Blame { failures: vec![0; flags], batches: 0 }
    }

    /// Notes the lanes that failed in a batch. Returns whether it is time for a plan in a new order.
    #[inline(always)]
    pub(super) fn note(&mut self, plan: &Plan, rows: &Rows, failed: Row) -> bool {
        if self.failures.is_empty() || failed.is_none() {
            return false;
        }
        self.batches += 1;
        if self.batches.is_multiple_of(HALF_LIFE) {
            self.failures.iter_mut().for_each(|failures| *failures /= 2);
        }
        for (item, [_, has_no_way]) in plan.items.iter().zip(&rows.marks) {
            self.failures[item.flag as usize] += (has_no_way.and(failed).count() as u32) << 12;
        }
        self.batches.is_multiple_of(REORDER_PERIOD)
    }

    /// The problem's items that have failed, the most blamed first.
    pub(super) fn items(&self, matrix: &Matrix) -> Vec<u32> {
        let failures = |flag: u32| self.failures.get(flag as usize).copied().unwrap_or(0);
        let mut blamed = Vec::from_iter(matrix.layout.items.iter().filter(|item| failures(item.flag) > 0));
        blamed.sort_by_key(|item| std::cmp::Reverse(failures(item.flag)));
        blamed.into_iter().map(|item| item.number).collect()
    }
}
