//! A search told step by step, in its problem's own words.

use super::explain::{Explain, Remark};
use crate::base::natural::Natural;
use crate::base::options::Options;
use crate::base::outcome::Outcome;
use crate::search::{Event, Flow, Keyed, Keying, Problem, Search};
use serde_json::{Map, Value};
use std::fmt;

/// Deeper steps state their depth, so that a deep trace does not grow with its square.
const DEEPEST_INDENT: usize = 100;

/// Shows `sink` each step of the search as it is made, and counts the solutions.
///
/// The sink's answer means what a visitor's does in [`Search::visit`].
pub fn trace<P: Explain>(problem: P, options: &Options, sink: impl FnMut(&Step) -> Flow) -> Outcome<u128> {
    trace_search(Search::with_options(problem, options), sink)
}

/// As [`trace`], for a [keyed](Search::keyed) search: a state that was met before is one step, a repeat.
pub fn trace_keyed<P: Explain + Keyed>(
    problem: P,
    options: &Options,
    sink: impl FnMut(&Step) -> Flow,
) -> Outcome<Natural> {
    trace_search(Search::with_options(problem, options).keyed(), sink)
}

pub(crate) fn trace_search<P: Explain, K: Keying<Narrated<P>>>(
    search: Search<P, K>,
    mut sink: impl FnMut(&Step) -> Flow,
) -> Outcome<K::Count> {
    narrate(search, &mut |step, _| step.map_or(Flow::Continue, &mut sink))
}

/// One step of a [`trace`]. It is displayed as a line of the story, indented by its depth.
///
/// The wording may change between releases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    kind: StepKind,
    depth: usize,
    /// The choice's place among all those of its node.
    index: Option<usize>,
    pub(super) remark: Remark,
}

/// What happens in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepKind {
    /// A choice is allowed, and made.
    Choose,
    /// A choice is turned down.
    Reject,
    /// The state is no solution, and no choice from it was allowed.
    DeadEnd,
    /// A choice is taken back.
    Undo,
    /// The state is a solution.
    Solution,
    /// In a keyed search, the state was met before, and its subtree is not walked again.
    Repeat,
}

impl Step {
    /// What happens.
    pub fn kind(&self) -> StepKind {
        self.kind
    }

    /// How many choices are in force, not counting the one that this step is about.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The choice's [label](Explain::label); for a solution, the state's [view](Explain::view); for a
    /// repeat, the number of solutions that it stands for.
    pub fn label(&self) -> &str {
        &self.remark.label
    }

    /// Why the choice is rejected, or why this is a dead end, if the problem says.
    pub fn reason(&self) -> Option<&str> {
        self.remark.reason.as_deref()
    }

    /// One line of JSON with `event` and `depth`, and where they apply `index`, `label` and `reason`.
    pub fn to_json(&self) -> String {
        let event = self.verb().replace(' ', "-");
        let mut object =
            Map::from_iter([("event".into(), event.into()), ("depth".into(), self.depth.into())]);
        object.extend(self.index.map(|index| ("index".into(), index.into())));
        object.extend(self.remark.fields());
        Value::Object(object).to_string()
    }

    fn verb(&self) -> &'static str {
        match self.kind {
            StepKind::Choose => "choose",
            StepKind::Reject => "reject",
            StepKind::DeadEnd => "dead end",
            StepKind::Undo => "undo",
            StepKind::Solution => "solution",
            StepKind::Repeat => "repeat",
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indent = 2 * self.depth.min(DEEPEST_INDENT);
        write!(f, "{:indent$}", "")?;
        if self.depth > DEEPEST_INDENT {
            write!(f, "(depth {}) ", self.depth)?;
        }
        f.write_str(self.verb())?;
        let Remark { label, reason, note, .. } = &self.remark;
        let before_label = match self.kind {
            StepKind::Solution => ": ",
            StepKind::Repeat => ": met before, solutions ",
            _ => " ",
        };
        for (before, text) in [(before_label, label.as_str()), (": ", reason.as_deref().unwrap_or(""))] {
            match text.trim_end() {
                "" => {}
                line if !line.contains('\n') => write!(f, "{before}{line}")?,
                lines => {
                    f.write_str(before.trim_end())?;
                    lines.lines().try_for_each(|line| write!(f, "\n{:indent$}  | {line}", ""))?;
                }
            }
        }
        note.iter().try_for_each(|note| write!(f, "  [{note}]"))
    }
}

/// Shows `sink` each step with the state that it leaves; first of all the root, which has no step.
pub(super) fn narrate<P: Explain, K: Keying<Narrated<P>>>(
    Search { problem, options, keys }: Search<P, K>,
    sink: &mut dyn FnMut(Option<&Step>, &P) -> Flow,
) -> Outcome<K::Count> {
    // For each node on the path, how many of its choices have been tried.
    let mut tried = vec![0];
    let narrated = Narrated { problem, made: Vec::new(), undone: Remark::default() };
    Search { problem: narrated, options, keys }.visit(|event, Narrated { problem, made, undone }| {
        let (kind, remark) = match event {
            Event::Root => return sink(None, problem),
            Event::Choose(_) => (StepKind::Choose, made.last().cloned().unwrap_or_default()),
            Event::Reject(choice) => (StepKind::Reject, Remark::on_rejected(problem, choice)),
            Event::Undo(_) => (StepKind::Undo, Remark { note: None, ..undone.clone() }),
            Event::Solution => (StepKind::Solution, Remark::plain(problem.view())),
            Event::Repeat(solutions) => (StepKind::Repeat, Remark::plain(solutions.to_string())),
            Event::DeadEnd => {
                let reason = problem.illustration().and_then(|illustration| illustration.dead_end());
                (StepKind::DeadEnd, Remark { reason, ..Remark::default() })
            }
        };
        let depth = made.len() - usize::from(kind == StepKind::Choose);
        tried.resize(depth + 1, 0);
        tried[depth] += usize::from(matches!(kind, StepKind::Choose | StepKind::Reject));
        let index =
            matches!(kind, StepKind::Choose | StepKind::Reject | StepKind::Undo).then(|| tried[depth] - 1);
        sink(Some(&Step { kind, depth, index, remark }), problem)
    })
}

/// A problem that is asked about each choice before it is made, as a visitor sees only the state after.
pub(crate) struct Narrated<P> {
    problem: P,
    made: Vec<Remark>,
    undone: Remark,
}

impl<P: Explain> Problem for Narrated<P> {
    type Choice = P::Choice;
    type Choices = P::Choices;

    fn choices(&self) -> P::Choices {
        self.problem.choices()
    }

    fn allows(&self, choice: &P::Choice) -> bool {
        self.problem.allows(choice)
    }

    fn choose(&mut self, choice: &P::Choice) {
        self.made.push(Remark::on_chosen(&self.problem, choice));
        self.problem.choose(choice);
    }

    fn undo(&mut self, choice: &P::Choice) {
        self.problem.undo(choice);
        self.undone = self.made.pop().unwrap_or_default();
    }

    fn is_solution(&self) -> bool {
        self.problem.is_solution()
    }
}

impl<P: Explain + Keyed> Keyed for Narrated<P> {
    type Key = P::Key;

    fn key(&self) -> P::Key {
        self.problem.key()
    }

    fn key_bytes(key: &P::Key) -> usize {
        P::key_bytes(key)
    }
}
