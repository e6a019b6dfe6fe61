//! What an audit found, and the words for it.

use crate::base::outcome::End;
use std::fmt::{self, Debug};

/// The result of [`Search::audit`](crate::Search::audit). Print it for a report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Audit {
    /// At most one mistake of each kind: the one with the shortest path.
    pub mistakes: Vec<Mistake>,
    /// What may deserve a look, but is no sure mistake.
    pub remarks: Vec<String>,
    /// [`End::Complete`] if the whole unpruned tree was covered; otherwise what ran out.
    pub end: End,
    /// How much of the budget was spent.
    pub nodes: u64,
}

/// A mistake in a problem, and where it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Which mistake it is.
    pub kind: MistakeKind,
    /// The index of each choice on the way there, counting rejected ones.
    pub path: Vec<usize>,
    /// The same choices, as `Debug` writes them.
    pub choices: Vec<String>,
    /// What happened there, and what to fix.
    pub advice: String,
}

/// The mistakes that the audit looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MistakeKind {
    /// A method panics on a path that the search would take.
    Panic,
    /// `undo` does not restore the state.
    BadUndo,
    /// `choices` differ between calls on one state.
    UnsteadyChoices,
    /// The check cuts a valid solution.
    UnsafePruning,
    /// The check lets an invalid solution through.
    WeakCheck,
    /// The check comes too late to prune.
    LateCheck,
    /// A solution beats the bound of a state above it.
    WrongBound,
    /// Two states have one key, and different subtrees.
    WrongKey,
}

impl Audit {
    pub(super) fn new() -> Self {
        Audit { mistakes: Vec::new(), remarks: Vec::new(), end: End::Complete, nodes: 0 }
    }

    /// Whether the whole tree was covered and no mistake found.
    pub fn passed(&self) -> bool {
        self.mistakes.is_empty() && self.end == End::Complete
    }

    /// For a `#[test]`: panics with the report unless the audit [`passed`](Self::passed).
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.passed(), "{self}");
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for mistake in &self.mistakes {
            writeln!(f, "{mistake}")?;
        }
        for remark in &self.remarks {
            writeln!(f, "Remark: {remark}")?;
        }
        match self.mistakes.len() {
            0 => write!(f, "No mistake found")?,
            1 => write!(f, "1 mistake found")?,
            many => write!(f, "{many} mistakes found")?,
        }
        let steps = self.nodes;
        match self.end {
            End::Complete => write!(f, "; the audit covered the whole tree in {steps} steps."),
            End::MaxNodes => write!(
                f,
                " so far; the audit ran out of budget after {steps} steps. Audit a smaller input, or raise `max_nodes`. \
                 It also follows rejected choices, so `choices` itself must end every branch."
            ),
            _ => write!(f, " so far; the audit was stopped after {steps} steps."),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = match self.kind {
            MistakeKind::Panic => "A panic",
            MistakeKind::BadUndo => "An undo that does not restore the state",
            MistakeKind::UnsteadyChoices => "Choices that differ between calls",
            MistakeKind::UnsafePruning => "A check that cuts a valid solution",
            MistakeKind::WeakCheck => "A check that lets an invalid solution through",
            MistakeKind::LateCheck => "A check that comes too late to prune",
            MistakeKind::WrongBound => "A bound that a solution beats",
            MistakeKind::WrongKey => "A key that joins different states",
        };
        match self.choices.is_empty() {
            true => write!(f, "{title}, at the root: {}", self.advice),
            false => write!(f, "{title}, at the choices [{}]: {}", self.choices.join(", "), self.advice),
        }
    }
}

/// A value as `Debug` writes it, cut to a readable length.
pub(super) fn describe(value: &impl Debug) -> String {
    const LONGEST: usize = 300;
    let text = format!("{value:?}");
    text.char_indices().nth(LONGEST).map_or(text.clone(), |(cut, _)| format!("{}...", &text[..cut]))
}

/// Names the first field or element in which two unequal states differ, from their `{:#?}` forms.
pub(super) fn first_difference(before: &impl Debug, after: &impl Debug) -> String {
    let (was, is) = (format!("{before:#?}"), format!("{after:#?}"));
    let indent = |line: &str| line.len() - line.trim_start().len();
    // The containers that are open at this line: each one's name, and how many items it has had.
    let mut open: Vec<(String, usize)> = Vec::new();
    for (was, is) in was.lines().zip(is.lines()) {
        let line = if indent(is) >= indent(was) { is } else { was };
        let is_closing = |line: &str| line.trim_start().starts_with([']', '}', ')']);
        let field = line.trim_start().split_once(": ").map(|(field, _)| field);
        let name = match (field, open.last_mut()) {
            _ if is_closing(line) => String::new(),
            (Some(field), Some(_)) => format!(".{field}"),
            (None, Some((_, items))) => format!("[{}]", std::mem::replace(items, *items + 1)),
            (_, None) => String::new(),
        };
        if was != is {
            if open.is_empty() {
                break;
            }
            let value = |line: &str| match line.trim().trim_end_matches(',') {
                _ if is_closing(line) => "absent".to_string(),
                text => {
                    let rest = [('[', "...]"), ('{', "...}"), ('(', "...)")]
                        .iter()
                        .find(|(open, _)| text.ends_with(*open));
                    format!(
                        "`{}{}`",
                        text.split_once(": ").map_or(text, |(_, value)| value),
                        rest.map_or("", |rest| rest.1)
                    )
                }
            };
            let place: String = open.iter().map(|(name, _)| name.as_str()).chain([name.as_str()]).collect();
            return format!(
                "`{}` is {}, but it was {}",
                place.trim_start_matches('.'),
                value(is),
                value(was)
            );
        }
        if is_closing(line) {
            open.pop();
        } else if line.ends_with(['[', '{', '(']) {
            open.push((name, 0));
        }
    }
    format!("the state is {}, but it was {}", describe(after), describe(before))
}
