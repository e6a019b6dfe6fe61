// Serves the built playground as the plainest host would, under a path, and opens it in Chromium and Firefox.
// Puppeteer drives them, since Playwright needs a Firefox of its own.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import { QUIET, findChromium, findFirefox } from "../programs.mjs";

const PATIENCE_SECONDS = 45;
const FOLDER = "/some/path/";
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
};

/** The files that the present test has asked for. */
export const served = new Set();
const missing = [];
/** Leaving a page cancels its downloads, which it reports as errors. */
const reloading = new Set();

const server = createServer(async ({ url }, response) => {
  const name = url.startsWith(FOLDER) ? url.slice(FOLDER.length) || "index.html" : "";
  const bytes = await readFile(`web/dist/${name}`).catch(() => void missing.push(url));
  served.add(name);
  const type =
    name.startsWith("python/") && name.endsWith(".wasm") ? "application/wasm" : TYPES[extname(name)];
  response.writeHead(bytes ? 200 : 404, { "Content-Type": type ?? "application/octet-stream" }).end(bytes);
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const SITE = `http://127.0.0.1:${server.address().port}${FOLDER}`;

const start = (executablePath, options) => executablePath && launch({ executablePath, ...options });
const [Chromium, Firefox] = await Promise.all([
  start(findChromium(), { args: process.getuid?.() === 0 ? [...QUIET, "--no-sandbox"] : QUIET }),
  start(findFirefox(), { browser: "firefox" }),
]);
const browsers = { Chromium, Firefox };
after(async () => {
  await Promise.all([Chromium?.close(), Firefox?.close()]);
  server.close();
  server.closeAllConnections();
});

/** A test in each browser. It fails too if the page throws, or asks for anything but the site's files. */
export function siteTest(name, body, { only = Object.keys(browsers), ...viewport } = {}) {
  for (const kind of only) {
    test(`${name} (${kind})`, { skip: !browsers[kind] }, async (context) => {
      const page = await browsers[kind].newPage();
      await page.setViewport({ width: 1366, height: 768, ...viewport });
      context.after(() => page.close());
      page.setDefaultTimeout(1000 * PATIENCE_SECONDS);
      const complaints = [];
      page.on("pageerror", (error) => reloading.has(page) || complaints.push(error.message));
      page.on(
        "request",
        (it) =>
          /^(blob|data|about):/.test(it.url()) || it.url().startsWith(SITE) || complaints.push(it.url()),
      );
      served.clear();
      missing.length = 0;
      await body(page);
      assert.deepEqual([...complaints, ...missing], []);
    });
  }
}

/** Opens an address; within the site, as if it were pasted. */
export async function visit(page, name, values = {}) {
  const url = `${SITE}#${name}?${new URLSearchParams(values)}`;
  await (page.url().startsWith(SITE) ? page.evaluate((url) => location.assign(url), url) : page.goto(url));
}

/** From inside, since Firefox's driver takes the end of a frame that was still loading for a failed reload. */
export async function reload(page) {
  reloading.add(page);
  await page.evaluate(() => {
    window.isOld = true;
    setTimeout(() => location.reload());
  });
  await eventually(() => page.evaluate(() => window.isOld ?? document.readyState), "complete");
  reloading.delete(page);
}

export const back = (page) => page.evaluate(() => history.back());
export const address = (page) => page.evaluate(() => location.hash);

/** The selector of the control with this label or these words. */
export const named = (name) =>
  `::-p-xpath(//label[span="${name}"]/*[2] | //*[@aria-label="${name}"] | //button[.="${name}"] | //summary[.="${name}"])`;
export const click = (page, name) => page.locator(named(name)).click();
export const pick = async (page, name, value) => (await page.waitForSelector(named(name))).select(value);
export const valueOf = (page, key) => page.$eval(`[name=${key}]`, (field) => field.value);

/** Types over what a control holds. */
export async function type(page, name, text) {
  await click(page, name);
  await withControl(page, "a");
  await page.keyboard.type(text);
}

export async function withControl(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

/** Waits until `read` gives what is expected: this value, or a text that matches this pattern. */
export async function eventually(read, expected) {
  const deadline = Date.now() + 1000 * PATIENCE_SECONDS;
  for (;;) {
    try {
      const value = await read();
      return expected instanceof RegExp ? assert.match(value, expected) : assert.deepEqual(value, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
  }
}

/** Waits for the text of all that is on show for a selector. */
export function shows(page, selector, expected) {
  const texts = (all) => all.filter((it) => it.checkVisibility()).map((it) => it.textContent.trim());
  return eventually(async () => (await page.$$eval(selector, texts)).join(" | "), expected);
}

/** The same inside the explorer's frame. */
export const explorerShows = (page, selector, expected) =>
  eventually(
    () =>
      page.evaluate((selector) => {
        const frame = document.querySelector(".explorer:not([inert]) iframe").contentDocument;
        return [...frame.querySelectorAll(selector)].map((it) => it.textContent.trim()).join(" | ");
      }, selector),
    expected,
  );

/** The sudoku on show, as one line. */
export const cells = (page) =>
  page.$$eval(".sheet input", (inputs) => inputs.map((input) => input.value || ".").join(""));
