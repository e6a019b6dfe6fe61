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
    for recipe in [Recipe::new().level(Level::Medium), of_shape("2x3"), Recipe::new().clues(30..=36)] {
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
fn clues_come_in_the_number_asked_for_with_any_level_and_symmetry() {
    let cases = [
        (Recipe::new().level(Level::Easy).symmetry(Symmetry::Rotational), 40..=40),
        (Recipe::new().level(Level::Hard).symmetry(Symmetry::Mirror), 31..=31),
        (Recipe::new().rating(1.0..=1.0).unwrap(), 62..=66),
        (Recipe::new().symmetry(Symmetry::Diagonal), 30..=36),
        (Recipe::new().symmetry(Symmetry::Rotational), 81..=81),
        (Recipe::new(), 20..=20),
        (of_shape("2x2"), 4..=4),
        (of_shape("2x3").symmetry(Symmetry::Rotational), 17..=19),
        (of_shape("3x4").level(Level::Easy), 70..=70),
    ];
    for (recipe, clues) in cases {
        for Generated { puzzle, solution, .. } in
            first(2, &recipe.clone().clues(clues.clone()), 1, Options::new())
        {
            assert!(clues.contains(&puzzle.clues()) && recipe.symmetry.check(&puzzle).is_ok(), "{puzzle:?}");
            assert!(has_one_solution(&puzzle) && check(&puzzle, &solution).is_empty(), "{puzzle:?}");
            assert!(recipe.tenths.iter().all(|wanted| wanted.contains(&rate(&puzzle).unwrap().tenths())));
        }
    }
}

#[test]
fn clues_stand_where_the_pattern_has_them() {
    let places = |grid: &Grid| Vec::from_iter(grid.digits.iter().map(|&digit| digit != 0));
    for recipe in [Recipe::new().clues(24..=24), Recipe::new().clues(38..=38), of_shape("2x3").clues(12..=12)]
    {
        let pattern = first(1, &recipe, 3, Options::new()).remove(0).puzzle;
        for made in first(2, &Recipe::new().pattern(&pattern), 4, Options::new()) {
            assert_eq!(places(&made.puzzle), places(&pattern));
            assert!(has_one_solution(&made.puzzle) && check(&made.puzzle, &made.solution).is_empty());
        }
    }
}

#[test]
fn what_plainly_cannot_be_made_is_refused_at_once() {
    let refusal = |recipe: Recipe| generate(&recipe, 1, &Options::new()).unwrap_err().to_string();
    assert!(refusal(Recipe::new().clues(..17)).contains("fewer than 17"));
    assert!(refusal(Recipe::new().clues(82..)).contains("at most 81"));
    assert!(refusal(of_shape("2x3").symmetry(Symmetry::Mirror).clues(15..=15)).contains("even number"));
    assert!(refusal(Recipe::new().killer().level(Level::Easy)).contains("only classic"));
    assert!(refusal(of_shape("2x2").rule(Rule::AntiKing)).contains("no 4x4 grid"));
    assert!(refusal(of_shape("5x5").killer()).contains("up to 16x16"));
    let pattern = "........21434321".parse().unwrap();
    assert!(refusal(Recipe::new().pattern(&pattern)).contains("rows 1 and 2 have no clue"));
}

#[test]
fn large_grids_have_the_level_asked_for() {
    for (shape, level) in [("4x4", Level::Easy), ("3x4", Level::Tricky), ("2x5", Level::Hard)] {
        let made = first(1, &of_shape(shape).level(level), 1, Options::new()).remove(0);
        assert_eq!(rate(&made.puzzle).unwrap().level(), level);
    }
}

#[test]
fn minimizing_leaves_only_clues_that_are_needed() {
    for (shape, symmetry) in
        [("3x3", Symmetry::None), ("3x3", Symmetry::Rotational), ("2x3", Symmetry::Mirror)]
    {
        let full = first(1, &of_shape(shape).symmetry(symmetry).clues(30..), 1, Options::new()).remove(0);
        let minimal = minimize(&full.puzzle, symmetry, 1, &Options::new()).unwrap().found;
        assert!(has_one_solution(&minimal) && symmetry.check(&minimal).is_ok());
        for twins in symmetry.twins(minimal.shape).into_iter().filter(|twins| minimal.digits[twins[0]] != 0) {
            assert_eq!(minimal.digits[twins[0]], full.puzzle.digits[twins[0]]);
            assert!(!has_one_solution(&prover::without(&minimal, twins)), "{minimal:?}");
        }
    }
    let refusal =
        |text: &str, symmetry| minimize(&text.parse().unwrap(), symmetry, 1, &Options::new()).unwrap_err();
    assert!(refusal("1...............", Symmetry::None).to_string().contains("more than one"));
    assert!(refusal("...24......12...", Symmetry::Mirror).to_string().contains("no mirror symmetry"));
}

#[test]
fn variants_have_one_solution_and_are_read_back() {
    let diagonal = |recipe: Recipe| recipe.rule(Rule::RisingDiagonal).rule(Rule::FallingDiagonal);
    let pattern = first(1, &Recipe::new().clues(28..=28), 1, Options::new()).remove(0).puzzle;
    for recipe in [
        Recipe::new().killer(),
        Recipe::new().jigsaw(),
        Recipe::new().killer().pattern(&pattern),
        Recipe::new().killer().jigsaw().symmetry(Symmetry::Rotational),
        diagonal(Recipe::new().killer().clues(5..=5)),
        Recipe::new().jigsaw().rule(Rule::Windoku),
        Recipe::new().rule(Rule::AntiKnight).rule(Rule::AntiKing).clues(30..=30),
        diagonal(Recipe::new().pattern(&pattern)),
        of_shape("3x2").killer().symmetry(Symmetry::Mirror),
        of_shape("2x2").jigsaw(),
    ] {
        let made = first(2, &recipe, 1, Options::new().threads(1));
        for level in simd::Level::available() {
            assert_eq!(
                first(2, &recipe, 1, Options { level: Some(level), ..Options::new().threads(3) }),
                made
            );
        }
        for made in made {
            let (puzzle, clues) = (made.to_variant(), made.puzzle.clues());
            assert!(
                puzzle.check(&made.solution).is_empty() && recipe.clues.iter().all(|it| it.contains(&clues))
            );
            assert!(recipe.rules.iter().all(|rule| puzzle.rules().contains(rule)));
            assert_eq!(puzzle.grid().shape().has_boxes(), !recipe.is_jigsaw);
            assert!(puzzle.rules().iter().all(|rule| Cell::are_connected(&rule.cells())), "{puzzle}");
            let boxed = Grid { shape: recipe.shape, ..made.solution.clone() };
            assert!(recipe != Recipe::new().jigsaw() || !boxed.clashes().is_empty(), "{puzzle}");
            let read: Variant = puzzle.to_string().parse().unwrap();
            assert_eq!(read.count(&Options::new().limit(2)).found, 1, "{puzzle}");
            if made.puzzle.shape.side() < 9 || clues >= 28 {
                assert_eq!(Search::new(Fewest::of_variant(&puzzle)).count().found, 1, "{puzzle}");
            }
        }
    }
}

#[test]
fn killers_have_small_cages_that_cover_the_grid_and_keep_the_symmetry() {
    let (mut sizes, mut clues) = (Vec::new(), 0);
    for symmetry in Symmetry::ALL {
        for made in first(5, &Recipe::new().killer().symmetry(symmetry), 2, Options::new()) {
            let cages = Vec::from_iter(made.rules.iter().map(Rule::cells));
            assert_eq!((cages.concat().len(), HashSet::<Cell>::from_iter(cages.concat()).len()), (81, 81));
            for cage in &cages {
                let mut image =
                    Vec::from_iter(cage.iter().map(|&cell| symmetry.image(cell, made.puzzle.shape)));
                image.sort_unstable();
                assert!(cages.contains(&image));
                sizes.push(cage.len());
            }
            clues += made.puzzle.clues();
        }
    }
    assert!(10 * sizes.iter().filter(|size| (2..=5).contains(*size)).count() > 9 * sizes.len() && clues < 20);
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
    let refused = generate(&of_shape("3x6").level(Level::Easy), 1, &Options::new()).unwrap_err();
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
