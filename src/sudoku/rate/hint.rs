//! The walk to the solution, step by step and in words.

use super::board::Board;
use super::sets::{Bits, Candidate, Cells};
use super::step::{Effect, Step};
use super::words::{Words, cell, index};
use super::{Rating, drawing, ladder, only_solution};
use crate::base::error::{Error, Result};
use crate::sudoku::{Cell, Flaw, Grid, Symbols};
use std::fmt;

/// The steps that solve a puzzle, each the easiest there is, from its clues or from a player's `progress`.
///
/// The player's [mistakes](Walkthrough::mistakes) are set aside first. It is an error if the puzzle is larger
/// than 9x9, or has not exactly one solution.
///
/// ```
/// use turnback::sudoku::{self, Cell};
/// let puzzle = "...24......12...".parse()?;
/// let mut hints = sudoku::hints(&puzzle, Some(&"3..24......12...".parse()?))?;
/// assert_eq!(hints.mistakes()[0].cells(), [Cell::new(0, 0)]);
/// let hint = hints.next().unwrap();
/// println!("{hint}\n{}", hint.drawing());
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn hints(puzzle: &Grid, progress: Option<&Grid>) -> Result<Walkthrough> {
    let solution = only_solution(puzzle)?;
    let mut hints = Walkthrough { board: Board::of(puzzle), solution, mistakes: Vec::new() };
    if let Some(progress) = progress {
        hints.catch_up(puzzle, progress)?;
    }
    Ok(hints)
}

/// The iterator that [`hints`] returns. It ends when the grid is full.
#[derive(Clone, Debug)]
#[must_use]
pub struct Walkthrough {
    board: Board,
    solution: Grid,
    mistakes: Vec<Flaw>,
}

impl Walkthrough {
    /// The cells in which the player's progress departs from the solution. The words do not give it away.
    pub fn mistakes(&self) -> &[Flaw] {
        &self.mistakes
    }

    /// Takes over the player's digits and pencil marks, where they are right.
    fn catch_up(&mut self, puzzle: &Grid, progress: &Grid) -> Result<()> {
        let shape = puzzle.shape();
        if progress.shape() != shape {
            let found = progress.shape();
            return Err(Error::input(format!(
                "the progress has boxes of {found}, and the puzzle of {shape}"
            )));
        }
        for (position, at) in shape.cells().enumerate() {
            let (kept, right) = (progress.permitted(position) as u16, self.answer(index(at)));
            if !kept.has(right.digit()) {
                let message = match (progress.get(at).map(|digit| progress.symbol(digit)), puzzle.get(at)) {
                    (Some(digit), Some(clue)) => {
                        format!("{at} is {digit}, but the clue there is {}", puzzle.symbol(clue))
                    }
                    (Some(digit), None) => format!("the {digit} in {at} is wrong"),
                    (None, _) => format!("the pencil marks of {at} leave out its right digit"),
                };
                self.mistakes.push(Flaw::new(vec![at], message));
            } else if self.board.blanks.has(right.cell()) {
                let struck = (self.board.marks(right.cell()) & !kept).members();
                let struck =
                    Effect::Remove(struck.map(|digit| Candidate::new(right.cell(), digit)).collect());
                self.board.apply(&if kept.is_single() { Effect::Place(right) } else { struck });
            }
        }
        Ok(())
    }

    fn answer(&self, at: usize) -> Candidate {
        Candidate::new(at, usize::from(self.solution.digits()[self.solution.shape().index(cell(at))]) - 1)
    }

    /// Where no technique applies: the solution's digit for a cell with the fewest candidates.
    fn give_away(&self) -> Option<Step> {
        let at = self.board.blanks.members().min_by_key(|&at| self.board.marks(at).size())?;
        let explain = Box::new(move |say: &Words| {
            let text = "No technique up to dynamic forcing chains makes progress here. This is not a deduction: \
                        a search finds that only one digit leads to a solution in";
            (0, format!("{text} {}.", say.with_marks(at)))
        });
        Some(Step { rating: Rating::BEYOND, effect: Effect::Place(self.answer(at)), explain })
    }
}

impl Iterator for Walkthrough {
    type Item = Hint;

    fn next(&mut self) -> Option<Hint> {
        let Step { rating, effect, explain } =
            ladder::next_step(&self.board, u8::MAX).or_else(|| self.give_away())?;
        let (before, symbols) = (self.board.clone(), self.solution.symbols());
        let say = Words { board: &before, symbols };
        let (pattern, mut text) = explain(&say);
        text += if text.ends_with('\n') { "" } else { " " };
        text += &say.conclusion(&effect);
        self.board.apply(&effect);
        Some(Hint { rating, effect, pattern, text, before, symbols })
    }
}

impl std::iter::FusedIterator for Walkthrough {}

/// One step of a solution. It displays as its explanation, whose wording may change between releases.
#[derive(Clone)]
pub struct Hint {
    rating: Rating,
    effect: Effect,
    pattern: Cells,
    text: String,
    before: Board,
    symbols: Symbols,
}

impl Hint {
    /// How hard this step is, and the name of its technique.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cell that it fills, if any, with the digit (from 1).
    pub fn placed(&self) -> Option<(Cell, u8)> {
        self.effect.placed().map(public)
    }

    /// The candidates that it rules out, row by row; not counting those that the placed digit does.
    pub fn removed(&self) -> Vec<(Cell, u8)> {
        let mut removed: Vec<_> =
            self.effect.removed().into_iter().flat_map(|set| set.members()).map(public).collect();
        removed.sort_unstable();
        removed
    }

    /// The cells that the reasoning uses, row by row.
    pub fn cells(&self) -> Vec<Cell> {
        self.pattern.members().map(cell).collect()
    }

    /// The grid before the step, with its cells marked, and a line that explains the marks.
    pub fn drawing(&self) -> String {
        drawing::step(
            &Words { board: &self.before, symbols: self.symbols },
            &self.effect,
            self.pattern,
            self.rating,
        )
    }
}

fn public(candidate: Candidate) -> (Cell, u8) {
    (cell(candidate.cell()), candidate.digit() as u8 + 1)
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hint").field("rating", &self.rating).field("text", &self.text).finish_non_exhaustive()
    }
}
