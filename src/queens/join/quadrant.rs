//! Every way to place queens in one quadrant of the board, on given columns.
//!
//! Only the top left quadrant is tabulated. The other three are its reflections.

use super::signature::square;
use super::unit::{Lines, Strip, sets};
use crate::base::options::Watch;
use crate::base::outcome::End;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many placements are kept for later units, at 8 bytes each: all of them up to n = 21.
const MOST_KEPT: usize = 10 << 20;
/// A whole vector can be read from any placement on.
const SPARE: usize = 16;

/// The parts of a placement's second word. Diagonals that only cut the corner are left out, to make room.
pub(crate) const ROWS: u32 = 0x3fff;
pub(crate) const DIAGONALS: u32 = 0x3fff << 16;
/// Of the queens off the long diagonal, the one nearest the corner is nearer the left edge than the top.
pub(crate) const LEANS_LEFT: u32 = 1 << 30;
/// No queen is off the long diagonal.
pub(crate) const UPRIGHT: u32 = 1 << 31;

/// The placements on one set of columns, sorted by their set of rows.
#[derive(Clone)]
pub(crate) struct Quadrant {
    /// For each set of rows, where its placements start.
    pub(crate) starts: Vec<u32>,
    /// The two words of each placement's signature.
    pub(crate) words: [Vec<u32>; 2],
    /// The most placements on any one set of rows.
    pub(crate) longest: usize,
}

impl Quadrant {
    /// Where the placements are that this quadrant, on the left or on the right, brings to a strip.
    #[inline(always)]
    pub(crate) fn in_strip(&self, strip: &Strip, is_right: bool) -> Range<usize> {
        let (start, end, sets) = (strip.rows.start as usize, strip.rows.end as usize, self.starts.len() - 1);
        let (start, end) = if is_right { (sets - end, sets - start) } else { (start, end) };
        self.starts[start] as usize..self.starts[end] as usize
    }

    fn new(n: u32, columns: Lines, watch: &Watch) -> Result<Self, End> {
        let side = n / 2;
        let mut starts = vec![1; (1 << side) + 1];
        starts[0] = 0;
        let mut draft = Draft { starts, signatures: vec![0], leans: vec![u8::MAX] };
        for (placed, column) in (0..side).filter(|column| columns >> column & 1 == 1).enumerate() {
            draft = draft.extended(n, column, placed as u32 + 1, watch)?;
        }
        let mut words = [(); 2].map(|()| Vec::with_capacity(draft.leans.len() + SPARE));
        words[0].extend(draft.signatures.iter().map(|&signature| signature as u32));
        let shared = ((1 << side) - 1) << 16;
        for rows in sets(side, columns.count_ones()) {
            let placements = draft.on(rows);
            let drafts = draft.signatures[placements.clone()].iter().zip(&draft.leans[placements]);
            words[1].extend(drafts.map(|(&signature, &lean)| {
                let lean = if lean == u8::MAX { UPRIGHT } else { LEANS_LEFT * u32::from(lean % 2 == 0) };
                (signature >> 32) as u32 & shared | rows | lean
            }));
        }
        words.iter_mut().for_each(|words| words.extend([0; SPARE]));
        let longest = sets(side, columns.count_ones()).map(|rows| draft.on(rows).len()).fold(0, usize::max);
        Ok(Quadrant { starts: draft.starts, words, longest })
    }
}

/// The placements on the first few of a quadrant's columns.
struct Draft {
    starts: Vec<u32>,
    signatures: Vec<u64>,
    /// The least, over the queens off the long diagonal, of 2 (row + column), plus 1 if above that diagonal.
    leans: Vec<u8>,
}

impl Draft {
    fn on(&self, rows: Lines) -> Range<usize> {
        self.starts[rows as usize] as usize..self.starts[rows as usize + 1] as usize
    }

    /// The placements with one more queen, in `column`, which makes `queens`.
    fn extended(&self, n: u32, column: u32, queens: u32, watch: &Watch) -> Result<Self, End> {
        let (mut starts, mut signatures, mut leans, mut len) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for rows in sets(n / 2, queens) {
            starts.resize(rows as usize + 1, len as u32);
            let mut untried = rows;
            for _ in 0..queens {
                let row = untried.trailing_zeros();
                untried &= untried - 1;
                let (queen, rest) = (square(n, row, column), self.on(rows ^ 1 << row));
                let lean =
                    if row == column { u8::MAX } else { 2 * (row + column) as u8 + u8::from(row < column) };
                if leans.len() < len + rest.len() || rest.len() > 1000 {
                    watch.check()?;
                    let room = leans.len().max(len + len / 8 + rest.len());
                    signatures.resize(room, 0);
                    leans.resize(room, 0);
                }
                for (&signature, &earlier) in self.signatures[rest.clone()].iter().zip(&self.leans[rest]) {
                    (signatures[len], leans[len]) = (signature | queen, earlier.min(lean));
                    len += usize::from(signature & queen == 0);
                }
            }
        }
        starts.resize(self.starts.len(), len as u32);
        signatures.truncate(len);
        leans.truncate(len);
        Ok(Draft { starts, signatures, leans })
    }
}

/// The quadrants of one board, built when first needed and shared by all threads while they fit.
pub(crate) struct Quadrants {
    pub(crate) n: u32,
    kept: Vec<OnceLock<Quadrant>>,
    placements_kept: AtomicUsize,
}

impl Quadrants {
    pub(crate) fn new(n: u32) -> Self {
        let kept = (0..1 << (n / 2)).map(|_| OnceLock::new()).collect();
        Quadrants { n, kept, placements_kept: AtomicUsize::new(0) }
    }

    pub(super) fn kept(&self, columns: Lines) -> Option<&Quadrant> {
        self.kept[columns as usize].get()
    }

    pub(crate) fn get(&self, columns: Lines, watch: &Watch) -> Result<Cow<'_, Quadrant>, End> {
        let slot = &self.kept[columns as usize];
        if let Some(quadrant) = slot.get() {
            return Ok(Cow::Borrowed(quadrant));
        }
        let quadrant = Quadrant::new(self.n, columns, watch)?;
        let size = quadrant.words[0].len() + quadrant.starts.len() / 2;
        if self.placements_kept.load(Relaxed) + size > MOST_KEPT {
            return Ok(Cow::Owned(quadrant));
        }
        Ok(Cow::Borrowed(slot.get_or_init(|| {
            self.placements_kept.fetch_add(size, Relaxed);
            quadrant
        })))
    }
}
