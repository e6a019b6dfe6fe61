// Watch a search: an input and one or two strategies, and the explorer for them.

import { BAD, Runner, STOPPED, objectsIn } from "../command.js";
import { button, download, labelled, offer } from "../controls.js";
import { AFRESH, Explorer } from "../explorer.js";
import { Inputs } from "../inputs/index.js";
import { changeTest } from "../place.js";
import { Chart } from "./chart.js";
import { tour } from "./tour.js";

/** @typedef {Record<string, {all: {name: string, about: string}[], shown: string}>} Strategies */

/** A larger recording would hold up the page while it is read. */
const [MOST_NODES, MOST_BYTES] = [40_000, 12_000_000];

/** @type {(place: import("../place.js").Place) => Promise<import("../site.js").Page>} */
export async function watchPage(place) {
  const runner = new Runner();
  const listed = await runner.run({ args: ["playground", "strategies"] });
  if (!listed || listed.status === BAD) throw new Error(listed?.notes);
  /** @type {Strategies[]} */
  const [strategies] = await objectsIn(listed.out);

  const [inputs, explorer, chart, guide] = [
    new Inputs(place, "queens"),
    new Explorer(place),
    new Chart(),
    tour(place),
  ];
  const lists = ["strategy", "against"].map((key) => {
    const select = document.createElement("select");
    select.onchange = () => place.set({ ...AFRESH, [key]: select.value || undefined }, { isStep: true });
    return select;
  });
  const [fields, editor] = [html("div", { class: "contents" }), html("div", { class: "stack" })];
  const about = html("dl", { class: "about" });
  const picks = [inputs.list.element, fields, labelled("Strategy", lists[0]), labelled("Beside", lists[1])];
  const element = html(
    "div",
    { class: "watch" },
    html(
      "div",
      { class: "side" },
      guide.element,
      html("div", { class: "picks" }, ...picks),
      html("div", { class: "given stack" }, editor, about),
    ),
    html("div", { class: "stage" }, explorer.element, runner.activity.element),
    chart.element,
  );
  const [isNewProblem, isNewSearch] = [changeTest(), changeTest()];

  /** @param {import("../command.js").Call} call */
  async function explore(call) {
    const { notice } = inputs.current();
    notice.say();
    explorer.outdate();
    chart.outdate();
    const result = await runner.run(call);
    if (!result) return;
    if (result.status === STOPPED)
      return explorer.showInstead(
        "Stopped.",
        button("Try again", () => explore(call)),
      );
    if (result.status === BAD) {
      notice.say(result.notes, true);
      // On a phone the input is out of sight.
      const message = html("p", { class: "notice fault narrow", "aria-hidden": "true" }, result.notes);
      return explorer.showInstead("There is no search to show.", message);
    }
    if (result.out.size > MOST_BYTES) {
      const save = button("Download it as a page", () => download(result.out, "search.html"));
      return explorer.showInstead("This search is too large to show here.", save);
    }
    const page = await result.out.text();
    if (runner.isBusy()) return;
    // The explorer itself says that it is partial.
    notice.say(result.notes.replace(/^stopped: .*\n?/gm, ""));
    explorer.load(page);
    chart.show(
      inputs,
      strategies[inputs.problem()].all.map(({ name }) => name),
    );
  }

  function show() {
    const [input, { all, shown }] = [inputs.current(), strategies[inputs.problem()]];
    if (isNewProblem(inputs.problem())) {
      fields.replaceChildren(...input.fields);
      editor.replaceChildren(...[input.picture ?? [], input.text].flat());
    }
    inputs.show();
    guide.show();
    const [names, picked] = [
      all.map(({ name }) => [name]),
      [place.get("strategy", shown), place.get("against")],
    ];
    offer(lists[0], names, picked[0]);
    offer(lists[1], [["", "nothing"], ...names], picked[1]);

    const call = inputs.call("explore", [
      `--strategy=${picked.filter(Boolean)}`,
      `--max-nodes=${MOST_NODES}`,
    ]);
    if (!isNewSearch(call)) return explorer.show();
    const described = all.filter(({ name }) => picked.includes(name));
    about.replaceChildren(...described.flatMap((it) => [html("dt", {}, it.name), html("dd", {}, it.about)]));
    void explore(call);
  }

  return { element, show, open: (file) => inputs.open(file) };
}
