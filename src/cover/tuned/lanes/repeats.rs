//! Looks up a batch's nodes in the memo.
//!
//! Nodes with the same live options and the same counters are the same subproblem, whatever else their flags
//! say. So a key is made of the flags that some live option tests, and the counters of their items.

use super::judge::Rows;
use super::matrix::Matrix;
use super::node::{Chunk, Tag};
use super::plan::Plan;
use super::row::{Block, Row, transpose, word_of};
use super::stack::Slots;
use crate::cover::tuned::gauge::{Gauge, LOOK_UP_COST};
use crate::cover::tuned::memo::{Books, Key};
use fearless_simd::prelude::*;

#[derive(Default)]
pub(super) struct Repeats {
    /// By flag, the lanes where it matters; then transposed.
    needed: Vec<Row>,
}

/// Notes that these lanes branch, and returns those that are worth looking up.
#[inline(always)]
pub(super) fn wanted(lanes: &[u16], nodes: &[Chunk], stride: usize, gauge: &mut Gauge) -> Row {
    let mut wanted = Row::NONE;
    for &lane in lanes {
        if gauge.admits(Tag(nodes[lane as usize * stride][0]).depth()) {
            wanted.flip(lane as usize);
        }
    }
    wanted
}

impl Repeats {
    #[inline(always)]
    pub(super) fn find_keys<S: Simd>(&mut self, simd: S, matrix: &Matrix, plan: &Plan, rows: &Rows) {
        if matrix.is_plain() {
            return;
        }
        self.needed.clear();
        self.needed.resize(64 * matrix.width * super::node::WORDS, Row::NONE);
        for (places, len, tests) in plan.runs() {
            for (tests, live) in tests.chunks_exact(len).zip(&rows.live[places]) {
                for &flag in tests {
                    self.needed[flag as usize].include(live.load(simd));
                }
            }
        }
        for item in &plan.items {
            for bit in (item.flag - item.bits) as usize..item.flag as usize {
                self.needed[bit] = rows.flags[bit].and(self.needed[item.flag as usize]);
            }
        }
        for &word in &plan.words {
            transpose(simd, &mut self.needed.as_chunks_mut().0[word]);
        }
    }

    /// Takes the repeats out of `branching`, gives the other nodes tabs of their own, and returns the work.
    pub(super) fn look_up(
        &mut self,
        matrix: &Matrix,
        plan: &Plan,
        lanes: &[u16],
        nodes: &mut [Chunk],
        branching: &mut Row,
        (slots, books, gauge): (&mut Slots, &mut Books, &mut Gauge),
    ) -> u64 {
        let blocks: &mut [Block] = self.needed.as_chunks_mut().0;
        for lane in lanes.iter().rev().map(|&lane| lane as usize) {
            if slots.is_full() {
                break;
            }
            let node = &mut nodes[lane * matrix.stride..][..matrix.width];
            let (tag, mut key) = (Tag(node[0][0]), Key::new(matrix.id));
            for &word in &plan.words {
                let needed = match matrix.is_plain() {
                    true => !node.as_flattened()[word] & matrix.flag_mask.as_flattened()[word],
                    false => *word_of(&mut blocks[word], lane),
                };
                // Plans differ in their words, but only by some that are zero.
                if needed != 0 {
                    key = key.with((word as u128) << 64 | u128::from(needed));
                }
            }
            let tab = books.look_up(key, slots.tab(tag.slot()));
            match tab {
                Some(tab) => node[0][0] = tag.in_slot(slots.add(tab)).0,
                None => {
                    branching.flip(lane);
                    gauge.note_hit(tag.depth());
                }
            }
        }
        LOOK_UP_COST * lanes.len() as u64
    }
}
