//! Rules along a line: diagonals, thermometers, arrows and coloured lines.

use super::marks::{GREY, Layer, WHITE};
use super::{Colour, Mark, Pen, Picture, Point, spanning_tree, touch};
use crate::sudoku::Cell;
use std::cmp::Reverse;

/// The colours are those that setters use. Widths and dashes tell the lines apart in black and white too.
const STYLES: [(&str, Pen); 8] = [
    ("wide purple", Pen::new(0xe2bdf2, 0.4)),
    ("green", Pen::new(0x7fd67f, 0.2)),
    ("thin blue", Pen::new(0x5aa9f0, 0.08)),
    ("wide dashed orange", Pen::new(0xfcc27e, 0.3).dashed(0.17)),
    ("thin dashed red", Pen::new(0xf07878, 0.07).dashed(0.13)),
    ("dashed teal", Pen::new(0x62cfc7, 0.16).dashed(0.09)),
    ("plain grey", Pen::new(0xb4b4b4, 0.13)),
    ("wide yellow", Pen::new(0xf5e36b, 0.5)),
];
const ARROW: Pen = Pen::new(0x777777, 0.05);
const RING: f32 = 0.39;

/// The cells' middles, unless the line would cross a cell that is not on it.
fn path(cells: &[Cell]) -> Option<Vec<Point>> {
    let points = || {
        cells.iter().chain(cells.first().filter(|_| cells.len() == 1)).map(|&cell| Point::of(cell)).collect()
    };
    cells.windows(2).all(|pair| touch(pair[0], pair[1])).then(points)
}

impl Picture {
    fn stroke(&mut self, points: Vec<Point>, pen: Pen) {
        self.add(Layer::Lines(Reverse((100.0 * pen.width) as u8)), Mark::Line { points, pen });
    }

    /// A circle round one cell, or a pill round several.
    fn ring(&mut self, cells: &[Cell], colour: Colour) -> Option<()> {
        for (colour, width) in [(colour, 2.0 * RING + 0.05), (WHITE, 2.0 * RING - 0.05)] {
            let mark = match cells {
                [cell] => Mark::Disc { centre: Point::of(*cell), radius: width / 2.0, fill: colour },
                _ => Mark::Line { points: path(cells)?, pen: Pen::new(colour, width) },
            };
            self.add(Layer::Rings, mark);
        }
        Some(())
    }

    /// The style that has this meaning; or else the first free one from the `usual`.
    fn style(&mut self, usual: usize, meaning: String) -> Option<Pen> {
        let known = self.line_styles.iter().find(|used| used.1 == meaning).map(|used| used.0);
        let is_free = |style: &usize| self.line_styles.iter().all(|used| used.0 != *style);
        let style = known.or_else(|| (usual..STYLES.len()).chain(0..usual).find(is_free))?;
        let (name, pen) = STYLES[style];
        self.say(format!("A {name} line {meaning}."));
        self.line_styles.extend(known.is_none().then_some((style, meaning)));
        Some(pen)
    }

    pub(super) fn line(&mut self, cells: &[Cell], usual: usize, meaning: String) -> Option<()> {
        let (points, pen) = (path(cells)?, self.style(usual, meaning)?);
        self.stroke(points, pen);
        Some(())
    }

    pub(super) fn ringed_line(&mut self, cells: &[Cell], usual: usize, meaning: String) -> Option<()> {
        let (points, pen) = (path(cells)?, self.style(usual, meaning)?);
        self.stroke(points, pen);
        [cells[0], cells[cells.len() - 1]].into_iter().try_for_each(|end| self.ring(&[end], pen.colour))
    }

    /// Its order has no meaning, so it may branch.
    pub(super) fn renban(&mut self, cells: &[Cell]) -> Option<()> {
        let meaning = || "holds consecutive digits, each once, in any order".to_string();
        self.line(cells, 0, meaning()).or_else(|| {
            spanning_tree(cells, touch)?.iter().try_for_each(|link| self.line(link, 0, meaning()))
        })
    }

    pub(super) fn diagonal(&mut self, is_rising: bool) -> Option<()> {
        let side = self.shape.side() as f32;
        let (left, right) = if is_rising { (side, 0.0) } else { (0.0, side) };
        self.stroke(vec![Point(0.0, left), Point(side, right)], Pen::new(0x9db4cc, 0.04));
        self.say("A marked diagonal holds every digit once.")
    }

    pub(super) fn thermometer(&mut self, cells: &[Cell]) -> Option<()> {
        self.stroke(path(cells)?, Pen::new(GREY, 0.28));
        self.add(Layer::Shapes, Mark::Disc { centre: Point::of(cells[0]), radius: RING, fill: GREY });
        self.say("Digits increase along a thermometer, from its bulb.")
    }

    pub(super) fn arrow(&mut self, circle: &[Cell], shaft: &[Cell]) -> Option<()> {
        // A pill is read from the left, or from the top.
        circle.windows(2).all(|pair| pair[0] < pair[1] && pair[0].borders(pair[1])).then_some(())?;
        let beside = circle.iter().find(|cell| cell.borders(shaft[0]));
        let start = *beside.or(circle.iter().find(|&&cell| touch(cell, shaft[0])))?;
        let mut points = path(&[&[start], shaft].concat())?;
        let last = points.len() - 1;
        let way = points[last - 1].towards(points[last]);
        points[last] = points[last] + way * 0.15;
        self.add(Layer::Rings, Mark::barbs(points[last], way, 0.16, ARROW));
        self.stroke(points, ARROW);
        self.ring(circle, ARROW.colour)?;
        self.say(match circle.len() {
            1 => "The digits on an arrow add up to the one in its circle.",
            _ => "The digits on an arrow add up to the number in its pill, read from the left or the top.",
        })
    }
}
