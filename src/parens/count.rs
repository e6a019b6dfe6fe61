//! Counting words without making them.
//!
//! A word is a *shape*, which says only where brackets open and close, and a kind for each pair. So
//! there are shapes × kinds^pairs words.

use super::rules::{Rules, at_most};
use crate::base::error::Result;
use crate::base::natural::Natural;
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::base::threads::abandonable;
use dashu_int::{IBig, UBig};

const MAX_PAIRS: usize = 10_000_000;
/// Under a depth bound the time is quadratic.
const MAX_BOUNDED_PAIRS: usize = 100_000;

type Unless<T> = std::result::Result<T, End>;

/// The number of words of `pairs` pairs: up to 10,000,000 pairs, or 100,000 under a depth bound.
///
/// A count that is stopped early has found 0.
///
/// ```
/// use turnback::{Options, parens::{self, Rules}};
/// let count = parens::count(40, &Rules::new(), &Options::new())?.found;
/// assert_eq!(count.to_string(), "2622127042276492108820");
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn count(pairs: usize, rules: &Rules, options: &Options) -> Result<Outcome<Natural>> {
    at_most(pairs, MAX_PAIRS, "counting")?;
    let watch = options.start();
    let (depth, kinds) = (rules.bounds(pairs).then_some(rules.max_depth), UBig::from(rules.kind_count()));
    if depth.is_some() {
        at_most(pairs, MAX_BOUNDED_PAIRS, "counting under a depth bound")?;
    }
    let watched = watch.clone();
    let words = abandonable(&watch, pairs > 100_000, move || {
        let shapes = match depth {
            Some(depth) => shallow_shapes(pairs, depth, &watched)?,
            None => product(&catalan_factors(pairs), (0.0, 1.0), &watched)?,
        };
        Ok(shapes * kinds.pow(pairs))
    });
    let (found, end) = match (words.flatten(), options.limit.map(UBig::from)) {
        (Ok(words), Some(limit)) if words >= limit => (limit, End::Limit),
        (Ok(words), _) => (words, End::Complete),
        (Err(end), _) => (UBig::ZERO, end),
    };
    Ok(watch.finish(Natural(found), end))
}

/// Word-sized numbers whose product is the Catalan number (2n)! / (n! (n + 1)!), so that nothing big
/// is ever divided. Legendre's formula tells how often each prime divides a factorial.
fn catalan_factors(n: usize) -> Vec<u64> {
    let mut factors = Vec::new();
    let mut factor = 1u64;
    for prime in primes_up_to(2 * n) {
        let in_factorial = |of: usize| -> usize {
            std::iter::successors(Some(of / prime), |&rest| (rest >= prime).then(|| rest / prime)).sum()
        };
        for _ in 0..in_factorial(2 * n) - in_factorial(n) - in_factorial(n + 1) {
            factor = factor.checked_mul(prime as u64).unwrap_or_else(|| {
                factors.push(factor);
                prime as u64
            });
        }
    }
    factors.push(factor);
    factors
}

fn primes_up_to(most: usize) -> impl Iterator<Item = usize> {
    let mut composite = vec![false; most + 1];
    for number in 2..=most.isqrt() {
        if !composite[number] {
            composite[number * number..].iter_mut().step_by(number).for_each(|multiple| *multiple = true);
        }
    }
    (2..=most).filter(move |&number| !composite[number])
}

/// Multiplies by halves, as fast multiplication wants numbers of like size. This part of the work
/// takes the progress from `before` to `after`.
fn product(factors: &[u64], (before, after): (f64, f64), watch: &Watch) -> Unless<UBig> {
    if factors.len() <= 16 {
        return Ok(factors.iter().fold(UBig::ONE, |product, &factor| product * factor));
    }
    let (left, right) = factors.split_at(factors.len() / 2);
    let share = |part: f64| before + part * (after - before);
    let left = product(left, (before, share(0.45)), watch)?;
    let right = product(right, (share(0.45), share(0.9)), watch)?;
    watch.report(share(0.9));
    watch.check()?;
    Ok(left * right)
}

/// The shapes no deeper than `depth`, by reflecting paths in the floor and the ceiling in turn: the sum
/// over all integers j of C(2n, n + j p) - C(2n, n + j p + 1), with the period p = depth + 2.
fn shallow_shapes(n: usize, depth: usize, watch: &Watch) -> Unless<UBig> {
    let period = depth + 2;
    let mut shapes = IBig::ZERO;
    // C(2n, n + offset), which is C(2n, n - offset) too.
    let mut binomial = IBig::ONE;
    for offset in (0..=n).rev() {
        watch.check()?;
        watch.report(((n - offset) as f64 / n as f64).powi(2));
        let sign = |index: usize| i32::from(index.is_multiple_of(period)) - i32::from(index % period == 1);
        let weight = sign(offset) + if offset > 0 { sign(period - offset % period) } else { 0 };
        if weight != 0 {
            shapes += &binomial * weight;
        }
        binomial = binomial * (n + offset) / (n - offset + 1);
    }
    Ok(shapes.into_parts().1)
}
