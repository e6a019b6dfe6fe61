//! Exit statuses, messages, and the ways in which every problem writes counts and statistics.

use super::options::SearchOptions;
use crate::base::error::Result;
use crate::base::outcome::{End, Outcome, Stats};
use indicatif::ProgressBar;
use same_file::Handle;
use serde_json::{Map, Value};
use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::sync::Mutex;

/// Ordered so that the status of a batch is the `max` of its records'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Done,
    No,
    Partial,
    Bad,
}

impl Status {
    pub(super) fn code(self) -> u8 {
        match self {
            Status::Done => 0,
            Status::No => 1,
            Status::Bad => 2,
            Status::Partial => 3,
        }
    }

    /// The status of work that ended so. A finished shard is done, as schedulers expect.
    pub(super) fn of(end: End) -> Status {
        if why_stopped(end).is_some() { Status::Partial } else { Status::Done }
    }
}

pub(super) type Object = Map<String, Value>;

/// Buffered standard output. Flush it, so that a failed write is an error.
pub(super) fn stdout() -> BufWriter<Stdout> {
    BufWriter::with_capacity(1 << 16, io::stdout())
}

/// Writes a line on standard error, in one piece, clear of the progress bar.
pub(super) fn note(message: impl Display) {
    let line = format!("{message}\n");
    // With standard error closed there is nowhere left to complain.
    beside_bar(|| drop(io::stderr().write_all(line.as_bytes())));
}

/// Whether standard output and standard error go to one place, as on a terminal or after `2>&1`.
pub(super) fn is_one_stream() -> bool {
    matches!((Handle::stdout(), Handle::stderr()), (Ok(out), Ok(error)) if out == error)
}

/// The progress bar on show.
pub(super) static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Takes the bar off the terminal while `write` runs.
pub(super) fn beside_bar<T>(write: impl FnOnce() -> T) -> T {
    let bar = crate::base::parallel::lock(&BAR).clone();
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// The `status` field of JSON output.
pub(super) fn status_word(end: End) -> &'static str {
    match end {
        End::Complete => "complete",
        End::Limit => "limit",
        End::Shard => "shard",
        End::Timeout | End::MaxNodes | End::Cancelled => "stopped",
    }
}

/// Why the work gave up, if it did.
pub(super) fn why_stopped(end: End) -> Option<&'static str> {
    match end {
        End::Complete | End::Limit | End::Shard => None,
        End::Timeout => Some("the time ran out"),
        End::MaxNodes => Some("the nodes ran out"),
        End::Cancelled => Some("interrupted"),
    }
}

/// Says on standard error that the result is partial, if it is, and returns the exit status.
pub(super) fn note_end(end: End) -> Status {
    if let Some(reason) = why_stopped(end) {
        note(format_args!("stopped: {reason}; the result is partial"));
    }
    Status::of(end)
}

/// A count as text, with `+` unless it is the whole count.
pub(super) fn count_text(count: impl Display, end: End) -> String {
    format!("{count}{}", if end == End::Complete { "" } else { "+" })
}

/// A count as JSON, with its statistics if they are wanted.
pub(super) fn count_object(count: impl Display, end: End, stats: Option<&Stats>) -> Object {
    let mut object = Object::new();
    object.insert("solutions".into(), count.to_string().into());
    object.insert("status".into(), status_word(end).into());
    if let Some(stats) = stats {
        add_stats(&mut object, stats);
    }
    object
}

pub(super) fn add_stats(object: &mut Object, stats: &Stats) {
    if !stats.levels.is_empty() {
        object.insert("nodes".into(), stats.nodes.to_string().into());
        object.insert("rejected".into(), stats.rejected.to_string().into());
        object.insert("levels".into(), stats.levels.iter().map(u64::to_string).collect());
    }
    object.insert("seconds".into(), stats.elapsed.as_secs_f64().into());
}

/// Writes statistics on standard error.
pub(super) fn note_stats(solutions: impl Display, stats: &Stats) {
    let mut lines = vec![format!("solutions: {solutions}")];
    if !stats.levels.is_empty() {
        let levels: Vec<String> = stats.levels.iter().map(u64::to_string).collect();
        lines.push(format!("nodes: {}\nrejected: {}", stats.nodes, stats.rejected));
        lines.push(format!("nodes by depth: {}", levels.join(" ")));
    }
    lines.push(format!("time: {:.6} s", stats.elapsed.as_secs_f64()));
    note(lines.join("\n"));
}

/// Prints the whole result of a `count` verb.
pub(super) fn print_count(count: &Outcome<impl Display>, options: &SearchOptions) -> Result<Status> {
    let Outcome { found, end, stats } = count;
    let line = if options.format.is_json() {
        Value::from(count_object(found, *end, options.stats.then_some(stats))).to_string()
    } else {
        count_text(found, *end)
    };
    io::stdout().write_all((line + "\n").as_bytes())?;
    if options.stats && !options.format.is_json() {
        note_stats(count_text(found, *end), stats);
    }
    Ok(note_end(*end))
}

/// Ends a `list` or `solve` verb that has printed `listed.found` solutions.
///
/// In JSON, a last object with `solutions` and `status` follows if the list is partial or `--stats` is given.
pub(super) fn finish_listing(listed: &Outcome<u128>, options: &SearchOptions) -> Result<Status> {
    let Outcome { found, end, stats } = listed;
    if options.format.is_json() && (options.stats || end.is_partial()) {
        writeln!(io::stdout(), "{}", Value::from(count_object(found, *end, options.stats.then_some(stats))))?;
    } else if options.stats {
        note_stats(count_text(found, *end), stats);
    }
    if *found == 0 && *end == End::Complete {
        note("there is no solution");
        return Ok(Status::No);
    }
    Ok(note_end(*end))
}
