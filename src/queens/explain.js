// The explorer's chessboard, with what each strategy keeps beside it.
//
// The arrays of diagonal flags stand like a roof over the board, at right angles to their diagonals,
// so that each diagonal runs straight into its own flag.

/** @typedef {{row: number, column: number}} Square */
/** @typedef {Square & {by_row?: number, by_column?: number}} QueenRemark */

/** @param {{side: number, given: number[][], blocked: number[][], keeps: string}} setup */
SCENES.queens = ({ side, given, blocked, keeps }) => {
  const UNIT = 40;
  const CROWN = "M-12 9L-15-8-7 0-5.5-12 0-2 5.5-12 7 0 15-8 12 9zM-12 11h24v4h-24z";
  const size = side * UNIT;
  /** @type {(pair: number[]) => Square} */
  const toSquare = ([row, column]) => ({ row, column });
  /** @type {(square: Square) => Point} */
  const centre = ({ row, column }) => ({ x: (column + 0.5) * UNIT, y: (row + 0.5) * UNIT });
  /** @type {(a: Point, b: Point, style: string) => SVGElement} */
  const line = (a, b, style) => svg("path", { class: `line ${style}`, d: `M${a.x} ${a.y}L${b.x} ${b.y}` });
  /** @type {(point: Point, ...children: Child[]) => SVGElement} */
  const at = ({ x, y }, ...children) => svg("g", { transform: `translate(${x} ${y})` }, ...children);
  /** @type {(square: Square, style: string, entry?: number) => SVGElement} */
  const tile = ({ row, column }, style, entry) =>
    svg("rect", {
      class: style,
      x: column * UNIT,
      y: row * UNIT,
      width: UNIT,
      height: UNIT,
      "data-entry": entry,
    });
  /** @type {(square: Square, style: string) => SVGElement} */
  const crown = (square, style) =>
    at(centre(square), svg("path", { class: `piece queen ${style}`, d: CROWN }));
  /** @type {(point: Point, style: string) => SVGElement} */
  const ring = (point, style) => at(point, svg("circle", { class: `ring ${style}`, r: 21 }));

  /** @type {(point: Point) => Point} */
  const mirrored = ({ x, y }) => ({ x: size - x, y });
  /** @type {(sum: number, outward?: number) => Point} */
  const onRoof = (sum, outward = 0) => ({
    x: ((sum + side + 2) / 2 + outward) * UNIT,
    y: ((sum - side) / 2 - outward) * UNIT,
  });
  /** @type {(sum: number) => Point} */
  const farEnd = (sum) => ({ x: Math.max(0, sum + 1 - side) * UNIT, y: Math.min(sum + 1, side) * UNIT });

  /**
   * A family of lines: which one a square is on, and where that line's flag and its far end are.
   * @type {{style: string, count: number, index: (square: Square) => number,
   *   flag: (index: number) => Point, end: (index: number) => Point}[]}
   */
  const families = [
    {
      style: "first",
      count: side,
      index: ({ column }) => column,
      flag: (column) => centre({ row: side + 0.2, column }),
      end: (column) => centre({ row: -0.5, column }),
    },
    {
      style: "second",
      count: 2 * side - 1,
      index: ({ row, column }) => row + column,
      flag: onRoof,
      end: farEnd,
    },
    {
      style: "third",
      count: 2 * side - 1,
      index: ({ row, column }) => row - column + side - 1,
      flag: (index) => mirrored(onRoof(index)),
      end: (index) => mirrored(farEnd(index)),
    },
  ];
  const flagged = { flags: families, column: families.slice(0, 1) }[keeps] ?? [];
  /** @type {(a: Square, b: Square) => boolean} */
  const attacks = (a, b) =>
    a !== b && (a.row === b.row || families.some(({ index }) => index(a) === index(b)));

  /** @type {(point: Point, text: string, style: string, turn: number) => SVGElement} */
  const flag = (point, text, style, turn) =>
    fill(at(point), { class: `flag ${style}` }, [
      svg("rect", { x: -13.5, y: -13.5, width: 27, height: 27, rx: 4, transform: `rotate(${turn})` }),
      svg("text", {}, text),
    ]);
  /** @type {(point: Point, text: string, style: string, turn?: number) => SVGElement} */
  const caption = (point, text, style, turn = 0) => {
    const attributes = {
      class: `caption ${style}`,
      transform: `rotate(${turn})`,
      "font-size": 11 + side * 0.8,
    };
    return at(point, svg("text", attributes, text));
  };

  /** Each set flag's line, and in bold the lines from the square in question to its flags.
   * @type {(queens: Square[], square: Square | undefined) => SVGElement[]} */
  const drawTies = (queens, square) =>
    flagged.flatMap(({ style, index, flag, end }) => [
      ...queens.map(index).map((set) => line(flag(set), end(set), `${style} thin`)),
      ...(square ? [line(centre(square), flag(index(square)), `tie ${style}`)] : []),
    ]);

  /** Drawn once, as laying out text is the slowest part of a step. */
  const arrays = flagged.map(({ style, count, flag: place }) =>
    range(count).map((one) => flag(place(one), String(one), style, style === "first" ? 0 : 45)),
  );

  /** @param {Square[]} queens */
  const setFlags = (queens) =>
    flagged.forEach(({ index }, family) => {
      const set = new Set(queens.map(index));
      arrays[family].forEach((element, one) => element.classList.toggle("set", set.has(one)));
    });

  /** A ring round the flag of the line that two squares share.
   * @type {(a: Square, b: Square) => SVGElement[]} */
  const ringFlag = (a, b) =>
    flagged
      .filter(({ index }) => index(a) === index(b))
      .map(({ index, flag }) => ring(flag(index(a)), "refused"));

  const fixed = given.map(toSquare);
  const barred = new Set(blocked.map(String));
  const hasFixedMask = given.length + blocked.length > 0;

  /** The masks of `bits` for the next row, under its columns: three for the chosen queens, and one for
   * the squares that are blocked or that a given queen attacks.
   * @type {(chosen: Square[], row: number) => SVGElement[]} */
  function drawMasks(chosen, row) {
    /** @type {(line: number, sign: string, style: string, isSet: (square: Square) => boolean) => SVGElement[]} */
    const mask = (line, sign, style, isSet) => {
      const place = (/** @type {number} */ column) => centre({ row: side + 0.15 + line * 0.78, column });
      const bits = range(side)
        .map((column) => isSet({ row, column }))
        .map((bit, column) => flag(place(column), String(Number(bit)), style + (bit ? " set" : ""), 0));
      return [...bits, caption(place(-0.85), sign, style)];
    };
    /** @type {(square: Square) => boolean} */
    const isBarred = (square) =>
      barred.has(`${square.row},${square.column}`) || fixed.some((queen) => attacks(queen, square));
    return [
      ...families.flatMap(({ style, index }, line) =>
        mask(line, "│╱╲"[line], style, (square) => chosen.some((queen) => index(queen) === index(square))),
      ),
      ...(hasFixedMask ? mask(3, "■", "clue", isBarred) : []),
    ];
  }

  const squares = range(side * side).map((index) => toSquare([Math.floor(index / side), index % side]));
  /** @type {(line: number) => Point} */
  const overRoof = (line) => onRoof(side - 1, 0.6 + side * 0.015 + line * (0.24 + side * 0.016));
  const backdrop = fill(svg("g"), {}, [
    ...flagged.flatMap(({ style, count, flag, end }) =>
      range(count).map((one) => line(flag(one), end(one), `${style} faint`)),
    ),
    ...squares.map((square) => tile(square, (square.row + square.column) % 2 ? "dark" : "light")),
    ...blocked.map(toSquare).map((square) => tile(square, "blocked")),
    svg("rect", { class: "frame", width: size, height: size }),
    ...range(side).map((row) =>
      svg("text", { class: "margin", ...centre({ row, column: -0.85 }) }, String(row)),
    ),
    ...range(keeps === "flags" ? 0 : side).map((column) =>
      svg("text", { class: "margin", ...centre({ row: -0.85, column }) }, String(column)),
    ),
    flagged.length > 0 && caption({ x: size / 2, y: size + 56 + side * 0.5 }, "column", "first"),
  ]);
  if (keeps === "flags") {
    backdrop.append(
      caption(overRoof(1), "sum", "second", 45),
      caption(overRoof(0), "row + column", "second", 45),
      caption(mirrored(overRoof(1)), "difference", "third", -45),
      caption(mirrored(overRoof(0)), `row − column + ${side - 1}`, "third", -45),
    );
  }
  const [around, above] =
    keeps === "flags" ? [Math.max(size / 2 + 24, 100), Math.max(size / 2 + 24, 104)] : [30, 30];
  const below = { flags: 68 + side, column: 68 + side, masks: hasFixedMask ? 140 : 108 }[keeps] ?? 6;
  const viewBox = `${-around} ${-above} ${size + 2 * around} ${size + above + below}`;
  const [layer, rings] = [svg("g"), svg("g")];
  const board = svg(
    "svg",
    { class: "board", viewBox, role: "img", "aria-label": "The board" },
    backdrop,
    layer,
    ...arrays.flat(),
    rings,
  );

  return {
    tag: (remark) => String(remark.column),
    level: (remark) => `row ${remark.row}`,
    draw({ tree, state, entry, phase, met }) {
      const squareOf = (/** @type {number} */ one) => /** @type {QueenRemark} */ (tree.remark(one));
      const [path, choices] = [tree.path(state), tree.children(state)];
      const chosen = path.map(squareOf);
      const queens = [...fixed, ...chosen];
      const square = entry === ROOT || phase === DEAD_END ? undefined : squareOf(entry);
      const refused = phase === REJECT ? square : undefined;
      const blamed = queens.find(
        ({ row, column }) => row === refused?.by_row && column === refused.by_column,
      );
      const isSolved = tree.isSolution(state);
      const nextRow = range(side).find((row) => queens.every((queen) => queen.row !== row));

      const empty = squares.filter(({ row }) => queens.every((queen) => queen.row !== row));
      const dots = empty.filter((one) => queens.some((queen) => attacks(queen, one))).map(centre);
      const crosses = choices
        .filter((one) => one < met && tree.isRejected(one))
        .map((one) => centre(squareOf(one)));
      const pairs = queens.flatMap((a, index) =>
        queens
          .slice(index)
          .filter((b) => attacks(a, b))
          .map((b) => [a, b]),
      );

      setFlags(queens);
      rings.replaceChildren(...(refused && blamed ? ringFlag(refused, blamed) : []));
      layer.replaceChildren();
      fill(layer, {}, [
        nextRow !== undefined &&
          svg("rect", { class: "wash chosen", y: nextRow * UNIT, width: size, height: UNIT }),
        ...drawTies(queens, phase === UNDO || isSolved ? undefined : square),
        svg("path", {
          class: "dot attacked",
          d: dots.map(({ x, y }) => `M${x - 4} ${y}a4 4 0 1 0 0-.01`).join(""),
        }),
        svg("path", { class: "cross", d: crosses.map(({ x, y }) => crossPath(x, y, 8)).join("") }),
        ...pairs.map(([a, b]) => line(centre(a), centre(b), "refused")),
        refused && blamed && line(centre(refused), centre(blamed), "refused"),
        ...fixed.map((queen) => crown(queen, queen === blamed ? "refused blamed" : "")),
        ...chosen.map((queen) =>
          crown(queen, queen === blamed ? "refused blamed" : isSolved ? "solved" : "chosen"),
        ),
        blamed && ring(centre(blamed), "refused"),
        square && phase === UNDO && crown(square, "undone ghost"),
        square &&
          !isSolved &&
          ring(centre(square), refused ? "refused" : phase === UNDO ? "undone" : "chosen"),
        ...(keeps === "masks" && nextRow !== undefined ? drawMasks(chosen, nextRow) : []),
        ...[...path, ...choices].map((one) => tile(squareOf(one), "target", one)),
      ]);
      return board;
    },
  };
};
