//! Looks for two states that have one key and different subtrees.
//!
//! Subtrees are compared by their shapes and where their solutions lie. Neither the order of the choices nor
//! their values matter, so a key may give mirror images one name.

use super::report::describe;
use super::trail::{Inspector, Trail};
use super::{Audit, MistakeKind};
use crate::search::{Keyed, Search};
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};

impl<P: Keyed<Key: Debug, Choice: Debug>, K> Search<P, K> {
    /// Looks for a [wrong key](MistakeKind::WrongKey), in a small instance.
    ///
    /// It walks the whole tree without keys, on the budget of [`audit`](Search::audit), and relies on `undo`.
    pub fn audit_key(self) -> Audit {
        let mut keys = Keys { seen: HashMap::new(), clash: None };
        let mut trail = Trail::walk(self, &mut keys);
        if let Some((key, [one, other])) = keys.clash {
            let (what, here, there) = match one.solutions == other.solutions {
                false => ("solutions", one.solutions, other.solutions),
                true => ("nodes", one.nodes, other.nodes),
            };
            let advice = format!(
                "the key is {key}, as it is at the choices [{}], yet the subtrees differ: this one has {here} \
                 {what} and that one {there}{}. Put into the key all that `choices`, `allows` and `is_solution` \
                 depend on from here on.",
                trail.choices(&other.path).join(", "),
                if here == there { ", in another shape" } else { "" }
            );
            trail.note(MistakeKind::WrongKey, one.path, advice);
        }
        trail.finish()
    }
}

#[derive(Clone)]
struct Subtree {
    path: Vec<usize>,
    solutions: u64,
    nodes: u64,
    /// While it is open, the sum of its children's shapes, which their order does not change.
    shape: u64,
}

struct Keys<Key> {
    /// For each key, the subtree with the shortest path.
    seen: HashMap<Key, Subtree>,
    /// The plainest clash so far, with its key as text.
    clash: Option<(String, [Subtree; 2])>,
}

/// Counts that differ are plainer than shapes that do, and short paths plainer than long ones.
fn obscurity(one: &Subtree, other: &Subtree) -> (bool, usize) {
    (one.solutions == other.solutions, one.path.len() + other.path.len())
}

impl<P: Keyed<Key: Debug>> Inspector<P> for Keys<P::Key> {
    type Summary = (Option<P::Key>, Subtree);

    fn enter(&mut self, state: &P, _: &[usize]) -> Self::Summary {
        let solutions = state.is_solution().into();
        (Some(state.key()), Subtree { path: Vec::new(), solutions, nodes: 1, shape: solutions })
    }

    fn tried(
        &mut self,
        (_, node): &mut Self::Summary,
        _: &P,
        _: &P::Choice,
        _: &[usize],
        child: Option<Self::Summary>,
    ) {
        let Some((_, child)) = child else { return };
        node.solutions += child.solutions;
        node.nodes += child.nodes;
        node.shape = node.shape.wrapping_add(child.shape);
    }

    fn leave(&mut self, (key, node): &mut Self::Summary, path: &[usize]) {
        let mut hasher = DefaultHasher::new();
        node.shape.hash(&mut hasher);
        (node.shape, node.path) = (hasher.finish(), path.into());
        let Some(key) = key.take() else { return };
        if let Some(seen) = self.seen.get(&key) {
            let is_plainer = |(_, [one, other]): &(_, [_; 2])| obscurity(seen, node) < obscurity(one, other);
            if seen.shape != node.shape && self.clash.as_ref().is_none_or(is_plainer) {
                self.clash = Some((describe(&key), [seen.clone(), node.clone()]));
            }
            if seen.path.len() <= path.len() {
                return;
            }
        }
        self.seen.insert(key, node.clone());
    }
}
