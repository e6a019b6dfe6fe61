//! The questions about one puzzle. A plain 9x9 goes to `lanes`, and any other to `general`.

use super::general::Walk;
use super::lanes::{Answer, Goal, Lanes};
use super::{Cell, Grid, Verdict};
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
        let Some(digits) = puzzle.classic() else { return Tally::by_learning(puzzle, goal, watch) };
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

    pub(super) fn by_learning(puzzle: &Grid, goal: Goal, watch: &Watch) -> Tally {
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
    let mut tally = Tally::of(puzzle, ANY, options, &watch);
    match tally.stopped {
        Some(end) => watch.finish(None, end),
        None => {
            watch.finish(tally.solutions.pop(), if tally.count == 0 { End::Complete } else { End::Limit })
        }
    }
}

/// For a puzzle without a solution: the clues whose removal alone would give it one.
///
/// If one clue was copied wrongly, it is among them.
pub fn suspects(puzzle: &Grid, options: &Options) -> Outcome<Vec<Cell>> {
    let (watch, shape, mut suspects) = (options.start(), puzzle.shape, Vec::new());
    for clue in (0..shape.area()).filter(|&cell| puzzle.digits[cell] != 0) {
        let permitted = |cell| if cell == clue { shape.all_digits() } else { puzzle.permitted(cell) };
        match Walk::new(&Grid::from_marks(shape, (0..shape.area()).map(permitted).collect())).advance(&watch)
        {
            Ok(is_mended) => suspects.extend(is_mended.then(|| shape.cell(clue))),
            Err(end) => return watch.finish(suspects, end),
        }
    }
    watch.finish(suspects, End::Complete)
}

/// The solutions, one at a time, in lexicographic order: by their cells, row by row.
pub fn list(puzzle: &Grid, options: &Options) -> Solutions {
    let (walk, watch) = (Walk::lexicographic(puzzle), options.start());
    Solutions { puzzle: puzzle.clone(), walk, watch, wanted: options.limit, end: None }
}

/// The iterator that [`list`] returns.
#[must_use]
pub struct Solutions {
    puzzle: Grid,
    walk: Walk,
    watch: Watch,
    wanted: Option<u64>,
    end: Option<End>,
}

impl Solutions {
    /// Why the solutions ran out; `None` until they have.
    pub fn end(&self) -> Option<End> {
        self.end
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        if self.end.is_none() {
            let found = if self.wanted == Some(0) { Err(End::Limit) } else { self.walk.advance(&self.watch) };
            if found == Ok(true) {
                self.wanted = self.wanted.map(|wanted| wanted - 1);
                self.watch.report(self.walk.progress());
                return Some(self.puzzle.with_digits(self.walk.solution()));
            }
            self.end = Some(found.err().unwrap_or(End::Complete));
        }
        None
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
