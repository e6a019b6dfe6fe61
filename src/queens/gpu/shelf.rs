//! The quadrant tables that are on the device. They stay until their buffer is full.

use super::device::{Store, Workspace, failure};
use crate::base::error::Result;
use crate::queens::join::quadrant::Quadrant;
use crate::queens::join::unit::Lines;

/// The buffer starts at this many pairs of words, and grows each time that it is cleared.
const FIRST_CAPACITY: usize = 1 << 16;

/// A quadrant on the device. Places count pairs of words.
pub(super) struct Shelved {
    /// The place of its runs, one for each set of rows, and of its placements.
    pub(super) runs: u32,
    pub(super) placements: u32,
    /// The table without its placements.
    pub(super) index: Quadrant,
}

pub(super) struct Shelf {
    shelved: Vec<Option<Shelved>>,
    len: usize,
    capacity: usize,
    most: usize,
}

impl Shelf {
    pub(super) fn new(n: u32, buffer_bytes: u64) -> Self {
        let shelved = (0..1 << (n / 2)).map(|_| None).collect();
        Shelf { shelved, len: 0, capacity: 0, most: buffer_bytes as usize / 8 }
    }

    pub(super) fn get(&self, columns: Lines) -> Option<&Shelved> {
        self.shelved[columns as usize].as_ref()
    }

    /// Sends a quadrant to the device, or returns false if there is no room.
    pub(super) fn add(&mut self, columns: Lines, quadrant: &Quadrant, workspace: &Workspace) -> bool {
        let Quadrant { starts, words: [first, second], longest } = quadrant;
        let (runs, placements, count) =
            (self.len, self.len + starts.len() - 1, starts[starts.len() - 1] as usize);
        if placements + count > self.capacity {
            return false;
        }
        let bounds = starts.windows(2).map(|run| [run[0], run[1]].map(|bound| bound + placements as u32));
        let pairs = Vec::from_iter(bounds.chain(first.iter().zip(second).take(count).map(|(&a, &b)| [a, b])));
        workspace.write_at(Store::Quadrants, 2 * runs, pairs.as_flattened());
        let index = Quadrant { starts: starts.clone(), words: Default::default(), longest: *longest };
        self.shelved[columns as usize] =
            Some(Shelved { runs: runs as u32, placements: placements as u32, index });
        self.len += pairs.len();
        true
    }

    /// Makes room. It fails if that cannot help, as the largest buffer `was_cleared` for the same job.
    pub(super) fn clear(&mut self, was_cleared: bool, workspace: &mut Workspace) -> Result<()> {
        if was_cleared && self.capacity == self.most {
            let mebibytes = self.most >> 17;
            return Err(failure(format!(
                "this board's tables do not fit in a GPU buffer of {mebibytes} MiB"
            )));
        }
        self.shelved.fill_with(|| None);
        (self.len, self.capacity) = (0, (8 * self.capacity).max(FIRST_CAPACITY).min(self.most));
        workspace.reserve(Store::Quadrants, 2 * self.capacity);
        Ok(())
    }
}
