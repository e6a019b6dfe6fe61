//! A board with given queens and blocked squares.

use super::Square;
use super::rules::{Broken, Fault, verify_queens};
use crate::base::error::{Error, Result};
use std::fmt::{self, Write};

/// A board to complete: some queens may be given, and some squares blocked.
///
/// No queen may stand on a blocked square, but queens attack across it. Given queens that attack each
/// other make a board without a solution; [`conflict`](Self::conflict) names them.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    side: usize,
    queens: Squares,
    blocked: Squares,
}

impl Board {
    /// The most squares a side.
    pub const MAX_SIDE: usize = 4096;

    /// An empty board.
    ///
    /// # Errors
    /// If `side` is above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(side: usize) -> Result<Board> {
        if side > Board::MAX_SIDE {
            let most = Board::MAX_SIDE;
            return Err(Error::too_large(format!("a board has at most {most} squares a side, not {side}")));
        }
        Ok(Board { side, queens: Squares::new(side), blocked: Squares::new(side) })
    }

    /// Gives a queen.
    ///
    /// # Errors
    /// If the square is off the board or blocked.
    pub fn place(&mut self, row: usize, column: usize) -> Result<()> {
        self.require_vacant((row, column), &self.blocked, "is blocked")?;
        self.queens.insert((row, column));
        Ok(())
    }

    /// Blocks a square.
    ///
    /// # Errors
    /// If the square is off the board or holds a given queen.
    pub fn block(&mut self, row: usize, column: usize) -> Result<()> {
        self.require_vacant((row, column), &self.queens, "holds a given queen")?;
        self.blocked.insert((row, column));
        Ok(())
    }

    fn require_vacant(&self, (row, column): Square, of: &Squares, otherwise: &str) -> Result<()> {
        if row.max(column) >= self.side {
            Err(Error::input(format!("row {row}, column {column} is off the board of side {}", self.side)))
        } else if of.contains((row, column)) {
            Err(Error::input(format!("row {row}, column {column} {otherwise}")))
        } else {
            Ok(())
        }
    }

    /// The number of rows, and of columns.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The row and column of each given queen, in reading order.
    pub fn queens(&self) -> impl Iterator<Item = (usize, usize)> + Clone + '_ {
        self.queens.iter()
    }

    /// Whether this is a blocked square of the board.
    pub fn is_blocked(&self, row: usize, column: usize) -> bool {
        row.max(column) < self.side && self.blocked.contains((row, column))
    }

    pub(super) fn has_blocked(&self) -> bool {
        self.blocked.iter().next().is_some()
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.has_blocked() && self.queens().next().is_none()
    }

    /// Whether a one-to-one map of the squares leaves the board as it is.
    pub(super) fn is_kept_by(&self, map: impl Fn(Square) -> Square) -> bool {
        [&self.queens, &self.blocked].iter().all(|set| set.iter().all(|square| set.contains(map(square))))
    }

    /// The squares that are neither blocked nor attacked by a given queen, in reading order.
    pub(super) fn open_squares(&self) -> impl Iterator<Item = Square> + '_ {
        let side = self.side;
        let lines = move |(row, column): Square| [row, column, row + column, row + side - 1 - column];
        let mut used = vec![[false; 4]; 2 * side];
        for queen in self.queens() {
            (0..4).for_each(|kind| used[lines(queen)[kind]][kind] = true);
        }
        let [rows, columns] = [0, 1].map(|kind| (0..side).filter(|&i| !used[i][kind]).collect::<Vec<_>>());
        let crossings = (0..rows.len() * columns.len())
            .map(move |index| (rows[index / columns.len()], columns[index % columns.len()]));
        crossings.filter(move |&square| {
            !used[lines(square)[2]][2] && !used[lines(square)[3]][3] && !self.blocked.contains(square)
        })
    }

    /// The first two given queens that attack each other.
    pub fn conflict(&self) -> Option<Fault> {
        verify_queens(self.side, self.queens()).err()
    }

    /// Checks that `columns` solves this board: it keeps the given queens, and avoids the blocked squares.
    ///
    /// # Errors
    /// The first fault found.
    pub fn verify(&self, columns: &[usize]) -> std::result::Result<(), Fault> {
        if columns.len() != self.side {
            return Err(Fault(Broken::Size { queens: columns.len(), side: self.side }));
        }
        super::verify(columns)?;
        if let Some(queen) = columns.iter().copied().enumerate().find(|&queen| self.blocked.contains(queen)) {
            return Err(Fault(Broken::Blocked(queen)));
        }
        let missing = self.queens().find(|&(row, column)| columns[row] != column);
        missing.map_or(Ok(()), |queen| Err(Fault(Broken::GivenMissing(queen))))
    }
}

/// Draws the board with `Q`, `x` and `.`, one row a line.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.side {
            for column in 0..self.side {
                let vacant = if self.is_blocked(row, column) { 'x' } else { '.' };
                f.write_char(if self.queens.contains((row, column)) { 'Q' } else { vacant })?;
                f.write_char(if column + 1 < self.side { ' ' } else { '\n' })?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (queens, blocked): (Vec<_>, Vec<_>) = (self.queens().collect(), self.blocked.iter().collect());
        write!(f, "Board {{ side: {}, queens: {queens:?}, blocked: {blocked:?} }}", self.side)
    }
}

/// A set of squares, one bit each. Every row starts a new word.
#[derive(Clone, PartialEq, Eq)]
struct Squares {
    words_per_row: usize,
    words: Vec<u64>,
}

impl Squares {
    fn new(side: usize) -> Self {
        let words_per_row = side.div_ceil(64);
        Squares { words_per_row, words: vec![0; side * words_per_row] }
    }

    fn insert(&mut self, (row, column): Square) {
        self.words[row * self.words_per_row + column / 64] |= 1 << (column % 64);
    }

    fn contains(&self, (row, column): Square) -> bool {
        self.words[row * self.words_per_row + column / 64] >> (column % 64) & 1 != 0
    }

    fn iter(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        self.words.iter().enumerate().filter(|&(_, &word)| word != 0).flat_map(|(index, &word)| {
            let (row, first) = (index / self.words_per_row, index % self.words_per_row * 64);
            Ones(word).map(move |bit| (row, first + bit))
        })
    }
}

/// The positions of the ones in a bitmask, lowest first.
#[derive(Clone, Debug)]
pub struct Ones(pub(super) u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}
