// One search on the page: its story, its scene, its tree and its overview, all at the same step.

const LONG_LABEL = 40;

class Pane {
  /** @param {Recorded} recorded @param {(pane: Pane, step: number) => void} go */
  constructor(recorded, go) {
    const template = part(document, "#pane", HTMLTemplateElement);
    this.element = part(document.importNode(template.content, true), ".pane", HTMLElement);
    this.tree = new Tree(recorded);
    this.scene = SCENES[recorded.about.scene.kind](recorded.about.scene);
    this.layout = new Layout(this.tree, this.scene);
    this.firstStep = this.tree.firstSteps[this.tree.fault ?? ROOT];
    this.step = this.firstStep;

    /** @type {(entry: number) => void} */
    const pick = (entry) => go(this, this.tree.firstSteps[entry]);
    this.branches = new Branches(this.part(".branches"), this.layout, pick);
    this.overview = new Overview(this.part(".overview"), this.tree, pick);
    for (const area of [".scene", ".notices", ".leads"]) onEntry(this.part(area), pick);

    const { name, fault } = recorded.about;
    this.part("h2 button").textContent = name;
    const link =
      this.tree.fault !== undefined && html("button", { "data-entry": this.tree.fault }, "Go to that call");
    const partial = this.tree.isCalls ? "" : " This is only the first part of the tree.";
    fill(this.part(".notices"), {}, [
      !!fault && html("p", { class: "notice fault" }, fault.message, " ", link),
      !!recorded.cut && !recorded.isAtLimit && html("p", { class: "notice" }, recorded.cut, partial),
    ]);
  }

  /** Says that an address names no step, or with none given takes that back.
   * @param {string | undefined} address */
  reportAddress(address) {
    this.element.querySelector(".notice.lost")?.remove();
    if (address === undefined) return;
    const words = `The address #${address} names no step of this search, so here is its start.`;
    this.part(".notices").append(html("p", { class: "notice lost", role: "alert" }, words));
  }

  /** @param {string} selector */
  part(selector) {
    return part(this.element, selector, HTMLElement);
  }

  /** @param {boolean} glides Whether the tree moves smoothly to its new shape. */
  show(glides) {
    const { tree, step } = this;
    this.showStory(tell(tree, step, this.scene));

    const more = tree.recorded.cut ? "+" : "";
    const totals = tally(tree, step).map(([name, now, total]) => {
      // As wide from the start as it will ever be, so that nothing shifts while it grows.
      const soFar = html("b", { style: `min-width: ${grouped(total).length}ch` }, grouped(now));
      const figures = html("dd", {}, soFar, ` / ${grouped(total)}${more}`);
      return html("div", {}, html("dt", {}, name), figures);
    });
    this.part(".tally").replaceChildren(...totals);

    const [entry, state] = [tree.focusAt(step), tree.stateAt(step)];
    // The last step shows a solution as the step that found it did.
    const phase = tree.showsFinding(step) ? CHOOSE : tree.stepPhases[step];
    const drawing = this.scene.draw({ tree, state, entry, phase, met: tree.entriesBy(step) });
    if (!drawing.isConnected) this.part(".scene").replaceChildren(drawing);
    this.branches.show(step, glides);
    this.overview.show(step);
  }

  /** @param {Story} story */
  showStory({ kind, verb, label = "", reason = "", note = "", leads = [] }) {
    this.part(".story").dataset.kind = kind;
    for (const [name, text] of Object.entries({ verb, label, reason, note }))
      this.part(`.${name}`).textContent = text;
    // A long label gives way to the reason, and shows its end, where it is likeliest to differ.
    const isLong = label.length > LONG_LABEL;
    this.part(".label").classList.toggle("long", isLong);
    if (isLong) this.part(".label").scrollTop = this.part(".label").scrollHeight;
    const buttons = leads.map(([entry, text]) => html("button", { "data-entry": entry }, text));
    this.part(".leads").replaceChildren(...buttons);
  }

  /** The step of the solution after or before this step; past the last or the first, the end or the start.
   * @param {1 | -1} direction */
  solutionStep(direction) {
    const { tree, step } = this;
    const met = tree.solutionsBefore(tree.entriesBy(step));
    const isAtLatest = tree.firstSteps[tree.solutions[met - 1]] === step;
    const entry = tree.solutions[direction > 0 ? met : met - 1 - Number(isAtLatest)];
    return entry === undefined ? direction * Infinity : tree.firstSteps[entry];
  }

  /** The step of the present entry's relative; this step, if it has none.
   * @param {"parent" | "child" | "next" | "previous"} relation */
  relativeStep(relation) {
    const { tree } = this;
    const entry = tree.focusAt(this.step);
    const siblings = entry === ROOT ? [] : tree.children(tree.parents[entry]);
    const relatives = {
      parent: tree.parents[entry],
      child: tree.children(entry)[0],
      next: siblings[siblings.indexOf(entry) + 1],
      previous: siblings[siblings.indexOf(entry) - 1],
    };
    return tree.firstSteps[relatives[relation]] ?? this.step;
  }
}
