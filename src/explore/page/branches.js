// The tree around the present step, as SVG.

/** @typedef {{x: number, y: number}} Point */

/**
 * An item on the screen, gliding from where it was to where it belongs.
 * @typedef {object} Sprite
 * @property {Item} item
 * @property {string} look What its shape was built from.
 * @property {SVGElement} shape
 * @property {SVGElement} edge
 * @property {Point} from
 * @property {Point} to
 * @property {Point} at
 */

const GLIDE_MS = 220;
/** The distance between levels. */
const [LEAST_PITCH, MOST_PITCH] = [46, 92];
const EDGE = 16;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

class Branches {
  /** @param {HTMLElement} card @param {Layout} layout @param {(entry: number) => void} pick */
  constructor(card, layout, pick) {
    this.layout = layout;
    this.tree = layout.tree;
    this.canvas = part(card, ".canvas", SVGElement);
    this.edges = svg("g");
    this.shapes = svg("g");
    this.gutter = svg("g", { class: "gutter" });
    this.canvas.append(this.edges, this.shapes, this.gutter);
    /** @type {Map<Item, Point>} Where each item belongs, parents first. */
    this.spots = new Map();
    /** @type {Map<number, Sprite>} */
    this.sprites = new Map();
    this.step = 0;
    this.zoom = 1;
    this.fitted = Infinity;
    this.gutterLook = "";
    this.gutterWidth = layout.scene.level ? 56 : 18 + 7 * String(this.tree.levels.length).length;
    this.frame = 0;
    /** The canvas's size, in the drawing's units, and the pixels to one unit. */
    this.view = { width: 0, height: 0, scale: 1 };
    this.pixels = { width: 1, height: 1, textScale: 1 };

    part(card, ".legend", HTMLElement).append(...legend(this.tree));
    part(card, ".zoom-in", HTMLElement).onclick = () => this.zoomBy(1);
    part(card, ".zoom-out", HTMLElement).onclick = () => this.zoomBy(-1);
    this.listen(pick);
  }

  /** @param {(entry: number) => void} pick */
  listen(pick) {
    onGesture(
      this.canvas,
      ({ target }) => {
        const [folded, entry] = [picked(target, "unfold"), picked(target, "entry")];
        if (folded !== undefined) this.unfold(folded);
        else if (entry !== undefined) pick(entry);
      },
      (now, before) => this.pan(now.clientX - before.clientX, now.clientY - before.clientY),
    );
    this.canvas.onwheel = (event) => {
      const pageScrolls = window !== top || document.documentElement.scrollHeight > innerHeight;
      if (event.ctrlKey || pageScrolls) return;
      event.preventDefault();
      this.pan(-event.deltaX, -event.deltaY);
    };
  }

  /** @param {number} entry */
  unfold(entry) {
    this.layout.unfolded.add(entry);
    this.show(this.step, true, entry);
    dispatchEvent(new Event("unfold"));
  }

  /** @param {number} notches */
  zoomBy(notches) {
    this.zoom = clamp(this.zoom * 1.25 ** notches, 0.2, 3);
    this.show(this.step, false);
  }

  /** Moves the drawing, but no further than its edges, nor to where there is nothing to see.
   * @type {(x: number, y: number) => void} */
  pan(x, y) {
    const { scale, width, height } = this.view;
    const spots = [...this.spots.values()];
    /** @type {(wanted: number, places: number[], low: number, high: number) => number} */
    const within = (wanted, places, low, high) => {
      const stops = [0, low - Math.min(...places), high - Math.max(...places)];
      return clamp(wanted / scale, Math.min(...stops), Math.max(...stops));
    };
    const [left, right] = [this.gutterWidth + EDGE, width - EDGE];
    const across = within(
      x,
      spots.map((spot) => spot.x),
      left + EDGE,
      right - EDGE,
    );
    const down = within(
      y,
      spots.map((spot) => spot.y),
      2 * EDGE,
      height - 4 * EDGE,
    );
    /** @type {(spot: Point) => boolean} */
    const staysInSight = ({ x, y }) =>
      x + across > left && x + across < right && y + down > EDGE && y + down < height - EDGE;
    if (!spots.some(staysInSight)) return;
    for (const spot of spots) [spot.x, spot.y] = [spot.x + across, spot.y + down];
    this.draw(false);
  }

