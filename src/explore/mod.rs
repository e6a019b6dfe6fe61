//! See a search: tell it as a story ([`trace`]), measure its pruning ([`Comparison`]), or draw it ([`Page`]).
//!
//! All three work on any problem that implements [`Explain`].
//!
//! ```
//! use turnback::explore::{Comparison, Page, trace};
//! use turnback::queens::{Board, textbook::Scan};
//! use turnback::{Flow, Options};
//!
//! let (queens, options) = (Scan::new(&Board::new(4)?), Options::new());
//!
//! let mut story = Vec::new();
//! let _ = trace(queens.clone(), &options, |step| {
//!     story.push(step.to_string());
//!     Flow::Continue
//! });
//! assert_eq!(story[0], "choose row 0, column 0");
//!
//! let mut table = Comparison::new();
//! assert_eq!(table.run("scan", queens.clone(), &options).outcome.stats.nodes, 17);
//! println!("{table}");
//!
//! let mut page = Page::new("4 queens");
//! assert_eq!(page.record("scan", queens, &options).found, 2);
//! assert!(page.html().starts_with("<!doctype html>"));
//! # Ok::<(), turnback::Error>(())
//! ```

#[cfg(any(feature = "python", feature = "playground"))]
mod calls;
mod compare;
pub(crate) mod explain;
pub(crate) mod figures;
mod page;
mod recording;
mod trace;

pub use compare::{Comparison, Cost};
pub use page::Page;
pub use trace::{Step, StepKind, trace, trace_keyed};

#[cfg(any(feature = "python", feature = "playground"))]
pub(crate) use calls::calls_page;
pub(crate) use explain::{Explain, Facts, Illustrate, Scene, counting};
#[cfg(feature = "python")]
pub(crate) use trace::trace_search;
#[cfg(feature = "cli")]
pub(crate) use {compare::line as table_line, recording::MAX_NODES};
