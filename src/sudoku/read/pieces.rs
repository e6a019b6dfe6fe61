//! Lets several threads read one regular file, each a piece of it by its offsets.
//!
//! What a line means depends on the lines above it. So a thread guesses the reader's state at the start of its
//! piece, by reading a few lines before it, and reads on. **A piece counts only if that guess proves equal to
//! the state in which the piece before it ended.** From the first that fails, one reader takes over again.
//! So the records never depend on the pieces.

use super::parser::Parser;
use super::{Reader, Skimmed, Step, Supply};
use crate::base::simd::Level;
use crate::base::text::{BYTE_ORDER_MARK, Lines};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};

/// The bytes before a piece that a guess rests on: a few grids in any usual layout.
const LEAD: usize = 2048;
const LARGEST: usize = 4 << 20;

/// A regular file of UTF-8, read from an offset of its own.
#[derive(Clone)]
pub(crate) struct TextFile {
    file: Arc<File>,
    offset: u64,
}

impl TextFile {
    /// From where `file` now stands. `None` for UTF-16, whose offsets are not those of its text.
    pub(crate) fn new(mut file: File) -> Option<TextFile> {
        let (offset, mut head) = (file.stream_position().ok()?, [0; 3]);
        let text = TextFile { offset, file: Arc::new(file) };
        let was_read = text.at(0).read_exact(&mut head).is_ok();
        // On Windows that has moved the file's own offset.
        (&*text.file).seek(SeekFrom::Start(offset)).ok()?;
        let mark = if head == BYTE_ORDER_MARK { head.len() } else { 0 };
        (was_read && head[0] < 0xfe).then(|| text.at(mark as u64))
    }

    fn at(&self, position: u64) -> TextFile {
        TextFile { file: self.file.clone(), offset: self.offset + position }
    }
}

impl Read for TextFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let read = std::os::unix::fs::FileExt::read_at;
        #[cfg(windows)]
        let read = std::os::windows::fs::FileExt::seek_read;
        #[cfg(not(any(unix, windows)))]
        let read = |_, _, _| io::Result::<usize>::Err(io::ErrorKind::Unsupported.into());
        let bytes = read(self.file.as_ref(), buffer, self.offset)?;
        self.offset += bytes as u64;
        Ok(bytes)
    }
}

/// All that a reader knows between two lines.
#[derive(Clone, PartialEq)]
struct Seam {
    position: u64,
    lines: u64,
    parser: Parser,
}

impl Seam {
    fn of(reader: &Reader) -> Seam {
        Seam { position: reader.position(), lines: reader.lines.number(), parser: reader.parser.clone() }
    }

    /// A reader that goes on from here with the whole lines in `text[range]`.
    fn read(self, text: Vec<u8>, range: Range<usize>) -> Reader<'static> {
        let lines = Lines::resume(Box::new(io::empty()) as _, text, range, self.position, self.lines);
        Reader::of(lines, Supply::Piece, self.parser)
    }
}

/// What a piece hands to the next: soon the number of its last line, and later the seam up to which all is read.
struct Relay<Count, End> {
    lines: Count,
    seam: End,
}
type Inbox = Relay<Receiver<u64>, Receiver<Seam>>;
type Outbox = Relay<Sender<u64>, Sender<Seam>>;

fn relay() -> (Outbox, Inbox) {
    let (lines, seam) = (channel(), channel());
    (Relay { lines: lines.0, seam: seam.0 }, Relay { lines: lines.1, seam: seam.1 })
}

/// Deals out the rest of a file. Each piece must be [read](Piece::read) at once, since the next waits for it.
pub(crate) struct Pieces {
    file: TextFile,
    /// The state at the first piece. It has what the top of the file said, such as a table's columns.
    parser: Parser,
    first: u64,
    rest: Range<u64>,
    inbox: Inbox,
    has_failed: Arc<AtomicBool>,
}

impl Pieces {
    /// Takes over from `reader`, which reads `file`, unless it holds more than a guess could match.
    pub(crate) fn after(reader: &mut Reader, file: &TextFile) -> Option<Pieces> {
        let is_between_lines = !reader.is_done && !reader.lines.at_hand().is_empty();
        if !is_between_lines || reader.parser.found.stack.is_tall() {
            return None;
        }
        // The file is left where a reader of all of it would leave it.
        let end = (&*file.file).seek(SeekFrom::End(0)).ok()?.saturating_sub(file.offset);
        let (seam, (outbox, inbox)) = (Seam::of(reader), relay());
        let (first, parser) = (seam.position, seam.parser.clone());
        _ = (outbox.lines.send(seam.lines), outbox.seam.send(seam));
        Some(Pieces {
            file: file.clone(),
            parser,
            first,
            rest: first..end,
            inbox,
            has_failed: Arc::default(),
        })
    }

