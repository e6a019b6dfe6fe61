//! Algorithm X on a problem of any size, in memory that is linear in its entries.

use super::Tuning;
use super::lanes::{Matrix, Stack};
use super::memo::{Key, Tab};
use super::order::Order;
use super::scarcest::Scarcest;
use super::strand::Worker;
use crate::cover::Cover;
use crate::cover::partial::{Move, Partial};
use crate::cover::problem::Bounds;
use std::sync::Arc;

/// Cycles to remove or restore an entry; to restate one in a matrix; and for the rest of a matrix.
const ENTRY_COST: u64 = 12;
const MATRIX_ENTRY_COST: u64 = 60;
const MATRIX_COST: u64 = 50_000;
/// No matrix has more items.
const MOST_OPEN: usize = 4096;
/// Puts the items that need nothing after the others.
const IS_CONTENT: u32 = 1 << 31;

pub(super) struct Walker {
    state: State,
    frames: Vec<Frame>,
    work: u64,
    /// A node with more live options is taken not to fit in a matrix.
    most_live: usize,
    patience: u64,
    look_ups: u64,
    hits: u64,
    restarts: u64,
}

/// A node that branches.
struct Frame {
    /// How many moves lead to it.
    height: usize,
    /// The next is last. `None` is the node itself, before it is looked at.
    untried: Vec<Option<Move>>,
    tab: Tab,
    /// Of the whole search, for each child.
    share: f32,
    live: usize,
    open: usize,
    /// The walker's `work` when it came here.
    began: u64,
}

/// A partial solution, with its scarcest item and its key kept up to date.
#[derive(Clone)]
struct State {
    partial: Partial,
    order: Order,
    /// For each primary item, its place in `order`.
    places: Arc<[u32]>,
    scarcest: Scarcest,
    /// A sum of hashes: one for each option that is out, and one for each use of an item with bounds.
    key: u128,
    live: usize,
    /// The options that are being looked at.
    changed: Vec<u32>,
}

impl State {
    fn new(partial: Partial, order: Order) -> State {
        let (items, live) = (partial.cover.bounds().len(), partial.cover.option_count());
        let mut places = vec![u32::MAX; items];
        (0..).zip(&*order.items).for_each(|(place, &item)| places[item as usize] = place);
        let (scarcest, places) = (Scarcest::new(order.items.len()), places.into());
        let mut state = State { partial, order, places, scarcest, key: 0, live, changed: Vec::new() };
        (0..items).for_each(|item| state.rank(item));
        state
    }

    #[inline]
    fn rank(&mut self, item: usize) {
        if self.places[item] != u32::MAX {
            let last = |wanted: Bounds| if wanted.least == 0 { IS_CONTENT } else { 0 };
            let ways = self.partial.ways(item).zip(self.partial.wanted(item));
            self.scarcest.set(self.places[item], ways.map(|(ways, wanted)| ways | last(wanted)));
        }
    }

    /// Makes a move, and returns the work.
    fn make(&mut self, chosen: Move) -> u64 {
        self.partial.make(chosen);
        self.key = self.key.wrapping_add(self.note_latest_move());
        self.live -= self.changed.len();
        self.rank_changed()
    }

    fn undo_to(&mut self, height: usize) -> u64 {
        let mut work = 0;
        while self.partial.moves().len() > height {
            self.key = self.key.wrapping_sub(self.note_latest_move());
            self.live += self.changed.len();
            self.partial.undo();
            work += self.rank_changed();
        }
        work
    }

    /// Fills `changed`, and returns the move's part of the key.
    fn note_latest_move(&mut self) -> u128 {
        let cover = &self.partial.cover;
        self.changed.clear();
        self.changed.extend(self.partial.removed());
        let taken = match self.partial.moves().next_back() {
            Some(Move::Take(option)) => &cover.options()[option],
            _ => &[],
        };
        let is_counted =
            |&item: &u32| cover.bounds()[item as usize].is_some_and(|bounds| bounds != Bounds::ONCE);
        let uses = taken.iter().map(|entry| entry.item).filter(is_counted).map(|item| (1, item));
        let parts = self.changed.iter().map(|&option| (2, option)).chain(uses);
        parts.fold(0, |sum, (kind, number)| Key::new(kind).with(number.into()).bits().wrapping_add(sum))
    }

