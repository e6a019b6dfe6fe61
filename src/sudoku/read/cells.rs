//! Turns the texts of a grid's cells into digits, in whichever alphabet they are written.

use super::words::{self, is_blank};
use super::{Layout, fault};
use crate::base::error::{Error, Result};
use crate::sudoku::{Grid, Shape, Symbols};

/// The text of one cell, cut short if it is long, and where it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Token {
    pub(super) line: u64,
    /// Its first character's place in the line, from 1; 0 if that is not known.
    pub(super) place: u32,
    /// Its character, if it has exactly one.
    letter: Option<char>,
    len: u8,
    bytes: [u8; 15],
}

impl Token {
    pub(super) fn letter(letter: char, line: u64, place: usize) -> Token {
        let mut bytes = [0; 15];
        let len = letter.encode_utf8(&mut bytes).len() as u8;
        Token { line, place: place as u32, letter: Some(letter), len, bytes }
    }

    pub(super) fn word(word: &str, line: u64, place: usize) -> Token {
        // Arrays of floats write 5 as 5.0 or 5.
        let whole = word.split_once('.').filter(|(whole, rest)| {
            (words::is_number(whole) || *whole == "-1") && rest.bytes().all(|byte| byte == b'0')
        });
        let word = whole.map_or(word, |(whole, _)| whole);
        let word = if word.len() == 2 && words::is_number(word) {
            word.strip_prefix('0').unwrap_or(word)
        } else {
            word
        };
        let mut letters = word.chars();
        match (letters.next(), letters.next()) {
            _ if words::is_blank_word(word) => Token::letter(' ', line, place),
            (Some(letter), None) => Token::letter(letter, line, place),
            _ => {
                let len = (0..=word.len().min(15)).rfind(|&end| word.is_char_boundary(end)).unwrap_or(0);
                let mut bytes = [0; 15];
                bytes[..len].copy_from_slice(&word.as_bytes()[..len]);
                Token { line, place: place as u32, letter: None, len: len as u8, bytes }
            }
        }
    }

    pub(super) fn text(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).expect("it was cut between characters")
    }

    pub(super) fn is(&self, is_kind: impl Fn(char) -> bool) -> bool {
        self.letter.is_some_and(is_kind)
    }

    pub(super) fn is_single(&self) -> bool {
        self.letter.is_some()
    }

    /// An empty field or slot.
    pub(super) fn is_empty(&self) -> bool {
        self.letter == Some(' ')
    }

    pub(super) fn is_blank(&self) -> bool {
        self.is_empty() || self.is(is_blank)
    }

    fn fault(&self, why: String) -> Error {
        match self.place {
            0 => fault(self.line, why),
            place => Error::input(format!("line {}, character {place}: {why}", self.line)),
        }
    }
}

/// The grid with these cells, of which there are as many as the shape has. `are_apart` says that
/// something stood between them, so that a cell may be a number.
pub(super) fn grid(cells: &[Token], shape: Shape, are_apart: bool, layout: &Layout) -> Result<Grid> {
    let side = shape.side();
    if side <= 9
        && cells.iter().any(|cell| cell.letter.is_none())
        && !cells.iter().any(|c| c.is_blank() || c.is(|l| l == '0'))
    {
        return marks_by_word(cells, shape);
    }
    let symbols = layout.symbols.map_or_else(|| alphabet(cells, side, are_apart), Ok);
    let symbols =
        symbols.and_then(|symbols| symbols.fit(shape)).map_err(|error| fault(cells[0].line, error))?;
    let mut table = [0; 128];
    for (digit, letter) in (1..).zip(if symbols.is_numbers() { b"123456789" } else { symbols.letters() }) {
        table[usize::from(letter.to_ascii_uppercase())] = digit;
        table[usize::from(letter.to_ascii_lowercase())] = digit;
    }
    let digit = |cell: &Token| match cell.letter {
        Some(letter) => match table.get(letter as usize) {
            Some(&digit) if digit != 0 => Some(digit),
            _ => (cell.is_blank() || letter == '0').then_some(0),
        },
        None if symbols.is_numbers() && words::is_number(cell.text()) => {
            cell.text().parse().ok().filter(|&digit| usize::from(digit) <= side)
        }
        None => None,
    };
    let mut digits = Vec::with_capacity(cells.len());
    for (index, cell) in cells.iter().enumerate() {
        digits.push(digit(cell).ok_or_else(|| misfit(cell, index, shape, symbols))?);
    }
    Ok(Grid { shape, symbols, digits, marks: None })
}

