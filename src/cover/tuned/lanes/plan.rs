//! The options and items that a batch must look at.
//!
//! A batch costs the same for an option that is out in all its lanes, and deep in the search most are. So
//! the descendants of a batch get a plan of only those options that were live somewhere in it.

use super::layout::{Item, Layout};
use crate::cover::lists::Lists;
use std::cmp::Reverse;

/// Options are counted this many at a time.
pub(super) const GROUP: usize = 4;
/// Lists of options' rows, each filled up with the empty row.
pub(super) type Columns = Lists<[u32; GROUP]>;

#[derive(Default)]
pub(super) struct Plan {
    /// The matrix's options. Their places here number the rows of a batch; one more row is always empty.
    pub(super) options: Vec<u32>,
    /// The flags that they test, one option after another.
    tests: Vec<u32>,
    /// Stretches of options with equally many tests, over which inner loops are predictable.
    runs: Vec<Run>,
    /// In the order in which ties are broken, but those that are held once first. There are `once` of them.
    pub(super) items: Vec<Item>,
    pub(super) once: usize,
    /// For each item, its options.
    pub(super) columns: Columns,
    pub(super) needs: Vec<Need>,
    /// For each need, the item's options that have the colour.
    pub(super) supports: Columns,
    /// Enough bits for any item's ways, and a sign.
    pub(super) bits: usize,
    /// The words of a node that have a flag which is tested.
    pub(super) words: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Run {
    options: usize,
    tests: usize,
}

/// All options of an item pick from one palette, so while it is open, a colour needs one of them. Both are flags.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub(super) item: u32,
    pub(super) colour: u32,
}

impl Plan {
    /// `tests` has the flags of each option.
    pub(super) fn whole(layout: &Layout, tests: &Lists<u32>) -> Plan {
        let mut options: Vec<u32> = (0..tests.len() as u32).collect();
        let len = |&option: &u32| tests[option as usize].len();
        options.sort_by_key(len);
        let runs = options.chunk_by(|a, b| len(a) == len(b));
        let runs = runs.map(|run| Run { options: run.len(), tests: len(&run[0]) }).collect();
        let flags = options
            .iter()
            .zip(0..)
            .flat_map(|(&option, row)| tests[option as usize].iter().map(move |&flag| (flag as usize, row)));
        let columns = Lists::grouped(layout.end as usize, flags.clone());
        let flags = flags.map(|(flag, _)| flag as u32).collect();
        let words = (1..layout.end.div_ceil(64) as usize).collect();
        let mut plan = Plan { options, tests: flags, runs, words, ..Plan::default() };

        let (once, bounded): (Vec<Item>, Vec<Item>) = layout.items.iter().partition(|item| item.is_once());
        for item in once.into_iter().chain(bounded) {
            let column = &columns[item.flag as usize];
            plan.push_item(item, &mut column.to_vec());
            if item.is_once() && !layout.palettes.is_empty() {
                plan.push_needs(item.flag, column, layout, tests);
            }
        }
        plan.drop_unused_words();
        plan
    }

    fn push_needs(&mut self, item: u32, column: &[u32], layout: &Layout, tests: &Lists<u32>) {
        let flags =
            |&row: &u32| tests[self.options[row as usize] as usize].iter().map(move |&flag| (flag, row));
        let mut uses = Vec::from_iter(column.iter().flat_map(flags).filter(|it| it.0 >= layout.first_colour));
        uses.sort_unstable();
        let mut left = &uses[..];
        while let Some(&(first, _)) = left.first() {
            let (palette, mut uses);
            palette = layout.palettes[layout.palette_of(first)].clone();
            (uses, left) = left.split_at(left.partition_point(|it| it.0 < palette.end));
            // The second condition keeps the needs linear in the entries.
            if uses.len() == column.len() && palette.len() <= 4 * column.len() {
                for colour in palette {
                    let rows;
                    (rows, uses) = uses.split_at(uses.partition_point(|it| it.0 == colour));
                    self.needs.push(Need { item, colour });
                    push_column(
                        &mut self.supports,
                        &mut rows.iter().map(|it| it.1).collect(),
                        self.options.len(),
                    );
                }
            }
        }
    }

