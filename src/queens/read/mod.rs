//! Reading boards and placements, as people draw them and as programs print them.
//!
//! [`items`] cuts text into lists of numbers, pairs and drawn rows, without asking what they mean. A board
//! file is put together from the rows here, and a program's answers in the module `check`.

mod board;
pub(super) mod drawing;
pub(super) mod items;
mod sheet;
mod tokens;

use crate::base::error::{Error, Result};
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::text::{Lines, decoded};
use std::io::Read;

/// Enough for the largest solution that `solve` prints.
const MOST_BYTES: usize = 1 << 30;

/// The whole of a text, with `\n` after each line. The inner error is for giving up.
pub(super) fn text(source: impl Read, watch: &Watch) -> Result<std::result::Result<String, End>> {
    let (mut lines, mut text) = (Lines::new(decoded(source)), String::new());
    while let Some((_, line)) = lines.read_line()? {
        if let Err(end) = watch.check() {
            return Ok(Err(end));
        } else if text.len() + line.len() > MOST_BYTES {
            return Err(Error::too_large("this is more than 1 GiB of text, which is the most that is read"));
        }
        text += &String::from_utf8_lossy(line);
        text.push('\n');
    }
    Ok(Ok(text))
}
