// A recording, decoded into flat arrays.
//
// An *entry* is a node or a rejected choice, numbered in the order of the search, so that a subtree is
// a range of entries and its totals are differences of running sums. A *step* is one line of the story:
// an entry and what happens to it.

/**
 * What a problem said about one choice. A puzzle adds its own numbers, such as `row`.
 * @typedef {{label?: string, reason?: string, note?: string}} Remark
 */

/**
 * One search, as `recording.rs` writes it.
 * @typedef {object} Recorded
 * @property {{name: string, scene: {kind: string}, fault?: {node: number | null, message: string} | null}} about
 * @property {string | null} cut Why it holds only a part of the tree.
 * @property {boolean} isAtLimit Whether that is because it found all the solutions that were asked for.
 * @property {Remark[]} remarks
 * @property {string[]} texts
 * @property {number[]} views For each node, its state's place in `texts`.
 * @property {[number, number][]} deadEnds A node, and the place in `texts` of why it is a dead end.
 * @property {[number, number][]} [repeats] A node, and the place in `texts` of how many solutions it stands for.
 * @property {number[]} walk
 */

const [WALK_LEAVE, WALK_SOLUTION] = [-1, -2];
const [CHOOSE, REJECT, DEAD_END, UNDO, FINISH] = [0, 1, 2, 3, 4];
/** How an address in the URL says each of those. */
const PHASE_SUFFIXES = ["", "", ":dead-end", ":undo", ":end"];
const ROOT = 0;

