//! Everything that follows from one assumption, nearest first, with the reason for each statement.

use super::{Choice, deny, link};
use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::{Candidate, Candidates};
use crate::sudoku::rate::sets::Bits;
use crate::sudoku::rate::size::{Size, Table};
use crate::sudoku::rate::step::Reason;
use crate::sudoku::rate::words::Words;

/// What a trace may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    /// The assumption's digit alone. What is ruled out stays out, so several denials can force a candidate.
    OneDigit,
    /// All digits, but each statement follows from one other.
    Static,
    /// All digits, and what is ruled out stays out.
    Dynamic,
}

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Statement {
    pub(super) candidate: Candidate,
    pub(super) holds: bool,
}

#[derive(Clone, Copy)]
enum Cause {
    Assumed,
    /// This true candidate rules it out.
    Rival(Candidate),
    /// It is the last option here.
    Last(Choice),
}

#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub(super) statement: Statement,
    cause: Cause,
    /// The statements that it rests on, itself included.
    pub(super) size: u16,
}

#[derive(Default)]
pub(super) struct Trace<S: Size> {
    pub(super) facts: Vec<Fact>,
    /// The false candidates, then the true ones.
    pub(super) known: [Candidates<S>; 2],
    /// A fact that contradicts one of `facts`, and so ended the trace.
    pub(super) clash: Option<Fact>,
}

/// A set of facts, by their position in the trace.
type Support<S> = <S as Size>::Flags;

fn no_support<S: Size>() -> Support<S> {
    Table::from_fn(|_| 0)
}

/// Makes traces, and keeps the working memory between them.
pub(super) struct Tracer<'a, S: Size> {
    board: &'a Board<S>,
    rules: Rules,
    /// Each known candidate's position in the trace.
    positions: Vec<u16>,
    /// What the true digit of each cell rests on.
    supports: Vec<Support<S>>,
}

impl<'a, S: Size> Tracer<'a, S> {
    pub(super) fn new(board: &'a Board<S>, rules: Rules) -> Self {
        Tracer {
            board,
            rules,
            positions: Candidate::table::<S, _>(),
            supports: vec![no_support::<S>(); S::SIDE * S::SIDE],
        }
    }

    /// Follows an assumption, at least as far as the facts that rest on fewer than `limit` statements.
    pub(super) fn trace(&mut self, assumption: Statement, limit: usize) -> Trace<S> {
        let mut trace = Trace { facts: Vec::with_capacity(128), ..Trace::default() };
        trace.clash = self.follow(&mut trace, assumption, limit).err();
        trace
    }

    fn follow(&mut self, trace: &mut Trace<S>, assumption: Statement, limit: usize) -> Result<(), Fact> {
        let (board, geometry) = (self.board, self.board.geometry);
        let mut tally = board.tally.clone();
        self.learn(trace, Fact { statement: assumption, cause: Cause::Assumed, size: 1 })?;
        if assumption.holds {
            self.deny_rivals(trace, assumption.candidate, 1, no_support::<S>())?;
        }
        let (mut next, mut worth_following) = (0, trace.facts.len());
        while next < worth_following {
            let Statement { candidate: denied, holds } = trace.facts[next].statement;
            next += 1;
            if holds {
                continue;
            }
            tally.toggle(geometry, denied);
            for &choice in &Choice::all_of(geometry, denied)[usize::from(self.rules == Rules::OneDigit)..] {
                let open = choice.open(&tally);
                if open.is_single() {
                    let forced = choice.candidate(geometry, open.first());
                    if !trace.known[1].has(forced) && self.force(trace, forced, choice)? + 2 < limit {
                        worth_following = trace.facts.len();
                    }
                }
            }
            if self.rules == Rules::Static {
                tally.toggle(geometry, denied);
            }
        }
        Ok(())
    }

