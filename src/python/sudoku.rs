//! Sudoku: grids, and solving them.

use super::feed::{Feed, Item};
use super::running::{Limits, check_end, finished, interruptible, stop_reason};
use super::search::Textbook;
use crate::Error;
use crate::sudoku::{self, Layout, Reader, Shape, Solutions, Symbols, Verdict};
use pyo3::prelude::*;
use std::fs::File;
use std::path::PathBuf;

/// The rows and the columns of a box.
pub(super) type BoxSize = (usize, usize);

#[pyclass(frozen, from_py_object, module = "turnback._native")]
#[derive(Clone)]
pub(super) struct Grid(pub(super) sudoku::Grid);

fn layout(size: Option<BoxSize>, symbols: Option<&str>) -> Result<Layout, Error> {
    let shape = size.map(|(rows, columns)| Shape::new(rows, columns)).transpose()?;
    let layout = shape.into_iter().fold(Layout::new(), Layout::shape);
    Ok(symbols.map(str::parse).transpose()?.into_iter().fold(layout, Layout::symbols))
}

#[pymethods]
impl Grid {
    #[staticmethod]
    fn parse(text: &str, size: Option<BoxSize>, symbols: Option<&str>) -> PyResult<Grid> {
        Ok(Grid(layout(size, symbols)?.parse(text)?))
    }

    /// From each cell's set of digits, in which digit `d` is bit `d - 1`.
    #[staticmethod]
    fn from_marks(marks: Vec<u32>, size: Option<BoxSize>, symbols: Option<&str>) -> PyResult<Grid> {
        let Layout { shape, symbols, .. } = layout(size, symbols)?;
        let shape = shape.map_or_else(|| Shape::of_side(marks.len().isqrt()), Ok)?;
        if marks.len() != shape.area() {
            let (cells, wanted) = (marks.len(), shape.area());
            Err(Error::input(format!("there are {cells} cells, but boxes of {shape} make {wanted}")))?;
        }
        let grid =
            sudoku::Grid::from_marks(shape, marks.iter().map(|set| set & shape.all_digits()).collect());
        Ok(Grid(symbols.into_iter().try_fold(grid, sudoku::Grid::with_symbols)?))
    }

    /// The arguments from which `from_marks` makes this grid again.
    fn to_marks(&self) -> (Vec<u32>, BoxSize, String) {
        let (grid, symbols): (_, Symbols) = (&self.0, self.0.symbols());
        let letters = if symbols.is_numbers() { b"numbers" } else { symbols.letters() };
        let marks = (0..grid.shape().area()).map(|index| grid.permitted(index)).collect();
        (marks, self.box_size(), String::from_utf8_lossy(letters).into())
    }

    fn box_size(&self) -> BoxSize {
        (self.0.shape().box_rows(), self.0.shape().box_columns())
    }

    fn digits(&self) -> &[u8] {
        self.0.digits()
    }

    fn symbol(&self, digit: u8) -> String {
        self.0.symbol(digit)
    }

    fn text(&self, framed: bool) -> String {
        if framed { format!("{:#}", self.0) } else { self.0.to_string() }
    }

    /// A solution, and whether it is the only one.
    fn solve(&self, py: Python<'_>, limits: Limits) -> PyResult<Option<(Grid, bool)>> {
        let outcome = interruptible(py, limits, |options| sudoku::solve(&self.0, options))?;
        check_end(outcome.end)?;
        Ok(solution(outcome.found))
    }

    fn explain(&self, py: Python<'_>, limits: Limits) -> PyResult<Option<String>> {
        let explained = interruptible(py, limits, |options| {
            sudoku::solve(&self.0, options).map(|verdict| verdict.reason(&self.0))
        })?;
        check_end(explained.end)?;
        Ok(explained.found)
    }

    fn count(&self, py: Python<'_>, limits: Limits) -> PyResult<u128> {
        finished(py, interruptible(py, limits, |options| sudoku::count(&self.0, options))?)
    }

    fn solutions(&self, limits: Limits) -> PyResult<Feed> {
        let options = limits.options();
        let solutions = sudoku::list(&self.0, &options);
        Feed::of(&options, self.0.shape().area(), solutions, |grid| Item::Grid(Grid(grid)), Solutions::end)
    }

    /// What keeps this grid from solving `puzzle`.
    fn flaws(&self, puzzle: &Grid) -> Vec<String> {
        sudoku::check(&puzzle.0, &self.0).iter().map(ToString::to_string).collect()
    }

    fn textbook(&self, strategy: &str) -> PyResult<Textbook> {
        Textbook::of(&self.0, strategy, |grid| Item::Grid(Grid(grid)))
    }
}

fn solution(verdict: Verdict) -> Option<(Grid, bool)> {
    match verdict {
        Verdict::Unique(grid) => Some((Grid(grid), true)),
        Verdict::Multiple(grid, _) => Some((Grid(grid), false)),
        Verdict::None | Verdict::Undecided => None,
    }
}

/// The solutions up to the first puzzle that was given up, and why it was.
type Solved = (Vec<Option<(Grid, bool)>>, Option<&'static str>);

#[pyfunction]
pub(super) fn solve_grids(py: Python<'_>, puzzles: Vec<Grid>, limits: Limits) -> PyResult<Solved> {
    let puzzles: Vec<_> = puzzles.into_iter().map(|grid| grid.0).collect();
    let outcomes = interruptible(py, limits, |options| sudoku::solve_many(&puzzles, options))?;
    let reason = outcomes.iter().find_map(|outcome| stop_reason(outcome.end));
    Ok((outcomes.into_iter().map_while(|outcome| outcome.answer().map(solution)).collect(), reason))
}

#[pyfunction]
pub(super) fn read_grids(
    path: PathBuf,
    size: Option<BoxSize>,
    symbols: Option<&str>,
    column: Option<String>,
) -> PyResult<Feed> {
    let layout = column.into_iter().fold(layout(size, symbols)?, Layout::column);
    let file = File::open(&path).map_err(|error| Error::from(error).at(path.display()))?;
    let mut records = Reader::new(file, layout);
    Feed::start(&Limits::default().options(), 81, move || {
        let record = records.next().ok_or(Ok(crate::End::Complete))?;
        let puzzle = record.and_then(|record| record.puzzle);
        puzzle.map(|grid| Item::Grid(Grid(grid))).map_err(|error| Err(error.at(path.display())))
    })
}
