//! The verdict on another program's answers: which are invalid, which repeat, which are missing.
//!
//! It knows no puzzle. A problem reads and judges each answer, and a [`Tally`] keeps the books.

use dashu_int::UBig;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::hash::Hash;

/// What a check of a program's output found. It prints as the command prints it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many answers were read.
    pub answers: u64,
    /// The answers that break a rule.
    pub invalid: Findings,
    /// The further copies of valid answers, if all answers were asked for, once each.
    pub duplicate: Option<Findings>,
    /// The solutions that no answer gave, if all were asked for.
    pub missing: Option<Findings>,
    /// How the input was understood: lines passed over, for instance.
    pub notes: Vec<String>,
}

/// The findings of one kind: the first few in full, and their number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    first: Vec<Finding>,
    pub(crate) count: UBig,
    /// Whether `count` is only a lower bound.
    pub(crate) is_open: bool,
}

/// One answer that is invalid, repeated or missing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The line of the input where it starts, from 1. A missing answer has none.
    pub line: Option<u64>,
    /// The answer on one line, shortened if it is long.
    pub answer: String,
    /// What is wrong with it; empty for a missing answer. It may run over several lines.
    pub reason: String,
}

impl Findings {
    /// The most findings of one kind that are kept in full.
    pub const KEPT: usize = 100;

    /// The first findings: [`KEPT`](Self::KEPT) at most.
    pub fn first(&self) -> &[Finding] {
        &self.first
    }

    /// How many there are in all, or `None` if there are too many to count.
    pub fn count(&self) -> Option<u128> {
        u128::try_from(&self.count).ok().filter(|_| !self.is_open)
    }

    /// The count in decimal, with a `+` after a lower bound.
    pub(crate) fn count_text(&self) -> String {
        format!("{}{}", self.count, if self.is_open { "+" } else { "" })
    }

    fn add(&mut self, finding: impl FnOnce() -> Finding) {
        self.count += 1u32;
        if self.first.len() < Findings::KEPT {
            self.first.push(finding());
        }
    }
}

impl Report {
    /// Whether nothing is wrong. A check that was cut short has not passed.
    pub fn passed(&self) -> bool {
        self.kinds().all(|(_, findings)| findings.first.is_empty() && !findings.is_open)
    }

    /// The kinds of findings that were looked for, by name.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (&'static str, &Findings)> {
        let (duplicate, missing) = (self.duplicate.as_ref(), self.missing.as_ref());
        let kinds = [("invalid", Some(&self.invalid)), ("duplicate", duplicate), ("missing", missing)];
        kinds.into_iter().filter_map(|(name, findings)| Some((name, findings?)))
    }
}

/// A section for each kind of finding, then a line with the verdict.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut faults = String::new();
        for (kind, findings) in self.kinds().filter(|(_, findings)| !findings.first.is_empty()) {
            faults += &format!(", {} {kind}", findings.count_text());
            writeln!(f, "{kind} ({}):", findings.count_text())?;
            for Finding { line, answer, reason } in &findings.first {
                let place = line.map_or(String::new(), |line| format!("line {line}: "));
                writeln!(f, "  {place}{answer}")?;
                reason.lines().try_for_each(|reason| writeln!(f, "    {reason}"))?;
            }
            if findings.count > findings.first.len().into() {
                writeln!(f, "  ... (only the first {} are shown)", findings.first.len())?;
            }
        }
        let answers = format!("{} answer{}", self.answers, if self.answers == 1 { "" } else { "s" });
        match self.passed() {
            true if self.missing.is_some() => write!(f, "ok: {answers}, all valid, all there, once each"),
            true => write!(f, "ok: {answers}, all valid"),
            false if faults.is_empty() => write!(f, "stopped: {answers}, no fault so far"),
            false => write!(f, "failed: {answers}{faults}"),
        }
    }
}

/// Collects a [`Report`]. A `Key` stands for a valid answer, however it was written.
pub(crate) struct Tally<Key> {
    report: Report,
    /// The line on which each valid answer first stood, if all answers are asked for.
    first_lines: HashMap<Key, u64>,
}

impl<Key: Hash + Eq> Tally<Key> {
    /// With `all`, every solution must be there, once.
    pub(crate) fn new(all: bool) -> Self {
        let duplicate = all.then(Findings::default);
        Tally { report: Report { duplicate, ..Report::default() }, first_lines: HashMap::new() }
    }

