//! What follows from the houses and the sums together, which no propagator would see by itself.
//!
//! A region of `k` houses totals `k` times 45. Take away the cages in it, and the cells that are left (the
//! innies), less those of the cages that stick out (the outies), have a known total too.

use super::draft::Draft;
use super::model::Kind;
use super::sets::CellSet;
use super::sum::Equation;
use std::ops::Range;

/// The most cells in an implied sum that is worth its time, unless they lie in one house.
const MOST_TERMS: usize = 5;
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
        let joint = self.joint_sums();
        self.add_innies_and_outies();
        joint.into_iter().for_each(|equation| self.sum(equation));
    }

    /// Each run of rows or of columns, with the numbers of its houses.
    fn runs(&self) -> Vec<(CellSet, Range<usize>)> {
        let mut runs = Vec::with_capacity(self.side * self.side + 4 * self.side);
        for first in 0..2 * self.side {
            let (mut cells, end) = (CellSet::default(), (first / self.side + 1) * self.side);
            for last in (first..end).take(self.side - 1) {
                cells |= self.houses[last];
                runs.push((cells, first..last + 1));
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
        for (run, lines) in self.runs() {
            let inside = regions.iter().filter(|&&region| 2 * (region & run).len() > self.side);
            let (cover, covering) =
                inside.fold((CellSet::default(), 0), |(all, n), &region| (all | region, n + 1));
            let pair = [run & !cover, cover & !run];
            if covering == lines.len() && (1..=MOST_LEFTOVERS).contains(&pair[0].len()) {
                found.push([pair[0].min(pair[1]), pair[0].max(pair[1])]);
            }
        }
        found.sort_unstable();
        found.dedup();
        for [first, second] in found {
            self.add(Kind::SameValues(first.len()), first.iter().chain(second.iter()).collect());
        }
    }

    /// Long sums that cross the same boxes compete for low or high digits. Added up, they may have less to spare.
    fn joint_sums(&self) -> Vec<Equation> {
        let Some(boxes) = self.houses.get(2 * self.side..3 * self.side) else { return Vec::new() };
        let spare = |part: &Part| {
            let least =
                boxes.iter().map(|&house| (house & part.cells).len()).map(|n| n * (n + 1) / 2).sum::<usize>()
                    as i64;
            (part.total - least).min((part.len * (self.side + 1)) as i64 - least - part.total)
        };
        let is_long =
            |part: &Part| part.len >= 5 && self.houses.iter().all(|&house| !(part.cells & !house).is_empty());
        let mut parts =
            Vec::from_iter(self.plain_sums().filter(is_long).take(24).map(|part| (part, spare(&part))));
        let mut joint = Vec::new();
        while let Some((mut part, mut own)) = parts.pop() {
            let len = part.len;
            let join = |part: Part, own: i64, (other, others): (Part, i64)| {
                let both = Part {
                    cells: part.cells | other.cells,
                    len: part.len + other.len,
                    total: part.total + other.total,
                };
                let spare = (part.cells & other.cells).is_empty().then(|| spare(&both))?;
                (spare < own.min(others) + own.max(others) * 3 / 5).then_some((both, spare))
            };
            while let Some((at, joined)) = (0..parts.len())
                .filter_map(|at| Some((at, join(part, own, parts[at])?)))
                .min_by_key(|(_, joined)| joined.1)
            {
                (part, own) = joined;
                parts.swap_remove(at);
            }
            joint.extend((part.len > len).then(|| Equation::new(part.cells.iter(), [], part.total)));
        }
        joint
    }

    /// The sums without weights.
    fn plain_sums(&self) -> impl Iterator<Item = Part> {
        let is_plain = |sum: &&Equation| !sum.terms.is_empty() && sum.terms.iter().all(|term| term.1 == 1);
        self.scope.equations.iter().filter(is_plain).map(|Equation { terms, total }| Part {
            cells: terms.iter().map(|term| term.0).collect(),
            len: terms.len(),
            total: *total,
        })
    }

    /// Plain sums that do not overlap.
    fn parts(&self) -> Vec<Part> {
        let (mut parts, mut covered) = (Vec::new(), CellSet::default());
        for part in self.plain_sums() {
            if (part.cells & covered).is_empty() {
                covered |= part.cells;
                parts.push(part);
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
        // How many cells of each part lie in each house, and in all the houses before it.
        let (mut before, mut total) = (vec![0u16; parts.len()], vec![0; parts.len()]);
        let mut owner = [u16::MAX; 256];
        parts
            .iter()
            .zip(0..)
            .for_each(|(part, at)| part.cells.iter().for_each(|cell| owner[usize::from(cell)] = at));
        for house in &self.houses {
            house.iter().for_each(|cell| {
                total.get_mut(usize::from(owner[usize::from(cell)])).into_iter().for_each(|total| *total += 1)
            });
            before.extend(&total);
        }
        let lens = Vec::from_iter(parts.iter().map(|part| part.len as u16));
        let mut found = Vec::new();
        let singles = (2 * self.side..self.houses.len()).map(|at| (self.houses[at], at..at + 1));
        for (region, houses) in self.runs().into_iter().chain(singles) {
            let [from, to] =
                [houses.start, houses.end].map(|house| &before[house * parts.len()..][..parts.len()]);
            let shares = || from.iter().zip(to).zip(&lens).map(|((from, to), &len)| (to - from, len));
            let (covered, fewest) =
                shares().fold((0, 0), |(a, b), (inside, len)| (a + inside, b + inside.min(len - inside)));
            let most = if houses.len() == 1 { self.side - 1 } else { MOST_TERMS };
            if houses.len() * self.side - usize::from(covered) + usize::from(fewest) > most {
                continue;
            }
            // Take away the parts that are wholly inside, those that are mostly inside, or all that reach in.
            for way in 0..3 {
                let (mut cover, mut total) = (CellSet::default(), houses.len() as i64 * self.house_total());
                for (part, (inside, len)) in parts.iter().zip(shares()) {
                    if inside > [len - 1, len / 2, 0][way] {
                        (cover, total) = (cover | part.cells, total - part.total);
                    }
                }
                let (plus, minus) = (region & !cover, cover & !region);
                if (plus | minus).len() <= if minus.is_empty() { most } else { MOST_TERMS } {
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
