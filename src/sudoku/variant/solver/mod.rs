//! The solver for variants: propagation, and a search that guesses where the dead ends are.
//!
//! `translate` states each rule in a `draft` of the `model`, and `implied` adds what follows from several.
//! `propagate` runs the propagators of `distinct`, `sum` and `lines` between the guesses of the `search`.
//! This file shares a long search among threads. docs/fast-variants.md explains the whole.

mod distinct;
mod draft;
mod implied;
mod lines;
mod model;
mod order;
mod propagate;
mod search;
mod sets;
mod sum;
mod translate;

pub(in crate::sudoku) use order::InOrder;
pub(in crate::sudoku) use search::{Harvest, Quota};

use super::Variant;
use crate::base::options::{Options, Watch};
use crate::base::outcome::End;
use crate::base::parallel;
use crate::base::simd::Level;
use model::Model;
use search::{Blame, Node, Search};
use sets::Board;
use std::sync::Arc;

/// The guesses after which a search is cut into pieces. Tests cut finer, to try it on small puzzles.
const PIECE: u64 = if cfg!(test) { 8 } else { 4096 };
/// The most pieces in a round.
const ROUND: usize = if cfg!(test) { 5 } else { 256 };

pub(in crate::sudoku) struct Solver {
    model: Model,
    /// What one search has learnt is a good start for the next.
    blame: Blame,
    /// For each cell, the digits to try before the others.
    preferred: Board,
}

impl Solver {
    pub(in crate::sudoku) fn new(variant: &Variant, level: Level) -> Solver {
        let model = translate::model(variant, level);
        Solver { blame: Blame::new(&model), preferred: Board::filled(0), model }
    }

    /// Makes later searches try these digits first, cell by cell.
    pub(in crate::sudoku) fn prefer(&mut self, marks: &[u32]) {
        self.preferred.iter_mut().zip(marks).for_each(|(own, &marks)| *own = marks as u16);
    }

    /// Finds the solutions that keep to the pencil marks too, which may be missing from some cell on.
    ///
    /// A long search goes on in rounds. In each, the next pieces get an equal number of guesses, and what one
    /// leaves undone becomes new pieces. A piece depends only on those that it came from, and results are
    /// taken in the pieces' order, so nothing depends on the number of threads.
    pub(in crate::sudoku) fn search(
        &mut self,
        marks: &[u32],
        quota: Quota,
        options: &Options,
        watch: &Watch,
    ) -> (Harvest, Option<End>) {
        let (model, mut board) = (&self.model, self.model.start);
        board.iter_mut().zip(marks).for_each(|(own, &marks)| *own &= marks as u16);
        let run = |node: Node, blame: &Blame, quota: Quota| {
            let mut stack = Vec::with_capacity(16);
            stack.push(node);
            let mut search = Search {
                stack,
                blame: blame.clone(),
                harvest: Harvest::default(),
                preferred: self.preferred,
            };
            let ended = watch.check().and_then(|()| {
                search.run(model, Quota { guesses: quota.guesses.min(PIECE), ..quota }, watch)
            });
            (search, ended)
        };
        let (first, mut ended) = run(Node::root(board), &self.blame, quota);
        let (mut harvest, mut pieces) = (first.harvest, Vec::new());
        self.blame = first.blame;
        if harvest.count < quota.solutions && !first.stack.is_empty() {
            let blame = Arc::new(self.blame.clone());
            pieces.extend(first.stack.into_iter().map(|node| (node, blame.clone())));
        }
        while ended.is_ok() && !pieces.is_empty() {
            if harvest.guesses >= quota.guesses {
                return (harvest, Some(End::MaxNodes));
            }
            let left = Quota {
                solutions: quota.solutions - harvest.count,
                kept: quota.kept - harvest.solutions.len(),
                guesses: quota.guesses - harvest.guesses,
            };
            let (round, mut undone) = (pieces.split_off(pieces.len().saturating_sub(ROUND)), Vec::new());
            let work = |_: &mut (), (node, blame): (Node, Arc<Blame>)| run(node, &blame, left);
            let gather = |(search, ended): (Search, Result<(), End>)| {
                harvest.count = quota.solutions.min(harvest.count + search.harvest.count);
                harvest.guesses += search.harvest.guesses;
                harvest.solutions.extend(search.harvest.solutions);
                harvest.solutions.truncate(quota.kept.min(harvest.count as usize));
                let blame = Arc::new(search.blame);
                undone.extend(search.stack.into_iter().rev().map(|node| (node, blame.clone())));
                if harvest.count == quota.solutions {
                    Err(End::Limit)
                } else if harvest.guesses > quota.guesses {
                    Err(End::MaxNodes)
                } else {
                    ended
                }
            };
            ended = parallel::ordered(options.thread_count(), round.into_iter().rev(), || (), work, gather);
            pieces.extend(undone.into_iter().rev());
            if ended.is_ok() && marks.is_empty() {
                let done = 1.0 - pieces.iter().map(|(node, _)| node.share()).sum::<f64>();
                watch.report(done.max(harvest.count as f64 / quota.solutions as f64));
            }
        }
        (harvest, ended.err().filter(|&end| end != End::Limit))
    }
}
