//! The benchmark: `cargo bench --bench speed -- --help`. `docs/performance.md` has its figures.
//!
//! Programs run as whole processes, in turns, and no time counts unless the program's answer is right.

mod best;
mod chart;
mod contest;
mod cover;
mod engine;
mod gpu;
mod parens;
mod queens;
mod sudoku;

use clap::{Parser, ValueEnum};
use contest::{Program, Result};
use std::path::PathBuf;
use std::process::ExitCode;

const PEERS: &str = "\
A peer's command is split at spaces, and {} in it stands for the board's size or the input file.
It must print, for
  queens, cover  the number of solutions, anywhere in its output
  sudoku-count   a line for each puzzle that starts with its number of solutions, counted up to 2
  sudoku-solve   a line for each puzzle that holds the 81 digits of its solution
  variants       the same, for a file with a string of Interactive Sudoku Solver on each line

Example:
  cargo bench --bench speed -- sudoku-count --puzzles 17_clue.txt --peer 'sudoku-count:mine=./mine {}'";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Workload {
    /// `queens count`, on one thread
    Queens,
    /// `sudoku count --limit 2`, on one thread
    SudokuCount,
    /// `sudoku solve`, on one thread
    SudokuSolve,
    /// `sudoku::solve` once for each puzzle, against small batches and the peers of sudoku-solve
    SudokuCalls,
    /// `sudoku solve` on killers, thermometers, arrows and renbans, on one thread
    Variants,
    /// `parens list` against dd
    Parens,
    /// `cover count`, on one thread and on several, and `cover list`
    Cover,
    /// The engine against a hand-written recursion
    Engine,
    /// Several threads against one
    Threads,
    /// The lowest vector level against the best textbook strategies
    Baseline,
    /// Jobs so small that starting the process is most of the work
    Small,
    /// `queens count --gpu` with several settings; only when named, and with `--features gpu`
    Gpu,
}

/// Times turnback, alone or beside other programs.
#[derive(Parser)]
#[command(name = "speed", after_help = PEERS)]
struct Settings {
    /// What to time [default: everything]
    workloads: Vec<Workload>,
    /// Board sizes for queens
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "16,17,18")]
    queens: Vec<usize>,
    /// A file of 9x9 puzzles, one to a line; may be repeated [default: puzzles made from the seed]
    #[arg(long, value_name = "FILE")]
    puzzles: Vec<PathBuf>,
    /// An exact cover problem in the DLX format; may be repeated [default: three with published counts]
    #[arg(long = "cover", value_name = "FILE")]
    covers: Vec<PathBuf>,
    /// Another program to time; may be repeated
    #[arg(long = "peer", value_name = "WORKLOAD:NAME=COMMAND", value_parser = parse_peer)]
    peers: Vec<(Workload, Program)>,
    /// Timed runs of each program; the fastest counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Repeat a set of puzzles until a run takes this long, up to 5 million puzzles
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,
    /// How many threads to set against one
    #[arg(long, default_value_t = 2)]
    threads: usize,
    /// The seed for puzzles and their symmetries
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Append the results to this file, as tab-separated text
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Time nothing, and draw the recorded results as an SVG
    #[arg(long, value_name = "FILE", requires = "record")]
    chart: Option<PathBuf>,
    /// Passed by `cargo bench`, and not by `cargo test`.
    #[arg(long, hide = true)]
    bench: bool,
}

impl Settings {
    fn peers(&self, workload: Workload) -> impl Iterator<Item = Program> {
        self.peers.iter().filter(move |(entered, _)| *entered == workload).map(|(_, peer)| peer.clone())
    }
}

fn parse_peer(text: &str) -> std::result::Result<(Workload, Program), String> {
    let parts = text.split_once(':').and_then(|(workload, rest)| Some((workload, rest.split_once('=')?)));
    let (workload, (name, command)) = parts.ok_or("expected WORKLOAD:NAME=COMMAND")?;
    let mut words = command.split_whitespace();
    let peer = Program::new(name, words.next().ok_or("the command is empty")?, words);
    match Workload::from_str(workload, false)? {
        workload @ (Workload::Queens
        | Workload::Cover
        | Workload::SudokuCount
        | Workload::SudokuSolve
        | Workload::Variants) => Ok((workload, peer)),
        _ => Err("only queens, cover, sudoku-count, sudoku-solve and variants take peers".into()),
    }
}

fn run(settings: &Settings) -> Result {
    if let (Some(record), Some(chart)) = (&settings.record, &settings.chart) {
        return Ok(std::fs::write(chart, chart::draw(&contest::read_record(record)?))?);
    }
    print!("{}", String::from_utf8_lossy(&Program::turnback("turnback", "--version").output()?));
    let named = &settings.workloads[..];
    for workload in if named.is_empty() { Workload::value_variants() } else { named } {
        match workload {
            Workload::Queens => queens::against_peers(settings)?,
            Workload::SudokuCount => sudoku::count_against_peers(settings)?,
            Workload::SudokuSolve => sudoku::solve_against_peers(settings)?,
            Workload::Cover => cover::against_peers(settings)?,
            Workload::SudokuCalls => sudoku::calls::against_batches_and_peers(settings)?,
            Workload::Variants => sudoku::variants::against_peers(settings)?,
            Workload::Parens => parens::against_dd(settings)?,
            Workload::Engine => {
                engine::against_recursion(settings).and_then(|()| best::against_recursion(settings))?
            }
            Workload::Threads => queens::threads(settings).and_then(|()| sudoku::threads(settings))?,
            Workload::Baseline => queens::baseline(settings).and_then(|()| sudoku::baseline(settings))?,
            Workload::Small => queens::small(settings).and_then(|()| sudoku::small(settings))?,
            Workload::Gpu if named.is_empty() => {}
            Workload::Gpu => gpu::by_settings(settings)?,
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    run(&Settings::parse())
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
