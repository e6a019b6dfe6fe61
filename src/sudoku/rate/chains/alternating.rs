//! Chains without branches, and the cycles that they close.
//!
//! Two candidates are partners if they are the only options of a choice. A chain starts from a false
//! candidate and goes to its partner (true), a rival of that (false), its partner (true), and so on. So
//! its first or its last candidate is true, and their common rivals are false. A breadth-first search
//! from each start finds the shortest chains.

use super::{Choice, length_tenths, link};
use crate::sudoku::rate::board::Board;
use crate::sudoku::rate::candidates::{Candidate, Candidates};
use crate::sudoku::rate::sets::Bits;
use crate::sudoku::rate::size::Size;
use crate::sudoku::rate::step::{Effect, Reason, Step};
use crate::sudoku::rate::words::{Words, list};

/// Which links a chain may use, and what it is then called and rates before its length is added.
struct Kind {
    in_cells: bool,
    in_units: bool,
    cycle: (usize, &'static str),
    chain: Option<(usize, &'static str)>,
}

const KINDS: [Kind; 3] = [
    Kind { in_cells: false, in_units: true, cycle: (65, "X-cycle"), chain: Some((66, "X-chain")) },
    Kind { in_cells: true, in_units: false, cycle: (65, "XY-cycle"), chain: None },
    Kind {
        in_cells: true,
        in_units: true,
        cycle: (70, "alternating cycle"),
        chain: Some((70, "alternating chain")),
    },
];

/// A false candidate and the partner that it forces.
#[derive(Clone, Copy)]
struct Link {
    denied: Candidate,
    forced: Candidate,
    choice: Choice,
    /// The position in the search of the link before it.
    previous: u16,
    /// The links of the chain, up to and including this one.
    depth: u16,
}

struct Search<'a, S: Size> {
    board: &'a Board<S>,
    /// The best step's rating and statements.
    cost: (usize, usize),
    best: Option<Step<S>>,
    reached: Vec<Link>,
}

/// The lowest-rated chain or cycle, the shorter on a tie.
pub(crate) fn find<S: Size>(board: &Board<S>) -> Option<Step<S>> {
    let mut search = Search { board, cost: (usize::MAX, 0), best: None, reached: Vec::with_capacity(256) };
    for kind in &KINDS {
        if cost(kind.cycle.0, 4) < search.cost {
            let partners = Partners::new(board, kind);
            partners.ends.members().for_each(|start| search.from(start, kind, &partners));
        }
    }
    search.best
}

fn cost(base: usize, statements: usize) -> (usize, usize) {
    (base + length_tenths(statements), statements)
}

struct Partners<S: Size> {
    /// The candidates that have a partner.
    ends: Candidates<S>,
    /// Each end's range of `links`.
    ranges: Vec<(u16, u16)>,
    links: Vec<(Candidate, Choice)>,
}

impl<S: Size> Partners<S> {
    fn new(board: &Board<S>, kind: &Kind) -> Partners<S> {
        let (mut ends, mut ranges) = (Candidates::default(), Candidate::table::<S, _>());
        let mut links = Vec::with_capacity(256);
        let choices = usize::from(!kind.in_cells)..if kind.in_units { 4 } else { 1 };
        board.candidates.members().for_each(|end| {
            let first = links.len() as u16;
            for &choice in &Choice::all_of(board.geometry, end)[choices.clone()] {
                if choice.open(&board.tally).size() == 2 {
                    links.extend(
                        choice.options(board).find(|&other| other != end).map(|other| (other, choice)),
                    );
                    ends.insert(end);
                }
            }
            ranges[end.index()] = (first, links.len() as u16);
        });
        Partners { ends, ranges, links }
    }

    fn of(&self, end: Candidate) -> &[(Candidate, Choice)] {
        let (first, last) = self.ranges[end.index()];
        &self.links[first.into()..last.into()]
    }
}

impl<S: Size> Search<'_, S> {
    fn from(&mut self, start: Candidate, kind: &Kind, partners: &Partners<S>) {
        let board = self.board;
        let (mut unforced, mut undenied) = (partners.ends, partners.ends);
        let mut deny = |reached: &mut Vec<Link>, denied, previous, depth| {
            for &(forced, choice) in partners.of(denied) {
                if unforced.take(forced) {
                    reached.push(Link { denied, forced, choice, previous, depth });
                }
            }
        };
        self.reached.clear();
        undenied.take(start);
        deny(&mut self.reached, start, 0, 1);
        let mut at = 0;
        while let Some(&Link { forced, depth, .. }) = self.reached.get(at) {
            if depth > 1 {
                self.conclude(start, at, kind);
            }
            if cost(kind.cycle.0, 2 * usize::from(depth) + 2) < self.cost {
                let (cell, digit) = (forced.cell(), forced.digit());
                let seen = board.geometry.peers[cell] & undenied[digit];
                undenied[digit] &= !seen;
                for peer in seen.members() {
                    deny(&mut self.reached, Candidate::new(peer, digit), at as u16, depth + 1);
                }
                if kind.in_cells && kind.in_units {
                    for other in (board.marks(cell) & !(1 << digit)).members() {
                        if undenied.take(Candidate::new(cell, other)) {
                            deny(&mut self.reached, Candidate::new(cell, other), at as u16, depth + 1);
                        }
                    }
                }
            }
            at += 1;
        }
    }

