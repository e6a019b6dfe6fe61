//! A program's own call tree, for the page.

use super::Page;
use super::explain::Remark;
use super::recording::Recording;
use crate::base::error::{Error, Result};
use crate::base::outcome::End;
use serde_json::json;

/// One call in a program's own recursion.
pub(crate) struct Call {
    /// How many calls are open around it.
    pub(crate) depth: usize,
    pub(crate) label: String,
    /// The line to highlight in the source, from 1.
    pub(crate) line: Option<usize>,
    pub(crate) variables: String,
    pub(crate) solution: bool,
}

impl Page {
    /// Adds a program's call tree, given in the order of the calls, with its source beside it.
    /// `fault` is the number of the first call that goes wrong, and what is wrong with it.
    pub(crate) fn add_calls(
        &mut self,
        name: &str,
        source: &str,
        calls: impl IntoIterator<Item = Call>,
        fault: Option<(usize, String)>,
        end: End,
    ) -> Result<()> {
        let mut recording = Recording::default();
        // A root above them all, since the program may make several outermost calls.
        recording.enter(&Remark::plain("program"), Some(String::new()));
        let (mut open, mut lines) = (0, vec![None]);
        for (number, call) in calls.into_iter().enumerate() {
            if call.depth > open {
                return Err(Error::input(format!("call {number}, at depth {}, has no caller", call.depth)));
            }
            (call.depth..open).for_each(|_| recording.leave());
            open = call.depth;
            recording.enter(&Remark::plain(call.label), Some(call.variables));
            if recording.is_capped() {
                break;
            }
            open += 1;
            lines.push(call.line);
            if call.solution {
                recording.mark_solution();
            }
        }
        if end == End::Complete && !recording.is_capped() {
            (0..open).for_each(|_| recording.leave());
        }
        let fault = fault.map(
            |(call, message)| json!({"node": (call < lines.len() - 1).then(|| call + 1), "message": message}),
        );
        let scene = json!({"kind": "source", "source": source, "lines": lines});
        self.recordings
            .push(recording.into_json(end, &json!({"name": name, "scene": scene, "fault": fault})));
        Ok(())
    }
}
