//! The tuned search. docs/fast-cover.md explains it.
//!
//! A [`Strand`] is a part of the search that can be paused and split. It begins in `sparse`, which takes a
//! problem of any size one node at a time, and hands large subtrees of small remainders to `lanes`, which
//! judges 512 nodes at once. `count` and `list` share strands among threads. A count has a `memo`, and
//! `gauge` says where that pays.

mod count;
mod gauge;
mod lanes;
mod list;
mod memo;
mod order;
mod scarcest;
mod sparse;
mod strand;
mod subtrees;

pub(super) use count::count;
pub(super) use list::Listing;
pub(super) use subtrees::{SubtreeCounter, Subtrees};

use crate::base::options::Options;
use crate::base::simd::Level;

/// The work between two looks at the clock. Work is estimated in cycles, and alike on every machine.
const SLICE: u64 = 2_000_000;
/// A thread that waits for work looks at the clock this often.
const LONGEST_WAIT: std::time::Duration = std::time::Duration::from_millis(20);

/// What tests change, to reach rare paths.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub(super) level: Level,
    /// How many times as long as it takes to build a matrix a subtree is searched without one.
    pub(super) patience: u64,
    /// The most options of a matrix.
    pub(super) most_options: usize,
    /// The fewest primary items of a search that may start again.
    pub(super) fewest_to_restart: usize,
    pub(super) memo_bytes: usize,
    pub(super) slice: u64,
}

impl Tuning {
    pub(super) fn new(options: &Options) -> Tuning {
        let (level, most_options) = (options.vector_level(), lanes::MOST_OPTIONS);
        Tuning {
            level,
            patience: 1,
            most_options,
            fewest_to_restart: 100,
            memo_bytes: memo::MOST_BYTES,
            slice: SLICE,
        }
    }
}
