//! The grid: a puzzle or a solution.

use super::{Cell, Shape, Symbols};
use crate::base::error::{Error, Result};
use std::fmt;

/// A sudoku grid of any size, with or without blanks: a puzzle or a solution.
///
/// Digits run from 1 to the side, whatever [`Symbols`] they are written in, and 0 is a blank. Its clues
/// may clash: that is a verdict, not an error. `{}` writes it on one line and `{:#}` draws it in a frame.
///
/// ```
/// use turnback::sudoku::{Cell, Grid};
/// let grid = Grid::from_rows([[0, 0, 0, 2], [4, 0, 0, 0], [0, 0, 0, 1], [2, 0, 0, 0]])?;
/// assert_eq!(grid.get(Cell::new(1, 0)), Some(4));
/// assert_eq!(grid.to_string(), "...24......12...");
/// # Ok::<(), turnback::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(super) shape: Shape,
    pub(super) symbols: Symbols,
    /// Row by row.
    pub(super) digits: Vec<u8>,
    /// Pencil marks: the set of digits that each cell may take. `None` if no blank is restricted.
    pub(super) marks: Option<Vec<u32>>,
}

impl Grid {
    /// A grid of blanks.
    pub fn empty(shape: Shape) -> Grid {
        Grid::from_digits(shape, &vec![0; shape.area()])
    }

    /// A grid from its cells, row by row, with 0 for a blank. An error names the cell that is out of range.
    pub fn new<N>(shape: Shape, cells: impl IntoIterator<Item = N>) -> Result<Grid>
    where
        N: TryInto<u8> + Copy + fmt::Display,
    {
        let (side, area) = (shape.side(), shape.area());
        let cells: Vec<N> = cells.into_iter().take(area + 1).collect();
        if cells.len() != area {
            let found = if cells.len() < area { cells.len().to_string() } else { "more".into() };
            return Err(Error::input(format!("a {side}x{side} grid has {area} cells, not {found}")));
        }
        let digit = |(cell, value): (Cell, N)| {
            let digit = value.try_into().ok().filter(|&digit| usize::from(digit) <= side);
            digit.ok_or_else(|| {
                Error::input(format!("{cell} is {value}; allowed are 1-{side}, and 0 for a blank"))
            })
        };
        Ok(Grid::from_digits(shape, &shape.cells().zip(cells).map(digit).collect::<Result<Vec<u8>>>()?))
    }

    /// A grid from its rows, with 0 for a blank, in the usual [shape](Shape::of_side) for their number.
    pub fn from_rows<N, Row>(rows: impl IntoIterator<Item = Row>) -> Result<Grid>
    where
        Row: AsRef<[N]>,
        N: TryInto<u8> + Copy + fmt::Display,
    {
        let rows: Vec<Row> = rows.into_iter().collect();
        let shape = Shape::of_side(rows.len())?;
        if let Some(at) = rows.iter().position(|row| row.as_ref().len() != rows.len()) {
            let cells = rows[at].as_ref().len();
            return Err(Error::input(format!("row {} has {cells} cells, {} expected", at + 1, rows.len())));
        }
        Grid::new(shape, rows.iter().flat_map(|row| row.as_ref().iter().copied()))
    }

    /// A grid from digits that are known to fit the shape.
    pub(crate) fn from_digits(shape: Shape, digits: &[u8]) -> Grid {
        let symbols = Symbols::STANDARD.fit(shape).expect("there are standard symbols for every shape");
        Grid { shape, symbols, digits: digits.to_vec(), marks: None }
    }

    /// A grid from each cell's set of digits. A cell with one digit is a clue.
    pub(crate) fn from_marks(shape: Shape, marks: Vec<u32>) -> Grid {
        let only = |set: &u32| if set.is_power_of_two() { set.ilog2() as u8 + 1 } else { 0 };
        let grid = Grid::from_digits(shape, &marks.iter().map(only).collect::<Vec<_>>());
        let restricts = marks.iter().any(|&set| !set.is_power_of_two() && set != shape.all_digits());
        Grid { marks: restricts.then_some(marks), ..grid }
    }

    /// Other digits in this grid's shape and symbols, without pencil marks: a solution of it, say.
    pub(crate) fn with_digits(&self, digits: &[u8]) -> Grid {
        Grid { shape: self.shape, symbols: self.symbols, digits: digits.to_vec(), marks: None }
    }

    /// The same grid, written in other symbols.
    pub fn with_symbols(self, symbols: Symbols) -> Result<Grid> {
        Ok(Grid { symbols: symbols.fit(self.shape)?, ..self })
    }

    /// The same grid, in which only rows and columns must hold each digit once: the start of a jigsaw.
    #[must_use]
    pub fn without_boxes(self) -> Grid {
        Grid { shape: Shape::without_boxes(self.shape.side()).expect("any grid's side will do"), ..self }
    }

