// A sudoku's cells, over the command's picture of its rules.

import { layOut } from "./grid.js";

/**
 * @typedef {object} Puzzle As src/cli/playground.rs tells it.
 * @property {number} side
 * @property {string[]} symbols
 * @property {number[]} clues
 * @property {string[]} clashes
 * @property {string} text
 * @property {boolean} hasMore
 * @property {string} picture
 * @property {number} margin
 * @property {string} caption
 * @property {string[]} undrawn
 *
 * @typedef {object} Marks What an answer adds to the grid, each by the name of its cell.
 * @property {Record<string, string>} [found] Symbols.
 * @property {Record<string, string>} [removed] Symbols that a cell cannot hold.
 * @property {Record<string, string>} [roles] Classes.
 */

/** @type {(index: number, side: number) => string} */
export const cellName = (index, side) => `r${Math.floor(index / side) + 1}c${(index % side) + 1}`;

export class SudokuGrid {
  /** @param {(cell: number, digit: number) => void} onEntry */
  constructor(onEntry) {
    this.onEntry = onEntry;
    this.rules = html("div", { class: "rules" });
    this.cells = html("div", { class: "cells", role: "group", "aria-label": "The grid" });
    this.sheet = html("div", { class: "sheet" }, this.rules, this.cells);
    this.caption = html("p", { class: "quiet caption" });
    this.element = html("div", { class: "stack picture" }, this.sheet, this.caption);
    /** @type {Puzzle | undefined} */
    this.puzzle = undefined;
    /** @type {HTMLInputElement[]} */
    this.inputs = [];
    /** @type {Marks} */
    this.marks = {};
    /** @type {number[]} */
    this.entries = [];
    this.takesEntries = false;
    /** Whether a clue has changed since the grid took the focus. */
    this.wasEdited = false;
    this.cells.addEventListener("focusout", ({ relatedTarget }) => {
      this.wasEdited &&= this.inputs.some((input) => input === relatedTarget);
    });
  }

  /** @param {Puzzle} puzzle */
  draw(puzzle) {
    const { side, picture, margin, caption, undrawn, hasMore } = puzzle;
    if (side !== this.puzzle?.side) {
      this.inputs = range(side * side).map((index) => this.cell(index, side));
      layOut(this.cells, side, this.inputs);
    }
    this.puzzle = puzzle;
    this.sheet.inert = false;
    this.rules.style.setProperty("--picture", `url("data:image/svg+xml,${encodeURIComponent(picture)}")`);
    this.sheet.classList.toggle("classic", !caption && undrawn.length === 0);
    this.cells.style.inset = `${(100 * margin) / (side + 2 * margin)}%`;
    const remarks = [
      caption,
      undrawn.length && `Not drawn: ${undrawn.join(", ")}.`,
      hasMore && "The first of several.",
    ];
    this.caption.textContent = remarks.filter(Boolean).join(" ");
    this.paint();
  }

  /** Greys the grid, whose text cannot be read. */
  outdate() {
    this.sheet.inert = true;
  }

  /** @type {(index: number, side: number) => HTMLInputElement} */
  cell(index, side) {
    const attributes = { "aria-label": cellName(index, side), autocomplete: "off", spellcheck: "false" };
    const input = fill(document.createElement("input"), attributes, []);
    input.onfocus = input.onclick = () => input.select();
    input.addEventListener("input", (event) => {
      const symbols = this.puzzle?.symbols.map((symbol) => symbol.toUpperCase()) ?? [];
      const key = (event instanceof InputEvent && event.data) || "";
      // Two figures may make one number; otherwise a key replaces what was there.
      const digit = symbols.indexOf(input.value.toUpperCase()) + 1 || symbols.indexOf(key.toUpperCase()) + 1;
      const isTaken = digit > 0 || /^[0. ]?$/.test(key);
      if (isTaken) this.onEntry(index, digit);
      this.paint();
      const isWhole = !symbols.some((symbol) => symbol.length > 1 && symbol[0] === input.value);
      if (key && isTaken && isWhole) this.inputs[index + 1]?.focus();
    });
    return input;
  }

  /** @type {(cell: number, digit: number) => void} */
  setClue(cell, digit) {
    if (this.puzzle) this.puzzle.clues[cell] = digit;
    this.marks = {};
  }

  /** @type {(entries: number[], takesEntries: boolean) => void} */
  showEntries(entries, takesEntries) {
    [this.entries, this.takesEntries] = [entries, takesEntries];
    this.paint();
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.marks = marks;
    this.paint();
  }

  paint() {
    if (!this.puzzle) return;
    const { side, symbols, clues, clashes, hasMore } = this.puzzle;
    const { found = {}, removed = {}, roles = {} } = this.marks;
    const isNumeric = symbols.every((symbol) => /^\d+$/.test(symbol));
    this.inputs.forEach((input, index) => {
      const [name, clue] = [cellName(index, side), symbols[clues[index] - 1]];
      const text = clue ?? found[name] ?? symbols[this.entries[index] - 1] ?? "";
      const isSingle = symbols.includes(text);
      if (input.value !== (isSingle ? text : "")) input.value = isSingle ? text : "";
      input.placeholder = removed[name] ?? (isSingle ? "" : text);
      const kind = clue ? "clue" : found[name] ? "found" : "mine";
      const isClash = clashes.includes(name);
      input.className = [kind, roles[name], isClash && "wrong", removed[name] && "removed"]
        .filter(Boolean)
        .join(" ");
      input.ariaInvalid = String(isClash || roles[name] === "wrong");
      input.inputMode = isNumeric ? "numeric" : "text";
      // An edit would write this puzzle over the others.
      input.readOnly = hasMore || (this.takesEntries && Boolean(clue));
    });
  }
}
