//! From a word to its index in the listing, and back.
//!
//! Both walk along the word. Wherever a bracket may open, the words that go on from there fall into
//! equal runs, one for each kind that could open, followed by those that close a bracket instead. The
//! index is the sum of the runs that the word passes over.

use super::check::check;
use super::rules::{MAX_PAIRS, Rules, Symbol, at_most};
use crate::base::error::{Error, Result};
use crate::base::natural::Natural;
use dashu_int::UBig;

/// The time is pairs × the index's length, which is quadratic unless the index is small.
const MAX_RANKED_PAIRS: usize = 100_000;
/// The most that pairs² × depth may be. A [`Table`] takes about an eighth as many bytes.
const MAX_TABLE_SIZE: u128 = 1_000_000_000;

/// Up to this, ranking and its table are over before anyone could want to stop them.
#[cfg(feature = "cli")]
pub(crate) const QUICK_PAIRS: usize = 500;

/// The index of `word`, from 0, among the words of its length in [`list`](super::list)'s order.
///
/// It may have up to 100,000 pairs. Under a depth bound, pairs² × depth may be at most 10⁹.
///
/// ```
/// use turnback::parens::{self, Rules};
/// let index = parens::rank("(())()", &Rules::new())?;
/// assert_eq!(index.to_u128(), Some(2));
/// assert_eq!(parens::unrank(3, &index, &Rules::new())?, "(())()");
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn rank(word: &str, rules: &Rules) -> Result<Natural> {
    let pairs = check(word, rules)?;
    at_most(pairs, MAX_RANKED_PAIRS, "ranking")?;
    let table = Table::if_bounded(pairs, rules)?;
    let mut walk = Walk::start(pairs, rules, table.as_ref(), None);
    let mut index = UBig::ZERO;
    for symbol in word.chars().filter_map(|bracket| rules.symbol(bracket)) {
        let run = walk.run();
        index += &run * symbol.min(rules.kind_count());
        walk.step(rules.opens(symbol), run);
    }
    Ok(Natural(index))
}

/// The word of `pairs` pairs at `index`, from 0, in [`list`](super::list)'s order.
///
/// The limits are those of [`rank`], but an index below 2¹²⁸ may go with up to 100,000,000 pairs.
pub fn unrank(pairs: usize, index: &Natural, rules: &Rules) -> Result<String> {
    Ok(rules.spell(&symbols_at(pairs, index, rules)?))
}

pub(super) fn symbols_at(pairs: usize, index: &Natural, rules: &Rules) -> Result<Vec<Symbol>> {
    at_most(pairs, MAX_PAIRS, "a word")?;
    if index.to_u128().is_none() {
        at_most(pairs, MAX_RANKED_PAIRS, "an index of 2^128 or more")?;
    }
    let table = Table::if_bounded(pairs, rules)?;
    let walk = Walk::start(pairs, rules, table.as_ref(), Some(&index.0));
    if index.0 < walk.endings {
        return Ok(walk.follow(index.0.clone()));
    }
    let words = match u128::try_from(&walk.endings) {
        Ok(words) => words.to_string(),
        Err(_) => format!("at least 10^{}", walk.endings.ilog(&UBig::from(10u8))),
    };
    Err(Error::input(format!("the index is past the last word: there are {words}, numbered from 0")))
}

/// Under a depth bound, the number of endings for each count of brackets still to open, and each depth.
#[derive(Clone, Debug)]
pub(super) struct Table(Vec<Vec<UBig>>);

impl Table {
    pub(super) fn if_bounded(pairs: usize, rules: &Rules) -> Result<Option<Table>> {
        if !rules.bounds(pairs) {
            return Ok(None);
        }
        let bound = rules.max_depth;
        let most = (MAX_TABLE_SIZE / bound.max(1) as u128).isqrt() as usize;
        let doing = format!("under a depth bound pairs^2 x depth may be at most 10^9, so depth {bound}");
        at_most(pairs, most, &doing)?;
        let mut rows = vec![vec![UBig::ONE; bound + 1]];
        for unopened in 1..=pairs {
            let mut endings = UBig::ZERO;
            let row = (0..=bound.min(pairs - unopened)).map(|depth| {
                if let Some(after_opening) = rows[unopened - 1].get(depth + 1) {
                    endings += after_opening * rules.kind_count();
                }
                endings.clone()
            });
            rows.push(row.collect());
        }
        Ok(Some(Table(rows)))
    }
}

/// A place in a word, and the number of ways to end the word from there.
pub(super) struct Walk<'a> {
    rules: &'a Rules,
    table: Option<&'a Table>,
    unopened: usize,
    depth: usize,
    pub(super) endings: UBig,
}

impl<'a> Walk<'a> {
    /// The start of a word; or, given an `index`, a place in the run of `(` with which that word starts.
    pub(super) fn start(
        pairs: usize,
        rules: &'a Rules,
        table: Option<&'a Table>,
        index: Option<&UBig>,
    ) -> Self {
        if let Some(Table(rows)) = table {
            return Walk { rules, table, unopened: pairs, depth: 0, endings: rows[pairs][0].clone() };
        }
        // Back from the middle of the first word, where only one ending is left.
        let mut walk = Walk { rules, table, unopened: 0, depth: pairs, endings: UBig::ONE };
        while walk.depth > 0 && index.is_none_or(|index| *index >= walk.endings) {
            walk.unopened += 1;
            walk.depth -= 1;
            let (part, whole) = walk.share_of_run();
            walk.endings = walk.endings * whole / part;
        }
        walk
    }

    /// With no bound, the share of the endings that open a given kind next: a ratio of ballot numbers.
    fn share_of_run(&self) -> (u64, u64) {
        let (unopened, depth) = (self.unopened as u64, self.depth as u64);
        (unopened * (depth + 2), (depth + 1) * (2 * unopened + depth) * u64::from(self.rules.kind_count()))
    }

    /// The number of endings that open a given kind next.
    fn run(&self) -> UBig {
        match self.table {
            _ if self.unopened == 0 => UBig::ZERO,
            Some(Table(rows)) => rows[self.unopened - 1].get(self.depth + 1).cloned().unwrap_or_default(),
            None => {
                let (part, whole) = self.share_of_run();
                &self.endings * part / whole
            }
        }
    }

    fn step(&mut self, opens: bool, run: UBig) {
        if opens {
            self.unopened -= 1;
            self.depth += 1;
            self.endings = run;
        } else {
            self.depth -= 1;
            self.endings -= run * self.rules.kind_count();
        }
    }

    /// The whole word whose ending has this index, which must be below `endings`.
    pub(super) fn follow(mut self, mut index: UBig) -> Vec<Symbol> {
        let mut symbols = vec![0; self.depth];
        let mut unclosed = symbols.clone();
        while self.unopened + self.depth > 0 {
            let run = self.run();
            let mut kind = 0;
            while self.rules.opens(kind) && index >= run {
                index -= &run;
                kind += 1;
            }
            self.step(self.rules.opens(kind), run);
            if self.rules.opens(kind) {
                unclosed.push(kind);
                symbols.push(kind);
            } else {
                symbols.extend(unclosed.pop().map(|opener| self.rules.closer_of(opener)));
            }
        }
        symbols
    }
}
