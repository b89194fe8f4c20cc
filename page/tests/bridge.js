// Bridge: what is answered, and how it is played.

import assert from "node:assert/strict";
import { inBoth, inChromium } from "./harness.js";

export const WHOLE_DEAL = "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5";

inBoth("a squeeze is played to the end, and its address can be shared", async (open) => {
  const tab = await open("?game=bridge");
  assert.equal(await tab.verdict(), "South to lead. North–South take 3 of the last 3 tricks.");
  assert.deepEqual(await tab.texts(".score"), ["2", "3★", "2"]);
  await tab.click("#card-C9", "#undo", "#card-DA", "#card-H9", "#card-D5");
  const shared = await open(await tab.address());
  assert.equal(await shared.verdict(), "East to play. East–West take 0 of the last 3 tricks.");
  await shared.click("#card-ST", ...Array(8).fill("#best"));
  assert.equal(await shared.verdict(), "North–South took 3 tricks, and East–West 0.");
});

inChromium("hands have a row a suit, and tricks have their seats and winners", async (open) => {
  const tab = await open("?game=bridge");
  assert.deepEqual(await tab.texts(".hand-E .suit"), ["♠Q10x", "♥–", "♦–", "♣10x"]);
  assert.deepEqual(await tab.texts("#line thead th"), ["West", "North", "East", "South"]);
  assert.deepEqual(await tab.texts("#line tbody tr:first-child :is(.leader, .winner)"), ["♦A"]);
  await tab.click("#card-DA", "#card-H9", "#card-D5", "#card-ST");
  assert.deepEqual(await tab.texts("#play tbody td"), ["♥9", "♦5", "♠10", "♦A"]);
  assert.equal(await tab.count(".trick .laid"), 4);
  assert.equal(await tab.text(".trick .winner.S"), "♦A");
  assert.equal(await tab.text(".trick .caption"), "South won");
  assert.deepEqual(await tab.texts("#line tbody th"), ["2", "3"]);
});

inChromium("an x is explained as a fact of the position, not of the card's score", async (open) => {
  const tab = await open("?game=bridge");
  assert.equal(await tab.count("#card-S9 .x"), 1);
  assert.equal(await tab.count("#card-SK .x"), 0);
  assert.match(await tab.page.$eval(".x", (x) => x.title), /swap places.*may still matter which of them you play/);
});

inBoth("a double click plays one card, even where the next comes under the pointer", async (open) => {
  const tab = await open("?game=bridge&deal=N:AK... 32... 54... 76...&strain=NT&leader=E&played=S2 S4 S6");
  const { x, y } = await (await tab.page.$("#card-SA")).clickablePoint();
  const place = async () => {
    const next = await (await tab.page.$("#card-SK")).boundingBox();
    assert.ok(next.x <= x && x <= next.x + next.width && next.y <= y && y <= next.y + next.height);
  };
  await tab.page.mouse.click(x, y, { count: 2, delay: 250 });
  await tab.settled();
  await place();
  assert.equal(await tab.value("#played"), "S2 S4 S6 SA");
});

inBoth("a whole deal has its table and par, and any cell can be played", async (open) => {
  const tab = await open(`?game=bridge&deal=${WHOLE_DEAL}&strain=NT&leader=W`);
  assert.equal(await tab.verdict(), "West to lead. East–West take 4 of the last 13 tricks.");
  assert.equal((await tab.texts(".cell")).join(" "), "9 9 9 10 9 9 8 9 9 9 4 4 3 3 4 4 4 3 3 4");
  assert.equal(await tab.text("#par p"), "Par is North–South +400: 3NT by NS");
  assert.equal(await tab.count("#line tbody tr"), 13);
  await tab.click("#cell-D-N");
  assert.equal(await tab.verdict(), "East to lead. East–West take 3 of the last 13 tricks.");
  await tab.click("#more summary");
  await tab.choose("#vulnerable", "NS");
  assert.equal(await tab.text("#par p"), "Par is North–South +600: 3NT by NS");
});

