//! The settings in `TURNBACK_GPU`. None of them changes a result.

use crate::base::error::{Error, Result};

const VARIABLE: &str = "TURNBACK_GPU";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tuning {
    /// Which adapter to use, counting from the most promising.
    pub(super) adapter: usize,
    /// Into how many groups the join cuts a key: 4 or 8.
    pub(super) groups: u32,
    /// How many more diagonals of each family choose a key's bucket than must.
    pub(super) extra: u32,
    /// The size of the largest buffer.
    pub(super) buffer_bytes: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning { adapter: 0, groups: 4, extra: 0, buffer_bytes: 1 << 30 }
    }
}

impl Tuning {
    pub(super) fn from_environment() -> Result<Self> {
        Tuning::parse(&std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy())
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut tuning = Tuning::default();
        for setting in text.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
            match setting.split_once('=').map(|(name, value)| (name, value.parse::<u32>())) {
                Some(("adapter", Ok(adapter))) => tuning.adapter = adapter as usize,
                Some(("groups", Ok(groups @ (4 | 8)))) => tuning.groups = groups,
                Some(("extra", Ok(extra @ 0..=4))) => tuning.extra = extra,
                Some(("buffer", Ok(mebibytes @ 1..=2048))) => {
                    tuning.buffer_bytes = u64::from(mebibytes) << 20
                }
                _ => {
                    return Err(Error::input(format!(
                        "{VARIABLE} has {setting:?}; its settings, between commas, are adapter=NUMBER, \
                         groups=4 or 8, extra=0 to 4, and buffer=1 to 2048 (MiB)"
                    )));
                }
            }
        }
        Ok(tuning)
    }
}
