//! Decides at which depths nodes are looked up in the memo.
//!
//! A look-up saves the node's subtree if it hits, so it pays where the hit rate times the work of a subtree
//! is more than its own cost. Both are measured as the search goes.

/// The cycles of a look-up that misses, with the entry that it leads to.
pub(super) const LOOK_UP_COST: u64 = 700;
/// Look-ups go on where they cost no more than this share of the work, so that a rising rate is seen.
const LEAST_RATE: f32 = 0.01;
/// A depth is judged by its own rate once it has had so many look-ups, and by that of the depth above before.
const TRIAL: f32 = 64.0;
/// Deeper nodes count as this deep.
const DEEPEST: usize = 4095;

#[derive(Clone, Copy, Default)]
pub(super) struct Depth {
    pub(super) is_off: bool,
    /// The nodes that branched.
    pub(super) nodes: u64,
    look_ups: f32,
    hits: f32,
}

#[derive(Default)]
pub(super) struct Gauge {
    depths: Vec<Depth>,
    work: u64,
    next_review: u64,
}

impl Gauge {
    #[inline(always)]
    pub(super) fn at(&mut self, depth: usize) -> &mut Depth {
        let depth = depth.min(DEEPEST);
        if depth >= self.depths.len() {
            self.depths.resize(depth + 1, Depth::default());
        }
        &mut self.depths[depth]
    }

    pub(super) fn note_look_up(&mut self, depth: usize, is_hit: bool) {
        let depth = self.at(depth);
        depth.look_ups += 1.0;
        depth.hits += f32::from(is_hit);
        depth.nodes -= u64::from(is_hit);
    }

    /// Notes a batch's work, apart from its look-ups.
    pub(super) fn note_work(&mut self, work: u64) {
        self.work += work;
        if self.work >= self.next_review {
            self.next_review = self.work + (self.work / 8).min(1 << 20) + 64 * self.depths.len() as u64;
            self.review();
        }
    }

    fn review(&mut self) {
        let mut below: u64 = self.depths.iter().map(|depth| depth.nodes).sum();
        let (per_node, mut rate) = (self.work as f32 / below.max(1) as f32, 0.0);
        for depth in &mut self.depths {
            let subtree = per_node * below as f32 / depth.nodes.max(1) as f32;
            below -= depth.nodes;
            rate = (depth.hits + TRIAL * rate) / (depth.look_ups + TRIAL);
            depth.is_off = (rate + LEAST_RATE) * subtree < LOOK_UP_COST as f32;
            // What was seen fades, so that a depth is tried again when the one above looks promising.
            (depth.hits, depth.look_ups) = (0.9 * depth.hits, 0.9 * depth.look_ups);
        }
    }
}
