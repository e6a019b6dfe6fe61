//! One deduction: what it changes, what it rates, and why it holds.

use super::Rating;
use super::board::Board;
use super::candidates::{Candidate, Candidates};
use super::size::Size;
use super::words::Words;

#[derive(Clone)]
pub(super) enum Effect<S: Size> {
    Place(Candidate),
    Remove(Candidates<S>),
    /// A removal, and the hidden single that it uncovers.
    Direct(Candidates<S>, Candidate),
}

impl<S: Size> Effect<S> {
    pub(super) fn placed(&self) -> Option<Candidate> {
        match self {
            Effect::Place(placed) | Effect::Direct(_, placed) => Some(*placed),
            Effect::Remove(_) => None,
        }
    }

    pub(super) fn removed(&self) -> Option<&Candidates<S>> {
        match self {
            Effect::Remove(removed) | Effect::Direct(removed, _) => Some(removed),
            Effect::Place(_) => None,
        }
    }

    /// The removal of those of the `ruled_out` that are still candidates, if any is.
    pub(super) fn remove(board: &Board<S>, ruled_out: Candidates<S>) -> Option<Effect<S>> {
        let removed = ruled_out & board.candidates;
        (!removed.is_empty()).then_some(Effect::Remove(removed))
    }
}

/// Why a step holds: the cells of its pattern, and the reasoning up to the conclusion.
pub(super) type Reason<S> = (<S as Size>::Cells, String);

type Explain<S> = Box<dyn Fn(&Words<S>) -> Reason<S>>;

pub(crate) struct Step<S: Size> {
    pub(super) rating: Rating,
    pub(super) effect: Effect<S>,
    /// Only a hint calls this, on the board as it was before the step; a rating needs no words.
    pub(super) explain: Explain<S>,
}

impl<S: Size> Step<S> {
    pub(super) fn new(
        tenths: usize,
        technique: &'static str,
        effect: Effect<S>,
        explain: impl Fn(&Words<S>) -> Reason<S> + 'static,
    ) -> Step<S> {
        Step { rating: Rating::new(tenths as u8, technique), effect, explain: Box::new(explain) }
    }
}