    /// The size of its boxes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How its digits are written: as many symbols as it has digits.
    pub fn symbols(&self) -> Symbols {
        self.symbols
    }

    /// Its digits, row by row, with 0 for a blank.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The digit in a cell; `None` for a blank, or outside the grid.
    pub fn get(&self, cell: Cell) -> Option<u8> {
        let inside = cell.row.max(cell.column) < self.shape.side();
        inside.then(|| self.digits[self.shape.index(cell)]).filter(|&digit| digit != 0)
    }

    /// How many cells are filled.
    pub fn clues(&self) -> usize {
        self.digits.iter().filter(|&&digit| digit != 0).count()
    }

    /// The set of digits that a cell's own clue or pencil marks permit: digit `d` is bit `d - 1`.
    pub(crate) fn permitted(&self, index: usize) -> u32 {
        match (self.digits[index], &self.marks) {
            (0, Some(marks)) => marks[index],
            (0, None) => self.shape.all_digits(),
            (digit, _) => 1 << (digit - 1),
        }
    }

    /// The digits of a 9x9 without pencil marks, which is what the tuned solver takes.
    pub(crate) fn classic(&self) -> Option<&[u8; 81]> {
        self.digits.as_slice().try_into().ok().filter(|_| self.marks.is_none() && self.shape.has_boxes())
    }

    /// A digit as this grid writes it; `.` for 0.
    pub(crate) fn symbol(&self, digit: u8) -> String {
        self.symbols.text(digit)
    }

    /// Appends the grid as one line, without a line end.
    pub(crate) fn write_line(&self, out: &mut Vec<u8>) {
        if self.symbols.is_numbers() {
            out.extend(
                self.digits.iter().map(|&digit| self.symbol(digit)).collect::<Vec<_>>().join(" ").bytes(),
            );
        } else {
            let letters = self.symbols.letters();
            out.extend(
                self.digits.iter().map(|&d| d.checked_sub(1).map_or(b'.', |at| letters[usize::from(at)])),
            );
        }
    }
}

impl Shape {
    /// Draws a word for each cell, in a frame that shows the boxes.
    pub(crate) fn frame(self, words: &[String]) -> String {
        let width = words.iter().map(String::len).max().unwrap_or(0);
        let dashes = "-".repeat(self.box_columns() * (width + 1) + 1);
        let rule = format!("+{dashes}").repeat(self.box_rows()) + "+";
        let band_rows = if self.has_boxes() { self.box_rows() } else { self.side() };
        let mut text = rule.clone();
        for band in words.chunks(self.side() * band_rows) {
            for row in band.chunks(self.side()) {
                text += "\n|";
                for part in row.chunks(self.box_columns()) {
                    text.extend(part.iter().map(|word| format!(" {word:>width$}")));
                    text += " |";
                }
            }
            text = text + "\n" + &rule;
        }
        text
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            let width = if self.symbols.is_numbers() { 2 } else { 1 };
            let words: Vec<_> =
                self.digits.iter().map(|&it| format!("{:>width$}", self.symbol(it))).collect();
            return f.write_str(&self.shape.frame(&words));
        }
        let mut line = Vec::new();
        self.write_line(&mut line);
        f.write_str(&String::from_utf8_lossy(&line))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marks = if self.marks.is_some() { ", with pencil marks" } else { "" };
        write!(f, "Grid({}, {}{marks})", self.shape, self.to_string().as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_name_the_cell_or_the_row() {
        let message = |rows: &[&[i64]]| Grid::from_rows(rows).unwrap_err().to_string();
        let blank: &[i64] = &[0; 4];
        assert!(message(&[blank, &[0, 0, 5, 0], blank, blank]).starts_with("r2c3 is 5; allowed are 1-4"));
        assert!(message(&[blank, blank, blank, &[256, 0, 0, 0]]).starts_with("r4c1 is 256"));
        assert!(message(&[blank, &[0; 3], &[0; 5], blank]).starts_with("row 2 has 3 cells"));
        assert!(Grid::new(Shape::CLASSIC, std::iter::repeat(0)).is_err());
    }

    #[test]
    fn a_drawing_frames_the_boxes() {
        let grid = Grid::from_rows([[0, 0, 0, 2], [4, 0, 0, 0], [0, 0, 0, 1], [2, 0, 0, 0]]).unwrap();
        let grid = grid.with_symbols("WORD".parse().unwrap()).unwrap();
        let rule = "+-----+-----+";
        let lines = [rule, "| . . | . O |", "| D . | . . |", rule, "| . . | . W |", "| O . | . . |", rule];
        assert_eq!(format!("{grid:#}"), lines.join("\n"));
    }
}
