// Runs the debugger on Pyodide, for one program: that may leave the interpreter in any state.

/**
 * @typedef {{kind: string, line: number | null, message: string}} Finding
 * @typedef {{error?: string, running?: string, finding?: Finding, fix?: string, recording?: {message?: string}}} Answer
 * @typedef {{exercises: string[]} | {answer: Answer, isLast: boolean}} Message
 */

const GLUE = `
import json
from turnback.debug.answer import answer
from turnback.debug.exercises import NAMES

def diagnose(request, send):
    def tell(message, is_last=False):
        send(json.dumps({"answer": message, "isLast": is_last}))
    tell(answer(**json.loads(request), wants_recording=True, tell=tell), True)

json.dumps({"exercises": list(NAMES)})
`;

/** @type {(json: string) => void} */
const send = (json) => postMessage(JSON.parse(json));

async function start() {
  const indexURL = new URL("python/", import.meta.url).href;
  /** @type {[typeof import("pyodide"), Record<string, string>]} */
  const [{ loadPyodide }, files] = await Promise.all([
    import(`${indexURL}pyodide.mjs`),
    fetch(`${indexURL}debugger.json`).then((response) => response.json()),
  ]);
  const ignore = () => {};
  // Sets of strings keep their order from run to run.
  const env = { PYTHONHASHSEED: "0", PYTHONPATH: "/debugger" };
  const python = await loadPyodide({ indexURL, env, stdout: ignore, stderr: ignore });
  for (const [path, text] of Object.entries(files)) {
    python.FS.mkdirTree(`/debugger/${path.replace(/\/[^/]*$/, "")}`);
    python.FS.writeFile(`/debugger/${path}`, text);
  }
  python.runPython("import importlib; importlib.invalidate_caches()");
  send(python.runPython(GLUE));
  const diagnose = python.globals.get("diagnose");
  onmessage = ({ data }) => diagnose(JSON.stringify(data), send);
}

start().catch(reportError);

export {};
