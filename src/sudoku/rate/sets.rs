//! Sets of cells and digits, as bits. Inside the rater, digits count from 0.

use super::size::{Item, Table};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// A set of at most 16 things: digits, or places in a unit.
pub(super) type Few = u16;

/// An integer, read as the set of its one bits.
pub(crate) trait Bits:
    Item
    + Default
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const NONE: Self;

    fn only(member: usize) -> Self;
    fn has(self, member: usize) -> bool;
    fn size(self) -> usize;
    fn is_single(self) -> bool;
    /// The lowest member of a set that is not empty.
    fn first(self) -> usize;
    fn without_first(self) -> Self;
    /// The members that are higher than this one.
    fn after(self, member: usize) -> Self;

    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        members.into_iter().fold(Self::NONE, |set, member| set | Self::only(member))
    }

    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn without(self, member: usize) -> Self {
        self & !Self::only(member)
    }

    fn members(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let member = (!self.is_empty()).then(|| self.first())?;
            self = self.without_first();
            Some(member)
        })
    }
}

macro_rules! bits {
    ($type:ty, $size:expr) => {
        impl Bits for $type {
            const NONE: Self = 0;

            fn only(member: usize) -> Self {
                1 << member
            }

            fn has(self, member: usize) -> bool {
                self >> member & 1 != 0
            }

            fn size(self) -> usize {
                $size(self) as usize
            }

            fn is_single(self) -> bool {
                self ^ self.wrapping_sub(1) > self.wrapping_sub(1)
            }

            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            fn after(self, member: usize) -> Self {
                self & !1 << member
            }
        }
    };
}

bits!(u128, u128::count_ones);
bits!(Few, |set| SIZES[usize::from(set)]);

/// Baseline x86-64 has no instruction that counts bits.
static SIZES: [u8; 1 << 16] = {
    let (mut sizes, mut set) = ([0; 1 << 16], 1);
    while set < sizes.len() {
        sizes[set] = set.count_ones() as u8;
        set += 1;
    }
    sizes
};

/// An integer of 256 bits: the low half, then the high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wide(u128, u128);

impl Bits for Wide {
    const NONE: Wide = Wide(0, 0);

    fn only(member: usize) -> Wide {
        if member < 128 { Wide(1 << member, 0) } else { Wide(0, 1 << (member - 128)) }
    }

    fn has(self, member: usize) -> bool {
        if member < 128 { self.0 } else { self.1 }.has(member % 128)
    }

    fn size(self) -> usize {
        self.0.size() + self.1.size()
    }

    fn is_single(self) -> bool {
        !self.is_empty() && self.without_first().is_empty()
    }

    fn first(self) -> usize {
        if self.0 != 0 { self.0.first() } else { 128 + self.1.first() }
    }

    fn without_first(self) -> Wide {
        if self.0 != 0 { Wide(self.0.without_first(), self.1) } else { Wide(0, self.1.without_first()) }
    }

    fn after(self, member: usize) -> Wide {
        if member < 128 { Wide(self.0.after(member), self.1) } else { Wide(0, self.1.after(member - 128)) }
    }
}

macro_rules! by_halves {
    ($operator:ident $operate:ident, $assigner:ident $assign:ident) => {
        impl $operator for Wide {
            type Output = Wide;

            fn $operate(self, other: Wide) -> Wide {
                Wide(self.0.$operate(other.0), self.1.$operate(other.1))
            }
        }

        impl $assigner for Wide {
            fn $assign(&mut self, other: Wide) {
                *self = self.$operate(other);
            }
        }
    };
}

by_halves!(BitAnd bitand, BitAndAssign bitand_assign);
by_halves!(BitOr bitor, BitOrAssign bitor_assign);

impl Not for Wide {
    type Output = Wide;

    fn not(self) -> Wide {
        Wide(!self.0, !self.1)
    }
}

/// Those of the `sets` that pass the test.
pub(super) fn which(sets: &impl Table<Few>, test: impl Fn(Few) -> bool) -> Few {
    (0..sets.as_ref().len()).fold(0, |passed, at| passed | Few::from(test(sets[at])) << at)
}

/// Offers `use_it` each choice of `size` of the `sets` that has only `size` members in all, as (the choice,
/// the members), until it returns something. Subsets and fish are all this one pattern.
pub(super) fn find_tight<T>(
    sets: &impl Table<Few>,
    size: usize,
    mut use_it: impl FnMut(Few, Few) -> Option<T>,
) -> Option<T> {
    fn extend<T>(
        sets: &impl Table<Few>,
        size: usize,
        mut open: Few,
        (chosen, members): (Few, Few),
        use_it: &mut impl FnMut(Few, Few) -> Option<T>,
    ) -> Option<T> {
        while chosen.size() + open.size() >= size {
            let next = open.first();
            open &= open - 1;
            let (chosen, members) = (chosen | 1 << next, members | sets[next]);
            let found = match members.size() <= size {
                true if chosen.size() == size => use_it(chosen, members),
                true => extend(sets, size, open, (chosen, members), use_it),
                false => None,
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }
    extend(sets, size, which(sets, |set| (2..=size).contains(&set.size())), (0, 0), &mut use_it)
}
