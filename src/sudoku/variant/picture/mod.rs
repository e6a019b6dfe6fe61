//! A puzzle's rules as marks on its grid and sentences under it, for a PDF or an SVG.
//!
//! A rule is drawn only if it can be read back from the drawing without doubt. `areas` draws the rules about
//! sets of cells, `lines` those along a line, and `signs` those at a point.

mod areas;
mod lines;
mod marks;
mod signs;
#[cfg(any(test, feature = "playground"))]
mod svg;
#[cfg(test)]
mod tests;

pub(in crate::sudoku) use marks::{Colour, Mark, Pen, Point};

use super::{Rule, Variant};
use crate::sudoku::{Cell, Shape};
use marks::Layer;

/// Everything of a puzzle but its digits. Lengths are in cells, from the grid's top left corner.
pub(crate) struct Picture {
    shape: Shape,
    marks: Vec<(Layer, Mark)>,
    sentences: Vec<String>,
    undrawn: Vec<String>,
    /// How many cells beyond the grid the outside clues reach.
    pub(in crate::sudoku) reach: f32,
    /// The place of each sign, so that the next one there can step aside.
    signs: Vec<Point>,
    /// The meaning of each style of line in use, by its number.
    line_styles: Vec<(usize, String)>,
    tints: Vec<(Cell, Colour)>,
    /// The cells in cages; twice if they are in two.
    caged: Vec<Cell>,
    /// How many letters are in use.
    letters: usize,
}

impl Picture {
    pub(crate) fn new(puzzle: &Variant) -> Picture {
        let mut picture = Picture {
            shape: puzzle.grid.shape,
            marks: Vec::new(),
            sentences: Vec::new(),
            undrawn: Vec::new(),
            reach: 0.0,
            signs: Vec::new(),
            line_styles: Vec::new(),
            tints: Vec::new(),
            caged: Vec::new(),
            letters: 0,
        };
        let is_jigsaw = picture.rule_the_grid(puzzle);
        for rule in puzzle.demands() {
            let is_shown = is_jigsaw && matches!(rule, Rule::Region(_));
            if !is_shown && picture.draw(rule, puzzle).is_none() {
                picture.undrawn.push(rule.name().into());
            }
        }
        if puzzle.grid.marks.is_some() && !puzzle.rules.is_empty() {
            picture.say("A cell with small digits holds one of them.");
        }
        picture.undrawn.sort_unstable();
        picture.undrawn.dedup();
        picture.marks.sort_by_key(|(layer, _)| *layer);
        picture
    }

    /// The rules beyond sudoku's own, in sentences.
    pub(crate) fn caption(&self) -> String {
        self.sentences.join(" ")
    }

    /// The names of the rules that neither the marks nor the caption show.
    pub(crate) fn undrawn(&self) -> &[String] {
        &self.undrawn
    }

