// Runs the `turnback` command, built for WASI, on files held in memory.

import { Fd, File, OpenFile, PreopenDirectory, WASI, wasi } from "@bjorn3/browser_wasi_shim";
import { asUtf8 } from "../encoding.js";

/** @typedef {{args: string[], files?: Record<string, string | Blob | ArrayBuffer>}} Call */
/** @typedef {{out: Uint8Array<ArrayBuffer>} | {notes: string} | {progress: number} | {status: number, seconds?: number}} Message */

const MOST_OUTPUT = 256 << 20;
const BAD = 2;

/** @type {(message: Message) => void} */
const send = (message) => postMessage(message);

/** An output stream that is no terminal. */
class Pipe extends Fd {
  /** @param {(bytes: Uint8Array) => void} take */
  constructor(take) {
    super();
    this.take = take;
    this.written = 0;
  }

  /** @param {Uint8Array} bytes */
  fd_write(bytes) {
    this.written += bytes.length;
    if (this.written > MOST_OUTPUT) throw new Error(`the output is past ${MOST_OUTPUT >> 20} MB`);
    this.take(bytes);
    return { ret: wasi.ERRNO_SUCCESS, nwritten: bytes.length };
  }
}

/** @type {(module: WebAssembly.Module, call: Call) => Promise<number>} */
async function run(module, { args, files = {} }) {
  const folder = new Map();
  for (const [name, content] of Object.entries(files)) {
    folder.set(name, new File(asUtf8(new Uint8Array(await new Blob([content]).arrayBuffer()))));
  }
  const decoder = new TextDecoder();
  const streams = [
    new OpenFile(new File([])),
    new Pipe((bytes) => send({ out: bytes.slice() })),
    new Pipe((bytes) => send({ notes: decoder.decode(bytes, { stream: true }) })),
    new PreopenDirectory(".", folder),
  ];
  const system = new WASI(["turnback", ...args], [], streams, { debug: false });
  /** The shim counts the arguments' characters, where their bytes are meant.
   * @type {(count: number, size: number) => number} */
  const args_sizes_get = (count, size) => {
    const memory = new DataView(system.inst.exports.memory.buffer);
    memory.setUint32(count, system.args.length, true);
    memory.setUint32(size, new TextEncoder().encode(system.args.join(" ")).length + 1, true);
    return wasi.ERRNO_SUCCESS;
  };
  const instance = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: { ...system.wasiImport, args_sizes_get },
    playground: { progress: (/** @type {number} */ progress) => send({ progress }) },
  });
  return system.start(/** @type {any} */ (instance));
}

onmessage = async ({ data: { module, call } }) => {
  try {
    const started = performance.now();
    send({ status: await run(module, call), seconds: (performance.now() - started) / 1000 });
  } catch (error) {
    send({
      notes: `error: this is more than the browser can do (${error}); the command itself may manage\n`,
    });
    send({ status: BAD });
  }
};
