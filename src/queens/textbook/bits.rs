//! Pruning by three bitmasks, which test a whole row at once.

use super::Placed;
use crate::Problem;
use crate::base::error::{Error, Result};
use crate::queens::Board;
use crate::queens::board::Ones;
use std::sync::Arc;

/// Keeps the attacked squares of the next row as bitmasks, and offers only the open ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bits {
    pub(in crate::queens) placed: Placed,
    /// What the chosen queens attack in the next row. Bit c stands for column c.
    pub(in crate::queens) masks: Masks,
    earlier_masks: Vec<Masks>,
    /// For each row, the squares neither blocked nor attacked by a given queen; then 0, for a full board.
    usable: Arc<[u64]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::queens) struct Masks {
    pub(in crate::queens) columns: u64,
    /// The diagonals of constant row + column: they move one column left with each row.
    pub(in crate::queens) sums: u64,
    /// The diagonals of constant row - column: they move right.
    pub(in crate::queens) differences: u64,
}

impl Bits {
    /// The search's root on this board.
    ///
    /// # Errors
    /// If the board has more than 64 squares a side, so that a row does not fit a bitmask.
    pub fn new(board: &Board) -> Result<Self> {
        let side = board.side();
        if side > 64 {
            let reason = "the strategy bits keeps a row in 64 bits, so it takes at most 64 squares a side";
            return Err(Error::too_large(format!("{reason}, not {side}")));
        }
        let mut usable = vec![0; side + 1];
        board.open_squares().for_each(|(row, column)| usable[row] |= 1 << column);
        let (masks, earlier_masks) = Default::default();
        Ok(Bits { placed: Placed::new(board), masks, earlier_masks, usable: usable.into() })
    }

    /// The open squares of the next row. Each of the three masks is one look-up, for the whole row.
    #[inline]
    pub(in crate::queens) fn open(&self, lookups: &mut u64) -> u64 {
        *lookups += 3;
        self.usable[self.placed.row] & !(self.masks.columns | self.masks.sums | self.masks.differences)
    }
}

impl Problem for Bits {
    type Choice = usize;
    type Choices = Ones;

    #[inline]
    fn choices(&self) -> Ones {
        Ones(self.open(&mut 0))
    }

    #[inline]
    fn choose(&mut self, &column: &usize) {
        let (queen, row, masks) = (1 << column, self.placed.row, self.masks);
        self.earlier_masks.push(masks);
        self.placed.push(column);
        // One row down, unless rows with given queens lie between.
        let rows_down = (self.placed.row - row) as u32;
        self.masks = Masks {
            columns: masks.columns | queen,
            sums: (masks.sums | queen).unbounded_shr(rows_down),
            differences: (masks.differences | queen).unbounded_shl(rows_down),
        };
    }

    #[inline]
    fn undo(&mut self, _: &usize) {
        self.placed.pop();
        self.masks = self.earlier_masks.pop().expect("undo follows choose");
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.placed.is_full()
    }
}
