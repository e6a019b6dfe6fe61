//! Many puzzles at once, which is how the 9x9 solver reaches its speed.

use super::lanes::{Answer, BATCH, Goal, Lanes};
use super::solve::{ANY, PROOF, Tally};
use super::{Grid, Shape, Verdict};
use crate::base::error::{Error, Result};
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::base::parallel;

/// One thread's solver. Its time-out is each puzzle's own.
pub(super) struct Worker {
    lanes: Lanes,
    pub(super) answers: Vec<Answer>,
    goal: Goal,
    options: Options,
    /// Has no deadline.
    watch: Watch,
}

impl Worker {
    pub(super) fn new(goal: Goal, options: &Options) -> Worker {
        Worker {
            lanes: Lanes::new(options.vector_level()),
            answers: Vec::new(),
            goal: Goal { timeout: options.timeout, ..goal },
            options: options.clone(),
            watch: Options { timeout: None, ..options.clone() }.start(),
        }
    }

    /// Fills `answers`.
    pub(super) fn solve_classic(&mut self, puzzles: &[[u8; 81]]) {
        if !puzzles.is_empty() {
            self.lanes.solve(puzzles, self.goal, &self.watch, &mut self.answers);
        }
    }

    /// The tally of a puzzle. If it is a plain 9x9, it has the answer at `next`, which moves on.
    pub(super) fn tally(&self, puzzle: &Grid, next: &mut usize) -> Tally {
        if puzzle.classic().is_none() {
            return Tally::without_lanes(puzzle, self.goal, &self.options, &self.options.start());
        }
        *next += 1;
        Tally::from_lanes(puzzle, self.goal, &self.answers[*next - 1])
    }
}

/// With fewer puzzles than this, setting up a batch costs more than it saves.
const FEWEST_IN_A_BATCH: usize = 8;

/// The threads to use for small grids, and a size of batch that keeps every thread and every lane busy.
fn shares(puzzles: usize, options: &Options) -> (usize, usize) {
    // Asking the system for its cores takes as long as dozens of puzzles.
    let threads = if puzzles > BATCH / 8 { options.thread_count() } else { 1 };
    (threads, puzzles.div_ceil(4 * threads).clamp(BATCH / 8, BATCH))
}

/// [`parallel::ordered`], but one thread does without its queues, which would cost as much as a puzzle.
fn in_order<Batch: Send, State, Done: Send, E: Send>(
    threads: usize,
    mut batches: impl Iterator<Item = Batch> + Send,
    state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Batch) -> Done + Sync,
    mut keep: impl FnMut(Done) -> std::result::Result<(), E> + Send,
) -> std::result::Result<(), E> {
    if threads > 1 {
        return parallel::ordered(threads, batches, state, work, keep);
    }
    let mut state = state();
    batches.try_for_each(|batch| keep(work(&mut state, batch)))
}

/// [`solve`](super::solve) for each puzzle, on several threads, and from some hundreds on much faster than one by one.
///
/// A time-out is each puzzle's own.
pub fn solve_many(puzzles: &[Grid], options: &Options) -> Vec<Outcome<Verdict>> {
    let is_slow = puzzles.iter().any(|puzzle| puzzle.shape.side() > 9);
    if puzzles.len() < FEWEST_IN_A_BATCH && !is_slow {
        let outcomes = puzzles.iter().map(|puzzle| super::solve(puzzle, options)).collect();
        options.control.report(1.0);
        return outcomes;
    }
    let (threads, size) = if is_slow { (options.thread_count(), 1) } else { shares(puzzles.len(), options) };
    let watch = options.start();
    let work = |worker: &mut Worker, batch: &[Grid]| -> Vec<Tally> {
        worker.solve_classic(&batch.iter().filter_map(Grid::classic).copied().collect::<Vec<_>>());
        let mut next = 0;
        batch.iter().map(|puzzle| worker.tally(puzzle, &mut next)).collect()
    };
    let mut outcomes = Vec::with_capacity(puzzles.len());
    let keep = |tallies: Vec<Tally>| {
        outcomes.extend(tallies.into_iter().map(|tally| tally.outcome(&watch)));
        watch.report(outcomes.len() as f64 / puzzles.len() as f64);
        Ok::<(), std::convert::Infallible>(())
    };
    let Ok(()) = in_order(threads, puzzles.chunks(size), || Worker::new(PROOF, options), work, keep);
    outcomes
}

