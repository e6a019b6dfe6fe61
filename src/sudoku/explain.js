// The explorer's sudoku grid: clues, chosen digits, and in small type the digits that each blank has left.

/** Rows, columns and digits count from 1, as in the labels.
 * @typedef {{row: number, column: number, digit: number, by_row?: number, by_column?: number}} DigitRemark */

/** @param {{boxRows: number, boxColumns: number, clues: number[], permitted: number[], symbols: string[]}} setup */
SCENES.sudoku = ({ boxRows, boxColumns, clues, permitted, symbols }) => {
  const UNIT = 40;
  const side = boxRows * boxColumns;
  const size = side * UNIT;
  const cells = range(side * side);
  /** @type {(row: number, column: number) => number} */
  const cellAt = (row, column) => (row - 1) * side + column - 1;
  /** A cell's row, column and box, numbered so that no two units share a number. */
  const units = cells.map((cell) => {
    const [row, column] = [Math.floor(cell / side), cell % side];
    return [row, side + column, 2 * side + row - (row % boxRows) + Math.floor(column / boxColumns)];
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
        const across = ((bit % boxColumns) + 0.5) / boxColumns - 0.5;
        const down = (Math.floor(bit / boxColumns) + 0.5) / boxRows - 0.5;
        return svg("tspan", { x: x + across * 35, y: y + down * 35 }, symbols[bit]);
      });
    const letters = symbols[side - 1].length;
    const fontSize = Math.min(12, 32 / boxRows, 48 / boxColumns / letters);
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

  const [washes, texts, layer] = [svg("g"), svg("g"), svg("g")];
  /** What each cell shows, as laying out all their text anew would make a step slow. */
  const drawn = cells.map(() => ({ digit: 0, marks: 0, element: texts.appendChild(svg("text")) }));
  const board = svg(
    "svg",
    { class: "board", viewBox: `-24 -20 ${size + 30} ${size + 24}`, role: "img", "aria-label": "The grid" },
    ...cells.filter((cell) => clues[cell]).map((cell) => tile(cell, "dark ghost")),
    washes,
    svg("path", { class: "rule", d: lines(1, 1) }),
    svg("path", { class: "frame", d: lines(boxRows, boxColumns) }),
    ...range(side).map((index) => margin(-13, (index + 0.5) * UNIT, `r${index + 1}`)),
    ...range(side).map((index) => margin((index + 0.5) * UNIT, -11, `c${index + 1}`)),
    ...clashing.flatMap((cell) => [tile(cell, "wash refused"), tile(cell, "ring refused clashing")]),
    texts,
    layer,
  );

  /** Brings every cell's text up to date, and returns the blanks that have no digit left.
   * @type {(digits: number[], covered: number | undefined) => number[]} */
  function updateCells(digits, covered) {
    const used = new Int32Array(3 * side);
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
      const { digit, by_row, by_column } = remarkOf(entry);
      const tried = entry === state ? undefined : cellOf(entry);
      const tone = phase === REJECT ? "refused" : "undone";
      const blamed = by_row && by_column ? cellAt(by_row, by_column) : undefined;
      const starved = updateCells(digits, tried).map(centre);
      update(texts, "class", isSolved ? "solved" : "chosen");

      const upNext = next === undefined ? [] : [next];
      washes.replaceChildren(
        ...(tried !== undefined && blamed !== undefined
          ? sharedUnit(tried, blamed).map((cell) => tile(cell, "wash refused"))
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
