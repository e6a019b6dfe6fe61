//! Answers a file of any length, in order, on several threads and in bounded memory.
//!
//! Each thread reads a batch, solves it and writes its answers on a page; the pages go out in order.
//! Batches are sized to take some milliseconds, and end early when the input pauses. Batches and pages
//! are used again, so that plain 9x9 lines cost no allocation.
//!
//! The threads take turns at one reader. Where a regular file proves to hold quick puzzles, that would hold
//! them up, so they read [`Pieces`] of it side by side.

use super::lanes::{Answer, BATCH, Goal};
use super::many::Worker;
pub(crate) use super::read::TextFile;
use super::read::{Piece, Pieces, Skimmed, Step};
use super::solve::Tally;
use super::{Grid, Reader, Record, Shape, Variant};
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::outcome::End;
use crate::base::parallel::{self, lock};
use crate::tools::Instance;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

const BATCH_TIME: Duration = Duration::from_millis(25);
/// A batch of this many puzzles fills the lanes.
const LARGE: usize = BATCH / 8;
/// A record takes several times the memory of a plain line.
const MOST_RECORDS: usize = BATCH / 4;
/// One variant may take a thousand times as long as the one before, and should hold up few others.
const MOST_VARIANTS: usize = 8;

/// The answer to a 9x9 of which the reader made no record.
#[derive(Clone, Copy)]
pub(crate) struct Plain<'a> {
    pub(crate) line: u64,
    pub(crate) answer: &'a Answer,
    /// Only if the stream [needs solutions](Stream::needs_solutions).
    pub(crate) stated: Option<&'a [u8; 81]>,
}

/// Writes answers on pages.
pub(crate) trait Writer: Sync {
    type Page: Default + Send;

    /// Takes the answer to a plain 9x9 line if it can do so quickly; else `write` gets it.
    fn write_plain(&self, page: &mut Self::Page, plain: Plain) -> bool;

    /// The tally of a damaged record is empty.
    fn write(&self, page: &mut Self::Page, record: Record, tally: Tally);
}

/// Another way to search a puzzle than the tuned solvers'.
pub(crate) type Searcher<'a> = &'a (dyn Fn(&Variant) -> Tally + Sync);

impl Tally {
    pub(crate) fn by_textbook(puzzle: &Variant, strategy: &str, goal: Goal, options: &Options) -> Tally {
        let textbook = puzzle.textbook(strategy).expect("the table's strategies take any puzzle");
        let (options, mut solutions) = (Options { limit: goal.limit, ..options.clone() }, Vec::new());
        let mut keep = |batch| {
            solutions.extend(batch);
            ControlFlow::Continue(())
        };
        let count =
            if goal.solutions { textbook.list(&options, &mut keep) } else { textbook.count(&options) };
        Tally { solutions, ..Tally::counted(count) }
    }
}

pub(crate) struct Stream<'a> {
    pub(crate) reader: Reader<'a>,
    /// The input's length in bytes, for progress.
    pub(crate) size: Option<u64>,
    /// What `reader` reads, if it can be read by offsets.
    pub(crate) file: Option<TextFile>,
    pub(crate) goal: Goal,
    pub(crate) searcher: Option<Searcher<'a>>,
    /// Whether [`Record::solution`] is wanted.
    pub(crate) needs_solutions: bool,
    pub(crate) options: &'a Options,
    /// For the search of one puzzle with further rules.
    pub(crate) for_variant: &'a Options,
}

enum Entry {
    /// Plain 9x9 puzzles on these lines.
    Plain(std::ops::Range<u64>),
    Record(Record),
}

#[derive(Default)]
struct Batch {
    entries: Vec<Entry>,
    /// Its puzzles are the plain 9x9s of all entries, records too.
    classic: Skimmed,
    len: usize,
}

/// How far the input was read, and why no further, if it was cut short.
struct Mark {
    position: u64,
    failure: Option<Error>,
}

/// Decides whether the next batch is read at once, or is a piece for its thread to read.
struct Dealer<'a> {
    reader: Reader<'a>,
    file: Option<TextFile>,
    pieces: Option<Pieces>,
    /// The bytes of a puzzle, and how many make a batch at most, if the latest batch was a large one of 9x9s.
    measure: Option<(usize, usize)>,
    /// Before this position, pieces are not tried again.
    retry_at: u64,
    end: Option<End>,
}

