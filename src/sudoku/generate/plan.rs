//! What a recipe calls for: which method, and how much patience. What cannot be made is refused here.

use super::Recipe;
use super::symmetry::size;
use super::variant::RuleSolver;
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::sudoku::rate::check_size;
use crate::sudoku::{Cell, Grid, Rule, Shape, Symmetry, Variant};

/// Minimal puzzles need hidden singles, which rate this many tenths.
const EASIEST_MINIMAL: u8 = 12;

pub(super) struct Plan {
    pub(super) recipe: Recipe,
    /// The numbers of clues that are wanted and possible, ascending. Empty if any will do.
    pub(super) counts: Vec<usize>,
    /// The options for one attempt.
    pub(super) alone: Options,
}

impl Plan {
    pub(super) fn new(recipe: &Recipe, options: &Options) -> Result<Plan> {
        let Recipe { shape, symmetry, .. } = *recipe;
        if !shape.has_boxes() {
            return Err(Error::input("puzzles are made in grids with boxes"));
        } else if recipe.tenths.is_some() {
            check_size(shape)?;
        }
        let mut plan = Plan { recipe: recipe.clone(), counts: Vec::new(), alone: options.clone().threads(1) };
        if recipe.is_variant() {
            plan.check_rules()?;
        }
        let (side, fewest) = (shape.side(), plan.fewest_clues());
        let too_few = format!("no {side}x{side} puzzle with fewer than {fewest} clues has only one solution");
        if let Some(pattern) = &recipe.pattern {
            plan.check_pattern(pattern).map_err(|error| error.at("the pattern"))?;
            let count = pattern.clues();
            if count < fewest {
                return Err(Error::input(format!("the pattern has {count} clues, and {too_few}")));
            }
        } else if let Some(wanted) = &recipe.clues {
            let can_be_odd = symmetry.twins(shape).into_iter().any(|twins| size(twins) == 1);
            let possible = (fewest..=shape.area()).filter(|count| can_be_odd || count % 2 == 0);
            plan.counts = possible.filter(|count| wanted.contains(count)).collect();
            if plan.counts.is_empty() {
                return Err(Error::input(match *wanted.start() {
                    start if start > shape.area() => {
                        format!("expected at most {} clues, or a range with its lowest first", shape.area())
                    }
                    _ if *wanted.end() < fewest => too_few,
                    _ => format!("with {symmetry} symmetry a {side}x{side} has an even number of clues"),
                }));
            }
        }
        Ok(plan)
    }

    /// Two digits that no clue shows could change places. For 9x9 the bound is McGuire, Tugemann and Civario's.
    fn fewest_clues(&self) -> usize {
        match &self.recipe {
            recipe if recipe.is_killer || recipe.rules.iter().any(Rule::reads_values) => 0,
            recipe if recipe.shape == Shape::CLASSIC && !recipe.is_variant() => 17,
            recipe => recipe.shape.side() - 1,
        }
    }

    fn check_rules(&self) -> Result<()> {
        const QUICK_PROOF: u64 = 2000;
        let Recipe { shape, ref rules, ref tenths, is_jigsaw, .. } = self.recipe;
        let (empty, side) = (Grid::empty(shape), shape.side());
        if tenths.is_some() {
            return Err(Error::input(
                "only classic puzzles have levels and ratings; more clues make a variant easier",
            ));
        }
        // One more rule stands for the cages and regions, so that the size is checked even without others.
        Variant::new(empty.clone()).with_all(rules)?.with(Rule::AntiKing)?;
        let needs_boxes = |rule: &&Rule| {
            matches!(
                rule,
                Rule::DisjointSets | Rule::Region(_) | Rule::RegionSumLine(_) | Rule::Or(_) | Rule::And(_)
            ) || **rule == Rule::Windoku && Shape::usual(side) != Some(shape)
        };
        if let Some(rule) = rules.iter().find(needs_boxes).filter(|_| is_jigsaw) {
            return Err(Error::input(format!(
                "a jigsaw cannot be made with {} and boxes of {shape}",
                rule.name()
            )));
        }
        let found =
            RuleSolver::new(shape, rules, &self.alone).solutions(&empty, 1, QUICK_PROOF, &self.alone.start());
        match found {
            Ok(Some(solutions)) if solutions.is_empty() => Err(Error::input(format!(
                "no {side}x{side} grid with boxes of {shape} keeps all these rules"
            ))),
            _ => Ok(()),
        }
    }

