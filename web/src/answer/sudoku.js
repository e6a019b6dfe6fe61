// The verbs for sudoku. One puzzle's answer is drawn on its grid; a file's is printed.

import { load, objectsIn } from "../command.js";
import { button, choice, download, field, folded, row } from "../controls.js";
import { cellName } from "../inputs/sudoku-grid.js";
import { printed } from "./printed.js";

/**
 * @typedef {import("./page.js").Verb} Verb
 * @typedef {import("../inputs/sudoku-grid.js").Puzzle} Puzzle
 * @typedef {{cell: string, digit: string}} Candidate
 * @typedef {{rating: number, technique: string, text: string, placed: Candidate | null, removed: Candidate[], cells: string[]}} Hint
 */

/** This build of the command leaves them out, to be small. */
const FONTS = ["NotoSans-Regular.ttf", "NotoSans-Bold.ttf"];
/** @type {Record<string, string>} */
const VERDICTS = { unique: "One solution", multiple: "Several solutions", none: "No solution" };

/** @type {(words: string) => HTMLElement} */
const verdict = (words) => html("p", { class: "verdict" }, words);

/** @type {(symbols: string[], puzzle: Puzzle) => Record<string, string>} */
const byCell = (symbols, { side }) =>
  Object.fromEntries(symbols.map((it, index) => [cellName(index, side), it]));

/**
 * @param {import("../place.js").Place} place
 * @param {import("../inputs/index.js").Inputs} inputs
 * @param {import("./page.js").Ask} ask
 * @param {Record<string, Verb>} usual The verbs that every problem has.
 * @returns {import("./page.js").Panel}
 */
export function sudokuPanel(place, inputs, ask, { count, list }) {
  const input = inputs.all.sudoku;
  const { grid } = input;

  /** @type {(label: string, verb: string, draw: (reply: any, puzzle: Puzzle) => string | undefined) => Verb} */
  function drawn(label, verb, draw) {
    const only = async () => input.puzzle.then((puzzle) => (puzzle?.hasMore ? undefined : puzzle));
    return {
      label,
      call: async () => inputs.call(verb, (await only()) ? ["--format=json"] : []),
      async tell(result) {
        const puzzle = await only();
        if (!puzzle) return printed(result);
        const [reply] = await objectsIn(result.out);
        return [verdict(draw(reply, puzzle) ?? VERDICTS[reply.verdict] ?? reply.verdict)];
      },
    };
  }

  const solve = drawn("Solve", "solve", ({ solution = "" }, puzzle) => {
    grid.mark({ found: byCell(solution.split(solution.includes(" ") ? " " : ""), puzzle) });
    return undefined;
  });
  const candidates = drawn("Candidates", "candidates", (reply, puzzle) => {
    grid.mark({ found: byCell(reply.candidates ?? [], puzzle) });
    return undefined;
  });
  const rate = drawn("Rate", "rate", ({ rating, lower_bound, level, technique }) =>
    level ? `${rating.toFixed(1)}${lower_bound ? "+" : ""}, ${level}: ${technique}` : undefined,
  );

  const hints = hintWalk(place, grid);
  /** @type {Verb} */
  const hint = {
    label: "Hint",
    async call() {
      const [puzzle, entries] = [await input.puzzle, input.entries()];
      if (!puzzle || puzzle.hasMore) return inputs.call("hint");
      const { args, files } = inputs.call("hint", ["--all", "--format=json"]);
      if (!entries.some(Boolean)) return { args, files };
      const mine = puzzle.clues.map((clue, index) => puzzle.symbols[(clue || entries[index]) - 1] ?? ".");
      return { args: [...args, "--progress=mine.txt"], files: { ...files, "mine.txt": mine.join(" ") } };
    },
    async tell(result) {
      if ((await input.puzzle)?.hasMore) return printed(result);
      const replies = await objectsIn(result.out);
      return [replies[0]?.verdict ? verdict(VERDICTS[replies[0].verdict]) : hints.begin(replies)];
    },
  };

  const any = ["", "any"];
  const named = (/** @type {string} */ names) => names.split(" ").map((name) => [name]);
  const sizes = [
    ["3x3", "9x9"],
    ["2x2", "4x4"],
    ["2x3", "6x6"],
    ["3x4", "12x12"],
    ["4x4", "16x16"],
  ];
  const recipe = {
    level: choice(place, "level", "Level", [any, ...named("easy medium tricky hard expert")]),
    box: choice(place, "box", "Size", sizes),
    symmetry: choice(place, "symmetry", "Symmetry", [["", "none"], ...named("rotational mirror diagonal")]),
    rules: choice(place, "rules", "Variant", [
      ["", "none"],
      ...named("killer jigsaw diagonal anti-knight windoku"),
    ]),
    count: field(place, "count", "How many", { type: "number", min: 1, placeholder: 1 }),
  };
  const booklet = {
    title: field(place, "title", "Title", { placeholder: "Sudoku" }),
    paper: choice(place, "paper", "Paper", [
      ["a4", "A4"],
      ["letter", "Letter"],
    ]),
    "per-page": choice(place, "per-page", "Per page", [["", "to suit"], ...named("1 2 4 6")]),
  };
  const typing = choice(place, "typing", "Typing in the grid gives", [
    ["", "clues"],
    ["mine", "my own answers, for Hint to check"],
  ]);
  /** The controls have the names of the command's options.
   * @type {(controls: object) => string[]} */
  const options = (controls) =>
    Object.keys(controls).flatMap((key) => (place.get(key) ? `--${key}=${place.get(key)}` : []));

  const generate = () =>
    ask({
      call: () => ({ args: ["sudoku", "generate", ...options(recipe)] }),
      takesNoInput: true,
      async tell({ out }) {
        const file = new File([out], "puzzles.txt");
        await input.source.open(file, { reading: undefined });
        return [];
      },
    });
  const print = () =>
    ask({
      async call() {
        const { args, files = {} } = inputs.call("print", options(booklet));
        for (const font of FONTS) files[font] = await load(font);
        return { args, files };
      },
      async tell({ out }) {
        const save = () => download(new Blob([out], { type: "application/pdf" }), "sudoku.pdf");
        save();
        return [verdict("The booklet is ready"), row(button("Download it again", save))];
      },
    });

  /** @type {(controls: Record<string, import("../controls.js").Control>, last: HTMLElement) => HTMLElement} */
  const form = (controls, last) => row(...Object.values(controls).map(({ element }) => element), last);
  const advice = html(
    "p",
    { class: "quiet" },
    "It has every puzzle of the input, with the solutions at the back.",
  );
  return {
    verbs: {
      solve,
      hint,
      rate,
      count,
      candidates,
      list,
      check: { label: "Check", call: () => inputs.call("check") },
    },
    more: [
      row(typing.element),
      folded("Make new puzzles", form(recipe, button("Generate", generate))),
      folded("Print a booklet", advice, form(booklet, button("Download PDF", print))),
    ],
    show() {
      for (const control of [typing, ...Object.values(recipe), ...Object.values(booklet)]) control.show();
      hints.show();
    },
    clear() {
      hints.end();
      grid.mark({});
    },
  };
}

