//! Variant sudoku: a grid with further rules, such as killer cages, thermometers or a knight's move.
//!
//! `rule` lists the rules, and `check` states what each one means.

mod ask;
mod automaton;
mod check;
mod format;
pub(super) mod picture;
mod referee;
mod regex;
mod relation;
mod rule;
mod solver;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod validate;
mod words;

pub use automaton::Automaton;
pub(super) use format::{LONGEST_TEXT, Written, is_fpuzzles};
pub use relation::Relation;
pub use rule::Rule;
pub(super) use {
    referee::Referee,
    solver::{InOrder, Quota, Solver},
};

use super::{Cell, Flaw, Grid, Shape, Symbols};
use crate::base::error::{Error, Result};
use check::Judge;

/// The most digits that a puzzle with rules may have.
const MAX_SIDE: usize = 16;

/// A sudoku with further [rules](Rule). Without any it is a classic puzzle, and is solved as one.
///
/// It is [parsed](str::parse) from any format that people share, and `{}` writes it as an ISS string.
///
/// A puzzle with rules has a side from 4 to 16. One rule names at most 1,024 cells, and all of them 100,000.
///
/// ```
/// use turnback::sudoku::{Cell, Grid, Rule, Shape, Variant};
/// let thermo = Rule::Thermo(vec![Cell::new(0, 1), Cell::new(0, 0)]);
/// let puzzle = Variant::new(Grid::empty(Shape::of_side(4)?)).with(thermo)?;
/// let flaws = puzzle.check(&"1234341221434321".parse()?);
/// assert!(flaws[0].to_string().starts_with("thermometer: r1c2 and r1c1 are 2 and 1"));
/// # Ok::<(), turnback::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    grid: Grid,
    rules: Vec<Rule>,
    size: validate::Size,
    caveat: Option<&'static str>,
}

impl Variant {
    /// The puzzle with this grid's clues and pencil marks, and no further rule yet.
    pub fn new(grid: Grid) -> Variant {
        Variant { grid, rules: Vec::new(), size: validate::Size::default(), caveat: None }
    }

    /// Adds a rule. An error says why it does not fit this puzzle, which is then unchanged.
    ///
    /// A rule that merely cannot be met is no error: the puzzle has no solution.
    pub fn add(&mut self, rule: Rule) -> Result<()> {
        self.size = validate::admit(self, &rule)?;
        self.rules.push(rule);
        Ok(())
    }

    /// The puzzle with one more rule: [`add`](Self::add), for chaining.
    pub fn with(mut self, rule: Rule) -> Result<Variant> {
        self.add(rule)?;
        Ok(self)
    }

    pub(crate) fn with_all(self, rules: &[Rule]) -> Result<Variant> {
        rules.iter().cloned().try_fold(self, Variant::with)
    }

    /// The same puzzle, whose solutions are written in other symbols.
    pub(crate) fn with_symbols(self, symbols: Symbols) -> Result<Variant> {
        Ok(Variant { grid: self.grid.with_symbols(symbols)?, ..self })
    }

    #[cfg(feature = "python")]
    pub(crate) fn without_boxes(self) -> Variant {
        Variant { grid: self.grid.without_boxes(), ..self }
    }

    pub(super) fn set_caveat(&mut self, caveat: &'static str) {
        self.caveat = Some(caveat);
    }

    /// Its clues and pencil marks.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its rules, in the order in which they were added.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// A warning, if the text that it was read from has prose or drawings, which may carry further rules.
    pub fn caveat(&self) -> Option<&str> {
        self.caveat
    }

    /// Its grid, if that is the whole puzzle: it has boxes, and no further rule.
    pub fn as_classic(&self) -> Option<&Grid> {
        (self.rules.is_empty() && self.grid.shape.has_boxes()).then_some(&self.grid)
    }

    /// Its grid, for what can honour no further rule. An error names the rules.
    pub(crate) fn classic_grid(&self) -> Result<&Grid> {
        self.as_classic().ok_or_else(|| {
            let mut names = Vec::from_iter(self.rules.iter().map(Rule::name));
            names.sort_unstable();
            names.dedup();
            let names = if names.is_empty() { "no boxes".into() } else { names.join(", ") };
            Error::input(format!("this is a variant ({names:.200}), and only a classic puzzle will do here"))
        })
    }

    /// Everything that keeps `solution` from solving this puzzle: nothing if it is right.
    ///
    /// The solution is judged by this puzzle's boxes, whatever its own.
    pub fn check(&self, solution: &Grid) -> Vec<Flaw> {
        if solution.shape.side() != self.grid.shape.side() {
            return super::check(&self.grid, solution);
        }
        let solution = Grid { shape: self.grid.shape, ..solution.clone() };
        let mut flaws = super::check(&self.grid, &solution);
        flaws.extend(self.broken_by(&solution));
        flaws
    }

    /// The ways in which the clues alone plainly break the rules. Blanks are no fault here.
    pub fn clashes(&self) -> Vec<Flaw> {
        let mut flaws = self.grid.clashes();
        flaws.extend(self.broken_by(&self.grid));
        flaws
    }

    fn broken_by<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = Flaw> {
        self.demands().into_iter().flat_map(move |rule| {
            let faults = Judge { variant: self, grid, newest: None }.faults(rule);
            faults.into_iter().map(move |cells| words::flaw(rule, cells, grid))
        })
    }

    /// The rules that must all hold, with each `And` opened.
    fn demands(&self) -> Vec<&Rule> {
        let (mut demands, mut stack) = (Vec::new(), Vec::from_iter(self.rules.iter().rev()));
        while let Some(rule) = stack.pop() {
            match rule {
                Rule::And(rules) => stack.extend(rules.iter().rev()),
                _ => demands.push(rule),
            }
        }
        demands
    }

    /// The pairs of cells that a strict rule leaves alone.
    fn marks_against(&self, strict: &Rule) -> Vec<[Cell; 2]> {
        let mark = |rule: &Rule| match (strict, rule) {
            (Rule::StrictXV, Rule::X(pair) | Rule::V(pair)) => Some(*pair),
            (Rule::StrictXV, _) => None,
            (_, Rule::Difference(_, pair) | Rule::Ratio(_, pair)) => Some(*pair),
            _ => None,
        };
        self.demands().into_iter().filter_map(mark).collect()
    }

    fn regions(&self) -> impl Iterator<Item = &[Cell]> {
        self.rules
            .iter()
            .filter_map(|rule| if let Rule::Region(cells) = rule { Some(&cells[..]) } else { None })
    }

    /// The line, cut wherever it leaves a box, or without boxes a region.
    fn stretches<'a>(&self, line: &'a [Cell]) -> Vec<&'a [Cell]> {
        let shape = self.grid.shape;
        let region = |cell: &Cell| match shape.has_boxes() {
            true => Some(shape.box_of(*cell)),
            false => self.regions().position(|region| region.contains(cell)),
        };
        line.chunk_by(|a, b| region(a) == region(b)).collect()
    }

    /// The boxes by which windows and disjoint sets are laid out, even if the grid has none.
    fn box_shape(&self) -> Shape {
        let shape = self.grid.shape;
        if shape.has_boxes() { shape } else { Shape::usual(shape.side()).unwrap_or(shape) }
    }
}

impl From<Grid> for Variant {
    fn from(grid: Grid) -> Variant {
        Variant::new(grid)
    }
}
