//! Sudoku: grids.

use crate::Error;
use crate::sudoku::{self, Layout, Shape, Symbols};
use pyo3::prelude::*;

/// The rows and the columns of a box.
pub(super) type BoxSize = (usize, usize);

#[pyclass(frozen, from_py_object, module = "turnback._native")]
#[derive(Clone)]
pub(super) struct Grid(pub(super) sudoku::Grid);

/// Boxes of one row are none.
pub(super) fn layout(
    size: Option<BoxSize>,
    symbols: Option<&str>,
    blank: Option<char>,
) -> Result<Layout, Error> {
    let shape =
        |(rows, columns)| if rows == 1 { Shape::without_boxes(columns) } else { Shape::new(rows, columns) };
    let layout = Layout { shape: size.map(shape).transpose()?, blank, ..Layout::new() };
    Ok(symbols.map(str::parse).transpose()?.into_iter().fold(layout, Layout::symbols))
}

#[pymethods]
impl Grid {
    #[staticmethod]
    fn parse(
        text: &str,
        size: Option<BoxSize>,
        symbols: Option<&str>,
        blank: Option<char>,
    ) -> PyResult<Grid> {
        Ok(Grid(layout(size, symbols, blank)?.parse(text)?))
    }

    /// From each cell's set of digits, in which digit `d` is bit `d - 1`.
    #[staticmethod]
    fn from_marks(marks: Vec<u32>, size: Option<BoxSize>, symbols: Option<&str>) -> PyResult<Grid> {
        let Layout { shape, symbols, .. } = layout(size, symbols, None)?;
        let shape = shape.map_or_else(|| Shape::of_side(marks.len().isqrt()), Ok)?;
        if marks.len() != shape.area() {
            let (cells, wanted) = (marks.len(), shape.area());
            Err(Error::input(format!("there are {cells} cells, but boxes of {shape} make {wanted}")))?;
        }
        let grid =
            sudoku::Grid::from_marks(shape, marks.iter().map(|set| set & shape.all_digits()).collect());
        Ok(Grid(symbols.into_iter().try_fold(grid, sudoku::Grid::with_symbols)?))
    }

    /// The arguments from which `from_marks` makes this grid again.
    fn to_marks(&self) -> (Vec<u32>, BoxSize, String) {
        let (grid, symbols): (_, Symbols) = (&self.0, self.0.symbols());
        let letters = if symbols.is_numbers() { b"numbers" } else { symbols.letters() };
        let marks = (0..grid.shape().area()).map(|index| grid.permitted(index)).collect();
        (marks, self.box_size(), String::from_utf8_lossy(letters).into())
    }

    fn box_size(&self) -> BoxSize {
        (self.0.shape().box_rows(), self.0.shape().box_columns())
    }

    fn digits(&self) -> &[u8] {
        self.0.digits()
    }

    fn symbol(&self, digit: u8) -> String {
        self.0.symbol(digit)
    }

    fn text(&self, framed: bool) -> String {
        if framed { format!("{:#}", self.0) } else { self.0.to_string() }
    }
}