inBoth("hidden hands give a chart for each card, and can be played on", async (open) => {
  const tab = await open("?game=bridge&deal=N:AJ3... - KT2... -&hidden=Q98765...&strain=NT&leader=S");
  assert.equal(await tab.verdict(), "South to lead. With one plan, North–South take at least 3 of the last 3 tricks 50% of the time.");
  assert.deepEqual(await tab.texts("#odds tbody tr"), ["Best play3.00100%100%", "♠23.00100%100%", "♠K2.50100%50%", "♠102.50100%50%"]);
  assert.deepEqual(await tab.texts("#plans tbody tr:first-child td"), ["100%", "50%"]);
  await tab.picture("plans");
  await tab.click("#card-S2", "#card-SQ");
  assert.equal(await tab.text("#unseen"), "Hidden:♠9 8 7 6 5");
  assert.match(await tab.verdict(), /^North to play\. With one plan, North–South take at least 3 of the last 3 tricks 100%/);
  await tab.click("#undo", "#undo");
  assert.equal(await tab.text("#unseen"), "Hidden:♠Q 9 8 7 6 5");
});

inChromium("a lead is sampled, says what it assumes, and is scored in a contract", async (open) => {
  const tab = await open("?game=bridge&deal=W:T8654.Q42.43.Q52 - - -&strain=NT&leader=W&contract=3NT by S&given=S balanced 15-17, N points 10-15&samples=5");
  assert.match(await tab.verdict(), /^West to lead\. Double dummy, 3NT by S makes \d+% of the time/);
  assert.match(await tab.text("#basis"), /^Sampled: 5 of [\d,]+ layouts.*every player sees all four hands/);
  assert.ok((await tab.count("#odds .whisker")) > 0);
  assert.equal(await tab.count("#comparisons tbody tr"), 12);
  await tab.picture("sampled-odds");
});

inChromium("a contract in the form chooses the trumps and the leader", async (open) => {
  const tab = await open("?game=bridge&deal=W:AKQJT98765.A.A.A - - -&strain=NT&leader=W&samples=5");
  await tab.click("#more summary");
  await tab.fill("#contract", "7S by W");
  await tab.click("#show");
  assert.match(await tab.verdict(), /^North to lead\. Double dummy, 7S by W makes \d+% of the time/);
});

inChromium("one suit has a line for each number of tricks", async (open) => {
  const tab = await open("?game=bridge&view=suit&north=AQ&south=xx");
  assert.equal(await tab.text("#lines tbody tr:last-child"), "2+50.00%Lead low from South to the queen.");
  await tab.fill("#north", "AK");
  await tab.click("#show");
  assert.equal(await tab.verdict(), "The best line takes 2 tricks 100.00% of the time.");
  await tab.picture("suit");
});

inChromium("hidden hands may go with x's", async (open) => {
  const tab = await open("?game=bridge&deal=N:AJx... - KTx... -&hidden=Qxxxxx...&strain=NT&leader=S");
  assert.match(await tab.verdict(), /at least 3 of the last 3 tricks 50%/);
});

inChromium("a deal with x's has its range, and an order to play for each end of it", async (open) => {
  const tab = await open("?game=bridge&deal=N:Ax... xx... xx... xx...&strain=NT&leader=S&dealer=E&vulnerable=NS");
  assert.equal(await tab.verdict(), "South to lead. North–South take 1 to 2 of the last 2 tricks, as the x's lie.");
  assert.equal(await tab.text("#cell-NT-E"), "0–1");
  const worst = await open(await tab.page.$eval("#orders a", (link) => link.href));
  assert.match(await worst.verdict(), /take 1 of the last 2/);
  assert.deepEqual([await worst.value("#dealer"), await worst.value("#vulnerable")], ["E", "NS"]);
});

inBoth("cards are played by keyboard, with the focus staying on the table", async (open) => {
  const tab = await open("?game=bridge");
  await tab.page.focus("#more summary");
  await tab.press("Tab");
  assert.equal(await tab.focus(), "card-DA");
  await tab.press("ArrowUp");
  assert.equal(await tab.focus(), "card-S5");
  await tab.press("ArrowDown", ...Array(12).fill("Enter"));
  assert.equal(await tab.verdict(), "North–South took 3 tricks, and East–West 0.");
  assert.equal(await tab.focus(), "undo");
});
