//! Sets of cells: boxes and regions, tinted cells, and cages.

use super::marks::{BLACK, GREY, Layer, WHITE};
use super::{Colour, Mark, Pen, Picture, Point, spanning_tree, touch};
use crate::sudoku::variant::check::window;
use crate::sudoku::{Cell, Shape, Variant};

const TINTS: [(&str, Colour); 6] = [
    ("yellow", 0xfff2a8),
    ("blue", 0xc4dffa),
    ("pink", 0xfad0dc),
    ("green", 0xcdebc0),
    ("orange", 0xfcd2a0),
    ("violet", 0xd9c8f2),
];
const WINDOW: Colour = 0xe2e2e2;
const RIGHT: Point = Point(1.0, 0.0);

impl Picture {
    /// Draws the grid's lines. The thick ones go round the boxes; or round the regions, if this returns true.
    pub(super) fn rule_the_grid(&mut self, puzzle: &Variant) -> bool {
        let (shape, side, regions) = (self.shape, self.shape.side(), Vec::from_iter(puzzle.regions()));
        // The cells that all regions but one leave are a region too.
        let is_jigsaw = !shape.has_boxes() && regions.len() + 1 >= side;
        let area = |cell: Cell| match is_jigsaw {
            true => regions.iter().position(|region| region.contains(&cell)),
            false => shape.has_boxes().then(|| shape.box_of(cell)),
        };
        let areas = Vec::from_iter(shape.cells().map(area));
        // The thin lines first, so that none shows across a thick one.
        for (is_thick, is_upright) in [(false, false), (false, true), (true, false), (true, true)] {
            let turn = |line, at| if is_upright { Cell::new(at, line) } else { Cell::new(line, at) };
            let corner = |line, at| Point::of(turn(line, at)) - Point(0.5, 0.5);
            for line in 0..=side {
                let area = |line, at| areas[shape.index(turn(line, at))];
                let is_drawn = |at| !is_thick || line % side == 0 || area(line - 1, at) != area(line, at);
                let places = Vec::from_iter((0..side).filter(|&at| is_drawn(at)));
                for run in places.chunk_by(|a, b| a + 1 == *b) {
                    let (from, to) = (corner(line, run[0]), corner(line, run[0] + run.len()));
                    // The eye cannot guess a region's border, as it can a box's.
                    let mark = match is_thick && is_jigsaw {
                        true => Mark::Line { points: vec![from, to], pen: Pen::new(BLACK, 0.095) },
                        false => Mark::Ruling { from, to, is_thick },
                    };
                    self.add(Layer::Grid, mark);
                }
            }
        }
        if is_jigsaw {
            self.say("Outlined regions take the place of boxes.");
            for region in (0..side).map(Some).chain([None]) {
                let cells = Vec::from_iter(shape.cells().filter(|&cell| areas[shape.index(cell)] == region));
                let is_scattered = !Cell::are_connected(&cells);
                if is_scattered && self.tint_alone(&cells, "are one region").is_none() {
                    self.undrawn.push("jigsaw region".into());
                }
            }
        } else if !shape.has_boxes() {
            self.say("There are no boxes.");
        }
        is_jigsaw
    }

    pub(super) fn windows(&mut self, boxes: Shape) -> Option<()> {
        self.shade(&Vec::from_iter(boxes.cells().filter(|&cell| window(boxes, cell).is_some())), WINDOW)?;
        self.say("Each shaded window holds every digit once.")
    }

    pub(super) fn parity(&mut self, cell: Cell, is_odd: bool) -> Option<()> {
        let centre = Point::of(cell);
        let shape = if is_odd {
            Mark::Disc { centre, radius: 0.36, fill: GREY }
        } else {
            Mark::square(centre, 0.7, GREY)
        };
        self.add(Layer::Shapes, shape);
        self.say(if is_odd { "A digit on a grey disc is odd." } else { "A digit on a grey square is even." })
    }

    pub(super) fn different(&mut self, cells: &[Cell]) -> Option<()> {
        let is_house = cells.len() == self.shape.side();
        let caged = (Cell::are_connected(cells) && !is_house).then(|| self.cage(cells, None, true)).flatten();
        caged.or_else(|| self.tint_alone(cells, "all differ")).or_else(|| self.cage(cells, None, true))
    }

    /// Tints the cells like all others with this meaning.
    pub(super) fn tint(&mut self, cells: &[Cell], meaning: &str) -> Option<()> {
        let is_said =
            |(name, _): &(&str, _)| self.sentences.contains(&format!("The {name} cells {meaning}."));
        match TINTS.into_iter().find(is_said) {
            Some((_, colour)) => self.shade(cells, colour),
            None => self.tint_alone(cells, meaning),
        }
    }