    fn rank_changed(&mut self) -> u64 {
        let mut entries = 4;
        for at in 0..self.changed.len() {
            let option = self.changed[at] as usize;
            let len = self.partial.cover.options()[option].len();
            (0..len).for_each(|at| self.rank(self.partial.cover.options()[option][at].item as usize));
            entries += len as u64;
        }
        ENTRY_COST * entries
    }

    /// The open item with the fewest ways, and those.
    fn scarcest(&self) -> Option<(usize, u32)> {
        let item = self.order.items[self.scarcest.first()?] as usize;
        Some((item, self.partial.ways(item)?))
    }
}

impl Walker {
    pub(super) fn new(cover: &Cover, tuning: Tuning) -> Walker {
        let root = Partial::new(cover);
        let order = Order::new(&root);
        Walker::at(State::new(root, order), tuning)
    }

    /// A new start of the whole search, with these items first and the options in another order. There is none
    /// for a small or swept problem, or if it would cost much beside the `work` so far.
    pub(super) fn restarted(&self, leaders: Vec<u32>, work: u64, tuning: Tuning) -> Option<Walker> {
        let State { partial, order, .. } = &self.state;
        let is_cheap = 4 * ENTRY_COST * partial.cover.options().total() as u64 <= work;
        (is_cheap && !order.is_swept && order.items.len() >= tuning.fewest_to_restart).then(|| {
            let mut root = partial.clone();
            root.follow(&[]);
            Walker {
                restarts: self.restarts + 1,
                ..Walker::at(State::new(root, order.led_by(leaders)), tuning)
            }
        })
    }

    fn at(state: State, tuning: Tuning) -> Walker {
        let (most_live, patience) = (tuning.most_options, tuning.patience);
        let mut walker = Walker {
            state,
            frames: Vec::new(),
            work: 0,
            most_live,
            patience,
            look_ups: 0,
            hits: 0,
            restarts: 0,
        };
        walker.go_to(&[], Tab::default());
        walker
    }

    /// A copy with nothing to do.
    pub(super) fn idle(&self) -> Walker {
        Walker { state: self.state.clone(), frames: Vec::new(), ..*self }
    }

    /// Gives up what is left, for the subtree that these moves from the root lead to.
    pub(super) fn go_to(&mut self, moves: &[Move], tab: Tab) {
        let shared = self.state.partial.moves().zip(moves).take_while(|(made, next)| made == *next).count();
        self.state.undo_to(shared);
        moves[shared..].iter().for_each(|&next| _ = self.state.make(next));
        self.frames.clear();
        self.push(vec![None], tab, 1.0);
    }

    fn push(&mut self, untried: Vec<Option<Move>>, tab: Tab, share: f32) {
        let State { partial, scarcest, live, .. } = &self.state;
        let (height, share) = (partial.moves().len(), share / untried.len() as f32);
        self.frames.push(Frame {
            height,
            untried,
            tab,
            share,
            live: *live,
            open: scarcest.open,
            began: self.work,
        });
    }

    pub(super) fn is_done(&self) -> bool {
        self.frames.is_empty()
    }

    /// Roughly what a copy takes, with the matrix that it may make.
    pub(super) fn bytes(&self) -> usize {
        let cover = &self.state.partial.cover;
        16 * cover.option_count() + 64 * cover.bounds().len() + (32 * cover.options().total()).min(32 << 20)
    }

    /// Takes one step, and returns the work. It may hand over the rest of a subtree.
    pub(super) fn step(&mut self, worker: &mut Worker) -> (u64, Option<Stack>) {
        let (before, stack) = (self.work, self.hand_over(worker));
        if stack.is_none() {
            self.advance(worker);
        }
        (self.work - before, stack)
    }

