//! What surrounds long work: Ctrl-C, and a progress bar.

use super::options::{SearchOptions, ThreadsOption, TimeoutOption};
use super::output::BAR;
use crate::base::error::Result;
use crate::base::options::{Control, Options};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::io::{IsTerminal, stderr, stdout};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);
const BAR_APPEARS_AFTER: Duration = Duration::from_millis(500);

pub(super) struct Session {
    pub(super) control: Control,
}

impl Session {
    /// From here on, SIGINT and SIGTERM cancel the work instead of ending the process.
    pub(super) fn start() -> Result<Session> {
        let control = Control::new();
        #[cfg(not(target_family = "wasm"))]
        super::signals::cancel_on_signal(&control)?;
        Ok(Session { control })
    }

    /// The library's options for `count`, `list` and `solve`.
    pub(super) fn options(&self, search: &SearchOptions) -> Options {
        let (limit, max_nodes) = (search.limit.limit, search.max_nodes.max_nodes);
        Options { limit, max_nodes, ..self.options_of(search.threads, search.timeout) }
    }

    /// The library's options for other verbs; pass `Default::default()` for an option that a verb lacks.
    pub(super) fn options_of(&self, threads: ThreadsOption, timeout: TimeoutOption) -> Options {
        let options = Options::new().control(&self.control).threads(threads.threads.map_or(0, usize::from));
        Options { timeout: timeout.timeout, ..options }
    }

    /// Runs `work`, showing the control's progress if it lasts and standard error is a terminal.
    pub(super) fn with_bar<T>(&self, work: impl FnOnce() -> T) -> T {
        if super::IS_PLAYGROUND || !stderr().is_terminal() {
            #[cfg(all(feature = "playground", target_family = "wasm"))]
            let work = || self.with_page_bar(work);
            return work();
        }
        let (running, finished) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || self.draw_bar(&finished));
            let _running = running;
            work()
        })
    }

    /// As `with_bar`, for work that prints as it goes: no bar where the output would run through it.
    pub(super) fn with_bar_beside_output<T>(&self, work: impl FnOnce() -> T) -> T {
        if stdout().is_terminal() { work() } else { self.with_bar(work) }
    }

    /// In the playground, whose worker passes the progress on to its page.
    #[cfg(all(feature = "playground", target_family = "wasm"))]
    fn with_page_bar<T>(&self, work: impl FnOnce() -> T) -> T {
        #[link(wasm_import_module = "playground")]
        unsafe extern "C" {
            safe fn progress(share: f64);
        }
        let control = self.control.clone();
        crate::base::pulse::with_hook(move || progress(control.progress()), work)
    }

    fn draw_bar(&self, finished: &mpsc::Receiver<()>) {
        const STEPS: u64 = 1000;
        let goes_on = |wait| finished.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout);
        let started = Instant::now();
        if !goes_on(BAR_APPEARS_AFTER) {
            return;
        }
        let style = ProgressStyle::with_template("{bar:30} {msg}").expect("the template is well formed");
        let bar = ProgressBar::new(STEPS).with_style(style);
        *crate::base::parallel::lock(&BAR) = Some(bar.clone());
        // A resumed run starts part of the way along, so the rate counts from the first reading.
        let (first_share, first_seen) = (self.control.progress(), Instant::now());
        while goes_on(TICK) {
            let share = self.control.progress();
            let seconds_left = first_seen.elapsed().as_secs_f64() * (1.0 - share) / (share - first_share);
            let mut message = format!("{:.0}%, {} so far", 100.0 * share, HumanDuration(started.elapsed()));
            if share > first_share {
                message += &format!(", {} left", time_left(seconds_left));
            }
            bar.set_position((share * STEPS as f64) as u64);
            bar.set_message(message);
        }
        *crate::base::parallel::lock(&BAR) = None;
        bar.finish_and_clear();
    }
}

fn time_left(seconds: f64) -> String {
    const MILLENNIUM: f64 = 1000.0 * 365.25 * 86_400.0;
    if seconds < MILLENNIUM {
        format!("about {}", HumanDuration(Duration::from_secs_f64(seconds)))
    } else {
        "over 1,000 years".into()
    }
}
