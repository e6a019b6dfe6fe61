//! How a search may run, and how it is watched and stopped.

use super::clock::Instant;
use crate::base::outcome::{End, Outcome, Stats};
use crate::base::simd::Level;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Limits and threads, for the engine and the solvers alike. The default is no limit, on every core.
///
/// ```
/// use std::time::Duration;
/// let options = turnback::Options::new().limit(10).timeout(Duration::from_secs(30));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) limit: Option<u64>,
    pub(crate) max_nodes: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) control: Control,
    /// Whether anyone could read the progress.
    pub(crate) is_watched: bool,
    /// Set by tests, to run a kernel at a chosen vector level.
    pub(crate) level: Option<Level>,
}

impl Options {
    /// No limit, on every core.
    pub fn new() -> Self {
        Options::default()
    }

    /// Stops after this many solutions, with [`End::Limit`].
    pub fn limit(self, solutions: u64) -> Self {
        Options { limit: Some(solutions), ..self }
    }

    /// Gives up after this many nodes, with [`End::MaxNodes`]. Only the engine counts nodes.
    pub fn max_nodes(self, nodes: u64) -> Self {
        Options { max_nodes: Some(nodes), ..self }
    }

    /// Gives up after this time, with [`End::Timeout`].
    pub fn timeout(self, time: Duration) -> Self {
        Options { timeout: Some(time), ..self }
    }

    /// Uses at most this many threads where the work can be shared; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Options { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Lets `control` follow and cancel the search from another thread.
    pub fn control(self, control: &Control) -> Self {
        Options { control: control.clone(), is_watched: true, ..self }
    }

    pub(crate) fn thread_count(&self) -> usize {
        const MOST: usize = 4096;
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, |n| n.get().min(MOST))
    }

    pub(crate) fn vector_level(&self) -> Level {
        self.level.unwrap_or_else(Level::current)
    }

    /// Starts the clock.
    pub(crate) fn start(&self) -> Watch {
        let started = Instant::now();
        let deadline = self.timeout.and_then(|time| started.checked_add(time));
        Watch { started, deadline, control: self.control.clone(), aborted: None }
    }
}

/// A handle on a running search, for another thread. Clones share one state.
#[derive(Clone, Debug, Default)]
pub struct Control {
    pub(crate) cancelled: Arc<AtomicBool>,
    progress: Arc<AtomicU64>,
}

impl Control {
    /// A handle to pass to [`Options::control`].
    pub fn new() -> Self {
        Control::default()
    }

    /// Ends the search soon, with [`End::Cancelled`]; and every later one that uses this handle.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// An estimate of the share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.progress.load(Relaxed))
    }

    pub(crate) fn report(&self, share: f64) {
        self.progress.store(share.clamp(0.0, 1.0).to_bits(), Relaxed);
    }
}

/// The running side of [`Options`]: long loops ask it every millisecond or so whether to go on.
#[derive(Clone, Debug)]
pub(crate) struct Watch {
    started: Instant,
    deadline: Option<Instant>,
    control: Control,
    aborted: Option<Arc<AtomicBool>>,
}

impl Watch {
    /// `Err` with the reason once the work must stop.
    pub(crate) fn check(&self) -> Result<(), End> {
        super::pulse::beat();
        if self.control.is_cancelled() || self.aborted.as_ref().is_some_and(|aborted| aborted.load(Relaxed)) {
            Err(End::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(End::Timeout)
        } else {
            Ok(())
        }
    }

    /// A copy through which threads can stop each other, without cancelling the caller's [`Control`].
    pub(crate) fn abortable(&self) -> Watch {
        Watch { aborted: Some(Arc::default()), ..self.clone() }
    }

    pub(crate) fn abort(&self) {
        self.aborted.iter().for_each(|aborted| aborted.store(true, Relaxed));
    }

    /// Tells the [`Control`] what share of the work is done.
    pub(crate) fn report(&self, share: f64) {
        self.control.report(share);
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The outcome of work that walked no textbook tree.
    pub(crate) fn finish<T>(&self, found: T, end: End) -> Outcome<T> {
        Outcome::new(found, end, Stats { elapsed: self.elapsed(), ..Stats::default() })
    }
}