    fn check_pattern(&self, pattern: &Grid) -> Result<()> {
        let (shape, count) = (self.recipe.shape, pattern.clues());
        let side = shape.side();
        if pattern.shape.side() != side {
            let its = pattern.shape.side();
            return Err(Error::input(format!("it is {its}x{its}, and boxes of {shape} make {side}x{side}")));
        } else if self.recipe.clues.as_ref().is_some_and(|wanted| !wanted.contains(&count)) {
            return Err(Error::input(format!("it has {count} clues, which is not the number asked for")));
        }
        for (lines, together) in [("rows", shape.box_rows()), ("columns", shape.box_columns())] {
            let cell = |line, at| if lines == "rows" { Cell::new(line, at) } else { Cell::new(at, line) };
            let is_blank = |&line: &usize| (0..side).all(|at| pattern.get(cell(line, at)).is_none());
            let blank = Vec::from_iter((0..side).filter(is_blank));
            let two = blank.windows(2).find(|two| two[0] / together == two[1] / together);
            if let Some(two) = two.filter(|_| !self.recipe.is_variant()) {
                let [one, other] = [two[0] + 1, two[1] + 1];
                return Err(Error::input(format!(
                    "{lines} {one} and {other} have no clue, so they could change places in any solution"
                )));
            }
        }
        self.recipe.symmetry.check(pattern)
    }

    /// Whether the rater says which clues can go. Otherwise puzzles are made first, and rated afterwards.
    pub(super) fn digs_by_rating(&self) -> bool {
        let Recipe { tenths, shape, clues, pattern, .. } = &self.recipe;
        tenths.is_some() && shape.side() > 9
            || self.below_minimal().is_some() && (clues.is_some() || pattern.is_some())
    }

    /// The highest rating wanted, if no minimal puzzle is that easy.
    pub(super) fn below_minimal(&self) -> Option<u8> {
        self.recipe.tenths.as_ref().map(|tenths| *tenths.end()).filter(|&highest| highest < EASIEST_MINIMAL)
    }

    /// Whether many puzzles are dug in step, on the lanes.
    pub(super) fn digs_in_step(&self) -> bool {
        let recipe = &self.recipe;
        recipe.shape == Shape::CLASSIC
            && recipe.pattern.is_none()
            && !recipe.is_variant()
            && !self.digs_by_rating()
    }

    /// Whether a puzzle with too many clues is worth a search, or the next attempt is likely to do better.
    pub(super) fn searches_for_fewer(&self) -> bool {
        let common = if self.recipe.symmetry == Symmetry::None { 22 } else { 24 };
        self.counts.last().is_some_and(|&most| !self.digs_in_step() || most < common)
    }

    /// The fewest attempts that are worth making together, and the most.
    pub(super) fn attempts_per_job(&self) -> (u64, u64) {
        match self.recipe.shape.side() {
            _ if self.recipe.is_variant() => (1, 1),
            _ if self.searches_for_fewer() || self.recipe.pattern.is_some() => (1, 1),
            _ if self.digs_in_step() => (32, 2048),
            ..=9 => (1, 256),
            _ => (1, 1),
        }
    }

    /// How many attempts in a row may fail: some seconds' worth. A time would differ between machines.
    pub(super) fn patience(&self, made: u64) -> u64 {
        let Recipe { shape, tenths, pattern, .. } = &self.recipe;
        let needs_chains = tenths.as_ref().is_some_and(|tenths| (63..u8::MAX).contains(tenths.end()));
        let is_search = self.searches_for_fewer() || pattern.is_some();
        match shape.side() {
            ..=6 if self.recipe.is_variant() => 2_000,
            7..=9 if self.recipe.is_variant() => 50,
            _ if self.recipe.is_variant() => 20,
            9 if pattern.as_ref().is_some_and(|pattern| pattern.clues() >= 30) => 20_000,
            // A search that fails is long, so only a success shows that many are worth making.
            9 if is_search && made == 0 && tenths.is_none() && self.digs_in_step() => 8,
            9 if is_search => 100,
            9 if !needs_chains && self.counts.is_empty() && self.digs_in_step() => 300_000,
            9 => 50_000,
            ..=6 if !is_search => 20_000,
            ..=8 if !is_search => 5_000,
            ..=6 => 2_000,
            7..=12 => 100,
            _ => 20,
        }
    }

    /// Why there is no more after `made` puzzles.
    pub(super) fn failure(&self, made: u64) -> Error {
        let (Recipe { shape, tenths, clues, pattern, .. }, tries) = (&self.recipe, self.patience(made));
        let further = if made == 0 { "no".into() } else { format!("after {made}, no further") };
        let demands = [
            (tenths.is_some(), " of this difficulty"),
            (self.recipe.is_variant(), " with these rules"),
            (pattern.is_some(), " in this pattern"),
            (clues.is_some() && pattern.is_none(), " of this many clues"),
        ];
        let kind: String = demands.iter().filter(|(is_made, _)| *is_made).map(|(_, words)| *words).collect();
        let why = match kind.is_empty() {
            true => " that was not a repeat",
            false => "; such puzzles are very rare or do not exist",
        };
        let side = shape.side();
        Error::input(format!("{further} {side}x{side} puzzle{kind} was found in {tries} attempts{why}"))
    }
}