    fn advance(&mut self, worker: &mut Worker) {
        self.work += 10 * ENTRY_COST;
        let Some(mut frame) = self.frames.pop() else { return };
        let Some(next) = frame.untried.pop() else { return worker.books.settle(frame.tab, 0) };
        self.work += self.state.undo_to(frame.height);
        self.work += next.map_or(0, |next| self.state.make(next));
        let (above, share) = (frame.tab.clone(), frame.share);
        // A frame that has no more to try is kept only as the root of a subtree that could be handed over.
        match frame.untried.is_empty() && next.is_none() {
            true => worker.books.settle(frame.tab, 0),
            false => self.frames.push(frame),
        }

        let mut solutions = 0;
        match self.state.scarcest() {
            None => {
                solutions = 1;
                self.work +=
                    worker.note(|| self.state.partial.taken().into_iter().map(|option| option as u32));
            }
            Some((_, 0)) => {}
            Some((item, 1)) => {
                let only = self.state.partial.live_column(item).next().map(Move::Take);
                self.work += only.map_or(0, |only| self.state.make(only));
                return self.push(vec![None], above, share);
            }
            Some((item, _)) => {
                self.look_ups += 1;
                if let Some(tab) = worker.books.look_up(Key::from(self.state.key), &above) {
                    let partial = &self.state.partial;
                    let moves =
                        partial.branches(item).into_iter().filter(|next| partial.is_live(next.option()));
                    let mut untried: Vec<_> = moves.rev().map(Some).collect();
                    if self.restarts > 0 {
                        let turn =
                            Key::new(self.restarts).with(self.state.key).bits() as u64 % untried.len() as u64;
                        untried.rotate_left(turn as usize);
                    }
                    self.push(untried, tab, share);
                    return worker.books.settle(above, 0);
                }
                self.hits += 1;
            }
        }
        worker.done += f64::from(share);
        worker.books.settle(above, solutions);
    }

    /// Restates the largest subtree that fits, once it has taken as long as that will.
    fn hand_over(&mut self, worker: &mut Worker) -> Option<Stack> {
        let first =
            self.frames.partition_point(|frame| frame.live > self.most_live || frame.open > MOST_OPEN);
        let (frame, options) = (self.frames.get(first)?, self.state.partial.cover.options());
        let entries = (frame.live * options.total().div_ceil(options.len().max(1))) as u64;
        let cost =
            MATRIX_COST + MATRIX_ENTRY_COST * entries + (options.len() + self.state.places.len()) as u64;
        // A matrix has keys of its own, so below the top it would hide repeats that are being found.
        let is_repeating = first > 0 && 16 * self.hits > self.look_ups;
        if self.work - frame.began < self.patience.saturating_mul(cost) || is_repeating {
            return None;
        }

        self.work += cost;
        let (height, live) = (frame.height, frame.live);
        let path: Vec<Move> = self.state.partial.moves().skip(height).collect();
        self.state.undo_to(height);
        let Some(matrix) = Matrix::new(&self.state.partial, &self.state.order, worker.found.is_some()) else {
            path.into_iter().for_each(|made| _ = self.state.make(made));
            self.most_live = live * 2 / 3;
            self.frames[first..].iter_mut().for_each(|frame| frame.began = self.work);
            return None;
        };
        let mut stack = Stack::new(Arc::new(matrix));
        for (depth, frame) in self.frames.drain(first..).enumerate() {
            let moves =
                frame.untried.iter().map(|&next| path[..frame.height - height].iter().copied().chain(next));
            stack.push(moves, frame.tab, depth, frame.share);
        }
        Some(stack)
    }

    /// The matrix of the whole problem, if it fits.
    pub(super) fn matrix(&self) -> Option<Matrix> {
        let State { partial, order, scarcest, live, .. } = &self.state;
        let may_fit = scarcest.open <= MOST_OPEN && *live <= self.most_live;
        may_fit.then(|| Matrix::new(partial, order, false))?
    }

    /// Gives away half of what is left of the highest node that has any. It keeps some work, unless `is_busy`.
    pub(super) fn split(&mut self, is_busy: bool) -> Option<Walker> {
        let highest = self.frames.iter().position(|frame| !frame.untried.is_empty())?;
        let is_all = self.frames[highest + 1..].iter().all(|frame| frame.untried.is_empty());
        let frame = &mut self.frames[highest];
        if is_all && !is_busy && frame.untried.len() == 1 {
            return None;
        }
        let untried = frame.untried.drain(..frame.untried.len().div_ceil(2)).collect();
        let frames = vec![Frame { untried, tab: frame.tab.clone(), ..*frame }];
        Some(Walker { frames, ..self.idle() })
    }
}
