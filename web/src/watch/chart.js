// What each strategy costs, from `compare`: against n where the input is a size, and always as a table.

import { Runner, STOPPED, objectsIn } from "../command.js";
import { Notice, folded } from "../controls.js";
import { changeTest } from "../place.js";

/** @typedef {{n?: number, strategy: string, nodes: string, rejected: string, lookups: string | null, status: string}} Row */
/** @typedef {{title: string, of: (row: Row) => number, isLogarithmic?: boolean}} Measure */

/** @type {Measure[]} */
const MEASURES = [
  { title: "Nodes", of: (row) => Number(row.nodes), isLogarithmic: true },
  { title: "Look-ups", of: (row) => Number(row.lookups ?? NaN), isLogarithmic: true },
  // Each choice tried is rejected or becomes a node, and the root is no choice.
  {
    title: "Look-ups per choice",
    of: (row) => Number(row.lookups ?? NaN) / (+row.nodes - 1 + +row.rejected),
  },
];
const [SMALLEST, USUAL, LARGEST] = [2, 10, 16];
/** Past this a search is estimated, which must not take long either. */
const LIMITS = ["--max-nodes=200000", "--timeout=200ms"];
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 250, 40, 12, 10, 34];

export class Chart {
  constructor() {
    this.runner = new Runner();
    this.notice = new Notice();
    this.figures = html("div", { class: "stack" });
    const words =
      "A node is one call of the search. A look-up is one elementary test, such as reading a flag. " +
      "A hollow point, or a ~, is an estimate.";
    const heading = [html("h2", {}, "What each strategy costs"), html("p", { class: "quiet" }, words)];
    const parts = [...heading, this.figures, this.notice.element, this.runner.activity.element];
    this.element = html("section", { class: "chart card stack" }, ...parts);
    this.isNew = changeTest();
  }

  /** Hides figures that may belong to another input. */
  outdate() {
    this.figures.inert = true;
  }

  /** @type {(inputs: import("../inputs/index.js").Inputs, names: string[]) => Promise<void>} */
  async show(inputs, names) {
    this.figures.inert = false;
    const size = inputs.current().size?.();
    const last = size === undefined ? undefined : clamp(size, USUAL, LARGEST);
    const call = inputs.call(
      "compare",
      [...LIMITS, "--format=json"],
      last ? `${SMALLEST}..${last}` : undefined,
    );
    if (!this.isNew(call)) return;
    /** @param {Blob} out */
    const draw = async (out) => {
      /** @type {Row[]} */
      const rows = await objectsIn(out);
      if (!last) return this.figures.replaceChildren(table(rows));
      const plots = MEASURES.map((measure) => plot(rows, names, measure, last));
      const key = names.map((name, index) => html("li", { class: `series-${index}` }, name));
      const all = html("div", { class: "plots" }, ...plots);
      this.figures.replaceChildren(
        html("ul", { class: "key" }, ...key),
        all,
        folded("As a table", table(rows)),
      );
    };
    this.notice.say();
    this.figures.replaceChildren();
    const result = await this.runner.run(call, draw);
    if (result)
      this.notice.say(result.status === STOPPED ? "Stopped: the figures are partial." : result.notes);
  }
}

/** @type {(row: Row, measure: Measure) => string} */
function figure(row, measure) {
  const value = measure.of(row);
  if (!Number.isFinite(value)) return "–";
  const text = !measure.isLogarithmic
    ? value.toFixed(2)
    : value > 1e12
      ? value.toExponential(1)
      : grouped(value);
  return { estimated: `~${text}`, stopped: `${text}+` }[row.status] ?? text;
}

/** @param {Row[]} rows */
function table(rows) {
  const hasSizes = rows.some(({ n }) => n !== undefined);
  /** @type {(tag: string, size: string, ...cells: string[]) => HTMLElement} */
  const line = (tag, size, ...cells) =>
    html("tr", {}, hasSizes && html(tag, {}, size), ...cells.map((cell) => html(tag, {}, cell)));
  const lines = rows.map((row) =>
    line("td", String(row.n), row.strategy, ...MEASURES.map((it) => figure(row, it))),
  );
  return html("table", {}, line("th", "n", "Strategy", ...MEASURES.map(({ title }) => title)), ...lines);
}

/** One measure against n. Lines that coincide show, as each is thinner than the last.
 * @type {(rows: Row[], names: string[], measure: Measure, last: number) => HTMLElement} */
function plot(rows, names, measure, last) {
  const { title, of, isLogarithmic } = measure;
  const known = rows.filter((row) => row.status !== "stopped" && of(row) > 0 && of(row) < Infinity);
  /** @type {(row: Row) => number} */
  const height = (row) => (isLogarithmic ? Math.log10(of(row)) : of(row));
  const highest = Math.max(1, ...known.map(height));
  const stride = Math.ceil(highest / 6);
  const top = stride * Math.ceil(highest / stride);
  const x = (n = 0) => LEFT + ((n - SMALLEST) / (last - SMALLEST)) * (WIDTH - LEFT - RIGHT);
  const y = (height = 0) => HEIGHT - BOTTOM - (height / top) * (HEIGHT - BOTTOM - TOP);

  const levels = range(top / stride + 1).flatMap((index) => {
    const level = index * stride;
    const words = isLogarithmic ? ["10", svg("tspan", { dy: -5, "font-size": 9 }, `${level}`)] : [`${level}`];
    return [
      svg("path", { class: "level", d: `M${LEFT} ${y(level)}H${WIDTH - RIGHT}` }),
      svg("text", { x: LEFT - 8, y: y(level) + 4, "text-anchor": "end" }, ...words),
    ];
  });
  const sizes = range(last - SMALLEST + 1).map((index) =>
    svg("text", { x: x(SMALLEST + index), y: HEIGHT - BOTTOM + 17 }, String(SMALLEST + index)),
  );
  const series = names.map((name, index) => {
    const points = known.filter((row) => row.strategy === name);
    const dots = points.map((row) =>
      svg(
        "circle",
        { class: row.status, cx: x(row.n), cy: y(height(row)), r: 4.4 - 0.8 * index },
        svg("title", {}, `${name}, n = ${row.n}: ${figure(row, measure)}`),
      ),
    );
    const line = svg("polyline", { points: points.map((row) => `${x(row.n)},${y(height(row))}`).join(" ") });
    return svg("g", { class: `series-${index}` }, line, ...dots);
  });
  const axis = svg("text", { x: (LEFT + WIDTH - RIGHT) / 2, y: HEIGHT - 2 }, "n");
  const about = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title} against n` };
  return html("figure", {}, html("h3", {}, title), svg("svg", about, ...levels, ...sizes, axis, ...series));
}
