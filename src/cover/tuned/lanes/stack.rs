//! The nodes that wait, in depth-first order, with the plans that serve them and the tabs that they are under.

use super::blame::Blame;
use super::matrix::Matrix;
use super::node::{Chunk, Record, Tag};
use super::plan::Plan;
use super::row::LANES;
use crate::cover::partial::Move;
use crate::cover::tuned::memo::Tab;
use crate::cover::tuned::strand::Worker;
use std::sync::Arc;

/// A stack grows freely up to about these sizes, and after that by few nodes a batch. A listing has many stacks.
const COUNTING_BYTES: usize = 32 << 20;
const LISTING_BYTES: usize = 1 << 20;
const LEAST_HEADROOM: usize = 32;

pub(in crate::cover::tuned) struct Stack {
    pub(super) matrix: Arc<Matrix>,
    /// Room for nodes. The next to be searched is the last of the first `height`.
    pub(super) nodes: Vec<Chunk>,
    pub(super) height: usize,
    /// Each plan serves the nodes from its height up. The first is the matrix's own.
    pub(super) plans: Vec<(usize, Arc<Plan>)>,
    pub(super) slots: Slots,
    pub(super) blame: Blame,
    /// Whether the latest batch had enough forced moves to make them in rows.
    pub(super) propagates: bool,
    /// The share of the search that its nodes had at the latest sweep.
    share: f64,
    /// The work since then.
    unswept: u64,
}

/// Nodes are plain words, so they hold a tab by its number here. A sweep settles those that no node holds.
#[derive(Default)]
pub(super) struct Slots {
    pub(super) tabs: Vec<Option<Tab>>,
    /// For each, the solutions that it is owed.
    pub(super) found: Vec<u64>,
    free: Vec<usize>,
}

impl Slots {
    pub(super) fn add(&mut self, tab: Tab) -> usize {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.tabs.push(None);
            self.found.push(0);
            self.tabs.len() - 1
        });
        self.tabs[slot] = Some(tab);
        slot
    }

    pub(super) fn tab(&self, slot: usize) -> &Tab {
        self.tabs[slot].as_ref().expect("a node's slot is in use")
    }

    pub(super) fn is_full(&self) -> bool {
        self.free.is_empty() && self.tabs.len() >= Tag::MOST_SLOTS
    }
}

impl Stack {
    pub(in crate::cover::tuned) fn new(matrix: Arc<Matrix>) -> Stack {
        let (plans, slots) = (vec![(0, matrix.root_plan.clone())], Slots::default());
        let (blame, nodes) = (Blame::new(&matrix), Vec::new());
        Stack { matrix, nodes, height: 0, plans, slots, blame, propagates: true, share: 0.0, unswept: 0 }
    }

    /// Adds the nodes that these lists of moves lead to.
    pub(in crate::cover::tuned) fn push(
        &mut self,
        paths: impl Iterator<Item = impl Iterator<Item = Move>>,
        tab: Tab,
        depth: usize,
        share: f32,
    ) {
        let tag = Tag::new(self.slots.add(tab), depth, share);
        for moves in paths {
            let mut node = self.matrix.node_after(moves);
            node[0][0] = tag.0;
            self.nodes.extend(node);
            (self.height, self.share) = (self.height + 1, self.share + f64::from(tag.share()));
        }
    }

    pub(in crate::cover::tuned) fn is_empty(&self) -> bool {
        self.height == 0
    }

    /// The problem's items that have failed, the most blamed first.
    pub(in crate::cover::tuned) fn blamed(&self) -> Vec<u32> {
        self.blame.items(&self.matrix)
    }

    /// Roughly the most that it will take.
    pub(in crate::cover::tuned) fn bytes(&self) -> usize {
        let nodes = self.free_height() + LEAST_HEADROOM * self.matrix.layout.depth;
        let plans = self.plans.iter().map(|(_, plan)| plan.bytes()).sum::<usize>();
        (self.height.max(nodes) * self.matrix.stride + self.matrix.take_masks.len()) * size_of::<Chunk>()
            + plans
    }

