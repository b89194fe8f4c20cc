// What holds in every view.

import assert from "node:assert/strict";
import { WHOLE_DEAL } from "./bridge.js";
import { DESK, inBoth, inChromium, PHONE } from "./harness.js";

const LONG_WIN = "?game=checkers&fen=W:WK18,K19:BK1";

inChromium("the home page says what this is, and has a position for each game", async (open) => {
  const tab = await open("?");
  assert.match(await tab.text(".introduction"), /what every card or move is worth/);
  assert.deepEqual(await tab.texts("nav a"), ["Bridge", "Draughts", "Awari", "Chinese checkers", "Tables"]);
  const links = await tab.page.$$eval(".examples a", (links) => links.map((link) => link.href));
  const { games } = await tab.page.evaluate(async () => (await (await import("./shell/transport.js")).ask("games")).data);
  assert.equal(await tab.text('a[href*="game=international"] span'), "A king and a man against two men");
  assert.deepEqual([...new Set(links.map((link) => new URL(link).searchParams.get("game")))], games.map((game) => game.name));
  for (const link of links) {
    await tab.page.$eval("#to-home", (home, link) => (home.href = new URL(`${link}&seconds=0.05`).search), link);
    await tab.click("#to-home");
    const isUnbuilt = link.includes("chinese-checkers");
    assert.match(await tab.text(isUnbuilt ? ".problem code" : ".verdict"), isUnbuilt ? /build chinese-checkers/ : /\w\.$/, link);
    assert.ok(!(await tab.text("main")).includes("`"), link);
  }
});

inChromium("a game has its other names and any case, and the title names the position", async (open) => {
  for (const [query, title] of [
    ["?game=English&FEN=w:wk18,k19:bk1", "W:WK18,K19:BK1 · Checkers"],
    ["?Game=BRIDGE&deal=n:aq... 32... 54... k6...&strain=nt&leader=s&dealer=e&vulnerable=both", "N:AQ... 32... 54... K6... · No trumps, South to play · Bridge"],
    ["?view=Tables", "Tables"],
  ]) {
    const tab = await open(query);
    assert.equal(await tab.page.title(), `${title} · setrograde`);
    assert.equal(await tab.count(".problem"), 0);
  }
  assert.match(await (await open("?game=go")).text(".problem"), /no game called “go”/);
});

inBoth("quick clicks all count, however slow the answers", async (open) => {
  const tab = await open(LONG_WIN);
  const plies = async () => Number((await tab.verdict()).match(/in (\d+) pl/)[1]);
  const before = await plies();
  await tab.hold("api/");
  for (const selector of ["#best", "#best", "#best", "#undo", "#best", "#best"]) await tab.page.click(selector);
  await tab.release();
  await tab.settled();
  assert.equal(await plies(), before - 4);

  const cards = await open("?game=bridge");
  await cards.hold("api/");
  for (const card of ["DA", "SK", "H9", "D5"]) await cards.page.click(`#card-${card}`);
  await cards.release();
  await cards.settled();
  assert.equal(await cards.value("#played"), "DA H9 D5");
});

inBoth("a wait has its sign, and a search that is left is given up", async (open) => {
  const tab = await open("?game=checkers&fen=W:W19,27,31:B5,12,17");
  await tab.hold("solve");
  await tab.page.click("#best");
  await tab.shows(".waiting");
  assert.deepEqual([await tab.text(".waiting"), await tab.count(".verdict")], ["Black to move. Searching…", 0]);
  await tab.click("#undo");
  await tab.until(() => window.givenUp > 0);
  assert.equal(await tab.verdict(), "White to move wins.");
});

inBoth("a server that is gone has Retry", async (open) => {
  const tab = await open("?game=checkers&fen=W:W19,27,31:B5,12,17");
  await tab.hold("api/", { fail: true });
  await tab.click("#square-31", "#square-26");
  assert.equal(await tab.text(".problem code"), "setrograde serve");
  await tab.release();
  await tab.click(".retry");
  assert.match(await tab.verdict(), /^Black to move/);
}, { only: "server" });

inChromium("a message names the page's control, and not a command's option", async (open) => {
  const tab = await open("?game=russian");
  await tab.fill("#fen", '[Event "Club"]\n1. 32-28 19-23 2. 28x19 14x23 *');
  await tab.click("#show");
  assert.match(await tab.text("#fault"), /choose it under “Game”/);
  assert.match(await (await open("?game=bridge&deal=N:AQ... - 54... -")).text("#fault"), /list all 4 in “Hidden cards”/);
});

inChromium("markup in a bad position is shown as text", async (open) => {
  const markup = "<img/src=x/onerror=document.title=1>";
  for (const [game, field, text] of [["checkers", "#fen", `W:W${markup}:B1`], ["bridge", "#deal", `N:${markup} ... ... ...`], ["awari", "#position", markup]]) {
    const tab = await open(`?game=${game}`);
    await tab.fill(field, text);
    await tab.click("#show");
    assert.ok((await tab.text(".problem")).toLowerCase().includes(markup));
    assert.equal(await tab.value(field), text);
    assert.equal(await tab.count("main img"), 0);
  }
});

const VIEWS = {
  home: "?",
  ending: "?game=bridge&played=DA H9 D5 ST",
  deal: `?game=bridge&deal=${WHOLE_DEAL}&strain=NT&leader=W`,
  odds: "?game=bridge&deal=N:AJ3... - KT2... -&hidden=Q98765...&strain=NT&leader=S",
  suit: "?game=bridge&view=suit",
  draughts: "?game=international&fen=W:WK28,32:B13",
  "set-up": "?game=checkers&edit=1",
  finite: "?game=awari",
  tables: "?view=tables",
};

inChromium("every view fits a desk and a phone, with the verdict and Undo in view", async (open) => {
  for (const [name, query] of Object.entries(VIEWS)) {
    const tab = await open(query);
    for (const [size, viewport] of Object.entries({ desk: DESK, phone: PHONE })) {
      await tab.page.setViewport(viewport);
      assert.ok((await tab.page.evaluate(() => document.documentElement.scrollWidth)) <= viewport.width, name);
      const bottoms = await tab.page.$$eval(".verdict, #undo, #done", (all) => all.map((element) => element.getBoundingClientRect().bottom));
      assert.ok(Math.max(0, ...bottoms) <= viewport.height, name);
      const sizes = await tab.page.$$eval(".number", (all) => all.map((element) => parseFloat(getComputedStyle(element).fontSize)));
      assert.ok(Math.min(...sizes) >= 11, name);
      for (const value of ["dark", "light"]) {
        await tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
        await tab.picture(`${name}-${size}-${value}`);
      }
    }
  }
});
