//! Sudoku: the questions about a puzzle, with further rules or without.

use super::feed::{Feed, Item};
use super::rule::PlainRule;
use super::running::{Limits, check_end, finished, interruptible, stop_reason};
use super::search::Textbook;
use super::sudoku::{BoxSize, Grid, layout};
use crate::sudoku::{self, Layout, Reader, Rule, Solutions, Verdict};
use pyo3::prelude::*;
use std::fs::File;
use std::path::PathBuf;

#[pyclass(frozen, from_py_object, module = "turnback._native")]
#[derive(Clone)]
pub(super) struct Variant(pub(super) sudoku::Variant);

/// A solution, and whether it is the only one.
type Solution = Option<(Grid, bool)>;

#[pymethods]
impl Variant {
    #[new]
    fn new(grid: Grid) -> Variant {
        Variant(grid.0.into())
    }

    #[staticmethod]
    fn parse(text: &str, size: Option<BoxSize>, symbols: Option<&str>) -> PyResult<Variant> {
        Ok(Variant(layout(size, symbols, None)?.parse_variant(text)?))
    }

    fn with_rules(&self, rules: Vec<PlainRule>) -> PyResult<Variant> {
        let mut variant = self.0.clone();
        for rule in rules {
            variant = variant.with_all(&rule.rules(self.0.grid().shape().side())?)?;
        }
        Ok(Variant(variant))
    }

    fn without_boxes(&self) -> Variant {
        Variant(self.0.clone().without_boxes())
    }

    fn grid(&self) -> Grid {
        Grid(self.0.grid().clone())
    }

    /// Its grid, for what can honour no further rule.
    fn classic(&self) -> PyResult<Grid> {
        Ok(Grid(self.0.classic_grid()?.clone()))
    }

    fn rules(&self) -> Vec<&str> {
        self.0.rules().iter().map(Rule::name).collect()
    }

    fn caveat(&self) -> Option<&str> {
        self.0.caveat()
    }

    fn doubt(&self, py: Python<'_>) -> Option<&str> {
        py.detach(|| self.0.doubt())
    }

    fn text(&self, as_link: bool) -> String {
        if as_link { self.0.to_link() } else { self.0.to_string() }
    }

    fn solve(&self, py: Python<'_>, limits: Limits) -> PyResult<Solution> {
        let outcome = interruptible(py, limits, |options| self.0.solve(options))?;
        check_end(outcome.end)?;
        Ok(solution(outcome.found))
    }

    fn explain(&self, py: Python<'_>, limits: Limits) -> PyResult<Option<String>> {
        let explained = interruptible(py, limits, |options| {
            self.0.solve(options).map(|verdict| self.0.reason(&verdict))
        })?;
        check_end(explained.end)?;
        Ok(explained.found)
    }

    fn count(&self, py: Python<'_>, limits: Limits) -> PyResult<u128> {
        finished(py, interruptible(py, limits, |options| self.0.count(options))?)
    }

    fn candidates(&self, py: Python<'_>, limits: Limits) -> PyResult<Vec<Vec<u8>>> {
        let outcome = interruptible(py, limits, |options| self.0.candidates(options))?;
        check_end(outcome.end)?;
        Ok(outcome.found)
    }

    fn solutions(&self, limits: Limits) -> PyResult<Feed> {
        let (options, area) = (limits.options(), self.0.grid().shape().area());
        Feed::of(&options, area, self.0.list(&options), |grid| Item::Grid(Grid(grid)), Solutions::end)
    }

    /// What keeps the grid from solving this puzzle.
    fn flaws(&self, filled: &Grid) -> Vec<String> {
        self.0.check(&filled.0).iter().map(ToString::to_string).collect()
    }

    fn textbook(&self, strategy: &str) -> PyResult<Textbook> {
        Textbook::of(&self.0, strategy, |grid| Item::Grid(Grid(grid)))
    }
}

fn solution(verdict: Verdict) -> Solution {
    match verdict {
        Verdict::Unique(grid) => Some((Grid(grid), true)),
        Verdict::Multiple(grid, _) => Some((Grid(grid), false)),
        Verdict::None | Verdict::Undecided => None,
    }
}

/// The solutions up to the first puzzle that was given up, and why it was.
#[pyfunction]
pub(super) fn solve_each(
    py: Python<'_>,
    puzzles: Vec<Variant>,
    limits: Limits,
) -> PyResult<(Vec<Solution>, Option<&'static str>)> {
    let puzzles: Vec<_> = puzzles.into_iter().map(|puzzle| puzzle.0).collect();
    let outcomes = interruptible(py, limits, |options| sudoku::Variant::solve_many(&puzzles, options))?;
    let reason = outcomes.iter().find_map(|outcome| stop_reason(outcome.end));
    Ok((outcomes.into_iter().map_while(|outcome| outcome.answer().map(solution)).collect(), reason))
}

#[pyfunction]
pub(super) fn read_puzzles(
    path: PathBuf,
    size: Option<BoxSize>,
    symbols: Option<&str>,
    blank: Option<char>,
    column: Option<String>,
) -> PyResult<Feed> {
    let layout = column.into_iter().fold(layout(size, symbols, blank)?, Layout::column).of_file(&path);
    let file = File::open(&path).map_err(|error| crate::Error::from(error).at(path.display()))?;
    let mut records = Reader::new(file, layout);
    Feed::start(&Limits::default().options(), 81, move || {
        let item = records.next().ok_or(Ok(crate::End::Complete))?.and_then(|record| match record.variant {
            Some(variant) => Ok(Item::Variant(Variant(*variant))),
            None => record.puzzle.map(|grid| Item::Grid(Grid(grid))),
        });
        item.map_err(|error| Err(error.at(path.display())))
    })
}
