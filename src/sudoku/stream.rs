//! Answers a file of any length, in order, on several threads and in bounded memory.
//!
//! Each thread reads a batch, solves it and writes its answers on a page; the pages go out in order.
//! Batches are sized to take some milliseconds, and end early when the input pauses. Batches and pages
//! are used again, so that plain 9x9 lines cost no allocation.

use super::lanes::{Answer, BATCH, Goal};
use super::many::Worker;
use super::read::{Skimmed, Step};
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

impl Stream<'_> {
    /// Hands the pages to `send`, which must empty them. Ends with `Cancelled` if input was left unread.
    pub(crate) fn run<W: Writer>(
        mut self,
        writer: &W,
        mut send: impl FnMut(&mut W::Page) -> Result<()> + Send,
    ) -> Result<End> {
        let Stream { size, goal, searcher, options, for_variant, .. } = self;
        let tuned = |puzzle: &Variant| puzzle.tally(goal, for_variant);
        let is_classic = |record: &Record| record.puzzle.as_ref().is_ok_and(|grid| grid.classic().is_some());
        let is_brisk = searcher.is_none() && goal.limit.is_some_and(|limit| limit <= 100);
        let is_brisk = is_brisk && self.reader.ready().front().is_some_and(is_classic);
        let batch_size = AtomicUsize::new(if is_brisk { BATCH / 8 } else { 1 });
        let (batches, pages) = (Mutex::new(Vec::<Batch>::new()), Mutex::new(Vec::<W::Page>::new()));

        let mut end = None;
        let read = std::iter::from_fn(|| {
            let mut batch = end.is_none().then(|| lock(&batches).pop().unwrap_or_default())?;
            end = self.fill(&mut batch, batch_size.load(Relaxed));
            let failure = end.filter(|&end| end == End::Complete).and_then(|_| self.reader.take_failure());
            Some((batch, Mark { position: self.reader.position(), failure }))
        });
        let work = |worker: &mut Worker, (mut batch, mark): (Batch, Mark)| {
            let (mut page, len, started) =
                (lock(&pages).pop().unwrap_or_default(), batch.len, Instant::now());
            batch.answer(worker, searcher, &tuned, writer, &mut page);
            lock(&batches).push(batch);
            if len > 0 {
                let fitting = len as f64 * BATCH_TIME.div_duration_f64(started.elapsed()).min(16.0);
                batch_size
                    .store((fitting as usize).clamp(if is_brisk { BATCH / 8 } else { 1 }, BATCH), Relaxed);
            }
            (page, mark)
        };
        let deliver = |(mut page, mark): (W::Page, Mark)| {
            send(&mut page)?;
            lock(&pages).push(page);
            size.inspect(|&size| options.control.report(mark.position as f64 / size.max(1) as f64));
            mark.failure.map_or(Ok(()), Err)
        };
        parallel::ordered(options.thread_count(), read, || Worker::new(goal, options), work, deliver)?;
        Ok(end.unwrap_or(End::Complete))
    }

    /// Reads up to `most` puzzles. Returns why there will be no more, if so.
    fn fill(&mut self, batch: &mut Batch, most: usize) -> Option<End> {
        let (level, is_tuned) = (self.options.vector_level(), self.searcher.is_none());
        if self.needs_solutions {
            batch.classic.solutions.get_or_insert_default();
        }
        let mut step = Step::Fetched;
        loop {
            if step != Step::Busy && self.options.control.is_cancelled() {
                return Some(End::Cancelled);
            }
            while let Some(record) = self.reader.ready().pop_front() {
                let grid = record.puzzle.as_ref().ok();
                let is_large = grid.is_some_and(|grid| grid.shape.side() > 16);
                let is_large = is_large || record.variant.is_some() && batch.len + 1 >= MOST_VARIANTS;
                batch.classic.puzzles.extend(grid.and_then(Grid::classic).filter(|_| is_tuned));
                batch.entries.push(Entry::Record(record));
                batch.len += 1;
                if is_large || batch.len >= most || batch.entries.len() >= MOST_RECORDS {
                    return self.reader.is_spent().then_some(End::Complete);
                }
            }
            match step {
                Step::Done => return Some(End::Complete),
                // Even an empty batch, so that the threads can notice a failed write.
                Step::Silent => return None,
                Step::Waiting if batch.len > 0 => return None,
                _ => {}
            }
            if is_tuned {
                let lines = self.reader.skim(level, most - batch.len, &mut batch.classic);
                batch.len += (lines.end - lines.start) as usize;
                batch.entries.extend((!lines.is_empty()).then_some(Entry::Plain(lines)));
                if batch.len >= most {
                    return None;
                }
            }
            step = self.reader.step();
        }
    }
}

impl Batch {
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
