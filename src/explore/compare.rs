//! What strategies cost on the same input, as a table.
//!
//! Each is run twice: once as it is, for the time, and once counting its look-ups, which is slower.

use super::Explain;
use super::figures::{duration, grouped, rounded};
use crate::base::options::Options;
use crate::base::outcome::{End, Outcome, Stats};
use crate::base::random::Random;
use crate::search::{Estimate, Problem, Search};
use std::cell::Cell;
use std::fmt;
use std::time::Duration;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);
/// After a search gives up: the time for predicting its size, and for sampling its look-ups.
const ESTIMATE_TIME: Duration = Duration::from_millis(350);
const SAMPLE_TIME: Duration = Duration::from_millis(75);

/// The costs of several strategies. It is displayed as a table, whose layout may change between releases.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    pub(crate) costs: Vec<Cost>,
}

/// What one strategy cost, on one thread.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// The name that it was run under.
    pub strategy: String,
    /// Its solutions, nodes, rejections and time, as far as it got.
    pub outcome: Outcome<u128>,
    /// The sum of [`Explain::lookups`] and [`Explain::node_lookups`], unless it gave up.
    pub lookups: Option<u64>,
    /// If it ran out of time or nodes, and had no limit on solutions: the size of the whole search.
    pub estimate: Option<Estimate>,
    /// With the estimate: the look-ups of the whole search.
    pub estimated_lookups: Option<f64>,
}

impl Comparison {
    /// An empty table.
    pub fn new() -> Self {
        Comparison::default()
    }

    /// Measures one more strategy. It gets 2 s, unless `options` has another time-out.
    pub fn run<P: Explain + Clone>(&mut self, strategy: &str, problem: P, options: &Options) -> &Cost {
        self.costs.push(Cost::measure(strategy, problem, options));
        &self.costs[self.costs.len() - 1]
    }

    /// The table's rows, in the order in which they were run.
    pub fn costs(&self) -> &[Cost] {
        &self.costs
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.costs.iter().map(|cost| cost.strategy.chars().count()).max().unwrap_or(0);
        f.write_str(&Cost::heading(width))?;
        self.costs.iter().try_for_each(|cost| write!(f, "\n{}", cost.row(width)))
    }
}

impl Cost {
    /// The options with the time that a strategy gets.
    pub(crate) fn timed(options: &Options) -> Options {
        Options { timeout: options.timeout.or(Some(DEFAULT_TIMEOUT)), ..options.clone() }
    }

    pub(crate) fn measure<P: Explain + Clone>(strategy: &str, problem: P, options: &Options) -> Cost {
        let within = |timeout| Options { timeout, ..options.clone() };
        let outcome = Search::with_options(problem.clone(), &Cost::timed(options)).count();
        let mut cost = Cost {
            strategy: strategy.into(),
            outcome,
            lookups: None,
            estimate: None,
            estimated_lookups: None,
        };
        match cost.outcome.end {
            End::Complete | End::Limit => cost.lookups = count_lookups(problem, &within(None)).answer(),
            End::Timeout | End::MaxNodes if options.limit.is_none() => {
                let per_node = lookups_per_node(problem.clone(), &within(Some(SAMPLE_TIME)));
                let estimate = Search::with_options(problem, &within(Some(ESTIMATE_TIME))).estimate(0);
                let estimate = at_least(estimate, &cost.outcome);
                cost.estimated_lookups = Some(estimate.nodes.times(per_node).value);
                cost.estimate = Some(estimate);
            }
            _ => {}
        }
        cost
    }

    /// The table's first line, for names of up to `width` letters.
    pub(crate) fn heading(width: usize) -> String {
        let titles = ["solutions", "nodes", "rejected", "look-ups", "per choice", "time"];
        line("strategy", width, titles.map(String::from), "")
    }

