//! Looks for a solution that beats the bound of a state above it.

use super::report::describe;
use super::trail::{Inspector, Trail};
use super::{Audit, MistakeKind};
use crate::search::best::beats;
use crate::search::{Bounded, Search};
use std::fmt::Debug;

impl<P: Bounded<Cost: Debug, Choice: Debug>, K> Search<P, K> {
    /// Looks for a [wrong bound](MistakeKind::WrongBound) for [`minimize`](Self::minimize), in a small instance.
    ///
    /// It walks the whole tree, on the budget of [`audit`](Search::audit), and relies on `undo`.
    pub fn audit_lower_bound(self) -> Audit {
        self.audit_bound(false).0
    }

    /// As [`audit_lower_bound`](Self::audit_lower_bound), for [`maximize`](Self::maximize).
    pub fn audit_upper_bound(self) -> Audit {
        self.audit_bound(true).0
    }

    /// The audit, and how often a bound was beaten.
    pub(crate) fn audit_bound(self, is_upper: bool) -> (Audit, u64) {
        let mut bounds = Bounds { is_upper, breaches: 0, first: None };
        let mut trail = Trail::walk(self, &mut bounds);
        if let Some(Breach { path, claim, cost, solution }) = bounds.first {
            let (verb, side) = if is_upper { ("maximize", "less") } else { ("minimize", "more") };
            let advice = format!(
                "{claim}, yet the solution at the choices [{}] costs {cost}, so `{verb}` may miss it. A bound \
                 must never be {side} than the cost of a solution that can still be reached.",
                trail.choices(&solution).join(", ")
            );
            trail.note(MistakeKind::WrongBound, path, advice);
        }
        (trail.finish(), bounds.breaches)
    }
}

struct Bounds {
    is_upper: bool,
    breaches: u64,
    /// The one with the shortest path.
    first: Option<Breach>,
}

struct Breach {
    path: Vec<usize>,
    claim: String,
    cost: String,
    solution: Vec<usize>,
}

struct Node<Cost> {
    bound: Cost,
    /// The tightest `bound_from` of the choices so far, with that choice's index.
    bound_from: Option<(Cost, usize)>,
    /// The best solution in the subtree, with its path.
    best: Option<(Cost, Vec<usize>)>,
}

impl Bounds {
    fn test<Cost: PartialOrd + Debug>(
        &mut self,
        method: &str,
        bound: &Cost,
        path: &[usize],
        node: &Node<Cost>,
    ) {
        let Some((cost, solution)) = node.best.as_ref().filter(|(cost, _)| beats(cost, bound, self.is_upper))
        else {
            return;
        };
        self.breaches += 1;
        if self.first.as_ref().is_none_or(|first| path.len() < first.path.len()) {
            let claim = format!("{method} is {}", describe(bound));
            self.first =
                Some(Breach { path: path.into(), claim, cost: describe(cost), solution: solution.clone() });
        }
    }
}

impl<P: Bounded<Cost: Debug>> Inspector<P> for Bounds {
    type Summary = Node<P::Cost>;

    fn enter(&mut self, state: &P, path: &[usize]) -> Node<P::Cost> {
        let best = state.is_solution().then(|| (state.cost(), path.into()));
        Node { bound: state.bound(), bound_from: None, best }
    }

    fn tried(
        &mut self,
        node: &mut Node<P::Cost>,
        state: &P,
        choice: &P::Choice,
        path: &[usize],
        child: Option<Node<P::Cost>>,
    ) {
        let (&index, here) = path.split_last().expect("the path ends with the choice");
        if let Some(bound) = state.bound_from(choice)
            && node.bound_from.as_ref().is_none_or(|(earlier, _)| beats(earlier, &bound, self.is_upper))
        {
            node.bound_from = Some((bound, index));
        }
        let Some(child) = child else { return };
        if let Some((bound, index)) = &node.bound_from {
            self.test("`bound_from` of the last choice", bound, &[here, &[*index]].concat(), &child);
        }
        if let Some((cost, _)) = &child.best
            && node.best.as_ref().is_none_or(|(best, _)| beats(cost, best, self.is_upper))
        {
            node.best = child.best;
        }
    }

    fn leave(&mut self, node: &mut Node<P::Cost>, path: &[usize]) {
        self.test("`bound` here", &node.bound, path, node);
    }
}
