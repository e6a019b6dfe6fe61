//! Links that hold a puzzle: to Interactive Sudoku Solver, f-puzzles and SudokuPad. Nothing is fetched.

use super::{compressed, fpuzzles, iss};
use crate::base::error::{Error, Result};
use crate::sudoku::Variant;
use percent_encoding::percent_decode_str;

const ISS: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=";
const EXPORT: &str = "Open it in f-puzzles or Interactive Sudoku Solver and copy the long link from there, or ask \
                      its setter for the f-puzzles export";

impl Variant {
    /// A link that opens the puzzle in Interactive Sudoku Solver.
    pub fn to_link(&self) -> String {
        format!("{ISS}{}", self.to_string().replace('%', "%25"))
    }
}

/// What a link holds, still percent-encoded.
enum Content<'a> {
    Iss(&'a str),
    FPuzzles(&'a str),
    Drawing,
    /// The cells of a variant, at a site that has a format of its own for the rules.
    Foreign,
    Id,
}

pub(super) fn is_link(text: &str) -> bool {
    content(text).is_some()
}

pub(super) fn is_only_id(text: &str) -> bool {
    matches!(content(text), Some(Content::Id))
}

pub(super) fn read(text: &str) -> Result<Variant> {
    let decode = |text| percent_decode_str(text).decode_utf8_lossy();
    match content(text) {
        Some(Content::Iss(string)) if decode(string).contains("q=") => {
            Err(Error::input("this link holds another link"))
        }
        Some(Content::Iss(string)) => decode(string).parse(),
        // Link shorteners and chat programs encode a link a second time.
        Some(Content::FPuzzles(data)) => {
            fpuzzles::read(&compressed::unpack(&percent_decode_str(&decode(data)).decode_utf8_lossy())?)
        }
        Some(Content::Drawing) => Err(Error::input(format!(
            "this link holds only a drawing of the puzzle, not its rules. {EXPORT}"
        ))),
        Some(Content::Foreign) => Err(Error::input(
            "this link is to a variant, in a format that is not read. Give its cells with --rules, or enter \
             it in Interactive Sudoku Solver and copy the link from there",
        )),
        _ => Err(Error::input(format!(
            "this link holds only an id, and nothing is fetched from a network. {EXPORT}"
        ))),
    }
}

fn content(text: &str) -> Option<Content<'_>> {
    // Compressed JSON starts with `N4Ig`, and is passed around without its link too.
    if text.starts_with("N4Ig") && text.len() > 100 {
        return Some(Content::FPuzzles(text));
    } else if text.get(..16).is_some_and(|start| start.contains("N4Ig"))
        && let Some(content) = in_sudokupad(text)
    {
        return Some(content);
    }
    let address = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://")).unwrap_or(text);
    let (host, rest) = address.split_at(address.find(['/', '?'])?);
    if !host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte)) {
        return None;
    }
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let parameter = |name| query.split(['&', '#', '?']).find_map(|pair: &str| pair.strip_prefix(name));
    let is_at = |sites: &[&str]| sites.iter().any(|site| host.contains(site));
    if let Some(string) = parameter("q=")
        && (is_at(&["sigh.github.io"]) || iss::is_string(&percent_decode_str(string).decode_utf8_lossy()))
    {
        Some(Content::Iss(string))
    } else if let Some(data) =
        parameter("load=").filter(|data| is_at(&["f-puzzles"]) || data.starts_with("N4Ig"))
    {
        Some(Content::FPuzzles(data))
    } else if is_at(&["sudokupad", "crackingthecryptic", "cracking-the-cryptic"]) {
        let id = parameter("puzzleid=")
            .unwrap_or_else(|| path.trim_start_matches('/').trim_start_matches("sudoku/"));
        Some(in_sudokupad(id.split('#').next().unwrap_or(id)).unwrap_or(Content::Id))
    } else if is_at(&["sudokumaker", "swaroopg92.github.io"]) {
        Some(Content::Drawing)
    } else if ["killer", "jigsaw", "sudokux", "windoku"].iter().any(|name| path.to_lowercase().contains(name))
        && query.len() > 81
    {
        Some(Content::Foreign)
    } else {
        is_at(&["f-puzzles", "sigh.github.io", "tinyurl.com", "bit.ly"]).then_some(Content::Id)
    }
}

fn in_sudokupad(id: &str) -> Option<Content<'_>> {
    // A short id may start with the same letters.
    let after =
        |prefix| id.strip_prefix(prefix).filter(|data: &&str| data.len() > 30 || data.starts_with("N4Ig"));
    let data = after("fpuzzles").or_else(|| after("fpuz"));
    data.map(Content::FPuzzles).or_else(|| after("scl").or_else(|| after("ctc")).map(|_| Content::Drawing))
}
