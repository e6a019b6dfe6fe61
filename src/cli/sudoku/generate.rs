//! `turnback sudoku generate`.

use super::rate::add_rating;
use crate::base::error::{Error, Result};
use crate::base::outcome::End;
use crate::cli::options::{Format, FormatOption, SeedOption, ThreadsOption, TimeoutOption};
use crate::cli::output::{self, Object, Status};
use crate::cli::session::Session;
use crate::sudoku::{self, Generated, Level, Recipe, Shape, Symmetry};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::ops::RangeInclusive;

#[derive(Args)]
pub(in crate::cli) struct Generate {
    /// How many puzzles to make; no two are the same
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    count: u64,
    /// The difficulty: easy, medium, tricky, hard or expert [default: any]
    #[arg(long, value_name = "NAME")]
    level: Option<Level>,
    /// The difficulty as a range of ratings, both ends included, such as 4.0..5.4 or 8.5..
    #[arg(long, value_name = "RANGE", value_parser = parse_range, conflicts_with = "level")]
    rating: Option<RangeInclusive<f64>>,
    /// The pattern of the clues: none, rotational, mirror or diagonal
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: Symmetry,
    /// The boxes' rows and columns, such as 2x3 for a 6x6 or 4x4 for a 16x16
    #[arg(long = "box", value_name = "RxC", default_value_t = Shape::CLASSIC)]
    shape: Shape,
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

fn parse_range(text: &str) -> Result<RangeInclusive<f64>> {
    let (low, high) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let number = |text: &str, open| if text.trim().is_empty() { Ok(open) } else { text.trim().parse() };
    match (number(low, 0.0), number(high, f64::INFINITY)) {
        (Ok(low), Ok(high)) if !text.trim().is_empty() => {
            Recipe::new().rating(low..=high).map(|_| low..=high)
        }
        _ => Err(Error::input("expected a rating or a range, such as 4.2, 4.0..5.4 or 8.5..")),
    }
}

impl Generate {
    pub(super) fn run(self) -> Result<Status> {
        let is_drawn = || FormatOption::default().for_side(self.shape.side()) == Format::Grid;
        let layout = self.format.unwrap_or_else(|| if is_drawn() { Layout::Grid } else { Layout::Line });
        let mut recipe = Recipe::new().shape(self.shape).symmetry(self.symmetry);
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
    let Generated { puzzle, solution, rating } = made;
    match layout {
        Layout::Line => writeln!(out, "{puzzle}"),
        Layout::Grid => writeln!(out, "{between_grids}{puzzle:#}"),
        Layout::Csv => {
            let rating = rating.map(|rating| rating.to_string()).unwrap_or_default();
            writeln!(out, "{puzzle},{solution},{},{rating}", puzzle.clues())
        }
        Layout::Json => {
            let mut object = Object::new();
            object.insert("puzzle".into(), puzzle.to_string().into());
            object.insert("solution".into(), solution.to_string().into());
            object.insert("clues".into(), puzzle.clues().into());
            if let Some(rating) = *rating {
                add_rating(&mut object, rating);
            }
            writeln!(out, "{}", Value::from(object))
        }
    }
}
