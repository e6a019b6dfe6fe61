//! The one reader of text: UTF-8, or UTF-16 with a byte order mark, in lines that end at LF, CRLF or CR.

use super::error::{Error, Result};
use std::io::{ErrorKind, Read};
use std::ops::Range;

/// Enough for the longest answer that is written on one line: 100,000,000 queens.
pub(crate) const LONGEST_LINE: usize = 1 << 30;
/// Small enough to be still in the cache when it is parsed.
const BUFFER: usize = 128 << 10;
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The input as UTF-8, which is not yet validated.
pub(crate) fn decoded(input: impl Read) -> impl Read {
    // The playground leaves this to the browser, since the decoder brings the tables of every encoding.
    #[cfg(all(feature = "playground", target_family = "wasm"))]
    return input;
    #[cfg(not(all(feature = "playground", target_family = "wasm")))]
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Each line with its number, from 1. A failure is the last item.
pub(crate) fn lines(input: impl Read) -> impl Iterator<Item = Result<(u64, String)>> {
    let mut lines = Some(Lines::new(decoded(input)));
    std::iter::from_fn(move || {
        let line = lines.as_mut()?.read_line().transpose()?;
        let line = line.map(|(number, bytes)| (number, String::from_utf8_lossy(bytes).into_owned()));
        lines.take_if(|_| line.is_err());
        Some(line)
    })
}

pub(crate) fn binary() -> Error {
    Error::input("this is binary data, not text; if it is UTF-16, it needs a byte order mark")
}

pub(crate) fn too_long(line: u64) -> Error {
    Error::too_large(format!("line {line}: longer than the limit of 1 GiB"))
}

/// Cuts [`decoded`] input into lines, without copying them.
pub(crate) struct Lines<R> {
    input: R,
    buffer: Vec<u8>,
    /// The bytes at hand are `start..end`, and no line ends in `start..searched`.
    start: usize,
    searched: usize,
    end: usize,
    fetched: u64,
    number: u64,
    is_after_cr: bool,
    has_ended: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        Lines::resume(input, vec![0; 1024], 0..0, 0, 0)
    }

    /// Goes on after `number` lines of `position` bytes: with what is at hand in `buffer`, and then with `input`.
    pub(crate) fn resume(
        input: R,
        buffer: Vec<u8>,
        at_hand: Range<usize>,
        position: u64,
        number: u64,
    ) -> Self {
        let (fetched, Range { start, end }) = (position + at_hand.len() as u64, at_hand);
        Lines {
            input,
            buffer,
            start,
            searched: start,
            end,
            fetched,
            number,
            is_after_cr: false,
            has_ended: false,
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn into_buffer(self) -> Vec<u8> {
        self.buffer
    }

    /// The next line with its number, waiting for it if need be. A zero byte is an error.
    pub(crate) fn read_line(&mut self) -> Result<Option<(u64, &[u8])>> {
        while self.line_end().is_none() && self.refill()? {}
        match self.next() {
            Some((number, line)) if line.contains(&0) => Err(binary().at(format_args!("line {number}"))),
            line => Ok(line),
        }
    }

    /// The number of the latest line, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// How many bytes are passed.
    pub(crate) fn position(&self) -> u64 {
        self.fetched - (self.end - self.start) as u64
    }

    /// The bytes from the start of the next line.
    pub(crate) fn at_hand(&mut self) -> &[u8] {
        if self.start < self.end && std::mem::take(&mut self.is_after_cr) && self.buffer[self.start] == b'\n'
        {
            self.start += 1;
        }
        &self.buffer[self.start..self.end]
    }

    /// Passes over whole lines that were read from [`at_hand`](Self::at_hand).
    pub(crate) fn skip(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.number += lines as u64;
    }

    /// The next line with its number, if all of it is at hand.
    pub(crate) fn next(&mut self) -> Option<(u64, &[u8])> {
        let stop = self.line_end()?;
        let mut line = &self.buffer[self.start..stop];
        // Files that were joined keep their marks.
        while let Some(rest) = line.strip_prefix(BYTE_ORDER_MARK) {
            line = rest;
        }
        self.is_after_cr = self.buffer[stop..self.end].first() == Some(&b'\r');
        self.start = self.end.min(stop + 1);
        self.number += 1;
        Some((self.number, line))
    }

    fn line_end(&mut self) -> Option<usize> {
        self.at_hand();
        let from = self.searched.max(self.start);
        let stop = memchr::memchr2(b'\n', b'\r', &self.buffer[from..self.end]).map(|at| from + at);
        self.searched = stop.unwrap_or(self.end);
        stop.or((self.has_ended && self.start < self.end).then_some(self.end))
    }

    /// Fetches more input, once [`next`](Self::next) has no line. Returns false if it had ended.
    pub(crate) fn refill(&mut self) -> Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        let (kept, was_filled) = (self.end - self.start, self.end == self.buffer.len());
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
        }
        (self.start, self.searched, self.end) = (0, kept, kept);
        if was_filled {
            if kept >= BUFFER && self.buffer[..kept].contains(&0) {
                return Err(binary());
            } else if kept > LONGEST_LINE {
                return Err(too_long(self.number + 1));
            }
            self.buffer.resize((2 * kept).clamp(BUFFER, LONGEST_LINE + 1), 0);
        }
        match self.input.read(&mut self.buffer[kept..]) {
            Ok(bytes) => {
                self.end += bytes;
                self.fetched += bytes as u64;
                self.has_ended = bytes == 0;
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.by_ref().take(1).read(buffer)
        }
    }

    #[test]
    fn every_line_end_and_encoding_gives_the_same_lines() {
        let expected =
            [(1, "é"), (2, ""), (3, "b"), (4, "c")].map(|(number, line)| (number, line.to_string()));
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("\u{feff}é{end}{end}\u{feff}b{end}c");
            let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.as_bytes(), &wide] {
                assert_eq!(lines(bytes).collect::<Result<Vec<_>>>().unwrap(), expected);
                assert_eq!(lines(Trickle(bytes)).collect::<Result<Vec<_>>>().unwrap(), expected);
            }
        }
    }

    #[test]
    fn binary_data_ends_the_lines_at_once() {
        let read: Vec<_> = lines(&b"a\nb\0\nc\n"[..]).collect();
        assert_eq!(read, [Ok((1, "a".into())), Err(binary().at("line 2"))]);
        assert_eq!(Vec::from_iter(lines(std::io::repeat(0))), [Err(binary())]);
    }
}