/** @type {(sorted: number[], bound: number) => number} */
function countBelow(sorted, bound) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Tree {
  /** @param {Recorded} recorded */
  constructor(recorded) {
    this.recorded = recorded;
    /** A program's own calls, of which a leaf is no dead end. */
    this.isCalls = recorded.about.scene.kind === "source";
    this.size = recorded.walk.reduce((entries, code) => entries + Number(code >= 0), 0);

    this.codes = new Int32Array(this.size);
    this.parents = new Int32Array(this.size);
    /** The first entry past each one's subtree. */
    this.ends = new Int32Array(this.size);
    this.firstSteps = new Int32Array(this.size);
    /** For each entry, and for the end, how many nodes come before it. */
    this.nodesBefore = new Int32Array(this.size + 1);

    /** @type {number[]} Each node's entry. */
    this.nodes = [];
    /** @type {number[]} Each node's depth. */
    this.depths = [];
    /** @type {number[]} Nodes by depth. */
    this.levels = [];
    /** @type {number[]} The entries that are solutions, in order. */
    this.solutions = [];

    // A node can take three steps, and a rejection one.
    const most = recorded.walk.length * 2 + 2;
    this.stepEntries = new Int32Array(most);
    this.stepPhases = new Uint8Array(most);
    this.steps = 0;

    /** The nodes that the search had not left when the recording was cut. */
    this.unfinished = new Set(this.readWalk());
    this.deadEnds = new Map(recorded.deadEnds);
    const repeats = recorded.repeats ?? [];
    /** The entries that a key has met before, in order. */
    this.repeats = repeats.map(([node]) => this.nodes[node]);
    /** For each of those, and for the end, the solutions that the earlier ones stand for. */
    this.recalled = [0n];
    repeats.forEach(([, text], at) => this.recalled.push(this.recalled[at] + BigInt(recorded.texts[text])));
    const faultNode = recorded.about.fault?.node;
    this.fault = typeof faultNode === "number" ? this.nodes[faultNode] : undefined;
    this.fruitfulNodes = this.nodes.filter((entry) => this.solutionsIn(entry) > 0).length;
    /** The solution that the last step shows. */
    this.finding = this.isCalls ? undefined : this.solutions.at(-1);
  }

  /** @returns {number[]} The unfinished nodes. */
  readWalk() {
    /** @type {number[]} */
    const open = [];
    let entry = 0;
    const repeats = new Set(this.recorded.repeats?.map(([node]) => node));
    /** @type {(node: number, phase: number) => void} */
    const leave = (node, phase) => {
      const isBarren = this.nodes.at(-1) === node && this.solutions.at(-1) !== node;
      if (isBarren && !this.isCalls && !repeats.has(this.nodes.length - 1)) this.addStep(node, DEAD_END);
      this.addStep(node, phase);
    };
    for (const code of this.recorded.walk) {
      const parent = open.at(-1) ?? -1;
      if (code === WALK_SOLUTION) {
        this.solutions.push(parent);
      } else if (code === WALK_LEAVE) {
        this.ends[parent] = entry;
        leave(parent, UNDO);
        open.pop();
      } else {
        this.codes[entry] = code;
        this.parents[entry] = parent;
        this.ends[entry] = code % 2 ? entry + 1 : this.size;
        this.firstSteps[entry] = this.steps;
        this.addStep(entry, code % 2 ? REJECT : CHOOSE);
        if (code % 2 === 0) {
          this.levels[open.length] = (this.levels[open.length] ?? 0) + 1;
          this.depths.push(open.length);
          this.nodes.push(entry);
          open.push(entry);
        }
        this.nodesBefore[++entry] = this.nodes.length;
      }
    }
    if (this.recorded.cut) this.addStep(ROOT, FINISH);
    else leave(ROOT, FINISH);
    return this.recorded.cut ? open : [];
  }

  /** @type {(entry: number, phase: number) => void} */
  addStep(entry, phase) {
    this.stepEntries[this.steps] = entry;
    this.stepPhases[this.steps++] = phase;
  }

  /** @param {number} entry */
  remark(entry) {
    return this.recorded.remarks[this.codes[entry] >> 1];
  }

  /** @param {number} entry */
  isRejected(entry) {
    return this.codes[entry] % 2 === 1;
  }

  /** @param {number} entry */
  isSolution(entry) {
    return this.solutions[this.solutionsBefore(entry)] === entry;
  }

  /** @param {number} entry */
  isRepeat(entry) {
    return this.repeats[countBelow(this.repeats, entry)] === entry;
  }

  /** @param {number} entry */
  isDeadEnd(entry) {
    const isLeaf = this.nodesIn(entry) === 1 && !this.unfinished.has(entry);
    return isLeaf && !this.isSolution(entry) && !this.isRepeat(entry) && !this.isCalls;
  }

  /** @param {number} entry @returns {number} */
  depth(entry) {
    return this.isRejected(entry)
      ? this.depth(this.parents[entry]) + 1
      : this.depths[this.nodesBefore[entry]];
  }

  /** Whether `other` is in the subtree of `entry`, or is `entry` itself.
   * @type {(entry: number, other: number | undefined) => boolean} */
  holds(entry, other) {
    return other !== undefined && entry <= other && other < this.ends[entry];
  }

  /** @param {number} entry */
  nodesIn(entry) {
    return this.nodesBefore[this.ends[entry]] - this.nodesBefore[entry];
  }

  /** @param {number} entry */
  solutionsIn(entry) {
    return this.countBefore(this.ends[entry]) - this.countBefore(entry);
  }

  /** The solutions before an entry, with those that repeats stand for.
   * @param {number} entry */
  countBefore(entry) {
    return BigInt(this.solutionsBefore(entry)) + this.recalled[countBelow(this.repeats, entry)];
  }

  /** Those that the search walked to.
   * @param {number} entry */
  solutionsBefore(entry) {
    return countBelow(this.solutions, entry);
  }

  /** How many entries the search has met once this step is made.
   * @param {number} step */
  entriesBy(step) {
    const entry = this.stepEntries[step];
    return this.stepPhases[step] <= REJECT ? entry + 1 : this.ends[entry];
  }

  /** @param {number} step */
  showsFinding(step) {
    return this.stepPhases[step] === FINISH && this.finding !== undefined;
  }

  /** The entry that a step is about.
   * @param {number} step */
  focusAt(step) {
    return this.showsFinding(step) ? (this.finding ?? ROOT) : this.stepEntries[step];
  }

  /** The node whose state is on show once this step is made.
   * @param {number} step */
  stateAt(step) {
    const [entry, phase] = [this.focusAt(step), this.stepPhases[step]];
    return phase === REJECT || phase === UNDO ? this.parents[entry] : entry;
  }

  /** Every choice at a node, the rejected ones too.
   * @param {number} entry */
  children(entry) {
    const children = [];
    for (let child = entry + 1; child < this.ends[entry]; child = this.ends[child]) children.push(child);
    return children;
  }

  /** The entries from below the root down to this one.
   * @param {number} entry */
  path(entry) {
    const path = [];
    for (let at = entry; at !== ROOT; at = this.parents[at]) path.push(at);
    return path.reverse();
  }

  /** The state of a node as text.
   * @param {number} entry */
  view(entry) {
    return this.recorded.texts[this.recorded.views[this.nodesBefore[entry]]] ?? "";
  }

  /** @param {number} entry */
  whyDeadEnd(entry) {
    return this.recorded.texts[this.deadEnds.get(this.nodesBefore[entry]) ?? -1];
  }

  /** A step's name: its entry's path of indices into the unfiltered choices, such as `1.3.0:undo`.
   * @param {number} step */
  address(step) {
    const path = this.path(this.stepEntries[step]);
    const indices = path.map((entry) => this.children(this.parents[entry]).indexOf(entry));
    return (indices.join(".") || "root") + PHASE_SUFFIXES[this.stepPhases[step]];
  }

  /** The step with this address, if there is one.
   * @param {string} address */
  find(address) {
    const [, path, suffix = ""] = /^(root|\d+(?:\.\d+)*)(:.+)?$/.exec(address) ?? [];
    if (!path) return undefined;
    let entry = ROOT;
    for (const index of path === "root" ? [] : path.split(".")) {
      entry = this.children(entry)[parseInt(index)];
      if (entry === undefined) return undefined;
    }
    for (let step = this.firstSteps[entry]; step < this.steps; step++) {
      if (this.stepEntries[step] === entry && PHASE_SUFFIXES[this.stepPhases[step]] === suffix) return step;
    }
    return undefined;
  }
}
