//! What is done alike for every problem. It knows no puzzle.

pub(crate) mod report;
