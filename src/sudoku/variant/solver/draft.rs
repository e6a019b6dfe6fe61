//! A model under construction, and the few statements into which every rule is translated.

use super::super::{Relation, Variant};
use super::frame::Frame;
use super::lines::Table;
use super::model::{Constraint, Kind};
use super::sets::{Board, CellSet, Digits, Ones, blocks, combinations, up_to};
use super::sum::Equation;
use crate::sudoku::Cell;
use std::sync::Arc;

/// How many of the latest tables are looked at, to share one.
const SHARED_TABLES: usize = 16;

pub(super) struct Draft<'a> {
    pub(super) variant: &'a Variant,
    pub(super) side: usize,
    pub(super) frame: &'static Frame,
    pub(super) start: Board,
    pub(super) peers: Vec<CellSet>,
    /// The rows, the columns, and then any other group that holds each digit once.
    pub(super) houses: Vec<CellSet>,
    /// Pairs of cells that hold the same digit.
    pub(super) twins: Vec<[u8; 2]>,
    tables: Vec<(Relation, Arc<Table>)>,
    pub(super) scope: Scope,
}

/// What is stated of the whole puzzle, or of one branch of an `Or`.
#[derive(Default)]
pub(super) struct Scope {
    pub(super) is_branch: bool,
    pub(super) constraints: Vec<Constraint>,
    /// These wait until all the peers are known.
    pub(super) equations: Vec<Equation>,
    /// Relations between all neighbours but the listed pairs. They wait to be merged.
    pub(super) bans: Vec<(Relation, Vec<[Cell; 2]>)>,
}

impl<'a> Draft<'a> {
    /// The clues, the rows, the columns and the boxes.
    pub(super) fn new(variant: &'a Variant) -> Self {
        let (grid, frame, mut start) = (&variant.grid, Frame::of(variant.grid.shape), Board::filled(1));
        frame.numbers.iter().enumerate().for_each(|(at, &cell)| start[cell] = grid.permitted(at) as Digits);
        let constraints = Vec::with_capacity(2 * variant.rules.len() + 64);
        let mut draft = Draft {
            variant,
            frame,
            side: grid.shape.side(),
            start,
            peers: frame.peers.clone(),
            houses: frame.houses.clone(),
            twins: Vec::new(),
            tables: Vec::new(),
            scope: Scope { constraints, ..Scope::default() },
        };
        if !frame.is_boxed {
            frame.houses.iter().for_each(|house| draft.add_house(house.iter().collect()));
        }
        draft
    }

    fn add_house(&mut self, cells: Vec<u8>) {
        self.add(Kind::House, cells.clone());
        self.add(Kind::Pointing, cells);
    }

    pub(super) fn number(&self, cell: Cell) -> u8 {
        self.frame.numbers[cell.row * self.side + cell.column]
    }

    pub(super) fn numbers(&self, cells: &[Cell]) -> Vec<u8> {
        cells.iter().map(|&cell| self.number(cell)).collect()
    }

    pub(super) fn rectangle(&self, top: usize, left: usize, rows: usize, columns: usize) -> Vec<u8> {
        let mut cells = Vec::with_capacity(rows * columns);
        for row in top..top + rows {
            cells.extend((left..left + columns).map(|column| self.number(Cell::new(row, column))));
        }
        cells
    }

    pub(super) fn add(&mut self, kind: Kind, cells: Vec<u8>) {
        self.scope.constraints.push(Constraint { cells, kind });
    }

    pub(super) fn among(&mut self, cell: u8, digits: Digits) {
        match self.scope.is_branch {
            true => self.add(Kind::Among(digits), vec![cell]),
            false => self.start[cell] &= digits,
        }
    }

    pub(super) fn impossible(&mut self) {
        self.among(0, 0);
    }

    /// The digits for which `holds` is true.
    pub(super) fn digits(&self, holds: impl Fn(usize) -> bool) -> Digits {
        (0..self.side).map(|bit| Digits::from(holds(bit + 1)) << bit).sum()
    }

    /// Makes the cells peers, if that is certain. Some constraint must see to it otherwise.
    fn note_peers(&mut self, cells: &[u8]) {
        if !self.scope.is_branch {
            let set = CellSet::of(cells);
            for &cell in cells {
                self.peers[usize::from(cell)] |= set & !CellSet::only(cell);
            }
        }
    }

    /// The cells, none of which is named twice, differ.
    pub(super) fn differ(&mut self, cells: &[u8]) {
        self.note_peers(cells);
        if cells.len() > self.side {
            self.impossible();
        } else if cells.len() == self.side && !self.scope.is_branch {
            self.houses.push(CellSet::of(cells));
            self.add_house(cells.to_vec());
        } else if cells.len() > 2 || self.scope.is_branch {
            self.add(Kind::Distinct, cells.to_vec());
        }
    }

    /// The cells, none of which is named twice, differ and have the total.
    pub(super) fn cage(&mut self, cells: Vec<u8>, total: i64) {
        if self.scope.is_branch {
            return self.add_cage(cells, total);
        }
        match cells.len() >= self.side {
            true => self.differ(&cells),
            false => self.note_peers(&cells),
        }
        self.sum(Equation::new(cells, [], total));
    }

