//! The join against a plain search that weighs each solution as docs/fast-queens.md says.

use super::list::List;
use super::pairs::Pairs;
use super::request::requests;
use super::signature::{CENTRAL, square};
use super::unit::{Half, Rows, Term, Unit};
use super::*;
use crate::base::options::Options;
use crate::base::random::Random;
use std::time::Duration;

fn subtotals(join: &Join, units: &[u64]) -> Vec<u128> {
    join.counter().unwrap().count(units, &Options::new().start()).unwrap()
}

/// Units from all over the numbering.
fn spread(n: usize, samples: u64) -> Vec<u64> {
    let len = Numbering::new(n as u32).len();
    (1..=samples).map(|i| len * i / (samples + 1)).collect()
}

/// Calls `found` with each solution whose row r takes a column in `open[r]`.
fn search(open: &[u32], queens: &mut Vec<usize>, taken: [u32; 3], found: &mut impl FnMut(&[usize])) {
    let Some(columns) = open.get(queens.len()) else { return found(queens) };
    let mut untried = columns & !(taken[0] | taken[1] | taken[2]);
    while untried != 0 {
        let bit = untried & untried.wrapping_neg();
        untried ^= bit;
        queens.push(bit.trailing_zeros() as usize);
        search(open, queens, [taken[0] | bit, (taken[1] | bit) << 1, (taken[2] | bit) >> 1], found);
        queens.pop();
    }
}

/// What a solution adds to the subtotal of its unit, for each of the unit's images.
fn weight(queens: &[usize]) -> u128 {
    let (n, side) = (queens.len(), queens.len() / 2);
    let rows: Vec<usize> = (0..n).map(|column| queens.iter().position(|&c| c == column).unwrap()).collect();
    if n % 2 == 1 && queens[side] != side {
        return if queens[side].abs_diff(side) < rows[side].abs_diff(side) { 2 } else { 0 };
    }
    let rank = |lines: &[usize], is_far: bool| {
        let line = |i: usize| lines[if is_far { n - 1 - i } else { i }];
        let pattern: usize = (0..side).filter(|&i| line(i) < side).map(|i| 1 << i).sum();
        pattern.min((1 << side) - 1 - pattern)
    };
    let [left, right, top, bottom] =
        [rank(&rows, false), rank(&rows, true), rank(queens, false), rank(queens, true)];
    let leaders = |ranks: [usize; 2]| {
        ranks.iter().filter(|&&rank| rank == left.max(right).max(top).max(bottom)).count()
    };
    match (leaders([left, right]), leaders([top, bottom])) {
        (2, 2) => 1,
        (1, 1) => {
            let from_edge = |at: usize, is_far: bool| if is_far { n - 1 - at } else { at };
            let squares =
                (0..n).map(|row| (from_edge(row, bottom > top), from_edge(queens[row], right > left)));
            let leaning = squares.filter(|&(row, column)| row < side && column < side && row != column);
            leaning
                .min_by_key(|(row, column)| row + column)
                .map_or(1, |(row, column)| 2 * u128::from(column < row))
        }
        (columns, rows) => 2 * u128::from(columns > rows),
    }
}

fn slow_subtotal(n: usize, unit: Unit) -> u128 {
    let (side, board) = (n / 2, (1u32 << n) - 1);
    let mirror =
        |columns: u32| (0..n).filter(|i| columns >> i & 1 == 1).map(|i| 1 << (n - 1 - i)).sum::<u32>();
    let top = unit.left | u32::from(unit.has_middle) << side | mirror(unit.right);
    let open: Vec<u32> = (0..n)
        .map(|row| match row {
            _ if row < side => top,
            _ if row == side && n % 2 == 1 && !unit.has_middle => 1 << side,
            _ => board ^ top,
        })
        .collect();
    let flipped = board ^ top ^ (n as u32 % 2) << side;
    let mut images = std::collections::BTreeSet::from([top, mirror(top)]);
    if !unit.has_middle {
        images.extend([flipped, mirror(flipped)]);
    }
    let mut sum = 0;
    search(&open, &mut Vec::new(), [0; 3], &mut |queens| sum += weight(queens));
    sum * images.len() as u128 * if unit.has_middle { 2 } else { 1 }
}

