//! What the playground asks beside the usual verbs. Its worker runs this command, built for WASI.
//!
//! Each answer is one JSON value, whose shape `web/src/` alone relies on.

use super::input::Input;
use super::output::Status;
use crate::base::error::Result;
use crate::queens::{Board, Placements};
use crate::sudoku::{Grid, Picture, Variant};
use crate::tools::Instance;
use clap::Subcommand;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Subcommand)]
pub(super) enum Verb {
    /// Each problem's table of strategies
    Strategies,
    /// The squares of a drawn board
    Board { file: PathBuf },
    /// The cells and the picture of an input's first puzzle
    Sudoku {
        #[command(flatten)]
        input: super::sudoku::Input,
        /// Other clues for it, with 0 for a blank
        #[arg(long, value_delimiter = ',')]
        clues: Option<Vec<u8>>,
    },
    /// The explorer's page for the debugger's recording, as a string
    Calls { file: PathBuf },
}

impl Verb {
    pub(super) fn run(self) -> Result<Status> {
        let answer = match self {
            Verb::Strategies => Value::from_iter([
                strategies::<Placements>(),
                strategies::<Variant>(),
                strategies::<crate::parens::Language>(),
                strategies::<crate::cover::Cover>(),
            ]),
            Verb::Board { file } => board(Input::open(Some(&file))?)?,
            Verb::Sudoku { input, clues } => {
                let (puzzle, has_more) = input.first_variant()?;
                sudoku(&clues.into_iter().try_fold(puzzle, with_clues)?, has_more)
            }
            Verb::Calls { file } => {
                crate::explore::calls_page(&std::fs::read_to_string(file)?)?.html().into()
            }
        };
        writeln!(io::stdout(), "{answer}")?;
        Ok(Status::Done)
    }
}

fn strategies<I: Instance>() -> (&'static str, Value) {
    let all = Vec::from_iter(I::STRATEGIES.iter().map(|it| json!({"name": it.name, "about": it.about})));
    (I::PROBLEM, json!({"all": all, "shown": I::SHOWN}))
}

fn board(mut input: Input) -> Result<Value> {
    let board = Board::read(&mut input).map_err(|error| error.at(&input.name))?;
    let side = board.side();
    let sign = |index| if board.is_blocked(index / side, index % side) { b'x' } else { b'.' };
    let mut squares = Vec::from_iter((0..side * side).map(sign));
    board.queens().for_each(|(row, column)| squares[row * side + column] = b'Q');
    Ok(json!({"side": side, "squares": String::from_utf8_lossy(&squares)}))
}

fn with_clues(puzzle: Variant, clues: Vec<u8>) -> Result<Variant> {
    let grid = Grid::new(puzzle.grid().shape(), clues)?.with_symbols(puzzle.grid().symbols())?;
    puzzle.rules().iter().cloned().try_fold(Variant::new(grid), Variant::with)
}

fn sudoku(puzzle: &Variant, has_more: bool) -> Value {
    let (grid, shape) = (puzzle.grid(), puzzle.grid().shape());
    let picture = Picture::new(puzzle);
    json!({
        "side": shape.side(),
        "symbols": Vec::from_iter((1..=shape.side() as u8).map(|digit| grid.symbol(digit))),
        "clues": grid.digits(),
        "clashes": Vec::from_iter(puzzle.clashes().iter().flat_map(|it| it.cells()).map(ToString::to_string)),
        "text": puzzle.as_classic().map_or_else(|| puzzle.to_string(), |grid| format!("{grid:#}")),
        "hasMore": has_more,
        "picture": picture.svg(),
        "margin": picture.margin(),
        "caption": picture.caption(),
        "undrawn": picture.undrawn(),
    })
}
