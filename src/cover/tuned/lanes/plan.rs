//! The options and items that a batch must look at.
//!
//! A batch costs the same for an option that is out in all its lanes, and deep in the search most are. So
//! the descendants of a batch get a plan of only those options that were live somewhere in it.

use super::matrix::{Item, Matrix};
use crate::cover::lists::Lists;

/// Options are counted this many at a time.
pub(super) const GROUP: usize = 4;

#[derive(Default)]
pub(super) struct Plan {
    /// The matrix's options. Their places here number the rows of a batch; one more row is always empty.
    pub(super) options: Vec<u32>,
    /// The flags that they test, one option after another.
    pub(super) tests: Vec<u32>,
    /// Stretches of options of one shape, over which inner loops are predictable.
    pub(super) runs: Vec<Run>,
    /// The items that are held once come first, and there are `once` of them.
    pub(super) items: Vec<Item>,
    pub(super) once: usize,
    /// For each item, the rows of its options, filled up with the empty row.
    pub(super) columns: Lists<[u32; GROUP]>,
    /// Enough bits for any item's ways, and a sign.
    pub(super) bits: usize,
    /// The words of a node that have a flag which is tested.
    pub(super) words: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) options: usize,
    /// Each option's tests, and how many of them are of primary items.
    pub(super) tests: usize,
    pub(super) primary: usize,
}

fn shape(matrix: &Matrix, option: u32) -> (usize, usize) {
    let tests = &matrix.tests[option as usize];
    (tests.len(), tests.iter().filter(|&&flag| flag < matrix.primary_end).count())
}

impl Plan {
    pub(super) fn whole(matrix: &Matrix) -> Plan {
        let mut options: Vec<u32> = (0..matrix.numbers.len() as u32).collect();
        options.sort_by_cached_key(|&option| shape(matrix, option));
        let mut plan = Plan { words: (1..matrix.width * super::node::WORDS).collect(), ..Plan::default() };
        for run in options.chunk_by(|&a, &b| shape(matrix, a) == shape(matrix, b)) {
            let (tests, primary) = shape(matrix, run[0]);
            plan.runs.push(Run { options: run.len(), tests, primary });
            run.iter().for_each(|&option| plan.tests.extend(&matrix.tests[option as usize]));
        }
        let entries = options.iter().zip(0..).flat_map(|(&option, row)| {
            let primary = matrix.tests[option as usize].iter().take_while(|&&flag| flag < matrix.primary_end);
            primary.map(move |&flag| (flag as usize, row))
        });
        let columns = Lists::grouped(matrix.primary_end as usize, entries);
        plan.options = options;
        let (once, bounded): (Vec<Item>, Vec<Item>) = matrix.items.iter().partition(|item| item.is_once());
        for item in once.into_iter().chain(bounded) {
            plan.push_item(item, &mut columns[item.flag as usize].to_vec());
        }
        plan.drop_unused_words();
        plan
    }

    /// The plan of the options in these rows, which are ascending.
    pub(super) fn narrowed(&self, rows: &[u32]) -> Plan {
        const GONE: u32 = u32::MAX;
        let options = rows.iter().map(|&row| self.options[row as usize]).collect();
        let mut plan = Plan { options, words: self.words.clone(), ..Plan::default() };
        let mut new_rows = vec![GONE; self.options.len() + 1];
        rows.iter().zip(0..).for_each(|(&row, new)| new_rows[row as usize] = new);

        let (mut first, mut tests, mut rows) = (0, &self.tests[..], rows);
        for &run in &self.runs {
            let kept;
            (kept, rows) = rows.split_at(rows.partition_point(|&row| (row as usize) < first + run.options));
            for &row in kept {
                plan.tests.extend_from_slice(&tests[(row as usize - first) * run.tests..][..run.tests]);
            }
            plan.runs.extend((!kept.is_empty()).then_some(Run { options: kept.len(), ..run }));
            (first, tests) = (first + run.options, &tests[run.options * run.tests..]);
        }

        let mut kept = Vec::new();
        for (&item, column) in self.items.iter().zip(self.columns.iter()) {
            kept.resize(column.len() * GROUP, 0);
            let mut len = 0;
            for &row in column.as_flattened() {
                kept[len] = new_rows[row as usize];
                len += usize::from(kept[len] != GONE);
            }
            kept.truncate(len);
            plan.push_item(item, &mut kept);
        }
        plan.drop_unused_words();
        plan
    }

    /// An item without options is closed in every node that the plan serves.
    fn push_item(&mut self, item: Item, rows: &mut Vec<u32>) {
        if !rows.is_empty() {
            self.bits = self.bits.max(2 + item.bits.max((rows.len() + 1).ilog2()) as usize);
            rows.resize(rows.len().next_multiple_of(GROUP), self.options.len() as u32);
            self.columns.push(rows.as_chunks().0.iter().copied());
            self.items.push(item);
            self.once += usize::from(item.is_once());
        }
    }

    fn drop_unused_words(&mut self) {
        let mut is_used = vec![false; self.words.last().map_or(0, |last| last + 1)];
        self.tests.iter().for_each(|&flag| is_used[flag as usize / 64] = true);
        self.words.retain(|&word| is_used[word]);
    }

    pub(super) fn bytes(&self) -> usize {
        8 * self.tests.len()
    }

    /// Roughly the cycles that a batch takes, for all its lanes.
    pub(super) fn cost(&self) -> u64 {
        (3 * self.tests.len() + 4 * self.options.len() + 20 * self.items.len() + 1000 * self.words.len())
            as u64
    }
}
