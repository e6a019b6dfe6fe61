//! Judges one digit at a time by a puzzle's rules, for the textbook strategies.

use super::check::Judge;
use super::{Rule, Variant, words};
use crate::sudoku::textbook::Placement;
use crate::sudoku::{Cell, Flaw, Grid};

#[derive(Debug, PartialEq)]
pub(in crate::sudoku) struct Referee {
    pub(in crate::sudoku) variant: Variant,
    /// The rules that must all hold.
    pub(in crate::sudoku) rules: Vec<Rule>,
    /// For each cell, the numbers of the rules that read it.
    readers: Vec<Vec<usize>>,
}

impl Referee {
    pub(in crate::sudoku) fn new(variant: &Variant) -> Referee {
        let (shape, rules) = (variant.grid.shape, Vec::from_iter(variant.demands().into_iter().cloned()));
        let readers_of = |cell| (0..rules.len()).filter(|&number| reads(&rules[number], cell)).collect();
        Referee { readers: shape.cells().map(readers_of).collect(), variant: variant.clone(), rules }
    }

    /// The number of the first rule that the digit would break. Each rule that is asked is one look-up.
    pub(in crate::sudoku) fn refusal(
        &self,
        grid: &Grid,
        choice: &Placement,
        lookups: &mut u64,
    ) -> Option<usize> {
        let grid = &with(grid, choice);
        let judge = Judge { variant: &self.variant, grid, newest: Some(choice.cell) };
        self.readers[grid.shape.index(choice.cell)].iter().copied().find(|&number| {
            *lookups += 1;
            !judge.faults(&self.rules[number]).is_empty()
        })
    }

    /// How the digit would break that rule.
    pub(in crate::sudoku) fn flaw(&self, grid: &Grid, choice: &Placement, number: usize) -> Flaw {
        let (grid, rule) = (&with(grid, choice), &self.rules[number]);
        let mut faults = Judge { variant: &self.variant, grid, newest: Some(choice.cell) }.faults(rule);
        faults.sort_by_key(|cells| !cells.contains(&choice.cell));
        words::flaw(rule, faults.swap_remove(0), grid)
    }
}

fn with(grid: &Grid, choice: &Placement) -> Grid {
    let mut grid = grid.clone();
    grid.digits[grid.shape.index(choice.cell)] = choice.digit;
    grid
}

fn reads(rule: &Rule, cell: Cell) -> bool {
    match rule {
        Rule::Or(rules) | Rule::And(rules) => rules.iter().any(|rule| reads(rule, cell)),
        Rule::ColumnIndex(own) => own.row == cell.row,
        Rule::RowIndex(own) => own.column == cell.column,
        _ => {
            let (mut is_global, mut is_named) = (true, false);
            rule.for_each_cell(&mut |own| (is_global, is_named) = (false, is_named || own == cell));
            is_global || is_named
        }
    }
}
