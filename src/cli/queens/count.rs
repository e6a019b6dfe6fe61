//! `queens count`.

use super::{Strategy, Task, with_textbook};
use crate::base::error::{Error, Result};
use crate::cli::long_run::LongRunOptions;
use crate::cli::options::SearchOptions;
use crate::cli::output::{self, Status};
use crate::cli::{engine, session::Session};
use crate::queens::{Board, Job};
use crate::{LongRun, Options, Outcome};
use clap::{Args, ValueEnum};

#[derive(Args)]
pub(in crate::cli) struct Count {
    #[command(flatten)]
    task: Task,
    /// Count solutions that are turns or reflections of each other as one
    #[arg(long)]
    unique: bool,
    /// Count an empty board on a graphics card (needs a build with the cargo feature `gpu`)
    #[arg(long, conflicts_with = "board")]
    gpu: bool,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    long: LongRunOptions,
}

impl Count {
    pub(super) fn run(self) -> Result<Status> {
        if self.task.strategy != Strategy::Auto {
            if self.gpu {
                return Err(Error::input("--gpu runs the strategy `auto` only"));
            }
            return self.run_textbook(self.task.strategy, &self.task.board(0)?);
        }
        self.search.check_for_auto("bits")?;
        if let Some(side) = self.task.side {
            let (job, run) = (Job::new(side, self.unique)?, self.long.run()?.unwrap_or_default());
            if self.gpu {
                return self.run_on_gpu(job, &run);
            }
            return self.print(|options| job.count(&run, options));
        }
        let board = self.task.board(0)?;
        if self.long != LongRunOptions::default() {
            // A checkpoint needs a tree that stays the same in every release, and the tuned one may change.
            self.run_textbook(if board.side() <= 64 { Strategy::Bits } else { Strategy::Flags }, &board)
        } else {
            self.print(|options| if self.unique { board.count_unique(options) } else { board.count(options) })
        }
    }

    fn print(&self, count: impl FnOnce(&Options) -> Result<Outcome<u128>>) -> Result<Status> {
        let session = Session::start()?;
        output::print_count(&session.with_bar(|| count(&session.options(&self.search)))?, &self.search)
    }

    #[cfg(feature = "gpu")]
    fn run_on_gpu(&self, job: Job, run: &LongRun) -> Result<Status> {
        let gpu = crate::queens::Gpu::open()?;
        output::note(format!("counting on {}", gpu.name()));
        if gpu.is_software() {
            output::note("warning: that is a software adapter, far slower than counting without --gpu");
        }
        self.print(|options| gpu.run(job, run, options))
    }

    #[cfg(not(feature = "gpu"))]
    fn run_on_gpu(&self, _: Job, _: &LongRun) -> Result<Status> {
        Err(Error::new(
            crate::ErrorKind::Gpu,
            "this build has no GPU support: leave out --gpu, or install turnback with cargo's `--features gpu`",
        ))
    }

    fn run_textbook(&self, strategy: Strategy, board: &Board) -> Result<Status> {
        let strategy_name = strategy.to_possible_value().expect("no strategy is hidden");
        let mut name = format!("queens {} {}", board.side(), strategy_name.get_name());
        if self.unique {
            name += " unique";
        }
        if self.task.board.is_some() {
            name += &format!(" board {:08x}", crc32fast::hash(board.to_string().as_bytes()));
        }
        with_textbook!(strategy, board, self.unique, problem => {
            engine::count(problem, &name, &self.long, &self.search)
        })
    }
}
