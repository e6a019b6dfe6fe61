//! What kind of puzzle is wanted.

use super::Symmetry;
use crate::base::error::{Error, Result};
use crate::sudoku::{Grid, Level, Rule, Shape};
use std::ops::{Bound, RangeBounds, RangeInclusive};

/// The kind of puzzle that [`generate`](super::generate) makes. The default is any minimal 9x9.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Recipe {
    pub(super) shape: Shape,
    pub(super) symmetry: Symmetry,
    /// The ratings wanted, as `Rating::tenths` gives them.
    pub(super) tenths: Option<RangeInclusive<u8>>,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) pattern: Option<Grid>,
    /// The rules that all the puzzles share.
    pub(super) rules: Vec<Rule>,
    pub(super) is_killer: bool,
    pub(super) is_jigsaw: bool,
    /// Whether each puzzle comes with its rating, where its size has one.
    pub(crate) is_rated: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        Recipe {
            shape: Shape::CLASSIC,
            symmetry: Symmetry::None,
            tenths: None,
            clues: None,
            pattern: None,
            rules: Vec::new(),
            is_killer: false,
            is_jigsaw: false,
            is_rated: false,
        }
    }
}

impl Recipe {
    /// Minimal 9x9 puzzles of any difficulty.
    pub fn new() -> Self {
        Recipe::default()
    }

    /// Grids with boxes of this shape.
    pub fn shape(self, shape: Shape) -> Self {
        Recipe { shape, ..self }
    }

    /// Clues laid out with this symmetry.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Recipe { symmetry, ..self }
    }

    /// Puzzles with this many clues, such as `40..=40` or `30..=36`. They are then not minimal.
    pub fn clues(self, range: impl RangeBounds<usize>) -> Self {
        let mut inside = (0..=Shape::MAX_SIDE.pow(2) + 1).filter(|count| range.contains(count));
        let fewest = inside.next().unwrap_or(usize::MAX);
        Recipe { clues: Some(fewest..=inside.next_back().unwrap_or(fewest)), ..self }
    }

    /// Puzzles in the shape of `pattern`, with clues exactly where it has some. Its digits do not matter.
    pub fn pattern(self, pattern: &Grid) -> Self {
        Recipe { shape: pattern.shape, pattern: Some(pattern.clone()), ..self }
    }

    /// Variants that all have this rule too, such as [`Rule::AntiKnight`]. A variant has no level or rating.
    pub fn rule(mut self, rule: Rule) -> Self {
        if !self.rules.contains(&rule) {
            self.rules.push(rule);
        }
        self
    }

    /// Killers: each has cages of its own, which keep the symmetry, and clues only if it needs them.
    pub fn killer(self) -> Self {
        Recipe { is_killer: true, ..self }
    }

    /// Jigsaws: each has regions of its own in place of boxes.
    pub fn jigsaw(self) -> Self {
        Recipe { is_jigsaw: true, ..self }
    }

    /// Adds the rules that go by these names, as in `killer,diagonal`.
    #[cfg(feature = "cli")]
    pub(crate) fn named(self, names: &str) -> Result<Self> {
        names.split(',').try_fold(self, |recipe, name| match &*name.trim().to_lowercase() {
            "killer" => Ok(recipe.killer()),
            "jigsaw" | "irregular" => Ok(recipe.jigsaw()),
            _ => match Rule::named(name) {
                Ok(rules) => Ok(rules.into_iter().fold(recipe, Recipe::rule)),
                Err(error) => Err(Error::input(format!("{error}; killer and jigsaw can be made too"))),
            },
        })
    }

    /// Whether each puzzle has rules of its own, which its clues do not show.
    pub(crate) fn draws_rules(&self) -> bool {
        self.is_killer || self.is_jigsaw
    }

    pub(crate) fn is_variant(&self) -> bool {
        self.draws_rules() || !self.rules.is_empty()
    }

    /// Only puzzles of this level, in place of any earlier level or rating.
    pub fn level(self, level: Level) -> Self {
        Recipe { tenths: Some(level.tenths()), ..self }
    }

    /// Only puzzles whose [rating](crate::sudoku::Rating) is in a range, such as `4.0..=5.4`, in place of any
    /// earlier level or rating. A puzzle rated `9.0+` is in a range that reaches 11.9 or has no end.
    ///
    /// It is an error if the range holds no rating from 1.0 to 9.0.
    pub fn rating(self, range: impl RangeBounds<f64>) -> Result<Self> {
        const TOP_OF_SCALE: u8 = 119;
        // Sums such as 4.1 + 0.1 are meant as tenths, so the bounds are rounded as well.
        let rounded = |bound: Bound<&f64>| bound.map(|value| (value * 1e6).round());
        let range = (rounded(range.start_bound()), rounded(range.end_bound()));
        let mut inside = (10..=TOP_OF_SCALE).filter(|&tenths| range.contains(&(f64::from(tenths) * 1e5)));
        let Some(lowest) = inside.next().filter(|&lowest| lowest <= 90) else {
            return Err(Error::input(
                "the range holds no rating; they run from 1.0 to 9.0 in tenths, lowest first",
            ));
        };
        let highest = inside.next_back().unwrap_or(lowest);
        Ok(Recipe { tenths: Some(lowest..=if highest == TOP_OF_SCALE { u8::MAX } else { highest }), ..self })
    }
}
