//! `turnback sudoku hint`.

use super::Input;
use super::each::{self, Page, Refusal, Task};
use super::rate::{solution, with_rating};
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::cli::options::{Format, ThreadsOption, TimeoutOption};
use crate::cli::output::Status;
use crate::sudoku::{self, Cell, Flaw, Grid, Record, Walkthrough};
use clap::Args;
use serde_json::{Value, json};
use std::ffi::OsString;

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
    timeout: TimeoutOption,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    input: Input,
}

struct Hinting {
    format: Format,
    steps: usize,
    progress: Option<Grid>,
    /// The line of the first puzzle, if there are several and the text must tell them apart.
    first_of_many: Option<u64>,
}

impl Hint {
    pub(super) fn run(&self) -> Result<Status> {
        let mut records = self.input.records()?;
        let needs_lookahead = self.format != Format::Json || self.progress.is_some();
        let read: Vec<Record> =
            records.by_ref().take(if needs_lookahead { 2 } else { 0 }).collect::<Result<_>>()?;
        match &read[..] {
            [Record { puzzle: Err(error), .. }] => return Err(error.clone()),
            [_, second] if self.progress.is_some() => {
                return Err(
                    Error::input("a second puzzle, but --progress is for one").at(records.place(second.line))
                );
            }
            _ => {}
        }
        let task = Hinting {
            format: self.format,
            steps: if self.all { usize::MAX } else { self.steps as usize },
            progress: self.progress.as_deref().map(|source| self.input.other(source)).transpose()?,
            first_of_many: read.get(1).map(|_| read[0].line),
        };
        each::run(&task, read, records, self.threads, self.timeout)
    }
}

impl Task for Hinting {
    fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    fn reply(&self, puzzle: &Grid, options: &Options, page: &mut Page) -> std::result::Result<(), Refusal> {
        let watch = options.start();
        let mut walk = Walkthrough::new(puzzle, solution(puzzle, options)?, self.progress.as_ref())?;
        if self.progress.is_some() {
            self.tell_mistakes(walk.mistakes(), page);
        }
        let (mut steps, mut is_placed) = (0, false);
        while steps < self.steps
            && let Some(hint) = walk.advance(&watch)?
        {
            (steps, is_placed) = (steps + 1, is_placed || hint.placed().is_some());
            self.tell_step(steps, &hint, puzzle, page);
        }
        if steps == 0 && !self.is_json() {
            self.tell("The puzzle is solved.", page);
        }
        // What was asked for is done, so a time-out here costs only the advice.
        while !is_placed
            && self.format == Format::Grid
            && let Ok(Some(hint)) = walk.advance(&watch)
        {
            (steps, is_placed) = (steps + 1, hint.placed().is_some());
            if is_placed {
                self.tell(&format!("No digit is placed yet; --steps {steps} goes on until one is."), page);
            }
        }
        Ok(())
    }

    fn refuse(&self, word: &str, page: &mut Page) {
        self.tell(word, page);
    }
}

impl Hinting {
    /// Writes a paragraph, so that it shows which puzzle it is about.
    fn tell(&self, text: &str, page: &mut Page) {
        let line = page.line;
        match (self.format, self.first_of_many) {
            (Format::Grid, _) if page.has_begun() => page.say(format_args!("\n{text}")),
            (Format::Grid, Some(first)) => page.say(format_args!(
                "{}# The puzzle on line {line}\n\n{text}",
                if line == first { "" } else { "\n" }
            )),
            (_, Some(_)) => page.say(format_args!("line {line}: {text}")),
            (_, None) => page.say(text),
        }
    }

    fn tell_mistakes(&self, mistakes: &[Flaw], page: &mut Page) {
        page.status = if mistakes.is_empty() { Status::Done } else { Status::No };
        if self.is_json() {
            let object = |flaw: &Flaw| json!({"cell": flaw.cells()[0].to_string(), "text": flaw.to_string()});
            return page.say_json(json!({"mistakes": mistakes.iter().map(object).collect::<Value>()}));
        }
        let named = mistakes.iter().map(Flaw::to_string).collect::<Vec<_>>().join("; ");
        let text = match mistakes.len() {
            0 => "No mistakes so far.".into(),
            1 => format!("One mistake: {named}. What follows leaves it out."),
            count => format!("{count} mistakes: {named}. What follows leaves them out."),
        };
        self.tell(&self.lay_out(&text), page);
    }

    fn tell_step(&self, number: usize, hint: &sudoku::Hint, puzzle: &Grid, page: &mut Page) {
        let (rating, text) = (hint.rating(), self.lay_out(&hint.to_string()));
        let technique = rating.technique();
        match self.format {
            Format::Line => self.tell(&format!("{rating} {technique}: {text}"), page),
            Format::Grid => self
                .tell(&format!("Step {number}: {technique} ({rating})\n{text}\n\n{}", hint.drawing()), page),
            Format::Json => {
                let candidate = |(cell, digit): (Cell, u8)| json!({"cell": cell.to_string(), "digit": puzzle.symbol(digit)});
                let mut object = with_rating(json!({"step": number}), rating);
                object["text"] = text.into();
                object["placed"] = hint.placed().map(candidate).into();
                object["removed"] = hint.removed().into_iter().map(candidate).collect();
                object["cells"] = hint.cells().iter().map(Cell::to_string).collect();
                page.say_json(object);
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
