//! `turnback cover`: the verbs.

mod render;

use super::input::Input;
use super::long_run::LongRunOptions;
use super::options::{FormatOption, LimitOption, SearchOptions, ThreadsOption, TimeoutOption};
use super::output::{self, Status, note};
use super::session::Session;
use super::show::Subject;
use super::strategy::StrategyOption;
use super::{engine, report};
use crate::base::error::{Error, Result};
use crate::cover::Cover;
use clap::{Args, Subcommand};
use render::Renderer;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

#[derive(Subcommand)]
#[command(defer = true)]
#[command(
    after_help = "A problem is a file in Knuth's DLX format: a line of items, then a line for each option.
  a b 1:2|c | x    a and b once each, c once or twice, x at most once
  a c x:red        an option; others may hold x too, if they make it red

Examples:
  turnback cover count tiling.dlx
  turnback cover solve tiling.dlx --format grid
  turnback cover explore tiling.dlx -o search.html"
)]
pub(super) enum Verb {
    /// Count the solutions
    #[command(after_help = "Examples:
  turnback cover count tiling.dlx
  turnback cover count tiling.dlx --strategy fewest --stats
  turnback cover count tiling.dlx --shard 1/8 --checkpoint 1.ckpt")]
    Count {
        #[command(flatten)]
        task: Task,
        #[command(flatten)]
        long: LongRunOptions,
    },
    /// Print every solution, as the numbers of its options, from 1
    #[command(after_help = "Examples:
  turnback cover list tiling.dlx > answers.txt
  turnback cover list tiling.dlx --limit 3 --format grid")]
    List(Task),
    /// Print one solution
    #[command(after_help = "Examples:
  turnback cover solve tiling.dlx
  ./make-problem | turnback cover solve --format json")]
    Solve(Task),
    /// Judge the solutions that a program printed
    #[command(after_help = "Examples:
  turnback cover check tiling.dlx answers.txt
  ./mine < tiling.dlx | turnback cover check tiling.dlx --all")]
    Check(Check),
    #[command(flatten)]
    Show(super::show::Verb<File>),
}

impl Verb {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Verb::Count { task, long } => task.count(&long),
            Verb::List(task) => task.list(&task.search),
            Verb::Solve(task) => {
                task.list(&SearchOptions { limit: LimitOption { limit: Some(1) }, ..task.search })
            }
            Verb::Check(check) => check.run(),
            Verb::Show(verb) => verb.run(),
        }
    }
}

#[derive(Args)]
pub(super) struct File {
    /// A problem in Knuth's DLX format [default: standard input]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
}

/// Reads a problem, and warns of options that can be in no solution.
fn read(path: Option<&Path>) -> Result<Cover> {
    let mut input = Input::open(path)?;
    let cover = Cover::read(&mut input).map_err(|error| error.at(&input.name))?;
    if let Some(first) = cover.idle_options().next() {
        let others = match cover.idle_options().count() - 1 {
            0 => String::new(),
            more => format!(", nor are {more} more like it"),
        };
        note(format_args!(
            "warning: option {} holds no primary item, so it is in no solution{others}",
            first + 1
        ));
    }
    Ok(cover)
}

impl Subject for File {
    type Instance = Cover;

    fn example(_: &str) -> &'static str {
        "tiling.dlx"
    }

    fn instance(&self, _: Option<usize>) -> Result<Cover> {
        read(self.file.as_deref())
    }
}

#[derive(Args)]
pub(super) struct Task {
    #[command(flatten)]
    file: File,
    #[command(flatten)]
    strategy: StrategyOption<Cover>,
    #[command(flatten)]
    search: SearchOptions,
}

impl Task {
    fn count(&self, long: &LongRunOptions) -> Result<Status> {
        let (strategy, cover) = (self.strategy.textbook(&self.search)?, self.file.only()?);
        if let Some(strategy) = strategy {
            return engine::count(&cover, strategy, long, &self.search);
        }
        let (run, session) = (long.run()?, Session::start()?);
        let options = session.options(&self.search);
        let count = session.with_bar(|| match &run {
            Some(run) => cover.count_long(run, &options),
            None => Ok(cover.count(&options)),
        });
        output::print_count(&count?, &self.search)
    }

    fn list(&self, search: &SearchOptions) -> Result<Status> {
        let (strategy, cover) = (self.strategy.textbook(search)?, self.file.only()?);
        let renderer = Renderer::new(&cover, search.format);
        if let Some(strategy) = strategy {
            return engine::list(&cover, strategy, search, renderer.gap(), |options| renderer.text(options));
        }
        let (session, mut written, mut skipped) = (Session::start()?, Ok(()), renderer.gap().len());
        let write = |options: &[u32], text: &mut Vec<u8>| {
            text.extend(renderer.gap().bytes());
            renderer.add(options, text);
        };
        let print = |text: &[u8]| {
            written = io::stdout().write_all(&text[std::mem::take(&mut skipped)..]);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let listed = session
            .with_bar_beside_output(|| cover.solutions(&session.options(search)).par_text(&write, print));
        written?;
        output::finish_listing(&listed, search)
    }
}

#[derive(Args)]
pub(super) struct Check {
    /// The problem, in Knuth's DLX format
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// One solution a line, as the numbers of its options, from 1 [default: standard input]
    #[arg(value_name = "ANSWERS")]
    answers: Option<PathBuf>,
    /// Ask also for every solution, once each, in any order
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    timeout: TimeoutOption,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl Check {
    fn run(self) -> Result<Status> {
        let stdin = Path::new("-");
        if self.file == stdin && self.answers.as_deref().is_none_or(|answers| answers == stdin) {
            return Err(Error::input("the problem and the answers cannot both come from standard input"));
        }
        let (cover, mut input) = (read(Some(&self.file))?, Input::open(self.answers.as_deref())?);
        let options = Session::start()?.options_of(self.threads, self.timeout);
        let checked = cover.check(&mut input, self.all, &options).map_err(|error| error.at(&input.name))?;
        report::print(&checked, self.format.is_json())
    }
}
