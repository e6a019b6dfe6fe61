// Each problem's input, as the pages Watch and Answer show it.

import queens from "../../examples/queens.dlx";
import dinner from "../../../docs/cover.in/dinner.dlx";
import { Notice, Source, choice, field, fileButton, menu, row } from "../controls.js";
import { AFRESH } from "../explorer.js";
import { QueensInput } from "./queens.js";
import { SudokuInput } from "./sudoku.js";

/**
 * @typedef {import("../place.js").Place} Place
 * @typedef {import("../command.js").Call} Call
 *
 * @typedef {object} Input
 * @property {HTMLElement[]} fields Small ones, for the page's top row.
 * @property {HTMLElement} [picture]
 * @property {HTMLElement} text
 * @property {Notice} notice Beside the text.
 * @property {() => void} show
 * @property {(size?: string) => Call} call The arguments that give it to a verb; at another size, if it has one.
 * @property {() => number | undefined} [size] If that is all there is to it.
 * @property {Source} [source]
 */

const TITLES = { queens: "Queens", sudoku: "Sudoku", parens: "Parentheses", cover: "Exact cover" };

/** @typedef {keyof typeof TITLES} Problem */

/** @type {(place: Place) => Input} */
function parensInput(place) {
  const pairs = field(place, "pairs", "Pairs", { type: "number", min: 0, value: 3 }, AFRESH);
  const kinds = field(place, "kinds", "Kinds of bracket", { value: "()" }, AFRESH);
  const depth = field(
    place,
    "depth",
    "Most open at once",
    { type: "number", min: 0, placeholder: "any" },
    AFRESH,
  );
  const notice = new Notice();
  return {
    fields: [pairs.element],
    text: html("div", { class: "stack" }, row(kinds.element, depth.element), notice.element),
    notice,
    show: () => [pairs, kinds, depth].forEach((control) => control.show()),
    call: (size = place.get("pairs", "3")) => ({
      args: [
        size,
        ...(place.get("kinds", "()") === "()" ? [] : [`--kinds=${place.get("kinds")}`]),
        ...(place.get("depth") ? [`--max-depth=${place.get("depth")}`] : []),
      ],
    }),
    size: () => Number(place.get("pairs", "3")),
  };
}

/** @type {(place: Place) => Input} */
function coverInput(place) {
  const label = "Items, then one option a line (Knuth's DLX format)";
  const source = new Source(place, {
    key: "cover",
    label,
    name: "problem.dlx",
    text: dinner,
    rows: 12,
    also: AFRESH,
  });
  const examples = menu("Examples", { "Three dishes": dinner, "Four queens": queens }, (text) =>
    source.set(text),
  );
  const notice = new Notice();
  const buttons = row(
    examples,
    fileButton((file) => source.open(file)),
  );
  return {
    fields: [],
    text: html("div", { class: "stack" }, source.element, notice.element, buttons),
    notice,
    source,
    show: () => source.show(),
    call: () => ({ args: [source.name()], files: source.files() }),
  };
}

/** The list of problems, and the input of the one that is picked. */
export class Inputs {
  /** @param {Place} place @param {Problem} first */
  constructor(place, first) {
    this.place = place;
    this.first = first;
    this.all = {
      queens: new QueensInput(place, first === "queens" ? "4" : "8"),
      sudoku: new SudokuInput(place),
      parens: parensInput(place),
      cover: coverInput(place),
    };
    const options = Object.entries({ [first]: "", ...TITLES });
    this.list = choice(place, "problem", "Problem", options, {
      ...AFRESH,
      strategy: undefined,
      against: undefined,
    });
  }

  /** @returns {Problem} */
  problem() {
    const asked = this.place.get("problem");
    return Object.hasOwn(TITLES, asked) ? /** @type {Problem} */ (asked) : this.first;
  }

  /** @returns {Input} */
  current() {
    return this.all[this.problem()];
  }

  /** @type {(verb: string, options?: string[], size?: string) => Call} */
  call(verb, options = [], size = undefined) {
    const { args, files } = this.current().call(size);
    return { args: [this.problem(), verb, ...args, ...options], files };
  }

  /** A dropped file is for the problem on show, unless it cannot be.
   * @param {File} file */
  open(file) {
    const problem = /\.dlx$/i.test(file.name) ? "cover" : this.current().source ? this.problem() : "sudoku";
    if (problem !== this.problem())
      this.place.set({ ...AFRESH, problem, strategy: undefined, against: undefined });
    void this.current().source?.open(file);
  }

  show() {
    this.list.show();
    this.current().show();
  }
}
