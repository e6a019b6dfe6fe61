// A guided path for a newcomer. Each stop is an address of this page, with words.

import { button, row } from "../controls.js";
import { AFRESH } from "../explorer.js";

const START = {
  ...AFRESH,
  problem: undefined,
  board: undefined,
  n: "4",
  strategy: "scan",
  against: undefined,
};

/** @type {[string, string, import("../place.js").Values][]} */
const STOPS = [
  [
    "Check",
    "The task: a queen in each row, with no two in a column or on a diagonal. The search checks each square " +
      "before it uses it. This one is under attack, so it is rejected: a cross in the tree.",
    { at: "0.1" },
  ],
  [
    "Choose",
    "The next square is safe, so the search chooses it. The queen goes on the board, and the tree grows a node.",
    { at: "0.2" },
  ],
  [
    "Explore",
    "It then explores what follows from that choice, by doing the same for the next row. Here every square of " +
      "that row is rejected: a dead end.",
    { at: "0.2:dead-end" },
  ],
  [
    "Undo",
    "So it undoes its last choice, and will try the next square. That is backtracking. Press play to watch it " +
      "find a solution.",
    { at: "0.2:undo" },
  ],
  [
    "Pruning",
    "Both searches are finished, with the same solutions. But unpruned checks only full boards, while scan turns " +
      "back at the first clash, which cuts off a whole branch. Compare their nodes.",
    { strategy: "unpruned", against: "scan", at: "root:end,root:end" },
  ],
  [
    "scan against flags",
    "These two walk the same tree, at a different price. To check this square, scan looks at each earlier queen; " +
      "flags looks at three flags at most. In the chart below, see what a choice costs each as n grows.",
    { n: "8", against: "flags", at: "0.4.7.5.2.3,0.4.7.5.2.3" },
  ],
];

/** @type {(place: import("../place.js").Place) => import("../controls.js").Control} */
export function tour(place) {
  /** The number of the present stop, from 1; or 0. */
  const stop = () => (STOPS[Number(place.get("tour")) - 1] ? Number(place.get("tour")) : 0);
  /** @param {number} number */
  const go = (number) => {
    const values = STOPS[number - 1]?.[2];
    place.set(values ? { ...START, ...values, tour: String(number) } : { tour: undefined }, { isStep: true });
  };
  const [title, words] = [html("h2"), html("p")];
  const [back, next] = [
    button("Back", () => go(stop() - 1)),
    button("", () => go(stop() + 1), { class: "primary" }),
  ];
  const told = html("div", { "aria-live": "polite" }, title, words);
  const element = html("section", { class: "tour card", "aria-label": "Tour" }, told, row(back, next));

  function show() {
    const [name, text = ""] = STOPS[stop() - 1] ?? [];
    const heading = name ? `${stop()} of ${STOPS.length}: ${name}` : "New to backtracking?";
    if (title.textContent === heading) return;
    [title.textContent, words.textContent] = [heading, text];
    next.textContent = !name ? "Take the tour" : stop() < STOPS.length ? "Next" : "Finish";
    back.hidden = !name;
    element.classList.toggle("under-way", Boolean(name));
  }
  return { element, show };
}
