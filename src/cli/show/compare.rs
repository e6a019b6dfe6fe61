//! `compare`: the strategies' costs as a table, printed row by row as they are measured.

use super::estimate::interval_field;
use super::subject::{strategy_parser, textbook_strategies};
use super::{Case, Limits, Sizes, Subject};
use crate::base::error::Result;
use crate::base::outcome::{End, Outcome};
use crate::cli::options::FormatOption;
use crate::cli::output::{self, Object, Status};
use crate::cli::session::Session;
use crate::explore::Cost;
use clap::Args;
use serde_json::Value;
use std::io::{self, Write};

#[derive(Args)]
#[command(mut_arg("timeout", |arg| {
    arg.help("Stop a strategy after this time, and estimate its size [default: 2s]")
}))]
#[command(mut_arg("max_nodes", |arg| arg.help("Stop a strategy after K nodes, and estimate its size")))]
pub(in crate::cli) struct Compare<S: Subject> {
    #[command(flatten)]
    subject: S,
    /// The strategies to run, with commas between [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = strategy_parser::<S>())]
    strategy: Vec<String>,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    limits: Limits,
}

impl<S: Subject> Compare<S> {
    pub(super) fn run(self) -> Result<Status> {
        let sizes = self.subject.sizes();
        // The largest input is made first, so that one past a limit is refused before any work.
        let largest = self.subject.case(sizes.map(|sizes| sizes.last))?;
        let names = self.names(&largest)?;
        let smaller = sizes.iter().flat_map(|sizes| sizes.first..sizes.last).map(Some);
        let cases = smaller.map(|size| Ok((size, self.subject.case(size)?)));

        let session = Session::start()?;
        let options = self.limits.options(&session);
        let table = Table::new(&names, sizes, self.format);
        table.print_heading()?;
        for (number, case) in cases.chain([Result::Ok((sizes.map(|sizes| sizes.last), largest))]).enumerate()
        {
            let (size, case) = case?;
            if number > 0 && names.len() > 1 && !table.is_json {
                writeln!(io::stdout())?;
            }
            for name in &names {
                let cost = case.strategy(name)?.measure(name, &options);
                if session.control.is_cancelled() {
                    table.print(size, &Cost { estimate: None, ..cost })?;
                    return Ok(output::note_end(End::Cancelled));
                }
                table.print(size, &cost)?;
            }
        }
        Ok(Status::Done)
    }

    /// The strategies asked for; by default, all those that can take this input.
    fn names(&self, case: &Case<S::Strategy>) -> Result<Vec<String>> {
        if !self.strategy.is_empty() {
            return self.strategy.iter().map(|name| case.strategy(name).map(|_| name.clone())).collect();
        }
        case.strategy(S::DEFAULT)?;
        let all = textbook_strategies::<S>().map(|strategy| strategy.get_name().to_string());
        let fits = |name: &String| {
            case.strategy(name).inspect_err(|why| output::note(format_args!("left out: {why}"))).is_ok()
        };
        Ok(all.filter(fits).collect())
    }
}

struct Table {
    is_json: bool,
    name_width: usize,
    /// The width of the column of sizes, which only a range has.
    size_width: Option<usize>,
}

impl Table {
    fn new(names: &[String], sizes: Option<Sizes>, format: FormatOption) -> Table {
        Table {
            is_json: format.is_json(),
            name_width: names.iter().map(String::len).max().unwrap_or(0),
            size_width: sizes
                .filter(|sizes| sizes.first < sizes.last)
                .map(|sizes| sizes.last.to_string().len()),
        }
    }

    fn print_heading(&self) -> io::Result<()> {
        if self.is_json { Ok(()) } else { self.print_line("n", &Cost::heading(self.name_width)) }
    }

    fn print(&self, size: Option<usize>, cost: &Cost) -> io::Result<()> {
        match self.is_json {
            true => writeln!(io::stdout(), "{}", Value::from(cost_json(size, cost))),
            false => self.print_line(&size.unwrap_or_default().to_string(), &cost.row(self.name_width)),
        }
    }

    fn print_line(&self, size: &str, rest: &str) -> io::Result<()> {
        let size = self.size_width.map(|width| format!("{size:>width$}  ")).unwrap_or_default();
        writeln!(io::stdout(), "{size}{rest}")
    }
}

fn cost_json(size: Option<usize>, cost: &Cost) -> Object {
    let mut object = Object::from_iter(size.map(|size| ("n".into(), size.into())));
    let mut add = |name: &str, value: Value| object.insert(name.into(), value);
    add("strategy", cost.strategy.as_str().into());
    if let (Some(estimate), Some(lookups)) = (&cost.estimate, cost.estimated_lookups) {
        let counts =
            [("solutions", estimate.solutions), ("nodes", estimate.nodes), ("rejected", estimate.rejected)];
        for (name, count) in
            counts.map(|(name, count)| (name, count.value)).into_iter().chain([("lookups", lookups)])
        {
            add(name, format!("{count:.0}").into());
        }
        add("seconds", estimate.seconds.value.into());
        add("status", "estimated".into());
        let figures = counts.into_iter().chain([("seconds", estimate.seconds)]);
        object.extend(figures.map(|(name, figure)| interval_field(name, figure)));
    } else {
        let Outcome { found, end, stats } = &cost.outcome;
        add("solutions", found.to_string().into());
        add("nodes", stats.nodes.to_string().into());
        add("rejected", stats.rejected.to_string().into());
        add("lookups", cost.lookups.map(|lookups| lookups.to_string()).into());
        add("seconds", stats.elapsed.as_secs_f64().into());
        add("status", output::status_word(if cost.lookups.is_some() { *end } else { End::Cancelled }).into());
    }
    object
}
