// Which part of the tree is drawn, and where.
//
// The path to the present step is always open. Everything else is folded as far as it takes to keep the
// drawing small, so the cost of a step does not depend on the size of the tree.

/**
 * One drawn entry, or a stub for siblings that are left out.
 * @typedef {object} Item
 * @property {number} entry
 * @property {number} depth
 * @property {Item | undefined} parent
 * @property {Item[]} children
 * @property {string} tag Its text.
 * @property {number} width
 * @property {boolean} isFolded
 * @property {boolean} isStub
 * @property {number} x
 */

/** A tree with this few entries is drawn whole, as in a textbook. */
const WHOLE_ENTRIES = 80;
/** With this few nodes on the way to solutions, all of those are drawn. */
const WHOLE_FRUITFUL = 120;
/** With folding off, a tree of this many nodes is open throughout, and in a larger one subtrees of this many. */
const [UNFOLDED_TREE, UNFOLDED_SUBTREE] = [600, 30];
/** A tree with this few levels is shrunk to show them all. */
const SHALLOW_LEVELS = 13;
const [MOST_ITEMS, MOST_SIBLINGS, LEVELS_AROUND, LONGEST_TAG] = [1200, 33, 32, 22];
const [NODE_SIZE, ITEM_GAP, LETTER_WIDTH] = [28, 7, 8.45];

class Layout {
  /** @param {Tree} tree @param {Scene} scene */
  constructor(tree, scene) {
    this.tree = tree;
    this.scene = scene;
    this.isWhole = tree.size <= WHOLE_ENTRIES;
    this.foldsFailures = !this.isWhole;
    /** In a large tree the path runs straight down, so that it cannot wander out of view. */
    this.hasSpine =
      tree.fruitfulNodes > WHOLE_FRUITFUL || (!this.isWhole && tree.levels.length > SHALLOW_LEVELS);
    /** @type {Set<number>} What the reader has unfolded. */
    this.unfolded = new Set();
    /** @type {Map<number, string>} The tags that took comparing. */
    this.abridged = new Map();
  }

  /** The items around a step, parents first.
   * @param {number} step */
  around(step) {
    const { tree } = this;
    const focus = tree.focusAt(step);
    const state = tree.stateAt(step);
    const goal = tree.fault ?? tree.solutions[tree.solutionsBefore(tree.entriesBy(step) - 1)];
    const deepest = tree.depth(focus) + LEVELS_AROUND;
    let top = focus;
    for (let level = 0; level < LEVELS_AROUND && top !== ROOT; level++) top = tree.parents[top];

    const items = [this.item(top, undefined)];
    for (const item of items) {
      const { entry } = item;
      if (item.isStub) continue;
      const isOnPath = tree.holds(entry, state);
      const hasRoom = items.length < MOST_ITEMS && item.depth < deepest;
      if (!isOnPath && !(hasRoom && this.isOpen(entry, goal))) {
        item.isFolded = tree.nodesIn(entry) > 1;
        continue;
      }
      const showsRejected = isOnPath || this.unfolded.has(entry) || (this.isWhole && !this.foldsFailures);
      const children = tree.children(entry).filter((child) => showsRejected || !tree.isRejected(child));
      item.children = this.window(children, tree.holds(entry, focus) ? focus : goal, item);
      items.push(...item.children);
    }
    pack(items[0], ({ entry }) => this.hasSpine && (tree.holds(entry, state) || tree.holds(entry, goal)));
    for (const item of items) item.x += item.parent?.x ?? 0;
    return items;
  }

  /** Whether a node off the path is open. `goal` is the next solution, or the call that goes wrong.
   * @type {(entry: number, goal: number | undefined) => boolean} */
  isOpen(entry, goal) {
    const { tree } = this;
    if (this.unfolded.has(entry) || (entry !== goal && tree.holds(entry, goal))) return true;
    if (tree.fruitfulNodes <= WHOLE_FRUITFUL && tree.solutionsIn(entry) > 0) return true;
    return (
      !this.foldsFailures && (tree.nodes.length <= UNFOLDED_TREE || tree.nodesIn(entry) <= UNFOLDED_SUBTREE)
    );
  }

  /** Items for the siblings around the one that holds `wanted`, with a stub for the rest on each side.
   * @type {(siblings: number[], wanted: number | undefined, parent: Item) => Item[]} */
  window(siblings, wanted, parent) {
    const middle = siblings.findIndex((entry) => this.tree.holds(entry, wanted));
    const from = clamp(middle - (MOST_SIBLINGS >> 1), 0, Math.max(0, siblings.length - MOST_SIBLINGS));
    const to = from + MOST_SIBLINGS;
    const items = siblings.slice(from, to).map((entry) => this.item(entry, parent));
    if (from > 0) items.unshift(this.item(siblings[from - 1], parent, from));
    if (to < siblings.length) items.push(this.item(siblings[to], parent, siblings.length - to));
    return items;
  }

