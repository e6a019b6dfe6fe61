//! A killer's cages, made to suit a solution.
//!
//! Cages are grown at random until they cover the grid. As long as there is a second solution, those round a
//! cell in which it differs are grown anew.

use super::draft::Draft;
use super::symmetry::size;
use super::variant::RuleSolver;
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::random::Random;
use crate::sudoku::{Cell, Grid, Rule, Symmetry};

/// The sizes that cages are grown to, each as often as it is listed.
const SIZES: [usize; 12] = [2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5];
const LARGEST: usize = 6;
/// A killer whose proof takes more guesses is no puzzle for a person.
const GUESSES: u64 = 200;
/// How often cages are grown, in search of ones that leave no cell alone.
const TRIES: usize = 12;
const ROUNDS_WITHOUT_CLUES: usize = 40;

type Cage = Vec<Cell>;

/// Gives the draft its cages, and only the clues that were asked for or are needed. False if that fails.
pub(super) fn add(draft: &mut Draft, watch: &Watch) -> Result<bool, End> {
    let (recipe, shape, fixed) = (&draft.plan.recipe, draft.solution.shape, draft.rules.len());
    draft.order.iter().flatten().for_each(|&cell| draft.puzzle.digits[cell] = 0);
    draft.refill(watch)?;
    let (solution, mut cages) = (draft.solution.clone(), Vec::new());
    let grower = Grower { solution: &solution, symmetry: recipe.symmetry };
    cages.extend(grower.cover(&Vec::from_iter(shape.cells()), LARGEST, &mut draft.random));
    for round in 0..ROUNDS_WITHOUT_CLUES + 2 * shape.area() {
        for _ in 0..TRIES {
            let Some(lone) = cages.iter().find(|cage: &&Cage| cage.len() == 1) else { break };
            grower.regrow(lone[0], &mut cages, LARGEST, &mut draft.random);
        }
        cages.sort_unstable();
        draft.rules.truncate(fixed);
        draft.rules.extend(
            cages.iter().map(|cage| Rule::Cage(grower.digits(cage).map(u32::from).sum(), cage.clone())),
        );
        let mut solver = RuleSolver::new(shape, &draft.rules, &draft.plan.alone);
        let (open, largest) = match solver.solutions(&draft.puzzle, 2, GUESSES, watch)? {
            Some(found) if found.len() == 1 => return Ok(true),
            Some(two) => {
                let differs = |&cell: &Cell| two[0][shape.index(cell)] != two[1][shape.index(cell)];
                (Vec::from_iter(shape.cells().filter(differs)), LARGEST)
            }
            // Smaller cages say more.
            None => (cages.iter().max_by_key(|cage| cage.len()).cloned().unwrap_or_default(), 3),
        };
        let cell = open[draft.random.below(open.len())];
        let may_give =
            recipe.pattern.is_none() && round >= ROUNDS_WITHOUT_CLUES && draft.puzzle.get(cell).is_none();
        let twins = [cell, recipe.symmetry.image(cell, shape)].map(|cell| shape.index(cell));
        if may_give && draft.plan.counts.last().is_none_or(|&most| draft.puzzle.clues() + size(twins) <= most)
        {
            draft.puzzle = draft.with(twins);
        } else {
            grower.regrow(cell, &mut cages, largest, &mut draft.random);
        }
    }
    Ok(false)
}

struct Grower<'a> {
    solution: &'a Grid,
    symmetry: Symmetry,
}

impl Grower<'_> {
    fn digits(&self, cage: &[Cell]) -> impl Iterator<Item = u8> {
        cage.iter().filter_map(|&cell| self.solution.get(cell))
    }

    fn image(&self, cell: Cell) -> Cell {
        self.symmetry.image(cell, self.solution.shape)
    }

    /// Grows anew the cages at and beside a cell, and their images.
    fn regrow(&self, cell: Cell, cages: &mut Vec<Cage>, largest: usize, random: &mut Random) {
        let is_near =
            |other: &Cell| [cell, self.image(cell)].iter().any(|at| at == other || at.borders(*other));
        let freed = Vec::from_iter(cages.extract_if(.., |cage| cage.iter().any(is_near)).flatten());
        let covers = (0..TRIES).map(|_| self.cover(&freed, largest, random));
        let lone_cells = |cover: &Vec<Cage>| cover.iter().filter(|cage| cage.len() == 1).count();
        let mut best: Option<Vec<Cage>> = None;
        for cover in covers {
            best = best.filter(|best| lone_cells(best) <= lone_cells(&cover)).or(Some(cover));
            if best.as_ref().map(lone_cells) == Some(0) {
                break;
            }
        }
        cages.extend(best.into_iter().flatten());
    }

    /// Cages that cover these cells, which have the symmetry.
    fn cover(&self, cells: &[Cell], largest: usize, random: &mut Random) -> Vec<Cage> {
        let (mut free, mut cages) = (cells.to_vec(), Vec::new());
        random.shuffle(&mut free);
        // The cell with the fewest free neighbours is the likeliest to be left alone.
        while let Some(&seed) =
            free.iter().min_by_key(|cell| free.iter().filter(|other| other.borders(**cell)).count())
        {
            let (mut cage, wanted) = (vec![seed], SIZES[random.below(SIZES.len())].min(largest));
            while self.with_image(&cage)[0].len() < wanted {
                let is_beside =
                    |cell: &&Cell| !cage.contains(cell) && cage.iter().any(|own| own.borders(**cell));
                let mut larger = free.iter().filter(is_beside).map(|&cell| [&cage[..], &[cell]].concat());
                let is_sound = |cage: &Cage| {
                    let digits = self.digits(cage).fold(0u32, |set, digit| set | 1 << digit);
                    cage.len() <= largest && digits.count_ones() as usize == cage.len()
                };
                let Some(grown) = larger.find(|cage| self.with_image(cage).iter().all(is_sound)) else {
                    break;
                };
                cage = grown;
            }
            for cage in self.with_image(&cage) {
                free.retain(|cell| !cage.contains(cell));
                cages.push(cage);
            }
        }
        cages
    }

    /// The cage and its image; as one cage if they overlap.
    fn with_image(&self, cage: &[Cell]) -> Vec<Cage> {
        let image = Vec::from_iter(cage.iter().map(|&cell| self.image(cell)));
        let mut cages = match image.iter().any(|cell| cage.contains(cell)) {
            true => vec![[cage, &image].concat()],
            false => vec![cage.to_vec(), image],
        };
        for cage in &mut cages {
            cage.sort_unstable();
            cage.dedup();
        }
        cages
    }
}
