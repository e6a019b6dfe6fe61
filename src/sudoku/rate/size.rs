//! The rater is compiled for two sizes, so that a 9x9 does not pay for the wider sets of a 16x16.
//!
//! A smaller grid lies in the top left of its size's square, and leaves some units empty.

use super::geometry::Geometry;
use super::sets::{Bits, Wide};
use crate::sudoku::{Cell, Shape};
use std::fmt::Debug;
use std::ops::{IndexMut, Range};
use std::sync::OnceLock;

/// What a [`Table`] may hold.
pub(crate) trait Item: Copy + Debug + Send + Sync + 'static {}

impl<T: Copy + Debug + Send + Sync + 'static> Item for T {}

/// An array, whose length is left to the size.
pub(crate) trait Table<T>: Item + IndexMut<usize, Output = T> + AsRef<[T]> {
    fn from_fn(item: impl FnMut(usize) -> T) -> Self;
}

impl<T: Item, const LEN: usize> Table<T> for [T; LEN] {
    fn from_fn(item: impl FnMut(usize) -> T) -> Self {
        std::array::from_fn(item)
    }
}

pub(crate) trait Size: Item + Default {
    const SIDE: usize;
    const BOXES: Range<usize> = 0..Self::SIDE;
    const COLUMNS: Range<usize> = Self::SIDE..2 * Self::SIDE;
    const ROWS: Range<usize> = 2 * Self::SIDE..3 * Self::SIDE;
    const LINES: Range<usize> = Self::SIDE..3 * Self::SIDE;
    const UNITS: Range<usize> = 0..3 * Self::SIDE;

    /// A set of cells, each by its [`index`](Self::index).
    type Cells: Bits;
    /// One item for each digit, or for each place in a unit.
    type Each<T: Item>: Table<T>;
    type PerUnit<T: Item>: Table<T>;
    type PerCell<T: Item>: Table<T>;
    /// As many bits as there can be candidates.
    type Flags: Table<u64>;

    fn geometry(shape: Shape) -> &'static Geometry<Self>;

    fn index(cell: Cell) -> usize {
        Self::SIDE * cell.row + cell.column
    }

    fn cell(index: usize) -> Cell {
        Cell::new(index / Self::SIDE, index % Self::SIDE)
    }
}

macro_rules! size {
    ($name:ident, $side:literal, $cells:ty) => {
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct $name;

        impl Size for $name {
            const SIDE: usize = $side;
            type Cells = $cells;
            type Each<T: Item> = [T; $side];
            type PerUnit<T: Item> = [T; 3 * $side];
            type PerCell<T: Item> = [T; $side * $side];
            type Flags = [u64; usize::div_ceil($side * $side * $side, 64)];

            fn geometry(shape: Shape) -> &'static Geometry<Self> {
                type Slot = OnceLock<Box<Geometry<$name>>>;
                static TABLES: [[Slot; 9]; 9] = [const { [const { Slot::new() }; 9] }; 9];
                TABLES[shape.box_rows()][shape.box_columns()].get_or_init(|| Box::new(Geometry::new(shape)))
            }
        }
    };
}

size!(Small, 9, u128);
size!(Large, 16, Wide);
