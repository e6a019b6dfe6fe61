//! The library as an app or a server calls it: a puzzle at a time, or a few.

use super::sets::{self, Set};
use super::{LINE, entries, has_solution, reference};
use crate::contest::{Entry, Per, Result, hold, timed};
use crate::{Settings, Workload};
use turnback::Options;
use turnback::sudoku::{self, Grid, Verdict};

const BATCH_SIZES: [usize; 4] = [2, 10, 100, 1000];
/// Too many for the CPU to learn their branches.
const PUZZLES: usize = 20_000;

pub(crate) fn against_batches_and_peers(settings: &Settings) -> Result {
    let peers: Vec<_> = settings.peers(Workload::SudokuSolve).collect();
    sets::proper(settings)?.iter().try_for_each(|set| {
        let grids = &grids(set, settings.seed)?;
        let mut all = vec![calls("sudoku::solve", grids, 1)];
        all.extend(BATCH_SIZES.map(|size| calls(&format!("solve_many, {size} a call"), grids, size)));
        all.extend(entries(set, LINE, &peers, has_solution, settings)?);
        hold(
            &format!("sudoku, one call a puzzle: {}", set.name),
            Per::Puzzle,
            &all,
            settings.rounds,
            settings,
        )
    })
}

fn grids(set: &Set, seed: u64) -> Result<Vec<Grid>> {
    set.repeated(seed).take(PUZZLES).map(|puzzle| Ok(str::from_utf8(&puzzle)?.parse()?)).collect()
}

fn calls<'a>(name: &str, puzzles: &'a [Grid], size: usize) -> Entry<'a> {
    Entry::new(name, move || {
        let (options, mut verdicts) = (Options::new(), Vec::with_capacity(puzzles.len()));
        let ((), seconds) = timed(|| {
            for batch in puzzles.chunks(size) {
                match batch {
                    [puzzle] => verdicts.push(sudoku::solve(puzzle, &options).found),
                    _ => {
                        verdicts.extend(sudoku::solve_many(batch, &options).into_iter().map(|one| one.found))
                    }
                }
            }
        });
        for (puzzle, verdict) in puzzles.iter().zip(verdicts) {
            let clues = puzzle.to_string().into_bytes()[..].try_into()?;
            if !matches!(&verdict, Verdict::Unique(grid) if reference::solves(&clues, grid.to_string().as_bytes()))
            {
                return Err(format!("{verdict:?} is the wrong answer for {puzzle}").into());
            }
        }
        Ok(seconds / puzzles.len() as f64)
    })
}