impl Dealer<'_> {
    fn deal(&mut self, batch: &mut Batch, most: usize, manner: Manner) -> (Mark, Option<Piece>) {
        let measure = self.measure.filter(|_| most >= LARGE && !manner.options.control.is_cancelled());
        if self.pieces.is_none() && measure.is_some() && self.reader.position() >= self.retry_at {
            self.pieces = self.file.as_ref().and_then(|file| Pieces::after(&mut self.reader, file));
        }
        if let Some(mut pieces) = self.pieces.take() {
            if let Some(piece) = measure.and_then(|(bytes, puzzles)| pieces.next(bytes * puzzles.min(most))) {
                return (
                    Mark { position: self.pieces.insert(pieces).position(), failure: None },
                    Some(piece),
                );
            }
            self.reader = pieces.finish();
            self.retry_at = self.reader.position() * 5 / 4;
        }
        let start = self.reader.position();
        self.end = batch.fill(&mut self.reader, most, manner);
        let position = self.reader.position();
        self.measure = (batch.len >= LARGE && batch.is_classic()).then(|| {
            let puzzles = if 2 * batch.entries.len() > batch.len { MOST_RECORDS } else { BATCH };
            (((position - start) as usize).div_ceil(batch.len), puzzles)
        });
        let failure = self.end.filter(|&end| end == End::Complete).and_then(|_| self.reader.take_failure());
        (Mark { position, failure }, None)
    }
}

/// How batches are to be read.
#[derive(Clone, Copy)]
struct Manner<'a> {
    is_tuned: bool,
    needs_solutions: bool,
    options: &'a Options,
}

fn is_classic(record: &Record) -> bool {
    record.puzzle.as_ref().is_ok_and(|grid| grid.classic().is_some())
}

impl Stream<'_> {
    /// Hands the pages to `send`, which must empty them. Ends with `Cancelled` if input was left unread.
    pub(crate) fn run<W: Writer>(
        self,
        writer: &W,
        mut send: impl FnMut(&mut W::Page) -> Result<()> + Send,
    ) -> Result<End> {
        let Stream { mut reader, size, file, goal, searcher, needs_solutions, options, for_variant } = self;
        let (manner, threads) =
            (Manner { is_tuned: searcher.is_none(), needs_solutions, options }, options.thread_count());
        let tuned = |puzzle: &Variant| puzzle.tally(goal, for_variant);
        let is_brisk = manner.is_tuned && goal.limit.is_some_and(|limit| limit <= 100);
        let least = if is_brisk && reader.ready().front().is_some_and(is_classic) { LARGE } else { 1 };
        let batch_size = AtomicUsize::new(least);
        let (batches, pages) = (Mutex::new(Vec::<Batch>::new()), Mutex::new(Vec::<W::Page>::new()));

        let file = file.filter(|_| threads > 1 && manner.is_tuned);
        let mut dealer = Dealer { reader, file, pieces: None, measure: None, retry_at: 0, end: None };
        let read = std::iter::from_fn(|| {
            let mut batch = dealer.end.is_none().then(|| lock(&batches).pop().unwrap_or_default())?;
            let (mark, piece) = dealer.deal(&mut batch, batch_size.load(Relaxed), manner);
            Some((batch, mark, piece))
        });
        let work = |(worker, text): &mut (Worker, Vec<u8>),
                    (mut batch, mark, piece): (Batch, Mark, Option<Piece>)| {
            if let Some(piece) = piece {
                batch.fill_from(piece, text, manner);
            }
            let (mut page, len, started) =
                (lock(&pages).pop().unwrap_or_default(), batch.len, Instant::now());
            batch.answer(worker, searcher, &tuned, writer, &mut page);
            lock(&batches).push(batch);
            if len > 0 {
                let fitting = len as f64 * BATCH_TIME.div_duration_f64(started.elapsed()).min(16.0);
                batch_size.store((fitting as usize).clamp(least, BATCH), Relaxed);
            }
            (page, mark)
        };
        let deliver = |(mut page, mark): (W::Page, Mark)| {
            send(&mut page)?;
            lock(&pages).push(page);
            size.inspect(|&size| options.control.report(mark.position as f64 / size.max(1) as f64));
            mark.failure.map_or(Ok(()), Err)
        };
        parallel::ordered(threads, read, || (Worker::new(goal, options), Vec::new()), work, deliver)?;
        Ok(dealer.end.unwrap_or(End::Complete))
    }
}