/// The fastest way: replaces each 9x9 puzzle (row by row, 0 for a blank) by a solution, if it has one.
///
/// Returns each puzzle's number of solutions: 0, 1, or 2 for more than one. With a limit of 1 it does
/// not look for a second. A time-out is for the whole call; the numbers then stop short, and a puzzle
/// without one may or may not have been replaced.
///
/// ```
/// use turnback::{Options, sudoku};
/// let mut grids = [[0; 81], [7; 81]];
/// assert_eq!(sudoku::solve_in_place(&mut grids, &Options::new())?.found, [2, 0]);
/// assert!(!grids[0].contains(&0));
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn solve_in_place(puzzles: &mut [[u8; 81]], options: &Options) -> Result<Outcome<Vec<u8>>> {
    let cells = puzzles.as_flattened();
    if cells.iter().fold(0, |most, &digit| digit.max(most)) > 9 {
        let at = cells.iter().position(|&digit| digit > 9).expect("there is one");
        let (index, cell, digit) = (at / 81, Shape::CLASSIC.cell(at % 81), cells[at]);
        return Err(Error::input(format!(
            "puzzle at index {index}: {cell} is {digit}; allowed are 1-9, and 0 for a blank"
        )));
    }
    let (watch, total) = (options.start(), puzzles.len());
    let (threads, size) = shares(total, options);
    let goal = if options.limit == Some(1) { ANY } else { PROOF };
    let work = |(lanes, answers): &mut (Lanes, Vec<Answer>), batch: &mut [[u8; 81]]| {
        lanes.solve(batch, goal, &watch, answers);
        let finished = batch.iter_mut().zip(&*answers).take_while(|(_, answer)| answer.stopped.is_none());
        let replace = |(puzzle, answer): (&mut [u8; 81], &Answer)| {
            if answer.count > 0 {
                *puzzle = answer.solution;
            }
            answer.count as u8
        };
        let counts: Vec<u8> = finished.map(replace).collect();
        (answers.get(counts.len()).and_then(|answer| answer.stopped), counts)
    };
    let mut counts = Vec::with_capacity(total);
    let keep = |(stopped, batch): (Option<End>, Vec<u8>)| {
        counts.extend(batch);
        watch.report(counts.len() as f64 / total as f64);
        stopped.map_or(Ok(()), Err)
    };
    let state = || (Lanes::new(options.vector_level()), Vec::new());
    let end = in_order(threads, puzzles.chunks_mut(size), state, work, keep);
    Ok(watch.finish(counts, end.err().unwrap_or(End::Complete)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::sudoku::testing::random_puzzle;
    use crate::sudoku::{check, solve};
    use crate::{Control, ErrorKind};

    #[test]
    fn a_batch_gets_the_verdicts_that_its_puzzles_get_alone() {
        let random = &mut Random::new(1);
        let shape = |at: usize| if at % 50 == 7 { "2x3".parse().unwrap() } else { Shape::CLASSIC };
        let puzzles: Vec<_> =
            (0..2500).map(|at| random_puzzle(shape(at), shape(at).area() / 2, at % 5, random)).collect();
        let all: Vec<_> =
            solve_many(&puzzles, &Options::new()).into_iter().map(|outcome| outcome.found).collect();
        assert!(
            puzzles
                .iter()
                .zip(&all)
                .step_by(19)
                .all(|(puzzle, verdict)| solve(puzzle, &Options::new()).found == *verdict)
        );
        for size in [0, 2, 9, 200] {
            let some = solve_many(&puzzles[..size], &Options::new());
            assert!(some.iter().map(|outcome| &outcome.found).eq(&all[..size]));
        }
        let (classic, verdicts): (Vec<_>, Vec<_>) =
            puzzles.iter().zip(&all).filter(|(puzzle, _)| puzzle.classic().is_some()).unzip();
        for options in [1, 3].map(|threads| Options::new().threads(threads)) {
            assert!(solve_many(&puzzles, &options).iter().map(|outcome| &outcome.found).eq(&all));
            let mut grids: Vec<_> = classic.iter().filter_map(|puzzle| puzzle.classic().copied()).collect();
            let counts = solve_in_place(&mut grids, &options).unwrap().found;
            for (at, verdict) in verdicts.iter().enumerate() {
                let expected = verdict.solution().unwrap_or(classic[at]);
                assert_eq!(grids[at], expected.digits());
                assert_eq!(counts[at] == 2, matches!(verdict, Verdict::Multiple(..)));
                assert_eq!(counts[at] > 0, check(classic[at], expected).is_empty());
            }
            assert!((0..3).all(|count| counts.contains(&count)));
        }
    }

    #[test]
    fn an_array_is_refused_or_stopped_honestly() {
        let mut grids = [[0; 81]; 3];
        let control = Control::new();
        control.cancel();
        let stopped = solve_in_place(&mut grids, &Options::new().control(&control)).unwrap();
        assert_eq!((stopped.found.len(), stopped.end), (0, End::Cancelled));
        grids[2][10] = 10;
        let error = solve_in_place(&mut grids, &Options::new()).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains("index 2: r2c2 is 10"));
    }
}
