//! The walk to the solution, step by step and in words.

use super::board::Board;
use super::candidates::Candidate;
use super::sets::Bits;
use super::size::{Large, Size, Small};
use super::step::{Effect, Step};
use super::words::Words;
use super::{Rating, drawing, each_proper, ladder, only_solution};
use crate::base::error::{Error, Result};
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::sudoku::{Cell, Flaw, Grid};
use std::fmt;

/// The steps that solve a puzzle, each the easiest there is, from its clues or from a player's `progress`.
///
/// The player's [mistakes](Walkthrough::mistakes) are set aside first. It is an error if the puzzle is larger
/// than 16x16, or has not exactly one solution.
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
    let solution = only_solution(puzzle, &Options::new())?.expect("nothing stops the search");
    Walkthrough::new(puzzle, solution, progress)
}

/// All the [`hints`] of each puzzle, on several threads. A time-out is each puzzle's own, and leaves the
/// steps found so far.
pub fn hints_many(puzzles: &[Grid], options: &Options) -> Vec<Result<Outcome<Vec<Hint>>>> {
    each_proper(puzzles, options, |puzzle, solution, watch, steps: &mut Vec<Hint>| {
        Ok(Walkthrough::new(puzzle, solution, None)?
            .for_each_within(usize::MAX, watch, |hint| steps.push(hint)))
    })
}

/// The iterator that [`hints`] returns. It ends when the grid is full.
#[derive(Clone, Debug)]
#[must_use]
pub struct Walkthrough {
    walk: AnyWalk,
    mistakes: Vec<Flaw>,
}

#[derive(Clone, Debug)]
enum AnyWalk {
    Small(Box<Walk<Small>>),
    Large(Box<Walk<Large>>),
}

impl Walkthrough {
    /// For a puzzle of a rated size that has only this solution.
    pub(crate) fn new(puzzle: &Grid, solution: Grid, progress: Option<&Grid>) -> Result<Walkthrough> {
        let mut walk = match puzzle.shape.side() <= Small::SIDE {
            true => AnyWalk::Small(Box::new(Walk { board: Board::of(puzzle), solution })),
            false => AnyWalk::Large(Box::new(Walk { board: Board::of(puzzle), solution })),
        };
        let mistakes = progress.map(|progress| match &mut walk {
            AnyWalk::Small(walk) => walk.catch_up(puzzle, progress),
            AnyWalk::Large(walk) => walk.catch_up(puzzle, progress),
        });
        Ok(Walkthrough { mistakes: mistakes.transpose()?.unwrap_or_default(), walk })
    }

    /// The cells in which the player's progress departs from the solution. The words do not give it away.
    pub fn mistakes(&self) -> &[Flaw] {
        &self.mistakes
    }

    /// The next step, unless the grid is full or the watch says stop.
    pub(crate) fn advance(&mut self, watch: &Watch) -> std::result::Result<Option<Hint>, End> {
        watch.check()?;
        match &mut self.walk {
            AnyWalk::Small(walk) => walk.advance(watch),
            AnyWalk::Large(walk) => walk.advance(watch),
        }
    }

    /// Hands on the next steps, `most` at most.
    pub(crate) fn for_each_within(
        &mut self,
        most: usize,
        watch: &Watch,
        mut take: impl FnMut(Hint),
    ) -> std::result::Result<(), End> {
        let mut steps = std::iter::from_fn(|| self.advance(watch).transpose()).take(most);
        steps.try_for_each(|step| step.map(&mut take))
    }
}

impl Iterator for Walkthrough {
    type Item = Hint;

    fn next(&mut self) -> Option<Hint> {
        self.advance(&Options::new().start()).expect("nothing stops the walk")
    }
}

impl std::iter::FusedIterator for Walkthrough {}

#[derive(Clone, Debug)]
struct Walk<S: Size> {
    board: Board<S>,
    solution: Grid,
}

