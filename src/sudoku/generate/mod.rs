//! Makes puzzles with exactly one solution.
//!
//! Attempt `i` draws on the seed's random stream `i` alone, and attempts are reported in order. So the
//! sequence of puzzles depends on the seed and the recipe, and not on how the attempts were shared out.

mod dig;
mod draft;
mod recipe;
#[cfg(test)]
mod tests;

pub use recipe::{Recipe, Symmetry};

use super::lanes::Lanes;
use super::rate::check_size;
use super::{Grid, Rating, Shape};
use crate::base::error::{Error, Result};
use crate::base::options::{Options, Watch};
use crate::base::outcome::End;
use crate::base::parallel;
use crate::base::random::Random;
use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// Bounds the memory of attempts that are made but not yet reported.
const MOST_WAITING: u64 = 1 << 18;

/// Makes different puzzles, each proved to have one solution, until the [limit](Options::limit) or for ever.
///
/// The same recipe and seed give the same sequence on every machine, within a release. It is an error to ask
/// for a level or a rating above 9x9. If attempt after attempt fails to meet the recipe, the last item is an
/// error that says so.
///
/// ```
/// use turnback::{Options, sudoku::{self, Level, Recipe, Symmetry}};
/// let recipe = Recipe::new().level(Level::Hard).symmetry(Symmetry::Rotational);
/// for made in sudoku::generate(&recipe, 7, &Options::new().limit(3))? {
///     assert_eq!(sudoku::rate(&made?.puzzle)?.level(), Level::Hard);
/// }
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn generate(recipe: &Recipe, seed: u64, options: &Options) -> Result<Puzzles> {
    if recipe.tenths.is_some() {
        check_size(recipe.shape)?;
    }
    Ok(Puzzles {
        recipe: recipe.clone(),
        seed,
        watch: options.start(),
        options: options.clone(),
        attempts: 0,
        ready: VecDeque::new(),
        failures_in_a_row: 0,
        seen: HashSet::new(),
        end: None,
    })
}

/// A new puzzle and its only solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Grid,
    /// The filled grid.
    pub solution: Grid,
    pub(crate) rating: Option<Rating>,
}

/// The iterator that [`generate`] returns.
#[must_use]
pub struct Puzzles {
    recipe: Recipe,
    seed: u64,
    options: Options,
    watch: Watch,
    attempts: u64,
    /// Attempts not yet reported: `None` for one that missed the recipe, `Err` where the work stopped.
    ready: VecDeque<std::result::Result<Option<Generated>, End>>,
    failures_in_a_row: u64,
    /// Hashes of the puzzles reported. A collision only costs an attempt.
    seen: HashSet<u64>,
    end: Option<End>,
}

impl Puzzles {
    /// Why the puzzles ran out; `None` until they have. It is [`End::Complete`] after an error.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// If not, the next puzzle may be long in coming.
    #[cfg(feature = "cli")]
    pub(crate) fn has_puzzle_ready(&self) -> bool {
        self.ready.iter().any(|attempt| matches!(attempt, Ok(Some(_))))
    }

    fn made(&self) -> u64 {
        self.seen.len() as u64
    }

    /// Makes the next attempts: few at first, so that one puzzle comes soon, then enough for every thread.
    fn attempt_more(&mut self) {
        let (fewest, most_per_job) = match self.recipe.shape.side() {
            ..9 => (1, 256),
            9 => (32, 2048),
            _ => (1, 1),
        };
        let threads = self.options.thread_count() as u64;
        let most = (8 * threads * most_per_job).min(MOST_WAITING);
        let wanted = self.options.limit.map_or(u64::MAX, |limit| limit - self.made());
        let likely_needed = wanted.saturating_mul(self.attempts + 1) / (self.made() + 1);
        let size = likely_needed.min(2 * self.attempts + threads).clamp(fewest, most);
        let per_job = size.div_ceil(threads).clamp(fewest, most_per_job);
        let (first, end) = (self.attempts, self.attempts + size);
        self.attempts = end;

        let Puzzles { recipe, seed, options, watch, ready, .. } = self;
        let jobs = (first..end).step_by(per_job as usize).map(|start| start..end.min(start + per_job));
        let work = |lanes: &mut Lanes, numbers| attempt(numbers, recipe, *seed, lanes, watch);
        let keep =
            |done: std::result::Result<Vec<_>, End>| done.map(|done| ready.extend(done.into_iter().map(Ok)));
        let lanes = || Lanes::new(options.vector_level());
        if let Err(end) = parallel::ordered(threads as usize, jobs, lanes, work, keep) {
            ready.push_back(Err(end));
        }
    }

    /// How many attempts in a row may fail: some seconds' worth. A time would differ between machines.
    fn patience(&self) -> u64 {
        let needs_chains =
            self.recipe.tenths.as_ref().is_some_and(|tenths| (63..u8::MAX).contains(tenths.end()));
        match self.recipe.shape.side() {
            9 if !needs_chains => 300_000,
            9 => 50_000,
            ..=6 => 20_000,
            _ => 5_000,
        }
    }

    fn failure(&self) -> Error {
        let (side, made, tries) = (self.recipe.shape.side(), self.made(), self.patience());
        let further = if made == 0 { "no".into() } else { format!("after {made}, no further") };
        Error::input(match self.recipe.tenths {
            Some(_) => format!(
                "{further} {side}x{side} puzzle of this difficulty was found in {tries} attempts; \
                 such puzzles are very rare or do not exist"
            ),
            None => {
                format!("{further} {side}x{side} puzzle was found in {tries} attempts that was not a repeat")
            }
        })
    }
}

fn attempt(
    numbers: Range<u64>,
    recipe: &Recipe,
    seed: u64,
    lanes: &mut Lanes,
    watch: &Watch,
) -> std::result::Result<Vec<Option<Generated>>, End> {
    let streams = numbers.map(|number| Random::stream(seed, number));
    let drafts = if recipe.shape == Shape::CLASSIC {
        dig::many_classic(recipe, streams.collect(), lanes, watch)?
    } else {
        streams.map(|random| dig::one(recipe, random, watch)).collect::<std::result::Result<_, End>>()?
    };
    drafts.into_iter().map(|draft| watch.check().map(|()| draft.finish(recipe))).collect()
}

impl Iterator for Puzzles {
    type Item = Result<Generated>;

    fn next(&mut self) -> Option<Result<Generated>> {
        while self.end.is_none() {
            if self.options.limit == Some(self.made()) {
                self.end = Some(End::Limit);
            } else if self.failures_in_a_row == self.patience() {
                self.end = Some(End::Complete);
                return Some(Err(self.failure()));
            } else {
                let hash = |made: &Generated| {
                    BuildHasherDefault::<DefaultHasher>::new().hash_one(&made.puzzle.digits)
                };
                match self.ready.pop_front() {
                    None => self.attempt_more(),
                    Some(Err(end)) => self.end = Some(end),
                    Some(Ok(Some(made))) if self.seen.insert(hash(&made)) => {
                        self.failures_in_a_row = 0;
                        self.watch.report(
                            self.options.limit.map_or(0.0, |limit| self.made() as f64 / limit as f64),
                        );
                        return Some(Ok(made));
                    }
                    Some(Ok(_)) => self.failures_in_a_row += 1,
                }
            }
        }
        None
    }
}

impl std::iter::FusedIterator for Puzzles {}

impl std::fmt::Debug for Puzzles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Puzzles { recipe, seed, end, .. } = self;
        f.debug_struct("Puzzles")
            .field("recipe", recipe)
            .field("seed", seed)
            .field("end", end)
            .finish_non_exhaustive()
    }
}