    /// Keeps the chain that ends with the link at this position, if it removes something and is the best.
    fn conclude(&mut self, start: Candidate, at: usize, kind: &Kind) {
        let board = self.board;
        let Link { forced: end, depth, .. } = self.reached[at];
        let (near, statements) = (board.geometry.peers[start.cell()], 2 * usize::from(depth));
        let (sees, same_digit) = (near.has(end.cell()), start.digit() == end.digit());
        if sees && same_digit && cost(kind.cycle.0, statements) < self.cost {
            let links = self.chain_to(at);
            if let Some(effect) = Effect::remove(board, between_sides(board, &links)) {
                self.cost = cost(kind.cycle.0, statements);
                self.best =
                    Some(Step::new(self.cost.0, kind.cycle.1, effect, move |say| explain_cycle(say, &links)));
            }
        }
        let has_common_rival = match same_digit {
            true => (near & board.geometry.peers[end.cell()]).meets(board.candidates[end.digit()]),
            false if sees => {
                board.marks(start.cell()).has(end.digit()) || board.marks(end.cell()).has(start.digit())
            }
            false => start.cell() == end.cell() && board.marks(end.cell()).size() > 2,
        };
        // The scale counts the removed candidate too, once as true and once as false.
        if let Some((base, name)) =
            kind.chain.filter(|&(base, _)| has_common_rival && cost(base, statements + 2) < self.cost)
        {
            let (links, effect) =
                (self.chain_to(at), Effect::Remove(board.rivals(start) & board.rivals(end)));
            self.cost = cost(base, statements + 2);
            self.best = Some(Step::new(self.cost.0, name, effect, move |say| explain_chain(say, &links)));
        }
    }

    fn chain_to(&self, at: usize) -> Vec<Link> {
        let before = |link: &Link| (link.depth > 1).then(|| self.reached[usize::from(link.previous)]);
        let mut links: Vec<_> = std::iter::successors(Some(self.reached[at]), before).collect();
        links.reverse();
        links
    }
}

/// In a cycle either all the forced candidates are true or all the denied ones, so a digit is false in a
/// cell outside it that sees that digit on both sides.
fn between_sides<S: Size>(board: &Board<S>, links: &[Link]) -> Candidates<S> {
    let mut sides = [Candidates::<S>::default(); 2];
    for link in links {
        sides[0][link.denied.digit()] |= board.geometry.peers[link.denied.cell()];
        sides[1][link.forced.digit()] |= board.geometry.peers[link.forced.cell()];
    }
    sides[0] & sides[1] & Candidates::block(!0, !cells_of::<S>(links))
}

fn cells_of<S: Size>(links: &[Link]) -> S::Cells {
    Bits::of(links.iter().flat_map(|link| [link.denied.cell(), link.forced.cell()]))
}

fn follow<S: Size>(say: &Words<S>, links: &[Link]) -> String {
    let mut text = format!("Suppose that {}, and follow what that forces:\n", say.is_not(links[0].denied));
    for (at, step) in links.iter().enumerate() {
        let by = at.checked_sub(1).map(|before| links[before].forced);
        text += &link(say, &[(step.denied, by)], step.choice, step.forced);
    }
    text
}

fn explain_chain<S: Size>(say: &Words<S>, links: &[Link]) -> Reason<S> {
    let (start, end) = (say.is(links[0].denied), say.is(links[links.len() - 1].forced));
    let text = format!(
        "{}This shows that {start} or {end}, and a candidate that clashes with both is wrong.",
        follow(say, links)
    );
    (cells_of::<S>(links), text)
}

fn explain_cycle<S: Size>(say: &Words<S>, links: &[Link]) -> Reason<S> {
    let side = |pick: fn(&Link) -> Candidate| list(links.iter().map(|link| say.is(pick(link))), "and");
    let text = format!(
        "{}That last cell sees {}, so the chain is a loop, and can be followed backwards too. Either {}; or else \
         {}. A candidate that clashes with both cases is wrong.",
        follow(say, links),
        S::cell(links[0].denied.cell()),
        side(|link| link.forced),
        side(|link| link.denied),
    );
    (cells_of::<S>(links), text)
}
