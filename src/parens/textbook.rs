//! The textbook strategies, as [`Problem`]s for the engine.
//!
//! Both add one bracket at a time. A choice is a bracket's number: with k kinds, `0..k` are the opening
//! brackets and `k..2k` the closing ones, so by default 0 is `(` and 1 is `)`.

use super::check::check;
use super::rules::{Rules, Symbol, at_most};
use crate::base::error::Result;
use crate::search::{Problem, Verify};
use std::ops::Range;

const MAX_PAIRS: usize = 1_000_000;

/// A word being written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Draft {
    pub(super) pairs: usize,
    pub(super) rules: Rules,
    pub(super) symbols: Vec<Symbol>,
}

impl Draft {
    fn new(pairs: usize, rules: &Rules) -> Result<Self> {
        at_most(pairs, MAX_PAIRS, "a textbook strategy")?;
        Ok(Draft { pairs, rules: rules.clone(), symbols: Vec::new() })
    }

    fn is_full(&self) -> bool {
        self.symbols.len() == 2 * self.pairs
    }

    fn choices(&self) -> Range<Symbol> {
        if self.is_full() { 0..0 } else { 0..2 * self.rules.kind_count() }
    }

    fn word(&self) -> String {
        self.rules.spell(&self.symbols)
    }

    fn is_valid(&self) -> bool {
        self.is_full() && check(&self.word(), &self.rules).is_ok()
    }
}

/// Writes every string of brackets and checks only the complete ones: the "check too late" mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unpruned {
    pub(super) draft: Draft,
}

impl Unpruned {
    /// The search for words of `pairs` pairs, up to 1,000,000.
    pub fn new(pairs: usize, rules: &Rules) -> Result<Self> {
        Ok(Unpruned { draft: Draft::new(pairs, rules)? })
    }

    /// The brackets chosen so far.
    pub fn word(&self) -> String {
        self.draft.word()
    }

    /// Whether the string is complete and balanced. Each bracket that is read is one look-up.
    pub(super) fn is_balanced(&self, lookups: &mut u64) -> bool {
        let Draft { rules, symbols, .. } = &self.draft;
        let mut awaited = Vec::new();
        let fits = |&symbol: &Symbol| {
            *lookups += 1;
            if rules.opens(symbol) {
                awaited.push(rules.closer_of(symbol));
                awaited.len() <= rules.max_depth
            } else {
                awaited.pop() == Some(symbol)
            }
        };
        self.draft.is_full() && symbols.iter().all(fits) && awaited.is_empty()
    }
}

impl Problem for Unpruned {
    type Choice = u8;
    type Choices = Range<u8>;

    fn choices(&self) -> Range<u8> {
        self.draft.choices()
    }

    fn choose(&mut self, &symbol: &u8) {
        self.draft.symbols.push(symbol);
    }

    fn undo(&mut self, _: &u8) {
        self.draft.symbols.pop();
    }

    fn is_solution(&self) -> bool {
        self.is_balanced(&mut 0)
    }
}

impl Verify for Unpruned {
    fn verify(&self) -> bool {
        self.draft.is_valid()
    }
}

/// Opens while fewer than n brackets have been opened, and closes while one is unmatched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counters {
    pub(super) draft: Draft,
    pub(super) opened: usize,
    pub(super) closed: usize,
    /// For each prefix of the word, from the empty one, where its innermost unmatched bracket is.
    innermost: Vec<Option<usize>>,
}

/// What forbids a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clash {
    AllOpened,
    TooDeep,
    NothingOpen,
    /// The innermost unmatched bracket, at this position, is of another kind.
    OtherKind {
        partner: usize,
    },
}

impl Counters {
    /// The search for words of `pairs` pairs, up to 1,000,000.
    pub fn new(pairs: usize, rules: &Rules) -> Result<Self> {
        Ok(Counters { draft: Draft::new(pairs, rules)?, opened: 0, closed: 0, innermost: vec![None] })
    }

    /// The brackets chosen so far.
    pub fn word(&self) -> String {
        self.draft.word()
    }

    pub(super) fn clash(&self, &symbol: &Symbol, lookups: &mut u64) -> Option<Clash> {
        let Draft { pairs, rules, symbols } = &self.draft;
        let mut test = |fails: bool| {
            *lookups += 1;
            fails
        };
        if rules.opens(symbol) {
            if test(self.opened >= *pairs) {
                return Some(Clash::AllOpened);
            }
            let too_deep = rules.bounds(*pairs) && test(self.opened >= self.closed + rules.max_depth);
            too_deep.then_some(Clash::TooDeep)
        } else {
            if test(self.closed >= self.opened) {
                return Some(Clash::NothingOpen);
            }
            let partner = self.innermost[symbols.len()]?;
            let other_kind = rules.kind_count() > 1 && test(symbol != rules.closer_of(symbols[partner]));
            other_kind.then_some(Clash::OtherKind { partner })
        }
    }
}

impl Problem for Counters {
    type Choice = u8;
    type Choices = Range<u8>;

    fn choices(&self) -> Range<u8> {
        self.draft.choices()
    }

    fn allows(&self, symbol: &u8) -> bool {
        self.clash(symbol, &mut 0).is_none()
    }

    fn choose(&mut self, &symbol: &u8) {
        let position = self.draft.symbols.len();
        self.draft.symbols.push(symbol);
        if self.draft.rules.opens(symbol) {
            self.opened += 1;
            self.innermost.push(Some(position));
        } else {
            self.closed += 1;
            self.innermost.push(self.innermost[position].and_then(|partner| self.innermost[partner]));
        }
    }

    fn undo(&mut self, &symbol: &u8) {
        self.draft.symbols.pop();
        self.innermost.pop();
        if self.draft.rules.opens(symbol) {
            self.opened -= 1;
        } else {
            self.closed -= 1;
        }
    }

    fn is_solution(&self) -> bool {
        self.draft.is_full()
    }
}

impl Verify for Counters {
    fn verify(&self) -> bool {
        self.draft.is_valid()
    }
}
