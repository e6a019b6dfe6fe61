// Makes pages with the real command, and opens them in real Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

const TURNBACK = process.env.TURNBACK ?? "target/debug/turnback";
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const executablePath =
  process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync);
if (!executablePath) {
  assert(!process.env.CI, "chromium is not on the PATH");
  console.log("SKIPPED: the browser tests need chromium on the PATH, or its path in CHROMIUM");
}

const browser = executablePath && (await chromium.launch({ executablePath, args: QUIET }));
export const folder = mkdtempSync(join(tmpdir(), "turnback-"));
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** The command's standard output. */
export function turnback(args, status = 0) {
  const run = spawnSync(TURNBACK, args, { encoding: "utf8", maxBuffer: 1 << 28 });
  assert.equal(run.status, status, run.stderr ?? run.error?.message);
  return run.stdout;
}

let pages = 0;

/** The URL of a new page, such as that of `explore("queens", ["4"])`. */
export function explore(problem, args, status = 0) {
  const file = join(folder, `${pages++}.html`);
  turnback([problem, "explore", ...args, "-o", file], status);
  return pathToFileURL(file).href;
}

/** A test with a tab of its own. It fails too if the page logs an error or asks for anything but a file. */
export function browserTest(name, body, options = {}) {
  test(name, { skip: !browser }, async () => {
    const page = await browser.newPage({
      viewport: { width: 1440, height: 900 },
      reducedMotion: "reduce",
      ...options,
    });
    page.setDefaultTimeout(30_000);
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("request", (request) => request.url().startsWith("file:") || complaints.push(request.url()));
    await body(page);
    await page.close();
    assert.deepEqual(complaints, []);
  });
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const count = (page, selector) => page.locator(selector).count();
export const headline = async (page) => (await texts(page, ".headline")).join(" | ").trim();
export const fragment = (page) => page.evaluate(() => location.hash);

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
