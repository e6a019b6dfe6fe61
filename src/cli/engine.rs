//! `count`, `list` and `solve` for any textbook strategy.

use super::long_run::LongRunOptions;
use super::options::{LimitOption, SearchOptions};
use super::output::{self, Status};
use super::session::Session;
use crate::base::error::Result;
use crate::search::{Problem, Search};
use std::io::Write;
use std::ops::ControlFlow;

/// `name` is the job's name in a checkpoint, and says all that the count depends on.
pub(super) fn count(
    problem: impl Problem + Clone + Send,
    name: &str,
    run: &LongRunOptions,
    options: &SearchOptions,
) -> Result<Status> {
    let (run, session) = (run.run()?, Session::start()?);
    let search = Search::with_options(problem, &session.options(options));
    let count = session.with_bar(|| match &run {
        Some(run) => search.par_count_long(name, run),
        None => Ok(search.par_count()),
    });
    output::print_count(&count?, options)
}

/// Prints what `render` makes of each solution, final newline included, with `between` between two.
pub(super) fn list<P: Problem + Clone + Send>(
    problem: P,
    options: &SearchOptions,
    between: &str,
    render: impl Fn(&P) -> String + Sync,
) -> Result<Status> {
    let session = Session::start()?;
    let (mut out, mut gap, mut written) = (output::stdout(), "", Ok(()));
    let print = |batch: Vec<String>| {
        let mut write = |text: &String| write!(out, "{}{text}", std::mem::replace(&mut gap, between));
        written = batch.iter().try_for_each(&mut write).and_then(|()| out.flush());
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let search = Search::with_options(problem, &session.options(options));
    let listed = session.with_bar_beside_output(|| search.par_batches(render, print));
    written?;
    output::finish_listing(&listed, options)
}

/// Prints the first solution.
pub(super) fn solve<P: Problem + Clone + Send>(
    problem: P,
    options: &SearchOptions,
    render: impl Fn(&P) -> String + Sync,
) -> Result<Status> {
    list(problem, &SearchOptions { limit: LimitOption { limit: Some(1) }, ..*options }, "", render)
}
