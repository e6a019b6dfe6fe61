//! The kinds of character and word that every layout is made of.

/// The most cells in a row. Anything longer is a whole puzzle.
pub(super) const WIDEST: usize = crate::sudoku::Shape::MAX_SIDE;

/// A blank's usual signs, but for 0, which some alphabets use as a digit.
pub(super) fn is_blank(letter: char) -> bool {
    matches!(letter, '.' | '_' | '-' | '*' | 'x' | 'X' | '·')
}

/// What a program or a spreadsheet writes for a blank.
pub(super) fn is_blank_word(word: &str) -> bool {
    ["", "-1", "none", "null", "nan", "na", "nil", "undefined"]
        .iter()
        .any(|blank| word.eq_ignore_ascii_case(blank))
}

/// A character of a 9x9 puzzle.
pub(super) fn is_figure(letter: char) -> bool {
    letter.is_ascii_digit() || is_blank(letter)
}

/// A letter that is neither a blank nor easily typed for 0 or 1.
pub(super) fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() && !matches!(letter, 'x' | 'X' | 'o' | 'O' | 'l' | 'I')
}

pub(super) fn is_bar(letter: char) -> bool {
    matches!(letter, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

#[inline]
pub(super) fn is_separator(letter: char) -> bool {
    // Most characters are cells.
    !matches!(letter, '.' | '0'..='9') && is_gap(letter)
}

fn is_gap(letter: char) -> bool {
    matches!(
        letter,
        ',' | ';' | ':' | '/' | '=' | '"' | '\'' | '`' | '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>'
    ) || letter.is_whitespace()
        || is_bar(letter)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Where `part`, a slice of `text`, starts in it, in bytes.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

pub(super) fn count(text: &str, is_kind: impl Fn(char) -> bool) -> usize {
    text.chars().filter(|&letter| is_kind(letter)).count()
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Digits in rising order, as pencil marks are written.
pub(super) fn is_marks(word: &str) -> bool {
    is_number(word) && !word.starts_with('0') && word.as_bytes().is_sorted_by(|a, b| a < b)
}

pub(super) fn has_one_case(text: &str) -> bool {
    let has = |is_case: fn(char) -> bool| text.chars().any(|letter| is_case(letter) && !is_blank(letter));
    !(has(char::is_lowercase) && has(char::is_uppercase))
}

pub(super) fn has_blank(word: &str) -> bool {
    // Past 9x9, a grid with letters may have 0 as a digit.
    let zeros = count(word, |letter| letter == '0');
    word.contains(is_blank) || zeros > 0 && (word.len() < 100 || zeros > word.len().isqrt())
}

/// Drawn as a line: dashes, stars and the like, and nothing else.
pub(super) fn is_ornament(word: &str) -> bool {
    !word.contains(char::is_alphanumeric)
        && 3 * count(word, |l| matches!(l, '.' | '·')) <= word.chars().count()
}

/// Whether a word is a puzzle on one line, or the remains of one.
pub(super) fn is_grid_word(word: &str) -> bool {
    if word.len() < 16 || is_ornament(word) {
        return false;
    }
    let len = word.chars().count();
    let blanks = count(word, |letter| is_blank(letter) || letter == '0');
    let has_prose = || word.split(|l: char| !l.is_alphabetic()).any(|run| count(run, is_letter) > 3);
    if len <= WIDEST {
        return len >= 16 && (word.chars().all(is_figure) && 4 * blanks >= len || is_small(word));
    }
    if count(word, is_letter) * 8 <= len && count(word, is_figure) * 2 >= len {
        return len >= 64 || !has_prose();
    }
    // Letters: a large grid, or a 9x9 in an alphabet of its own. A hash or a link is neither.
    let is_plain = count(word, |l| l.is_ascii_alphanumeric() || is_blank(l)) * 20 >= len * 19;
    let capitals = count(word, |letter| letter.is_ascii_uppercase());
    let stray_case = capitals.min(count(word, |letter| letter.is_ascii_lowercase() && letter != 'x'));
    let is_in_alphabet = |letter: char| letter.to_digit(10 + len.isqrt().min(9) as u32) > Some(9);
    let is_spelt = || word.chars().all(|letter| is_blank(letter) || is_in_alphabet(letter));
    is_plain && stray_case * 20 <= len && (len > 80 || count(word, is_blank) * 3 >= len || is_spelt())
}

pub(super) fn has_grid_word(text: &str) -> bool {
    words(text).any(is_grid_word)
}

/// Whether the text could be from a 4x4.
pub(super) fn is_small(text: &str) -> bool {
    let clues = || text.chars().filter(|&letter| letter != ' ' && !is_blank(letter));
    ["01234", "ABCD", "abcd"].iter().any(|symbols| clues().all(|letter| symbols.contains(letter)))
}

/// The first web link in the text.
pub(super) fn link(text: &str) -> Option<&str> {
    let ends = |letter: char| letter.is_whitespace() || ",;\"'<>()".contains(letter);
    let is_link = |word: &&str| word.contains("://") || word.starts_with("www.") || word.contains("/?");
    text.contains('/').then(|| text.split(ends).find(is_link))?
}

/// Whether the line sums up the table above it.
pub(super) fn is_total(text: &str) -> bool {
    starts_as_total(text) && !holds_puzzle(text)
}

pub(super) fn starts_as_total(text: &str) -> bool {
    const NAMES: [&str; 8] = ["total", "totals", "subtotal", "grand", "sum", "count", "average", "mean"];
    words(text).next().is_some_and(|word| NAMES.iter().any(|name| word.eq_ignore_ascii_case(name)))
}

pub(super) fn holds_puzzle(text: &str) -> bool {
    has_grid_word(text) || count(text, is_figure) >= 81 || super::variant::is_in(text)
}

/// Whether the text after a `#` is an id and its puzzle, and so no comment: `#12: 53..7`, `#abc,53..7`.
fn is_id(text: &str) -> bool {
    let (id, rest) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
    (id.contains(|letter: char| letter.is_ascii_digit())
        || rest.starts_with([',', ';', '\t']) && !id.is_empty())
        && !is_grid_word(id)
        && holds_puzzle(rest)
}

/// What a spreadsheet makes of a puzzle that it takes for a number: `1.00000E+80`.
pub(super) fn is_mangled(word: &str) -> bool {
    word.split_once(['e', 'E']).is_some_and(|(digits, power)| {
        let is_decimal = !digits.is_empty() && digits.split(['.', ',']).all(is_number);
        is_decimal
            && power.starts_with('+')
            && power.parse::<u8>().is_ok_and(|power| (30..=81).contains(&power))
    })
}

pub(super) fn is_comment(trimmed: &str) -> bool {
    // A puzzle that is commented out is one character longer than one whose first cell is damaged.
    let is_damaged =
        || trimmed.len() == 81 && words(trimmed).next() == Some(trimmed) && is_grid_word(trimmed);
    trimmed.strip_prefix('#').is_some_and(|rest| !is_damaged() && !is_id(rest)) || trimmed.starts_with("//")
}

/// The text before a comment that follows white space.
pub(super) fn without_comment(text: &str) -> &str {
    const MOST_IDS: usize = 3;
    let signs = memchr::memchr2_iter(b'#', b'/', text.as_bytes()).filter(|&at| {
        text[..at].ends_with(char::is_whitespace)
            && (text[at..].starts_with('#') || text[at..].starts_with("//"))
    });
    let starts = |&(index, at): &(usize, usize)| {
        let is_named =
            |rest: &str| rest.split_once(':').is_some_and(|it| !it.0.contains(' ') && holds_puzzle(it.1));
        let is_id =
            text[at..].strip_prefix('#').is_some_and(|it| is_id(it.trim_start_matches(' ')) || is_named(it));
        !is_id || index == MOST_IDS || holds_puzzle(&text[..at])
    };
    // Only the blank before the sign goes with it: tabs further left may be empty cells.
    signs.enumerate().find(starts).map_or(text, |(_, at)| text[..at].trim_end_matches(' '))
}
