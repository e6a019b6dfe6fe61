//! Chooses each sum's propagator, once all the peers are known.

use super::draft::Draft;
use super::model::Kind;
use super::sets::CellSet;
use super::sum::{Equation, Sum};

impl Draft<'_> {
    /// Gives each equation the best propagator that its peers allow.
    pub(super) fn state_equations(&mut self) {
        for equation in std::mem::take(&mut self.scope.equations) {
            let cells = Vec::from_iter(equation.terms.iter().map(|term| term.0));
            let set = CellSet::of(&cells);
            let sees_the_rest = |cell: u8| set & !self.peers[usize::from(cell)] == CellSet::only(cell);
            if cells.is_empty() {
                if equation.total != 0 {
                    self.impossible();
                }
            } else if !equation.terms.iter().all(|&(cell, weight)| weight == 1 && sees_the_rest(cell)) {
                let (sum, cells) = Sum::new(&equation, &self.groups(&equation), &self.peers);
                self.add(Kind::Sum(sum), cells);
            } else if let [cell] = cells[..] {
                self.among(cell, self.digits(|digit| digit as i64 == equation.total));
            } else {
                self.add_cage(cells, equation.total);
            }
        }
    }

    /// Divides the terms into groups of one weight that must differ. The larger these are, the tighter the bounds.
    fn groups(&self, equation: &Equation) -> Vec<(i32, CellSet)> {
        let mut classes: Vec<(i32, CellSet)> = Vec::new();
        for &(cell, weight) in &equation.terms {
            match classes.iter_mut().find(|class| class.0 == weight) {
                Some(class) => class.1 |= CellSet::only(cell),
                None => classes.push((weight, CellSet::only(cell))),
            }
        }
        let mut groups = Vec::with_capacity(equation.terms.len());
        for (weight, cells) in classes {
            // A long sum may fall neatly into rows, columns, boxes or regions.
            let families = self.houses.chunks(self.side).take(if cells.len() > 6 { 5 } else { 0 });
            let ways = families.chain([&[][..]]).map(|houses| self.divide(cells, houses));
            let best = ways.max_by_key(|sets| sets.iter().map(|set| set.len().pow(2)).sum::<usize>());
            groups.extend(best.into_iter().flatten().map(|set| (weight, set)));
        }
        groups
    }

    /// Sets of cells that must differ: those that share these houses, then the largest that grow from one cell.
    fn divide(&self, mut left: CellSet, houses: &[CellSet]) -> Vec<CellSet> {
        let mut sets = Vec::new();
        for &house in houses {
            if (left & house).len() > 1 {
                sets.push(left & house);
                left = left & !house;
            }
        }
        let grow = |first: u8, mut joinable: CellSet| {
            let (mut members, mut next) = (CellSet::default(), Some(first));
            while let Some(cell) = next.filter(|_| members.len() < self.side) {
                members |= CellSet::only(cell);
                joinable = joinable & self.peers[usize::from(cell)];
                next = joinable.iter().next();
            }
            members
        };
        while let Some(set) = left.iter().take(12).map(|first| grow(first, left)).max_by_key(|set| set.len())
        {
            sets.push(set);
            left = left & !set;
        }
        sets
    }
}
