use super::*;
use crate::base::simd;
use crate::sudoku::textbook::Fewest;
use crate::sudoku::{Cell, Level, check, rate};
use crate::{Control, ErrorKind, Search};

fn first(count: u64, recipe: &Recipe, seed: u64, options: Options) -> Vec<Generated> {
    let made: Vec<_> = generate(recipe, seed, &options.limit(count)).unwrap().map(Result::unwrap).collect();
    assert_eq!(made.len() as u64, count);
    made
}

fn of_shape(shape: &str) -> Recipe {
    Recipe::new().shape(shape.parse().unwrap())
}

fn has_one_solution(puzzle: &Grid) -> bool {
    Search::with_options(Fewest::new(puzzle), &Options::new().limit(2)).count().found == 1
}

#[test]
fn puzzles_are_unique_symmetric_and_minimal_by_the_textbook_search() {
    for (shape, symmetry) in
        ["2x2", "2x3", "3x2", "3x3"].into_iter().flat_map(|s| Symmetry::ALL.map(|y| (s, y)))
    {
        for Generated { puzzle, solution, .. } in
            first(3, &of_shape(shape).symmetry(symmetry), 1, Options::new())
        {
            assert!(has_one_solution(&puzzle) && check(&puzzle, &solution).is_empty(), "{puzzle:?}");
            let (shape, last) = (puzzle.shape, puzzle.shape.side() - 1);
            for cell @ Cell { row, column } in shape.cells().filter(|&cell| puzzle.get(cell).is_some()) {
                let images =
                    [(row, column), (last - row, last - column), (row, last - column), (column, row)];
                let image = Cell::new(images[symmetry as usize].0, images[symmetry as usize].1);
                assert!(puzzle.get(image).is_some(), "{puzzle:?} is not {symmetry}");
                let mut fewer = puzzle.clone();
                (fewer.digits[shape.index(cell)], fewer.digits[shape.index(image)]) = (0, 0);
                assert!(!has_one_solution(&fewer), "{puzzle:?} does not need {cell}");
            }
        }
    }
}

#[test]
fn a_grid_too_large_to_be_minimal_still_has_one_solution() {
    let [made] = &first(1, &of_shape("3x6").symmetry(Symmetry::Mirror), 1, Options::new())[..] else {
        panic!()
    };
    assert!(made.puzzle.clues() < 18 * 18 / 2);
    let verdict = crate::sudoku::solve(&made.puzzle, &Options::new()).found;
    assert_eq!(verdict, crate::sudoku::Verdict::Unique(made.solution.clone()));
}

#[test]
fn only_the_seed_and_the_recipe_decide_the_sequence() {
    for recipe in [Recipe::new().level(Level::Medium), of_shape("2x3")] {
        let expected = first(150, &recipe, 5, Options::new().threads(1));
        for (level, threads) in simd::Level::available().into_iter().zip([2, 3, 7]) {
            let options = Options { level: Some(level), ..Options::new().threads(threads) };
            assert_eq!(first(40 * threads as u64 / 2, &recipe, 5, options), expected[..20 * threads]);
        }
        assert_ne!(first(1, &recipe, 6, Options::new())[0], expected[0]);
    }
}

#[test]
fn puzzles_have_the_difficulty_asked_for() {
    let ratings = |recipe: Recipe| {
        first(5, &recipe, 2, Options::new()).into_iter().map(|made| rate(&made.puzzle).unwrap())
    };
    for level in Level::ALL {
        assert!(ratings(Recipe::new().level(level)).all(|rating| rating.level() == level), "{level}");
    }
    for range in [1.0..=1.0, 4.2..=4.4, 7.0..=7.2] {
        assert!(
            ratings(Recipe::new().rating(range.clone()).unwrap())
                .all(|rating| range.contains(&rating.value()))
        );
    }
    assert!(ratings(of_shape("2x3").level(Level::Medium)).all(|rating| rating.level() == Level::Medium));
}

#[test]
fn ranges_are_read_in_tenths() {
    let tenths = |recipe: Result<Recipe>| recipe.ok().and_then(|recipe| recipe.tenths);
    assert_eq!(tenths(Recipe::new().rating(4.05..4.1 + 0.2)), Some(41..=42));
    assert_eq!(tenths(Recipe::new().rating(..=2.0)), Some(10..=20));
    assert_eq!(tenths(Recipe::new().rating(9.0..)), Some(90..=u8::MAX));
    for range in [5.0..=4.0, 4.21..=4.29, 0.0..=0.9, 9.5..=11.0, f64::NAN..=5.0] {
        assert_eq!(tenths(Recipe::new().rating(range)), None);
    }
}

#[test]
fn small_grids_never_repeat() {
    let made = first(3000, &of_shape("2x2").symmetry(Symmetry::Mirror), 3, Options::new());
    assert_eq!(made.iter().map(|made| &made.puzzle).collect::<HashSet<_>>().len(), 3000);
}

#[test]
fn an_impossible_request_ends_with_a_reason() {
    let mut puzzles = generate(&of_shape("2x2").level(Level::Expert), 1, &Options::new()).unwrap();
    assert!(puzzles.next().unwrap().unwrap_err().to_string().starts_with("no 4x4 puzzle of this difficulty"));
    assert!(puzzles.next().is_none());
    let refused = generate(&of_shape("4x4").level(Level::Easy), 1, &Options::new()).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::TooLarge);
}

#[test]
fn cancelling_ends_an_endless_run() {
    for recipe in [Recipe::new(), of_shape("2x3")] {
        let control = Control::new();
        let mut puzzles = generate(&recipe, 1, &Options::new().control(&control)).unwrap();
        assert!(puzzles.by_ref().inspect(|_| control.cancel()).count() > 0);
        assert_eq!(puzzles.end(), Some(End::Cancelled));
    }
}
