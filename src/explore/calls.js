// A program's source beside its variables, as they are when a call begins and when it has returned.

/**
 * @typedef {string | {rows: string[][], isFlat: boolean}} Drawn A value: its text, or a list's or a grid's cells.
 * @typedef {Record<string, number>} Variables Each one's place among the values.
 * @typedef {object} ProgramCall
 * @property {number} line Where it was made.
 * @property {Variables} start Its own variables as it began.
 * @property {Variables} loops The caller's loop variables.
 * @property {Variables} before The caller's variables as it made the call,
 * @property {Variables} after and when the call had returned.
 * @property {string} ending
 * @typedef {object} ProgramSetup
 * @property {string} source
 * @property {ProgramCall[]} calls
 * @property {Drawn[]} values
 * @property {number | null} fault The call that goes wrong,
 * @property {number | null} line the line that the finding names,
 * @property {{name: string, indices: number[]} | null} place and the cell that it names.
 */

/** One variable, with what differs from `old` marked, and a ring round the cell at `named`.
 * @type {(name: string, value: Drawn, old: Drawn, named: number[] | undefined) => HTMLElement} */
function drawVariable(name, value, old, named) {
  if (typeof value === "string") {
    return html("div", { "data-name": name }, `${name} = `, html(value === old ? "span" : "mark", {}, value));
  }
  const { rows, isFlat } = value;
  const isLine = isFlat && rows.length === 1;
  const width = isLine ? 0 : Math.max(...rows.flat().map((cell) => cell.length));
  const lines = rows.map((row, y) =>
    row.flatMap((cell, x) => {
      const isNamed = String(isFlat ? [y * rows[0].length + x] : [y, x]) === String(named);
      const isChanged = typeof old === "string" || old.rows[y]?.[x] !== cell;
      const gap = isLine ? ", ".repeat(Math.min(x, 1)) : " ".repeat(1 + width - cell.length);
      return [gap, html(isChanged ? "mark" : "span", { class: isNamed ? "named" : undefined }, cell)];
    }),
  );
  const hasShrunk = typeof old !== "string" && old.rows.flat().length > rows.flat().length;
  const parts = isLine ? [" [", ...lines[0], "]"] : lines.map((line) => html("div", {}, " ", ...line));
  return html("div", { "data-name": name }, html(hasShrunk ? "mark" : "span", {}, name), " =", ...parts);
}

/** @param {ProgramSetup} setup */
SCENES.source = ({ source, calls, values, fault, line, place }) => {
  const texts = source.trimEnd().split("\n");
  const rows = texts.map((text, index) => html("div", { "data-line": index + 1 }, text || " "));
  const listing = fill(html("pre", { class: "listing", tabindex: 0 }), {}, rows);
  const variables = html("div", { class: "variables" });
  const sheet = html("div", { class: "sheet program" }, html("h3", {}, "Source"), listing, variables);

  /** The variable that the finding names comes first.
   * @type {(now: Variables, earlier: Variables) => HTMLElement[]} */
  const drawAll = (now, earlier) =>
    Object.entries(now)
      .sort(([a], [b]) => Number(b === place?.name) - Number(a === place?.name))
      .map(([name, value]) => {
        const old = values[earlier[name] ?? value];
        return drawVariable(name, values[value], old, name === place?.name ? place.indices : undefined);
      });

  /** @type {(heading: string, remark: string, parts: HTMLElement[]) => HTMLElement[]} */
  const panel = (heading, remark, parts) => [
    html("h3", {}, heading),
    html("p", { class: "quiet" }, remark),
    fill(html("pre", { class: "view", tabindex: 0 }), {}, parts),
  ];

  return {
    draw({ tree, entry, phase }) {
      const number = entry === ROOT ? -1 : tree.nodesBefore[entry] - 1;
      const call = calls[number];
      const isAtFinding = call ? number === fault && phase !== UNDO : true;
      const row = rows[((isAtFinding && line) || call?.line || 0) - 1];
      listing.querySelector(".changed")?.classList.remove("changed");
      row?.classList.add("changed");
      if (!call) variables.replaceChildren();
      else if (phase === UNDO) {
        const remark = `${call.ending}. Marked: what it left changed.`;
        const parts = drawAll(call.after, call.before);
        variables.replaceChildren(...panel("Variables after the return", remark, parts));
      } else {
        const loops = Object.entries(call.loops).map(([name, value]) => {
          const drawn = values[value];
          return `${name} = ${typeof drawn === "string" ? drawn : `[${drawn.rows.flat().join(", ")}]`}`;
        });
        const caller = calls[tree.nodesBefore[tree.parents[entry]] - 1] ?? call;
        const where = loops.length ? `The caller's loop is at ${loops.join(", ")}. ` : "";
        const remark = `${where}Marked: changed since the caller began.`;
        const parts = drawAll(call.start, caller.start);
        variables.replaceChildren(...panel("Variables at the call", remark, parts));
      }
      // The listing has no height before it is on the page.
      if (row) queueMicrotask(() => (listing.scrollTop = row.offsetTop - listing.clientHeight / 2));
      return sheet;
    },
  };
};
