//! Writes a solution's options in ascending order: those of a node's record, among those taken before its matrix.

use super::node::{Chunk, Record};
use crate::cover::lists::Lists;

pub(super) struct Seating {
    /// For each of the matrix's options, its number in the problem, and how many of `taken` lie below it.
    seats: Vec<(u32, u32)>,
    /// The options that were taken before, by the word of a record that they fall in. Each has the bits below it there.
    taken: Lists<(u32, u64)>,
}

impl Seating {
    /// Both lists are ascending, and `numbers` is not empty.
    pub(super) fn new(numbers: &[u32], taken: &[u32]) -> Seating {
        let below = |sorted: &[u32], number: u32| sorted.partition_point(|&other| other < number);
        let in_word = |&number: &u32| match below(numbers, number).checked_sub(1) {
            Some(last) => (last / 64, (number, u64::MAX >> (63 - last % 64))),
            None => (0, (number, 0)),
        };
        Seating {
            seats: numbers.iter().map(|&number| (number, below(taken, number) as u32)).collect(),
            taken: Lists::grouped(numbers.len().div_ceil(64), taken.iter().map(in_word)),
        }
    }

    /// Adds the solution whose record is `chunks` to `found`, and returns its length.
    #[inline(always)]
    pub(super) fn write(&self, record: Record, chunks: &[Chunk], found: &mut Lists<u32>) -> usize {
        let words = chunks.as_flattened();
        found.push_with(
            #[inline(always)]
            |options| {
                let start = options.len();
                if let Record::List(_) = record {
                    options.extend(
                        words[1..=words[0] as usize].iter().map(|&option| self.seats[option as usize].0),
                    );
                    options.extend(self.taken.flat().iter().map(|&(number, _)| number));
                    options[start..].sort_unstable();
                } else {
                    let marked: u32 = words.iter().map(|word| word.count_ones()).sum();
                    options.resize(start + marked as usize + self.taken.total(), 0);
                    self.write_marked(words, &mut options[start..]);
                }
                options.len() - start
            },
        )
    }

    /// Puts each option straight in its place.
    #[inline(always)]
    fn write_marked(&self, words: &[u64], solution: &mut [u32]) {
        let (mut marked, mut before) = (0, 0);
        for ((seats, taken), &word) in self.seats.chunks(64).zip(self.taken.iter()).zip(words) {
            for &(number, below) in taken {
                solution[before + marked + (word & below).count_ones() as usize] = number;
                before += 1;
            }
            let mut left = word;
            while left != 0 {
                let (number, taken_below) = seats[left.trailing_zeros() as usize];
                solution[marked + taken_below as usize] = number;
                (left, marked) = (left & (left - 1), marked + 1);
            }
        }
    }
}
