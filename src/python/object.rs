//! A Python object as a [`Problem`]. The Python half has given it every method that is called here.
//!
//! The trait's methods cannot fail. So the first exception is kept, the search is cancelled, and until it
//! ends the object is left alone; then the exception is raised again, with its own traceback.

use super::running::{Limits, stop_reason};
use super::search::{AuditFields, Ended, audit_fields, ended};
use crate::base::parallel::lock;
use crate::{Bounded, Control, Explain, MistakeKind, Options, Problem, Search, Solutions, Verify};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use pyo3::{IntoPyObjectExt, intern};
use std::cmp::Ordering;
use std::sync::{Arc, Mutex};
use std::{fmt, panic};

const MOST_CHOICES: usize = 10_000_000;

#[derive(Default)]
pub(super) struct Failure {
    error: Mutex<Option<PyErr>>,
    control: Control,
    /// In an audit: the first exception of a method, which may lie below a rejected choice and be harmless.
    tolerated: Option<Mutex<Option<PyErr>>>,
}

impl Failure {
    pub(super) fn of(options: &Options) -> Arc<Failure> {
        Arc::new(Failure { control: options.control.clone(), ..Failure::default() })
    }

    /// The result of `call`, unless it or an earlier call failed.
    pub(super) fn attempt<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if self.control.is_cancelled() {
            return None;
        }
        let keep = |error| {
            *lock(&self.error) = Some(error);
            self.control.cancel();
        };
        Python::attach(call).map_err(keep).ok()
    }

    /// As `attempt`; but in an audit an ordinary exception becomes the panic that the audit is ready for.
    fn attempt_step<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        self.attempt(|py| match (call(py), &self.tolerated) {
            (Err(error), Some(first)) if error.is_instance_of::<PyException>(py) => {
                lock(first).get_or_insert(error);
                panic::resume_unwind(Box::new(()))
            }
            (result, _) => result,
        })
    }

    pub(super) fn raise(&self) -> PyResult<()> {
        lock(&self.error).take().map_or(Ok(()), Err)
    }
}

/// Any Python value, compared and written as Python does.
#[derive(Clone)]
pub(super) struct Value {
    object: Arc<Py<PyAny>>,
    failure: Arc<Failure>,
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        self.failure.attempt(|py| self.object.bind(py).eq(other.object.bind(py))).unwrap_or(true)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        self.failure.attempt(|py| self.object.bind(py).compare(other.object.bind(py)))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `{:#?}` is `format(value, "#")`, which the audit's own wrapper understands.
        let text = self.failure.attempt(|py| match self.object.bind(py) {
            object if f.alternate() => object.call_method1("__format__", ("#",))?.extract(),
            object => Ok(object.repr()?.to_string()),
        });
        f.write_str(&text.unwrap_or_default())
    }
}

/// When dropped, it undoes the choices that are in force, so that the user's object is as it began.
pub(super) struct Object {
    methods: Value,
    path: Vec<Value>,
}

impl Object {
    pub(super) fn new(methods: Py<PyAny>, failure: &Arc<Failure>) -> Object {
        Object { methods: Value { object: methods.into(), failure: failure.clone() }, path: Vec::new() }
    }

    fn value(&self, object: Bound<'_, PyAny>) -> Value {
        Value { object: object.unbind().into(), failure: self.methods.failure.clone() }
    }

    fn call<'py>(
        &self,
        name: &Bound<'py, PyString>,
        with: impl PyCallArgs<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.methods.object.bind(name.py()).call_method1(name, with)
    }

    fn step<T: Default>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
        self.methods.failure.attempt_step(call).unwrap_or_default()
    }

    fn cost_from(&self, name: &str) -> Option<Value> {
        self.step(|py| Ok(Some(self.value(self.call(&PyString::new(py, name), ())?))))
    }

    /// What the user wants of a solution, given the choices that led to it.
    fn keep(&self) -> Option<Py<PyAny>> {
        self.step(|py| {
            let path: Vec<_> = self.path.iter().map(|choice| choice.object.bind(py)).collect();
            Ok(Some(self.call(intern!(py, "keep"), (path,))?.unbind()))
        })
    }

    fn is_audited(&self) -> bool {
        self.methods.failure.tolerated.is_some()
    }
}

impl Problem for Object {
    type Choice = Value;
    type Choices = Vec<Value>;

    /// A snapshot, since the object may return a list that `choose` changes.
    fn choices(&self) -> Vec<Value> {
        self.step(|py| {
            py.check_signals()?;
            let choices = self.call(intern!(py, "choices"), ())?.try_iter()?.take(MOST_CHOICES + 1);
            match choices.map(|choice| Ok(self.value(choice?))).collect::<PyResult<Vec<_>>>()? {
                choices if choices.len() <= MOST_CHOICES => Ok(choices),
                _ => Err(PyValueError::new_err("choices() gave more than 10,000,000 choices")),
            }
        })
    }

    fn allows(&self, choice: &Value) -> bool {
        self.step(|py| self.call(intern!(py, "allows"), (&*choice.object,))?.is_truthy())
    }

