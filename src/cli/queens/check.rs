//! `queens check`.

use super::read_board;
use crate::base::error::{Error, Result};
use crate::cli::input::Input;
use crate::cli::options::{FormatOption, TimeoutOption};
use crate::cli::output::Status;
use crate::cli::{report, session::Session};
use crate::queens;
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub(in crate::cli) struct Check {
    /// A file of placements, or one placement such as '1 3 0 2' [default: standard input]
    #[arg(value_name = "FILE|PLACEMENT")]
    input: Vec<PathBuf>,
    /// Ask also for every solution of side N, once each, in any order
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    all: Option<usize>,
    /// Ask that the placements complete this drawn board
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    timeout: TimeoutOption,
}

impl Check {
    pub(super) fn run(self) -> Result<Status> {
        let mut check = self.all.into_iter().fold(queens::Check::new(), queens::Check::all);
        if let Some(path) = &self.board {
            check = check.board(&read_board(path, 0)?);
        }
        let options = || Session::start().map(|session| session.options_of(Default::default(), self.timeout));
        let checked = match (self.placement(), &self.input[..]) {
            (Some(placement), _) => check.run(placement.as_bytes(), &options()?)?,
            (None, [_, _, ..]) => {
                return Err(Error::input("give one file, or one placement such as '1 3 0 2'"));
            }
            (None, file) => {
                let mut input = Input::open(file.first().map(PathBuf::as_path))?;
                check.run(&mut input, &options()?).map_err(|error| error.at(&input.name))?
            }
        };
        report::print(&checked, self.format.is_json())
    }

    /// The arguments as a placement, if they are several numbers and name no file.
    fn placement(&self) -> Option<String> {
        let text = self.input.iter().map(|word| word.to_str()).collect::<Option<Vec<_>>>()?.join(" ");
        let is_list =
            text.contains([' ', ',']) && text.chars().all(|c| c.is_ascii_digit() || " ,;-[](){}".contains(c));
        (is_list && !Path::new(&text).exists()).then_some(text)
    }
}
