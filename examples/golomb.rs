//! The shortest ruler on which no two pairs of marks are equally far apart, by branch and bound on threads.
//!
//! Run with `cargo run --release --example golomb`.

use std::ops::Range;
use turnback::{Bounded, Problem, Search};

/// Marks are added from left to right.
#[derive(Clone)]
pub(crate) struct Ruler {
    wanted: u32,
    marks: Vec<u32>,
    /// Bit `d` is set if two marks are `d` apart.
    distances: u128,
    /// Bit `d` is set if a mark lies `d` before the last.
    behind: u128,
}

impl Ruler {
    pub(crate) fn new(wanted: u32) -> Self {
        Ruler { wanted, marks: vec![0], distances: 0, behind: 1 }
    }

    fn length(&self) -> u32 {
        self.marks[self.marks.len() - 1]
    }

    fn missing(&self) -> u32 {
        self.wanted - self.marks.len() as u32
    }
}

/// A choice is the gap to the next mark.
impl Problem for Ruler {
    type Choice = u32;
    type Choices = Range<u32>;

    fn choices(&self) -> Range<u32> {
        if self.is_solution() { 0..0 } else { 1..u128::BITS - self.length() }
    }

    fn allows(&self, gap: &u32) -> bool {
        self.behind << gap & self.distances == 0
    }

    fn choose(&mut self, gap: &u32) {
        self.marks.push(self.length() + gap);
        self.distances |= self.behind << gap;
        self.behind = self.behind << gap | 1;
    }

    fn undo(&mut self, gap: &u32) {
        self.marks.pop();
        self.distances ^= self.behind ^ 1;
        self.behind >>= gap;
    }

    fn is_solution(&self) -> bool {
        self.missing() == 0
    }
}

/// Gaps all differ, so this many add up to at least 1 + 2 + ... + `gaps`.
fn least_sum(gaps: u32) -> u32 {
    gaps * (gaps + 1) / 2
}

impl Bounded for Ruler {
    type Cost = u32;

    fn cost(&self) -> u32 {
        self.length()
    }

    fn bound(&self) -> u32 {
        self.length() + least_sum(self.missing())
    }

    /// Later gaps are wider still, so the loop over them ends as soon as one cannot beat the best ruler.
    fn bound_from(&self, gap: &u32) -> Option<u32> {
        Some(self.length() + gap + least_sum(self.missing() - 1))
    }
}

fn main() {
    let search =
        Search::new(Ruler::new(11)).on_improve(|length, ruler| println!("{length}: {:?}", ruler.marks));
    let best = search.par_minimize(|ruler| ruler.marks.clone());
    if let Some((length, marks)) = best.found {
        println!("None is shorter than {length}: {marks:?}. The proof took {} nodes.", best.stats.nodes);
    }
}

#[test]
fn the_rulers_are_the_published_ones_and_the_bounds_pass_the_audit() {
    let best = Search::new(Ruler::new(8)).par_minimize(|ruler| ruler.marks.clone());
    assert_eq!(best.answer(), Some(Some((34, vec![0, 1, 4, 9, 15, 22, 32, 34]))));
    assert_eq!(Search::new(Ruler::new(8)).better_than(34).minimize(|_| ()).answer(), Some(None));
    Search::new(Ruler::new(4)).audit_lower_bound().assert_passed();
}