impl<S: Size> Walk<S> {
    /// Takes over the player's digits and pencil marks, where they are right, and returns the rest.
    fn catch_up(&mut self, puzzle: &Grid, progress: &Grid) -> Result<Vec<Flaw>> {
        let (shape, mut mistakes) = (puzzle.shape(), Vec::new());
        if progress.shape() != shape {
            let found = progress.shape();
            return Err(Error::input(format!(
                "the progress has boxes of {found}, and the puzzle of {shape}"
            )));
        }
        for (position, at) in shape.cells().enumerate() {
            let (kept, right) = (progress.permitted(position) as u16, self.answer(S::index(at)));
            if !kept.has(right.digit()) {
                let message = match (progress.get(at).map(|digit| progress.symbol(digit)), puzzle.get(at)) {
                    (Some(digit), Some(clue)) => {
                        format!("{at} is {digit}, but the clue there is {}", puzzle.symbol(clue))
                    }
                    (Some(digit), None) => format!("the {digit} in {at} is wrong"),
                    (None, _) => format!("the pencil marks of {at} leave out its right digit"),
                };
                mistakes.push(Flaw::new(vec![at], message));
            } else if self.board.blanks.has(right.cell()) {
                let struck = (self.board.marks(right.cell()) & !kept).members();
                let struck =
                    Effect::Remove(struck.map(|digit| Candidate::new(right.cell(), digit)).collect());
                self.board.apply(&if kept.is_single() { Effect::Place(right) } else { struck });
            }
        }
        Ok(mistakes)
    }

    fn answer(&self, at: usize) -> Candidate {
        Candidate::new(at, usize::from(self.solution.digits[self.solution.shape.index(S::cell(at))]) - 1)
    }

    /// Where no technique applies: the solution's digit for a cell with the fewest candidates.
    fn give_away(&self) -> Option<Step<S>> {
        let at = self.board.blanks.members().min_by_key(|&at| self.board.marks(at).size())?;
        let explain = Box::new(move |say: &Words<S>| {
            let text = "No technique up to dynamic forcing chains makes progress here. This is not a deduction: \
                        a search finds that only one digit leads to a solution in";
            (S::Cells::NONE, format!("{text} {}.", say.with_marks(at)))
        });
        Some(Step { rating: Rating::BEYOND, effect: Effect::Place(self.answer(at)), explain })
    }

    fn advance(&mut self, watch: &Watch) -> std::result::Result<Option<Hint>, End> {
        let step = ladder::next_step(&self.board, u8::MAX, watch)?.or_else(|| self.give_away());
        let Some(Step { rating, effect, explain }) = step else { return Ok(None) };
        let say = Words { board: &self.board, symbols: self.solution.symbols };
        let (pattern, mut text) = explain(&say);
        text += if text.ends_with('\n') { "" } else { " " };
        text += &say.conclusion(&effect);
        let public = |candidate: Candidate| (S::cell(candidate.cell()), candidate.digit() as u8 + 1);
        let mut removed: Vec<_> =
            effect.removed().into_iter().flat_map(|set| set.members()).map(public).collect();
        removed.sort_unstable();
        let (placed, cells) = (effect.placed().map(public), pattern.members().map(S::cell).collect());
        let before = self.board.to_grid(say.symbols);
        self.board.apply(&effect);
        Ok(Some(Hint { rating, placed, removed, cells, text, before }))
    }
}

/// One step of a solution. It displays as its explanation, whose wording may change between releases.
#[derive(Clone)]
pub struct Hint {
    rating: Rating,
    placed: Option<(Cell, u8)>,
    removed: Vec<(Cell, u8)>,
    cells: Vec<Cell>,
    text: String,
    before: Grid,
}

impl Hint {
    /// How hard this step is, and the name of its technique.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cell that it fills, if any, with the digit (from 1).
    pub fn placed(&self) -> Option<(Cell, u8)> {
        self.placed
    }

    /// The candidates that it rules out, row by row; not counting those that the placed digit does.
    pub fn removed(&self) -> Vec<(Cell, u8)> {
        self.removed.clone()
    }

    /// The cells that the reasoning uses, row by row.
    pub fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    /// The grid before the step, with its cells marked, and a line that explains the marks.
    pub fn drawing(&self) -> String {
        drawing::step(&self.before, self)
    }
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
