// What the reader has just asked for is on the screen, with no scrolling.

import assert from "node:assert/strict";
import { WHOLE_DEAL } from "./bridge.js";
import { inChromium } from "./harness.js";
import { PDN } from "./records.js";

const viewport = { width: 390, height: 720 };
/** The way to the answers makes no difference to the layout. */
const ONCE = { only: "server" };

inChromium("a mistake is told on a phone, even if it is the opening lead", async (open) => {
  const tab = await open("?game=bridge", { viewport });
  await tab.openFile("lead.pbn", '[Deal "N:A.2.. 32... 54... .A3.."]\n[Declarer "W"]\n[Contract "1NT"]\n[Play "N"]\nH2 S2 S4 HA\n');
  await tab.click("#next-mistake");
  assert.equal(await tab.text("#due"), "Trick 1: North's ♥2 cost 1 trick. Right: ♠A");
  assert.ok(await tab.sees("#due"));
  await tab.picture("mistake-phone");
  assert.equal(await tab.count("#next-mistake[aria-disabled]"), 1);
}, ONCE);

inChromium("the score sheet follows the move", async (open) => {
  const tab = await open("?game=checkers", { viewport });
  await tab.openFile("long.pdn", `[FEN "W:WK18:BK1"]\n${"18-22 1-5 22-18 5-1 ".repeat(19)} *`);
  await tab.page.$eval("#step-74", (step) => step.click());
  await tab.click("#next");
  await tab.page.$eval("#recorded", (sheet) => sheet.scrollIntoView());
  assert.ok((await tab.page.$eval("#recorded", (sheet) => sheet.scrollTop)) > 0);
  assert.ok(await tab.sees("#step-75[aria-current]"));
}, ONCE);

inChromium("the focused card is on the screen, and its score can be read", async (open) => {
  const tab = await open(`?game=bridge&deal=${WHOLE_DEAL}&strain=NT&leader=W`, { viewport });
  await tab.click("#more summary");
  await tab.page.focus("#vulnerable");
  await tab.press("Tab");
  for (let card = 0; card < 5; card++) {
    assert.ok(await tab.sees(".card:focus"), `card ${card}`);
    assert.ok((await tab.page.$eval(".score", (score) => parseFloat(getComputedStyle(score).fontSize))) >= 12);
    await tab.press("Enter");
  }
}, ONCE);

inChromium("the routes of a capture are in view beside the choice of them", async (open) => {
  const tab = await open("?game=checkers&fen=W:W22:B9,10,17,18", { viewport });
  await tab.click("#square-22", "#square-6");
  await tab.picture("routes-phone");
  for (const selector of ["#square-6", "#square-22", "#route-0", "#route-1"]) assert.ok(await tab.sees(selector), selector);
}, ONCE);

inChromium("on a laptop an open file leaves the whole board in view", async (open) => {
  const tab = await open("?game=checkers", { viewport: { width: 1280, height: 800 } });
  await tab.openFile("club.pdn", PDN);
  await tab.picture("file-laptop");
  assert.ok(await tab.sees("#square-29"));
}, ONCE);
