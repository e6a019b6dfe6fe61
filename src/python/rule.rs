//! A rule as the Python half holds it: plain data, which `turnback/sudoku/rules.py` makes.

use crate::base::error::{Error, Result};
use crate::sudoku::{Automaton, Cell, Relation, Rule};
use pyo3::prelude::*;

#[derive(FromPyObject)]
pub(super) struct PlainRule {
    kind: String,
    numbers: Vec<i64>,
    lines: Vec<Vec<(usize, usize)>>,
    text: String,
    inner: Vec<PlainRule>,
}

impl PlainRule {
    /// The rules that it stands for, which must all hold.
    pub(super) fn rules(&self, side: usize) -> Result<Vec<Rule>> {
        use Rule::*;
        let lines = || self.lines.iter().map(|line| line.iter().map(|&(row, column)| Cell::new(row, column)));
        let (all, line) = (|| Vec::from_iter(lines().map(Vec::from_iter)), || lines().flatten().collect());
        let each = |rule: &dyn Fn(Cell) -> Rule| Ok(lines().flatten().map(rule).collect());
        let pair = || <[Cell; 2]>::try_from(line()).map_err(|_| self.fault("it takes two cells"));
        let relation = || {
            let table =
                |a: u8, b: u8| self.numbers.get(usize::from(a) - 1).map_or(0, |row| row >> (b - 1) & 1);
            Relation::new(|a, b| table(a, b) == 1).named(&self.text)
        };
        let inner = || self.inner.iter().map(|rule| rule.rules(side));
        Ok(vec![match &*self.kind {
            "named" => return Rule::named(&self.text),
            "strict_difference" => StrictDifference(self.number()?),
            "strict_ratio" => StrictRatio(self.number()?),
            "strict_xv" => StrictXV,
            "digits" => {
                let digits = self.numbers()?;
                return each(&|cell| Digits(cell, digits.clone()));
            }
            "odd" => return each(&Odd),
            "even" => return each(&Even),
            "column_index" => return each(&ColumnIndex),
            "row_index" => return each(&RowIndex),
            "difference" => Difference(self.number()?, pair()?),
            "ratio" => Ratio(self.number()?, pair()?),
            "x" => X(pair()?),
            "v" => V(pair()?),
            "greater_than" => GreaterThan(pair()?),
            "region" => Region(line()),
            "all_different" => AllDifferent(line()),
            "cage" => Cage(self.number()?, line()),
            "total" => Sum(self.number()?, lines().flatten().zip(self.numbers()?.split_off(1)).collect()),
            "quad" => Quad(self.numbers()?, line()),
            "same_values" => SameValues(all()),
            "thermo" => Thermo(line()),
            "arrow" => <[_; 2]>::try_from(all())
                .map(|[circle, shaft]| Arrow(circle, shaft))
                .map_err(|_| self.fault("it takes a circle and a shaft"))?,
            "double_arrow" => DoubleArrow(line()),
            "renban" => Renban(line()),
            "whisper" => Whisper(self.number()?, line()),
            "palindrome" => Palindrome(line()),
            "between" => Between(line()),
            "region_sum_line" => RegionSumLine(line()),
            "zipper" => Zipper(line()),
            "entropic" => Entropic(line()),
            "modular" => Modular(self.number()?, line()),
            "little_killer" => LittleKiller(self.number()?, line()),
            "sandwich" => Sandwich(self.number()?, line()),
            "x_sum" => XSum(self.number()?, line()),
            "skyscraper" => Skyscraper(self.number()?, line()),
            "pair" => Pair(relation(), line()),
            "all_pairs" => PairX(relation(), line()),
            "regex" => Automaton(self::Automaton::regex(&self.text)?, all()),
            "automaton" => Automaton(self.automaton(side)?, all()),
            "any_of" => {
                let one = |rules: Vec<Rule>| <[Rule; 1]>::try_from(rules).map_or_else(And, |[rule]| rule);
                Or(inner().map(|rules| rules.map(one)).collect::<Result<_>>()?)
            }
            "all_of" => And(inner().collect::<Result<Vec<_>>>()?.concat()),
            _ => return Err(self.fault("there is no such rule")),
        }])
    }

    /// State 0 is the start. The numbers are its side, how many states accept, those states, and the steps.
    fn automaton(&self, side: usize) -> Result<Automaton> {
        let numbers: Vec<usize> = self.numbers()?;
        let parts = match &numbers[..] {
            [own, accepting, rest @ ..] if *own >= side => rest.split_at_checked(*accepting),
            _ => None,
        };
        let (accepting, steps) =
            parts.ok_or_else(|| self.fault(&format!("this puzzle needs side={side}")))?;
        let steps =
            steps.chunks_exact(3).map(|step| (step[0], step[1].try_into().unwrap_or(u8::MAX), step[2]));
        Ok(Automaton::new([0], accepting.iter().copied(), steps)?.named(&self.text))
    }

    fn numbers<N: TryFrom<i64>>(&self) -> Result<Vec<N>> {
        let fit =
            |&number: &i64| N::try_from(number).map_err(|_| self.fault(&format!("{number} is out of range")));
        self.numbers.iter().map(fit).collect()
    }

    fn number<N: TryFrom<i64>>(&self) -> Result<N> {
        self.numbers()?.into_iter().next().ok_or_else(|| self.fault("it takes a number"))
    }

    fn fault(&self, why: &str) -> Error {
        Error::input(format!("{}: {why}", self.kind))
    }
}
