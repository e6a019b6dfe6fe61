//! The questions about one puzzle. A plain 9x9 goes to `lanes`, one with pencil marks to the solver for variants,
//! and any other to `general`.

use super::general::Walk;
use super::lanes::{Answer, Goal, Lanes};
use super::variant::InOrder;
use super::{Cell, Grid, Shape, Variant, Verdict};
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome, Stats};

/// What a search of one puzzle came to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) count: u64,
    /// The first two solutions, if they were wanted.
    pub(crate) solutions: Vec<Grid>,
    pub(crate) stopped: Option<End>,
    /// The cost, where the puzzle was searched by itself.
    pub(crate) stats: Option<Stats>,
}

impl Tally {
    /// Searches on one thread, until `watch` or the goal's limit says stop.
    pub(super) fn of(puzzle: &Grid, goal: Goal, options: &Options, watch: &Watch) -> Tally {
        let Some(digits) = puzzle.classic() else {
            return Tally::without_lanes(puzzle, goal, options, watch);
        };
        let (mut lanes, mut answers) = (Lanes::new(options.vector_level()), Vec::new());
        lanes.solve(&[*digits], goal, watch, &mut answers);
        Tally::from_lanes(puzzle, goal, &answers[0])
    }

    pub(super) fn from_lanes(puzzle: &Grid, goal: Goal, answer: &Answer) -> Tally {
        let found = if goal.solutions { answer.count.min(2) as usize } else { 0 };
        let solutions = [&answer.solution, &answer.other][..found]
            .iter()
            .map(|&digits| puzzle.with_digits(digits))
            .collect();
        Tally { count: answer.count, solutions, stopped: answer.stopped, stats: None }
    }

    pub(super) fn without_lanes(puzzle: &Grid, goal: Goal, options: &Options, watch: &Watch) -> Tally {
        if puzzle.shape == Shape::CLASSIC {
            let (puzzle, options) = (Variant::new(puzzle.clone()), options.clone().threads(1));
            return Tally::by_propagation(&puzzle, goal, &options, watch);
        }
        let (mut walk, mut tally) = (Walk::new(puzzle), Tally::default());
        while goal.limit != Some(tally.count) {
            match walk.advance(watch) {
                Ok(true) => tally.count += 1,
                ended => return Tally { stopped: ended.err(), ..tally },
            }
            if goal.solutions && tally.count <= 2 {
                tally.solutions.push(puzzle.with_digits(walk.solution()));
            }
        }
        tally
    }

    pub(crate) fn counted(Outcome { found, end, stats }: Outcome<u128>) -> Tally {
        let count = u64::try_from(found).expect("solutions are found one at a time");
        Tally { count, solutions: Vec::new(), stopped: end.is_partial().then_some(end), stats: Some(stats) }
    }

    pub(super) fn outcome(self, watch: &Watch) -> Outcome<Verdict> {
        let end = self.stopped.unwrap_or(End::Complete);
        watch.finish(self.verdict(), end)
    }

    /// The outcome of a search for one solution.
    pub(super) fn first(mut self, watch: &Watch) -> Outcome<Option<Grid>> {
        match self.stopped {
            Some(end) => watch.finish(None, end),
            None => {
                watch.finish(self.solutions.pop(), if self.count == 0 { End::Complete } else { End::Limit })
            }
        }
    }

    /// The verdict of a search for two solutions.
    pub(crate) fn verdict(self) -> Verdict {
        let mut solutions = self.solutions.into_iter();
        match (self.stopped, solutions.next(), solutions.next()) {
            (Some(_), ..) => Verdict::Undecided,
            (None, None, _) => Verdict::None,
            (None, Some(only), None) => Verdict::Unique(only),
            (None, Some(first), Some(second)) => Verdict::Multiple(first, second),
        }
    }
}

impl Goal {
    pub(crate) const fn counting(limit: Option<u64>) -> Goal {
        Goal { limit, solutions: false, timeout: None }
    }
}

pub(crate) const PROOF: Goal = Goal { solutions: true, ..Goal::counting(Some(2)) };
pub(crate) const ANY: Goal = Goal { limit: Some(1), ..PROOF };

