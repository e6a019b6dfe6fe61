//! Sudoku as it is taught: three [`Problem`]s for the engine, each pruning more than the last.
//!
//! All three pick a blank cell and try its digits in ascending order, on grids of any size. On a
//! [`Variant`], each asks its further rules wherever it looks at a row, a column and a box.

use super::shape::Unit;
use super::variant::Referee;
use super::{Cell, Flaw, Grid, Variant, check};
use crate::{Problem, Verify};
use std::ops::Range;
use std::sync::Arc;

/// A choice: write this digit in this cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The blank to fill.
    pub cell: Cell,
    /// The digit, from 1.
    pub digit: u8,
}

/// The choices at one node: each digit in turn, for one cell.
#[derive(Clone, Debug)]
pub struct Placements {
    cell: Cell,
    digits: Range<u8>,
}

impl Iterator for Placements {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        self.digits.next().map(|digit| Placement { cell: self.cell, digit })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.digits.size_hint()
    }
}

/// What forbids a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clash {
    /// The digit already stands in this unit.
    Unit(Unit),
    /// The cell's pencil marks leave it out.
    Marks,
    /// It breaks the further rule of this number.
    Rule(usize),
}

/// What the strategies share: the puzzle, and the grid as filled so far.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Board {
    pub(super) puzzle: Grid,
    pub(super) grid: Grid,
    /// The puzzle's blanks, row by row.
    blanks: Vec<Cell>,
    /// How many of them are filled.
    filled: usize,
    /// Checking only the new digits would never notice that two clues clash.
    pub(super) clues_clash: bool,
    /// `None` for a puzzle without further rules.
    pub(super) referee: Option<Arc<Referee>>,
}

impl Board {
    fn new(puzzle: &Grid) -> Board {
        Board {
            puzzle: puzzle.clone(),
            grid: puzzle.with_digits(&puzzle.digits),
            blanks: puzzle.shape.cells().filter(|&cell| puzzle.get(cell).is_none()).collect(),
            filled: 0,
            clues_clash: !puzzle.clashes().is_empty(),
            referee: None,
        }
    }

    fn of_variant(puzzle: &Variant) -> Board {
        let referee = (!puzzle.rules().is_empty()).then(|| Arc::new(Referee::new(puzzle)));
        Board { referee, clues_clash: !puzzle.clashes().is_empty(), ..Board::new(puzzle.grid()) }
    }

    /// How the clues break the rules.
    pub(super) fn clashes(&self) -> Vec<Flaw> {
        self.referee.as_ref().map_or_else(|| self.puzzle.clashes(), |referee| referee.variant.clashes())
    }

    /// Every digit for the cell; nothing if there is no cell, or no hope.
    fn placements(&self, cell: Option<Cell>) -> Placements {
        match cell.filter(|_| !self.clues_clash) {
            Some(cell) => Placements { cell, digits: 1..self.grid.shape.side() as u8 + 1 },
            None => Placements { cell: Cell::new(0, 0), digits: 0..0 },
        }
    }

    fn digit(&self, cell: Cell) -> u8 {
        self.grid.digits[self.grid.shape.index(cell)]
    }

    fn write(&mut self, &Placement { cell, digit }: &Placement) {
        self.grid.digits[self.puzzle.shape.index(cell)] = digit;
        self.filled += 1;
    }

    fn erase(&mut self, choice: &Placement) {
        self.grid.digits[self.puzzle.shape.index(choice.cell)] = 0;
        self.filled -= 1;
    }

    /// The first blank, for strategies that fill them in order.
    pub(super) fn next_blank(&self) -> Option<Cell> {
        self.blanks.get(self.filled).copied()
    }

    pub(super) fn is_full(&self) -> bool {
        self.filled == self.blanks.len() && !self.clues_clash
    }

    fn is_right(&self) -> bool {
        match &self.referee {
            Some(referee) => referee.variant.check(&self.grid).is_empty(),
            None => check(&self.puzzle, &self.grid).is_empty(),
        }
    }

    fn rules_forbid(&self, choice: &Placement, lookups: &mut u64) -> Option<Clash> {
        self.referee.as_ref()?.refusal(&self.grid, choice, lookups).map(Clash::Rule)
    }

