//! The arguments that ISS encodes: names, truth tables, regular expressions and automata.

use crate::base::error::{Error, Result};
use crate::sudoku::{Automaton, Relation};
use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// A name goes into messages, so it stays short and on one line.
pub(super) fn read_name(code: &str) -> String {
    percent_decode_str(code).decode_utf8_lossy().chars().filter(|c| !c.is_control()).take(80).collect()
}

pub(super) fn write_name(name: Option<&str>) -> String {
    format!("_{}", utf8_percent_encode(name.unwrap_or_default(), NON_ALPHANUMERIC))
}

/// Six bits for each character, the lowest first.
pub(super) fn read_flags(code: &str) -> Result<Vec<bool>> {
    let mut flags = Vec::new();
    for symbol in code.chars() {
        let six = URL_SAFE.as_str().find(symbol).ok_or_else(|| not_base64(code))?;
        flags.extend((0..6).map(|bit| six >> bit & 1 == 1));
    }
    Ok(flags)
}

pub(super) fn read_relation(code: &str, side: usize) -> Result<Relation> {
    let table = read_flags(code)?;
    if table.iter().skip(side * side).any(|&holds| holds) {
        return Err(Error::input(format!("its table is for a grid larger than {side}x{side}")));
    }
    Ok(Relation::new(|first, second| {
        let (row, column) = (usize::from(first) - 1, usize::from(second) - 1);
        column < side && table.get(row * side + column) == Some(&true)
    }))
}

pub(super) fn write_relation(side: usize, holds: impl Fn(u8, u8) -> bool) -> String {
    let table: Vec<_> =
        (0..side * side).map(|at| holds((at / side) as u8 + 1, (at % side) as u8 + 1)).collect();
    let six = |flags: &[bool]| flags.iter().rev().fold(0, |six, &flag| six << 1 | usize::from(flag));
    let code: String =
        table.chunks(6).map(|flags| char::from(URL_SAFE.as_str().as_bytes()[six(flags)])).collect();
    code.trim_end_matches('A').into()
}

pub(super) fn read_regex(code: &str) -> Result<Automaton> {
    // Early strings percent-encoded it.
    let bytes = if code.contains('%') { percent_decode_str(code).collect() } else { read_bytes(code)? };
    Automaton::regex(&String::from_utf8_lossy(&bytes))
}

pub(super) fn write_regex(pattern: &str) -> String {
    URL_SAFE_NO_PAD.encode(pattern)
}

fn read_bytes(code: &str) -> Result<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(code.trim_end_matches('=')).map_err(|_| not_base64(code))
}

fn not_base64(code: &str) -> Error {
    Error::input(format!("{:?} is not base64url", format!("{code:.20}")))
}

/// Numbers of any width, each with its highest bit first.
struct Bits {
    bytes: Vec<u8>,
    at: usize,
}

impl Bits {
    fn left(&self) -> usize {
        self.bytes.len() * 8 - self.at
    }

    fn take(&mut self, width: usize) -> Result<usize> {
        if width > self.left() {
            return Err(Error::input("its automaton is cut short"));
        }
        self.at += width;
        let bit = |at: usize| usize::from(self.bytes[at / 8] >> (7 - at % 8) & 1);
        Ok((self.at - width..self.at).fold(0, |number, at| number << 1 | bit(at)))
    }

    fn put(&mut self, number: usize, width: usize) {
        for bit in (0..width).rev() {
            self.bytes.resize(self.at / 8 + 1, 0);
            self.bytes[self.at / 8] |= ((number >> bit & 1) as u8) << (7 - self.at % 8);
            self.at += 1;
        }
    }
}

const LISTED: usize = 0;
const PACKED: usize = 1;
/// Ours alone: listed, with room for what ISS cannot hold, such as the 17 symbols of a 16x16's lines.
const WIDE: usize = 3;

fn field_width(format: usize) -> usize {
    if format == WIDE { 5 } else { 4 }
}

fn width_of(number: usize) -> usize {
    (usize::BITS - number.leading_zeros()) as usize
}

