import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { click, explorerShows, reload, served, shows, siteTest, visit, withControl } from "./site.mjs";

/** What the debugger finds on this computer's Python. Its package is faked, to do without the native module. */
function finding(file) {
  const script = `
import json, sys, types
sys.modules["turnback"] = package = types.ModuleType("turnback")
package.__path__ = ["python/turnback"]
from turnback.debug.answer import answer
print(json.dumps(answer(sys.stdin.read(), "mine.py")["finding"]))`;
  return JSON.parse(execFileSync("python3", ["-B", "-c", script], { input: readFileSync(file) }));
}

/** It hangs where no count of lines can catch it. */
const SPINS = `import itertools
def queens(n, row=0):
    return sum(itertools.repeat(0)) + queens(n, row + 1)
`;

siteTest("a mistake is marked, shown in the call tree, and repaired", async (page) => {
  const { kind, line, message } = finding("web/examples/queens.py");
  await visit(page, "debug");
  await click(page, "Find the mistake");
  await shows(page, ".finding .verdict", `${kind}, line ${line}`);
  await reload(page);
  await shows(page, ".finding p", message);
  await shows(page, ".faulty", readFileSync("web/examples/queens.py", "utf8").split("\n")[line - 1].trim());
  await explorerShows(page, ".verb", "Goes wrong");
  await click(page, "Apply this repair");
  await shows(page, ".finding .verdict", "correct");
  assert(served.has("python/pyodide.asm.wasm"));
});

siteTest(
  "code in a link waits to be asked, and endless code can be stopped",
  async (page) => {
    await visit(page, "debug", { code: SPINS, exercise: "queens" });
    // The list is filled once Python is ready.
    await page.waitForSelector("option[value=sudoku]");
    await shows(page, ".cm-content", /itertools/);
    await shows(page, ".result", /Nothing runs until you ask/);
    await shows(page, ".activity", "");
    await click(page, "Find the mistake");
    await shows(page, ".activity span", "Running your program");
    await click(page, "Stop");
    await shows(page, ".finding", "Stopped before an answer.");

    await page.locator(".cm-content").click();
    await withControl(page, "a");
    await page.keyboard.type("def queens(n):\nwhile True:\npass");
    await withControl(page, "Enter");
    await shows(page, ".finding .verdict", /^endless/);
  },
  { only: ["Chromium"] },
);
