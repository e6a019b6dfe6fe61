use super::board::Board;
use super::candidates::Candidate;
use super::ladder::{ladder, next_step};
use super::sets::Bits;
use super::step::Step;
use super::words::Words;
use super::*;
use crate::base::random::Random;
use crate::sudoku::testing::random_solution;

/// Puzzles with the ratings that Sudoku Explainer gave them.
fn rated() -> impl Iterator<Item = (Grid, f64)> {
    include_str!("../../../tests/puzzles/rated.tsv").lines().map(|line| {
        let (puzzle, rating) = line.split_once('\t').unwrap();
        (puzzle.parse().unwrap(), rating.parse().unwrap())
    })
}

fn only_solution(puzzle: &Grid) -> Result<Grid> {
    super::only_solution(puzzle, &Options::new()).map(|solution| solution.unwrap())
}

fn rate_up_to(puzzle: &Grid, ceiling: u8) -> Option<Rating> {
    super::rate_up_to(puzzle, ceiling, &Options::new().start()).unwrap()
}

/// A minimal puzzle: clues are taken out, in random order, while one solution remains.
fn minimal(shape: Shape, random: &mut Random) -> Grid {
    let mut digits = random_solution(shape, random).digits().to_vec();
    let mut order: Vec<_> = (0..shape.area()).collect();
    random.shuffle(&mut order);
    for at in order {
        let clue = std::mem::take(&mut digits[at]);
        if only_solution(&Grid::from_digits(shape, &digits)).is_err() {
            digits[at] = clue;
        }
    }
    Grid::from_digits(shape, &digits)
}

fn assert_sound<S: Size>(step: &Step<S>, board: &Board<S>, solution: &Grid) {
    let is_right = |it: Candidate| solution.get(S::cell(it.cell())) == Some(it.digit() as u8 + 1);
    let (pattern, text) = (step.explain)(&Words { board, symbols: solution.symbols() });
    let removed: Vec<_> = step.effect.removed().into_iter().flat_map(|set| set.members()).collect();
    let changed: Vec<_> = removed.iter().copied().chain(step.effect.placed()).collect();
    assert!(!changed.is_empty() && changed.iter().all(|&it| board.candidates.has(it)), "{text}");
    assert!(
        !removed.into_iter().any(is_right) && step.effect.placed().is_none_or(is_right),
        "{solution}: {text}"
    );
    assert!(pattern.members().all(|at| solution.get(S::cell(at)).is_some()), "{text}");
}

/// Tries every technique along the walk, not only where it is the easiest, and counts the uses of each.
fn try_all<S: Size>(puzzles: impl Iterator<Item = Grid>, ceiling: u8, one_in: usize) -> Vec<usize> {
    let (mut random, watch) = (Random::new(9), Options::new().start());
    let mut uses = vec![0; ladder::<S>().len()];
    for puzzle in puzzles {
        let (mut board, solution) = (Board::<S>::of(&puzzle), only_solution(&puzzle).unwrap());
        while let Some(easiest) = next_step(&board, ceiling, &watch).unwrap() {
            if random.below(if easiest.rating.level() > Level::Easy { one_in } else { 10 * one_in }) == 0 {
                for ((least, technique), uses) in ladder::<S>().iter().zip(&mut uses) {
                    if let Some(step) = technique(&board) {
                        assert_sound(&step, &board, &solution);
                        assert!(step.rating.tenths() >= *least);
                        *uses += 1;
                    }
                }
            }
            board.apply(&easiest.effect);
        }
    }
    uses
}

#[test]
fn no_technique_removes_a_digit_of_the_solution() {
    let mut random = Random::new(9);
    let shapes = ["2x2", "2x3", "3x2", "2x4", "4x2", "3x3"].map(|shape| shape.parse().unwrap());
    let fresh = (0..90).map(|n| minimal(shapes[n % shapes.len()], &mut random));
    let known = rated().filter(|(_, rating)| *rating > 4.4).step_by(8).map(|(puzzle, _)| puzzle);
    let uses = try_all::<Small>(fresh.chain(known), u8::MAX, 1);
    assert!(uses.iter().all(|&uses| uses > 0), "{uses:?}");
}

#[test]
fn nor_does_one_on_a_large_grid() {
    let puzzles = ["2x5", "4x3", "3x5", "4x4"].into_iter().flat_map(|shape| {
        let recipe = crate::sudoku::Recipe::new().shape(shape.parse().unwrap()).level(Level::Expert);
        crate::sudoku::generate(&recipe, 1, &Options::new().limit(1))
            .unwrap()
            .map(|made| made.unwrap().puzzle)
    });
    let uses = try_all::<Large>(puzzles, 70, 4);
    assert!(uses.iter().filter(|&&uses| uses > 0).count() >= 22, "{uses:?}");
}

