// The command's output, as it printed it.

import { button, download, row } from "../controls.js";

const MOST_SHOWN = 100_000;

/** @type {(result: import("../command.js").Result) => Promise<Child[]>} */
export async function printed({ out }) {
  const text = (await out.slice(0, MOST_SHOWN).text()).trimEnd();
  if (!text) return [];
  if (/^\d{1,24}$/.test(text)) return [html("p", { class: "verdict" }, grouped(BigInt(text)))];
  const isCut = out.size > MOST_SHOWN;
  const save = button(isCut ? "Download all of it" : "Download", () => download(out, "answer.txt"));
  const rest =
    isCut && html("span", { class: "quiet" }, `Only the start of ${counted(out.size, "byte")} is shown.`);
  return [html("pre", { tabindex: 0 }, isCut ? `${text}…` : text), text.length > 200 && row(save, rest)];
}
