//! `turnback sudoku`: the verbs.

mod batch;
mod candidates;
mod check;
mod count;
mod generate;
mod hint;
mod input;
mod list;
mod print;
mod rate;
mod show;
mod solve;

use super::output::Status;
use crate::base::error::Result;
use clap::Subcommand;
use input::Input;

#[derive(Subcommand)]
#[command(defer = true)]
#[command(after_help = "Examples:
  turnback sudoku solve puzzles.txt
  turnback sudoku hint puzzle.txt
  turnback sudoku generate --count 12 --level medium | turnback sudoku print -o booklet.pdf")]
pub(super) enum Verb {
    /// Solve each puzzle, and prove that its solution is the only one
    #[command(after_help = "Examples:
  turnback sudoku solve puzzles.txt
  turnback sudoku solve ...24......12...
  turnback sudoku solve 'https://f-puzzles.com/?load=N4Ig...'
  turnback sudoku solve puzzles.txt --rules diagonal,anti-knight
  turnback sudoku solve --any --timeout 5s 25x25.txt

Each puzzle gets one line: its solution; a solution and `multiple`; `none`; `invalid`; or `stopped`.")]
    Solve(solve::Solve),
    /// Count each puzzle's solutions
    #[command(after_help = "Examples:
  turnback sudoku count --limit 2 puzzles.csv
  turnback sudoku count ................ --strategy first-empty --stats")]
    Count(count::Count),
    /// Print every solution of one puzzle, in order
    #[command(after_help = "Example:\n  turnback sudoku list puzzle.txt --limit 10")]
    List(list::List),
    /// Check filled grids, or a data set's solutions against its puzzles
    #[command(after_help = "Examples:
  turnback sudoku check my-answer.txt
  turnback sudoku check data-set.csv

Each record gets one line: `solved` for a right grid; `unique`, `multiple` or `none` for a puzzle;
`wrong` for a grid or a stated solution that breaks the rules; `invalid`; or `stopped`.")]
    Check(check::Check),
    /// Give each cell the digits that it holds in some solution
    #[command(after_help = "Examples:
  turnback sudoku candidates draft.txt
  turnback sudoku candidates .Shape~4x4.Thermo~R1C1~R1C2~R1C3 --format json

Each puzzle gets one line, with each cell's digits as one word; or `none`, `invalid` or `stopped`.")]
    Candidates(candidates::Candidates),
    /// Say how hard each puzzle is for a person
    #[command(after_help = "Example:\n  turnback sudoku rate puzzles.txt

Each puzzle gets one line: its rating on Sudoku Explainer's scale, its level and its hardest technique;
or `multiple`, `none` or `invalid`. Levels: easy to 1.5, medium to 2.5, tricky to 3.4, hard to 5.4, expert.")]
    Rate(rate::Rate),
    /// Explain the next step, and find a player's mistakes
    #[command(after_help = "Examples:
  turnback sudoku hint puzzle.txt --all
  turnback sudoku hint ...24......12... --progress 3..24.1....12...")]
    Hint(hint::Hint),
    /// Write a PDF booklet, with the solutions at the back
    #[command(after_help = "Example:\n  turnback sudoku print puzzles.txt -o club.pdf --title 'Friday club'")]
    Print(print::Print),
    /// Make new puzzles, each with exactly one solution
    #[command(after_help = "Examples:
  turnback sudoku generate --level hard --symmetry rotational
  turnback sudoku generate --count 100000 --seed 1 --format csv > data-set.csv
  turnback sudoku generate --box 2x3 --count 6")]
    Generate(generate::Generate),
    #[command(flatten)]
    Show(super::show::Verb<show::Puzzle>),
}

impl Verb {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Verb::Solve(solve) => solve.run(),
            Verb::Count(count) => count.run(),
            Verb::List(list) => list.run(),
            Verb::Check(check) => check.run(),
            Verb::Candidates(candidates) => candidates.run(),
            Verb::Rate(rate) => rate.run(),
            Verb::Hint(hint) => hint.run(),
            Verb::Print(print) => print.run(),
            Verb::Generate(generate) => generate.run(),
            Verb::Show(verb) => verb.run(),
        }
    }
}
