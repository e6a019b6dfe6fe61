//! What all the verbs share, the long runs, and the examples in the docs.

mod cover;
mod docs;
mod edges;
mod frame;
mod long_runs;
mod released;

use std::path::Path;
use std::process::{Command, Output};

const TURNBACK: &str = env!("CARGO_BIN_EXE_turnback");

/// The command with these words as its arguments, run in `folder`.
fn turnback(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(TURNBACK);
    command.args(words.split(' ')).current_dir(folder);
    command
}

/// The exit status, standard output and standard error.
fn results(output: std::io::Result<Output>) -> (i32, String, String) {
    let output = output.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap_or(-1), text(output.stdout), text(output.stderr))
}

fn run(folder: &Path, words: &str) -> (i32, String, String) {
    results(turnback(folder, words).output())
}

/// A shell in which `turnback` is the command under test.
fn shell(folder: &Path, script: &str) -> (i32, String, String) {
    let path =
        format!("{}:{}", Path::new(TURNBACK).parent().unwrap().display(), std::env::var("PATH").unwrap());
    results(Command::new("bash").args(["-c", script]).env("PATH", path).current_dir(folder).output())
}

/// Whether a system program is there. If not, the test is skipped, which CI does not permit.
fn have(program: &str) -> bool {
    let is_there = Command::new(program).arg("--version").output().is_ok();
    assert!(is_there || std::env::var_os("CI").is_none(), "{program} is missing");
    if !is_there {
        println!("SKIPPED: a test that needs {program}");
    }
    is_there
}
