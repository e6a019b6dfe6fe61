//! Makes puzzles with exactly one solution.
//!
//! Attempt `i` draws on the seed's random stream `i` alone, and attempts are reported in order. So the
//! sequence of puzzles depends on the seed and the recipe, and not on how the attempts were shared out.

mod cages;
mod climb;
mod dig;
mod draft;
mod minimize;
#[cfg(feature = "cli")]
mod pattern;
mod plan;
mod prover;
mod recipe;
mod regions;
mod symmetry;
#[cfg(test)]
mod tests;
mod variant;

pub use minimize::minimize;
#[cfg(feature = "cli")]
pub(crate) use pattern::read_pattern;
pub use recipe::Recipe;
pub use symmetry::Symmetry;

use super::lanes::Lanes;
use super::{Grid, Rating, Rule, Variant};
use crate::base::error::Result;
use crate::base::options::{Options, Watch};
use crate::base::outcome::End;
use crate::base::parallel;
use plan::Plan;
use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Bounds the memory of attempts that are made but not yet reported.
const MOST_WAITING: u64 = 1 << 18;

/// Makes different puzzles, each proved to have one solution, until the [limit](Options::limit) or for ever.
///
/// The same recipe and seed give the same sequence on every machine, within a release. A recipe that plainly
/// cannot be met is an error, and so is a level above 16x16. If attempt after attempt fails to meet the recipe,
/// the last item is an error that says so.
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
    Ok(Puzzles {
        plan: Plan::new(recipe, options)?,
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
    /// The clues. For a variant they are only a part of the puzzle: see [`to_variant`](Self::to_variant).
    pub puzzle: Grid,
    /// The filled grid.
    pub solution: Grid,
    pub(crate) rating: Option<Rating>,
    rules: Vec<Rule>,
}

impl Generated {
    /// The puzzle with its further rules, if the recipe asked for any.
    pub fn to_variant(&self) -> Variant {
        Variant::new(self.puzzle.clone()).with_all(&self.rules).expect("it was solved with these rules")
    }
}

/// The iterator that [`generate`] returns.
#[must_use]
pub struct Puzzles {
    plan: Plan,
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
        let (fewest, most_per_job) = self.plan.attempts_per_job();
        let threads = self.options.thread_count() as u64;
        let most = (8 * threads * most_per_job).min(MOST_WAITING);
        let wanted = self.options.limit.map_or(u64::MAX, |limit| limit - self.made());
        let likely_needed = wanted.saturating_mul(self.attempts + 1) / (self.made() + 1);
        let size = likely_needed.min(2 * self.attempts + threads).clamp(fewest, most);
        let per_job = size.div_ceil(threads).clamp(fewest, most_per_job);
        let end = self.attempts + size;

        let Puzzles { plan, seed, options, ready, attempts, .. } = self;
        let (watch, mut found) = (self.watch.abortable(), 0);
        let jobs = (*attempts..end).step_by(per_job as usize).map(|start| start..end.min(start + per_job));
        let work = |lanes: &mut Lanes, numbers| draft::attempt(numbers, plan, *seed, lanes, &watch);
        let keep = |done: std::result::Result<Vec<Option<Generated>>, End>| {
            let done = done.map_err(Some)?;
            *attempts += done.len() as u64;
            found += done.iter().flatten().count() as u64;
            ready.extend(done.into_iter().map(Ok));
            if found < wanted {
                return Ok(());
            }
            // Later attempts may be long, and are probably not needed.
            watch.abort();
            Err(None)
        };
        let lanes = || Lanes::new(options.vector_level());
        if let Err(Some(end)) = parallel::ordered(threads as usize, jobs, lanes, work, keep) {
            ready.push_back(Err(end));
        }
    }
}

impl Iterator for Puzzles {
    type Item = Result<Generated>;

    fn next(&mut self) -> Option<Result<Generated>> {
        while self.end.is_none() {
            if self.options.limit == Some(self.made()) {
                self.end = Some(End::Limit);
            } else if self.failures_in_a_row == self.plan.patience(self.made()) {
                self.end = Some(End::Complete);
                return Some(Err(self.plan.failure(self.made())));
            } else {
                let hash = |made: &Generated| {
                    BuildHasherDefault::<DefaultHasher>::new().hash_one((&made.puzzle.digits, &made.rules))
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
        let Puzzles { plan, seed, end, .. } = self;
        f.debug_struct("Puzzles")
            .field("recipe", &plan.recipe)
            .field("seed", seed)
            .field("end", end)
            .finish_non_exhaustive()
    }
}
