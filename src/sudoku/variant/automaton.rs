//! Finite automata over digits, which state the rules that nobody foresaw.

use super::{MAX_SIDE, regex};
use crate::base::error::{Error, Result};
use std::sync::Arc;

/// A nondeterministic finite automaton that reads a line's digits, for [`Rule::Automaton`](super::Rule::Automaton).
///
/// It has at most 4,096 states, numbered from 0, and at most 262,144 steps. Clones share their steps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    name: Option<Arc<str>>,
    pattern: Option<Arc<str>>,
    pub(super) graph: Arc<Graph>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Graph {
    pub(super) starts: Vec<u16>,
    pub(super) accepting: Vec<u16>,
    /// By state: where it leads, and on which symbols. Symbol `s` is bit `s`.
    pub(super) edges: Vec<Vec<(u16, u32)>>,
}

pub(super) const MOST_STATES: usize = 4096;
pub(super) const MOST_STEPS: usize = 1 << 18;

pub(super) fn too_many(what: &str, limit: usize) -> Error {
    Error::too_large(format!("the automaton is past the limit of {limit} {what}"))
}

impl Automaton {
    /// An automaton from its steps, each `(from, symbol, to)`. A symbol is a digit, or 0 between two lines.
    pub fn new(
        starts: impl IntoIterator<Item = usize>,
        accepting: impl IntoIterator<Item = usize>,
        steps: impl IntoIterator<Item = (usize, u8, usize)>,
    ) -> Result<Automaton> {
        let mut edges: Vec<Vec<(u16, u32)>> = Vec::new();
        let (starts, accepting) = (state_set(starts, &mut edges)?, state_set(accepting, &mut edges)?);
        for (count, (from, symbol, to)) in steps.into_iter().enumerate() {
            if count == MOST_STEPS {
                return Err(too_many("steps", MOST_STEPS));
            } else if usize::from(symbol) > MAX_SIDE {
                return Err(Error::input(format!("the automaton reads {symbol}; allowed are 0-{MAX_SIDE}")));
            }
            let (from, to) = (add_state(from, &mut edges)?, add_state(to, &mut edges)?);
            edges[usize::from(from)].push((to, 1 << symbol));
        }
        for edges in &mut edges {
            edges.sort_unstable();
            edges.dedup_by(|next, kept| {
                kept.1 |= if next.0 == kept.0 { next.1 } else { 0 };
                next.0 == kept.0
            });
        }
        Ok(Automaton { name: None, pattern: None, graph: Arc::new(Graph { starts, accepting, edges }) })
    }

    /// An automaton for the lines that match a regular expression from end to end, such as `[1-3]+(45|54).*`.
    ///
    /// Digits past 9 are `A` to `G`. It may use `. [] [^] () | * + ? {n} {n,} {n,m}`. Nothing is lazy: `1+?` is
    /// `(1+)?`. Spaces are ignored.
    pub fn regex(pattern: &str) -> Result<Automaton> {
        Ok(Automaton { pattern: Some(pattern.into()), ..regex::compile(pattern)? })
    }

    /// The same automaton, under a name for messages. An empty name is none.
    #[must_use]
    pub fn named(self, name: &str) -> Automaton {
        Automaton { name: (!name.is_empty()).then(|| name.into()), ..self }
    }

    /// The name that it was given.
    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The regular expression that it was made from.
    pub(crate) fn pattern(&self) -> Option<&str> {
        self.pattern.as_deref()
    }
}

fn add_state(state: usize, edges: &mut Vec<Vec<(u16, u32)>>) -> Result<u16> {
    if state >= MOST_STATES {
        return Err(too_many("states", MOST_STATES));
    }
    edges.resize(edges.len().max(state + 1), Vec::new());
    Ok(state as u16)
}

fn state_set(states: impl IntoIterator<Item = usize>, edges: &mut Vec<Vec<(u16, u32)>>) -> Result<Vec<u16>> {
    let mut set = states.into_iter().map(|state| add_state(state, edges)).collect::<Result<Vec<_>>>()?;
    set.sort_unstable();
    set.dedup();
    Ok(set)
}
