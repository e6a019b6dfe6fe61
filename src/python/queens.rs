//! N-Queens.

use super::cluster::{Ledger, Subtotals, count_units, long_run};
use super::feed::{Feed, Item};
use super::running::{Limits, ReportFields, check_end, finished, interruptible, report_fields};
use super::search::{Figure, Textbook, figure};
use crate::base::simd::Level;
use crate::jobs::{self, Units};
use crate::queens::{self, Check, Gpu, Job, Placements, Solutions};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;
use std::path::PathBuf;

type Square = (usize, usize);

#[pyclass(frozen, module = "turnback._native")]
pub(super) struct Board(queens::Board);

#[pymethods]
impl Board {
    #[new]
    fn new(n: usize, queens: Vec<Square>, blocked: Vec<Square>) -> PyResult<Board> {
        let mut board = queens::Board::new(n)?;
        queens.into_iter().try_for_each(|(row, column)| board.place(row, column))?;
        blocked.into_iter().try_for_each(|(row, column)| board.block(row, column))?;
        Ok(Board(board))
    }

    /// The side, the queens and the blocked squares of a drawing.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<(usize, Vec<Square>, Vec<Square>)> {
        let board: queens::Board = text.parse()?;
        let side = board.side();
        let squares = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
        let blocked = squares.filter(|&(row, column)| board.is_blocked(row, column)).collect();
        Ok((side, board.queens().collect(), blocked))
    }

    fn count(&self, py: Python<'_>, unique: bool, limits: Limits) -> PyResult<u128> {
        let count = if unique { queens::Board::count_unique } else { queens::Board::count };
        finished(py, interruptible(py, limits, |options| count(&self.0, options))??)
    }

    fn solve(&self, py: Python<'_>, seed: Option<u64>, limits: Limits) -> PyResult<Option<Vec<usize>>> {
        let solved = interruptible(py, limits, |options| match seed {
            Some(seed) => self.0.solve_seeded(seed, options),
            None => self.0.solve(options),
        });
        finished(py, solved?)
    }

    fn solutions(&self, unique: bool, limits: Limits) -> PyResult<Feed> {
        let options = limits.options();
        let solutions = if unique { self.0.unique_solutions(&options) } else { self.0.solutions(&options) };
        Feed::of(&options, self.0.side(), solutions, Item::Columns, Solutions::end)
    }

    fn textbook(&self, strategy: &str) -> PyResult<Textbook> {
        let placements = Placements { board: self.0.clone(), unique: false, is_drawn: false };
        Textbook::of(&placements, strategy, Item::Columns)
    }
}

#[pyfunction]
pub(super) fn queens_count(
    py: Python<'_>,
    n: usize,
    unique: bool,
    checkpoint: Option<PathBuf>,
    shard: Option<(u32, u32)>,
    gpu: bool,
    limits: Limits,
) -> PyResult<u128> {
    let (job, run) = (Job::new(n, unique)?, long_run(checkpoint));
    let run = if let Some((index, count)) = shard { run.shard(index, count)? } else { run };
    if !gpu {
        return finished(py, interruptible(py, limits, |options| job.count(&run, options))??);
    }
    let gpu = py.detach(Gpu::open)?;
    warn_if_software(py, &gpu)?;
    finished(py, interruptible(py, limits, |options| gpu.run(job, &run, options))??)
}

fn warn_if_software(py: Python<'_>, gpu: &Gpu) -> PyResult<()> {
    if gpu.is_software() {
        let message = format!("{} is a software adapter, far slower than gpu=False", gpu.name());
        py.import("warnings")?.call_method1("warn", (message, py.get_type::<PyRuntimeWarning>(), 2))?;
    }
    Ok(())
}

#[pyfunction]
pub(super) fn queens_ledger(n: usize, unique: bool, checkpoint: Option<PathBuf>) -> PyResult<Ledger> {
    let job = Job::new(n, unique)?;
    let units = jobs::Job::of_units(&job.name(), job.units(Level::current()).len());
    Ledger::open(units, checkpoint, move |sum, options| job.finish(&sum, options, &options.start()))
}

#[pyfunction]
pub(super) fn queens_units(py: Python<'_>, n: usize, gpu: bool, units: Vec<u64>) -> PyResult<Subtotals> {
    let job = Job::new(n, false)?;
    if !gpu {
        return count_units(py, &job.name(), units, |_| Ok(job.units(Level::current())));
    }
    let (name, mut opened) = (format!("{} on a GPU", job.name()), None);
    let subtotals =
        count_units(py, &name, units, |options| Ok(opened.insert(Gpu::open()?).units(job, options)))?;
    opened.map_or(Ok(()), |gpu| warn_if_software(py, &gpu)).map(|()| subtotals)
}

#[pyfunction]
pub(super) fn queens_solve(
    py: Python<'_>,
    n: usize,
    seed: Option<u64>,
    limits: Limits,
) -> PyResult<Option<Vec<usize>>> {
    let Some(seed) = seed else { return Ok(py.detach(|| queens::solve(n))?.map(Vec::from_iter)) };
    let solved = interruptible(py, limits, |options| queens::solve_seeded(n, seed, options))??;
    finished(py, solved.map(|columns| columns.map(Vec::from_iter)))
}

/// The solutions, the seconds on one thread, and the bytes for each thread.
#[pyfunction]
pub(super) fn queens_forecast(
    py: Python<'_>,
    n: usize,
    seed: u64,
    limits: Limits,
) -> PyResult<(Figure, Figure, u64)> {
    let outcome = interruptible(py, limits, |options| queens::forecast(n, seed, options))??;
    check_end(outcome.end)?;
    let forecast = outcome.found;
    Ok((figure(forecast.solutions), figure(forecast.seconds), forecast.memory_per_thread))
}

#[pyfunction]
pub(super) fn queens_check(
    py: Python<'_>,
    text: &str,
    all: Option<usize>,
    board: Option<&Board>,
) -> PyResult<ReportFields> {
    let check = all.into_iter().fold(Check::new(), Check::all);
    let check = board.into_iter().fold(check, |check, board| check.board(&board.0));
    report_fields(interruptible(py, Limits::default(), |options| check.run(text.as_bytes(), options))??)
}
