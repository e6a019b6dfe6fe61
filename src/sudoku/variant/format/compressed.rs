//! Unpacks lz-string's base64 form, which is LZW over UTF-16. Its output can grow with the square of its input,
//! and the libraries for it take no limit.

use super::{LONGEST_TEXT, too_long};
use crate::base::error::{Error, Result};
use base64::alphabet::STANDARD;
use std::ops::Range;

pub(super) fn unpack(data: &str) -> Result<String> {
    let damaged = || Error::input("the link's data is damaged or cut short; copy the whole link again");
    let six = |symbol| match symbol {
        // What a query string makes of `+`, and the alphabet for links.
        ' ' => Some(62),
        '-' => Some(63),
        _ => STANDARD.as_str().find(symbol),
    };
    let mut bits = data.chars().map_while(six).flat_map(|six| (0..6).rev().map(move |bit| six >> bit & 1));
    let mut take = |width: u32| {
        (0..width).try_fold(0, |number, bit| Some(number | bits.next()? << bit)).ok_or_else(damaged)
    };

    // Codes 0 and 1 announce a new letter of 8 or 16 bits, 2 is the end, and the others are earlier phrases.
    let (mut text, mut phrases) = (Vec::<u16>::new(), vec![0..0; 3]);
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        let highest_code = phrases.len() - usize::from(previous.is_none());
        match take(highest_code.ilog2() + 1)? {
            code @ (0 | 1) => {
                text.push(take(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            2 => return Ok(String::from_utf16_lossy(&text)),
            code if code < phrases.len() => text.extend_from_within(phrases[code].clone()),
            // The phrase that this very step defines.
            code => {
                let previous = previous.clone().filter(|_| code == phrases.len()).ok_or_else(damaged)?;
                text.extend_from_within(previous.clone());
                text.push(text[previous.start]);
            }
        }
        if text.len() > LONGEST_TEXT {
            return Err(too_long());
        }
        phrases.extend(previous.replace(start..text.len()).map(|previous| previous.start..start + 1));
    }
}
