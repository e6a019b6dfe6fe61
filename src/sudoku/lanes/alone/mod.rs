//! The search of one puzzle by itself, with the vectors across its nine boxes.
//!
//! A round of the lanes takes as long for one node as for hundreds, so little work is done here instead.
//! **This walks the lanes' tree**: to a node that has a solution, a round here does exactly what theirs does.
//! So both report the same solutions, and either may take any puzzle.

mod boxes;
mod guess;
mod propagate;

use super::word::apart;
use super::{Answer, Goal};
use boxes::Stored;
use fearless_simd::prelude::*;
use guess::Guess;
use propagate::{Fate, propagate};

/// The nodes that are still to be searched.
#[derive(Default)]
pub(super) struct Waiting(Vec<Stored>);

/// Answers a puzzle and returns the rounds that it took, unless that is more than `most_rounds`.
#[inline(always)]
pub(super) fn search<S: Simd>(
    simd: S,
    Waiting(waiting): &mut Waiting,
    puzzle: &[u8; 81],
    goal: Goal,
    most_rounds: usize,
    answer: &mut Answer,
) -> Option<usize> {
    let mut stored = boxes::from_clues(puzzle);
    waiting.clear();
    answer.reset(None);
    for rounds in 1..most_rounds + 1 {
        let mut node = boxes::load(simd, &stored);
        let fate = apart!(simd, propagate(simd, &mut node));
        stored = boxes::store(&node);
        match fate {
            Fate::Moving => continue,
            Fate::Stuck => {
                if let Some(guess) = apart!(simd, Guess::choose(&node)) {
                    waiting.push(stored);
                    guess.apply(simd, waiting.last_mut().expect("it was just pushed"), true);
                    guess.apply(simd, &mut stored, false);
                }
                continue;
            }
            Fate::Solved => {
                answer.count += 1;
                match answer.count {
                    1 if goal.solutions => boxes::write_digits(&stored, &mut answer.solution),
                    2 if goal.solutions => boxes::write_digits(&stored, &mut answer.other),
                    _ => {}
                }
            }
            Fate::Dead => {}
        }
        match waiting.pop() {
            Some(next) if answer.count < goal.most() => stored = next,
            _ => return Some(rounds),
        }
    }
    None
}
