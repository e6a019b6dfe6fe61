//! A jigsaw's regions, which are made together with their solution.
//!
//! Most layouts drawn at random have no solution, and that is slow to prove. So the regions start as the boxes
//! of a solved grid, and trade cells that hold the same digit, which keeps the grid solved. Now and then some
//! digits are placed anew: that opens other trades, and lets the solution drift from the boxes.

use super::plan::Plan;
use super::variant::RuleSolver;
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::random::Random;
use crate::sudoku::{Cell, Grid, Rule};

const ROUNDS: usize = 12;
/// How many trades are proposed in a round, for each cell.
const PROPOSALS: usize = 3;
const DIGITS_PLACED_ANEW: usize = 5;
const GUESSES: u64 = 200;

type Region = Vec<Cell>;

/// Turns the solution into a jigsaw's, and returns all its rules; `None` if it stayed too much like boxes.
pub(super) fn make(
    solution: &mut Grid,
    plan: &Plan,
    random: &mut Random,
    watch: &Watch,
) -> Result<Option<Vec<Rule>>, End> {
    let (boxes, side) = (solution.shape, solution.shape.side());
    let mut regions = vec![Region::new(); side];
    boxes.cells().for_each(|cell| regions[boxes.box_of(cell)].push(cell));
    let rules = |regions: &[Region]| {
        let in_order =
            |region: &Region| Rule::Region(boxes.cells().filter(|cell| region.contains(cell)).collect());
        Vec::from_iter(plan.recipe.rules.iter().cloned().chain(regions.iter().map(in_order)))
    };
    *solution = solution.clone().without_boxes();
    for _ in 0..ROUNDS {
        regions.iter_mut().for_each(|region| region.sort_by_key(|&cell| solution.get(cell)));
        (0..PROPOSALS * boxes.area()).for_each(|_| trade(&mut regions, random));

        let (mut digits, mut start) = (Vec::from_iter(1..=side as u8), solution.clone());
        random.shuffle(&mut digits);
        digits.truncate(DIGITS_PLACED_ANEW);
        start.digits.iter_mut().filter(|digit| digits.contains(digit)).for_each(|digit| *digit = 0);
        let mut solver = RuleSolver::new(start.shape, &rules(&regions), &plan.alone);
        if let Some(digits) = solver.any_solution(&start, GUESSES, random, watch)?.flatten() {
            solution.digits = digits;
        }
    }
    let count = |unit: &dyn Fn(Cell) -> usize| {
        regions.iter().filter(|region| region.iter().all(|&cell| unit(cell) == unit(region[0]))).count()
    };
    let is_irregular = count(&|cell| boxes.box_of(cell)) <= side / 3
        && count(&|cell| cell.row) + count(&|cell| cell.column) == 0;
    Ok(is_irregular.then(|| rules(&regions)))
}

/// Lets a ring of regions each take the next one's cell of some digit, if all stay in one piece.
/// Each region lists its cells by their digits.
fn trade(regions: &mut [Region], random: &mut Random) {
    let (digit, mut walk) = (random.below(regions.len()), vec![random.below(regions.len())]);
    let ring = loop {
        let taker = walk[walk.len() - 1];
        let is_beside = |&giver: &usize| {
            giver != taker && regions[taker].iter().any(|cell| cell.borders(regions[giver][digit]))
        };
        let givers = Vec::from_iter((0..regions.len()).filter(is_beside));
        if givers.is_empty() {
            return;
        }
        let giver = givers[random.below(givers.len())];
        match walk.iter().position(|&region| region == giver) {
            Some(start) => break &walk[start..],
            None => walk.push(giver),
        }
    };
    let mut traded = Vec::from_iter(ring.iter().map(|&region| regions[region].clone()));
    for (at, region) in traded.iter_mut().enumerate() {
        region[digit] = regions[ring[(at + 1) % ring.len()]][digit];
    }
    let before: usize = ring.iter().map(|&region| inner_edges(&regions[region])).sum();
    let lost = before.saturating_sub(traded.iter().map(inner_edges).sum());
    // Left alone, the regions would all turn into snakes.
    if random.below(1 + lost) == 0 && traded.iter().all(|region| Cell::are_connected(region)) {
        ring.iter().zip(traded).for_each(|(&region, cells)| regions[region] = cells);
    }
}

fn inner_edges(region: &Region) -> usize {
    (1..region.len()).map(|at| region[..at].iter().filter(|cell| cell.borders(region[at])).count()).sum()
}
