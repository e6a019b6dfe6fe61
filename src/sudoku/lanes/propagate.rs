//! Removes candidates that are in no solution, from all lanes at once and without a branch.
//!
//! `alone` must remove the same candidates in the same sweeps, so a change here is a change there.

use super::band::{Band, is_used, ways};
use super::block::Block;
use super::number::count9;
use super::word::{Cells, Word, any, apart, each3, each9, most, nowhere, several};
use fearless_simd::prelude::*;
use std::sync::atomic::{Ordering, compiler_fence};

/// More sweeps save guesses, but are wasted on the lanes that have settled or died.
pub(super) const SWEEPS: usize = 5;
/// One such sweep saves nearly as many guesses as five.
pub(super) const SWEEP_THAT_CLOSES_TRIADS: usize = 1;

/// `open` has the cells with several candidates. Returns the lanes that were still filling cells at the end.
#[inline(always)]
pub(super) fn propagate<S: Simd>(simd: S, block: &mut Block<S>, open: &mut Cells<S>) -> Word<S> {
    // For each box and digit, the lanes where the digit has several places in the box.
    let loose = &mut [[nowhere(simd); 9]; 9];
    let mut is_moving = nowhere(simd);
    for sweep in 0..SWEEPS {
        for (digit, places) in block.words.iter_mut().enumerate() {
            for band in 0..3 {
                apart!(simd, keep_ways::<S, true>(Band(band), places, open));
            }
            for band in 0..3 {
                let boxes = apart!(simd, keep_ways::<S, false>(Band(band), places, open));
                each3!(square => loose[3 * square + band][digit] = boxes[square]);
            }
        }
        if sweep == SWEEP_THAT_CLOSES_TRIADS {
            for band in 0..3 {
                apart!(simd, close_full_triads::<S, true>(simd, Band(band), block));
            }
            for band in 0..3 {
                apart!(simd, close_full_triads::<S, false>(simd, Band(band), block));
            }
        }
        is_moving = nowhere(simd);
        for (square, loose) in loose.iter().enumerate() {
            is_moving |= apart!(simd, fill_singles(block, open, square / 3 * 27 + square % 3 * 3, loose));
        }
    }
    is_moving
}

/// Keeps the places of one digit that are on a way through the band, and returns where it has several in
/// each box. This clears the peers of a filled cell, finds every locked candidate, and leaves a digit that
/// has one place in a line with one place in its box too.
#[inline(always)]
fn keep_ways<S: Simd, const OF_ROWS: bool>(
    band: Band<OF_ROWS>,
    places: &mut [Word<S>],
    open: &Cells<S>,
) -> [Word<S>; 3] {
    reload();
    let ways = ways::<S>(each3!(line => {
        let triads = each3!(square => band.triad(line, square));
        let present = each3!(square => any::<S>(each3!(k => places[triads[square][k]])));
        let filled = each3!(square => any::<S>(each3!(k => places[triads[square][k]] & !open[triads[square][k]])));
        each3!(square => present[square] & !(filled[(square + 1) % 3] | filled[(square + 2) % 3]))
    }));
    reload();
    each3!(square => {
        let kept = each3!(line => is_used::<S>(&ways, line, square));
        let crossing = each3!(k => any::<S>(each3!(line => {
            let place = &mut places[band.triad(line, square)[k]];
            *place &= kept[line];
            *place
        })));
        most::<S>(kept) | most::<S>(crossing)
    })
}

/// Makes the compiler read words again, rather than hold more than the registers take and spill them.
#[inline(always)]
fn reload() {
    compiler_fence(Ordering::SeqCst);
}

/// A triad that is the only one left in its line for three digits has no room for any other.
#[inline(always)]
fn close_full_triads<S: Simd, const OF_ROWS: bool>(simd: S, band: Band<OF_ROWS>, block: &mut Block<S>) {
    let bound = &mut [[nowhere(simd); 9]; 3];
    for line in 0..3 {
        for (digit, places) in block.words.iter().enumerate() {
            let present = each3!(square => any::<S>(each3!(k => places[band.triad(line, square)[k]])));
            each3!(square => bound[square][digit] = !(present[(square + 1) % 3] | present[(square + 2) % 3]));
        }
        for (square, &bound) in bound.iter().enumerate() {
            reload();
            let [one, two, four, eight] = count9::<S>(bound);
            // With four or more, the node is dead.
            let (is_possible, has_room) = (!(four | eight), !(one & two));
            each9!(digit => {
                let kept = is_possible & (bound[digit] | has_room);
                each3!(k => block.words[digit][band.triad(line, square)[k]] &= kept);
            });
        }
    }
}

/// In the box at `corner`, fills each cell that is a digit's only place, and brings `open` up to date.
/// Returns the lanes where a cell has stopped being open.
#[inline(always)]
fn fill_singles<S: Simd>(
    block: &mut Block<S>,
    open: &mut Cells<S>,
    corner: usize,
    loose: &[Word<S>; 9],
) -> Word<S> {
    let none = nowhere(loose[0].token());
    let mut has_filled = none;
    for row in 0..3 {
        for column in 0..3 {
            let cell = corner + 9 * row + column;
            let candidates = block.candidates(cell);
            let mut taken = none;
            each9!(digit => taken |= candidates[digit] & !loose[digit]);
            let is_open = several::<S>(candidates) & !taken;
            has_filled |= std::mem::replace(&mut open[cell], is_open) & !is_open;
            each9!(digit => block.words[digit][cell] = candidates[digit] & !(loose[digit] & taken));
        }
    }
    has_filled
}
