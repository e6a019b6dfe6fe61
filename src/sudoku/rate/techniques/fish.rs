//! Fish: in some rows a digit can go only in as many columns, so those rows use it up in those columns.
//! The same holds with rows and columns swapped.

use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::Candidates;
use crate::sudoku::rate::sets::{Bits, Few, find_tight};
use crate::sudoku::rate::size::{Size, Table};
use crate::sudoku::rate::step::{Effect, Step};
use crate::sudoku::rate::words::{list, number};

pub(crate) fn find<S: Size, const SIZE: usize>(board: &Board<S>) -> Option<Step<S>> {
    (0..S::SIDE).find_map(|digit| {
        of_digit::<S, SIZE>(board, digit, S::ROWS.start, S::COLUMNS.start)
            .or_else(|| of_digit::<S, SIZE>(board, digit, S::COLUMNS.start, S::ROWS.start))
    })
}

/// `base` is the first of the lines that confine the digit, and `cover` the first of those that cross them.
fn of_digit<S: Size, const SIZE: usize>(
    board: &Board<S>,
    digit: usize,
    base: usize,
    cover: usize,
) -> Option<Step<S>> {
    let (tenths, name) = [(32, "X-wing"), (38, "swordfish"), (52, "jellyfish")][SIZE - 2];
    let cells = |first: usize, lines: Few| -> S::Cells {
        lines.members().fold(S::Cells::NONE, |cells, line| cells | board.cells_for(digit, first + line))
    };
    let places: S::Each<Few> = Table::from_fn(|line| board.places_in(base + line)[digit]);
    find_tight(&places, SIZE, |bases, covers| {
        let fish = cells(base, bases);
        let effect = Effect::remove(board, Candidates::block(1 << digit, cells(cover, covers) & !fish))?;
        Some(Step::new(tenths, name, effect, move |say| {
            let numbers = |lines: Few| list(lines.members().map(|line| line + 1), "and");
            let (digit, base, cover) = (say.digit(digit), say.kind(base), say.kind(cover));
            let text = format!(
                "In {base}s {}, the {digit} can go only in {cover}s {}. Each of these {count} {base}s needs its \
                 {digit}, so between them they supply all {count} {cover}s, and no other cell of those \
                 {cover}s can be {digit}.",
                numbers(bases),
                numbers(covers),
                count = number(SIZE),
            );
            (fish, text.replace("all two", "both"))
        }))
    })
}
