//! Calling a Python method about as cheaply as Python itself does.

use pyo3::ffi::{Py_REFCNT, PyTuple_SetItem};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyTuple};

/// A function with the tuples of its arguments. The stable ABI's quickest call takes a tuple, and to build one
/// each time, and then to copy it behind a bound method's `self`, would take two thirds as long again.
pub(super) struct Method {
    function: Py<PyAny>,
    /// Empty, or a bound method's `self`.
    bare: Py<PyTuple>,
    /// The same, and then a place for one argument.
    with_one: Py<PyTuple>,
    place: usize,
}

impl FromPyObject<'_, '_> for Method {
    type Error = PyErr;

    fn extract(method: Borrowed<'_, '_, PyAny>) -> PyResult<Method> {
        let py = method.py();
        let (function, bound) = match method.get_type().is(py.import("types")?.getattr("MethodType")?) {
            true => (method.getattr("__func__")?, vec![method.getattr("__self__")?]),
            false => (method.to_owned(), Vec::new()),
        };
        let with_one = PyTuple::new(py, [&bound[..], &[py.None().into_bound(py)]].concat())?.unbind();
        Ok(Method {
            function: function.unbind(),
            place: bound.len(),
            bare: PyTuple::new(py, bound)?.unbind(),
            with_one,
        })
    }
}

impl Method {
    #[inline(always)]
    pub(super) fn call<'py>(
        &self,
        py: Python<'py>,
        argument: Option<&Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (function, tuple) = (self.function.bind(py), self.with_one.as_ptr());
        let Some(argument) = argument else { return function.call1(self.bare.bind(py)) };
        // SAFETY: the thread is attached. The tuple has that place, and is changed only while nobody else holds
        // it. It takes over the new reference.
        let is_set = unsafe {
            Py_REFCNT(tuple) == 1
                && PyTuple_SetItem(tuple, self.place as _, argument.clone_ref(py).into_ptr()) == 0
        };
        if is_set { function.call1(self.with_one.bind(py)) } else { self.call_afresh(py, argument) }
    }

    /// For a function that has kept its tuple.
    #[cold]
    fn call_afresh<'py>(&self, py: Python<'py>, argument: &Py<PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let arguments: Vec<_> = self.bare.bind(py).iter().chain([argument.bind(py).clone()]).collect();
        self.function.bind(py).call1(PyTuple::new(py, arguments)?)
    }

    #[inline(always)]
    pub(super) fn test(&self, py: Python<'_>, argument: Option<&Py<PyAny>>) -> PyResult<bool> {
        let result = self.call(py, argument)?;
        result.cast_exact::<PyBool>().map_or_else(|_| result.is_truthy(), |plain| Ok(plain.is_true()))
    }
}
