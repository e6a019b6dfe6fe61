//! A Python object as a [`Problem`]. The Python half has given it every method that is called here.

mod method;
mod searches;
mod units;
mod value;

pub(super) use searches::{Walk, audit_object, best_of_object};
pub(super) use units::Tree;
pub(super) use value::Failure;

use super::running::Limits;
use crate::{Bounded, Explain, Keyed, Keys, Problem, Search, Verify};
use method::Method;
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyRange, PySequence, PyString, PyTuple};
use std::fmt;
use std::sync::Arc;
use value::{Key, Value};

const MOST_CHOICES: usize = 10_000_000;

pub(super) type ObjectSearch = Search<Object, Option<Keys>>;

/// Gives `work` a search of the object, and raises what the object raised meanwhile.
pub(super) fn searched<T>(
    methods: &Bound<'_, PyAny>,
    limits: Limits,
    work: impl FnOnce(ObjectSearch) -> T,
) -> PyResult<T> {
    let (search, failure) = search_of(methods, limits)?;
    let result = work(search);
    failure.raise().map(|()| result)
}

pub(super) fn search_of(
    methods: &Bound<'_, PyAny>,
    limits: Limits,
) -> PyResult<(ObjectSearch, Arc<Failure>)> {
    let options = limits.options();
    let failure = Failure::of(&options);
    let (problem, memory) =
        (Object::new(methods, &failure)?, methods.getattr("memory")?.extract::<Option<u64>>()?);
    let keys = problem.steps.key.is_some().then(|| memory.map_or(Keys::USUAL, |bytes| Keys { bytes }));
    Ok((Search { problem, options, keys }, failure))
}

/// The methods that every node calls, looked up once. Those that the object lacks are not called at all.
#[derive(FromPyObject)]
struct Steps {
    choices: Method,
    allows: Option<Method>,
    choose: Method,
    undo: Method,
    is_solution: Method,
    key: Option<Method>,
    bound_from: Option<Method>,
    cost: Option<Method>,
    bound: Option<Method>,
    keep: Option<Method>,
}

/// When dropped, it undoes the choices that are in force, so that the user's object is as it began.
pub(super) struct Object {
    methods: Value,
    failure: Arc<Failure>,
    steps: Arc<Steps>,
    path: Vec<Py<PyAny>>,
}

impl Object {
    fn new(methods: &Bound<'_, PyAny>, failure: &Arc<Failure>) -> PyResult<Object> {
        let (steps, object) = (Arc::new(methods.extract()?), methods.clone().unbind());
        Ok(Object {
            methods: Value { object, failure: Some(failure.clone()) },
            failure: failure.clone(),
            steps,
            path: Vec::new(),
        })
    }

    fn value(&self, object: Bound<'_, PyAny>) -> Value {
        Value { object: object.unbind(), failure: Some(self.failure.clone()) }
    }

    fn call<'py>(
        &self,
        name: &Bound<'py, PyString>,
        with: impl PyCallArgs<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.methods.object.bind(name.py()).call_method1(name, with)
    }

    #[inline(always)]
    fn step<T: Default>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
        // SAFETY: an object is used and dropped only inside a call from Python that does not detach. Attaching
        // again would cost a third of a step.
        let py = unsafe { Python::assume_attached() };
        self.failure.attempt_step(py, call).unwrap_or_default()
    }

    /// A method's result. After a failure any value will do, since none is looked at.
    fn result_of(&self, method: &Option<Method>) -> Value {
        let result = |method: &Method| self.step(|py| Ok(Some(self.value(method.call(py, None)?))));
        method.as_ref().and_then(result).unwrap_or_else(|| self.methods.clone())
    }

    /// What the user wants of a solution, given the choices that led to it.
    fn keep(&self) -> Option<Py<PyAny>> {
        self.step(|py| {
            let path = PyTuple::new(py, &self.path)?.into_any().unbind();
            let Some(keep) = &self.steps.keep else { return Ok(Some(path)) };
            Ok(Some(keep.call(py, Some(&path))?.unbind()))
        })
    }
}

