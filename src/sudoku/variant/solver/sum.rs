//! The propagator for a weighted sum: exact for up to three open cells, and by bounds for more.

use super::sets::{Board, CellSet, Digits, Ones, is_single, lowest, total};

/// Cells, each multiplied by its weight, have a total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    pub(super) terms: Vec<(u8, i32)>,
    pub(super) total: i64,
}

impl Equation {
    /// The cells of `plus` total `total` more than those of `minus`.
    pub(super) fn new(
        plus: impl IntoIterator<Item = u8>,
        minus: impl IntoIterator<Item = u8>,
        total: i64,
    ) -> Self {
        let terms = plus.into_iter().map(|cell| (cell, 1)).chain(minus.into_iter().map(|cell| (cell, -1)));
        Equation { terms: terms.collect(), total }
    }

    /// Names each cell once, in order, and the first with a positive weight.
    pub(super) fn tidy(&mut self) {
        self.terms.sort_unstable();
        self.terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        self.terms.retain(|term| term.1 != 0);
        if self.terms.first().is_some_and(|term| term.1 < 0) {
            self.terms.iter_mut().for_each(|term| term.1 = -term.1);
            self.total = -self.total;
        }
    }
}

/// Successive cells of a sum that have one weight, and must differ.
struct Group {
    weight: i32,
    len: usize,
}

pub(super) struct Sum {
    groups: Vec<Group>,
    total: i64,
    /// If every weight is 1 or -1 and there are at most 64 cells: for each, the places of its peers.
    peers: Vec<u64>,
    /// In that case, the places of the cells that are subtracted.
    negative: u64,
}

/// A set of digits, upside down: `d` becomes `17 - d`.
#[inline(always)]
fn mirror(digits: Digits) -> Digits {
    const OF_BYTE: [u8; 256] = {
        let (mut mirrors, mut byte) = ([0; 256], 0);
        while byte < 256 {
            mirrors[byte] = (byte as u8).reverse_bits();
            byte += 1;
        }
        mirrors
    };
    Digits::from(OF_BYTE[usize::from(digits & 255)]) << 8 | Digits::from(OF_BYTE[usize::from(digits >> 8)])
}

/// The digits that make up `sum` with one of a set, given its mirror.
#[inline(always)]
fn partners(mirrored: Digits, sum: i64) -> Digits {
    ((u64::from(mirrored) << sum.clamp(0, 40)) >> 17) as Digits
}

/// The digit that is half of `sum`, if any.
#[inline(always)]
fn half(sum: i64) -> Digits {
    if sum & 1 == 0 { ((1u64 << (sum / 2).clamp(0, 40)) >> 1) as Digits } else { 0 }
}

impl Sum {
    /// The sum for a tidy equation that is divided into these groups, and its cells in their order.
    pub(super) fn new(equation: &Equation, groups: &[(i32, CellSet)], peers: &[CellSet]) -> (Sum, Vec<u8>) {
        let mut cells = Vec::with_capacity(equation.terms.len());
        groups.iter().for_each(|(_, members)| cells.extend(members.iter()));
        let groups =
            Vec::from_iter(groups.iter().map(|&(weight, members)| Group { weight, len: members.len() }));
        let mut sum = Sum { groups, total: equation.total, peers: Vec::new(), negative: 0 };
        if cells.len() <= 64 && sum.groups.iter().all(|group| group.weight.abs() == 1) {
            let places = |set: CellSet| (0..cells.len()).map(|at| u64::from(set.has(cells[at])) << at).sum();
            sum.negative =
                places(equation.terms.iter().filter(|term| term.1 < 0).map(|term| term.0).collect());
            sum.peers = cells.iter().map(|&cell| places(peers[usize::from(cell)])).collect();
        }
        (sum, cells)
    }

    #[inline(always)]
    pub(super) fn narrow(&self, board: &mut Board, cells: &[u8]) -> bool {
        if !self.peers.is_empty() {
            // A subtracted digit is taken as its mirror, less 17.
            let (mut open, mut rest) = (0u64, self.total + 17 * i64::from(self.negative.count_ones()));
            for (at, &cell) in cells.iter().enumerate() {
                let digit = i64::from(board[cell].trailing_zeros() + 1);
                let digit = if self.negative >> at & 1 == 1 { 17 - digit } else { digit };
                rest -= if is_single(board[cell]) { digit } else { 0 };
                open |= u64::from(!is_single(board[cell])) << at;
            }
            if open.count_ones() <= 3 {
                return self.narrow_exactly(board, cells, open, rest);
            }
        }
        self.narrow_by_bounds(board, cells)
    }

