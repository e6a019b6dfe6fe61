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

const NEARLY_SOLVED = "12343412214343..";

browserTest("stepping tells the same story as trace, for every strategy", async (page) => {
  const board = join(folder, "board.txt");
  writeFileSync(board, ". x . . .\n. . . . .\n. . Q . .\n. . . . .\nx . . . .\n");
  const cover = join(folder, "cover.dlx");
  writeFileSync(cover, "a 1:2|b <c> | x\na b x:red\nb <c> x:blue\n<c> x:red\nb\na x\nx\n");
  const searches = [
    ["cover", [cover], ["first-item", "fewest"]],
    ["queens", ["4"], ["flags", "scan", "bits"]],
    ["queens", ["--board", board], ["flags", "bits"]],
    ["queens", ["2"], ["unpruned"]],
    ["queens", ["0"], ["flags"]],
    ["sudoku", ["1...3.1....3.3.."], ["first-empty", "fewest"]],
    ["sudoku", [NEARLY_SOLVED], ["unpruned"]],
    ["parens", ["2", "--kinds", "()[]", "--max-depth", "1"], ["counters"]],
    ["parens", ["2"], ["unpruned"]],
  ];
  for (const [problem, input, strategies] of searches) {
    for (const args of strategies.map((strategy) => [...input, "--strategy", strategy])) {
      const events = turnback([problem, "trace", ...args, "--format", "json"])
        .trim()
        .split("\n")
        .map(JSON.parse);
      // The page tells a solution in the step that reaches it.
      const expected = events.flatMap(({ event, label = "", reason }, index) => {
        const kind = events[index + 1]?.event === "solution" ? "solution" : event;
        const words = kind === "solution" && problem === "parens" ? events[index + 1].label : label;
        return ["solution", "end"].includes(event) ? [] : [[kind, words, event === "reject" ? reason : ""]];
      });
      await page.goto(explore(problem, args));
      const told = await page.evaluate((steps) => {
        const text = (selector) => document.querySelector(selector).textContent;
        return Array.from({ length: steps }, () => {
          document.querySelector("#forward").click();
          const { kind } = document.querySelector(".story").dataset;
          return [kind, text(".label"), kind === "reject" ? text(".reason") : ""];
        });
      }, expected.length);
      assert.deepEqual(told, expected, args.join(" "));
      await press(page, "ArrowRight");
      assert.match(await headline(page), /^Done/);
    }
  }
});

browserTest("the keys move through the search, and the fragment follows", async (page) => {
  await page.goto(explore("queens", ["4"]));
  const moves = [
    ["n", "#1.3.0.2"],
    ["n", "#2.0.3.1"],
    ["p", "#1.3.0.2"],
    ["ArrowRight", "#1.3.0.2:undo"],
    ["ArrowUp", "#1.3.0"],
    ["Shift+ArrowRight", "#1.3.1"],
    ["ArrowLeft", "#1.3.0:undo"],
    ["End", "#root:end"],
    ["Home", "#root"],
    ["ArrowDown", "#0"],
  ];
  for (const [key, expected] of moves) {
    await press(page, key);
    assert.equal(await fragment(page), expected, key);
  }
  await press(page, ...Array(8).fill("]"), "Space");
  await page.getByText("Done").waitFor();
  assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
});

browserTest("a fragment opens its node, at first and later", async (page) => {
  const url = explore("queens", ["4"]);
  const cases = { "0.2:dead-end": "Dead end", 3.1: "Choose row 1, column 1" };
  for (const [address, expected] of Object.entries(cases)) {
    await page.goto("about:blank");
    await page.goto(`${url}#${address}`);
    assert.equal(await headline(page), expected);
  }
  await page.evaluate(() => (location.hash = "1.3.0.2"));
  await page.getByText("Solution 1").waitFor();
});

browserTest("the board and the tree are linked, and the flags follow the queens", async (page) => {
  await page.goto(`${explore("queens", ["4"])}#0`);
  await page.locator(".item", { hasText: "row 1, column 1: on the diagonal" }).first().click();
  assert.equal(await headline(page), "Reject row 1, column 1");
  assert.equal(await count(page, ".queen.blamed"), 1);
  assert.equal(await count(page, ".tie"), 3);

  await page.locator('.scene .target[x="80"][y="40"]').click();
  assert.equal(await fragment(page), "#0.2");
  const set = (family) => texts(page, `.flag.set.${family}`);
  assert.deepEqual(
    [await set("first"), await set("second"), await set("third")],
    [
      ["0", "2"],
      ["0", "3"],
      ["2", "3"],
    ],
  );
  // Of the eight squares in the last two rows, only (3, 1) is safe.
  assert.equal((await page.getAttribute(".attacked", "d")).match(/M/g).length, 7);
});

