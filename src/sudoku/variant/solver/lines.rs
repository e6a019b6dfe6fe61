//! Propagators that read a line of cells in order.

use super::super::automaton::Graph;
use super::super::{MAX_SIDE, Relation};
use super::sets::{Board, Digits, Ones, above, below, combinations, if_single, lowest, only, up_to};

/// A relation, arranged to give at once all the digits that may follow any of a set, or come before one.
pub(super) struct Table {
    after: Unions,
    before: Unions,
}

/// For each subset of six digits, and of the next six and the last four, the union of the digits' sets.
struct Unions([[Digits; 64]; 3]);

impl Unions {
    fn new(sets: &[Digits]) -> Unions {
        let mut unions = [[0; 64]; 3];
        for (unions, sets) in unions.iter_mut().zip(sets.chunks(6)) {
            for (bit, set) in sets.iter().enumerate() {
                let (without, with) = unions.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | set);
            }
        }
        Unions(unions)
    }

    #[inline(always)]
    fn of(&self, digits: Digits) -> Digits {
        let digits = usize::from(digits);
        self.0[0][digits & 63] | self.0[1][digits >> 6 & 63] | self.0[2][digits >> 12]
    }
}

impl Table {
    pub(super) fn new(relation: &Relation, side: usize) -> Table {
        let (after, mut before) = (&relation.followers[..side], [0; MAX_SIDE]);
        for (first, &followers) in after.iter().enumerate() {
            Ones(followers.into()).for_each(|second| before[second] |= 1 << first);
        }
        Table { after: Unions::new(after), before: Unions::new(&before[..side]) }
    }

    #[inline(always)]
    pub(super) fn narrow(&self, board: &mut Board, line: &[u8]) -> bool {
        let mut digits = board[line[0]];
        for &cell in &line[1..] {
            digits = board[cell] & self.after.of(digits);
            board[cell] = digits;
        }
        for &cell in line.iter().rev().skip(1) {
            digits = board[cell] & self.before.of(digits);
            board[cell] = digits;
        }
        digits != 0
    }
}

#[inline(always)]
pub(super) fn between(board: &mut Board, line: &[u8]) -> bool {
    let &[first, ref inner @ .., last] = line else { return true };
    let (mut under_all, mut over_all) = (!0, !0);
    for &cell in inner {
        (under_all, over_all) = (under_all & below(board[cell]), over_all & above(board[cell]));
    }
    let (mut inside, mut ends) = (0, [0; 2]);
    for (way, [low, high]) in [[first, last], [last, first]].into_iter().enumerate() {
        let (low, high) = (board[low] & under_all, board[high] & over_all);
        if above(low) & below(high) != 0 {
            inside |= above(low) & below(high);
            ends[way] |= low;
            ends[1 - way] |= high;
        }
    }
    inner.iter().for_each(|&cell| board[cell] &= inside);
    board[first] &= ends[0];
    board[last] &= ends[1];
    inside != 0
}

#[inline(always)]
pub(super) fn index(board: &mut Board, house: &[u8], place: usize) -> bool {
    let (pointer, digit, mut places) = (board[house[place]], 1 << place, 0);
    for (at, &cell) in house.iter().enumerate() {
        places |= Digits::from(board[cell] & digit != 0) << at;
        board[cell] &= if pointer >> at & 1 == 1 { !0 } else { !digit };
    }
    board[house[place]] &= places;
    board[house[place]] != 0
}

/// A house whose cells are split by a clue, in one of several ways, into a cage and the rest.
struct Splits<'a> {
    house: &'a [u8],
    /// For each place, the candidates that some way has kept.
    kept: [Digits; MAX_SIDE],
}

impl Splits<'_> {
    /// Adds the way in which the places in `cage` have the total, and the `fixed` digits stand elsewhere.
    #[inline(always)]
    fn try_way(&mut self, board: &Board, cage: Digits, total: i64, fixed: &[(usize, Digits)]) -> bool {
        let side = self.house.len();
        let taken = fixed.iter().fold(0, |taken, &(_, digits)| taken | digits);
        let rest = fixed.iter().fold(up_to(side) & !cage, |rest, &(place, _)| rest & !(1 << place));
        let survey = |places: Digits| {
            let sets = Ones(places.into()).map(|place| board[self.house[place]]);
            sets.fold((0, 0), |(any, placed), set| (any | set, placed | if_single(set)))
        };
        let ((in_cage, placed_in_cage), (in_rest, placed_in_rest)) = (survey(cage), survey(rest));
        let banned = !in_cage | placed_in_rest | taken;
        let needed = placed_in_cage | up_to(side) & !in_rest & !taken;
        let (mut inside, mut outside, mut is_possible) = (0, 0, false);
        for &set in combinations(side, cage.count_ones() as usize, total).as_flattened() {
            let fits = set & banned | needed & !set == 0;
            inside |= if fits { set } else { 0 };
            outside |= if fits { !set & !taken } else { 0 };
            is_possible |= fits;
        }
        let allowed = |place: usize| if cage >> place & 1 == 1 { inside } else { outside };
        let places = || Ones((cage | rest).into());
        is_possible = is_possible && places().all(|place| board[self.house[place]] & allowed(place) != 0);
        if is_possible {
            places().for_each(|place| self.kept[place] |= allowed(place));
            fixed.iter().for_each(|&(place, digits)| self.kept[place] |= digits);
        }
        is_possible
    }

    #[inline(always)]
    fn finish(&self, board: &mut Board) -> bool {
        self.house.iter().zip(self.kept).for_each(|(&cell, kept)| board[cell] &= kept);
        self.kept[0] != 0
    }
}

