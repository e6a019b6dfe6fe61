//! The clock. The standard library's traps in a browser; elsewhere this is that one.

pub(crate) use web_time::Instant;