browserTest("a sudoku shows the digits left, and the digit that forbids", async (page) => {
  await page.goto(explore("sudoku", [PUZZLE]));
  assert.deepEqual((await texts(page, ".pencil")).slice(0, 2), ["124", "26"]);
  await press(page, "ArrowDown", "Shift+ArrowRight");
  assert.equal((await texts(page, ".pencil")).filter(Boolean)[0], "6");
  await press(page, "Shift+ArrowRight");
  assert.deepEqual(await texts(page, ".reason"), ["3 is already in this row, at r1c2"]);
  assert.deepEqual(
    [await page.getAttribute(".blamed", "cx"), await page.getAttribute(".blamed", "cy")],
    ["60", "20"],
  );
});

browserTest("failed subtrees fold and unfold, and the overview leads anywhere", async (page) => {
  await page.goto(explore("queens", ["6"]));
  assert.deepEqual(await texts(page, ".levels .nodes"), ["1", "6", "20", "36", "46", "40", "4"]);
  const nodes = () => count(page, ".item:not(.rejected)");
  const folded = await nodes();
  await page.locator(".fold path").first().click();
  assert.equal(await nodes(), folded + 4);
  await press(page, "f");
  assert.equal(await nodes(), 153);
  await press(page, "f");
  assert.equal(await nodes(), folded);

  const { width, height } = await page.locator(".map").boundingBox();
  await page.locator(".map").click({ position: { x: width - 5, y: height * 0.19 } });
  assert.equal(await fragment(page), "#5");
});

browserTest("dragging a deep tree brings other levels into view, and picks nothing", async (page) => {
  await page.goto(explore("sudoku", [PUZZLE]));
  assert(!(await texts(page, ".gutter text")).includes("r3c7"));
  const { x, y, width, height } = await page.locator(".canvas").boundingBox();
  await page.mouse.move(x + width / 2, y + height - 10);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 10, { steps: 3 });
  await page.mouse.up();
  assert((await texts(page, ".gutter text")).includes("r3c7"));
  assert.equal(await headline(page), "Start");
});

browserTest("two strategies move together, or apart", async (page) => {
  await page.goto(explore("queens", ["4", "--strategy", "unpruned,bits"]));
  await press(page, "n");
  assert.equal(await fragment(page), "#1.3.0.2,1.0.0.0");
  const [left, right] = await Promise.all(
    [0, 1].map((pane) => page.locator(".pane").nth(pane).boundingBox()),
  );
  assert(left.x + left.width <= right.x && left.y === right.y);
  await page.uncheck("#together");
  await press(page, "Home");
  assert.equal(await fragment(page), "#root,1.0.0.0");
});

browserTest("past the cap the page says so, and a step draws only a small part", async (page) => {
  await page.goto(explore("queens", ["12", "--strategy", "bits"], 3));
  assert.match((await texts(page, ".notice"))[0], /cap of 250,000 nodes/);
  for (const key of ["n", "f", "End", "ArrowLeft"]) {
    await press(page, key);
    assert((await count(page, ".item")) < 1300);
  }
  assert.equal((await texts(page, ".tally dd"))[0], "250,000 / 250,000+");
});

browserTest("markup in labels, views and the title stays text", async (page) => {
  // So many pairs have no picture, and get what a programmer's own problem does.
  await page.goto(explore("parens", ["40", "--kinds", '</script>&!-"b', "--limit", "1"]));
  await press(page, "n");
  assert.deepEqual(await texts(page, "h1"), ['40 pairs of </script>&!-"b']);
  assert.deepEqual(await texts(page, ".view"), ["<".repeat(40) + "/".repeat(40)]);
  assert.equal((await texts(page, ".crumbs li")).at(-1), "'/' at position 80");
});

browserTest("it works inside a notebook's sandboxed frame", async (page) => {
  await page.setContent('<iframe sandbox="allow-scripts" width="900" height="760"></iframe>');
  const source = readFileSync(new URL(explore("parens", ["3"])), "utf8");
  await page.locator("iframe").evaluate((frame, html) => (frame.srcdoc = html), source);
  const frame = page.frameLocator("iframe");
  await frame.locator("#next-solution").click();
  assert.equal((await texts(frame, ".scene .glyph")).join(""), "((()))");
});

browserTest(
  "a dark phone needs no sideways scrolling, and can turn light",
  async (page) => {
    await page.goto(explore("sudoku", [PUZZLE, "--strategy", "first-empty,fewest"]));
    await page.tap("#next-solution");
    assert.match(await headline(page), /^Solution 1 .* \| Solution 1/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const red = () =>
      page.evaluate(() => parseInt(getComputedStyle(document.documentElement).backgroundColor.slice(4)));
    assert((await red()) < 64);
    await page.tap("#theme");
    assert((await red()) > 192);
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark", hasTouch: true },
);
