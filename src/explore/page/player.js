// The controls and the keys, for all the panes.

/** Steps a second, for each position of the slider. */
const SPEEDS = [1, 2, 4, 8, 16, 60, 250, 1000, 10000, 100000];

class Player {
  /** @param {Recorded[]} recordings */
  constructor(recordings) {
    this.panes = recordings.map(
      (recorded) => new Pane(recorded, (pane, step) => this.jump([pane], () => step)),
    );
    /** The pane that the controls move, unless all move together. */
    this.active = this.panes[0];
    this.speed = part(document, "#speed", HTMLInputElement);
    this.fold = part(document, "#fold", HTMLInputElement);
    this.together = part(document, "#together", HTMLInputElement);
    this.isPlaying = false;
    this.frame = 0;
    this.address = new Address(
      () => this.place(),
      () => this.restore(),
    );
    this.switchTheme = followTheme(() => this.repaint());

    const holder = part(document, "#panes", HTMLElement);
    holder.append(...this.panes.map((pane) => pane.element));
    holder.classList.toggle("several", this.panes.length > 1);
    part(document, "#together-option", HTMLElement).hidden = this.panes.length === 1;
    this.fold.checked = this.panes.some((pane) => pane.layout.foldsFailures);
    this.applyOptions();
    for (const pane of this.panes) pane.branches.refit();
    this.restore();
    this.listen();
  }

  /** What each button does, by its id, and the keys that do the same.
   * @returns {[string | null, string[], () => void][]} */
  commands() {
    /** @type {(where: (pane: Pane) => number) => () => void} */
    const go = (where) => () => this.jump(this.moving(), where);
    /** @type {(notches: number) => () => void} */
    const zoom = (notches) => () => this.moving().forEach((pane) => pane.branches.zoomBy(notches));
    /** @type {(notches: number) => () => void} */
    const accelerate = (notches) => () => {
      this.speed.valueAsNumber += notches;
      this.changeOptions();
    };
    const keys = part(document, "#keys", HTMLDialogElement);
    const help = () => {
      // Closing gives the focus back, and Space would then press the button again.
      part(document, "#help", HTMLElement).blur();
      keys.showModal();
    };
    return [
      ["forward", ["ArrowRight", "PageDown"], go((pane) => pane.step + 1)],
      ["back", ["ArrowLeft", "PageUp"], go((pane) => pane.step - 1)],
      ["start", ["Home"], go(() => 0)],
      ["end", ["End"], go(() => Infinity)],
      ["next-solution", ["n"], go((pane) => pane.solutionStep(1))],
      ["previous-solution", ["p"], go((pane) => pane.solutionStep(-1))],
      [null, ["ArrowUp"], go((pane) => pane.relativeStep("parent"))],
      [null, ["ArrowDown"], go((pane) => pane.relativeStep("child"))],
      [null, ["Shift+ArrowRight"], go((pane) => pane.relativeStep("next"))],
      [null, ["Shift+ArrowLeft"], go((pane) => pane.relativeStep("previous"))],
      ["play", [" "], () => this.play(!this.isPlaying)],
      [null, ["]"], accelerate(1)],
      [null, ["["], accelerate(-1)],
      [null, ["+", "="], zoom(1)],
      [null, ["-"], zoom(-1)],
      [null, ["f"], () => this.fold.click()],
      ["theme", ["t"], this.switchTheme],
      ["help", ["?"], help],
      ["close-keys", [], () => keys.close()],
    ];
  }

  listen() {
    const commands = this.commands();
    for (const [id, , action] of commands) if (id) part(document, `#${id}`, HTMLElement).onclick = action;
    onkeydown = (event) => {
      const key = keyOf(event);
      const command = commands.find(([, keys]) => key && keys.includes(key));
      if (!command) return;
      event.preventDefault();
      command[2]();
    };
    // After a click, Space and the arrows should still drive the search, not the control.
    const release = () => {
      const control = document.activeElement;
      if (control instanceof HTMLElement && control.matches("button, input")) control.blur();
    };
    addEventListener("click", (event) => event.detail > 0 && release());
    this.speed.onpointerup = release;
    for (const pane of this.panes) {
      const activate = () => {
        this.active = pane;
        this.applyOptions();
      };
      for (const type of ["pointerdown", "focusin"]) pane.element.addEventListener(type, activate);
    }
    this.speed.oninput = this.together.onchange = () => this.changeOptions();
    this.fold.onchange = () => {
      this.applyOptions();
      for (const pane of this.panes) {
        pane.layout.unfolded.clear();
        pane.branches.refit();
        pane.show(true);
      }
      this.address.save();
    };
    addEventListener("unfold", () => this.address.save());
    const observer = new ResizeObserver(() => this.repaint());
    for (const pane of this.panes) observer.observe(pane.part(".branches"));
  }

