//! Makes the children of a batch's nodes.
//!
//! Each lane gets a few words that say how to branch: the place of its scarcest item, and then a bit for each
//! option in that item's column, which is set if the option is live. They are made as rows, and transposed.

use super::judge::Rows;
use super::matrix::Matrix;
use super::node::{self, Chunk, Tag};
use super::plan::Plan;
use super::row::{Block, LANES, Row, transpose, word_of};
use fearless_simd::prelude::*;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Branches {
    rows: Vec<Row>,
    /// The bits that hold an item's place.
    place_bits: usize,
}

impl Branches {
    #[inline(always)]
    pub(super) fn pick<S: Simd>(&mut self, simd: S, plan: &Plan, rows: &Rows, lanes: Row) {
        self.place_bits = plan.items.len().next_power_of_two().ilog2() as usize;
        self.rows.clear();
        self.rows.resize(64, Row::NONE);
        let mut unpicked = lanes.load(simd);
        for (place, [is_lower, _]) in rows.marks[..plan.items.len()].iter().enumerate().rev() {
            let picked = is_lower.load(simd) & unpicked;
            if Row::from(picked).is_none() {
                continue;
            }
            unpicked &= !picked;
            let column = plan.columns[place].as_flattened();
            if self.rows.len() < self.place_bits + column.len() {
                self.rows.resize((self.place_bits + column.len()).next_multiple_of(64), Row::NONE);
            }
            let (number, options) = self.rows.split_at_mut(self.place_bits);
            for (bit, row) in number.iter_mut().enumerate() {
                row.include(picked & (place as u64 >> bit & 1).wrapping_neg());
            }
            for (row, &option) in options.iter_mut().zip(column) {
                row.include(picked & rows.live[option as usize].load(simd));
            }
        }
        for block in self.rows.as_chunks_mut().0 {
            transpose(simd, block);
        }
    }

    /// Writes the children of `lanes` into `nodes` from the start of `room`, and returns the new height.
    ///
    /// Once they pass its end, the lower lanes are put back as they are.
    /// Each lane's children lie together, the first on top. If `IS_SMALL`, a node is one chunk.
    #[inline(always)]
    pub(super) fn write<const IS_SMALL: bool>(
        &mut self,
        (matrix, plan): (&Matrix, &Plan),
        lanes: &[u16],
        parents: &mut [Chunk],
        nodes: &mut Vec<Chunk>,
        room: Range<usize>,
    ) -> usize {
        let base = room.start;
        let (shape, option_flags) = (matrix.shape::<IS_SMALL>(), matrix.layout.option_flags);
        let (stride, place_bits) = (shape.stride, self.place_bits);
        let Some((head, tail)) = self.rows.as_chunks_mut::<64>().0.split_first_mut() else { return base };
        let place_mask = (1 << place_bits) - 1;

        let (mut ways, mut children, mut postponed) = ([0u32; LANES], 0, lanes.len());
        while postponed > 0 && postponed + children <= room.len() {
            postponed -= 1;
            let (lane, first) = (lanes[postponed] as usize, *word_of(head, lanes[postponed] as usize));
            let more = tail.iter_mut().map(|block: &mut Block| word_of(block, lane).count_ones());
            let mut count = (first >> place_bits).count_ones() + more.sum::<u32>();
            if option_flags.is_some() {
                count = count + 1 - plan.items[(first & place_mask) as usize].need(&parents[lane * stride..]);
            }
            (ways[postponed % LANES], children) = (count, children + count as usize);
        }
        let height = base + postponed + children;
        if nodes.len() < height * stride {
            nodes.resize(height * stride, Chunk::default());
        }
        let mut free = &mut nodes[base * stride..height * stride];

        for &lane in &lanes[..postponed] {
            let node;
            (node, free) = free.split_at_mut(stride);
            node.copy_from_slice(&parents[lane as usize * stride..][..stride]);
        }
        for (&lane, &ways) in lanes.iter().zip(&ways).skip(postponed) {
            let (lane, room) =
                (lane as usize, free.split_off_mut(..ways as usize * stride).unwrap_or_default());
            let (parent, first) = (&mut parents[lane * stride..][..stride], *word_of(head, lane));
            let (tag, column) = (
                Tag(parent[0][0]).of_child(ways),
                plan.columns[(first & place_mask) as usize].as_flattened(),
            );
            let (mut live, mut start, mut more) =
                (first >> place_bits, 0, tail.iter_mut().zip((64 - place_bits..).step_by(64)));
            for child in room.rchunks_exact_mut(stride) {
                while live == 0
                    && let Some((block, next)) = more.next()
                {
                    (live, start) = (*word_of(block, lane), next);
                }
                if live == 0 {
                    // The item needs nothing, and this child takes none of its options.
                    child.copy_from_slice(parent);
                } else {
                    let option = plan.options[column[start + live.trailing_zeros() as usize] as usize];
                    shape.write_child(parent, option as usize, child);
                    if let Some(flags) = option_flags {
                        node::set(parent, flags + option);
                    }
                    live &= live - 1;
                }
                child[0][0] = tag.0;
            }
        }
        height
    }
}
