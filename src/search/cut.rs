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
        let mut crown_solutions = u64::from(root.is_solution());
        let mut stats = Stats { nodes: 1, levels: vec![1], ..Stats::default() };
        let (mut walker, mut unopened) = (Walker::new(root, None), VecDeque::from([Vec::new()]));
        for _ in 0..MOST_OPENED {
            watch.check()?;
            let Some(path) = unopened.front().filter(|path| path.len() < DEEPEST).cloned() else { break };
            walker.enter(&Span::below(&path)).expect(super::UNSTEADY);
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
        Ok(Cut { crown_solutions, crown_stats: stats, spans })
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
