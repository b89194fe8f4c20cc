// The view of the tables.

import assert from "node:assert/strict";
import { inBoth, inChromium } from "./harness.js";

const TABLES = "?view=tables";

inBoth("the tables link to their longest wins", async (open) => {
  const tab = await open(TABLES);
  assert.deepEqual(await tab.texts(".game h2"), ["Bridge", "Checkers", "International", "Russian", "Awari"]);
  assert.equal(await tab.count("#checkers-3 > .line"), 12);
  assert.equal(await tab.count("#awari > .line"), 5);
  assert.equal(await tab.count(".part, .problem"), 0);
  const longest = await open(await tab.page.$eval("#checkers-4 summary a", (link) => link.href));
  assert.match(await longest.verdict(), /wins in 109 plies/);
});

inChromium("a later build is noticed, a part-built size is marked, and a failure or a refresh loses nothing", async (open, host) => {
  const site = await host([]);
  const tab = await open(TABLES, { site });
  site.run("build checkers --only 0m2k-0m1k --metric dtw");
  await tab.shows("#checkers-3");
  assert.match(await tab.text("#checkers-3 summary .facts"), /^part-built.*longest win so far/);

  await tab.page.focus("#checkers-3 summary");
  await tab.press("Enter");
  await tab.hold("tables", { fail: true });
  await tab.shows(".retry");
  assert.equal(await tab.count("#checkers-3"), 1);
  site.run("build checkers --pieces 3 --metric dtw");
  await tab.release();
  await tab.until(() => !document.querySelector(".retry, .part"));
  assert.equal(await tab.page.evaluate(() => document.activeElement.matches("#checkers-3[open] > summary")), true);
}, { only: "server" });

inChromium("with no tables there is a build for each kind of game, and values lead on to distances", async (open, host) => {
  const builds = await (await open(TABLES, { site: await host([]) })).texts("#no-tables li code");
  assert.deepEqual(builds.map((build) => build.split(" ")[2]), ["bridge", "checkers", "international", "awari", "chinese-checkers"]);
  assert.equal(await (await open(TABLES)).text("#russian .note code"), "setrograde build russian --pieces 2 --metric dtw");
});

inChromium("a damaged file hides no other game, and its path keeps its case", async (open, host) => {
  const site = await host(["bridge --tricks 2", "checkers --pieces 2", "italian --pieces 3"]);
  for (const file of ["bridge/sets-2-notrump", "italian/wdl-0m2k-0m1k"]) site.replace(`${file}.0000.sgt`, () => "nonsense");
  const tab = await open(TABLES, { site });
  assert.match(await tab.text("#bridge .problem"), /(^| )bridge\/sets-2-notrump/);
  assert.equal(await tab.count("#checkers-2 summary .bar"), 1);
  assert.match(await tab.text("#checkers .note"), /^The tables are built for up to 2 pieces/);
  assert.match(await tab.text("#italian .note"), /^Some positions have no answer/);
  assert.ok(!(await tab.text("main")).includes("`"));
});
