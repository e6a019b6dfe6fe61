//! A puzzle as the solver sees it: which cells must differ, and a list of constraints.

use super::super::automaton::Graph;
use super::draft::{Draft, Scope};
use super::frame::Frame;
use super::lines::Table;
use super::sets::{Block, Board, CellSet, Digits, up_to};
use super::sum::Sum;
use crate::base::simd::{Level, dispatch};
use fearless_simd::{mask16x16, prelude::*, u16x16};
use std::borrow::Cow;
use std::sync::Arc;

pub(super) struct Constraint {
    /// The cells that it reads. Their order has a meaning for some kinds.
    pub(super) cells: Vec<u8>,
    pub(super) kind: Kind,
}

/// The propagators. Each only removes candidates, keeps no state, and is exact once its cells are filled.
pub(super) enum Kind {
    /// The one cell holds one of these digits.
    Among(Digits),
    /// The cells, which are peers, hold every digit.
    House,
    /// The same, for what it means to the cells outside.
    Pointing,
    /// The cells differ.
    Distinct,
    /// The cells differ, and their digits are one of these sets.
    Cage(Cow<'static, [Block]>),
    Sum(Sum),
    /// Each cell stands in this relation to the next.
    Chain(Arc<Table>),
    /// The digits in set `k` occur more than `k` times.
    Contains(Vec<Digits>),
    /// Each run of this many cells holds the same digits, each as often.
    SameValues(usize),
    Between,
    /// In a house, the cell at this place gives the place of the digit that is its own place.
    Index(usize),
    Sandwich(i64),
    XSum(i64),
    Skyscraper(usize),
    /// The cells are cut into lines of these lengths.
    Automaton(Arc<Graph>, Vec<usize>),
    /// All the constraints of one of these lists hold.
    Or(Vec<Vec<Constraint>>),
}

/// Constraints are run by tiers, and none while one of a cheaper tier has work.
pub(super) const TIERS: usize = 4;
/// A tier has this many alarms. Constraint `k` answers alarm `k % ALARMS`, so their number has no limit.
pub(super) const ALARMS: usize = 128;
pub(super) type Alarms = [u64; TIERS * ALARMS / 64];

impl Constraint {
    fn tier(&self) -> usize {
        match self.kind {
            Kind::House => 0,
            Kind::Pointing => 3,
            Kind::Sum(_) if self.cells.len() >= 4 => 2,
            Kind::Cage(_) if self.cells.len() >= 5 => 2,
            Kind::Sandwich(_) | Kind::XSum(_) | Kind::Automaton(..) | Kind::Or(_) => 2,
            _ => 1,
        }
    }

    /// Roughly the nanoseconds of one run, at worst.
    fn cost(&self) -> usize {
        let each = match &self.kind {
            Kind::Automaton(graph, _) => graph.edges.iter().map(|edges| 1 + edges.len()).sum(),
            Kind::Or(branches) => return branches.iter().flatten().map(|inner| 50 + inner.cost()).sum(),
            Kind::Sandwich(_) | Kind::XSum(_) => self.cells.len().pow(3),
            Kind::Cage(sets) => 5 * sets.len(),
            _ => 5,
        };
        each * self.cells.len()
    }
}

pub(super) struct Model {
    pub(super) level: Level,
    pub(super) side: usize,
    pub(super) all: Digits,
    pub(super) frame: &'static Frame,
    /// The cells with peers that `boxes` does not see to.
    pub(super) tied: CellSet,
    /// The cells that some constraint reads.
    pub(super) read: CellSet,
    /// The candidates that the clues leave.
    pub(super) start: Board,
    /// For each cell a board's worth of blocks, which have all ones in the cells that must differ from it.
    pub(super) peers: Vec<Block>,
    pub(super) tiers: [Vec<Constraint>; TIERS],
    /// For each cell, the alarms that a change to it sets off.
    pub(super) alarms: Vec<Alarms>,
    /// Roughly the nanoseconds that running every constraint takes.
    pub(super) cost: usize,
}

impl Model {
    pub(super) fn new(level: Level, draft: Draft) -> Model {
        let Draft { side, frame, start, peers, scope: Scope { constraints: mut all, .. }, .. } = draft;
        let is_tied =
            |&cell: &u8| !frame.is_boxed || peers[usize::from(cell)] != frame.peers[usize::from(cell)];
        let tied = frame.numbers.iter().copied().filter(is_tied).collect();
        let read = all.iter().flat_map(|constraint| &constraint.cells).copied().collect();
        // Like follows like, which lets the CPU predict the propagators' loops.
        all.sort_by_key(|constraint| (matches!(constraint.kind, Kind::Sum(_)), constraint.cells.len()));
        let cost = all.iter().map(Constraint::cost).sum::<usize>() + 10 * side * side;
        let mut tiers: [Vec<Constraint>; TIERS] = Default::default();
        let mut alarms = vec![Alarms::default(); 16 * frame.blocks];
        for constraint in all {
            let tier = constraint.tier();
            let alarm = tier * ALARMS + tiers[tier].len() % ALARMS;
            for &cell in &constraint.cells {
                alarms[usize::from(cell)][alarm / 64] |= 1 << (alarm % 64);
            }
            tiers[tier].push(constraint);
        }
        let peers = dispatch!(level, simd => spread(simd, &peers, frame));
        Model { level, side, all: up_to(side), frame, tied, read, start, peers, tiers, alarms, cost }
    }

    /// Whether any solution stays one when its digits are renamed.
    pub(super) fn is_symmetric(&self, board: &Board) -> bool {
        let only_differs = |constraint: &Constraint| {
            matches!(constraint.kind, Kind::House | Kind::Pointing | Kind::Distinct)
        };
        self.frame.numbers.iter().all(|&cell| board[cell] == self.all)
            && self.tiers.iter().flatten().all(only_differs)
    }

    #[inline(always)]
    pub(super) fn peers_of<const N: usize>(&self, cell: u8) -> &[Block; N] {
        &self.peers.as_chunks().0[usize::from(cell)]
    }
}

#[inline(always)]
fn spread<S: Simd>(simd: S, peers: &[CellSet], frame: &Frame) -> Vec<Block> {
    let mut spread = vec![[0; 16]; peers.len() * frame.blocks];
    for cell in frame.numbers.iter().map(|&cell| usize::from(cell)) {
        for (at, block) in spread[cell * frame.blocks..][..frame.blocks].iter_mut().enumerate() {
            let mask = mask16x16::from_bitmask(simd, peers[cell].in_block(at));
            simd.to_vector_mask16x16(mask).bitcast::<u16x16<S>>().store_array(block);
        }
    }
    spread
}
