//! A partial solution, changed in place: which options are still live, and what each item still needs.
//!
//! A move removes the options that it rules out and writes them on a trail, from which `undo` brings them
//! back. That is all that dancing links do. Memory and the time of a whole descent are linear in the entries.

use super::lists::Lists;
use super::problem::{Bounds, Cover, Entry, NO_COLOUR};
use std::sync::Arc;

/// A decision on one option, by its number from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Move {
    /// The option is in the solution.
    Take(usize),
    /// The option is not.
    Leave(usize),
}

impl Move {
    pub(super) fn option(self) -> usize {
        let (Move::Take(option) | Move::Leave(option)) = self;
        option
    }
}

#[derive(Clone, Debug)]
pub(super) struct Partial {
    pub(super) cover: Cover,
    /// For each item, the options that hold it, with the colour that each gives it.
    columns: Arc<Lists<(u32, u32)>>,
    is_live: Vec<bool>,
    /// For each item, how many live options hold it.
    counts: Vec<u32>,
    /// For each item, how many options that were taken hold it.
    uses: Vec<u32>,
    trail: Vec<u32>,
    /// Each with the length of the trail before it.
    moves: Vec<(Move, usize)>,
}

/// Two partial solutions of one problem are equal if the same moves made them.
impl PartialEq for Partial {
    fn eq(&self, other: &Self) -> bool {
        (&self.moves, &self.is_live, &self.counts, &self.uses)
            == (&other.moves, &other.is_live, &other.counts, &other.uses)
    }
}

impl Partial {
    pub(super) fn new(cover: &Cover) -> Self {
        let (items, mut is_live) = (cover.bounds().len(), vec![true; cover.option_count()]);
        cover.idle_options().for_each(|option| is_live[option] = false);
        let live = cover.options().iter().zip(0..).filter(|&(_, option)| is_live[option as usize]);
        let entries = live.flat_map(|(entries, option)| {
            entries.iter().map(move |entry| (entry.item as usize, (option, entry.colour)))
        });
        let columns = Arc::new(Lists::grouped(items, entries));
        let counts = columns.iter().map(|column| column.len() as u32).collect();
        let (uses, trail, moves) = (vec![0; items], Vec::new(), Vec::new());
        Partial { cover: cover.clone(), columns, is_live, counts, uses, trail, moves }
    }

    /// Makes a move. Only an audit makes one on an option that is not live.
    pub(super) fn make(&mut self, chosen: Move) {
        let Partial { cover, columns, is_live, counts, uses, trail, moves } = self;
        moves.push((chosen, trail.len()));
        let mut remove = |option: u32| {
            if std::mem::take(&mut is_live[option as usize]) {
                trail.push(option);
                cover.options()[option as usize].iter().for_each(|entry| counts[entry.item as usize] -= 1);
            }
        };
        remove(chosen.option() as u32);
        let Move::Take(option) = chosen else { return };
        for &Entry { item, colour } in &cover.options()[option] {
            let item = item as usize;
            uses[item] += 1;
            if uses[item] == cover.bounds()[item].map_or(1, |bounds| bounds.most) {
                let clashing = columns[item].iter().filter(|other| colour == NO_COLOUR || other.1 != colour);
                clashing.for_each(|other| remove(other.0));
            }
        }
    }

    /// Takes back moves and makes others, until these are the ones made.
    pub(super) fn follow(&mut self, moves: &[Move]) {
        let shared = self.moves().zip(moves).take_while(|(made, next)| made == *next).count();
        (shared..self.moves.len()).for_each(|_| self.undo());
        moves[shared..].iter().for_each(|&next| self.make(next));
    }

    /// Takes back the latest move.
    pub(super) fn undo(&mut self) {
        let Partial { cover, is_live, counts, uses, trail, moves, .. } = self;
        let Some((chosen, before)) = moves.pop() else { return };
        for option in trail.drain(before..) {
            is_live[option as usize] = true;
            cover.options()[option as usize].iter().for_each(|entry| counts[entry.item as usize] += 1);
        }
        if let Move::Take(option) = chosen {
            cover.options()[option].iter().for_each(|entry| uses[entry.item as usize] -= 1);
        }
    }

    pub(super) fn moves(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator {
        self.moves.iter().map(|made| made.0)
    }

    /// The options that were taken, ascending.
    pub(super) fn taken(&self) -> Vec<usize> {
        let taken = self.moves().filter(|made| matches!(made, Move::Take(_)));
        let mut taken: Vec<usize> = taken.map(Move::option).collect();
        taken.sort_unstable();
        taken
    }

    /// The options that the latest move removed, its own among them.
    pub(super) fn removed(&self) -> &[u32] {
        &self.trail[self.moves.last().map_or(0, |made| made.1)..]
    }

    /// How many options the moves have removed.
    pub(super) fn out(&self) -> usize {
        self.trail.len()
    }

    /// The move that removed an option which is out, unless it was never live.
    pub(super) fn remover(&self, option: usize) -> Option<Move> {
        let at = self.trail.iter().position(|&removed| removed as usize == option)?;
        Some(self.moves[self.moves.partition_point(|made| made.1 <= at) - 1].0)
    }

    /// How many options that were taken hold an item.
    pub(super) fn uses(&self, item: usize) -> u32 {
        self.uses[item]
    }

    pub(super) fn is_live(&self, option: usize) -> bool {
        self.is_live[option]
    }

    /// The options that hold an item, live or not.
    pub(super) fn column(&self, item: usize) -> impl Iterator<Item = usize> {
        self.columns[item].iter().map(|&(option, _)| option as usize)
    }

    pub(super) fn live_column(&self, item: usize) -> impl Iterator<Item = usize> {
        self.column(item).filter(|&option| self.is_live[option])
    }

    pub(super) fn count(&self, item: usize) -> u32 {
        self.counts[item]
    }

    /// How many more times an open item must and may be held. An item is open if it is primary, and
    /// is short of its lower bound or has a live option.
    #[inline]
    pub(super) fn wanted(&self, item: usize) -> Option<Bounds> {
        let (bounds, uses) = (self.cover.bounds()[item]?, self.uses[item]);
        let least = bounds.least.saturating_sub(uses);
        (least > 0 || self.counts[item] > 0)
            .then_some(Bounds { least, most: bounds.most.saturating_sub(uses) })
    }

    /// In how many ways an open item can go on, by which of its options is the first to be taken. If it
    /// needs three more, the last two cannot be the first; if it needs none, to take none is a way.
    #[inline]
    pub(super) fn ways(&self, item: usize) -> Option<u32> {
        Some((self.counts[item] + 1).saturating_sub(self.wanted(item)?.least))
    }

    /// The open item with the fewest ways, and the first of those.
    pub(super) fn fewest(&self) -> Option<usize> {
        (0..self.counts.len()).filter_map(|item| Some((self.ways(item)?, item))).min().map(|(_, item)| item)
    }

    /// The moves that divide the search at an open item: for an item that is held exactly once, to take
    /// each of its options, live or not; for any other, to take or to leave its first live one.
    pub(super) fn branches(&self, item: usize) -> Vec<Move> {
        if self.cover.bounds()[item] == Some(Bounds::ONCE) {
            return self.column(item).map(Move::Take).collect();
        }
        let first = self.live_column(item).take(1);
        let moves = first.flat_map(|option| [Move::Take(option), Move::Leave(option)]);
        moves.take(self.ways(item).unwrap_or(0) as usize).collect()
    }
}
