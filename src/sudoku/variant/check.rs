//! Each rule stated plainly: a checker that shares nothing with the solver.
//!
//! Blanks are no fault. A rule is broken when the digits that stand already leave it no hope, by a test
//! that is simple rather than sharp, and exact once the grid is full.

use super::{Automaton, Rule, Variant};
use crate::sudoku::{Cell, Grid, Shape};
use std::ops::RangeInclusive;

/// A grid, full or not, beside the puzzle whose rules it should keep.
pub(super) struct Judge<'a> {
    pub(super) variant: &'a Variant,
    pub(super) grid: &'a Grid,
    /// If set, the rest is known to be in order, and rules of the whole grid look only at this cell.
    pub(super) newest: Option<Cell>,
}

/// For each way in which a rule is broken, the cells at fault.
type Faults = Vec<Vec<Cell>>;

impl Judge<'_> {
    pub(super) fn faults(&self, rule: &Rule) -> Faults {
        use Rule::*;
        let side = self.grid.shape.side();
        let apart = |a: Cell, b: Cell| (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
        let touch = |a, b| matches!(apart(a, b), (0, 1) | (1, 0));
        let in_ratio = |ratio: &u8, a: i64, b: i64| a * i64::from(*ratio) == b || b * i64::from(*ratio) == a;
        let differ_by = |gap: &u8, a: i64, b: i64| (a - b).abs() == i64::from(*gap);
        let differ = |a, b| a != b;
        let unless = |holds: bool| if holds { Vec::new() } else { vec![rule.cells()] };
        match rule {
            FallingDiagonal => self.wherever(|a, b| a.row == a.column && b.row == b.column, differ),
            RisingDiagonal => {
                self.wherever(|a, b| a.row + a.column == side - 1 && b.row + b.column == side - 1, differ)
            }
            AntiKnight => self.wherever(|a, b| matches!(apart(a, b), (1, 2) | (2, 1)), differ),
            AntiKing => self.wherever(|a, b| apart(a, b) == (1, 1), differ),
            AntiConsecutive => self.wherever(touch, |a, b| (a - b).abs() != 1),
            DisjointSets => {
                let boxes = self.variant.box_shape();
                let place = |cell: Cell| (cell.row % boxes.box_rows(), cell.column % boxes.box_columns());
                self.wherever(|a, b| place(a) == place(b), differ)
            }
            Windoku => {
                let boxes = self.variant.box_shape();
                self.wherever(
                    |a, b| window(boxes, a).is_some() && window(boxes, a) == window(boxes, b),
                    differ,
                )
            }
            StrictDifference(gap) => self.unmarked(self.wherever(touch, |a, b| !differ_by(gap, a, b)), rule),
            StrictRatio(ratio) => self.unmarked(self.wherever(touch, |a, b| !in_ratio(ratio, a, b)), rule),
            StrictXV => self.unmarked(self.wherever(touch, |a, b| a + b != 5 && a + b != 10), rule),

            Digits(cell, digits) => unless(self.grid.get(*cell).is_none_or(|digit| digits.contains(&digit))),
            Odd(cell) => unless(self.digit(*cell).is_none_or(|digit| digit % 2 == 1)),
            Even(cell) => unless(self.digit(*cell).is_none_or(|digit| digit % 2 == 0)),
            ColumnIndex(cell) => self.index(*cell, cell.column, |column| Cell::new(cell.row, column)),
            RowIndex(cell) => self.index(*cell, cell.row, |row| Cell::new(row, cell.column)),

            Difference(gap, pair) => self.pairs(pair, 1, |a, b| differ_by(gap, a, b)),
            Ratio(ratio, pair) => self.pairs(pair, 1, |a, b| in_ratio(ratio, a, b)),
            X(pair) => unless(self.total(pair).contains(&10)),
            V(pair) => unless(self.total(pair).contains(&5)),
            GreaterThan(pair) => self.pairs(pair, 1, |a, b| a > b),

            Region(cells) | AllDifferent(cells) => self.pairs(cells, cells.len(), differ),
            Cage(total, cells) => {
                let repeats = self.pairs(cells, cells.len(), differ);
                if repeats.is_empty() {
                    unless(self.total(cells).contains(&(*total).into()))
                } else {
                    repeats
                }
            }
            Sum(total, terms) => unless(self.weighted(terms.iter().copied()).contains(&(*total).into())),
            Quad(digits, cells) => unless(self.missing(digits, cells) <= self.blanks(cells)),
            SameValues(sets) => {
                let digits =
                    |set: &[Cell]| Vec::from_iter(set.iter().filter_map(|&cell| self.grid.get(cell)));
                let fits = |a: &[Cell], b: &[Cell]| self.missing(&digits(a), b) <= self.blanks(b);
                unless(sets.iter().all(|set| fits(&sets[0], set) && fits(set, &sets[0])))
            }

            Thermo(line) => self.pairs(line, line.len(), |a, b| a < b),
            Arrow(circle, shaft) => {
                let places = circle.iter().rev().copied().zip([-1, -10, -100]);
                let is_decimal =
                    circle[1..].iter().all(|&cell| self.digit(cell).is_none_or(|digit| digit <= 9));
                unless(
                    is_decimal
                        && self.weighted(places.chain(shaft.iter().map(|&cell| (cell, 1)))).contains(&0),
                )
            }
            DoubleArrow(line) => {
                let last = line.len() - 1;
                unless(self.may_be_equal([&[line[0], line[last]], &line[1..last]]))
            }
            Renban(line) => self.pairs(line, line.len(), |a, b| a != b && (a - b).abs() < line.len() as i64),
            Whisper(gap, line) => self.pairs(line, 1, |a, b| (a - b).abs() >= i64::from(*gap)),
            Palindrome(line) => {
                let mirrored = line.iter().zip(line.iter().rev()).take(line.len() / 2);
                mirrored.flat_map(|(&a, &b)| self.pairs(&[a, b], 1, |a, b| a == b)).collect()
            }
            Between(line) => {
                let (first, last) = (line[0], line[line.len() - 1]);
                let is_outside = |cell| match [first, cell, last].map(|cell| self.digit(cell)) {
                    [Some(a), Some(inner), Some(b)] => inner <= a.min(b) || inner >= a.max(b),
                    _ => false,
                };
                let inner = line[1..line.len() - 1].iter().copied();
                inner.filter(|&cell| is_outside(cell)).map(|cell| vec![first, cell, last]).collect()
            }
            RegionSumLine(line) => unless(self.may_be_equal(self.variant.stretches(line))),
            Zipper(line) => {
                let teeth = (0..line.len().div_ceil(2)).map(|at| match line.len() - 1 - at {
                    mirror if mirror == at => vec![line[at]],
                    mirror => vec![line[at], line[mirror]],
                });
                unless(self.may_be_equal(teeth.collect::<Vec<_>>().iter().map(Vec::as_slice)))
            }
            Entropic(line) => {
                self.pairs(line, 2, |a, b| (a - 1) * 3 / side as i64 != (b - 1) * 3 / side as i64)
            }
            Modular(modulus, line) => {
                self.pairs(line, usize::from(*modulus) - 1, |a, b| (a - b) % i64::from(*modulus) != 0)
            }

            LittleKiller(total, line) => unless(self.total(line).contains(&(*total).into())),
            Sandwich(total, line) => {
                let place = |digit| line.iter().position(|&cell| self.digit(cell) == Some(digit));
                let filling = place(1).zip(place(side as i64)).map(|(a, b)| &line[a.min(b) + 1..a.max(b)]);
                unless(filling.is_none_or(|filling| self.total(filling).contains(&(*total).into())))
            }
            XSum(total, line) => unless(
                self.digit(line[0])
                    .is_none_or(|x| self.total(&line[..x as usize]).contains(&(*total).into())),
            ),
            Skyscraper(visible, line) => {
                let front: Vec<_> = line.iter().map_while(|&cell| self.digit(cell)).collect();
                let seen = (0..front.len()).filter(|&at| front[..at].iter().all(|&d| d < front[at])).count();
                unless((seen..=seen + line.len() - front.len()).contains(&usize::from(*visible)))
            }

            Pair(relation, line) => self.pairs(line, 1, |a, b| relation.holds(a as u8, b as u8)),
            PairX(relation, line) => self.pairs(line, line.len(), |a, b| relation.holds(a as u8, b as u8)),
            Automaton(automaton, lines) => unless(self.may_accept(automaton, lines)),
            Or(rules) => {
                unless(rules.iter().any(|rule| Judge { newest: None, ..*self }.faults(rule).is_empty()))
            }
            And(rules) => rules.iter().flat_map(|rule| self.faults(rule)).collect(),
        }
    }

    fn digit(&self, cell: Cell) -> Option<i64> {
        self.grid.get(cell).map(i64::from)
    }

    fn blanks(&self, cells: &[Cell]) -> usize {
        cells.iter().filter(|&&cell| self.digit(cell).is_none()).count()
    }

    fn fails(&self, a: Cell, b: Cell, holds: &impl Fn(i64, i64) -> bool) -> bool {
        self.digit(a).zip(self.digit(b)).is_some_and(|(a, b)| !holds(a, b))
    }

    /// The test must hold between any two cells that are so placed.
    fn wherever(&self, are_placed: impl Fn(Cell, Cell) -> bool, holds: impl Fn(i64, i64) -> bool) -> Faults {
        let cells = || self.grid.shape.cells();
        let firsts = cells().filter(|&cell| self.newest.is_none_or(|newest| newest == cell));
        let pairs = firsts.flat_map(|a| cells().map(move |b| (a, b)));
        let distinct = pairs.filter(|(a, b)| a < b || (a > b && self.newest.is_some()));
        distinct
            .filter(|&(a, b)| self.fails(a, b, &holds) && are_placed(a, b))
            .map(|(a, b)| vec![a, b])
            .collect()
    }

    /// The test must hold from each cell of the line to the next `reach` cells.
    fn pairs(&self, line: &[Cell], reach: usize, holds: impl Fn(i64, i64) -> bool) -> Faults {
        let pairs =
            (0..line.len()).flat_map(|at| line[at + 1..].iter().take(reach).map(move |&b| (line[at], b)));
        pairs.filter(|&(a, b)| self.fails(a, b, &holds)).map(|(a, b)| vec![a, b]).collect()
    }

    /// The faults that no mark excuses from a strict rule.
    fn unmarked(&self, mut faults: Faults, strict: &Rule) -> Faults {
        faults.retain(|pair| {
            !self.variant.marks_against(strict).iter().any(|mark| pair.iter().all(|cell| mark.contains(cell)))
        });
        faults
    }

    /// The cell's digit points at a place in its line, which must hold the cell's own place.
    fn index(&self, cell: Cell, place: usize, cell_at: impl Fn(usize) -> Cell) -> Faults {
        let target = self.digit(cell).map(|digit| cell_at(digit as usize - 1));
        let is_wrong = |&target: &Cell| self.digit(target).is_some_and(|digit| digit != place as i64 + 1);
        target.filter(is_wrong).map(|target| vec![cell, target]).into_iter().collect()
    }

    /// The totals that the terms may come to, if a blank can take any digit.
    fn weighted(&self, terms: impl Iterator<Item = (Cell, i32)>) -> RangeInclusive<i64> {
        terms.fold(0..=0, |total, (cell, weight)| {
            let ends = self.digit(cell).map_or([1, self.grid.shape.side() as i64], |digit| [digit; 2]);
            let [a, b] = ends.map(|digit| digit * i64::from(weight));
            total.start() + a.min(b)..=total.end() + a.max(b)
        })
    }

    fn total(&self, cells: &[Cell]) -> RangeInclusive<i64> {
        self.weighted(cells.iter().map(|&cell| (cell, 1)))
    }

    fn may_be_equal<'a>(&self, sets: impl IntoIterator<Item = &'a [Cell]>) -> bool {
        let totals: Vec<_> = sets.into_iter().map(|cells| self.total(cells)).collect();
        totals.iter().map(|total| total.start()).max() <= totals.iter().map(|total| total.end()).min()
    }

    /// How many of the digits, counted with their repeats, the cells do not hold.
    fn missing(&self, digits: &[u8], cells: &[Cell]) -> usize {
        let missing = |digit: u8| {
            let wanted = digits.iter().filter(|&&other| other == digit).count();
            wanted.saturating_sub(cells.iter().filter(|&&cell| self.grid.get(cell) == Some(digit)).count())
        };
        (1..=self.grid.shape.side() as u8).map(missing).sum()
    }

    fn may_accept(&self, automaton: &Automaton, lines: &[Vec<Cell>]) -> bool {
        let symbols = |&cell: &Cell| self.digit(cell).map_or(self.grid.shape.all_digits() << 1, |d| 1 << d);
        let input = lines.iter().flat_map(|line| [1].into_iter().chain(line.iter().map(symbols))).skip(1);
        let states = input.fold(automaton.graph.starts.clone(), |states, symbols| {
            let edges = states.iter().flat_map(|&state| &automaton.graph.edges[usize::from(state)]);
            let mut next: Vec<u16> = edges.filter(|edge| edge.1 & symbols != 0).map(|edge| edge.0).collect();
            next.sort_unstable();
            next.dedup();
            next
        });
        states.iter().any(|state| automaton.graph.accepting.contains(state))
    }
}

/// The row and column of the cell's window, counted in windows.
pub(super) fn window(boxes: Shape, cell: Cell) -> Option<(usize, usize)> {
    let along = |place: usize, length: usize| {
        let number = place / (length + 1);
        (!place.is_multiple_of(length + 1) && (number + 1) * (length + 1) < boxes.side()).then_some(number)
    };
    along(cell.row, boxes.box_rows()).zip(along(cell.column, boxes.box_columns()))
}
