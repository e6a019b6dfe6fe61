//! Knuth's DLX format: a line of items, then a line for each option.
//!
//! ```text
//! | a comment
//! p 2|q 1:3|r | x y      primary items, with bounds or without, then secondary items
//! p q x:red y            an option
//! ```

use super::problem::{Bounds, Cover, is_blank};
use crate::base::error::{Error, Result};
use crate::base::text::{self, Lines};
use std::fmt;
use std::io::Read;
use std::str::FromStr;

impl Cover {
    /// Reads a problem in Knuth's DLX format. [`Display`](fmt::Display) writes it.
    ///
    /// # Errors
    /// If reading fails; or for the first faulty line, with its number and the cause.
    pub fn read(input: impl Read) -> Result<Cover> {
        let (mut cover, mut lines) = (Cover::new(), Lines::new(text::decoded(input)));
        while let Some((number, line)) = lines.read_line()? {
            cover.read_line(&letters(line)).map_err(|error| error.at(format_args!("line {number}")))?;
        }
        if cover.bounds().is_empty() {
            return Err(Error::input("there is no line of items: all is blank or comment"));
        }
        Ok(cover)
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        let mut words = line.split(is_blank).filter(|word| !word.is_empty()).peekable();
        match words.peek() {
            Some(first) if first.starts_with('|') => Ok(()),
            Some(_) if self.bounds().is_empty() => self.read_items(words),
            Some(_) => self.option(words).map(drop),
            None => Ok(()),
        }
    }

    fn read_items<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut is_past_bar = false;
        for mut word in words {
            if let Some(rest) = word.strip_prefix('|') {
                if std::mem::replace(&mut is_past_bar, true) {
                    return Err(Error::input("the line of items has a second '|'"));
                }
                word = rest;
            }
            match word.split_once('|') {
                None if word.is_empty() => continue,
                None if is_past_bar => self.secondary(word)?,
                None => self.primary(word)?,
                Some(_) if is_past_bar => {
                    return Err(Error::input(format!("{word:?} gives bounds to a secondary item")));
                }
                Some((bounds, name)) => {
                    let (least, most) = bounds.split_once(':').unwrap_or((bounds, bounds));
                    // Knuth's programs read `:3|a` as `0:3|a`.
                    let least = if least.is_empty() { 0 } else { bound(least, word)? };
                    self.bounded(name, least..=bound(most, word)?)?
                }
            };
        }
        Ok(())
    }
}

/// To Knuth's programs a colour is one byte, and some files use all 8 bits. Such bytes must stay distinct.
fn letters(line: &[u8]) -> std::borrow::Cow<'_, str> {
    if let Ok(line) = str::from_utf8(line) {
        return line.into();
    }
    let escaped = |chunk: std::str::Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    line.utf8_chunks().map(escaped).collect()
}

fn bound(digits: &str, word: &str) -> Result<u32> {
    digits.parse().map_err(|_| {
        let form = format!("write 2|name or 1:3|name, with whole numbers up to {}", u32::MAX);
        Error::input(format!("{digits:?} in {word:?} is no bound: {form}"))
    })
}

impl FromStr for Cover {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cover> {
        Cover::read(text.as_bytes())
    }
}

/// The DLX format. It cannot state a problem without a primary item.
impl fmt::Display for Cover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = 0..self.bounds().len();
        let (primary, secondary): (Vec<_>, Vec<_>) = items.partition(|&item| self.bounds()[item].is_some());
        let declared =
            |items: Vec<usize>| Vec::from_iter(items.iter().map(|&item| self.declared(item))).join(" ");
        let bar = if secondary.is_empty() { "" } else { " | " };
        writeln!(f, "{}{bar}{}", declared(primary), declared(secondary))?;
        (0..self.option_count()).try_for_each(|option| writeln!(f, "{}", self.written(option)))
    }
}

impl Cover {
    /// An item as the line of items has it.
    pub(super) fn declared(&self, item: usize) -> String {
        let name = self.name(item);
        match self.bounds()[item] {
            None | Some(Bounds::ONCE) => name.into(),
            Some(Bounds { least, most }) if least == most => format!("{most}|{name}"),
            Some(Bounds { least, most }) => format!("{least}:{most}|{name}"),
        }
    }

    /// An option's line.
    pub(crate) fn written(&self, option: usize) -> String {
        let mut line = String::new();
        for (name, colour) in self.entries(option) {
            line.extend([if line.is_empty() { "" } else { " " }, name]);
            line.extend(colour.into_iter().flat_map(|colour| [":", colour]));
        }
        line
    }
}
