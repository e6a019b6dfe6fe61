//! The search: decide, follow the consequences, and at a dead end learn a clause and jump back.
//!
//! It runs below a path of assumptions, of which the `k`-th is decision level `k`. What it learns holds
//! for the whole puzzle, so it is kept from one path to the next. Every decision places a digit.

use super::activity::Activity;
use super::clauses::Clauses;
use super::cover::{Cover, Literal};
use super::learn::Lesson;
use super::trail::{Conflict, Reason, Trail};
use crate::base::options::Watch;
use crate::base::outcome::End;

/// Conflicts between two restarts, to be multiplied by the terms of Luby's sequence.
const RESTART_UNIT: u64 = 64;
/// Clauses kept before the first forgetting. Tests forget early, to try it on small puzzles.
const FIRST_ROOM: usize = if cfg!(test) { 4 } else { 2000 };
const MORE_ROOM: usize = if cfg!(test) { 20 } else { 200 };
const MOST_ROOM: usize = 100_000;
const STEPS_BETWEEN_CHECKS: u32 = 256;

pub(super) enum Found {
    /// Every blank is filled.
    Solution,
    /// This many assumptions, from the first, leave no solution.
    Nothing { assumptions: usize },
}

pub(super) struct Solver {
    cover: Cover,
    trail: Trail,
    /// How much of the trail has had its consequences drawn.
    followed: usize,
    clauses: Clauses,
    room: usize,
    lesson: Lesson,
    activity: Activity,
    /// Each cell's candidate in the longest trail without a conflict, which decisions steer back to.
    best: Vec<Option<Literal>>,
    best_len: usize,
    /// No candidate before this one is open.
    first_open: usize,
    steps: u32,
}

impl Solver {
    pub(super) fn new(cover: Cover) -> Solver {
        Solver {
            trail: Trail::new(&cover),
            followed: 0,
            clauses: Clauses::default(),
            room: FIRST_ROOM,
            lesson: Lesson::new(cover.candidates()),
            activity: Activity::new(cover.candidates()),
            best: vec![None; cover.groups() / 4],
            best_len: 0,
            first_open: 0,
            steps: 0,
            cover,
        }
    }

    /// Tries the first blank's least digit first, so the solution found is the least below the path.
    /// `None` after more than `patience` conflicts.
    pub(super) fn search_in_order(
        &mut self,
        path: &[Literal],
        patience: u64,
        watch: &Watch,
    ) -> Result<Option<Found>, End> {
        self.search(path, patience, watch, Solver::first_open)
    }

    /// Decides where the conflicts are, with restarts, until it knows.
    pub(super) fn search_by_activity(&mut self, path: &[Literal], watch: &Watch) -> Result<Found, End> {
        // Knuth's "reluctant doubling" gives Luby's sequence: 1, 1, 2, 1, 1, 2, 4, ...
        let (mut round, mut term) = (1u64, 1);
        loop {
            self.best_len = 0;
            if let Some(found) = self.search(path, term * RESTART_UNIT, watch, Solver::most_active)? {
                self.remember(self.trail.literals.len());
                return Ok(found);
            }
            (round, term) =
                if round & round.wrapping_neg() == term { (round + 1, 1) } else { (round, 2 * term) };
        }
    }

    /// Decides where the conflicts are; `None` after more than `patience` of them.
    pub(super) fn search_briefly(&mut self, patience: u64, watch: &Watch) -> Result<Option<Found>, End> {
        self.search(&[], patience, watch, Solver::most_active)
    }

