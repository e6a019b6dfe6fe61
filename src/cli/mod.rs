//! The `turnback` command: arguments in, results out. It is no part of the library's interface.

mod cover;
mod engine;
mod input;
mod long_run;
mod merge;
mod options;
mod output;
mod parens;
#[cfg(feature = "playground")]
mod playground;
mod queens;
mod report;
mod session;
mod show;
#[cfg(not(target_family = "wasm"))]
mod signals;
mod strategy;
mod sudoku;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::simd::Level;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use output::Status;
use std::ffi::OsString;
use std::io::{self, Write};

/// What the playground never asks for is left out of it, as every visitor must download it.
const IS_PLAYGROUND: bool = cfg!(all(feature = "playground", target_family = "wasm"));

const EXAMPLES: &str = "\
Examples:
  turnback queens count 16                  count the solutions, on every core
  turnback queens trace 4                   watch the search, step by step
  turnback queens explore 8 -o queens.html  the same as an interactive page
  turnback sudoku solve puzzles.txt         one answer per puzzle, in any usual layout
  turnback sudoku generate --level hard     a new puzzle with one solution
  turnback parens list 3                    every balanced word of three pairs
  turnback cover solve tiling.dlx           an exact cover, from Knuth's DLX format

Exit status: 0 done; 1 the answer is no; 2 bad usage or input; 3 gave up, and the result is partial.
TURNBACK_SIMD=avx512|avx2|baseline caps the vector level.";

const NO_DEBUGGER: &str = "the debugger runs Python programs, and so comes with the Python package: \
    run `pip install .` in turnback's source folder, then `python -m turnback.debug FILE`";

/// Backtracking search: solve N-Queens, sudoku, balanced parentheses and exact covers, and see how it is done.
#[derive(Parser)]
#[command(name = "turnback", bin_name = "turnback", after_help = EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

// Verbs are built on demand (`defer`), which shortens start-up. A doc comment on an `Args` struct would then
// replace its verb's description, so those structs have plain comments.
#[derive(Subcommand)]
enum Command {
    /// N-Queens: count, list, solve and check placements
    #[command(subcommand)]
    Queens(queens::Verb),
    /// Sudoku: solve, count, check, make, rate and print puzzles
    #[command(subcommand)]
    Sudoku(sudoku::Verb),
    /// Balanced parentheses: count, list, sample, rank and check words
    #[command(subcommand)]
    Parens(parens::Verb),
    /// Exact cover: count, list, solve and check a problem of your own
    #[command(subcommand)]
    Cover(cover::Verb),
    /// Find the mistake in a backtracking program written in Python
    #[command(after_help = format!("Example:\n  turnback debug mine.py --fix\n\nNote: {NO_DEBUGGER}"))]
    Debug {
        #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Add up the checkpoints of a count's shards
    #[command(after_help = merge::EXAMPLES)]
    Merge(merge::Merge),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(turnback completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
    #[cfg(feature = "playground")]
    #[command(subcommand, hide = true)]
    Playground(playground::Verb),
}

impl Command {
    fn run(self) -> Result<Status> {
        match self {
            Command::Queens(verb) => verb.run(),
            Command::Parens(verb) => verb.run(),
            Command::Sudoku(verb) => verb.run(),
            Command::Cover(verb) => verb.run(),
            // The command that pip installs takes this verb before it gets here.
            Command::Debug { .. } => Err(Error::input(NO_DEBUGGER)),
            Command::Merge(_) | Command::Completions { .. } if IS_PLAYGROUND => Ok(Status::Bad),
            Command::Merge(merge) => merge.run(),
            #[cfg(feature = "playground")]
            Command::Playground(verb) => verb.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut command(), "turnback", &mut script);
                io::stdout().write_all(&script)?;
                Ok(Status::Done)
            }
        }
    }
}

fn command() -> clap::Command {
    let version = format!("{} (vector level: {})", env!("CARGO_PKG_VERSION"), Level::current().name());
    Arguments::command().version(version).mut_subcommand("sudoku", sudoku::group_verbs)
}

/// Runs the command line `args`, the program's name first, and returns the exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let parsed = command().try_get_matches_from(args).and_then(|found| Arguments::from_arg_matches(&found));
    let result = Level::cap().and_then(|_| match parsed {
        Ok(arguments) => arguments.command.run(),
        Err(usage) if usage.use_stderr() => Ok(usage.print().map_or(Status::Bad, |()| Status::Bad)),
        Err(help) => Ok(help.print().map(|()| Status::Done)?),
    });
    let status = result.unwrap_or_else(|error| match error.kind() {
        ErrorKind::Io(io::ErrorKind::BrokenPipe) => Status::Done,
        kind => {
            output::note(format_args!("error: {error}"));
            if kind == ErrorKind::Mismatch { Status::No } else { Status::Bad }
        }
    });
    status.code()
}
