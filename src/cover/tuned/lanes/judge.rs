//! Finds, in all lanes at once, the live options and the item with the fewest ways.
//!
//! A number is an array of rows, lowest bit first, and arithmetic is that of a circuit: a full adder
//! takes three rows to two, in two instructions where there is AVX-512.

use super::layout::Item;
use super::plan::{GROUP, Plan};
use super::row::{Row, any};
use fearless_simd::{prelude::*, u64x8};

/// Deep in the search, counts of this many bits are enough, and they stay in registers.
const QUICK_BITS: usize = 3;
/// Enough for the ways of any item, their sign, and one bit that puts items which need nothing last.
pub(super) const MOST_BITS: usize = 22;

/// The rows of one batch.
#[derive(Default)]
pub(super) struct Rows {
    /// By flag; and after those, by option, where it was taken in this batch.
    pub(super) flags: Vec<Row>,
    /// Whether the nodes are behind `flags`.
    pub(super) has_changed: bool,
    /// By an option's place in the plan.
    pub(super) live: Vec<Row>,
    /// By an item's place in the plan: where it has fewer ways than all before it, and where it has none.
    pub(super) marks: Vec<[Row; 2]>,
}

/// What became of each lane.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) solved: Row,
    /// Where the fewest ways are none, one, and more.
    pub(super) failed: Row,
    pub(super) forced: Row,
    pub(super) branching: Row,
}

impl Rows {
    pub(super) fn prepare(&mut self, flags: usize, plan: &Plan) {
        self.has_changed = false;
        let grow = |rows: &mut Vec<Row>, len: usize| rows.resize(len.max(rows.len()), Row::NONE);
        grow(&mut self.flags, flags);
        grow(&mut self.live, plan.options.len() + 1);
        self.marks.resize(plan.items.len().max(self.marks.len()), [Row::NONE; 2]);
    }

    #[inline(always)]
    pub(super) fn find_live<S: Simd>(&mut self, simd: S, plan: &Plan) {
        let flags = &self.flags[..];
        for (places, len, tests) in plan.runs() {
            let rows = &mut self.live[places];
            super::unrolled!(len, len => for (row, tests) in rows.iter_mut().zip(tests.chunks_exact(len)) {
                *row = (!any(simd, flags, tests)).into();
            });
        }
        self.live[plan.options.len()] = Row::NONE;
    }

    /// Judges these lanes, and fills `marks`.
    #[inline(always)]
    pub(super) fn judge<S: Simd>(&mut self, simd: S, plan: &Plan, lanes: Row) -> Verdict {
        let (none, lanes) = (Row::NONE.load(simd), lanes.load(simd));
        let bits = plan.bits.max(QUICK_BITS + 1);
        let mut fewest = [!none; MOST_BITS];
        let (quick, is_over, has_open) = self.fewest_quickly(simd, plan);
        let is_enough = Row::from(is_over & has_open & lanes).is_none();
        if is_enough {
            for (bit, fewest) in fewest[..=bits].iter_mut().enumerate() {
                *fewest = *quick.get(bit).unwrap_or(&none) | is_over;
            }
        }
        for place in if is_enough { plan.once } else { 0 }..plan.items.len() {
            let mut ways = [none; MOST_BITS];
            self.ways(simd, plan.items[place], &plan.columns[place], &mut ways[..=bits]);
            self.marks[place] = lower(&mut fewest[..=bits], &ways[..=bits]);
        }

        // Only an item that is closed has the sign bit.
        let (solved, mut several) = (fewest[bits - 1] & lanes, none);
        for &bit in &fewest[1..bits] {
            several |= bit;
        }
        let (forced, branching) = (fewest[0] & !several & lanes, several & !solved & lanes);
        let failed = (lanes & !fewest[0] & !several).into();
        Verdict { solved: solved.into(), failed, forced: forced.into(), branching: branching.into() }
    }