    /// The plan of the options in these rows, which are ascending. Ties go to the items with most `blame`, by flag.
    pub(super) fn narrowed(&self, rows: &[u32], blame: &[u32]) -> Plan {
        const GONE: u32 = u32::MAX;
        let options = rows.iter().map(|&row| self.options[row as usize]).collect();
        let mut plan = Plan { options, words: self.words.clone(), ..Plan::default() };
        let mut new_rows = vec![GONE; self.options.len() + 1];
        rows.iter().zip(0..).for_each(|(&row, new)| new_rows[row as usize] = new);

        plan.tests.reserve(self.tests.len());
        let mut left = rows;
        for (places, len, tests) in self.runs() {
            let kept;
            (kept, left) = left.split_at(left.partition_point(|&row| (row as usize) < places.end));
            super::unrolled!(len, len => for &row in kept {
                plan.tests.extend_from_slice(&tests[(row as usize - places.start) * len..][..len]);
            });
            plan.runs.extend((!kept.is_empty()).then_some(Run { options: kept.len(), tests: len }));
        }
        plan.tests.shrink_to_fit();

        let mut kept = Vec::new();
        let keep = |column: &[[u32; GROUP]], kept: &mut Vec<u32>| {
            kept.resize(column.len() * GROUP, 0);
            let mut len = 0;
            for &row in column.as_flattened() {
                kept[len] = new_rows[row as usize];
                len += usize::from(new_rows[row as usize] != GONE);
            }
            kept.truncate(len);
        };
        let mut places = Vec::from_iter(0..self.items.len());
        if !blame.is_empty() {
            places[..self.once].sort_by_key(|&place| Reverse(blame[self.items[place].flag as usize]));
        }
        for place in places {
            keep(&self.columns[place], &mut kept);
            plan.push_item(self.items[place], &mut kept);
        }
        for (&need, support) in self.needs.iter().zip(self.supports.iter()) {
            keep(support, &mut kept);
            if !kept.is_empty() {
                plan.needs.push(need);
                push_column(&mut plan.supports, &mut kept, rows.len());
            }
        }
        plan.drop_unused_words();
        plan
    }

    /// An item without options is closed in every node that the plan serves.
    fn push_item(&mut self, item: Item, rows: &mut Vec<u32>) {
        if !rows.is_empty() {
            self.bits = self.bits.max(2 + item.bits.max((rows.len() + 1).ilog2()) as usize);
            push_column(&mut self.columns, rows, self.options.len());
            self.items.push(item);
            self.once += usize::from(item.is_once());
        }
    }

    fn drop_unused_words(&mut self) {
        let mut is_used = vec![false; self.words.last().map_or(0, |last| last + 1)];
        self.tests.iter().for_each(|&flag| is_used[flag as usize / 64] = true);
        self.words.retain(|&word| is_used[word]);
    }

    /// Each run's places, how many tests an option of it has, and all those tests.
    #[inline(always)]
    pub(super) fn runs(&self) -> impl Iterator<Item = (std::ops::Range<usize>, usize, &[u32])> {
        let (mut place, mut left) = (0, &self.tests[..]);
        self.runs.iter().map(move |run| {
            let tests;
            ((tests, left), place) = (left.split_at(run.options * run.tests), place + run.options);
            (place - run.options..place, run.tests, tests)
        })
    }

    pub(super) fn bytes(&self) -> usize {
        4 * (self.options.len() + self.tests.len() + GROUP * (self.columns.total() + self.supports.total()))
    }

    /// Roughly the cycles of one pass over the options and items, for all lanes.
    pub(super) fn pass_cost(&self) -> u64 {
        let counted = GROUP * (self.columns.total() + self.supports.total());
        let bounded = (self.items.len() - self.once) * self.bits;
        (2 * (self.tests.len() + counted) + 10 * (self.items.len() + self.needs.len() + bounded)) as u64
    }

    /// The same for a batch that makes one pass.
    pub(super) fn cost(&self) -> u64 {
        self.pass_cost() * 3 / 2 + 1500 * self.words.len() as u64
    }
}

fn push_column(columns: &mut Columns, rows: &mut Vec<u32>, empty_row: usize) {
    rows.resize(rows.len().next_multiple_of(GROUP), empty_row as u32);
    columns.push(rows.as_chunks().0.iter().copied());
}
