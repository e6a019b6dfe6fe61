//! Seeded puzzles for the tests.

use super::{Grid, Shape};
use crate::base::random::Random;

/// A filled grid: a pattern with its digits, rows and columns shuffled.
pub(super) fn random_solution(shape: Shape, random: &mut Random) -> Grid {
    let (tall, wide, side) = (shape.box_rows(), shape.box_columns(), shape.side());
    let mut shuffled = |run: usize| {
        let mut order: Vec<usize> = (0..side).collect();
        order.chunks_mut(run).for_each(|chunk| random.shuffle(chunk));
        order
    };
    let (rows, columns, digits) = (shuffled(tall), shuffled(wide), shuffled(side));
    let digit = |row: usize, column: usize| digits[(row % tall * wide + row / tall + column) % side] + 1;
    Grid::new(shape, shape.cells().map(|cell| digit(rows[cell.row], columns[cell.column]))).unwrap()
}

/// Clues from a solution. `twist` 1 changes one of them, and 2 adds pencil marks.
pub(super) fn random_puzzle(shape: Shape, clues: usize, twist: usize, random: &mut Random) -> Grid {
    let solution = random_solution(shape, random);
    let mut cells: Vec<usize> = (0..shape.area()).collect();
    random.shuffle(&mut cells);
    let mut marks: Vec<u32> = (0..shape.area()).map(|cell| solution.permitted(cell)).collect();
    for &cell in &cells[clues..] {
        marks[cell] |=
            shape.all_digits() & if twist == 2 { (random.bits() | random.bits()) as u32 } else { !0 };
    }
    if twist == 1 {
        marks[cells[0]] = 1 << random.below(shape.side());
    }
    Grid::from_marks(shape, marks)
}
