//! Counts one puzzle's solutions. A large count is cut into pieces, for threads and for progress.
//!
//! A piece is the puzzle with more cells filled. Its share of the work is taken to be 1/k for each
//! choice among k digits that led to it.

use super::Grid;
use super::lanes::Goal;
use super::solve::{ANY, Tally};
use super::textbook::{Board, Fewest};
use crate::Problem;
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::base::parallel;

/// About how many solutions make a piece. Tests cut finer, to try it on small counts.
const PIECE: u64 = if cfg!(test) { 50 } else { 50_000 };

/// Counts the solutions, on several threads if there are many.
pub fn count(puzzle: &Grid, options: &Options) -> Outcome<u128> {
    let watch = options.start();
    let limit = options.limit.map_or(u128::MAX, u128::from);
    let count_to = |grid: &Grid, limit| Tally::of(grid, Goal::counting(limit), options, &watch);

    let first = count_to(puzzle, Some(limit.min(PIECE.into()) as u64));
    let (mut total, mut stopped) = (u128::from(first.count), first.stopped);
    if first.count == PIECE && total < limit {
        let pieces = Pieces {
            stack: vec![(Fewest::new(puzzle), 1.0)],
            grain: grain(puzzle, options, &watch),
            watch: &watch,
        };
        let (mut sum, mut done) = (0, 0.0);
        let work = |_: &mut (), (piece, share): (Grid, f64)| (count_to(&piece, options.limit), share);
        let add = |(tally, share): (Tally, f64)| {
            (sum, done) = (sum + u128::from(tally.count), done + share);
            watch.report(options.limit.map_or(0.0, |limit| sum as f64 / limit as f64).max(done));
            if sum >= limit { Err(End::Limit) } else { tally.stopped.map_or(Ok(()), Err) }
        };
        stopped = parallel::ordered(options.thread_count(), pieces, || (), work, add).err();
        total = total.max(sum).min(limit);
    }
    watch.finish(total, if total == limit { End::Limit } else { stopped.unwrap_or(End::Complete) })
}

/// The states one choice further on.
fn children(state: &Fewest) -> Vec<Fewest> {
    let child = |choice| {
        let mut child = state.clone();
        child.choose(&choice);
        child
    };
    state.choices().filter(|choice| state.allows(choice)).map(child).collect()
}

/// The share at which a piece has about `PIECE` solutions, measured on the way up from one solution.
fn grain(puzzle: &Grid, options: &Options, watch: &Watch) -> f64 {
    let Some(solution) = Tally::of(puzzle, ANY, options, watch).solutions.pop() else { return 1.0 };
    let leads_there =
        |state: &Fewest| state.grid().digits.iter().zip(&solution.digits).all(|(&a, &b)| a == 0 || a == b);
    let step = |(state, share): &(Fewest, f64)| {
        let children = children(state);
        let share = share / children.len() as f64;
        Some((children.into_iter().find(leads_there)?, share))
    };
    let mut way: Vec<_> = std::iter::successors(Some((Fewest::new(puzzle), 1.0)), step).collect();
    way.dedup_by_key(|(_, share)| *share);
    let goal = Goal::counting(Some(PIECE));
    let is_small = |(state, _): &&(Fewest, f64)| {
        let tally = Tally::of(state.grid(), goal, options, watch);
        tally.count < PIECE && tally.stopped.is_none()
    };
    way.iter().rev().take_while(is_small).last().map_or(1.0, |&(_, share)| share)
}

/// Pieces that hold each solution once, with their shares.
struct Pieces<'a> {
    stack: Vec<(Fewest, f64)>,
    grain: f64,
    watch: &'a Watch,
}

impl Iterator for Pieces<'_> {
    type Item = (Grid, f64);

    fn next(&mut self) -> Option<(Grid, f64)> {
        loop {
            let (state, share) = self.stack.pop()?;
            let children =
                if share > self.grain && self.watch.check().is_ok() { children(&state) } else { Vec::new() };
            if children.is_empty() {
                let Board { puzzle, grid, .. } = state.board;
                return Some((Grid { marks: puzzle.marks, ..grid }, share));
            }
            let share = share / children.len() as f64;
            self.stack.extend(children.into_iter().rev().map(|child| (child, share)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Search;
    use crate::base::random::Random;
    use crate::sudoku::testing::random_puzzle;

    #[test]
    fn the_pieces_add_up_on_any_number_of_threads() {
        let (random, mut cut) = (&mut Random::new(1), 0);
        for (shape, clues, twist) in [("2x2", 0, 0), ("2x3", 7, 0), ("3x3", 28, 0), ("3x3", 22, 2)].repeat(3)
        {
            let puzzle = random_puzzle(shape.parse().unwrap(), clues, twist, random);
            let expected = Search::new(Fewest::new(&puzzle)).count().found;
            cut += usize::from(expected > PIECE.into());
            for threads in [1, 3] {
                let options = Options::new().threads(threads);
                let all = count(&puzzle, &options);
                assert_eq!((all.found, all.end), (expected, End::Complete), "{puzzle:?}");
                let half = count(&puzzle, &options.limit(expected as u64 / 2));
                assert_eq!((half.found, half.end), (expected / 2, End::Limit), "{puzzle:?}");
            }
        }
        assert!(cut >= 8, "only {cut} counts were cut into pieces");
    }
}
