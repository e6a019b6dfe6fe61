//! A search with its type erased. One call is a whole run, so no node pays for the erasure.

use crate::base::error::Result;
use crate::base::options::Options;
use crate::base::outcome::{End, Outcome};
use crate::explore::{Cost, Explain, Page, Step, trace};
use crate::jobs::{self, Ledger, LongRun, Recheck};
use crate::search::{Estimate, Flow, Search, Verify};
use std::fmt::Debug;
use std::ops::ControlFlow;

/// What shows a search, on the caller's thread.
pub(crate) trait Shown {
    fn trace(&self, options: &Options, sink: &mut dyn FnMut(&Step) -> Flow) -> Outcome<u128>;
    fn measure(&self, name: &str, options: &Options) -> Cost;
    fn estimate(&self, options: &Options, seed: u64) -> Estimate;
    fn record(&self, page: &mut Page, name: &str, options: &Options) -> Outcome<u128>;
}

impl<P: Explain + Clone> Shown for P {
    fn trace(&self, options: &Options, sink: &mut dyn FnMut(&Step) -> Flow) -> Outcome<u128> {
        trace(self.clone(), options, sink)
    }

    fn measure(&self, name: &str, options: &Options) -> Cost {
        Cost::measure(name, self.clone(), options)
    }

    fn estimate(&self, options: &Options, seed: u64) -> Estimate {
        Search::with_options(self.clone(), options).estimate(seed)
    }

    fn record(&self, page: &mut Page, name: &str, options: &Options) -> Outcome<u128> {
        page.record(name, self.clone(), options)
    }
}

/// The next solution, or why there are no more.
#[cfg(feature = "python")]
pub(crate) type Next<S> = Box<dyn FnMut() -> std::result::Result<S, End> + Send>;

/// A strategy at its root, whose solutions are of type `S`.
pub(crate) trait Textbook<S>: Send + Sync {
    fn shown(&self) -> &(dyn Shown + Sync);

    fn count(&self, options: &Options) -> Outcome<u128>;

    fn count_long(&self, job: &str, run: &LongRun, options: &Options) -> Result<Outcome<u128>>;

    /// Recounts a sample of a ledger's subtotals, and fails if one differs.
    fn recheck(&self, ledger: &Ledger, sample: Recheck, options: &Options) -> Result<End>;

    /// Gives `sink` the solutions in order, with all that are ready at once: a good time to flush output.
    fn list(&self, options: &Options, sink: &mut dyn FnMut(Vec<S>) -> ControlFlow<()>) -> Outcome<u128>;

    #[cfg(feature = "python")]
    fn lazily(&self, options: &Options) -> Next<S>;

    #[cfg(feature = "python")]
    fn audit(&self, options: &Options) -> crate::search::Audit;
}

/// What a row of the table is made of.
pub(crate) trait Searchable:
    Explain<Choice: PartialEq + Debug + Send, Choices: IntoIterator<IntoIter: Send>>
    + Verify
    + Clone
    + PartialEq
    + Debug
    + Send
    + Sync
    + 'static
{
}

impl<P> Searchable for P where
    P: Explain<Choice: PartialEq + Debug + Send, Choices: IntoIterator<IntoIter: Send>>
        + Verify
        + Clone
        + PartialEq
        + Debug
        + Send
        + Sync
        + 'static
{
}

/// `solution` reads a solved state.
pub(crate) fn erased<P: Searchable, S: Send + 'static>(
    root: P,
    solution: fn(&P) -> S,
) -> Result<Box<dyn Textbook<S>>> {
    Ok(Box::new(Erased { root, solution }))
}

struct Erased<P, S> {
    root: P,
    solution: fn(&P) -> S,
}

impl<P: Searchable, S> Erased<P, S> {
    fn search(&self, options: &Options) -> Search<P> {
        Search::with_options(self.root.clone(), options)
    }
}

impl<P: Searchable, S: Send + 'static> Textbook<S> for Erased<P, S> {
    fn shown(&self) -> &(dyn Shown + Sync) {
        &self.root
    }

    fn count(&self, options: &Options) -> Outcome<u128> {
        self.search(options).par_count()
    }

    fn count_long(&self, job: &str, run: &LongRun, options: &Options) -> Result<Outcome<u128>> {
        self.search(options).par_count_long(job, run)
    }

    fn recheck(&self, ledger: &Ledger, sample: Recheck, options: &Options) -> Result<End> {
        jobs::recheck_tree(&self.root, ledger, sample, options)
    }

    fn list(&self, options: &Options, sink: &mut dyn FnMut(Vec<S>) -> ControlFlow<()>) -> Outcome<u128> {
        self.search(options).par_batches(self.solution, sink)
    }

    #[cfg(feature = "python")]
    fn lazily(&self, options: &Options) -> Next<S> {
        let mut solutions = self.search(options).solutions(self.solution);
        Box::new(move || solutions.next().ok_or_else(|| solutions.end().unwrap_or(End::Complete)))
    }

    #[cfg(feature = "python")]
    fn audit(&self, options: &Options) -> crate::search::Audit {
        self.search(options).audit()
    }
}
