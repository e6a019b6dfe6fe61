//! OpenSudoku collections: each `<game data="..."/>` is a puzzle.

use super::{Found, Record, whole, words};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Xml {
    is_active: bool,
    is_in_comment: bool,
    /// The line of a `game` element whose data has not come yet.
    game: Option<u64>,
}

impl Xml {
    /// Takes the line if the file is XML.
    pub(super) fn take(&mut self, line: u64, text: &str, found: &mut Found) -> bool {
        let starts_with =
            |tag: &str| text.trim_start().get(..tag.len()).is_some_and(|head| head.eq_ignore_ascii_case(tag));
        self.is_active |= ["<?xml", "<opensudoku", "<game "].into_iter().any(starts_with);
        if !self.is_active {
            return false;
        }
        for (index, mut piece) in text.split('<').enumerate() {
            if index > 0 && !self.is_in_comment {
                self.finish(found);
                self.is_in_comment = piece.starts_with("!--");
                let name = words::words(piece).next().filter(|_| !piece.starts_with('/'));
                self.game = name.filter(|name| name.eq_ignore_ascii_case("game")).map(|_| line);
            }
            if self.is_in_comment {
                let Some((_, after)) = piece.split_once("-->") else { continue };
                (self.is_in_comment, piece) = (false, after);
            }
            let is_puzzle = |word: &&str| word.len() > 64 && words::is_grid_word(word);
            if let Some(cells) = data(piece).or_else(|| words::words(piece).find(is_puzzle)) {
                let row = whole::field(line, cells, &found.layout);
                let puzzle = row.and_then(|row| whole::puzzle(row, &found.layout, &mut found.habit));
                found.record(Record::new(line, puzzle));
                self.game = None;
            }
        }
        true
    }

    pub(super) fn finish(&mut self, found: &mut Found) {
        if let Some(line) = self.game.take() {
            found.record(Record::invalid(line, "this game has no data"));
        }
    }
}

/// The value of the `data` attribute in a piece of a tag.
fn data(piece: &str) -> Option<&str> {
    let tag = piece.split('>').next()?;
    tag.to_ascii_lowercase().match_indices("data").find_map(|(at, name)| {
        let is_whole_name = !tag[..at].ends_with(|letter: char| !letter.is_whitespace());
        let value = tag[at + name.len()..].trim_start().strip_prefix('=').filter(|_| is_whole_name)?;
        value.trim_start().trim_start_matches(['"', '\'']).split(['"', '\'']).next()
    })
}
