// Where the page keeps its place, so that reload, Back and a link show the same thing: the steps in the
// URL's fragment, and the reader's options in the history entry.

/** @typedef {{speed: number, fold: boolean, together: boolean, unfolded: number[][]}} ViewOptions */
/** @typedef {{fragment: string, options?: ViewOptions | null}} Place */

/** The frame through which the playground shows this page. It keeps the place in its `data-place`: it
 * hears `change` when the page writes that, and sends `hashchange` when it does so itself. */
const HOST_FRAME = frameElement?.hasAttribute("data-place") ? frameElement : undefined;

/** Browsers refuse more than 100 changes of the URL in 10 seconds, which playing would make. */
const [FREE_WRITES, WRITES_WINDOW_MS, SLOW_WRITE_MS] = [40, 10000, 200];

class Address {
  /** @param {() => Place} present @param {() => void} onChange Called when the reader changes the address. */
  constructor(present, onChange) {
    this.present = present;
    /** The fragment as last read or written. */
    this.known = "";
    /** @type {number[]} When it was written lately. */
    this.writes = [];
    this.timer = 0;
    addEventListener("hashchange", onChange);
  }

  /** @returns {Place} */
  peek() {
    if (HOST_FRAME) return JSON.parse(HOST_FRAME.getAttribute("data-place") ?? "");
    return { fragment: location.hash.slice(1), options: history.state };
  }

  read() {
    clearTimeout(this.timer);
    this.timer = 0;
    const place = this.peek();
    this.known = place.fragment;
    return place;
  }

  /** Writes the present place, now or within a moment.
   * @param {boolean} [isHurried] Whether more changes are sure to follow at once. */
  save(isHurried = false) {
    this.writes = this.writes.filter((time) => time > performance.now() - WRITES_WINDOW_MS);
    if (!isHurried && this.writes.length < FREE_WRITES) this.write();
    else this.timer ||= setTimeout(() => this.write(), SLOW_WRITE_MS);
  }

  write() {
    clearTimeout(this.timer);
    this.timer = 0;
    // A link was pasted, and its event is on the way.
    if (this.peek().fragment !== this.known) return;
    const place = this.present();
    if (HOST_FRAME) {
      HOST_FRAME.setAttribute("data-place", JSON.stringify(place));
      HOST_FRAME.dispatchEvent(new Event("change"));
    } else if (location.protocol !== "about:") {
      // A notebook's frame has no URL of its own.
      history.replaceState(place.options, "", `#${place.fragment}`);
    }
    this.known = this.peek().fragment;
    this.writes.push(performance.now());
  }
}

/** Each search's address in a fragment, without what mail and chat do to a link: escapes, and the
 * punctuation of the sentence around it.
 * @param {string} fragment */
function addressesIn(fragment) {
  const plain = fragment.replace(/%([0-7][\da-f])/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
  return plain.split(",").map((address) => address.trim().replace(/[.;:!?)\]>"']+$/, ""));
}
