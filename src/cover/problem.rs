//! A problem as data: items, and options that hold them.

use super::lists::Lists;
use crate::base::error::{Error, Result};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The most items of a problem, and the most colours.
const MOST_NAMES: usize = 10_000_000;
/// The most entries of all options together, and the most options.
const MOST_ENTRIES: usize = 1_000_000_000;

/// An exact cover problem. Items are declared first, and options are numbered from 0 as they are added.
///
/// A name is any text without white space, `:` or `|`. Clones share their data until one is changed.
///
/// ```
/// use turnback::cover::Cover;
///
/// let mut rota = Cover::new();
/// rota.primary("monday")?.primary("tuesday")?.bounded("ann", 0..=2)?.bounded("bo", 1..=1)?;
/// for day in ["monday", "tuesday"] {
///     rota.option([day, "ann"])?;
///     rota.option([day, "bo"])?;
/// }
/// assert_eq!(rota.count(&turnback::Options::new()).found, 2.into());
/// # Ok::<(), turnback::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cover(Arc<Data>);

#[derive(Clone, Debug, Default)]
struct Data {
    items: Names,
    /// `None` for a secondary item.
    bounds: Vec<Option<Bounds>>,
    colours: Names,
    options: Lists<Entry>,
}

/// How many of a solution's options may hold a primary item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) least: u32,
    pub(super) most: u32,
}

impl Bounds {
    pub(super) const ONCE: Bounds = Bounds { least: 1, most: 1 };
}

/// An item as an option holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Entry {
    pub(super) item: u32,
    /// From 1, or [`NO_COLOUR`].
    pub(super) colour: u32,
}

pub(super) const NO_COLOUR: u32 = 0;

impl Cover {
    /// A problem with no item yet.
    pub fn new() -> Self {
        Cover::default()
    }

    /// Adds an item that exactly one option of a solution must hold.
    ///
    /// # Errors
    /// If the name is taken, or is no name.
    pub fn primary(&mut self, name: &str) -> Result<&mut Self> {
        self.declare(name, Some(Bounds::ONCE))
    }

    /// Adds a primary item that a solution must hold this many times.
    ///
    /// # Errors
    /// As [`primary`](Self::primary); and if the range is empty, or ends at 0.
    pub fn bounded(&mut self, name: &str, times: RangeInclusive<u32>) -> Result<&mut Self> {
        match times.into_inner() {
            (_, 0) => Err(Error::input(format!("the upper bound of {name:?} is 0; it must be at least 1"))),
            (least, most) if least > most => Err(Error::input(format!(
                "the lower bound of {name:?}, {least}, is above its upper bound, {most}"
            ))),
            (least, most) => self.declare(name, Some(Bounds { least, most })),
        }
    }

    /// Adds an item that at most one option may hold; or any number, if all give it the same colour.
    ///
    /// # Errors
    /// As [`primary`](Self::primary).
    pub fn secondary(&mut self, name: &str) -> Result<&mut Self> {
        self.declare(name, None)
    }

    fn declare(&mut self, name: &str, bounds: Option<Bounds>) -> Result<&mut Self> {
        if name.is_empty() || name.contains(|c| is_blank(c) || c == ':' || c == '|') {
            let rule = "a name is not empty, and has no white space, ':' or '|'";
            return Err(Error::input(format!("{name:?} cannot name an item: {rule}")));
        }
        if self.0.items.numbers.contains_key(name) {
            return Err(Error::input(format!("the item {name:?} is declared twice")));
        }
        let data = Arc::make_mut(&mut self.0);
        data.items.number(name, "items")?;
        data.bounds.push(bounds);
        Ok(self)
    }

