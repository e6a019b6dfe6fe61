use super::*;
use crate::base::random::Random;
use crate::sudoku::testing::random_puzzle;
use crate::sudoku::textbook::Fewest;
use crate::sudoku::{Grid, Shape, check};
use crate::{Control, Options, Search};

const EMPTY: [u8; 81] = [0; 81];
const ALL: Goal = Goal { limit: None, solutions: true, timeout: None };

fn grid(digits: &[u8; 81]) -> Grid {
    Grid::from_digits(Shape::CLASSIC, digits)
}

fn parse(text: &str) -> [u8; 81] {
    std::array::from_fn(|cell| text.as_bytes()[cell].saturating_sub(b'0'))
}

/// Every fourth has a wrong clue.
fn random_puzzles(count: usize, clues: std::ops::Range<usize>) -> Vec<[u8; 81]> {
    let random = &mut Random::new(1);
    let puzzle =
        |i| random_puzzle(Shape::CLASSIC, clues.start + i % clues.len(), usize::from(i % 4 == 3), random);
    (0..count).map(puzzle).map(|puzzle| *puzzle.classic().unwrap()).collect()
}

fn solve(level: Level, puzzles: &[[u8; 81]], goal: Goal) -> Vec<Answer> {
    let mut answers = Vec::new();
    Lanes::new(level).solve(puzzles, goal, &Options::new().start(), &mut answers);
    answers
}

/// In the lanes, however few the puzzles.
fn together(lanes: &mut Lanes, puzzles: &[[u8; 81]], goal: Goal, answers: &mut Vec<Answer>) {
    answers.resize(puzzles.len(), Answer::BLANK);
    lanes.solve_together(puzzles, goal, &Options::new().start(), answers);
}

/// The solutions that an answer holds.
fn solutions(answer: &Answer) -> Vec<[u8; 81]> {
    [answer.solution, answer.other][..answer.count.min(2) as usize].to_vec()
}

#[test]
fn counts_and_solutions_agree_with_the_textbook_search() {
    let puzzles = [random_puzzles(1000, 29..45), random_puzzles(16, 78..82)].concat();
    let counts: Vec<u64> =
        puzzles.iter().map(|p| Search::new(Fewest::new(&grid(p))).count().found as u64).collect();
    assert!(counts.contains(&0) && counts.contains(&1) && counts.iter().any(|&count| count > 1000));
    for level in Level::available() {
        for limit in [None, Some(0), Some(1), Some(2), Some(37)] {
            let answers = solve(level, &puzzles, Goal { limit, ..ALL });
            for ((puzzle, answer), &count) in puzzles.iter().zip(&answers).zip(&counts) {
                assert_eq!((answer.count, answer.stopped), (count.min(limit.unwrap_or(u64::MAX)), None));
                let found = solutions(answer);
                assert!(found.iter().all(|solution| check(&grid(puzzle), &grid(solution)).is_empty()));
                assert!(found.len() < 2 || found[0] != found[1]);
            }
        }
    }
}

#[test]
fn the_solutions_reported_depend_on_the_puzzle_alone() {
    let puzzles = random_puzzles(1500, 1..30);
    let expected = solve(Level::Baseline, &puzzles, Goal { limit: Some(2), ..ALL });
    for level in Level::available() {
        // One solver and one list of answers throughout, as a stream reuses them.
        let (mut lanes, mut answers) = (Lanes::new(level), Vec::new());
        for (size, limit, count) in [(1, 1, 30), (1, 2, 30), (7, 50, 70), (300, 1, 600), (1500, 3, 1500)] {
            for (batch, expected) in puzzles[..count].chunks(size).zip(expected.chunks(size)) {
                together(&mut lanes, batch, Goal { limit: Some(limit), ..ALL }, &mut answers);
                for (answer, expected) in answers.iter().zip(expected) {
                    assert_eq!(solutions(answer), solutions(expected)[..expected.count.min(limit) as usize]);
                }
            }
        }
    }
}

#[test]
fn a_puzzle_alone_gets_the_very_answer_that_the_lanes_give() {
    let puzzles = random_puzzles(4000, 0..82);
    for limit in [1, 2, 60] {
        let goal = Goal { limit: Some(limit), ..ALL };
        let expected = solve(Level::current(), &puzzles, goal);
        for level in Level::available() {
            let (mut lanes, mut answer, mut unfinished) = (Lanes::new(level), Answer::BLANK, 0);
            for (puzzle, expected) in puzzles.iter().zip(&expected) {
                match lanes.solve_alone(puzzle, goal, WORTH_THE_LANES, &mut answer) {
                    Some(_) => {
                        assert_eq!((answer.count, solutions(&answer)), (expected.count, solutions(expected)))
                    }
                    None => unfinished += 1,
                }
            }
            assert!(unfinished < 10, "{unfinished} puzzles were left to the lanes");
        }
    }
}

#[test]
fn a_small_batch_goes_to_the_lanes_only_from_where_its_work_proves_large() {
    let (goal, mut puzzles) = (Goal { limit: Some(5000), ..ALL }, random_puzzles(20, 50..60));
    let (mut lanes, mut answers, mut expected) = (Lanes::new(Level::current()), Vec::new(), Vec::new());
    lanes.solve(&puzzles, goal, &Options::new().start(), &mut answers);
    assert!(lanes.memory.is_none());

    puzzles[10] = EMPTY;
    assert_eq!(lanes.solve_while_quick(&puzzles, goal, &mut answers), 10);
    lanes.solve(&puzzles, goal, &Options::new().start(), &mut answers);
    together(&mut lanes, &puzzles, goal, &mut expected);
    for (answer, expected) in answers.iter().zip(&expected) {
        assert_eq!((answer.count, solutions(answer)), (expected.count, solutions(expected)));
    }
}

#[test]
fn a_contradiction_that_propagation_misses_leaves_no_solution() {
    let puzzle = parse("...7...5.........1...5...7...5..2...7.....1..........5..739....5.2....34.........");
    let turned: [u8; 81] = std::array::from_fn(|cell| puzzle[cell % 9 * 9 + 8 - cell / 9]);
    for answer in solve(Level::current(), &[puzzle, turned], ALL) {
        assert_eq!((answer.count, answer.stopped), (0, None));
    }
}

#[test]
fn endless_puzzles_time_out_without_harm_to_their_neighbours() {
    let mut puzzles = vec![EMPTY; 520];
    puzzles.extend(random_puzzles(3, 79..80));
    for level in Level::available() {
        let answers = solve(level, &puzzles, Goal { timeout: Some(Duration::from_micros(20)), ..ALL });
        assert!(answers[..520].iter().all(|answer| answer.stopped == Some(End::Timeout)));
        assert!(answers[520..].iter().all(|answer| (answer.count, answer.stopped) == (1, None)));
    }
}

#[test]
fn a_watch_stops_what_is_unfinished_and_nothing_else() {
    let (mut lanes, mut answers) = (Lanes::new(Level::current()), Vec::new());
    let puzzles = [EMPTY, random_puzzles(1, 79..80)[0]];
    lanes.solve(&puzzles, ALL, &Options::new().timeout(Duration::from_millis(500)).start(), &mut answers);
    assert_eq!((answers[0].stopped, answers[1].stopped, answers[1].count), (Some(End::Timeout), None, 1));

    let control = Control::new();
    control.cancel();
    lanes.solve(&puzzles, ALL, &Options::new().control(&control).start(), &mut answers);
    assert!(answers.iter().all(|answer| (answer.count, answer.stopped) == (0, Some(End::Cancelled))));
}
