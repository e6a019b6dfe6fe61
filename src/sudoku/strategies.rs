//! The table of strategies.

use super::textbook::{Fewest, FirstEmpty, Unpruned};
use super::{Grid, Shape, Variant};
use crate::base::error::Result;
use crate::base::natural::Natural;
use crate::base::options::Options;
use crate::base::outcome::Outcome;
use crate::tools::{Instance, Strategy, erased};

/// The same rows serve a classic puzzle and a variant.
macro_rules! table {
    ($root:ident) => {
        type Solution = Grid;
        const PROBLEM: &str = "sudoku";
        const STRATEGIES: &[Strategy<Self>] = &[
            Strategy {
                name: "unpruned",
                about: "Check only filled grids",
                build: |puzzle| erased(Unpruned::$root(puzzle), |solved| solved.grid().clone()),
            },
            Strategy {
                name: "first-empty",
                about: "Fill the first empty cell, checking its row, column and box",
                build: |puzzle| erased(FirstEmpty::$root(puzzle), |solved| solved.grid().clone()),
            },
            Strategy {
                name: "fewest",
                about: "Fill the cell with the fewest digits left",
                build: |puzzle| erased(Fewest::$root(puzzle), |solved| solved.grid().clone()),
            },
        ];
        const SHOWN: &str = "first-empty";
    };
}

impl Instance for Grid {
    table!(new);

    fn title(&self) -> String {
        let (side, clues) = (self.shape.side(), self.clues());
        format!("Sudoku, {side}×{side} with {clues} clue{}", if clues == 1 { "" } else { "s" })
    }

    fn job(&self, strategy: &str) -> String {
        let mut name =
            format!("sudoku {strategy} {} {}", self.shape, Grid::from_digits(self.shape, &self.digits));
        name.extend(self.marks.iter().flatten().map(|set| format!(" {set:x}")));
        name
    }

    fn of_job(name: &str) -> Option<Grid> {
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

    fn count_tuned(&self, options: &Options) -> Result<Outcome<Natural>> {
        Ok(super::count(self, options).map(Natural::from))
    }
}

impl Instance for Variant {
    table!(of_variant);

    fn title(&self) -> String {
        match self.rules().len() {
            0 => self.grid().title(),
            1 => format!("{} and 1 further rule", self.grid().title()),
            rules => format!("{} and {rules} further rules", self.grid().title()),
        }
    }

    fn job(&self, strategy: &str) -> String {
        self.as_classic().map_or_else(|| format!("sudoku {strategy} {self}"), |grid| grid.job(strategy))
    }

    fn of_job(name: &str) -> Option<Variant> {
        Grid::of_job(name).map(Variant::new).or_else(|| name.splitn(3, ' ').nth(2)?.parse().ok())
    }

    fn count_tuned(&self, options: &Options) -> Result<Outcome<Natural>> {
        Ok(self.count(options).map(Natural::from))
    }
}
