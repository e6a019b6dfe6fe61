//! Writes solutions as lines, grids or JSON.

use crate::base::error::{Error, Result};
use crate::cli::options::{Format, FormatOption};
use crate::queens::Board;
use clap::Args;

/// How much text is gathered for one write.
pub(super) const CHUNK_BYTES: usize = 1 << 16;

#[derive(Args, Clone, Copy, Debug)]
pub(super) struct BaseOption {
    /// Count columns from 1, not from 0
    #[arg(long)]
    one_based: bool,
}

impl BaseOption {
    pub(super) fn base(self) -> usize {
        self.one_based.into()
    }
}

/// Text of up to 8 bytes, which is copied in one move, and its length.
type Short = ([u8; 8], usize);

pub(super) struct Renderer<'a> {
    format: Format,
    side: usize,
    base: usize,
    /// Where the blocked squares are.
    board: Option<&'a Board>,
    /// The first columns' numbers, each with the separator after it.
    numbers: Vec<Short>,
}

impl<'a> Renderer<'a> {
    pub(super) fn new(
        side: usize,
        board: Option<&'a Board>,
        format: FormatOption,
        base: BaseOption,
    ) -> Result<Self> {
        let (format, base) = (format.for_side(side), base.base());
        if format == Format::Grid && side > Board::MAX_SIDE {
            let most = Board::MAX_SIDE;
            return Err(Error::too_large(format!(
                "boards are drawn up to {most} squares a side; use --format line"
            )));
        }
        let mut renderer = Renderer { format, side, base, board, numbers: Vec::new() };
        for column in 0..side.min(Board::MAX_SIDE) {
            let (mut text, mut short) = (Vec::new(), [0; 8]);
            renderer.add_number(&mut text, column);
            short[..text.len()].copy_from_slice(&text);
            renderer.numbers.push((short, text.len()));
        }
        Ok(renderer)
    }

    /// What stands between two solutions.
    pub(super) fn gap(&self) -> &'static str {
        if self.format == Format::Grid { "\n" } else { "" }
    }

    pub(super) fn text(&self, columns: &[usize]) -> String {
        let mut text = Vec::new();
        self.add(&mut text, columns.iter().copied());
        String::from_utf8(text).expect("it is ASCII")
    }

    pub(super) fn add(&self, text: &mut Vec<u8>, columns: impl Iterator<Item = usize>) {
        self.begin(text);
        columns.enumerate().for_each(|(row, column)| self.add_queen(text, row, column));
        self.end(text);
    }

    pub(super) fn begin(&self, text: &mut Vec<u8>) {
        if self.format == Format::Json {
            text.extend_from_slice(br#"{"columns":["#);
        }
    }

    #[inline]
    pub(super) fn add_queen(&self, text: &mut Vec<u8>, row: usize, column: usize) {
        match self.format {
            Format::Grid => self.add_row(text, row, column),
            Format::Line | Format::Json => self.add_number(text, column),
        }
    }

    /// Ends a solution, whose last queen is still in `text`.
    pub(super) fn end(&self, text: &mut Vec<u8>) {
        if self.side > 0 {
            text.pop();
        }
        text.extend_from_slice(if self.format == Format::Json { b"]}\n" } else { b"\n" });
    }

    #[inline]
    fn add_number(&self, text: &mut Vec<u8>, column: usize) {
        if let Some((bytes, length)) = self.numbers.get(column) {
            let end = text.len() + length;
            text.extend_from_slice(bytes);
            text.truncate(end);
        } else {
            text.extend_from_slice(itoa::Buffer::new().format(column + self.base).as_bytes());
            text.push(if self.format == Format::Json { b',' } else { b' ' });
        }
    }

    fn add_row(&self, text: &mut Vec<u8>, row: usize, queen: usize) {
        for column in 0..self.side {
            let vacant =
                if self.board.is_some_and(|board| board.is_blocked(row, column)) { b'x' } else { b'.' };
            text.extend([
                if column == queen { b'Q' } else { vacant },
                if column + 1 < self.side { b' ' } else { b'\n' },
            ]);
        }
    }
}
