//! The table of strategies.

use super::Board;
use super::textbook::{Bits, Flags, Listed, Scan, Unpruned};
use crate::base::error::Result;
use crate::base::natural::Natural;
use crate::base::options::Options;
use crate::base::outcome::Outcome;
use crate::tools::{Instance, Searchable, Strategy, Textbook, erased};

/// The solutions of a board.
pub(crate) struct Placements {
    pub(crate) board: Board,
    /// Whether turns and reflections of a solution count as that one.
    pub(crate) unique: bool,
    /// Whether the board came as a drawing, which a job's name tells even of an empty one.
    pub(crate) is_drawn: bool,
}

impl Instance for Placements {
    type Solution = Vec<usize>;
    const PROBLEM: &str = "queens";
    const STRATEGIES: &[Strategy<Self>] = &[
        Strategy {
            name: "unpruned",
            about: "Check only complete boards",
            build: |it| it.listed(Unpruned::new(&it.board), Unpruned::columns),
        },
        Strategy {
            name: "scan",
            about: "A flag for each column, and a loop over the earlier queens",
            build: |it| it.listed(Scan::new(&it.board), Scan::columns),
        },
        Strategy {
            name: "flags",
            about: "A flag for each column and each diagonal",
            build: |it| it.listed(Flags::new(&it.board), Flags::columns),
        },
        Strategy {
            name: "bits",
            about: "Three bitmasks",
            build: |it| it.listed(Bits::new(&it.board)?, Bits::columns),
        },
    ];
    const SHOWN: &str = "flags";

    fn title(&self) -> String {
        let (side, given) = (self.board.side(), self.board.queens().count());
        let noun = if side == 1 { "queen" } else { "queens" };
        if given == 0 { format!("{side} {noun}") } else { format!("{side} {noun}, {given} given") }
    }

    fn job(&self, strategy: &str) -> String {
        let mut name = format!("queens {} {strategy}", self.board.side());
        if self.unique {
            name += " unique";
        }
        if self.is_drawn {
            name += &format!(" board {:08x}", crc32fast::hash(self.board.to_string().as_bytes()));
        }
        name
    }

    fn of_job(name: &str) -> Option<Self> {
        let board = Board::new(name.split(' ').nth(1)?.parse().ok()?).ok()?;
        Some(Placements { board, unique: name.contains(" unique"), is_drawn: name.contains(" board ") })
    }

    fn count_tuned(&self, options: &Options) -> Result<Outcome<Natural>> {
        let count = if self.unique { Board::count_unique } else { Board::count };
        Ok(count(&self.board, options)?.map(Natural::from))
    }
}

impl Placements {
    fn listed<P: Searchable>(
        &self,
        root: P,
        columns: fn(&P) -> &[usize],
    ) -> Result<Box<dyn Textbook<Vec<usize>>>> {
        erased(Listed::new(root, columns, &self.board, self.unique), |solved| solved.columns().into())
    }
}
