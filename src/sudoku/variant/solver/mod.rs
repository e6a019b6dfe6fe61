//! The solver for variants: propagation, and a search that guesses where the dead ends are.
//!
//! `translate` states each rule in a `draft` of the `model`, and `implied` adds what follows from several.
//! `propagate` runs the propagators of `boxes`, `distinct`, `sum` and `lines` between the guesses of the
//! `search`, which `choose` picks. This file shares a long search among threads. docs/fast-variants.md explains
//! the whole.

mod boxes;
mod choose;
mod distinct;
mod draft;
mod equations;
mod frame;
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
use choose::Chooser;
use model::Model;
use search::{Node, Search};
use sets::Board;
use std::sync::Arc;

/// The guesses after which a search is cut into pieces. Tests cut finer, to try it on small puzzles.
const PIECE: u64 = if cfg!(test) { 8 } else { 4096 };
/// The most pieces in a round.
const ROUND: usize = if cfg!(test) { 5 } else { 256 };

pub(in crate::sudoku) struct Solver {
    model: Model,
    /// What one search has learnt is a good start for the next.
    chooser: Chooser,
}

impl Solver {
    pub(in crate::sudoku) fn new(variant: &Variant, level: Level) -> Solver {
        let model = translate::model(variant, level);
        Solver { chooser: Chooser::new(&model), model }
    }

    /// Makes later searches try these digits first, cell by cell.
    pub(in crate::sudoku) fn prefer(&mut self, marks: &[u32]) {
        self.model
            .frame
            .numbers
            .iter()
            .zip(marks)
            .for_each(|(&cell, &marks)| self.chooser.preferred[cell] = marks as u16);
    }

    /// Finds the solutions that keep to the pencil marks too, which may be missing from some cell on.
    pub(in crate::sudoku) fn search(
        &mut self,
        marks: &[u32],
        quota: Quota,
        options: &Options,
        watch: &Watch,
    ) -> (Harvest, Option<End>) {
        let mut board = self.model.start;
        self.model.frame.numbers.iter().zip(marks).for_each(|(&cell, &marks)| board[cell] &= marks as u16);
        if quota.solutions > 0 && self.model.is_symmetric(&board) {
            // An empty jigsaw that cannot be filled would be refuted once for each order of the digits.
            let first_row = Vec::from_iter((0..self.model.side).map(|bit| 1 << bit));
            match self.search(
                &first_row,
                Quota { guesses: quota.guesses, ..Quota::keeping(1) },
                options,
                watch,
            ) {
                (Harvest { solutions, .. }, None) if !solutions.is_empty() => {
                    self.prefer(&Vec::from_iter(solutions[0].iter().map(|digit| 1 << (digit - 1))));
                }
                none => return none,
            }
        }
        self.share(board, quota, options, watch, marks.is_empty())
    }

    /// A long search goes on in rounds. In each, the next pieces get an equal number of guesses, and what one
    /// leaves undone becomes new pieces. A piece depends only on those that it came from, and results are
    /// taken in the pieces' order, so nothing depends on the number of threads.
    fn share(
        &mut self,
        board: Board,
        quota: Quota,
        options: &Options,
        watch: &Watch,
        reports_progress: bool,
    ) -> (Harvest, Option<End>) {
        let model = &self.model;
        let run = |node: Node, chooser: &Chooser, quota: Quota| {
            let mut stack = Vec::with_capacity(16);
            stack.push(node);
            let mut search = Search { stack, chooser: chooser.clone(), harvest: Harvest::default() };
            let ended = watch.check().and_then(|()| {
                search.run(model, Quota { guesses: quota.guesses.min(PIECE), ..quota }, watch)
            });
            (search, ended)
        };
        let (first, mut ended) = run(Node::root(board), &self.chooser, quota);
        let (mut harvest, mut pieces) = (first.harvest, Vec::new());
        self.chooser = first.chooser;
        if harvest.count < quota.solutions && !first.stack.is_empty() {
            let chooser = Arc::new(self.chooser.clone());
            pieces.extend(first.stack.into_iter().map(|node| (node, chooser.clone())));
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
            let work = |_: &mut (), (node, chooser): (Node, Arc<Chooser>)| run(node, &chooser, left);
            let gather = |(search, ended): (Search, Result<(), End>)| {
                harvest.count = quota.solutions.min(harvest.count + search.harvest.count);
                harvest.guesses += search.harvest.guesses;
                harvest.solutions.extend(search.harvest.solutions);
                harvest.solutions.truncate(quota.kept.min(harvest.count as usize));
                let chooser = Arc::new(search.chooser);
                undone.extend(search.stack.into_iter().rev().map(|node| (node, chooser.clone())));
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
            if ended.is_ok() && reports_progress {
                let done = 1.0 - pieces.iter().map(|(node, _)| node.share()).sum::<f64>();
                watch.report(done.max(harvest.count as f64 / quota.solutions as f64));
            }
        }
        (harvest, ended.err().filter(|&end| end != End::Limit))
    }
}
