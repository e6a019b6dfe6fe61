//! Finds the classic mistakes in a [`Problem`], each with the shortest path that shows it.
//!
//! The audit never relies on `undo`: it goes down on clones. `allowed` examines the tree that the search
//! really walks, `rejected` looks below the choices that it turns down, and `waste` judges whether the
//! check comes early enough. `bound` and `key` are audits of their own, for the further traits.

mod allowed;
mod bound;
mod guard;
mod key;
mod rejected;
mod report;
mod trail;
mod waste;

pub use report::{Audit, Mistake, MistakeKind};

use super::{Search, Verify};
use crate::base::options::Watch;
use crate::base::outcome::End;
use std::fmt::Debug;

const DEFAULT_BUDGET: u64 = 2_000_000;
/// Every node on the way down holds a clone, so an endless branch must be left.
const DEEPEST: usize = 2_000;

impl<P, K> Search<P, K>
where
    P: Verify + Clone + PartialEq + Debug,
    P::Choice: PartialEq + Debug,
{
    /// Looks for mistakes in the problem, which should be a small instance: see [`MistakeKind`].
    ///
    /// To find wrong pruning it also explores below rejected choices, so its tree is the unpruned one.
    /// Its budget is [`Options::max_nodes`](crate::Options::max_nodes), 2,000,000 by default. States are
    /// compared with `==`, so leave caches and counters out of `PartialEq`. Bounds and keys have
    /// [audits](Self::audit_lower_bound) of [their own](Self::audit_key).
    pub fn audit(self) -> Audit {
        let nodes_left = self.options.max_nodes.unwrap_or(DEFAULT_BUDGET);
        let mut auditor = Auditor { watch: self.options.start(), nodes_left, audit: Audit::new() };
        let allowed = allowed::examine(&self.problem, &mut auditor);
        let covered = allowed.and_then(|depth| rejected::examine(&self.problem, depth, &mut auditor));
        if let Err(end) = covered {
            auditor.audit.end = end;
        }
        auditor.audit.mistakes.sort_by_key(|mistake| mistake.kind as u8);
        auditor.audit
    }
}

struct Auditor {
    watch: Watch,
    nodes_left: u64,
    audit: Audit,
}

impl Auditor {
    /// Pays for one choice out of the budget.
    fn spend(&mut self) -> Result<(), End> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(End::MaxNodes)?;
        self.audit.nodes += 1;
        self.watch.check()
    }

    /// Notes a mistake, unless one of its kind is known by a path as short.
    fn note<'a, Choice: Debug + 'a>(
        &mut self,
        kind: MistakeKind,
        length: usize,
        path: impl Iterator<Item = (usize, &'a Choice)>,
        advice: impl FnOnce() -> String,
    ) {
        let mistakes = &mut self.audit.mistakes;
        if mistakes.iter().any(|known| known.kind == kind && known.path.len() <= length) {
            return;
        }
        mistakes.retain(|known| known.kind != kind);
        let (path, choices) = path.take(length).map(|(index, choice)| (index, format!("{choice:?}"))).unzip();
        mistakes.push(Mistake { kind, path, choices, advice: advice() });
    }
}

/// A node on the way down, with its choices and how many of them have been taken up.
struct Step<P: Verify, Extra> {
    state: P,
    choices: Vec<P::Choice>,
    next: usize,
    extra: Extra,
}

/// The choice being tried at each step: the path to where the audit is.
fn path<P: Verify, Extra>(steps: &[Step<P, Extra>]) -> impl Iterator<Item = (usize, &P::Choice)> {
    steps.iter().map(|step| (step.next - 1, &step.choices[step.next - 1]))
}

/// The state's choices; of endless ones, more than the budget can pay for.
fn choices_of<P: Verify>(state: &P, auditor: &Auditor) -> Vec<P::Choice> {
    let most = auditor.nodes_left.min(DEFAULT_BUDGET * 8) as usize + 1;
    state.choices().into_iter().take(most).collect()
}

#[cfg(test)]
mod tests;
