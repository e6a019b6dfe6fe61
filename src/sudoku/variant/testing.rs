//! Seeded rules of every kind, for the tests.

use super::{Automaton, Relation, Rule, Variant};
use crate::base::random::Random;
use crate::sudoku::{Cell, Grid};

pub(super) const KINDS: usize = 46;

/// Draws rules that have a fair chance to hold in a filled grid.
pub(super) struct Dice<'a> {
    pub(super) solution: &'a Grid,
    /// Where most of the rules go.
    pub(super) blanks: Vec<Cell>,
    pub(super) random: &'a mut Random,
}

impl Dice<'_> {
    /// Adds a rule of this kind that holds in the solution; failing that, if `may_break`, one that does not.
    pub(super) fn add(&mut self, puzzle: &mut Variant, kind: usize, may_break: bool) {
        let tries = if kind < 10 { 2 } else { 60 };
        for left in (0..tries).rev() {
            if let Ok(longer) = puzzle.clone().with(self.rule(kind))
                && ((may_break && left == 0) || longer.broken_by(self.solution).next().is_none())
            {
                return *puzzle = longer;
            }
        }
    }

    fn side(&self) -> usize {
        self.solution.shape.side()
    }

    fn number(&mut self, least: usize, most: usize) -> usize {
        least + self.random.below(most + 1 - least)
    }

    fn cell(&mut self) -> Cell {
        match self.random.below(5) {
            1.. if !self.blanks.is_empty() => self.blanks[self.random.below(self.blanks.len())],
            _ => self.solution.shape.cell(self.random.below(self.solution.shape.area())),
        }
    }

    /// Cells that often share a row or a column, and now and then repeat.
    fn cells(&mut self, least: usize, most: usize) -> Vec<Cell> {
        let mut cells = vec![self.cell()];
        for at in 1..self.number(least, most) {
            let (far, last) = (self.cell(), cells[at - 1]);
            let choices = [far, far, Cell::new(last.row, far.column), Cell::new(far.row, last.column)];
            cells.push(choices[self.random.below(4)]);
        }
        cells
    }

    fn pair(&mut self) -> [Cell; 2] {
        let cells = self.cells(2, 2);
        let beside = Cell::new(cells[0].row, (cells[0].column + 1) % self.side());
        [cells[0], if self.random.below(2) == 0 { beside } else { cells[1] }]
    }

    /// A whole row or column, from either end.
    fn house(&mut self) -> Vec<Cell> {
        let (cell, way, last) = (self.cell(), self.random.below(4), self.side() - 1);
        let at = |place| if way < 2 { Cell::new(cell.row, place) } else { Cell::new(place, cell.column) };
        (0..=last).map(|place| at(if way % 2 == 0 { place } else { last - place })).collect()
    }

    fn digits(&self, cells: &[Cell]) -> Vec<u8> {
        cells.iter().filter_map(|&cell| self.solution.get(cell)).collect()
    }

    fn total(&self, cells: &[Cell]) -> u32 {
        self.digits(cells).into_iter().map(u32::from).sum()
    }

    fn automaton(&mut self) -> Automaton {
        let states = [2, 5, 70][self.random.below(3)];
        let mut step =
            |_| (self.random.below(states), self.number(0, self.side()) as u8, self.random.below(states));
        let steps = Vec::from_iter((0..states * 12).map(&mut step));
        Automaton::new([0, states / 2], (0..states).step_by(2), steps).unwrap()
    }

    fn rule(&mut self, kind: usize) -> Rule {
        use Rule::*;
        let side = self.side();
        let (small, digit) = (self.number(0, 3) as u8, self.number(1, side) as u8);
        let (short, long, house) = (self.cells(1, 4), self.cells(2, side), self.house());
        let relation = Relation::new(|_, _| self.random.below(4) != 0);
        let inner = |dice: &mut Self| {
            let kinds = Vec::from_iter((0..small).map(|_| dice.random.below(KINDS)));
            kinds.into_iter().map(|kind| dice.rule(kind)).collect()
        };
        match kind {
            0 => FallingDiagonal,
            1 => RisingDiagonal,
            2 => AntiKnight,
            3 => AntiKing,
            4 => AntiConsecutive,
            5 => DisjointSets,
            6 => Windoku,
            7 => StrictDifference(digit - 1),
            8 => StrictRatio(digit),
            9 => StrictXV,
            10 => Digits(self.cell(), self.digits(&long)),
            11 => Odd(self.cell()),
            12 => Even(self.cell()),
            13 => ColumnIndex(self.cell()),
            14 => RowIndex(self.cell()),
            15 => Difference(small, self.pair()),
            16 => Ratio(small, self.pair()),
            17 => X(self.pair()),
            18 => V(self.pair()),
            19 => GreaterThan(self.pair()),
            20 => {
                let mut cells = house;
                cells[0] = self.cell();
                Region(cells)
            }
            21 => AllDifferent(long),
            22 => Cage(self.total(&long), long),
            23 => {
                let weights = [[1; 4], [1, 1, -1, -1], [1, -1, 2, 0], [7, -10, 1, 1000]][usize::from(small)];
                let terms = Vec::from_iter(long.iter().map(|&cell| (cell, weights[self.random.below(4)])));
                Sum(terms.iter().map(|&(cell, weight)| weight * self.total(&[cell]) as i32).sum(), terms)
            }
            24 => Quad(self.digits(&short[short.len() / 3..]), short),
            25 => SameValues((0..2 + small / 3).map(|_| self.cells(short.len(), short.len())).collect()),
            26 => Thermo(short),
            27 => Arrow(self.cells(1, 1), short),
            28 => Arrow(self.cells(2, 2), [long, short].concat()),
            29 => DoubleArrow(long),
            30 => Renban(if small == 0 { long } else { short }),
            31 => Whisper(digit / 2, long),
            32 => Palindrome(short),
            33 => Between(self.cells(2, 5)),
            34 => RegionSumLine(long),
            35 => Zipper(long),
            36 => Entropic(long),
            37 => Modular(small + digit / 4, long),
            38 => {
                let Cell { row, column } = self.cell();
                let line =
                    Vec::from_iter((row..side).zip(column..side).map(|(row, column)| Cell::new(row, column)));
                LittleKiller(self.total(&line), line)
            }
            39 => {
                let is_crust = |cell: &Cell| [1, side as u32].contains(&self.total(&[*cell]));
                Sandwich(self.total(house.split(is_crust).nth(1).unwrap()), house)
            }
            40 => XSum(self.total(&house[..self.total(&house[..1]) as usize]), house),
            41 => Skyscraper(digit, house),
            42 if small < 2 => Pair(relation, long),
            42 => PairX(relation, short),
            43 => Automaton(self.automaton(), [short, long][..1 + usize::from(small % 2)].to_vec()),
            44 => Or(inner(self)),
            _ => And(inner(self)),
        }
    }
}
