//! Makes one line of a variant that is written on many: f-puzzles JSON, or an ISS file with an item on each.

use super::{Layout, words};
use crate::sudoku::variant::{LONGEST_TEXT, Written, is_fpuzzles};
use serde_json::Value;

/// Lines for the parser, each with its number.
pub(super) type Lines = Vec<(u64, String)>;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Tall {
    held: Lines,
    bytes: usize,
    /// How many braces of a JSON object are open.
    depth: usize,
    /// Whether the lines are the rest of an object that was too long.
    is_skipping: bool,
}

impl Tall {
    /// `None` if the line stands by itself; else the lines that are now ready, in its stead.
    pub(super) fn take(&mut self, line: u64, text: &str, layout: &Layout) -> Option<Lines> {
        // In a file with an object on each line, one that is cut short must not swallow the rest.
        let starts_anew =
            text.starts_with("{\"") && self.held.first().is_some_and(|it| it.1.starts_with("{\""));
        let goes_on = self.depth > 0 && !starts_anew;
        let may_be_item = layout.joins_items && !goes_on;
        if may_be_item && !self.held.is_empty() && words::is_comment(text.trim()) {
            return Some(Vec::new());
        }
        let bare = if may_be_item { words::without_comment(text) } else { text };
        let is_item = may_be_item && is_iss(bare);
        let text = if is_item { bare } else { text };
        let is_object = goes_on || opens_object(text);
        if self.held.is_empty() && !is_item && !is_object {
            return None;
        }
        let mut ready = if goes_on || is_item { Vec::new() } else { self.finish() };
        if !is_item && !is_object {
            ready.push((line, text.into()));
            return Some(ready);
        }
        if !self.is_skipping {
            self.held.push((line, text.into()));
            self.bytes += text.len();
        }
        self.depth = if is_object { depth_after(self.depth, text) } else { 0 };
        if is_object && self.depth == 0 {
            ready.extend(self.finish());
        } else if self.bytes > LONGEST_TEXT && !self.is_skipping {
            // The format will refuse it. A long list of puzzles goes on line by line.
            self.is_skipping = self.are_items() || is_fpuzzles(&self.joined());
            ready.extend(if self.is_skipping { Vec::new() } else { self.finish() });
        }
        Some(ready)
    }

    pub(super) fn finish(&mut self) -> Lines {
        let (text, are_items) = (self.joined(), self.are_items());
        let held = std::mem::take(self).held;
        match held.first() {
            Some((line, _)) if are_items => vec![(*line, text.split_whitespace().collect())],
            Some((line, _)) if is_fpuzzles(&text) => vec![(*line, with_strings(&text))],
            _ => held,
        }
    }

    /// Whether the lines are the items of one ISS string, rather than a string each.
    fn are_items(&self) -> bool {
        let is_string = self.held.first().is_some_and(|(_, text)| is_iss(text));
        is_string && 2 * self.held.iter().filter(|(_, text)| is_one_item(text)).count() >= self.held.len()
    }

    fn joined(&self) -> String {
        Vec::from_iter(self.held.iter().map(|(_, text)| &**text)).join("\n")
    }
}

/// Whether the line is one item of an ISS string, and nothing else.
pub(super) fn is_one_item(text: &str) -> bool {
    text.trim().rfind('.') == Some(0) && is_iss(text)
}

fn is_iss(text: &str) -> bool {
    Written::recognise(text).is_some_and(Written::is_iss)
}

/// Whether the line starts an object that may be f-puzzles JSON, or hold some.
fn opens_object(text: &str) -> bool {
    let is_closed = || text.trim_end_matches([' ', ',', ']']).ends_with('}');
    text.trim_start_matches([' ', '\t', ',', '[']).starts_with('{')
        && (!is_closed() || text.contains('[') && is_fpuzzles(text))
        && !text.contains("}\t")
}

fn depth_after(mut depth: usize, text: &str) -> usize {
    let (mut is_quoted, mut is_escaped) = (false, false);
    for byte in text.bytes() {
        match byte {
            b'"' if !is_escaped => is_quoted = !is_quoted,
            b'{' if !is_quoted => depth += 1,
            b'}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_escaped = !is_escaped && byte == b'\\';
    }
    depth
}

/// The JSON with each puzzle's object turned into a string, which a list or an object holds as it does any
/// puzzle. Damaged JSON is one string, whose fault its format names.
fn with_strings(text: &str) -> String {
    fn quote(value: &mut Value) {
        match value {
            _ if value["grid"][0][0].is_object() => *value = value.to_string().into(),
            Value::Array(values) => values.iter_mut().for_each(quote),
            Value::Object(values) => values.values_mut().for_each(quote),
            _ => {}
        }
    }
    // Brackets at either end may belong to a list that other lines open or close.
    let text = text.trim();
    let (start, end) = (text.find('{').unwrap_or(0), text.rfind('}').map_or(0, |last| last + 1));
    let objects = text.get(start..end).and_then(|it| serde_json::from_str(&format!("[{it}]")).ok());
    let Some(mut objects) = objects else { return Value::from([&text[start..]]).to_string() };
    quote(&mut objects);
    format!("{}{objects}{}", &text[..start], &text[end..])
}
