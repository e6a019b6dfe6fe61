// The explorer as people handle it: its end, its address, fingers, small screens and odd keyboards.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  PUZZLE,
  browserTest,
  count,
  explore,
  folder,
  fragment,
  headline,
  press,
  texts,
  turnback,
} from "./harness.mjs";

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const box = (page, selector) => page.locator(selector).first().boundingBox();
const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
const isPlaying = async (page) => (await page.getAttribute("#play", "aria-pressed")) === "true";

async function swipe(page, [x, y], [across, down]) {
  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (let part = 1; part <= 12; part++)
    await touch("touchMove", { x: x + (across * part) / 12, y: y + (down * part) / 12 });
  await touch("touchEnd");
}

/** Whether all of each such element is on the screen, with nothing over its middle. */
const inSight = (page, selector) =>
  page.locator(selector).evaluateAll(
    (elements) =>
      elements.length > 0 &&
      elements.every((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && element.contains(hit);
      }),
  );

browserTest("the last step shows the solution, leads to several, or says why there is none", async (page) => {
  const solution = turnback(["sudoku", "solve", PUZZLE, "--format", "line"]).trim();
  for (const limit of [[], ["--limit", "1"]]) {
    await page.goto(explore("sudoku", [PUZZLE, ...limit]));
    await press(page, "End");
    assert.equal(await headline(page), "Done 1 solution");
    assert.equal((await texts(page, ".solved .glyph")).join(""), solution);
    assert.deepEqual(
      [await page.getAttribute(".story", "data-kind"), await count(page, ".notice")],
      ["solution", 0],
    );
  }
  await page.goto(`${explore("queens", ["6"])}#root:end`);
  await page.getByRole("button", { name: "★ 2" }).click();
  assert.equal(await fragment(page), "#2.5.1.4.0.3");

  await page.goto(`${explore("queens", ["3"])}#root:end`);
  assert.match((await texts(page, ".reason"))[0], /longest, of 2 choices, every choice is rejected/);
  await page.goto(`${explore("sudoku", [PUZZLE.replace("53.", "535")])}#root:end`);
  assert.match((await texts(page, ".reason"))[0], /r1c1.*r1c3/);
  assert.equal(await count(page, ".clashing"), 2);
});

browserTest("Back, a mangled link and a wrong one each show what they name", async (page) => {
  const url = explore("queens", ["8"]);
  await page.goto(url);
  await page.goto(`${url}#0.4.7.5`);
  await page.getByText("row 3, column 5").first().waitFor({ state: "attached" });
  await page.goBack();
  await page.locator(".verb", { hasText: "Start" }).waitFor();
  const cases = [
    ["0.4.7.5.", "Choose row 3, column 5", 0],
    ["0.4.7%3Aundo", "Undo row 2, column 7", 0],
    ["9.9", "Start", 1],
    ["0..x", "Start", 1],
  ];
  for (const [address, ...expected] of cases) {
    await page.goto("about:blank");
    await page.goto(`${url}#${address}`);
    assert.deepEqual([await headline(page), await count(page, ".notice.lost")], expected);
  }
  await press(page, "ArrowRight");
  assert.equal(await count(page, ".notice"), 0);
});

browserTest("the address follows play, and a pasted link ends it", async (page) => {
  await page.goto(explore("queens", ["8"]));
  await press(page, "]", "]", "]", "Space");
  await page.waitForURL(/#0\.\d\.\d/);
  assert(await isPlaying(page));
  await page.evaluate(() => (location.hash = "7.3"));
  await page.locator("#play[aria-pressed=false]").waitFor();
  assert.deepEqual([await headline(page), await fragment(page)], ["Choose row 1, column 3", "#7.3"]);
});

browserTest("a reload keeps the step, the theme and the folding", async (page) => {
  await page.goto(explore("queens", ["6"]));
  const look = async () => [
    await headline(page),
    await count(page, ".item"),
    await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor),
  ];
  for (const change of [() => page.locator(".fold path").last().click(), () => press(page, "t", "f", "n")]) {
    const before = await look();
    await change();
    const after = await look();
    assert.notDeepEqual(after, before);
    await page.reload();
    assert.deepEqual(await look(), after);
  }
});

