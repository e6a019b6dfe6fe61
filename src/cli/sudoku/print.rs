//! `turnback sudoku print`.

use super::Input;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::cli::options::{OutputOption, ThreadsOption, TimeoutOption};
use crate::cli::output::{Status, note, why_stopped};
use crate::cli::session::Session;
use crate::sudoku::{Booklet, Paper};
use clap::Args;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

#[derive(Args)]
pub(in crate::cli) struct Print {
    #[command(flatten)]
    output: OutputOption,
    /// The heading of each page [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The size of the pages
    #[arg(long, value_name = "a4|letter", default_value = "a4")]
    paper: Paper,
    /// How many puzzles share a page [default: 4 for 9x9, more for smaller grids, fewer for larger]
    #[arg(long, value_name = "1|2|4|6")]
    per_page: Option<usize>,
    /// Leave out the solutions at the back
    #[arg(long)]
    no_solutions: bool,
    #[command(flatten)]
    timeout: TimeoutOption,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    input: Input,
}

impl Print {
    pub(super) fn run(&self) -> Result<Status> {
        let (booklet, mut records) = (self.booklet()?, self.input.records()?);
        let path = self.destination()?;
        let (mut lines, mut puzzles) = (Vec::new(), Vec::new());
        // One too many is enough for the booklet to refuse them.
        while lines.len() <= Booklet::MOST_PUZZLES
            && let Some(record) = records.next().transpose()?
        {
            let place = records.place(record.line);
            lines.push(record.line);
            let puzzle = record.into_variant().and_then(|puzzle| {
                puzzle.caveat().inspect(|warning| note(format_args!("{place}: warning: {warning}")));
                Booklet::check(&puzzle).map(|()| puzzle).map_err(|error| error.at(place))
            });
            puzzles.extend(puzzle.inspect_err(|error| note(error)).ok());
        }
        if puzzles.len() < lines.len() {
            return Err(Error::input("nothing was written, as not every puzzle can be read and drawn"));
        }

        let session = Session::start()?;
        let studied =
            session.with_bar(|| Booklet::study(&puzzles, &session.options_of(self.threads, self.timeout)))?;
        let Some(entries) = studied.found else {
            note(format_args!(
                "stopped: {}; nothing was written",
                why_stopped(studied.end).unwrap_or_default()
            ));
            return Ok(Status::Partial);
        };
        let mut status = Status::Done;
        for (entry, &line) in entries.iter().zip(&lines) {
            if let Some(reason) = entry.puzzle.reason(&entry.verdict) {
                note(format_args!("{}: {reason}", records.place(line)));
                status = Status::No;
            }
        }

        let pdf = booklet.render(&entries);
        match path {
            None => io::stdout().write_all(&pdf).and_then(|()| io::stdout().flush())?,
            Some(path) => {
                files::save(path, &pdf)?;
                note(format_args!("wrote {}", path.display()));
            }
        }
        Ok(status)
    }

    fn booklet(&self) -> Result<Booklet> {
        let booklet = Booklet::new().paper(self.paper).solutions(!self.no_solutions);
        let booklet = self.title.iter().try_fold(booklet, |booklet, title| booklet.title(title))?;
        self.per_page.into_iter().try_fold(booklet, Booklet::per_page)
    }

    /// The file to write, or none for standard output.
    fn destination(&self) -> Result<Option<&Path>> {
        match self.output.output.as_deref().filter(|path| path.as_os_str() != "-") {
            None if io::stdout().is_terminal() => {
                Err(Error::input("name the PDF file, as in -o booklet.pdf"))
            }
            path => path.into_iter().try_for_each(files::check_output).map(|()| path),
        }
    }
}
