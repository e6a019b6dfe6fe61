// The explorer's own page, in a frame. Its step is kept in the place as `at`; see its address.js.

/** @typedef {import("./place.js").Place} Place */

export class Explorer {
  /** @param {Place} place */
  constructor(place) {
    this.place = place;
    this.element = html("div", { class: "explorer" });
    /** @type {HTMLIFrameElement | undefined} */
    this.frame = undefined;
    // While no control has the focus, the explorer's keys work without a click on it.
    addEventListener("keydown", (event) => {
      if (event.target !== document.body || !this.frame?.isConnected || scrollY > innerHeight / 2) return;
      if (this.frame.contentWindow?.dispatchEvent(new KeyboardEvent("keydown", event)) === false) {
        event.preventDefault();
      }
    });
  }

  /** The step and the options, as the frame takes them. */
  wanted() {
    const [speed, fold, together, ...unfolded] = this.place.get("view").split(",");
    const nodes = unfolded.map((list) => list.split(".").filter(Boolean).map(Number));
    const options = { speed: Number(speed), fold: fold === "1", together: together === "1", unfolded: nodes };
    return JSON.stringify({ fragment: this.place.get("at"), options: nodes.length ? options : null });
  }

  /** A new frame for each page, since loading another into one would add to the history.
   * @param {string} page */
  load(page) {
    const frame = fill(
      document.createElement("iframe"),
      { title: "The explorer", "data-place": this.wanted() },
      [],
    );
    frame.srcdoc = page;
    frame.onchange = () => {
      const { fragment, options } = JSON.parse(frame.dataset.place ?? "");
      const unfolded = options.unfolded.map((/** @type {number[]} */ nodes) => nodes.join("."));
      this.place.set({
        at: fragment,
        view: [options.speed, +options.fold, +options.together, ...unfolded].join(),
      });
    };
    this.frame = frame;
    this.element.replaceChildren(frame);
    this.element.inert = false;
  }

  /** Greys the page on show, which no longer belongs to the input. */
  outdate() {
    if (this.frame) this.frame.onchange = null;
    this.frame = undefined;
    this.element.inert = true;
  }

  /** @param {Child[]} children */
  showInstead(...children) {
    this.outdate();
    this.element.replaceChildren(html("div", { class: "instead card quiet" }, ...children));
    this.element.inert = false;
  }

  /** Follows the place. */
  show() {
    if (!this.frame || this.frame.dataset.place === this.wanted()) return;
    this.frame.dataset.place = this.wanted();
    this.frame.contentWindow?.dispatchEvent(new Event("hashchange"));
  }
}

/** What a change of the input resets: where the explorer stands, and what was asked. */
export const AFRESH = { at: undefined, view: undefined, tour: undefined, do: undefined, hint: undefined };