    /// Learns that the last option of a choice is true, and returns how many statements that rests on.
    fn force(&mut self, trace: &mut Trace<S>, forced: Candidate, choice: Choice) -> Result<usize, Fact> {
        let mut support = no_support::<S>();
        for denied in choice.options(self.board).filter(|&option| option != forced) {
            let position = usize::from(self.positions[denied.index()]);
            support[position / 64] |= 1 << (position % 64);
            if let Cause::Rival(by) = trace.facts[position].cause {
                let more = &self.supports[by.cell()];
                support = Table::from_fn(|word| support[word] | more[word]);
            }
        }
        let words = &support.as_ref()[..trace.facts.len().div_ceil(64)];
        let size = 1 + words.iter().map(|word| word.count_ones() as u16).sum::<u16>();
        let statement = Statement { candidate: forced, holds: true };
        self.learn(trace, Fact { statement, cause: Cause::Last(choice), size })?;
        self.deny_rivals(trace, forced, size, support)?;
        Ok(size.into())
    }

    /// `by` is the latest fact; it rests on `size` statements, which are itself and `support`.
    fn deny_rivals(
        &mut self,
        trace: &mut Trace<S>,
        by: Candidate,
        size: u16,
        mut support: Support<S>,
    ) -> Result<(), Fact> {
        let (cell, digit, position) = (by.cell(), by.digit(), trace.facts.len() - 1);
        support[position / 64] |= 1 << (position % 64);
        self.supports[cell] = support;
        let denial = |candidate| Fact {
            statement: Statement { candidate, holds: false },
            cause: Cause::Rival(by),
            size: size + 1,
        };
        if self.rules != Rules::OneDigit {
            for other in (self.board.marks(cell) & !(1 << digit)).members() {
                if !trace.known[0][other].has(cell) {
                    self.learn(trace, denial(Candidate::new(cell, other)))?;
                }
            }
        }
        let peers = self.board.geometry.peers[cell] & self.board.candidates[digit] & !trace.known[0][digit];
        peers.members().try_for_each(|peer| self.learn(trace, denial(Candidate::new(peer, digit))))
    }

    fn learn(&mut self, trace: &mut Trace<S>, fact: Fact) -> Result<(), Fact> {
        let Statement { candidate, holds } = fact.statement;
        if trace.known[usize::from(!holds)].has(candidate) {
            return Err(fact);
        }
        trace.known[usize::from(holds)].insert(candidate);
        self.positions[candidate.index()] = trace.facts.len() as u16;
        trace.facts.push(fact);
        Ok(())
    }
}

impl<S: Size> Trace<S> {
    /// What is known about a candidate that the trace has reached.
    pub(super) fn about(&self, candidate: Candidate) -> Fact {
        *self.facts.iter().find(|fact| fact.statement.candidate == candidate).expect("the trace reached it")
    }

    /// The lines that lead from the assumption to these facts, and the cells that they pass through.
    pub(super) fn explain(&self, say: &Words<S>, goals: &[Fact]) -> Reason<S> {
        let premises = |fact: &Fact| match fact.cause {
            Cause::Assumed => Vec::new(),
            Cause::Rival(by) => vec![by],
            Cause::Last(choice) => {
                choice.options(say.board).filter(|&other| other != fact.statement.candidate).collect()
            }
        };
        let denial = |fact: Fact| match fact.cause {
            Cause::Rival(by) => (fact.statement.candidate, Some(by)),
            _ => (fact.statement.candidate, None),
        };
        let (mut needed, mut cells, mut lines) = (Candidates::<S>::default(), S::Cells::NONE, Vec::new());
        for fact in self.facts.iter().chain(&self.clash).rev() {
            let is_goal = goals.iter().any(|goal| goal.statement == fact.statement);
            if is_goal || needed.has(fact.statement.candidate) {
                cells |= Bits::only(fact.statement.candidate.cell());
                premises(fact).into_iter().for_each(|premise| needed.insert(premise));
                match fact.cause {
                    Cause::Last(choice) => {
                        let denials: Vec<_> =
                            premises(fact).into_iter().map(|denied| denial(self.about(denied))).collect();
                        lines.push(link(say, &denials, choice, fact.statement.candidate));
                    }
                    Cause::Rival(_) if is_goal => lines.push(format!("- {}.\n", deny(say, &[denial(*fact)]))),
                    _ => {}
                }
            }
        }
        (cells, lines.into_iter().rev().collect())
    }
}
