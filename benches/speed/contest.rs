//! Running programs, timing them in turns, and reporting.

use crate::Settings;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A command line, in which `{}` stands for the input.
#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) name: String,
    words: Vec<String>,
    level: Option<&'static str>,
}

impl Program {
    pub(crate) fn new<'a>(name: &str, path: &'a str, arguments: impl Iterator<Item = &'a str>) -> Self {
        Program {
            name: name.into(),
            words: [path].into_iter().chain(arguments).map(String::from).collect(),
            level: None,
        }
    }

    pub(crate) fn turnback(name: &str, arguments: &str) -> Self {
        Program::new(name, env!("CARGO_BIN_EXE_turnback"), arguments.split(' '))
    }

    pub(crate) fn at_level(self, level: &'static str) -> Self {
        Program { level: Some(level), ..self }
    }

    pub(crate) fn on(&self, input: impl ToString) -> Self {
        let words = self.words.iter().map(|word| word.replace("{}", &input.to_string())).collect();
        Program { words, ..self.clone() }
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.level.map(|level| ("TURNBACK_SIMD", level)));
        command
    }

    fn run(&self, stdout: Stdio) -> Result<Vec<u8>> {
        let line = self.words.join(" ");
        let output = self.command().stdout(stdout).output().map_err(|error| format!("{line}: {error}"))?;
        if !output.status.success() {
            return Err(
                format!("{line}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr)).into()
            );
        }
        Ok(output.stdout)
    }

    pub(crate) fn output(&self) -> Result<Vec<u8>> {
        self.run(Stdio::piped())
    }

    /// The seconds that one run takes, with its output thrown away.
    pub(crate) fn time(&self) -> Result<f64> {
        let (result, seconds) = timed(|| self.run(Stdio::null()));
        result.map(|_| seconds)
    }
}

pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// One runner in a contest. Each call of `run` gives a time, or fails if the answer is wrong.
pub(crate) struct Entry<'a> {
    name: String,
    run: Box<dyn Fn() -> Result<f64> + 'a>,
}

impl<'a> Entry<'a> {
    pub(crate) fn new(name: &str, run: impl Fn() -> Result<f64> + 'a) -> Self {
        Entry { name: name.into(), run: Box::new(run) }
    }

    /// A program whose output is short, and is verified in every run.
    pub(crate) fn verified(program: Program, verify: impl Fn(&[u8]) -> Result + 'a) -> Self {
        Entry::new(&program.name.clone(), move || {
            let (output, seconds) = timed(|| program.output());
            verify(&output?).map(|()| seconds)
        })
    }

    /// A program that must print this number, anywhere in its output.
    pub(crate) fn counting(program: Program, expected: String) -> Self {
        Entry::verified(program, move |output| {
            let output = String::from_utf8_lossy(output);
            let is_right = output.split(|c: char| !c.is_ascii_digit()).any(|number| number == expected);
            Ok(is_right.then_some(()).ok_or(format!("expected {expected}, got {output:?}"))?)
        })
    }
}

/// What the entries' times are times of.
#[derive(Clone, Copy)]
pub(crate) enum Per {
    Run,
    Puzzle,
}

impl Per {
    fn figure(self, seconds: f64) -> String {
        match self {
            Per::Run if seconds < 0.1 => format!("{} ms", rounded(seconds * 1e3)),
            Per::Run => format!("{} s", rounded(seconds)),
            Per::Puzzle => format!("{} thousand puzzles/s", rounded(1e-3 / seconds)),
        }
    }
}

/// At least three significant digits.
pub(crate) fn rounded(number: f64) -> String {
    format!("{number:.*}", (2.0 - number.log10().floor()).clamp(0.0, 6.0) as usize)
}

/// Runs the entries in turns, then prints each one's best time and its ratio to the first entry's.
pub(crate) fn hold(title: &str, per: Per, entries: &[Entry], rounds: u32, settings: &Settings) -> Result {
    println!("\n{title}");
    let mut times = vec![(f64::INFINITY, 0.0f64); entries.len()];
    for _ in 0..rounds {
        for (entry, (best, worst)) in entries.iter().zip(&mut times) {
            let seconds = (entry.run)().map_err(|error| format!("{}: {error}", entry.name))?;
            (*best, *worst) = (best.min(seconds), worst.max(seconds));
        }
    }
    for (Entry { name, .. }, &(best, worst)) in entries.iter().zip(&times) {
        let (figure, ratio, spread) = (per.figure(best), best / times[0].0, 100.0 * (worst / best - 1.0));
        println!("  {name:<24} {figure:>26} {ratio:>8.2} x the time   (slowest run +{spread:.0}%)");
        if let Some(record) = &settings.record {
            writeln!(
                File::options().create(true).append(true).open(record)?,
                "{title}\t{name}\t{best}\t{figure}"
            )?;
        }
    }
    Ok(())
}

/// A line of the record.
pub(crate) struct Row {
    pub(crate) title: String,
    pub(crate) name: String,
    pub(crate) seconds: f64,
    pub(crate) figure: String,
}

/// The recorded results. A later one takes the place of an earlier one of the same title and name.
pub(crate) fn read_record(path: &Path) -> Result<Vec<Row>> {
    let mut rows: Vec<Row> = Vec::new();
    for line in fs::read_to_string(path)?.lines() {
        let [title, name, seconds, figure] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("{}: {line:?} is not a recorded result", path.display()).into());
        };
        let row =
            Row { title: title.into(), name: name.into(), seconds: seconds.parse()?, figure: figure.into() };
        match rows.iter_mut().find(|old| old.title == title && old.name == name) {
            Some(old) => *old = row,
            None => rows.push(row),
        }
    }
    Ok(rows)
}
