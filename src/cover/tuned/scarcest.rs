//! The least of many changing numbers, as the winner of a tournament.

/// Node `i` holds the least of nodes `2 * i` and `2 * i + 1`, as a number above its place.
#[derive(Clone)]
pub(super) struct Scarcest {
    nodes: Vec<u64>,
    /// How many places have a number.
    pub(super) open: usize,
}

const CLOSED: u64 = u64::MAX;

impl Scarcest {
    pub(super) fn new(places: usize) -> Self {
        Scarcest { nodes: vec![CLOSED; 2 * places.max(1)], open: 0 }
    }

    #[inline]
    pub(super) fn set(&mut self, place: u32, number: Option<u32>) {
        let mut node = self.nodes.len() / 2 + place as usize;
        let mut least = number.map_or(CLOSED, |number| u64::from(number) << 32 | u64::from(place));
        self.open = self.open + usize::from(least != CLOSED) - usize::from(self.nodes[node] != CLOSED);
        while std::mem::replace(&mut self.nodes[node], least) != least && node > 1 {
            (least, node) = (least.min(self.nodes[node ^ 1]), node / 2);
        }
    }

    /// The first place that has the least number.
    pub(super) fn first(&self) -> Option<usize> {
        (self.nodes[1] != CLOSED).then_some(self.nodes[1] as u32 as usize)
    }
}
