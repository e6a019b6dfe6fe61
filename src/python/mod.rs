//! The native half of the Python package: arguments in, results out.
//!
//! It is private to the package. The Python half, in `python/turnback`, checks arguments, holds the types
//! and the documentation, and describes this module in `_native.pyi`.

mod arrays;
mod cluster;
mod cover;
mod feed;
mod object;
mod parens;
mod puzzles;
mod queens;
mod rule;
mod running;
mod search;
mod sudoku;
mod variant;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use super::running::{Limits, finished, interruptible};
    use pyo3::prelude::*;
    use std::ffi::OsString;
    use std::path::PathBuf;

    #[pymodule_export]
    use super::{
        arrays::solve_array,
        cluster::Ledger,
        cover::{Cover, cover_units},
        feed::Feed,
        object::{Tree, Walk, audit_object, best_of_object},
        parens::Brackets,
        puzzles::{booklet, canonical, generate, hints, minimize, rate, read_pattern},
        queens::{
            Board, queens_check, queens_count, queens_forecast, queens_ledger, queens_solve, queens_units,
        },
        search::{Textbook, compare, count, estimate, explore, trace},
        sudoku::Grid,
        variant::{Variant, read_puzzles, solve_each},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `turnback` command and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| crate::cli::run(arguments))
    }

    #[pyfunction]
    fn save(py: Python<'_>, path: PathBuf, bytes: &[u8]) -> PyResult<()> {
        Ok(py.detach(|| crate::base::files::save(&path, bytes))?)
    }

    #[pyfunction]
    fn merge(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<u128> {
        let merged = py.detach(|| crate::merge(&paths))?;
        finished(py, interruptible(py, Limits::default(), |options| merged.count(options))?)
    }

    /// The page for the debugger's recording of a program, and the same as an element of a notebook.
    #[pyfunction]
    fn calls_page(recording: &str) -> PyResult<(String, String)> {
        let page = crate::explore::calls_page(recording)?;
        Ok((page.html(), page.iframe()))
    }
}
