//! What a programmer writes: the problem, and the further abilities that some tools ask for.

use std::hash::Hash;

/// A search problem: a partial solution that is changed in place.
///
/// The search repeats four steps: check a choice, choose it, explore below it, undo it. The root is
/// tested too, and the search goes on below a solution if [`choices`](Self::choices) offers any.
pub trait Problem {
    /// One step from a partial solution to the next.
    type Choice;
    /// An owned collection of choices: a range, a bit set, a `Vec`.
    type Choices: IntoIterator<Item = Self::Choice>;

    /// The choices to try from here. The same state must always give the same ones in the same order.
    fn choices(&self) -> Self::Choices;

    /// The pruning: `false` if no solution can follow from this choice.
    fn allows(&self, choice: &Self::Choice) -> bool {
        let _ = choice;
        true
    }

    /// Makes an allowed choice.
    fn choose(&mut self, choice: &Self::Choice);

    /// Takes back the latest choice, leaving the state exactly as it was before.
    fn undo(&mut self, choice: &Self::Choice);

    /// Whether the choices made so far are a solution.
    fn is_solution(&self) -> bool;
}

/// A second opinion on solutions, against which the audit holds a problem's pruning.
pub trait Verify: Problem {
    /// Whether this state is a complete and valid solution, judged from the rules alone.
    ///
    /// Use nothing that [`Problem::allows`] uses, and expect states that break the rules: the audit
    /// also makes choices that `allows` turned down.
    fn verify(&self) -> bool;
}

/// A problem whose solutions have a cost, for [`minimize`](super::Search::minimize) and
/// [`maximize`](super::Search::maximize).
pub trait Bounded: Problem {
    /// What is minimised or maximised.
    type Cost: PartialOrd;

    /// The cost of this state, which is a solution.
    fn cost(&self) -> Self::Cost;

    /// A cost that neither this state nor any solution below it can beat. The tighter it is, the more is
    /// pruned; if it is ever beaten, the best solution may be missed.
    fn bound(&self) -> Self::Cost;

    /// A cost that no solution can beat if it goes through this choice, or through a later one of this state.
    ///
    /// It is asked before [`allows`](Problem::allows), and the loop over the choices ends as soon as it cannot
    /// beat the best so far. It suits choices that come in order, best first.
    fn bound_from(&self, choice: &Self::Choice) -> Option<Self::Cost> {
        let _ = choice;
        None
    }
}

/// A problem whose states repeat, for [`Search::keyed`](super::Search::keyed).
pub trait Keyed: Problem {
    /// A name for all that is still to come.
    type Key: Hash + Eq;

    /// This state's key. States with equal keys must have equal subtrees, so it holds all that
    /// [`choices`](Problem::choices), [`allows`](Problem::allows) and [`is_solution`](Problem::is_solution)
    /// depend on from here on. The less else it holds, the more is saved. A cost need not be in it.
    fn key(&self) -> Self::Key;

    /// For keys whose hash does not show their size. Not part of the public interface.
    #[doc(hidden)]
    fn key_bytes(key: &Self::Key) -> usize {
        super::table::owned_bytes(key)
    }
}
