//! Which flag stands for what.
//!
//! Each option tests some flags, and is live while all of them are clear; taking it sets some flags.
//!
//! | For | There is | Which is set when |
//! |---|---|---|
//! | a primary item | a flag, above a counter if it has other bounds than "once" | it is full |
//! | a secondary item's uses without a colour | a flag | one is taken |
//! | an option, if any item has bounds | a flag | it was taken or left |
//! | a secondary item with several colours, of which "none" may be one | a palette: a flag for each | that colour is ruled out |

use super::node::{self, Chunk};
use crate::cover::partial::Partial;
use crate::cover::problem::{Bounds, Entry, NO_COLOUR};
use std::ops::Range;

/// A node's first word is its tag.
pub(super) const FIRST_FLAG: u32 = 64;

/// A primary item. Its counter starts so high that it carries into `flag` when the item is full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    /// In the problem.
    pub(super) number: u32,
    pub(super) flag: u32,
    /// The counter is this many bits below the flag.
    pub(super) bits: u32,
    /// The item needs options while its counter and flag, as one number, are below this.
    pub(super) goal: u32,
    /// The counter at the root.
    pub(super) start: u32,
}

impl Item {
    pub(super) fn is_once(&self) -> bool {
        (self.bits, self.goal) == (0, 1)
    }

    /// How many more options must hold it, in this node.
    #[inline(always)]
    pub(super) fn need(&self, node: &[Chunk]) -> u32 {
        let lowest = (self.flag - self.bits) as usize;
        let counter = node.as_flattened()[lowest / 64] >> (lowest % 64) & ((2 << self.bits) - 1);
        self.goal.saturating_sub(counter as u32)
    }
}

/// The kinds of flags follow each other in the order of the table above.
pub(super) struct Layout {
    pub(super) items: Vec<Item>,
    pub(super) primary_end: u32,
    /// The flag of the first option, if options have flags.
    pub(super) option_flags: Option<u32>,
    pub(super) palettes: Vec<Range<u32>>,
    pub(super) first_colour: u32,
    pub(super) end: u32,
    /// The most options of a solution.
    pub(super) depth: usize,
}

/// Where an item of the problem has its flags. It has none if it is closed, or if no live options clash in it.
#[derive(Clone, Default)]
pub(super) struct Place {
    primary: Option<Item>,
    uncoloured: Option<u32>,
    palette: Range<u32>,
    /// Those of the palette, ascending.
    colours: Vec<u32>,
}

impl Layout {
    /// `order` has the primary items, and `numbers` the live options.
    pub(super) fn new(partial: &Partial, order: &[u32], numbers: &[u32]) -> (Layout, Vec<Place>) {
        let (cover, mut end) = (&partial.cover, FIRST_FLAG);
        let mut places = vec![Place::default(); cover.bounds().len()];
        let (mut items, mut uses, mut has_bounds) = (Vec::new(), 0, false);
        for item in order.iter().map(|&item| item as usize) {
            let Some(Bounds { least, most }) = partial.wanted(item) else { continue };
            let most = most.min(partial.count(item));
            let bits = if most == 1 { 0 } else { most.ilog2() + 1 };
            // A counter and its flag share a word.
            let flag = if end % 64 + bits < 64 { end } else { end.next_multiple_of(64) } + bits;
            let start = (1 << bits) - most;
            items.push(Item { number: item as u32, flag, bits, goal: start + least, start });
            (places[item].primary, end, uses) = (items.last().copied(), flag + 1, uses + most as usize);
            has_bounds |= cover.bounds()[item] != Some(Bounds::ONCE);
        }
        let primary_end = end;

        let (mut held, mut shortest) = (Vec::<Entry>::new(), usize::MAX);
        for entries in numbers.iter().map(|&number| &cover.options()[number as usize]) {
            let before = held.len();
            held.extend(entries.iter().filter(|entry| cover.bounds()[entry.item as usize].is_none()));
            shortest = shortest.min(entries.len() - (held.len() - before));
        }
        held.sort_unstable();
        for uses in held.chunk_by(|a, b| a == b).filter(|uses| uses[0].colour == NO_COLOUR && uses.len() > 1)
        {
            (places[uses[0].item as usize].uncoloured, end) = (Some(end), end + 1);
        }
        let option_flags = has_bounds.then_some(end);
        end += if has_bounds { numbers.len() as u32 } else { 0 };

        let (first_colour, mut palettes) = (end, Vec::new());
        held.dedup();
        for colours in held.chunk_by(|a, b| a.item == b.item).filter(|colours| colours.len() > 1) {
            let place = &mut places[colours[0].item as usize];
            place.colours = colours.iter().map(|entry| entry.colour).collect();
            place.palette = end..end + colours.len() as u32;
            palettes.push(place.palette.clone());
            end = place.palette.end;
        }
        let depth = (uses / shortest).min(numbers.len());
        (Layout { items, primary_end, option_flags, palettes, first_colour, end, depth }, places)
    }

    /// The palette that a colour's flag is in.
    pub(super) fn palette_of(&self, flag: u32) -> usize {
        self.palettes.partition_point(|palette| palette.end <= flag)
    }
}

impl Place {
    /// Adds the flags that an entry tests to `tests`, and what taking it does to the mask `take`.
    pub(super) fn restate(&self, colour: u32, tests: &mut Vec<u32>, take: &mut [Chunk]) {
        if let Some(item) = self.primary {
            tests.push(item.flag);
            node::set(take, item.flag - item.bits);
        }
        if let Some(flag) = self.uncoloured.filter(|_| colour == NO_COLOUR) {
            tests.push(flag);
            node::set(take, flag);
        }
        if let Ok(index) = self.colours.binary_search(&colour) {
            let own = self.palette.start + index as u32;
            tests.push(own);
            node::set_all(take, self.palette.start..own);
            node::set_all(take, own + 1..self.palette.end);
        }
    }
}
