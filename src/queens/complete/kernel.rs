//! The inner search, for up to 63 queens: always branch on the row or column with the fewest open squares.
//!
//! A state is an array of lanes, one for each row and one for each column, with a bit for each open square
//! in it. Each line has such an array of its own squares, so placing a queen clears four arrays from the
//! state, and the next branch is the minimum of the lanes' bit counts. Both compile to vector instructions.
//!
//! A lane that has its queen is all ones, so that it is never the minimum. The top bit stands for no
//! square: it marks such lanes, which is why a 64-bit lane serves only 63 queens.
//!
//! One step is a long chain of dependent instructions, so the search makes a batch of moves at each depth
//! before it goes down: the CPU overlaps them, and no branch depends on whether a move was a dead end.

use super::rest::Lines;
use crate::base::random::Random;
use crate::base::simd::{Level, dispatch};
use crate::queens::board::Ones;
use std::ops::{BitAnd, BitOr, Not};

pub(super) const MOST_QUEENS: usize = 63;
const BATCH: usize = 24;
const NODES_PER_RUN: usize = 2048;

pub(super) trait Kernel: Send {
    /// A rough guess at the search's nodes, from a few random descents (Knuth's method).
    fn estimate(&self) -> f64;

    /// Searches a little further and counts the solutions met; `None` if the search was over.
    ///
    /// Each solution is added to `keep` as the indices of its open squares. Their order is the same on any CPU.
    fn run(&mut self, keep: Option<&mut Vec<u16>>) -> Option<u64>;
}

/// A search in the narrowest lanes that will do, if any will.
pub(super) fn kernel(lines: &Lines, level: Level) -> Option<Box<dyn Kernel>> {
    match lines.left {
        ..16 => Some(Box::new(Search::<u16, 32>::new(lines, level))),
        16..32 => Some(Box::new(Search::<u32, 64>::new(lines, level))),
        32..=MOST_QUEENS => Some(Box::new(Search::<u64, 128>::new(lines, level))),
        _ => None,
    }
}

trait Lane:
    Copy + Ord + Send + Into<u64> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const BITS: usize;
    fn truncate(bits: u64) -> Self;
    /// All ones if the top bit is set, else 0.
    fn spread_top(self) -> Self;
    /// The number of ones, above the lane's own number.
    fn key(self, lane: usize) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const BITS: usize = <$lane>::BITS as usize;

            #[inline(always)]
            fn truncate(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn spread_top(self) -> Self {
                (self.cast_signed() >> (Self::BITS - 1)).cast_unsigned()
            }

            #[inline(always)]
            fn key(self, lane: usize) -> Self {
                (self.count_ones() as Self) << 8 | lane as Self
            }
        }
    )*};
}
lanes!(u16, u32, u64);

/// The rows' lanes, then from the middle on the columns'.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct State<L, const LANES: usize>([L; LANES]);

impl<L: Lane, const LANES: usize> State<L, LANES> {
    /// The lane with the fewest open squares.
    #[inline(always)]
    fn tightest(&self) -> usize {
        let mut least = !L::truncate(0);
        for lane in 0..LANES {
            least = least.min(self.0[lane].key(lane));
        }
        least.into() as usize % LANES
    }
}

struct Tables<L, const LANES: usize> {
    /// For each line, its squares. A row or column also has the top bit in its own lane.
    squares_of: Vec<State<L, LANES>>,
    /// For each spot (a bit of a lane), the square's four lines and its index.
    square_at: Vec<([u16; 4], u16)>,
}

impl<L: Lane, const LANES: usize> Tables<L, LANES> {
    /// Writes to `after` the state with a queen at `spot`, and returns its tightest lane.
    #[inline(always)]
    fn place(&self, before: &State<L, LANES>, spot: usize, after: &mut State<L, LANES>) -> usize {
        let ([a, b, c, d], _) = self.square_at[spot];
        let of = |line: u16| &self.squares_of[usize::from(line)].0;
        let (a, b, c, d) = (of(a), of(b), of(c), of(d));
        for lane in 0..LANES {
            let closed = a[lane] | b[lane] | c[lane] | d[lane];
            after.0[lane] = before.0[lane] & !closed | (before.0[lane] | closed).spread_top();
        }
        after.tightest()
    }
}

/// A queen to try at a spot, in one of a floor's states.
#[derive(Clone, Copy, Default)]
struct Move {
    state: u16,
    spot: u16,
}

/// One depth of the search. The first `waiting` moves are untried; the next ones made the states below.
struct Floor<L, const LANES: usize> {
    states: Vec<State<L, LANES>>,
    moves: Vec<Move>,
    waiting: usize,
}

impl<L: Lane, const LANES: usize> Floor<L, LANES> {
    fn new(states: Vec<State<L, LANES>>) -> Self {
        Floor { moves: vec![Move::default(); (states.len() + 1) * L::BITS], states, waiting: 0 }
    }

    /// Lists the moves of the first states: the open squares in the tightest lane of each.
    #[inline(always)]
    fn list_moves(&mut self, tightest: &[usize]) {
        // Most lanes have no more squares than this. Writing them blindly saves a branch that is hard to predict.
        const AT_ONCE: usize = 3;
        let mut waiting = 0;
        for (index, (state, &lane)) in self.states.iter().zip(tightest).enumerate() {
            let (mut squares, mut slot): (u64, _) = (state.0[lane % LANES].into(), waiting);
            waiting += squares.count_ones() as usize;
            loop {
                for entry in &mut self.moves[slot..slot + AT_ONCE] {
                    let spot = lane * L::BITS + squares.trailing_zeros() as usize;
                    *entry = Move { state: index as u16, spot: spot as u16 };
                    squares &= squares.wrapping_sub(1);
                }
                slot += AT_ONCE;
                if squares == 0 {
                    break;
                }
            }
        }
        self.waiting = waiting;
    }
}

