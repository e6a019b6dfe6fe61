// The explorer's sudoku grid: clues, chosen digits, and in small type the digits that each blank has left.

/** Rows, columns and digits count from 1, as in the labels.
 * @typedef {{row: number, column: number, digit: number, by_row?: number, by_column?: number, rule?: number}} DigitRemark */
/** A variant's further rule. Its cells count from 0, row by row.
 * @typedef {{form: "region" | "cage" | "line" | "bulb" | "hidden", total: number | null, cells: number[]}} RuleSketch */

/** @param {{boxRows: number, boxColumns: number, rules: RuleSketch[], clues: number[], permitted: number[], symbols: string[]}} setup */
SCENES.sudoku = ({ boxRows, boxColumns, rules, clues, permitted, symbols }) => {
  const UNIT = 40;
  const side = boxRows * boxColumns;
  const size = side * UNIT;
  const cells = range(side * side);
  /** @type {(row: number, column: number) => number} */
  const cellAt = (row, column) => (row - 1) * side + column - 1;
  const regions = rules.filter((rule) => rule.form === "region");
  /** A grid without boxes has boxes of one row, which suit neither its frame nor its pencil marks. */
  const hasBoxes = boxRows > 1;
  const markColumns = hasBoxes ? boxColumns : Math.ceil(Math.sqrt(side));
  const markRows = Math.ceil(side / markColumns);
  /** A cell's row, column, box and region, numbered so that no two units share a number. */
  const units = cells.map((cell) => {
    const [row, column] = [Math.floor(cell / side), cell % side];
    const own = [row, side + column, 2 * side + row - (row % boxRows) + Math.floor(column / boxColumns)];
    const region = regions.findIndex((rule) => rule.cells.includes(cell));
    return region < 0 ? own : [...own, 3 * side + region];
  });
  /** @type {(cell: number) => Point} */
  const centre = (cell) => ({ x: ((cell % side) + 0.5) * UNIT, y: (Math.floor(cell / side) + 0.5) * UNIT });
  /** @type {(cell: number, style: string, entry?: number) => SVGElement} */
  const tile = (cell, style, entry) => {
    const { x, y } = centre(cell);
    const box = { x: x - UNIT / 2, y: y - UNIT / 2, width: UNIT, height: UNIT };
    return svg("rect", { class: style, ...box, "data-entry": entry });
  };
  /** @type {(cell: number, digit: number, style: string) => SVGElement} */
  const glyph = (cell, digit, style) =>
    svg("text", { class: `glyph ${style}`, ...centre(cell) }, symbols[digit - 1]);

  /** One text element for all of a blank's digits, each in its own place.
   * @type {(cell: number, left: number) => SVGElement} */
  const pencil = (cell, left) => {
    const { x, y } = centre(cell);
    const marks = range(side)
      .filter((bit) => (left >> bit) & 1)
      .map((bit) => {
        const across = ((bit % markColumns) + 0.5) / markColumns - 0.5;
        const down = (Math.floor(bit / markColumns) + 0.5) / markRows - 0.5;
        return svg("tspan", { x: x + across * 35, y: y + down * 35 }, symbols[bit]);
      });
    const letters = symbols[side - 1].length;
    const fontSize = Math.min(12, 32 / markRows, 48 / markColumns / letters);
    return svg("text", { class: "margin pencil", "font-size": fontSize }, ...marks);
  };

  /** @type {(rows: number, columns: number) => string} */
  const lines = (rows, columns) =>
    range(side / rows + 1)
      .map((index) => `M0 ${index * rows * UNIT}h${size}`)
      .join("") +
    range(side / columns + 1)
      .map((index) => `M${index * columns * UNIT} 0v${size}`)
      .join("");
  /** @type {(x: number, y: number, text: string) => SVGElement} */
  const margin = (x, y, text) => svg("text", { class: "margin", "font-size": 11, x, y }, text);

  /** @type {(a: number, b: number) => boolean} */
  const clash = (a, b) =>
    a !== b && clues[a] === clues[b] && units[a].some((unit) => units[b].includes(unit));
  const clashing = cells.filter((cell) => clues[cell] && cells.some((other) => clash(cell, other)));

  /** The edges around some cells, drawn so far inside them.
   * @type {(members: number[], inset: number) => string} */
  const outline = (members, inset) =>
    members
      .map((cell) => {
        const [{ x, y }, column, reach] = [centre(cell), cell % side, UNIT / 2 - inset];
        const [left, right] = [column > 0 ? cell - 1 : -1, column < side - 1 ? cell + 1 : -1];
        const open = [cell - side, cell + side, left, right].map((other) => members.includes(other));
        const [up, down, back, on] = open.map((isOpen) => (isOpen ? UNIT / 2 : reach));
        const [across, along] = [`h${back + on}`, `v${up + down}`];
        const edges = [
          `M${x - back} ${y - reach}${across}`,
          `M${x - back} ${y + reach}${across}`,
          `M${x - reach} ${y - up}${along}`,
          `M${x + reach} ${y - up}${along}`,
        ];
        return edges.filter((_, edge) => !open[edge]).join("");
      })
      .join("");

  /** @type {(rule: RuleSketch) => SVGElement[]} */
  function sketch({ form, total, cells: members }) {
    if (form === "hidden" || !members.length) return [];
    if (form === "region") return [svg("path", { class: "frame", d: outline(members, 0) })];
    if (form === "cage") {
      const { x, y } = centre(Math.min(...members));
      const label = { class: "margin", "font-size": 8, x: x - UNIT / 2 + 5, y: y - UNIT / 2 + 1 };
      const cage = svg("path", { class: "line thin", "stroke-dasharray": "1 3", d: outline(members, 3) });
      return total === null ? [cage] : [cage, svg("text", label, String(total))];
    }
    const points = members.map(centre);
    const line = svg("path", { class: "line", d: `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}` });
    const bulb = { class: "piece", cx: points[0].x, cy: points[0].y, r: form === "bulb" ? 15 : 0 };
    return [svg("g", { opacity: 0.16 }, line, svg("circle", bulb))];
  }

  const [washes, texts, layer] = [svg("g"), svg("g"), svg("g")];
  /** What each cell shows, as laying out all their text anew would make a step slow. */
  const drawn = cells.map(() => ({ digit: 0, marks: 0, element: texts.appendChild(svg("text")) }));
  const board = svg(
    "svg",
    { class: "board", viewBox: `-24 -20 ${size + 30} ${size + 24}`, role: "img", "aria-label": "The grid" },
    ...cells.filter((cell) => clues[cell]).map((cell) => tile(cell, "dark ghost")),
    washes,
    svg("path", { class: "rule", d: lines(1, 1) }),
    svg("path", { class: "frame", d: lines(hasBoxes ? boxRows : side, boxColumns) }),
    ...rules.flatMap(sketch),
    ...range(side).map((index) => margin(-13, (index + 0.5) * UNIT, `r${index + 1}`)),
    ...range(side).map((index) => margin((index + 0.5) * UNIT, -11, `c${index + 1}`)),
    ...clashing.flatMap((cell) => [tile(cell, "wash refused"), tile(cell, "ring refused clashing")]),
    texts,
    layer,
  );

  /** Brings every cell's text up to date, and returns the blanks that have no digit left.
   * @type {(digits: number[], covered: number | undefined) => number[]} */
  function updateCells(digits, covered) {
    const used = new Int32Array(4 * side);
    for (const cell of cells.filter((one) => digits[one])) {
      for (const unit of units[cell]) used[unit] |= 1 << (digits[cell] - 1);
    }
    const left = cells.map((cell) => units[cell].reduce((set, unit) => set & ~used[unit], permitted[cell]));
    drawn.forEach((old, cell) => {
      const [digit, marks] = [digits[cell], digits[cell] || cell === covered ? 0 : left[cell]];
      if (digit === old.digit && marks === old.marks) return;
      const element = digit ? glyph(cell, digit, clues[cell] ? "clue" : "") : pencil(cell, marks);
      old.element.replaceWith(element);
      drawn[cell] = { digit, marks, element };
    });
    return cells.filter((cell) => !digits[cell] && !left[cell] && cell !== covered);
  }

  /** The unit that two cells share, taken in the order in which the check looks.
   * @type {(cell: number, other: number) => number[]} */
  function sharedUnit(cell, other) {
    const unit = units[cell].find((one) => units[other].includes(one)) ?? -1;
    return cells.filter((one) => units[one].includes(unit));
  }

  return {
    tag: (remark) => symbols[remark.digit - 1],
    level: (remark) => `r${remark.row}c${remark.column}`,
    draw({ tree, state, entry, phase }) {
      const remarkOf = (/** @type {number} */ one) => /** @type {DigitRemark} */ (tree.remark(one));
      const cellOf = (/** @type {number} */ one) => cellAt(remarkOf(one).row, remarkOf(one).column);
      const [path, [next]] = [tree.path(state), tree.children(state)];
      const digits = [...clues];
      for (const one of path) digits[cellOf(one)] = remarkOf(one).digit;

      const isSolved = tree.isSolution(state);
      const { digit, by_row, by_column, rule } = remarkOf(entry);
      const tried = entry === state ? undefined : cellOf(entry);
      const tone = phase === REJECT ? "refused" : "undone";
      const blamed = by_row && by_column ? cellAt(by_row, by_column) : undefined;
      const starved = updateCells(digits, tried).map(centre);
      update(texts, "class", isSolved ? "solved" : "chosen");

      const upNext = next === undefined ? [] : [next];
      const unit = tried !== undefined && blamed !== undefined ? sharedUnit(tried, blamed) : [];
      const refusing = rule === undefined ? unit : [...new Set(rules[rule].cells)];
      washes.replaceChildren(
        ...(tried !== undefined && refusing.length
          ? refusing.map((cell) => tile(cell, "wash refused"))
          : upNext.map((one) => tile(cellOf(one), "wash chosen"))),
      );
      layer.replaceChildren();
      fill(layer, {}, [
        svg("path", { class: "cross", d: starved.map(({ x, y }) => crossPath(x, y, 8)).join("") }),
        blamed !== undefined &&
          svg("circle", { class: "ring refused blamed", cx: centre(blamed).x, cy: centre(blamed).y, r: 17 }),
        tried !== undefined && glyph(tried, digit, phase === UNDO ? "undone ghost" : tone),
        tried !== undefined && tile(tried, `ring ${tone}`),
        phase === CHOOSE && entry !== ROOT && !isSolved && tile(cellOf(entry), "ring chosen"),
        ...[...path, ...upNext].map((one) => tile(cellOf(one), "target", one)),
      ]);
      return board;
    },
  };
};
