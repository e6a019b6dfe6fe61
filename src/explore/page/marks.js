// The tree's marks. Each kind of entry has its own shape as well as its colour.

/** @param {number} y */
const equalsPath = (y) => `M-6 ${y - 3}h12m0 6h-12`;

/** @type {(tree: Tree, item: Item) => SVGElement} */
function drawItem(tree, { entry, tag, width, isFolded, isStub }) {
  const { label = "", reason } = tree.remark(entry);
  const title = svg("title", {}, isStub ? tag : reason ? `${label}: ${reason}` : label);
  /** @type {(name: string, margin: number) => SVGElement} */
  const pill = (name, margin) => {
    const [wide, tall] = [width + 2 * margin, NODE_SIZE + 2 * margin];
    return svg("rect", { class: name, x: -wide / 2, y: -tall / 2, width: wide, height: tall, rx: tall / 2 });
  };
  const shape = svg("g", { "data-entry": entry }, title, pill("halo", 4));
  if (tree.isRejected(entry) && !isStub) {
    shape.append(svg("path", { class: "cross", d: crossPath(0, -6, 4) }), svg("text", { y: 8 }, tag));
    return shape;
  }
  if (isFolded) shape.append(drawFold(tree, entry));
  else if (!isStub && tree.isDeadEnd(entry)) shape.append(svg("path", { class: "stop", d: "M-9 18h18" }));
  else if (!isStub && tree.isRepeat(entry)) shape.append(svg("path", { class: "repeat", d: equalsPath(21) }));
  shape.append(pill("body", 0), svg("text", {}, tag));
  if (!isStub && tree.isSolution(entry)) {
    shape.append(svg("path", { class: "star", d: starPath(width / 2 - 2, 13, 10) }));
  }
  return shape;
}

/** A folded subtree: a triangle that grows with its size, over its numbers of nodes and solutions.
 * @type {(tree: Tree, entry: number) => SVGElement} */
function drawFold(tree, entry) {
  const [nodes, solutions] = [
    tree.nodesIn(entry) - 1,
    tree.solutionsIn(entry) - BigInt(tree.isSolution(entry)),
  ];
  const half = clamp(8 + 3 * Math.log10(nodes), 8, 17);
  const base = 14 + half * 1.5;
  const found = tree.isCalls ? "" : `, ${counted(solutions, "solution")}`;
  return svg(
    "g",
    { class: "fold", "data-unfold": entry },
    svg("title", {}, `Unfold: ${counted(nodes, tree.isCalls ? "call" : "node")} below${found}`),
    svg("path", { d: `M0 12L${half} ${base}H${-half}z` }),
    svg("text", { y: base + 9 }, compact(nodes)),
    solutions > 0 && svg("text", { class: "found", y: base + 22 }, `★${compact(solutions)}`),
  );
}

/** @param {Tree} tree */
function legend(tree) {
  /** @type {[boolean, string, string, string][]} */
  const keys = [
    [tree.size > tree.nodes.length, "rejected", "cross", crossPath(0, 0, 4)],
    [!tree.isCalls, "dead end", "stop", "M-7 0h14"],
    [tree.repeats.length > 0, "repeat", "repeat", equalsPath(0)],
    [tree.solutions.length > 0, "solution", "star", starPath(0, 0, 9)],
    [true, "folded", "triangle", "M0-6L7 6H-7z"],
  ];
  return keys
    .filter(([isUsed]) => isUsed)
    .map(([, name, style, d]) =>
      html("li", {}, svg("svg", { viewBox: "-9 -9 18 18" }, svg("path", { class: style, d })), name),
    );
}
