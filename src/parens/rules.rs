//! The rules: which brackets there are, and how deeply they may nest.
//!
//! A *word* is a string of brackets in which each opening one is closed by its own kind, innermost first.
//! Inside this module a bracket is a *symbol*, a small number: with k kinds, `0..k` open and `k..2k`
//! close. Words are ordered by their symbols.

use crate::base::error::{Error, Result};

pub(super) type Symbol = u8;

/// The most pairs in a word that is listed or drawn, so that it fits in memory.
pub(super) const MAX_PAIRS: usize = 100_000_000;
const MAX_KINDS: usize = 64;

/// Which words are valid. The default is `(` and `)`, nested to any depth.
///
/// ```
/// let rules = turnback::parens::Rules::new().kinds("()[]")?.max_depth(2);
/// assert_eq!(turnback::parens::check("([])()", &rules), Ok(3));
/// # Ok::<(), turnback::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    /// Each symbol's character.
    pub(super) brackets: Vec<char>,
    /// `usize::MAX` for no bound.
    pub(super) max_depth: usize,
}

impl Default for Rules {
    fn default() -> Self {
        Rules { brackets: vec!['(', ')'], max_depth: usize::MAX }
    }
}

impl Rules {
    /// `(` and `)`, nested to any depth.
    pub fn new() -> Self {
        Rules::default()
    }

    /// Sets the kinds of bracket, each as its opening and its closing character: `"()[]{}"`.
    ///
    /// There may be 1 to 64 kinds, written with any visible characters, each used once.
    pub fn kinds(self, pairs: &str) -> Result<Self> {
        let given: Vec<char> = pairs.chars().collect();
        if given.len() > 2 * MAX_KINDS {
            return Err(Error::too_large(format!("there can be at most {MAX_KINDS} kinds of bracket")));
        }
        let refuse = |why: String| Err(Error::input(format!("the kinds {pairs:?} {why}")));
        for (at, bracket) in given.iter().enumerate() {
            if bracket.is_whitespace() || bracket.is_control() {
                return refuse(format!("hold {bracket:?}, which cannot be seen; write them as in ()[]{{}}"));
            }
            if given[..at].contains(bracket) {
                return refuse(format!("use {bracket:?} twice; each bracket needs its own character"));
            }
        }
        if given.is_empty() || given.len() % 2 == 1 {
            return refuse("are not pairs of an opening and a closing bracket, as in ()[]{}".into());
        }
        let (opening, closing) = (given.iter().step_by(2), given.iter().skip(1).step_by(2));
        Ok(Rules { brackets: opening.chain(closing).copied().collect(), ..self })
    }

    /// Lets at most `depth` brackets be open at once: `()()` has depth 1 and `(())` depth 2.
    pub fn max_depth(self, depth: usize) -> Self {
        Rules { max_depth: depth, ..self }
    }

    /// Whether the depth bound rules out any word of this many pairs.
    pub(super) fn bounds(&self, pairs: usize) -> bool {
        self.max_depth < pairs
    }

    pub(super) fn kind_count(&self) -> Symbol {
        (self.brackets.len() / 2) as Symbol
    }

    pub(super) fn opens(&self, symbol: Symbol) -> bool {
        symbol < self.kind_count()
    }

    pub(super) fn closer_of(&self, opener: Symbol) -> Symbol {
        opener + self.kind_count()
    }

    pub(super) fn bracket(&self, symbol: Symbol) -> char {
        self.brackets[usize::from(symbol)]
    }

    pub(super) fn symbol(&self, bracket: char) -> Option<Symbol> {
        self.brackets.iter().position(|&known| known == bracket).map(|symbol| symbol as Symbol)
    }

    pub(super) fn spell(&self, symbols: &[Symbol]) -> String {
        symbols.iter().map(|&symbol| self.bracket(symbol)).collect()
    }
}

/// Refuses more than `most` pairs, for the work that `doing` names.
pub(super) fn at_most(pairs: usize, most: usize, doing: &str) -> Result<()> {
    if pairs > most {
        return Err(Error::too_large(format!("{pairs} pairs are too many: {doing} takes at most {most}")));
    }
    Ok(())
}
