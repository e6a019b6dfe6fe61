// Shows the page that the address names. `html`, `svg` and the like are the explorer's, from shared.js.

import { answerPage } from "./answer/page.js";
import { Place, memory } from "./place.js";
import { watchPage } from "./watch/page.js";

/**
 * @typedef {object} Page
 * @property {HTMLElement} element
 * @property {() => void} show Brings it up to date with its place.
 * @property {(file: File) => void} open Takes a dropped file.
 * @property {() => void} [leave] Ends what should not go on unseen.
 */

/** @type {Record<string, {title: string, load: () => Promise<(place: Place) => Page | Promise<Page>>}>} */
const PAGES = {
  watch: { title: "Watch a search", load: async () => watchPage },
  answer: { title: "Get an answer", load: async () => answerPage },
  // Its editor is large.
  debug: { title: "Debug my code", load: async () => (await import("./debug/page.js")).debugPage },
};

const notice = part(document, "#notice", HTMLElement);
/** @type {Map<string, {place: Place, page: Promise<Page>}>} */
const opened = new Map();
/** @type {Page | undefined} */
let shown;

/** @type {(name: string) => HTMLAnchorElement} */
const linkTo = (name) => part(document, `#${name}-link`, HTMLAnchorElement);

/** @param {string} name */
function open(name) {
  const place = new Place(name, () => {
    notice.hidden = true;
    linkTo(name).hash = place.fragment();
    memory.set(name, place.fragment());
    void page.then((page) => page.show());
  });
  const page = PAGES[name].load().then((make) => make(place));
  return { place, page };
}

async function route() {
  const asked = Place.pageName();
  const name = Object.hasOwn(PAGES, asked) ? asked : "watch";
  const entry = opened.get(name) ?? open(name);
  opened.set(name, entry);
  document.title = `${PAGES[name].title} · turnback`;
  for (const other of Object.keys(PAGES)) linkTo(other).ariaCurrent = other === name ? "page" : null;

  const isWhole = entry.place.read();
  if (asked && asked !== name) say("The address names no page, so this is the first one.");
  else if (!isWhole) say("This link's input was too long for a link to hold, so it is missing here.");
  const page = await entry.page;
  if (!entry.place.isCurrent() || shown === page) return;
  shown?.leave?.();
  shown = page;
  part(document, "main", HTMLElement).replaceChildren(page.element);
  page.show();
}

/** @param {string} text */
function say(text) {
  notice.textContent = text;
  notice.hidden = false;
}

// Each link leads back to its page as that was left.
for (const name of Object.keys(PAGES)) {
  linkTo(name).hash = memory.get(name) ?? name;
  linkTo(name).onclick = (event) => {
    const place = opened.get(name)?.place;
    if (!place || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    place.resume();
    void route();
  };
}

/** @type {(event: DragEvent) => boolean} */
const hasFiles = (event) => event.dataTransfer?.types.includes("Files") ?? false;

addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener(
  "drop",
  (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    shown?.open(file);
  },
  { capture: true },
);
addEventListener("unhandledrejection", ({ reason }) =>
  say(`Something failed: ${reason}. Reloading may help.`),
);
// Unlike `hashchange`, this also hears of steps between entries with one address.
addEventListener("popstate", route);
part(document, "#theme", HTMLElement).onclick = followTheme(() => {});
void route();
