// The programs that the browser tests run: the command, and the browsers.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

export const PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

const TURNBACK = process.env.TURNBACK ?? "target/debug/turnback";
export const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

export const folder = mkdtempSync(join(tmpdir(), "turnback-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** The command's standard output. */
export function turnback(args, status = 0) {
  const run = spawnSync(TURNBACK, args, { encoding: "utf8", maxBuffer: 1 << 28 });
  assert.equal(run.status, status, run.stderr ?? run.error?.message);
  return run.stdout;
}

/** The path of a browser that goes by these names, unless the variable gives it. */
function find(variable, names) {
  const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const path = process.env[variable] ?? names.flatMap(onPath).find(existsSync);
  if (path) return path;
  assert(!process.env.CI, `${names[0]} is not on the PATH`);
  console.log(`SKIPPED: some browser tests need ${names[0]} on the PATH, or its path in ${variable}`);
}

export const findChromium = () => find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
export const findFirefox = () => find("FIREFOX", ["firefox", "firefox-esr"]);
