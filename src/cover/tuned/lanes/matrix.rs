//! What is left of a problem, restated so that a node is a few words of flags.
//!
//! Each option tests some flags, and is live while all of them are clear; taking it sets some flags.
//!
//! | For | There is | Which is set when |
//! |---|---|---|
//! | a primary item | a flag, above a counter if it has other bounds than "once" | it is full |
//! | a secondary item | a flag for each of its colours, and one for "no colour" | it is held in a way that excludes this one |
//! | an option, if any item has bounds | a flag | it was taken or left |

use super::node::{self, Chunk, Record, WORDS};
use super::plan::Plan;
use crate::cover::lists::Lists;
use crate::cover::partial::{Move, Partial};
use crate::cover::problem::{Bounds, Entry, NO_COLOUR};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A row for each of this many options takes 16 MiB.
pub(in crate::cover::tuned) const MOST_OPTIONS: usize = 1 << 18;
const MOST_MASK_BYTES: usize = 32 << 20;
/// The most bytes of the nodes on one path. Up to a thousand nodes wait at each depth.
const MOST_PATH_BYTES: usize = 160 << 10;
/// A node's first word is its tag.
const FIRST_FLAG: u32 = 64;

/// A primary item. Its counter starts so high that it carries into `flag` when the item is full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub(super) flag: u32,
    /// The counter is this many bits below the flag.
    pub(super) bits: u32,
    /// The item needs options while its counter and flag, as one number, are below this.
    pub(super) goal: u32,
}

impl Item {
    pub(super) fn is_once(&self) -> bool {
        (self.bits, self.goal) == (0, 1)
    }
}

pub(in crate::cover::tuned) struct Matrix {
    /// Sets its keys apart from those of other matrices.
    pub(super) id: u64,
    /// For each option, its number in the problem, ascending.
    pub(super) numbers: Vec<u32>,
    /// The options that were taken before, ascending.
    pub(super) taken: Vec<u32>,
    pub(super) items: Vec<Item>,
    /// For each option, the flags that it tests. Those of primary items come first, and are those below `primary_end`.
    pub(super) tests: Lists<u32>,
    pub(super) primary_end: u32,
    /// The flag of the first option, if options have flags.
    pub(super) option_flags: Option<u32>,
    /// Whether a node has no flags but those of items that are held once.
    pub(super) is_plain: bool,
    /// The chunks of a node's flags, and of all of it.
    pub(super) width: usize,
    pub(super) stride: usize,
    /// For each option, `width` chunks: the flags that it tests.
    pub(super) test_masks: Vec<Chunk>,
    /// The same for the flags that it sets, and the lowest bits of the counters that it raises.
    pub(super) take_masks: Vec<Chunk>,
    /// The bits that are flags.
    pub(super) flag_mask: Vec<Chunk>,
    pub(super) record: Record,
    pub(super) root: Vec<Chunk>,
    pub(super) root_plan: Arc<Plan>,
}

impl Matrix {
    /// The matrix of what `partial` leaves, if it is small enough and no item is out of ways.
    ///
    /// `order` has the primary items, as ties between them are to be broken.
    pub(in crate::cover::tuned) fn new(
        partial: &Partial,
        order: &[u32],
        keeps_options: bool,
    ) -> Option<Matrix> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let live = (0..partial.cover.option_count()).filter(|&option| partial.is_live(option));
        let numbers: Vec<u32> = live.map(|option| option as u32).collect();
        if numbers.is_empty() || order.iter().any(|&item| partial.ways(item as usize) == Some(0)) {
            return None;
        }
        let layout = Layout::new(partial, order, &numbers);
        let (width, depth) = ((layout.end as usize).div_ceil(64 * WORDS), layout.depth.min(numbers.len()));
        let record = Record::new(keeps_options, numbers.len(), depth);
        let node_bytes = width * size_of::<Chunk>();
        if node_bytes > (MOST_MASK_BYTES / 2 / numbers.len()).min(MOST_PATH_BYTES / depth.max(1)) {
            return None;
        }

        let stride = width + record.chunks();
        let (mut root, mut flag_mask) = (vec![Chunk::default(); stride], vec![Chunk::default(); width]);
        (FIRST_FLAG..layout.end).for_each(|flag| node::set(&mut flag_mask, flag));
        for (item, most) in layout.items.iter().zip(&layout.most) {
            let lowest = (item.flag - item.bits) as usize;
            root.as_flattened_mut()[lowest / 64] |= u64::from((1 << item.bits) - most) << (lowest % 64);
            flag_mask.as_flattened_mut()[lowest / 64] ^= ((1 << item.bits) - 1) << (lowest % 64);
        }
        let mut test_masks = vec![Chunk::default(); numbers.len() * width];
        let (mut take_masks, mut tests, mut flags) = (test_masks.clone(), Lists::default(), Vec::new());
        for (option, &number) in numbers.iter().enumerate() {
            let chunks = option * width..(option + 1) * width;
            let entries = &partial.cover.options()[number as usize];
            layout.restate(option, entries, &mut flags, &mut take_masks[chunks.clone()]);
            flags.iter().for_each(|&flag| node::set(&mut test_masks[chunks.clone()], flag));
            tests.push(flags.iter().copied());
        }

