//! Turns a regular expression into an automaton, by Glushkov's construction: one state for each place in
//! the expression that reads a digit, and state 0 for the start.

use super::automaton::{MOST_STATES, MOST_STEPS, too_many};
use super::{Automaton, MAX_SIDE};
use crate::base::error::{Error, Result};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Repetition};

const LONGEST_PATTERN: usize = 1 << 16;

pub(super) fn compile(pattern: &str) -> Result<Automaton> {
    if pattern.len() > LONGEST_PATTERN {
        return Err(too_many("characters of regular expression", LONGEST_PATTERN));
    }
    let pattern: String = pattern.split_whitespace().collect();
    let refuse = |cause: &str| Error::input(format!("in the regular expression {pattern:.60}: {cause}"));
    let is_known = |c: char| digit(c).is_some() || "0.[]^-()|*+?{},".contains(c);
    if let Some(unknown) = pattern.chars().find(|&c| !is_known(c)) {
        return Err(refuse(&format!("{unknown:?} is not a digit")));
    }
    let mut parser = ParserBuilder::new().unicode(false).utf8(false).case_insensitive(true).build();
    let expression = parser.parse(&pattern).map_err(|error| match error {
        regex_syntax::Error::Parse(error) => refuse(&error.kind().to_string()),
        _ => refuse("it cannot be read"),
    })?;
    let mut places = Places { digits: vec![Vec::new()], steps: Vec::new(), visits: 0 };
    let part = places.part(&expression)?;
    let whole = places.then(Part { first: vec![0], last: vec![0], may_be_empty: false }, part)?;
    Automaton::new([0], whole.last, places.steps)
}

fn digit(symbol: char) -> Option<u8> {
    symbol.to_digit(MAX_SIDE as u32 + 1).filter(|&digit| digit > 0).map(|digit| digit as u8)
}

/// The places at which a part of the expression can start and end.
struct Part {
    first: Vec<usize>,
    last: Vec<usize>,
    may_be_empty: bool,
}

impl Part {
    const EMPTY: Part = Part { first: Vec::new(), last: Vec::new(), may_be_empty: true };
}

struct Places {
    /// What each place reads.
    digits: Vec<Vec<u8>>,
    steps: Vec<(usize, u8, usize)>,
    /// Bounds the work on repetitions of nothing, which make no state.
    visits: usize,
}

impl Places {
    fn part(&mut self, expression: &Hir) -> Result<Part> {
        self.visits += 1;
        if self.visits > MOST_STEPS {
            return Err(too_many("steps", MOST_STEPS));
        }
        match expression.kind() {
            HirKind::Empty => Ok(Part::EMPTY),
            HirKind::Literal(literal) => literal.0.iter().try_fold(Part::EMPTY, |before, &symbol| {
                let next = self.place([symbol].into_iter())?;
                self.then(before, next)
            }),
            HirKind::Class(Class::Bytes(class)) => self.place(class.iter().flat_map(|r| r.start()..=r.end())),
            HirKind::Class(Class::Unicode(class)) => {
                self.place(class.iter().flat_map(|r| r.start() as u8..=r.end() as u8))
            }
            HirKind::Capture(group) => self.part(&group.sub),
            HirKind::Concat(parts) => parts.iter().try_fold(Part::EMPTY, |before, next| {
                let next = self.part(next)?;
                self.then(before, next)
            }),
            HirKind::Alternation(parts) => {
                parts.iter().try_fold(Part { may_be_empty: false, ..Part::EMPTY }, |mut any, next| {
                    let next = self.part(next)?;
                    any.first.extend(next.first);
                    any.last.extend(next.last);
                    Ok(Part { may_be_empty: any.may_be_empty || next.may_be_empty, ..any })
                })
            }
            HirKind::Repetition(repetition) => self.repeat(repetition),
            HirKind::Look(_) => {
                Err(Error::input("a regular expression matches the whole line, so it takes no ^"))
            }
        }
    }

    fn place(&mut self, symbols: impl Iterator<Item = u8>) -> Result<Part> {
        let mut digits: Vec<u8> = symbols.filter_map(|symbol| digit(symbol.into())).collect();
        digits.sort_unstable();
        digits.dedup();
        let place = self.digits.len();
        if digits.is_empty() {
            return Err(Error::input("a part of the regular expression matches no digit; they start at 1"));
        } else if place == MOST_STATES {
            return Err(too_many("states", MOST_STATES));
        }
        self.digits.push(digits);
        Ok(Part { first: vec![place], last: vec![place], may_be_empty: false })
    }

    fn repeat(&mut self, Repetition { min, max, greedy, sub }: &Repetition) -> Result<Part> {
        // Built from the back, so that `1{0,3}` is `(1(1(1)?)?)?` and has few steps.
        let mut tail = Part::EMPTY;
        for copy in (0..max.unwrap_or(min.saturating_add(1))).rev() {
            let part = self.part(sub)?;
            if max.is_none() && copy == *min {
                self.link(&part.last, &part.first)?;
            }
            tail = self.then(part, tail)?;
            tail.may_be_empty |= copy >= *min;
        }
        Ok(Part { may_be_empty: tail.may_be_empty || !greedy, ..tail })
    }

    fn then(&mut self, mut before: Part, mut after: Part) -> Result<Part> {
        self.link(&before.last, &after.first)?;
        if before.may_be_empty {
            before.first.append(&mut after.first);
        }
        if after.may_be_empty {
            after.last.append(&mut before.last);
        }
        Ok(Part {
            first: before.first,
            last: after.last,
            may_be_empty: before.may_be_empty && after.may_be_empty,
        })
    }

    fn link(&mut self, sources: &[usize], targets: &[usize]) -> Result<()> {
        for &from in sources {
            for &to in targets {
                self.steps.extend(self.digits[to].iter().map(|&digit| (from, digit, to)));
            }
            if self.steps.len() > MOST_STEPS {
                return Err(too_many("steps", MOST_STEPS));
            }
        }
        Ok(())
    }
}
