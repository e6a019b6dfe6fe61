//! The table of strategies.

use super::textbook::{Fewest, FirstEmpty, Unpruned};
use super::{Grid, Shape, Variant};
use crate::base::error::Result;
use crate::base::natural::Natural;
use crate::base::options::Options;
use crate::base::outcome::Outcome;
use crate::tools::{Instance, Strategy, erased};

impl Instance for Variant {
    type Solution = Grid;
    const PROBLEM: &str = "sudoku";
    const STRATEGIES: &[Strategy<Self>] = &[
        Strategy {
            name: "unpruned",
            about: "Check only filled grids",
            build: |puzzle| erased(Unpruned::of_variant(puzzle), |solved| solved.grid().clone()),
        },
        Strategy {
            name: "first-empty",
            about: "Fill the first empty cell, checking its row, column and box",
            build: |puzzle| erased(FirstEmpty::of_variant(puzzle), |solved| solved.grid().clone()),
        },
        Strategy {
            name: "fewest",
            about: "Fill the cell with the fewest digits left",
            build: |puzzle| erased(Fewest::of_variant(puzzle), |solved| solved.grid().clone()),
        },
    ];
    const SHOWN: &str = "first-empty";

    fn title(&self) -> String {
        let (side, clues, rules) = (self.grid().shape.side(), self.grid().clues(), self.rules().len());
        let plural = |count| if count == 1 { "" } else { "s" };
        let further =
            if rules == 0 { String::new() } else { format!(" and {rules} further rule{}", plural(rules)) };
        format!("Sudoku, {side}×{side} with {clues} clue{}{further}", plural(clues))
    }

    fn job(&self, strategy: &str) -> String {
        let Some(grid) = self.as_classic() else { return format!("sudoku {strategy} {self}") };
        let mut name =
            format!("sudoku {strategy} {} {}", grid.shape, Grid::from_digits(grid.shape, &grid.digits));
        name.extend(grid.marks.iter().flatten().map(|set| format!(" {set:x}")));
        name
    }

    fn of_job(name: &str) -> Option<Variant> {
        classic_of_job(name).map(Variant::new).or_else(|| name.splitn(3, ' ').nth(2)?.parse().ok())
    }

    fn count_tuned(&self, options: &Options) -> Result<Outcome<Natural>> {
        Ok(self.count(options).map(Natural::from))
    }
}

fn classic_of_job(name: &str) -> Option<Grid> {
    let mut words = name.split(' ').skip(2);
    let shape: Shape = words.next()?.parse().ok()?;
    let digit = |letter: char| letter.to_digit(shape.side() as u32 + 1).unwrap_or(0) as u8;
    let digits: Vec<u8> = words.next()?.chars().map(digit).collect();
    let set = |word| u32::from_str_radix(word, 16).ok().map(|set| set & shape.all_digits());
    let marks: Vec<u32> = words.map(set).collect::<Option<_>>()?;
    match marks.is_empty() {
        true => (digits.len() == shape.area()).then(|| Grid::from_digits(shape, &digits)),
        false => (marks.len() == shape.area()).then(|| Grid::from_marks(shape, marks)),
    }
}
