//! Pages to draw on, which become a PDF file. Lengths are in points, from the top left of the page.

use super::font::Font;
use crate::sudoku::variant::picture::{Colour, Pen};
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

#[derive(Clone, Copy)]
pub(super) enum Weight {
    Regular,
    Bold,
}

/// How a text is set.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) weight: Weight,
    pub(super) size: f32,
    pub(super) colour: Colour,
}

/// Which part of a text lies at the given point.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    /// The start of the baseline.
    Left,
    /// The end of the baseline.
    Right,
    /// The middle of a line of capitals, both ways.
    Centre,
}

/// What the pages call the two weights.
const FONT_NAMES: [Name; 2] = [Name(b"R"), Name(b"B")];

pub(super) struct Canvas {
    pub(super) width: f32,
    pub(super) height: f32,
    fonts: [Font; 2],
    page: Content,
    /// The finished pages, compressed.
    pages: Vec<Vec<u8>>,
}

fn channels(colour: Colour) -> [f32; 3] {
    [16, 8, 0].map(|shift| f32::from((colour >> shift) as u8) / 255.0)
}

impl Canvas {
    pub(super) fn new((width, height): (f32, f32)) -> Canvas {
        Canvas {
            width,
            height,
            fonts: [Font::regular(), Font::bold()],
            page: Content::new(),
            pages: Vec::new(),
        }
    }

    pub(super) fn text_width(&self, text: &str, style: Style) -> f32 {
        self.fonts[style.weight as usize].width(text) * style.size
    }

    /// The style, made smaller if need be so that the text is no wider than `room`.
    pub(super) fn fit(&self, text: &str, style: Style, room: f32) -> Style {
        Style { size: style.size * (room / self.text_width(text, style)).min(1.0), ..style }
    }

    pub(super) fn text(&mut self, text: &str, style: Style, anchor: Anchor, (x, y): (f32, f32)) {
        let width = self.text_width(text, style);
        let font = &mut self.fonts[style.weight as usize];
        let (x, y) = match anchor {
            Anchor::Left => (x, y),
            Anchor::Right => (x - width, y),
            Anchor::Centre => (x - width / 2.0, y + font.capital_height() * style.size / 2.0),
        };
        let [red, green, blue] = channels(style.colour);
        self.page
            .set_fill_rgb(red, green, blue)
            .begin_text()
            .set_font(FONT_NAMES[style.weight as usize], style.size);
        self.page.next_line(x, self.height - y).show(Str(&font.encode(text))).end_text();
    }

    /// Breaks a text between words, into lines no wider than `room`.
    pub(super) fn wrap(&self, text: &str, style: Style, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(last) if self.text_width(&format!("{last} {word}"), style) <= room => {
                    last.extend([" ", word])
                }
                _ => lines.push(word.into()),
            }
        }
        lines
    }

    /// A straight line with square ends.
    pub(super) fn line(&mut self, from: (f32, f32), to: (f32, f32), width: f32, colour: Colour) {
        self.stroke(&[from, to], Pen { colour, width, dash: None }, LineCapStyle::ProjectingSquareCap);
    }

    pub(super) fn path(&mut self, points: &[(f32, f32)], pen: Pen) {
        self.stroke(
            points,
            pen,
            if pen.dash.is_some() { LineCapStyle::ButtCap } else { LineCapStyle::RoundCap },
        );
    }

    fn stroke(&mut self, points: &[(f32, f32)], pen: Pen, ends: LineCapStyle) {
        let [red, green, blue] = channels(pen.colour);
        self.page.set_line_cap(ends).set_line_join(LineJoinStyle::RoundJoin).set_dash_pattern(pen.dash, 0.0);
        self.page.set_line_width(pen.width).set_stroke_rgb(red, green, blue);
        self.page.move_to(points[0].0, self.height - points[0].1);
        for (x, y) in &points[1..] {
            self.page.line_to(*x, self.height - y);
        }
        self.page.stroke();
    }

    pub(super) fn block(&mut self, (left, top): (f32, f32), (width, height): (f32, f32), colour: Colour) {
        let [red, green, blue] = channels(colour);
        self.page
            .set_fill_rgb(red, green, blue)
            .rect(left, self.height - top - height, width, height)
            .fill_nonzero();
    }

    pub(super) fn disc(&mut self, (x, y): (f32, f32), radius: f32, colour: Colour) {
        /// Where a curve's handles must lie for it to pass for a quarter of a circle.
        const HANDLE: f32 = 0.5523;
        let ([red, green, blue], y) = (channels(colour), self.height - y);
        self.page.set_fill_rgb(red, green, blue).move_to(x + radius, y);
        for (right, up) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
            let (first, second) = (
                (x + right - HANDLE * up, y + up + HANDLE * right),
                (x - up + HANDLE * right, y + right + HANDLE * up),
            );
            self.page.cubic_to(first.0, first.1, second.0, second.1, x - up, y + right);
        }
        self.page.fill_nonzero();
    }

    pub(super) fn end_page(&mut self) {
        let content = std::mem::replace(&mut self.page, Content::new()).finish();
        self.pages.push(compress_to_vec_zlib(&content, 3));
    }

    pub(super) fn into_pdf(self, title: &str) -> Vec<u8> {
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalog, about, tree, regular, bold] = [(); 5].map(|()| next.bump());
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(about).title(TextStr(title)).creator(TextStr("turnback"));
        let mut pages = Vec::new();
        for content in &self.pages {
            let (id, stream) = (next.bump(), next.bump());
            let mut page = pdf.page(id);
            page.parent(tree).media_box(Rect::new(0.0, 0.0, self.width, self.height)).contents(stream);
            page.resources().fonts().pairs(FONT_NAMES.into_iter().zip([regular, bold]));
            page.finish();
            pdf.stream(stream, content).filter(Filter::FlateDecode);
            pages.push(id);
        }
        pdf.pages(tree).count(pages.len() as i32).kids(pages);
        for (font, id) in self.fonts.iter().zip([regular, bold]) {
            font.embed(&mut pdf, id, &mut next);
        }
        pdf.finish()
    }
}
