//! `check`, `rank` and `unrank`: the verbs that read.

use super::{RulesOptions, Size, word_line};
use crate::base::error::{Error, Result};
use crate::base::outcome::End;
use crate::cli::input::Input;
use crate::cli::options::{FormatOption, TimeoutOption};
use crate::cli::output::{Status, note, note_end};
use crate::cli::report;
use crate::cli::session::Session;
use crate::parens;
use clap::Args;
use serde_json::json;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

/// The argument as a word, if it has a bracket or nothing in it and names no file.
fn as_word<'a>(argument: Option<&'a Path>, rules: &RulesOptions) -> Option<&'a str> {
    let is_bracket = |c| rules.kinds.contains(c) || "()[]{}".contains(c);
    let text = argument.filter(|path| !path.exists())?.to_str()?;
    let is_path =
        text == "-" || Path::new(text).extension().is_some_and(|end| end.is_ascii() && end.len() > 1);
    (text.is_empty() || text.contains(is_bracket) && !is_path).then_some(text)
}

#[derive(Args)]
pub(in crate::cli) struct Check {
    /// A word, or a file of words [default: standard input]
    #[arg(value_name = "WORD|FILE")]
    input: Option<OsString>,
    /// Ask also for every word of N pairs, once each, in any order
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    all: Option<usize>,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    timeout: TimeoutOption,
}

impl Check {
    pub(super) fn run(self) -> Result<Status> {
        let check = parens::Check::new(&self.rules.rules()?);
        let check = self.all.into_iter().fold(check, parens::Check::all);
        let path = self.input.as_ref().map(Path::new);
        let checked = match as_word(path, &self.rules) {
            Some(word) => check.run_on_word(word)?,
            None => {
                let mut input = Input::open(path)?;
                let options = Session::start()?.options_of(Default::default(), self.timeout);
                check.run(&mut input, &options).map_err(|error| error.at(&input.name))?
            }
        };
        report::print(&checked, self.format.is_json())
    }
}

#[derive(Args)]
pub(in crate::cli) struct Rank {
    /// A word, or a file with one word a line [default: standard input]
    #[arg(value_name = "WORD|FILE")]
    input: Option<OsString>,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    format: FormatOption,
}

impl Rank {
    pub(super) fn run(self) -> Result<Status> {
        let (rules, is_json) = (self.rules.rules()?, self.format.is_json());
        let rank = |word: &str| {
            let index = parens::rank(word, &rules)?.to_string();
            Ok(if is_json { json!({ "index": index }).to_string() } else { index } + "\n")
        };
        let path = self.input.as_ref().map(Path::new);
        answer(as_word(path, &self.rules), path, is_json, rank)
    }
}

#[derive(Args)]
pub(in crate::cli) struct Unrank {
    #[command(flatten)]
    size: Size,
    /// An index, or a file with one index a line [default: standard input]
    #[arg(value_name = "INDEX|FILE", allow_negative_numbers = true)]
    input: Option<OsString>,
    #[command(flatten)]
    format: FormatOption,
}

impl Unrank {
    pub(super) fn run(self) -> Result<Status> {
        let (rules, is_json) = (self.size.rules.rules()?, self.format.is_json());
        let unrank =
            |index: &str| Ok(word_line(&parens::unrank(self.size.pairs, &index.parse()?, &rules)?, is_json));
        // A number is an index even if a file has that name; other text only if it is meant as one.
        let path = self.input.as_ref().map(Path::new);
        let is_index = |text: &&str| {
            text.bytes().all(|byte| byte.is_ascii_digit())
                || text.parse::<f64>().is_ok() && !Path::new(text).exists()
        };
        answer(path.and_then(Path::to_str).filter(is_index), path, is_json, unrank)
    }
}

/// Prints the reply to a question given as the argument, or else a reply for each line of a file.
fn answer(
    question: Option<&str>,
    file: Option<&Path>,
    is_json: bool,
    reply: impl Fn(&str) -> Result<String>,
) -> Result<Status> {
    let mut out = io::stdout().lock();
    if let Some(question) = question {
        out.write_all(reply(question)?.as_bytes())?;
        return Ok(Status::Done);
    }
    let input = Input::open(file)?;
    let (name, session) = (input.name.clone(), Session::start()?);
    let mut worst = None;
    for line in crate::base::text::lines(input) {
        let (number, line) = line.map_err(|error| error.at(&name))?;
        let line = line.trim();
        if session.control.is_cancelled() {
            return Ok(note_end(End::Cancelled).max(worst.unwrap_or(Status::Done)));
        }
        if line.is_empty() {
            continue;
        }
        worst.get_or_insert(Status::Done);
        let text = reply(line).unwrap_or_else(|error| {
            note(format_args!("{name}:{number}: {error}"));
            worst = Some(Status::Bad);
            let object = json!({ "status": "invalid", "reason": error.to_string() });
            if is_json { format!("{object}\n") } else { "invalid\n".into() }
        });
        out.write_all(text.as_bytes())?;
    }
    worst.ok_or_else(|| Error::input("there is nothing to read").at(name))
}
