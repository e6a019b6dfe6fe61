//! Completes a board: one solution, their number, or all of them in order.
//!
//! Once the given queens have closed their lines, only the empty rows and columns matter, so the work
//! depends on the queens left to place and not on the side. [`tree`] splits the problem and proves parts
//! of it hopeless; [`kernel`] searches the small pieces; [`list`] puts solutions in order.

mod kernel;
mod list;
mod rest;
#[cfg(test)]
mod tests;
mod tree;
mod weights;

pub(super) use list::{Batch, Walk};

use super::{Board, repair};
use crate::base::parallel;
use crate::base::random::Random;
use crate::base::simd::Level;
use crate::{End, Options};
use kernel::Kernel;
use rest::{Lines, Rest};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use tree::Tree;

/// The result of work that may be told to stop.
pub(super) type Halted<T> = Result<T, End>;
/// Asked every millisecond or so whether to go on.
pub(super) type Halt<'a> = &'a (dyn Fn() -> Halted<()> + Sync);

#[derive(Clone, Copy)]
pub(super) struct Settings {
    level: Level,
    threads: usize,
    seed: Option<u64>,
    /// A subtree of about this many nodes goes to the kernel. Tests shrink it.
    leaf_nodes: f64,
    /// The most solutions that are sorted at once. Tests shrink it.
    batch_size: usize,
}

impl Settings {
    pub(super) fn new(options: &Options, seed: Option<u64>) -> Settings {
        let (level, threads) = (options.vector_level(), options.thread_count());
        Settings { level, threads, seed, leaf_nodes: 100_000.0, batch_size: 1 << 15 }
    }
}

/// The kernel's search of these lines, if it looks small enough to be left to it.
fn small_kernel(lines: &Lines, settings: Settings) -> Option<Box<dyn Kernel>> {
    kernel::kernel(lines, settings.level).filter(|kernel| kernel.estimate() <= settings.leaf_nodes)
}

/// Runs `work` on threads for each job that `next` draws, and `sink` on the results in their order.
///
/// Once `sink` returns an `Err`, which is passed on, the jobs still running are told to halt.
fn share_out<Job: Send, Done: Send>(
    settings: Settings,
    halt: Halt,
    mut next: impl FnMut(Halt) -> Halted<Option<Job>> + Send,
    work: impl Fn(Job, Halt) -> Halted<Done> + Sync,
    mut sink: impl FnMut(Done) -> Halted<()> + Send,
) -> Halted<()> {
    let is_over = AtomicBool::new(false);
    let halt: Halt = &|| if is_over.load(Relaxed) { Err(End::Cancelled) } else { halt() };
    parallel::ordered(
        settings.threads,
        std::iter::from_fn(|| next(halt).transpose()),
        || (),
        |(), job| work(job?, halt),
        |done| done.and_then(&mut sink).inspect_err(|_| is_over.store(true, Relaxed)),
    )
}

/// The number of solutions, up to `limit`, and why the count ended.
pub(super) fn count(
    board: &Board,
    settings: Settings,
    limit: u64,
    halt: Halt,
    report: impl Fn(f64) + Sync,
) -> (u64, End) {
    let Some(rest) = Rest::new(board) else { return (0, End::Complete) };
    // Solutions are met one by one, so 64 bits last for centuries.
    let (mut tree, total) = (Tree::new(rest, settings), AtomicU64::new(0));
    let halt: Halt = &|| if total.load(Relaxed) >= limit { Err(End::Limit) } else { halt() };
    let next = |halt: Halt| tree.next_job(halt).inspect(|_| report(tree.progress()));
    let work = |mut job: Tree, halt: Halt| {
        while let Some(mut kernel) = job.next_leaf(halt)? {
            while let Some(found) = kernel.run(None) {
                total.fetch_add(found, Relaxed);
                halt()?;
            }
        }
        Ok(())
    };
    let end = share_out(settings, halt, next, work, Ok).err().unwrap_or(End::Complete);
    let total = total.into_inner();
    if total >= limit { (limit, End::Limit) } else { (total, end) }
}

/// One solution, the same for any number of threads.
pub(super) fn solve(
    board: &Board,
    settings: Settings,
    halt: Halt,
    report: impl Fn(f64) + Sync,
) -> Halted<Option<Vec<u16>>> {
    Rest::new(board).map_or(Ok(None), |rest| solve_rest(rest, settings, halt, &report))
}

fn solve_rest(
    rest: Rest,
    settings: Settings,
    halt: Halt,
    report: &(dyn Fn(f64) + Sync),
) -> Halted<Option<Vec<u16>>> {
    if rest.left() > kernel::MOST_QUEENS
        && let Some(columns) = solve_locally(&rest, settings, halt)?
    {
        return Ok(Some(columns));
    }
    let (mut tree, mut solution) = (Tree::new(rest, settings), None);
    let keep = |found: Option<_>| {
        solution = found;
        if solution.is_some() { Err(End::Limit) } else { Ok(()) }
    };
    let work = |job, halt: Halt| first_of(job, settings.seed, halt);
    let next = |halt: Halt| tree.next_job(halt).inspect(|_| report(tree.progress()));
    let ended = share_out(settings, halt, next, work, keep);
    if solution.is_some() { Ok(solution) } else { ended.map(|()| None) }
}

/// The tree's first solution or, with a seed, a random one of the first few.
fn first_of(mut tree: Tree, seed: Option<u64>, halt: Halt) -> Halted<Option<Vec<u16>>> {
    let wanted = if seed.is_some() { 4096 } else { 1 };
    while let Some(mut kernel) = tree.next_leaf(halt)? {
        let (mut squares, mut found) = (Vec::new(), 0);
        while found < wanted
            && let Some(more) = kernel.run(Some(&mut squares))
        {
            found += more as usize;
            halt()?;
        }
        if found > 0 {
            let (pick, left) = (seed.map_or(0, |seed| Random::new(seed).below(found)), tree.rest.left());
            let mut columns = tree.rest.columns();
            tree.rest.fill(&mut columns, &squares[pick * left..][..left]);
            return Ok(Some(columns));
        }
    }
    Ok(None)
}

/// Tries a local search for a while. It is quick where solutions abound, and proves nothing if it fails.
fn solve_locally(rest: &Rest, settings: Settings, halt: Halt) -> Halted<Option<Vec<u16>>> {
    const STEPS_PER_SQUARE: u64 = 8;
    let (side, mut columns) = (rest.side, rest.columns());
    let mut is_open = vec![false; side * side];
    rest.open.iter().for_each(|&(row, column)| is_open[usize::from(row) * side + usize::from(column)] = true);
    let [mut rows, mut spare] = [(); 2].map(|()| (0..side as u32).collect::<Vec<_>>());
    rows.retain(|&row| rest.queens.iter().all(|queen| u32::from(queen.0) != row));
    spare.retain(|&column| rest.queens.iter().all(|queen| u32::from(queen.1) != column));

    let field = repair::Field {
        side,
        row: |index| rows[index] as usize,
        is_open: |row, column| is_open[row * side + column],
    };
    let (mut random, steps) =
        (Random::new(settings.seed.unwrap_or(0)), STEPS_PER_SQUARE * rest.open.len() as u64);
    Ok(field.arrange(&mut spare, steps, &mut random, |_| halt())?.then(|| {
        rows.iter().zip(spare).for_each(|(&row, column)| columns[row as usize] = column as u16);
        columns
    }))
}
