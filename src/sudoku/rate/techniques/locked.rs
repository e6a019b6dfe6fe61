//! Locked candidates: within one unit a digit can go only where a second unit crosses it, so the rest of
//! that second unit cannot have it. A box points along a line; a line claims the digit from a box.

use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::{Candidate, Candidates};
use crate::sudoku::rate::sets::{Bits, which};
use crate::sudoku::rate::size::Size;
use crate::sudoku::rate::step::{Effect, Reason, Step};
use crate::sudoku::rate::words::Words;
use std::ops::Range;

#[derive(Clone, Copy)]
struct Lock<S: Size> {
    digit: usize,
    home: usize,
    crossing: usize,
    ruled_out: S::Cells,
}

impl<S: Size> Lock<S> {
    fn removed(self) -> Candidates<S> {
        Candidates::block(1 << self.digit, self.ruled_out)
    }

    fn explain(self, say: &Words<S>) -> Reason<S> {
        let places = say.board.cells_for(self.digit, self.home);
        let (digit, home, crossing) = (say.digit(self.digit), say.unit(self.home), say.unit(self.crossing));
        let text = format!(
            "In {home}, the {digit} can go only in {}. Whichever it is, that is the {digit} of {crossing} too, \
             and the rest of the {} cannot have one.",
            say.cells(places, "or"),
            say.kind(self.crossing),
        );
        (places, text)
    }
}

fn find<S: Size>(
    board: &Board<S>,
    homes: Range<usize>,
    use_it: impl Fn(Lock<S>) -> Option<Step<S>>,
) -> Option<Step<S>> {
    let shape = board.geometry.shape;
    let most_shared = shape.box_rows().max(shape.box_columns());
    for home in homes {
        for digit in
            which(board.places_in(home), |places| (2..=most_shared).contains(&places.size())).members()
        {
            let places = board.cells_for(digit, home);
            for crossing in board.geometry.shared_units(places) {
                let ruled_out = board.cells_for(digit, crossing) & !places;
                if !ruled_out.is_empty()
                    && let Some(step) = use_it(Lock { digit, home, crossing, ruled_out })
                {
                    return Some(step);
                }
            }
        }
    }
    None
}

pub(crate) fn pointing<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    find(board, S::BOXES, |lock| Some(removal(lock, 26, "pointing")))
}

pub(crate) fn claiming<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    find(board, S::LINES, |lock| Some(removal(lock, 28, "claiming")))
}

fn removal<S: Size>(lock: Lock<S>, tenths: usize, name: &'static str) -> Step<S> {
    Step::new(tenths, name, Effect::Remove(lock.removed()), move |say| lock.explain(say))
}

pub(crate) fn direct_pointing<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    find(board, S::BOXES, |lock| placement(board, lock, 17, "direct pointing"))
}

pub(crate) fn direct_claiming<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    find(board, S::LINES, |lock| placement(board, lock, 19, "direct claiming"))
}

/// The hidden single that the lock uncovers in another unit of its home's kind.
fn placement<S: Size>(board: &Board<S>, lock: Lock<S>, tenths: usize, name: &'static str) -> Option<Step<S>> {
    let (neighbour, left) = lock.ruled_out.members().find_map(|cell| {
        let (neighbour, _) = board.geometry.homes(cell)[lock.home / S::SIDE];
        let left = board.cells_for(lock.digit, neighbour) & !lock.ruled_out;
        left.is_single().then_some((neighbour, left))
    })?;
    Some(Step::new(
        tenths,
        name,
        Effect::Direct(lock.removed(), Candidate::new(left.first(), lock.digit)),
        move |say| {
            let (pattern, text) = lock.explain(say);
            (
                pattern,
                format!(
                    "{text} That leaves one place for {} in {}.",
                    say.digit(lock.digit),
                    say.unit(neighbour)
                ),
            )
        },
    ))
}
