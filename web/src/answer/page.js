// Get an answer: an input, the verbs for it, and what the command says. The verb is in the address, as `do`.

import { BAD, NO, Runner, STOPPED, commandLine } from "../command.js";
import { Notice, Source, button, fileButton, folded, row } from "../controls.js";
import { AFRESH } from "../explorer.js";
import { Inputs } from "../inputs/index.js";
import { changeTest } from "../place.js";
import { printed } from "./printed.js";
import { sudokuPanel } from "./sudoku.js";

/**
 * @typedef {import("../command.js").Call} Call
 * @typedef {import("../command.js").Result} Result
 *
 * @typedef {object} Verb
 * @property {string} label
 * @property {() => Call | Promise<Call>} call
 * @property {(result: Result) => Promise<Child[]>} [tell] By default, the output as it is.
 * @property {boolean} [takesNoInput]
 *
 * @typedef {object} Panel
 * @property {Record<string, Verb>} verbs
 * @property {HTMLElement[]} [more] Further controls.
 * @property {() => void} [show]
 * @property {() => void} [clear] Takes an answer off the picture.
 *
 * @typedef {(verb: Omit<Verb, "label">) => Promise<void>} Ask
 */

const MOST_LISTED = 1000;

/** @type {(place: import("../place.js").Place) => import("../site.js").Page} */
export function answerPage(place) {
  const [inputs, runner, notes] = [new Inputs(place, "sudoku"), new Runner(), new Notice()];
  const [fields, text, picture] = ["contents", "text", "drawn"].map((name) => html("div", { class: name }));
  const [verbs, more] = [html("div", { class: "row verbs" }), html("div", { class: "stack" })];
  const [told, line] = [
    html("div", { class: "stack told", "aria-live": "polite" }),
    html("p", { class: "line" }),
  ];
  const result = html(
    "div",
    { class: "result card stack" },
    runner.activity.element,
    told,
    notes.element,
    line,
  );
  const element = html(
    "div",
    { class: "answer" },
    html("div", { class: "picks" }, inputs.list.element, fields),
    text,
    picture,
    html("div", { class: "asked stack" }, verbs, result, more),
  );
  /** Counts the questions, so that a late answer to an earlier one is dropped. */
  let asked = 0;

  function clear() {
    asked++;
    runner.cancel();
    for (const panel of Object.values(panels)) panel.clear?.();
    told.replaceChildren();
    line.replaceChildren();
    notes.say();
    result.hidden = true;
  }

  /** @type {Ask} */
  async function ask({ call, tell = printed, takesNoInput }) {
    clear();
    const complaint = takesNoInput ? notes : inputs.current().notice;
    complaint.say();
    const [mine, made] = [asked, await call()];
    if (mine !== asked) return;
    result.hidden = false;
    const running = runner.run(made);
    // On a phone, Stop may be out of sight.
    result.scrollIntoView({ block: "nearest" });
    const outcome = await running;
    if (!outcome) return;
    const { status, out, seconds } = outcome;
    line.append(
      html("code", {}, commandLine(made)),
      html("span", {}, seconds !== undefined && `${seconds.toFixed(2)} s`),
    );
    if (status === BAD) complaint.say(outcome.notes, true);
    else if (status === STOPPED)
      notes.say(out.size ? "Stopped: this is partial." : "Stopped before an answer.");
    else notes.say(outcome.notes, status === NO);
    const isWhole = status !== STOPPED && status !== BAD;
    const isForReading = !made.args.includes("--format=json");
    const children = isWhole ? await tell(outcome) : isForReading ? await printed(outcome) : [];
    if (mine !== asked) return;
    fill(told, {}, children);
    (status === BAD ? complaint.element : result).scrollIntoView({ block: "nearest" });
  }

  /** @type {(label: string, verb: string, ...options: string[]) => Verb} */
  const plain = (label, verb, ...options) => ({ label, call: () => inputs.call(verb, options) });
  const count = plain("Count", "count");
  /** @type {Verb} */
  const list = {
    ...plain("List", "list", `--limit=${MOST_LISTED}`),
    async tell(result) {
      const isFull = (await result.out.text()).split("\n").length > MOST_LISTED;
      const heading = isFull && html("p", { class: "verdict" }, `The first ${grouped(MOST_LISTED)}`);
      return [heading, ...(await printed(result))];
    },
  };

  /** A panel that also judges what the reader's own program printed.
   * @type {(verbs: Record<string, Verb>, check: (answers: string) => string[]) => Panel} */
  function checking(verbs, check) {
    const about = { key: "answers", label: "Paste its output, then press Check", name: "answers.txt" };
    const answers = new Source(place, { ...about, text: "", rows: 5, also: AFRESH });
    const details = folded(
      "Check your own program's answers",
      answers.element,
      row(fileButton((file) => answers.open(file))),
    );
    const call = () => {
      details.setAttribute("open", "");
      const args = [inputs.problem(), "check", ...check(answers.name())];
      return { args, files: { ...inputs.current().call().files, ...answers.files() } };
    };
    return {
      verbs: { ...verbs, check: { label: "Check", call } },
      more: [details],
      show: () => answers.show(),
    };
  }

  const { queens, parens, cover } = inputs.all;
  /** @type {Verb} */
  const solveQueens = {
    ...plain("Solve", "solve"),
    async tell(result) {
      queens.paint((await result.out.slice(0, 1000).text()).match(/\d+/g)?.map(Number) ?? []);
      return printed(result);
    },
  };
  /** @type {Record<string, Panel>} */
  const panels = {
    sudoku: sudokuPanel(place, inputs, ask, { count, list }),
    queens: {
      ...checking(
        { solve: solveQueens, count, unique: plain("Count up to symmetry", "count", "--unique"), list },
        (file) => (queens.isDrawn() ? [file, ...queens.call().args] : [file, "--all", ...queens.call().args]),
      ),
      clear: () => queens.paint([]),
    },
    parens: checking({ count, list }, (file) => [file, "--all", ...parens.call().args]),
    cover: checking({ solve: plain("Solve", "solve", "--format=grid"), count, list }, (file) => [
      ...cover.call().args,
      file,
    ]),
  };

  const [isNewProblem, isNewInput, isNewQuestion] = [changeTest(), changeTest(), changeTest()];

  function show() {
    const [input, panel, name] = [inputs.current(), panels[inputs.problem()], place.get("do")];
    if (isNewProblem(inputs.problem())) {
      fields.replaceChildren(...input.fields);
      text.replaceChildren(input.text);
      picture.replaceChildren(...(input.picture ? [input.picture] : []));
      more.replaceChildren(...(panel.more ?? []));
      const press = (/** @type {string} */ name) => () => {
        isNewQuestion();
        place.set({ do: name, hint: undefined }, { isStep: true });
      };
      verbs.replaceChildren(
        ...Object.entries(panel.verbs).map(([name, { label }]) => button(label, press(name), { name })),
      );
    }
    if (isNewInput(inputs.call(""), place.values.answers)) input.notice.say();
    inputs.show();
    panel.show?.();
    for (const verb of verbs.querySelectorAll("button")) verb.ariaPressed = String(verb.name === name);
    if (!isNewQuestion(name, inputs.call(""), place.values.answers, place.get("mine"))) return;
    if (Object.hasOwn(panel.verbs, name)) void ask(panel.verbs[name]);
    else clear();
  }

  function leave() {
    if (!runner.isBusy()) return;
    isNewQuestion();
    clear();
  }

  return { element, show, leave, open: (file) => inputs.open(file) };
}
