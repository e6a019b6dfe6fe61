//! `turnback sudoku hint`.

use super::Input;
use super::rate::{Refusal, add_rating};
use crate::base::error::Result;
use crate::cli::options::Format;
use crate::cli::output::{self, Object, Status};
use crate::sudoku::{self, Cell, Flaw, Grid};
use clap::Args;
use serde_json::{Value, json};
use std::ffi::OsString;
use std::io::Write;

const WIDTH: usize = 80;

#[derive(Args)]
pub(in crate::cli) struct Hint {
    /// What the player has filled in so far: a file, or the grid itself
    #[arg(long, value_name = "GRID", allow_hyphen_values = true)]
    progress: Option<OsString>,
    /// Give every step to the solution
    #[arg(long, conflicts_with = "steps")]
    all: bool,
    /// Give this many steps
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
    /// Words alone on one line a step; words and a marked grid; or one JSON object a step
    #[arg(
        long,
        value_enum,
        hide_possible_values = true,
        value_name = "line|grid|json",
        default_value = "grid"
    )]
    format: Format,
    #[command(flatten)]
    input: Input,
}

impl Hint {
    pub(super) fn run(&self) -> Result<Status> {
        let mut records = self.input.records()?;
        let puzzle = records.only()?;
        let progress = self.progress.as_deref().map(|source| self.input.other(source)).transpose()?;
        if let Err(refusal) = Refusal::check(&puzzle, || records.name.clone()) {
            return refusal.print((self.format == Format::Json).then(Object::new));
        }
        let mut walk = sudoku::hints(&puzzle, progress.as_ref())?;
        let status = if walk.mistakes().is_empty() { Status::Done } else { Status::No };
        let mut parts = Vec::from_iter(progress.map(|_| self.verdict_on(walk.mistakes())));
        let hints: Vec<_> =
            walk.by_ref().take(if self.all { usize::MAX } else { self.steps as usize }).collect();
        parts.extend((1..).zip(&hints).map(|(number, hint)| self.step(number, hint, &puzzle)));
        if hints.is_empty() && self.format != Format::Json {
            parts.push("The puzzle is solved.".into());
        } else if self.format == Format::Grid && hints.iter().all(|hint| hint.placed().is_none()) {
            let steps = walk.position(|hint| hint.placed().is_some()).map(|more| hints.len() + more + 1);
            parts.extend(
                steps.map(|steps| format!("No digit is placed yet; --steps {steps} goes on until one is.")),
            );
        }
        let mut out = output::stdout();
        for (at, part) in parts.iter().enumerate() {
            writeln!(out, "{}{part}", if at > 0 && self.format == Format::Grid { "\n" } else { "" })?;
        }
        out.flush()?;
        Ok(status)
    }

    fn verdict_on(&self, mistakes: &[Flaw]) -> String {
        if self.format == Format::Json {
            let object = |flaw: &Flaw| json!({"cell": flaw.cells()[0].to_string(), "text": flaw.to_string()});
            return json!({"mistakes": mistakes.iter().map(object).collect::<Value>()}).to_string();
        }
        let named = mistakes.iter().map(Flaw::to_string).collect::<Vec<_>>().join("; ");
        self.lay_out(&match mistakes.len() {
            0 => "No mistakes so far.".into(),
            1 => format!("One mistake: {named}. What follows leaves it out."),
            count => format!("{count} mistakes: {named}. What follows leaves them out."),
        })
    }

    fn step(&self, number: usize, hint: &sudoku::Hint, puzzle: &Grid) -> String {
        let (rating, text) = (hint.rating(), self.lay_out(&hint.to_string()));
        match self.format {
            Format::Line => format!("{rating} {}: {text}", rating.technique()),
            Format::Grid => {
                format!("Step {number}: {} ({rating})\n{text}\n\n{}", rating.technique(), hint.drawing())
            }
            Format::Json => {
                let candidate = |(cell, digit): (Cell, u8)| json!({"cell": cell.to_string(), "digit": puzzle.symbol(digit)});
                let mut object = Object::from_iter([("step".into(), number.into())]);
                add_rating(&mut object, rating);
                object.insert("text".into(), text.into());
                object.insert("placed".into(), hint.placed().map(candidate).into());
                object.insert("removed".into(), hint.removed().into_iter().map(candidate).collect());
                object.insert("cells".into(), hint.cells().iter().map(Cell::to_string).collect());
                Value::from(object).to_string()
            }
        }
    }

    fn lay_out(&self, text: &str) -> String {
        match self.format {
            Format::Line => text.replace("\n- ", " ").replace('\n', " "),
            Format::Grid => text.lines().map(wrap).collect::<Vec<_>>().join("\n"),
            Format::Json => text.into(),
        }
    }
}

/// Breaks a line between words. An item of a list keeps its indent.
fn wrap(line: &str) -> String {
    let indent = if line.starts_with("- ") { "  " } else { "" };
    let mut lines: Vec<String> = Vec::new();
    for word in line.split(' ') {
        match lines.last_mut() {
            Some(last) if last.len() + word.len() < WIDTH => last.extend([" ", word]),
            Some(_) => lines.push(format!("{indent}{word}")),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
