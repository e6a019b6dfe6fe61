//! A walk of the search's own tree that sums up each subtree, for the audits of bounds and keys.
//!
//! It relies on `undo`, which the main audit tests.

use super::{Audit, DEFAULT_BUDGET, Mistake, MistakeKind};
use crate::base::options::Options;
use crate::search::pace::run;
use crate::search::walk::{Event, Flow, Walker};
use crate::search::{Problem, Search};
use std::fmt::Debug;

/// What is worked out for each node, from its own state and its children's summaries.
pub(super) trait Inspector<P: Problem> {
    type Summary;

    fn enter(&mut self, state: &P, path: &[usize]) -> Self::Summary;

    /// `choice`, at the end of `path`, has been tried from `state`. It has a `child` unless it was rejected.
    fn tried(
        &mut self,
        summary: &mut Self::Summary,
        state: &P,
        choice: &P::Choice,
        path: &[usize],
        child: Option<Self::Summary>,
    );

    /// The subtree at `path` has been walked to its end.
    fn leave(&mut self, summary: &mut Self::Summary, path: &[usize]);
}

/// What an audit of a bound or a key walked.
pub(super) struct Trail<P> {
    root: P,
    audit: Audit,
}

impl<P: Problem<Choice: Debug>> Trail<P> {
    pub(super) fn walk<K, I: Inspector<P>>(search: Search<P, K>, inspector: &mut I) -> Self {
        let Options { max_nodes, .. } = search.options;
        let mut walker = Walker::new(search.problem, max_nodes.or(Some(DEFAULT_BUDGET)));
        // `path` ends with the index of the next choice to be tried.
        let (mut open, mut path) = (Vec::new(), Vec::new());
        let mut visit = |event: Event<'_, P::Choice>, state: &P| {
            let (choice, child) = match event {
                Event::Root | Event::Choose(_) => {
                    open.push(inspector.enter(state, &path));
                    path.push(0);
                    return Flow::Continue;
                }
                Event::Reject(choice) => (choice, None),
                Event::Undo(choice) => {
                    path.pop();
                    let mut child = open.pop();
                    child.iter_mut().for_each(|child| inspector.leave(child, &path));
                    (choice, child)
                }
                _ => return Flow::Continue,
            };
            let depth = open.len() - 1;
            inspector.tried(&mut open[depth], state, choice, &path, child);
            path[depth] += 1;
            Flow::Continue
        };
        let end = run(&mut walker, &mut visit, &search.options.start(), |_, _| Ok(()));
        if !end.is_partial() {
            inspector.leave(&mut open[0], &[]);
        }
        let audit = Audit { end, nodes: walker.stats.nodes, ..Audit::new() };
        Trail { root: walker.into_root(), audit }
    }

    /// The choices on a path, as `Debug` writes them.
    pub(super) fn choices(&mut self, path: &[usize]) -> Vec<String> {
        let (mut made, mut names) = (Vec::new(), Vec::new());
        for &index in path {
            let Some(choice) = self.root.choices().into_iter().nth(index) else { break };
            names.push(format!("{choice:?}"));
            // Only the last can be a rejected one.
            if names.len() < path.len() {
                self.root.choose(&choice);
                made.push(choice);
            }
        }
        made.iter().rev().for_each(|choice| self.root.undo(choice));
        names
    }

    pub(super) fn note(&mut self, kind: MistakeKind, path: Vec<usize>, advice: String) {
        let choices = self.choices(&path);
        self.audit.mistakes.push(Mistake { kind, path, choices, advice });
    }

    pub(super) fn finish(self) -> Audit {
        self.audit
    }
}
