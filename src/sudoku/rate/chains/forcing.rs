//! Forcing chains: an assumption that contradicts itself is false, and what follows from every one of
//! some cases that cover all possibilities is true.

use super::trace::{Rules, Statement, Trace, Tracer};
use super::{Choice, length_tenths};
use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::Candidate;
use crate::sudoku::rate::sets::Bits;
use crate::sudoku::rate::size::Size;
use crate::sudoku::rate::step::{Effect, Reason, Step};
use crate::sudoku::rate::words::Words;

/// A contradiction within one digit.
pub(crate) fn nishio<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    let (proof, statements) = shortest(board, Rules::OneDigit)?;
    Some(proof.step(Rules::OneDigit, 75 + length_tenths(statements), "Nishio"))
}

/// One plain chain from each digit of a cell, or from each place of a digit in a unit.
pub(crate) fn cell_or_unit<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    let (proof, statements) = shortest(board, Rules::Static)?;
    let name = match proof {
        Proof::EachOption(Choice::Cell(_), _) => "cell forcing chains",
        _ => "unit forcing chains",
    };
    Some(proof.step(Rules::Static, 80 + length_tenths(statements), name))
}

/// Any proof whose chains remember what they have ruled out.
pub(crate) fn dynamic<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    let (proof, statements) = shortest(board, Rules::Dynamic)?;
    Some(proof.step(Rules::Dynamic, 85 + length_tenths(statements), "dynamic forcing chains"))
}

/// Why the statement that it holds is right.
#[derive(Clone, Copy)]
enum Proof {
    /// Its opposite contradicts itself.
    Contradiction(Statement),
    /// It follows whether this candidate is true or false.
    EitherWay(Candidate, Statement),
    /// It follows from each option of this choice.
    EachOption(Choice, Statement),
}

/// The proof with the fewest statements so far.
struct Best {
    proof: Option<Proof>,
    statements: usize,
    /// Working memory: for each candidate, a sum over the cases.
    sums: Vec<u16>,
}

fn shortest<S: Size>(board: &Board<S>, rules: Rules) -> Option<(Proof, usize)> {
    let mut tracer = Tracer::new(board, rules);
    let mut best = Best { proof: None, statements: usize::MAX, sums: Candidate::table::<S, u16>() };
    let (mut if_true, mut positions) = (Vec::with_capacity(256), Candidate::table::<S, u16>());
    for at in board.blanks.members() {
        for candidate in Choice::Cell(at as u8).options(board) {
            let choices = Choice::all_of(board.geometry, candidate);
            let trace = tracer.trace(Statement { candidate, holds: true }, best.statements);
            best.try_contradiction(&trace);
            // A false candidate forces nothing unless it has a partner.
            if rules != Rules::Static && choices.iter().any(|choice| choice.open(&board.tally).size() == 2) {
                let if_false = tracer.trace(Statement { candidate, holds: false }, best.statements);
                best.try_contradiction(&if_false);
                if rules == Rules::Dynamic && board.marks(at).size() > 2 {
                    best.try_cases([&trace, &if_false].into_iter(), |common| {
                        Proof::EitherWay(candidate, common)
                    });
                }
            }
            if rules == Rules::OneDigit {
                continue;
            }
            positions[candidate.index()] = if_true.len() as u16;
            if_true.push(trace);
            // Once its last option is traced, all of a choice's options are.
            for choice in choices.into_iter().filter(|choice| choice.options(board).last() == Some(candidate))
            {
                let cases =
                    choice.options(board).map(|option| &if_true[usize::from(positions[option.index()])]);
                best.try_cases(cases, |common| Proof::EachOption(choice, common));
            }
        }
    }
    Some((best.proof?, best.statements))
}

impl Best {
    fn offer(&mut self, statements: u16, proof: Proof) {
        if usize::from(statements) < self.statements {
            (self.proof, self.statements) = (Some(proof), statements.into());
        }
    }