    /// A piece of about so many bytes; `None` at the end of the file, or once a piece has failed.
    pub(crate) fn next(&mut self, bytes: usize) -> Option<Piece> {
        if self.rest.is_empty() || self.has_failed.load(Relaxed) {
            return None;
        }
        let (start, (outbox, inbox)) = (self.rest.start, relay());
        self.rest.start = self.rest.end.min(start + bytes.clamp(LEAD, LARGEST) as u64);
        let lead = if start == self.first { 0 } else { LEAD };
        Some(Piece {
            file: self.file.clone(),
            bytes: start - lead as u64..self.rest.start,
            lead,
            parser: self.parser.clone(),
            inbox: std::mem::replace(&mut self.inbox, inbox),
            outbox,
            has_failed: self.has_failed.clone(),
        })
    }

    /// How many bytes are dealt out.
    pub(crate) fn position(&self) -> u64 {
        self.rest.start
    }

    /// Waits until the pieces are read, and gives a reader of all that comes after those that count.
    pub(crate) fn finish(self) -> Reader<'static> {
        let Seam { position, lines, parser } = self.inbox.seam.recv().expect("every piece is read");
        let lines =
            Lines::resume(Box::new(self.file.at(position)) as _, vec![0; LEAD], 0..0, position, lines);
        Reader::of(lines, Supply::Steady, parser)
    }
}

/// The lines that end in a range of bytes, after its `lead`.
pub(crate) struct Piece {
    file: TextFile,
    bytes: Range<u64>,
    lead: usize,
    parser: Parser,
    inbox: Inbox,
    outbox: Outbox,
    has_failed: Arc<AtomicBool>,
}

impl Piece {
    /// Has `take` read all the records, or decline. Returns whether they count. `buffer` is there to be used again.
    pub(crate) fn read(
        self,
        level: Level,
        buffer: &mut Vec<u8>,
        take: &mut dyn FnMut(&mut Reader) -> bool,
    ) -> bool {
        let Piece { file, bytes, lead, mut parser, inbox, outbox, has_failed } = self;
        let read = || {
            buffer.resize((bytes.end - bytes.start) as usize, 0);
            file.at(bytes.start).read_exact(buffer).ok()?;
            // A lone CR ends a line too, but then the next piece starts at the wrong number, and fails.
            let count = |text: &[u8]| memchr::memchr_iter(b'\n', text).count() as u64;
            let after_last_line = |text: &[u8]| memchr::memrchr(b'\n', text).map(|at| at + 1);
            let own = if lead == 0 { 0 } else { after_last_line(&buffer[..lead])? }..after_last_line(buffer)?;
            let (own_lines, lines) = (count(&buffer[own.clone()]), inbox.lines.recv().ok()?);
            _ = { outbox.lines }.send(lines + own_lines);

            if let Some(cut) = memchr::memchr(b'\n', &buffer[..own.start]) {
                let before = &buffer[cut + 1..own.start];
                parser = guess(level, parser, before, lines.checked_sub(count(before))?);
            }
            let start = Seam { position: bytes.start + own.start as u64, lines, parser };
            let mut reader = start.clone().read(std::mem::take(buffer), own);
            let is_whole = take(&mut reader) && reader.is_spent() && reader.failure.is_none();
            let end = Seam::of(&reader);
            *buffer = reader.lines.into_buffer();
            is_whole.then_some((start, end))
        };
        let (read, known) = (read(), inbox.seam.recv().expect("every piece is read"));
        let end = read.and_then(|(start, end)| (start == known).then_some(end));
        let counts = end.is_some();
        has_failed.fetch_or(!counts, Relaxed);
        _ = outbox.seam.send(end.unwrap_or(known));
        counts
    }
}

/// The state of `parser`, from earlier in the file, after a `text` that follows so many `lines`.
fn guess(level: Level, mut parser: Parser, text: &[u8], lines: u64) -> Parser {
    parser.found.stack = Default::default();
    let mut reader = Seam { position: 0, lines, parser }.read(text.to_vec(), 0..text.len());
    while reader.step() != Step::Done {
        reader.skim(level, usize::MAX, &mut Skimmed::default());
    }
    reader.ready().clear();
    reader.parser
}
