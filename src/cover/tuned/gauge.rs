//! Decides at which depths nodes are looked up in the memo.
//!
//! Each depth has an account. A look-up is paid from it, and a hit pays in the work of a subtree at that
//! depth, as measured so far. So look-ups go on for as long as they pay. A small share of all work is paid in
//! too, with which a depth that is out of credit tries again.

/// The cycles of a look-up that misses, with the entry that it leads to.
pub(super) const LOOK_UP_COST: u64 = 700;
/// In look-ups: what a new depth has, up to what the share of all work fills it, and the most that it keeps.
const FIRST_CREDIT: f32 = 128.0;
const TRIAL_CREDIT: f32 = 512.0;
const MOST_CREDIT: f32 = 20_000.0;
const TRIAL_SHARE: f32 = 0.02;
/// Deeper nodes count as this deep.
const DEEPEST: usize = 4095;

#[derive(Clone, Copy, Default)]
struct Depth {
    /// The nodes that branched.
    nodes: u64,
    /// The mean work below one of them, and the credit: both in look-ups.
    subtree: f32,
    credit: f32,
}

#[derive(Default)]
pub(super) struct Gauge {
    depths: Vec<Depth>,
    work: u64,
    reviewed: u64,
}

impl Gauge {
    /// Notes a node that branches, and says whether to look it up.
    #[inline(always)]
    pub(super) fn admits(&mut self, depth: usize) -> bool {
        let depth = depth.min(DEEPEST);
        if depth >= self.depths.len() {
            self.depths.resize(depth + 1, Depth { nodes: 0, subtree: 2.0, credit: FIRST_CREDIT });
        }
        let depth = &mut self.depths[depth];
        depth.nodes += 1;
        let is_admitted = depth.credit >= 1.0;
        if is_admitted {
            depth.credit -= 1.0;
        }
        is_admitted
    }

    pub(super) fn note_hit(&mut self, depth: usize) {
        let depth = &mut self.depths[depth.min(DEEPEST)];
        depth.nodes -= 1;
        depth.credit = (depth.credit + depth.subtree).min(MOST_CREDIT);
    }

    /// Notes a batch's work, apart from its look-ups.
    pub(super) fn note_work(&mut self, work: u64) {
        self.work += work;
        if self.work - self.reviewed >= (self.work / 8).min(1 << 20) + 64 * self.depths.len() as u64 {
            self.review();
        }
    }

    fn review(&mut self) {
        let in_look_ups = |work: u64| work as f32 / LOOK_UP_COST as f32;
        let mut below: u64 = self.depths.iter().map(|depth| depth.nodes).sum();
        let per_node = in_look_ups(self.work) / below.max(1) as f32;
        for depth in &mut self.depths {
            depth.subtree = per_node * below as f32 / depth.nodes.max(1) as f32;
            below -= depth.nodes;
        }
        // The share goes to the depths that lack credit, and at which even a hit is not a loss.
        let is_needy = |depth: &Depth| depth.credit < TRIAL_CREDIT && depth.subtree > 1.0;
        let needy = self.depths.iter().filter(|depth| is_needy(depth)).count();
        let share = TRIAL_SHARE * in_look_ups(self.work - self.reviewed) / needy as f32;
        self.depths.iter_mut().filter(|depth| is_needy(depth)).for_each(|depth| depth.credit += share);
        self.reviewed = self.work;
    }
}