    fn try_contradiction<S: Size>(&mut self, trace: &Trace<S>) {
        if let Some(clash) = trace.clash {
            let assumed = trace.facts[0].statement;
            let proof = Proof::Contradiction(Statement { holds: !assumed.holds, ..assumed });
            self.offer(clash.size + trace.about(clash.statement.candidate).size, proof);
        }
    }

    fn try_cases<'a, S: Size>(
        &mut self,
        cases: impl Iterator<Item = &'a Trace<S>> + Clone,
        proof: impl Fn(Statement) -> Proof,
    ) {
        for holds in [true, false] {
            let known = cases.clone().map(|case| case.known[usize::from(holds)]);
            let Some(common) = known.reduce(|a, b| a & b).filter(|common| !common.is_empty()) else {
                continue;
            };
            common.members().for_each(|candidate| self.sums[candidate.index()] = 0);
            for fact in cases.clone().flat_map(|case| &case.facts) {
                let sum = &mut self.sums[fact.statement.candidate.index()];
                *sum = sum.wrapping_add(fact.size);
            }
            for candidate in common.members() {
                self.offer(self.sums[candidate.index()], proof(Statement { candidate, holds }));
            }
        }
    }
}

impl Proof {
    fn step<S: Size>(self, rules: Rules, tenths: usize, name: &'static str) -> Step<S> {
        let (Proof::Contradiction(proved) | Proof::EitherWay(_, proved) | Proof::EachOption(_, proved)) =
            self;
        let effect = match proved.holds {
            true => Effect::Place(proved.candidate),
            false => Effect::Remove([proved.candidate].into_iter().collect()),
        };
        Step::new(tenths, name, effect, move |say| self.explain(say, rules))
    }

    fn explain<S: Size>(self, say: &Words<S>, rules: Rules) -> Reason<S> {
        let mut tracer = Tracer::new(say.board, rules);
        let claim = |it: Statement| if it.holds { say.is(it.candidate) } else { say.is_not(it.candidate) };
        let (opening, cases, proved): (String, Vec<Statement>, _) = match self {
            Proof::Contradiction(proved) => {
                let assumed = Statement { holds: !proved.holds, ..proved };
                let trace = tracer.trace(assumed, usize::MAX);
                let clash = trace.clash.expect("the same trace ends in the same clash");
                let disputed = clash.statement.candidate;
                let (pattern, lines) = trace.explain(say, &[clash, trace.about(disputed)]);
                let text = format!(
                    "Suppose that {}, and follow what that forces:\n{lines}Now {} both must be {} and cannot be, \
                     which shows that the supposition was wrong.",
                    claim(assumed),
                    S::cell(disputed.cell()),
                    say.digit(disputed.digit()),
                );
                return (pattern, text);
            }
            Proof::EitherWay(candidate, proved) => {
                let cases = [true, false].map(|holds| Statement { candidate, holds });
                (format!("Either {} or it is not.", say.is(candidate)), cases.into(), proved)
            }
            Proof::EachOption(choice, proved) => {
                let cases = choice.options(say.board).map(|candidate| Statement { candidate, holds: true });
                (options(say, choice), cases.collect(), proved)
            }
        };
        let (mut pattern, mut text) = (S::Cells::NONE, opening + " Follow each case.\n");
        for case in cases {
            let trace = tracer.trace(case, usize::MAX);
            let (cells, lines) = trace.explain(say, &[trace.about(proved.candidate)]);
            pattern |= cells;
            text += &match lines.is_empty() {
                true => format!("If {}, there is nothing to show.\n", claim(case)),
                false => format!("If {}:\n{lines}", claim(case)),
            };
        }
        (pattern, text + "Every case ends the same way.")
    }
}

fn options<S: Size>(say: &Words<S>, choice: Choice) -> String {
    match choice {
        Choice::Cell(at) => {
            format!(
                "Look at {}, which is {}.",
                S::cell(at.into()),
                say.digits(say.board.marks(at.into()), "or")
            )
        }
        Choice::Digit { digit, home } => {
            let places = say.cells(say.board.cells_for(digit.into(), home.into()), "or");
            format!("In {}, the {} can go only in {places}.", say.unit(home.into()), say.digit(digit.into()))
        }
    }
}