#[inline(always)]
pub(super) fn sandwich(board: &mut Board, house: &[u8], total: i64) -> bool {
    let (mut splits, crusts) = (Splits { house, kept: [0; MAX_SIDE] }, [1, only(house.len())]);
    let places =
        crusts.map(|crust| (0..house.len()).map(|at| u64::from(board[house[at]] & crust != 0) << at).sum());
    let [lows, highs]: [u64; 2] = places;
    // The fewest and the most digits that can have the total.
    let side = house.len() as i64;
    let fits = |size: i64| (size * (size + 3) / 2..=size * (2 * side - 1 - size) / 2).contains(&total);
    for size in (0..house.len() - 1).filter(|&size| fits(size as i64)) {
        let (rising, falling) = (lows & highs >> (size + 1), highs & lows >> (size + 1));
        for start in Ones(rising | falling) {
            let ways = [rising, falling].map(|starts| Digits::from(starts >> start & 1 == 1));
            let first = ways[0] * crusts[0] + ways[1] * crusts[1];
            let last = ways[0] * crusts[1] + ways[1] * crusts[0];
            splits.try_way(
                board,
                up_to(size) << (start + 1),
                total,
                &[(start, first), (start + size + 1, last)],
            );
        }
    }
    splits.finish(board)
}

#[inline(always)]
pub(super) fn x_sum(board: &mut Board, house: &[u8], total: i64) -> bool {
    let mut splits = Splits { house, kept: [0; MAX_SIDE] };
    for x in Ones(board[house[0]].into()).map(|bit| bit + 1) {
        splits.try_way(board, up_to(x) - 1, total - x as i64, &[(0, only(x))]);
    }
    splits.finish(board)
}

/// Follows, for each number of visible cells so far, the heights that the tallest of them may have.
#[inline(always)]
pub(super) fn skyscraper(board: &mut Board, house: &[u8], visible: usize) -> bool {
    let side = house.len();
    if !(1..=side).contains(&visible) {
        return false;
    }
    let mut tallest = [[0; MAX_SIDE + 2]; MAX_SIDE];
    tallest[0][1] = board[house[0]];
    for at in 1..side {
        let (own, before) = (board[house[at]], tallest[at - 1]);
        for seen in 1..=visible {
            tallest[at][seen] = before[seen] & above(own) | own & above(before[seen - 1]);
        }
    }
    let mut wanted = [0; MAX_SIDE + 2];
    wanted[visible] = tallest[side - 1][visible] & only(side);
    for at in (1..side).rev() {
        let (own, before, mut kept) = (board[house[at]], tallest[at - 1], 0);
        for seen in 1..=visible {
            let hiding = before[seen] & wanted[seen] & above(lowest(own));
            let rising = own & wanted[seen + 1] & above(before[seen]);
            kept |= below(hiding) | rising;
            wanted[seen] = hiding | before[seen] & below(rising);
        }
        board[house[at]] &= kept;
    }
    board[house[0]] &= wanted[1];
    wanted[1] != 0
}

/// Finds the states that the line can reach at each place, then walks back along those that lead to the end.
pub(super) fn automaton(
    board: &mut Board,
    cells: &[u8],
    graph: &Graph,
    lengths: &[usize],
    states: &mut Vec<u64>,
) -> bool {
    // The input: a cell, or `None` between two lines.
    let (mut input, mut rest) = (Vec::with_capacity(cells.len() + lengths.len()), cells.iter());
    for &length in lengths {
        input.extend(rest.by_ref().take(length).map(|&cell| Some(cell)).chain([None]));
    }
    input.pop();
    let symbols = |board: &Board, cell: Option<u8>| cell.map_or(1, |cell| u32::from(board[cell]) << 1);
    let words = graph.edges.len().div_ceil(64);
    states.clear();
    states.resize((input.len() + 2) * words, 0);
    let add = |set: &mut [u64], state: u16, is_in: bool| {
        set[usize::from(state / 64)] |= u64::from(is_in) << (state % 64)
    };
    graph.starts.iter().for_each(|&state| add(states, state, true));
    for (at, &cell) in input.iter().enumerate() {
        let ((reached, next), symbols) = (states[at * words..].split_at_mut(words), symbols(board, cell));
        for (&reached, edges) in reached.iter().zip(graph.edges.chunks(64)) {
            for &(to, on) in Ones(reached).flat_map(|state| &edges[state]) {
                add(next, to, on & symbols != 0);
            }
        }
    }
    let (last, accepting) = states[input.len() * words..].split_at_mut(words);
    graph.accepting.iter().for_each(|&state| add(accepting, state, true));
    last.iter_mut().zip(accepting).for_each(|(last, accepting)| *last &= *accepting);
    for (at, &cell) in input.iter().enumerate().rev() {
        let ((reached, next), symbols) = (states[at * words..].split_at_mut(words), symbols(board, cell));
        let mut kept = 0;
        for (reached, edges) in reached.iter_mut().zip(graph.edges.chunks(64)) {
            for state in Ones(*reached) {
                let leads_on = |to: u16| (next[usize::from(to / 64)] >> (to % 64) & 1) as u32;
                let useful =
                    symbols & edges[state].iter().fold(0, |useful, &(to, on)| useful | (on * leads_on(to)));
                *reached &= !(u64::from(useful == 0) << state);
                kept |= useful;
            }
        }
        if let Some(cell) = cell {
            board[cell] = (kept >> 1) as Digits;
        }
    }
    states[..words].iter().any(|&starts| starts != 0)
}
