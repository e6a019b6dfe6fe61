//! What only an object is asked for: solutions as it keeps them, the best one, and an audit on copies.

use super::{Failure, Object, search_of, searched};
use crate::python::running::{Limits, stop_reason};
use crate::python::search::{AuditFields, Ended, audit_fields, ended};
use crate::{Audit, Keys, MistakeKind, Search, Solutions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::sync::Arc;

type Keep = fn(&Object) -> Option<Py<PyAny>>;

/// A search of an object that runs only while its next solution is asked for.
#[pyclass(module = "turnback._native")]
pub(crate) struct Walk {
    solutions: Option<Solutions<Object, Keep, Option<Keys>>>,
    failure: Arc<Failure>,
}

#[pymethods]
impl Walk {
    #[new]
    fn new(methods: &Bound<'_, PyAny>, limits: Limits) -> PyResult<Walk> {
        let (search, failure) = search_of(methods, limits)?;
        Ok(Walk { solutions: Some(search.solutions(Object::keep as Keep)), failure })
    }

    fn __iter__(walk: PyRef<'_, Self>) -> PyRef<'_, Self> {
        walk
    }

    fn __next__(&mut self) -> PyResult<Option<Py<PyAny>>> {
        let next = self.solutions.as_mut().and_then(Iterator::next).flatten();
        self.failure.raise().map(|()| next)
    }

    /// Puts the object back as it began, and says how the search ended.
    fn finish(&mut self) -> PyResult<Ended<()>> {
        let solutions = self.solutions.take().ok_or_else(|| PyValueError::new_err("the search is closed"))?;
        let ending = ((), solutions.end().and_then(stop_reason), solutions.stats().into());
        drop(solutions);
        self.failure.raise().map(|()| ending)
    }
}

/// A cost, and what is kept of its solution.
type Best = (Py<PyAny>, Option<Py<PyAny>>);

/// `keep` is called for each solution that beats all before it.
#[pyfunction]
pub(crate) fn best_of_object(
    methods: &Bound<'_, PyAny>,
    is_greatest: bool,
    better_than: Option<Bound<'_, PyAny>>,
    limits: Limits,
) -> PyResult<Ended<Option<Best>>> {
    let outcome = searched(methods, limits, |search| {
        let bar = better_than.map(|cost| search.problem.value(cost));
        let optimizer = bar.into_iter().fold(search.optimizer(), |optimizer, bar| optimizer.better_than(bar));
        if is_greatest { optimizer.maximize(Object::keep) } else { optimizer.minimize(Object::keep) }
    })?;
    Ok(ended(outcome.map(|best| best.map(|(cost, kept)| (cost.object, kept)))))
}

/// Audits `copyable`, and then the bound and the key of `plain`, which is the same problem. The bound must hold
/// in one of the `sides`, where true is upper.
#[pyfunction]
pub(crate) fn audit_object(
    copyable: &Bound<'_, PyAny>,
    plain: &Bound<'_, PyAny>,
    sides: Vec<bool>,
    limits: Limits,
) -> PyResult<AuditFields> {
    let options = limits.options();
    let failure = Failure::of_audit(&options);
    let mut audit = Search::with_options(Object::new(copyable, &failure)?, &options).audit();
    failure.raise()?;
    let has = |kind| audit.mistakes.iter().any(|mistake| mistake.kind == kind);
    // The search's own tree is examined first, so the first exception is the one that it would meet.
    if let Some(error) = failure.take_tolerated().filter(|_| has(MistakeKind::Panic)) {
        return Err(error);
    } else if has(MistakeKind::BadUndo) || has(MistakeKind::UnsteadyChoices) {
        return Ok(audit_fields(audit));
    }

    let of_side =
        |&is_upper: &bool| searched(plain, limits, |search| (search.audit_bound(is_upper), is_upper));
    let mut bounds = sides.iter().map(of_side).collect::<PyResult<Vec<_>>>()?;
    bounds.sort_by_key(|((_, breaches), _)| *breaches);
    if let [((_, 0), is_upper), ((_, 1..), _)] = bounds[..] {
        let [right, wrong] = if is_upper { ["maximize", "minimize"] } else { ["minimize", "maximize"] };
        audit.remarks.push(format!("`bound` suits `{right}`. It would be wrong for `{wrong}`."));
    }
    let of_key = searched(plain, limits, |search| search.keys.map(|_| search.audit_key()))?;
    for further in bounds.into_iter().take(1).map(|((audit, _), _)| audit).chain(of_key) {
        let Audit { mistakes, end, nodes, .. } = further;
        audit.mistakes.extend(mistakes);
        audit.nodes += nodes;
        audit.end = if audit.end.is_partial() { audit.end } else { end };
    }
    Ok(audit_fields(audit))
}
