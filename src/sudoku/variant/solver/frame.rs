//! What all puzzles of one shape share: where each cell lies on a board, and its row, column and box.

use super::super::MAX_SIDE;
use super::sets::CellSet;
use crate::sudoku::{Cell, Shape};
use std::sync::OnceLock;

/// The blocks in a board of up to 12x12, and in any other.
pub(super) const SMALL: usize = 9;
pub(super) const LARGE: usize = 16;

pub(super) struct Frame {
    pub(super) blocks: usize,
    /// Whether a board is laid out for `boxes`, and not row by row.
    pub(super) is_boxed: bool,
    /// The place on a board of each cell, row by row.
    pub(super) numbers: Vec<u8>,
    /// The rows, the columns, and the boxes if it has any.
    pub(super) houses: Vec<CellSet>,
    /// By place on a board.
    pub(super) peers: Vec<CellSet>,
}

impl Frame {
    pub(super) fn of(shape: Shape) -> &'static Frame {
        static FRAMES: [[OnceLock<Frame>; MAX_SIDE]; MAX_SIDE / 2] =
            [const { [const { OnceLock::new() }; MAX_SIDE] }; MAX_SIDE / 2];
        FRAMES[shape.box_rows() - 1][shape.box_columns() - 1].get_or_init(|| Frame::new(shape))
    }

    fn new(shape: Shape) -> Frame {
        let (side, tall) = (shape.side(), shape.box_rows());
        let blocks = if shape.area() <= 16 * SMALL { SMALL } else { LARGE };
        let is_boxed = side == blocks && tall * tall == side;
        let number = |Cell { row, column }| match is_boxed {
            true => (16 * (row % tall * tall + column % tall) + row / tall * 4 + column / tall) as u8,
            false => (row * side + column) as u8,
        };
        let units = shape.units().take(if shape.has_boxes() { 3 * side } else { 2 * side });
        let houses: Vec<CellSet> = units.map(|unit| shape.cells_of(unit).map(number).collect()).collect();
        let mut peers = vec![CellSet::default(); 16 * blocks];
        for &house in &houses {
            house.iter().for_each(|cell| peers[usize::from(cell)] |= house & !CellSet::only(cell));
        }
        Frame { blocks, is_boxed, numbers: shape.cells().map(number).collect(), houses, peers }
    }
}
