//! Judging another program's output.

mod split;

use super::check::{Fault, check};
use super::count::count;
use super::list::list;
use super::rules::{Rules, at_most};
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::outcome::{End, Outcome};
use crate::base::text;
use crate::tools::report::{Report, Tally, shorten};
use split::Splitter;
use std::io::Read;

/// The most pairs for which the missing words are counted and shown.
const MAX_LISTED_PAIRS: usize = 100_000;

/// A check of the words that a program printed: one to a line, as a list in most languages, or as JSON.
///
/// ```
/// use turnback::{Options, parens::{Check, Rules}};
/// let report = Check::new(&Rules::new()).all(2).run("['()()']".as_bytes(), &Options::new())?.found;
/// assert!(!report.passed());
/// assert_eq!(report.missing.unwrap().first()[0].answer, "(())");
/// # Ok::<(), turnback::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    rules: Rules,
    all: Option<usize>,
}

impl Check {
    /// Asks only that each word be valid.
    pub fn new(rules: &Rules) -> Self {
        Check { rules: rules.clone(), all: None }
    }

    /// Asks also for every word of `pairs` pairs, up to 100,000, once each and in any order.
    pub fn all(self, pairs: usize) -> Self {
        Check { all: Some(pairs), ..self }
    }

    /// Reads and judges the output. Unless all words were asked for, output with no word is an error.
    pub fn run(&self, output: impl Read, options: &Options) -> Result<Outcome<Report>> {
        let mut tally = self.tally()?;
        let watch = options.start();
        let mut splitter = Splitter::new(&self.rules, self.all);
        let (mut passed_over, mut first_passed_over) = (0, None);
        // A line that is just `[` is an invalid word, unless quoted strings show that this is JSON.
        let (mut undecided, mut is_json) = (Vec::new(), false);
        let mut end = End::Complete;
        for line in text::lines(output) {
            let (number, line) = line?;
            let line = line.trim();
            if let Err(stop) = watch.check() {
                end = stop;
                break;
            }
            is_json = is_json || splitter.quoted(line).is_some();
            if Splitter::is_punctuation(line) {
                undecided.push((number, line.to_owned()));
                continue;
            }
            undecided.drain(..).filter(|_| !is_json).for_each(|(at, line)| self.judge(&line, at, &mut tally));
            let answers = splitter.split(line);
            if answers.is_empty() && !line.is_empty() && !is_json {
                passed_over += 1;
                first_passed_over.get_or_insert_with(|| format!("line {number}: {}", shorten(line)));
            }
            answers.iter().for_each(|answer| self.judge(answer, number, &mut tally));
        }
        undecided.drain(..).filter(|_| !is_json).for_each(|(at, line)| self.judge(&line, at, &mut tally));
        if let Some(first) = first_passed_over {
            let plural = if passed_over == 1 { "" } else { "s" };
            tally.note(format!("passed over {passed_over} line{plural} with no word, starting at {first}"));
        }
        if tally.answers() == 0 && self.all.is_none() && end == End::Complete {
            return Err(Error::input("there is no word of brackets to check"));
        }
        Ok(watch.finish(self.report(tally, end)?, end))
    }

    /// Judges one word exactly as it is written.
    #[cfg(feature = "cli")]
    pub(crate) fn run_on_word(&self, word: &str) -> Result<Outcome<Report>> {
        let mut tally = self.tally()?;
        let watch = Options::new().start();
        self.judge(word, 1, &mut tally);
        Ok(watch.finish(self.report(tally, End::Complete)?, End::Complete))
    }

    fn tally(&self) -> Result<Tally<String>> {
        at_most(self.all.unwrap_or(0), MAX_LISTED_PAIRS, "a check for all words")?;
        Ok(Tally::new(self.all.is_some()))
    }

    fn judge(&self, word: &str, line: u64, tally: &mut Tally<String>) {
        match (check(word, &self.rules), self.all) {
            (Err(fault), _) => {
                tally.invalid(line, || (word.into(), format!("{fault}\n{}", point(word, &fault))))
            }
            (Ok(pairs), Some(wanted)) if pairs != wanted => {
                tally.invalid(line, || {
                    (word.into(), format!("has {} brackets, not {}", 2 * pairs, 2 * wanted))
                });
            }
            (Ok(_), _) => tally.valid(line, || word.into(), || word.into()),
        }
    }

    fn report(&self, mut tally: Tally<String>, end: End) -> Result<Report> {
        if let Some(pairs) = self.all.filter(|_| end == End::Complete) {
            let total = || Some(count(pairs, &self.rules, &Options::new()).ok()?.found.0);
            tally.find_missing(list(pairs, &self.rules)?, total, String::clone);
        }
        Ok(tally.finish(end != End::Complete))
    }
}

