//! One tree, stored as the walk that visited it. `page/tree.js` reads it back.
//!
//! The walk is a list of integers, in the order of the search: `2r` enters a node whose remark is number
//! `r`, `2r + 1` is a rejected choice with that remark, and the negative ones are the constants below.
//! Remarks and texts repeat a great deal, so each is stored once.

use super::explain::Remark;
use super::figures::grouped;
use crate::base::outcome::End;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::hash::Hash;

/// A recording stops at this many nodes,
pub(crate) const MAX_NODES: usize = 250_000;
/// at this many rejected choices,
const MAX_REJECTED: usize = 5_000_000;
/// or once its distinct labels, reasons and views fill this many bytes.
const MAX_TEXT_BYTES: usize = 64_000_000;

const LEAVE: i32 = -1;
const SOLUTION: i32 = -2;

#[derive(Debug, Default)]
pub(super) struct Recording {
    walk: Vec<i32>,
    remarks: Table<Remark>,
    texts: Table<String>,
    /// For each node, the number of its view among the texts. Empty if a scene draws the states.
    views: Vec<i32>,
    /// Pairs of a node's number and a text's: why that node is a dead end.
    dead_ends: Vec<(usize, i32)>,
    /// Likewise: that node is a repeat, and stands for so many solutions.
    repeats: Vec<(usize, i32)>,
    nodes: usize,
    rejected: usize,
    /// Why it stops before the search did, in a sentence.
    cap: Option<String>,
}

impl Recording {
    /// Adds a node below the present one and moves to it, if there is room.
    pub(super) fn enter(&mut self, remark: &Remark, view: Option<String>) {
        if !self.has_room(self.nodes, MAX_NODES, "nodes") {
            return;
        }
        self.nodes += 1;
        self.walk.push(2 * self.remarks.number(remark, remark_json));
        let view = view.map(|view| self.text_number(view));
        self.views.extend(view);
    }

    /// Adds a rejected choice below the present node, if there is room.
    pub(super) fn reject(&mut self, remark: &Remark) {
        if !self.has_room(self.rejected, MAX_REJECTED, "rejected choices") {
            return;
        }
        self.rejected += 1;
        self.walk.push(2 * self.remarks.number(remark, remark_json) + 1);
    }

    pub(super) fn leave(&mut self) {
        self.walk.push(LEAVE);
    }

    pub(super) fn mark_solution(&mut self) {
        self.walk.push(SOLUTION);
    }

    /// Says why the latest node leads nowhere.
    pub(super) fn explain_dead_end(&mut self, why: &str) {
        let text = self.text_number(why.into());
        self.dead_ends.push((self.nodes - 1, text));
    }

    pub(super) fn mark_repeat(&mut self, solutions: &str) {
        let text = self.text_number(solutions.into());
        self.repeats.push((self.nodes - 1, text));
    }

    #[cfg(any(feature = "python", feature = "playground"))]
    pub(super) fn cut_short(&mut self, why: &str) {
        self.cap = Some(why.into());
    }

    pub(super) fn is_capped(&self) -> bool {
        self.cap.is_some()
    }

    fn text_number(&mut self, text: String) -> i32 {
        self.texts.number(&text, |text| text.as_str().into())
    }

    fn has_room(&mut self, used: usize, most: usize, what: &str) -> bool {
        if used == most {
            self.cap = Some(format!("The recording stopped at its cap of {} {what}.", grouped(most as u64)));
        } else if self.remarks.json.len() + self.texts.json.len() > MAX_TEXT_BYTES {
            self.cap = Some(format!(
                "The recording stopped at its cap of {} MB of text.",
                MAX_TEXT_BYTES / 1_000_000
            ));
        }
        self.cap.is_none()
    }

    /// Why the recording holds only a part of the tree, if it does.
    fn cut(&self, end: End) -> Option<String> {
        Some(match (&self.cap, end) {
            (Some(cap), _) => cap.clone(),
            (None, End::Complete) => return None,
            (None, End::Limit) => "The search stopped at the limit on solutions.".into(),
            (None, End::MaxNodes) => "The search stopped at the limit on nodes.".into(),
            (None, End::Timeout) => "The search ran out of time.".into(),
            (None, _) => "The search was interrupted.".into(),
        })
    }

    /// The object that the page calls `Recorded`. `about` is an object of its further fields.
    pub(super) fn into_json(self, end: End, about: &Value) -> String {
        let list = |numbers: &[i32]| serde_json::to_string(numbers).expect("numbers are valid JSON");
        let (remarks, texts) = (&self.remarks.json, &self.texts.json);
        let (cut, dead_ends, repeats) = (json!(self.cut(end)), json!(self.dead_ends), json!(self.repeats));
        let (walk, views) = (list(&self.walk), list(&self.views));
        let is_at_limit = end == End::Limit && !self.is_capped();
        format!(
            "{{\"about\":{about},\"cut\":{cut},\"isAtLimit\":{is_at_limit},\n\"remarks\":[{remarks}],\n\
             \"texts\":[{texts}],\n\"views\":{views},\n\"deadEnds\":{dead_ends},\n\
             \"repeats\":{repeats},\n\"walk\":{walk}}}"
        )
    }
}

fn remark_json(remark: &Remark) -> Value {
    Value::Object(remark.fields().collect())
}

/// Distinct items, numbered as they first appear.
#[derive(Debug, Default)]
struct Table<T> {
    numbers: HashMap<T, i32>,
    /// The items in order, separated by commas.
    json: String,
}

impl<T: Clone + Eq + Hash> Table<T> {
    fn number(&mut self, item: &T, to_json: fn(&T) -> Value) -> i32 {
        if let Some(&number) = self.numbers.get(item) {
            return number;
        }
        let number = self.numbers.len() as i32;
        if number > 0 {
            self.json.push(',');
        }
        self.json += &to_json(item).to_string();
        self.numbers.insert(item.clone(), number);
        number
    }
}
