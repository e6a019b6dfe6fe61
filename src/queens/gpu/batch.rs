//! Counts many units at once. The device sizes every list's buckets, then fills and joins as many
//! lists as fit in its buffer. A job with a list too long for that is split, and goes round again.

use super::device::{Device, Kernel, Store, Task, WORKGROUP, Workspace, failure};
use super::job::{Job, Window};
use super::shelf::Shelf;
use crate::base::error::Result;
use crate::base::options::Watch;
use crate::queens::join::Join;
use std::ops::Range;

/// The longest list. It keeps a workgroup's matches within 32 bits, and an invocation of the join
/// under 40,000 loop iterations, where Mesa's software driver stops at 65,535.
const MOST_LISTED: u64 = 1 << 22;
/// About how many partners an invocation tries when it lists.
const TRIES: usize = 256;
/// A batch is full at this many words of strips or of slots.
const MOST_WORDS: usize = 1 << 19;
/// The words of `Strip` in `list.wgsl`.
const STRIP_WORDS: usize = 24;
/// Building a table of the join costs as much as this many probes.
const TABLE_COST: u64 = 1000;

/// Jobs whose lists are sized together.
#[derive(Default)]
struct Batch {
    entries: Vec<Entry>,
    strips: Vec<u32>,
    listing: Vec<Task>,
    slots: usize,
}

struct Entry {
    job: Job,
    /// Where each list's slots start.
    slots: [usize; 2],
    listing: Range<usize>,
}

/// Jobs whose lists are in the buffer together.
#[derive(Default)]
struct Round {
    jobs: Vec<Job>,
    listing: Vec<Task>,
    joining: Vec<Task>,
    keys: usize,
}

pub(super) struct Batcher<'a> {
    join: &'a Join,
    device: &'a Device,
    workspace: Workspace<'a>,
    shelf: Shelf,
    pub(super) most_listed: u64,
}

impl<'a> Batcher<'a> {
    pub(super) fn new(join: &'a Join, device: &'a Device) -> Self {
        let shelf = Shelf::new(join.n(), device.tuning.buffer_bytes);
        let most_listed = MOST_LISTED.min(most_keys(device) / 2);
        Batcher { join, device, workspace: Workspace::new(device), shelf, most_listed }
    }

    /// The subtotals of all `units`, or `None` if `watch` stopped it.
    pub(super) fn subtotals(&mut self, units: &[u64], watch: &Watch) -> Result<Option<Vec<u128>>> {
        let (n, extra) = (self.join.n(), self.device.tuning.extra);
        let mut waiting = Vec::new();
        for (position, &unit) in units.iter().enumerate() {
            waiting.extend(
                self.join.numbering.terms(unit).into_iter().map(|term| Job::new(n, position, term, extra)),
            );
        }
        let mut sums = vec![0; units.len()];
        while !waiting.is_empty() {
            let batch = self.gather(&mut waiting, watch)?;
            self.count(&batch, &mut waiting, &mut sums, watch)?;
            if watch.check().is_err() {
                return Ok(None);
            }
        }
        Ok(Some(sums.into_iter().map(i128::cast_unsigned).collect()))
    }

    /// Takes waiting jobs until the batch or the shelf is full.
    fn gather(&mut self, waiting: &mut Vec<Job>, watch: &Watch) -> Result<Batch> {
        let (mut batch, mut was_cleared) = (Batch::default(), false);
        while batch.strips.len().max(batch.slots) < MOST_WORDS
            && watch.check().is_ok()
            && let Some(job) = waiting.pop()
        {
            if job.has_too_many_buckets() {
                waiting.extend(job.split(waiting.len() % 2).into_iter().flatten());
            } else if self.shelve(&job, watch) {
                self.enter(job, &mut batch);
            } else {
                waiting.push(job);
                if !batch.entries.is_empty() || watch.check().is_err() {
                    break;
                }
                self.shelf.clear(std::mem::replace(&mut was_cleared, true), &mut self.workspace)?;
            }
        }
        Ok(batch)
    }

    /// Whether the job's four quadrants are on the device now.
    fn shelve(&mut self, job: &Job, watch: &Watch) -> bool {
        job.requests.iter().flat_map(|request| [request.half.left, request.half.right]).all(|columns| {
            self.shelf.get(columns).is_some()
                || (self.join.quadrants.get(columns, watch))
                    .is_ok_and(|quadrant| self.shelf.add(columns, &quadrant, &self.workspace))
        })
    }

