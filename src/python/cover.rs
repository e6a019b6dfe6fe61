//! Exact cover.

use super::cluster::{Ledger, Subtotals, count_units, long_run};
use super::feed::{Feed, Item};
use super::running::{Limits, check_end, finished, int, interruptible};
use super::search::Textbook;
use crate::cover::{self, Pieces, Solutions};
use crate::jobs::{Job, Units};
use crate::{Error, Outcome};
use pyo3::prelude::*;
use std::fs::File;
use std::path::PathBuf;

#[pyclass(frozen, module = "turnback._native")]
pub(super) struct Cover(cover::Cover);

#[pymethods]
impl Cover {
    #[new]
    fn new(py: Python<'_>, text: &str) -> PyResult<Cover> {
        Ok(Cover(py.detach(|| text.parse())?))
    }

    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Cover> {
        let read = py.detach(|| cover::Cover::read(File::open(&path)?));
        Ok(Cover(read.map_err(|error| error.at(path.display()))?))
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn option_count(&self) -> usize {
        self.0.option_count()
    }

    fn entries(&self, option: usize) -> Vec<(&str, Option<&str>)> {
        self.0.entries(option).collect()
    }

    fn count(
        &self,
        py: Python<'_>,
        checkpoint: Option<PathBuf>,
        shard: Option<(u32, u32)>,
        limits: Limits,
    ) -> PyResult<Py<PyAny>> {
        let (is_long, run) = (checkpoint.is_some() || shard.is_some(), long_run(checkpoint));
        let run = if let Some((index, count)) = shard { run.shard(index, count)? } else { run };
        let Outcome { found, end, stats } = interruptible(py, limits, |options| match is_long {
            true => self.0.count_long(&run, options),
            false => Ok(self.0.count(options)),
        })??;
        finished(py, Outcome::new(int(py, &found)?, end, stats))
    }

    fn solve(&self, py: Python<'_>, limits: Limits) -> PyResult<Option<Vec<usize>>> {
        finished(py, interruptible(py, limits, |options| self.0.solve(options))?)
    }

    fn solutions(&self, limits: Limits) -> PyResult<Feed> {
        let options = limits.options();
        Feed::of(&options, 16, self.0.solutions(&options), Item::Columns, Solutions::end)
    }

    /// Why these options are no solution, in the caller's names for options and items.
    fn fault(&self, options: Vec<usize>, names: Vec<String>) -> Option<String> {
        let name = |option| options.iter().position(|&it| it == option).map(|at| names[at].clone());
        self.0.judge(&options, &|option| name(option).unwrap_or_default()).err()
    }

    fn textbook(&self, strategy: &str) -> PyResult<Textbook> {
        Textbook::of(&self.0, strategy, Item::Columns)
    }

    fn job(&self) -> String {
        self.0.job_of_pieces()
    }

    fn ledger(&self, py: Python<'_>, checkpoint: Option<PathBuf>) -> PyResult<Ledger> {
        let cut = interruptible(py, Limits::default(), |options| Pieces::new(&self.0, options))?;
        check_end(cut.end)?;
        let units = cut.found.map_or(0, |pieces| pieces.len());
        Ledger::open(Job::of_units(&self.job(), units), checkpoint, |sum, _| sum)
    }
}

/// `text` is the problem of this job. It is read only if the worker's latest job was another.
#[pyfunction]
pub(super) fn cover_units(py: Python<'_>, job: &str, text: &str, units: Vec<u64>) -> PyResult<Subtotals> {
    count_units(py, job, units, |options| {
        Pieces::new(&text.parse()?, options).found.ok_or_else(|| Error::input("the count was cancelled"))
    })
}
