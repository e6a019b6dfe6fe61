//! One solution, by the fastest way.

use super::complete::{self, Halted, Settings};
use super::{Board, repair};
use crate::base::error::{Error, Result};
use crate::base::options::Watch;
use crate::base::random::Random;
use crate::{End, Options, Outcome};
use std::ops::Range;

/// The largest side of an empty board that is solved.
pub const MAX_SOLVE_SIDE: usize = 100_000_000;

/// Up to this side a search takes no time, and gives the solution that textbooks show.
const SMALL_SIDE: usize = 11;

/// A solution of the empty board of side `n`, or `None` for the sides 2 and 3, which have none.
///
/// Beyond the smallest boards it comes from a formula, and takes no memory.
///
/// ```
/// let columns: Vec<usize> = turnback::queens::solve(1000)?.expect("only 2 and 3 have none").collect();
/// assert_eq!(turnback::queens::verify(&columns), Ok(()));
/// # Ok::<(), turnback::Error>(())
/// ```
///
/// # Errors
/// If `n` is above [`MAX_SOLVE_SIDE`].
pub fn solve(n: usize) -> Result<Option<Columns>> {
    require_solvable_size(n)?;
    if n <= SMALL_SIDE {
        return Ok(Board::new(n)?.solutions(&Options::new().threads(1)).next().map(Columns::of));
    }
    Ok(Some(Columns { rows: 0..n, stored: None }))
}

/// A random solution of the empty board of side `n`, by local search. It takes about 5 bytes a queen.
///
/// The same seed gives the same solution on every machine. Not all solutions are equally likely.
///
/// # Errors
/// If `n` is above [`MAX_SOLVE_SIDE`].
pub fn solve_seeded(n: usize, seed: u64, options: &Options) -> Result<Outcome<Option<Columns>>> {
    require_solvable_size(n)?;
    if n <= SMALL_SIDE {
        return Ok(Board::new(n)?.solve_seeded(seed, options).map(|found| found.map(Columns::of)));
    }
    let (watch, mut random) = (options.start(), Random::new(seed));
    let field = repair::Field { side: n, row: |queen| queen, is_open: |_, _| true };
    // Only to fill a hundred million takes a while.
    let mut columns: Vec<u32> = Vec::with_capacity(n);
    while columns.len() < n {
        if let Err(end) = watch.check() {
            return Ok(watch.finish(None, end));
        }
        columns.extend((columns.len() as u32..n as u32).take(1 << 20));
    }
    // A small board can get stuck, and then starts afresh.
    let swaps = 10_000 + 10 * n as u64;
    let halt = |share| watch.check().inspect(|()| watch.report(share));
    let mut attempts = std::iter::repeat_with(|| field.arrange(&mut columns, swaps, &mut random, halt));
    let ended = attempts.find(|attempt| *attempt != Ok(false)).unwrap_or(Ok(true));
    Ok(outcome(&watch, ended.map(|_| Some(Columns { rows: 0..n, stored: Some(columns) }))))
}

fn require_solvable_size(n: usize) -> Result<()> {
    if n > MAX_SOLVE_SIDE {
        return Err(Error::too_large(format!(
            "a solution is found for up to {MAX_SOLVE_SIDE} queens, not {n}: that many fill 889 MB as text"
        )));
    }
    Ok(())
}

impl Board {
    /// Completes the board, or proves that it cannot be done. The solution does not depend on the threads.
    ///
    /// This problem is NP-complete, so some boards take very long: consider [`Options::timeout`].
    pub fn solve(&self, options: &Options) -> Outcome<Option<Vec<usize>>> {
        self.solve_with(None, options)
    }

    /// As [`solve`](Self::solve), but a random solution: the same for the same seed on every machine.
    pub fn solve_seeded(&self, seed: u64, options: &Options) -> Outcome<Option<Vec<usize>>> {
        self.solve_with(Some(seed), options)
    }

    fn solve_with(&self, seed: Option<u64>, options: &Options) -> Outcome<Option<Vec<usize>>> {
        let watch = options.start();
        let found = complete::solve(self, Settings::new(options, seed), &|| watch.check(), |share| {
            watch.report(share)
        });
        outcome(&watch, found)
            .map(|found| found.map(|columns| columns.into_iter().map(usize::from).collect()))
    }
}

/// As the engine has it: a search that stops at its first solution has reached its limit.
fn outcome<T>(watch: &Watch, found: Halted<Option<T>>) -> Outcome<Option<T>> {
    match found {
        Ok(Some(solution)) => watch.finish(Some(solution), End::Limit),
        Ok(None) => watch.finish(None, End::Complete),
        Err(end) => watch.finish(None, end),
    }
}

/// One solution, as an iterator over the column of each row's queen.
#[derive(Clone, Debug)]
pub struct Columns {
    rows: Range<usize>,
    stored: Option<Vec<u32>>,
}

impl Columns {
    fn of(columns: Vec<usize>) -> Columns {
        Columns {
            rows: 0..columns.len(),
            stored: Some(columns.iter().map(|&column| column as u32).collect()),
        }
    }
}

impl Iterator for Columns {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let row = self.rows.next()?;
        Some(
            self.stored.as_ref().map_or_else(|| staircase(self.rows.end, row), |stored| stored[row] as usize),
        )
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl ExactSizeIterator for Columns {}

/// The column of a row's queen in the classic solution for n > 3: two staircases of knight's moves.
///
/// The top half takes the odd columns and the bottom half the even ones. When n leaves 2 or 3 on division
/// by 6 the two staircases would share a diagonal, and a few steps are moved.
#[inline]
fn staircase(n: usize, row: usize) -> usize {
    let (odd_columns, even_columns) = (n / 2, n.div_ceil(2));
    match (row.checked_sub(odd_columns), n % 6) {
        (None, 3) => (row + 1) % odd_columns * 2 + 1,
        (None, _) => row * 2 + 1,
        (Some(step), 3) => (step + 2) % even_columns * 2,
        (Some(step @ (0 | 1)), 2) => 2 - 2 * step,
        (Some(step), 2) if step + 1 == even_columns => 4,
        (Some(step), 2) => (step + 1) * 2,
        (Some(step), _) => step * 2,
    }
}