    /// Describes the job's strips, and cuts their listing into tasks.
    fn enter(&self, job: Job, batch: &mut Batch) {
        let (n, first_task) = (self.join.n(), batch.listing.len());
        let slots = [batch.slots, batch.slots + job.buckets() + 1];
        batch.slots += 2 * (job.buckets() + 1);
        for (request, slots) in job.requests.into_iter().zip(slots) {
            let is_long_right = request.half.is_right_longer();
            let quadrants = [request.half.left, request.half.right]
                .map(|columns| self.shelf.get(columns).expect("it was just shelved"));
            let [long, short] = if is_long_right { [quadrants[1], quadrants[0]] } else { quadrants };
            let span = WORKGROUP * TRIES.div_ceil(short.index.longest.max(4));
            for strip in request.half.strips(n).into_iter().filter(|strip| strip.queen & request.free == 0) {
                let (number, placements) =
                    ((batch.strips.len() / STRIP_WORDS) as u32, long.index.in_strip(&strip, is_long_right));
                for start in placements.clone().step_by(span) {
                    let (at, len) = (long.placements + start as u32, span.min(placements.end - start));
                    let cost = (len * (1 + short.index.longest) + job.buckets()) as u64;
                    batch.listing.push(Task { words: [number, at, at + len as u32, 0], cost });
                }
                for diagonals in [strip.queen, request.free, request.taken, job.live] {
                    batch.strips.extend([diagonals as u32, (diagonals >> 32) as u32]);
                }
                let [a, b] = job.windows.map(|Window { shift, gap_start, gap_len, field_len }| {
                    [shift, gap_start, gap_len, field_len]
                });
                batch.strips.extend(a.into_iter().zip(b).flat_map(<[u32; 2]>::from));
                batch.strips.extend([is_long_right, request.is_bottom].map(u32::from));
                batch.strips.extend(if is_long_right { [0, strip.lean] } else { [strip.lean, 0] });
                batch.strips.extend([
                    strip.queen_row,
                    ((1 << (n / 2)) - 1) ^ strip.queen_row,
                    short.runs,
                    slots as u32,
                ]);
            }
        }
        batch.entries.push(Entry { job, slots, listing: first_task..batch.listing.len() });
    }

    /// Adds the batch's matches to `sums`, but for the jobs that it splits and puts back.
    fn count(
        &mut self,
        batch: &Batch,
        waiting: &mut Vec<Job>,
        sums: &mut [i128],
        watch: &Watch,
    ) -> Result<()> {
        self.workspace.write(Store::Strips, &batch.strips);
        self.workspace.write(Store::Slots, &vec![0; batch.slots]);
        if batch.entries.is_empty() || self.workspace.run(Kernel::Count, &batch.listing, 0, watch)?.is_none()
        {
            return Ok(());
        }
        let mut slots = self.workspace.read(Store::Slots, batch.slots)?;
        let (capacity, mut round) = (most_keys(self.device), Round::default());
        for entry in &batch.entries {
            let lens = entry.slots.map(|at| {
                slots[at + 1..][..entry.job.buckets()].iter().map(|&size| u64::from(size)).sum::<u64>()
            });
            let longer = usize::from(lens[1] > lens[0]);
            if lens[1 - longer] == 0 {
                continue;
            } else if lens[longer] > self.most_listed {
                let parts = entry
                    .job
                    .split(longer)
                    .ok_or_else(|| failure("the GPU's buffers are too small for this board"))?;
                waiting.extend(parts);
                continue;
            } else if round.keys as u64 + lens[0] + lens[1] > capacity {
                self.join_round(&std::mem::take(&mut round), &slots, sums, watch)?;
            }
            round.listing.extend_from_slice(&batch.listing[entry.listing.clone()]);
            round.add(entry, longer, &mut slots, 1024 / self.device.tuning.groups);
        }
        self.join_round(&round, &slots, sums, watch)
    }

    fn join_round(&mut self, round: &Round, slots: &[u32], sums: &mut [i128], watch: &Watch) -> Result<()> {
        self.workspace.reserve(Store::Keys, round.keys);
        self.workspace.write(Store::Slots, slots);
        if self.workspace.run(Kernel::Fill, &round.listing, 0, watch)?.is_some()
            && let Some(tallies) =
                self.workspace.run(Kernel::Join, &round.joining, 2 * round.jobs.len(), watch)?
        {
            for (job, &[low, high]) in round.jobs.iter().zip(tallies.as_chunks().0) {
                sums[job.unit] += i128::from(job.weight) * (i128::from(high) << 32 | i128::from(low));
            }
        }
        Ok(())
    }
}

/// The lists take a quarter of the largest buffer: that already makes dispatches long.
fn most_keys(device: &Device) -> u64 {
    device.tuning.buffer_bytes / 16
}

impl Round {
    /// Gives the entry's buckets their places, in place of their sizes, and cuts the `tabled` list into blocks.
    /// Filling moves each slot on to its bucket's end, and then the slot before it holds the bucket's start.
    fn add(&mut self, entry: &Entry, tabled: usize, slots: &mut [u32], block_len: u32) {
        let (buckets, probing) = (entry.job.buckets(), entry.slots[1 - tabled]);
        // For each set of bucket bits, how many probes have no other.
        let mut probes = slots[probing + 1..][..buckets].to_vec();
        for bit in 0..buckets.ilog2() {
            for (lacking, having) in probes.chunks_mut(2 << bit).map(|chunk| chunk.split_at_mut(1 << bit)) {
                having.iter_mut().zip(lacking).for_each(|(having, lacking)| *having += *lacking);
            }
        }
        for (side, at) in entry.slots.into_iter().enumerate() {
            slots[at] = self.keys as u32;
            for (bucket, slot) in slots[at + 1..][..buckets].iter_mut().enumerate() {
                let (start, open) = (self.keys as u32, buckets - 1 - bucket);
                let end = start + std::mem::replace(slot, start);
                self.keys = end as usize;
                if side == tabled && probes[open] > 0 {
                    self.joining.extend((start..end).step_by(block_len as usize).map(|start| Task {
                        words: [
                            probing as u32,
                            open as u32,
                            start,
                            (self.jobs.len() as u32) << 9 | block_len.min(end - start),
                        ],
                        cost: TABLE_COST + u64::from(probes[open]) + (16 << open.count_ones()),
                    }));
                }
            }
        }
        self.jobs.push(entry.job);
    }
}