    fn tint_alone(&mut self, cells: &[Cell], meaning: &str) -> Option<()> {
        let (name, colour) = TINTS.into_iter().find(|tint| self.tints.iter().all(|used| used.1 != tint.1))?;
        self.shade(cells, colour)?;
        self.say(format!("The {name} cells {meaning}."))
    }

    /// A cell's second colour fills its lower half.
    fn shade(&mut self, cells: &[Cell], fill: Colour) -> Option<()> {
        let others = |cell: &Cell| self.tints.iter().filter(|used| used.0 == *cell && used.1 != fill).count();
        let depths = Vec::from_iter(cells.iter().map(others));
        depths.iter().all(|&depth| depth < 2).then_some(())?;
        for (&cell, depth) in cells.iter().zip(depths) {
            let covered = Point(0.0, 0.5 * depth as f32);
            let corner = Point::of(cell) - Point(0.5, 0.5) + covered;
            if !self.tints.contains(&(cell, fill)) {
                self.add(Layer::Tints, Mark::Block { corner, size: Point(1.0, 1.0) - covered, fill });
                self.tints.push((cell, fill));
            }
        }
        Some(())
    }

    /// A cage that overlaps another lies further in, and has its total at the bottom right.
    pub(super) fn cage(&mut self, cells: &[Cell], total: Option<i64>, must_differ: bool) -> Option<()> {
        let times_caged = |cell: &Cell| self.caged.iter().filter(|&caged| caged == cell).count();
        let depth = cells.iter().map(times_caged).max().filter(|&depth| depth < 2)?;
        (1..cells.len()).all(|at| !cells[..at].contains(&cells[at])).then_some(())?;
        let links = spanning_tree(cells, touch)?;
        (0..=depth).for_each(|_| self.caged.extend(cells));

        let (inset, colour) = ([0.1, 0.18][depth], if must_differ { BLACK } else { 0x1560d0 });
        for points in self.outlines(cells, inset) {
            self.add(Layer::Cages, Mark::Line { points, pen: Pen::new(colour, 0.022).dashed(0.07) });
        }
        let is_bridged = |[a, b]: &[Cell; 2]| cells.iter().any(|cell| cell.borders(*a) && cell.borders(*b));
        for [a, b] in links.into_iter().filter(|link| !link[0].borders(link[1]) && !is_bridged(link)) {
            let (corner, step) =
                ((Point::of(a) + Point::of(b)) * 0.5, (Point::of(b) - Point::of(a)) * (inset + 0.05));
            self.add(
                Layer::Signs,
                Mark::Line { points: vec![corner - step, corner + step], pen: Pen::new(colour, 0.05) },
            );
            self.say("A stroke across a corner joins two parts of one cage.");
        }
        if let Some(text) = total.map(|total| total.to_string()) {
            let size = Point(0.166 * text.len() as f32 + 0.05, 0.27);
            let centre = match depth {
                0 => Point::of(*cells.iter().min()?) - Point(0.45, 0.45) + size * 0.5,
                _ => Point::of(*cells.iter().max()?) + Point(0.38, 0.38) - size * 0.5,
            };
            let fill = self.tints.iter().find(|tint| Some(tint.0) == centre.cell(self.shape.side()));
            let fill = fill.map_or(WHITE, |tint| tint.1);
            self.add(Layer::Signs, Mark::Block { corner: centre - size * 0.5, size, fill });
            self.add(Layer::Signs, Mark::Text { text, centre, size: 0.29, colour });
        }
        self.say(match must_differ {
            true => "A cage's digits differ, and add up to its number.",
            false => "In a blue cage, digits add up to its number but may repeat.",
        })
    }

    /// The loops that run along the cells' border, so far inside it.
    fn outlines(&self, cells: &[Cell], inset: f32) -> Vec<Vec<Point>> {
        let has = |at: Point| at.cell(self.shape.side()).is_some_and(|cell| cells.contains(&cell));
        let mut tops =
            Vec::from_iter(cells.iter().map(|&cell| Point::of(cell)).filter(|&at| !has(at - RIGHT.turned())));
        let mut loops = Vec::new();
        while let Some(&start) = tops.first() {
            // The walk keeps the outside on its left.
            let (mut at, mut ahead, mut points) = (start, RIGHT, Vec::new());
            while points.is_empty() || (at, ahead) != (start, RIGHT) {
                tops.retain(|&top| (top, RIGHT) != (at, ahead));
                let left = ahead.turned() * -1.0;
                if !has(at + ahead) {
                    points.push(at + (ahead + left) * (0.5 - inset));
                    ahead = ahead.turned();
                } else if has(at + ahead + left) {
                    points.push(at + ahead * (0.5 + inset) + left * (0.5 - inset));
                    (at, ahead) = (at + ahead + left, left);
                } else {
                    at = at + ahead;
                }
            }
            points.push(points[0]);
            loops.push(points);
        }
        loops
    }
}
