//! One grid on a page: its picture, and its digits.

use super::canvas::{Anchor, Canvas, Style, Weight};
use crate::sudoku::variant::picture::{Colour, Mark, Pen, Point};
use crate::sudoku::{Grid, Picture, Shape};

pub(super) const BLACK: Colour = 0x000000;
pub(super) const SOFT: Colour = 0x595959;
const CLUE: Colour = 0xe6e6e6;

#[derive(Clone, Copy)]
pub(super) struct Square {
    pub(super) left: f32,
    pub(super) top: f32,
    pub(super) side: f32,
}

/// Fills the square with the grid and any clues outside it.
pub(super) fn draw_grid(
    canvas: &mut Canvas,
    room: Square,
    puzzle: &Grid,
    picture: &Picture,
    solution: Option<&Grid>,
) {
    let shape = puzzle.shape();
    let step = room.side / (shape.side() as f32 + 2.0 * picture.reach);
    let place = |Point(x, y)| (room.left + (picture.reach + x) * step, room.top + (picture.reach + y) * step);
    let corners = || shape.cells().map(|cell| (cell, place(Point(cell.column as f32, cell.row as f32))));
    let is_marked_clue = |cell| solution.is_some() && puzzle.get(cell).is_some();
    // A variant's shading has a meaning of its own.
    for (_, corner) in corners().filter(|(cell, _)| is_marked_clue(*cell) && picture.caption().is_empty()) {
        canvas.block(corner, (step, step), CLUE);
    }
    picture.marks().for_each(|mark| draw_mark(canvas, mark, step, place));
    let size = step * if puzzle.symbols().is_numbers() || picture.has_cages() { 0.54 } else { 0.64 };
    for (index, (cell, (left, top))) in corners().enumerate() {
        if let Some(digit) = solution.unwrap_or(puzzle).get(cell) {
            let weight = if is_marked_clue(cell) { Weight::Bold } else { Weight::Regular };
            let middle = (left + step / 2.0, top + step / 2.0);
            canvas.text(&puzzle.symbol(digit), Style { weight, size, colour: BLACK }, Anchor::Centre, middle);
        } else if puzzle.permitted(index) != shape.all_digits() {
            let inset = step * if picture.has_cages() { 0.22 } else { 0.08 };
            let cell = Square { left: left + inset, top: top + inset, side: step - 2.0 * inset };
            draw_pencil_marks(canvas, cell, puzzle, index);
        }
    }
}

/// `step` is the side of a cell.
fn draw_mark(canvas: &mut Canvas, mark: &Mark, step: f32, place: impl Fn(Point) -> (f32, f32)) {
    match *mark {
        Mark::Ruling { from, to, is_thick: true } => {
            canvas.line(place(from), place(to), (step / 16.0).clamp(1.0, 2.6), BLACK)
        }
        Mark::Ruling { from, to, .. } => {
            canvas.line(place(from), place(to), (step / 55.0).clamp(0.3, 0.7), SOFT)
        }
        Mark::Line { ref points, pen } => {
            let pen = Pen { width: pen.width * step, dash: pen.dash.map(|dash| dash * step), ..pen };
            canvas.path(&Vec::from_iter(points.iter().copied().map(place)), pen);
        }
        Mark::Block { corner, size, fill } => {
            canvas.block(place(corner), (size.0 * step, size.1 * step), fill)
        }
        Mark::Disc { centre, radius, fill } => canvas.disc(place(centre), radius * step, fill),
        Mark::Text { ref text, centre, size, colour } => canvas.text(
            text,
            Style { weight: Weight::Regular, size: size * step, colour },
            Anchor::Centre,
            place(centre),
        ),
    }
}

/// They are arranged like the cells of a box.
fn draw_pencil_marks(canvas: &mut Canvas, room: Square, puzzle: &Grid, index: usize) {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let boxes = if shape.has_boxes() { Some(shape) } else { Shape::usual(side) };
    let columns = boxes.map_or(side.isqrt() + 1, Shape::box_columns);
    let rows = side.div_ceil(columns);
    let style =
        Style { weight: Weight::Regular, size: 0.85 * room.side / rows.max(columns) as f32, colour: SOFT };
    for mark in (0..side).filter(|mark| puzzle.permitted(index) >> mark & 1 != 0) {
        let x = room.left + ((mark % columns) as f32 + 0.5) * room.side / columns as f32;
        let y = room.top + ((mark / columns) as f32 + 0.5) * room.side / rows as f32;
        canvas.text(&puzzle.symbol(mark as u8 + 1), style, Anchor::Centre, (x, y));
    }
}
