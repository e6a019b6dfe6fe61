//! `estimate`: the size of a search before it is run.

use super::Subject;
use crate::base::error::Result;
use crate::base::outcome::End;
use crate::base::sample::Interval;
use crate::cli::options::{FormatOption, SeedOption, ThreadsOption, TimeoutOption};
use crate::cli::output::{self, Object, Status};
use crate::cli::session::Session;
use crate::cli::strategy::names;
use crate::explore::figures::{amount, duration, grouped, rounded};
use crate::jobs::Forecast;
use crate::search;
use crate::tools::{AUTO, Instance};
use clap::Args;
use serde_json::{Value, json};
use std::io::{self, Write};

const ABOUT_AUTO: &str = "The tuned count: its core-hours and memory, from a timed sample";
const HOURS_PER_SECOND: f64 = 1.0 / 3600.0;

#[derive(Args)]
#[command(mut_arg("timeout", |arg| arg.help("Spend at most this time on the estimate")))]
#[command(mut_arg("threads", |arg| {
    arg.hide(!S::HAS_FORECAST).help("With auto, give the time for this many threads [default: every core]")
}))]
pub(in crate::cli) struct Estimate<S: Subject> {
    #[command(flatten)]
    subject: S,
    /// The search whose size is predicted
    #[arg(long, value_name = "NAME", default_value = S::Instance::SHOWN)]
    #[arg(value_parser = names::<S::Instance>(S::HAS_FORECAST.then_some(ABOUT_AUTO)))]
    strategy: String,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    timeout: TimeoutOption,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl<S: Subject> Estimate<S> {
    pub(super) fn run(self) -> Result<Status> {
        let is_tuned = self.strategy == AUTO;
        let problem =
            self.subject.only()?.textbook(if is_tuned { S::Instance::SHOWN } else { &self.strategy })?;
        let (session, seed) = (Session::start()?, self.seed.or_draw()?);
        let options = session.options_of(self.threads, self.timeout);
        let text = if is_tuned {
            let forecast = session.with_bar(|| self.subject.forecast(seed, &options))?;
            if forecast.end.is_partial() {
                output::note("too little work was timed to predict the rest");
                return Ok(output::note_end(forecast.end));
            }
            match self.format.is_json() {
                true => forecast_json(&forecast.found, problem.shown().estimate(&options, seed).nodes),
                false => forecast_text(&forecast.found, options.thread_count()),
            }
        } else {
            let estimate = problem.shown().estimate(&options, seed);
            if self.format.is_json() { tree_json(&self.strategy, &estimate) } else { tree_text(&estimate) }
        };
        writeln!(io::stdout(), "{text}")?;
        Ok(output::note_end(if session.control.is_cancelled() { End::Cancelled } else { End::Complete }))
    }
}

fn counts(estimate: &search::Estimate) -> [(&'static str, Interval); 3] {
    [("nodes", estimate.nodes), ("rejected", estimate.rejected), ("solutions", estimate.solutions)]
}

fn tree_text(estimate: &search::Estimate) -> String {
    let is_exact = estimate.is_exact;
    let mut text = String::from_iter(counts(estimate).map(|(name, count)| count_line(name, count, is_exact)));
    text += &line("time", estimate.seconds, is_exact, duration);
    if is_exact {
        return text + "Exact: the tree was small enough to search. The time is for one thread.";
    }
    if estimate.solutions.value == 0.0 {
        text += "No probe reached a solution, which does not mean that there is none.\n";
    }
    let probes = grouped(estimate.probes);
    text + &format!("Estimated from {probes} random probes, with 95% intervals. The time is for one thread.")
}

fn forecast_text(forecast: &Forecast, threads: usize) -> String {
    let Forecast { solutions, seconds, memory_per_thread, units, sampled } = *forecast;
    let is_exact = sampled == units;
    let wall = format!("time on {threads} thread{}", if threads == 1 { "" } else { "s" });
    let megabytes = format!("{} MB", grouped(memory_per_thread.div_ceil(1_000_000)));
    let basis = match is_exact {
        true => "Exact: the count was small enough to run.".into(),
        false => format!(
            "Estimated from {} of {} work units, with 95% intervals.",
            grouped(sampled),
            grouped(units)
        ),
    };
    [
        count_line("solutions", solutions, is_exact),
        line("core-hours", seconds.times(HOURS_PER_SECOND), is_exact, amount),
        line(&wall, seconds.times(1.0 / threads as f64), is_exact, duration),
        line("memory per thread", Interval::exact(0.0), true, |_| megabytes.clone()),
        basis,
    ]
    .concat()
}

fn count_line(name: &str, count: Interval, is_exact: bool) -> String {
    line(name, count, is_exact, |count| if is_exact { grouped(count as u128) } else { rounded(count) })
}

fn line(name: &str, figure: Interval, is_exact: bool, show: impl Fn(f64) -> String) -> String {
    let interval = format!("   ({} to {})", show(figure.low), show(figure.high));
    format!("{name:18}{:>15}{}\n", show(figure.value), if is_exact { "" } else { &interval })
}

fn tree_json(strategy: &str, estimate: &search::Estimate) -> String {
    let figures = counts(estimate).into_iter().chain([("seconds", estimate.seconds)]);
    object(strategy, figures, [("probes", estimate.probes.into()), ("exact", estimate.is_exact.into())])
}

/// The tuned count walks no tree: `nodes` are those of the textbook search that it replaces.
fn forecast_json(forecast: &Forecast, nodes: Interval) -> String {
    let Forecast { solutions, seconds, memory_per_thread, units, sampled } = *forecast;
    let core_hours = seconds.times(HOURS_PER_SECOND);
    let figures =
        [("nodes", nodes), ("solutions", solutions), ("seconds", seconds), ("core_hours", core_hours)];
    object(
        AUTO,
        figures,
        [("memory_per_thread", memory_per_thread.into()), ("exact", (sampled == units).into())],
    )
}

fn object<'a>(
    strategy: &str,
    figures: impl IntoIterator<Item = (&'a str, Interval)>,
    more: [(&str, Value); 2],
) -> String {
    let mut object = Object::from_iter([("strategy".into(), strategy.into())]);
    for (name, figure) in figures {
        object.extend([(name.into(), figure.value.into()), interval_field(name, figure)]);
    }
    object.extend(more.map(|(name, value)| (name.into(), value)));
    Value::from(object).to_string()
}

pub(super) fn interval_field(name: &str, figure: Interval) -> (String, Value) {
    (format!("{name}_interval"), json!([figure.low, figure.high]))
}
