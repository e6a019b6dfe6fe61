//! What unique rectangles and the bivalue grave share: a pattern of candidates that, left alone, would
//! give the puzzle two solutions or none. So one of the extra candidates in its cells is true, and there
//! are four ways to use that.

use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::Candidates;
use crate::sudoku::rate::sets::{Bits, Few, find_tight};
use crate::sudoku::rate::size::Size;
use crate::sudoku::rate::step::{Effect, Reason};
use crate::sudoku::rate::words::{Words, list, number};

/// A way to use the extra candidates. Players call them types 1 to 4, in this order.
#[derive(Clone, Copy)]
pub(super) enum Escape<S: Size> {
    /// They are all in one cell.
    OneCell,
    /// They are all one digit.
    OneDigit,
    /// They act as one cell of a naked subset.
    Subset { home: usize, others: S::Cells, digits: Few },
    /// They are in two cells, one of which must hold another digit.
    Locked { home: usize, digit: usize },
}

/// Offers `use_it` each escape that removes something.
pub(super) fn escapes<S: Size>(
    board: &Board<S>,
    extras: &Candidates<S>,
    mut use_it: impl FnMut(Escape<S>, Effect<S>),
) {
    let (holders, digits) = (extras.cells(), extras.digits());
    let mut offer = |escape, ruled_out| {
        if let Some(effect) = Effect::remove(board, ruled_out) {
            use_it(escape, effect);
        }
    };
    if holders.is_single() {
        return offer(Escape::OneCell, Candidates::block(!digits, holders));
    } else if digits.is_single() {
        offer(Escape::OneDigit, Candidates::block(digits, board.geometry.common_peers(holders)));
    }
    for home in board.geometry.shared_units(holders) {
        if holders.size() == 2 {
            for digit in
                (0..S::SIDE).filter(|&digit| !digits.has(digit) && board.cells_for(digit, home) == holders)
            {
                offer(
                    Escape::Locked { home, digit },
                    Candidates::block(!(1 << digit), holders).without(extras),
                );
            }
        }
        // The first holder stands for all of them.
        let (_, first) = board.geometry.homes(holders.first())[home / S::SIDE];
        let mut marks = board.marks_in(home);
        (0..S::SIDE)
            .filter(|&place| holders.has(board.geometry.cell_at(home, place)))
            .for_each(|place| marks[place] = 0);
        marks[first] = digits;
        let rest = board.geometry.units[home] & board.blanks & !holders;
        for size in digits.size().max(2)..=rest.size() {
            find_tight(&marks, size, |places, digits| {
                let others = board.geometry.cells_at(home, places) & rest;
                if places.has(first) {
                    offer(Escape::Subset { home, others, digits }, Candidates::block(digits, rest & !others));
                }
                None::<()>
            });
        }
    }
}

impl<S: Size> Escape<S> {
    /// Goes on from `danger`, which says what the pattern would do without the extras.
    pub(super) fn explain(
        self,
        say: &Words<S>,
        extras: &Candidates<S>,
        (pattern, danger): Reason<S>,
    ) -> Reason<S> {
        let holders = extras.cells();
        let ways = holders.members().map(|at| {
            let digits = extras.digits_in(at);
            format!("{} must be {}", S::cell(at), say.digits(digits, "or"))
        });
        let text = format!(
            "{danger} The puzzle has exactly one solution, so {}.",
            ways.collect::<Vec<_>>().join(", or else ")
        );
        match self {
            Escape::OneCell => (pattern, text),
            Escape::OneDigit => {
                let digit = say.digits(extras.digits(), "or");
                (pattern, format!("{text} A cell that sees each of those cannot be {digit}."))
            }
            Escape::Subset { home, others, digits } => {
                let text = format!(
                    "{text} Whichever cell does so joins {} in using up the {} digits {} in {}, which leaves none of \
                     them for the rest of the {}.",
                    list(others.members().map(|other| say.with_marks(other)), "and"),
                    number(digits.size()),
                    say.digits(digits, "and"),
                    say.unit(home),
                    say.kind(home),
                );
                (pattern | others, text)
            }
            Escape::Locked { home, digit } => {
                let (digit, home) = (say.digit(digit), say.unit(home));
                (
                    pattern,
                    format!(
                        "{text} The other of the two must be {digit}, which has no other place in {home}."
                    ),
                )
            }
        }
    }
}
