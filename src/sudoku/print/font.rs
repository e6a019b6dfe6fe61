//! Noto Sans, embedded with just the characters that a booklet uses, so that it prints the same anywhere.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use std::collections::BTreeMap;
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId};

pub(super) struct Font {
    /// Its name in the file. The six capitals mark it as a subset.
    pub(super) name: Name<'static>,
    data: &'static [u8],
    face: Face<'static>,
    subset: GlyphRemapper,
    /// The characters used so far, with their glyphs in the subset.
    used: BTreeMap<char, u16>,
}

/// The playground loads a font only when it prints, and passes it as a file.
#[inline(always)]
fn data(file: &str, built_in: &'static [u8]) -> &'static [u8] {
    if cfg!(all(feature = "playground", target_family = "wasm")) {
        std::fs::read(file).expect("the playground passes its fonts").leak()
    } else {
        built_in
    }
}

impl Font {
    pub(super) fn regular() -> Font {
        Font::new(b"SUDOKU+NotoSans-Regular", data("NotoSans-Regular.ttf", notosans::REGULAR_TTF))
    }

    pub(super) fn bold() -> Font {
        Font::new(b"SUDOKU+NotoSans-Bold", data("NotoSans-Bold.ttf", notosans::BOLD_TTF))
    }

    fn new(name: &'static [u8], data: &'static [u8]) -> Font {
        let face = Face::parse(data, 0).expect("the built-in font is well formed");
        Font { name: Name(name), data, face, subset: GlyphRemapper::new(), used: BTreeMap::new() }
    }

    /// A glyph without width, such as a separate accent, would need placing, so it does not count.
    pub(super) fn can_show(&self, character: char) -> bool {
        !character.is_control() && self.glyph(character) != GlyphId(0) && self.advance(character) > 0.0
    }

    fn glyph(&self, character: char) -> GlyphId {
        self.face.glyph_index(character).unwrap_or_default()
    }

    fn ems(&self, units: impl Into<f32>) -> f32 {
        units.into() / f32::from(self.face.units_per_em())
    }

    fn advance(&self, character: char) -> f32 {
        self.ems(self.face.glyph_hor_advance(self.glyph(character)).unwrap_or(0))
    }

    /// The width of a text at size 1.
    pub(super) fn width(&self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// The height of figures and capitals at size 1.
    pub(super) fn capital_height(&self) -> f32 {
        self.ems(self.face.capital_height().unwrap_or(self.face.ascender()))
    }

    /// A text as the numbers of its glyphs. Nothing in it can be taken for a PDF operator.
    pub(super) fn encode(&mut self, text: &str) -> Vec<u8> {
        let number = |character| {
            let number = self.subset.remap(self.glyph(character).0);
            self.used.insert(character, number);
            number.to_be_bytes()
        };
        text.chars().flat_map(number).collect()
    }

    /// Writes the font as object `id`, and its parts as objects from `next`.
    pub(super) fn embed(&self, pdf: &mut Pdf, id: Ref, next: &mut Ref) {
        let [glyphs, descriptor, file, to_text] = [(); 4].map(|()| next.bump());
        let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
        pdf.type0_font(id)
            .base_font(self.name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(to_text);

        let mut characters = UnicodeCmap::new(Name(b"Custom"), system);
        let mut font = pdf.cid_font(glyphs);
        font.subtype(CidFontType::Type2).base_font(self.name).system_info(system).font_descriptor(descriptor);
        let mut widths = font.cid_to_gid_map_predefined(Name(b"Identity")).widths();
        for (&character, &number) in &self.used {
            widths.consecutive(number, [1000.0 * self.advance(character)]);
            characters.pair(number, character);
        }
        widths.finish();
        font.finish();
        pdf.stream(to_text, &characters.finish());

        let (bounds, scaled) = (self.face.global_bounding_box(), |units: i16| 1000.0 * self.ems(units));
        pdf.font_descriptor(descriptor)
            .name(self.name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                scaled(bounds.x_min),
                scaled(bounds.y_min),
                scaled(bounds.x_max),
                scaled(bounds.y_max),
            ))
            .italic_angle(0.0)
            .ascent(scaled(self.face.ascender()))
            .descent(scaled(self.face.descender()))
            .cap_height(1000.0 * self.capital_height())
            .stem_v(90.0)
            .font_file2(file);
        let subset = subsetter::subset(self.data, 0, &self.subset).expect("the built-in font is well formed");
        let packed = compress_to_vec_zlib(&subset, 6);
        pdf.stream(file, &packed).filter(Filter::FlateDecode).pair(Name(b"Length1"), subset.len() as i32);
    }
}
