// The recorded tree at a glance. Each node is a bar at its depth, as wide as its subtree, so that left to
// right is the order of the search. It is painted once, and only the present path at each step.

/** The share of the height that the solutions' marks take, below the deepest level. */
const MARKS_SHARE = 0.13;
const MOST_LEVEL_BARS = 40;

class Overview {
  /** @param {HTMLElement} card @param {Tree} tree @param {(entry: number) => void} pick */
  constructor(card, tree, pick) {
    this.tree = tree;
    this.map = part(card, ".map", HTMLElement);
    this.canvas = part(card, "canvas", HTMLCanvasElement);
    this.backdrop = document.createElement("canvas");
    this.colours = { barren: "", fruitful: "", solution: "", path: "", veil: "", reject: "" };
    this.map.setAttribute("aria-valuemax", String(tree.steps - 1));
    part(card, ".levels", HTMLElement).append(...levelBars(tree.levels));

    if (tree.recorded.cut) part(card, ".extent", HTMLElement).textContent = "First part of the tree";

    /** @type {(event: PointerEvent) => void} */
    const go = (event) => pick(this.nodeAt(event));
    onGesture(this.map, go, (now, before) => {
      // A finger that sets out up or down is scrolling, which the browser has yet to say.
      const isAcross = Math.abs(now.clientX - before.clientX) > Math.abs(now.clientY - before.clientY);
      if (isAcross || now.pointerType === "mouse") go(now);
    });
  }

  /** The node whose bar is under the pointer; below the bars, a solution if one is near.
   * @param {PointerEvent} event */
  nodeAt(event) {
    const { tree } = this;
    const box = this.map.getBoundingClientRect();
    const perPixel = tree.nodes.length / box.width;
    const node = clamp(Math.floor((event.clientX - box.left) * perPixel), 0, tree.nodes.length - 1);
    const entry = tree.nodes[node];
    const share = (event.clientY - box.top) / box.height / (1 - MARKS_SHARE);
    if (share < 1) return tree.path(entry)[Math.max(0, Math.floor(share * tree.levels.length) - 1)] ?? entry;
    /** @type {(solution: number) => number} */
    const pixelsTo = (solution) => Math.abs(tree.nodesBefore[solution] - node) / perPixel;
    const next = tree.solutionsBefore(entry);
    const near = tree.solutions.slice(Math.max(0, next - 1), next + 1).filter((one) => pixelsTo(one) < 10);
    return near.sort((a, b) => pixelsTo(a) - pixelsTo(b))[0] ?? entry;
  }

  /** Paints the backdrop again, for a new size or theme. */
  repaint() {
    const { tree, backdrop } = this;
    const box = this.map.getBoundingClientRect();
    this.canvas.width = backdrop.width = Math.max(1, Math.round(box.width * devicePixelRatio));
    this.canvas.height = backdrop.height = Math.max(1, Math.round(box.height * devicePixelRatio));
    /** @type {(name: string) => string} */
    const colour = (name) => {
      // Only a property's value has `light-dark()` resolved.
      this.canvas.style.color = `var(--${name})`;
      return getComputedStyle(this.canvas).color;
    };
    const [barren, fruitful, solution] = ["barren", "fruitful", "solution"].map(colour);
    const [path, veil, reject] = ["path", "card", "reject"].map(colour);
    this.colours = { barren, fruitful, solution, path, veil, reject };

    const pen = backdrop.getContext("2d");
    if (!pen) return;
    this.paintBars(pen, tree.nodes, barren, 0);
    const isRare = tree.solutions.length * 4 < backdrop.width;
    this.paintBars(
      pen,
      tree.nodes.filter((entry) => tree.solutionsIn(entry) > 0),
      fruitful,
      Number(isRare),
    );
    this.paintMarks(pen);
  }

  /** @param {number} node */
  left(node) {
    return Math.floor((node / this.tree.nodes.length) * this.canvas.width);
  }

