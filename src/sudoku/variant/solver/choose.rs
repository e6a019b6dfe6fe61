//! Which guess to make: one that has few alternatives, lies where the dead ends are, and does much.
//!
//! Cells and digits earn blame at dead ends, and lose it by guesses that strike few candidates. Such a weak
//! guess would double the work below it for nothing, so a search in difficulty tries a few others first.

use super::model::Model;
use super::propagate::{Halt, Propagator};
use super::sets::{Board, Digits, Ones};
use fearless_simd::{f32x16, i16x16, prelude::*, u16x16, u32x16};

/// A cell, and one digit for it.
pub(super) type Guess = (u8, Digits);

// The numbers in this file were fitted together, by a stochastic search on some 130 puzzles of all kinds.

/// The most guesses that are tried for one. A search may try one more for every few dead ends.
const MOST_TRIES: usize = 4;
const DEAD_ENDS_PER_TRY: usize = 3;
/// A guess in a 9x9 is weak if it strikes fewer candidates, and is taken at once if its merit is higher.
const WEAK: f32 = 20.0;
const GOOD: f32 = 22.0;
/// A later guess must be this many times better, since it lies further from the dead ends.
const HANDICAP: f32 = 1.7;
/// Blame does not fade below this, where arithmetic is slow.
const LEAST_BLAME: f32 = 1e-3;

#[derive(Clone)]
pub(super) struct Chooser {
    cell_blame: [f32; 256],
    digit_blame: [f32; 16],
    /// The dead ends since the last solution.
    pub(super) trouble: usize,
    /// For each cell, the digits to try before the others.
    pub(super) preferred: Board,
}

/// A guess that has been propagated.
pub(super) struct Tried<'a> {
    pub(super) guess: Guess,
    pub(super) result: Result<(), Halt<'a>>,
    /// How many were tried to find it.
    pub(super) tries: usize,
}

impl Chooser {
    /// At first, the cells of small constraints are suspected.
    pub(super) fn new(model: &Model) -> Chooser {
        let mut cell_blame = [0.7; 256];
        for constraint in model.tiers[1].iter().chain(&model.tiers[2]) {
            let share = 28.0 / constraint.cells.len().pow(2) as f32;
            constraint.cells.iter().for_each(|&cell| cell_blame[usize::from(cell)] += share);
        }
        Chooser { cell_blame, digit_blame: [LEAST_BLAME; 16], trouble: 0, preferred: Board::filled(0) }
    }

    /// A dead end has followed the guess or its denial, and was found among these cells.
    #[inline(always)]
    pub(super) fn blame(&mut self, (cell, digit): Guess, cells: &[u8]) {
        self.trouble = self.trouble.saturating_add(1);
        self.cell_blame[usize::from(cell)] += 1.0;
        self.digit_blame[digit.trailing_zeros() as usize] += 0.17;
        let share = 8.0 / cells.len() as f32;
        cells.iter().for_each(|&cell| self.cell_blame[usize::from(cell)] += share);
    }

    #[inline(always)]
    fn excuse(&mut self, (cell, digit): Guess) {
        let fade = |blame: &mut f32, by: f32| *blame = (*blame * by).max(LEAST_BLAME);
        fade(&mut self.cell_blame[usize::from(cell)], 0.44);
        fade(&mut self.digit_blame[digit.trailing_zeros() as usize], 0.84);
    }

