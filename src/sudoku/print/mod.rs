//! A PDF booklet of puzzles. `layout` decides what goes where, on the sheets that `canvas` supplies.

mod canvas;
mod font;
mod grid;
mod layout;

use super::rate::{check_size, rate_proper, rate_up_to};
use super::{Grid, Level, Picture, Rule, Symbols, Variant, Verdict};
use crate::base::error::{Error, Result};
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::base::parallel;
use std::str::FromStr;

/// A size of paper. It is parsed from `a4` or `letter`, in capitals too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// Width and height, in points.
    fn size(self) -> (f32, f32) {
        match self {
            Paper::A4 => (595.276, 841.89),
            Paper::Letter => (612.0, 792.0),
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Paper> {
        match text.to_ascii_lowercase().as_str() {
            "a4" => Ok(Paper::A4),
            "letter" => Ok(Paper::Letter),
            _ => Err(Error::input(format!("{text:?} is no size of paper; use a4 or letter"))),
        }
    }
}

/// The design of a PDF booklet: numbered puzzles with their levels, and the solutions at the back.
///
/// ```
/// use turnback::{Options, sudoku::{Booklet, Paper}};
/// let booklet = Booklet::new().title("Friday club")?.paper(Paper::Letter).per_page(2)?;
/// let pdf = booklet.pdf(&["...24......12...".parse()?], &Options::new())?.found;
/// assert!(pdf.is_some_and(|bytes| bytes.starts_with(b"%PDF")));
/// # Ok::<(), turnback::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: Option<usize>,
    solutions: bool,
}

impl Default for Booklet {
    fn default() -> Self {
        Booklet { title: "Sudoku".into(), paper: Paper::A4, per_page: None, solutions: true }
    }
}

/// A puzzle, with what the booklet says about it.
pub(crate) struct Entry {
    pub(crate) puzzle: Variant,
    picture: Picture,
    pub(crate) verdict: Verdict,
    /// Its level and rating, if it has them.
    difficulty: String,
}

impl Booklet {
    pub(crate) const MOST_PUZZLES: usize = 10_000;
    const LONGEST_TITLE: usize = 120;

    /// Titled "Sudoku", on A4, with solutions, and with as many to a page as suits the largest grid.
    pub fn new() -> Self {
        Booklet::default()
    }

    /// The heading of each page: at most 120 characters, in the Latin, Greek or Cyrillic alphabet.
    ///
    /// A character that the booklet's font lacks is an error.
    pub fn title(self, title: &str) -> Result<Self> {
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        let (length, longest) = (title.chars().count(), Booklet::LONGEST_TITLE);
        if length > longest {
            return Err(Error::too_large(format!(
                "the title has {length} characters; the limit is {longest}"
            )));
        }
        let font = font::Font::bold();
        match title.chars().find(|&character| !font.can_show(character)) {
            None => Ok(Booklet { title, ..self }),
            Some(character) => Err(Error::input(format!(
                "the title has {character:?} (U+{:04X}), which the booklet's font cannot show; \
                 it has the Latin, Greek and Cyrillic alphabets",
                u32::from(character)
            ))),
        }
    }

    /// The size of the pages.
    pub fn paper(self, paper: Paper) -> Self {
        Booklet { paper, ..self }
    }

    /// How many puzzles share a page: 1, 2, 4 or 6.
    pub fn per_page(self, puzzles: usize) -> Result<Self> {
        match puzzles {
            1 | 2 | 4 | 6 => Ok(Booklet { per_page: Some(puzzles), ..self }),
            _ => Err(Error::input(format!("a page takes 1, 2, 4 or 6 puzzles, not {puzzles}"))),
        }
    }

    /// Whether the solutions follow the puzzles.
    pub fn solutions(self, solutions: bool) -> Self {
        Booklet { solutions, ..self }
    }

    /// The PDF file for 1 to 10,000 puzzles of any sizes; or `None` if the work was stopped.
    ///
    /// A puzzle with several solutions, or none, is printed with those words in place of its level. A
    /// time-out applies to each puzzle.
    pub fn pdf(&self, puzzles: &[Grid], options: &Options) -> Result<Outcome<Option<Vec<u8>>>> {
        self.pdf_of_variants(&Vec::from_iter(puzzles.iter().cloned().map(Variant::new)), options)
    }

