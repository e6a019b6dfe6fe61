//! Small signs: on an edge, on a corner, in a cell, and outside the grid.

use super::marks::{BLACK, Layer, WHITE};
use super::{Colour, Mark, Pen, Picture, Point};
use crate::sudoku::{Cell, Rule};

const FINE: Pen = Pen::new(BLACK, 0.03);

impl Picture {
    /// Takes the first of these places that has no sign yet.
    fn take(&mut self, places: impl IntoIterator<Item = Point>) -> Option<Point> {
        let place = places.into_iter().find(|place| !self.signs.contains(place))?;
        self.signs.push(place);
        Some(place)
    }

    fn on_edge(&mut self, [a, b]: [Cell; 2]) -> Option<Point> {
        a.borders(b).then_some(())?;
        let (middle, along) = ((Point::of(a) + Point::of(b)) * 0.5, (Point::of(b) - Point::of(a)).turned());
        self.take([0.0, 0.3125, -0.3125].map(|shift| middle + along * shift))
    }

    fn outlined_disc(&mut self, centre: Point, radius: f32, fill: Colour) {
        self.add(Layer::Signs, Mark::Disc { centre, radius, fill: BLACK });
        self.add(Layer::Signs, Mark::Disc { centre, radius: radius - 0.025, fill });
    }

    fn dot(&mut self, pair: [Cell; 2], number: Option<u8>, [fill, colour]: [Colour; 2]) -> Option<()> {
        let centre = self.on_edge(pair)?;
        self.outlined_disc(centre, if number.is_some() { 0.17 } else { 0.13 }, fill);
        if let Some(text) = number.map(|number| number.to_string()) {
            self.add(Layer::Signs, Mark::Text { text, centre, size: 0.23, colour });
        }
        Some(())
    }

    pub(super) fn white_dot(&mut self, gap: u8, pair: [Cell; 2]) -> Option<()> {
        self.dot(pair, Some(gap).filter(|&gap| gap != 1), [WHITE, BLACK])?;
        self.say(match gap {
            1 => "A white dot joins consecutive digits.",
            _ => "A number in a white dot is the difference of the digits that it joins.",
        })
    }

    pub(super) fn black_dot(&mut self, ratio: u8, pair: [Cell; 2]) -> Option<()> {
        self.dot(pair, Some(ratio).filter(|&ratio| ratio != 2), [BLACK, WHITE])?;
        self.say(match ratio {
            2 => "A black dot joins a digit and its double.",
            _ => "A number in a black dot is the ratio of the digits that it joins.",
        })
    }

    pub(super) fn roman_total(&mut self, numeral: &str, total: u8, pair: [Cell; 2]) -> Option<()> {
        let centre = self.on_edge(pair)?;
        self.add(Layer::Signs, Mark::Disc { centre, radius: 0.17, fill: WHITE });
        self.add(Layer::Signs, Mark::text(numeral, centre, 0.34));
        self.say(format!("Digits joined by {numeral} add up to {total}."))
    }

    pub(super) fn chevron(&mut self, pair @ [greater, less]: [Cell; 2]) -> Option<()> {
        let (centre, way) = (self.on_edge(pair)?, Point::of(less) - Point::of(greater));
        self.add(Layer::Signs, Mark::Disc { centre, radius: 0.16, fill: WHITE });
        self.add(Layer::Signs, Mark::barbs(centre + way * 0.07, way, 0.13, Pen::new(BLACK, 0.04)));
        self.say("A sign such as > points at the smaller digit.")
    }

    pub(super) fn quadruple(&mut self, digits: &[u8], cells: &[Cell]) -> Option<()> {
        let &Cell { row, column } = cells.iter().min()?;
        let is_around = |cell: &Cell| cell.row <= row + 1 && (column..=column + 1).contains(&cell.column);
        (cells.len() == 4 && cells.iter().all(is_around) && digits.len() <= 4).then_some(())?;
        let centre = self.take([Point(column as f32 + 1.0, row as f32 + 1.0)])?;
        self.outlined_disc(centre, 0.3, WHITE);
        let size = if digits.iter().all(|&digit| digit < 10) { 0.24 } else { 0.16 };
        for (at, two) in digits.chunks(2).enumerate() {
            let down = if digits.len() > 2 { 0.22 * at as f32 - 0.11 } else { 0.0 };
            self.add(Layer::Signs, Mark::text(spaced(two), centre + Point(0.0, down), size));
        }
        self.say("The digits in a circle on a corner stand in the four cells round it.")
    }

