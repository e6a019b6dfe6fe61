//! The sudoku contests.
//!
//! Speeds differ a hundredfold, so each program gets as many rounds of a set as fill the time. One run
//! is verified line by line; the timed runs, on the same file, write to nowhere.

pub(crate) mod calls;
mod reference;
mod sets;
pub(crate) mod variants;

use crate::contest::{Entry, Per, Program, Result, hold};
use crate::{Settings, Workload};
use reference::Grid;
use sets::Set;
use std::io::{BufWriter, Write};
use tempfile::NamedTempFile;

/// 410 MB of text.
const MOST_PUZZLES: usize = 5_000_000;
const COUNT: &str = "sudoku count --limit 2";

/// Whether a line of output is right for a puzzle that has this many solutions, up to 2.
type Judge = fn(&[u8], &Grid, u8) -> bool;

fn has_count(line: &[u8], _: &Grid, count: u8) -> bool {
    line.split(|byte| !byte.is_ascii_digit()).next() == Some(&[b'0' + count])
}

fn has_solution(line: &[u8], puzzle: &Grid, _: u8) -> bool {
    line.split(|byte| !byte.is_ascii_digit())
        .any(|digits| digits.len() == 81 && reference::solves(puzzle, digits))
}

fn verify(output: &[u8], puzzles: &[Grid], set: &Set, judge: Judge) -> Result {
    let mut lines = output.split_inclusive(|&byte| byte == b'\n');
    for (puzzle, &count) in puzzles.iter().zip(set.counts.iter().cycle()) {
        let line = lines.next().unwrap_or_default();
        if !judge(line, puzzle, count) {
            let [line, puzzle] = [line, puzzle].map(String::from_utf8_lossy);
            return Err(format!("{line:?} is the wrong answer for {puzzle}").into());
        }
    }
    Ok(lines.next().map_or(Ok(()), |_| Err("there are more answers than puzzles"))?)
}

/// How a puzzle is written.
type Form = fn(&Grid) -> Vec<u8>;
const LINE: Form = |puzzle| [&puzzle[..], b"\n"].concat();
const ROWS: Form =
    |puzzle| puzzle.chunks(9).chain([&b""[..]]).flat_map(|row| [row, b"\n"].concat()).collect();

fn file_of(puzzles: &[Grid], form: Form) -> Result<NamedTempFile> {
    let mut out = BufWriter::with_capacity(1 << 20, NamedTempFile::new()?);
    puzzles.iter().try_for_each(|puzzle| out.write_all(&form(puzzle)))?;
    Ok(out.into_inner()?)
}

/// Each program on a file of its own, on which its answers were right.
fn entries(
    set: &Set,
    form: Form,
    programs: &[Program],
    judge: Judge,
    settings: &Settings,
) -> Result<Vec<Entry<'static>>> {
    let (mut supply, mut puzzles, size) = (set.repeated(settings.seed), Vec::new(), set.puzzles.len());
    let most_copies = (MOST_PUZZLES / size).max(1);
    let mut entries = Vec::new();
    for program in programs {
        let mut copies = 1;
        let (file, program) = loop {
            puzzles.extend(supply.by_ref().take((copies * size).saturating_sub(puzzles.len())));
            let file = file_of(&puzzles[..copies * size], form)?;
            let program = program.on(file.path().display());
            let shortfall = if copies == most_copies { 0.0 } else { settings.seconds / program.time()? };
            if shortfall <= 1.0 {
                break (file, program);
            }
            // A very short run is mostly start-up, so it only tells the size for another trial.
            let growth = if shortfall > 40.0 { shortfall / 10.0 } else { 1.2 * shortfall };
            copies = most_copies.min((copies as f64 * growth).ceil() as usize);
        };
        let (name, given) = (program.name.clone(), copies * size);
        verify(&program.output()?, &puzzles[..given], set, judge)
            .map_err(|error| format!("{name}: {error}"))?;
        entries.push(Entry::new(&name, move || {
            let _kept_until_now = &file;
            Ok(program.time()? / given as f64)
        }));
    }
    Ok(entries)
}

fn race(title: &str, set: &Set, programs: &[Program], judge: Judge, settings: &Settings) -> Result {
    let entries = entries(set, LINE, programs, judge, settings)?;
    hold(&format!("{title}: {}", set.name), Per::Puzzle, &entries, settings.rounds, settings)
}

fn turnback(name: &str, verb: &str, threads: usize) -> Program {
    Program::turnback(name, &format!("{verb} --threads {threads} {{}}"))
}

pub(crate) fn count_against_peers(settings: &Settings) -> Result {
    let programs = Vec::from_iter(
        [turnback("turnback", COUNT, 1)].into_iter().chain(settings.peers(Workload::SudokuCount)),
    );
    sets::chosen(settings)?.iter().try_for_each(|set| race(COUNT, set, &programs, has_count, settings))
}

pub(crate) fn solve_against_peers(settings: &Settings) -> Result {
    let mut programs = vec![turnback("turnback", "sudoku solve", 1)];
    programs.extend(settings.peers(Workload::SudokuSolve));
    sets::proper(settings)?
        .iter()
        .try_for_each(|set| race("sudoku solve", set, &programs, has_solution, settings))
}

pub(crate) fn threads(settings: &Settings) -> Result {
    let programs =
        [settings.threads, 1].map(|threads| turnback(&format!("--threads {threads}"), COUNT, threads));
    let title = format!("{COUNT}, by threads");
    sets::chosen(settings)?.iter().try_for_each(|set| {
        race(&title, set, &programs, has_count, settings)?;
        let in_rows = entries(set, ROWS, &programs, has_count, settings)?;
        hold(&format!("{title}: {}, in rows", set.name), Per::Puzzle, &in_rows, settings.rounds, settings)
    })
}

/// Always on seeded puzzles: `fewest` needs minutes for some public sets.
pub(crate) fn baseline(settings: &Settings) -> Result {
    let programs = [
        turnback("auto, baseline", COUNT, 1).at_level("baseline"),
        turnback("fewest", &format!("{COUNT} --strategy fewest"), 1),
    ];
    let [minimal, ..] = sets::made(settings.seed, 200);
    race(&format!("{COUNT}, without AVX2"), &minimal, &programs, has_count, settings)
}

pub(crate) fn small(settings: &Settings) -> Result {
    let [set, ..] = sets::made(settings.seed, 1);
    let program =
        Program::turnback("turnback", "sudoku solve {}").on(String::from_utf8_lossy(&set.puzzles[0]));
    let entry = Entry::verified(program, |output| verify(output, &set.puzzles, &set, has_solution));
    hold("sudoku solve, one puzzle", Per::Run, &[entry], 30 * settings.rounds, settings)
}
