//! The techniques in the scale's order, and the walk that always takes the first one that applies.

use super::Rating;
use super::board::Board;
use super::chains::{alternating, forcing};
use super::sets::Bits;
use super::size::Size;
use super::step::Step;
use super::techniques::{exclusion, fish, grave, locked, rectangle, singles, subsets, wings};
use crate::base::options::Watch;
use crate::base::outcome::End;

type Technique<S> = fn(&Board<S>) -> Option<Step<S>>;

/// Each technique, after the least that it can rate, in tenths.
pub(super) const fn ladder<S: Size>() -> [(u8, Technique<S>); 29] {
    [
        (10, singles::last_blank),
        (12, singles::hidden_in_box),
        (15, singles::hidden_in_line),
        (17, locked::direct_pointing),
        (19, locked::direct_claiming),
        (20, subsets::direct_hidden::<S, 2>),
        (23, singles::naked),
        (25, subsets::direct_hidden::<S, 3>),
        (26, locked::pointing),
        (28, locked::claiming),
        (30, subsets::naked::<S, 2>),
        (32, fish::find::<S, 2>),
        (34, subsets::hidden::<S, 2>),
        (36, subsets::naked::<S, 3>),
        (38, fish::find::<S, 3>),
        (40, subsets::hidden::<S, 3>),
        (42, wings::find::<S, 2>),
        (44, wings::find::<S, 3>),
        (45, rectangle::find),
        (50, subsets::naked::<S, 4>),
        (52, fish::find::<S, 4>),
        (54, subsets::hidden::<S, 4>),
        (56, grave::find),
        (62, exclusion::pair),
        (65, alternating::find),
        (75, exclusion::triple),
        (75, forcing::nishio),
        (80, forcing::cell_or_unit),
        (85, forcing::dynamic),
    ]
}

/// Techniques from here on are slow enough to ask the watch before each.
const SLOW: u8 = 45;

/// The easiest step, among the techniques that can rate `ceiling` or less.
pub(super) fn next_step<S: Size>(
    board: &Board<S>,
    ceiling: u8,
    watch: &Watch,
) -> Result<Option<Step<S>>, End> {
    for &(least, technique) in const { &ladder::<S>() }.iter().take_while(|(least, _)| *least <= ceiling) {
        if least >= SLOW {
            watch.check()?;
        }
        if let Some(step) = technique(board) {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

/// The hardest step on the way to the solution; `None` as soon as that is surely above `ceiling`.
pub(super) fn hardest_step<S: Size>(
    mut board: Board<S>,
    ceiling: u8,
    watch: &Watch,
) -> Result<Option<Rating>, End> {
    let mut hardest = Rating::SOLVED;
    while !board.blanks.is_empty() {
        let step = next_step(&board, ceiling, watch)?;
        let Some(step) = step.filter(|step| step.rating.tenths() <= ceiling) else { return Ok(None) };
        if step.rating.tenths() > hardest.tenths() {
            hardest = step.rating;
        }
        board.apply(&step.effect);
        singles::place_all(&mut board, hardest.tenths());
    }
    Ok(Some(hardest))
}
