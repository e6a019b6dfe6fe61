//! Exactly uniform random words.

use super::rank::{Table, Walk};
use super::rules::{MAX_PAIRS, Rules, Symbol, at_most};
use crate::base::error::Result;
use crate::base::random::Random;
use dashu_int::UBig;
use dashu_int::ops::BitTest;

/// Independent random words of `pairs` pairs, each word as likely as any other.
///
/// A word takes linear time, and may have up to 100,000,000 pairs. Under a depth bound,
/// pairs² × depth may be at most 10⁹.
pub fn sample(pairs: usize, rules: &Rules, seed: u64) -> Result<Samples> {
    at_most(pairs, MAX_PAIRS, "a word")?;
    let table = Table::if_bounded(pairs, rules)?;
    Ok(Samples { pairs, rules: rules.clone(), table, random: Random::new(seed) })
}

/// The iterator that [`sample`] returns. It never ends, unless the rules allow no word at all.
#[derive(Clone, Debug)]
#[must_use]
pub struct Samples {
    pairs: usize,
    rules: Rules,
    table: Option<Table>,
    random: Random,
}

impl Iterator for Samples {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let Samples { pairs, rules, table, random } = self;
        let symbols = match table {
            Some(table) => {
                let walk = Walk::start(*pairs, rules, Some(table), None);
                let index = number_below(&walk.endings, random)?;
                walk.follow(index)
            }
            None => with_kinds(shape(*pairs, random), rules, random),
        };
        Some(rules.spell(&symbols))
    }
}

/// A uniform word of one kind, by the cycle lemma: of the 2n + 1 rotations of any string of n `(` and
/// n + 1 `)`, exactly one is a word followed by `)`. It starts after the first lowest point.
fn shape(pairs: usize, random: &mut Random) -> Vec<Symbol> {
    let length = 2 * pairs + 1;
    let (mut unopened, mut depth, mut lowest, mut start) = (pairs, 0isize, 0, 0);
    let draw = |position| {
        let opens = random.below(length - position) < unopened;
        unopened -= usize::from(opens);
        depth += 2 * isize::from(opens) - 1;
        if depth < lowest {
            (lowest, start) = (depth, position + 1);
        }
        Symbol::from(!opens)
    };
    let mut symbols: Vec<Symbol> = (0..length).map(draw).collect();
    symbols.rotate_left(start);
    symbols.pop();
    symbols
}

/// Gives each pair of a shape a random kind.
fn with_kinds(mut symbols: Vec<Symbol>, rules: &Rules, random: &mut Random) -> Vec<Symbol> {
    if rules.kind_count() > 1 {
        let mut awaited = Vec::new();
        for symbol in &mut symbols {
            if *symbol == 0 {
                *symbol = random.below(rules.kind_count().into()) as Symbol;
                awaited.push(rules.closer_of(*symbol));
            } else {
                *symbol = awaited.pop().expect("a shape is balanced");
            }
        }
    }
    symbols
}

/// Draws numbers as long as `bound` until one is below it, as at least half are.
fn number_below(bound: &UBig, random: &mut Random) -> Option<UBig> {
    let bits = bound.bit_len();
    let draw = || {
        let bytes: Vec<u8> = (0..bits.div_ceil(64)).flat_map(|_| random.bits().to_le_bytes()).collect();
        UBig::from_le_bytes(&bytes) >> (8 * bytes.len() - bits)
    };
    (bits > 0).then(|| std::iter::repeat_with(draw).find(|number| number < bound))?
}
