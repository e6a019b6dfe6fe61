//! What the reader makes of one puzzle.

use super::fault;
use crate::base::error::{Error, Result};
use crate::sudoku::{Grid, Rule, Variant};
use std::borrow::Cow;
use std::fmt;

/// One puzzle of a file, sound or damaged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The classic puzzle, or what is wrong with it and where.
    ///
    /// A puzzle with further rules is an error here, so that it is never taken for a classic one:
    /// [`into_variant`](Self::into_variant) has it.
    pub puzzle: Result<Grid>,
    /// The solution that the file states beside it, if any. It is read, not checked.
    pub solution: Option<Result<Grid>>,
    /// Set if there is more to the puzzle than a grid with boxes.
    pub(crate) variant: Option<Box<Variant>>,
}

impl Record {
    pub(crate) fn new(line: u64, puzzle: Result<Grid>) -> Record {
        Record { line, puzzle, solution: None, variant: None }
    }

    pub(super) fn invalid(line: u64, why: impl fmt::Display) -> Record {
        Record::new(line, Err(fault(line, why)))
    }

    pub(super) fn of_variant(line: u64, variant: Result<Variant>) -> Record {
        let at_line = |error: Error| error.at(format_args!("line {line}"));
        match variant {
            Ok(variant) => {
                let puzzle = variant.classic_grid().cloned().map_err(at_line);
                let is_more = puzzle.is_err() || variant.caveat().is_some();
                Record { variant: is_more.then(|| Box::new(variant)), ..Record::new(line, puzzle) }
            }
            Err(error) => Record::new(line, Err(at_line(error))),
        }
    }

    /// The puzzle with its further rules, if it has any; or what is wrong with it and where.
    pub fn into_variant(self) -> Result<Variant> {
        self.variant.map_or_else(|| self.puzzle.map(Variant::new), |variant| Ok(*variant))
    }

    /// [`into_variant`](Self::into_variant), for a record that is kept.
    pub(crate) fn as_variant(&self) -> std::result::Result<Cow<'_, Variant>, &Error> {
        let classic = || self.puzzle.as_ref().map(|grid| Cow::Owned(grid.clone().into()));
        self.variant.as_deref().map_or_else(classic, |variant| Ok(Cow::Borrowed(variant)))
    }

    /// The clues, whether or not there are further rules.
    pub(crate) fn grid(&self) -> std::result::Result<&Grid, &Error> {
        self.variant.as_ref().map_or(self.puzzle.as_ref(), |variant| Ok(variant.grid()))
    }

    pub(super) fn with_rules(mut self, rules: &[Rule]) -> Record {
        if rules.is_empty() || self.grid().is_err() {
            return self;
        }
        let (line, solution) = (self.line, self.solution.take());
        Record { solution, ..Record::of_variant(line, self.into_variant().and_then(|it| it.with_all(rules))) }
    }
}
