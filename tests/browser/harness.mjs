// Makes pages with the real command, and opens them in real Chromium.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PUZZLE, QUIET, findChromium, folder, turnback } from "./programs.mjs";

export { PUZZLE, folder, turnback };

const executablePath = findChromium();
const browser = executablePath && (await chromium.launch({ executablePath, args: QUIET }));
after(() => browser?.close());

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