/// Two lines: the word near its fault, and under it `^` at the fault and `~` at the would-be partner.
fn point(word: &str, fault: &Fault) -> String {
    const CONTEXT: usize = 18;
    let marks = [Some((fault.position(), '^')), fault.partner().map(|partner| (partner, '~'))];
    let (mut text, mut marked, mut in_gap) = (String::new(), String::new(), false);
    for (position, character) in word.chars().chain([' ']).enumerate() {
        let is_near = marks.iter().flatten().any(|(at, _)| at.abs_diff(position) <= CONTEXT);
        if is_near {
            text.push(character);
            marked
                .push(marks.iter().flatten().find(|(at, _)| *at == position).map_or(' ', |(_, mark)| *mark));
        } else if !in_gap && position < word.len() {
            text += "...";
            marked += "   ";
        }
        in_gap = !is_near;
    }
    format!("{}\n{}", shorten(text.trim_end()), marked.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(check: &Check, output: &str) -> Report {
        check.run(output.as_bytes(), &Options::new()).unwrap().found
    }

    #[test]
    fn words_are_found_however_they_are_printed() {
        let layouts = [
            "A\nB\n",
            "\u{feff}  A \r\n\r\nB",
            "A B",
            "A,B,",
            "['A', 'B']",
            "['A',\n 'B']",
            "[ 'A', 'B' ]",
            "('A', 'B')",
            "{'A', 'B'}",
            "[\"A\",\"B\"]",
            "[\n  \"A\",\n  \"B\"\n]",
            "{\n \"n\": 2,\n \"words\": [\n  \"A\",\n  \"B\"\n ]\n}",
            "[\n {\n  \"word\": \"A\"\n },\n {\n  \"word\": \"B\"\n }\n]",
            "{\"word\":\"A\"}\n{\"word\":\"B\"}",
            "[A, B]",
            "[A B]",
            "[A,\n B]",
            "{ A, B }",
            "Result: [A, B]",
            "generate(2) = ['A', 'B']",
            "Here's the list (n = 2):\n1. A\n2) B\nTotal: 2 (Catalan)",
            "Solution 1:A\n[2] B",
        ];
        for layout in layouts {
            let output = layout.replace('A', "(())").replace('B', "()()");
            let report = report(&Check::new(&Rules::new()).all(2), &output);
            assert!(report.passed(), "{output}\n{report}");

            let output = layout.replace('A', "[{}]").replace('B', "{}[]");
            let report = self::report(&Check::new(&Rules::new().kinds("()[]{}").unwrap()), &output);
            assert_eq!((report.passed(), report.answers), (true, 2), "{output}\n{report}");
        }
        for (pairs, output) in [(0, "\n"), (0, "['']"), (1, "[()]"), (1, "( )"), (1, "['(', ')']")] {
            assert!(report(&Check::new(&Rules::new()).all(pairs), output).passed(), "{output}");
        }
    }

    #[test]
    fn a_misshapen_word_is_never_passed_over() {
        for word in [
            "(x)", "(", "[", "]", "[()]", "[]", "{}", "(()", "())", "( ) )", "[()", "()]", "'(]'", "(1)",
            "['ab']",
        ] {
            let report = report(&Check::new(&Rules::new()), &format!("()\n{word}\n()"));
            assert_eq!((report.answers, report.invalid.count()), (3, Some(1)), "{word}");
        }
        assert!(Check::new(&Rules::new()).run("Total: 5".as_bytes(), &Options::new()).is_err());
    }

    #[test]
    fn invalid_duplicate_and_missing_words_are_listed_apart() {
        let check = Check::new(&Rules::new().kinds("()[]").unwrap().max_depth(1)).all(2);
        let expected = "\
invalid (2):
  line 2: ()(]
    ']' at character 4 does not match '(' at character 3
    ()(]
      ~^
  line 3: ()
    has 2 brackets, not 4
duplicate (1):
  line 5: ()()
    first given on line 1
missing (2):
  ()[]
  []()
failed: 5 answers, 2 invalid, 1 duplicate, 2 missing";
        assert_eq!(report(&check, "()()\n()(]\n()\n[][]\n()()").to_string(), expected);
        let missing = report(&Check::new(&Rules::new()).all(20), "").missing.unwrap();
        assert_eq!(missing.count(), Some(6_564_120_420));
    }

    #[test]
    fn a_long_word_is_shown_near_its_fault_and_its_partner() {
        let word = format!("({}", "()".repeat(500));
        let expected = format!("({0}...{0}\n~{1}^", "()".repeat(9), " ".repeat(39));
        assert_eq!(point(&word, &check(&word, &Rules::new()).unwrap_err()), expected);
    }
}
