//! The solver and the textbook strategies, against the checker.

use super::solver::{Quota, Solver};
use super::testing::{Dice, KINDS};
use super::{Rule, Variant};
use crate::base::random::Random;
use crate::base::simd::Level;
use crate::sudoku::testing::random_solution;
use crate::sudoku::textbook::{Fewest, FirstEmpty, Placement};
use crate::sudoku::{self, Cell, Grid, Shape, Verdict};
use crate::{End, Explain, Options, Search};
use std::time::Duration;

/// Some of a solution's digits, so few that the grid alone has from `least` to `4 * least` solutions.
fn loosened(solution: &Grid, least: u64, random: &mut Random) -> (Grid, Vec<Grid>) {
    let (mut grid, mut cells) = (solution.clone(), Vec::from_iter(0..solution.shape.area()));
    random.shuffle(&mut cells);
    // Blanks that share few digits make many solutions.
    cells.sort_by_key(|&cell| solution.digits[cell] > 6);
    for cell in cells {
        grid.digits[cell] = 0;
        match sudoku::count(&grid, &Options::new().threads(1).limit(4 * least)).found as u64 {
            count if count == 4 * least => grid.digits[cell] = solution.digits[cell],
            count if count >= least => break,
            _ => {}
        }
    }
    let solutions = sudoku::list(&grid, &Options::new()).collect();
    (grid, solutions)
}

/// Puzzles with each kind of rule, and their solutions by the checker alone, in order.
fn cases(shape: Shape, least: u64, seed: usize) -> Vec<(Variant, Vec<Grid>)> {
    let random = &mut Random::new(seed as u64);
    let (grid, all) = loosened(&random_solution(shape, random), least, random);
    let blanks = Vec::from_iter(shape.cells().filter(|&cell| grid.get(cell).is_none()));
    let case = |kind| {
        let (solution, mut puzzle) = (&all[random.below(all.len())], Variant::new(grid.clone()));
        let others =
            Vec::from_iter((0..random.below(4)).map(|_| [kind, random.below(KINDS)][random.below(2)]));
        let mut dice = Dice { solution, blanks: blanks.clone(), random };
        dice.add(&mut puzzle, kind, true);
        others.into_iter().for_each(|kind| dice.add(&mut puzzle, kind, false));
        let solutions = all.iter().filter(|grid| puzzle.broken_by(grid).next().is_none()).cloned().collect();
        (puzzle, solutions)
    };
    (0..KINDS).map(case).collect()
}

fn shapes() -> impl Iterator<Item = Shape> + Clone {
    let boxed = ["2x2", "2x3", "3x2", "2x4", "3x3", "2x5", "3x4", "4x4"].map(|shape| shape.parse().unwrap());
    boxed.into_iter().chain([4, 5, 7].map(|side| Shape::without_boxes(side).unwrap()))
}

#[test]
fn every_question_is_answered_as_the_checker_would() {
    let (levels, mut sizes_seen) = (Level::available(), [0; 3]);
    for (seed, shape) in shapes().cycle().take(22).enumerate() {
        let least =
            [200, 200, 60, 60, 30, 30][(shape.side() - 4).min(5)] / if shape.side() > 9 { 3 } else { 1 };
        for (at, (puzzle, solutions)) in cases(shape, least, seed).into_iter().enumerate() {
            sizes_seen[solutions.len().min(2)] += 1;
            let options =
                Options { level: Some(levels[(seed + at) % levels.len()]), ..Options::new().threads(1) };
            assert_eq!(puzzle.count(&options).answer(), Some(solutions.len() as u128), "{puzzle:?}");
            assert_eq!(Vec::from_iter(puzzle.list(&options)), solutions, "{puzzle:?}");

            let is_held = |cell: usize, digit: u8| solutions.iter().any(|grid| grid.digits[cell] == digit);
            let held = |cell| Vec::from_iter((1..=16).filter(|&digit| is_held(cell, digit)));
            let expected = Vec::from_iter((0..shape.area()).map(held));
            assert_eq!(puzzle.candidates(&options).answer(), Some(expected), "{puzzle:?}");

            match puzzle.solve(&options).found {
                Verdict::Multiple(a, b) => {
                    assert!(a != b && solutions.contains(&a) && solutions.contains(&b))
                }
                verdict => assert_eq!(Vec::from_iter(verdict.solution().cloned()), solutions, "{puzzle:?}"),
            }
        }
    }
    assert!(sizes_seen.iter().all(|&puzzles| puzzles > 10), "{sizes_seen:?}");
}

/// Brute force cannot reach open grids. There, a search that is told the way must never be turned from it.
#[test]
fn no_propagator_strikes_a_digit_of_a_solution() {
    let (random, options) = (&mut Random::new(1), Options::new().threads(1));
    for (shape, level) in shapes().cycle().zip(Level::available().into_iter().cycle()).take(110) {
        let solution = random_solution(shape, random);
        let kinds = Vec::from_iter((0..2 * shape.side()).map(|_| 10 + random.below(KINDS - 10)));
        let (mut puzzle, mut dice) =
            (Variant::new(Grid::empty(shape)), Dice { solution: &solution, blanks: vec![], random });
        kinds.into_iter().for_each(|kind| dice.add(&mut puzzle, kind, false));
        let mut solver = Solver::new(&puzzle, level);
        solver.prefer(&Vec::from_iter((0..shape.area()).map(|cell| solution.permitted(cell))));
        let quota = Quota { guesses: 10_000, ..Quota::keeping(1) };
        let (harvest, _) = solver.search(&[], quota, &options, &options.start());
        assert_eq!(harvest.solutions, [solution.digits], "{puzzle:?}");
    }
}

