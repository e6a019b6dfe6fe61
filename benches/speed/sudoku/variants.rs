//! Variants made from a seed: rules are read off a filled grid, at random, until it is their only solution.

use super::{reference, sets, turnback};
use crate::contest::{Entry, Per, Result, hold};
use crate::{Settings, Workload};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::io::Write;
use tempfile::NamedTempFile;
use turnback::Options;
use turnback::sudoku::{Cell, Grid, Rule, Shape, Variant, Verdict};

const PUZZLES: usize = 100;

/// The rule for a path of two to four cells, given their digits. It need not hold.
type Kind = fn(Vec<Cell>, &[u8]) -> Rule;

const KINDS: [(&str, Kind); 4] = [
    ("killers", |path, digits| Rule::Cage(digits.iter().map(|&digit| u32::from(digit)).sum(), path)),
    ("thermometers", |path, _| Rule::Thermo(path)),
    ("arrows", |path, _| Rule::Arrow(path[..1].to_vec(), path[1..].to_vec())),
    ("renbans", |path, _| Rule::Renban(path)),
];

pub(crate) fn against_peers(settings: &Settings) -> Result {
    let [classic, ..] = sets::made(settings.seed, PUZZLES);
    let solution = |puzzle| String::from_utf8_lossy(&reference::search(puzzle).solutions[0]).parse();
    let solutions: Vec<Grid> = classic.puzzles.iter().map(solution).collect::<std::result::Result<_, _>>()?;
    let verify = |output: &[u8]| {
        let lines = Vec::from_iter(std::str::from_utf8(output)?.lines());
        let is_right = |(line, solution): (&&str, &Grid)| line.contains(&solution.to_string());
        let is_right = lines.len() == solutions.len() && lines.iter().zip(&solutions).all(is_right);
        Ok(is_right.then_some(()).ok_or("an answer is wrong or missing")?)
    };
    let mut programs = vec![turnback("turnback", "sudoku solve", 1)];
    programs.extend(settings.peers(Workload::Variants));
    for (name, kind) in KINDS {
        let (mut file, mut random) = (NamedTempFile::new()?, ChaCha8Rng::seed_from_u64(settings.seed));
        for solution in &solutions {
            writeln!(file, "{}", puzzle(solution, kind, &mut random)?)?;
        }
        let entries =
            programs.iter().map(|program| Entry::verified(program.on(file.path().display()), verify));
        hold(
            &format!("sudoku solve: {PUZZLES} {name}"),
            Per::Run,
            &Vec::from_iter(entries),
            settings.rounds,
            settings,
        )?;
    }
    Ok(())
}

/// Paths do not overlap. When no more will fit, clues follow.
fn puzzle(solution: &Grid, kind: Kind, random: &mut ChaCha8Rng) -> Result<Variant> {
    let blank = Variant::new(Grid::empty(Shape::CLASSIC));
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut free = Vec::from_iter((0..81).map(|at| Cell::new(at / 9, at % 9)));
    let mut puzzle = blank.clone();
    for attempt in 0.. {
        let rule = if attempt < 3000 && free.len() > 1 {
            // The longest paths come first, while there is room.
            let mut path = vec![free[below(free.len())]];
            for _ in 0..3 - attempt / 1000 {
                let last = path[path.len() - 1];
                let touches =
                    |cell: &&Cell| cell.row.abs_diff(last.row).max(cell.column.abs_diff(last.column)) == 1;
                let next = Vec::from_iter(free.iter().filter(touches).filter(|cell| !path.contains(cell)));
                path.extend((!next.is_empty()).then(|| *next[below(next.len())]));
            }
            if path.len() == 1 {
                continue;
            }
            let digits = Vec::from_iter(path.iter().filter_map(|&cell| solution.get(cell)));
            kind(path, &digits)
        } else {
            let cell = Cell::new(below(9), below(9));
            Rule::Digits(cell, Vec::from_iter(solution.get(cell)))
        };
        if blank.clone().with(rule.clone())?.check(solution).is_empty() {
            free.retain(|cell| !rule.cells().contains(cell));
            puzzle.add(rule)?;
            if attempt >= 3000 && matches!(puzzle.solve(&Options::new()).found, Verdict::Unique(_)) {
                break;
            }
        }
    }
    Ok(puzzle)
}
