//! A placement's signature is the set of diagonals that its queens take.
//!
//! Each family of diagonals has a 32-bit word, in which bit 15 is the board's long diagonal.
//! So mirroring a placement swaps the two words, and flipping it reverses their bits as well.
//! For a join, signatures are squeezed into keys: one word if the diagonals that matter fit, else two.

use super::unit::Half;
use fearless_simd::prelude::*;
use std::cmp::Reverse;

/// A set of diagonals: those that run down to the right in the low word, the others in the high one.
pub(crate) type Diagonals = u64;

/// The diagonals through a square on a board of `n`. Far from the centre, their bits wrap around.
pub(crate) fn square(n: u32, row: u32, column: u32) -> Diagonals {
    let bit = |column: u32| 1u64 << ((15 + 32 + column - row) % 32);
    bit(column) | bit(n - 1 - column) << 32
}

/// The diagonals that meet the top half on one side of the board's middle and the bottom half on the other.
fn crossing(n: u32) -> Diagonals {
    let side = n / 2;
    (((1 << (2 * side)) - 1) >> 1 << (16 - side)) * (1 | 1 << 32)
}

/// For each row of a half, the crossing diagonals that its queen could take.
fn choices(n: u32, half: Half, is_bottom: bool) -> impl Iterator<Item = Diagonals> {
    let (side, mirror) = (n / 2, |columns: u64| columns.reverse_bits() >> 1 >> (63 - n));
    let columns = u64::from(half.left) | u64::from(half.has_middle()) << side | mirror(half.right.into());
    let (mirrored, rows) = (mirror(columns), if is_bottom { n - side..n } else { 0..side });
    rows.map(move |row| {
        ((columns << 15 >> row) & u64::from(u32::MAX) | (mirrored << 15 >> row) << 32) & crossing(n)
    })
}

/// The crossing diagonals that a half's queens could take.
pub(crate) fn reach(n: u32, half: Half, is_bottom: bool) -> Diagonals {
    choices(n, half, is_bottom).fold(0, |all, some| all | some)
}

/// For a diagonal, how many pairs of a square open to `top` and one open to `bottom` lie on it.
pub(crate) fn traffic(n: u32, top: Half, bottom: Half) -> impl Fn(Diagonals) -> usize {
    let rows = std::cell::LazyCell::new(move || {
        [(top, false), (bottom, true)].map(|(half, is_bottom)| Vec::from_iter(choices(n, half, is_bottom)))
    });
    move |diagonal| rows.iter().map(|rows| rows.iter().filter(|&some| some & diagonal != 0).count()).product()
}

/// The 30 diagonals nearest the centre, from the centre outward. They keep apart when the words are folded.
pub(crate) const CENTRAL: [Diagonals; 30] = {
    let (mut diagonals, mut i) = ([0; 30], 0);
    while i < 30 {
        let offset = (i + 2) / 4;
        diagonals[i] = 1 << (32 * (i % 2) + if i / 2 % 2 == 0 { 15 - offset } else { 15 + offset });
        i += 1;
    }
    diagonals
};

/// Lays the high word over the low one, half a turn on, so that each fills the other's unused bits.
fn fold(diagonals: Diagonals) -> u32 {
    diagonals as u32 | ((diagonals >> 32) as u32).rotate_left(16)
}

/// Where each diagonal that matters goes in a key. If they are more than 32, the busiest
/// go to a second word: the join splits on those first anyway, and then has no more need of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    /// The diagonals that are folded into the first word, and into the second.
    folded: [Diagonals; 2],
    /// A diagonal of the high word whose folded place is taken, and the bit that it has instead.
    moves: [(u32, u32); 16],
    /// How many of `moves` are used.
    moved: usize,
}

impl Layout {
    /// The `central` diagonals go to the second word in any case.
    pub(super) fn new(
        mut diagonals: Diagonals,
        mut central: Diagonals,
        traffic: impl Fn(Diagonals) -> usize,
    ) -> Self {
        diagonals &= !central;
        if let Some(excess @ 1..) = diagonals.count_ones().checked_sub(32) {
            let mut busiest = CENTRAL;
            busiest.sort_by_cached_key(|&diagonal| Reverse((diagonal & diagonals != 0, traffic(diagonal))));
            central |= busiest[..excess as usize].iter().sum::<Diagonals>();
            diagonals &= !central;
        }
        let mut crowded = (diagonals as u32).rotate_left(16) & (diagonals >> 32) as u32;
        let mut layout =
            Layout { folded: [diagonals ^ u64::from(crowded) << 32, central], ..Layout::default() };
        let mut vacant = !fold(diagonals);
        while crowded != 0 {
            layout.moves[layout.moved] = (1 << crowded.trailing_zeros(), 1 << vacant.trailing_zeros());
            layout.moved += 1;
            crowded &= crowded - 1;
            vacant &= vacant - 1;
        }
        layout
    }

    pub(super) fn is_wide(&self) -> bool {
        self.folded[1] != 0
    }

    /// The key of one signature, with its second word on top.
    pub(super) fn key(&self, signature: Diagonals) -> u64 {
        let moved = self
            .moves
            .iter()
            .take(self.moved)
            .filter(|(from, _)| (signature >> 32) as u32 & from != 0)
            .map(|(_, to)| to);
        let [first, second] = self.folded.map(|diagonals| fold(signature & diagonals));
        u64::from(first | moved.sum::<u32>()) | u64::from(second) << 32
    }

    /// The keys of a vector of signatures.
    #[inline(always)]
    pub(super) fn keys<S: Simd>(&self, signatures: [S::u32s; 2]) -> [S::u32s; 2] {
        let mut first = fold_vector::<S>(signatures, self.folded[0]);
        for &(from, to) in self.moves.iter().take(self.moved) {
            let [none, bit] = [S::u32s::splat(first.token(), 0), S::u32s::splat(first.token(), to)];
            first |= (signatures[1] & from).simd_eq(0).select(none, bit);
        }
        [first, fold_vector::<S>(signatures, self.folded[1])]
    }
}

/// [`fold`] for the `diagonals` of a vector of signatures.
#[inline(always)]
pub(super) fn fold_vector<S: Simd>([low, high]: [S::u32s; 2], diagonals: Diagonals) -> S::u32s {
    low & diagonals as u32 | (high << 16 | high >> 16) & ((diagonals >> 32) as u32).rotate_left(16)
}
