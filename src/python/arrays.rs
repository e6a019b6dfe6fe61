//! Solves a NumPy array of 9x9 puzzles where it lies.
//!
//! An array of 64-bit cells takes as long to narrow as its puzzles take to solve. So each thread narrows
//! its own batch just before solving it, and Python makes no pass over the whole.

use super::running::{Limits, check_end, interruptible};
use crate::base::parallel;
use crate::{End, Options, sudoku};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::slice;

const BATCH: usize = 8192;

/// The cells as given, with the places for their grids and for their counts.
type Batch<'a> = ((&'a [u8], &'a mut [[u8; 81]]), &'a mut [u8]);

/// Where an aligned array without gaps lies: its address, its number of items and the bytes of each.
fn memory(array: &Bound<'_, PyAny>, is_written: bool) -> PyResult<(usize, usize, usize)> {
    let flag = |name| array.getattr("flags")?.get_item(name)?.is_truthy();
    if !(flag("C_CONTIGUOUS")? && flag("ALIGNED")? && (flag("WRITEABLE")? || !is_written)) {
        return Err(PyValueError::new_err("the array's memory cannot be used as it is"));
    }
    let address = array.getattr("__array_interface__")?.get_item("data")?.get_item(0)?.extract()?;
    Ok((address, array.getattr("size")?.extract()?, array.getattr("itemsize")?.extract()?))
}

/// Fills `solutions` and `counts`, two new arrays of bytes, from `puzzles`, an array of native integers.
/// Returns false if a cell is outside 0 to 9.
#[pyfunction]
pub(super) fn solve_array(
    py: Python<'_>,
    puzzles: &Bound<'_, PyAny>,
    solutions: &Bound<'_, PyAny>,
    counts: &Bound<'_, PyAny>,
    limits: Limits,
) -> PyResult<bool> {
    let (input, cells, width) = memory(puzzles, false)?;
    let ((output, output_cells, _), (tallies, total, _)) = (memory(solutions, true)?, memory(counts, true)?);
    if cells != output_cells || cells != 81 * total {
        return Err(PyValueError::new_err("the arrays differ in size"));
    }
    // SAFETY: the arrays hold at least these many bytes, and outlive the call. The caller has just made the
    // two that are written, so nothing else refers to them. As with NumPy's own functions, another thread
    // must not write to `puzzles` meanwhile.
    let (input, output, tallies) = unsafe {
        (
            slice::from_raw_parts(input as *const u8, cells * width),
            slice::from_raw_parts_mut(output as *mut [u8; 81], total),
            slice::from_raw_parts_mut(tallies as *mut u8, total),
        )
    };
    let narrow = match width {
        1 => narrow::<1>,
        2 => narrow::<2>,
        4 => narrow::<4>,
        8 => narrow::<8>,
        _ => return Err(PyValueError::new_err("the array's integers are too wide")),
    };
    let solved = interruptible(py, limits, |options| {
        let (watch, alone) = (options.start(), Options { timeout: None, ..options.clone() }.threads(1));
        let batches = input.chunks(81 * width * BATCH).zip(output.chunks_mut(BATCH));
        let work = |(): &mut (), ((cells, grids), counts): Batch<'_>| {
            let timeout = options.timeout.map(|time| time.saturating_sub(watch.elapsed()));
            let fits = narrow(cells, grids.as_flattened_mut());
            let outcome = sudoku::solve_in_place(grids, &Options { timeout, ..alone.clone() });
            let outcome = outcome.ok().filter(|_| fits).ok_or(None)?;
            counts[..outcome.found.len()].copy_from_slice(&outcome.found);
            if outcome.end.is_partial() { Err(Some(outcome.end)) } else { Ok(()) }
        };
        let jobs = batches.zip(tallies.chunks_mut(BATCH));
        parallel::ordered(options.thread_count(), jobs, || (), work, |done: Result<(), Option<End>>| done)
    })?;
    match solved {
        Ok(()) => Ok(true),
        Err(end) => end.map_or(Ok(()), check_end).map(|()| false),
    }
}

/// Copies integers of `WIDTH` bytes to single bytes, and returns whether they all fit.
fn narrow<const WIDTH: usize>(wide: &[u8], bytes: &mut [u8]) -> bool {
    let mut all_bits = 0;
    for (cell, byte) in wide.as_chunks::<WIDTH>().0.iter().zip(bytes) {
        let mut padded = [0; 8];
        let start = if cfg!(target_endian = "little") { 0 } else { 8 - WIDTH };
        padded[start..start + WIDTH].copy_from_slice(cell);
        let value = u64::from_ne_bytes(padded);
        all_bits |= value;
        *byte = value as u8;
    }
    all_bits <= u8::MAX.into()
}