  /** @type {(entry: number, parent: Item | undefined, leftOut?: number) => Item} */
  item(entry, parent, leftOut = 0) {
    const tag = leftOut
      ? `${grouped(leftOut)} more`
      : (entry === this.tree.fault ? "! " : "") + this.tag(entry);
    const letters = LETTER_WIDTH * columnsOf(tag);
    const isCross = this.tree.isRejected(entry) && !leftOut;
    const width = isCross ? Math.max(13, letters * 0.86) : Math.max(NODE_SIZE, letters + 14);
    const depth = parent ? parent.depth + 1 : this.tree.depth(entry);
    return { entry, depth, parent, children: [], tag, width, isFolded: false, isStub: leftOut > 0, x: 0 };
  }

  /** An entry's text; if that is long, the parts in which it differs from its siblings' or its parent's.
   * @param {number} entry */
  tag(entry) {
    const { tree, scene } = this;
    /** @type {(one: number) => string} */
    const textOf = (one) => (one !== ROOT && scene.tag?.(tree.remark(one))) || (tree.remark(one).label ?? "");
    const text = textOf(entry);
    if (text.length <= LONGEST_TAG) return text.replace(/\s+/g, " ");
    if (!this.abridged.has(entry)) {
      const siblings = tree.children(tree.parents[entry]);
      const others = siblings.length > 1 ? siblings : [tree.parents[entry], ...tree.children(entry)];
      this.abridged.set(entry, abridge(text, others.map(textOf)));
    }
    return this.abridged.get(entry) ?? text;
  }
}

/** Shortens a text around the first and the last place where it parts from one of the others.
 * @type {(text: string, others: string[]) => string} */
function abridge(text, others) {
  const forks = others.filter((other) => other !== text).map((other) => sharedStart(text, other));
  const [first, last] = [
    forks.reduce((a, b) => Math.min(a, b), Infinity),
    forks.reduce((a, b) => Math.max(a, b), 0),
  ];
  /** @type {(from: number, room: number) => string} */
  const piece = (from, room) => {
    const letters = [...text.slice(from, from + 4 * room).replace(/\s+/g, " ")];
    return letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : letters.join("");
  };
  /** From the start of the word that holds a fork, or a few letters before it in a long word.
   * @type {(fork: number) => number} */
  const lead = (fork) =>
    fork - (/[\p{L}\d]{0,6}$/u.exec(text.slice(Math.max(0, fork - 12), fork))?.[0].length ?? 0);
  if (last < LONGEST_TAG - 2) return piece(0, LONGEST_TAG);
  const from = Math.min(lead(first), Math.max(0, text.length - LONGEST_TAG + 1));
  const opening = from > 0 ? "…" : "";
  if (last - from < LONGEST_TAG - 3) return opening + piece(from, LONGEST_TAG - opening.length);
  return opening + piece(from, LONGEST_TAG / 2) + piece(lead(last), LONGEST_TAG / 2);
}

/** @type {(a: string, b: string) => number} */
function sharedStart(a, b) {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  // Not between the halves of one character.
  return /[\udc00-\udfff]/.test(a[length] ?? "") ? length - 1 : length;
}

/** The width of fixed-width text, in which East Asian letters and emoji take two columns.
 * @param {string} text */
function columnsOf(text) {
  return [...text].reduce((columns, letter) => columns + (letter >= "\u2e80" ? 2 : 1), 0);
}

/**
 * Pushes each subtree as close to its left siblings as their outlines allow, and puts the parent over
 * its child on the spine, or else over the middle. Sets each child's `x` relative to its parent.
 * @param {Item} item
 * @param {(item: Item) => boolean} isOnSpine
 * @returns {[number, number][]} The subtree's left and right edge at each level.
 */
function pack(item, isOnSpine) {
  /** @type {[number, number][]} */
  const below = item.isFolded ? [[-18, 18]] : [];
  for (const child of item.children) {
    const outline = pack(child, isOnSpine);
    const shared = below.slice(0, outline.length);
    child.x = Math.max(0, ...shared.map(([, right], level) => right + ITEM_GAP - outline[level][0]));
    outline.forEach(([left, right], level) => {
      below[level] = [below[level]?.[0] ?? left + child.x, right + child.x];
    });
  }
  const centre = item.children.find(isOnSpine)?.x ?? (item.children.at(-1)?.x ?? 0) / 2;
  for (const child of item.children) child.x -= centre;
  for (const edges of below) [edges[0], edges[1]] = [edges[0] - centre, edges[1] - centre];
  return [[-item.width / 2, item.width / 2], ...below];
}