struct Search<L, const LANES: usize> {
    level: Level,
    left: usize,
    tables: Tables<L, LANES>,
    /// Added as the search first reaches them.
    floors: Vec<Floor<L, LANES>>,
    depth: usize,
}

impl<L: Lane, const LANES: usize> Search<L, LANES> {
    fn new(lines: &Lines, level: Level) -> Self {
        let (left, zero) = (lines.left, L::truncate(0));
        let mut root = State([!zero; LANES]);
        let mut squares_of = vec![State([zero; LANES]); lines.names.len()];
        let mut square_at = vec![([0; 4], 0); LANES * L::BITS];
        // A tie goes to the lower lane, so the narrower lines get those.
        let (breadths, mut lane_of) = (lines.breadths(), [0; LANES]);
        for (kind, first_lane) in [(0..left, 0), (left..2 * left, L::BITS)] {
            let mut order: Vec<usize> = kind.collect();
            order.sort_by(|&a, &b| breadths[a].total_cmp(&breadths[b]));
            for (lane, line) in (first_lane..).zip(order) {
                lane_of[line] = lane;
                root.0[lane] = zero;
                squares_of[line].0[lane] = L::truncate(1 << (L::BITS - 1));
            }
        }
        for (index, &through) in (0..).zip(&lines.through) {
            let [row, column] = [0, 1].map(|kind| lane_of[usize::from(through[kind])]);
            for (lane, bit) in [(row, column - L::BITS), (column, row)] {
                let add_to =
                    |state: &mut State<L, LANES>| state.0[lane] = state.0[lane] | L::truncate(1 << bit);
                add_to(&mut root);
                through.iter().for_each(|&line| add_to(&mut squares_of[usize::from(line)]));
                square_at[lane * L::BITS + bit] = (through, index);
            }
        }
        let mut top = Floor::new(vec![root]);
        match left {
            0 => top.waiting = 1, // The empty solution.
            _ => top.list_moves(&[root.tightest()]),
        }
        Search { level, left, tables: Tables { squares_of, square_at }, floors: vec![top], depth: 0 }
    }

    /// Goes up to the deepest floor that has a move waiting, if any has.
    #[inline(always)]
    fn backtrack(&mut self) -> Option<()> {
        while self.floors[self.depth].waiting == 0 {
            self.depth = self.depth.checked_sub(1)?;
        }
        Some(())
    }

    #[inline(always)]
    fn search(&mut self, mut keep: Option<&mut Vec<u16>>) -> u64 {
        let (mut nodes, mut solutions, mut tightest) = (0, 0, [0; BATCH]);
        while nodes < NODES_PER_RUN && self.backtrack().is_some() {
            let end = self.floors[self.depth].waiting;
            let batch = end.saturating_sub(BATCH)..end;
            self.floors[self.depth].waiting = batch.start;
            nodes += batch.len();
            if self.depth + 1 >= self.left {
                solutions += batch.len() as u64;
                if let Some(keep) = &mut keep {
                    batch.for_each(|last| self.trace(last, keep));
                }
                continue;
            }
            if self.depth + 1 == self.floors.len() {
                self.floors.push(Floor::new(vec![self.floors[0].states[0]; BATCH]));
            }
            let [floor, below, ..] = &mut self.floors[self.depth..] else {
                unreachable!("it was just added")
            };
            let moves = &floor.moves[batch];
            for ((next, after), lane) in moves.iter().zip(&mut below.states).zip(&mut tightest) {
                *lane = self.tables.place(&floor.states[usize::from(next.state)], next.spot.into(), after);
            }
            below.list_moves(&tightest[..moves.len()]);
            self.depth += 1;
        }
        solutions
    }

    /// Adds to `squares` those of the solution that ends with this move of the last floor.
    fn trace(&self, mut index: usize, squares: &mut Vec<u16>) {
        squares.extend((0..self.left).rev().map(|depth| {
            let made = self.floors[depth].moves[index];
            index = self.floors[depth.saturating_sub(1)].waiting + usize::from(made.state);
            self.tables.square_at[usize::from(made.spot)].1
        }));
    }

    /// The nodes that the tree would have if every path branched like one random path.
    #[inline(always)]
    fn descend(&self, random: &mut Random) -> f64 {
        let mut state = self.floors[0].states[0];
        let (mut lane, mut width, mut nodes) = (state.tightest(), 1.0, 1.0);
        for _ in 0..self.left {
            let squares: u64 = state.0[lane].into();
            let count = squares.count_ones();
            let Some(bit) = Ones(squares).nth(random.below(count.max(1) as usize)) else { break };
            width *= f64::from(count);
            nodes += width;
            let before = state;
            lane = self.tables.place(&before, lane * L::BITS + bit, &mut state);
        }
        nodes
    }
}

impl<L: Lane, const LANES: usize> Kernel for Search<L, LANES> {
    fn estimate(&self) -> f64 {
        const DESCENTS: u32 = 12;
        let mut random = Random::new(0);
        let nodes: f64 = (0..DESCENTS).map(|_| dispatch!(self.level, _ => self.descend(&mut random))).sum();
        nodes / f64::from(DESCENTS)
    }

    fn run(&mut self, keep: Option<&mut Vec<u16>>) -> Option<u64> {
        self.backtrack()?;
        Some(dispatch!(self.level, _ => self.search(keep)))
    }
}
