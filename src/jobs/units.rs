//! A count that is the sum of numbered units, each of which can be counted anywhere, in any order.

use crate::base::error::Result;
use crate::base::options::Watch;

/// A job cut into units. A unit's number and subtotal are stored in checkpoints, so their meaning is fixed.
pub(crate) trait Units: Sync {
    /// How many units there are.
    fn len(&self) -> u64;

    /// The bytes that one counter needs at most, by which the default thread count is capped.
    fn memory_per_counter(&self) -> u64;

    /// A counter for one thread. It keeps its buffers from one unit to the next.
    fn counter(&self) -> Result<Box<dyn Counter + '_>>;
}

pub(crate) trait Counter {
    /// How many units it would like in the next call: 1 on a CPU, a second's worth or so on a GPU.
    fn appetite(&self) -> usize {
        1
    }

    /// The subtotals of `units`, in their order. Once `watch` says stop, those of a prefix of them.
    fn count(&mut self, units: &[u64], watch: &Watch) -> Result<Vec<u128>>;
}