/// At each vector level, and with halves too long to list at once.
fn assert_subtotals(n: usize, units: &[u64], few: usize) {
    let numbering = Numbering::new(n as u32);
    let expected: Vec<u128> = units.iter().map(|&unit| slow_subtotal(n, numbering.unit(unit))).collect();
    for level in Level::available() {
        assert_eq!(subtotals(&Join::new(n, level), units), expected, "n = {n}, {}", level.name());
        let cramped = Join { most_listed: few, ..Join::new(n, level) };
        assert_eq!(subtotals(&cramped, units), expected, "n = {n}, {}, cramped", level.name());
    }
}

#[test]
fn every_unit_of_a_small_board_has_its_defined_subtotal() {
    for n in 0..=12 {
        assert_subtotals(n, &Vec::from_iter(0..Numbering::new(n as u32).len()), n / 2);
    }
}

#[test]
fn sample_units_of_larger_boards_have_their_defined_subtotals() {
    for (n, samples) in [(13, 60), (14, 60), (15, 30), (16, 30), (17, 10), (18, 6), (19, 3), (20, 2)] {
        assert_subtotals(n, &spread(n, samples), 1 << (n - 8));
    }
}

/// A whole unit would take too long here, so each half keeps off the diagonals of one solution's other half.
#[test]
fn the_largest_boards_match_a_plain_search_near_one_solution() {
    for n in [24u32, 28] {
        let (side, solution) = (n / 2, Vec::from_iter((1..n).step_by(2).chain((0..n).step_by(2))));
        let halves = [0..side, side..n];
        let queens = |half: usize| halves[half].clone().map(|row| (row, solution[row as usize]));
        let mut open = vec![0; n as usize];
        for (half, rows) in halves.iter().enumerate() {
            for row in rows.clone() {
                let is_clear =
                    |&column: &u32| queens(1 - half).all(|(r, c)| r.abs_diff(row) != c.abs_diff(column));
                open[row as usize] =
                    queens(half).map(|(_, column)| column).filter(is_clear).map(|column| 1 << column).sum();
            }
        }
        let mut expected = 0;
        search(&open, &mut Vec::new(), [0; 3], &mut |_| expected += 1);

        let [top, bottom] = [0, 1].map(|half| {
            let lines = |inset: &dyn Fn(u32) -> u32| {
                queens(half).map(|(_, c)| inset(c)).filter(|&i| i < side).map(|i| 1 << i).sum()
            };
            Half { left: lines(&|column| column), right: lines(&|column| n - 1 - column), rows: Rows::All }
        });
        let mut requests = requests(n, Term { weight: 1, top, bottom, middle: None });
        let join = Join::new(n as usize, Level::current());
        for (half, request) in requests.iter_mut().enumerate() {
            request.free |= queens(1 - half).fold(0, |all, (row, column)| {
                // Only a crossing diagonal has a bit to itself.
                let crosses = |column: u32| u64::from(row.abs_diff(column) < side) * u64::from(u32::MAX);
                all | square(n, row, column) & (crosses(column) | crosses(n - 1 - column) << 32)
            });
        }
        let matches = Joiner::new(&join).matches(requests, &CENTRAL, &Options::new().start());
        assert_eq!(matches, Ok(expected), "n = {n}");
    }
}

