//! Every word in order: one at a time, or as text by the block.

mod blocks;
mod cursor;

use super::count::count;
use super::rank::{rank, symbols_at};
use super::rules::{MAX_PAIRS, Rules, at_most};
use crate::base::error::Result;
use crate::base::natural::Natural;
use crate::base::options::Options;
use crate::base::outcome::{End, Outcome};
use blocks::{Blocks, CACHE_BYTES};
use cursor::Cursor;
use std::io::{BufWriter, Write};

/// Blocks of this size go to the writer as they are; smaller ones are gathered first.
const GATHER_BYTES: usize = 16 << 10;
/// How much is written between looks at the clock.
const CHECK_BYTES: usize = 1 << 20;

/// Every word of `pairs` pairs, up to 100,000,000, in lexicographic order: the opening brackets, in the
/// order of their kinds, come before a closing one.
///
/// ```
/// use turnback::parens::{self, Rules};
/// let words: Vec<String> = parens::list(3, &Rules::new())?.collect();
/// assert_eq!(words, ["((()))", "(()())", "(())()", "()(())", "()()()"]);
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn list(pairs: usize, rules: &Rules) -> Result<Words> {
    at_most(pairs, MAX_PAIRS, "a word")?;
    let next = (pairs == 0 || rules.max_depth > 0).then(|| {
        let mut first = Cursor::new(pairs);
        first.fill(2 * pairs, rules);
        first
    });
    Ok(Words { pairs, rules: rules.clone(), next })
}

/// The lazy iterator that [`list`] returns.
#[derive(Clone, Debug)]
#[must_use]
pub struct Words {
    pairs: usize,
    rules: Rules,
    next: Option<Cursor>,
}

impl Iterator for Words {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let cursor = self.next.as_mut()?;
        let word = self.rules.spell(&cursor.symbols);
        if cursor.advance(&self.rules).is_none() {
            self.next = None;
        }
        Some(word)
    }
}

impl std::iter::FusedIterator for Words {}

impl Words {
    /// Jumps to the word at `index`, from 0, within the limits of [`unrank`](super::unrank).
    pub fn starting_at(self, index: &Natural) -> Result<Words> {
        if *index == Natural::default() {
            return list(self.pairs, &self.rules);
        }
        let mut word = Cursor::new(self.pairs);
        for symbol in symbols_at(self.pairs, index, &self.rules)? {
            word.push(symbol, &self.rules);
        }
        Ok(Words { next: Some(word), ..self })
    }

    /// Writes the remaining words, one to a line, far faster than the iterator yields them, and returns
    /// how many it wrote. `out` needs no buffer.
    pub fn write_lines(self, out: impl Write, options: &Options) -> Result<Outcome<u128>> {
        self.write_blocks(out, options, CACHE_BYTES)
    }

    pub(super) fn write_blocks(
        self,
        out: impl Write,
        options: &Options,
        cache: usize,
    ) -> Result<Outcome<u128>> {
        let watch = options.start();
        let limit = options.limit.map_or(u128::MAX, u128::from);
        let goal = self.remaining().unwrap_or(u128::MAX).min(limit);
        let (Some(word), rules) = (self.next, &self.rules) else {
            return Ok(watch.finish(0, End::Complete));
        };
        // A block has a byte for each bracket. Wider characters have stand-ins, replaced on the way out.
        let is_ascii = rules.brackets.iter().all(char::is_ascii);
        let byte =
            |(symbol, &bracket): (usize, &char)| if is_ascii { bracket as u8 } else { 128 + symbol as u8 };
        let bytes: Vec<u8> = rules.brackets.iter().enumerate().map(byte).collect();
        let character = |byte: &u8| byte.checked_sub(128).map_or('\n', |symbol| rules.bracket(symbol));

        let mut out = BufWriter::with_capacity(GATHER_BYTES, out);
        let mut blocks = Blocks::new(word, rules, &bytes, cache);
        let line_length = 2 * self.pairs + 1;
        let (mut written, mut unchecked) = (0, CHECK_BYTES);
        let end = loop {
            if written == limit {
                break End::Limit;
            }
            let Some(block) = blocks.next() else { break End::Complete };
            if unchecked >= CHECK_BYTES {
                unchecked = 0;
                watch.report(written as f64 / goal as f64);
                if let Err(end) = watch.check() {
                    break end;
                }
            }
            let lines = ((block.len() / line_length) as u128).min(limit - written);
            let block = &block[..lines as usize * line_length];
            if is_ascii {
                out.write_all(block)?;
            } else {
                out.write_all(block.iter().map(character).collect::<String>().as_bytes())?;
            }
            written += lines;
            unchecked += block.len();
        };
        out.flush()?;
        Ok(watch.finish(written, end))
    }

    /// How many words are left, unless the listing could never end.
    fn remaining(&self) -> Option<u128> {
        let next = self.next.as_ref().filter(|_| self.pairs <= 64)?;
        let total = count(self.pairs, &self.rules, &Options::new()).ok()?.found;
        let done = rank(&self.rules.spell(&next.symbols), &self.rules).ok()?;
        Natural(total.0 - done.0).to_u128()
    }
}
