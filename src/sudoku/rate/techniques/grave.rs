//! The bivalue universal grave: every blank has two candidates, and every digit two places in each unit
//! that lacks it. Taking the other candidate in each cell turns one solution of that into a second.

use super::deadly::{Escape, escapes};
use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::Candidates;
use crate::sudoku::rate::sets::{Bits, which};
use crate::sudoku::rate::size::Size;
use crate::sudoku::rate::step::Step;
use crate::sudoku::rate::words::{Words, list};

/// The lowest-rated use of a grave.
pub(crate) fn find<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    let extras = extras(board)?;
    let mut best: Option<Step<S>> = None;
    escapes(board, &extras, |escape, effect| {
        let tenths = match escape {
            Escape::OneCell => 56,
            Escape::OneDigit | Escape::Locked { .. } => 57,
            Escape::Subset { digits, .. } => 56 + digits.size(),
        };
        if best.as_ref().is_none_or(|best| tenths < best.rating.tenths().into()) {
            let explain = move |say: &Words<S>| {
                let without =
                    |at| format!("no {} in {}", say.digits(extras.digits_in(at), "or"), S::cell(at));
                let danger = format!(
                    "With {}, every blank would have two candidates, and every missing digit two places in \
                     each row, column and box. Such a grid has two solutions or none.",
                    list(extras.cells().members().map(without), "and"),
                );
                escape.explain(say, &extras, (extras.cells(), danger))
            };
            best = Some(Step::new(tenths, "bivalue grave", effect, explain));
        }
    });
    best
}

/// The candidates without which the board would be a grave.
fn extras<S: Size>(board: &Board<S>) -> Option<Candidates<S>> {
    let crowded = board.blanks & !board.cells_with::<2>();
    let mut extras = Candidates::<S>::default();
    for home in S::UNITS {
        for digit in which(board.places_in(home), |places| places.size() > 2).members() {
            match board.cells_for(digit, home) & crowded {
                suspect if suspect.is_empty() => return None,
                suspect if suspect.is_single() => extras[digit] |= suspect,
                _ => {}
            }
        }
    }
    if crowded.is_empty() || extras.cells() != crowded {
        return None;
    }
    let mut rest = board.tally.clone();
    extras.members().for_each(|extra| rest.toggle(board.geometry, extra));
    let is_grave = crowded.members().all(|cell| rest.marks[cell].size() == 2)
        && rest.places.as_ref().iter().flat_map(AsRef::as_ref).all(|places| matches!(places.size(), 0 | 2));
    is_grave.then_some(extras)
}
