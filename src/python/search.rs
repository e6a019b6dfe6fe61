//! The engine's tools, for a textbook strategy or a Python object alike.

use super::feed::{Feed, Item};
use super::object::{Failure, Object};
use super::running::{Limits, interruptible, stop_reason};
use crate::explore::{Comparison, Page, Step};
use crate::tools::{self, Instance, Shown};
use crate::{Audit, Flow, Interval, MistakeKind, Options, Outcome, Search, Stats};
use pyo3::prelude::*;

/// What Python asks of a strategy, whatever the type of its solutions.
trait Listed: Send + Sync {
    fn shown(&self) -> &(dyn Shown + Sync);
    fn count(&self, options: &Options) -> Outcome<u128>;
    fn audit(&self, options: &Options) -> Audit;
    fn solutions(&self, options: &Options) -> PyResult<Feed>;
}

impl<S: 'static> Listed for (Box<dyn tools::Textbook<S>>, fn(S) -> Item) {
    fn shown(&self) -> &(dyn Shown + Sync) {
        self.0.shown()
    }

    fn count(&self, options: &Options) -> Outcome<u128> {
        self.0.count(&options.clone().threads(1))
    }

    fn audit(&self, options: &Options) -> Audit {
        self.0.audit(options)
    }

    fn solutions(&self, options: &Options) -> PyResult<Feed> {
        let (mut next, item) = (self.0.lazily(options), self.1);
        Feed::start(options, 256, move || next().map(item).map_err(Ok))
    }
}

/// One of the built-in textbook strategies, at its root.
#[pyclass(frozen, module = "turnback._native")]
pub(super) struct Textbook(Box<dyn Listed>);

impl Textbook {
    pub(super) fn of<I: Instance>(
        instance: &I,
        strategy: &str,
        item: fn(I::Solution) -> Item,
    ) -> PyResult<Self> {
        Ok(Textbook(Box::new((instance.textbook(strategy)?, item))))
    }
}

#[pymethods]
impl Textbook {
    fn audit(&self, py: Python<'_>, limits: Limits) -> PyResult<AuditFields> {
        interruptible(py, limits, |options| self.0.audit(options)).map(audit_fields)
    }

    fn solutions(&self, limits: Limits) -> PyResult<Feed> {
        self.0.solutions(&limits.options())
    }
}

/// Runs a tool: on a strategy without the GIL, and on an object in the caller's thread.
fn apply<T: Send>(
    problem: &Bound<'_, PyAny>,
    limits: Limits,
    tool: impl FnOnce(&dyn Shown, &Options) -> T + Send,
) -> PyResult<T> {
    if let Ok(textbook) = problem.cast::<Textbook>() {
        let tools = textbook.get().0.shown();
        return interruptible(problem.py(), limits, |options| tool(tools, options));
    }
    let options = limits.options();
    let failure = Failure::of(&options);
    let result = tool(&Object::new(problem.clone().unbind(), &failure), &options);
    failure.raise().map(|()| result)
}

/// The nodes, the rejected choices, the nodes by depth, and the seconds.
#[derive(IntoPyObject)]
pub(super) struct StatsFields(u64, u64, Vec<u64>, f64);

impl From<Stats> for StatsFields {
    fn from(stats: Stats) -> Self {
        StatsFields(stats.nodes, stats.rejected, stats.levels, stats.elapsed.as_secs_f64())
    }
}

/// What a search found, why it gave up if it did, and what it cost.
pub(super) type Ended<T> = (T, Option<&'static str>, StatsFields);

pub(super) fn ended<T>(outcome: Outcome<T>) -> Ended<T> {
    (outcome.found, stop_reason(outcome.end), outcome.stats.into())
}

/// A best guess, and the two ends of its range.
pub(super) type Figure = (f64, f64, f64);

pub(super) fn figure(interval: Interval) -> Figure {
    (interval.value, interval.low, interval.high)
}

/// Whether it passed, the report, and each mistake's kind, choices and advice.
pub(super) type AuditFields = (bool, String, Vec<(&'static str, Vec<String>, String)>);

pub(super) fn audit_fields(audit: Audit) -> AuditFields {
    let name = |kind| match kind {
        MistakeKind::Panic => "crash",
        MistakeKind::BadUndo => "missing-undo",
        MistakeKind::UnsteadyChoices => "unsteady-choices",
        MistakeKind::UnsafePruning => "unsafe-pruning",
        MistakeKind::WeakCheck => "weak-check",
        MistakeKind::LateCheck => "late-check",
    };
    let (passed, text) = (audit.passed(), audit.to_string());
    (passed, text, audit.mistakes.into_iter().map(|one| (name(one.kind), one.choices, one.advice)).collect())
}

#[pyfunction]
pub(super) fn count(problem: &Bound<'_, PyAny>, limits: Limits) -> PyResult<Ended<u128>> {
    if let Ok(textbook) = problem.cast::<Textbook>() {
        let textbook = &textbook.get().0;
        return interruptible(problem.py(), limits, |options| ended(textbook.count(options)));
    }
    let options = limits.options();
    let failure = Failure::of(&options);
    let count = Search::with_options(Object::new(problem.clone().unbind(), &failure), &options).count();
    failure.raise().map(|()| ended(count))
}

/// The nodes, the solutions and the seconds, and whether they are exact.
#[pyfunction]
pub(super) fn estimate(
    problem: &Bound<'_, PyAny>,
    seed: u64,
    limits: Limits,
) -> PyResult<(Figure, Figure, Figure, bool)> {
    let found = apply(problem, limits, |tools, options| tools.estimate(options, seed))?;
    Ok((figure(found.nodes), figure(found.solutions), figure(found.seconds), found.is_exact))
}

/// Calls `write` with each line of the story, in the caller's thread.
#[pyfunction]
pub(super) fn trace(problem: &Bound<'_, PyAny>, write: Py<PyAny>, limits: Limits) -> PyResult<Ended<u128>> {
    let (options, mut written) = (limits.options(), Ok(()));
    let (py, failure) = (problem.py(), Failure::of(&options));
    let mut sink = |step: &Step| {
        if !options.control.is_cancelled() {
            written = py.check_signals().and_then(|()| write.call1(py, (step.to_string(),)).map(drop));
        }
        if written.is_ok() { Flow::Continue } else { Flow::Stop }
    };
    let outcome = match problem.cast::<Textbook>() {
        Ok(textbook) => textbook.get().0.shown().trace(&options, &mut sink),
        Err(_) => Object::new(problem.clone().unbind(), &failure).trace(&options, &mut sink),
    };
    failure.raise().and(written).map(|()| ended(outcome))
}

/// The page as a file, and as an element for a notebook.
#[pyfunction]
pub(super) fn explore(
    title: &str,
    searches: Vec<(String, Bound<'_, PyAny>, Limits)>,
) -> PyResult<(String, String)> {
    let mut page = Page::new(title);
    for (name, problem, limits) in searches {
        // The page itself says if it is partial.
        let _ = apply(&problem, limits, |tools, options| tools.record(&mut page, &name, options))?;
    }
    Ok((page.html(), page.iframe()))
}

#[pyfunction]
pub(super) fn compare(searches: Vec<(String, Bound<'_, PyAny>, Limits)>) -> PyResult<String> {
    let mut table = Comparison::new();
    for (name, problem, limits) in searches {
        table.costs.push(apply(&problem, limits, |tools, options| tools.measure(&name, options))?);
    }
    Ok(table.to_string().trim_end().into())
}