fn samples() -> impl Iterator<Item = (Variant, u128, &'static str)> {
    include_str!("../../../tests/sudoku/variants.tsv").lines().skip(1).map(|row| {
        let fields: Vec<_> = row.split('\t').collect();
        (fields[1].parse().unwrap(), fields[2].parse().unwrap(), fields[3])
    })
}

#[test]
fn the_samples_have_their_counts_and_one_answer_on_any_machine() {
    for (puzzle, count, solution) in samples() {
        let verdict = puzzle.solve(&Options::new().threads(1)).found;
        assert!(count != 1 || verdict.solution().unwrap().to_string() == solution, "{puzzle}");
        for (level, threads) in Level::available().into_iter().zip([3, 1, 2]) {
            let options = Options { level: Some(level), ..Options::new().threads(threads) };
            assert_eq!(puzzle.count(&options).answer(), Some(count), "{puzzle}");
            assert_eq!(puzzle.solve(&options).found, verdict, "{puzzle}");
        }
    }
}

/// Each is refuted once, and not once for every order of its digits.
#[test]
fn an_empty_grid_that_cannot_be_filled_is_refuted_briefly() {
    let empty = |shape: &str| Variant::new(Grid::empty(shape.parse().unwrap()));
    let puzzle = [Rule::AntiKnight, Rule::Windoku, Rule::FallingDiagonal]
        .into_iter()
        .try_fold(empty("3x3"), Variant::with);
    let (quota, options) = (Quota { guesses: 100_000, ..Quota::keeping(2) }, Options::new());
    let (harvest, stopped) =
        Solver::new(&puzzle.unwrap(), options.vector_level()).search(&[], quota, &options, &options.start());
    assert_eq!((harvest.count, stopped), (0, None));
    let diagonals = empty("2x2").with(Rule::FallingDiagonal).unwrap().with(Rule::RisingDiagonal).unwrap();
    assert_eq!(diagonals.count(&Options::new()).answer(), Some(48));
}

#[test]
fn the_textbook_strategies_keep_the_rules() {
    for (seed, shape) in shapes().filter(|shape| shape.side() <= 6).enumerate() {
        for (puzzle, solutions) in cases(shape, 12, seed) {
            let found = Search::new(FirstEmpty::of_variant(&puzzle)).solutions(|state| state.grid().clone());
            assert_eq!(Vec::from_iter(found), solutions, "{puzzle:?}");
            assert_eq!(Search::new(Fewest::of_variant(&puzzle)).count().found, solutions.len() as u128);
        }
    }
}

#[test]
fn a_refusal_names_its_rule() {
    let puzzle: Variant = ".Shape~4x4.~R1C1_3.Thermo~R1C1~R1C2".parse().unwrap();
    let choice = Placement { cell: Cell::new(0, 1), digit: 2 };
    let reason = FirstEmpty::of_variant(&puzzle).reason(&choice).unwrap();
    assert_eq!(reason, "thermometer: r1c1 and r1c2 are 3 and 2, but its digits must increase from r1c1");
    let puzzle = Variant::new("123434..214343..".parse().unwrap()).with(Rule::Odd(Cell::new(1, 2))).unwrap();
    Search::new(Fewest::of_variant(&puzzle)).audit().assert_passed();
}

#[test]
fn a_puzzle_without_a_solution_says_why() {
    let plain: Variant = ".Shape~4x4.~R1C1_3~R1C2_2.Thermo~R1C1~R1C2".parse().unwrap();
    assert!(plain.reason(&Verdict::None).unwrap().starts_with("no solution: thermometer: r1c1 and r1c2"));
    let hidden: Variant = ".Shape~4x4.~R1C1_3~R1C4_4~R4C4_1.Thermo~R1C1~R1C2".parse().unwrap();
    assert!(hidden.reason(&Verdict::None).unwrap().ends_with("break no rule"));
    assert_eq!(hidden.suspects(&Options::new()).answer(), Some(vec![Cell::new(0, 0), Cell::new(0, 3)]));
}

#[test]
fn limits_end_a_search_and_say_so() {
    let open = Variant::new(Grid::empty(Shape::CLASSIC)).with(Rule::AntiKing).unwrap();
    for threads in [1, 3] {
        let options = Options::new().threads(threads);
        for limit in [0, 1, 500] {
            let (count, mut list) =
                (open.count(&options.clone().limit(limit)), open.list(&options.clone().limit(limit)));
            assert_eq!((count.found, count.end), (limit.into(), End::Limit));
            assert_eq!((list.by_ref().count() as u64, list.end()), (limit, Some(End::Limit)));
        }
        assert_eq!(open.count(&options.timeout(Duration::from_millis(20))).end, End::Timeout);
    }
    let late = Options::new().timeout(Duration::ZERO);
    assert_eq!((open.solve(&late).found, open.candidates(&late).end), (Verdict::Undecided, End::Timeout));
    let within = |guesses| {
        let (quota, options) = (Quota { guesses, ..Quota::keeping(2) }, Options::new());
        Solver::new(&open, options.vector_level()).search(&[], quota, &options, &options.start()).1
    };
    assert_eq!([within(0), within(5), within(100_000)], [Some(End::MaxNodes), Some(End::MaxNodes), None]);
}
