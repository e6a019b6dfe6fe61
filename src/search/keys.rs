//! Repeated states: a subtree is walked once, and afterwards looked up by its root's key.
//!
//! [`Recall`] stands between the walk and its visitor. It keeps running totals of solutions and nodes; a
//! subtree's own are what the totals gained between its `Choose` and its `Undo`.

use super::table::{Subtree, Table};
use super::walk::{Event, Flow, Visitor};
use super::{Keyed, Problem, Search};
use crate::base::natural::Natural;
use crate::base::outcome::Stats;
use dashu_int::UBig;
use std::hash::Hash;
use std::sync::Arc;

/// Marks a [`Search`] that is [`keyed`](Search::keyed).
#[derive(Clone, Copy, Debug)]
pub struct Keys {
    pub(crate) bytes: u64,
}

impl Keys {
    pub(crate) const USUAL: Keys = Keys { bytes: 1 << 30 };
}

impl<P: Keyed> Search<P> {
    /// Uses the problem's keys. A count then walks the subtree of each key once, and is a [`Natural`] of any
    /// size. The searches for solutions skip the keys under which there is none.
    pub fn keyed(self) -> Search<P, Keys> {
        Search { problem: self.problem, options: self.options, keys: Keys::USUAL }
    }
}

impl<P> Search<P, Keys> {
    /// Lets the table of keys take about this many bytes, not 1 GiB. When it is full it forgets the keys that
    /// have lain idle, so the search slows and stays right.
    pub fn memory(self, bytes: u64) -> Self {
        Search { keys: Keys { bytes }, ..self }
    }
}

/// Whether a search uses keys: `()` for no, and [`Keys`] for yes. It cannot be named outside the crate.
pub trait Keying<P>: Copy + Sync {
    type Key: Hash + Eq;
    /// What a count is: `u128`, or with keys a [`Natural`].
    type Count;
    /// False lets the compiler leave the keys out altogether.
    const MAY_BE_KEYED: bool;

    fn key(problem: &P) -> Self::Key;
    fn count(count: Natural) -> Self::Count;
    fn table(self) -> Option<Table<Self::Key>>;
}

impl<P> Keying<P> for () {
    type Key = ();
    type Count = u128;
    const MAY_BE_KEYED: bool = false;

    fn key(_: &P) {}

    fn count(count: Natural) -> u128 {
        count.to_u128().expect("solutions are met one at a time")
    }

    fn table(self) -> Option<Table<()>> {
        None
    }
}

impl<P: Keyed> Keying<P> for Keys {
    type Key = P::Key;
    type Count = Natural;
    const MAY_BE_KEYED: bool = true;

    fn key(problem: &P) -> P::Key {
        problem.key()
    }

    fn count(count: Natural) -> Natural {
        count
    }

    fn table(self) -> Option<Table<P::Key>> {
        Some(Table::new(self.bytes, P::key_bytes))
    }
}

/// For a front end that learns only as it runs whether there are keys.
#[cfg(feature = "python")]
impl<P: Keyed> Keying<P> for Option<Keys> {
    type Key = P::Key;
    type Count = Natural;
    const MAY_BE_KEYED: bool = true;

    fn key(problem: &P) -> P::Key {
        problem.key()
    }

    fn count(count: Natural) -> Natural {
        count
    }

    fn table(self) -> Option<Table<P::Key>> {
        self.and_then(Keying::<P>::table)
    }
}

/// Which subtrees a search can do without.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Skip {
    /// It only counts.
    Known,
    /// It needs to meet each solution.
    Dead,
}

/// One search's table, which its threads share.
pub(super) struct Memory<P, K: Keying<P>> {
    table: Option<Arc<Table<K::Key>>>,
    skip: Skip,
}

impl<P, K: Keying<P>> Memory<P, K> {
    pub(super) fn new(keys: K, skip: Skip) -> Self {
        Memory { table: keys.table().map(Arc::new), skip }
    }

