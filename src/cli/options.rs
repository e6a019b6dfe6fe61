//! The options that mean the same everywhere, each declared once. A verb flattens those that it honours.

use super::output::note;
use crate::base::error::Result;
use clap::{Args, ValueEnum};
use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::time::Duration;

/// Boards with a longer side are not drawn unless asked for.
const LARGEST_DRAWN: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// One result a line
    Line,
    /// Boards drawn as grids
    Grid,
    /// One JSON object a line
    Json,
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct FormatOption {
    /// How results are written [default: grid on a terminal, otherwise line]
    #[arg(long, value_enum, hide_possible_values = true, value_name = "line|grid|json")]
    pub(super) format: Option<Format>,
}

impl FormatOption {
    /// The format for boards of this side.
    pub(super) fn for_side(self, side: usize) -> Format {
        let is_drawn = || side <= LARGEST_DRAWN && stdout().is_terminal();
        self.format.unwrap_or_else(|| if is_drawn() { Format::Grid } else { Format::Line })
    }

    pub(super) fn is_json(self) -> bool {
        self.format == Some(Format::Json)
    }
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct LimitOption {
    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) limit: Option<u64>,
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct TimeoutOption {
    /// Give up after this time, such as 30s, 500ms or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub(super) timeout: Option<Duration>,
}

fn parse_time(text: &str) -> std::result::Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    }
    .ok_or_else(|| "expected a time such as 30s, 500ms or 2h".into())
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct MaxNodesOption {
    /// Give up after K nodes (needs a textbook strategy)
    #[arg(long, value_name = "K")]
    pub(super) max_nodes: Option<u64>,
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct ThreadsOption {
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub(super) threads: Option<u16>,
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct SeedOption {
    /// The same seed gives the same output on every machine
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
}

impl SeedOption {
    /// The seed given, or a fresh one, which is then told on standard error.
    pub(super) fn or_draw(self) -> Result<u64> {
        let draw = || {
            // Short enough to retype, and to survive JSON.
            let seed = getrandom::u32().map_err(|error| std::io::Error::other(error.to_string()))?;
            note(format_args!("seed: {seed}"));
            Ok(seed.into())
        };
        self.seed.map_or_else(draw, Ok)
    }
}

#[derive(Args, Clone, Debug, Default)]
pub(super) struct OutputOption {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
}

// What `count`, `list` and `solve` all take.
#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct SearchOptions {
    #[command(flatten)]
    pub(super) format: FormatOption,
    #[command(flatten)]
    pub(super) limit: LimitOption,
    #[command(flatten)]
    pub(super) timeout: TimeoutOption,
    #[command(flatten)]
    pub(super) max_nodes: MaxNodesOption,
    #[command(flatten)]
    pub(super) threads: ThreadsOption,
    /// Report nodes, rejections, solutions, nodes by depth and time
    #[arg(long)]
    pub(super) stats: bool,
}
