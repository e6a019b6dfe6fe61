//! Local search, after Sosič and Gu: deal the columns to the rows, then swap them until all is peaceful.
//!
//! Rows and columns never clash, because the columns stay a permutation. A queen that finds no free
//! diagonals waits off the board, so those on it are always at peace, and one bit a diagonal is enough.
//! On an empty board only a few dozen queens ever have to wait, however large it is.

use super::complete::Halted;
use crate::base::random::Random;

/// How many columns a row is offered before its queen has to wait.
const OFFERS: usize = 100;
const STEPS_BETWEEN_CHECKS: u64 = 1 << 14;

/// Where the queens may go.
pub(super) struct Field<Row, IsOpen> {
    pub(super) side: usize,
    /// The row of the queen with a given index.
    pub(super) row: Row,
    /// Whether a row and a column cross at a square that may be used.
    pub(super) is_open: IsOpen,
}

impl<Row: Fn(usize) -> usize, IsOpen: Fn(usize, usize) -> bool> Field<Row, IsOpen> {
    /// Reorders `columns` into a solution, unless that takes more than `swaps` attempts at a swap.
    ///
    /// Now and then `halt` is told what share of the columns is dealt, and may end the search.
    pub(super) fn arrange(
        &self,
        columns: &mut [u32],
        swaps: u64,
        random: &mut Random,
        halt: impl Fn(f64) -> Halted<()>,
    ) -> Halted<bool> {
        let (mut used, mut waiting) = (Bits::new(4 * self.side), Vec::new());
        let mut is_waiting = Bits::new(columns.len());
        for queen in 0..columns.len() {
            if (queen as u64).is_multiple_of(STEPS_BETWEEN_CHECKS) {
                halt(queen as f64 / columns.len() as f64)?;
            }
            let is_placed = (0..OFFERS).any(|_| {
                columns.swap(queen, queen + random.below(columns.len() - queen));
                self.try_to_place(&mut used, queen, columns[queen])
            });
            if !is_placed {
                waiting.push(queen);
                is_waiting.flip(queen);
            }
        }
        for step in 0..swaps {
            if step.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                halt(1.0)?;
            }
            if waiting.is_empty() {
                break;
            }
            let slot = step as usize % waiting.len();
            let (queen, other) = (waiting[slot], random.below(columns.len()));
            let was_placed = !is_waiting.get(other);
            if was_placed {
                self.toggle(&mut used, other, columns[other]);
            }
            if !self.try_to_place(&mut used, queen, columns[other]) {
                if was_placed {
                    self.toggle(&mut used, other, columns[other]);
                }
                continue;
            }
            // The queen has taken the other's column. If that one finds no room in exchange, she waits.
            columns.swap(queen, other);
            is_waiting.flip(queen);
            waiting.swap_remove(slot);
            if was_placed && !self.try_to_place(&mut used, other, columns[other]) {
                waiting.push(other);
                is_waiting.flip(other);
            }
        }
        Ok(waiting.is_empty())
    }

    #[inline]
    fn try_to_place(&self, used: &mut Bits, queen: usize, column: u32) -> bool {
        let [sum, difference] = self.diagonals(queen, column);
        let is_free =
            !(used.get(sum) | used.get(difference)) && (self.is_open)((self.row)(queen), column as usize);
        if is_free {
            self.toggle(used, queen, column);
        }
        is_free
    }

    #[inline]
    fn toggle(&self, used: &mut Bits, queen: usize, column: u32) {
        self.diagonals(queen, column).into_iter().for_each(|diagonal| used.flip(diagonal));
    }

    #[inline]
    fn diagonals(&self, queen: usize, column: u32) -> [usize; 2] {
        let (row, column) = ((self.row)(queen), column as usize);
        [row + column, 3 * self.side + row - column]
    }
}

struct Bits(Vec<u64>);

impl Bits {
    fn new(len: usize) -> Bits {
        Bits(vec![0; len.div_ceil(64)])
    }

    #[inline]
    fn get(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline]
    fn flip(&mut self, index: usize) {
        self.0[index / 64] ^= 1 << (index % 64);
    }
}
