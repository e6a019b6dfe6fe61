//! Judging another program's solutions: one a line, as the numbers of its options, from 1.

use super::Cover;
use super::solve::time_left;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::tools::report::{Report, Tally, shorten};
use crate::{End, Options, Outcome};
use serde_json::Value;
use std::io::Read;

impl Cover {
    /// With `all`, every solution must be there, once. Only the search for missing ones uses a solver.
    pub(crate) fn check(&self, answers: impl Read, all: bool, options: &Options) -> Result<Outcome<Report>> {
        let (watch, mut tally, mut end) = (options.start(), Tally::new(all), End::Complete);
        // To choose no option may be a solution, and that is written as an empty line.
        let is_empty_valid = self.verify(&[]).is_ok();
        for line in text::lines(answers) {
            let (number, line) = line?;
            if let Err(stop) = watch.check() {
                end = stop;
                break;
            }
            let Some(answer) = answer_of(line.trim()).filter(|_| is_empty_valid || !line.trim().is_empty())
            else {
                continue;
            };
            match answer.and_then(|chosen| self.judge(&chosen, &number_of).map(|()| chosen)) {
                Ok(mut chosen) => {
                    chosen.sort_unstable();
                    tally.valid(number, || chosen, || line.trim().into());
                }
                Err(reason) => tally.invalid(number, || (line.trim().into(), shorten(&reason))),
            }
        }
        if tally.answers() == 0 && !all && end == End::Complete {
            return Err(Error::input(
                "there is no answer to check; one is its options' numbers, such as 1 2 4",
            ));
        }
        if all && end == End::Complete {
            let (mut solutions, mut counted) = (self.solutions(&time_left(options, &watch)), End::Complete);
            let total = || {
                let count = self.count(&time_left(options, &watch));
                counted = count.end;
                count.answer().map(|total| total.0)
            };
            let text = |chosen: &Vec<usize>| Vec::from_iter(chosen.iter().copied().map(number_of)).join(" ");
            tally.find_missing(&mut solutions, total, text);
            end = solutions.end().unwrap_or(counted);
        }
        Ok(watch.finish(tally.finish(end.is_partial()), end))
    }
}

fn number_of(option: usize) -> String {
    (option + 1).to_string()
}

/// The options of a line, from 0, or why it cannot be read; or `None` if it is a comment or a summary.
fn answer_of(line: &str) -> Option<std::result::Result<Vec<usize>, String>> {
    match serde_json::from_str::<serde_json::Map<String, Value>>(line) {
        Ok(object) if object.contains_key("options") => Some(numbers(&object["options"].to_string())),
        Ok(object) if object.contains_key("status") => None,
        _ if line.starts_with(['#', '|']) => None,
        _ => Some(numbers(line)),
    }
}

fn numbers(text: &str) -> std::result::Result<Vec<usize>, String> {
    let words =
        text.split(|c: char| c.is_whitespace() || ",;[](){}\"".contains(c)).filter(|word| !word.is_empty());
    let option = |word: &str| match word.parse::<usize>() {
        Ok(number) => {
            number.checked_sub(1).ok_or_else(|| "there is no option 0: options count from 1".into())
        }
        Err(_) => Err(format!("{word:?} is not the number of an option")),
    };
    words.map(option).collect()
}