    /// Among the items that are held once: the least count, where even that overflows, and where any is open.
    #[inline(always)]
    fn fewest_quickly<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
    ) -> ([u64x8<S>; QUICK_BITS], u64x8<S>, u64x8<S>) {
        let none = Row::NONE.load(simd);
        let (mut fewest, mut has_open) = ([!none; QUICK_BITS + 1], none);
        let (flags, live) = (&self.flags[..], &self.live[..]);
        for ((item, column), marks) in
            plan.items[..plan.once].iter().zip(plan.columns.iter()).zip(&mut self.marks)
        {
            let mut count = [none; QUICK_BITS + 1];
            count[QUICK_BITS] = flags[item.flag as usize].load(simd);
            has_open |= !count[QUICK_BITS];
            for group in column {
                let carry = add_group(simd, live, group, &mut count[..QUICK_BITS]);
                count[QUICK_BITS] |= carry;
            }
            *marks = lower(&mut fewest, &count);
        }
        (std::array::from_fn(|bit| fewest[bit]), fewest[QUICK_BITS], has_open)
    }

    /// Writes an item's ways into `number`, which is zero. Its top bit is set where the item needs nothing,
    /// and all its bits where it is closed.
    #[inline(always)]
    pub(super) fn ways<S: Simd>(
        &self,
        simd: S,
        item: Item,
        column: &[[u32; GROUP]],
        number: &mut [u64x8<S>],
    ) {
        let none = Row::NONE.load(simd);
        let Some((is_content, ways)) = number.split_last_mut() else { return };
        for group in column {
            add_group(simd, &self.live, group, ways);
        }
        // The ways are the count, plus 1 less the need. That is the counter's excess over `goal - 1`, up to 1.
        let mut excess = [none; MOST_BITS];
        let needs = self.excess(simd, item, &mut excess[..ways.len()]);
        let (mut carry, mut has_option) = (!needs, none);
        for (way, excess) in ways.iter_mut().zip(excess) {
            has_option |= *way;
            (*way, carry) = add(*way, excess & needs, carry);
        }
        let (is_negative, is_closed) = (ways[ways.len() - 1], !needs & !has_option);
        for way in ways {
            *way = *way & !is_negative | is_closed;
        }
        *is_content = !needs;
    }

    /// Writes the item's counter less `goal - 1`, in two's complement, and returns where it is below `goal`.
    #[inline(always)]
    fn excess<S: Simd>(&self, simd: S, item: Item, excess: &mut [u64x8<S>]) -> u64x8<S> {
        let none = Row::NONE.load(simd);
        let counter = &self.flags[(item.flag - item.bits) as usize..=item.flag as usize];
        let (mut carry, mut reaches_goal) = (!none, !none);
        for (bit, excess) in excess.iter_mut().enumerate() {
            let counter = counter.get(bit).unwrap_or(&Row::NONE).load(simd);
            let not_goal = if item.goal >> bit & 1 == 0 { !none } else { none };
            // Adding the goal's complement and 1 subtracts it; the other 1 comes from the caller's carry.
            (_, reaches_goal) = add(counter, not_goal, reaches_goal);
            let less = if item.goal.wrapping_sub(1) >> bit & 1 == 0 { !none } else { none };
            (*excess, carry) = add(counter, less, carry);
        }
        !reaches_goal
    }
}

/// The sum and the carry.
#[inline(always)]
fn add<S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> (u64x8<S>, u64x8<S>) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

/// Adds four rows to `count`, and returns where it overflows.
#[inline(always)]
fn add_group<S: Simd>(simd: S, live: &[Row], group: &[u32; GROUP], count: &mut [u64x8<S>]) -> u64x8<S> {
    let (first, second, mut carry);
    (count[0], first) = add(count[0], live[group[0] as usize].load(simd), live[group[1] as usize].load(simd));
    (count[0], second) =
        add(count[0], live[group[2] as usize].load(simd), live[group[3] as usize].load(simd));
    (count[1], carry) = add(count[1], first, second);
    for bit in &mut count[2..] {
        (*bit, carry) = (*bit ^ carry, *bit & carry);
    }
    carry
}

/// Lowers `fewest` to `ways`. Returns where that changed it, and where `ways` is 0.
#[inline(always)]
fn lower<S: Simd>(fewest: &mut [u64x8<S>], ways: &[u64x8<S>]) -> [Row; 2] {
    let (mut is_lower, mut is_some) = (fewest[0] & !ways[0], ways[0]);
    for (&least, &way) in fewest.iter().zip(ways).skip(1) {
        is_lower = least & !way | (least | !way) & is_lower;
        is_some |= way;
    }
    for (least, &way) in fewest.iter_mut().zip(ways) {
        *least ^= (*least ^ way) & is_lower;
    }
    [is_lower.into(), (!is_some).into()]
}
