//! Examines every node that the search itself would visit.

use super::guard::guard;
use super::report::{describe, first_difference};
use super::waste::{Subtree, Waste};
use super::{Auditor, DEEPEST, MistakeKind, Step, Verify, choices_of, path};
use crate::base::outcome::End;
use std::fmt::Debug;

/// Returns the depth of the deepest node.
pub(super) fn examine<P>(root: &P, auditor: &mut Auditor) -> Result<usize, End>
where
    P: Verify + Clone + PartialEq + Debug,
    P::Choice: PartialEq + Debug,
{
    let mut walk = Walk { steps: Vec::new(), waste: Waste::default(), deepest: 0, auditor };
    let covered = walk.run(root);
    walk.waste.judge(&mut walk.auditor.audit);
    covered.map(|()| walk.deepest)
}

struct Walk<'a, P: Verify> {
    steps: Vec<Step<P, Subtree>>,
    waste: Waste,
    deepest: usize,
    auditor: &'a mut Auditor,
}

impl<P> Walk<'_, P>
where
    P: Verify + Clone + PartialEq + Debug,
    P::Choice: PartialEq + Debug,
{
    fn run(&mut self, root: &P) -> Result<(), End> {
        self.auditor.spend()?;
        let mut result = self.enter(root.clone());
        loop {
            if let Err(panic) = result {
                // What lies beyond a panic stays unseen, but the audit has failed by then.
                self.note(MistakeKind::Panic, || format!("{panic}."));
            }
            result = Ok(());
            let Some(step) = self.steps.last_mut() else { return Ok(()) };
            if step.next == step.choices.len() {
                self.leave();
                continue;
            }
            step.next += 1;
            self.auditor.spend()?;
            result = self.try_choice();
        }
    }

    /// Notes a mistake at the end of the current path.
    fn note(&mut self, kind: MistakeKind, advice: impl FnOnce() -> String) {
        self.auditor.note(kind, self.steps.len(), path(&self.steps), advice);
    }

    fn try_choice(&mut self) -> Result<(), String> {
        let step = &self.steps[self.steps.len() - 1];
        let choice = &step.choices[step.next - 1];
        if !guard("allows", || step.state.allows(choice))? {
            return Ok(());
        }
        let mut child = step.state.clone();
        guard("choose", || child.choose(choice))?;
        let mut undone = child.clone();
        let has_undone = guard("undo", || undone.undo(choice));
        if has_undone.is_ok() && undone != step.state {
            let advice = || {
                format!(
                    "after `choose` and then `undo` of the last choice, {}. Make `undo` reverse everything that \
                     `choose` does.",
                    first_difference(&step.state, &undone)
                )
            };
            self.auditor.note(MistakeKind::BadUndo, self.steps.len(), path(&self.steps), advice);
        }
        if let Err(panic) = has_undone {
            self.note(MistakeKind::Panic, || format!("{panic}."));
        }
        self.enter(child)
    }

    fn enter(&mut self, state: P) -> Result<(), String> {
        self.deepest = self.deepest.max(self.steps.len());
        let is_solution = guard("is_solution", || state.is_solution())?;
        match (is_solution, guard("verify", || state.verify())?) {
            (true, false) => self.note(MistakeKind::WeakCheck, || {
                format!(
                    "the search takes this for a solution, but `verify` refuses it: {}. Add the rule that it breaks \
                     to `allows`.",
                    describe(&state)
                )
            }),
            (false, true) => self.note(MistakeKind::UnsafePruning, || {
                format!("`verify` accepts this state, but `is_solution` does not: {}.", describe(&state))
            }),
            _ => {}
        }

        let (choices, again) =
            guard("choices", || (choices_of(&state, self.auditor), choices_of(&state, self.auditor)))?;
        if choices != again {
            self.note(MistakeKind::UnsteadyChoices, || {
                format!(
                    "`choices` gave {} and then, for the same state, {}. Threads and checkpoints name a choice by its \
                     index, so sort them, and keep hash order and randomness out of them.",
                    describe(&choices),
                    describe(&again)
                )
            });
        }
        if self.steps.len() == DEEPEST {
            self.auditor.audit.end = End::MaxNodes;
            return Ok(());
        }
        self.steps.push(Step { extra: Subtree::new(is_solution), state, choices, next: 0 });
        Ok(())
    }

    fn leave(&mut self) {
        let Some(step) = self.steps.pop() else { return };
        let here = || path(&self.steps).map(|(index, choice)| (index, format!("{choice:?}"))).unzip();
        let subtree = self.waste.close(step.extra, self.steps.len(), step.choices.len(), here);
        if let Some(parent) = self.steps.last_mut() {
            parent.extra.adopt(&subtree);
        }
    }
}
