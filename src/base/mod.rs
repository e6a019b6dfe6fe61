//! What everything else stands on. It knows no search and no puzzle.

pub(crate) mod clock;
pub(crate) mod error;
#[cfg(feature = "cli")]
pub(crate) mod files;
pub(crate) mod labels;
pub(crate) mod natural;
pub(crate) mod options;
pub(crate) mod outcome;
pub(crate) mod parallel;
pub(crate) mod pulse;
pub(crate) mod random;
pub(crate) mod sample;
pub(crate) mod simd;
pub(crate) mod text;
pub(crate) mod threads;
