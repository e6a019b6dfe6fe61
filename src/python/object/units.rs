//! An object's tree as the engine's units, for a count on an executor or with a checkpoint.

use super::searched;
use crate::jobs::Job;
use crate::python::cluster::Ledger;
use crate::python::running::{Limits, check_end};
use crate::python::search::{Ended, ended};
use crate::search::{Cut, UNSTEADY};
use crate::{End, Natural};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(frozen, module = "turnback._native")]
pub(crate) struct Tree(Cut);

#[pymethods]
impl Tree {
    #[new]
    fn new(methods: &Bound<'_, PyAny>, limits: Limits) -> PyResult<Tree> {
        match searched(methods, limits, |search| Cut::if_steady(search.problem, &search.options.start()))? {
            Ok(cut) => cut.map(Tree).ok_or_else(|| PyValueError::new_err(UNSTEADY)),
            Err(end) => Err(check_end(end).expect_err("only a partial end stops a cut")),
        }
    }

    fn checksum(&self) -> u32 {
        self.0.checksum()
    }

    /// `depths` is a checksum of what lies below the cut.
    fn ledger(&self, name: &str, depths: u32, checkpoint: Option<PathBuf>) -> PyResult<Ledger> {
        let job = Job { tree: Some(self.0.checksum() ^ depths), ..Job::of_tree(name, &self.0) };
        Ledger::open(job, checkpoint, |sum, _| sum)
    }

    /// The subtotals of a prefix of `units`. One in which the limit is reached has the limit as its subtotal.
    fn count(
        &self,
        methods: &Bound<'_, PyAny>,
        mut units: Vec<usize>,
        limits: Limits,
    ) -> PyResult<Ended<Vec<(usize, Natural)>>> {
        let crown = units.extract_if(.., |unit| *unit == 0).last();
        let crown = crown.map(|unit| (unit, Natural(self.0.crown_solutions.into())));
        let spans: Option<Vec<_>> = units.iter().map(|unit| self.0.spans.get(unit - 1)).collect();
        let mut counts = searched(methods, limits, |search| search.count_each(&spans?))?
            .ok_or_else(|| PyValueError::new_err(UNSTEADY))?;
        let limit = limits.options().limit.filter(|_| counts.end == End::Limit);
        counts.found.extend(limit.map(|limit| Natural(limit.into())));
        Ok(ended(counts.map(|found| crown.into_iter().chain(units.into_iter().zip(found)).collect())))
    }
}
