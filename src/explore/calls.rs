//! A program's own call tree, as the debugger records it, for the page. `calls.js` draws its variables.

use super::Page;
use super::explain::Remark;
use super::recording::Recording;
use crate::base::error::{Error, Result};
use crate::base::outcome::End;
use serde_json::{Value, json};

/// The page for the `recording` in an answer of the Python package's debugger, given as JSON.
pub(crate) fn calls_page(recording: &str) -> Result<Page> {
    let mut scene: Value =
        serde_json::from_str(recording).map_err(|error| Error::input(error.to_string()))?;
    let calls = scene["calls"].as_array().ok_or_else(|| Error::input("the recording lists no calls"))?;
    let mut tree = Recording::default();
    // A root above them all, since the program may make several outermost calls.
    tree.enter(&Remark::plain("program"), None);
    let mut open = 0;
    for (number, call) in calls.iter().enumerate() {
        let depth = call["depth"].as_u64().filter(|&depth| depth <= open);
        let depth = depth.ok_or_else(|| Error::input(format!("call {number} has no caller")))?;
        (depth..open).for_each(|_| tree.leave());
        tree.enter(&Remark::plain(call["label"].as_str().unwrap_or_default()), None);
        open = depth + 1;
        if call["solution"] == true {
            tree.mark_solution();
        }
    }
    (scene["unreturned"].as_u64().unwrap_or(0)..open).for_each(|_| tree.leave());
    if let Some(why) = scene["cut"].as_str() {
        tree.cut_short(why);
    }
    let node = scene["fault"].as_u64().map(|call| call + 1);
    let fault = scene["message"].as_str().map(|message| json!({"node": node, "message": message}));
    let mut page = Page::new(scene["title"].as_str().unwrap_or_default());
    scene["kind"] = "source".into();
    page.recordings
        .push(tree.into_json(End::Complete, &json!({"name": "calls", "scene": scene, "fault": fault})));
    page.scene_scripts.push(include_str!("calls.js"));
    Ok(page)
}