fn misfit(cell: &Token, index: usize, shape: Shape, symbols: Symbols) -> Error {
    let (at, side) = (shape.cell(index), shape.side() as u8);
    let allowed = format!("allowed are {}-{} and a blank", symbols.text(1), symbols.text(side));
    let is_figures = side <= 9 && symbols.text(1) == "1";
    cell.fault(match cell.letter {
        Some(letter @ ('O' | 'o')) if is_figures => format!("{at} is the letter {letter}; did you mean 0?"),
        Some(letter @ ('I' | 'l')) if is_figures => format!("{at} is the letter {letter}; did you mean 1?"),
        Some(char::REPLACEMENT_CHARACTER) => format!("{at} is a byte that is not UTF-8; {allowed}"),
        Some(letter) if letter.is_ascii_alphabetic() => {
            format!("{at} is the letter {letter}; {allowed}, unless --symbols or --blank names others")
        }
        _ if words::is_number(cell.text()) => format!("{at} is {}; {allowed}", cell.text()),
        Some(sign) => {
            format!("{at} is \"{sign}\"; {allowed}. If it is a blank, say so with --blank '{sign}'")
        }
        None => format!("{at} is {:?}; {allowed}", cell.text()),
    })
}

/// The alphabet that most of the cells fit. A stray cell is left for the caller to name.
fn alphabet(cells: &[Token], side: usize, are_apart: bool) -> Result<Symbols> {
    let count = |is_kind: &dyn Fn(char) -> bool| cells.iter().filter(|cell| cell.is(is_kind)).count();
    let (mut zeros, mut figures, mut blanks, mut letters, mut numbers) = (0, 0, 0, 0, 0);
    for cell in cells {
        match cell.letter {
            Some('0') => zeros += 1,
            Some('1'..='9') => figures += 1,
            None => numbers += 1,
            _ if cell.is_blank() => blanks += 1,
            Some(letter) => {
                letters += usize::from(letter.is_ascii_alphabetic() && (side > 9 || words::is_letter(letter)))
            }
        }
    }
    let in_case = |symbols: Symbols| {
        let small =
            if letters == 0 { 0 } else { count(&|letter| letter.is_ascii_lowercase() && letter != 'x') };
        Ok(if 2 * small > letters { symbols.lowercase() } else { symbols })
    };
    if letters > 2 * figures + numbers && figures < 3 {
        let xs = count(&|letter| matches!(letter, 'x' | 'X'));
        return if side >= 24 && xs > side {
            Err(ambiguous("X is a symbol or a blank"))
        } else {
            in_case(Symbols::FROM_A)
        };
    }
    let is_numbers = side > 9 && are_apart && numbers >= letters;
    let usual = if is_numbers { Symbols::NUMBERS } else { Symbols::STANDARD };
    let top = || usual.text(side as u8);
    let has_top = || cells.iter().any(|cell| cell.text().eq_ignore_ascii_case(&top()));
    // A digit stands at most once in a row, so more zeros than rows are blanks.
    if zeros > side || zeros == 0 && (side <= 9 || is_numbers || figures + letters == 0) || has_top() {
        in_case(usual)
    } else if zeros == 0 {
        Err(ambiguous(&format!("the symbols start at 0 or at 1, as neither 0 nor {} occurs", top())))
    } else if side > 9 && !is_numbers {
        in_case(Symbols::FROM_ZERO)
    } else if blanks > 0 || zeros == side {
        Err(ambiguous(&format!("0 is a blank or a digit, as {} does not occur", top())))
    } else {
        Ok(usual)
    }
}

fn ambiguous(question: &str) -> Error {
    Error::input(format!(
        "cannot tell whether {question}; name the symbols with --symbols, such as 1-9, 0-F or 1-G"
    ))
}

/// Pencil marks, with each cell's digits as one word.
fn marks_by_word(cells: &[Token], shape: Shape) -> Result<Grid> {
    let set = |(index, cell): (usize, &Token)| {
        let add = |set: u32, letter: char| {
            let bit = 1 << letter.to_digit(10)?.checked_sub(1)?;
            (bit & shape.all_digits() & !set != 0).then_some(set | bit)
        };
        cell.text().chars().try_fold(0, add).ok_or_else(|| misfit(cell, index, shape, Symbols::STANDARD))
    };
    Ok(Grid::from_marks(shape, cells.iter().enumerate().map(set).collect::<Result<_>>()?))
}

/// Pencil marks, with a place for every digit of every cell.
pub(super) fn marks_by_place(places: &[Token], shape: Shape) -> Result<Grid> {
    let mut marks = vec![0; shape.area()];
    for (index, place) in places.iter().enumerate() {
        let (cell, bit) = (index / shape.side(), index % shape.side());
        let symbol = char::from(Symbols::STANDARD.letters()[bit]);
        if place.is(|letter| letter.eq_ignore_ascii_case(&symbol)) {
            marks[cell] |= 1 << bit;
        } else if !place.is(|letter| is_blank(letter) || letter == '0') {
            let (cell, text) = (shape.cell(cell), place.text());
            return Err(
                place.fault(format!("the pencil marks of {cell} have {text:?} in the place of {symbol}"))
            );
        }
    }
    Ok(Grid::from_marks(shape, marks))
}
