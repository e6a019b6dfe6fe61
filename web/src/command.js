// The `turnback` command, run in a worker. All that the site knows of searching, it learns here.

import { Activity } from "./controls.js";

/** @typedef {import("./workers/command.js").Call} Call */
/** @typedef {{status: number, out: Blob, notes: string, seconds?: number}} Result */

/** The exit statuses, and one for a run that the reader stopped. */
export const [DONE, NO, BAD, PARTIAL, STOPPED] = [0, 1, 2, 3, -1];

const MOST_NOTES = 20_000;

/** One of the site's files.
 * @param {string} name */
export async function load(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be loaded (${response.status})`);
  return response.arrayBuffer();
}

// Not every host gives the file the type that streaming needs.
const compiled = load("turnback.wasm").then((bytes) => WebAssembly.compile(bytes));

/** @type {Worker[]} */
const idle = [];
const newWorker = () => new Worker("command-worker.js", { type: "module" });
idle.push(newWorker());

/** Runs one call at a time: a new one takes the place of the last. */
export class Runner {
  constructor() {
    this.activity = new Activity(() => this.finish?.(STOPPED));
    /** @type {((status?: number) => void) | undefined} */
    this.finish = undefined;
  }

  isBusy = () => this.finish !== undefined;

  /** Ends the present run, whose result is then `undefined`. */
  cancel() {
    this.finish?.();
  }

  /** @type {(call: Call, onOutput?: (out: Blob) => void) => Promise<Result | undefined>} */
  run(call, onOutput) {
    this.cancel();
    this.activity.begin();
    const worker = idle.pop() ?? newWorker();
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const out = [];
    let [notes, isRunning] = ["", false];
    return new Promise((resolve, reject) => {
      /** @type {(status?: number, seconds?: number) => void} */
      const finish = (status, seconds) => {
        [worker.onmessage, this.finish] = [null, undefined];
        this.activity.end();
        // Nothing else reaches a busy worker.
        if (isRunning) worker.terminate();
        else idle.push(worker);
        resolve(
          status === undefined ? undefined : { status, out: new Blob(out), notes: notes.trim(), seconds },
        );
      };
      this.finish = finish;
      worker.onerror = () => reject(new Error("the worker could not be loaded"));
      worker.onmessage = (/** @type {MessageEvent<import("./workers/command.js").Message>} */ { data }) => {
        if ("progress" in data) this.activity.report(data.progress);
        else if ("notes" in data) notes = shortened(notes + data.notes);
        else if ("out" in data) {
          out.push(data.out);
          onOutput?.(new Blob(out));
        } else {
          isRunning = false;
          finish(data.status, data.seconds);
        }
      };
      compiled.then((module) => {
        if (this.finish !== finish) return;
        isRunning = true;
        worker.postMessage({ module, call });
      }, reject);
    });
  }
}

/** @type {(notes: string) => string} */
const shortened = (notes) => (notes.length > MOST_NOTES ? `${notes.slice(0, MOST_NOTES)}…` : notes);

/** The objects of JSON output, less a last line that was cut short.
 * @type {(out: Blob) => Promise<any[]>} */
export const objectsIn = async (out) =>
  (await out.text())
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** The call as one would type it.
 * @type {(call: Call) => string} */
export const commandLine = ({ args }) =>
  [
    "turnback",
    ...args.map((arg) => (/^[\w.,=/-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`)),
  ].join(" ");
