//! The older formats of one line: short killer, SumoCue and jigsaw.

use super::{are_neighbours, groups, moved};
use crate::base::error::{Error, Result};
use crate::sudoku::variant::MAX_SIDE;
use crate::sudoku::{Cell, Grid, Rule, Shape, Variant};

const SHAPE: Shape = Shape::CLASSIC;
const TOTALS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
/// Each points at the cell that lies as it does from the middle of a 3x3.
const ARROWS: &str = "`^'< >,v.";

/// A line that has lost a few characters still counts, so that its fault can be named.
pub(super) fn is_short_killer(text: &str) -> bool {
    let is_cell = |c| c != ' ' && (TOTALS.contains(c) || ARROWS.contains(c));
    let plain_arrows = || text.matches(['<', '>', '^', '`']).count();
    // A classic puzzle in which an arrow was typed by mistake has many digits and no letter.
    let is_slip = || {
        plain_arrows() < 3
            && text.matches(|c| ('1'..='9').contains(&c)).count() > 9
            && !text.contains(char::is_uppercase)
    };
    match text.len() {
        // Classic puzzles have dots too, and may have the letter v.
        81 if text.contains(['<', '>', '^', '`', '\'', 'v']) && text.chars().all(is_cell) => {
            let has_total = || text.contains(|c: char| c.is_ascii_digit());
            text.contains(char::is_alphanumeric)
                && !is_slip()
                && (plain_arrows() > 0 || has_total() && read_short_killer(text).is_ok())
        }
        70..=90 => {
            plain_arrows() >= 15 && text.contains(char::is_uppercase) && !text.contains([' ', '\t', '"', '/'])
        }
        _ => false,
    }
}

/// A cage's first cell has its total, and the others point the way there.
pub(super) fn read_short_killer(text: &str) -> Result<Variant> {
    let refuse = |cause: String| Error::input(format!("short killer: {cause}"));
    let symbols: Vec<char> = text.chars().collect();
    if symbols.len() != SHAPE.area() {
        return Err(refuse(format!("it has {} characters, 81 expected", symbols.len())));
    }
    let cage_of = |first: Cell| {
        let mut cell = first;
        for _ in 0..SHAPE.area() {
            let symbol = symbols[SHAPE.index(cell)];
            if let Some(total) = TOTALS.find(symbol) {
                return Ok(((cell, total as u32), first));
            }
            let way = ARROWS
                .find(symbol)
                .ok_or_else(|| refuse(format!("{symbol:?} at {cell} is no total and no arrow")))?
                as isize;
            cell = moved(9, cell, (way / 3 - 1, way % 3 - 1))
                .ok_or_else(|| refuse(format!("the arrow at {cell} points out of the grid")))?;
        }
        Err(refuse(format!("the arrows from {first} run in a circle")))
    };
    let cages = groups(SHAPE.cells().map(cage_of).collect::<Result<Vec<_>>>()?);
    let rule = |((_, total), cells): ((Cell, u32), Vec<Cell>)| match total {
        0 => (cells.len() > 1).then_some(Rule::AllDifferent(cells)),
        _ => Some(Rule::Cage(total, cells)),
    };
    cages.into_iter().filter_map(rule).try_fold(Grid::empty(SHAPE).into(), Variant::with)
}

