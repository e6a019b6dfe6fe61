// The debugger, in a worker that is ended after each program. The next one starts up meanwhile.

import { Activity } from "../controls.js";

/** @typedef {import("../workers/python.js").Answer} Answer */

/** As long as the command gives a program. */
const MOST_SECONDS = 30;

export class Python {
  /** @param {(names: string[]) => void} onExercises */
  constructor(onExercises) {
    this.onExercises = onExercises;
    this.activity = new Activity(() => this.finish?.({ error: "Stopped before an answer." }));
    /** @type {((answer?: Answer) => void) | undefined} */
    this.finish = undefined;
    // Only a worker made from a blob is bound by the page's policy, which keeps programs off other hosts.
    const script = `import ${JSON.stringify(new URL("python-worker.js", location.href))}`;
    this.script = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.next = this.start();
  }

  /** @returns {Promise<Worker | undefined>} */
  start() {
    const worker = new Worker(this.script, { type: "module" });
    return new Promise((resolve) => {
      worker.onerror = () => resolve(undefined);
      worker.onmessage = ({ data }) => {
        this.onExercises(data.exercises);
        resolve(worker);
      };
    });
  }

  /** Ends the present run, whose answer is then `undefined`. */
  cancel() {
    this.finish?.();
  }

  /** @type {(request: object) => Promise<Answer | undefined>} */
  diagnose(request) {
    this.cancel();
    this.activity.begin("Starting Python");
    return new Promise((resolve) => {
      let release = () => {};
      const finish = (/** @type {Answer | undefined} */ answer) => {
        this.finish = undefined;
        this.activity.end();
        release();
        resolve(answer);
      };
      this.finish = finish;
      void this.next.then((worker) => {
        if (this.finish !== finish) return;
        /** @type {Answer} The answer that holds if the program never comes back. */
        let last = { error: "Python ended without an answer." };
        const timer = setTimeout(() => finish(settled(last, "endless")), MOST_SECONDS * 1000);
        release = () => {
          clearTimeout(timer);
          if (worker) worker.onmessage = worker.onerror = null;
          worker?.terminate();
          this.next = this.start();
        };
        if (!worker) return finish({ error: "Python could not be loaded." });
        this.activity.begin("Running your program");
        worker.onmessage = ({ data }) => (data.isLast ? finish(data.answer) : (last = data.answer));
        worker.onerror = (event) => {
          event.preventDefault();
          finish(settled(last, "crash"));
        };
        worker.postMessage(request);
      });
    });
  }
}

/** @type {(last: Answer, kind: "endless" | "crash") => Answer} */
function settled(last, kind) {
  if (!last.running) return last;
  const what = kind === "endless" ? "gave no answer within the time limit" : "ended the Python process";
  return { finding: { kind, line: null, message: `Called on a small input, ${last.running} ${what}.` } };
}
