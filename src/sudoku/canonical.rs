//! The least of the grids that a 9x9 can be turned into without changing its logic.
//!
//! The result is built row by row, from all the *views* of the grid that give the least rows so far. A view
//! fixes a column's place only once it has met a clue in it. Until then the column is *free*: its place makes
//! no difference, and the next row may sort it. That leaves a handful of views, of the 3,359,232 there are.

use super::{Flaw, Grid, Shape};
use crate::base::error::{Error, Result};

/// The same grid for all 9x9s that differ only by relabelling digits, by permuting rows within a band,
/// columns within a stack, bands or stacks, or by transposing: the lexicographically least, with blanks first.
///
/// The grid may have any number of solutions, or be full. It is an error if it is no 9x9, has pencil marks,
/// or has clues that clash.
///
/// ```
/// use turnback::sudoku;
/// let [one, other] = [format!("7{:.<80}", ""), format!("{:.<40}3{:.<40}", "", "")];
/// assert_eq!(sudoku::canonical(&one.parse()?)?, sudoku::canonical(&other.parse()?)?);
/// # Ok::<(), turnback::Error>(())
/// ```
pub fn canonical(puzzle: &Grid) -> Result<Grid> {
    let Some(digits) = puzzle.classic() else {
        let shape = puzzle.shape;
        return Err(Error::input(match shape.side() {
            9 if shape.has_boxes() => "a grid with pencil marks has no canonical form".into(),
            9 => "a grid without boxes has no canonical form".into(),
            side => format!("the canonical form is for 9x9 grids, and this is {side}x{side}"),
        }));
    };
    if has_clash(digits) {
        return Err(Error::input(format!("the clues clash: {}", Flaw::join(&puzzle.clashes()))));
    }
    Ok(Grid::from_digits(Shape::CLASSIC, &least(digits)))
}

/// [`Grid::clashes`] would take longer than all the rest.
fn has_clash(digits: &[u8; 81]) -> bool {
    let (mut seen, mut repeated) = ([0u16; 27], 0);
    for (cell, digit) in digits.iter().enumerate() {
        for unit in [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3] {
            repeated |= seen[unit] & 1 << digit;
            seen[unit] |= 1 << digit;
        }
    }
    repeated > 1
}

/// The label of a digit that the rows so far lack. It will get a higher one than any that they have.
const NEW: u8 = 15;

/// A way to read the grid that gives the least rows so far.
#[derive(Clone, Copy)]
struct View {
    /// Of the grid's nine rows and then its nine columns, those that may become rows and have not yet.
    lines_left: u32,
    /// The line that became the last row.
    line: u8,
    /// For each stack of the result, the places in a line from which its cells come. Free ones are first.
    stacks: [[u8; 3]; 3],
    /// What each digit becomes.
    labels: [u8; 10],
}

/// How many columns of each stack are free. It is the same in all views, since their rows are.
type Free = [usize; 3];

/// A stack of one row. Each cell is its label, then its place in the line, so that cells sort by label.
type Triple = [u8; 3];

fn key(triple: Triple) -> u64 {
    triple.iter().fold(0, |key, cell| key << 4 | u64::from(cell >> 4))
}

fn least(digits: &[u8; 81]) -> [u8; 81] {
    let lines: [[u8; 9]; 18] = std::array::from_fn(|line| {
        std::array::from_fn(|place| digits[if line < 9 { 9 * line + place } else { 9 * place + line - 9 }])
    });
    let labels = std::array::from_fn(|digit| if digit == 0 { 0 } else { NEW });
    let start = |lines_left| View { lines_left, line: 0, stacks: [[0, 1, 2], [3, 4, 5], [6, 7, 8]], labels };
    let (mut views, mut best) = (vec![start(0o777), start(0o777_000)], Vec::with_capacity(32));
    let (mut result, mut free, mut highest) = ([0; 81], [3; 3], 0);
    for (number, row) in result.chunks_mut(9).enumerate() {
        let mut least_key = u64::MAX;
        for view in &views {
            let band = if number % 3 == 0 { !0 } else { 0b111 << (view.line / 3 * 3) };
            let mut choices = view.lines_left & band;
            while choices != 0 {
                let line = choices.trailing_zeros() as u8;
                choices &= choices - 1;
                let triples = view.least_order(&lines[usize::from(line)], free);
                let key = key(triples[0]) << 24 | key(triples[1]) << 12 | key(triples[2]);
                if key < least_key {
                    least_key = key;
                    best.clear();
                }
                if key == least_key {
                    best.push((View { lines_left: view.lines_left ^ 1 << line, line, ..*view }, triples));
                }
            }
        }
        let (triples, first_label) = (best[0].1, highest + 1);
        for (cell, label) in row.iter_mut().zip(triples.as_flattened().iter().map(|cell| cell >> 4)) {
            highest += u8::from(label == NEW);
            *cell = if label == NEW { highest } else { label };
        }
        views.clear();
        for &(view, triples) in &best {
            let line = &lines[usize::from(view.line)];
            for_each_tie(triples, free, 0, &mut |tie| views.push(view.fixed(tie, line, first_label)));
        }
        for (free, triple) in free.iter_mut().zip(triples) {
            *free = triple[..*free].iter().take_while(|&cell| cell >> 4 == 0).count();
        }
    }
    result
}