    fn marks_forbid(&self, &Placement { cell, digit }: &Placement, lookups: &mut u64) -> bool {
        self.puzzle.marks.as_ref().is_some_and(|marks| {
            *lookups += 1;
            marks[self.puzzle.shape.index(cell)] >> (digit - 1) & 1 == 0
        })
    }

    /// Looks for the digit in the other cells of the row, the column and the box.
    fn scan(&self, choice: &Placement, lookups: &mut u64) -> Option<Clash> {
        if self.marks_forbid(choice, lookups) {
            return Some(Clash::Marks);
        }
        let shape = self.grid.shape;
        let holds_digit = |&unit: &Unit| {
            shape.cells_of(unit).any(|other| {
                *lookups += 1;
                self.digit(other) == choice.digit && other != choice.cell
            })
        };
        let unit = shape.units_of(choice.cell).into_iter().find(holds_digit);
        unit.map(Clash::Unit).or_else(|| self.rules_forbid(choice, lookups))
    }
}

/// Fills every blank and only then checks the grid: the "check too late" mistake.
#[derive(Clone, Debug, PartialEq)]
pub struct Unpruned {
    pub(super) board: Board,
}

impl Unpruned {
    /// The search for this puzzle's solutions.
    pub fn new(puzzle: &Grid) -> Self {
        Unpruned { board: Board::new(puzzle) }
    }

    /// The same, for a puzzle with further rules.
    pub fn of_variant(puzzle: &Variant) -> Self {
        Unpruned { board: Board::of_variant(puzzle) }
    }

    /// The grid as filled so far.
    pub fn grid(&self) -> &Grid {
        &self.board.grid
    }

    /// The late check: the first digit of a full grid that breaks a rule, and why.
    pub(super) fn first_clash(&self, lookups: &mut u64) -> Option<(Placement, Clash)> {
        let mut placed =
            self.board.blanks.iter().map(|&cell| Placement { cell, digit: self.board.digit(cell) });
        placed.find_map(|choice| Some((choice, self.board.scan(&choice, lookups)?)))
    }
}

impl Problem for Unpruned {
    type Choice = Placement;
    type Choices = Placements;

    fn choices(&self) -> Placements {
        self.board.placements(self.board.next_blank())
    }

    fn choose(&mut self, choice: &Placement) {
        self.board.write(choice);
    }

    fn undo(&mut self, choice: &Placement) {
        self.board.erase(choice);
    }

    fn is_solution(&self) -> bool {
        self.board.is_full() && self.first_clash(&mut 0).is_none()
    }
}

/// Fills the first blank, checking each digit against the cell's row, column and box.
#[derive(Clone, Debug, PartialEq)]
pub struct FirstEmpty {
    pub(super) board: Board,
}

impl FirstEmpty {
    /// The search for this puzzle's solutions, which come in lexicographic order.
    pub fn new(puzzle: &Grid) -> Self {
        FirstEmpty { board: Board::new(puzzle) }
    }

    /// The same, for a puzzle with further rules.
    pub fn of_variant(puzzle: &Variant) -> Self {
        FirstEmpty { board: Board::of_variant(puzzle) }
    }

    /// The grid as filled so far.
    pub fn grid(&self) -> &Grid {
        &self.board.grid
    }

    pub(super) fn clash(&self, choice: &Placement, lookups: &mut u64) -> Option<Clash> {
        self.board.scan(choice, lookups)
    }
}

impl Problem for FirstEmpty {
    type Choice = Placement;
    type Choices = Placements;

    fn choices(&self) -> Placements {
        self.board.placements(self.board.next_blank())
    }

    fn allows(&self, choice: &Placement) -> bool {
        self.clash(choice, &mut 0).is_none()
    }

    fn choose(&mut self, choice: &Placement) {
        self.board.write(choice);
    }

    fn undo(&mut self, choice: &Placement) {
        self.board.erase(choice);
    }

    fn is_solution(&self) -> bool {
        self.board.is_full()
    }
}

/// Fills the blank with the fewest digits left, the first of them in a tie, so that dead ends show early.
#[derive(Clone, Debug, PartialEq)]
pub struct Fewest {
    pub(super) board: Board,
    /// The set of digits that stand in each row, each column and each box.
    pub(super) used: [[u32; 25]; 3],
}