    fn choose(&mut self, choice: &Value) {
        self.step(|py| self.call(intern!(py, "choose"), (&*choice.object,)).map(drop));
        self.path.push(choice.clone());
    }

    fn undo(&mut self, choice: &Value) {
        self.path.pop();
        self.step(|py| self.call(intern!(py, "undo"), (&*choice.object,)).map(drop));
    }

    fn is_solution(&self) -> bool {
        self.step(|py| self.call(intern!(py, "is_solution"), ())?.is_truthy())
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        while let Some(choice) = self.path.last().filter(|_| !self.is_audited()).cloned() {
            self.undo(&choice);
        }
    }
}

impl Explain for Object {
    fn label(&self, choice: &Value) -> String {
        self.step(|py| Ok(self.call(intern!(py, "label"), (&*choice.object,))?.str()?.to_string()))
    }

    fn reason(&self, choice: &Value) -> Option<String> {
        self.step(|py| match self.call(intern!(py, "reason"), (&*choice.object,))? {
            reason if reason.is_none() => Ok(None),
            reason => Ok(Some(reason.str()?.to_string())),
        })
    }

    fn view(&self) -> String {
        self.step(|py| Ok(self.call(intern!(py, "view"), ())?.str()?.to_string()))
    }
}

impl Bounded for Object {
    type Cost = Option<Value>;

    fn cost(&self) -> Option<Value> {
        self.cost_from("cost")
    }

    fn bound(&self) -> Option<Value> {
        self.cost_from("bound")
    }
}

impl Verify for Object {
    fn verify(&self) -> bool {
        self.step(|py| self.call(intern!(py, "verify"), ())?.is_truthy())
    }
}

/// An audit gets a real copy. Elsewhere clones are made at the root and used in turn, so they share.
impl Clone for Object {
    fn clone(&self) -> Object {
        let copy = |py: Python<'_>| Ok(self.value(self.call(intern!(py, "copy"), ())?));
        let copied = self.is_audited().then(|| self.methods.failure.attempt(copy)).flatten();
        Object { methods: copied.unwrap_or_else(|| self.methods.clone()), path: Vec::new() }
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Object) -> bool {
        self.methods == other.methods
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.methods.fmt(f)
    }
}

type Keep = fn(&Object) -> Option<Py<PyAny>>;

/// A search of an object that runs only while its next solution is asked for.
#[pyclass(module = "turnback._native")]
pub(super) struct Walk {
    solutions: Option<Solutions<Object, Keep>>,
    failure: Arc<Failure>,
}

#[pymethods]
impl Walk {
    #[new]
    fn new(methods: Py<PyAny>, limits: Limits) -> Walk {
        let options = limits.options();
        let failure = Failure::of(&options);
        let search = Search::with_options(Object::new(methods, &failure), &options);
        Walk { solutions: Some(search.solutions(Object::keep as Keep)), failure }
    }

    /// The next solution in a list of its own, which is empty at the end.
    fn take(&mut self) -> PyResult<Vec<Py<PyAny>>> {
        let next = self.solutions.as_mut().and_then(Iterator::next).flatten();
        self.failure.raise().map(|()| Vec::from_iter(next))
    }

    /// Puts the object back as it began, and says how the search ended.
    fn close(&mut self) -> PyResult<Ended<()>> {
        let solutions = self.solutions.take().ok_or_else(|| PyValueError::new_err("the search is closed"))?;
        let ending = ((), solutions.end().and_then(stop_reason), solutions.stats().into());
        drop(solutions);
        self.failure.raise().map(|()| ending)
    }
}

/// The cheapest solution's cost, and what is kept of it.
#[pyfunction]
pub(super) fn minimize_object(
    py: Python<'_>,
    methods: Py<PyAny>,
    limits: Limits,
) -> PyResult<Ended<Py<PyAny>>> {
    let options = limits.options();
    let failure = Failure::of(&options);
    let outcome = Search::with_options(Object::new(methods, &failure), &options).minimize(Object::keep);
    failure.raise()?;
    let (best, reason, stats) = ended(outcome);
    let best = best.map(|(cost, kept)| (cost.map(|cost| cost.object.clone_ref(py)), kept));
    Ok((best.into_py_any(py)?, reason, stats))
}

#[pyfunction]
pub(super) fn audit_object(methods: Py<PyAny>, limits: Limits) -> PyResult<AuditFields> {
    let options = limits.options();
    let control = options.control.clone();
    let failure = Arc::new(Failure { control, tolerated: Some(Mutex::default()), ..Failure::default() });
    let audit = Search::with_options(Object::new(methods, &failure), &options).audit();
    failure.raise()?;
    // The search's own tree is examined first, so the first exception is the one that it would meet.
    let has_raised = audit.mistakes.iter().any(|mistake| mistake.kind == MistakeKind::Panic);
    match failure.tolerated.as_ref().filter(|_| has_raised).and_then(|first| lock(first).take()) {
        Some(error) => Err(error),
        None => Ok(audit_fields(audit)),
    }
}
