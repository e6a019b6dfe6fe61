// A scene draws the problem's state. Here is the one that knows no puzzle; a puzzle's script adds its own.

/**
 * What there is to draw.
 * @typedef {object} Moment
 * @property {Tree} tree
 * @property {number} state The node whose state the problem is in.
 * @property {number} entry What the step is about: that node, or a rejected or undone choice at it.
 * @property {number} phase
 * @property {number} met How many entries the search has met.
 */

/**
 * An element with a `data-entry` attribute leads to that entry when picked.
 * @typedef {object} Scene
 * @property {(moment: Moment) => Element} draw
 * @property {(remark: any) => string} [tag] A choice in a letter or two, for the tree.
 * @property {(remark: any) => string} [level] What a choice decides, for the tree's margin.
 * @property {(tree: Tree, entry: number) => string} [whole] A solution in a line, to head its step.
 */

/** @type {Record<string, (setup: any) => Scene>} */
const SCENES = {};

const MOST_CRUMBS = 12;

/** A node's text, with the lines that its parent's lacks marked.
 * @type {(tree: Tree, state: number) => HTMLElement} */
function drawView(tree, state) {
  const earlier = new Set(tree.view(state === ROOT ? ROOT : tree.parents[state]).split("\n"));
  const lines = tree.view(state).replace(/\n$/, "").split("\n");
  const rows = lines.map((line) =>
    html("div", { class: earlier.has(line) ? undefined : "changed" }, line || " "),
  );
  return fill(html("pre", { class: "view", tabindex: 0 }), {}, rows);
}

/** The latest choices that led to a node.
 * @type {(tree: Tree, state: number) => HTMLElement} */
function drawCrumbs(tree, state) {
  const path = tree.path(state);
  const crumbs = path.slice(-MOST_CRUMBS).map((entry) => {
    const button = html("button", { "data-entry": entry }, tree.remark(entry).label);
    return html("li", { value: tree.depth(entry) }, button);
  });
  return path.length
    ? html("ol", { class: "crumbs", style: `padding-left: ${String(path.length).length + 2}ch` }, ...crumbs)
    : html("p", { class: "quiet" }, "None yet.");
}

SCENES.text = () => ({
  whole: (tree, entry) => (tree.view(entry).trim().includes("\n") ? "" : tree.view(entry).trim()),
  draw: ({ tree, state }) =>
    html(
      "div",
      { class: "sheet" },
      ...(tree.view(state) ? [html("h3", {}, "State"), drawView(tree, state)] : []),
      html("h3", {}, "Choices made"),
      drawCrumbs(tree, state),
    ),
});
