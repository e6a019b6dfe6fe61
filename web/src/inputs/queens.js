// A board's side, or a drawn board: click its squares, or paste it.

import { BAD, Runner, objectsIn } from "../command.js";
import { Notice, Source, button, field, fileButton, folded, row } from "../controls.js";
import { AFRESH } from "../explorer.js";
import { changeTest } from "../place.js";
import { layOut } from "./grid.js";

const LARGEST_DRAWN = 24;
/** For each sign of a drawing: the sign after a click, its mark, and its name.
 * @type {Record<string, [string, string, string]>} */
const SIGNS = { ".": ["Q", "", "empty"], Q: ["x", "♛", "queen"], x: [".", "✕", "blocked"] };

export class QueensInput {
  /** @param {import("../place.js").Place} place @param {string} firstSide */
  constructor(place, firstSide) {
    this.place = place;
    this.firstSide = firstSide;
    const about = { key: "board", label: "Q for a queen, x for a blocked square, . for an empty one" };
    this.source = new Source(place, { ...about, name: "board.txt", text: "", rows: 5, also: AFRESH });
    this.side = field(
      place,
      "n",
      "Size",
      { type: "number", min: 0, value: firstSide },
      { ...AFRESH, board: undefined },
    );
    this.fields = [this.side.element];
    this.notice = new Notice();
    this.board = html("div", { class: "cells chess", role: "group", "aria-label": "The board" });
    const advice = html("p", { class: "quiet" }, "Click a square to place a queen, and again to block it.");
    this.picture = html("div", { class: "stack picture" }, this.board, advice);
    const buttons = row(
      button("Clear", () => this.source.set("")),
      fileButton((file) => this.source.open(file)),
    );
    const asText = folded("The board as text", this.source.element);
    this.text = html("div", { class: "stack" }, this.notice.element, buttons, asText);
    this.reader = new Runner();
    this.isNew = changeTest();
    /** A sign for each square. */
    this.squares = "";
    /** @type {number[]} The column of each row's queen in a solution. */
    this.solution = [];
  }

  isDrawn = () => this.source.content() !== "";
  size = () => (this.isDrawn() ? undefined : Number(this.place.get("n", this.firstSide)));

  call(side = this.place.get("n", this.firstSide)) {
    return this.isDrawn()
      ? { args: ["--board", this.source.name()], files: this.source.files() }
      : { args: [side] };
  }

  async show() {
    this.side.show();
    this.source.show();
    if (!this.isNew(this.call())) return;
    this.reader.cancel();
    const side = this.size();
    if (side !== undefined)
      return this.take(range(LARGEST_DRAWN + 1).includes(side) ? ".".repeat(side * side) : "");
    const result = await this.reader.run({
      ...this.call(),
      args: ["playground", "board", this.source.name()],
    });
    if (!result) return;
    if (result.status === BAD) this.notice.say(result.notes, true);
    const [board] = await objectsIn(result.out);
    this.take(board?.side <= LARGEST_DRAWN ? board.squares : "");
    if (board && String(board.side) !== this.place.get("n")) this.place.set({ n: String(board.side) });
  }

  /** @param {string} squares */
  take(squares) {
    const side = Math.sqrt(squares.length);
    if (squares.length !== this.squares.length) {
      const square = (/** @type {number} */ index) =>
        button("", () => this.click(index), {
          class: (Math.floor(index / side) + (index % side)) % 2 ? "dark" : "",
        });
      layOut(this.board, side, range(squares.length).map(square));
    }
    this.squares = squares;
    this.picture.hidden = !squares;
    this.paint(this.solution);
  }

  /** @param {number[]} solution */
  paint(solution) {
    this.solution = solution;
    const side = Math.sqrt(this.squares.length);
    [...this.board.children].forEach((square, index) => {
      const [row, column] = [Math.floor(index / side), index % side];
      const isFound = solution[row] === column && this.squares[index] === ".";
      const [, mark, name] = SIGNS[isFound ? "Q" : this.squares[index]];
      square.textContent = mark;
      square.ariaLabel = `row ${row}, column ${column}: ${name}`;
      square.classList.toggle("found", isFound);
    });
  }

  /** @param {number} index */
  click(index) {
    const [signs, side] = [[...this.squares], Math.sqrt(this.squares.length)];
    signs[index] = SIGNS[signs[index]][0];
    this.take(signs.join(""));
    const rows = range(side).map((row) => signs.slice(row * side, (row + 1) * side).join(""));
    this.source.set(signs.every((sign) => sign === ".") ? "" : rows.join("\n"));
  }
}
