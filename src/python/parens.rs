//! Balanced parentheses. Large numbers come in as their bytes, least significant first.

use super::feed::{Feed, Item};
use super::running::{Limits, ReportFields, check_end, int, interruptible, report_fields};
use super::search::Textbook;
use crate::Options;
use crate::parens::{self, Check, Language, Natural, Rules};
use pyo3::prelude::*;

#[pyclass(frozen, module = "turnback._native")]
pub(super) struct Brackets(Rules);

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
        let mut words = parens::list(pairs, &self.0)?;
        if !start.is_empty() {
            words = py.detach(|| words.starting_at(&Natural::from_le_bytes(start)))?;
        }
        Feed::of(&Options::new(), 2 * pairs, words, Item::Word, |_| None)
    }

    fn sample(&self, py: Python<'_>, pairs: usize, seed: u64, count: usize) -> PyResult<Feed> {
        let samples = py.detach(|| parens::sample(pairs, &self.0, seed))?;
        Feed::of(&Options::new(), 2 * pairs, samples.take(count), Item::Word, |_| None)
    }

    fn rank(&self, py: Python<'_>, word: &str) -> PyResult<Py<PyAny>> {
        int(py, &py.detach(|| parens::rank(word, &self.0))?)
    }

    fn unrank(&self, py: Python<'_>, pairs: usize, index: &[u8]) -> PyResult<String> {
        Ok(py.detach(|| parens::unrank(pairs, &Natural::from_le_bytes(index), &self.0))?)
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
