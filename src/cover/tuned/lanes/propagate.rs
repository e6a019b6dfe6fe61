//! Makes the moves that are forced, and rules out the colours that nothing supports, in all lanes at once.
//!
//! A round costs the same however few lanes it changes, so rounds go on only while they change many. The
//! other lanes are advanced by one move, and come again in a full batch.

use super::judge::{MOST_BITS, Rows};
use super::matrix::Matrix;
use super::node::{Record, WORDS};
use super::plan::Plan;
use super::row::{Row, any};
use fearless_simd::{prelude::*, u64x8};

#[derive(Default)]
pub(super) struct Propagator {
    /// By flag: where it is a primary item's, and that has one way left.
    single: Vec<Row>,
    /// By the flag of a colour: where an option that was taken in this round has it.
    painted: Vec<Row>,
}

impl Propagator {
    /// Goes on while a round changes `enough` lanes. `rows.live` is up to date before, and is so after but
    /// for colours that the last round ruled out. Drops the lanes where colours clash, and returns the rounds.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &mut self,
        simd: S,
        (matrix, plan): (&Matrix, &Plan),
        rows: &mut Rows,
        lanes: &mut Row,
        enough: u64,
    ) -> u64 {
        let layout = &matrix.layout;
        self.single.resize(self.single.len().max(layout.end as usize), Row::NONE);
        self.single[layout.primary_end as usize..layout.end as usize].fill(Row::NONE);
        self.painted.clear();
        self.painted.resize((layout.end - layout.first_colour) as usize, Row::NONE);
        // A list of options cannot be added to in rows.
        let may_move = !matches!(matrix.record, Record::List(_));
        let mut round = 0;
        loop {
            round += 1;
            let (forced, failed) = self.find_single(simd, plan, rows);
            let going = lanes.load(simd) & !failed;
            let forced = if may_move { Row::from(forced & going) } else { Row::NONE };
            let changed = forced.or(filter(simd, plan, rows, going).into());
            let is_last = changed.count() < enough;
            if !rows.has_changed && (!is_last || !plan.needs.is_empty()) {
                rows.has_changed = true;
                rows.flags[64 * WORDS * matrix.width..64 * WORDS * matrix.stride].fill(Row::NONE);
            }
            if is_last {
                return round;
            }
            if !forced.is_none() {
                self.take_forced(simd, matrix, plan, rows, forced);
                *lanes = lanes.without(self.paint(simd, matrix, rows));
            }
            rows.find_live(simd, plan);
        }
    }

    /// Fills `single`, and returns where some item has one way, and where some item has none.
    #[inline(always)]
    fn find_single<S: Simd>(&mut self, simd: S, plan: &Plan, rows: &Rows) -> (u64x8<S>, u64x8<S>) {
        let none = Row::NONE.load(simd);
        let (mut forced, mut failed, live) = (none, none, &rows.live[..]);
        for (place, (item, column)) in plan.items.iter().zip(plan.columns.iter()).enumerate() {
            let (mut one, mut two);
            if place < plan.once {
                two = rows.flags[item.flag as usize].load(simd);
                one = none;
                for group in column {
                    for &row in group {
                        let option = live[row as usize].load(simd);
                        (one, two) = (one | option, two | one & option);
                    }
                }
            } else {
                let mut ways = [none; MOST_BITS];
                rows.ways(simd, *item, column, &mut ways[..=plan.bits]);
                (one, two) = (ways[0], none);
                for &bit in &ways[1..=plan.bits] {
                    two |= bit;
                }
            }
            self.single[item.flag as usize] = (one & !two).into();
            (forced, failed) = (forced | one & !two, failed | !(one | two));
        }
        (forced, failed)
    }

    /// Takes the options of items that have one way. Of two that clash, the second is left out, and its item
    /// is then found to have no way.
    #[inline(always)]
    fn take_forced<S: Simd>(&mut self, simd: S, matrix: &Matrix, plan: &Plan, rows: &mut Rows, lanes: Row) {
        let (lanes, single, flags) = (lanes.load(simd), &self.single[..], &mut rows.flags[..]);
        let record = (matrix.record != Record::Nothing).then_some(64 * WORDS * matrix.width);
        let (first_colour, counter_bits) = (matrix.layout.first_colour as usize, &matrix.counter_bits[..]);
        let lowest = |flag: usize| flag - counter_bits.get(flag).map_or(0, |&bits| bits.into());
        let is_simple = counter_bits.is_empty() && self.painted.is_empty();
        for (places, len, tests) in plan.runs() {
            let options = plan.options[places].iter();
            super::unrolled!(len, len => for (&option, tests) in options.zip(tests.chunks_exact(len)) {
                let take = any(simd, single, tests) & lanes & !any(simd, flags, tests);
                if is_simple {
                    for &flag in tests {
                        flags[flag as usize].include(take);
                    }
                } else if !Row::from(take).is_none() {
                    for flag in tests.iter().map(|&flag| flag as usize) {
                        match flag.checked_sub(first_colour) {
                            Some(colour) => self.painted[colour].include(take),
                            None => raise(&mut flags[lowest(flag)..=flag], take),
                        }
                    }
                }
                if let Some(record) = record {
                    flags[record + option as usize].include(take);
                }
            });
        }
    }

    /// Rules out the other colours of each palette that was picked from. Returns where two were picked.
    #[inline(always)]
    fn paint<S: Simd>(&mut self, simd: S, matrix: &Matrix, rows: &mut Rows) -> Row {
        let (none, first) = (Row::NONE.load(simd), matrix.layout.first_colour as usize);
        let mut clashed = none;
        for palette in &matrix.layout.palettes {
            let (start, end, mut picked) = (palette.start as usize, palette.end as usize, none);
            let painted = &mut self.painted[start - first..end - first];
            for colour in painted.iter() {
                clashed |= picked & colour.load(simd);
                picked |= colour.load(simd);
            }
            for (flag, colour) in rows.flags[start..end].iter_mut().zip(painted) {
                flag.include(picked & !std::mem::take(colour).load(simd));
            }
        }
        clashed.into()
    }
}

/// Adds 1 to a counter in these lanes.
#[inline(always)]
fn raise<S: Simd>(counter: &mut [Row], mut carry: u64x8<S>) {
    for bit in counter {
        let before = bit.load(carry.simd);
        (*bit, carry) = ((before ^ carry).into(), before & carry);
    }
}

/// Rules out each colour that no live option of an open item has. Returns the lanes that this changed.
#[inline(always)]
fn filter<S: Simd>(simd: S, plan: &Plan, rows: &mut Rows, lanes: u64x8<S>) -> u64x8<S> {
    let mut changed = Row::NONE.load(simd);
    for (need, support) in plan.needs.iter().zip(plan.supports.iter()) {
        let mut is_safe = any(simd, &rows.flags, &[need.item, need.colour]);
        for group in support {
            is_safe |= any(simd, &rows.live, group);
        }
        rows.flags[need.colour as usize].include(lanes & !is_safe);
        changed |= lanes & !is_safe;
    }
    changed
}