    fn search(
        &mut self,
        path: &[Literal],
        mut patience: u64,
        watch: &Watch,
        decide: impl Fn(&mut Solver) -> Option<Literal>,
    ) -> Result<Option<Found>, End> {
        self.backtrack(path.len());
        loop {
            if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                watch.check()?;
            }
            self.steps = self.steps.wrapping_add(1);
            let level = self.trail.level();
            if let Err(conflict) = self.propagate() {
                if level == 0 {
                    return Ok(Some(Found::Nothing { assumptions: 0 }));
                }
                self.learn(conflict);
                let Some(left) = patience.checked_sub(1) else { return Ok(None) };
                patience = left;
            } else if self.clauses.len() > self.room {
                self.backtrack(0);
                if level == 0 {
                    self.clauses.forget(&self.cover, &self.trail);
                    self.room = MOST_ROOM.min(self.room + MORE_ROOM);
                }
            } else {
                let Some(next) = path.get(level).copied().or_else(|| decide(self)) else {
                    return Ok(Some(Found::Solution));
                };
                if self.trail.is_false(next) {
                    return Ok(Some(Found::Nothing { assumptions: level + 1 }));
                }
                self.trail.level_starts.push(self.trail.literals.len());
                if self.trail.is_open(next) {
                    self.trail.push(&self.cover, next, Reason::Decision);
                }
            }
        }
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&literal) = self.trail.literals.get(self.followed) {
            self.followed += 1;
            self.trail.follow(&self.cover, literal)?;
            self.clauses.follow(&self.cover, &mut self.trail, !literal)?;
        }
        Ok(())
    }

    fn learn(&mut self, conflict: Conflict) {
        self.remember(self.trail.level_starts[self.trail.level() - 1]);
        let glue =
            self.lesson.draw(conflict, &self.cover, &self.trail, &mut self.clauses, &mut self.activity);
        let second = self.lesson.clause.get(1).map(|literal| self.trail.levels[literal.candidate()]);
        self.backtrack(second.unwrap_or(0) as usize);
        let clause = &self.lesson.clause;
        // The reasons at level 0 are never asked for.
        let reason =
            second.map_or(Reason::Decision, |_| Reason::Clause(self.clauses.add(&self.cover, clause, glue)));
        self.trail.push(&self.cover, clause[0], reason);
    }

    /// Keeps the placements in this much of the trail, unless a longer one was seen since the restart.
    fn remember(&mut self, len: usize) {
        if len > self.best_len {
            self.best_len = len;
            for &literal in self.trail.literals[..len].iter().filter(|literal| literal.is_placed()) {
                self.best[usize::from(self.cover.groups_of[literal.candidate()][0])] = Some(literal);
            }
        }
    }

    pub(super) fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(&self.cover, level, |candidate| {
            self.activity.insert(candidate);
            self.first_open = self.first_open.min(candidate);
        });
        self.followed = self.followed.min(self.trail.literals.len());
    }

    fn first_open(&mut self) -> Option<Literal> {
        let mut later = (self.first_open..self.cover.candidates()).map(Literal::placed);
        let first = later.find(|&literal| self.trail.is_open(literal))?;
        self.first_open = first.candidate();
        Some(first)
    }

    fn most_active(&mut self) -> Option<Literal> {
        if self.trail.literals.len() == self.cover.candidates() {
            return None;
        }
        let candidate = self.activity.heaviest(|candidate| self.trail.is_open(Literal::placed(candidate)))?;
        let best = self.best[usize::from(self.cover.groups_of[candidate][0])];
        best.filter(|&best| self.trail.is_open(best)).or(Some(Literal::placed(candidate)))
    }

    /// The first placement that this many decisions leave open.
    pub(super) fn first_open_after(&mut self, level: usize) -> Option<Literal> {
        self.backtrack(level);
        self.first_open()
    }

    pub(super) fn decisions_after(&self, level: usize) -> impl Iterator<Item = Literal> {
        self.trail.level_starts[level..].iter().map(|&start| self.trail.literals[start])
    }

    /// The cells and digits that nothing has ruled out before the first decision.
    pub(super) fn possibilities(&mut self) -> impl Iterator<Item = (usize, u8)> {
        self.backtrack(0);
        let left = (0..self.cover.candidates()).filter(|&it| !self.trail.is_false(Literal::placed(it)));
        left.map(|candidate| (self.cover.groups_of[candidate][0].into(), self.cover.digits[candidate]))
    }

    /// The cells filled so far, and their digits.
    pub(super) fn placements(&self) -> impl Iterator<Item = (usize, u8)> {
        let placed = self.trail.literals.iter().filter(|literal| literal.is_placed()).map(|l| l.candidate());
        placed.map(|candidate| (self.cover.groups_of[candidate][0].into(), self.cover.digits[candidate]))
    }
}
