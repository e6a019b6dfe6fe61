//! Calling a Python method about as cheaply as Python itself does.

use pyo3::ffi::{PyObject, PyObject_CallFunctionObjArgs};
use pyo3::prelude::*;
use pyo3::types::PyBool;
use std::ptr::null_mut;

/// A bound method in its two parts, which saves copying the arguments at each call; or any other callable.
pub(super) struct Method {
    function: Py<PyAny>,
    receiver: Option<Py<PyAny>>,
}

impl FromPyObject<'_, '_> for Method {
    type Error = PyErr;

    fn extract(method: Borrowed<'_, '_, PyAny>) -> PyResult<Method> {
        let part = |name| method.getattr(name).map(Bound::unbind);
        match method.get_type().is(method.py().import("types")?.getattr("MethodType")?) {
            true => Ok(Method { function: part("__func__")?, receiver: Some(part("__self__")?) }),
            false => Ok(Method { function: method.to_owned().unbind(), receiver: None }),
        }
    }
}

impl Method {
    /// Under the stable ABI the safe `call1` builds a tuple, and takes half as long again.
    #[inline(always)]
    pub(super) fn call<'py>(
        &self,
        py: Python<'py>,
        argument: Option<&Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (argument, end) = (argument.map_or(null_mut(), Py::as_ptr), null_mut::<PyObject>());
        let (first, second) =
            self.receiver.as_ref().map_or((argument, end), |receiver| (receiver.as_ptr(), argument));
        // SAFETY: the thread is attached, the objects are alive, and a null ends the arguments. The result is a
        // new reference, or null with an exception set.
        unsafe {
            Bound::from_owned_ptr_or_err(
                py,
                PyObject_CallFunctionObjArgs(self.function.as_ptr(), first, second, end),
            )
        }
    }

    #[inline(always)]
    pub(super) fn test(&self, py: Python<'_>, argument: Option<&Py<PyAny>>) -> PyResult<bool> {
        let result = self.call(py, argument)?;
        result.cast_exact::<PyBool>().map_or_else(|_| result.is_truthy(), |plain| Ok(plain.is_true()))
    }
}