  /** Draws a step, keeping the entry `anchor` in sight and as still as it can be.
   * @type {(step: number, glides: boolean, anchor?: number) => void} */
  show(step, glides, anchor = this.tree.focusAt(step)) {
    this.step = step;
    // A phone shows one search at a time.
    if (this.pixels.width * this.pixels.height === 0) return;
    const items = this.layout.around(step);
    const place = this.camera(items, anchor);
    this.spots = new Map(items.map((item) => [item, place(item)]));
    this.draw(glides);
  }

  /** Gives a sprite to each item on the levels in view, and to no other.
   * @param {boolean} glides */
  draw(glides) {
    const { height } = this.view;
    const before = this.sprites;
    this.sprites = new Map();
    for (const [item, to] of this.spots) {
      if (to.y < -MOST_PITCH || to.y > height + MOST_PITCH) continue;
      const old = before.get(item.entry);
      const from = old?.at ?? (item.parent && this.sprites.get(item.parent.entry)?.from) ?? to;
      const classes = this.classes(item);
      const look = `${item.isFolded} ${item.isStub && item.tag}`;
      const shape = old?.look === look ? old.shape : drawItem(this.tree, item);
      const edge = old?.edge ?? this.edges.appendChild(svg("path"));
      if (shape !== old?.shape) {
        old?.shape.remove();
        this.shapes.append(shape);
      }
      update(shape, "class", `item ${classes}`);
      update(edge, "class", `edge ${classes}`);
      this.sprites.set(item.entry, { item, look, shape, edge, from, to, at: from });
      before.delete(item.entry);
    }
    for (const { shape, edge } of before.values()) [shape, edge].forEach((gone) => gone.remove());
    this.labelLevels();
    this.glide(performance.now(), glides && !REDUCED_MOTION.matches ? GLIDE_MS : 0);
  }

  /** @param {Item} item */
  classes({ entry, isStub }) {
    const { tree, step } = this;
    const classes = {
      stub: isStub,
      rejected: tree.isRejected(entry) && !isStub,
      solution: tree.isSolution(entry) && !isStub,
      fruitful: tree.solutionsIn(entry) > 0,
      fault: entry === tree.fault,
      path: tree.holds(entry, tree.stateAt(step)),
      current: entry === tree.focusAt(step),
      future: entry >= tree.entriesBy(step),
    };
    return Object.entries(classes)
      .flatMap(([name, holds]) => (holds ? [name] : []))
      .join(" ");
  }

  /** Sets the scale. It only ever shrinks until the next `refit`, so that the drawing does not pulse.
   * @param {number} wanted The width of the drawing. */
  fit(wanted) {
    const { textScale, ...box } = this.pixels;
    const levels = this.tree.levels.length;
    const tallest = box.height / (levels * LEAST_PITCH + 20) / textScale;
    const [least, most] = this.layout.isWhole ? [0.7, 1.3] : [0.8, 1];
    this.fitted = clamp(
      levels > SHALLOW_LEVELS ? 0.9 : Math.min(this.fitted, box.width / wanted / textScale, tallest),
      least,
      most,
    );
    const scale = textScale * this.zoom * this.fitted;
    this.view = { width: box.width / scale, height: box.height / scale, scale };
    update(this.canvas, "viewBox", `0 0 ${this.view.width} ${this.view.height}`);
  }

  /** Measures the canvas, after a change in its size or in how much is folded. */
  refit() {
    const { width, height } = this.canvas.getBoundingClientRect();
    const textScale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    this.pixels = { width, height, textScale };
    this.fitted = Infinity;
  }

