//! Finds a row, column or box whose cells cannot all get different digits.
//!
//! Propagation misses this when, say, three digits have only two cells between them. A search can then
//! spend millions of guesses elsewhere before it comes to them, and learning is no help: to refute
//! pigeonholes by clauses takes exponentially many.

use super::Shape;

/// Whether some unit has no matching of its cells to their candidates.
#[inline(always)]
pub(super) fn has_crowded_unit(shape: Shape, candidates: &[u32]) -> bool {
    let (side, tall, wide) = (shape.side(), shape.box_rows(), shape.box_columns());
    let in_box =
        |unit: usize, k: usize| (unit / tall * tall + k / wide) * side + unit % tall * wide + k % wide;
    !(0..side).all(|unit| {
        has_matching((0..side).map(|k| candidates[side * unit + k]))
            && has_matching((0..side).map(|k| candidates[side * k + unit]))
            && has_matching((0..side).map(|k| candidates[in_box(unit, k)]))
    })
}

/// Whether some digit has no matching of the rows to the columns in which they allow it.
pub(super) fn has_crowded_digit(shape: Shape, candidates: &[u32]) -> bool {
    let columns =
        |digit: usize, row: &[u32]| row.iter().fold(0, |columns, cell| columns << 1 | cell >> digit & 1);
    !(0..shape.side())
        .all(|digit| has_matching(candidates.chunks(shape.side()).map(|row| columns(digit, row))))
}

/// Whether each set can get a member of its own.
fn has_matching(mut sets: impl Iterator<Item = u32>) -> bool {
    let mut holders = [0; 32];
    sets.all(|set| assign(set, &mut holders, &mut 0))
}

/// Gives a member to this set, moving other sets on if need be (Kuhn's algorithm).
/// `holders` has, for each member, the set that holds it, or 0.
fn assign(set: u32, holders: &mut [u32; 32], tried: &mut u32) -> bool {
    while set & !*tried != 0 {
        let member = (set & !*tried).trailing_zeros() as usize;
        *tried |= 1 << member;
        if holders[member] == 0 || assign(holders[member], holders, tried) {
            holders[member] = set;
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use crate::Options;
    use crate::sudoku::shape::Unit;
    use crate::sudoku::{Grid, Shape, Verdict, count, list, solve};
    use std::time::Duration;

    #[test]
    fn only_what_has_no_matching_is_refuted() {
        let mut candidates = [0x1ff; 81];
        [candidates[0], candidates[9], candidates[27]] = [0b0011, 0b0101, 0b0110];
        assert!(!super::has_crowded_unit(Shape::CLASSIC, &candidates));
        candidates[72] = 0b0111;
        assert!(super::has_crowded_unit(Shape::CLASSIC, &candidates));
    }

    #[test]
    fn too_few_digits_or_too_few_columns_are_refuted_at_once() {
        let options = Options::new().timeout(Duration::from_secs(20));
        for shape in ["3x3", "4x4", "4x5", "5x5"].map(|text| text.parse::<Shape>().unwrap()) {
            let (half, all) = (shape.side() / 2, shape.all_digits());
            let crowd = |unit| {
                let mut marks = vec![all; shape.area()];
                shape
                    .cells_of(unit)
                    .skip(half - 1)
                    .for_each(|cell| marks[shape.index(cell)] = (1 << half) - 1);
                marks
            };
            // Every other row has its 1 in every other column, and so has the last.
            let has_one = |cell: crate::sudoku::Cell| {
                cell.column % 2 == 1 || cell.row % 2 == 1 && cell.row + 2 < shape.side()
            };
            let fish = shape.cells().map(|cell| if has_one(cell) { all } else { all & !1 }).collect();
            for marks in [crowd(Unit::Row(7)), crowd(Unit::Column(0)), crowd(Unit::Box(5)), fish] {
                let puzzle = Grid::from_marks(shape, marks);
                assert_eq!(solve(&puzzle, &options).found, Verdict::None, "{shape}");
                assert_eq!(count(&puzzle, &options).answer(), Some(0));
                let mut solutions = list(&puzzle, &options);
                assert_eq!((solutions.next(), solutions.end()), (None, Some(crate::End::Complete)));
            }
        }
    }
}
