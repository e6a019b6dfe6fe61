//! `queens list`.

use super::Task;
use super::render::{BaseOption, CHUNK_BYTES, Renderer};
use crate::base::error::{Error, Result};
use crate::cli::options::SearchOptions;
use crate::cli::output::{self, Status, note};
use crate::cli::{engine, session::Session};
use crate::queens::Board;
use clap::Args;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// How long a user waits for the first solution before being told of a quicker way.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Args)]
pub(in crate::cli) struct List {
    #[command(flatten)]
    task: Task,
    /// Of solutions that are turns or reflections of each other, print only the first
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    base: BaseOption,
    #[command(flatten)]
    search: SearchOptions,
}

impl List {
    pub(super) fn run(self) -> Result<Status> {
        let strategy = self.task.strategy.textbook(&self.search)?;
        let placements =
            self.task.placements(self.base.base(), self.unique).map_err(|error| match self.task.side {
                Some(side) => {
                    Error::too_large(format!("{error}; for one solution, use: turnback queens solve {side}"))
                }
                None => error,
            })?;
        let board = &placements.board;
        let renderer = Renderer::new(board.side(), Some(board), self.search.format, self.base)?;
        let Some(strategy) = strategy else { return self.run_tuned(board, &renderer) };
        engine::list(&placements, strategy, &self.search, renderer.gap(), |columns| renderer.text(columns))
    }

    fn run_tuned(&self, board: &Board, renderer: &Renderer) -> Result<Status> {
        let session = Session::start()?;
        let options = session.options(&self.search);
        let solutions =
            if self.unique { board.unique_solutions(&options) } else { board.solutions(&options) };

        let (has_output, output) = mpsc::channel::<()>();
        let (mut has_output, mut text, mut written) = (Some(has_output), Vec::new(), Ok(()));
        let print = |columns: &[u16], may_wait: bool| {
            if has_output.take().is_none() {
                text.extend_from_slice(renderer.gap().as_bytes());
            }
            renderer.add(&mut text, columns.iter().map(|&column| column.into()));
            if may_wait || text.len() >= CHUNK_BYTES {
                written = io::stdout().write_all(&text);
                text.clear();
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let advice = self.advice();
        let adviser = std::thread::Builder::new().spawn(move || {
            let is_waiting = output.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout);
            is_waiting.then(|| note(advice)).is_some()
        });
        let listed = session.with_bar_beside_output(|| solutions.par_stream(print));
        drop(has_output);
        let is_advised = adviser.is_ok_and(|adviser| adviser.join().unwrap_or(false));
        written?;
        io::stdout().write_all(&text)?;
        if listed.found == 0 && listed.end.is_partial() && !is_advised {
            note(self.advice());
        }
        output::finish_listing(&listed, &self.search)
    }

    fn advice(&self) -> String {
        let input = self.task.side.map_or("--board FILE".into(), |side| side.to_string());
        format!(
            "the first solution in this order is hard to find; if any will do, use: turnback queens solve {input}"
        )
    }
}
