//! The questions about a variant. One without rules goes to the classic solvers.

use super::Variant;
use super::solver::{InOrder, Quota, Solver};
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::base::parallel;
use crate::sudoku::lanes::Goal;
use crate::sudoku::solve::{ANY, PROOF, Source, Tally};
use crate::sudoku::{self, Cell, Flaw, Grid, Shape, Solutions, Verdict};

impl Variant {
    /// Solves the puzzle, and proves that the solution is the only one or finds a second.
    ///
    /// A hard puzzle uses every thread. The answer does not depend on their number.
    ///
    /// ```
    /// use turnback::Options;
    /// use turnback::sudoku::{Cell, Rule, Variant, Verdict};
    /// let thermo = Rule::Thermo((0..4).map(|column| Cell::new(0, column)).collect());
    /// let puzzle = Variant::new("....3.....4..3.1".parse()?).with(thermo)?;
    /// let solution = "1234341221434321".parse()?;
    /// assert_eq!(puzzle.solve(&Options::new()).found, Verdict::Unique(solution));
    /// # Ok::<(), turnback::Error>(())
    /// ```
    pub fn solve(&self, options: &Options) -> Outcome<Verdict> {
        let watch = options.start();
        self.search(PROOF, options, &watch).outcome(&watch)
    }

    /// [`solve`](Self::solve) for each puzzle, on several threads. A time-out is each puzzle's own.
    pub fn solve_many(puzzles: &[Variant], options: &Options) -> Vec<Outcome<Verdict>> {
        let grids = Vec::from_iter(puzzles.iter().filter_map(Variant::as_classic).cloned());
        let mut classic = sudoku::solve_many(&grids, options).into_iter();
        let (alone, mut solved) = (options.clone().threads(1), Vec::new());
        let others = puzzles.iter().filter(|puzzle| puzzle.as_classic().is_none());
        let keep = |outcome| {
            solved.push(outcome);
            Ok::<(), std::convert::Infallible>(())
        };
        let solve = |_: &mut (), puzzle: &Variant| puzzle.solve(&alone);
        let Ok(()) = parallel::ordered(options.thread_count(), others, || (), solve, keep);
        let mut solved = solved.into_iter();
        let next =
            |puzzle: &Variant| if puzzle.as_classic().is_some() { classic.next() } else { solved.next() };
        puzzles.iter().filter_map(next).collect()
    }

    /// Finds one solution, without asking whether there are more.
    pub fn solve_any(&self, options: &Options) -> Outcome<Option<Grid>> {
        let watch = options.start();
        self.search(ANY, options, &watch).first(&watch)
    }

    /// Counts the solutions, on several threads if that takes long.
    pub fn count(&self, options: &Options) -> Outcome<u128> {
        if self.rules.is_empty() {
            return sudoku::count(&self.grid, options);
        }
        let watch = options.start();
        let Tally { count, stopped, .. } = self.search(Goal::counting(options.limit), options, &watch);
        let end = if options.limit == Some(count) { End::Limit } else { stopped.unwrap_or(End::Complete) };
        watch.finish(count.into(), end)
    }

    /// The solutions, one at a time, in lexicographic order: by their cells, row by row.
    pub fn list(&self, options: &Options) -> Solutions {
        if self.rules.is_empty() {
            return sudoku::list(&self.grid, options);
        }
        Solutions::new(&self.grid, Source::Variant(Box::new(InOrder::new(self, options))), options)
    }

    /// For each cell, row by row, the digits that it holds in some solution; none if there is no solution.
    ///
    /// A search that gives up returns the digits that it has seen so far.
    pub fn candidates(&self, options: &Options) -> Outcome<Vec<Vec<u8>>> {
        if self.rules.is_empty() && self.grid.shape != Shape::CLASSIC {
            return sudoku::candidates(&self.grid, options);
        }
        let (watch, mut solver) = (options.start(), Solver::new(self, options.vector_level()));
        sudoku::candidates::gather(&self.grid, &watch, |marks, unseen, wanted| {
            solver.prefer(unseen);
            let (harvest, stopped) = solver.search(marks, Quota::keeping(wanted), options, &watch);
            stopped.map_or(Ok(harvest.solutions), Err)
        })
    }

    /// For a puzzle without a solution: the clues whose removal alone would give it one.
    pub fn suspects(&self, options: &Options) -> Outcome<Vec<Cell>> {
        if self.rules.is_empty() {
            return sudoku::suspects(&self.grid, options);
        }
        let (watch, blank) =
            (options.start(), Variant { grid: Grid::empty(self.grid.shape), ..self.clone() });
        let mut solver = Solver::new(&blank, options.vector_level());
        sudoku::solve::clues_that_mend(&self.grid, &watch, |marks| {
            let (harvest, stopped) = solver.search(&marks, Quota::keeping(1), options, &watch);
            stopped.map_or(Ok(harvest.count > 0), Err)
        })
    }

    /// Why this puzzle, whose verdict is given, is not known to be a proper one; in words that name cells.
    pub fn reason(&self, verdict: &Verdict) -> Option<String> {
        if self.rules.is_empty() || *verdict != Verdict::None {
            return verdict.reason(&self.grid);
        }
        Some(match self.clashes().as_slice() {
            [] => "no solution, though the clues alone break no rule".into(),
            clashes => format!("no solution: {}", Flaw::join(clashes)),
        })
    }

    /// Its [`caveat`](Self::caveat), unless a moment's search proves it unique.
    #[cfg(feature = "cli")]
    pub(crate) fn doubt(&self) -> Option<&str> {
        let briefly = || Options::new().timeout(std::time::Duration::from_millis(200));
        self.caveat.filter(|_| !matches!(self.solve(&briefly()).found, Verdict::Unique(_)))
    }

    /// A search under its own clock.
    #[cfg(feature = "cli")]
    pub(crate) fn tally(&self, goal: Goal, options: &Options) -> Tally {
        self.search(goal, options, &options.start())
    }

    fn search(&self, goal: Goal, options: &Options, watch: &Watch) -> Tally {
        match self.rules.is_empty() {
            true => Tally::of(&self.grid, Goal { timeout: None, ..goal }, options, watch),
            false => Tally::by_propagation(self, goal, options, watch),
        }
    }
}

impl Tally {
    pub(in crate::sudoku) fn by_propagation(
        puzzle: &Variant,
        goal: Goal,
        options: &Options,
        watch: &Watch,
    ) -> Tally {
        let kept = if goal.solutions { 2 } else { 0 };
        let quota = Quota { solutions: goal.limit.unwrap_or(u64::MAX), kept, guesses: u64::MAX };
        let (harvest, stopped) =
            Solver::new(puzzle, options.vector_level()).search(&[], quota, options, watch);
        let solutions = harvest.solutions.iter().map(|digits| puzzle.grid.with_digits(digits)).collect();
        Tally { count: harvest.count, solutions, stopped, stats: None }
    }
}