impl Fewest {
    /// The search for this puzzle's solutions.
    pub fn new(puzzle: &Grid) -> Self {
        let mut fewest = Fewest { board: Board::new(puzzle), used: [[0; 25]; 3] };
        for cell in puzzle.shape.cells() {
            if let Some(digit) = puzzle.get(cell) {
                fewest.toggle(&Placement { cell, digit });
            }
        }
        fewest
    }

    /// The same, for a puzzle with further rules.
    pub fn of_variant(puzzle: &Variant) -> Self {
        Fewest { board: Board::of_variant(puzzle), ..Fewest::new(puzzle.grid()) }
    }

    /// The grid as filled so far.
    pub fn grid(&self) -> &Grid {
        &self.board.grid
    }

    fn used_in(&self, unit: Unit) -> u32 {
        match unit {
            Unit::Row(row) => self.used[0][row],
            Unit::Column(column) => self.used[1][column],
            Unit::Box(number) => self.used[2][number],
        }
    }

    fn toggle(&mut self, &Placement { cell, digit }: &Placement) {
        self.used[0][cell.row] ^= 1 << (digit - 1);
        self.used[1][cell.column] ^= 1 << (digit - 1);
        self.used[2][self.board.grid.shape.box_of(cell)] ^= 1 << (digit - 1);
    }

    /// The set of digits that a blank's row, column and box leave it.
    fn digits_left(&self, cell: Cell) -> u32 {
        let puzzle = &self.board.puzzle;
        let permitted = puzzle.permitted(puzzle.shape.index(cell));
        puzzle.shape.units_of(cell).into_iter().fold(permitted, |left, unit| left & !self.used_in(unit))
    }

    /// The blank to fill next. Each blank costs a look at its three units, and at its further rules.
    pub(super) fn fewest(&self, lookups: &mut u64) -> Option<Cell> {
        let open = self.board.blanks.iter().copied().filter(|&cell| self.board.digit(cell) == 0);
        open.min_by_key(|&cell| {
            *lookups += 3;
            let left = self.digits_left(cell);
            if self.board.referee.is_none() {
                return left.count_ones() as usize;
            }
            let choices =
                self.board.placements(Some(cell)).filter(|choice| left >> (choice.digit - 1) & 1 == 1);
            choices.filter(|choice| self.board.rules_forbid(choice, lookups).is_none()).count()
        })
    }

    pub(super) fn clash(&self, choice: &Placement, lookups: &mut u64) -> Option<Clash> {
        if self.board.marks_forbid(choice, lookups) {
            return Some(Clash::Marks);
        }
        let holds_digit = |&unit: &Unit| {
            *lookups += 1;
            self.used_in(unit) >> (choice.digit - 1) & 1 == 1
        };
        let unit = self.board.grid.shape.units_of(choice.cell).into_iter().find(holds_digit);
        unit.map(Clash::Unit).or_else(|| self.board.rules_forbid(choice, lookups))
    }
}

impl Problem for Fewest {
    type Choice = Placement;
    type Choices = Placements;

    fn choices(&self) -> Placements {
        self.board.placements(self.fewest(&mut 0))
    }

    fn allows(&self, choice: &Placement) -> bool {
        self.clash(choice, &mut 0).is_none()
    }

    fn choose(&mut self, choice: &Placement) {
        self.board.write(choice);
        self.toggle(choice);
    }

    fn undo(&mut self, choice: &Placement) {
        self.board.erase(choice);
        self.toggle(choice);
    }

    fn is_solution(&self) -> bool {
        self.board.is_full()
    }
}

impl Verify for Unpruned {
    fn verify(&self) -> bool {
        self.board.is_right()
    }
}

impl Verify for FirstEmpty {
    fn verify(&self) -> bool {
        self.board.is_right()
    }
}

impl Verify for Fewest {
    fn verify(&self) -> bool {
        self.board.is_right()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Search;

    #[test]
    fn the_pruning_strategies_pass_the_audit_and_the_unpruned_one_checks_late() {
        let puzzle: Grid = "1.3..4.2214.43.1".parse().unwrap();
        Search::new(FirstEmpty::new(&puzzle)).audit().assert_passed();
        Search::new(Fewest::new(&puzzle)).audit().assert_passed();
        let mistakes = Search::new(Unpruned::new(&puzzle)).audit().mistakes;
        assert_eq!(
            mistakes.iter().map(|mistake| mistake.kind).collect::<Vec<_>>(),
            [crate::MistakeKind::LateCheck]
        );
    }
}