browserTest(
  "a finger scrolls from the overview, drags only the tree, and taps",
  async (page) => {
    await page.goto(`${explore("sudoku", [PUZZLE])}#0.1`);
    const scrolled = () => page.locator(".views").evaluate((views) => views.scrollTop + scrollY);
    await page.locator(".map").scrollIntoViewIfNeeded();
    const [bottom, node] = [await scrolled(), await box(page, ".item.current")];
    await swipe(page, middle(await box(page, ".canvas")), [0, -40]);
    await swipe(page, middle(await box(page, ".canvas")), [0, 20]);
    assert.equal(await scrolled(), bottom);
    assert((await box(page, ".item.current")).y < node.y);

    await page.locator(".item.rejected", { hasText: "r1c4 = 3" }).locator(".halo").first().tap({ force: true });
    assert.match(await headline(page), /^Reject/);
    assert(await inSight(page, ".reason"));

    const step = await fragment(page);
    await swipe(page, middle(await box(page, ".map")), [4, 120]);
    assert((await scrolled()) < bottom);
    assert.equal(await fragment(page), step);
  },
  phone(390, 720),
);

for (const [width, height] of [
  [390, 720],
  [844, 390],
]) {
  browserTest(
    `at ${width}x${height} the story, the controls and both searches' totals are in sight`,
    async (page) => {
      await page.goto(`${explore("queens", ["8", "--strategy", "scan,flags"])}#0.1,0.2`);
      for (const part of [".tally div", ".transport button", "footer input", ".active .reason"])
        assert(await inSight(page, part), part);
      await page.getByRole("button", { name: "flags" }).tap();
      assert.deepEqual(await texts(page, ".active .label"), ["row 1, column 2"]);
      assert(await inSight(page, ".active .board"));
    },
    phone(width, height),
  );
}

browserTest(
  "on a projector, boards side by side are large",
  async (page) => {
    await page.goto(explore("sudoku", [PUZZLE, "--strategy", "first-empty,fewest"]));
    assert((await box(page, ".board .frame")).width > 340);
    await page.goto(explore("queens", ["8", "--strategy", "flags,scan"]));
    assert((await box(page, ".board .frame")).width > 180);
  },
  { viewport: { width: 1366, height: 650 } },
);

browserTest("keys reach the search from the slider, with AltGr, and after the help", async (page) => {
  await page.goto(explore("queens", ["4"]));
  await page.focus("#speed");
  await press(page, "PageDown", "Control+Alt+]");
  assert.deepEqual([await fragment(page), await page.inputValue("#speed")], ["#0", "2"]);
  await page.click("#help");
  await press(page, "Escape", "Space");
  assert.deepEqual([await count(page, "dialog[open]"), await isPlaying(page)], [0, true]);
});

browserTest("a click counts during play, a double click once, and the wheel keeps the tree", async (page) => {
  await page.goto(`${explore("queens", ["8"])}#0.2`);
  const corner = middle(await box(page, ".scene .target"));
  await press(page, "]", "]", "]", "Space");
  await page.mouse.click(...corner, { delay: 300 });
  assert.deepEqual([await fragment(page), await isPlaying(page)], ["#0", false]);

  await page.mouse.dblclick(...middle(await box(page, '.item:has(title:text-is("row 0, column 4")) .body')), {
    delay: 60,
  });
  assert.equal(await fragment(page), "#4");

  for (const turn of [
    [0, 5000],
    [5000, 0],
    [-9000, -9000],
  ])
    await page.mouse.wheel(...turn);
  assert(await inSight(page, ".item.current .body + text"));
});

browserTest("long labels differ in the tree, and leave room for the reason", async (page) => {
  const start =
    "Assign the second-year lecture on linear algebra, and its exercise class, to the hall ".repeat(4);
  const label = (_, row, column) => `"label":"${start}${column}, on day ${row}"`;
  const source = readFileSync(new URL(explore("queens", ["4"])), "utf8");
  const file = join(folder, "long.html");
  writeFileSync(
    file,
    source.replace('"kind":"queens"', '"kind":"text"').replace(/"label":"row (\d), column (\d)"/g, label),
  );
  await page.goto(`file://${file}#0.1`);
  const tags = (await texts(page, ".item > text")).slice(1, 5);
  assert.equal(new Set(tags).size, 4, tags.join());
  const [reason, story] = [await box(page, ".reason"), await box(page, ".story")];
  assert(reason.y + reason.height <= story.y + story.height);
});

browserTest("masks, partial trees and words are named for what they are", async (page) => {
  const board = join(folder, "masked.txt");
  writeFileSync(board, ". x . . .\n. . . . .\n. . Q . .\n. . . . .\n. . . . .\n");
  await page.goto(explore("queens", ["--board", board, "--strategy", "bits"]));
  assert.equal((await texts(page, ".flag.clue")).join(""), "11101");
  assert(
    (await box(page, ".zoom-in")).y >=
      (await box(page, ".canvas")).y + (await box(page, ".canvas")).height - 1,
  );

  await page.goto(explore("parens", ["3", "--limit", "2"]));
  await press(page, "n", "n");
  assert.equal(await headline(page), "Solution 2 (()())");
  assert.deepEqual(await texts(page, ".extent"), ["First part of the tree"]);
});
