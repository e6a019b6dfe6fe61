//! N-Queens: put n queens on an n by n board so that no two share a row, a column or a diagonal.
//!
//! Every row holds one queen, so a solution is written as the column of each row's queen, from 0.

mod board;
mod check;
mod complete;
mod count;
mod explain;
#[cfg(feature = "gpu")]
mod gpu;
mod join;
#[cfg(all(feature = "cli", not(feature = "gpu")))]
mod no_gpu;
mod read;
mod repair;
mod rules;
mod solutions;
mod solve;
mod strategies;
mod symmetry;
pub mod textbook;

pub use board::Board;
pub use check::Check;
pub(crate) use count::Job;
pub use count::{MAX_COUNT_SIDE, count, count_long, count_unique, count_unique_long, forecast};
#[cfg(feature = "gpu")]
pub use gpu::Gpu;
#[cfg(all(feature = "cli", not(feature = "gpu")))]
pub(crate) use no_gpu::Gpu;
pub use rules::{Fault, verify};
pub use solutions::Solutions;
pub use solve::{Columns, MAX_SOLVE_SIDE, solve, solve_seeded};
pub(crate) use strategies::Placements;

/// A row and a column, from 0.
type Square = (usize, usize);
