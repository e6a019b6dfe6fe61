//! Recordings and the assets in `page/`, joined into one HTML file that needs nothing else.

use super::explain::{Explain, Remark};
use super::recording::Recording;
use super::trace::{Narrated, Step, StepKind, narrate};
use crate::base::natural::Natural;
use crate::base::options::Options;
use crate::base::outcome::{End, Outcome};
use crate::search::{Flow, Keyed, Keying, Search};
use serde_json::json;

const FRAME: &str = include_str!("page/frame.html");
/// Marks the places in the frame for the title, the style, the data and the script.
const SLOT: &str = "<!--slot-->";
const STYLES: &[&str] = &[
    include_str!("page/look.css"),
    include_str!("page/page.css"),
    include_str!("page/pane.css"),
    include_str!("page/arrangement.css"),
    include_str!("page/branches.css"),
    include_str!("page/scenes.css"),
];
const SCRIPTS: &[&str] = &[
    include_str!("page/dom.js"),
    include_str!("page/theme.js"),
    include_str!("page/input.js"),
    include_str!("page/address.js"),
    include_str!("page/tree.js"),
    include_str!("page/story.js"),
    include_str!("page/scenes.js"),
    include_str!("page/layout.js"),
    include_str!("page/marks.js"),
    include_str!("page/branches.js"),
    include_str!("page/overview.js"),
    include_str!("page/pane.js"),
    include_str!("page/player.js"),
];

/// An interactive picture of a search, or of several side by side, as one HTML file that works offline.
#[derive(Clone, Debug)]
pub struct Page {
    title: String,
    /// Each one's JSON.
    pub(super) recordings: Vec<String>,
    /// What their scenes add to `SCRIPTS`.
    pub(super) scene_scripts: Vec<&'static str>,
}

impl Page {
    /// A page with this heading, and no search yet.
    pub fn new(title: impl Into<String>) -> Self {
        Page { title: title.into(), recordings: Vec::new(), scene_scripts: Vec::new() }
    }

    /// Runs a search and adds it to the page, beside any earlier one. Returns its count of solutions.
    ///
    /// A recording stops at 250,000 nodes, 5,000,000 rejected choices or 64 MB of distinct text. It
    /// then ends as [`End::MaxNodes`], and the page says that it is partial.
    pub fn record<P: Explain>(&mut self, name: &str, problem: P, options: &Options) -> Outcome<u128> {
        self.record_search(name, Search::with_options(problem, options))
    }

    /// As [`record`](Self::record), for a [keyed](Search::keyed) search: a repeat is drawn as one node.
    pub fn record_keyed<P: Explain + Keyed>(
        &mut self,
        name: &str,
        problem: P,
        options: &Options,
    ) -> Outcome<Natural> {
        self.record_search(name, Search::with_options(problem, options).keyed())
    }

    pub(crate) fn record_search<P: Explain, K: Keying<Narrated<P>>>(
        &mut self,
        name: &str,
        search: Search<P, K>,
    ) -> Outcome<K::Count> {
        let scene = search.problem.illustration().and_then(|illustration| illustration.scene());
        let mut recording = Recording::default();
        // The recording needs its root, even if the search gives up before it starts.
        let view = |problem: &P| scene.is_none().then(|| problem.view());
        recording.enter(&Remark::plain("start"), view(&search.problem));
        let mut record = |step: Option<&Step>, problem: &P| {
            let Some(step) = step else { return Flow::Continue };
            match step.kind() {
                StepKind::Choose => recording.enter(&step.remark, view(problem)),
                StepKind::Reject => recording.reject(&step.remark),
                StepKind::Undo => recording.leave(),
                StepKind::Solution => recording.mark_solution(),
                StepKind::Repeat => recording.mark_repeat(step.label()),
                StepKind::DeadEnd => {
                    step.remark.reason.iter().for_each(|why| recording.explain_dead_end(why))
                }
            }
            if recording.is_capped() { Flow::Stop } else { Flow::Continue }
        };
        let mut outcome = narrate(search, &mut record);
        if recording.is_capped() {
            outcome.end = End::MaxNodes;
        }
        let setup = scene.as_ref().map_or(json!({"kind": "text"}), |scene| scene.setup.clone());
        self.recordings.push(recording.into_json(outcome.end, &json!({"name": name, "scene": setup})));
        self.scene_scripts
            .extend(scene.map(|scene| scene.script).filter(|new| !self.scene_scripts.contains(new)));
        outcome
    }

    /// The whole file.
    pub fn html(&self) -> String {
        // Without `<`, no text in the data can end its element or start another.
        let data = format!("[{}]", self.recordings.join(",\n")).replace('<', "\\u003c");
        let script = [SCRIPTS, &self.scene_scripts].concat().join("\n");
        let fillings = [&escape(&self.title), &STYLES.join("\n"), &data, &script, ""];
        FRAME.split(SLOT).zip(fillings).flat_map(<[&str; 2]>::from).collect()
    }

    /// The page as an element of another, such as a notebook.
    #[cfg(feature = "python")]
    pub(crate) fn iframe(&self) -> String {
        format!(
            "<iframe title=\"{}\" sandbox=\"allow-scripts\" style=\"width:100%;height:760px;border:0\" \
             srcdoc=\"{}\"></iframe>",
            escape(&self.title),
            escape(&self.html())
        )
    }
}

/// Text that is safe in an element and in a double-quoted attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
