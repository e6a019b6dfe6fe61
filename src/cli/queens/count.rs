//! `queens count`.

use super::Task;
use crate::base::error::{Error, Result};
use crate::cli::long_run::LongRunOptions;
use crate::cli::options::SearchOptions;
use crate::cli::output::{self, Status};
use crate::cli::{engine, session::Session};
use crate::queens::{Gpu, Job};
use crate::tools::Instance;
use crate::{LongRun, Options, Outcome};
use clap::Args;
use std::fmt::Display;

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
        if let Some(strategy) = self.task.strategy.textbook(&self.search)? {
            if self.gpu {
                return Err(Error::input("--gpu runs the strategy `auto` only"));
            }
            return engine::count(&self.task.placements(0, self.unique)?, strategy, &self.long, &self.search);
        }
        if let Some(side) = self.task.side {
            let (job, run) = (Job::new(side, self.unique)?, self.long.run()?.unwrap_or_default());
            if self.gpu {
                return self.run_on_gpu(job, &run);
            }
            return self.print(|options| job.count(&run, options));
        }
        let placements = self.task.placements(0, self.unique)?;
        if self.long != LongRunOptions::default() {
            // A checkpoint needs a tree that stays the same in every release, and the tuned one may change.
            let strategy = if placements.board.side() <= 64 { "bits" } else { "flags" };
            engine::count(&placements, strategy, &self.long, &self.search)
        } else {
            self.print(|options| placements.count_tuned(options))
        }
    }

    fn print<T: Display>(&self, count: impl FnOnce(&Options) -> Result<Outcome<T>>) -> Result<Status> {
        let session = Session::start()?;
        output::print_count(&session.with_bar(|| count(&session.options(&self.search)))?, &self.search)
    }

    fn run_on_gpu(&self, job: Job, run: &LongRun) -> Result<Status> {
        let gpu = Gpu::open()?;
        output::note(format!("counting on {}", gpu.name()));
        if gpu.is_software() {
            output::note("warning: that is a software adapter, far slower than counting without --gpu");
        }
        self.print(|options| gpu.run(job, run, options))
    }
}
