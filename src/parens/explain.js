// The explorer's picture of a word: its brackets, under a path that climbs with each opening one and
// falls with each closing one. A balanced word never leaves the shaded area and ends on the ground.

/** Positions count from 1, as in the labels. `by_position` is the bracket that forbids this one.
 * @typedef {{position: number, symbol: number, by_position?: number}} BracketRemark */

/** @param {{pairs: number, brackets: string[], maxDepth: number, isPruned: boolean}} setup */
SCENES.parens = ({ pairs, brackets, maxDepth, isPruned }) => {
  const UNIT = 40;
  const width = 2 * pairs * UNIT;
  // A rejected step may go one level too high or too low. Unpruned words stray further; the path stops at the edge.
  const [highest, lowest] = isPruned ? [maxDepth + 1, -1] : [pairs + 1, -Math.ceil(pairs / 2) - 1];
  const wordY = (0.9 - lowest) * UNIT;
  /** @type {(remark: BracketRemark) => boolean} */
  const opens = ({ symbol }) => symbol < brackets.length / 2;
  /** @type {(position: number, depth: number) => string} */
  const point = (position, depth) => `${position * UNIT} ${-clamp(depth, lowest, highest) * UNIT}`;
  /** @type {(position: number, depth: number, style: string) => SVGElement} */
  const bead = (position, depth, style) =>
    svg("circle", { class: `piece ${style}`, r: 4.5, transform: `translate(${point(position, depth)})` });
  /** @type {(position: number, style: string, entry?: number) => SVGElement} */
  const slot = (position, style, entry) => {
    const box = { x: (position - 1) * UNIT + 3, y: wordY - 21, width: UNIT - 6, height: 42, rx: 5 };
    return svg("rect", { class: style, ...box, "data-entry": entry });
  };
  /** @type {(remark: BracketRemark, style: string) => SVGElement} */
  const glyph = ({ position, symbol }, style) =>
    svg("text", { class: `glyph caption ${style}`, x: (position - 0.5) * UNIT, y: wordY }, brackets[symbol]);
  /** @type {(from: number, to: number, style: string) => SVGElement} */
  const arc = (from, to, style) => {
    const [left, right, drop] = [
      (from - 0.5) * UNIT,
      (to - 0.5) * UNIT,
      10 + (40 * (to - from)) / (2 * pairs),
    ];
    return svg("path", {
      class: `line ${style}`,
      d: `M${left} ${wordY + 23}c0 ${drop} ${right - left} ${drop} ${right - left} 0`,
    });
  };

  const outline = [
    point(0, 0),
    point(maxDepth, maxDepth),
    point(2 * pairs - maxDepth, maxDepth),
    point(2 * pairs, 0),
  ];
  const layer = svg("g");
  const [top, spare] = [-(highest + 0.3) * UNIT, Math.max(30, (330 - width) / 2)];
  const viewBox = `${-spare} ${top} ${width + 2 * spare} ${wordY + 96 - top}`;
  const board = svg(
    "svg",
    { class: "board", viewBox, role: "img", "aria-label": "The word, and its depth after each bracket" },
    svg("path", { class: "dark ghost", d: `M${outline.join("L")}z` }),
    ...range(maxDepth + 1).flatMap((depth) => [
      svg("path", { class: depth ? "rule" : "frame", d: `M${point(0, depth)}h${width}` }),
      svg("text", { class: "margin", x: -16, y: -depth * UNIT }, String(depth)),
    ]),
    ...range(2 * pairs).map((index) => slot(index + 1, "dark ghost")),
    layer,
  );

  return {
    tag: (remark) => brackets[remark.symbol],
    whole: (tree, entry) =>
      tree
        .path(entry)
        .map((one) => brackets[/** @type {BracketRemark} */ (tree.remark(one)).symbol])
        .join(""),
    draw({ tree, state, entry, phase }) {
      const remarkOf = (/** @type {number} */ one) => /** @type {BracketRemark} */ (tree.remark(one));
      const path = tree.path(state);
      const word = path.map(remarkOf);
      const tone = tree.isSolution(state) ? "solved" : "chosen";
      const [depths, unmatched, arcs] = [[0], /** @type {number[]} */ ([]), /** @type {SVGElement[]} */ ([])];
      for (const bracket of word) {
        depths.push(depths[depths.length - 1] + (opens(bracket) ? 1 : -1));
        const partner = opens(bracket) ? void unmatched.push(bracket.position) : unmatched.pop();
        if (partner) arcs.push(arc(partner, bracket.position, `thin ${tone}`));
      }
      const opened = word.filter(opens).length;
      const counters = `opened ${opened} of ${pairs} · closed ${word.length - opened}`;

      layer.replaceChildren(
        ...arcs,
        svg("path", {
          class: `line ${tone}`,
          d: `M${depths.map((depth, index) => point(index, depth)).join("L")}`,
        }),
        ...depths.map((depth, position) => bead(position, depth, tone)),
        ...word.map((bracket) => glyph(bracket, tone)),
        svg(
          "text",
          { class: "margin", x: width / 2, y: wordY + 80, "font-size": 12 + pairs * 0.7 },
          counters,
        ),
        ...path.map((one, index) => slot(index + 1, "target", one)),
      );
      if (entry === state) return board;

      const tried = remarkOf(entry);
      const style = phase === REJECT ? "refused" : "undone";
      const [from, to] = [depths[word.length], depths[word.length] + (opens(tried) ? 1 : -1)];
      fill(layer, {}, [
        svg("path", {
          class: `line dashed ${style}`,
          d: `M${point(word.length, from)}L${point(tried.position, to)}`,
        }),
        phase === REJECT &&
          svg("path", {
            class: "cross",
            d: crossPath(0, 0, 7),
            transform: `translate(${point(tried.position, to)})`,
          }),
        glyph(tried, style),
        slot(tried.position, `ring ${style}`),
        !!tried.by_position && slot(tried.by_position, "ring refused blamed"),
        !!tried.by_position && arc(tried.by_position, tried.position, "dashed refused"),
      ]);
      return board;
    },
  };
};
