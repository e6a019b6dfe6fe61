//! Ratings, and the five levels into which they fall.

use crate::base::error::{Error, Result};
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// How hard a step is, or a puzzle's hardest step, on the scale of Sudoku Explainer.
///
/// It displays as `4.2`, or as `9.0+` where the rater's techniques do not suffice. Harder sorts later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rating {
    tenths: u8,
    technique: &'static str,
}

impl Rating {
    pub(super) const SOLVED: Rating = Rating::new(0, "already solved");
    pub(super) const BEYOND: Rating = Rating::new(u8::MAX, "beyond forcing chains");

    pub(super) const fn new(tenths: u8, technique: &'static str) -> Rating {
        Rating { tenths, technique }
    }

    /// The number on the scale, such as 4.2. It is 0 for a grid without blanks.
    pub fn value(self) -> f64 {
        if self.is_lower_bound() { 9.0 } else { f64::from(self.tenths) / 10.0 }
    }

    /// Whether the rater's techniques do not suffice, so that the true rating is above [`value`](Self::value).
    pub fn is_lower_bound(self) -> bool {
        self == Rating::BEYOND
    }

    /// The level that it falls into.
    pub fn level(self) -> Level {
        Level::ALL.into_iter().find(|level| self.tenths <= *level.tenths().end()).unwrap_or(Level::Expert)
    }

    /// The name of the technique, such as `XY-wing`. The wording may change between releases.
    pub fn technique(self) -> &'static str {
        self.technique
    }

    /// 42 for 4.2; and `u8::MAX` for `9.0+`, which is above every number.
    pub(crate) fn tenths(self) -> u8 {
        self.tenths
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1}{}", self.value(), if self.is_lower_bound() { "+" } else { "" }))
    }
}

/// A named band of [ratings](Rating). It is written and parsed in small letters: `tricky`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Up to 1.5: hidden singles.
    Easy,
    /// Up to 2.5: naked singles, and patterns that place a digit at once.
    Medium,
    /// Up to 3.4: locked candidates, pairs and X-wings.
    Tricky,
    /// Up to 5.4: triples, quads, larger fish, wings and unique rectangles.
    Hard,
    /// Above 5.4: the bivalue grave, and chains.
    Expert,
}

impl Level {
    pub(crate) const ALL: [Level; 5] =
        [Level::Easy, Level::Medium, Level::Tricky, Level::Hard, Level::Expert];

    pub(crate) fn name(self) -> &'static str {
        ["easy", "medium", "tricky", "hard", "expert"][self as usize]
    }

    /// Its ratings, as [`Rating::tenths`] gives them.
    pub(crate) fn tenths(self) -> RangeInclusive<u8> {
        match self {
            Level::Easy => 0..=15,
            Level::Medium => 16..=25,
            Level::Tricky => 26..=34,
            Level::Hard => 35..=54,
            Level::Expert => 55..=u8::MAX,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level> {
        let level = Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(text));
        level.ok_or_else(|| {
            Error::input(format!("{text:?} is no level; use easy, medium, tricky, hard or expert"))
        })
    }
}
