//! Wings: a pivot sees two cells with the candidates x, z and y, z. If the pivot has x, y (an XY-wing) or
//! x, y, z (an XYZ-wing), one of the three cells is z.

use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::Candidates;
use crate::sudoku::rate::sets::Bits;
use crate::sudoku::rate::size::Size;
use crate::sudoku::rate::step::{Effect, Reason, Step};
use crate::sudoku::rate::words::Words;

/// `PIVOT` is the number of the pivot's candidates.
pub(crate) fn find<S: Size, const PIVOT: usize>(board: &Board<S>) -> Option<Step<S>> {
    let (tenths, name) = [(42, "XY-wing"), (44, "XYZ-wing")][PIVOT - 2];
    let bivalue = board.cells_with::<2>();
    board.cells_with::<PIVOT>().members().find_map(|pivot| {
        let mut wings = (bivalue & board.geometry.peers[pivot]).members();
        while let Some(left) = wings.next() {
            for right in wings.clone() {
                let (shared, all) =
                    (board.marks(left) & board.marks(right), board.marks(left) | board.marks(right));
                if !shared.is_single() || board.marks(pivot) | shared != all {
                    continue;
                }
                let digit = shared.first();
                let holders = S::Cells::of([pivot, left, right]) & board.candidates[digit];
                let ruled_out = Candidates::block(shared, board.geometry.common_peers(holders));
                if let Some(effect) = Effect::remove(board, ruled_out) {
                    let explain = move |say: &Words<S>| explain(say, pivot, [left, right], digit, holders);
                    return Some(Step::new(tenths, name, effect, explain));
                }
            }
        }
        None
    })
}

fn explain<S: Size>(
    say: &Words<S>,
    pivot: usize,
    wings: [usize; 2],
    digit: usize,
    holders: S::Cells,
) -> Reason<S> {
    let z = say.digit(digit);
    let [left, right] = wings.map(|wing| {
        let other = say.digits(say.board.marks(wing) & !(1 << digit), "or");
        format!("If it is {other}, then {} must be {z}.", say.with_marks(wing))
    });
    let text = format!(
        "Look at {}, which is {}. {left} {right} In every case {} is {z}, and a cell that sees {} cannot be.",
        S::cell(pivot),
        say.digits(say.board.marks(pivot), "or"),
        say.cells(holders, "or"),
        if holders.has(pivot) { "all three" } else { "both" },
    );
    (holders | Bits::only(pivot), text)
}
