//! Lets a front end act during long work on its own thread: Python must run its signal handlers there.
//!
//! The work calls [`beat`] wherever it asks its `Watch`, and while it waits for other threads.

use super::clock::Instant;
use std::cell::Cell;
use std::time::Duration;

/// Short enough for Ctrl-C to feel immediate, and long beside the wait for Python's lock.
pub(super) const PERIOD: Duration = Duration::from_millis(30);

/// What to call, and when it was last called.
type Hook = (Box<dyn FnMut()>, Instant);

thread_local! {
    static HOOK: Cell<Option<Hook>> = const { Cell::new(None) };
}

/// Calls this thread's hook, if it has one and it is due.
pub(crate) fn beat() {
    // The hook is out of its place while it runs, so it may start other work.
    let Some((mut hook, mut called)) = HOOK.take() else { return };
    if called.elapsed() >= PERIOD {
        hook();
        called = Instant::now();
    }
    HOOK.set(Some((hook, called)));
}

/// Runs `work`, during which this thread calls `hook` about every [`PERIOD`].
#[cfg(any(feature = "python", all(feature = "playground", target_family = "wasm"), test))]
pub(crate) fn with_hook<T>(hook: impl FnMut() + 'static, work: impl FnOnce() -> T) -> T {
    struct Restore(Option<Hook>);
    impl Drop for Restore {
        fn drop(&mut self) {
            HOOK.set(self.0.take());
        }
    }
    let _outer = Restore(HOOK.replace(Some((Box::new(hook), Instant::now()))));
    work()
}
