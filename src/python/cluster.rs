//! The two ends of a count on a cluster: the driver's checkpoint, and a worker's batch of units.

use super::running::{Limits, check_end, finished, interruptible};
use crate::base::parallel::lock;
use crate::jobs::{Account, Job, Units};
use crate::{End, Error, LongRun, Options, Outcome};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// Units, each with its subtotal.
pub(super) type Subtotals = Vec<(u64, u128)>;
type Finish = dyn Fn(Outcome<u128>, &Options) -> Outcome<u128> + Send + Sync;

pub(super) fn long_run(checkpoint: Option<PathBuf>) -> LongRun {
    checkpoint.into_iter().fold(LongRun::new(), LongRun::checkpoint)
}

#[pyclass(module = "turnback._native")]
pub(crate) struct Ledger {
    /// `None` once closed, which frees the checkpoint for other runs.
    account: Option<Account>,
    pending: Mutex<Box<dyn Iterator<Item = u64> + Send>>,
    finish: Box<Finish>,
}

impl Ledger {
    /// `finish` makes the answer from the sum of the units.
    pub(super) fn open(
        job: Job,
        checkpoint: Option<PathBuf>,
        finish: impl Fn(Outcome<u128>, &Options) -> Outcome<u128> + Send + Sync + 'static,
    ) -> PyResult<Ledger> {
        let account = Account::open(job, &long_run(checkpoint))?;
        let pending: Box<dyn Iterator<Item = u64> + Send> = Box::new(account.pending());
        Ok(Ledger { pending: Mutex::new(pending), account: Some(account), finish: Box::new(finish) })
    }

    fn account(&mut self) -> Result<&mut Account, Error> {
        self.account.as_mut().ok_or_else(|| Error::input("the ledger is closed"))
    }
}

#[pymethods]
impl Ledger {
    /// Up to `most` units that are neither counted nor handed out.
    fn take(&mut self, most: usize) -> Vec<u64> {
        lock(&self.pending).by_ref().take(most).collect()
    }

    /// Enters subtotals, and saves if it is time to. Returns the units left and the share done.
    fn record(&mut self, py: Python<'_>, subtotals: Subtotals) -> PyResult<(u64, f64)> {
        let account = self.account()?;
        subtotals.into_iter().for_each(|(unit, subtotal)| account.record(unit, subtotal));
        py.detach(|| account.save_if_due())?;
        Ok((account.units_left(), account.share_done()))
    }

    /// The subtotals of the units that are finished and are blocks of their own.
    fn finished(&mut self) -> PyResult<Subtotals> {
        Ok(self.account()?.finished())
    }

    fn answer(&mut self, py: Python<'_>) -> PyResult<u128> {
        let account = self.account()?;
        let (total, end) = (account.total(), account.end(None).unwrap_or(End::Cancelled));
        let finish = |options: &Options| (self.finish)(options.start().finish(total, end), options);
        finished(py, interruptible(py, Limits::default(), finish)?)
    }

    fn close(&mut self) -> PyResult<()> {
        Ok(self.account.take().map_or(Ok(()), |mut account| account.save())?)
    }
}

/// Counts some units of a job on one thread. `make` gives all of the job's units.
///
/// A worker keeps those of its latest job, whose tables take a small batch longer to build than to use.
pub(super) fn count_units<U: Units + Send + 'static>(
    py: Python<'_>,
    job: &str,
    units: Vec<u64>,
    make: impl FnOnce(&Options) -> Result<U, Error> + Send,
) -> PyResult<Subtotals> {
    static KEPT: Mutex<Option<(String, Arc<dyn Units + Send>)>> = Mutex::new(None);
    let subtotals = interruptible(py, Limits::default(), |options| {
        let mut kept = lock(&KEPT);
        let all = match kept.take().filter(|(latest, _)| latest == job) {
            Some((_, all)) => all,
            None => Arc::new(make(options)?),
        };
        *kept = Some((job.into(), all.clone()));
        drop(kept);
        if let Some(unit) = units.iter().find(|&&unit| unit >= all.len()) {
            return Err(Error::input(format!("{job} has no unit {unit}")));
        }
        // After a failure, such as the loss of a GPU, the next batch starts afresh.
        all.counter()?.count(&units, &options.start()).inspect_err(|_| *lock(&KEPT) = None)
    })??;
    check_end(if subtotals.len() == units.len() { End::Complete } else { End::Cancelled })?;
    Ok(units.into_iter().zip(subtotals).collect())
}
