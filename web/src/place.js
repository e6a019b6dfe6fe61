// A page's state, which lives in the address: `#watch?problem=parens&pairs=4`.

/** @typedef {Record<string, string | File | undefined>} Values */

/** A longer text, and any file, stays in the history entry: reload and Back find it, but a link does not. */
const LONGEST_LINKED = 30_000;
/** Names what the address leaves out. */
const KEPT = "kept";
const RETRY_MS = 1000;
/** @type {Map<string, Values>} By address. Chromium's history keeps a file over a reload, but not for Back. */
const filesAt = new Map();

/** @type {(value: string | File | undefined) => boolean} */
export const isLinkable = (value = "") => typeof value === "string" && value.length <= LONGEST_LINKED;

/** Escapes only what a link needs escaped, and a last sign that mail would take for punctuation.
 * @param {string} text */
function escaped(text) {
  const query = new URLSearchParams({ _: text }).toString().slice(2);
  return query.replace(/%(2C|3A|7E)(?!$)/g, (sign) => decodeURIComponent(sign)).replace(/\.$/, "%2E");
}

export class Place {
  static pageName = () => location.hash.slice(1).split("?")[0];
  /** @type {Place | undefined} The one that the address shows. */
  static current;

  /** @param {string} page @param {() => void} onChange */
  constructor(page, onChange) {
    this.page = page;
    this.onChange = onChange;
    /** @type {Values} */
    this.values = {};
    this.retry = 0;
  }

  isCurrent = () => Place.current === this;

  /** @type {(key: string, otherwise?: string) => string} */
  get(key, otherwise = "") {
    const value = this.values[key];
    return typeof value === "string" ? value : otherwise;
  }

  /** Changes values; `undefined` restores a default. A step is a change that Back undoes.
   * @type {(changes: Values, how?: {isStep?: boolean}) => void} */
  set(changes, { isStep = false } = {}) {
    this.values = { ...this.values, ...changes };
    this.write(isStep);
    this.onChange();
  }

  /** Takes the values from the address, and says whether all could be had. */
  read() {
    clearTimeout(Place.current?.retry);
    Place.current = this;
    const query = new URLSearchParams(/\?(.*)/s.exec(location.hash)?.[1]);
    const kept = query.getAll(KEPT);
    query.delete(KEPT);
    const held = { ...filesAt.get(location.hash), ...history.state };
    this.values = Object.fromEntries([...query, ...kept.map((key) => [key, held[key]])]);
    const isWhole = kept.every((key) => held[key] !== undefined);
    this.onChange();
    return isWhole;
  }

  fragment() {
    const pairs = Object.entries(this.values).flatMap(([key, value]) => {
      if (value === undefined) return [];
      return typeof value === "string" && isLinkable(value)
        ? `${escaped(key)}=${escaped(value)}`
        : `${KEPT}=${key}`;
    });
    return `#${this.page}${pairs.length ? "?" : ""}${pairs.join("&")}`;
  }

  /** Puts it into the address again, coming from another page. */
  resume() {
    clearTimeout(Place.current?.retry);
    Place.current = this;
    this.write(true);
  }

  /** @param {boolean} isStep */
  write(isStep) {
    if (!this.isCurrent()) return;
    clearTimeout(this.retry);
    const fragment = this.fragment();
    const kept = Object.fromEntries(Object.entries(this.values).filter(([, value]) => !isLinkable(value)));
    if (Object.values(kept).some((value) => value instanceof File)) filesAt.set(fragment, kept);
    try {
      history[isStep && location.hash !== fragment ? "pushState" : "replaceState"](kept, "", fragment);
    } catch {
      // Browsers refuse changes that come too fast, some silently.
    }
    if (location.hash !== fragment) this.retry = window.setTimeout(() => this.write(false), RETRY_MS);
  }
}

/** Makes a test of whether its arguments differ from those of its last call. */
export function changeTest() {
  /** @type {string | undefined} */
  let last;
  /** @type {(key: string, value: unknown) => unknown} */
  const plain = (_, value) => (value instanceof File ? [value.name, value.size, value.lastModified] : value);
  return (/** @type {unknown[]} */ ...now) => last !== (last = JSON.stringify(now, plain));
}

/** What the tab remembers over a reload, if the browser lets it. */
export const memory = {
  /** @type {(key: string) => any} */
  get: (key) => JSON.parse((storage() && sessionStorage.getItem(`turnback-${key}`)) ?? "null"),

  /** Says whether there was room.
   * @type {(key: string, value: unknown) => boolean} */
  set(key, value) {
    try {
      sessionStorage.setItem(`turnback-${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
