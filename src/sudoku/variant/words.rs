//! A broken rule in words: its name, its cells, their digits, and what it demands.

use super::Rule;
use crate::sudoku::rules::name;
use crate::sudoku::{Cell, Flaw, Grid};

/// `thermometer: r1c1 and r1c2 are 5 and 3, but its digits must increase from r1c1`
pub(super) fn flaw(rule: &Rule, cells: Vec<Cell>, grid: &Grid) -> Flaw {
    let digits: Vec<_> = cells.iter().map(|&cell| grid.symbol(grid.get(cell).unwrap_or(0))).collect();
    let fact = match digits.as_slice() {
        [] => "the grid is as it is".into(),
        [digit] => format!("{} is {digit}", cells[0]),
        [first, second] => format!("{} are {first} and {second}", name(&cells)),
        _ => format!("{} are {}", name(&cells), digits.join(" ")),
    };
    Flaw::new(cells, format!("{}: {fact}, but {}", rule.name(), demand(rule)))
}

pub(super) fn demand(rule: &Rule) -> String {
    use Rule::*;
    let list = |digits: &[u8]| digits.iter().map(u8::to_string).collect::<Vec<_>>().join(", ");
    match rule {
        FallingDiagonal | RisingDiagonal | Region(_) | AllDifferent(_) => "its digits must differ".into(),
        AntiKnight => "cells a knight's move apart must differ".into(),
        AntiKing => "cells a king's move apart must differ".into(),
        AntiConsecutive => "neighbours must not be consecutive".into(),
        DisjointSets => "cells at the same place in their boxes must differ".into(),
        Windoku => "a window's digits must differ".into(),
        StrictDifference(gap) => format!("neighbours without a dot must not differ by {gap}"),
        StrictRatio(ratio) => format!("neighbours without a dot must not be in the ratio 1:{ratio}"),
        StrictXV => "neighbours without an X or a V must not total 10 or 5".into(),
        Digits(_, digits) => format!("it must be one of {}", list(digits)),
        Odd(_) => "it must be odd".into(),
        Even(_) => "it must be even".into(),
        ColumnIndex(cell) => format!("{cell} must give the column of its row's {}", cell.column + 1),
        RowIndex(cell) => format!("{cell} must give the row of its column's {}", cell.row + 1),
        Difference(gap, _) => format!("its digits must differ by {gap}"),
        Ratio(ratio, _) => format!("its digits must be in the ratio 1:{ratio}"),
        X(_) => "its digits must total 10".into(),
        V(_) => "its digits must total 5".into(),
        GreaterThan([first, second]) => format!("{first} must exceed {second}"),
        Cage(total, _) => format!("its digits must differ and total {total}"),
        Sum(total, terms) if terms.iter().all(|term| term.1 == 1) => format!("its digits must total {total}"),
        Sum(total, _) => format!("its digits, by their weights, must total {total}"),
        Quad(digits, _) => format!("its digits must include {}", list(digits)),
        SameValues(sets) => format!("its {} sets must hold the same digits", sets.len()),
        Thermo(line) => format!("its digits must increase from {}", line[0]),
        Arrow(circle, _) => format!("its shaft must total the number in {}", name(circle)),
        DoubleArrow(_) => "its ends must total the cells between them".into(),
        Renban(line) => format!("it must hold {} consecutive digits", line.len()),
        Whisper(gap, _) => format!("successive digits must differ by at least {gap}"),
        Palindrome(_) => "it must read the same from either end".into(),
        Between(_) => "its inner digits must lie strictly between its ends".into(),
        RegionSumLine(_) => "it must have the same total in each region that it crosses".into(),
        Zipper(_) => "cells equally far from its middle must have one total".into(),
        Entropic(_) => "three successive digits must be low, middle and high, in any order".into(),
        Modular(modulus, _) => format!("{modulus} successive digits must differ modulo {modulus}"),
        LittleKiller(total, _) => format!("its digits must total {total}"),
        Sandwich(total, _) => format!("the digits between the lowest and the highest must total {total}"),
        XSum(total, line) => format!("the first X digits must total {total}, where X is {}", line[0]),
        Skyscraper(visible, line) => format!("{visible} must be visible from beyond {}", line[0]),
        Pair(..) | PairX(..) => "its table must allow each pair".into(),
        Automaton(automaton, _) => match automaton.pattern() {
            Some(pattern) => format!("its digits must match {pattern:.60}"),
            None => "its automaton must accept its digits".into(),
        },
        Or(rules) => format!("one of its {} rules must hold", rules.len()),
        And(rules) => format!("all of its {} rules must hold", rules.len()),
    }
}