    fn free_height(&self) -> usize {
        let bytes = if self.matrix.record == Record::Nothing { COUNTING_BYTES } else { LISTING_BYTES };
        bytes / size_of::<Chunk>() / self.matrix.stride
    }

    /// By how many nodes the next batch may raise it.
    pub(super) fn headroom(&self) -> usize {
        (self.free_height().saturating_sub(self.height) / 4).clamp(LEAST_HEADROOM, 3 * LANES)
    }

    /// Runs batches for about this much work, and returns how much it was.
    pub(in crate::cover::tuned) fn run(&mut self, worker: &mut Worker, budget: u64) -> u64 {
        let mut spent = 0;
        while spent < budget && self.height > 0 {
            let lanes = self.choose_plan();
            spent += super::batch::advance(self, lanes, worker);
        }
        self.unswept += spent;
        if self.height == 0 || self.unswept > 64 * (self.height + self.slots.tabs.len()) as u64 {
            self.sweep(worker);
        }
        spent
    }

    pub(super) fn push_plan(&mut self, base: usize, plan: Plan) {
        if self.plans.len() > 1 {
            self.plans.pop_if(|(from, _)| *from == base);
        }
        self.plans.push((base, Arc::new(plan)));
    }

    /// Leaves on top the plan that is cheapest for each node, and returns how many nodes the batch has.
    fn choose_plan(&mut self) -> usize {
        let lanes = |base: usize| self.height.saturating_sub(base).min(LANES);
        while let [.., (wide_base, wide), (base, narrow)] = &self.plans[..]
            && lanes(*base) < LANES
            && narrow.cost() * lanes(*wide_base) as u64 >= wide.cost() * lanes(*base) as u64
        {
            self.plans.pop();
        }
        lanes(self.plans[self.plans.len() - 1].0)
    }

    fn tags(&self) -> impl Iterator<Item = Tag> {
        self.nodes.chunks_exact(self.matrix.stride).take(self.height).map(|node| Tag(node[0][0]))
    }

    fn sweep(&mut self, worker: &mut Worker) {
        let (mut is_held, mut share) = (vec![false; self.slots.tabs.len()], 0.0);
        for tag in self.tags() {
            is_held[tag.slot()] = true;
            share += f64::from(tag.share());
        }
        worker.done += (std::mem::replace(&mut self.share, share) - share).max(0.0);
        let Slots { tabs, found, free } = &mut self.slots;
        for (slot, (tab, found)) in tabs.iter_mut().zip(found).enumerate() {
            let found = std::mem::take(found);
            if let Some(tab) = tab.take_if(|_| !is_held[slot]) {
                worker.books.settle(tab, found);
                free.push(slot);
            } else if let Some(tab) = tab {
                worker.books.credit(tab, found);
            }
        }
        self.unswept = 0;
    }

    /// Gives away the lowest nodes, with about half of its share.
    pub(in crate::cover::tuned) fn split(&mut self) -> Option<Stack> {
        let (most, stride) = (self.height.checked_sub(2)?, self.matrix.stride);
        let mut left = self.tags().map(Tag::share).sum::<f32>() / 2.0;
        let is_given = |tag: &Tag| {
            left -= tag.share();
            left > 0.0
        };
        let given = self.tags().take(most).take_while(is_given).count().max(1);

        let mut part = Stack::new(self.matrix.clone());
        (part.nodes, part.height) = (self.nodes[..given * stride].into(), given);
        let mut moved = vec![None; self.slots.tabs.len()];
        for node in part.nodes.chunks_exact_mut(stride) {
            let tag = Tag(node[0][0]);
            let slot =
                *moved[tag.slot()].get_or_insert_with(|| part.slots.add(self.slots.tab(tag.slot()).clone()));
            node[0][0] = tag.in_slot(slot).0;
            part.share += f64::from(tag.share());
        }
        part.blame = self.blame.clone();
        part.plans = self.plans.iter().filter(|(base, _)| *base < given).cloned().collect();

        self.nodes.copy_within(given * stride..self.height * stride, 0);
        (self.height, self.share) = (self.height - given, self.share - part.share);
        self.plans.iter_mut().for_each(|(base, _)| *base = base.saturating_sub(given));
        Some(part)
    }
}
