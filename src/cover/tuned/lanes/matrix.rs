//! What is left of a problem, restated so that a node is a few words of flags.

use super::layout::{FIRST_FLAG, Layout};
use super::node::{self, Chunk, Record, WORDS};
use super::plan::Plan;
use super::seating::Seating;
use crate::cover::lists::Lists;
use crate::cover::partial::{Move, Partial};
use crate::cover::tuned::order::Order;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A row for each of this many options takes 16 MiB.
pub(in crate::cover::tuned) const MOST_OPTIONS: usize = 1 << 18;
const MOST_MASK_BYTES: usize = 32 << 20;
/// The most bytes of the nodes on one path.
const MOST_PATH_BYTES: usize = 160 << 10;

pub(in crate::cover::tuned) struct Matrix {
    /// Sets its keys apart from those of other matrices.
    pub(super) id: u64,
    /// For each option, its number in the problem, ascending.
    pub(super) numbers: Vec<u32>,
    /// Only in a listing.
    pub(super) seating: Option<Seating>,
    pub(super) layout: Layout,
    /// Whether its items are in the order of a sweep, which must be kept.
    pub(super) is_swept: bool,
    /// By flag, the bits of the counter below it; or nothing if there is no counter.
    pub(super) counter_bits: Vec<u8>,
    /// The chunks of a node's flags, and of all of it.
    pub(super) width: usize,
    pub(super) stride: usize,
    /// For each option, `width` chunks: the flags that it sets, and the lowest bits of the counters that it raises.
    pub(super) take_masks: Vec<Chunk>,
    /// The bits that are flags.
    pub(super) flag_mask: Vec<Chunk>,
    pub(super) record: Record,
    root: Vec<Chunk>,
    pub(super) root_plan: Arc<Plan>,
}

impl Matrix {
    /// The matrix of what `partial` leaves, if it is small enough and no item is out of ways.
    pub(in crate::cover::tuned) fn new(
        partial: &Partial,
        order: &Order,
        keeps_options: bool,
    ) -> Option<Matrix> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let live = (0..partial.cover.option_count()).filter(|&option| partial.is_live(option));
        let numbers: Vec<u32> = live.map(|option| option as u32).collect();
        if numbers.is_empty() || order.items.iter().any(|&item| partial.ways(item as usize) == Some(0)) {
            return None;
        }
        let (layout, places) = Layout::new(partial, &order.items, &numbers);
        let width = (layout.end as usize).div_ceil(64 * WORDS);
        let record = Record::new(keeps_options, numbers.len(), layout.depth);
        if width * size_of::<Chunk>()
            > (MOST_MASK_BYTES / numbers.len()).min(MOST_PATH_BYTES / layout.depth.max(1))
        {
            return None;
        }

        let stride = width + record.chunks();
        let (mut root, mut flag_mask) = (vec![Chunk::default(); stride], vec![Chunk::default(); width]);
        node::set_all(&mut flag_mask, FIRST_FLAG..layout.end);
        let mut counter_bits = Vec::new();
        for item in layout.items.iter().filter(|item| item.bits > 0) {
            let lowest = (item.flag - item.bits) as usize;
            root.as_flattened_mut()[lowest / 64] |= u64::from(item.start) << (lowest % 64);
            flag_mask.as_flattened_mut()[lowest / 64] ^= ((1 << item.bits) - 1) << (lowest % 64);
            counter_bits.resize(layout.end as usize, 0);
            counter_bits[item.flag as usize] = item.bits as u8;
        }
        let (mut take_masks, mut tests) = (vec![Chunk::default(); numbers.len() * width], Lists::default());
        for ((option, &number), take) in (0..).zip(&numbers).zip(take_masks.chunks_exact_mut(width)) {
            tests.push_with(|tests| {
                let first = tests.len();
                for entry in &partial.cover.options()[number as usize] {
                    places[entry.item as usize].restate(entry.colour, tests, take);
                }
                if let Some(flags) = layout.option_flags {
                    tests.push(flags + option);
                    node::set(take, flags + option);
                }
                tests[first..].sort_unstable();
            });
        }

        let taken = || Vec::from_iter(partial.taken().into_iter().map(|option| option as u32));
        Some(Matrix {
            id: MADE.fetch_add(1, Relaxed),
            seating: keeps_options.then(|| Seating::new(&numbers, &taken())),
            root_plan: Arc::new(Plan::whole(&layout, &tests)),
            is_swept: order.is_swept,
            numbers,
            layout,
            counter_bits,
            width,
            stride,
            take_masks,
            flag_mask,
            record,
            root,
        })
    }

    /// Whether a node has no flags but those of items that are held once.
    pub(super) fn is_plain(&self) -> bool {
        self.layout.end == self.layout.primary_end
    }

    /// The node that these moves on live options lead to. Only a matrix with bounds can leave an option.
    pub(super) fn node_after(&self, moves: impl Iterator<Item = Move>) -> Vec<Chunk> {
        let (mut node, mut parent) = (self.root.clone(), self.root.clone());
        for made in moves {
            let option = self.numbers.partition_point(|&number| (number as usize) < made.option());
            if let Move::Take(_) = made {
                std::mem::swap(&mut node, &mut parent);
                self.shape::<false>().write_child(&parent, option, &mut node);
            } else {
                node::set(&mut node, self.layout.option_flags.expect("it has bounds") + option as u32);
            }
        }
        node
    }
}
