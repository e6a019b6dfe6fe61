//! Each rule, in the terms of the propagators.

use super::super::{Relation, Rule, Variant};
use super::draft::{Draft, Scope};
use super::model::{Constraint, Kind, Model};
use super::sets::{CellSet, Digits, only, up_to};
use super::sum::Equation;
use crate::base::simd::Level;
use crate::sudoku::Cell;

pub(super) fn model(variant: &Variant, level: Level) -> Model {
    let mut draft = Draft::new(variant);
    draft.state_all(&variant.demands());
    Model::new(level, draft)
}

impl Draft<'_> {
    fn state_all(&mut self, rules: &[&Rule]) {
        // An `Or` comes last, so that its branches know all the peers.
        let is_or = |rule: &&&Rule| matches!(rule, Rule::Or(_));
        rules.iter().filter(|rule| !is_or(rule)).for_each(|rule| self.state(rule));
        self.state_bans();
        if !self.scope.is_branch {
            self.share_peers();
            self.add_implied();
        }
        self.state_equations();
        rules.iter().filter(is_or).for_each(|rule| self.state(rule));
    }

    fn branch(&mut self, rule: &Rule) -> Vec<Constraint> {
        let outer = std::mem::replace(&mut self.scope, Scope { is_branch: true, ..Scope::default() });
        self.state_all(&[rule]);
        std::mem::replace(&mut self.scope, outer).constraints
    }

    fn state(&mut self, rule: &Rule) {
        use Rule::*;
        let (side, boxes) = (self.side, self.variant.box_shape());
        let (tall, wide) = (boxes.box_rows(), boxes.box_columns());
        let mut cells = Vec::with_capacity(side);
        rule.for_each_cell(&mut |cell| cells.push(self.number(cell)));
        let (count, each) = (cells.len(), || cells.iter().copied());
        let in_ratio =
            |ratio: u8, a: u8, b: u8| u32::from(a.min(b)) * u32::from(ratio) == u32::from(a.max(b));
        match rule {
            FallingDiagonal => {
                self.differ(&Vec::from_iter((0..side).map(|at| self.number(Cell::new(at, at)))))
            }
            RisingDiagonal => {
                self.differ(&Vec::from_iter((0..side).map(|at| self.number(Cell::new(at, side - 1 - at)))))
            }
            AntiKnight => self.differ_by_moves(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
            AntiKing => self.differ_by_moves(&[(1, -1), (1, 1)]),
            AntiConsecutive => self.scope.bans.push((Relation::new(|a, b| a.abs_diff(b) != 1), Vec::new())),
            DisjointSets => {
                for place in 0..side {
                    let cell = |of: usize| {
                        Cell::new(of / tall * tall + place / wide, of % tall * wide + place % wide)
                    };
                    self.differ(&Vec::from_iter((0..side).map(|of| self.number(cell(of)))));
                }
            }
            Windoku => self.windows(tall, wide),
            StrictDifference(gap) => self.ban(rule, Relation::new(|a, b| a.abs_diff(b) != *gap)),
            StrictRatio(ratio) => self.ban(rule, Relation::new(|a, b| !in_ratio(*ratio, a, b))),
            StrictXV => self.ban(rule, Relation::new(|a, b| a + b != 5 && a + b != 10)),

            Digits(_, digits) => self.among(cells[0], self.digits(|digit| digits.contains(&(digit as u8)))),
            Odd(_) => self.among(cells[0], self.digits(|digit| digit % 2 == 1)),
            Even(_) => self.among(cells[0], self.digits(|digit| digit % 2 == 0)),
            ColumnIndex(cell) => self.add(Kind::Index(cell.column), self.rectangle(cell.row, 0, 1, side)),
            RowIndex(cell) => self.add(Kind::Index(cell.row), self.rectangle(0, cell.column, side, 1)),

            Difference(0, _) | Ratio(1, _) => self.equal([cells[0], cells[1]]),
            Difference(gap, _) => self.dot(cells, |digit| digit + usize::from(*gap)),
            Ratio(ratio, _) => self.dot(cells, |digit| digit * usize::from(*ratio)),
            X(_) => self.sum(Equation::new(cells, [], 10)),
            V(_) => self.sum(Equation::new(cells, [], 5)),
            GreaterThan(_) => self.chain(&Relation::new(|a, b| a > b), &cells),

            Region(_) | AllDifferent(_) => self.differ(&cells),
            Cage(total, _) => self.cage(cells, (*total).into()),
            Sum(total, terms) => {
                let terms = each().zip(terms.iter().map(|term| term.1)).collect();
                self.sum(Equation { terms, total: (*total).into() });
            }
            Quad(digits, _) => {
                let times =
                    |digit: usize| digits.iter().filter(|&&listed| usize::from(listed) == digit).count();
                let layers = (0..).map(|layer| self.digits(|digit| times(digit) > layer));
                self.add(Kind::Contains(layers.take_while(|&layer| layer != 0).collect()), cells);
            }
            SameValues(sets) if sets[0].len() == 1 => {
                each().skip(1).for_each(|cell| self.equal([cells[0], cell]))
            }
            SameValues(sets) => self.add(Kind::SameValues(sets[0].len()), cells),

            Thermo(_) if CellSet::of(&cells).len() < count => self.impossible(),
            Thermo(_) => {
                self.differ(&cells);
                self.chain(&Relation::new(|a, b| a < b), &cells);
            }
            Arrow(circle, _) => {
                let (circle, shaft) = cells.split_at(circle.len());
                circle[1..].iter().for_each(|&cell| self.among(cell, up_to(9)));
                let mut equation = Equation::new(shaft.iter().copied(), [], 0);
                equation.terms.extend(circle.iter().rev().copied().zip([-1, -10, -100]));
                self.sum(equation);
            }
            DoubleArrow(_) => {
                self.sum(Equation::new([cells[0], cells[count - 1]], each().take(count - 1).skip(1), 0))
            }
            Renban(_) => self.one_of(cells, (count..=side).map(|top| up_to(count) << (top - count))),
            Whisper(gap, _) => self.chain(&Relation::new(|a, b| a.abs_diff(b) >= *gap), &cells),
            Palindrome(_) => each().zip(each().rev()).take(count / 2).for_each(|(a, b)| self.equal([a, b])),
            Between(_) if count > 2 => {
                let ends = [cells[0], cells[count - 1]];
                self.unequal(ends);
                cells[1..count - 1]
                    .iter()
                    .for_each(|&cell| ends.iter().for_each(|&end| self.unequal([end, cell])));
                self.add(Kind::Between, cells);
            }
            Between(_) => {}
            RegionSumLine(line) => self
                .equal_sums(self.variant.stretches(line).iter().map(|cells| self.numbers(cells)).collect()),
            Zipper(_) => {
                let tooth =
                    |at: usize| cells[at..count - at].iter().step_by((count - 1 - 2 * at).max(1)).copied();
                self.equal_sums((0..count.div_ceil(2)).map(|at| tooth(at).collect()).collect());
            }
            Entropic(_) => self.cycle(&cells, 3, |digit| (digit - 1) * 3 / side as u8),
            Modular(modulus, _) => self.cycle(&cells, usize::from(*modulus), |digit| digit % modulus),

            LittleKiller(total, _) => self.sum(Equation::new(cells, [], (*total).into())),
            Sandwich(total, _) => self.add(Kind::Sandwich((*total).into()), cells),
            XSum(total, _) => self.add(Kind::XSum((*total).into()), cells),
            Skyscraper(visible, _) => self.add(Kind::Skyscraper((*visible).into()), cells),

            Pair(relation, _) => self.chain(relation, &cells),
            PairX(relation, _) => {
                for (at, first) in each().enumerate() {
                    each().skip(at + 1).for_each(|second| self.chain(relation, &[first, second]));
                }
            }
            Automaton(automaton, lines) => self
                .add(Kind::Automaton(automaton.graph.clone(), lines.iter().map(Vec::len).collect()), cells),
            Or(rules) => {
                let branches = Vec::from_iter(rules.iter().map(|rule| self.branch(rule)));
                let read = branches.iter().flatten().map(|constraint| CellSet::of(&constraint.cells));
                // One cell is always read, so that an `Or` of nothing is run too.
                let cells =
                    read.fold(CellSet::default(), |all, cells| all | cells).iter().collect::<Vec<_>>();
                self.add(Kind::Or(branches), if cells.is_empty() { vec![0] } else { cells });
            }
            And(rules) => rules.iter().for_each(|rule| self.state(rule)),
        }
    }

    fn unequal(&mut self, pair: [u8; 2]) {
        if pair[0] == pair[1] { self.impossible() } else { self.differ(&pair) }
    }

    /// Cells differ that are so many rows down and columns to the right of each other.
    fn differ_by_moves(&mut self, moves: &[(usize, isize)]) {
        for &(down, right) in moves {
            for (row, column) in (down..self.side)
                .flat_map(|row| (0..self.side).map(move |column| (row, column)))
                .collect::<Vec<_>>()
            {
                if let Some(to) = column.checked_add_signed(right).filter(|&to| to < self.side) {
                    self.differ(&[
                        self.number(Cell::new(row - down, column)),
                        self.number(Cell::new(row, to)),
                    ]);
                }
            }
        }
    }

    /// The windows, and the houses that they leave: a band's cells outside its windows, if they are one house's worth.
    fn windows(&mut self, tall: usize, wide: usize) {
        let side = self.side;
        let strips = |length: usize| {
            let inside = |number: usize| (number * (length + 1) + 1..(number + 1) * (length + 1)).collect();
            let mut strips: Vec<Vec<usize>> = (0..(side - 1) / (length + 1)).map(inside).collect();
            let rest = Vec::from_iter((0..side).filter(|at| !strips.iter().any(|strip| strip.contains(at))));
            strips.extend((rest.len() == length && tall == wide).then_some(rest));
            strips
        };
        for rows in strips(tall) {
            for columns in strips(wide) {
                let cells =
                    rows.iter().flat_map(|row| columns.iter().map(move |column| Cell::new(*row, *column)));
                self.differ(&self.numbers(&Vec::from_iter(cells)));
            }
        }
    }

    fn ban(&mut self, strict: &Rule, allowed: Relation) {
        self.scope.bans.push((allowed, self.variant.marks_against(strict)));
    }

    /// The two cells hold some digit and its partner, which is higher.
    fn dot(&mut self, cells: Vec<u8>, partner: impl Fn(usize) -> usize) {
        let side = self.side;
        let sets = (1..=side).filter(|&digit| partner(digit) <= side);
        self.one_of(cells, sets.map(|digit| -> Digits { only(digit) | only(partner(digit)) }));
    }

    /// No two of `period` successive cells are of one class. With as many classes, the line repeats them.
    fn cycle(&mut self, line: &[u8], period: usize, class: impl Fn(u8) -> u8) {
        let classes: [u8; 17] = std::array::from_fn(|digit| class(digit.max(1) as u8));
        let is_alike = |a: u8, b: u8| classes[usize::from(a)] == classes[usize::from(b)];
        let (alike, unlike) = (Relation::new(is_alike), Relation::new(|a, b| !is_alike(a, b)));
        for stride in 1..=period.min(self.side) {
            for first in 0..stride {
                let cells = Vec::from_iter(line.iter().copied().skip(first).step_by(stride));
                self.chain(if stride == period { &alike } else { &unlike }, &cells);
            }
        }
    }
}