    pub(crate) fn answers(&self) -> u64 {
        self.report.answers
    }

    /// `explain` gives the answer's text and the reason, and is called only if they are kept.
    pub(crate) fn invalid(&mut self, line: u64, explain: impl FnOnce() -> (String, String)) {
        self.report.answers += 1;
        self.report.invalid.add(|| {
            let (answer, reason) = explain();
            Finding { line: Some(line), answer: shorten(&answer), reason }
        });
    }

    /// Each closure is called only if its result is needed.
    pub(crate) fn valid(&mut self, line: u64, key: impl FnOnce() -> Key, text: impl FnOnce() -> String) {
        self.report.answers += 1;
        let Some(duplicate) = &mut self.report.duplicate else { return };
        match self.first_lines.entry(key()) {
            Entry::Vacant(entry) => drop(entry.insert(line)),
            Entry::Occupied(first) => duplicate.add(|| {
                let reason = format!("first given on line {}", first.get());
                Finding { line: Some(line), answer: shorten(&text()), reason }
            }),
        }
    }

    /// Looks through `solutions` for those not given, until enough are found to show.
    ///
    /// Only if there are more is `total` asked for the number of all solutions, which it need not know.
    pub(crate) fn find_missing(
        &mut self,
        solutions: impl Iterator<Item = Key>,
        total: impl FnOnce() -> Option<UBig>,
        text: impl Fn(&Key) -> String,
    ) {
        let mut missing = Findings::default();
        for key in solutions.filter(|key| !self.first_lines.contains_key(key)).take(Findings::KEPT + 1) {
            missing.add(|| Finding { line: None, answer: shorten(&text(&key)), reason: String::new() });
        }
        if missing.count > Findings::KEPT.into() {
            match total() {
                Some(total) => missing.count = total - self.first_lines.len(),
                None => missing.is_open = true,
            }
        }
        self.report.missing = Some(missing);
    }

    pub(crate) fn note(&mut self, note: String) {
        self.report.notes.push(note);
    }

    /// The report. If the reading or the search for missing answers was cut short, it cannot pass.
    pub(crate) fn finish(mut self, is_cut_short: bool) -> Report {
        if is_cut_short {
            self.report.missing.as_mut().unwrap_or(&mut self.report.invalid).is_open = true;
        }
        self.report
    }
}

/// The start of a long text, with no character that a terminal would obey.
pub(crate) fn shorten(text: &str) -> String {
    const LONGEST: usize = 200;
    let mut short: String =
        text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        short += " ...";
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally_of(answers: &[u32]) -> Tally<u32> {
        let mut tally = Tally::new(true);
        for (line, &answer) in (1..).zip(answers) {
            match answer % 2 {
                0 => tally.valid(line, || answer, || answer.to_string()),
                _ => tally.invalid(line, || (answer.to_string(), "odd".into())),
            }
        }
        tally
    }

    #[test]
    fn the_three_kinds_are_listed_apart() {
        let mut tally = tally_of(&[4, 3, 4, 0]);
        tally.find_missing([0, 2, 4].into_iter(), || unreachable!(), u32::to_string);
        let expected = "invalid (1):\n  line 2: 3\n    odd\nduplicate (1):\n  line 3: 4\n    first given on line 1\n\
                        missing (1):\n  2\nfailed: 4 answers, 1 invalid, 1 duplicate, 1 missing";
        assert_eq!(tally.finish(false).to_string(), expected);
    }

    #[test]
    fn many_missing_answers_are_counted_without_being_listed() {
        for (total, count, text) in [(Some(5000u32), Some(4998), "4998"), (None, None, "101+")] {
            let mut tally = tally_of(&[0, 8]);
            tally.find_missing((0..).step_by(2), || total.map(UBig::from), u32::to_string);
            let missing = tally.finish(false).missing.unwrap();
            assert_eq!((missing.first().len(), missing.count()), (Findings::KEPT, count));
            assert_eq!(missing.count_text(), text);
        }
    }

    #[test]
    fn a_check_that_was_cut_short_does_not_pass() {
        assert!(tally_of(&[0]).finish(false).passed());
        assert_eq!(tally_of(&[0]).finish(true).to_string(), "stopped: 1 answer, no fault so far");
    }
}
