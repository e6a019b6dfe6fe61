//! One attempt at a puzzle: a random solution, from which clues are taken in a random order.

use super::climb::Climb;
use super::plan::Plan;
use super::prover::Prover;
use super::symmetry::{Twins, size};
use super::{Generated, dig, variant};
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::random::Random;
use crate::sudoku::lanes::Lanes;
use crate::sudoku::rate::{rate_proper, rate_up_to};
use crate::sudoku::shape::Unit;
use crate::sudoku::{Grid, Rule, Shape, Symmetry};
use std::ops::Range;

pub(super) struct Draft<'a> {
    pub(super) plan: &'a Plan,
    pub(super) random: Random,
    pub(super) solution: Grid,
    pub(super) puzzle: Grid,
    pub(super) rules: Vec<Rule>,
    /// The order in which the cells are blanked.
    pub(super) order: Vec<Twins>,
    /// The number of clues to aim at; 0 for as few as will do.
    pub(super) aim: usize,
}

/// The attempts of these numbers: `None` for each that missed the recipe.
pub(super) fn attempt(
    numbers: Range<u64>,
    plan: &Plan,
    seed: u64,
    lanes: &mut Lanes,
    watch: &Watch,
) -> Result<Vec<Option<Generated>>, End> {
    let (streams, prover) =
        (numbers.map(|number| Random::stream(seed, number)), &mut Prover::new(lanes, watch));
    if plan.digs_in_step() {
        let drafts = dig::in_step(plan, streams.collect(), prover)?;
        return drafts.into_iter().map(|draft| draft.fit(prover)).collect();
    }
    let one = |mut random| {
        if plan.recipe.is_variant() {
            return variant::draft(plan, random, prover)?.map_or(Ok(None), |draft| draft.fit(prover));
        }
        let filled = loop {
            if let Some(filled) = prover.complete(&random_start(plan.recipe.shape, &mut random))? {
                break filled;
            }
        };
        let mut draft = Draft::new(&filled.digits, plan, random);
        draft.dig(prover)?;
        draft.fit(prover)
    };
    streams.map(one).collect()
}

/// Random digits in boxes that share no row or column, for a solver to complete.
pub(super) fn random_start(shape: Shape, random: &mut Random) -> Grid {
    let mut start = Grid::empty(shape);
    let mut digits: Vec<u8> = (1..=shape.side() as u8).collect();
    for diagonal in 0..shape.box_rows().min(shape.box_columns()) {
        random.shuffle(&mut digits);
        let cells = shape.cells_of(Unit::Box(diagonal * (shape.box_rows() + 1)));
        cells.zip(&digits).for_each(|(cell, &digit)| start.digits[shape.index(cell)] = digit);
    }
    start
}

impl<'a> Draft<'a> {
    /// Shuffles the digits, rows and columns of a solver's answer, which leans to low digits in early cells.
    pub(super) fn new(filled: &[u8], plan: &'a Plan, mut random: Random) -> Self {
        let (shape, side) = (plan.recipe.shape, plan.recipe.shape.side());
        let [rows, columns, digits] = [shape.box_rows(), shape.box_columns(), side].map(|run| {
            let mut lines: Vec<usize> = (0..side).collect();
            let mut runs: Vec<&mut [usize]> = lines.chunks_mut(run).collect();
            random.shuffle(&mut runs);
            runs.iter_mut().for_each(|run| random.shuffle(run));
            runs.into_iter().flatten().map(|line| *line).collect::<Vec<usize>>()
        });
        let cells = rows.iter().flat_map(|row| columns.iter().map(move |column| row * side + column));
        let shuffled: Vec<u8> = cells.map(|cell| digits[usize::from(filled[cell]) - 1] as u8 + 1).collect();
        Draft::of(Grid::from_digits(shape, &shuffled), plan, random)
    }

    pub(super) fn of(solution: Grid, plan: &'a Plan, mut random: Random) -> Self {
        let mut order = plan.recipe.symmetry.twins(solution.shape);
        random.shuffle(&mut order);
        if let Some(pattern) = &plan.recipe.pattern {
            order.retain(|&[cell, _]| pattern.digits[cell] == 0);
        }
        let aim = if plan.counts.is_empty() { 0 } else { plan.counts[random.below(plan.counts.len())] };
        if aim > 0 && plan.recipe.symmetry == Symmetry::Rotational {
            // Only the centre can make the number of clues odd, so it goes while it surely can.
            order.sort_by_key(|&twins| size(twins));
        }
        Draft { plan, random, puzzle: solution.clone(), solution, rules: Vec::new(), order, aim }
    }

