//! Balanced parentheses. Large numbers come in as their bytes, least significant first.

use super::feed::{Feed, Item};
use super::running::{Limits, ReportFields, check_end, int, interruptible, report_fields};
use super::search::Textbook;
use crate::base::threads::abandonable;
use crate::parens::{self, Check, Language, Natural, Rules};
use crate::{Error, Options};
use pyo3::prelude::*;

#[pyclass(frozen, module = "turnback._native")]
pub(super) struct Brackets(Rules);

impl Brackets {
    /// Runs a function that takes no options, so that Ctrl-C is heard all the same.
    fn stoppable<T: Send + 'static>(
        &self,
        py: Python<'_>,
        pairs: usize,
        work: impl FnOnce(&Rules) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let rules = self.0.clone();
        let run = |options: &Options| {
            abandonable(&options.start(), pairs > parens::QUICK_PAIRS, move || work(&rules))
        };
        Ok(interruptible(py, Limits::default(), run)?.expect("only Ctrl-C stops it, and that was raised")?)
    }
}

#[pymethods]
impl Brackets {
    #[new]
    fn new(kinds: &str, max_depth: Option<usize>) -> PyResult<Brackets> {
        Ok(Brackets(max_depth.into_iter().fold(Rules::new().kinds(kinds)?, Rules::max_depth)))
    }

    fn count(&self, py: Python<'_>, pairs: usize, limits: Limits) -> PyResult<Py<PyAny>> {
        let outcome = interruptible(py, limits, |options| parens::count(pairs, &self.0, options))??;
        check_end(outcome.end)?;
        int(py, &outcome.found)
    }

    fn words(&self, py: Python<'_>, pairs: usize, start: &[u8]) -> PyResult<Feed> {
        let start = Natural::from_le_bytes(start);
        let words =
            self.stoppable(py, pairs, move |rules| parens::list(pairs, rules)?.starting_at(&start))?;
        Feed::of(&Options::new(), 2 * pairs, words, Item::Word, |_| None)
    }

    fn sample(&self, py: Python<'_>, pairs: usize, seed: u64, count: usize) -> PyResult<Feed> {
        let samples = self.stoppable(py, pairs, move |rules| parens::sample(pairs, rules, seed))?;
        Feed::of(&Options::new(), 2 * pairs, samples.take(count), Item::Word, |_| None)
    }

    fn rank(&self, py: Python<'_>, word: String) -> PyResult<Py<PyAny>> {
        int(py, &self.stoppable(py, word.len() / 2, move |rules| parens::rank(&word, rules))?)
    }

    fn unrank(&self, py: Python<'_>, pairs: usize, index: &[u8]) -> PyResult<String> {
        let index = Natural::from_le_bytes(index);
        self.stoppable(py, pairs, move |rules| parens::unrank(pairs, &index, rules))
    }

    fn check_word(&self, py: Python<'_>, word: &str) -> PyResult<ReportFields> {
        report_fields(py.detach(|| Check::new(&self.0).run_on_word(word))?)
    }

    fn check(&self, py: Python<'_>, text: &str, all: Option<usize>) -> PyResult<ReportFields> {
        let check = all.into_iter().fold(Check::new(&self.0), Check::all);
        report_fields(interruptible(py, Limits::default(), |options| check.run(text.as_bytes(), options))??)
    }

    fn textbook(&self, pairs: usize, strategy: &str) -> PyResult<Textbook> {
        Textbook::of(&Language { pairs, rules: self.0.clone() }, strategy, Item::Word)
    }
}
