//! The search of a small problem, 512 nodes at a time.
//!
//! A node is a few words of flags (`layout`, `matrix`, `node`), and nothing is ever undone. The top 512 nodes
//! of a `stack` are turned on their side, so that each flag is a `row` with a bit for each node. Passes over a
//! `plan` of the options then make the forced moves (`propagate`) and find the scarcest item (`judge`) in all
//! of them, with no instruction but AND, OR and XOR. A `batch` does that, drops the `repeats`, and puts the
//! others' children back on the stack (`branch`). Ties between items go by `blame`.

mod batch;
mod blame;
mod branch;
mod judge;
mod layout;
mod matrix;
mod node;
mod plan;
mod propagate;
mod repeats;
mod row;
mod seating;
mod stack;

pub(super) use batch::Batch;
pub(super) use matrix::{MOST_OPTIONS, Matrix};
pub(super) use stack::Stack;

/// Evaluates `$work` with `$len` bound to `$value`, as a constant if it is small, so that loops are unrolled.
macro_rules! unrolled {
    ($value:expr, $len:ident => $work:expr) => {
        $crate::cover::tuned::lanes::unrolled!(@among $value, $len => $work, 1 2 3 4 5 6)
    };
    (@among $value:expr, $len:ident => $work:expr, $($small:literal)*) => {
        match $value {
            $($small => { let $len = $small; $work })*
            $len => $work,
        }
    };
}
use unrolled;
