//! What every call shares: limits, errors, partial results, and Ctrl-C.

use crate::base::pulse;
use crate::{End, Error, ErrorKind, Natural, Options, Outcome, Report};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;
use std::cell::Cell;
use std::io;
use std::rc::Rc;
use std::time::Duration;

pyo3::import_exception!(turnback._results, Stopped);
pyo3::import_exception!(turnback._results, CheckpointError);

impl From<Error> for PyErr {
    fn from(error: Error) -> PyErr {
        let message = error.to_string();
        match error.kind() {
            ErrorKind::Input | ErrorKind::TooLarge => PyValueError::new_err(message),
            ErrorKind::Io(kind) => io::Error::new(kind, message).into(),
            ErrorKind::Checkpoint | ErrorKind::Mismatch => CheckpointError::new_err(message),
            ErrorKind::Gpu => PyRuntimeError::new_err(message),
        }
    }
}

/// The `Limits` of the Python half, which has checked them.
#[derive(Clone, Copy, Default, FromPyObject)]
pub(super) struct Limits {
    limit: Option<u64>,
    max_nodes: Option<u64>,
    timeout: Option<f64>,
    threads: Option<usize>,
}

impl Limits {
    /// Options with a control of their own, through which the work can be cancelled.
    pub(super) fn options(self) -> Options {
        let timeout = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let options = Options::new().threads(self.threads.unwrap_or(0));
        Options { limit: self.limit, max_nodes: self.max_nodes, timeout, ..options }
    }
}

/// Runs `work` on this thread, without the GIL. Ctrl-C cancels it, and is raised once it has wound up.
pub(super) fn interruptible<T: Send>(
    py: Python<'_>,
    limits: Limits,
    work: impl FnOnce(&Options) -> T + Send,
) -> PyResult<T> {
    let options = &limits.options();
    py.detach(|| {
        let (raised, control) = (Rc::new(Cell::new(None)), options.control.clone());
        let kept = Rc::clone(&raised);
        let hook = move || {
            if !control.is_cancelled()
                && let Err(error) = check_signals()
            {
                kept.set(Some(error));
                control.cancel();
            }
        };
        let result = pulse::with_hook(hook, || work(options));
        raised.take().map_or(Ok(result), Err)
    })
}

/// Runs Python's signal handlers, from a thread that does not hold the GIL.
pub(super) fn check_signals() -> PyResult<()> {
    // A daemon thread may still be here while the interpreter shuts down.
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

/// A number of any size, as an `int`.
pub(super) fn int(py: Python<'_>, number: &Natural) -> PyResult<Py<PyAny>> {
    Ok(py.get_type::<PyInt>().call_method1("from_bytes", (number.to_le_bytes(), "little"))?.unbind())
}

impl<'py> IntoPyObject<'py> for Natural {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.to_u128().map_or_else(|| Ok(int(py, &self)?.into_bound(py)), |small| small.into_bound_py_any(py))
    }
}

/// Why a search gave up, if it did, as `Stopped.reason` has it.
pub(super) fn stop_reason(end: End) -> Option<&'static str> {
    match end {
        End::Complete | End::Limit => None,
        End::Shard => Some("shard"),
        End::Timeout => Some("timeout"),
        End::MaxNodes => Some("max_nodes"),
        End::Cancelled => Some("cancelled"),
    }
}

/// Raises `Stopped` if the work ended early.
pub(super) fn check_end(end: End) -> PyResult<()> {
    stop_reason(end).map_or(Ok(()), |reason| Err(Stopped::new_err((reason,))))
}

/// What was found; or `Stopped`, holding it, if it is partial.
pub(super) fn finished<'py, T: IntoPyObject<'py>>(py: Python<'py>, outcome: Outcome<T>) -> PyResult<T> {
    match stop_reason(outcome.end) {
        None => Ok(outcome.found),
        Some(reason) => Err(Stopped::new_err((reason, outcome.found.into_py_any(py)?))),
    }
}

/// The fields of the Python half's `Report`: passed, text, and the invalid, repeated and missing answers.
pub(super) type ReportFields = (bool, String, Vec<String>, Vec<String>, Vec<String>);

pub(super) fn report_fields(Outcome { found: report, end, .. }: Outcome<Report>) -> PyResult<ReportFields> {
    check_end(end)?;
    let [invalid, repeated, missing] =
        [Some(&report.invalid), report.duplicate.as_ref(), report.missing.as_ref()].map(|findings| {
            findings.iter().flat_map(|findings| findings.first()).map(|one| one.answer.clone()).collect()
        });
    Ok((report.passed(), report.to_string().trim_end().into(), invalid, repeated, missing))
}