#[test]
fn both_sizes_of_the_rater_agree() {
    let watch = Options::new().start();
    for (puzzle, _) in rated().step_by(23) {
        let large = ladder::hardest_step(Board::<Large>::of(&puzzle), u8::MAX, &watch).unwrap();
        assert_eq!(large, rate_up_to(&puzzle, u8::MAX), "{puzzle}");
    }
}

#[test]
fn each_of_many_puzzles_has_its_own_result() {
    let puzzles = [rated().next().unwrap().0, Grid::empty(Shape::CLASSIC)];
    let [Ok(rated), Err(_)] = &rate_many(&puzzles, &Options::new())[..] else { panic!() };
    let [Ok(walked), Err(_)] = &hints_many(&puzzles, &Options::new())[..] else { panic!() };
    assert_eq!(rated.found, rate(&puzzles[0]).ok());
    assert_eq!(walked.found.len(), hints(&puzzles[0], None).unwrap().count());
    let late = rate_many(&puzzles[..1], &Options::new().timeout(Default::default())).remove(0).unwrap();
    assert_eq!((late.found, late.end), (None, End::Timeout));
}

#[test]
fn ratings_follow_the_scale() {
    let ratings: Vec<_> = rated().map(|(puzzle, known)| (rate(&puzzle).unwrap().value(), known)).collect();
    assert!(ratings.iter().all(|&(ours, known)| if known <= 4.4 {
        ours == known
    } else {
        (ours - known).abs() < 0.51
    }));
    assert!(ratings.iter().filter(|(ours, known)| ours == known).count() >= 980);
}

#[test]
fn the_rating_is_the_hardest_hint_and_a_ceiling_only_cuts_it_off() {
    for (puzzle, _) in rated().step_by(7) {
        let rating = rate(&puzzle).unwrap();
        let hardest = hints(&puzzle, None).unwrap().map(|hint| hint.rating().tenths()).max();
        assert_eq!(hardest, Some(rating.tenths()), "{puzzle}");
        assert_eq!(rate_up_to(&puzzle, rating.tenths()), Some(rating));
        assert_eq!(rate_up_to(&puzzle, rating.tenths() - 1), None);
    }
}

#[test]
fn beyond_the_techniques_there_is_no_number_but_the_hints_still_finish() {
    // Arto Inkala's puzzle of 2012.
    let puzzle: Grid =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse().unwrap();
    let rating = rate(&puzzle).unwrap();
    assert_eq!((rating.to_string().as_str(), rating.level()), ("9.0+", Level::Expert));
    assert_eq!(rate_up_to(&puzzle, 200), None);
    let mut digits = puzzle.digits().to_vec();
    for (at, digit) in hints(&puzzle, None).unwrap().filter_map(|hint| hint.placed()) {
        digits[9 * at.row + at.column] = digit;
    }
    assert_eq!(digits, only_solution(&puzzle).unwrap().digits());
}

#[test]
fn a_players_digits_and_marks_are_kept_where_right_and_named_where_wrong() {
    let puzzle: Grid = "...24......12...".parse().unwrap();
    let solution = only_solution(&puzzle).unwrap();
    let mut marks: Vec<_> = (0..16).map(|at| solution.permitted(at)).collect();
    marks[0] = solution.permitted(1);
    marks[1] ^= 0b1111;
    marks[2] = 0b1111;
    marks[3] = 0b0001;
    marks[4] = 0b1111;
    let hints = hints(&puzzle, Some(&Grid::from_marks(puzzle.shape(), marks))).unwrap();
    let mistakes: Vec<_> = hints.mistakes().iter().map(|flaw| flaw.to_string()).collect();
    assert_eq!(
        mistakes,
        [
            "the 3 in r1c1 is wrong",
            "the pencil marks of r1c2 leave out its right digit",
            "r1c4 is 1, but the clue there is 2"
        ]
    );
    let mut filled: Vec<_> = hints.map(|hint| hint.placed().unwrap().0.to_string()).collect();
    filled.sort();
    assert_eq!(filled, ["r1c1", "r1c2", "r1c3"]);
}

#[test]
fn only_small_puzzles_with_one_solution_are_rated() {
    let refusal = |puzzle: Grid| rate(&puzzle).unwrap_err().to_string();
    assert!(refusal(Grid::empty(Shape::CLASSIC)).starts_with("more than one solution"));
    assert!(refusal("11..............".parse().unwrap()).starts_with("no solution"));
    assert!(refusal(Grid::empty(Shape::of_side(18).unwrap())).ends_with("this is 18x18"));
    let full = random_solution(Shape::CLASSIC, &mut Random::new(1));
    assert_eq!((rate(&full).unwrap().value(), hints(&full, None).unwrap().count()), (0.0, 0));
}