/** Steps through a puzzle's hints. The number of the one on show is in the address.
 * @param {import("../place.js").Place} place
 * @param {import("../inputs/sudoku-grid.js").SudokuGrid} grid */
function hintWalk(place, grid) {
  /** @type {Hint[] | undefined} */
  let steps;
  /** @type {{cell: string, text: string}[] | undefined} */
  let mistakes;
  const number = () => clamp(parseInt(place.get("hint")) || 1, 1, steps?.length || 1);
  const go = (/** @type {number} */ by) => () => place.set({ hint: String(number() + by) });
  const [back, next] = [button("Back", go(-1)), button("Next step", go(1), { class: "primary" })];
  const [heading, words, judged] = [
    verdict(""),
    html("p", { class: "hint" }),
    html("p", { class: "notice" }),
  ];
  const element = html("div", { class: "stack" }, judged, heading, row(back, next), words);

  function show() {
    if (!steps) return;
    const step = steps[number() - 1];
    heading.textContent = step
      ? `Step ${number()} of ${steps.length}: ${step.technique}`
      : "The puzzle is solved";
    words.textContent = step?.text ?? "";
    judged.textContent = mistakes?.length
      ? `Left out: ${mistakes.map(({ text }) => text).join("; ")}.`
      : "No mistakes so far.";
    judged.hidden = !mistakes;
    [back.ariaDisabled, next.ariaDisabled] = [String(number() === 1), String(number() >= steps.length)];

    /** @type {Required<import("../inputs/sudoku-grid.js").Marks>} */
    const marks = { found: {}, removed: {}, roles: {} };
    for (const { cell } of mistakes ?? []) marks.roles[cell] = "wrong";
    for (const { placed } of steps.slice(0, number())) {
      if (placed) [marks.found[placed.cell], marks.roles[placed.cell]] = [placed.digit, ""];
    }
    for (const cell of step?.cells ?? []) marks.roles[cell] ||= "reason";
    for (const { cell, digit } of step?.removed ?? [])
      marks.removed[cell] = (marks.removed[cell] ?? "") + digit;
    if (step?.placed) marks.roles[step.placed.cell] = "placed";
    grid.mark(marks);
  }

  /** @param {any[]} replies */
  function begin(replies) {
    [mistakes, steps] = [replies[0]?.mistakes, replies.filter((reply) => reply.step)];
    show();
    return element;
  }
  return { begin, show, end: () => (steps = undefined) };
}
