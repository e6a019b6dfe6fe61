// A keyed search's page, made by the Python package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { browserTest, count, folder, headline, press, texts } from "./harness.mjs";

const STAIRS = `
import sys, turnback
class Climb:
    left = 100
    def choices(self): return [step for step in (1, 2) if step <= self.left]
    def choose(self, step): self.left -= step
    def undo(self, step): self.left += step
    def is_solution(self): return self.left == 0
turnback.Search(Climb(), key=lambda climb: climb.left).explore().save(sys.argv[1])`;

browserTest("a repeat is one node that stands for its solutions", async (page) => {
  const file = join(folder, "stairs.html");
  execFileSync("python3", ["-c", STAIRS, file]);
  await page.goto(`${pathToFileURL(file).href}#1`);
  assert.match(await headline(page), /^Repeat/);
  assert.match((await texts(page, ".reason"))[0], /met before, with 218,922,995,834,555,169,026 solutions/);
  assert((await count(page, "[data-entry] .repeat")) > 0);
  await press(page, "ArrowRight");
  assert.match(await headline(page), /^Undo/);
  await press(page, "End");
  assert.match(await headline(page), /573,147,844,013,817,084,101 solutions/);
});
