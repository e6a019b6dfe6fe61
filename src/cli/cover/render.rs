//! A solution as text.

use crate::cli::options::{Format, FormatOption};
use crate::cover::Cover;
use serde_json::json;

pub(super) struct Renderer<'a> {
    cover: &'a Cover,
    format: Format,
    /// Each option's number and a space, padded to be copied whole; the last byte is their length.
    numbers: Vec<[u8; WIDTH]>,
}

const WIDTH: usize = 16;

impl<'a> Renderer<'a> {
    pub(super) fn new(cover: &'a Cover, format: FormatOption) -> Self {
        let padded = |option: usize| {
            let (mut padded, mut digits) = ([b' '; WIDTH], itoa::Buffer::new());
            let digits = digits.format(option + 1).as_bytes();
            padded[..digits.len()].copy_from_slice(digits);
            padded[WIDTH - 1] = digits.len() as u8 + 1;
            padded
        };
        Renderer {
            cover,
            format: format.for_side(0),
            numbers: (0..cover.option_count()).map(padded).collect(),
        }
    }

    /// What stands between two solutions.
    pub(super) fn gap(&self) -> &'static str {
        if self.format == Format::Grid { "\n" } else { "" }
    }

    pub(super) fn text(&self, options: &[usize]) -> String {
        let mut text = Vec::new();
        self.add(&Vec::from_iter(options.iter().map(|&option| option as u32)), &mut text);
        String::from_utf8_lossy(&text).into()
    }

    /// Adds a solution, with its last newline.
    pub(super) fn add(&self, options: &[u32], text: &mut Vec<u8>) {
        let written = options.iter().map(|&option| self.cover.written(option as usize));
        match self.format {
            Format::Line => self.add_numbers(options, text),
            Format::Grid if options.is_empty() => text.extend(b"| no option"),
            Format::Grid => text.extend(Vec::from_iter(written).join("\n").bytes()),
            Format::Json => {
                let numbers = Vec::from_iter(options.iter().map(|option| option + 1));
                let items = Vec::from_iter(written.map(|line| json!(Vec::from_iter(line.split(' ')))));
                text.extend(json!({ "options": numbers, "items": items }).to_string().bytes());
            }
        }
        text.push(b'\n');
    }

    fn add_numbers(&self, options: &[u32], text: &mut Vec<u8>) {
        let Some(&last) = options.last() else { return };
        let (mut end, longest) = (text.len(), usize::from(self.numbers[last as usize][WIDTH - 1]));
        text.resize(end + longest * options.len() + WIDTH, 0);
        let room = &mut text[..];
        for &option in options {
            let number = &self.numbers[option as usize];
            room[end..end + WIDTH].copy_from_slice(number);
            end += usize::from(number[WIDTH - 1]);
        }
        text.truncate(end - 1);
    }
}
