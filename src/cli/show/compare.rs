//! `compare`: the strategies' costs as a table, printed row by row as they are measured.

use super::estimate::interval_field;
use super::{Limits, Sizes, Subject};
use crate::base::error::Result;
use crate::base::natural::Natural;
use crate::base::outcome::{End, Outcome};
use crate::cli::options::FormatOption;
use crate::cli::output::{self, Object, Status};
use crate::cli::session::Session;
use crate::cli::strategy::names;
use crate::explore::figures::{duration, grouped_or_rounded};
use crate::explore::{Cost, table_line};
use crate::tools::compare::{Measured, check_fit, measure};
use crate::tools::{AUTO, Instance};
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
    /// The strategies to run, with commas between [default: all but auto]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    #[arg(value_parser = names::<S::Instance>(Some("The tuned code, on one thread")))]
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
        let largest = self.subject.instance(sizes.map(|sizes| sizes.last))?;
        let names = self.names(&largest)?;
        let smaller = sizes.iter().flat_map(|sizes| sizes.first..sizes.last).map(Some);
        let cases = smaller.map(|size| Ok((size, self.subject.instance(size)?)));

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
                let mut measured = measure(&case, name, &options)?;
                let is_interrupted = session.control.is_cancelled();
                if let Measured::Textbook(cost) = &mut measured {
                    cost.estimate.take_if(|_| is_interrupted);
                }
                table.print(size, &measured)?;
                if is_interrupted {
                    return Ok(output::note_end(End::Cancelled));
                }
            }
        }
        Ok(Status::Done)
    }

    /// The strategies asked for; by default, the textbook ones that can take this input.
    fn names(&self, case: &S::Instance) -> Result<Vec<String>> {
        if !self.strategy.is_empty() {
            return self.strategy.iter().map(|name| check_fit(case, name).map(|()| name.clone())).collect();
        }
        check_fit(case, S::Instance::SHOWN)?;
        let all = S::Instance::STRATEGIES.iter().map(|strategy| strategy.name.to_string());
        let fits = |name: &String| {
            check_fit(case, name).inspect_err(|why| output::note(format_args!("left out: {why}"))).is_ok()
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

    fn print(&self, size: Option<usize>, measured: &Measured) -> io::Result<()> {
        if self.is_json {
            let mut object = Object::from_iter(size.map(|size| ("n".into(), size.into())));
            object.extend(match measured {
                Measured::Textbook(cost) => cost_json(cost),
                Measured::Tuned(count) => tuned_json(count),
            });
            return writeln!(io::stdout(), "{}", Value::from(object));
        }
        let row = match measured {
            Measured::Textbook(cost) => cost.row(self.name_width),
            Measured::Tuned(count) => tuned_row(count, self.name_width),
        };
        self.print_line(&size.unwrap_or_default().to_string(), &row)
    }

    fn print_line(&self, size: &str, rest: &str) -> io::Result<()> {
        let size = self.size_width.map(|width| format!("{size:>width$}  ")).unwrap_or_default();
        writeln!(io::stdout(), "{size}{rest}")
    }
}

fn tuned_row(Outcome { found, end, stats }: &Outcome<Natural>, width: usize) -> String {
    let (solutions, none) = (output::count_text(grouped_or_rounded(found), *end), || "-".to_string());
    let cells = [solutions, none(), none(), none(), none(), duration(stats.elapsed.as_secs_f64())];
    table_line(AUTO, width, cells, if end.is_partial() { "stopped" } else { "" })
}

fn tuned_json(Outcome { found, end, stats }: &Outcome<Natural>) -> Object {
    let fields = [
        ("strategy", AUTO.into()),
        ("solutions", found.to_string().into()),
        ("nodes", Value::Null),
        ("rejected", Value::Null),
        ("lookups", Value::Null),
        ("seconds", stats.elapsed.as_secs_f64().into()),
        ("status", output::status_word(*end).into()),
    ];
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

fn cost_json(cost: &Cost) -> Object {
    let mut object = Object::new();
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
