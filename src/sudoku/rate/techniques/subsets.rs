//! Subsets: as many cells of a unit as digits, tied to each other. In a naked subset the cells have no
//! other digits; in a hidden one the digits have no other cells.

use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::{Candidate, Candidates};
use crate::sudoku::rate::sets::{Bits, Few, find_tight, which};
use crate::sudoku::rate::size::Size;
use crate::sudoku::rate::step::{Effect, Step};
use crate::sudoku::rate::words::{Words, number};

pub(crate) fn naked<S: Size, const SIZE: usize>(board: &Board<S>) -> Option<Step<S>> {
    let (tenths, name) = [(30, "naked pair"), (36, "naked triple"), (50, "naked quad")][SIZE - 2];
    units_with(board, 2 * SIZE).find_map(|home| {
        find_tight(&board.marks_in(home), SIZE, |places, digits| {
            let subset = board.geometry.cells_at(home, places);
            let effect =
                Effect::remove(board, Candidates::block(digits, board.geometry.units[home] & !subset))?;
            Some(Step::new(tenths, name, effect, move |say| {
                let text = format!(
                    "In {}, {} can hold only {}. These {count} cells use up these {count} digits, \
                     which leaves none of them for the rest of the {}.",
                    say.unit(home),
                    say.cells(subset, "and"),
                    say.digits(digits, "and"),
                    say.kind(home),
                    count = number(SIZE),
                );
                (subset, text)
            }))
        })
    })
}

pub(crate) fn hidden<S: Size, const SIZE: usize>(board: &Board<S>) -> Option<Step<S>> {
    let (tenths, name) = [(34, "hidden pair"), (40, "hidden triple"), (54, "hidden quad")][SIZE - 2];
    units_with(board, 2 * SIZE + 1).find_map(|home| {
        find_tight(board.places_in(home), SIZE, |digits, places| {
            let subset = board.geometry.cells_at(home, places);
            let effect = Effect::remove(board, Candidates::block(!digits, subset))?;
            Some(Step::new(tenths, name, effect, move |say| {
                (subset, explain_hidden(say, home, digits, subset))
            }))
        })
    })
}

/// A hidden subset that leaves another digit one place in the same unit.
pub(crate) fn direct_hidden<S: Size, const SIZE: usize>(board: &Board<S>) -> Option<Step<S>> {
    let (tenths, name) = [(20, "direct hidden pair"), (25, "direct hidden triple")][SIZE - 2];
    units_with(board, SIZE + 1).find_map(|home| {
        let all_places = board.places_in(home);
        find_tight(all_places, SIZE, |digits, places| {
            let digit = which(all_places, |others| (others & !places).is_single()).members().next()?;
            let cell = board.geometry.cell_at(home, (all_places[digit] & !places).first());
            let subset = board.geometry.cells_at(home, places);
            let removed = Candidates::block(!digits, subset) & board.candidates;
            Some(Step::new(tenths, name, Effect::Direct(removed, Candidate::new(cell, digit)), move |say| {
                let text = explain_hidden(say, home, digits, subset);
                (
                    subset,
                    format!(
                        "{text} That leaves one place for {} in the {}.",
                        say.digit(digit),
                        say.kind(home)
                    ),
                )
            }))
        })
    })
}

/// The units with at least this many blanks. A subset's other cells form a subset of the other kind, with
/// the same effect, so in a unit with fewer blanks an easier technique has done the work.
fn units_with<S: Size>(board: &Board<S>, blanks: usize) -> impl Iterator<Item = usize> {
    S::UNITS.filter(move |&home| {
        board.places_in(home).as_ref().iter().fold(0, |all, places| all | places).size() >= blanks
    })
}

fn explain_hidden<S: Size>(say: &Words<S>, home: usize, digits: Few, subset: S::Cells) -> String {
    format!(
        "In {}, the digits {} can go only in {}. These {count} digits fill these {count} cells, \
         which leaves no room there for any other.",
        say.unit(home),
        say.digits(digits, "and"),
        say.cells(subset, "and"),
        count = number(digits.size()),
    )
}