  /** Paints nodes, given in the order of the search, and no pixel twice. With a `leastWidth` of 0, a
   * column of pixels shows one node of those that share it, and so a large tree keeps its true shape.
   * @type {(pen: CanvasRenderingContext2D, entries: number[], colour: string, leastWidth: number) => void} */
  paintBars(pen, entries, colour, leastWidth) {
    const { tree } = this;
    const pitch = (this.canvas.height * (1 - MARKS_SHARE)) / tree.levels.length;
    const gap = Math.round(devicePixelRatio);
    const paintedTo = new Int32Array(this.canvas.height + 1);
    pen.fillStyle = colour;
    for (const entry of entries) {
      const node = tree.nodesBefore[entry];
      const [top, left] = [Math.floor(tree.depths[node] * pitch), this.left(node)];
      const width = Math.max(leastWidth, this.left(node + tree.nodesIn(entry)) - left);
      const height = Math.max(1, Math.floor((tree.depths[node] + 1) * pitch) - top);
      if (width === 0 || left + width <= paintedTo[top]) continue;
      paintedTo[top] = left + width;
      pen.fillRect(
        left,
        top,
        width > 3 * gap ? width - gap : width,
        height > 4 * gap ? height - gap : height,
      );
    }
  }

  /** A star under each solution, or a tick where stars would crowd.
   * @param {CanvasRenderingContext2D} pen */
  paintMarks(pen) {
    const { tree } = this;
    const { width, height } = this.canvas;
    const radius = (height * MARKS_SHARE) / 2;
    const hasRoom = tree.solutions.length * radius * 6 < width;
    pen.fillStyle = this.colours.solution;
    const counts = new Int32Array(width);
    for (const entry of tree.solutions) counts[this.left(tree.nodesBefore[entry] + 0.5)]++;
    const most = counts.reduce((a, b) => Math.max(a, b));
    counts.forEach((count, x) => {
      if (count === 0) return;
      const tall = radius * (0.8 + count / most);
      if (hasRoom) pen.fill(new Path2D(starPath(clamp(x, radius, width - radius), height - radius, radius)));
      else pen.fillRect(x, height - tall, Math.ceil(devicePixelRatio), tall);
    });
    if (tree.fault === undefined) return;
    pen.strokeStyle = this.colours.reject;
    pen.lineWidth = 2 * devicePixelRatio;
    pen.stroke(
      new Path2D(crossPath(this.left(tree.nodesBefore[tree.fault] + 0.5), height - radius, radius * 0.6)),
    );
  }

  /** @param {number} step */
  show(step) {
    const { tree, canvas } = this;
    this.map.setAttribute("aria-valuenow", String(step));
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(this.backdrop, 0, 0);
    this.paintBars(pen, [ROOT, ...tree.path(tree.stateAt(step))], this.colours.path, 1);

    const now = this.left(tree.nodesBefore[tree.entriesBy(step)]);
    const line = Math.round(2 * devicePixelRatio);
    pen.globalAlpha = 0.3;
    pen.fillStyle = this.colours.veil;
    pen.fillRect(now, 0, canvas.width, canvas.height);
    pen.globalAlpha = 1;
    pen.fillStyle = this.colours.path;
    pen.fillRect(Math.min(now, canvas.width - line), 0, line, canvas.height);
  }
}

/** A bar for each depth, or for each run of depths in a deep tree.
 * @param {number[]} levels */
function levelBars(levels) {
  const run = Math.ceil(levels.length / MOST_LEVEL_BARS);
  const bars = range(Math.ceil(levels.length / run)).map((bar) => levels.slice(bar * run, (bar + 1) * run));
  const sums = bars.map((depths) => depths.reduce((sum, nodes) => sum + nodes));
  const peak = Math.max(...sums);
  const depthWidth = run > 1 ? 2 * String(levels.length).length + 1 : 2;
  return sums.map((nodes, bar) => {
    const depths = run > 1 ? `${bar * run}–${bar * run + bars[bar].length - 1}` : String(bar);
    // As many labels as there is room for, the peak's among them.
    const hasText = (bar - sums.indexOf(peak)) % Math.ceil(sums.length / 9) === 0;
    return html(
      "li",
      { title: `depth ${depths}: ${counted(nodes, "node")}` },
      html("span", { class: "depth", style: `width: ${depthWidth}ch` }, hasText && depths),
      html("span", { class: "bar", style: `--share: ${(100 * nodes) / peak}%` }),
      html("span", { class: "nodes" }, hasText && grouped(nodes)),
    );
  });
}
