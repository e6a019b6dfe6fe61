//! What a job would cost, from the time that a random sample of its units takes.

use super::units::Units;
use crate::base::clock::Instant;
use crate::base::error::Result;
use crate::base::options::Options;
use crate::base::outcome::{End, Outcome};
use crate::base::random::Random;
use crate::base::sample::{Interval, Sample};
use std::time::Duration;

/// The share of the default effort that is spent: 2 seconds and 30 units, or 20 seconds and 3 slow ones.
fn effort(units: u64, time: Duration) -> f64 {
    let (units, seconds) = (units as f64, time.as_secs_f64());
    f64::max((seconds / 2.0).min(units / 30.0), (seconds / 20.0).min(units / 3.0))
}

/// What a long count is predicted to find and to cost on this machine.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The number of solutions.
    pub solutions: Interval,
    /// The time on one thread.
    pub seconds: Interval,
    /// The most that one thread needs, in bytes.
    pub memory_per_thread: u64,
    /// How many work units the count has.
    pub units: u64,
    /// How many of them were timed.
    pub sampled: u64,
}

/// Times units until the time-out; with none, with the default `effort`.
/// The outcome is partial if it ends with fewer than two, which give no interval.
pub(crate) fn forecast(units: &impl Units, seed: u64, options: &Options) -> Result<Outcome<Forecast>> {
    let (watch, len) = (options.start(), units.len());
    let (mut counter, mut random) = (units.counter()?, Random::new(seed));
    let (mut solutions, mut seconds, mut sums) = (Sample::default(), Sample::default(), (0, 0.0));
    // A shuffle made as it is used: only the places that it has touched are stored.
    let mut moved = std::collections::HashMap::new();
    for drawn in 0..len {
        if options.timeout.is_none() && effort(drawn, watch.elapsed()) >= 1.0 || watch.check().is_err() {
            break;
        }
        let place = drawn + random.below((len - drawn) as usize) as u64;
        let displaced = *moved.get(&drawn).unwrap_or(&drawn);
        let unit = moved.insert(place, displaced).unwrap_or(place);

        let started = Instant::now();
        let [subtotal] = counter.count(&[unit], &watch)?[..] else { break };
        let time = started.elapsed().as_secs_f64();
        solutions.add(subtotal as f64);
        seconds.add(time);
        sums = (sums.0 + subtotal, sums.1 + time);
        let time = watch.elapsed();
        watch.report(options.timeout.map_or(effort(drawn + 1, time), |all| time.div_duration_f64(all)));
    }
    let sampled = seconds.len();
    let (solutions, seconds) = match sampled == len {
        true => (Interval::exact(sums.0 as f64), Interval::exact(sums.1)),
        false => (solutions.interval().times(len as f64), seconds.interval().times(len as f64)),
    };
    let end = watch.check().err().filter(|_| sampled < len.min(2)).unwrap_or(End::Complete);
    let memory_per_thread = units.memory_per_counter();
    Ok(watch.finish(Forecast { solutions, seconds, memory_per_thread, units: len, sampled }, end))
}
