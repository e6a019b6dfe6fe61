// The controls that the pages share. Those that are bound to a place have a `show`, which reads it.

import { asUtf8 } from "./encoding.js";
import { isLinkable } from "./place.js";

/** @typedef {import("./place.js").Place} Place */
/** @typedef {import("./place.js").Values} Values */
/** @typedef {{element: HTMLElement, show: () => void}} Control */

/** @type {(label: string, action: () => void, attributes?: Attributes) => HTMLButtonElement} */
export function button(label, action, attributes = {}) {
  const element = fill(document.createElement("button"), attributes, [label]);
  element.onclick = action;
  return element;
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const labelled = (label, control) =>
  html("label", { class: "field" }, html("span", {}, label), control);

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => html("div", { class: "row" }, ...children);

/** @type {(summary: string, ...children: Child[]) => HTMLElement} */
export const folded = (summary, ...children) =>
  html("details", {}, html("summary", {}, summary), ...children);

/** Gives a list these options, each a value and its words, and picks one.
 * @type {(select: HTMLSelectElement, options: string[][], value: string) => void} */
export function offer(select, options, value) {
  const all = options.some(([known]) => known === value) ? options : [...options, [value]];
  if (String(all.map(([known]) => known)) !== String([...select.options].map((option) => option.value))) {
    select.replaceChildren(...all.map(([value, words = value]) => new Option(words, value)));
  }
  select.value = value;
}

/** A list for one value; by default, the first. `also` changes with it.
 * @type {(place: Place, key: string, label: string, options: string[][], also?: Values) => Control} */
export function choice(place, key, label, options, also = {}) {
  const select = document.createElement("select");
  select.onchange = () => place.set({ ...also, [key]: select.value }, { isStep: true });
  return {
    element: labelled(label, select),
    show: () => offer(select, options, place.get(key, options[0][0])),
  };
}

/** A field for one value, whose default is its `value` attribute. With `rows`, it has several lines.
 * @type {(place: Place, key: string, label: string, attributes?: Attributes, also?: Values) => Control} */
export function field(place, key, label, { value = "", ...attributes } = {}, also = {}) {
  const plain = { name: key, spellcheck: "false", autocapitalize: "off", autocomplete: "off", ...attributes };
  const input = fill(document.createElement(attributes.rows ? "textarea" : "input"), plain, []);
  // Back undoes a spell of typing, not each key.
  let isFresh = true;
  input.onblur = () => (isFresh = true);
  input.oninput = () => {
    place.set({ ...also, [key]: input.value }, { isStep: isFresh });
    isFresh = false;
  };
  const show = () => {
    const text = place.get(key, String(value));
    if (input.value !== text) input.value = text;
  };
  return { element: labelled(label, input), show };
}

/** A list that acts at once, and keeps no choice.
 * @type {<T>(label: string, entries: Record<string, T>, pick: (entry: T) => void) => HTMLElement} */
export function menu(label, entries, pick) {
  const select = fill(document.createElement("select"), { "aria-label": label }, []);
  offer(select, [["", `${label}…`], ...Object.keys(entries).map((name) => [name])], "");
  select.onchange = () => select.value && pick(entries[select.value]);
  // Not sooner, or the arrow keys could not pass the first entry.
  select.onblur = () => (select.value = "");
  return select;
}

/** @type {(open: (file: File) => void) => HTMLElement} */
export function fileButton(open) {
  const picker = fill(document.createElement("input"), { type: "file", hidden: "" }, []);
  picker.onchange = () => {
    if (picker.files?.[0]) open(picker.files[0]);
    picker.value = "";
  };
  return html(
    "span",
    {},
    button("Open a file", () => picker.click()),
    picker,
  );
}

/** @type {(blob: Blob, name: string) => void} */
export function download(blob, name) {
  const link = html("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
}

/** A message of the command's, or nothing. */
export class Notice {
  element = html("p", { class: "notice", role: "status", hidden: "" });

  /** @type {(text?: string, isFault?: boolean) => void} */
  say(text = "", isFault = false) {
    this.element.textContent = text;
    this.element.hidden = !text;
    this.element.classList.toggle("fault", isFault);
  }
}

/** A progress bar with a Stop button, on show while work goes on. */
export class Activity {
  /** @param {() => void} stop */
  constructor(stop) {
    this.bar = fill(document.createElement("progress"), { "aria-label": "Progress" }, []);
    this.words = html("span", { class: "quiet" });
    this.element = html("div", { class: "activity", hidden: "" }, this.bar, this.words, button("Stop", stop));
  }

  begin(words = "Working") {
    this.bar.removeAttribute("value");
    this.words.textContent = words;
    this.element.hidden = false;
  }

  /** @param {number} share */
  report(share) {
    if (share <= 0) return;
    this.bar.value = share;
    this.words.textContent = `${Math.floor(100 * share)}%`;
  }

  end() {
    this.element.hidden = true;
  }
}

/** A text to type, paste or open, which the command reads as a file. One too long to edit is only named. */
export class Source {
  /**
   * @param {Place} place
   * @param {{key: string, label: string, name: string, text: string, rows: number, also: Values}} about
   *   `name` and `text` are the file's until the reader gives others.
   */
  constructor(place, about) {
    this.place = place;
    this.about = about;
    const { key, label, text, rows, also } = about;
    this.field = field(place, key, label, { rows, value: text, wrap: "off" }, also);
    this.remark = html("p", { class: "quiet unlinked" });
    this.element = html("div", { class: "source" }, this.field.element, this.remark);
  }

  content = () => this.place.values[this.about.key] ?? this.about.text;
  /** Its ending may tell the command how to read it. */
  name = () => this.place.get(`${this.about.key}-name`, this.about.name);
  files = () => ({ [this.name()]: this.content() });

  /** @type {(content: string | File, others?: Values, isStep?: boolean) => void} */
  set(content, others = {}, isStep = true) {
    const { key, also } = this.about;
    this.place.set({ ...also, [key]: content, [`${key}-name`]: undefined, ...others }, { isStep });
  }

  /** @param {File} file @param {Values} [others] */
  async open(file, others) {
    const name = file.name.replace(/^-/, "_");
    this.set((await textOf(file)) ?? file, { ...others, [`${this.about.key}-name`]: name });
  }

  show() {
    const content = this.content();
    const held =
      content instanceof File ? `${content.name} (${counted(content.size, "byte")}) is the input. ` : "";
    if (content instanceof File) part(this.element, "textarea", HTMLTextAreaElement).value = "";
    else this.field.show();
    this.remark.textContent = `${held}A link to this page will not hold it.`;
    this.remark.hidden = isLinkable(content);
  }
}

const LONGEST_EDITED = 200_000;

/** A file's text, if it is short and sound: other bytes are for the command to judge.
 * @param {File} file */
export async function textOf(file) {
  if (file.size > LONGEST_EDITED) return undefined;
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(asUtf8(bytes)).replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}
