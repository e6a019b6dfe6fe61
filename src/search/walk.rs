//! The depth-first walk itself: the textbook recursion, turned into a loop that can pause.
//!
//! ```text
//! fn explore(problem):
//!     if problem.is_solution(): report it
//!     for choice in problem.choices():
//!         if problem.allows(choice):      check
//!             problem.choose(choice)      choose
//!             explore(problem)            explore
//!             problem.undo(choice)        undo
//! ```
//!
//! Each pending call of `explore` is a [`Frame`] on the heap, so depth costs no call stack.

use super::Problem;
use crate::base::natural::Natural;
use crate::base::outcome::Stats;
use std::mem;

/// One step of a search, as [`Search::visit`](super::Search::visit) shows it, beside the problem's state.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a, Choice> {
    /// The search begins.
    Root,
    /// This choice has just been made.
    Choose(&'a Choice),
    /// This choice was turned down.
    Reject(&'a Choice),
    /// The state is a solution.
    Solution,
    /// The state is no solution, and no choice from it was allowed.
    DeadEnd,
    /// This choice has just been taken back.
    Undo(&'a Choice),
    /// In a keyed search, the state just chosen has a key that was met before. Its subtree, which holds so many
    /// solutions, is not walked again.
    Repeat(&'a Natural),
}

/// A visitor's answer to an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// Go on.
    Continue,
    /// After `Root` or `Choose`, leave this node untested and unexplored; after `Solution`, do not look
    /// below it. After other events it means `Continue`.
    Skip,
    /// End the search.
    Stop,
}

/// Follows a walk, and steers it.
pub(super) trait Visitor<P: Problem> {
    fn visit(&mut self, event: Event<'_, P::Choice>, problem: &P) -> Flow;

    /// Whether to leave a node's loop before the choice that is `next`.
    #[inline(always)]
    fn ends_loop(&mut self, _: &P, _next: &P::Choice) -> bool {
        false
    }
}

impl<P: Problem, F: FnMut(Event<'_, P::Choice>, &P) -> Flow> Visitor<P> for F {
    #[inline(always)]
    fn visit(&mut self, event: Event<'_, P::Choice>, problem: &P) -> Flow {
        self(event, problem)
    }
}

/// Why [`Walker::walk`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    Finished,
    /// It has tried as many choices as it was given.
    Tired,
    /// The visitor said `Stop`. If that was at a solution, the walk can go on.
    Stopped,
    /// The next node is past `max_nodes`. The walk cannot go on, but its span is right.
    OutOfNodes,
}

/// A node's loop over its choices.
pub(super) struct Cursor<P: Problem> {
    pub(super) rest: <P::Choices as IntoIterator>::IntoIter,
    /// The index of the next choice, counting rejected ones too.
    pub(super) next: usize,
    /// Choices from this index on belong to someone else.
    pub(super) end: usize,
}

impl<P: Problem> Cursor<P> {
    #[inline(always)]
    pub(super) fn new(problem: &P) -> Self {
        Cursor { rest: problem.choices().into_iter(), next: 0, end: usize::MAX }
    }

    /// Passes over at most `tries` rejected choices, and takes out the first allowed one without moving
    /// `next` past it. Nothing changes the problem here, so the compiler keeps what `allows` reads at hand.
    #[inline(always)]
    fn scan(
        &mut self,
        problem: &P,
        tries: u64,
        visitor: &mut impl Visitor<P>,
    ) -> Result<Option<P::Choice>, Pause> {
        let stop = self.end.min(self.next.saturating_add(tries as usize));
        while self.next < stop {
            let Some(choice) = self.rest.next() else { return Ok(None) };
            if visitor.ends_loop(problem, &choice) {
                return Ok(None);
            } else if problem.allows(&choice) {
                return Ok(Some(choice));
            }
            self.next += 1;
            if visitor.visit(Event::Reject(&choice), problem) == Flow::Stop {
                return Err(Pause::Stopped);
            }
        }
        if stop == self.end { Ok(None) } else { Err(Pause::Tired) }
    }
}

/// An ancestor of the current node, and the choice that led down from it.
pub(super) struct Frame<P: Problem> {
    pub(super) cursor: Cursor<P>,
    pub(super) taken: P::Choice,
}

pub(super) enum Position<P: Problem> {
    BeforeRoot,
    /// `barren` holds while the node is no solution and has had no allowed choice.
    At {
        cursor: Cursor<P>,
        barren: bool,
    },
    Finished,
}

pub(super) struct Walker<P: Problem> {
    pub(super) problem: P,
    pub(super) stack: Vec<Frame<P>>,
    pub(super) position: Position<P>,
    /// The walk is finished when the node at this depth is.
    pub(super) floor: usize,
    pub(super) max_nodes: u64,
    pub(super) stats: Stats,
}

impl<P: Problem> Walker<P> {
    pub(super) fn new(problem: P, max_nodes: Option<u64>) -> Self {
        let (position, max_nodes) = (Position::BeforeRoot, max_nodes.unwrap_or(u64::MAX));
        Walker { problem, stack: Vec::new(), position, floor: 0, max_nodes, stats: Stats::default() }
    }

    /// Tries up to `tries` choices, telling `visitor` of each step.
    #[inline(always)]
    pub(super) fn walk(&mut self, tries: u64, visitor: &mut impl Visitor<P>) -> Pause {
        match mem::replace(&mut self.position, Position::Finished) {
            Position::At { cursor, barren } => self.walk_from(cursor, barren, tries, visitor),
            Position::Finished => Pause::Finished,
            Position::BeforeRoot if self.stats.nodes == self.max_nodes => {
                self.position = Position::BeforeRoot;
                Pause::OutOfNodes
            }
            Position::BeforeRoot => {
                self.stats.nodes += 1;
                count_level(&mut self.stats.levels, 0);
                let (flow, solved) = arrive(&self.problem, Event::Root, visitor);
                if flow != Flow::Skip {
                    self.position = Position::At { cursor: Cursor::new(&self.problem), barren: !solved };
                }
                if flow == Flow::Stop { Pause::Stopped } else { Pause::Tired }
            }
        }
    }

    /// The hot loop. The current node's cursor and the counters are locals, to stay in registers.
    #[inline(always)]
    fn walk_from(
        &mut self,
        mut cursor: Cursor<P>,
        mut barren: bool,
        tries: u64,
        visitor: &mut impl Visitor<P>,
    ) -> Pause {
        let Walker { problem, stack, stats, .. } = self;
        let (mut tries_left, mut nodes) = (tries, stats.nodes);
        let pause = loop {
            let first = cursor.next;
            let scanned = cursor.scan(problem, tries_left, visitor);
            tries_left -= (cursor.next - first) as u64;
            let choice = match scanned {
                Ok(Some(choice)) => choice,
                Ok(None) => {
                    if barren && visitor.visit(Event::DeadEnd, problem) == Flow::Stop {
                        break Pause::Stopped;
                    }
                    let Some(parent) = (if stack.len() > self.floor { stack.pop() } else { None }) else {
                        break Pause::Finished;
                    };
                    problem.undo(&parent.taken);
                    (cursor, barren) = (parent.cursor, false);
                    match visitor.visit(Event::Undo(&parent.taken), problem) {
                        Flow::Stop => break Pause::Stopped,
                        _ => continue,
                    }
                }
                Err(pause) => break pause,
            };

            if nodes == self.max_nodes {
                break Pause::OutOfNodes;
            }
            (cursor.next, tries_left, nodes) = (cursor.next + 1, tries_left - 1, nodes + 1);
            count_level(&mut stats.levels, stack.len() + 1);

            problem.choose(&choice);
            let (flow, solved) = arrive(problem, Event::Choose(&choice), visitor);
            if flow == Flow::Skip {
                problem.undo(&choice);
                barren = false;
                match visitor.visit(Event::Undo(&choice), problem) {
                    Flow::Stop => break Pause::Stopped,
                    _ => continue,
                }
            }
            stack.push(Frame { cursor: mem::replace(&mut cursor, Cursor::new(problem)), taken: choice });
            barren = !solved;
            if flow == Flow::Stop {
                break Pause::Stopped;
            }
        };
        stats.rejected += (tries - tries_left) - (nodes - stats.nodes);
        stats.nodes = nodes;
        if pause != Pause::Finished {
            self.position = Position::At { cursor, barren };
        }
        pause
    }
}

/// Announces a node and tests it. Returns the visitor's last word, and whether it is a solution.
#[inline(always)]
fn arrive<P: Problem>(
    problem: &P,
    event: Event<'_, P::Choice>,
    visitor: &mut impl Visitor<P>,
) -> (Flow, bool) {
    match visitor.visit(event, problem) {
        Flow::Continue if problem.is_solution() => (visitor.visit(Event::Solution, problem), true),
        flow => (flow, false),
    }
}

#[inline(always)]
fn count_level(levels: &mut Vec<u64>, depth: usize) {
    #[cold]
    fn deepen(levels: &mut Vec<u64>, depth: usize) {
        levels.resize(depth, 0);
        levels.push(1);
    }
    match levels.get_mut(depth) {
        Some(nodes) => *nodes += 1,
        None => deepen(levels, depth),
    }
}
