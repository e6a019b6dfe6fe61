//! Sudoku, from 4x4 to 25x25: read, solve, count, check, make, rate and print puzzles.
//!
//! A [`Grid`] is parsed from text in any usual layout, or a [`Reader`] takes it from a file. [`solve`]
//! gives its [`Verdict`], and [`check`] judges a solution by the rules alone. For many puzzles,
//! [`solve_many`] and [`solve_in_place`] are far faster than one call each. [`textbook`] has the searches
//! that are taught, for the engine and its tools. A [`Variant`] is a puzzle with further rules.

mod candidates;
mod canonical;
mod count;
mod explain;
mod general;
mod generate;
mod grid;
mod lanes;
mod many;
mod pigeonhole;
mod print;
mod rate;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command streams and skims"))]
mod read;
mod rules;
mod shape;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command reports a tally's cost"))]
mod solve;
mod strategies;
#[cfg(feature = "cli")]
pub(crate) mod stream;
mod symbols;
#[cfg(test)]
mod testing;
pub mod textbook;
mod variant;
mod verdict;

pub use candidates::candidates;
pub use canonical::canonical;
pub use count::count;
pub use generate::{Generated, Puzzles, Recipe, Symmetry, generate, minimize};
pub use grid::Grid;
pub use many::{solve_in_place, solve_many};
pub use print::{Booklet, Paper};
pub use rate::{Hint, Level, Rating, Walkthrough, hints, hints_many, rate, rate_many};
pub use read::{Layout, Reader, Record};
pub use rules::{Flaw, check};
pub use shape::{Cell, Shape};
pub use solve::{Solutions, list, solve, solve_any, suspects};
pub use symbols::Symbols;
pub use variant::{Automaton, Relation, Rule, Variant};
pub use verdict::Verdict;

pub(crate) use variant::picture::Picture;

// What the command needs to answer a file as fast as it is solved.
#[cfg(feature = "python")]
pub(crate) use rate::each_proper;
#[cfg(feature = "cli")]
pub(crate) use rate::{check_size as check_rated_size, rate_proper};
#[cfg(feature = "cli")]
pub(crate) use {
    generate::read_pattern,
    lanes::Goal,
    rules::name as name_cells,
    solve::{ANY, PROOF, Tally},
    verdict::write_difference,
};
