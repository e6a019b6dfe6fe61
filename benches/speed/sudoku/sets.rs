//! Sets of puzzles: made from a seed or read from a file, and repeated under random symmetries.

use super::reference::{Grid, search};
use crate::Settings;
use crate::contest::Result;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::fs;
use std::path::Path;

const MADE: usize = 1000;

pub(crate) struct Set {
    pub(crate) name: String,
    pub(crate) puzzles: Vec<Grid>,
    /// Each puzzle's number of solutions, up to 2.
    pub(crate) counts: Vec<u8>,
}

/// The sets named on the command line, or else the seeded ones.
pub(crate) fn chosen(settings: &Settings) -> Result<Vec<Set>> {
    if settings.puzzles.is_empty() {
        return Ok(made(settings.seed, MADE).into());
    }
    settings
        .puzzles
        .iter()
        .map(|path| read(path).map_err(|error| format!("{}: {error}", path.display()).into()))
        .collect()
}

/// Those of the chosen sets in which every puzzle has one solution.
pub(crate) fn proper(settings: &Settings) -> Result<Vec<Set>> {
    Ok(chosen(settings)?.into_iter().filter(|set| set.counts.iter().all(|&count| count == 1)).collect())
}

/// Minimal puzzles; the tenth of them that takes most guesses; and the same puzzles with a clue less.
pub(crate) fn made(seed: u64, size: usize) -> [Set; 3] {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let minimal: Vec<Grid> = (0..size).map(|_| minimal_puzzle(&mut random)).collect();
    let mut hard = minimal.clone();
    hard.sort_by_cached_key(|puzzle| std::cmp::Reverse(search(puzzle).guesses));
    hard.truncate(size.div_ceil(10));
    let mut loose = minimal.clone();
    for puzzle in &mut loose {
        puzzle.iter_mut().filter(|cell| **cell != b'.').take(1).for_each(|clue| *clue = b'.');
    }
    [("minimal", minimal, 1), ("hard", hard, 1), ("several solutions", loose, 2)]
        .map(|(name, puzzles, count)| Set { name: name.into(), counts: vec![count; puzzles.len()], puzzles })
}

fn minimal_puzzle(random: &mut ChaCha8Rng) -> Grid {
    // The boxes on the diagonal share no unit, and however they are filled the grid can be finished.
    let mut start = [b'.'; 81];
    for corner in [0, 30, 60] {
        for (at, digit) in shuffled::<9>(random).into_iter().enumerate() {
            start[corner + at / 3 * 9 + at % 3] = b'1' + digit as u8;
        }
    }
    let mut puzzle = search(&start).solutions[0];
    for cell in shuffled::<81>(random) {
        let clue = std::mem::replace(&mut puzzle[cell], b'.');
        if search(&puzzle).solutions.len() > 1 {
            puzzle[cell] = clue;
        }
    }
    puzzle
}

fn read(path: &Path) -> Result<Set> {
    let text = fs::read_to_string(path)?;
    let mut puzzles = Vec::new();
    for (number, line) in
        (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    {
        let cells =
            line.as_bytes().first_chunk().map(|cells: &Grid| cells.map(|c| if c == b'0' { b'.' } else { c }));
        let puzzle = cells.filter(|cells| cells.iter().all(|cell| b".123456789".contains(cell)));
        puzzles.push(puzzle.ok_or(format!("line {number} does not start with 81 digits or dots"))?);
    }
    if puzzles.is_empty() {
        return Err("there is no puzzle".into());
    }
    // The reference solver takes seconds on a hard set, so its counts are kept for the next run.
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join(format!("{:08x}.counts", crc32fast::hash(text.as_bytes())));
    let counts = fs::read(&kept).ok().filter(|counts| counts.len() == puzzles.len());
    let counts =
        counts.unwrap_or_else(|| puzzles.iter().map(|puzzle| search(puzzle).solutions.len() as u8).collect());
    fs::write(kept, &counts)?;
    Ok(Set { name: path.file_stem().unwrap_or_default().display().to_string(), puzzles, counts })
}

impl Set {
    /// The set as it is, then again and again in disguise. No symmetry changes a puzzle's count.
    pub(crate) fn repeated(&self, seed: u64) -> impl Iterator<Item = Grid> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let disguised = self.puzzles.iter().cycle().map(move |puzzle| disguise(puzzle, &mut random));
        self.puzzles.iter().copied().chain(disguised)
    }
}

/// Permutes the digits, the bands and stacks and the lines within them, and transposes half the time.
fn disguise(puzzle: &Grid, random: &mut ChaCha8Rng) -> Grid {
    let [rows, columns] =
        [(); 2].map(|()| shuffled::<3>(random).map(|band| shuffled::<3>(random).map(|line| 3 * band + line)));
    let (rows, columns) = (rows.as_flattened(), columns.as_flattened());
    let (down, across) = if random.next_u32() & 1 == 0 { (9, 1) } else { (1, 9) };
    let mut renamed = [b'.'; 256];
    renamed[usize::from(b'1')..][..9].copy_from_slice(&shuffled::<9>(random).map(|digit| b'1' + digit as u8));
    std::array::from_fn(|cell| {
        renamed[usize::from(puzzle[down * rows[cell / 9] + across * columns[cell % 9]])]
    })
}

fn shuffled<const N: usize>(random: &mut ChaCha8Rng) -> [usize; N] {
    let mut items = std::array::from_fn(|item| item);
    (1..N).for_each(|last| items.swap(last, random.next_u32() as usize % (last + 1)));
    items
}
