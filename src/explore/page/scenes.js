// A scene draws the problem's state. Here are the two that know no puzzle; a puzzle's script adds its own.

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

/** @param {{source: string, lines: (number | null)[]}} setup */
SCENES.source = ({ source, lines }) => {
  const texts = source.trimEnd().split(/\r\n|\r|\n/);
  const rows = texts.map((text, index) => html("div", { "data-line": index + 1 }, text || " "));
  const listing = fill(html("pre", { class: "listing", tabindex: 0 }), {}, rows);
  const variables = html("div", { class: "variables" });
  const sheet = html("div", { class: "sheet program" }, html("h3", {}, "Source"), listing, variables);
  return {
    draw({ tree, state }) {
      listing.querySelector(".changed")?.classList.remove("changed");
      const row = rows[(lines[tree.nodesBefore[state]] ?? 0) - 1];
      row?.classList.add("changed");
      variables.replaceChildren(
        ...(tree.view(state) ? [html("h3", {}, "Variables"), drawView(tree, state)] : []),
      );
      // The listing has no height before it is on the page.
      if (row) queueMicrotask(() => (listing.scrollTop = row.offsetTop - listing.clientHeight / 2));
      return sheet;
    },
  };
};
