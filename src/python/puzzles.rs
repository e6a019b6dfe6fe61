//! Sudoku for players and setters: rating, hints, generating and booklets.

use super::feed::{Feed, Item};
use super::rule::PlainRule;
use super::running::{Limits, check_end, finished, interruptible};
use super::sudoku::{BoxSize, Grid, layout};
use super::variant::Variant;
use crate::sudoku::{self, Booklet, Cell, Flaw, Hint, Rating, Recipe, Shape, Walkthrough};
use crate::{End, Error, Outcome};
use pyo3::prelude::*;

/// The value, the level, the technique, and whether the value is only a lower bound.
type RatingFields = (f64, String, &'static str, bool);
type Place = (usize, usize);
type Digit = (usize, usize, u8);
/// The words, the drawing, the rating, the cells used, the digit placed and the candidates removed.
type HintFields = (String, String, RatingFields, Vec<Place>, Option<Digit>, Vec<Digit>);

fn rating_fields(rating: Rating) -> RatingFields {
    (rating.value(), rating.level().to_string(), rating.technique(), rating.is_lower_bound())
}

fn places(cells: &[Cell]) -> Vec<Place> {
    cells.iter().map(|cell| (cell.row, cell.column)).collect()
}

fn hint_fields(hint: Hint) -> HintFields {
    let digit = |(cell, digit): (Cell, u8)| (cell.row, cell.column, digit);
    let (placed, removed) = (hint.placed().map(digit), hint.removed().into_iter().map(digit).collect());
    (hint.to_string(), hint.drawing(), rating_fields(hint.rating()), places(&hint.cells()), placed, removed)
}

/// What was found for each puzzle. An error names the puzzle by its index, if there is a `first` to count from.
fn all_found<T>(results: Vec<Result<Outcome<T>, Error>>, first: Option<usize>) -> PyResult<Vec<T>> {
    let found = |(at, result): (usize, Result<Outcome<T>, Error>)| {
        let outcome = result.map_err(|error| match first {
            Some(first) => error.at(format_args!("puzzle at index {}", first + at)),
            None => error,
        })?;
        check_end(outcome.end).map(|()| outcome.found)
    };
    results.into_iter().enumerate().map(found).collect()
}

fn grids(puzzles: Vec<Grid>) -> Vec<sudoku::Grid> {
    puzzles.into_iter().map(|grid| grid.0).collect()
}

#[pyfunction]
pub(super) fn rate(
    py: Python<'_>,
    puzzles: Vec<Grid>,
    first: Option<usize>,
    limits: Limits,
) -> PyResult<Vec<RatingFields>> {
    let rated = interruptible(py, limits, |options| sudoku::rate_many(&grids(puzzles), options))?;
    Ok(all_found(rated, first)?.into_iter().flatten().map(rating_fields).collect())
}

/// The player's mistakes, each with its cells; and the first hints.
type Walk = (Vec<(String, Vec<Place>)>, Vec<HintFields>);

#[pyfunction]
pub(super) fn hints(
    py: Python<'_>,
    puzzles: Vec<Grid>,
    first: Option<usize>,
    progress: Option<&Grid>,
    most: usize,
    limits: Limits,
) -> PyResult<Vec<Walk>> {
    let walks = interruptible(py, limits, |options| {
        sudoku::each_proper(
            &grids(puzzles),
            options,
            |puzzle, solution, watch, (mistakes, steps): &mut Walk| {
                let mut walk = Walkthrough::new(puzzle, solution, progress.map(|grid| &grid.0))?;
                mistakes.extend(
                    walk.mistakes().iter().map(|flaw: &Flaw| (flaw.to_string(), places(flaw.cells()))),
                );
                Ok(walk.for_each_within(most, watch, |hint| steps.push(hint_fields(hint))))
            },
        )
    })?;
    all_found(walks, first)
}

#[pyfunction]
pub(super) fn minimize(
    py: Python<'_>,
    puzzle: &Grid,
    symmetry: &str,
    seed: u64,
    limits: Limits,
) -> PyResult<Grid> {
    let symmetry = symmetry.parse()?;
    let outcome = interruptible(py, limits, |options| sudoku::minimize(&puzzle.0, symmetry, seed, options))??;
    check_end(outcome.end).map(|()| Grid(outcome.found))
}

#[pyfunction]
pub(super) fn canonical(py: Python<'_>, puzzle: &Grid) -> PyResult<Grid> {
    Ok(Grid(py.detach(|| sudoku::canonical(&puzzle.0))?))
}

#[pyfunction]
pub(super) fn read_pattern(text: &str, size: Option<BoxSize>) -> PyResult<Grid> {
    Ok(Grid(sudoku::read_pattern(text, &layout(size, None, None)?)?))
}

/// The `_Recipe` of the Python half.
#[derive(FromPyObject)]
pub(super) struct Wishes {
    size: BoxSize,
    symmetry: String,
    level: Option<String>,
    rating: Option<(f64, f64)>,
    clues: Option<(usize, usize)>,
    pattern: Option<Grid>,
    names: Vec<String>,
    rules: Vec<PlainRule>,
}

#[pyfunction]
pub(super) fn generate(wishes: Wishes, seed: u64, limits: Limits) -> PyResult<Feed> {
    let Wishes { size, symmetry, level, rating, clues, pattern, names, rules } = wishes;
    let shape = Shape::new(size.0, size.1)?;
    let recipe = Recipe::new().shape(shape).symmetry(symmetry.parse()?);
    let recipe = clues.into_iter().fold(recipe, |recipe, (fewest, most)| recipe.clues(fewest..=most));
    let mut recipe = pattern.iter().fold(recipe, |recipe, pattern| recipe.pattern(&pattern.0));
    for rule in rules {
        let side = pattern.as_ref().map_or(shape, |pattern| pattern.0.shape()).side();
        recipe = rule.rules(side)?.into_iter().fold(recipe, Recipe::rule);
    }
    let recipe = names.iter().try_fold(recipe, |recipe, names| recipe.named(names))?;
    let recipe = level.as_deref().map(str::parse).transpose()?.into_iter().fold(recipe, Recipe::level);
    let recipe = rating.into_iter().try_fold(recipe, |recipe, (low, high)| recipe.rating(low..=high))?;
    let options = limits.options();
    let mut puzzles = sudoku::generate(&recipe, seed, &options)?;
    // Puzzles are dear, and their maker has a buffer of its own, so few are made ahead.
    Feed::start(&options, 16 * shape.area(), move || match puzzles.next() {
        Some(Ok(made)) if recipe.is_variant() => Ok(Item::Variant(Variant(made.to_variant()))),
        Some(made) => made.map(|made| Item::Grid(Grid(made.puzzle))).map_err(Err),
        None => Err(Ok(puzzles.end().unwrap_or(End::Complete))),
    })
}

#[pyfunction]
pub(super) fn booklet(
    py: Python<'_>,
    puzzles: Vec<Variant>,
    title: &str,
    paper: &str,
    per_page: Option<usize>,
    solutions: bool,
) -> PyResult<Option<Vec<u8>>> {
    let booklet = Booklet::new().title(title)?.paper(paper.parse()?).solutions(solutions);
    let booklet = per_page.into_iter().try_fold(booklet, Booklet::per_page)?;
    let puzzles = Vec::from_iter(puzzles.into_iter().map(|puzzle| puzzle.0));
    finished(py, interruptible(py, Limits::default(), |options| booklet.pdf_of_variants(&puzzles, options))??)
}