        let Layout { items, primary_end, option_flags, end, .. } = layout;
        let mut matrix = Matrix {
            id: MADE.fetch_add(1, Relaxed),
            taken: partial.taken().into_iter().map(|option| option as u32).collect(),
            is_plain: end == primary_end,
            root_plan: Arc::default(),
            numbers,
            items,
            tests,
            primary_end,
            option_flags,
            width,
            stride,
            test_masks,
            take_masks,
            flag_mask,
            record,
            root,
        };
        matrix.root_plan = Arc::new(Plan::whole(&matrix));
        Some(matrix)
    }

    /// The node that these moves on live options lead to. Only a matrix with bounds can leave an option.
    pub(super) fn node_after(&self, moves: impl Iterator<Item = Move>) -> Vec<Chunk> {
        let mut node = self.root.clone();
        for made in moves {
            let option = self.numbers.partition_point(|&number| (number as usize) < made.option());
            match made {
                Move::Take(_) => self.shape::<false>().take_if_live(&mut node, option),
                Move::Leave(_) => {
                    node::set(&mut node, self.option_flags.expect("it has bounds") + option as u32)
                }
            }
        }
        node
    }
}

/// Which flag stands for what.
struct Layout {
    items: Vec<Item>,
    /// How many more times each of `items` may be held.
    most: Vec<u32>,
    /// For each item of the problem.
    places: Vec<Place>,
    colours: HashMap<Entry, u32>,
    primary_end: u32,
    option_flags: Option<u32>,
    end: u32,
    depth: usize,
}

#[derive(Clone)]
enum Place {
    /// It is closed, or no two of its live options clash in it.
    Nowhere,
    Primary(Item),
    Secondary(Range<u32>),
}

impl Layout {
    fn new(partial: &Partial, order: &[u32], numbers: &[u32]) -> Layout {
        let (cover, mut end) = (&partial.cover, FIRST_FLAG);
        let mut places = vec![Place::Nowhere; cover.bounds().len()];
        let (mut items, mut mosts, mut has_bounds) = (Vec::new(), Vec::new(), false);
        for item in order.iter().map(|&item| item as usize) {
            let Some(Bounds { least, most }) = partial.wanted(item) else { continue };
            let most = most.min(partial.count(item));
            let bits = if most == 1 { 0 } else { most.ilog2() + 1 };
            // A counter and its flag share a word.
            let flag = if end % 64 + bits < 64 { end } else { end.next_multiple_of(64) } + bits;
            let placed = Item { flag, bits, goal: (1 << bits) - most + least };
            (places[item], end) = (Place::Primary(placed), flag + 1);
            items.push(placed);
            mosts.push(most);
            has_bounds |= cover.bounds()[item] != Some(Bounds::ONCE);
        }
        let primary_end = end;

        let (mut colours, mut shortest) = (HashMap::new(), usize::MAX);
        for entries in numbers.iter().map(|&number| &cover.options()[number as usize]) {
            let secondary = entries.iter().filter(|entry| cover.bounds()[entry.item as usize].is_none());
            shortest = shortest.min(entries.len() - secondary.clone().count());
            colours.extend(
                secondary.filter(|entry| partial.count(entry.item as usize) > 1).map(|&entry| (entry, 0)),
            );
        }
        let mut held: Vec<Entry> = colours.keys().copied().collect();
        held.sort_unstable();
        for ways in held.chunk_by(|a, b| a.item == b.item) {
            if ways.len() > 1 || ways[0].colour == NO_COLOUR {
                colours.extend(ways.iter().copied().zip(end..));
                places[ways[0].item as usize] = Place::Secondary(end..end + ways.len() as u32);
                end += ways.len() as u32;
            }
        }

        let option_flags = has_bounds.then_some(end);
        end += if has_bounds { numbers.len() as u32 } else { 0 };
        let depth = mosts.iter().map(|&most| most as usize).sum::<usize>() / shortest;
        Layout { items, most: mosts, places, colours, primary_end, option_flags, end, depth }
    }

    /// Lists the flags that an option tests, ascending, and writes the mask that takes it.
    fn restate(&self, option: usize, entries: &[Entry], tests: &mut Vec<u32>, take: &mut [Chunk]) {
        tests.clear();
        for entry in entries {
            match &self.places[entry.item as usize] {
                Place::Nowhere => {}
                Place::Primary(item) => {
                    tests.push(item.flag);
                    node::set(take, item.flag - item.bits);
                }
                Place::Secondary(flags) => {
                    let own = self.colours[entry];
                    tests.push(own);
                    let excluded = flags.clone().filter(|&flag| flag != own || entry.colour == NO_COLOUR);
                    excluded.for_each(|flag| node::set(take, flag));
                }
            }
        }
        if let Some(first) = self.option_flags {
            tests.push(first + option as u32);
            node::set(take, first + option as u32);
        }
        tests.sort_unstable();
    }
}