    /// Makes a guess on a settled board, and leaves what follows from it in `after`. `None` if the board is full.
    #[inline(always)]
    pub(super) fn guess<'a, S: Simd, const N: usize>(
        &mut self,
        propagator: &mut Propagator<'a, S, N>,
        board: &Board,
        after: &mut Board,
    ) -> Option<Tried<'a>> {
        let (paired, mut trial) = (propagator.paired(board), *board);
        let mut widths = widths(propagator, board, &paired);
        let (most_tries, mut best) = (MOST_TRIES.min(1 + self.trouble / DEAD_ENDS_PER_TRY), None);
        let mut tries = 0;
        while tries < most_tries
            && let Some(cell) = self.most_blamed(propagator, board, &widths)
        {
            let guess = (cell, self.digit_for(cell, board, &paired));
            (tries, widths[cell], trial[cell]) = (tries + 1, !0, guess.1);
            if let Err(halt) = propagator.settle(&mut trial, board) {
                return Some(Tried { guess, result: Err(halt), tries });
            }
            let struck =
                propagator.count_differences(board, &trial) as f32 * 9.0 / propagator.model.side as f32;
            let ways = if guess.1 & paired[cell] == 0 { board[cell].count_ones() } else { 2 };
            let merit = struck * 6.0 / (ways + 4) as f32;
            if struck < WEAK {
                self.excuse(guess);
            }
            if best.is_none_or(|(_, to_beat)| merit > to_beat) {
                (best, *after) = (Some((guess, merit * HANDICAP)), trial);
            }
            if merit > GOOD {
                break;
            }
            trial = *board;
        }
        best.map(|(guess, _)| Tried { guess, result: Ok(()), tries })
    }

    /// The cell with the most blame for its width. One that may hold the most blamed digit shares its blame.
    #[inline(always)]
    fn most_blamed<S: Simd, const N: usize>(
        &self,
        propagator: &Propagator<S, N>,
        board: &Board,
        widths: &Board,
    ) -> Option<u8> {
        let simd = propagator.simd;
        // Positive floats are ordered as their bits are, so a number can ride in the lowest.
        let numbered = u32x16::from_fn(simd, |lane| 255 - lane as u32);
        let blames: u32x16<S> = f32x16::load_array_ref(simd, &self.digit_blame).bitcast();
        let digit = usize::from(!((blames & !255 | numbered).reduce_max() as u8)) % 16;
        let (board, widths, mut best) =
            (propagator.load(board), propagator.load(widths), f32x16::splat(simd, 0.0));
        for block in 0..N {
            let own = f32x16::from_slice(simd, &self.cell_blame[16 * block..][..16]);
            let blame = own + floats((board[block] >> digit as u32) & 1) * self.digit_blame[digit];
            let score: u32x16<S> = (blame / floats(widths[block])).bitcast();
            best = best.max((score & !255 | (numbered - 16 * block as u32)).bitcast::<f32x16<S>>());
        }
        let best = best.reduce_max();
        (best > 0.0).then_some(!(best.to_bits() as u8))
    }

    /// The most blamed of the cell's digits; of those with one other place, if it has any.
    #[inline(always)]
    fn digit_for(&self, cell: u8, board: &Board, paired: &Board) -> Digits {
        let favour = |digits: Digits, some: Digits| if digits & some == 0 { digits } else { digits & some };
        let digits = favour(favour(board[cell], self.preferred[cell]), paired[cell]);
        let numbered = Ones(digits.into()).map(|bit| self.digit_blame[bit % 16].to_bits() & !15 | bit as u32);
        1 << (numbered.fold(0, u32::max) & 15)
    }
}

/// How much a guess in each cell leaves open: 3 for two candidates, 7 for three, and so on, but only 5 if one
/// of its digits has just one other place in a house. It is -1 for a filled cell.
#[inline(always)]
fn widths<S: Simd, const N: usize>(propagator: &Propagator<S, N>, board: &Board, paired: &Board) -> Board {
    let (mut vectors, paired, mut widths) =
        (propagator.load(board), propagator.load(paired), Board::filled(0));
    for (vector, paired) in vectors.iter_mut().zip(paired) {
        let most: i16x16<S> = (propagator.only_if(paired.simd_eq(0), propagator.splat(64)) | 5).bitcast();
        let width: i16x16<S> = (vector.count_ones() * 4 - 5).bitcast();
        *vector = width.min(most).bitcast();
    }
    propagator.store(&vectors, &mut widths);
    widths
}

/// The lanes, taken as signed.
#[inline(always)]
fn floats<S: Simd>(lanes: u16x16<S>) -> f32x16<S> {
    let simd = lanes.simd;
    let (low, high) = simd.widen_i16x16(lanes.bitcast());
    simd.cvt_f32_i32x16(simd.combine_i32x8(low, high))
}
