//! Backtracking search: check, choose, explore, undo, and turn back as soon as a branch cannot work.
//!
//! - For a problem of your own, implement [`Problem`] and run a [`Search`]: it has threads, limits,
//!   statistics, [checkpoints](Search::par_count_long), [estimates](Search::estimate) and an
//!   [audit](Search::audit) of your pruning. With [`Explain`], [`explore`] shows it step by step.
//! - If it is an exact cover, as most tilings, packings and timetables are, state it as data for [`cover`].
//! - For answers, [`queens`], [`sudoku`] and [`parens`] have tuned solvers, and the textbook strategies too.
//!
//! Long work takes [`Options`] and returns an [`Outcome`], which says why it ended.
//!
//! ```
//! use turnback::{Problem, Search};
//!
//! /// The ways to climb a staircase, one or two steps at a time.
//! struct Stairs {
//!     left: u32,
//! }
//!
//! impl Problem for Stairs {
//!     type Choice = u32;
//!     type Choices = [u32; 2];
//!
//!     fn choices(&self) -> [u32; 2] { [1, 2] }
//!     fn allows(&self, stride: &u32) -> bool { *stride <= self.left }
//!     fn choose(&mut self, stride: &u32) { self.left -= stride }
//!     fn undo(&mut self, stride: &u32) { self.left += stride }
//!     fn is_solution(&self) -> bool { self.left == 0 }
//! }
//!
//! assert_eq!(Search::new(Stairs { left: 10 }).count().answer(), Some(89));
//! ```
//!
//! The feature `cli`, on by default, builds the command; a library user can turn it off. The feature `gpu`
//! counts queens on a graphics card.

mod base;
mod catalog;
mod jobs;
mod search;
mod tools;

pub mod cover;
pub mod explore;
pub mod parens;
pub mod queens;
pub mod sudoku;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "python")]
mod python;

pub use base::error::{Error, ErrorKind};
pub use base::natural::Natural;
pub use base::options::{Control, Options};
pub use base::outcome::{End, Outcome, Stats};
pub use base::sample::Interval;
pub use catalog::{Merged, merge};
pub use explore::explain::Explain;
pub use jobs::{Forecast, LongRun};
pub use search::{
    Audit, Bounded, Estimate, Event, Flow, Keyed, Keys, Mistake, MistakeKind, Optimizer, Problem, Search,
    Solutions, Verify,
};
pub use tools::report::{Finding, Findings, Report};

/// The Rust examples in the manual, as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/cover.md")]
    mod cover {}
    #[doc = include_str!("../docs/parens.md")]
    mod parens {}
    #[doc = include_str!("../docs/problems.md")]
    mod problems {}
    #[doc = include_str!("../docs/queens.md")]
    mod queens {}
    #[doc = include_str!("../docs/sudoku.md")]
    mod sudoku {}
    #[doc = include_str!("../docs/sudoku-generate.md")]
    mod sudoku_generate {}
    #[doc = include_str!("../docs/sudoku-print.md")]
    mod sudoku_print {}
    #[doc = include_str!("../docs/sudoku-puzzles.md")]
    mod sudoku_puzzles {}
    #[doc = include_str!("../docs/tutorial.md")]
    mod tutorial {}
}
