//! Adds up a job's units on threads.

use super::account::Account;
use super::ledger::{Job, Ledger};
use super::long_run::{LongRun, Recheck};
use super::shard::Shard;
use super::units::Units;
use crate::base::error::Result;
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::base::parallel::{OnPanic, lock};
use crate::base::threads;
use std::sync::{Mutex, mpsc};
use std::thread;

/// A job with fewer units is over before a thread could start.
const FEWEST_UNITS_FOR_THREADS: u64 = 128;
/// Counters that need less than this, all together, are assumed to fit.
const SURELY_FREE_BYTES: u64 = 128 << 20;

/// Counts the share of `units` that `run` asks for. `name` is the job's name in its checkpoint.
pub(crate) fn count(
    units: &impl Units,
    name: &str,
    run: &LongRun,
    options: &Options,
) -> Result<Outcome<u128>> {
    let watch = options.start();
    let mut account = Account::open(Job::of_units(name, units.len()), run)?;
    if let Some(sample) = run.recheck
        && let end = recheck(units, &account.ledger, sample, options, &watch)?
        && end.is_partial()
    {
        return Ok(watch.finish(account.total(), end));
    }
    if account.end(options.limit).is_none() {
        let (pending, left) = (account.pending(), account.units_left());
        add_up(units, &mut account, pending, left, options, &watch)?;
    }
    let end = account.end(options.limit).or(watch.check().err()).unwrap_or(End::Cancelled);
    Ok(watch.finish(account.total().min(options.limit.map_or(u128::MAX, u128::from)), end))
}

/// Recounts a sample of the ledger's subtotals, and fails if one differs.
pub(crate) fn recheck(
    units: &impl Units,
    ledger: &Ledger,
    sample: Recheck,
    options: &Options,
    watch: &Watch,
) -> Result<End> {
    Job::of_units(&ledger.job.name, units.len()).expect(&ledger.job)?;
    let blocks = sample.pick(ledger.blocks.keys().copied().collect());
    let stored = || blocks.iter().flat_map(|&block| ledger.units_of(block, true));
    let mut recount = Account::new(Ledger::new(ledger.job.clone(), Shard::default()), None);
    let (wanted, options) = (stored().count() as u64, Options { limit: None, ..options.clone() });
    add_up(units, &mut recount, stored(), wanted, &options, watch)?;
    if ledger.job.units - recount.units_left() < wanted {
        return Ok(watch.check().err().unwrap_or(End::Cancelled));
    }
    ledger.compare(&recount.ledger, &blocks).map(|()| End::Complete)
}

/// Counts the `wanted` units of `pending` into the account, and saves it as they come and at the end.
fn add_up(
    units: &impl Units,
    account: &mut Account,
    pending: impl Iterator<Item = u64> + Send,
    wanted: u64,
    options: &Options,
    watch: &Watch,
) -> Result<()> {
    let watch = &watch.abortable();
    let (has_file, left_at_start) = (account.next_save().is_some(), account.units_left());
    let is_recount = wanted < left_at_start;
    let desk = Mutex::new((account, pending));

    let count_units = || {
        let _guard = OnPanic(|| watch.abort());
        let mut counter = units.counter()?;
        let (mut batch, mut subtotals) = (Vec::new(), Vec::new());
        loop {
            let mut desk = lock(&desk);
            let (account, pending) = &mut *desk;
            for (unit, subtotal) in batch.drain(..).zip(subtotals) {
                account.record(unit, subtotal);
            }
            let recounted = (left_at_start - account.units_left()) as f64 / wanted.max(1) as f64;
            watch.report(if is_recount { recounted } else { account.share_done() });
            if account.end(options.limit).is_some() {
                watch.abort();
            }
            batch.extend(pending.take(counter.appetite()));
            drop(desk);
            if batch.is_empty() || watch.check().is_err() {
                return Ok(());
            }
            subtotals = counter.count(&batch, watch)?;
        }
    };
    let count_units = || count_units().inspect_err(|_| watch.abort());
    let keep_saving = |finished: mpsc::Receiver<()>| {
        while let Some(wait) = { lock(&desk).0.next_save() }
            && finished.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout)
        {
            lock(&desk).0.save_if_due().inspect_err(|_| watch.abort())?;
        }
        Ok(())
    };

    let counted: Result<()> = thread::scope(|scope| {
        let (running, finished) = mpsc::channel();
        let saver = has_file
            .then(|| thread::Builder::new().spawn_scoped(scope, || keep_saving(finished)))
            .transpose()?;
        let threads = thread_count(units, wanted, options) as usize;
        let counted: Result<()> =
            threads::together(threads, units.memory_per_counter(), |_| count_units()).into_iter().collect();
        drop(running);
        counted.and(saver.map_or(Ok(()), threads::join))
    });
    // Whatever went wrong, the units that were finished are good.
    counted.and(lock(&desk).0.save())
}

/// The threads asked for; by default one for each core, as far as their counters fit in memory.
fn thread_count(units: &impl Units, wanted: u64, options: &Options) -> u64 {
    if units.len() < FEWEST_UNITS_FOR_THREADS {
        return 1;
    }
    let (threads, each) = (wanted.min(options.thread_count() as u64), units.memory_per_counter());
    if options.threads.is_some() || threads.saturating_mul(each) < SURELY_FREE_BYTES {
        return threads;
    }
    threads.min(super::memory::free_bytes() / each)
}
