// A sudoku as text, in any form that the command reads, and as a grid to type in. The command keeps them in step.

import killer from "../../examples/killer.txt";
import thermo from "../../examples/thermo.txt";
import { BAD, Runner, objectsIn } from "../command.js";
import { Notice, Source, button, field, fileButton, folded, menu, row } from "../controls.js";
import { AFRESH } from "../explorer.js";
import { changeTest } from "../place.js";
import { SudokuGrid } from "./sudoku-grid.js";

/** @typedef {import("./sudoku-grid.js").Puzzle} Puzzle */

const EMPTY = ".".repeat(81);
const EXAMPLES = {
  Classic: "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
  Hard: "3...9.........8.41.......29.3...1.5...79....6.6...2.3.....1....92..6...5.5...3..8",
  "4x4": "...24......12...",
  "Killer cages": killer,
  Thermometers: thermo,
};
/** What belongs to one puzzle's text. */
const UNREAD = { reading: undefined, mine: undefined };

export class SudokuInput {
  /** @param {import("../place.js").Place} place */
  constructor(place) {
    this.place = place;
    const about = { key: "sudoku", label: "Paste or drop a puzzle, a link to a variant, or a file of many" };
    const also = { ...AFRESH, mine: undefined };
    this.source = new Source(place, { ...about, name: "puzzle.txt", text: EXAMPLES.Classic, rows: 3, also });
    const placeholder = "--rules diagonal --box 3x2 --symbols 0-F --column NAME";
    this.reading = field(place, "reading", "As for the command", { placeholder }, also);
    /** @type {HTMLElement[]} */
    this.fields = [];
    this.notice = new Notice();
    this.grid = new SudokuGrid((cell, digit) => this.enter(cell, digit));
    this.picture = this.grid.element;
    const buttons = row(
      menu("Examples", EXAMPLES, (text) => this.source.set(text, UNREAD)),
      fileButton((file) => this.source.open(file)),
      button("Clear", () => this.source.set("", UNREAD)),
    );
    this.options = folded("Further rules, and how to read it", this.reading.element);
    this.text = html(
      "div",
      { class: "stack" },
      this.source.element,
      this.notice.element,
      buttons,
      this.options,
    );
    this.reader = new Runner();
    this.writer = new Runner();
    this.isNew = changeTest();
    /** @type {Promise<unknown> | undefined} The latest typed clue, until it is in the text. */
    this.edit = undefined;
    this.picture.onpaste = (event) => {
      event.preventDefault();
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.trim().length > 2) this.source.set(text, UNREAD);
    };
    /** @type {Promise<Puzzle | undefined>} The first one, once it is read. */
    this.puzzle = Promise.resolve(undefined);
  }

  call() {
    const content = this.source.content();
    const options = this.place.get("reading").match(/"[^"]*"|'[^']*'|\S+/g) ?? [];
    return {
      args: [this.source.name(), ...options.map((word) => word.replace(/^(["'])(.*)\1$/, "$2"))],
      files: { [this.source.name()]: typeof content === "string" && !content.trim() ? EMPTY : content },
    };
  }

  /** @type {(runner: Runner, ...options: string[]) => Promise<Puzzle | undefined>} */
  async ask(runner, ...options) {
    const { args, files } = this.call();
    const result = await runner.run({ args: ["playground", "sudoku", ...args, ...options], files });
    if (!result) return undefined;
    if (result.status !== BAD) return (await objectsIn(result.out))[0];
    this.notice.say(result.notes, true);
    this.grid.outdate();
  }

  show() {
    this.source.show();
    this.reading.show();
    if (this.place.get("reading")) this.options.setAttribute("open", "");
    this.grid.showEntries(this.entries(), this.place.get("typing") === "mine");
    if (!this.isNew(this.call())) return;
    this.edit = undefined;
    /** @type {Promise<Puzzle | undefined>} */
    const read = this.ask(this.reader).then((puzzle) => {
      // Clues that were typed meanwhile are on their way into the text.
      if (puzzle && !this.edit && this.puzzle === read) this.grid.draw(puzzle);
      return puzzle;
    });
    this.puzzle = read;
  }

  /** The digits that the player has filled in, with 0 for none. */
  entries = () => [...this.place.get("mine")].map((sign) => parseInt(sign, 36) || 0);

  /** @type {(cell: number, digit: number) => Promise<void>} */
  async enter(cell, digit) {
    const { puzzle } = this.grid;
    if (!puzzle) return;
    if (this.place.get("typing") === "mine") {
      const entries = this.entries();
      const mine = puzzle.clues.map((_, index) =>
        (index === cell ? digit : (entries[index] ?? 0)).toString(36),
      );
      return this.place.set({ ...AFRESH, mine: mine.join("") });
    }
    this.grid.setClue(cell, digit);
    const edit = (this.edit = this.ask(this.writer, `--clues=${puzzle.clues}`));
    const edited = await edit;
    if (this.edit !== edit) return;
    this.edit = undefined;
    if (!edited) return;
    // The new text has its boxes and rules in it, but too few clues may not show a large grid's symbols.
    const needsSymbols = edited.symbols.at(-1)?.match(/[a-z]/i) && edited.text.includes("\n");
    const reading = needsSymbols ? `--symbols ${edited.symbols.join("")}` : undefined;
    this.source.set(edited.text, { reading }, !this.grid.wasEdited);
    this.grid.wasEdited = true;
  }
}
