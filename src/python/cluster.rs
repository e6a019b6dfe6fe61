//! The two ends of a count on a cluster: the driver's checkpoint, and a worker's batch of units.

use super::queens::long_run;
use super::running::{Limits, check_end, finished, interruptible};
use crate::base::parallel::lock;
use crate::base::simd::Level;
use crate::jobs::{self, Account, Units};
use crate::queens::Job;
use crate::{End, Error};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

#[pyclass(module = "turnback._native")]
pub(super) struct Ledger {
    job: Job,
    /// `None` once closed, which frees the checkpoint for other runs.
    account: Option<Account>,
    pending: Mutex<Box<dyn Iterator<Item = u64> + Send>>,
}

impl Ledger {
    fn account(&mut self) -> Result<&mut Account, Error> {
        self.account.as_mut().ok_or_else(|| Error::input("the ledger is closed"))
    }
}

#[pymethods]
impl Ledger {
    #[new]
    fn new(n: usize, unique: bool, checkpoint: Option<PathBuf>) -> PyResult<Ledger> {
        let job = Job::new(n, unique)?;
        let units = job.units(Level::current()).len();
        let account = Account::open(jobs::Job::of_units(&job.name(), units), &long_run(checkpoint))?;
        Ok(Ledger { job, pending: Mutex::new(Box::new(account.pending())), account: Some(account) })
    }

    /// Up to `most` units that are neither counted nor handed out.
    fn take(&mut self, most: usize) -> Vec<u64> {
        lock(&self.pending).by_ref().take(most).collect()
    }

    /// Enters subtotals, and saves if it is time to. Returns the units left and the share done.
    fn record(&mut self, py: Python<'_>, subtotals: Vec<(u64, u128)>) -> PyResult<(u64, f64)> {
        let account = self.account()?;
        subtotals.into_iter().for_each(|(unit, subtotal)| account.record(unit, subtotal));
        py.detach(|| account.save_if_due())?;
        Ok((account.units_left(), account.share_done()))
    }

    fn answer(&mut self, py: Python<'_>) -> PyResult<u128> {
        let (job, account) = (self.job, self.account()?);
        let (total, end) = (account.total(), account.end(None).unwrap_or(End::Cancelled));
        let answer = interruptible(py, Limits::default(), |options| {
            let watch = options.start();
            job.finish(&watch.finish(total, end), options, &watch)
        });
        finished(py, answer?)
    }

    fn close(&mut self) -> PyResult<()> {
        Ok(self.account.take().map_or(Ok(()), |mut account| account.save())?)
    }
}

/// A worker keeps its latest job's tables, which would take a small batch longer to build than to use.
fn kept_units(job: Job) -> Arc<dyn Units + Send> {
    static KEPT: Mutex<Option<(Job, Arc<dyn Units + Send>)>> = Mutex::new(None);
    let mut kept = lock(&KEPT);
    kept.take_if(|(latest, _)| *latest != job);
    kept.get_or_insert_with(|| (job, Arc::new(job.units(Level::current())))).1.clone()
}

/// Each unit with its subtotal, counted on one thread.
#[pyfunction]
pub(super) fn count_units(py: Python<'_>, n: usize, units: Vec<u64>) -> PyResult<Vec<(u64, u128)>> {
    let job = Job::new(n, false)?;
    let subtotals = interruptible(py, Limits::default(), |options| {
        let all = kept_units(job);
        if let Some(unit) = units.iter().find(|&&unit| unit >= all.len()) {
            return Err(Error::input(format!("{} has no unit {unit}", job.name())));
        }
        all.counter()?.count(&units, &options.start())
    })??;
    check_end(if subtotals.len() == units.len() { End::Complete } else { End::Cancelled })?;
    Ok(units.into_iter().zip(subtotals).collect())
}