    /// Brings the dug puzzle to the pattern or number of clues wanted; `None` if that fails, or its rating is wrong.
    fn fit(mut self, prover: &mut Prover) -> Result<Option<Generated>, End> {
        let (Plan { recipe, counts, .. }, watch) = (self.plan, prover.watch);
        watch.check()?;
        if let Some(ceiling) = self.plan.below_minimal() {
            while rate_up_to(&self.puzzle, ceiling, watch)?.is_none()
                && let Some(twins) = self.order.pop()
            {
                self.puzzle = self.with(twins);
            }
        }
        let most = recipe.pattern.as_ref().map(Grid::clues).or(counts.last().copied()).unwrap_or(usize::MAX);
        if self.puzzle.clues() > most {
            if recipe.pattern.is_some() || self.plan.searches_for_fewer() && self.plan.digs_in_step() {
                let Some(found) = Climb::new(&mut self, prover).down_to(most)? else { return Ok(None) };
                let Some(solution) = prover.complete(&found)? else { return Ok(None) };
                (self.puzzle, self.solution) = (found, solution);
            } else if self.plan.searches_for_fewer() {
                self.dig_again(most, prover)?;
            }
        }
        if self.puzzle.clues() < self.aim && self.is_hard_enough(&self.puzzle, watch)? {
            self.refill(watch)?;
        }
        if !(counts.is_empty() || counts.contains(&self.puzzle.clues())) || !self.is_rated_right(watch)? {
            return Ok(None);
        }
        self.show_last_symbol();
        // A minimal puzzle past 9x9 takes a hundred times as long to rate as to make.
        let is_rated =
            recipe.is_rated && self.rules.is_empty() && (recipe.shape.side() <= 9 || recipe.tenths.is_some());
        let rating = is_rated.then(|| rate_proper(&self.puzzle, watch)).transpose()?;
        Ok(Some(Generated { puzzle: self.puzzle, solution: self.solution, rating, rules: self.rules }))
    }

    /// Past 9x9, only the last symbol shows a reader that the symbols start at 1 and not at 0.
    fn show_last_symbol(&mut self) {
        let last = self.puzzle.shape.side() as u8;
        if last > 9 && self.rules.is_empty() && !self.puzzle.digits.contains(&last) {
            let digits = self.puzzle.digits.iter_mut().chain(&mut self.solution.digits);
            digits.filter(|digit| [1, last].contains(digit)).for_each(|digit| *digit = 1 + last - *digit);
        }
    }

    /// Puts clues back until there are as many as aimed at, but none that would make the puzzle too easy.
    pub(super) fn refill(&mut self, watch: &Watch) -> Result<(), End> {
        let mut blanks = self.blanks();
        let (mut missing, mut lone) = (self.aim.saturating_sub(self.puzzle.clues()), 0);
        blanks.iter().for_each(|&twins| lone += size(twins) % 2);
        while let Some(twins) = blanks.pop().filter(|_| missing > 0) {
            lone -= size(twins) % 2;
            let leaves_odd_gap = size(twins) == 1 && lone == 0 && missing % 2 == 0;
            let fuller = self.with(twins);
            if size(twins) <= missing && !leaves_odd_gap && self.is_hard_enough(&fuller, watch)? {
                (self.puzzle, missing) = (fuller, missing - size(twins));
            }
        }
        Ok(())
    }

    /// The blank cells, in a new random order.
    pub(super) fn blanks(&mut self) -> Vec<Twins> {
        let mut blanks = self.order.clone();
        blanks.retain(|&[cell, _]| self.puzzle.digits[cell] == 0);
        self.random.shuffle(&mut blanks);
        blanks
    }

    /// The puzzle with clues in these cells too.
    pub(super) fn with(&self, twins: Twins) -> Grid {
        let mut fuller = self.puzzle.clone();
        twins.iter().for_each(|&cell| fuller.digits[cell] = self.solution.digits[cell]);
        fuller
    }

    pub(super) fn is_hard_enough(&self, puzzle: &Grid, watch: &Watch) -> Result<bool, End> {
        let too_easy = self.plan.recipe.tenths.as_ref().and_then(|wanted| wanted.start().checked_sub(1));
        too_easy.map_or(Ok(true), |ceiling| Ok(rate_up_to(puzzle, ceiling, watch)?.is_none()))
    }

    /// Spares the rater its slow, hard techniques wherever the answer does not depend on them.
    fn is_rated_right(&self, watch: &Watch) -> Result<bool, End> {
        match self.plan.recipe.tenths.as_ref().filter(|wanted| *wanted.end() < u8::MAX) {
            Some(wanted) => {
                let rating = rate_up_to(&self.puzzle, *wanted.end(), watch)?;
                Ok(rating.is_some_and(|rating| wanted.contains(&rating.tenths())))
            }
            None => self.is_hard_enough(&self.puzzle, watch),
        }
    }
}