    /// As [`pdf`](Self::pdf), with each puzzle's further rules drawn on it and stated under it.
    ///
    /// A rule that cannot be drawn so that a player would read it rightly, such as an automaton, is an error.
    pub fn pdf_of_variants(
        &self,
        puzzles: &[Variant],
        options: &Options,
    ) -> Result<Outcome<Option<Vec<u8>>>> {
        for (puzzle, number) in puzzles.iter().zip(1..=Booklet::MOST_PUZZLES) {
            Booklet::check(puzzle).map_err(|error| error.at(format_args!("puzzle {number}")))?;
        }
        Ok(Booklet::study(puzzles, options)?.map(|entries| Some(self.render(&entries?))))
    }

    /// Refuses a puzzle whose page would lack some of its rules.
    pub(crate) fn check(puzzle: &Variant) -> Result<()> {
        match Picture::new(puzzle).undrawn().join(", ") {
            names if names.is_empty() => Ok(()),
            names => Err(Error::input(format!(
                "cannot draw {names:.200}: such a rule has no usual mark, or its cells lie apart or among too many marks"
            ))),
        }
    }

    /// Solves and rates the puzzles.
    pub(crate) fn study(puzzles: &[Variant], options: &Options) -> Result<Outcome<Option<Vec<Entry>>>> {
        if puzzles.is_empty() {
            return Err(Error::input("there is no puzzle to print"));
        } else if puzzles.len() > Booklet::MOST_PUZZLES {
            return Err(Error::too_large("a booklet takes at most 10,000 puzzles"));
        }
        let (watch, mut entries) = (options.start(), Vec::new());
        // A variant's search may use threads of its own.
        let each = if puzzles.len() > 1 { options.clone().threads(1) } else { options.clone() };
        let study = |_: &mut (), puzzle: &Variant| {
            let (watch, Outcome { found: verdict, end, .. }) = (options.start(), puzzle.solve(&each));
            let is_rated =
                |grid: &&Grid| matches!(verdict, Verdict::Unique(_)) && check_size(grid.shape).is_ok();
            let difficulty = puzzle.as_classic().filter(is_rated).map(|grid| difficulty(grid, &watch));
            let difficulty = difficulty.transpose()?.unwrap_or_default();
            let entry = Entry {
                puzzle: in_numbers_if_needed(puzzle),
                picture: Picture::new(puzzle),
                verdict,
                difficulty,
            };
            if end.is_partial() { Err(end) } else { Ok(entry) }
        };
        let keep = |entry: std::result::Result<Entry, End>| {
            entries.push(entry?);
            watch.report(entries.len() as f64 / puzzles.len() as f64);
            Options { timeout: None, ..options.clone() }.start().check()
        };
        Ok(match parallel::ordered(options.thread_count(), puzzles.iter(), || (), study, keep) {
            Ok(()) => watch.finish(Some(entries), End::Complete),
            Err(end) => watch.finish(None, end),
        })
    }
}

/// Past 9x9 an expert puzzle takes seconds to rate, so it gets its level alone.
fn difficulty(puzzle: &Grid, watch: &Watch) -> std::result::Result<String, End> {
    let rating = match puzzle.shape.side() {
        ..=9 => Some(rate_proper(puzzle, watch)?),
        _ => rate_up_to(puzzle, *Level::Hard.tenths().end(), watch)?,
    };
    Ok(match rating {
        Some(rating) => format!("{} · {rating}", rating.level()),
        None => Level::Expert.to_string(),
    })
}

/// Letters do not add up.
fn in_numbers_if_needed(puzzle: &Variant) -> Variant {
    let symbols = match puzzle.grid().shape.side() {
        _ if !puzzle.rules().iter().any(Rule::reads_values) => return puzzle.clone(),
        ..=9 => Symbols::STANDARD,
        _ => Symbols::NUMBERS,
    };
    puzzle.clone().with_symbols(symbols).expect("numbers fit any grid")
}
