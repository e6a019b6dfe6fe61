//! The half-board join on a GPU, with the CPU's own work units. docs/gpu.md describes it.

mod batch;
mod device;
mod job;
mod shelf;
#[cfg(test)]
mod tests;
mod tuning;

use super::Job;
use super::join::Join;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::options::Watch;
use crate::jobs::{self, Counter, Units};
use crate::{LongRun, Options, Outcome};
use batch::Batcher;
use device::Device;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tuning::Tuning;

/// While the device works for one thread, another prepares its next batch.
const DEFAULT_THREADS: usize = 2;
/// Each thread has buffers of its own on the device.
const MOST_THREADS: usize = 8;
/// A thread asks for more units at a time until they take this long.
const CALL_TIME: Duration = Duration::from_millis(500);
const MOST_UNITS_A_CALL: usize = 4096;

/// A GPU that counts the solutions of empty boards. It needs the cargo feature `gpu`.
///
/// ```no_run
/// use turnback::{LongRun, Options, queens::Gpu};
///
/// let gpu = Gpu::open()?;
/// let count = gpu.count(20, &LongRun::new(), &Options::new())?;
/// println!("{} counted {}", gpu.name(), count.found);
/// # Ok::<(), turnback::Error>(())
/// ```
#[derive(Debug)]
pub struct Gpu {
    device: Arc<Device>,
}

impl Gpu {
    /// Opens the most promising adapter, or the one that the variable `TURNBACK_GPU` names.
    ///
    /// # Errors
    /// If there is no adapter, it cannot run the shaders, or that variable is malformed.
    pub fn open() -> Result<Gpu> {
        Device::open(Tuning::from_environment()?).map(|device| Gpu { device: device.into() })
    }

    /// The adapter's name, as its driver gives it.
    pub fn name(&self) -> &str {
        &self.device.info.name
    }

    /// Whether the adapter only imitates a GPU on the CPU, which is far slower than [`count`](super::count).
    pub fn is_software(&self) -> bool {
        self.device.info.device_type == wgpu::DeviceType::Cpu
    }

    /// As [`count_long`](super::count_long), with which it can share a checkpoint.
    ///
    /// # Errors
    /// As for that function; also if the device fails, or a unit that the CPU recounts comes out differently.
    pub fn count(&self, n: usize, run: &LongRun, options: &Options) -> Result<Outcome<u128>> {
        self.run(Job::new(n, false)?, run, options)
    }

    /// As [`count_unique_long`](super::count_unique_long), with which it can share a checkpoint.
    ///
    /// # Errors
    /// As for [`count`](Self::count).
    pub fn count_unique(&self, n: usize, run: &LongRun, options: &Options) -> Result<Outcome<u128>> {
        self.run(Job::new(n, true)?, run, options)
    }

    pub(crate) fn run(&self, job: Job, run: &LongRun, options: &Options) -> Result<Outcome<u128>> {
        let units = self.units(job, options);
        let threads = options.threads.map_or(DEFAULT_THREADS, |threads| threads.get().min(MOST_THREADS));
        job.count_by(options, |options| {
            jobs::count(&units, &job.name(), run, &options.clone().threads(threads))
        })
    }

    pub(crate) fn units(&self, job: Job, options: &Options) -> impl Units + Send + use<> {
        GpuUnits { join: job.units(options.vector_level()), device: self.device.clone(), calls: 0.into() }
    }
}

struct GpuUnits {
    join: Join,
    device: Arc<Device>,
    /// Of all its counters: a cluster's worker makes a new one for each batch.
    calls: AtomicU64,
}

impl Units for GpuUnits {
    fn len(&self) -> u64 {
        self.join.len()
    }

    fn memory_per_counter(&self) -> u64 {
        self.join.memory_per_counter()
    }

    fn counter(&self) -> Result<Box<dyn Counter + '_>> {
        let (batcher, cpu) = (Batcher::new(&self.join, &self.device), self.join.counter()?);
        let appetite = if self.join.n() <= 18 { 256 } else { 1 };
        Ok(Box::new(GpuCounter { name: &self.device.info.name, batcher, cpu, appetite, calls: &self.calls }))
    }
}

struct GpuCounter<'a> {
    name: &'a str,
    batcher: Batcher<'a>,
    cpu: Box<dyn Counter + 'a>,
    appetite: usize,
    calls: &'a AtomicU64,
}

impl Counter for GpuCounter<'_> {
    fn appetite(&self) -> usize {
        self.appetite
    }

    fn count(&mut self, units: &[u64], watch: &Watch) -> Result<Vec<u128>> {
        let started = Instant::now();
        let Some(subtotals) = self.batcher.subtotals(units, watch)? else { return Ok(Vec::new()) };
        let speed_up = CALL_TIME.div_duration_f64(started.elapsed()).clamp(0.5, 4.0);
        self.appetite = ((self.appetite as f64 * speed_up) as usize).clamp(1, MOST_UNITS_A_CALL);
        let calls = self.calls.fetch_add(1, Relaxed) + 1;
        // Ever more rarely, so that a long run is watched throughout and hardly slowed.
        if calls.is_power_of_two() && !self.recheck(units, &subtotals, watch)? {
            return Ok(Vec::new());
        }
        Ok(subtotals)
    }
}

impl GpuCounter<'_> {
    /// Recounts the first unit, the last, and the one with most solutions on the CPU. False if it was stopped.
    fn recheck(&mut self, units: &[u64], subtotals: &[u128], watch: &Watch) -> Result<bool> {
        let all = 0..units.len();
        let sample = [all.clone().next(), all.clone().next_back(), all.max_by_key(|&i| subtotals[i])];
        for i in std::collections::BTreeSet::from_iter(sample.into_iter().flatten()) {
            let Some(&recount) = self.cpu.count(&units[i..=i], watch)?.first() else { return Ok(false) };
            if recount != subtotals[i] {
                let (name, unit, subtotal) = (self.name, units[i], subtotals[i]);
                let message = format!(
                    "{name} counted {subtotal} for unit {unit}, and the CPU {recount}: \
                     trust nothing that this GPU has counted, also in a checkpoint"
                );
                return Err(Error::new(ErrorKind::Mismatch, message));
            }
        }
        Ok(true)
    }
}
