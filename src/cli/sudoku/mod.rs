//! `turnback sudoku`: the verbs.

mod batch;
mod candidates;
mod canonical;
mod check;
mod count;
mod each;
mod generate;
mod hint;
mod input;
mod list;
mod minimize;
mod print;
mod rate;
mod show;
mod solve;

use super::output::Status;
use crate::base::error::Result;
use clap::Subcommand;
pub(super) use input::Input;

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
or `multiple`, `none`, `invalid` or `stopped`.
Levels: easy to 1.5, medium to 2.5, tricky to 3.4, hard to 5.4, expert.")]
    Rate(rate::Rate),
    /// Explain the next step, and find a player's mistakes
    #[command(after_help = "Examples:
  turnback sudoku hint puzzle.txt --all
  turnback sudoku hint puzzles.txt --all --format json > worked.jsonl
  turnback sudoku hint ...24......12... --progress 3..24.1....12...")]
    Hint(hint::Hint),
    /// Make new puzzles, each with exactly one solution
    #[command(after_help = "Examples:
  turnback sudoku generate --level hard --symmetry rotational
  turnback sudoku generate --count 100000 --seed 1 --format csv > data-set.csv
  turnback sudoku generate --box 3x4 --level easy --count 6
  turnback sudoku generate --level easy --clues 36..40
  turnback sudoku generate --rules killer --count 8 | turnback sudoku print -o killers.pdf")]
    Generate(generate::Generate),
    /// Write a PDF booklet, with the solutions at the back
    #[command(after_help = "Example:\n  turnback sudoku print puzzles.txt -o club.pdf --title 'Friday club'")]
    Print(print::Print),
    /// Take clues from each puzzle until every one left is needed
    #[command(after_help = "Example:\n  turnback sudoku minimize puzzles.txt --symmetry rotational --seed 1

Each puzzle gets one line: the minimal puzzle; or `multiple`, `none`, `invalid` or `stopped`.")]
    Minimize(minimize::Minimize),
    /// Give one line to all 9x9s that are the same puzzle in disguise
    #[command(after_help = "Example:\n  turnback sudoku canonical puzzles.txt | sort | uniq -d

The line is the least that relabelling digits, permuting rows, columns, bands and stacks, and transposing give.")]
    Canonical(canonical::Canonical),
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
            Verb::Minimize(minimize) => minimize.run(),
            Verb::Canonical(canonical) => canonical.run(),
            Verb::Show(verb) => verb.run(),
        }
    }
}

/// Each heading of the help, with the verb that opens it.
const GROUPS: [(&str, &str); 4] = [
    ("To get answers", "solve"),
    ("For players", "rate"),
    ("For setters and data sets", "generate"),
    ("To see the search", "trace"),
];

/// Lists the verbs under several headings, which clap cannot do by itself.
pub(super) fn group_verbs(sudoku: clap::Command) -> clap::Command {
    let (heading, literal) = (sudoku.get_styles().get_header(), sudoku.get_styles().get_literal());
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for verb in sudoku.get_subcommands() {
        let (name, about) = (verb.get_name(), verb.get_about().cloned().unwrap_or_default());
        if let Some((group, _)) = GROUPS.iter().find(|(_, first)| *first == name) {
            template += &format!("\n{heading}{group}:{heading:#}\n");
        }
        template += &format!("  {literal}{name:10}{literal:#}  {about}\n");
    }
    template += &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    sudoku.help_template(template)
}
