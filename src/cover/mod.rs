//! Exact cover: choose options so that each item is in exactly one of them.
//!
//! Tilings, packings, timetables and word squares are exact covers. State one as a [`Cover`], by names or in
//! Knuth's DLX format, with secondary items, colours and bounds if it needs them. A solution is the numbers
//! of its options, from 0, in ascending order.
//!
//! ```
//! let cover: turnback::cover::Cover = "a b c\n a b\n c\n b c\n a".parse()?;
//! let all: Vec<_> = cover.solutions(&turnback::Options::new()).collect();
//! assert_eq!(all, [[0, 1], [2, 3]]);
//! # Ok::<(), turnback::Error>(())
//! ```

#[cfg(feature = "cli")]
mod check;
mod explain;
mod format;
mod lists;
mod partial;
mod problem;
mod rules;
mod solve;
mod strategies;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;
mod units;

pub use problem::Cover;
pub use rules::Fault;
pub use solve::Solutions;
#[cfg(feature = "python")]
pub(crate) use units::Pieces;
