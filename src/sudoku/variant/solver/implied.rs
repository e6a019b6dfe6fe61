//! What follows from the houses and the sums together, which no propagator would see by itself.
//!
//! A region of `k` houses totals `k` times 45. Take away the cages in it, and the cells that are left (the
//! innies), less those of the cages that stick out (the outies), have a known total too.

use super::draft::Draft;
use super::model::Kind;
use super::sets::CellSet;
use super::sum::Equation;

/// The most cells in an implied sum that is worth its time, unless they lie in one house.
const MOST_TERMS: usize = 6;
/// The most cells on each side of the law of leftovers.
const MOST_LEFTOVERS: usize = 6;

/// Cells with a known total.
#[derive(Clone, Copy)]
struct Part {
    cells: CellSet,
    len: usize,
    total: i64,
}

impl Draft<'_> {
    pub(super) fn add_implied(&mut self) {
        self.add_leftovers();
        self.add_innies_and_outies();
    }

    /// Each run of rows or of columns, with the number of its houses.
    fn runs(&self) -> Vec<(CellSet, usize)> {
        let mut runs = Vec::with_capacity(self.side * self.side + 4 * self.side);
        for lines in self.houses[..2 * self.side].chunks(self.side) {
            for first in 0..self.side {
                let mut cells = CellSet::default();
                for (count, &line) in (1..self.side).zip(&lines[first..]) {
                    cells |= line;
                    runs.push((cells, count));
                }
            }
        }
        runs
    }

    /// The law of leftovers: if some rows are nearly some regions, what each has over holds the same digits.
    fn add_leftovers(&mut self) {
        let regions = Vec::from_iter(self.variant.regions().map(|region| CellSet::of(&self.numbers(region))));
        if regions.is_empty() {
            return;
        }
        let mut found = Vec::new();
        for (run, count) in self.runs() {
            let inside = regions.iter().filter(|&&region| 2 * (region & run).len() > self.side);
            let (cover, covering) =
                inside.fold((CellSet::default(), 0), |(all, n), &region| (all | region, n + 1));
            let pair = [run & !cover, cover & !run];
            if covering == count && (1..=MOST_LEFTOVERS).contains(&pair[0].len()) {
                found.push([pair[0].min(pair[1]), pair[0].max(pair[1])]);
            }
        }
        found.sort_unstable();
        found.dedup();
        for [first, second] in found {
            self.add(Kind::SameValues(first.len()), first.iter().chain(second.iter()).collect());
        }
    }

    /// Plain sums that do not overlap.
    fn parts(&self) -> Vec<Part> {
        let (mut parts, mut covered) = (Vec::new(), CellSet::default());
        for equation in &self.scope.equations {
            let cells =
                equation.terms.iter().fold(CellSet::default(), |all, term| all | CellSet::of(&[term.0]));
            if equation.terms.iter().all(|term| term.1 == 1)
                && (cells & covered).is_empty()
                && !cells.is_empty()
            {
                covered |= cells;
                parts.push(Part { cells, len: equation.terms.len(), total: equation.total });
            }
        }
        let rest = self.houses[..self.side].iter().fold(CellSet::default(), |all, &row| all | row) & !covered;
        if !parts.is_empty() && (1..=2 * self.side).contains(&rest.len()) {
            let total =
                self.side as i64 * self.house_total() - parts.iter().map(|part| part.total).sum::<i64>();
            parts.push(Part { cells: rest, len: rest.len(), total });
        }
        parts
    }

    fn add_innies_and_outies(&mut self) {
        let parts = self.parts();
        if parts.is_empty() {
            return;
        }
        let mut regions = self.runs();
        regions.extend(self.houses[2 * self.side..].iter().map(|&house| (house, 1)));
        let mut found = Vec::new();
        let mut crossing = Vec::new();
        for (region, count) in regions {
            let (mut innies, mut total) = (region, count as i64 * self.house_total());
            crossing.clear();
            for part in &parts {
                if (part.cells & !region).is_empty() {
                    (innies, total) = (innies & !part.cells, total - part.total);
                } else if !(part.cells & region).is_empty() {
                    crossing.push((part, (part.cells & region).len()));
                }
            }
            // Take away none of the parts that cross its edge, those that are mostly inside, or all.
            for least_share in [4, 1, 0] {
                let (mut cover, mut total) = (CellSet::default(), total);
                for (part, _) in crossing.iter().filter(|(part, inside)| 2 * inside > least_share * part.len)
                {
                    (cover, total) = (cover | part.cells, total - part.total);
                }
                let (plus, minus) = (innies & !cover, cover & !region);
                let most = if count == 1 && minus.is_empty() { self.side - 1 } else { MOST_TERMS };
                if plus.len() + minus.len() <= most {
                    found.push(if plus > minus { (plus, minus, total) } else { (minus, plus, -total) });
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        for (plus, minus, total) in found {
            if !minus.is_empty() || !parts.iter().any(|part| part.cells == plus && part.total == total) {
                self.sum(Equation::new(plus.iter(), minus.iter(), total));
            }
        }
    }
}