    pub(crate) fn row(&self, width: usize) -> String {
        let Outcome { found, end, stats: Stats { nodes, rejected, elapsed, .. } } = self.outcome;
        let time = duration(elapsed.as_secs_f64());
        // Every node but the root was a choice.
        let per_choice = |lookups: f64, nodes: f64, rejected: f64| match nodes + rejected - 1.0 {
            choices if choices > 0.0 && lookups.max(choices) < f64::MAX => {
                format!("{:.2}", lookups / choices)
            }
            _ => "-".into(),
        };
        let [solutions, nodes_text, rejected_text] = [found, nodes.into(), rejected.into()].map(grouped);
        if let (Some(estimate), Some(lookups)) = (&self.estimate, self.estimated_lookups) {
            let Estimate { solutions, nodes, rejected, seconds, .. } = estimate;
            // Where only a probe or two met a solution, their number is anyone's guess.
            let solutions = if solutions.low > found as f64 {
                about(rounded(solutions.value))
            } else {
                format!("{}+", grouped(found))
            };
            let [nodes_text, rejected_text, lookups_text] =
                [nodes.value, rejected.value, lookups].map(rounded).map(about);
            let each = about(per_choice(lookups, nodes.value, rejected.value));
            let cells =
                [solutions, nodes_text, rejected_text, lookups_text, each, about(duration(seconds.value))];
            line(&self.strategy, width, cells, "estimated")
        } else if let Some(lookups) = self.lookups {
            let each = per_choice(lookups as f64, nodes as f64, rejected as f64);
            let solutions = if end == End::Limit { solutions + "+" } else { solutions };
            line(
                &self.strategy,
                width,
                [solutions, nodes_text, rejected_text, grouped(lookups), each, time],
                "",
            )
        } else {
            let cells =
                [solutions + "+", nodes_text + "+", rejected_text + "+", "-".into(), "-".into(), time];
            line(&self.strategy, width, cells, "stopped")
        }
    }
}

fn about(figure: String) -> String {
    if figure.starts_with(['>', '-']) { figure } else { format!("~{figure}") }
}

pub(crate) fn line(name: &str, width: usize, cells: [String; 6], mark: &str) -> String {
    let (width, [solutions, nodes, rejected, lookups, each, time]) = (width.max("strategy".len()), cells);
    let line = format!(
        "{name:width$} {solutions:>11} {nodes:>14} {rejected:>14} {lookups:>14} {each:>11} {time:>15}  {mark}"
    );
    line.trim_end().into()
}

/// An estimate that is not below what the search has already done.
fn at_least(estimate: Estimate, done: &Outcome<u128>) -> Estimate {
    Estimate {
        nodes: estimate.nodes.at_least(done.stats.nodes as f64),
        rejected: estimate.rejected.at_least(done.stats.rejected as f64),
        solutions: estimate.solutions.at_least(done.found as f64),
        seconds: estimate.seconds.at_least(done.stats.elapsed.as_secs_f64()),
        ..estimate
    }
}

fn count_lookups<P: Explain>(problem: P, options: &Options) -> Outcome<u64> {
    let lookups = Cell::new(0);
    Search::with_options(Counted { problem, lookups: &lookups }, options).count().map(|_| lookups.get())
}

/// The mean over the whole tree, from random probes in which a node weighs as many as it stands for.
/// The beginning of the search would not do: its nodes are all alike, and unlike the rest.
fn lookups_per_node<P: Explain>(mut problem: P, options: &Options) -> f64 {
    /// A larger weight could overflow the sums, and its tree is off the scale anyway.
    const HEAVIEST: f64 = 1e290;
    let (watch, mut random) = (options.start(), Random::new(0));
    let (mut path, mut weight, mut nodes, mut lookups) = (Vec::new(), 1f64, 0.0, 0.0);
    while nodes == 0.0 || watch.check().is_ok() {
        let mut allowed = Vec::from_iter(problem.choices());
        let made: f64 = allowed.iter().map(|choice| problem.lookups(choice) as f64).sum();
        (nodes, lookups) = (nodes + weight, lookups + weight * (made + problem.node_lookups() as f64));
        allowed.retain(|choice| problem.allows(choice));
        if allowed.is_empty() {
            path.drain(..).rev().for_each(|choice| problem.undo(&choice));
            weight = 1.0;
        } else {
            weight = HEAVIEST.min(weight * allowed.len() as f64);
            let choice = allowed.swap_remove(random.below(allowed.len()));
            problem.choose(&choice);
            path.push(choice);
        }
    }
    lookups / nodes
}

/// A problem that adds up its look-ups as it is searched.
struct Counted<'a, P> {
    problem: P,
    lookups: &'a Cell<u64>,
}

impl<P> Counted<'_, P> {
    fn add(&self, lookups: u64) {
        self.lookups.set(self.lookups.get().saturating_add(lookups));
    }
}

impl<P: Explain> Problem for Counted<'_, P> {
    type Choice = P::Choice;
    type Choices = P::Choices;

    fn choices(&self) -> P::Choices {
        self.problem.choices()
    }

    fn allows(&self, choice: &P::Choice) -> bool {
        self.add(self.problem.lookups(choice));
        self.problem.allows(choice)
    }

    fn choose(&mut self, choice: &P::Choice) {
        self.problem.choose(choice);
    }

    fn undo(&mut self, choice: &P::Choice) {
        self.problem.undo(choice);
    }

    /// The engine asks this once at each node.
    fn is_solution(&self) -> bool {
        self.add(self.problem.node_lookups());
        self.problem.is_solution()
    }
}
