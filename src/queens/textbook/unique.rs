//! Solutions up to symmetry, for any strategy.

use crate::explore::{Explain, Illustrate};
use crate::queens::Board;
use crate::queens::symmetry::Symmetries;
use crate::search::{Problem, Verify};

/// A strategy that walks its usual tree, but may count only the first of each solution's images.
#[derive(Clone, Debug)]
pub(crate) struct Listed<P> {
    strategy: P,
    columns: fn(&P) -> &[usize],
    symmetries: Symmetries,
}

impl<P> Listed<P> {
    pub(crate) fn new(strategy: P, columns: fn(&P) -> &[usize], board: &Board, unique: bool) -> Self {
        Listed {
            strategy,
            columns,
            symmetries: if unique { Symmetries::of(board) } else { Symmetries::default() },
        }
    }

    pub(crate) fn columns(&self) -> &[usize] {
        (self.columns)(&self.strategy)
    }
}

impl<P: Problem> Problem for Listed<P> {
    type Choice = P::Choice;
    type Choices = P::Choices;

    fn choices(&self) -> P::Choices {
        self.strategy.choices()
    }

    fn allows(&self, choice: &P::Choice) -> bool {
        self.strategy.allows(choice)
    }

    fn choose(&mut self, choice: &P::Choice) {
        self.strategy.choose(choice);
    }

    fn undo(&mut self, choice: &P::Choice) {
        self.strategy.undo(choice);
    }

    fn is_solution(&self) -> bool {
        self.strategy.is_solution() && self.symmetries.is_least(self.columns())
    }
}

impl<P: PartialEq> PartialEq for Listed<P> {
    fn eq(&self, other: &Self) -> bool {
        self.strategy == other.strategy
    }
}

impl<P: Verify> Verify for Listed<P> {
    fn verify(&self) -> bool {
        self.strategy.verify() && self.symmetries.is_least(self.columns())
    }
}

impl<P: Explain> Explain for Listed<P> {
    fn label(&self, choice: &P::Choice) -> String {
        self.strategy.label(choice)
    }

    fn reason(&self, choice: &P::Choice) -> Option<String> {
        self.strategy.reason(choice)
    }

    fn view(&self) -> String {
        self.strategy.view()
    }

    fn lookups(&self, choice: &P::Choice) -> u64 {
        self.strategy.lookups(choice)
    }

    fn node_lookups(&self) -> u64 {
        self.strategy.node_lookups()
    }

    fn illustration(&self) -> Option<&dyn Illustrate<P::Choice>> {
        self.strategy.illustration()
    }
}
