//! `trace`, `compare`, `estimate` and `explore`: the verbs that show a search, the same for every problem.

mod compare;
mod estimate;
mod explore;
mod subject;
mod trace;

pub(super) use subject::{Sizes, Subject};

use super::options::{LimitOption, MaxNodesOption, TimeoutOption};
use super::output::Status;
use super::session::Session;
use crate::base::error::Result;
use crate::base::options::Options;
use crate::tools::Instance;
use clap::{Args, Subcommand};

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Verb<S: Subject> {
    /// Tell the search step by step, with the reason for each rejection
    #[command(after_help = examples::<S>("trace", &["", " --limit 1 --format json"]))]
    Trace(trace::Trace<S>),
    /// Run the strategies on one input, and tabulate what they cost
    #[command(after_help = examples::<S>("compare", &["", " --timeout 10s --format json"]))]
    Compare(compare::Compare<S>),
    /// Predict a search's nodes, solutions and time from random probes
    #[command(after_help = examples::<S>("estimate", &["", &format!(" --strategy {} --seed 1", plainest::<S>())]))]
    Estimate(estimate::Estimate<S>),
    /// Write the search as an interactive page: one HTML file that works offline
    #[command(after_help = examples::<S>("explore", &[
        " -o search.html",
        &format!(" --strategy {},{} -o both.html", plainest::<S>(), S::Instance::SHOWN),
    ]))]
    Explore(explore::Explore<S>),
}

impl<S: Subject> Verb<S> {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Verb::Trace(trace) => trace.run(),
            Verb::Compare(compare) => compare.run(),
            Verb::Estimate(estimate) => estimate.run(),
            Verb::Explore(explore) => explore.run(),
        }
    }
}

fn plainest<S: Subject>() -> &'static str {
    S::Instance::STRATEGIES[0].name
}

fn examples<S: Subject>(verb: &str, options: &[&str]) -> String {
    let lines = options
        .iter()
        .map(|options| format!("\n  turnback {} {verb} {}{options}", S::Instance::PROBLEM, S::example(verb)));
    format!("Examples:{}", String::from_iter(lines))
}

#[derive(Args, Clone, Copy)]
struct Limits {
    #[command(flatten)]
    limit: LimitOption,
    #[command(flatten)]
    timeout: TimeoutOption,
    #[command(flatten)]
    max_nodes: MaxNodesOption,
    /// Taken so that a script can pass it to every verb; these ones use a single thread
    #[arg(long, hide = true)]
    threads: Option<u16>,
}

impl Limits {
    fn options(self, session: &Session) -> Options {
        let (limit, max_nodes) = (self.limit.limit, self.max_nodes.max_nodes);
        Options { limit, max_nodes, ..session.options_of(Default::default(), self.timeout) }
    }
}
