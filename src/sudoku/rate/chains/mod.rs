//! Chains: suppose that a candidate is true, or false, and follow what that forces.
//!
//! A true candidate rules out its rivals. A false one forces another where that is the last one left in a
//! cell, or the last place for its digit in a unit. A chain rates more the more statements it rests on.

pub(super) mod alternating;
pub(super) mod forcing;
mod trace;

use super::board::{Board, Tally};
use super::candidates::Candidate;
use super::geometry::Geometry;
use super::sets::Bits;
use super::size::Size;
use super::words::{Words, list};

/// What a chain of this many statements adds to its rating, in tenths.
fn length_tenths(statements: usize) -> usize {
    const LIMITS: [usize; 20] =
        [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048, 3072];
    LIMITS.iter().take_while(|&limit| statements > limit + 2).count()
}

/// Candidates of which exactly one is true: a cell's, or a digit's in a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Cell(u8),
    Digit { digit: u8, home: u8 },
}

impl Choice {
    /// The four that a candidate is part of, its cell's first.
    fn all_of<S: Size>(geometry: &Geometry<S>, candidate: Candidate) -> [Choice; 4] {
        let homes = geometry.homes(candidate.cell());
        let within =
            |kind: usize| Choice::Digit { digit: candidate.digit() as u8, home: homes[kind].0 as u8 };
        [Choice::Cell(candidate.cell() as u8), within(0), within(1), within(2)]
    }

    fn options<S: Size>(self, board: &Board<S>) -> impl Iterator<Item = Candidate> + Clone {
        self.open(&board.tally).members().map(move |option| self.candidate(board.geometry, option))
    }

    /// The digits or places that are still open.
    fn open<S: Size>(self, tally: &Tally<S>) -> u16 {
        match self {
            Choice::Cell(cell) => tally.marks[usize::from(cell)],
            Choice::Digit { digit, home } => tally.places[usize::from(home)][usize::from(digit)],
        }
    }

    fn candidate<S: Size>(self, geometry: &Geometry<S>, option: usize) -> Candidate {
        match self {
            Choice::Cell(cell) => Candidate::new(cell.into(), option),
            Choice::Digit { digit, home } => {
                Candidate::new(geometry.cell_at(home.into(), option), digit.into())
            }
        }
    }
}

/// A false candidate, and the true one that rules it out; `None` if it is only supposed to be false.
type Denial = (Candidate, Option<Candidate>);

/// `r1c7 and r1c8 cannot be 5 (r1c2 has it)`, for denials within one choice.
fn deny<S: Size>(say: &Words<S>, denials: &[Denial]) -> String {
    let why = |&(denied, by): &Denial| match by {
        None => "as supposed".into(),
        Some(by) if by.cell() == denied.cell() => format!("it is {}", say.digit(by.digit())),
        Some(by) => format!("{} has it", S::cell(by.cell())),
    };
    let not = |denial: &Denial| format!("{} ({})", say.digit(denial.0.digit()), why(denial));
    let first = denials[0].0.cell();
    if denials.iter().all(|(denied, _)| denied.cell() == first) {
        return format!("{} cannot be {}", S::cell(first), list(denials.iter().map(not), "or"));
    }
    let clauses = denials.chunk_by(|a, b| why(a) == why(b)).map(|alike| {
        format!(
            "{} cannot be {}",
            list(alike.iter().map(|(denied, _)| S::cell(denied.cell())), "and"),
            not(&alike[0])
        )
    });
    clauses.collect::<Vec<_>>().join(", and ")
}

/// One line of a chain: the denials, and the last option that they leave in a choice.
fn link<S: Size>(say: &Words<S>, denials: &[Denial], choice: Choice, forced: Candidate) -> String {
    let (denials, digit) = (deny(say, denials), say.digit(forced.digit()));
    match choice {
        Choice::Cell(_) => format!("- {denials}, so it must be {digit}.\n"),
        Choice::Digit { home, .. } => {
            format!(
                "- {denials}, so the {digit} of {} must be in {}.\n",
                say.unit(home.into()),
                S::cell(forced.cell())
            )
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn length_counts_the_limits_that_are_exceeded() {
        assert_eq!(
            [4, 6, 7, 8, 10, 11, 14, 18, 19, 130, 131].map(super::length_tenths),
            [0, 0, 1, 1, 2, 3, 3, 4, 5, 10, 11]
        );
    }
}
