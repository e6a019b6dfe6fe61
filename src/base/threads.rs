//! Starting and joining threads. Work goes on with those that could be started.

use super::options::Watch;
use super::outcome::End;
use super::parallel::lock;
use super::pulse;
use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope, ScopedJoinHandle};

/// What a thread is taken to need, unless its work is known to need more.
pub(crate) const USUAL_BYTES: u64 = 16 << 20;
/// For the caller, and for what the allocator sets aside for a new thread.
const SPARE_BYTES: u64 = 192 << 20;

/// Runs `work` on the caller's thread, as number 0, and on up to `threads - 1` others. Each may need `bytes`.
pub(crate) fn together<T: Send>(threads: usize, bytes: u64, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let (work, (running, ended)) = (&work, mpsc::channel());
        let help = |nth| {
            let running = running.clone();
            start(scope, nth, bytes, move || (work(nth), drop(running)).0)
        };
        let helpers: Vec<_> = (1..threads).map_while(help).collect();
        let own = work(0);
        drop(running);
        wait(&ended);
        [own].into_iter().chain(helpers.into_iter().map(join)).collect()
    })
}

/// Starts helper `nth`, from 1, unless the system refuses it or has no `bytes` for each thread so far.
///
/// Under a limit on address space, threads can be started until their stacks fill it, and then the first
/// allocation would end the process. So the room is tried first, without being touched.
pub(crate) fn start<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    nth: usize,
    bytes: u64,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    let wanted = bytes.max(USUAL_BYTES).saturating_mul(nth as u64 + 1).saturating_add(SPARE_BYTES);
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(wanted.try_into().ok()?).ok()?;
    drop(std::hint::black_box(room));
    thread::Builder::new().spawn_scoped(scope, work).ok()
}

/// Runs work that cannot ask a watch, such as arithmetic on huge numbers. If it `is_long` it gets a thread,
/// which is left to end by itself should the watch say stop.
pub(crate) fn abandonable<T: Send + 'static>(
    watch: &Watch,
    is_long: bool,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, End> {
    if !is_long {
        return Ok(work());
    }
    let (work, (running, ended)) = (Arc::new(Mutex::new(Some(work))), mpsc::channel::<()>());
    let run = move || lock(&work).take().expect("it runs once")();
    let run_here = run.clone();
    let Ok(thread) = thread::Builder::new().spawn(move || (run(), drop(running)).0) else {
        return Ok(run_here());
    };
    while ended.recv_timeout(pulse::PERIOD / 3) != Err(RecvTimeoutError::Disconnected) {
        watch.check()?;
    }
    Ok(thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
}

/// A thread's result; its panic goes on in the caller.
pub(crate) fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}

/// Waits until every sender is dropped, keeping this thread's pulse.
pub(super) fn wait(ended: &Receiver<()>) {
    while ended.recv_timeout(pulse::PERIOD) != Err(RecvTimeoutError::Disconnected) {
        pulse::beat();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::options::{Control, Options};
    use crate::base::parallel::ordered;

    #[test]
    fn threads_that_memory_cannot_hold_are_not_started() {
        assert_eq!(together(3, 0, |nth| nth), [0, 1, 2]);
        assert_eq!(together(3, u64::MAX / 4, |nth| nth), [0]);
    }

    #[test]
    fn a_caller_that_only_waits_still_hears_its_hook() {
        for is_ordered in [false, true] {
            let control = Control::new();
            let watch = Options::new().control(&control).timeout(std::time::Duration::from_secs(60)).start();
            let (caller, (began, has_begun)) = (thread::current().id(), mpsc::sync_channel(9));
            let has_begun = std::sync::Mutex::new(has_begun);
            let work = || match thread::current().id() == caller {
                true => drop(has_begun.lock().unwrap().recv()),
                false => {
                    began.send(()).unwrap();
                    while watch.check().is_ok() {
                        thread::yield_now();
                    }
                }
            };
            let hooked = control.clone();
            pulse::with_hook(
                move || hooked.cancel(),
                || match is_ordered {
                    true => ordered(2, 0..2, || (), |_, _| work(), Ok::<(), ()>).unwrap(),
                    false => drop(together(2, 0, |_| work())),
                },
            );
            assert!(control.is_cancelled());
        }
    }
}
