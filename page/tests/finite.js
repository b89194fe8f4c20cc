// Awari and Chinese checkers.

import assert from "node:assert/strict";
import { inChromium } from "./harness.js";

inChromium("Awari says who is to move, what is taken and how it ends, and its board stays as it lies", async (open) => {
  const tab = await open("?game=awari&position=0,0,0,0,0,1/1,0,0,0,0,1");
  assert.equal(await tab.text("nav a[aria-current]"), "Awari");
  assert.equal(await tab.verdict(), "South to move. From here South ends 3 stones ahead in 3 plies.");
  assert.equal(await tab.text("#move-0"), "F takes 2+3 in 3 plies");
  assert.match(await tab.text(".columns"), /A best line: F, F, A\./);
  await tab.click("#best");
  assert.match(await tab.verdict(), /^North to move\. .* South ends 1 stone ahead/);
  assert.match(await tab.text(".diagram"), /North {3}1( {3}0){5}\nSouth( {3}0){6}/);
  assert.equal(await tab.text("#last"), "South played F, and took 2 stones. In all, South has taken 2, and North 0.");
  await tab.picture("awari");
  await tab.click("#best", "#best");
  assert.equal(await tab.verdict(), "The game is over, as North has no move. South gains 1 stone by that.");
  assert.match(await tab.text("#last"), /South has taken 3, and North 0/);
});

inChromium("with no tables a game has a real position, which can be played", async (open, host) => {
  const site = await host([]);
  const awari = await open("?game=awari", { site });
  assert.match(await awari.text(".problem code"), /build awari --stones 12$/);
  assert.ok((await awari.count(".move")) > 1);

  const tab = await open("?game=chinese-checkers&position=4:B:d3:a2", { site });
  assert.equal(await tab.verdict(), "B to move.");
  await tab.click(`#move-${(await tab.texts(".move b")).indexOf("a2-a1")}`);
  assert.equal(await tab.verdict(), "The game is over, and B has won.");
});