    /// `visitor`, spared the subtrees that this memory knows.
    pub(super) fn before<V>(&self, visitor: V) -> Recall<P, K, V> {
        let (memory, (open, unsure, total, repeats, saved)) =
            (Memory { table: self.table.clone(), skip: self.skip }, Default::default());
        Recall { visitor, memory, open, unsure, total, repeats, saved }
    }
}

pub(super) struct Recall<P, K: Keying<P>, V> {
    pub(super) visitor: V,
    memory: Memory<P, K>,
    /// For each node on the path that is being walked: its key with its hash, and the totals on entering it.
    open: Vec<Option<(u64, K::Key, Subtree)>>,
    /// So many of `open` have had a part left out, and so will not be known.
    unsure: usize,
    total: Subtree,
    repeats: u64,
    saved: UBig,
}

impl<P: Problem, K: Keying<P>, V: Visitor<P>> Recall<P, K, V> {
    #[inline(always)]
    pub(super) fn is_keyed(&self) -> bool {
        K::MAY_BE_KEYED && self.memory.table.is_some()
    }

    /// Forgets the path, when the walk moves to another span.
    pub(super) fn restart(&mut self) {
        self.open.clear();
        self.unsure = 0;
    }

    /// The walk's statistics, with what the keys saved.
    pub(super) fn complete(&self, stats: Stats) -> Stats {
        Stats { repeats: self.repeats, saved: Natural(self.saved.clone()), ..stats }
    }

    fn enter(&mut self, problem: &P) -> Flow {
        let table = self.memory.table.as_ref().expect("a keyed search has a table");
        let key = K::key(problem);
        let hash = table.hash(&key);
        let Some(Subtree { solutions, nodes }) = table.get(hash, &key) else {
            self.open.push(Some((hash, key, self.total.clone())));
            return Flow::Continue;
        };
        self.open.push(None);
        self.repeats += 1;
        self.saved += &nodes;
        self.total.nodes += nodes;
        self.total.solutions += &solutions;
        match self.visitor.visit(Event::Repeat(&Natural(solutions)), problem) {
            Flow::Stop => Flow::Stop,
            _ => Flow::Skip,
        }
    }

    fn leave(&mut self) {
        // A walk that began in the middle of a subtree leaves nodes that it never entered.
        if let Some((hash, key, before)) = self.open.pop().flatten()
            && self.open.len() >= self.unsure
            && (self.memory.skip == Skip::Known || self.total.solutions == before.solutions)
            && let Some(table) = &self.memory.table
        {
            let Subtree { solutions, nodes } = &self.total;
            table.insert(
                hash,
                key,
                Subtree { solutions: solutions - before.solutions, nodes: nodes - before.nodes },
            );
        }
        self.unsure = self.unsure.min(self.open.len());
    }
}

impl<P: Problem, K: Keying<P>, V: Visitor<P>> Visitor<P> for Recall<P, K, V> {
    #[inline(always)]
    fn visit(&mut self, event: Event<'_, P::Choice>, problem: &P) -> Flow {
        if !self.is_keyed() {
            return self.visitor.visit(event, problem);
        }
        let (is_choice, is_solution) = (matches!(event, Event::Choose(_)), matches!(event, Event::Solution));
        match event {
            Event::Choose(_) => self.total.nodes += 1u8,
            Event::Solution => self.total.solutions += 1u8,
            Event::Undo(_) => self.leave(),
            _ => {}
        }
        let flow = self.visitor.visit(event, problem);
        if is_choice && flow == Flow::Continue {
            return self.enter(problem);
        } else if is_choice {
            self.open.push(None);
        }
        if flow == Flow::Skip && (is_choice || is_solution) {
            self.unsure = self.open.len();
        }
        flow
    }

    #[inline(always)]
    fn ends_loop(&mut self, problem: &P, next: &P::Choice) -> bool {
        let ends = self.visitor.ends_loop(problem, next);
        if self.is_keyed() && ends {
            self.unsure = self.open.len();
        }
        ends
    }
}
