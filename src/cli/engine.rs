//! `count`, `list` and `solve` for any textbook strategy.

use super::long_run::LongRunOptions;
use super::options::{LimitOption, SearchOptions};
use super::output::{self, Status};
use super::session::Session;
use crate::base::error::Result;
use crate::tools::Instance;
use std::io::Write;
use std::ops::ControlFlow;

pub(super) fn count(
    instance: &impl Instance,
    strategy: &str,
    run: &LongRunOptions,
    search: &SearchOptions,
) -> Result<Status> {
    let (textbook, run, session) = (instance.textbook(strategy)?, run.run()?, Session::start()?);
    let options = session.options(search);
    let count = session.with_bar(|| match &run {
        Some(run) => textbook.count_long(&instance.job(strategy), run, &options),
        None => Ok(textbook.count(&options)),
    });
    output::print_count(&count?, search)
}

/// Prints what `render` makes of each solution, final newline included, with `between` between two.
pub(super) fn list<I: Instance>(
    instance: &I,
    strategy: &str,
    search: &SearchOptions,
    between: &str,
    render: impl Fn(&I::Solution) -> String,
) -> Result<Status> {
    let (textbook, session) = (instance.textbook(strategy)?, Session::start()?);
    let (mut out, mut gap, mut written) = (output::stdout(), "", Ok(()));
    let mut print = |batch: Vec<I::Solution>| {
        let write = |solution| write!(out, "{}{}", std::mem::replace(&mut gap, between), render(solution));
        written = batch.iter().try_for_each(write).and_then(|()| out.flush());
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let listed = session.with_bar_beside_output(|| textbook.list(&session.options(search), &mut print));
    written?;
    output::finish_listing(&listed, search)
}

/// Prints the first solution.
pub(super) fn solve<I: Instance>(
    instance: &I,
    strategy: &str,
    search: &SearchOptions,
    render: impl Fn(&I::Solution) -> String,
) -> Result<Status> {
    list(instance, strategy, &SearchOptions { limit: LimitOption { limit: Some(1) }, ..*search }, "", render)
}