impl View {
    /// The line as the next row, with the free columns and the free stacks in their best order.
    fn least_order(&self, line: &[u8; 9], free: Free) -> [Triple; 3] {
        let cell = |place: u8| self.labels[usize::from(line[usize::from(place)])] << 4 | place;
        let mut triples = [0, 1, 2].map(|stack| {
            let [a, b, c] = self.stacks[stack].map(cell);
            let (low, high) = (a.min(b), a.max(b));
            match free[stack] {
                3 => [low.min(c), low.max(high.min(c)), high.max(c)],
                2 => [low, high, c],
                _ => [a, b, c],
            }
        });
        for right in [1, 2, 1] {
            if free[right] == 3 && key(triples[right]) < key(triples[right - 1]) {
                triples.swap(right - 1, right);
            }
        }
        triples
    }

    /// The view once its last row stands in this order.
    fn fixed(mut self, triples: [Triple; 3], line: &[u8; 9], mut label: u8) -> View {
        self.stacks = triples.map(|triple| triple.map(|cell| cell & 15));
        for cell in triples.as_flattened().iter().filter(|&cell| cell >> 4 == NEW) {
            self.labels[usize::from(line[usize::from(cell & 15)])] = label;
            label += 1;
        }
        self
    }
}

/// Visits each order that gives the same row but other labels, keeping the cells before `at`: new digits may
/// change places in free columns, and so may free stacks that look alike and are not blank.
fn for_each_tie(triples: [Triple; 3], free: Free, at: usize, visit: &mut impl FnMut([Triple; 3])) {
    let is_open = |at: &usize| at % 3 < free[at / 3] && key(triples[at / 3]) != 0;
    let Some(at) = (at..9).find(is_open) else { return visit(triples) };
    let (stack, column) = (at / 3, at % 3);
    let rivals = if column == 0 { (stack + 1..3).take_while(|&other| free[other] == 3).count() } else { 0 };
    for other in (stack..=stack + rivals).filter(|&other| key(triples[other]) == key(triples[stack])) {
        let mut tie = triples;
        tie.swap(stack, other);
        let last = if tie[stack][column] >> 4 == NEW { free[stack] } else { column + 1 };
        for rival in column..last {
            tie[stack].swap(column, rival);
            for_each_tie(tie, free, at + 1, visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::sudoku::{Recipe, generate};

    /// The 1,296 orders of nine lines that keep each three together.
    fn orders() -> Vec<[usize; 9]> {
        let of_three = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let order = |number: usize| {
            let part = |place: usize| of_three[number / 6usize.pow(place as u32) % 6];
            std::array::from_fn(|line| 3 * part(3)[line / 3] + part(line / 3)[line % 3])
        };
        (0..1296).map(order).collect()
    }

    fn read(digits: &[u8; 81], turned: bool, rows: &[usize; 9], columns: &[usize; 9], cell: usize) -> u8 {
        let (row, column) = (rows[cell / 9], columns[cell % 9]);
        digits[if turned { 9 * column + row } else { 9 * row + column }]
    }

    fn by_trying_all(digits: &[u8; 81]) -> [u8; 81] {
        let (orders, mut best) = (orders(), [9; 81]);
        for (turned, rows) in orders.iter().flat_map(|rows| [(false, rows), (true, rows)]) {
            for columns in &orders {
                let (mut labels, mut highest, mut is_less) = ([0; 10], 0, false);
                for (cell, best) in best.iter_mut().enumerate() {
                    let digit = usize::from(read(digits, turned, rows, columns, cell));
                    if digit != 0 && labels[digit] == 0 {
                        highest += 1;
                        labels[digit] = highest;
                    }
                    is_less |= labels[digit] < *best;
                    if is_less {
                        *best = labels[digit];
                    } else if labels[digit] > *best {
                        break;
                    }
                }
            }
        }
        best
    }

    fn grids(clues: impl Iterator<Item = usize>, random: &mut Random) -> Vec<[u8; 81]> {
        let solutions = generate(&Recipe::new(), 1, &crate::Options::new().threads(1)).unwrap();
        let thinned = clues.zip(solutions).map(|(clues, made)| {
            let (mut digits, mut cells) = (*made.unwrap().solution.classic().unwrap(), Vec::from_iter(0..81));
            random.shuffle(&mut cells);
            cells[clues..].iter().for_each(|&cell| digits[cell] = 0);
            digits
        });
        thinned.collect()
    }

    #[test]
    fn the_form_is_the_least_of_all_transformations() {
        for digits in grids([9, 17, 22, 26, 32, 45, 70, 81].into_iter(), &mut Random::new(1)) {
            assert_eq!(least(&digits), by_trying_all(&digits), "{digits:?}");
        }
    }

    #[test]
    fn a_scrambled_copy_has_the_same_form() {
        let (random, orders) = (&mut Random::new(2), orders());
        for digits in grids((0..=81).chain((5..40).cycle().take(2000)), random) {
            let (turned, rows, columns) = (random.below(2) == 0, random.below(1296), random.below(1296));
            let mut labels = Vec::from_iter(0..10);
            random.shuffle(&mut labels[1..]);
            let cell =
                |cell| labels[usize::from(read(&digits, turned, &orders[rows], &orders[columns], cell))];
            assert_eq!(least(&std::array::from_fn(cell)), least(&digits), "{digits:?}");
        }
    }

    #[test]
    fn other_grids_are_refused() {
        let refusal = |text: &str| canonical(&text.parse().unwrap()).unwrap_err().to_string();
        assert!(refusal("...24......12...").ends_with("this is 4x4"));
        for cell in [8, 10, 72] {
            assert!(refusal(&format!("{:.<81}", format!("{:.<cell$}5", "5"))).starts_with("the clues clash"));
        }
    }
}
