import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PUZZLE, folder, turnback } from "../programs.mjs";
import {
  address,
  back,
  cells,
  click,
  eventually,
  named,
  pick,
  reload,
  shows,
  siteTest,
  type,
  valueOf,
  visit,
} from "./site.mjs";

const said = (...args) => turnback(args).trim();
const drop = (page, name, bytes) =>
  page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, bytes.toString("base64")],
  );

siteTest("a sudoku is solved, rated and hinted as by the command", async (page) => {
  await visit(page, "answer");
  await click(page, "Solve");
  await eventually(() => cells(page), said("sudoku", "solve", PUZZLE));
  await click(page, "Rate");
  await shows(page, ".verdict", said("sudoku", "rate", PUZZLE).replace(/ (\w+)/, ", $1:"));
  await click(page, "Hint");
  await click(page, "Next step");
  await reload(page);
  const second = JSON.parse(said("sudoku", "hint", PUZZLE, "--steps=2", "--format=json").split("\n")[1]);
  await shows(page, ".hint", second.text);
  assert.equal(await page.$eval(".placed", (cell) => cell.ariaLabel), second.placed.cell);

  await pick(page, "Typing in the grid gives", "mine");
  await type(page, "r1c3", "9");
  await click(page, "Hint");
  await shows(page, ".told .notice", /the 9 in r1c3 is wrong/);
});

siteTest("the grid takes keys, marks clashes, and writes the text", async (page) => {
  await visit(page, "answer", { sudoku: "" });
  await click(page, "r1c1");
  await page.keyboard.type("12.z1");
  await eventually(() => valueOf(page, "sudoku"), /\| 1 2 \. \| 1 \./);
  await eventually(
    () => page.$$eval("input.wrong", (all) => all.map((it) => it.ariaLabel)),
    ["r1c1", "r1c4"],
  );
  await reload(page);
  await eventually(() => cells(page), "12.1".padEnd(81, "."));
  await click(page, "Solve");
  await shows(page, ".verdict", "No solution");
  await shows(page, ".result .fault", /r1c1.*r1c4/);
});

siteTest("a variant is drawn and solved, and keeps its rules when a clue is typed", async (page) => {
  await visit(page, "answer");
  await pick(page, "Examples", "Killer cages");
  await shows(page, ".caption", /cage/i);
  const solution = said("sudoku", "solve", "web/examples/killer.txt");
  await type(page, "r1c1", solution[0]);
  await eventually(() => valueOf(page, "sudoku"), new RegExp(`R1C1_${solution[0]}`));
  await click(page, "Solve");
  await eventually(() => cells(page), solution);
  assert.match(await page.$eval(".rules", (it) => getComputedStyle(it).backgroundImage), /dasharray/);
});

siteTest("dropped files are read as the command reads them", async (page) => {
  await visit(page, "answer");
  await page.waitForSelector(named("r1c1"));
  for (const name of ["line_utf16.txt", "collection.opensudoku"]) {
    await drop(page, name, readFileSync(`tests/sudoku/layouts/${name}`));
    await eventually(() => address(page), new RegExp(name));
    await click(page, "Solve");
    await shows(page, ".told pre", said("sudoku", "solve", `tests/sudoku/layouts/${name}`));
  }
  await drop(page, "many.txt", Buffer.from(`\ufeff${`${PUZZLE}\n`.repeat(3000)}`, "utf16le"));
  await shows(page, ".unlinked", /^many.txt/);
  await reload(page);
  await click(page, "Check");
  await shows(page, ".result .notice", /3000 unique/);
  await drop(page, "photo.png", readFileSync("docs/explorer.png"));
  await shows(page, ".text .fault", /^error: photo.png: .*binary/);
  await back(page);
  await shows(page, ".unlinked", /^many.txt/);
});

siteTest("new puzzles become the command's own booklet", async (page) => {
  const title = "Κλαμπ <b>";
  await visit(page, "answer", { count: 3, level: "easy", title });
  for (const summary of ["Make new puzzles", "Print a booklet"]) await click(page, summary);
  await click(page, "Generate");
  await shows(page, ".caption", "The first of several.");
  const file = join(folder, "made.txt");
  writeFileSync(file, await valueOf(page, "sudoku"));
  assert.match(said("sudoku", "rate", file), /^(\S+ easy .*\n?){3}$/);

  await page.evaluate(() => {
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (blob) => void (window.saved = blob);
  });
  await click(page, "Download PDF");
  turnback(["sudoku", "print", file, "--title", title, "-o", `${file}.pdf`]);
  const saved = () => page.evaluate(async () => new Uint8Array(await window.saved.arrayBuffer()).join());
  await eventually(async () => (await saved()) === readFileSync(`${file}.pdf`).join(), true);
});

siteTest("the other problems answer as the command does", async (page) => {
  for (const [values, args] of [
    [{ problem: "queens", n: 6, do: "list" }, ["queens", "list", "6"]],
    [{ problem: "queens", n: 20, do: "solve" }, ["queens", "solve", "20"]],
    [{ problem: "parens", pairs: 60, do: "count" }, ["parens", "count", "60"]],
    [{ problem: "parens", kinds: "⟨⟩[]", do: "list" }, ["parens", "list", "3", "--kinds=⟨⟩[]"]],
    [{ problem: "cover", do: "list" }, ["cover", "list", "docs/cover.in/dinner.dlx"]],
  ]) {
    await visit(page, "answer", values);
    await shows(page, ".told pre", said(...args));
  }
  await visit(page, "answer", { problem: "queens", n: 4, answers: "1 3 0 2", do: "check" });
  await shows(page, ".told pre", /2 0 3 1/);
});

siteTest("a long count shows progress and stops, and the next one is right", async (page) => {
  await visit(page, "answer", { problem: "queens", n: 19, do: "count" });
  await shows(page, ".result .activity span", /^\d+%$/);
  await click(page, "Stop");
  await shows(page, ".result .notice", "Stopped before an answer.");
  await type(page, "Size", "13");
  await click(page, "Count");
  await shows(page, ".verdict", Number(said("queens", "count", "13")).toLocaleString("en"));
});