/// `3x3:d:k:`, then for each cell 256 times its cage's total, plus the cage's number.
pub(super) fn read_sumocue(text: &str) -> Result<Variant> {
    let refuse = |cause: String| Error::input(format!("SumoCue: {cause}"));
    let parts: Vec<_> = text.strip_suffix(':').unwrap_or(text).split(':').map(str::trim).collect();
    let (diagonals, numbers) = match &parts[..] {
        [_, "", "k", numbers @ ..] => (Vec::new(), numbers),
        [_, "d", "k", numbers @ ..] => (vec![Rule::RisingDiagonal, Rule::FallingDiagonal], numbers),
        _ => return Err(refuse(format!("unknown rules in {text:.10}; known are 3x3::k: and 3x3:d:k:"))),
    };
    if numbers.len() != SHAPE.area() {
        return Err(refuse(format!("it has {} numbers, 81 expected", numbers.len())));
    }
    let number = |(text, cell): (&&str, Cell)| {
        text.parse::<u32>()
            .map(|number| (number, cell))
            .map_err(|_| refuse(format!("{text:.20} at {cell} is not a number")))
    };
    let mut cages = groups(numbers.iter().zip(SHAPE.cells()).map(number).collect::<Result<Vec<_>>>()?);
    cages.retain(|cage| cage.0 >= 256);
    for (at, (number, cells)) in cages.iter().enumerate() {
        if let Some((_, earlier)) = cages[..at].iter().find(|earlier| earlier.0 % 256 == number % 256) {
            return Err(refuse(format!("{} and {} give one cage two totals", earlier[0], cells[0])));
        }
    }
    let cages = cages.into_iter().map(|(number, cells)| Rule::Cage(number / 256, cells));
    diagonals.into_iter().chain(cages).try_fold(Grid::empty(SHAPE).into(), Variant::with)
}

/// The shape, the givens and the regions' symbols. One space or delimiter may part the two halves.
fn halves(text: &str) -> Option<(Shape, &str, &str)> {
    let side = (text.len() / 2).isqrt();
    if text.len() / 2 != side * side || side > MAX_SIDE || !text.is_ascii() {
        return None;
    }
    let (givens, rest) = text.split_at(side * side);
    let (gap, layout) = rest.split_at(text.len() % 2);
    let is_given = |byte: u8| byte.is_ascii_alphanumeric() || b"._-*".contains(&byte);
    let fits = gap.bytes().all(|byte| b" \t,;:|".contains(&byte))
        && givens.bytes().all(is_given)
        && layout.bytes().all(|byte| byte.is_ascii_alphanumeric());
    fits.then_some((Shape::without_boxes(side).ok()?, givens, layout))
}

/// A solution has each symbol as often as a layout has, but in a layout most cells touch their like.
pub(super) fn is_jigsaw(text: &str) -> bool {
    let Some((shape, _, layout)) = halves(text) else { return false };
    if layout.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count() < shape.side() / 2 {
        return false;
    }
    let regions = groups(layout.chars().zip(shape.cells()));
    let touching =
        |cells: &[Cell]| cells.iter().filter(|&&a| cells.iter().any(|&b| are_neighbours([a, b]))).count();
    regions.iter().all(|region| region.1.len() < 2 * shape.side())
        && regions.iter().map(|region| touching(&region.1)).sum::<usize>() * 3 > shape.area() * 2
}

pub(super) fn read_jigsaw(text: &str) -> Result<Variant> {
    let refuse = |cause: String| Error::input(format!("jigsaw: {cause}"));
    let (shape, givens, layout) = halves(text).ok_or_else(|| refuse("its halves differ in length".into()))?;
    let side = shape.side();
    // Past 9, givens run from A, or from 1 and then A.
    let first_letter = if side > 9 && !givens.contains(|c| ('1'..='9').contains(&c)) { 9 } else { 0 };
    let digit = |symbol: char| match symbol.to_digit(36) {
        Some(digit @ 10..) if !symbol.eq_ignore_ascii_case(&'x') => digit - first_letter,
        Some(digit @ ..10) => digit,
        _ => 0,
    };
    let mut variant = Variant::new(Grid::new(shape, givens.chars().map(digit))?);
    for (symbol, cells) in groups(layout.chars().zip(shape.cells())) {
        if cells.len() != side {
            return Err(refuse(format!("region {symbol} has {} cells, {side} expected", cells.len())));
        }
        variant.add(Rule::Region(cells))?;
    }
    Ok(variant)
}
