//! `turnback sudoku generate`.

use super::rate::with_rating;
use crate::base::error::{Error, Result};
use crate::base::outcome::End;
use crate::base::text::decoded;
use crate::cli::input::Input;
use crate::cli::options::{Format, FormatOption, SeedOption, ThreadsOption, TimeoutOption};
use crate::cli::output::{self, Status};
use crate::cli::session::Session;
use crate::sudoku::{self, Generated, Grid, Level, Recipe, Shape, Symmetry};
use clap::{Args, ValueEnum};
use serde_json::json;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

#[derive(Args)]
pub(in crate::cli) struct Generate {
    /// How many puzzles to make; no two are the same
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    count: u64,
    /// The difficulty: easy, medium, tricky, hard or expert [default: any]
    #[arg(long, value_name = "NAME")]
    level: Option<Level>,
    /// The difficulty as a range of ratings, both ends included, such as 4.0..5.4 or 8.5..
    #[arg(long, value_name = "RANGE", value_parser = parse_ratings, conflicts_with = "level")]
    rating: Option<RangeInclusive<f64>>,
    /// The number of clues, or a range such as 30..36 [default: as few as the puzzle needs]
    #[arg(long, value_name = "K|RANGE", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,
    /// Where the clues stand: a file with x for a clue and . for a blank, or with any puzzle
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    pattern: Option<PathBuf>,
    /// The symmetry of the clues: none, rotational, mirror or diagonal
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: Symmetry,
    /// Make variants: killer, jigsaw, diagonal, anti-knight, anti-king, anti-consecutive, disjoint-sets, windoku
    #[arg(long, value_name = "RULE,...")]
    rules: Vec<String>,
    /// The boxes' rows and columns, such as 2x3 for a 6x6 or 4x4 for a 16x16 [default: 3x3]
    #[arg(long = "box", value_name = "RxC")]
    shape: Option<Shape>,
    #[command(flatten)]
    seed: SeedOption,
    /// How puzzles are written; csv and json add solution, clues and rating [default: grid on a terminal,
    /// otherwise line]
    #[arg(long, value_enum, hide_possible_values = true, value_name = "line|grid|json|csv")]
    format: Option<Layout>,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    timeout: TimeoutOption,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Layout {
    Line,
    Grid,
    Json,
    Csv,
}

/// One number or two, both included. An end that is left out is that of `widest`.
fn parse_range<N: FromStr>(text: &str, widest: RangeInclusive<N>) -> Option<RangeInclusive<N>> {
    let (low, high) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let number =
        |text: &str, open| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
    let (lowest, highest) = widest.into_inner();
    Some(number(low, lowest)?..=number(high, highest)?).filter(|_| !text.trim().is_empty())
}

fn parse_ratings(text: &str) -> Result<RangeInclusive<f64>> {
    let range = parse_range(text, 0.0..=f64::INFINITY)
        .ok_or_else(|| Error::input("expected a rating or a range, such as 4.2, 4.0..5.4 or 8.5.."))?;
    Recipe::new().rating(range.clone()).map(|_| range)
}

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>> {
    parse_range(text, 0..=usize::MAX).filter(|range| !range.is_empty()).ok_or_else(|| {
        Error::input("expected a number or a range with its lowest first, such as 40 or 30..36")
    })
}

fn read_pattern(source: &Path, shape: Option<Shape>) -> Result<Grid> {
    const LONGEST: u64 = 1 << 20;
    let layout = shape.into_iter().fold(sudoku::Layout::new(), sudoku::Layout::shape);
    let drawn = source.to_str().filter(|_| !source.exists()).map(|text| sudoku::read_pattern(text, &layout));
    if let Some(Ok(pattern)) = drawn {
        return Ok(pattern);
    }
    let (input, mut bytes) = (Input::open(Some(source))?, Vec::new());
    let name = input.name.clone();
    decoded(input).take(LONGEST).read_to_end(&mut bytes)?;
    sudoku::read_pattern(&String::from_utf8_lossy(&bytes), &layout).map_err(|error| error.at(name))
}

impl Generate {
    pub(super) fn run(self) -> Result<Status> {
        let recipe = self.shape.into_iter().fold(Recipe::new().symmetry(self.symmetry), Recipe::shape);
        let recipe = self.rules.iter().try_fold(recipe, |recipe, names| recipe.named(names))?;
        let layout = self.format.unwrap_or(match FormatOption::default().for_side(9) {
            Format::Grid if !recipe.is_variant() => Layout::Grid,
            _ => Layout::Line,
        });
        if layout == Layout::Grid && recipe.draws_rules() {
            return Err(Error::input(
                "--format grid cannot show cages or regions; `sudoku print` draws them",
            ));
        }
        let pattern = self.pattern.map(|source| read_pattern(&source, self.shape)).transpose()?;
        let mut recipe =
            pattern.iter().fold(self.clues.into_iter().fold(recipe, Recipe::clues), Recipe::pattern);
        recipe.is_rated = matches!(layout, Layout::Json | Layout::Csv);
        let recipe = match (self.level, self.rating) {
            (Some(level), _) => recipe.level(level),
            (_, Some(range)) => recipe.rating(range)?,
            _ => recipe,
        };
        let session = Session::start()?;
        let options = session.options_of(self.threads, self.timeout).limit(self.count);
        let mut puzzles = sudoku::generate(&recipe, self.seed.or_draw()?, &options)?;

        let mut out = output::stdout();
        if layout == Layout::Csv {
            writeln!(out, "puzzle,solution,clues,rating")?;
        }
        session.with_bar_beside_output(|| {
            let mut between = "";
            while let Some(made) = puzzles.next() {
                write(&mut out, &made?, layout, between)?;
                between = "\n";
                if !puzzles.has_puzzle_ready() {
                    out.flush()?;
                }
            }
            Result::Ok(out.flush()?)
        })?;
        let end = puzzles.end().unwrap_or(End::Complete);
        if layout == Layout::Json && end.is_partial() {
            writeln!(io::stdout(), "{}", json!({ "status": output::status_word(end) }))?;
        }
        Ok(output::note_end(end))
    }
}

fn write(out: &mut impl Write, made: &Generated, layout: Layout, between_grids: &str) -> io::Result<()> {
    let Generated { puzzle, solution, rating, .. } = made;
    let line = made.to_variant().to_line();
    match layout {
        Layout::Line => writeln!(out, "{line}"),
        Layout::Grid => writeln!(out, "{between_grids}{puzzle:#}"),
        Layout::Csv => {
            let rating = rating.map(|rating| rating.to_string()).unwrap_or_default();
            writeln!(out, "{line},{solution},{},{rating}", puzzle.clues())
        }
        Layout::Json => {
            let object = json!({"puzzle": line, "solution": solution.to_string(), "clues": puzzle.clues()});
            writeln!(out, "{}", rating.iter().copied().fold(object, with_rating))
        }
    }
}
