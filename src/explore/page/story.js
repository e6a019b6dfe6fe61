// One step, in words.

/**
 * @typedef {object} Story
 * @property {string} kind The class that gives it its colour and its sign.
 * @property {string} verb
 * @property {string} [label]
 * @property {string} [reason]
 * @property {string} [note]
 * @property {[number, string][]} [leads] Entries to go to, each with the words for its button.
 */

const MOST_LEADS = 500;

/** @type {(tree: Tree, step: number, scene: Scene) => Story} */
function tell(tree, step, scene) {
  const entry = tree.stepEntries[step];
  const { label, reason, note } = tree.remark(entry);
  const below = counted(tree.nodesIn(entry) - 1, tree.isCalls ? "call" : "node");
  const found = tree.solutionsIn(entry) ? counted(tree.solutionsIn(entry), "solution") : "no solution";

  switch (tree.stepPhases[step]) {
    case REJECT:
      return { kind: "reject", verb: "Reject", label, reason, note };
    case DEAD_END: {
      const why =
        tree.ends[entry] > entry + 1 ? "Every choice from here is rejected." : "There is nothing to choose.";
      return { kind: "dead-end", verb: "Dead end", reason: tree.whyDeadEnd(entry) ?? why };
    }
    case UNDO:
      if (tree.isCalls) return { kind: "undo", verb: "Return", label, reason: `It made ${below}.` };
      return { kind: "undo", verb: "Undo", label, reason: `It led to ${found}.` };
    case FINISH:
      return tellEnd(tree, found, below);
  }
  if (entry === tree.fault) {
    return { kind: "fault", verb: "Goes wrong", label, reason: "This is the first call that goes wrong." };
  }
  if (tree.isRepeat(entry)) {
    const reason = `This state was met before, with ${found}, so it is not explored again.`;
    return { kind: "repeat", verb: "Repeat", label, reason, note };
  }
  if (tree.isSolution(entry)) {
    const verb = `Solution ${grouped(tree.countBefore(entry) + 1n)}`;
    const whole = entry !== ROOT && scene.whole?.(tree, entry);
    return {
      kind: "solution",
      verb,
      label: whole || label,
      reason: whole ? `Last choice: ${label}` : "",
      note,
    };
  }
  if (entry === ROOT) return { kind: "start", verb: "Start", reason: "Press → to step, or Space to play." };
  if (tree.isCalls) return { kind: "choose", verb: "Call", label };
  const ahead = `${below} below, with ${found}${tree.unfinished.has(entry) ? ", as far as recorded" : ""}.`;
  return { kind: "choose", verb: "Choose", label, reason: tree.nodesIn(entry) > 1 ? ahead : undefined, note };
}

/** The last step: what was found and the way to it, or why nothing was.
 * @type {(tree: Tree, found: string, below: string) => Story} */
function tellEnd(tree, found, below) {
  const { cut, isAtLimit } = tree.recorded;
  const several = tree.solutions.length > 1 ? tree.solutions.slice(0, MOST_LEADS) : [];
  /** @type {[number, string][]} */
  const leads = several.map((entry, index) => [entry, `★ ${index + 1}`]);
  const shown = tree.finding === undefined || several.length === 0 ? "" : " The last is shown.";
  if (isAtLimit) {
    return {
      kind: "solution",
      verb: "Done",
      label: found,
      reason: `As many as were asked for.${shown}`,
      leads,
    };
  }
  if (cut) return { kind: "dead-end", verb: "Stopped", label: "before the end", reason: cut, leads };
  if (tree.isCalls) return { kind: "start", verb: "Done", label: below };
  if (tree.solutions.length > 0) {
    return { kind: "solution", verb: "Done", label: found, reason: `There is no other.${shown}`, leads };
  }

  const furthest = tree.nodes[tree.depths.indexOf(tree.levels.length - 1)];
  const why = tree.whyDeadEnd(furthest) ?? (tree.isRepeat(furthest) ? "the state is a repeat" : "every choice is rejected");
  if (furthest === ROOT)
    return { kind: "dead-end", verb: "Done", label: found, reason: `At the start, ${why}.` };
  const reason = `Every branch fails. After the longest, of ${counted(tree.depth(furthest), "choice")}, ${why}.`;
  return { kind: "dead-end", verb: "Done", label: found, reason, leads: [[furthest, "Go to that branch"]] };
}

/** The running totals at a step: a name, the count so far, and the count in the end.
 * @type {(tree: Tree, step: number) => [string, number | bigint, number | bigint][]} */
function tally(tree, step) {
  const met = tree.entriesBy(step);
  // The root above a program's calls is not one of them.
  const added = Number(tree.isCalls);
  /** @type {[string, number | bigint, number | bigint][]} */
  const totals = [
    [tree.isCalls ? "calls" : "nodes", tree.nodesBefore[met] - added, tree.nodes.length - added],
    ["rejected", met - tree.nodesBefore[met], tree.size - tree.nodes.length],
    ["solutions", tree.countBefore(met), tree.countBefore(tree.size)],
  ];
  if (tree.repeats.length) totals.push(["repeats", countBelow(tree.repeats, met), tree.repeats.length]);
  return totals.filter(([, , total]) => total > 0 || !tree.isCalls);
}
