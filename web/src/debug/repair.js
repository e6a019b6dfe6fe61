// A repair, which comes as a unified diff.

/** @type {(diff: string) => string[]} Its lines, from the first hunk on. */
const hunks = (diff) =>
  diff
    .slice(diff.search(/^@@/m))
    .split("\n")
    .filter((line) => /^[-+ @]/.test(line));

/** @param {string} diff */
export function drawRepair(diff) {
  const tags = new Map([
    ["+", "ins"],
    ["-", "del"],
  ]);
  const lines = hunks(diff).map((line) =>
    html(tags.get(line[0]) ?? "span", {}, line[0] === "@" ? "⋯" : line),
  );
  return html("pre", { class: "diff", tabindex: 0 }, ...lines.slice(1));
}

/** @type {(text: string, diff: string) => string} */
export function repaired(text, diff) {
  const [old, made] = [text.split("\n"), /** @type {string[]} */ ([])];
  let next = 0;
  for (const line of hunks(diff)) {
    if (line[0] === "@") made.push(...old.slice(next, (next = parseInt(line.slice("@@ -".length)) - 1)));
    if (line[0] === "+" || line[0] === " ") made.push(line.slice(1));
    if (line[0] === "-" || line[0] === " ") next++;
  }
  return [...made, ...old.slice(next)].join("\n");
}
