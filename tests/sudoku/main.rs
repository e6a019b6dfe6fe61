//! `turnback sudoku solve`, `count`, `list` and `check`, run as a user runs them.
#![cfg(feature = "cli")]

mod files;
mod streams;
mod variants;
mod verbs;

use std::io::{Seek, Write};
use std::process::Command;

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sudoku");

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnback"));
    command.current_dir(SAMPLES).arg("sudoku").args(arguments.split(' '));
    command
}

#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    out: String,
    notes: String,
}

fn run(arguments: &str, input: &str) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    let output = command(arguments).stdin(file).output().unwrap();
    let [out, notes] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, notes }
}

/// Checks the exit status and all of standard output, and that standard error has each of `notes`.
#[track_caller]
fn expect(arguments: &str, input: &str, status: i32, out: &str, notes: &[&str]) {
    let run = run(arguments, input);
    assert_eq!((run.status, run.out.trim_end()), (status, out), "{arguments}: {}", run.notes);
    assert!(notes.iter().all(|note| run.notes.contains(note)), "{arguments}: {}", run.notes);
}
