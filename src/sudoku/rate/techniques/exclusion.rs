//! Aligned exclusion: list the ways to fill two or three cells, and strike each that repeats a digit in a
//! unit or empties a cell that sees them all. A candidate that is in no remaining way is false.

use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::Candidates;
use crate::sudoku::rate::sets::{Bits, Few};
use crate::sudoku::rate::size::Size;
use crate::sudoku::rate::step::{Effect, Reason, Step};
use crate::sudoku::rate::words::{Words, list};

pub(crate) fn pair<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    pairs(board, board.cells_with::<2>()).find_map(|(group, watchers)| {
        Group { cells: group, watchers }.step(board, 62, "aligned pair exclusion")
    })
}

pub(crate) fn triple<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    let small = board.cells_with::<2>() | board.cells_with::<3>();
    let peers = &board.geometry.peers;
    pairs(board, small).find_map(|([first, second], watchers)| {
        later_partners(board, second, watchers).members().find_map(|third| {
            let (cells, all) = ([first, second, third], S::Cells::of([first, second, third]));
            // The scale tries three cells only if one has few candidates and sees another.
            let is_tried = cells.iter().any(|&cell| small.has(cell) && peers[cell].meets(all));
            let group: Group<S, 3> =
                is_tried.then_some(Group { cells, watchers: watchers & peers[third] })?;
            group.step(board, 75, "aligned triple exclusion")
        })
    })
}

/// Each two blanks that several of the `small` cells see, with those cells.
fn pairs<S: Size>(board: &Board<S>, small: S::Cells) -> impl Iterator<Item = ([usize; 2], S::Cells)> {
    let peers = &board.geometry.peers;
    board.blanks.members().flat_map(move |first| {
        let watchers = small & peers[first];
        let seconds = later_partners(board, first, watchers).members();
        seconds.map(move |second| ([first, second], watchers & peers[second]))
    })
}

/// The blanks after `cell` that several of the `watchers` see.
fn later_partners<S: Size>(board: &Board<S>, cell: usize, watchers: S::Cells) -> S::Cells {
    let (mut once, mut twice) = (S::Cells::NONE, S::Cells::NONE);
    for watcher in watchers.members() {
        twice |= once & board.geometry.peers[watcher];
        once |= board.geometry.peers[watcher];
    }
    (twice & board.blanks).after(cell)
}

#[derive(Clone, Copy)]
struct Group<S: Size, const SIZE: usize> {
    cells: [usize; SIZE],
    /// The cells that see the whole group, and have so few candidates that it could take them all.
    watchers: S::Cells,
}

impl<S: Size, const SIZE: usize> Group<S, SIZE> {
    fn step(self, board: &Board<S>, tenths: usize, name: &'static str) -> Option<Step<S>> {
        if !self.is_cramped(board) {
            return None;
        }
        let mut possible = [0; SIZE];
        self.fill(board, [0; SIZE], 0, &mut |mut way| {
            way[SIZE - 1] &= !self.last_digits_needed(board, way);
            if way[SIZE - 1] != 0 {
                (0..SIZE).for_each(|at| possible[at] |= way[at]);
            }
        });
        let at = (0..SIZE).find(|&at| possible[at] != board.marks(self.cells[at]))?;
        let digits = board.marks(self.cells[at]) & !possible[at];
        let effect = Effect::Remove(Candidates::block(digits, Bits::only(self.cells[at])));
        Some(Step::new(tenths, name, effect, move |say| self.explain(say, at, digits)))
    }

    /// Whether all cells but one lack a digit that is nobody else's concern. A cell with such a digit can
    /// always take it, so it adds nothing to what a smaller group shows.
    fn is_cramped(&self, board: &Board<S>) -> bool {
        let watched = self.watchers.members().fold(0, |digits, watcher| digits | board.marks(watcher));
        let is_free = |&cell: &usize| {
            let seen = self.cells.iter().filter(|&&other| board.geometry.peers[cell].has(other));
            seen.fold(board.marks(cell) & !watched, |free, &other| free & !board.marks(other)) != 0
        };
        self.cells.into_iter().filter(is_free).count() <= 1
    }

    /// Visits each way to fill the cells from `next` on that repeats no digit in a unit. The last cell gets
    /// all the digits that fit at once.
    fn fill(&self, board: &Board<S>, mut way: [Few; SIZE], next: usize, visit: &mut impl FnMut([Few; SIZE])) {
        let cell = self.cells[next];
        let seen = (0..next).filter(|&at| board.geometry.peers[cell].has(self.cells[at]));
        way[next] = seen.fold(board.marks(cell), |free, at| free & !way[at]);
        if next + 1 == SIZE {
            return visit(way);
        }
        for digit in way[next].members() {
            way[next] = 1 << digit;
            self.fill(board, way, next + 1, visit);
        }
    }

    /// The digits that the last cell cannot take, once the others are filled, without emptying a watcher.
    fn last_digits_needed(&self, board: &Board<S>, way: [Few; SIZE]) -> Few {
        let taken = way[..SIZE - 1].iter().fold(0, |taken, digit| taken | digit);
        let needs = |watcher| match board.marks(watcher) & !taken {
            0 => !0,
            left => left * Few::from(left.is_single()),
        };
        self.watchers.members().fold(0, |needed, watcher| needed | needs(watcher))
    }

    fn explain(&self, say: &Words<S>, at: usize, digits: Few) -> Reason<S> {
        let mut pattern = S::Cells::of(self.cells);
        let mut text = format!(
            "Try the ways to fill {} in which {} is {}. Each one that repeats no digit in a row, column or box \
             leaves nothing for a cell that sees them:",
            list(self.cells.map(S::cell), "and"),
            S::cell(self.cells[at]),
            say.digits(digits, "or"),
        );
        self.fill(say.board, [0; SIZE], 0, &mut |mut way| {
            for last in way[SIZE - 1].members() {
                way[SIZE - 1] = 1 << last;
                let taken = way.iter().fold(0, |taken, digit| taken | digit);
                let emptied = self.watchers.members().find(|&watcher| say.board.marks(watcher) & !taken == 0);
                if let Some(watcher) = emptied.filter(|_| way[at] & digits != 0) {
                    let way = list(way.map(|digit| say.digit(digit.first())), "and");
                    text += &format!("\n- {way} leave nothing for {}.", say.with_marks(watcher));
                    pattern |= Bits::only(watcher);
                }
            }
        });
        (pattern, text + "\n")
    }
}
