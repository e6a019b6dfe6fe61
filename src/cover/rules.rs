//! The rules, and a checker that shares nothing with the solvers.

use super::problem::{Bounds, Cover, NO_COLOUR};
use std::fmt;

impl Cover {
    /// Checks that these options, in any order, are a solution.
    ///
    /// # Errors
    /// The first fault found.
    pub fn verify(&self, options: &[usize]) -> Result<(), Fault> {
        self.judge(options, &|option| option.to_string()).map_err(Fault)
    }

    /// As `verify`, but the sentence calls options as `called` does.
    pub(crate) fn judge(&self, options: &[usize], called: &dyn Fn(usize) -> String) -> Result<(), String> {
        let mut options = options.to_vec();
        options.sort_unstable();
        if let Some(twice) = options.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(format!("option {} is chosen twice", called(twice[0])));
        }

        // For each item: how many options hold it, and the latest of them with its colour.
        let mut held = vec![(0, 0, NO_COLOUR); self.bounds().len()];
        for option in options {
            if option >= self.option_count() {
                let range =
                    self.option_count().checked_sub(1).map(|last| format!("the last is {}", called(last)));
                let range = range.unwrap_or_else(|| "the problem has none".into());
                return Err(format!("there is no option {}: {range}", called(option)));
            }
            let entries = &self.options()[option];
            if entries.iter().all(|entry| self.bounds()[entry.item as usize].is_none()) {
                return Err(format!("option {} holds no primary item", called(option)));
            }
            for entry in entries {
                let item = entry.item as usize;
                let (name, (times, earlier, colour)) = (self.name(item), held[item]);
                let both = || format!("options {} and {}", called(earlier), called(option));
                match (self.bounds()[item], self.colour(colour), self.colour(entry.colour)) {
                    _ if times == 0 => {}
                    (None, Some(first), Some(second)) if first == second => {}
                    (None, Some(first), Some(second)) => {
                        return Err(format!("{} give {name} the colours {first} and {second}", both()));
                    }
                    (None | Some(Bounds { most: 1, .. }), ..) => {
                        return Err(format!("{} both hold {name}", both()));
                    }
                    _ => {}
                }
                held[item] = (times + 1, option, entry.colour);
            }
        }

        for (item, (bounds, (times, ..))) in self.bounds().iter().zip(held).enumerate() {
            let name = self.name(item);
            match *bounds {
                Some(Bounds { least: 1.., .. }) if times == 0 => {
                    return Err(format!("no option holds {name}"));
                }
                Some(Bounds { least, .. }) if times < least => {
                    return Err(format!("{name} is in {times} of the options, and needs at least {least}"));
                }
                Some(Bounds { most, .. }) if times > most => {
                    return Err(format!("{name} is in {times} of the options, and may be in at most {most}"));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Why some options are no solution. It prints as a sentence that counts options from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}
