//! Draws every consequence of a change.
//!
//! Propagators write to the board and tell nobody. Between two rounds of them, a few vector instructions
//! find the cells that have changed, take the digits of those that are newly filled from their peers, and
//! set off the alarms of the constraints that read them.

use super::model::{ALARMS, Alarms, Constraint, Kind, Model, TIERS};
use super::sets::{Board, Digits, Ones};
use super::{distinct, lines};
use crate::base::options::Watch;
use crate::base::outcome::End;
use fearless_simd::{mask16x16, prelude::*, u16x16};

/// The work between two looks at the watch, in the units of [`Model::cost`].
const WORK_BETWEEN_CHECKS: usize = 4_000_000;

/// Why propagation ended early.
pub(super) enum Halt<'a> {
    /// No solution is left, as the constraint on these cells found; with no cells, as the peers did.
    DeadEnd(&'a [u8]),
    Stopped(End),
}

/// The propagators for one vector level, on boards of `N` blocks.
pub(super) struct Propagator<'a, S, const N: usize> {
    pub(super) simd: S,
    pub(super) model: &'a Model,
    watch: &'a Watch,
    work: usize,
    /// Room for the automata's states.
    states: Vec<u64>,
}

impl<'a, S: Simd, const N: usize> Propagator<'a, S, N> {
    pub(super) fn new(simd: S, model: &'a Model, watch: &'a Watch) -> Self {
        Propagator { simd, model, watch, work: 0, states: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn splat(&self, digits: Digits) -> u16x16<S> {
        u16x16::splat(self.simd, digits)
    }

    #[inline(always)]
    pub(super) fn load(&self, board: &Board) -> [u16x16<S>; N] {
        let mut vectors = [self.splat(0); N];
        for (vector, block) in vectors.iter_mut().zip(board.blocks()) {
            *vector = u16x16::load_array_ref(self.simd, block);
        }
        vectors
    }

    #[inline(always)]
    pub(super) fn store(&self, vectors: &[u16x16<S>; N], board: &mut Board) {
        for (vector, block) in vectors.iter().zip(board.blocks_mut()) {
            vector.store_array(block);
        }
    }

    /// How many candidates one board has and the other has not.
    #[inline(always)]
    pub(super) fn count_differences(&self, first: &Board, second: &Board) -> u16 {
        let mut counts = self.splat(0);
        for (first, second) in self.load(first).into_iter().zip(self.load(second)) {
            counts += (first ^ second).count_ones();
        }
        counts.reduce_sum()
    }

    /// Narrows `board` until nothing more follows. `settled` is an earlier board of which that was true, or
    /// one without any candidates.
    #[inline(always)]
    pub(super) fn settle(&mut self, board: &mut Board, settled: &Board) -> Result<(), Halt<'a>> {
        let (model, mut seen, mut ringing) = (self.model, self.load(settled), Alarms::default());
        loop {
            self.work += model.cost;
            if self.work > WORK_BETWEEN_CHECKS {
                self.work = 0;
                self.watch.check().map_err(Halt::Stopped)?;
            }
            if !self.settle_peers(board, seen) {
                return Err(Halt::DeadEnd(&[]));
            } else if model.read.is_empty() {
                return Ok(());
            }
            let (now, mut changed) = (self.load(board), [0; 4]);
            for block in 0..N {
                changed[block / 4] |= now[block].simd_ne(seen[block]).to_bitmask() << (block % 4 * 16);
            }
            seen = now;
            for (word, alarms) in model.alarms[..16 * N].chunks(64).enumerate() {
                for cell in Ones(changed[word] & model.read.0[word]) {
                    for (ringing, alarms) in ringing.iter_mut().zip(&alarms[cell]) {
                        *ringing |= alarms;
                    }
                }
            }
            let Some(tier) = (0..TIERS).find(|tier| ringing[2 * tier] | ringing[2 * tier + 1] != 0) else {
                return Ok(());
            };
            let constraints = &model.tiers[tier];
            for half in 0..2 {
                for alarm in Ones(std::mem::take(&mut ringing[2 * tier + half])) {
                    let mut at = 64 * half + alarm;
                    while let Some(constraint) = constraints.get(at) {
                        let holds = match tier {
                            0 => distinct::house(board, &constraint.cells, model.all),
                            _ => self.narrow(constraint, board),
                        };
                        if !holds {
                            return Err(Halt::DeadEnd(&constraint.cells));
                        }
                        at += ALARMS;
                    }
                }
            }
        }
    }

    /// Takes each newly filled cell's digit from its peers, again and again; `false` if a cell runs empty.
    #[inline(always)]
    fn settle_peers(&self, board: &mut Board, mut before: [u16x16<S>; N]) -> bool {
        loop {
            if self.model.frame.is_boxed && !self.settle_boxes(board) {
                return false;
            } else if self.model.tied.is_empty() {
                return true;
            }
            let (mut now, mut filled, mut least) = (self.load(board), [0; 4], self.splat(!0));
            for block in 0..N {
                let is_new = self.is_single(now[block]) & now[block].simd_ne(before[block]);
                filled[block / 4] |= is_new.to_bitmask() << (block % 4 * 16);
                least = least.min(now[block]);
            }
            if least.simd_eq(0).any_true() {
                return false;
            }
            before = now;
            for (word, &cells) in filled.iter().enumerate().take(N.div_ceil(4)) {
                for bit in Ones(cells & self.model.tied.0[word]) {
                    let cell = (64 * word + bit) as u8;
                    let digit = self.splat(board[cell]);
                    for (now, peers) in now.iter_mut().zip(self.model.peers_of::<N>(cell)) {
                        *now &= !(digit & u16x16::load_array_ref(self.simd, peers));
                    }
                }
            }
            let mut changes = self.splat(0);
            for block in 0..N {
                changes |= now[block] ^ before[block];
            }
            if changes.simd_eq(0).all_true() {
                return true;
            }
            self.store(&now, board);
        }
    }

    #[inline(always)]
    pub(super) fn only_if(&self, mask: mask16x16<S>, sets: u16x16<S>) -> u16x16<S> {
        sets & self.simd.to_vector_mask16x16(mask).bitcast::<u16x16<S>>()
    }

    #[inline(always)]
    pub(super) fn is_single(&self, sets: u16x16<S>) -> mask16x16<S> {
        (sets & (sets - 1)).simd_eq(0)
    }

    /// Runs one propagator; `false` at a dead end. It may also leave a cell empty, and must bear to find one.
    #[inline(never)]
    fn narrow(&mut self, Constraint { cells, kind }: &Constraint, board: &mut Board) -> bool {
        let (side, all) = (self.model.side, self.model.all);
        self.simd.vectorize(
            #[inline(always)]
            || match kind {
                Kind::Among(digits) => {
                    board[cells[0]] &= digits;
                    true
                }
                Kind::House => distinct::house(board, cells, all),
                Kind::Pointing => self.point(board, cells, all),
                Kind::Distinct => self.distinct(board, cells),
                Kind::Cage(sets) => self.cage(board, cells, sets),
                Kind::Contains(digits) => self.contains(board, cells, digits),
                Kind::SameValues(size) => self.same_values(board, cells, *size),
                Kind::Sum(sum) => sum.narrow(board, cells),
                Kind::Chain(table) => table.narrow(board, cells),
                Kind::Between => lines::between(board, cells),
                Kind::Index(place) => lines::index(board, cells, *place),
                Kind::Sandwich(total) => lines::sandwich(board, cells, *total),
                Kind::XSum(total) => lines::x_sum(board, cells, *total),
                Kind::Skyscraper(visible) => lines::skyscraper(board, &cells[..side], *visible),
                Kind::Automaton(graph, lengths) => {
                    lines::automaton(board, cells, graph, lengths, &mut self.states)
                }
                Kind::Or(branches) => self.any_of(board, branches),
            },
        )
    }

    /// Keeps the candidates that some branch keeps.
    #[inline(always)]
    fn any_of(&mut self, board: &mut Board, branches: &[Vec<Constraint>]) -> bool {
        let (mut kept, mut is_possible) = ([self.splat(0); N], false);
        for branch in branches {
            let mut trial = *board;
            if branch.iter().all(|constraint| self.narrow(constraint, &mut trial)) {
                let (trial, mut least) = (self.load(&trial), self.splat(!0));
                for vector in trial {
                    least = least.min(vector);
                }
                if !least.simd_eq(0).any_true() {
                    is_possible = true;
                    for (kept, vector) in kept.iter_mut().zip(trial) {
                        *kept |= vector;
                    }
                }
            }
        }
        self.store(&kept, board);
        is_possible
    }
}
