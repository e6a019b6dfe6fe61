//! What is done alike for every problem: finding a strategy, running it, and judging a program's answers.
//!
//! It knows no puzzle, and returns data. The front ends make text of that.

#[cfg(feature = "cli")]
pub(crate) mod compare;
pub(crate) mod report;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the library reads the table only to recheck"))]
mod table;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the library reads the table only to recheck"))]
mod textbook;

#[cfg(feature = "cli")]
pub(crate) use table::AUTO;
pub(crate) use table::{Instance, Strategy};
#[cfg(feature = "python")]
pub(crate) use textbook::Shown;
pub(crate) use textbook::{Searchable, Textbook, erased};
