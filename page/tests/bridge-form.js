// Bridge: the form keeps what was typed, and no answer stands beside other conditions.

import assert from "node:assert/strict";
import { inBoth, inChromium } from "./harness.js";

const FINESSE = "?game=bridge&deal=N:AQ... 32... 54... K6...&strain=NT&leader=S";
const ANSWERS = ".verdict, .score, .cell, #line";

inBoth("hands are shown with the trumps and the leader that were chosen", async (open) => {
  const tab = await open(FINESSE);
  assert.equal(await tab.count("form"), 1);
  await tab.click("#more summary");
  await tab.fill("#east", "3.2..");
  await tab.choose("#strain", "H");
  await tab.choose("#leader", "E");
  await tab.fill("#west", "K7...");
  await tab.click("#show");
  assert.deepEqual([await tab.value("#strain"), await tab.value("#leader")], ["H", "E"]);
  assert.equal(await tab.value("#deal"), "N:AQ... 3.2.. 54... K7...");
  assert.equal(await tab.verdict(), "East to lead. East–West take 1 of the last 2 tricks.");
});

inBoth("a typo marks its field and loses nothing, even through a reload", async (open) => {
  const tab = await open(FINESSE);
  await tab.click("#more summary");
  await tab.fill("#north", "AJ...");
  await tab.fill("#east", "3Z...");
  await tab.click("#show");
  for (let visit = 0; visit < 2; visit++) {
    assert.deepEqual(await tab.ids("[aria-invalid]"), ["east"]);
    assert.deepEqual([await tab.value("#north"), await tab.value("#east"), await tab.value("#west")], ["AJ...", "3Z...", "K6..."]);
    assert.equal(await tab.count(ANSWERS), 0);
    await tab.picture("typo");
    await tab.reload();
  }
  await tab.fill("#east", "3K...");
  await tab.press("Enter");
  assert.deepEqual(await tab.ids("[aria-invalid]"), ["east", "west"]);
  await tab.fill("#east", "32...");
  await tab.press("Enter");
  assert.equal(await tab.value("#deal"), "N:AJ... 32... 54... K6...");
  assert.equal(await tab.count("[aria-invalid], .problem"), 0);
});

inBoth("an answer goes as soon as its conditions are changed", async (open) => {
  const tab = await open(FINESSE);
  await tab.fill("#deal", "N:AQ... K6... 54... 32...");
  assert.equal(await tab.count(ANSWERS), 0);
  await tab.click("#put-back");
  assert.equal(await tab.verdict(), "South to lead. North–South take 2 of the last 2 tricks.");

  await tab.hold("leader=N");
  await tab.page.select("#leader", "N");
  await tab.shows(".waiting");
  assert.equal(await tab.count(ANSWERS), 0);
  await tab.release();
  await tab.settled();
  assert.equal(await tab.verdict(), "North to lead. North–South take 1 of the last 2 tricks.");
});

inChromium("a new deal starts a new play, unless its cards are typed with it", async (open) => {
  const tab = await open(`${FINESSE}&played=S4`);
  await tab.fill("#deal", "w:k7... aj... 32... 64...");
  await tab.press("Enter");
  assert.equal(await tab.verdict(), "South to lead. North–South take 2 of the last 2 tricks.");
  await tab.click("#more summary");
  await tab.fill("#deal", "N:AQ... 32... 5... K6...");
  await tab.fill("#played", "S4");
  await tab.press("Enter");
  assert.equal(await tab.verdict(), "West to play. East–West take 0 of the last 2 tricks.");
});

inChromium("hands are hidden from the form, with what is known of them", async (open) => {
  const tab = await open(FINESSE);
  await tab.click("#more summary");
  await tab.fill("#east", "-");
  await tab.fill("#west", "-");
  await tab.click("#show");
  assert.equal(await tab.value("#hidden"), "K632...");
  assert.match(await tab.verdict(), /at least 2 of the last 2 tricks 50% of/);
  await tab.fill("#given", "W has SK");
  await tab.click("#show");
  assert.match(await tab.verdict(), /at least 2 of the last 2 tricks 100% of/);
});

inChromium("a blank hand is the one that is marked", async (open) => {
  const tab = await open(FINESSE);
  await tab.click("#more summary");
  await tab.fill("#east", " ");
  await tab.click("#show");
  assert.deepEqual(await tab.ids("[aria-invalid]"), ["east"]);
  assert.match(await tab.text("#fault"), /^A hand is blank/);
});

inChromium("a new deal has none of the last one's conditions, and an example none of an old draft", async (open) => {
  const tab = await open("?game=bridge&deal=N:AQ... - 54... -&hidden=K632...&given=W has SK&vulnerable=All&strain=NT&leader=S&seed=1");
  assert.equal(await tab.text("#known"), "Known of them: W has SK");
  await tab.fill("#deal", "W:AKQJT98765.A.A.A - - -");
  await tab.hold("odds");
  await tab.page.click("#show");
  await tab.until(() => !location.search.includes("AQ..."));
  assert.deepEqual([...new URL(await tab.address()).searchParams.keys()], ["game", "deal", "strain", "leader"]);

  const home = await open("?");
  await home.click(".examples a");
  await home.fill("#deal", "a draft");
  await home.click("#to-home", ".examples a");
  assert.match(await home.verdict(), /take 3 of the last 3/);
});

inChromium("a diagram is pasted", async (open) => {
  const tab = await open("?game=bridge");
  const diagram = `
          North
          ♠ AQ
          ♥ -
          ♦ -
          ♣ -
West                East
♠ K6                ♠ 32
♥ -                 ♥ -
♦ -                 ♦ -
♣ -                 ♣ -
          South
          ♠ 54
          ♥ -
          ♦ -
          ♣ -`;
  await tab.fill("#deal", diagram);
  await tab.click("#show");
  assert.equal(await tab.value("#deal"), "N:AQ... 32... 54... K6...");
});
