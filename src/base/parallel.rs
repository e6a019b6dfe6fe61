//! Work on several threads whose results come out in order, in bounded memory.

use super::{pulse, threads};
use std::collections::BTreeMap;
use std::sync::mpsc::{self, Sender};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// Locks a mutex whose holder may have panicked: that panic reaches the caller when threads are joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on each of `jobs` and hands the results to `sink` in the jobs' order, until it fails.
///
/// Each thread keeps one `State` for all its jobs. There is no reading or writing thread: a worker
/// draws its own job, and delivers whatever results are due. The caller is the first worker, and
/// each starts the next only once it has a job, so a small input pays for one thread at most.
pub(crate) fn ordered<Job: Send, State, Done: Send, E: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Job) -> Done + Sync,
    sink: impl FnMut(Done) -> Result<(), E> + Send,
) -> Result<(), E> {
    let line = Line {
        threads,
        state,
        work,
        jobs: Mutex::new(jobs.fuse().enumerate()),
        sink: Mutex::new(sink),
        queue: Mutex::new(Queue { waiting: BTreeMap::new(), due: 0, closed: false, error: None }),
        room: Condvar::new(),
    };
    let (running, ended) = mpsc::channel();
    thread::scope(|scope| {
        line.run(scope, 1, running);
        threads::wait(&ended);
    });
    lock(&line.queue).error.take().map_or(Ok(()), Err)
}

/// How many finished results each thread may leave waiting behind a slow one.
const WAITING_PER_THREAD: usize = 4;

struct Line<Jobs, MakeState, Work, Sink, Done, E> {
    threads: usize,
    state: MakeState,
    work: Work,
    jobs: Mutex<Jobs>,
    sink: Mutex<Sink>,
    queue: Mutex<Queue<Done, E>>,
    room: Condvar,
}

struct Queue<Done, E> {
    waiting: BTreeMap<usize, Done>,
    /// The number of the result that the sink has or gets next.
    due: usize,
    closed: bool,
    error: Option<E>,
}

impl<Job, State, Jobs, MakeState, Work, Sink, Done, E> Line<Jobs, MakeState, Work, Sink, Done, E>
where
    Job: Send,
    Done: Send,
    E: Send,
    Jobs: Iterator<Item = (usize, Job)> + Send,
    MakeState: Fn() -> State + Sync,
    Work: Fn(&mut State, Job) -> Done + Sync,
    Sink: FnMut(Done) -> Result<(), E> + Send,
{
    fn run<'scope>(&'scope self, scope: &'scope thread::Scope<'scope, '_>, nth: usize, running: Sender<()>) {
        let _guard = OnPanic(|| self.close(None));
        let mut job = self.draw();
        // If the lock is taken, its holder may be waiting for input, which must not hold up this job.
        let may_be_more = || !self.jobs.try_lock().is_ok_and(|jobs| jobs.size_hint().1 == Some(0));
        if nth < self.threads && job.is_some() && may_be_more() {
            let running = running.clone();
            threads::start(scope, nth, threads::USUAL_BYTES, move || self.run(scope, nth + 1, running));
        }
        let mut state = None;
        while let Some((number, drawn)) = job {
            self.deliver(number, (self.work)(state.get_or_insert_with(&self.state), drawn));
            job = self.draw();
        }
    }

    fn draw(&self) -> Option<(usize, Job)> {
        let is_full = |queue: &mut Queue<Done, E>| {
            !queue.closed && queue.waiting.len() >= WAITING_PER_THREAD * self.threads
        };
        loop {
            let waited = self.room.wait_timeout_while(lock(&self.queue), pulse::PERIOD, is_full);
            let (queue, wait) = waited.unwrap_or_else(PoisonError::into_inner);
            let is_closed = queue.closed;
            drop(queue);
            if !wait.timed_out() {
                return if is_closed { None } else { lock(&self.jobs).next() };
            }
            pulse::beat();
        }
    }

    fn deliver(&self, number: usize, done: Done) {
        let mut queue = lock(&self.queue);
        queue.waiting.insert(number, done);
        // `due` moves on only after the sink returns, so one thread at a time finds its result.
        while let due = queue.due
            && !queue.closed
            && let Some(done) = queue.waiting.remove(&due)
        {
            drop(queue);
            if let Err(error) = lock(&self.sink)(done) {
                self.close(Some(error));
            }
            queue = lock(&self.queue);
            queue.due += 1;
            self.room.notify_all();
        }
    }

    fn close(&self, error: Option<E>) {
        let mut queue = lock(&self.queue);
        queue.closed = true;
        queue.error = queue.error.take().or(error);
        self.room.notify_all();
    }
}

/// Runs its closure if the thread unwinds, so that a panic cannot leave other threads waiting.
pub(crate) struct OnPanic<F: Fn()>(pub(crate) F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            (self.0)();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::time::Duration;

    #[test]
    fn results_keep_their_order_and_few_wait_behind_a_slow_job() {
        for threads in [1, 2, 7] {
            let (started, mut seen) = (AtomicUsize::new(0), Vec::new());
            let work = |_: &mut (), job: usize| {
                started.fetch_add(1, Relaxed);
                if job.is_multiple_of(100) {
                    thread::sleep(Duration::from_millis(5));
                }
                job
            };
            let sink = |job| {
                assert!(started.load(Relaxed) <= job + 1 + (WAITING_PER_THREAD + 1) * threads);
                seen.push(job);
                Ok::<(), ()>(())
            };
            assert_eq!(ordered(threads, 0..500, || (), work, sink), Ok(()));
            assert_eq!(seen, (0..500).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_failing_sink_ends_an_endless_run() {
        let sink = |job: u64| if job < 50 { Ok(()) } else { Err(job) };
        assert_eq!(ordered(3, 0.., || (), |_, job| job, sink), Err(50));
    }

    #[test]
    #[should_panic]
    fn a_panic_reaches_the_caller() {
        let _ = ordered(3, 0u64.., || (), |_, job| assert_ne!(job, 9), Ok::<(), ()>);
    }
}
