//! The rules that a puzzle may add to sudoku's own.

use super::{Automaton, Relation};
#[cfg(feature = "cli")]
use crate::base::error::{Error, Result};
use crate::sudoku::Cell;

/// One rule of a [`Variant`](super::Variant).
///
/// Digits may repeat unless a rule says otherwise. *Neighbours* share an edge. The cells of a line need not
/// touch, and a closed line names its first cell again at the end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The diagonal from the top left to the bottom right holds each digit once.
    FallingDiagonal,
    /// The diagonal from the bottom left to the top right holds each digit once.
    RisingDiagonal,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// No neighbours are consecutive, with a dot between them or without.
    AntiConsecutive,
    /// Cells at the same place in their boxes differ.
    DisjointSets,
    /// The windows hold each digit once. They have the size of a box, and lie one cell from the top, from
    /// the left and from each other: a 9x9 has four.
    Windoku,
    /// Neighbours without a dot do not differ by this much. A dot is any `Difference` or `Ratio` outside an `Or`.
    StrictDifference(u8),
    /// Neighbours without a dot are not in this ratio.
    StrictRatio(u8),
    /// Neighbours without an `X` or a `V` (outside an `Or`) total neither 10 nor 5.
    StrictXV,

    /// The cell holds one of these digits.
    Digits(Cell, Vec<u8>),
    /// The cell's digit is odd.
    Odd(Cell),
    /// The cell's digit is even.
    Even(Cell),
    /// If the cell in column `c` holds `v`, then column `v` of its row holds `c`.
    ColumnIndex(Cell),
    /// If the cell in row `r` holds `v`, then row `v` of its column holds `r`.
    RowIndex(Cell),

    /// The two cells differ by this much. A white Kropki dot is 1.
    Difference(u8, [Cell; 2]),
    /// One cell is this many times the other. A black Kropki dot is 2.
    Ratio(u8, [Cell; 2]),
    /// The two cells total 10.
    X([Cell; 2]),
    /// The two cells total 5.
    V([Cell; 2]),
    /// The first cell exceeds the second.
    GreaterThan([Cell; 2]),

    /// A jigsaw's region, which holds each digit once. Regions do not overlap, and they leave the boxes in
    /// force: see [`Grid::without_boxes`](crate::sudoku::Grid::without_boxes).
    Region(Vec<Cell>),
    /// The cells differ, as in a killer cage without a total.
    AllDifferent(Vec<Cell>),
    /// A killer cage: the cells differ, and have this total.
    Cage(u32, Vec<Cell>),
    /// The cells, each multiplied by its weight, have this total.
    Sum(i32, Vec<(Cell, i32)>),
    /// These digits stand in the cells, each at least as often as it is listed.
    Quad(Vec<u8>, Vec<Cell>),
    /// Each set of cells holds the same digits, each as often, in any order.
    SameValues(Vec<Vec<Cell>>),

    /// The line increases strictly from its first cell, the bulb.
    Thermo(Vec<Cell>),
    /// The shaft (second) totals the circle (first). A circle of two or three cells is a pill, which is read
    /// as a decimal number.
    Arrow(Vec<Cell>, Vec<Cell>),
    /// The line's two ends total the cells between them.
    DoubleArrow(Vec<Cell>),
    /// The line holds consecutive digits, each once, in any order.
    Renban(Vec<Cell>),
    /// Successive cells of the line differ by at least this much. German whispers have 5.
    Whisper(u8, Vec<Cell>),
    /// The line reads the same from either end.
    Palindrome(Vec<Cell>),
    /// The line's inner cells lie strictly between its two ends in value.
    Between(Vec<Cell>),
    /// The boxes, or without them the regions, cut the line into stretches of equal total.
    RegionSumLine(Vec<Cell>),
    /// Cells equally far from the line's middle all have one total, which is the middle cell if there is one.
    Zipper(Vec<Cell>),
    /// No two of three successive cells are both low, both middle or both high: 1-3, 4-6 and 7-9 in a 9x9.
    Entropic(Vec<Cell>),
    /// No two of this many successive cells leave the same remainder when divided by it.
    Modular(u8, Vec<Cell>),

    /// A diagonal, listed from the clue at its start, has this total.
    LittleKiller(u32, Vec<Cell>),
    /// In a whole row or column, the cells between the lowest digit and the highest have this total.
    Sandwich(u32, Vec<Cell>),
    /// In a whole row or column, listed from the clue, the first X cells have this total; X is the first.
    XSum(u32, Vec<Cell>),
    /// In a whole row or column, listed from the clue, this many cells exceed all before them.
    Skyscraper(u8, Vec<Cell>),

    /// Each cell of the line stands in this relation to the next.
    Pair(Relation, Vec<Cell>),
    /// Each cell of the line stands in this relation to every later one.
    PairX(Relation, Vec<Cell>),
    /// The automaton accepts the digits of these lines, with a 0 between one line and the next.
    Automaton(Automaton, Vec<Vec<Cell>>),
    /// At least one of these rules holds.
    Or(Vec<Rule>),
    /// All of these rules hold.
    And(Vec<Rule>),
}

