//! Balanced parentheses: count, list, check, sample, rank and unrank words of brackets.
//!
//! Every function takes the [`Rules`]: the kinds of bracket, and a bound on their depth.

mod answers;
mod check;
mod count;
mod explain;
mod list;
mod rank;
mod rules;
mod sample;
mod strategies;
pub mod textbook;

#[cfg(test)]
mod tests;

pub use crate::base::natural::Natural;
pub use answers::Check;
pub use check::{Fault, check};
pub use count::count;
pub use list::{Words, list};
#[cfg(feature = "cli")]
pub(crate) use rank::QUICK_PAIRS;
pub use rank::{rank, unrank};
pub use rules::Rules;
pub use sample::{Samples, sample};
pub(crate) use strategies::Language;
