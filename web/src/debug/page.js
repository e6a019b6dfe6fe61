// Debug my code: an editor, and the debugger's finding, repair and call tree. Only the button runs a program.

import parens from "../../examples/parens.py";
import permutations from "../../examples/permutations.py";
import queens from "../../examples/queens.py";
import subsets from "../../examples/subsets.py";
import { DONE, Runner, objectsIn } from "../command.js";
import {
  Notice,
  button,
  field,
  fileButton,
  folded,
  labelled,
  menu,
  offer,
  row,
  textOf,
} from "../controls.js";
import { AFRESH, Explorer } from "../explorer.js";
import { changeTest, memory } from "../place.js";
import { Editor } from "./editor.js";
import { Python } from "./python.js";
import { drawRepair, repaired } from "./repair.js";

/** @typedef {import("./python.js").Answer} Answer */

const EXAMPLES = { "N-Queens": queens, Subsets: subsets, Permutations: permutations, Parentheses: parens };

/** The last answer stays in the tab, so that a reload shows it without running anything.
 * @type {(request: object, answer: Answer) => boolean} */
const remember = (request, answer) =>
  memory.set("diagnosis", [request, answer]) ||
  memory.set("diagnosis", [request, { ...answer, recording: null }]);

/** @type {(request: object) => Answer | undefined} */
function recall(request) {
  const [known, answer] = memory.get("diagnosis") ?? [];
  return JSON.stringify(known) === JSON.stringify(request) ? answer : undefined;
}

/** @type {(place: import("../place.js").Place) => import("../site.js").Page} */
export function debugPage(place) {
  /** @type {(code: string) => void} */
  const load = (code) =>
    place.set({ ...AFRESH, code, exercise: undefined, entry: undefined }, { isStep: true });
  const editor = new Editor((code) => place.set({ ...AFRESH, code }), run);
  const exercise = document.createElement("select");
  exercise.onchange = () => place.set({ ...AFRESH, exercise: exercise.value || undefined });
  /** @type {string[][]} */
  let exercises = [];
  const python = new Python((names) => {
    exercises = names.map((name) => [name]);
    show();
  });
  const entry = field(place, "entry", "Function (--entry)", { placeholder: "find out" }, AFRESH);
  const label = "For any other exercise, a right solution with its INPUTS (--reference)";
  const reference = field(place, "reference", label, { rows: 6, wrap: "off" }, AFRESH);
  const [explorer, drawer, notice] = [new Explorer(place), new Runner(), new Notice()];
  const finding = html("div", { class: "stack finding", "aria-live": "polite" });

  const keys = html("p", { class: "quiet wide" }, "Ctrl+Enter runs it. Escape, then Tab, leaves the editor.");
  const settings = [row(labelled("Exercise (--problem)", exercise), entry.element), reference.element];
  const element = html(
    "div",
    { class: "debug" },
    html(
      "div",
      { class: "stack code" },
      row(
        button("Find the mistake", run, { class: "primary" }),
        menu("Examples", EXAMPLES, load),
        fileButton(open),
      ),
      html("div", { class: "card editor" }, editor.view.dom),
      notice.element,
      keys,
      folded("Say what it solves", ...settings),
    ),
    html(
      "div",
      { class: "stack diagnosis" },
      html("div", { class: "card stack result" }, python.activity.element, finding),
      explorer.element,
    ),
  );

  const code = () => place.get("code", queens).replace(/\r\n?/g, "\n");
  const request = () => ({
    text: code(),
    name: "mine.py",
    problem: place.get("exercise") || null,
    entry: place.get("entry") || null,
    reference: place.get("reference") || null,
  });

  /** @param {File} file */
  async function open(file) {
    const text = await textOf(file);
    if (text === undefined) notice.say(`${file.name} is too long, or is not text in UTF-8.`, true);
    else if (/\.ipynb$/i.test(file.name))
      notice.say("Paste the notebook's code here, or give it to the command.", true);
    else load(text);
  }

  async function run() {
    const asked = request();
    tell({});
    const running = python.diagnose(asked);
    python.activity.element.scrollIntoView({ block: "nearest" });
    const answer = await running;
    if (!answer) return;
    remember(asked, answer);
    await tell(answer);
    finding.scrollIntoView({ block: "nearest" });
  }

  /** @param {Answer} [answer] */
  async function tell(answer) {
    const { finding: found, error, fix, recording } = answer ?? {};
    drawer.cancel();
    explorer.outdate();
    explorer.element.hidden = !recording;
    editor.mark(found?.line);
    const invitation =
      "Paste a backtracking program, or try this faulty one. The debugger runs it on small inputs, here in your " +
      "browser, and names its mistake. Nothing runs until you ask, so read a stranger's code first.";
    finding.replaceChildren();
    fill(finding, {}, [
      !answer && html("p", { class: "quiet" }, invitation),
      error && html("p", { class: "notice" }, error),
      found &&
        html(
          "h2",
          { class: `verdict ${found.kind === "correct" ? "right" : "wrong"}` },
          found.kind,
          found.line ? `, line ${found.line}` : "",
        ),
      found && html("p", {}, found.message),
    ]);
    if (fix) {
      const apply = () => {
        place.set({ ...AFRESH, code: repaired(code(), fix) }, { isStep: true });
        show();
        void run();
      };
      finding.append(drawRepair(fix), row(button("Apply this repair", apply)));
    }
    if (!recording) return;
    // The finding's words stand right above the tree.
    const brief = {
      ...recording,
      message: recording.message?.replace(found?.message ?? "", `${found?.kind}.`),
    };
    const files = {
      calls: JSON.stringify(brief, (_, it) => (typeof it === "string" ? it.toWellFormed() : it)),
    };
    const drawn = await drawer.run({ args: ["playground", "calls", "calls"], files });
    if (drawn?.status === DONE) explorer.load((await objectsIn(drawn.out))[0]);
    else if (drawn) explorer.showInstead(drawn.notes);
  }

  const isNew = changeTest();

  function show() {
    editor.show(code());
    offer(exercise, [["", "find out"], ...exercises], place.get("exercise"));
    entry.show();
    reference.show();
    if (!isNew(request())) return explorer.show();
    python.cancel();
    notice.say();
    void tell(recall(request()));
  }

  return { element, show, open };
}