fn snapshot(choices: Bound<'_, PyAny>) -> PyResult<Bound<'_, PyTuple>> {
    let is_sequence = choices.is_exact_instance_of::<PyList>()
        || choices.is_exact_instance_of::<PyTuple>()
        || choices.is_exact_instance_of::<PyRange>();
    if is_sequence && choices.len().is_ok_and(|len| len <= MOST_CHOICES) {
        // SAFETY: all three are sequences. A checked cast would ask Python's `isinstance` of a range.
        return unsafe { choices.cast_unchecked::<PySequence>() }.to_tuple();
    }
    match choices.try_iter()?.take(MOST_CHOICES + 1).collect::<PyResult<Vec<_>>>()? {
        all if all.len() <= MOST_CHOICES => PyTuple::new(choices.py(), all),
        _ => Err(PyValueError::new_err("choices() gave more than 10,000,000 choices")),
    }
}

impl Problem for Object {
    type Choice = Value;
    type Choices = Vec<Value>;

    /// A snapshot, since the object may return a list that `choose` changes.
    fn choices(&self) -> Vec<Value> {
        self.step(|py| {
            py.check_signals()?;
            let choices = snapshot(self.steps.choices.call(py, None)?)?;
            // Only an audit compares choices, and counting references to the failure would cost a tenth.
            let failure = Some(&self.failure).filter(|failure| failure.is_of_audit());
            Ok(choices
                .iter()
                .map(|choice| Value { object: choice.unbind(), failure: failure.cloned() })
                .collect())
        })
    }

    #[inline(always)]
    fn allows(&self, choice: &Value) -> bool {
        let allows = self.steps.allows.as_ref();
        allows.is_none_or(|allows| self.step(|py| allows.test(py, Some(&choice.object))))
    }

    fn choose(&mut self, choice: &Value) {
        let made = self.step(|py| {
            self.steps.choose.call(py, Some(&choice.object)).map(|_| Some(choice.object.clone_ref(py)))
        });
        self.path.extend(made);
    }

    fn undo(&mut self, choice: &Value) {
        self.path.pop();
        self.step(|py| self.steps.undo.call(py, Some(&choice.object)).map(drop));
    }

    fn is_solution(&self) -> bool {
        self.step(|py| self.steps.is_solution.test(py, None))
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        while let Some(choice) = self.path.pop().filter(|_| !self.failure.is_of_audit()) {
            self.step(|py| self.steps.undo.call(py, Some(&choice)).map(drop));
        }
    }
}

impl Explain for Object {
    fn label(&self, choice: &Value) -> String {
        self.step(|py| Ok(self.call(intern!(py, "label"), (&choice.object,))?.str()?.to_string()))
    }

    fn reason(&self, choice: &Value) -> Option<String> {
        self.step(|py| match self.call(intern!(py, "reason"), (&choice.object,))? {
            reason if reason.is_none() => Ok(None),
            reason => Ok(Some(reason.str()?.to_string())),
        })
    }

    fn view(&self) -> String {
        self.step(|py| Ok(self.call(intern!(py, "view"), ())?.str()?.to_string()))
    }
}

impl Bounded for Object {
    type Cost = Value;

    fn cost(&self) -> Value {
        self.result_of(&self.steps.cost)
    }

    fn bound(&self) -> Value {
        self.result_of(&self.steps.bound)
    }

    fn bound_from(&self, choice: &Value) -> Option<Value> {
        let bound_from = self.steps.bound_from.as_ref()?;
        self.step(|py| {
            Ok(Some(bound_from.call(py, Some(&choice.object))?)
                .filter(|bound| !bound.is_none())
                .map(|bound| self.value(bound)))
        })
    }
}

impl Keyed for Object {
    type Key = Key;

    fn key(&self) -> Key {
        let key = self.result_of(&self.steps.key);
        Key(self.step(|py| key.object.bind(py).hash()), key)
    }

    fn key_bytes(key: &Key) -> usize {
        key.bytes()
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
        let failure = &self.failure;
        let copy = |py: Python<'_>| Object::new(&self.call(intern!(py, "copy"), ())?, failure);
        let shared = || Object {
            methods: self.methods.clone(),
            failure: failure.clone(),
            steps: self.steps.clone(),
            path: Vec::new(),
        };
        failure.is_of_audit().then(|| failure.attempt(copy)).flatten().unwrap_or_else(shared)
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