/// An automaton is a header, then each state's steps: as a counted list of symbols and targets, or packed as
/// a set of symbols and one target for each. The starts are numbered first, then the other accepting states.
/// Symbols count from 0, and the one past the digits stands between lines.
pub(super) fn read_automaton(code: &str, side: usize) -> Result<Automaton> {
    if code.is_empty() {
        return Automaton::new([], [], []);
    }
    let mut bits = Bits { bytes: read_bytes(code)?, at: 0 };
    let format = bits.take(2)?;
    if ![LISTED, PACKED, WIDE].contains(&format) {
        return Err(Error::input("its automaton is in an unknown format"));
    }
    let field = field_width(format);
    let (state_width, symbols) = (bits.take(4)? + 1, bits.take(field)? + 1);
    let (starts, others) = (bits.take(state_width)?, bits.take(state_width)?);
    let mut accepting = Vec::from_iter(starts..starts + others);
    for start in (0..starts).rev() {
        accepting.extend((bits.take(1)? == 1).then_some(start));
    }
    let is_packed = format == PACKED;
    let head_width = if is_packed { symbols } else { bits.take(field)? };
    let (mut steps, mut state) = (Vec::new(), 0);
    while head_width > 0 && bits.left() >= head_width {
        let mut head = bits.take(head_width)?;
        while head != 0 {
            let symbol =
                if is_packed { head.trailing_zeros() as usize } else { bits.take(width_of(symbols - 1))? };
            head = if is_packed { head & (head - 1) } else { head - 1 };
            let target = bits.take(state_width)?;
            if symbol <= side {
                steps.push((state, ((symbol + 1) % (side + 1)) as u8, target));
            }
        }
        state += 1;
    }
    if bits.take(bits.left())? != 0 {
        return Err(Error::input("its automaton is cut short"));
    }
    Automaton::new(0..starts, accepting, steps)
}

pub(super) fn write_automaton(automaton: &Automaton, side: usize, has_breaks: bool) -> String {
    let graph = &automaton.graph;
    if graph.starts.is_empty() {
        return String::new();
    }
    let is = |set: &[u16], state: usize| set.binary_search(&(state as u16)).is_ok();
    let mut states = Vec::from_iter(0..graph.edges.len());
    states.sort_by_key(|&state| {
        (!is(&graph.starts, state), !is(&graph.starts, state) && !is(&graph.accepting, state))
    });
    let mut numbers = vec![0; states.len()];
    states.iter().enumerate().for_each(|(number, &state)| numbers[state] = number);
    let symbols = side + usize::from(has_breaks);
    let steps_of = |&state: &usize| {
        let on = |symbol: usize| {
            let edges =
                graph.edges[state].iter().filter(move |edge| edge.1 >> ((symbol + 1) % (side + 1)) & 1 == 1);
            edges.map(move |edge| (symbol, usize::from(edge.0)))
        };
        (0..symbols).flat_map(on).collect::<Vec<_>>()
    };
    let steps: Vec<_> = states.iter().map(steps_of).collect();
    let (state_width, count_width) =
        (width_of(states.len()), width_of(steps.iter().map(Vec::len).max().unwrap_or(0)));
    let format = if symbols > 16 || count_width > 15 { WIDE } else { LISTED };
    let (starts, others) = states.split_at(graph.starts.len());
    let mut bits = Bits { bytes: Vec::new(), at: 0 };
    bits.put(format, 2);
    bits.put(state_width - 1, 4);
    bits.put(symbols - 1, field_width(format));
    bits.put(starts.len(), state_width);
    bits.put(others.iter().filter(|&&state| is(&graph.accepting, state)).count(), state_width);
    starts.iter().rev().for_each(|&start| bits.put(is(&graph.accepting, start).into(), 1));
    bits.put(count_width, field_width(format));
    for steps in steps {
        bits.put(steps.len(), count_width);
        for (symbol, target) in steps {
            bits.put(symbol, width_of(symbols - 1));
            bits.put(numbers[target], state_width);
        }
    }
    URL_SAFE_NO_PAD.encode(bits.bytes)
}
