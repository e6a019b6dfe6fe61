//! Counts given subtrees apart, with one memo for all of them and for all threads.

use super::Tuning;
use super::lanes::{Matrix, Stack};
use super::memo::{Memo, Tab};
use super::sparse::Walker;
use super::strand::{Strand, Worker};
use crate::base::options::Watch;
use crate::base::threads;
use crate::cover::Cover;
use crate::cover::partial::Move;
use dashu_int::UBig;
use std::sync::Arc;

pub(in crate::cover) struct Subtrees {
    root: Walker,
    matrix: Option<Arc<Matrix>>,
    memo: Memo,
    tuning: Tuning,
}

/// One thread's means of counting them. It has a walker unless the whole problem fits in a matrix.
pub(in crate::cover) struct SubtreeCounter<'a> {
    subtrees: &'a Subtrees,
    worker: Worker<'a>,
    strand: Strand,
}

impl Subtrees {
    pub(in crate::cover) fn new(cover: &Cover, tuning: Tuning) -> Subtrees {
        let root = Walker::new(cover, tuning);
        Subtrees { matrix: root.matrix().map(Arc::new), root, memo: Memo::new(tuning.memo_bytes), tuning }
    }

    pub(in crate::cover) fn bytes_per_counter(&self) -> u64 {
        self.root.bytes() as u64 + threads::USUAL_BYTES
    }

    pub(in crate::cover) fn counter(&self) -> SubtreeCounter<'_> {
        let strand = Strand { walker: self.matrix.is_none().then(|| self.root.idle()), stack: None };
        SubtreeCounter { subtrees: self, worker: Worker::new(self.tuning, Some(&self.memo)), strand }
    }
}

impl SubtreeCounter<'_> {
    /// The solutions after each list of moves from the root. Once `watch` says stop, those of a prefix of them.
    pub(in crate::cover) fn count(&mut self, paths: &[&[Move]], watch: &Watch) -> Vec<UBig> {
        self.worker.books.begin_run();
        let tabs = Vec::from_iter(paths.iter().map(|_| Tab::apart()));
        let mut subtrees = paths.iter().zip(tabs.clone());
        // Small subtrees fill the lanes only together.
        self.strand.stack = self.subtrees.matrix.clone().map(Stack::new);
        if let Some(stack) = &mut self.strand.stack {
            for (moves, tab) in subtrees.by_ref().rev() {
                stack.push([moves.iter().copied()].into_iter(), tab, 0, 1.0);
            }
        }
        while watch.check().is_ok() {
            if let Some(walker) = &mut self.strand.walker.as_mut().filter(|_| self.strand.stack.is_none())
                && walker.is_done()
                && let Some((moves, tab)) = subtrees.next()
            {
                walker.go_to(moves, tab);
            }
            if self.strand.run(&mut self.worker, self.subtrees.tuning.slice) == 0 {
                break;
            }
        }
        // `subtrees` still holds the tabs of those that were not begun, so these stay open.
        tabs.into_iter().map_while(Tab::close).collect()
    }
}
