//! `queens solve`.

use super::Task;
use super::render::{BaseOption, CHUNK_BYTES, Renderer};
use crate::base::error::{Error, Result};
use crate::base::options::Watch;
use crate::cli::options::SearchOptions;
use crate::cli::output::{self, Status};
use crate::cli::{engine, session::Session};
use crate::{End, Outcome, queens};
use clap::Args;
use std::io::{self, Write};

#[derive(Args)]
pub(in crate::cli) struct Solve {
    #[command(flatten)]
    task: Task,
    /// Find a random solution; the same seed gives the same one on every machine
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    base: BaseOption,
    #[command(flatten)]
    search: SearchOptions,
}

impl Solve {
    pub(super) fn run(self) -> Result<Status> {
        if let Some(strategy) = self.task.strategy.textbook(&self.search)? {
            return self.run_textbook(strategy);
        }
        let board = self.task.board.as_ref().map(|_| self.task.board(self.base.base())).transpose()?;
        let side = board.as_ref().map_or(self.task.side.unwrap_or_default(), queens::Board::side);
        let renderer = Renderer::new(side, board.as_ref(), self.search.format, self.base)?;
        let session = Session::start()?;
        let options = session.options(&self.search);
        let watch = options.start();
        let printed = if let Some(board) = &board {
            let solve =
                || self.seed.map_or_else(|| board.solve(&options), |seed| board.solve_seeded(seed, &options));
            print(session.with_bar(solve), &renderer, &watch)?
        } else if let Some(seed) = self.seed {
            print(session.with_bar(|| queens::solve_seeded(side, seed, &options))?, &renderer, &watch)?
        } else {
            let solution = queens::solve(side)?;
            let end = if solution.is_some() { End::Limit } else { End::Complete };
            print(watch.finish(solution, end), &renderer, &watch)?
        };
        output::finish_listing(&printed, &self.search)
    }

    fn run_textbook(&self, strategy: &str) -> Result<Status> {
        if self.seed.is_some() {
            return Err(Error::input(
                "a textbook strategy keeps its own order; leave out --seed or --strategy",
            ));
        }
        let placements = self.task.placements(self.base.base(), false)?;
        let board = &placements.board;
        let renderer = Renderer::new(board.side(), Some(board), self.search.format, self.base)?;
        engine::solve(&placements, strategy, &self.search, |columns| renderer.text(columns))
    }
}

/// Prints the solution as it comes. A long one that is cut off ends in `...`, so that it cannot pass for whole.
fn print(
    solved: Outcome<Option<impl IntoIterator<Item = usize>>>,
    renderer: &Renderer,
    watch: &Watch,
) -> Result<Outcome<u128>> {
    let Some(columns) = solved.found else { return Ok(watch.finish(0, solved.end)) };
    let (mut out, mut text) = (io::stdout().lock(), Vec::new());
    renderer.begin(&mut text);
    for (row, column) in columns.into_iter().enumerate() {
        if text.len() >= CHUNK_BYTES {
            out.write_all(&text)?;
            text.clear();
            if let Err(end) = watch.check() {
                out.write_all(b"...\n")?;
                return Ok(watch.finish(0, end));
            }
        }
        renderer.add_queen(&mut text, row, column);
    }
    renderer.end(&mut text);
    out.write_all(&text)?;
    Ok(watch.finish(1, solved.end))
}
