//! SIGINT and SIGTERM cancel the work. If it is stuck on a pipe, or Ctrl-C comes again, they end the process.

use super::input::WAITING_FOR_INPUT;
use super::output::{Status, note};
use crate::base::options::Control;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(25);
/// How long a pipe may hold up interrupted work.
const PATIENCE: Duration = Duration::from_millis(250);
/// How long interrupted work gets to save and to say what it knows, before the process ends without it.
const GRACE: Duration = Duration::from_secs(10);

pub(super) fn cancel_on_signal(control: &Control) -> io::Result<()> {
    let (watched, pressed) = (control.clone(), Arc::<AtomicBool>::default());
    for signal in [SIGINT, SIGTERM] {
        flag::register(signal, control.cancelled.clone())?;
    }
    flag::register(SIGINT, pressed.clone())?;
    // A file that passes `ulimit -f` is then a write error, as on a full disk, and no sudden death.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::<AtomicBool>::default())?;
    thread::Builder::new().spawn(move || end_if_stuck(&watched, &pressed)).map(drop)
}

fn end_if_stuck(control: &Control, pressed: &AtomicBool) {
    while !control.is_cancelled() {
        thread::sleep(2 * TICK);
    }
    let interrupted = Instant::now();
    // `timeout` and some schedulers send their one signal twice.
    thread::sleep(TICK);
    pressed.store(false, Relaxed);

    let (mut flowed, mut probe) = (interrupted, None::<JoinHandle<()>>);
    while !pressed.load(Relaxed) && flowed.elapsed() < PATIENCE && interrupted.elapsed() < GRACE {
        // A write that waits holds its stream's lock, so that the probe does not end.
        let has_passed = probe.take_if(|probe| probe.is_finished()).is_some();
        if has_passed && !WAITING_FOR_INPUT.load(Relaxed) {
            flowed = Instant::now();
        }
        let pass = || (drop(io::stdout().lock()), drop(io::stderr().lock())).0;
        probe = probe.or_else(|| thread::Builder::new().spawn(pass).ok());
        thread::sleep(TICK);
    }
    // Standard error may be the full pipe.
    let _ = thread::Builder::new().spawn(|| note("interrupted: the output is partial"));
    thread::sleep(TICK);
    signal_hook::low_level::exit(Status::Partial.code().into());
}
