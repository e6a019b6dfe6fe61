//! What goes where on a booklet's pages.

use super::canvas::{Anchor, Canvas, Style, Weight};
use super::grid::{BLACK, SOFT, Square, draw_grid};
use super::{Booklet, Entry};
use crate::sudoku::variant::picture::Colour;
use crate::sudoku::{Grid, Symbols, Verdict};

const MARGIN: f32 = 42.0;
/// From the top edge of the paper to the rule under the title.
const HEADER: f32 = 68.0;
/// From the top edge of the paper to the space for the grids.
const TOP: f32 = HEADER + 8.0;
/// From the bottom edge of the paper to the space for the grids.
const FOOTER: f32 = 48.0;
const GAP: f32 = 26.0;
/// Cells larger than this, about 25 mm, are no easier to write in.
const LARGEST_CELL: f32 = 72.0;
/// From one line of a caption to the next, for letters of size 1.
const LEADING: f32 = 1.3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Puzzles,
    Solutions,
}

fn style(weight: Weight, size: f32, colour: Colour) -> Style {
    Style { weight, size, colour }
}

impl Booklet {
    pub(crate) fn render(&self, entries: &[Entry]) -> Vec<u8> {
        let (puzzles, solutions) = match entries.iter().map(|entry| entry.puzzle.grid().shape().side()).max()
        {
            None | Some(..=6) => (6, 12),
            Some(..=9) => (4, 12),
            Some(..=12) => (2, 6),
            Some(..=16) => (1, 6),
            Some(_) => (1, 2),
        };
        // A few puzzles get larger grids, not a page that is mostly empty.
        let fitting = |most: usize, layouts: &[usize]| {
            layouts
                .iter()
                .copied()
                .find(|&slots| slots >= entries.len())
                .map_or(most, |slots| slots.min(most))
        };
        let (puzzles, solutions) = (fitting(puzzles, &[1, 2, 4]), fitting(solutions, &[2, 6]));
        let numbered: Vec<_> = (1..).zip(entries).collect();
        let mut parts = vec![(Part::Puzzles, self.per_page.unwrap_or(puzzles))];
        parts.extend(self.solutions.then_some((Part::Solutions, solutions)));
        let page_count: usize = parts.iter().map(|(_, per_page)| entries.len().div_ceil(*per_page)).sum();
        let (mut canvas, mut page) = (Canvas::new(self.paper.size()), 0);
        for (part, per_page) in parts {
            for on_page in numbered.chunks(per_page) {
                page += 1;
                self.frame_page(&mut canvas, part, &format!("{page} / {page_count}"));
                draw_entries(&mut canvas, part, per_page, on_page);
                canvas.end_page();
            }
        }
        canvas.into_pdf(&self.title)
    }

    fn frame_page(&self, canvas: &mut Canvas, part: Part, page: &str) {
        let (right, baseline) = (canvas.width - MARGIN, HEADER - 9.0);
        let mut room = right - MARGIN;
        if part == Part::Solutions {
            let style = style(Weight::Regular, 14.0, SOFT);
            canvas.text("Solutions", style, Anchor::Right, (right, baseline));
            room -= canvas.text_width("Solutions", style) + GAP;
        }
        let title = canvas.fit(&self.title, style(Weight::Bold, 20.0, BLACK), room);
        canvas.text(&self.title, title, Anchor::Left, (MARGIN, baseline));
        canvas.line((MARGIN, HEADER), (right, HEADER), 0.6, SOFT);
        let bottom = (canvas.width / 2.0, canvas.height - 34.0);
        canvas.text(page, style(Weight::Regular, 9.0, SOFT), Anchor::Centre, bottom);
    }
}

/// Draws each grid with its captions, in the middle of one of the page's slots.
fn draw_entries(canvas: &mut Canvas, part: Part, per_page: usize, entries: &[(usize, &Entry)]) {
    let (columns, size) = match per_page {
        1 => (1, 15.0),
        2 => (1, 13.0),
        12 => (3, 9.0),
        _ => (2, 11.0),
    };
    let width = (canvas.width - 2.0 * MARGIN + GAP) / columns as f32 - GAP;
    let height = (canvas.height - TOP - FOOTER) / (per_page / columns) as f32;
    // A long caption is set smaller, and leaves the grid most of the slot.
    let mut small = style(Weight::Regular, size * 0.75, SOFT);
    let (captions, most_lines) = loop {
        let lines =
            |(_, entry): &(_, &Entry)| canvas.wrap(&caption(entry, part), small, width.min(1.2 * height));
        let captions = Vec::from_iter(entries.iter().map(lines));
        let most_lines = captions.iter().map(Vec::len).fold(1, usize::max) as f32;
        if most_lines * LEADING * small.size <= height / 4.0 {
            break (captions, most_lines);
        }
        small.size *= 0.9;
    };
    let below = if part == Part::Puzzles {
        1.4 * size + (most_lines - 1.0) * LEADING * small.size
    } else {
        0.2 * size
    };
    let above = 2.2 * size;
    for (slot, ((number, entry), caption)) in entries.iter().zip(captions).enumerate() {
        let side =
            width.min(height - above - below).min(LARGEST_CELL * entry.puzzle.grid().shape().side() as f32);
        let left = MARGIN + (slot % columns) as f32 * (width + GAP) + (width - side) / 2.0;
        let top = TOP + (slot / columns) as f32 * height + above + (height - above - below - side) * 0.4;

        let (baseline, soft) = (top - 0.55 * size, style(Weight::Regular, size * 0.9, SOFT));
        canvas.text(
            &format!("Puzzle {number}"),
            style(Weight::Bold, size, BLACK),
            Anchor::Left,
            (left, baseline),
        );
        canvas.text(&remark(entry, part), soft, Anchor::Right, (left + side, baseline));
        let solution = entry.verdict.solution().filter(|_| part == Part::Solutions);
        draw_grid(canvas, Square { left, top, side }, entry.puzzle.grid(), &entry.picture, solution);
        for (at, line) in caption.iter().enumerate() {
            let middle = (left + side / 2.0, top + side + 0.9 * size + at as f32 * LEADING * small.size);
            canvas.text(line, small, Anchor::Centre, middle);
        }
    }
}

/// What a player must know beyond the rules of sudoku.
fn caption(entry: &Entry, part: Part) -> String {
    let (grid, rules) = (entry.puzzle.grid(), entry.picture.caption());
    match alphabet(grid) {
        _ if part == Part::Solutions => String::new(),
        Some(alphabet) if rules.is_empty() => alphabet,
        Some(alphabet) => format!("{alphabet}. {rules}"),
        None => rules,
    }
}

/// The level; or what is wrong with the puzzle.
fn remark(entry: &Entry, part: Part) -> String {
    match (&entry.verdict, part) {
        (Verdict::Unique(_), Part::Puzzles) => entry.difficulty.clone(),
        (Verdict::Unique(_), Part::Solutions) => String::new(),
        (Verdict::Multiple(..), Part::Puzzles) => "several solutions".into(),
        (Verdict::Multiple(..), Part::Solutions) => "one of several".into(),
        _ => "no solution".into(),
    }
}

/// The symbols to fill in, unless they go without saying. The clues need not show them all.
fn alphabet(puzzle: &Grid) -> Option<String> {
    let shape = puzzle.shape();
    let is_plain = shape.side() <= 9 && Symbols::STANDARD.fit(shape) == Ok(puzzle.symbols());
    let symbols: Vec<_> = (1..=shape.side() as u8).map(|digit| puzzle.symbol(digit)).collect();
    (!is_plain).then(|| format!("Use {}", symbols.join(", ")))
}
