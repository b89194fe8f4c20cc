// The reader's work outlasts a shared address, a look elsewhere, and a change that changes nothing.

import assert from "node:assert/strict";
import { inBoth, inChromium } from "./harness.js";
import { PBN, PDN } from "./records.js";

const FINESSE = "?game=bridge&deal=N:AQ... 32... 54... K6...&strain=NT&leader=S";

inChromium("in every game the moves are in the address, and outlast Show and a look at the tables", async (open) => {
  for (const [query, field] of [[FINESSE, "#deal"], ["?game=checkers&fen=W:WK18,K19:BK1", "#fen"], ["?game=awari&position=0,0,0,0,0,1/1,0,0,0,0,1", "#position"]]) {
    const tab = await open(query);
    const first = await tab.verdict();
    await tab.click("#best", "#best", "#show");
    await tab.fill(field, `${await tab.value(field)} `);
    await tab.click("#show", '[data-view="Tables"]', `nav a[href*="${query.slice(0, 10)}"]`);
    const shared = await open(await tab.address());
    assert.deepEqual(await shared.texts(".verdict, #pdn"), await tab.texts(".verdict, #pdn"));
    assert.notEqual(await shared.verdict(), first);
    await shared.click("#undo", "#undo");
    assert.equal(await shared.verdict(), first);
  }
});

inChromium("a set-up that is cancelled, or done with nothing changed, keeps the game and its file", async (open) => {
  const tab = await open("?game=checkers");
  await tab.openFile("club.pdn", PDN);
  await tab.click("#next");
  const before = [await tab.address(), await tab.text("main")];
  for (const clicks of [["#done"], ["#square-30", "#cancel"], ["#square-30", "#square-30", "#done"]]) {
    await tab.click("#set-up", ...clicks);
    assert.deepEqual([await tab.address(), await tab.text("main")], before);
  }
});

inBoth("a file stays open through other views, other games, other files and a reload, until it is closed", async (open) => {
  const tab = await open("?game=checkers");
  const name = async () => (await tab.text("#opened label")).split(":")[0];
  await tab.openFile("first.pdn", PDN);
  await tab.click("#next", '[data-view="Tables"]', '[data-view="Bridge"]');
  assert.equal(await tab.count("#opened"), 0);
  await tab.click('[data-view="Draughts"]');
  assert.equal(await tab.text('.step[aria-current]'), "1. 18-14?");
  await tab.choose("#game", "giveaway");
  assert.deepEqual([await tab.value("#fen"), await tab.count(".step")], ["B:WK14,K19:BK10:H1", 2]);
  await tab.choose("#game", "turkish");
  await tab.choose("#record", "2");
  assert.equal(await tab.value("#fen"), "W:WK18,K19:BK1");

  await tab.openFile("second.pdn", '[FEN "W:WK18:BK1"]\n*');
  await tab.reload();
  await tab.back();
  assert.deepEqual([await name(), await tab.value("#record")], ["first.pdn", "2"]);
  await tab.click("#close");
  assert.deepEqual([await tab.count("#opened"), await tab.value("#fen")], [0, "W:WK18,K19:BK1"]);
});

inChromium("a changed hand keeps as much of the play as is legal", async (open) => {
  const tab = await open(`${FINESSE}&played=S4 S6 SQ`);
  await tab.click("#more summary");
  await tab.fill("#east", "72...");
  await tab.click("#show");
  assert.equal(await tab.value("#played"), "S4 S6 SQ");
  await tab.fill("#deal", "N:AJ... 72... 54... K6...");
  await tab.click("#show");
  assert.equal(await tab.value("#played"), "S4 S6");
});

inChromium("hands are hidden and shown again, with the play, and a condition keeps the plan", async (open) => {
  const tab = await open(`${FINESSE}&played=S4 S6`);
  await tab.click("#hide-EW");
  assert.equal(await tab.text("#unseen"), "Hidden:♠K 3 2");
  await tab.click("#more summary");
  await tab.fill("#given", "W has SK");
  await tab.click("#show");
  assert.match(await tab.verdict(), /^North to play\. With one plan, .* 100% of/);
  const shared = await open(await tab.address());
  await shared.click("#reveal");
  assert.deepEqual([await shared.value("#deal"), await shared.value("#played")], ["N:AQ... 32... 54... K6...", "S4 S6"]);
});

inChromium("from another cell of the table there is a way back to the recorded play", async (open) => {
  const tab = await open("?game=bridge");
  await tab.openFile("club.pbn", PBN);
  await tab.click("#cell-S-N");
  assert.deepEqual([await tab.text("#next"), await tab.count("#recorded")], ["Back to the play", 0]);
  await tab.click("#next");
  assert.deepEqual([await tab.value("#strain"), await tab.count("#recorded .step")], ["NT", 8]);
});

const LEAD = "?game=bridge&deal=W:T8654.Q42.43.Q52 - - -&strain=NT&leader=W";

inChromium("the chart stays while more samples are solved", async (open) => {
  const tab = await open(`${LEAD}&samples=2`);
  await tab.hold("samples=8");
  await tab.page.click("#more-samples");
  await tab.shows(".offers .waiting");
  assert.match(await tab.text("#basis"), /^Sampled: 2 of/);
  await tab.release();
  await tab.until(() => document.querySelector("#basis")?.textContent.startsWith("Sampled: 8 of") && location.search.includes("samples=8"));
});

inChromium("more samples that cannot be had leave the chart and the address as they were", async (open) => {
  const tab = await open(`${LEAD}&samples=2`);
  await tab.hold("samples=8", { fail: true });
  await tab.click("#more-samples");
  assert.match(await tab.text(".offers"), /^8 samples could not be solved/);
  assert.match(await tab.text("#basis"), /^Sampled: 2 of/);
  assert.match(await tab.address(), /samples=2$/);
}, { only: "server" });