impl Rule {
    /// The rules of the whole grid that go by these names, as in `diagonal,anti-knight`.
    #[cfg(feature = "cli")]
    pub(crate) fn named(names: &str) -> Result<Vec<Rule>> {
        use Rule::*;
        const KNOWN: &str = "diagonal, rising-diagonal, falling-diagonal, anti-knight, anti-king, \
                             anti-consecutive, disjoint-sets and windoku";
        let rules = |name: &str| match &*name.to_lowercase().replace(['-', '_', ' '], "") {
            "diagonal" | "diagonals" | "x" => Ok(vec![RisingDiagonal, FallingDiagonal]),
            "risingdiagonal" => Ok(vec![RisingDiagonal]),
            "fallingdiagonal" => Ok(vec![FallingDiagonal]),
            "antiknight" => Ok(vec![AntiKnight]),
            "antiking" => Ok(vec![AntiKing]),
            "anticonsecutive" | "nonconsecutive" => Ok(vec![AntiConsecutive]),
            "disjointsets" | "disjointgroups" | "disjoint" => Ok(vec![DisjointSets]),
            "windoku" | "hyper" => Ok(vec![Windoku]),
            _ => Err(Error::input(format!("{name:?} is no rule of the whole grid; those are {KNOWN}"))),
        };
        Ok(names.split(',').map(rules).collect::<Result<Vec<_>>>()?.concat())
    }

    /// What setters call it, such as `killer cage`. The wording may change between releases.
    pub fn name(&self) -> &str {
        match self {
            Rule::FallingDiagonal => "falling diagonal",
            Rule::RisingDiagonal => "rising diagonal",
            Rule::AntiKnight => "anti-knight",
            Rule::AntiKing => "anti-king",
            Rule::AntiConsecutive => "anti-consecutive",
            Rule::DisjointSets => "disjoint sets",
            Rule::Windoku => "windoku",
            Rule::StrictDifference(_) | Rule::StrictRatio(_) => "strict Kropki",
            Rule::StrictXV => "strict XV",
            Rule::Digits(..) => "candidates",
            Rule::Odd(_) => "odd cell",
            Rule::Even(_) => "even cell",
            Rule::ColumnIndex(_) => "column indexing",
            Rule::RowIndex(_) => "row indexing",
            Rule::Difference(..) => "white dot",
            Rule::Ratio(..) => "black dot",
            Rule::X(_) => "X",
            Rule::V(_) => "V",
            Rule::GreaterThan(_) => "greater than",
            Rule::Region(_) => "jigsaw region",
            Rule::AllDifferent(_) => "all different",
            Rule::Cage(..) => "killer cage",
            Rule::Sum(..) => "sum",
            Rule::Quad(..) => "quadruple",
            Rule::SameValues(_) => "same values",
            Rule::Thermo(_) => "thermometer",
            Rule::Arrow(circle, _) if circle.len() > 1 => "pill arrow",
            Rule::Arrow(..) => "arrow",
            Rule::DoubleArrow(_) => "double arrow",
            Rule::Renban(_) => "renban",
            Rule::Whisper(..) => "whisper",
            Rule::Palindrome(_) => "palindrome",
            Rule::Between(_) => "between line",
            Rule::RegionSumLine(_) => "region sum line",
            Rule::Zipper(_) => "zipper",
            Rule::Entropic(_) => "entropic line",
            Rule::Modular(..) => "modular line",
            Rule::LittleKiller(..) => "little killer",
            Rule::Sandwich(..) => "sandwich",
            Rule::XSum(..) => "X-sum",
            Rule::Skyscraper(..) => "skyscraper",
            Rule::Pair(relation, _) | Rule::PairX(relation, _) => relation.name().unwrap_or("pair"),
            Rule::Automaton(automaton, _) => {
                automaton.name().unwrap_or(if automaton.pattern().is_some() { "regex" } else { "automaton" })
            }
            Rule::Or(_) => "or",
            Rule::And(_) => "and",
        }
    }

    /// False if it says only that some cells differ, so that any symbols would do.
    pub(crate) fn reads_values(&self) -> bool {
        use Rule::*;
        !matches!(
            self,
            FallingDiagonal
                | RisingDiagonal
                | AntiKnight
                | AntiKing
                | DisjointSets
                | Windoku
                | Region(_)
                | AllDifferent(_)
        )
    }

    /// The cells that it names, in its order; none for a rule of the whole grid.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.for_each_cell(&mut |cell| cells.push(cell));
        cells
    }

    pub(super) fn for_each_cell(&self, visit: &mut impl FnMut(Cell)) {
        use Rule::*;
        match self {
            FallingDiagonal | RisingDiagonal | AntiKnight | AntiKing | AntiConsecutive => {}
            DisjointSets | Windoku | StrictDifference(_) | StrictRatio(_) | StrictXV => {}
            Digits(cell, _) | Odd(cell) | Even(cell) | ColumnIndex(cell) | RowIndex(cell) => visit(*cell),
            Difference(_, pair) | Ratio(_, pair) | X(pair) | V(pair) | GreaterThan(pair) => {
                pair.iter().copied().for_each(visit)
            }
            Region(cells) | AllDifferent(cells) | Cage(_, cells) | Quad(_, cells) | Renban(cells) => {
                cells.iter().copied().for_each(visit)
            }
            Thermo(line)
            | DoubleArrow(line)
            | Whisper(_, line)
            | Palindrome(line)
            | Between(line)
            | RegionSumLine(line)
            | Zipper(line)
            | Entropic(line)
            | Modular(_, line)
            | LittleKiller(_, line)
            | Sandwich(_, line)
            | XSum(_, line)
            | Skyscraper(_, line)
            | Pair(_, line)
            | PairX(_, line) => line.iter().copied().for_each(visit),
            Sum(_, terms) => terms.iter().map(|term| term.0).for_each(visit),
            Arrow(circle, shaft) => circle.iter().chain(shaft).copied().for_each(visit),
            SameValues(sets) | Automaton(_, sets) => sets.iter().flatten().copied().for_each(visit),
            Or(rules) | And(rules) => rules.iter().for_each(|rule| rule.for_each_cell(visit)),
        }
    }
}
