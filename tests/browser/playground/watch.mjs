import assert from "node:assert/strict";
import { turnback } from "../programs.mjs";
import {
  SITE,
  address,
  back,
  click,
  eventually,
  explorerShows,
  pick,
  reload,
  served,
  shows,
  siteTest,
  type,
  valueOf,
  visit,
} from "./site.mjs";

/** The data of a page that the command writes. */
const recordings = (...args) => turnback(args).match(/id="recordings">(.*?)<\/script>/s)[1];

siteTest("the first screen shows a search, whose step survives a reload and Back", async (page) => {
  await page.goto(SITE);
  await explorerShows(page, "#recordings", recordings("queens", "explore", "4"));
  assert(![...served].some((name) => name.startsWith("python")));
  await page.keyboard.press("ArrowRight");
  await eventually(() => address(page), /[?&]at=0&/);
  await reload(page);
  await explorerShows(page, ".headline", "Choose row 0, column 0");

  await pick(page, "Problem", "parens");
  await pick(page, "Beside", "unpruned");
  await explorerShows(
    page,
    "#recordings",
    recordings("parens", "explore", "3", "--strategy=counters,unpruned"),
  );
  await back(page);
  await explorerShows(page, "#recordings", recordings("parens", "explore", "3"));
  await back(page);
  await explorerShows(page, ".headline", "Choose row 0, column 0");
});

siteTest("the tour's stops show what they tell", async (page) => {
  await page.goto(SITE);
  await click(page, "Take the tour");
  for (const headline of [
    /^Reject/,
    /^Choose/,
    /^Dead end/,
    /^Undo/,
    /^Done.*\| Done/,
    /^Reject.*\| Reject/,
  ]) {
    await explorerShows(page, ".headline", headline);
    await page.locator(".tour .primary").click();
  }
  await shows(page, ".tour h2", "New to backtracking?");
});

siteTest("the chart has the figures of compare", async (page) => {
  await page.goto(SITE);
  const rows = turnback(["queens", "compare", "6", "--format=json"]).trim().split("\n").map(JSON.parse);
  const labels = (measure) =>
    rows.map((row) => `${row.strategy}, n = 6: ${Number(row[measure]).toLocaleString("en")}`);
  const points = () =>
    page.$$eval(".plots title", (all) =>
      all.map((it) => it.textContent).filter((it) => it.includes("n = 6:")),
    );
  await eventually(async () => (await points()).slice(0, 8), [...labels("nodes"), ...labels("lookups")]);
});

siteTest("clicks and keys place queens and block squares", async (page) => {
  await visit(page, "watch", { n: 5 });
  await click(page, "row 0, column 1: empty");
  for (const key of ["ArrowDown", "Enter", "Enter"]) await page.keyboard.press(key);
  await eventually(() => valueOf(page, "board"), ".Q...\n.x...\n.....\n.....\n.....");
  await reload(page);
  await shows(page, ".chess", "♛✕");
  await explorerShows(page, "title", /5/);
});

siteTest("bad input gets the command's message, as text, and is kept", async (page) => {
  const text = "a b\n<img/src=x>";
  await visit(page, "watch", { problem: "cover" });
  await type(page, "Items, then one option a line (Knuth's DLX format)", text);
  await shows(page, ".given .fault", /^error: problem.dlx: line 2: .*<img\/src=x>/);
  await reload(page);
  await eventually(() => valueOf(page, "cover"), text);
  await visit(page, "watch", { strategy: "quick" });
  await shows(page, ".given .fault", /invalid value 'quick'/);
});

siteTest(
  "on a phone no page is wider than the screen, and the theme reaches the explorer",
  async (page) => {
    await page.goto(SITE);
    await explorerShows(page, ".headline", "Start");
    assert((await page.$eval("iframe", (frame) => frame.getBoundingClientRect().y)) < 200);
    await page.tap("#theme");
    await eventually(
      () => page.frames()[1].evaluate(() => document.documentElement.style.colorScheme),
      "dark",
    );
    for (const name of ["watch", "answer", "debug"]) {
      await page.tap(`#${name}-link`);
      await page.waitForSelector(`.${name}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  },
  { only: ["Chromium"], width: 360, height: 720, hasTouch: true },
);
