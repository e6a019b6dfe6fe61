//! A node as it waits: a tag, its flags, and in a listing the options that led to it.

use super::matrix::Matrix;
use std::ops::Range;

pub(super) const WORDS: usize = 4;
/// Nodes are copied and changed a chunk at a time.
pub(super) type Chunk = [u64; WORDS];

#[inline(always)]
pub(super) fn set(chunks: &mut [Chunk], bit: u32) {
    chunks.as_flattened_mut()[bit as usize / 64] |= 1 << (bit % 64);
}

pub(super) fn set_all(chunks: &mut [Chunk], mut bits: Range<u32>) {
    while !bits.is_empty() {
        let len = (64 - bits.start % 64).min(bits.end - bits.start);
        chunks.as_flattened_mut()[bits.start as usize / 64] |= u64::MAX >> (64 - len) << (bits.start % 64);
        bits.start += len;
    }
}

/// A node's first word.
#[derive(Clone, Copy)]
pub(super) struct Tag(pub(super) u64);

impl Tag {
    pub(super) const MOST_SLOTS: usize = 1 << 24;

    /// Which of its stack's slots takes its solutions.
    #[inline(always)]
    pub(super) fn slot(self) -> usize {
        self.0 as usize & 0xff_ffff
    }

    /// How many times the search has branched above it.
    #[inline(always)]
    pub(super) fn depth(self) -> usize {
        (self.0 >> 24) as usize & 0xffff
    }

    /// Its share of the whole search, if every branch were as large as its siblings.
    #[inline(always)]
    pub(super) fn share(self) -> f32 {
        f32::from_bits((self.0 >> 40 << 8) as u32)
    }

    #[inline(always)]
    pub(super) fn new(slot: usize, depth: usize, share: f32) -> Tag {
        Tag(slot as u64 | (depth.min(0xffff) as u64) << 24 | u64::from(share.to_bits() >> 8) << 40)
    }

    pub(super) fn in_slot(self, slot: usize) -> Tag {
        Tag::new(slot, self.depth(), self.share())
    }

    #[inline(always)]
    pub(super) fn of_child(self, children: u32) -> Tag {
        // Shares that are too small to matter stay clear of the slow subnormal numbers.
        let share = (self.0 >> 40 << 8) as u32;
        let share = f32::from_bits(share.max(1e-25f32.to_bits())) / children as f32;
        let is_deeper = children > 1 && self.depth() < 0xffff;
        Tag((self.0 & 0xff_ffff_ffff)
            + (u64::from(is_deeper) << 24)
            + (u64::from(share.to_bits() >> 8) << 40))
    }
}

/// How a node remembers the options that led to it, after its flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Record {
    Nothing,
    /// A bit for each of this many options. They come out in order, and so quickly.
    Bits(usize),
    /// A length, and then up to this many options: for few out of very many.
    List(usize),
}

impl Record {
    pub(super) fn new(is_needed: bool, options: usize, depth: usize) -> Record {
        match is_needed {
            false => Record::Nothing,
            true if options <= 64 * (depth + 1) => Record::Bits(options),
            true => Record::List(depth),
        }
    }

    pub(super) fn chunks(self) -> usize {
        match self {
            Record::Nothing => 0,
            Record::Bits(options) => options.div_ceil(64 * WORDS),
            Record::List(depth) => (depth + 1).div_ceil(WORDS),
        }
    }

    #[inline(always)]
    fn note(self, chunks: &mut [Chunk], option: usize) {
        match self {
            Record::Nothing => {}
            Record::Bits(_) => set(chunks, option as u32),
            Record::List(_) => {
                let words = chunks.as_flattened_mut();
                words[0] += 1;
                words[words[0] as usize] = option as u64;
            }
        }
    }
}

/// What it takes to make a node's children, few enough to stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub(super) width: usize,
    pub(super) stride: usize,
    pub(super) record: Record,
    take_masks: &'a [Chunk],
    flag_mask: &'a [Chunk],
}

impl Matrix {
    /// If `IS_SMALL`, the sizes are constants.
    #[inline(always)]
    pub(super) fn shape<const IS_SMALL: bool>(&self) -> Shape<'_> {
        let Matrix { width, stride, record, take_masks, flag_mask, .. } = self;
        let (width, stride, record) =
            if IS_SMALL { (1, 1, Record::Nothing) } else { (*width, *stride, *record) };
        Shape { width, stride, record, take_masks, flag_mask }
    }
}

impl Shape<'_> {
    #[inline(always)]
    pub(super) fn write_child(self, parent: &[Chunk], option: usize, child: &mut [Chunk]) {
        let ((flags, record), (before, earlier)) =
            (child.split_at_mut(self.width), parent.split_at(self.width));
        for ((flags, before), (take, is_flag)) in flags.iter_mut().zip(before).zip(self.masks(option)) {
            *flags = taken(before, take, is_flag);
        }
        record.copy_from_slice(earlier);
        self.record.note(record, option);
    }

    #[inline(always)]
    fn masks(&self, option: usize) -> impl Iterator<Item = (&Chunk, &Chunk)> {
        self.take_masks[option * self.width..][..self.width].iter().zip(&self.flag_mask[..self.width])
    }
}

/// One addition raises the counters and sets the flags that were clear.
#[inline(always)]
fn taken(before: &Chunk, take: &Chunk, is_flag: &Chunk) -> Chunk {
    std::array::from_fn(|word| before[word].wrapping_add(take[word] & !(before[word] & is_flag[word])))
}
