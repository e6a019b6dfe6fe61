// The explorer's picture of an exact cover: a column for each item and a row for each option. An option that
// is out is faded, with a cross on the item that rules it out and the number of the option that did so.

/** Options and items count from 1, as in the labels. `by_option` took `by_item` first.
 * @typedef {{option: number, item: number, left_out?: 1, by_option?: number, by_item?: number}} CoverRemark */

/** A secondary item has no bounds. An entry is an item, from 0, and its colour.
 * @param {{items: {name: string, bounds: [number, number] | null}[], options: [number, string | null][][]}} setup */
SCENES.cover = ({ items, options }) => {
  const [UNIT, MOST_ROWS, LONGEST_NAME] = [26, 24, 10];
  const width = items.length * UNIT;
  /** @type {(text: string, most: number) => string} */
  const cut = (text, most) => ([...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);
  /** @type {(item: number) => number} */
  const middle = (item) => (item + 0.5) * UNIT;
  const columns = items.map(() => /** @type {[number, string | null][]} */ ([]));
  options.forEach((entries, option) => entries.forEach(([item, colour]) => columns[item].push([option, colour])));

  /** What the moves leave: each item's uses, and for each option that is no longer live, why.
   * @param {CoverRemark[]} moves */
  function replay(moves) {
    const uses = items.map(() => 0);
    /** @type {Map<number, {why: string, isTaken?: boolean, item?: number}>} */
    const fates = new Map();
    options.forEach((entries, option) => {
      if (!entries.some(([item]) => items[item].bounds)) fates.set(option, { why: "no primary item" });
    });
    for (const { option, left_out } of moves) {
      fates.set(option - 1, left_out ? { why: "left out" } : { why: "taken", isTaken: true });
      for (const [item, colour] of left_out ? [] : options[option - 1]) {
        if (++uses[item] !== (items[item].bounds?.[1] ?? 1)) continue;
        for (const [other, its] of columns[item]) {
          if (!fates.has(other) && (colour === null || its !== colour)) {
            fates.set(other, { why: `out: by ${option}`, item });
          }
        }
      }
    }
    return { uses, fates };
  }

  /** The options to show: all if they fit; else those that the step is about, then the latest taken, then live ones.
   * @type {(first: number[], isLive: (option: number) => boolean) => number[]} */
  function shown(first, isLive) {
    const all = range(options.length);
    const wanted = new Set([...first, ...all.filter(isLive), ...all.slice(0, MOST_ROWS)]);
    return [...wanted].slice(0, MOST_ROWS).sort((a, b) => a - b);
  }

  const headings = items.map(({ name, bounds }) => {
    const [least, most] = bounds ?? [1, 1];
    const times = least === most ? (most === 1 ? "" : `${most}|`) : `${least}:${most}|`;
    return times + cut(name, LONGEST_NAME);
  });
  const longest = Math.max(1, ...headings.map((heading) => [...heading].length));
  const isUpright = longest <= 2;
  const height = Math.min(options.length, MOST_ROWS) * UNIT;
  const top = isUpright ? -1.3 * UNIT : -9.5 * longest - 14;
  const layer = svg("g");
  const board = svg(
    "svg",
    {
      class: "board",
      viewBox: `-56 ${top} ${Math.max(width, 160) + 180} ${height + 2.6 * UNIT - top}`,
      role: "img",
      "aria-label": "A column for each item, and a row for each option",
    },
    ...items.map(({ bounds }, item) =>
      svg("rect", { class: bounds ? "light" : "dark", x: item * UNIT, width: UNIT, height }),
    ),
    ...range(items.length + 1).map((item) => svg("path", { class: "rule", d: `M${item * UNIT} 0v${height}` })),
    layer,
  );
  /** @type {(x: number, y: number, anchor: string, style: string, text: string) => SVGElement} */
  const words = (x, y, anchor, style, text) =>
    svg("text", { class: style, x, y, style: `text-anchor: ${anchor}`, "font-size": 13 }, text);

  return {
    tag: ({ option, left_out }) => `${left_out ? "¬" : ""}${option}`,
    draw({ tree, state, entry, phase }) {
      const remarkOf = (/** @type {number} */ one) => /** @type {CoverRemark} */ (tree.remark(one));
      const path = tree.path(state);
      const moves = path.map(remarkOf);
      const { uses, fates } = replay(moves);
      const tone = tree.isSolution(state) && phase !== FINISH ? "solved" : "chosen";
      const tried = entry === state ? undefined : remarkOf(entry);
      const triedStyle = phase === REJECT ? "refused" : "undone";
      const isLive = (/** @type {number} */ option) => !fates.has(option);
      const first = [tried?.option, tried?.by_option, ...moves.map((move) => move.option).reverse()];
      const rows = shown(first.flatMap((option) => (option ? [option - 1] : [])), isLive);

      layer.replaceChildren();
      items.forEach(({ bounds }, item) => {
        const left = columns[item].filter(([option]) => isLive(option)).length;
        const isShort = !!bounds && uses[item] + left < bounds[0];
        const isSettled = uses[item] > 0 && (!bounds || uses[item] >= bounds[0]);
        const style = isShort ? "refused" : isSettled ? tone : bounds ? "" : "margin";
        const heading = words(0, 0, isUpright ? "middle" : "start", `caption ${style}`, headings[item]);
        const place = `translate(${middle(item)} ${isUpright ? -14 : -7})`;
        fill(layer, {}, [
          fill(heading, { transform: isUpright ? place : `${place} rotate(-90)` }, []),
          tried?.item === item + 1 && svg("rect", { class: "wash first", x: item * UNIT, width: UNIT, height }),
          !!bounds &&
            (left > 0 || isShort) &&
            words(middle(item), height + 0.6 * UNIT, "middle", isShort ? "refused" : "margin", compact(left)),
        ]);
      });
      rows.forEach((option, row) => {
        const [fate, y] = [fates.get(option), middle(row)];
        const style = fate?.isTaken ? tone : fate ? "ghost" : "";
        const box = { x: 0, y: row * UNIT, width, height: UNIT };
        const step = moves.findIndex((move) => move.option === option + 1);
        fill(layer, {}, [
          fate?.isTaken && svg("rect", { class: `wash ${tone}`, ...box }),
          words(-8, y, "end", `caption ${style}`, String(option + 1)),
          ...options[option].map(([item, colour]) =>
            colour === null
              ? svg("circle", { class: `piece ${style}`, cx: middle(item), cy: y, r: fate?.item === item ? 2 : 6 })
              : words(middle(item), y, "middle", `caption ${style}`, cut(colour, 3)),
          ),
          fate?.item !== undefined && svg("path", { class: "line thin refused", d: crossPath(middle(fate.item), y, 8) }),
          !!fate && words(width + 10, y, "start", fate.isTaken ? tone : "margin", fate.why),
          tried?.option === option + 1 && svg("rect", { class: `ring ${triedStyle}`, ...box, rx: 5 }),
          tried?.by_option === option + 1 &&
            !!tried.by_item &&
            svg("circle", { class: "ring refused blamed", cx: middle(tried.by_item - 1), cy: y, r: 11 }),
          step >= 0 && svg("rect", { class: "target", ...box, "data-entry": path[step] }),
        ]);
      });
      const live = `${grouped(options.length - fates.size)} of ${counted(options.length, "option")} live`;
      const hidden = rows.length < options.length ? ` · ${rows.length} shown` : "";
      layer.append(
        words(width + 10, height + 0.6 * UNIT, "start", "margin", "options left"),
        words(0, height + 1.8 * UNIT, "start", "margin", live + hidden),
      );
      return board;
    },
  };
};