/// Solves a puzzle, and proves that the solution is the only one or finds a second.
///
/// ```
/// use turnback::{Options, sudoku::{self, Verdict}};
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let Verdict::Unique(solution) = sudoku::solve(&puzzle.parse()?, &Options::new()).found else {
///     panic!("this puzzle has one solution")
/// };
/// assert!(solution.to_string().starts_with("534678912"));
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn solve(puzzle: &Grid, options: &Options) -> Outcome<Verdict> {
    let watch = options.start();
    Tally::of(puzzle, PROOF, options, &watch).outcome(&watch)
}

/// Finds one solution, without asking whether there are more.
pub fn solve_any(puzzle: &Grid, options: &Options) -> Outcome<Option<Grid>> {
    let watch = options.start();
    Tally::of(puzzle, ANY, options, &watch).first(&watch)
}

/// For a puzzle without a solution: the clues whose removal alone would give it one.
///
/// If one clue was copied wrongly, it is among them.
pub fn suspects(puzzle: &Grid, options: &Options) -> Outcome<Vec<Cell>> {
    let watch = options.start();
    clues_that_mend(puzzle, &watch, |marks| Walk::new(&Grid::from_marks(puzzle.shape, marks)).advance(&watch))
}

/// `is_solvable` is asked about the puzzle without each clue in turn, as pencil marks.
pub(super) fn clues_that_mend(
    puzzle: &Grid,
    watch: &Watch,
    mut is_solvable: impl FnMut(Vec<u32>) -> Result<bool, End>,
) -> Outcome<Vec<Cell>> {
    let (shape, mut suspects) = (puzzle.shape, Vec::new());
    for clue in (0..shape.area()).filter(|&cell| puzzle.digits[cell] != 0) {
        let permitted = |cell| if cell == clue { shape.all_digits() } else { puzzle.permitted(cell) };
        match is_solvable((0..shape.area()).map(permitted).collect()) {
            Ok(is_mended) => suspects.extend(is_mended.then(|| shape.cell(clue))),
            Err(end) => return watch.finish(suspects, end),
        }
    }
    watch.finish(suspects, End::Complete)
}

/// The solutions, one at a time, in lexicographic order: by their cells, row by row.
pub fn list(puzzle: &Grid, options: &Options) -> Solutions {
    Solutions::new(puzzle, Source::Classic(Box::new(Walk::lexicographic(puzzle))), options)
}

pub(super) enum Source {
    Classic(Box<Walk>),
    Variant(Box<InOrder>),
}

/// The iterator that [`list`] and [`Variant::list`](super::Variant::list) return.
#[must_use]
pub struct Solutions {
    puzzle: Grid,
    source: Source,
    watch: Watch,
    wanted: Option<u64>,
    end: Option<End>,
}

impl Solutions {
    pub(super) fn new(puzzle: &Grid, source: Source, options: &Options) -> Solutions {
        Solutions { puzzle: puzzle.clone(), source, watch: options.start(), wanted: options.limit, end: None }
    }

    fn advance(&mut self) -> Result<Grid, End> {
        self.wanted = self.wanted.map(|wanted| wanted.checked_sub(1).ok_or(End::Limit)).transpose()?;
        let next = match &mut self.source {
            Source::Variant(order) => order.next(&self.watch)?.map(|digits| self.puzzle.with_digits(&digits)),
            Source::Classic(walk) => walk.advance(&self.watch)?.then(|| {
                self.watch.report(walk.progress());
                self.puzzle.with_digits(walk.solution())
            }),
        };
        next.ok_or(End::Complete)
    }

    /// Why the solutions ran out; `None` until they have.
    pub fn end(&self) -> Option<End> {
        self.end
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        if self.end.is_some() {
            return None;
        }
        self.advance().inspect_err(|&end| self.end = Some(end)).ok()
    }
}

impl std::iter::FusedIterator for Solutions {}

impl std::fmt::Debug for Solutions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solutions")
            .field("puzzle", &self.puzzle)
            .field("end", &self.end)
            .finish_non_exhaustive()
    }
}
