//! The outer search. It spends time on each node to choose well, and hands small subtrees to the kernel.

use super::kernel::Kernel;
use super::rest::{Fork, Lines, Rest};
use super::weights::Weights;
use super::{Halt, Halted, Settings, small_kernel};
use crate::base::random::Random;
use std::sync::Arc;

/// A thread's job is a subtree of at most this share of the whole.
const JOB_SHARE: f64 = 1.0 / 2048.0;
/// With more open squares than this, a node is too large to copy for a job, or to balance at every step.
const MANY_SQUARES: usize = 20_000;
const ROUNDS_AT_THE_ROOT: usize = 200;
const ROUNDS_BELOW: usize = 20;

pub(super) struct Tree {
    pub(super) rest: Rest,
    settings: Settings,
    /// A fork with no squares for the root, then one for each queen placed.
    forks: Vec<(Fork, Guide)>,
    is_started: bool,
}

/// What a node hands down to its children.
#[derive(Clone, Default)]
struct Guide {
    weights: Arc<Weights>,
    /// How many squares were open when the weights were balanced; 0 if they never were.
    balanced_at: usize,
}

impl Tree {
    pub(super) fn new(rest: Rest, settings: Settings) -> Tree {
        Tree {
            rest,
            settings,
            forks: vec![(Fork::new(Vec::new(), 1.0), Guide::default())],
            is_started: false,
        }
    }

    /// Moves to the next small subtree. The kernel's squares are those of `self.rest`.
    pub(super) fn next_leaf(&mut self, halt: Halt) -> Halted<Option<Box<dyn Kernel>>> {
        while let Some(lines) = self.next_node(halt)? {
            match small_kernel(&lines, self.settings) {
                Some(kernel) => return Ok(Some(kernel)),
                None => self.branch(&lines, halt)?,
            }
        }
        Ok(None)
    }

    /// Splits off the next subtree that makes a job for a thread.
    pub(super) fn next_job(&mut self, halt: Halt) -> Halted<Option<Tree>> {
        while let Some(lines) = self.next_node(halt)? {
            let (Fork { share, .. }, guide) = self.parent();
            if (*share <= JOB_SHARE && lines.through.len() <= MANY_SQUARES)
                || small_kernel(&lines, self.settings).is_some()
            {
                let root = (Fork::new(Vec::new(), *share), guide.clone());
                return Ok(Some(Tree { forks: vec![root], ..Tree::new(self.rest.clone(), self.settings) }));
            }
            self.branch(&lines, halt)?;
        }
        Ok(None)
    }

    /// The share of the search that lies behind.
    pub(super) fn progress(&self) -> f64 {
        1.0 - self.parent().0.share - self.forks.iter().map(|(fork, _)| fork.untried_share()).sum::<f64>()
    }

    fn parent(&self) -> &(Fork, Guide) {
        self.forks.last().expect("the root's fork stays")
    }

    /// Moves to the next node that is not plainly dead.
    fn next_node(&mut self, halt: Halt) -> Halted<Option<Lines>> {
        loop {
            halt()?;
            if std::mem::replace(&mut self.is_started, true) {
                let [_, .., (fork, _)] = &mut self.forks[..] else { return Ok(None) };
                if !self.rest.advance(fork) {
                    self.forks.pop();
                    continue;
                }
            }
            if let Some(lines) = self.rest.lines() {
                return Ok(Some(lines));
            }
        }
    }

    /// Adds a fork for this node, unless its weights prove it dead.
    fn branch(&mut self, lines: &Lines, halt: Halt) -> Halted<()> {
        let (share, mut guide) = (self.parent().0.share, self.parent().1.clone());
        let (squares, balanced_at) = (lines.through.len(), guide.balanced_at);
        let mut weights = guide.weights.narrow(lines);
        let forced = lines.sizes[..2 * lines.left].iter().position(|&size| size == 1);
        let is_due = balanced_at == 0 || squares <= MANY_SQUARES || squares < balanced_at / 10 * 9;
        if is_due && forced.is_none() {
            let rounds = if balanced_at == 0 { ROUNDS_AT_THE_ROOT } else { ROUNDS_BELOW };
            if !weights.balance(lines, rounds, halt)? {
                return Ok(());
            }
            guide = Guide { weights: Arc::new(weights.clone()), balanced_at: squares };
        }

        let line = forced.unwrap_or_else(|| {
            let breadths = lines.breadths();
            (0..breadths.len())
                .min_by(|&a, &b| breadths[a].total_cmp(&breadths[b]))
                .expect("a full board is a leaf")
        });
        let mut random = self.settings.seed.map(|seed| Random::stream(seed, lines.left as u64));
        let mut luck = || random.as_mut().map_or(1.0, |random| random.bits() as f32);
        let on_line = self.rest.open.iter().zip(&lines.through).filter(|(_, at)| at.contains(&(line as u16)));
        let mut ranked: Vec<_> =
            on_line.map(|(&cell, through)| (weights.share(through) * luck(), cell)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));

        self.forks.push((Fork::new(ranked.iter().map(|&(_, cell)| cell).collect(), share), guide));
        Ok(())
    }
}
