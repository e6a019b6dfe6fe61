//! Python's values and exceptions, inside traits whose methods cannot fail.
//!
//! The first exception is kept, the search is cancelled, and until it ends Python is left alone; then the
//! exception is raised again, with its own traceback.

use crate::base::parallel::lock;
use crate::{Control, Options};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFrozenSet, PyInt, PyString, PyTuple};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};
use std::{fmt, panic};

#[derive(Default)]
pub(crate) struct Failure {
    error: Mutex<Option<PyErr>>,
    control: Control,
    /// In an audit: the first exception of a method, which may lie below a rejected choice and be harmless.
    tolerated: Option<Mutex<Option<PyErr>>>,
}

impl Failure {
    pub(crate) fn of(options: &Options) -> Arc<Failure> {
        Arc::new(Failure { control: options.control.clone(), ..Failure::default() })
    }

    pub(super) fn of_audit(options: &Options) -> Arc<Failure> {
        Arc::new(Failure {
            control: options.control.clone(),
            tolerated: Some(Mutex::default()),
            error: Mutex::default(),
        })
    }

    pub(super) fn is_of_audit(&self) -> bool {
        self.tolerated.is_some()
    }

    pub(super) fn take_tolerated(&self) -> Option<PyErr> {
        self.tolerated.as_ref().and_then(|first| lock(first).take())
    }

    /// The result of `call`, unless it or an earlier call failed.
    pub(super) fn attempt<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        (!self.control.is_cancelled()).then(|| Python::attach(call).map_err(|error| self.keep(error)).ok())?
    }

    /// As `attempt`, for a step of a search. In an audit, an ordinary exception becomes the panic that the audit
    /// is ready for.
    #[inline(always)]
    pub(super) fn attempt_step<T>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(Python<'_>) -> PyResult<T>,
    ) -> Option<T> {
        if self.control.is_cancelled() {
            return None;
        }
        call(py).map_err(|error| self.keep_or_panic(py, error)).ok()
    }

    #[cold]
    fn keep_or_panic(&self, py: Python<'_>, error: PyErr) {
        if let Some(first) = self.tolerated.as_ref().filter(|_| error.is_instance_of::<PyException>(py)) {
            lock(first).get_or_insert(error);
            panic::resume_unwind(Box::new(()));
        }
        self.keep(error);
    }

    fn keep(&self, error: PyErr) {
        *lock(&self.error) = Some(error);
        self.control.cancel();
    }

    pub(crate) fn raise(&self) -> PyResult<()> {
        lock(&self.error).take().map_or(Ok(()), Err)
    }
}

/// Any Python value, compared and written as Python does.
pub(crate) struct Value {
    pub(super) object: Py<PyAny>,
    /// Where an exception goes. Without one it is dropped.
    pub(super) failure: Option<Arc<Failure>>,
}

impl Value {
    fn attempt<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        match &self.failure {
            Some(failure) => failure.attempt(call),
            None => Python::attach(call).ok(),
        }
    }
}

impl Clone for Value {
    fn clone(&self) -> Value {
        Value { object: Python::attach(|py| self.object.clone_ref(py)), failure: self.failure.clone() }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        self.attempt(|py| self.object.bind(py).eq(other.object.bind(py))).unwrap_or(true)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        self.attempt(|py| self.object.bind(py).compare(other.object.bind(py)))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `{:#?}` is `format(value, "#")`, which the audit's own wrapper understands.
        let text = self.attempt(|py| match self.object.bind(py) {
            object if f.alternate() => object.call_method1("__format__", ("#",))?.extract(),
            object => Ok(object.repr()?.to_string()),
        });
        f.write_str(&text.unwrap_or_default())
    }
}

/// A hashable value, with its hash.
#[derive(PartialEq)]
pub(crate) struct Key(pub(super) isize, pub(super) Value);

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.fmt(f)
    }
}

impl Key {
    /// About the bytes that it keeps alive, as if it shared none.
    pub(super) fn bytes(&self) -> usize {
        self.1.attempt(|py| bytes_of(self.1.object.bind(py), 8)).unwrap_or(0)
    }
}

fn bytes_of(value: &Bound<'_, PyAny>, depth: usize) -> PyResult<usize> {
    const HEAD: usize = 56;
    let with_items = |slot: usize| {
        let mut items = value.try_iter()?;
        items.try_fold(HEAD, |sum, item| Ok(sum + slot + bytes_of(&item?, depth - 1)?))
    };
    match value {
        _ if depth == 0 || value.is_none() => Ok(0),
        _ if value.is_instance_of::<PyInt>() => match value.extract::<i64>() {
            // Python keeps one of each small number.
            Ok(-5..=256) => Ok(0),
            Ok(_) => Ok(32),
            Err(_) => value.call_method0("__sizeof__")?.extract(),
        },
        _ if value.is_instance_of::<PyTuple>() => with_items(8),
        _ if value.is_instance_of::<PyFrozenSet>() => with_items(64).map(|bytes| bytes + 160),
        _ if value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>() => {
            Ok(HEAD + value.len()?)
        }
        _ => match value.getattr_opt("__dict__")? {
            Some(attributes) => {
                let values = attributes.call_method0("values")?.try_iter()?.collect::<PyResult<Vec<_>>>()?;
                Ok(2 * HEAD + bytes_of(PyTuple::new(value.py(), values)?.as_any(), depth - 1)?)
            }
            None => Ok(HEAD),
        },
    }
}
