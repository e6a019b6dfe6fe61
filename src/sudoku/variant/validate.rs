//! Refuses a rule that makes no sense in its puzzle, or takes the puzzle past a limit.

use super::{MAX_SIDE, Rule, Variant};
use crate::base::error::{Error, Result};
use crate::sudoku::{Cell, Shape};

/// The limits keep a solver's smallest step short, so that it answers a timeout promptly.
const MOST_CELLS: usize = 100_000;
const MOST_READING: usize = 30_000_000;
const LONGEST_RULE: usize = 1024;
pub(super) const DEEPEST: usize = 32;
const HEAVIEST_WEIGHT: u32 = 1000;

/// How much of the limits a puzzle's rules take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Size {
    /// The cells named; `PairX` names one for each pair, and a rule of the whole grid names them all.
    cells: usize,
    /// Each automaton's states and edges, times the cells that it reads.
    reading: usize,
}

/// The size of the puzzle once it has the rule.
pub(super) fn admit(variant: &Variant, rule: &Rule) -> Result<Size> {
    let side = variant.grid.shape.side();
    if side > MAX_SIDE {
        return Err(Error::too_large(format!(
            "variants are for grids up to 16x16, and this is {side}x{side}"
        )));
    }
    let mut size = variant.size;
    admit_nested(variant, rule, 0, &mut size)?;
    Ok(size)
}

fn admit_nested(variant: &Variant, rule: &Rule, depth: usize, size: &mut Size) -> Result<()> {
    let past = |what: String| Err(Error::too_large(format!("{}: past the limit of {what}", rule.name())));
    if let Rule::Or(rules) | Rule::And(rules) = rule {
        if depth == DEEPEST {
            return past(format!("{DEEPEST} rules inside each other"));
        }
        size.cells += 1;
        rules.iter().try_for_each(|rule| admit_nested(variant, rule, depth + 1, size))?;
    } else {
        let cells = rule.cells();
        if cells.len() > LONGEST_RULE {
            return past(format!("{LONGEST_RULE} cells in one rule"));
        }
        fault(variant, rule, &cells, depth).map_err(|fault| {
            let place = cells.first().map(|cell| format!(" at {cell}")).unwrap_or_default();
            Error::input(format!("{}{place}: {fault}", rule.name()))
        })?;
        size.cells += match rule {
            Rule::PairX(..) => cells.len() * (cells.len() + 1) / 2,
            _ if cells.is_empty() => variant.grid.shape.area(),
            _ => cells.len(),
        };
        if let Rule::Automaton(automaton, lines) = rule {
            let edges: usize = automaton.graph.edges.iter().map(|edges| 1 + edges.len()).sum();
            size.reading = size.reading.saturating_add(edges.saturating_mul(cells.len() + lines.len()));
        }
    }
    if size.cells > MOST_CELLS {
        past(format!("{MOST_CELLS} cells in all of a puzzle's rules"))
    } else if size.reading > MOST_READING {
        past(format!("{MOST_READING} for a puzzle's automata: their steps times the cells that they read"))
    } else {
        Ok(())
    }
}

/// What is wrong with the rule, in words.
fn fault(variant: &Variant, rule: &Rule, cells: &[Cell], depth: usize) -> std::result::Result<(), String> {
    use Rule::*;
    let (side, count) = (variant.grid.shape.side(), cells.len());
    let require = |is_met: bool, demand: &str| if is_met { Ok(()) } else { Err(demand.to_string()) };
    if let Some(cell) = cells.iter().find(|cell| cell.row.max(cell.column) >= side) {
        return Err(format!("{cell} is outside the {side}x{side} grid"));
    }
    if let Region(_) | AllDifferent(_) | Cage(..) | Renban(_) | Quad(..) | Difference(..) | Ratio(..) | X(_)
    | V(_) = rule
        && let Some(at) = (1..count).find(|&at| cells[..at].contains(&cells[at]))
    {
        return Err(format!("it names {} twice", cells[at]));
    }
    match rule {
        FallingDiagonal | RisingDiagonal | AntiKnight | AntiKing | AntiConsecutive | StrictXV => Ok(()),
        DisjointSets | Windoku => require(Shape::usual(side).is_some(), "a grid of this size has no boxes"),
        StrictRatio(0) | Ratio(0, _) | Modular(0, _) => Err("its number must be at least 1".into()),
        StrictDifference(_) | StrictRatio(_) => Ok(()),
        _ if cells.is_empty() => Err("it has no cells".into()),
        Digits(_, digits) | Quad(digits, _) => {
            match digits.iter().find(|&&d| d == 0 || usize::from(d) > side) {
                Some(digit) => Err(format!("it asks for {digit}; allowed are 1-{side}")),
                None => require(digits.len() <= LONGEST_RULE, "it lists too many digits"),
            }
        }
        Region(_) if depth > 0 => Err("a region cannot stand inside another rule".into()),
        Region(_) if count != side => Err(format!("it has {count} cells, {side} expected")),
        Region(_) => match variant.regions().flatten().find(|cell| cells.contains(cell)) {
            Some(cell) => Err(format!("{cell} is in another region too")),
            None => Ok(()),
        },
        Sum(_, terms) if terms.iter().any(|term| term.1.unsigned_abs() > HEAVIEST_WEIGHT) => {
            Err(format!("its weights must lie between -{HEAVIEST_WEIGHT} and {HEAVIEST_WEIGHT}"))
        }
        SameValues(sets) => {
            require(sets.iter().all(|set| set.len() == sets[0].len()), "its sets differ in size")
        }
        Arrow(circle, _) if !(1..=3).contains(&circle.len()) => {
            Err("its circle must have 1 to 3 cells".into())
        }
        Arrow(_, shaft) => require(!shaft.is_empty(), "it has no shaft"),
        DoubleArrow(_) | Between(_) => require(count >= 2, "it needs two ends"),
        Entropic(_) => require(side.is_multiple_of(3), "this grid's digits do not divide into thirds"),
        LittleKiller(..) => require(
            count == 1 || stride(cells).is_some_and(|(down, right)| down.abs() == 1 && right.abs() == 1),
            "its cells must run along a diagonal",
        ),
        Sandwich(..) | XSum(..) | Skyscraper(..) => require(
            count == side && stride(cells).is_some_and(|(down, right)| down.abs() + right.abs() == 1),
            "its cells must be a whole row or column, in order",
        ),
        Automaton(_, lines) => require(lines.len() <= LONGEST_RULE, "it has too many lines"),
        _ => Ok(()),
    }
}

/// The rows and columns from each cell to the next, if they are always the same.
fn stride(cells: &[Cell]) -> Option<(isize, isize)> {
    let step = |pair: &[Cell]| {
        (pair[1].row as isize - pair[0].row as isize, pair[1].column as isize - pair[0].column as isize)
    };
    let mut steps = cells.windows(2).map(step);
    let first = steps.next()?;
    steps.all(|step| step == first).then_some(first)
}
