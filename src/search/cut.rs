//! Cuts a tree into work units. Checkpoints number units by this rule, so it never changes.
//!
//! Nodes are opened breadth first, which replaces a node by its allowed children, until the next one
//! would pass a bound below. The crown is every node met; each unopened node's descendants are one span.

use super::Problem;
use super::span::Span;
use super::walk::Walker;
use crate::base::options::Watch;
use crate::base::outcome::{End, Stats};
use std::collections::VecDeque;

/// With the crown, 16,384 units. A node that offers more choices than this is not opened either.
const MOST_SPANS: usize = 16_383;
const MOST_OPENED: usize = 32_768;
const DEEPEST: usize = 128;

pub(crate) struct Cut {
    pub(crate) crown_solutions: u64,
    pub(crate) crown_stats: Stats,
    pub(crate) spans: Vec<Span>,
}

impl Cut {
    pub(crate) fn new<P: Problem>(root: P, watch: &Watch) -> Result<Cut, End> {
        Cut::if_steady(root, watch).map(|cut| cut.expect(super::UNSTEADY))
    }

    /// `None` if the problem's choices differ between calls.
    pub(crate) fn if_steady<P: Problem>(root: P, watch: &Watch) -> Result<Option<Cut>, End> {
        let mut crown_solutions = u64::from(root.is_solution());
        let mut stats = Stats { nodes: 1, levels: vec![1], ..Stats::default() };
        let (mut walker, mut unopened) = (Walker::new(root, None), VecDeque::from([Vec::new()]));
        for _ in 0..MOST_OPENED {
            watch.check()?;
            let Some(path) = unopened.front().filter(|path| path.len() < DEEPEST).cloned() else { break };
            let Ok(()) = walker.enter(&Span::below(&path)) else { return Ok(None) };
            let problem = &mut walker.problem;
            let offered: Vec<_> = problem.choices().into_iter().take(MOST_SPANS + 1).collect();
            let allowed: Vec<_> =
                offered.iter().enumerate().filter(|(_, choice)| problem.allows(choice)).collect();
            if offered.len() > MOST_SPANS || unopened.len() - 1 + allowed.len() > MOST_SPANS {
                break;
            }

            unopened.pop_front();
            stats.rejected += (offered.len() - allowed.len()) as u64;
            for (index, choice) in allowed {
                problem.choose(choice);
                crown_solutions += u64::from(problem.is_solution());
                problem.undo(choice);
                stats.nodes += 1;
                stats.levels.resize(path.len() + 2, 0);
                stats.levels[path.len() + 1] += 1;
                unopened.push_back([&path[..], &[index]].concat());
            }
        }
        let spans = unopened.iter().map(|path| Span::below(path)).collect();
        Ok(Some(Cut { crown_solutions, crown_stats: stats, spans }))
    }

    /// A checksum of the cut, by which a checkpoint recognises its problem.
    pub(crate) fn checksum(&self) -> u32 {
        let paths =
            self.spans.iter().flat_map(|span| [span.floor].into_iter().chain(span.path.iter().copied()));
        let figures = [self.crown_solutions, self.crown_stats.nodes, self.crown_stats.rejected];
        let numbers = figures.into_iter().chain(paths.map(|number| number as u64));
        crc32fast::hash(&numbers.flat_map(u64::to_le_bytes).collect::<Vec<u8>>())
    }
}

#[cfg(feature = "python")]
impl<P: Problem, K: super::Keying<P>> super::Search<P, K> {
    /// Counts the solutions in each span, on the caller's thread: in a prefix of them, if it ends early.
    /// `None` if a span names a node that the problem does not have.
    pub(crate) fn count_each(self, spans: &[&Span]) -> Option<crate::Outcome<Vec<crate::Natural>>> {
        use super::keys::{Memory, Skip};
        use super::tally::{Idle, Tally};
        let (watch, mut walker) = (self.options.start(), Walker::new(self.problem, self.options.max_nodes));
        let mut recall = Memory::new(self.keys, Skip::Known).before(Tally::new(Idle, self.options.limit));
        let (mut counts, mut end) = (Vec::new(), End::Complete);
        for span in spans {
            recall.restart();
            walker.enter(span).ok()?;
            end = super::pace::run(&mut walker, &mut recall, &watch, |_, _| Err(End::Limit));
            if end != End::Complete {
                break;
            }
            counts.push(recall.visitor.take());
        }
        Some(crate::Outcome::new(counts, end, recall.complete(walker.stats)))
    }
}