    pub(super) fn add_cage(&mut self, cells: Vec<u8>, total: i64) {
        match combinations(self.side, cells.len(), total) {
            [] => self.impossible(),
            sets => self.add(Kind::Cage(sets.into()), cells),
        }
    }

    /// The cells, none of which is named twice, differ and hold one of the sets of digits.
    pub(super) fn one_of(&mut self, cells: Vec<u8>, sets: impl Iterator<Item = Digits>) {
        let sets = blocks(&sets.collect::<Vec<_>>());
        if sets.is_empty() {
            return self.impossible();
        }
        match cells.len() == self.side {
            true => self.differ(&cells),
            false => self.note_peers(&cells),
        }
        self.add(Kind::Cage(sets.into()), cells);
    }

    pub(super) fn sum(&mut self, mut equation: Equation) {
        equation.tidy();
        self.scope.equations.push(equation);
    }

    /// The sets of cells have one total.
    pub(super) fn equal_sums(&mut self, mut sets: Vec<Vec<u8>>) {
        // One pair for each set would do, but more see more. The smallest sets say the most.
        sets.sort_by_key(Vec::len);
        let leaders = if sets[0].len() == 1 || sets.len() > 16 { 1 } else { sets.len() };
        for (at, first) in sets.iter().enumerate().take(leaders) {
            for second in &sets[at + 1..] {
                self.sum(Equation::new(first.iter().copied(), second.iter().copied(), 0));
            }
        }
    }

    /// Each cell of the line stands in the relation to the next.
    pub(super) fn chain(&mut self, relation: &Relation, line: &[u8]) {
        if line.len() < 2 {
            return;
        }
        let reflexive = self.digits(|digit| relation.holds(digit as u8, digit as u8));
        for link in line.windows(2) {
            if link[0] == link[1] {
                self.among(link[0], reflexive);
            } else if reflexive == 0 {
                self.note_peers(link);
            }
        }
        let mut relation = relation.clone();
        if line.windows(2).all(|link| self.peers[usize::from(link[0])].has(link[1])) {
            Ones(reflexive.into()).for_each(|bit| relation.followers[bit] &= !(1 << bit));
        }
        let known = self.tables.iter().rev().take(SHARED_TABLES).find(|(known, _)| *known == relation);
        let table = known.map(|(_, table)| table.clone()).unwrap_or_else(|| {
            let table = Arc::new(Table::new(&relation, self.side));
            self.tables.push((relation, table.clone()));
            table
        });
        self.add(Kind::Chain(table), line.to_vec());
    }

    pub(super) fn equal(&mut self, pair: [u8; 2]) {
        self.chain(&Relation::new(|a, b| a == b), &pair);
        if !self.scope.is_branch {
            self.twins.push(pair);
        }
    }

    /// Gives each twin the other's peers.
    pub(super) fn share_peers(&mut self) {
        for [a, b] in std::mem::take(&mut self.twins) {
            for (twin, other) in [(a, b), (b, a)] {
                let news = self.peers[usize::from(other)] & !self.peers[usize::from(twin)];
                news.iter().filter(|&peer| peer != twin).for_each(|peer| self.note_peers(&[twin, peer]));
            }
        }
    }

    /// States each ban along the rows and columns, merged with the others that apply at each edge.
    pub(super) fn state_bans(&mut self) {
        let (bans, side) = (std::mem::take(&mut self.scope.bans), self.side);
        for bans in bans.chunks(64) {
            // The bans that the edge to the right of each cell is spared, and the edge below.
            let mut spared = [[0u64; 2]; 256];
            for (ban, (_, marks)) in bans.iter().enumerate() {
                for [a, b] in
                    marks.iter().filter(|[a, b]| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1)
                {
                    spared[usize::from(self.number(*a.min(b)))][usize::from(a.row != b.row)] |= 1 << ban;
                }
            }
            for (way, at) in (0..2).flat_map(|way| (0..side).map(move |at| (way, at))) {
                let line =
                    if way == 0 { self.rectangle(at, 0, 1, side) } else { self.rectangle(0, at, side, 1) };
                let (spared, mut start) = (|cell: &u8| spared[usize::from(*cell)][way], 0);
                for run in line[..side - 1].chunk_by(|a, b| spared(a) == spared(b)) {
                    let mut applying = Ones(!spared(&run[0])).map_while(|ban| Some(&bans.get(ban)?.0));
                    if let Some(mut merged) = applying.next().cloned() {
                        for other in applying {
                            merged
                                .followers
                                .iter_mut()
                                .zip(other.followers)
                                .for_each(|(own, other)| *own &= other);
                        }
                        self.chain(&merged, &line[start..=start + run.len()]);
                    }
                    start += run.len();
                }
            }
        }
    }

    /// The total of a house.
    pub(super) fn house_total(&self) -> i64 {
        super::sets::total(up_to(self.side)).into()
    }
}