    pub(super) fn choices(&mut self, cell: Cell, digits: &[u8]) -> Option<()> {
        let (text, centre) = (spaced(digits), self.take([Point::of(cell) + Point(0.0, 0.33)])?);
        let size = (1.9 / text.len() as f32).min(0.22);
        (!digits.is_empty() && size > 0.1).then_some(())?;
        self.add(Layer::Signs, Mark::text(text, centre, size));
        self.say("A cell with small digits holds one of them.")
    }

    /// Marks cells that hold the same digit.
    pub(super) fn letter(&mut self, cells: &[Cell]) -> Option<()> {
        let letter = *b"abcdefghijkmnpqrstuvwxyz".get(self.letters)?;
        self.letters += 1;
        for &cell in cells {
            let centre = self.take([-0.3, 0.3].map(|down| Point::of(cell) + Point(0.33, down)))?;
            self.add(Layer::Signs, Mark::text(char::from(letter), centre, 0.27));
        }
        self.say("Cells with the same letter hold the same digit.")
    }

    /// The nearest free place before a line that starts at `first` and goes on by `step`.
    fn outside(&mut self, first: Cell, step: Point) -> Option<Point> {
        let place = self.take([1.0, 2.0, 3.0].map(|back| Point::of(first) - step * back))?;
        let beyond = (-place.0.min(place.1)).max(place.0.max(place.1) - self.shape.side() as f32);
        self.reach = self.reach.max(beyond + 0.4);
        Some(place)
    }

    pub(super) fn little_killer(&mut self, total: u32, cells: &[Cell]) -> Option<()> {
        let (first, side) = (Point::of(cells[0]), self.shape.side());
        let is_whole = |step: &Point| {
            let cell = |at: f32| (first + *step * at).cell(side);
            cell(-1.0).is_none() && (0..).map_while(|at| cell(at as f32)).eq(cells.iter().copied())
        };
        let step = [Point(1.0, 1.0), Point(-1.0, 1.0), Point(-1.0, -1.0), Point(1.0, -1.0)]
            .into_iter()
            .find(is_whole)?;
        let centre = self.outside(cells[0], step)?;
        let tip = centre + step * 0.43;
        self.add(Layer::Signs, Mark::text(total, centre - step * 0.04, 0.42));
        self.add(Layer::Signs, Mark::Line { points: vec![centre + step * 0.22, tip], pen: FINE });
        self.add(Layer::Signs, Mark::barbs(tip, centre.towards(tip), 0.09, FINE));
        self.say("A number with an arrow is the total of that diagonal, where digits may repeat.")
    }

    /// A clue before a row or a column.
    pub(super) fn outside_clue(&mut self, rule: &Rule, line: &[Cell]) -> Option<()> {
        let centre = self.outside(line[0], Point::of(line[1]) - Point::of(line[0]))?;
        let (number, sentence) = match *rule {
            Rule::Sandwich(total, _) => {
                let side = self.shape.side();
                (
                    total,
                    format!(
                        "A plain number outside is the total of the digits between 1 and {side} in its line."
                    ),
                )
            }
            Rule::XSum(total, _) => {
                self.outlined_disc(centre, 0.37, WHITE);
                let sentence =
                    "A circled number outside is the total of the first X digits, where X is the first.";
                (total, sentence.into())
            }
            Rule::Skyscraper(visible, _) => {
                let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
                let points = corners.map(|(x, y)| centre + Point(x, y) * 0.3).to_vec();
                self.add(Layer::Signs, Mark::Line { points, pen: FINE });
                let sentence =
                    "A boxed number outside counts the digits seen from there; higher ones hide lower.";
                (visible.into(), sentence.into())
            }
            _ => return None,
        };
        self.add(Layer::Signs, Mark::text(number, centre, if number < 100 { 0.44 } else { 0.34 }));
        self.say(sentence)
    }
}

fn spaced(digits: &[u8]) -> String {
    Vec::from_iter(digits.iter().map(u8::to_string)).join(" ")
}