  applyOptions() {
    part(document, "#speed-shown", HTMLElement).textContent =
      `${compact(SPEEDS[this.speed.valueAsNumber])}/s`;
    for (const pane of this.panes) {
      pane.layout.foldsFailures = this.fold.checked;
      pane.element.classList.toggle("resting", !this.moving().includes(pane));
      pane.element.classList.toggle("active", pane === this.active);
    }
  }

  changeOptions() {
    this.applyOptions();
    this.address.save(true);
  }

  moving() {
    return this.together.checked ? this.panes : [this.active];
  }

  /** @type {(panes: Pane[], where: (pane: Pane) => number, glides: boolean) => void} */
  move(panes, where, glides) {
    for (const pane of panes) {
      pane.step = clamp(where(pane), 0, pane.tree.steps - 1);
      pane.reportAddress(undefined);
      pane.show(glides);
    }
  }

  /** Moves at the reader's bidding, which ends playing.
   * @type {(panes: Pane[], where: (pane: Pane) => number) => void} */
  jump(panes, where) {
    this.move(panes, where, true);
    this.play(false);
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    cancelAnimationFrame(this.frame);
    part(document, "#play", HTMLElement).setAttribute("aria-pressed", String(isPlaying));
    for (const pane of this.panes)
      pane.part(".story").setAttribute("aria-live", isPlaying ? "off" : "polite");
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    this.setPlaying(isPlaying);
    if (!isPlaying) return this.address.save();

    const isOver = () => this.moving().every((pane) => pane.step === pane.tree.steps - 1);
    if (isOver()) this.move(this.moving(), () => 0, false);
    let [last, due] = [performance.now(), 1];
    const tick = () => {
      const [now, speed] = [performance.now(), SPEEDS[this.speed.valueAsNumber]];
      // A hidden tab gets no frames, and should not leap ahead when it returns.
      [last, due] = [now, due + (Math.min(now - last, 250) * speed) / 1000];
      if (due >= 1) this.move(this.moving(), (pane) => pane.step + Math.floor(due), speed <= 16);
      if (due >= 1) this.address.save(true);
      due %= 1;
      if (isOver()) this.play(false);
      else this.frame = requestAnimationFrame(tick);
    };
    tick();
  }

  repaint() {
    for (const pane of this.panes) {
      pane.overview.repaint();
      pane.branches.refit();
      pane.show(false);
    }
  }

  /** The fragment is each pane's address, with commas between.
   * @returns {Place} */
  place() {
    const options = {
      speed: this.speed.valueAsNumber,
      fold: this.fold.checked,
      together: this.together.checked,
      unfolded: this.panes.map((pane) => [...pane.layout.unfolded]),
    };
    return { fragment: this.panes.map((pane) => pane.tree.address(pane.step)).join(","), options };
  }

  /** Goes where the address says, and stays there. */
  restore() {
    const { fragment, options } = this.address.read();
    this.setPlaying(false);
    if (options?.unfolded) {
      [this.speed.valueAsNumber, this.fold.checked] = [options.speed, options.fold];
      this.together.checked = options.together;
      this.panes.forEach((pane, index) => (pane.layout.unfolded = new Set(options.unfolded[index])));
      this.applyOptions();
    }
    const addresses = addressesIn(fragment);
    this.panes.forEach((pane, index) => {
      const step = addresses[index] ? pane.tree.find(addresses[index]) : pane.firstStep;
      this.move([pane], () => step ?? pane.firstStep, false);
      if (step === undefined) pane.reportAddress(addresses[index]);
    });
  }
}

function main() {
  part(document, "#title", HTMLElement).textContent = document.title;
  if (HOST_FRAME) {
    part(document, "footer", HTMLElement).append(part(document, "#help", HTMLElement));
    part(document, "header", HTMLElement).hidden = true;
  }
  /** @type {Recorded[]} */
  const recordings = JSON.parse(part(document, "#recordings", HTMLElement).textContent ?? "[]");
  if (recordings.length > 0) new Player(recordings);
  else part(document, "#panes", HTMLElement).textContent = "No search was recorded.";
}