    /// The open cells, mirrored if they are subtracted, must total `rest`.
    #[inline(always)]
    fn narrow_exactly(&self, board: &mut Board, cells: &[u8], open: u64, rest: i64) -> bool {
        let turn = |at: usize, digits| if self.negative >> at & 1 == 1 { mirror(digits) } else { digits };
        // All ones if the two cannot be equal after turning.
        let differ = |a: usize, b: usize| {
            let is_alike = (self.negative >> a ^ self.negative >> b) & 1 == 0;
            Digits::from(is_alike && self.peers[a] >> b & 1 == 1).wrapping_neg()
        };
        let mut open = Ones(open);
        let Some(a) = open.next() else { return rest == 0 };
        let Some(b) = open.next() else {
            board[cells[a]] &= turn(a, half(2 * rest));
            return board[cells[a]] != 0;
        };
        let (first, second) = (turn(a, board[cells[a]]), turn(b, board[cells[b]]));
        let (mirrored, pair_differs) = (mirror(second), differ(a, b));
        let (mut kept_a, mut kept_b, mut kept_c) = (0, 0, 0);
        if let Some(c) = open.next() {
            let (a_differs, b_differs) = (differ(a, c), differ(b, c));
            let first_mirrored = mirror(first);
            for bit in Ones(turn(c, board[cells[c]]).into()) {
                let (rest, own, own_mirror) = (rest - 1 - bit as i64, 1 << bit, 0x8000 >> bit);
                let twins = half(rest) & pair_differs;
                let firsts =
                    first & !(own & a_differs) & partners(mirrored & !(own_mirror & b_differs), rest);
                kept_a |= firsts & !twins;
                kept_b |= second
                    & !(own & b_differs | twins)
                    & partners(first_mirrored & !(own_mirror & a_differs), rest);
                kept_c |= if firsts & !twins == 0 { 0 } else { own };
            }
            board[cells[c]] = turn(c, kept_c);
        } else {
            kept_a = first & partners(mirrored, rest) & !(half(rest) & pair_differs);
            kept_b = partners(mirror(kept_a), rest);
        }
        (board[cells[a]], board[cells[b]]) = (turn(a, kept_a), turn(b, kept_b));
        kept_a != 0
    }

    /// A group's least total comes of giving each cell the lowest digit that is free, from its own lowest up.
    /// A cell can rise no further above its run of such digits than the sum has to spare. Likewise downward.
    #[inline(always)]
    fn narrow_by_bounds(&self, board: &mut Board, cells: &[u8]) -> bool {
        let (mut least, mut most, mut rest) = (0, 0, cells);
        for group in &self.groups {
            let (members, later) = rest.split_at(group.len);
            rest = later;
            let Some([low, high]) = extremes(board, members) else { return false };
            let ends = [total(low as Digits), 17 * group.len as i32 - total(high as Digits)];
            let [a, b] =
                [i64::from(ends[0]) * i64::from(group.weight), i64::from(ends[1]) * i64::from(group.weight)];
            (least, most) = (least + a.min(b), most + a.max(b));
        }
        let (up, down) = (self.total - least, most - self.total);
        if up < 0 || down < 0 {
            return false;
        }
        rest = cells;
        for group in &self.groups {
            let (members, later) = rest.split_at(group.len);
            rest = later;
            let (mut up, mut down) = if group.weight > 0 { (up, down) } else { (down, up) };
            if let weight @ 2.. = i64::from(group.weight.abs()) {
                (up, down) = (up / weight, down / weight);
            }
            if up.min(down) >= 15 {
                continue;
            }
            let Some([low, high]) = extremes(board, members) else { return false };
            for &cell in members {
                let [own_low, own_high] = ends(board[cell]);
                let reach = |taken: u32, own: u32, spare: i64| {
                    (((taken + own) & !taken) << spare.min(15)).wrapping_sub(1) as Digits
                };
                board[cell] &= reach(low, own_low, up) & mirror(reach(high, own_high, down));
            }
        }
        true
    }
}

/// A set's lowest digit, and the mirror of its highest.
#[inline(always)]
fn ends(digits: Digits) -> [u32; 2] {
    [lowest(digits).into(), 1 << digits.leading_zeros()]
}

/// The lowest digits that cells which differ can take, and the mirror of the highest.
#[inline(always)]
fn extremes(board: &Board, cells: &[u8]) -> Option<[u32; 2]> {
    let (mut low, mut high) = (0u32, 0u32);
    for &cell in cells {
        // The carry runs up to the first free digit.
        let [own_low, own_high] = ends(board[cell]);
        low |= low.wrapping_add(own_low);
        high |= high.wrapping_add(own_high);
    }
    ((low | high) >> 16 == 0).then_some([low, high])
}
