//! Singles: a digit with one place left in a unit, or a cell with one digit left.

use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::Candidate;
use crate::sudoku::rate::sets::{Bits, Few, which};
use crate::sudoku::rate::size::Size;
use crate::sudoku::rate::step::{Effect, Reason, Step};
use crate::sudoku::rate::words::Words;
use std::ops::Range;

const IN_BOX: u8 = 12;
const IN_LINE: u8 = 15;

pub(crate) fn last_blank<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    let home = S::UNITS.into_iter().find(|&home| (board.blanks & board.geometry.units[home]).is_single())?;
    let single = hidden_in(board, home)?;
    Some(Step::new(10, "last blank", Effect::Place(single), move |say| {
        let text = format!(
            "Only one cell of {} is blank, and the digit it lacks is {}.",
            say.unit(home),
            say.digit(single.digit())
        );
        (say.board.geometry.units[home], text)
    }))
}

pub(crate) fn hidden_in_box<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    hidden(board, S::BOXES, IN_BOX)
}

pub(crate) fn hidden_in_line<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    hidden(board, S::LINES, IN_LINE)
}

fn hidden<S: Size>(board: &Board<S>, mut units: Range<usize>, tenths: u8) -> Option<Step<S>> {
    let (home, single) = units.find_map(|home| Some((home, hidden_in(board, home)?)))?;
    Some(Step::new(tenths.into(), "hidden single", Effect::Place(single), move |say| {
        explain_hidden(say, home, single)
    }))
}

/// Names few of the digit's copies that, between them, see the unit's other blanks.
fn explain_hidden<S: Size>(say: &Words<S>, home: usize, single: Candidate) -> Reason<S> {
    let (board, digit) = (say.board, say.digit(single.digit()));
    let peers = &board.geometry.peers;
    let (mut open, mut blockers): (S::Cells, S::Cells) =
        ((board.geometry.units[home] & board.blanks).without(single.cell()), Bits::NONE);
    let copies = (0..S::SIDE * S::SIDE).filter(|&at| board.digit(at) == Some(single.digit()));
    while let Some(copy) =
        copies.clone().filter(|&at| peers[at].meets(open)).max_by_key(|&at| (peers[at] & open).size())
    {
        blockers |= Bits::only(copy);
        open &= !peers[copy];
    }
    let copies = match blockers.size() {
        1 => format!("The {digit} in {} rules", say.cells(blockers, "and")),
        _ => format!("The {digit}s in {} rule", say.cells(blockers, "and")),
    };
    let reason = match (blockers.size(), open.size()) {
        (0, _) => format!("Only one blank there still has {digit} as a candidate."),
        (_, 0) => format!("{copies} out every blank there but one."),
        _ => format!(
            "It is no longer a candidate in {}. {copies} out all other blanks but one.",
            say.cells(open, "or")
        ),
    };
    (blockers, format!("Where can {digit} go in {}? {reason}", say.unit(home)))
}

fn hidden_in<S: Size>(board: &Board<S>, home: usize) -> Option<Candidate> {
    let places = board.places_in(home);
    let digit = which(places, Bits::is_single).members().next()?;
    Some(Candidate::new(board.geometry.cell_at(home, places[digit].first()), digit))
}

pub(crate) fn naked<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    let at = board.cells_with::<1>().members().next()?;
    let single = Candidate::new(at, board.marks(at).first());
    Some(Step::new(23, "naked single", Effect::Place(single), move |say| {
        let seen = say.board.digits_seen(at);
        let struck = say.board.geometry.shape.all_digits() as Few & !seen & !say.board.marks(at);
        let reasons =
            [(seen, "Its row, column and box already hold"), (struck, "Its candidates no longer include")];
        let reasons = reasons.iter().filter(|(digits, _)| *digits != 0);
        let reasons: String =
            reasons.map(|(digits, why)| format!("{why} {}. ", say.digits(*digits, "and"))).collect();
        (Bits::NONE, format!("What can go in {}? {reasons}That leaves one digit.", S::cell(at)))
    }))
}

/// Places hidden singles that rate `tenths` or less until none is left. The order makes no difference to the
/// board that results, so a rating that is already this high need not take them step by step.
pub(crate) fn place_all<S: Size>(board: &mut Board<S>, tenths: u8) {
    let units = match tenths {
        IN_LINE.. => S::UNITS,
        IN_BOX.. => S::BOXES,
        _ => return,
    };
    while !board.blanks.is_empty() {
        let blanks = board.blanks;
        for home in units.clone() {
            while let Some(single) = hidden_in(board, home) {
                board.place(single);
            }
        }
        if board.blanks == blanks {
            return;
        }
    }
}