    /// Adds an option, and returns its number. An entry is an item's name, or `name:colour`.
    ///
    /// An option without a primary item keeps its number, and is in no solution.
    ///
    /// # Errors
    /// If there is no entry, or an item is unknown, is repeated, or is primary and has a colour.
    pub fn option(&mut self, entries: impl IntoIterator<Item: AsRef<str>>) -> Result<usize> {
        let data = Arc::make_mut(&mut self.0);
        let entries: Vec<Entry> =
            entries.into_iter().map(|entry| data.entry(entry.as_ref())).collect::<Result<_>>()?;
        let mut items: Vec<u32> = entries.iter().map(|entry| entry.item).collect();
        items.sort_unstable();
        if let Some(twice) = items.windows(2).find(|pair| pair[0] == pair[1]) {
            let name = &data.items.names[twice[0] as usize];
            return Err(Error::input(format!("the item {name:?} is twice in one option")));
        }
        if entries.is_empty() {
            return Err(Error::input("an option must hold an item"));
        }
        if data.options.total() + entries.len() > MOST_ENTRIES {
            return Err(Error::too_large(format!("more than the limit of {MOST_ENTRIES} entries")));
        }
        data.options.push(entries);
        Ok(data.options.len() - 1)
    }

    /// How many options there are.
    pub fn option_count(&self) -> usize {
        self.0.options.len()
    }

    /// An option's entries as they were given: each item's name, and its colour if it has one.
    ///
    /// # Panics
    /// If there is no option of this number.
    pub fn entries(&self, option: usize) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.options()[option].iter().map(|entry| (self.name(entry.item as usize), self.colour(entry.colour)))
    }

    /// The options that are in no solution since they hold no primary item.
    pub(crate) fn idle_options(&self) -> impl Iterator<Item = usize> {
        let is_secondary = |entry: &Entry| self.bounds()[entry.item as usize].is_none();
        (0..self.option_count()).filter(move |&option| self.options()[option].iter().all(is_secondary))
    }

    /// A checksum of all that the solutions depend on, which is not the names.
    pub(crate) fn checksum(&self) -> u32 {
        let mut sum = crc32fast::Hasher::new();
        let mut add =
            |first: u32, second: u32| sum.update(&(u64::from(first) << 32 | u64::from(second)).to_le_bytes());
        self.bounds()
            .iter()
            .for_each(|bounds| add(bounds.map_or(0, |it| it.least), bounds.map_or(0, |it| it.most)));
        for entries in self.options().iter() {
            add(u32::MAX, 0);
            entries.iter().for_each(|entry| add(entry.item, entry.colour));
        }
        sum.finalize()
    }

    pub(super) fn options(&self) -> &Lists<Entry> {
        &self.0.options
    }

    /// For each item, its bounds if it is primary.
    pub(super) fn bounds(&self) -> &[Option<Bounds>] {
        &self.0.bounds
    }

    pub(super) fn name(&self, item: usize) -> &str {
        &self.0.items.names[item]
    }

    pub(super) fn colour(&self, colour: u32) -> Option<&str> {
        colour.checked_sub(1).map(|index| &*self.0.colours.names[index as usize])
    }
}

/// What separates names. Knuth's programs take any other byte for a letter.
pub(super) fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r')
}

impl Data {
    fn entry(&mut self, text: &str) -> Result<Entry> {
        let (name, colour) = text.split_once(':').map_or((text, None), |(name, colour)| (name, Some(colour)));
        let Some(&item) = self.items.numbers.get(name) else {
            return Err(Error::input(format!("{text:?} is not one of the items")));
        };
        match colour {
            None => Ok(Entry { item, colour: NO_COLOUR }),
            Some(_) if self.bounds[item as usize].is_some() => {
                Err(Error::input(format!("{text:?} gives a colour to a primary item")))
            }
            Some(colour) if colour.is_empty() || colour.contains(is_blank) => {
                Err(Error::input(format!("{text:?} needs a colour, without white space, after its ':'")))
            }
            Some(colour) => Ok(Entry { item, colour: 1 + self.colours.number(colour, "colours")? }),
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Names {
    names: Vec<Arc<str>>,
    numbers: HashMap<Arc<str>, u32>,
}

impl Names {
    /// The name's number, which is the next one if it is new.
    fn number(&mut self, name: &str, kind: &str) -> Result<u32> {
        if let Some(&number) = self.numbers.get(name) {
            return Ok(number);
        }
        if self.names.len() == MOST_NAMES {
            return Err(Error::too_large(format!("more than the limit of {MOST_NAMES} {kind}")));
        }
        let (name, number) = (Arc::<str>::from(name), self.names.len() as u32);
        self.names.push(name.clone());
        self.numbers.insert(name, number);
        Ok(number)
    }
}