  /** Chooses the part in view, and returns where an item then goes.
   * @type {(items: Item[], anchor: number) => (item: Item) => Point} */
  camera(items, anchor) {
    /** @type {(some: Item[]) => number[]} */
    const sides = (some) => [
      Math.min(...some.map((item) => item.x - item.width / 2)) - this.gutterWidth - 8,
      Math.max(...some.map((item) => item.x + item.width / 2)) + 16,
    ];
    this.fit(sides(items).reduce((left, right) => right - left));
    const { width, height } = this.view;

    const pitch = clamp((height - 64) / Math.max(1, this.tree.levels.length - 1), LEAST_PITCH, MOST_PITCH);
    const top = items[0].depth * pitch - 32;
    const bottom = Math.max(...items.map((item) => item.depth * pitch + (item.isFolded ? 72 : 32)));
    const held = items.find((item) => item.entry === anchor) ?? items[0];
    const was = this.sprites.get(held.entry)?.at ?? { x: width / 2, y: height / 2 };
    const y =
      bottom - top <= height + 1
        ? -top
        : clamp(clamp(was.y, height * 0.3, height * 0.6) - held.depth * pitch, height - bottom, -top);
    const inView = items.filter((item) => Math.abs(item.depth * pitch + y - height / 2) < height / 2 + pitch);
    const [left, right] = sides([held, ...inView]);
    const x =
      right - left <= width
        ? (width - left - right) / 2
        : clamp(clamp(was.x, width * 0.35, width * 0.7) - held.x, width - right, -left);
    // The top item has no neighbours, so it can slide into view.
    items[0].x =
      clamp(items[0].x + x, this.gutterWidth + items[0].width / 2, width - items[0].width / 2 - EDGE) - x;
    return (item) => ({ x: item.x + x, y: item.depth * pitch + y });
  }

  /** Names each level at the left: by what is chosen there, if the scene can say, or else by its depth. */
  labelLevels() {
    const { level } = this.layout.scene;
    /** @type {Map<number, Item>} By the level's height on the canvas. */
    const named = new Map();
    for (const { item, to } of this.sprites.values()) {
      const isBesidePath = item.parent && this.tree.holds(item.parent.entry, this.tree.stateAt(this.step));
      if (item.entry !== ROOT && (isBesidePath || !named.has(to.y))) named.set(to.y, item);
    }
    const names = [...named].map(([y, item]) => ({
      y,
      name: level?.(this.tree.remark(item.entry)) ?? String(item.depth),
    }));
    const look = JSON.stringify(names);
    if (look === this.gutterLook) return;
    this.gutterLook = look;
    const labels = names.map(({ y, name }) => svg("text", { x: 10, y }, name));
    this.gutter.replaceChildren(svg("rect", { width: this.gutterWidth, height: "100%" }), ...labels);
  }

  /** @type {(started: number, duration: number) => void} */
  glide(started, duration) {
    cancelAnimationFrame(this.frame);
    const time = duration ? Math.min(1, (performance.now() - started) / duration) : 1;
    const share = 1 - (1 - time) ** 3;
    for (const sprite of this.sprites.values()) {
      const { from, to, item } = sprite;
      const { x, y } = (sprite.at = {
        x: from.x + (to.x - from.x) * share,
        y: from.y + (to.y - from.y) * share,
      });
      update(sprite.shape, "transform", `translate(${x} ${y})`);
      const above = item.parent && this.sprites.get(item.parent.entry)?.at;
      if (!above) {
        sprite.edge.removeAttribute("d");
        continue;
      }
      const [start, end] = [above.y + NODE_SIZE / 2 - 2, y - NODE_SIZE / 2 + 2];
      const middle = (start + end) / 2;
      update(sprite.edge, "d", `M${above.x} ${start}C${above.x} ${middle} ${x} ${middle - 4} ${x} ${end}`);
    }
    if (time < 1) this.frame = requestAnimationFrame(() => this.glide(started, duration));
  }
}