    /// From the lowest to the topmost.
    pub(in crate::sudoku) fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().map(|(_, mark)| mark)
    }

    pub(in crate::sudoku) fn has_cages(&self) -> bool {
        !self.caged.is_empty()
    }

    fn add(&mut self, layer: Layer, mark: Mark) {
        self.marks.push((layer, mark));
    }

    fn say(&mut self, sentence: impl Into<String>) -> Option<()> {
        let sentence = sentence.into();
        if !self.sentences.contains(&sentence) {
            self.sentences.push(sentence);
        }
        Some(())
    }

    /// `None` if the rule cannot be shown.
    fn draw(&mut self, rule: &Rule, puzzle: &Variant) -> Option<()> {
        use Rule::*;
        let (side, cells) = (self.shape.side(), &rule.cells()[..]);
        match rule {
            FallingDiagonal | RisingDiagonal => self.diagonal(*rule == RisingDiagonal),
            AntiKnight => self.say("Cells a knight's move apart differ."),
            AntiKing => self.say("Cells that touch, even at a corner, differ."),
            AntiConsecutive => self.say("Cells that share an edge are never consecutive."),
            DisjointSets if self.shape.has_boxes() => {
                self.say("Cells at the same place in their boxes differ.")
            }
            Windoku => self.windows(puzzle.box_shape()),
            StrictDifference(gap) => self.say(format!("Neighbours without a dot do not differ by {gap}.")),
            StrictRatio(ratio) => {
                self.say(format!("Neighbours without a dot are not in the ratio 1:{ratio}."))
            }
            StrictXV => self.say("Neighbours without an X or a V total neither 10 nor 5."),

            Digits(cell, digits) => self.choices(*cell, digits),
            Odd(cell) | Even(cell) => self.parity(*cell, matches!(rule, Odd(_))),
            ColumnIndex(_) => {
                self.tint(cells, "give the column in which their row has the number of their own column")
            }
            RowIndex(_) => {
                self.tint(cells, "give the row in which their column has the number of their own row")
            }

            Difference(gap, pair) => self.white_dot(*gap, *pair),
            Ratio(ratio, pair) => self.black_dot(*ratio, *pair),
            X(pair) => self.roman_total("X", 10, *pair),
            V(pair) => self.roman_total("V", 5, *pair),
            GreaterThan(pair) => self.chevron(*pair),

            Region(_) | AllDifferent(_) => self.different(cells),
            Cage(total, _) => self.cage(cells, Some((*total).into()), true),
            Sum(total, terms) if terms.iter().all(|term| term.1 == 1) => {
                let sees = |a: &Cell, b: &Cell| {
                    a.row == b.row || a.column == b.column || self.shape.box_of(*a) == self.shape.box_of(*b)
                };
                let must_differ = cells.iter().all(|a| cells.iter().all(|b| sees(a, b)));
                self.cage(cells, Some((*total).into()), must_differ)
            }
            Quad(digits, _) => self.quadruple(digits, cells),
            SameValues(sets) if sets[0].len() == 1 => self.letter(cells),

            Thermo(_) => self.thermometer(cells),
            Arrow(circle, shaft) => self.arrow(circle, shaft),
            DoubleArrow(_) => self.ringed_line(cells, 4, "totals as much as its two circles".into()),
            Between(_) => {
                self.ringed_line(cells, 2, "has digits strictly between those in its two circles".into())
            }
            Renban(_) => self.renban(cells),
            Whisper(gap, _) => {
                self.line(cells, 1, format!("has steps of at least {gap} from each digit to the next"))
            }
            Palindrome(_) => self.line(cells, 6, "reads the same from either end".into()),
            RegionSumLine(_) => {
                self.line(cells, 2, "has the same total in each region that it passes through".into())
            }
            Zipper(_) => self.line(
                cells,
                4,
                "has one total for all pairs equally far from its middle; a middle cell holds that total"
                    .into(),
            ),
            Entropic(_) => {
                let (low, middle) = (side / 3, 2 * side / 3);
                let thirds = format!("1-{low}, {}-{middle} and {}-{side}", low + 1, middle + 1);
                self.line(cells, 3, format!("has one each of {thirds} in any three successive cells"))
            }
            Modular(modulus, _) => self.line(
                cells,
                5,
                format!(
                    "has different remainders, on division by {modulus}, in any {modulus} successive cells"
                ),
            ),

            LittleKiller(total, _) => self.little_killer(*total, cells),
            Sandwich(..) | XSum(..) | Skyscraper(..) => self.outside_clue(rule, cells),

            DisjointSets | Sum(..) | SameValues(_) | Pair(..) | PairX(..) | Automaton(..) | Or(_)
            | And(_) => None,
        }
    }
}

/// Whether two cells meet at an edge or a corner.
fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1
}

/// Pairs that join all the cells, each cell to the latest one that `can_join` it; `None` if they fall apart.
fn spanning_tree(cells: &[Cell], can_join: impl Fn(Cell, Cell) -> bool) -> Option<Vec<[Cell; 2]>> {
    let (mut joined, mut rest, mut links) = (vec![*cells.first()?], cells[1..].to_vec(), Vec::new());
    while !rest.is_empty() {
        let link =
            |(at, &cell): (usize, &Cell)| Some((at, *joined.iter().rfind(|&&from| can_join(from, cell))?));
        let (at, from) = rest.iter().enumerate().find_map(link)?;
        links.push([from, rest[at]]);
        joined.push(rest.remove(at));
    }
    Some(links)
}