impl Batch {
    /// Whether each record is a 9x9 or damaged, and so quickly answered.
    fn is_classic(&self) -> bool {
        self.entries.iter().all(|entry| match entry {
            Entry::Plain(_) => true,
            Entry::Record(record) => is_classic(record) || record.grid().is_err(),
        })
    }

    /// Reads all of a piece, or none: it is left to the one reader if it would be too large or slow a batch.
    fn fill_from(&mut self, piece: Piece, text: &mut Vec<u8>, manner: Manner) {
        let mut take = |reader: &mut Reader| loop {
            match self.fill(reader, usize::MAX, manner) {
                None if self.entries.len() < 2 * MOST_RECORDS => {}
                end => return end == Some(End::Complete) && self.is_classic(),
            }
        };
        if !piece.read(manner.options.vector_level(), text, &mut take) {
            *self = Batch::default();
        }
    }

    /// Reads until it has `most` puzzles. Returns why there will be no more, if so.
    fn fill(&mut self, reader: &mut Reader, most: usize, manner: Manner) -> Option<End> {
        let Manner { is_tuned, needs_solutions, options } = manner;
        if needs_solutions {
            self.classic.solutions.get_or_insert_default();
        }
        let mut step = Step::Fetched;
        loop {
            if step != Step::Busy && options.control.is_cancelled() {
                return Some(End::Cancelled);
            }
            while let Some(record) = reader.ready().pop_front() {
                let grid = record.puzzle.as_ref().ok();
                let is_large = grid.is_some_and(|grid| grid.shape.side() > 16);
                let is_large = is_large || record.variant.is_some() && self.len + 1 >= MOST_VARIANTS;
                self.classic.puzzles.extend(grid.and_then(Grid::classic).filter(|_| is_tuned));
                self.entries.push(Entry::Record(record));
                self.len += 1;
                if is_large || self.len >= most || self.entries.len() >= MOST_RECORDS {
                    return reader.is_spent().then_some(End::Complete);
                }
            }
            match step {
                Step::Done => return Some(End::Complete),
                // Even an empty batch, so that the threads can notice a failed write.
                Step::Silent => return None,
                Step::Waiting if self.len > 0 => return None,
                _ => {}
            }
            if is_tuned {
                let lines = reader.skim(options.vector_level(), most - self.len, &mut self.classic);
                self.len += (lines.end - lines.start) as usize;
                self.entries.extend((!lines.is_empty()).then_some(Entry::Plain(lines)));
                if self.len >= most {
                    return None;
                }
            }
            step = reader.step();
        }
    }

    /// Writes the answers, and leaves the batch empty.
    fn answer<W: Writer>(
        &mut self,
        worker: &mut Worker,
        searcher: Option<Searcher>,
        for_variants: Searcher,
        writer: &W,
        page: &mut W::Page,
    ) {
        let Skimmed { puzzles, solutions } = &mut self.classic;
        worker.solve_classic(puzzles);
        let (mut next, mut stated) = (0, solutions.as_deref().unwrap_or_default().iter());
        for entry in self.entries.drain(..) {
            match entry {
                Entry::Plain(lines) => {
                    for line in lines {
                        let stated = stated.next().and_then(Option::as_ref);
                        if writer.write_plain(page, Plain { line, answer: &worker.answers[next], stated }) {
                            next += 1;
                        } else {
                            let puzzle = Grid::from_digits(Shape::CLASSIC, &puzzles[next]);
                            let solution = stated.map(|digits| Ok(puzzle.with_digits(digits)));
                            let tally = worker.tally(&puzzle, &mut next);
                            writer.write(page, Record { solution, ..Record::new(line, Ok(puzzle)) }, tally);
                        }
                    }
                }
                Entry::Record(record) => {
                    let tally = match (searcher, &record.puzzle) {
                        (None, Ok(grid)) => worker.tally(grid, &mut next),
                        _ => {
                            let search = searcher.unwrap_or(for_variants);
                            record.as_variant().map(|puzzle| search(&puzzle)).unwrap_or_default()
                        }
                    };
                    writer.write(page, record, tally);
                }
            }
        }
        puzzles.clear();
        solutions.iter_mut().for_each(Vec::clear);
        self.len = 0;
    }
}
