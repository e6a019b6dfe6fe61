//! The strategies that courses teach, as [`Problem`](crate::Problem)s for the engine.
//!
//! Each fills the empty rows from the top, and a choice is a column, tried from the left. [`Scan`],
//! [`Flags`] and [`Bits`] walk the same tree, and differ only in what one check costs.

mod bits;
mod flags;
mod placed;
mod scan;
mod unique;
mod unpruned;

pub use super::board::Ones;
pub use bits::Bits;
pub use flags::Flags;
pub use scan::Scan;
pub use unpruned::Unpruned;

pub(super) use placed::Placed;
pub(super) use unique::Listed;

/// What forbids a square. [`Placed::attacker`] finds the queen that is to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clash {
    Column,
    /// The diagonal on which row + column is constant.
    Sum,
    /// The diagonal on which row - column is constant.
    Difference,
    Blocked,
}

/// What all strategies have in common: a view of the solution, and the checker's verdict on it.
macro_rules! strategies {
    ($($strategy:ty),*) => {$(
        impl $strategy {
            /// At a solution, the column of each row's queen. Before, an empty row has `usize::MAX`.
            pub fn columns(&self) -> &[usize] {
                &self.placed.columns
            }
        }

        impl crate::Verify for $strategy {
            fn verify(&self) -> bool {
                self.placed.board.verify(self.columns()).is_ok()
            }
        }
    )*};
}
strategies!(Unpruned, Scan, Flags, Bits);
