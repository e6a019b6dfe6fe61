//! Knuth's Algorithm X on the engine: pick an item, and try each option that holds it.

use super::Cover;
use super::partial::{Move, Partial};
use crate::search::{Problem, Verify};

/// Which item the search branches on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pick {
    FirstItem,
    Fewest,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct AlgorithmX {
    pub(super) partial: Partial,
    pub(super) pick: Pick,
}

impl AlgorithmX {
    pub(super) fn new(cover: &Cover, pick: Pick) -> Self {
        AlgorithmX { partial: Partial::new(cover), pick }
    }

    pub(super) fn first_open(&self) -> Option<usize> {
        (0..self.partial.cover.bounds().len()).find(|&item| self.partial.wanted(item).is_some())
    }

    /// The item to branch on, unless this is a solution.
    pub(super) fn item(&self) -> Option<usize> {
        match self.pick {
            Pick::FirstItem => self.first_open(),
            Pick::Fewest => self.partial.fewest(),
        }
    }
}

impl Problem for AlgorithmX {
    /// A move, and the item that it is for.
    type Choice = (Move, usize);
    type Choices = Vec<(Move, usize)>;

    fn choices(&self) -> Self::Choices {
        let Some(item) = self.item() else { return Vec::new() };
        self.partial.branches(item).into_iter().map(|next| (next, item)).collect()
    }

    fn allows(&self, (next, _): &Self::Choice) -> bool {
        self.partial.is_live(next.option())
    }

    fn choose(&mut self, &(next, _): &Self::Choice) {
        self.partial.make(next);
    }

    fn undo(&mut self, _: &Self::Choice) {
        self.partial.undo();
    }

    fn is_solution(&self) -> bool {
        self.first_open().is_none()
    }
}

impl Verify for AlgorithmX {
    /// A valid set of options is a solution only once every other is out, and if none of them was left.
    fn verify(&self) -> bool {
        let (partial, taken) = (&self.partial, self.partial.taken());
        let is_decided = !(0..partial.cover.option_count()).any(|option| partial.is_live(option));
        let was_left = |&option: &usize| partial.moves().any(|made| made == Move::Leave(option));
        is_decided && partial.cover.verify(&taken).is_ok() && !taken.iter().any(was_left)
    }
}