#[test]
fn lists_of_any_length_and_width_have_the_pairs_that_a_double_loop_finds() {
    let mut random = Random::new(1);
    let lens = [(1, 1), (7, 500), (64, 64), (65, 129), (577, 640), (2100, 3000), (90, 65_535), (90, 65_536)];
    for (lens, bits) in
        lens.into_iter().flat_map(|lens| [1, 20, 28, 29, 30, 31, 32, 33, 40, 41].map(|bits| (lens, bits)))
    {
        let mut live = (1 << if bits > 32 { 44 } else { 32 }) - 1u64;
        while live.count_ones() > bits {
            live &= !(1 << random.below(44));
        }
        let mut key = || (0..10).fold(0, |key, _| key | 1 << random.below(44));
        let keys: [Vec<u64>; 2] = [lens.0, lens.1].map(|len| (0..len).map(|_| key()).collect());
        let fitting = |&key: &u64| keys[1].iter().filter(|&other| key & other & live == 0).count() as u64;
        let expected = keys[0].iter().map(fitting).sum();
        for level in Level::available() {
            let mut lists = keys.each_ref().map(|keys| {
                let mut list = List { len: keys.len(), ..List::default() };
                for (word, slots) in list.room::<2>(keys.len()).into_iter().enumerate() {
                    slots.iter_mut().zip(keys).for_each(|(slot, key)| *slot = (key >> (32 * word)) as u32);
                }
                list
            });
            #[cfg(target_arch = "x86_64")]
            if let Level::Avx512(simd) = level {
                use super::shuffles::{Registers, Shuffles};
                for registers in [Registers::One, Registers::Two] {
                    let pairs = Shuffles::new(registers).count(simd, &lists[0], &lists[1], live);
                    let fits = bits <= 40 && lens.1 < 1 << 16;
                    assert_eq!(pairs, fits.then_some(expected), "{lens:?}, {live:x}, {registers:?}");
                }
            }
            let pairs = Pairs::new(level).count(&mut lists, live, &Options::new().start());
            assert_eq!(pairs, Ok(expected), "{lens:?}, {live:x}, {}", level.name());
        }
    }
}

#[test]
fn the_subtotals_add_up_to_the_published_counts() {
    let counts =
        [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104];
    for (n, count) in counts.into_iter().enumerate() {
        let join = Join::new(n, Level::current());
        assert_eq!(subtotals(&join, &Vec::from_iter(0..join.len())).iter().sum::<u128>(), count, "n = {n}");
    }
}

#[test]
fn units_are_numbered_as_documented() {
    for n in 0..=13u32 {
        let (side, mut listed) = (n / 2, Vec::new());
        let rank = |lines: u32| lines.min((1 << side) - 1 - lines);
        for (left, right) in
            (0..1u32 << side).flat_map(|left| (0..1u32 << side).map(move |right| (left, right)))
        {
            let queens = left.count_ones() + right.count_ones();
            if queens == side && rank(left) == left && rank(right) <= left {
                listed.push((false, left, rank(right), right));
            } else if n % 2 == 1 && queens + 1 == side && right <= left {
                listed.push((true, left, 0, right));
            }
        }
        listed.sort();
        let numbering = Numbering::new(n);
        assert_eq!(numbering.len(), listed.len() as u64);
        for (number, (has_middle, left, _, right)) in listed.into_iter().enumerate() {
            assert_eq!(numbering.unit(number as u64), Unit { has_middle, left, right });
        }
    }
}

/// Checkpoints hold these figures: a change here breaks every one that was ever saved.
#[test]
fn unit_numbers_and_subtotals_are_pinned() {
    let lens = [8, 20, 21, 27, 28].map(|n| Numbering::new(n).len());
    assert_eq!(lens, [23, 46_508, 130_488, 7_431_906, 10_034_104]);
    assert_eq!(Numbering::new(28).unit(1_234_567), Unit { has_middle: false, left: 3090, right: 16281 });
    let pinned = [8, 9, 20, 21, 22, 23].map(|n| subtotals(&Join::new(n, Level::current()), &spread(n, 2)));
    assert_eq!(
        pinned,
        [[8, 0], [8, 16], [784496, 1260072], [438344, 7223808], [3519264, 15918752], [1501736, 238085816]]
    );
}

#[test]
fn a_time_out_ends_a_unit_that_would_take_minutes() {
    let join = Join::new(28, Level::current());
    let watch = Options::new().timeout(Duration::from_millis(300)).start();
    assert!(join.counter().unwrap().count(&spread(28, 2), &watch).unwrap().is_empty());
    assert!(watch.elapsed() < Duration::from_secs(60));
}
