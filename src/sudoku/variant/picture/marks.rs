//! The few kinds of mark from which every picture is made.

use crate::sudoku::Cell;
use std::ops::{Add, Mul, Sub};

/// So far to the right, and so far down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::sudoku) struct Point(pub(in crate::sudoku) f32, pub(in crate::sudoku) f32);

impl Point {
    /// The middle of a cell.
    pub(super) fn of(cell: Cell) -> Point {
        Point(cell.column as f32 + 0.5, cell.row as f32 + 0.5)
    }

    /// A step of length 1 in the direction of `other`.
    pub(super) fn towards(self, other: Point) -> Point {
        let step = other - self;
        step * (1.0 / (step.0 * step.0 + step.1 * step.1).sqrt())
    }

    /// A quarter turn clockwise.
    pub(super) fn turned(self) -> Point {
        Point(-self.1, self.0)
    }

    /// The cell that it lies in, in a grid of this side.
    pub(super) fn cell(self, side: usize) -> Option<Cell> {
        let is_inside = self.0.min(self.1) > 0.0 && self.0.max(self.1) < side as f32;
        is_inside.then(|| Cell::new(self.1 as usize, self.0 as usize))
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Point;

    fn mul(self, factor: f32) -> Point {
        Point(self.0 * factor, self.1 * factor)
    }
}

/// Red, green and blue, as `0xRRGGBB`.
pub(in crate::sudoku) type Colour = u32;

pub(super) const BLACK: Colour = 0x000000;
pub(super) const WHITE: Colour = 0xffffff;
pub(super) const GREY: Colour = 0xcccccc;

#[derive(Clone, Copy, Debug)]
pub(in crate::sudoku) struct Pen {
    pub(in crate::sudoku) colour: Colour,
    pub(in crate::sudoku) width: f32,
    /// The length of its dashes and gaps. Without any, its ends are round.
    pub(in crate::sudoku) dash: Option<f32>,
}

impl Pen {
    pub(super) const fn new(colour: Colour, width: f32) -> Pen {
        Pen { colour, width, dash: None }
    }

    pub(super) const fn dashed(self, dash: f32) -> Pen {
        Pen { dash: Some(dash), ..self }
    }
}

#[derive(Clone, Debug)]
pub(in crate::sudoku) enum Mark {
    /// A line of the grid, whose width suits the medium.
    Ruling {
        from: Point,
        to: Point,
        is_thick: bool,
    },
    Line {
        points: Vec<Point>,
        pen: Pen,
    },
    Block {
        corner: Point,
        size: Point,
        fill: Colour,
    },
    Disc {
        centre: Point,
        radius: f32,
        fill: Colour,
    },
    Text {
        text: String,
        centre: Point,
        size: f32,
        colour: Colour,
    },
}

impl Mark {
    pub(super) fn square(centre: Point, side: f32, fill: Colour) -> Mark {
        Mark::Block { corner: centre - Point(side, side) * 0.5, size: Point(side, side), fill }
    }

    pub(super) fn text(text: impl ToString, centre: Point, size: f32) -> Mark {
        Mark::Text { text: text.to_string(), centre, size, colour: BLACK }
    }

    /// The two barbs of an arrow that points along `way`.
    pub(super) fn barbs(tip: Point, way: Point, length: f32, pen: Pen) -> Mark {
        let (back, across) = (tip - way * length, way.turned() * length);
        Mark::Line { points: vec![back + across, tip, back - across], pen }
    }
}

/// What is drawn over what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Tints,
    Shapes,
    /// The wider ones go first, so that all show where they share a stretch.
    Lines(std::cmp::Reverse<u8>),
    Rings,
    Cages,
    Grid,
    Signs,
}
