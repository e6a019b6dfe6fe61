//! Algorithm X in words, for traces, comparisons and the explorer. `explain.js` draws it.
//!
//! Options count from 1, as in the command's output.

use super::partial::Move;
use super::problem::{Entry, NO_COLOUR};
use super::textbook::{AlgorithmX, Pick};
use crate::explore::{Explain, Facts, Illustrate, Scene};
use crate::tools::report::shorten;
use serde_json::{Value, json};

/// Larger problems are shown as text.
const MOST_ITEMS_DRAWN: usize = 100;
const MOST_OPTIONS_DRAWN: usize = 5000;
/// The text of a state names this many options and items at most.
const MOST_NAMED: usize = 24;

impl AlgorithmX {
    fn named(&self, option: usize) -> String {
        format!("option {} ({})", option + 1, shorten(&self.partial.cover.written(option)))
    }

    fn item_name(&self, item: usize) -> String {
        shorten(self.partial.cover.name(item))
    }

    /// The option that was taken and ruled this one out, with the entries in which they clash: its own first.
    fn clash(&self, option: usize) -> Option<(usize, Entry, Entry)> {
        let Move::Take(taken) = self.partial.remover(option)? else { return None };
        let cover = &self.partial.cover;
        let pair = |&theirs: &Entry| {
            let (item, &ours) =
                (theirs.item as usize, cover.options()[option].iter().find(|it| it.item == theirs.item)?);
            let is_full = cover.bounds()[item].map(|bounds| self.partial.uses(item) >= bounds.most);
            is_full
                .unwrap_or(ours.colour != theirs.colour || ours.colour == NO_COLOUR)
                .then_some((taken, theirs, ours))
        };
        cover.options()[taken].iter().find_map(pair)
    }
}

impl Explain for AlgorithmX {
    fn label(&self, &(next, item): &Self::Choice) -> String {
        let verb = if matches!(next, Move::Take(_)) { "" } else { "not " };
        format!("{verb}{} for {}", self.named(next.option()), self.item_name(item))
    }

    fn reason(&self, (next, _): &Self::Choice) -> Option<String> {
        let Some((taken, theirs, ours)) = self.clash(next.option()) else {
            return Some("it was left out above".into());
        };
        let (cover, item, number) = (&self.partial.cover, theirs.item as usize, taken + 1);
        let (name, colour) = (self.item_name(item), |entry: Entry| cover.colour(entry.colour).map(shorten));
        Some(match (cover.bounds()[item], colour(theirs), colour(ours)) {
            (Some(bounds), ..) if bounds.most > 1 => format!("{name} is in {} options already", bounds.most),
            (_, Some(theirs), Some(ours)) => {
                format!("option {number} gives {name} the colour {theirs}, not {ours}")
            }
            _ => format!("option {number} holds {name} already"),
        })
    }

    fn view(&self) -> String {
        let listed = |mut words: Vec<String>| {
            words.splice(MOST_NAMED.min(words.len()).., (words.len() > MOST_NAMED).then(|| "...".into()));
            if words.is_empty() { "none".into() } else { words.join(" ") }
        };
        let taken = self.partial.taken().into_iter().map(|option| (option + 1).to_string());
        let open = (0..self.partial.cover.bounds().len()).filter(|&item| self.partial.wanted(item).is_some());
        let open = open.map(|item| format!("{}({})", self.item_name(item), self.partial.count(item)));
        let (taken, open) = (taken.take(MOST_NAMED + 1).collect(), open.take(MOST_NAMED + 1).collect());
        format!("options taken: {}\nopen items: {}", listed(taken), listed(open))
    }

    /// The items that are looked at to pick one, and the entries that the latest move struck out.
    fn node_lookups(&self) -> u64 {
        let (cover, removed) = (&self.partial.cover, self.partial.removed());
        let first = self.first_open().filter(|_| self.pick == Pick::FirstItem);
        let struck: usize = removed.iter().map(|&option| cover.options()[option as usize].len()).sum();
        (struck + first.map_or(cover.bounds().len(), |item| item + 1)) as u64
    }

    fn illustration(&self) -> Option<&dyn Illustrate<Self::Choice>> {
        Some(self)
    }
}

impl Illustrate<(Move, usize)> for AlgorithmX {
    fn scene(&self) -> Option<Scene> {
        let cover = &self.partial.cover;
        if cover.bounds().len() > MOST_ITEMS_DRAWN || cover.option_count() > MOST_OPTIONS_DRAWN {
            return None;
        }
        let item = |item: usize| {
            let bounds = cover.bounds()[item].map(|bounds| [bounds.least, bounds.most]);
            json!({ "name": self.item_name(item), "bounds": bounds })
        };
        let entry = |entry: &Entry| json!([entry.item, cover.colour(entry.colour).map(shorten)]);
        let setup = json!({
            "kind": "cover",
            "items": Value::from_iter((0..cover.bounds().len()).map(item)),
            "options": Value::from_iter(cover.options().iter().map(|entries| Value::from_iter(entries.iter().map(entry)))),
        });
        Some(Scene { script: include_str!("explain.js"), setup })
    }

    fn facts(&self, &(next, item): &(Move, usize)) -> Facts {
        let option = next.option();
        let mut facts = vec![("option", option + 1), ("item", item + 1)];
        facts.extend(matches!(next, Move::Leave(_)).then_some(("left_out", 1)));
        if let Some((taken, entry, _)) = self.clash(option) {
            facts.extend([("by_option", taken + 1), ("by_item", entry.item as usize + 1)]);
        }
        facts
    }

    fn dead_end(&self) -> Option<String> {
        let item = self.item().filter(|&item| self.partial.ways(item) == Some(0))?;
        let (name, needed) = (self.item_name(item), self.partial.wanted(item)?.least);
        Some(match self.partial.count(item) {
            0 => format!("no option is left for {name}"),
            left => format!("{name} needs {needed} more options, and has {left} left"),
        })
    }
}
