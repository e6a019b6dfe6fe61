//! The engine's tools, for a textbook strategy or a Python object alike.

use super::feed::{Feed, Item};
use super::object::{ObjectSearch, searched};
use super::running::{Limits, interruptible, stop_reason};
use crate::explore::{Comparison, Page, Step, trace_search};
use crate::tools::{self, Instance, Shown};
use crate::{Audit, Flow, Interval, MistakeKind, Natural, Options, Outcome, Stats};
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
fn apply<Shared: Send, T: Send>(
    (problem, limits): (&Bound<'_, PyAny>, Limits),
    shared: Shared,
    on_strategy: impl FnOnce(&dyn Listed, &Options, Shared) -> T + Send,
    on_object: impl FnOnce(ObjectSearch, Shared) -> T,
) -> PyResult<T> {
    match problem.cast::<Textbook>().map(|textbook| &*textbook.get().0) {
        Ok(strategy) => interruptible(problem.py(), limits, |options| on_strategy(strategy, options, shared)),
        Err(_) => searched(problem, limits, |search| on_object(search, shared)),
    }
}

/// The nodes, the rejected choices, the nodes by depth, the seconds, the repeats, and the nodes that they saved.
#[derive(IntoPyObject)]
pub(super) struct StatsFields(u64, u64, Vec<u64>, f64, u64, Natural);

impl From<Stats> for StatsFields {
    fn from(Stats { nodes, rejected, levels, elapsed, repeats, saved }: Stats) -> Self {
        StatsFields(nodes, rejected, levels, elapsed.as_secs_f64(), repeats, saved)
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
        MistakeKind::WrongBound => "wrong-bound",
        MistakeKind::WrongKey => "wrong-key",
    };
    let (passed, text) = (audit.passed(), audit.to_string());
    (passed, text, audit.mistakes.into_iter().map(|one| (name(one.kind), one.choices, one.advice)).collect())
}

#[pyfunction]
pub(super) fn count(problem: &Bound<'_, PyAny>, limits: Limits) -> PyResult<Ended<Natural>> {
    let of_strategy = |strategy: &dyn Listed, options: &Options, ()| strategy.count(options).map(natural);
    apply((problem, limits), (), of_strategy, |search, ()| search.count()).map(ended)
}

fn natural(count: u128) -> Natural {
    Natural(count.into())
}

/// The nodes, the solutions, the seconds and the nodes saved, and whether they are exact.
#[pyfunction]
pub(super) fn estimate(
    problem: &Bound<'_, PyAny>,
    seed: u64,
    limits: Limits,
) -> PyResult<([Figure; 4], bool)> {
    let of_strategy =
        |strategy: &dyn Listed, options: &Options, seed| strategy.shown().estimate(options, seed);
    let found = apply((problem, limits), seed, of_strategy, ObjectSearch::estimate)?;
    Ok(([found.nodes, found.solutions, found.seconds, found.saved].map(figure), found.is_exact))
}

/// Calls `write` with each line of the story, in the caller's thread.
#[pyfunction]
pub(super) fn trace(
    problem: &Bound<'_, PyAny>,
    write: Py<PyAny>,
    limits: Limits,
) -> PyResult<Ended<Natural>> {
    let (py, mut written) = (problem.py(), Ok(()));
    let mut tell = |step: &Step, options: &Options| {
        if !options.control.is_cancelled() {
            written = py.check_signals().and_then(|()| write.call1(py, (step.to_string(),)).map(drop));
        }
        if written.is_ok() { Flow::Continue } else { Flow::Stop }
    };
    let outcome = match (problem.cast::<Textbook>(), limits.options()) {
        (Ok(textbook), options) => {
            textbook.get().0.shown().trace(&options, &mut |step| tell(step, &options)).map(natural)
        }
        _ => searched(problem, limits, |search| {
            let options = search.options.clone();
            trace_search(search, |step| tell(step, &options))
        })?,
    };
    written.map(|()| ended(outcome))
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
        apply(
            (&problem, limits),
            &mut page,
            |strategy, options, page| drop(strategy.shown().record(page, &name, options)),
            |search, page| drop(page.record_search(&name, search)),
        )?;
    }
    Ok((page.html(), page.iframe()))
}

#[pyfunction]
pub(super) fn compare(searches: Vec<(String, Bound<'_, PyAny>, Limits)>) -> PyResult<String> {
    let mut table = Comparison::new();
    for (name, problem, limits) in searches {
        table.costs.push(apply(
            (&problem, limits),
            &name,
            |strategy, options, name| strategy.shown().measure(name, options),
            |search, name| search.problem.measure(name, &search.options),
        )?);
    }
    Ok(table.to_string().trim_end().into())
}
