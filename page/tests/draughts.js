// Draughts: playing, setting up, and taking a game away.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { inBoth, inChromium } from "./harness.js";

const TWO_KINGS = "?game=checkers&fen=W:WK18,K19:BK32";

inBoth("a win is played to the end in its distance, and its PDN is kept", async (open) => {
  const tab = await open(TWO_KINGS);
  const plies = Number((await tab.verdict()).match(/^White to move wins in (\d+) plies\.$/)[1]);
  const line = (await tab.text("#line")).split(": ")[1];
  assert.equal(await tab.value("#pdn"), '[GameType "21"]\n[FEN "W:WK18,K19:BK32"]\n\n*\n');
  const [from, to] = (await tab.text("#move-0 b")).split("-");
  await tab.click(`#square-${from}`, `#square-${to}`, "#undo", "#move-0");
  await tab.reload();
  assert.equal(await tab.verdict(), `Black to move loses in ${plies - 1} plies.`);
  await tab.click(...Array(plies - 1).fill("#best"));
  assert.equal(await tab.verdict(), "Black has no move, and has lost.");
  const [tags, moves] = (await tab.value("#pdn")).split("\n\n");
  assert.match(tags, /\[Result "0-1"\]/);
  assert.equal(moves.replace(/\d+\.+ /g, "").replace(/\s+/g, " "), `${line} 0-1 `);
});

inChromium("pydraughts reads a copied PDN, and plays it to the same end", async (open) => {
  const script = `
import sys, draughts, draughts.PDN
game = draughts.PDN.PDNReader(pdn_text=sys.stdin.read()).games[0]
board = draughts.Board(variant=game.variant, fen=game.tags["FEN"])
for move in game.moves:
    board.push(draughts.Move(board, pdn_move=move))
print(game.variant, len(game.moves), game.tags["Result"], board.winner() == draughts.WHITE)`;
  for (const [query, variant, result] of [[TWO_KINGS, "english", "0-1"], ["?game=international&fen=W:WK28,K37:B13", "standard", "2-0"]]) {
    const tab = await open(query);
    const plies = Number((await tab.verdict()).match(/wins in (\d+) plies/)[1]);
    await tab.click(...Array(plies).fill("#best"));
    const read = execFileSync(process.env.PYTHON ?? "python3", ["-c", script], { input: await tab.value("#pdn") });
    assert.equal(String(read).trim(), `${variant} ${plies} ${result} True`);
  }
});

inChromium("the moves that are played run the count, and the address keeps it", async (open) => {
  const tab = await open("?game=checkers&fen=W:WK18,K19:BK1:H52");
  assert.match(await tab.verdict(), /^White to move wins/);
  assert.match(await tab.text("#details"), /to spare under the rule of 40 moves/);
  for (let round = 0; round < 5; round++) {
    await tab.click(...[18, 22, 1, 5, 22, 18, 5, 1].map((square) => `#square-${square}`));
  }
  await tab.reload();
  assert.equal(await tab.value("#fen"), "W:WK18,K19:BK1:H72");
  assert.match(await tab.text("#details"), /a draw by the rule of 40 moves .*, and a win without it/);
});

inChromium("the best move reaches the end of a win that a search has proved", async (open) => {
  const tab = await open("?game=checkers&fen=W:WK14,K18,K23:BK5,K1");
  for (let plies = 0; (await tab.verdict()) !== "Black has no move, and has lost."; plies++) {
    assert.ok(plies < 150);
    await tab.click("#best");
  }
});

inChromium("the FEN and the PDN are copied by keyboard", async (open) => {
  const tab = await open(TWO_KINGS);
  await tab.page.browserContext().overridePermissions(new URL(await tab.address()).origin, ["clipboard-read", "clipboard-sanitized-write"]);
  for (const box of ["position", "pdn"]) {
    await tab.page.focus(`#copy-${box}`);
    await tab.press("Enter");
    await tab.until((id) => document.getElementById(id).textContent === "Copied", `copy-${box}`);
    const copied = await tab.page.evaluate(() => navigator.clipboard.readText());
    assert.ok(copied.includes("W:WK18,K19:BK32") && copied === (await tab.value(`#${box}`)));
  }
});

inBoth("a position above the tables is searched, and played", async (open) => {
  const tab = await open("?game=checkers&fen=W:W19,27,31:B5,12,17");
  assert.equal(await tab.verdict(), "White to move wins.");
  await tab.until(() => !document.querySelector(".unsearched"));
  assert.deepEqual(await tab.texts(".move.win"), ["19-16▲ win"]);
  assert.equal(await tab.count(".move > .result"), await tab.count(".move"));
  assert.match(await tab.text("#details"), /Proved by a search/);
  await tab.click("#square-19", "#square-16");
  assert.equal(await tab.verdict(), "Black to move loses.");
});

inChromium("above the tables every winning move is marked", async (open) => {
  const tab = await open("?game=checkers&fen=W:WK14,K18,K23,K32:B5");
  await tab.until(() => !document.querySelector(".unsearched"));
  assert.ok((await tab.count(".move.win")) > 1);
});

inChromium("a search that settles nothing claims nothing", async (open) => {
  const tab = await open("?game=checkers&fen=B:W21-32:B1-12&seconds=0.05");
  assert.equal(await tab.verdict(), "Black to move: not settled.");
  assert.equal(await tab.count(".move"), 7);
  await tab.until(() => !document.querySelector(".unsearched"));
  assert.equal(await tab.count(".move:is(.win, .draw, .loss)"), 0);
  assert.equal(await tab.text("#best"), "Play a promising move");
  assert.match(await tab.text("#details"), /A move that is not settled may have any value/);
});

inBoth("of two captures with the same ends, the player chooses, and sees each route", async (open) => {
  const tab = await open("?game=checkers&fen=W:W22:B9,10,17,18");
  const routes = (selector) => tab.page.$$eval(selector, (lines) => lines.map((line) => line.getAttribute("points")));
  const ends = new Set();
  for (const way of ["#route-0", "#route-1"]) {
    await tab.click("#square-22", "#square-6");
    assert.equal(await tab.value("#fen"), "W:W22:B9,10,17,18");
    assert.deepEqual((await routes(".route")).sort(), ["2.5,5.5 0.5,3.5 2.5,1.5", "2.5,5.5 4.5,3.5 2.5,1.5"]);
    await tab.page.hover(way);
    await tab.picture("routes");
    const chosen = await routes(".route.pointed");
    await tab.click(way);
    ends.add(await tab.value("#fen"));
    await tab.page.mouse.move(0, 0);
    assert.deepEqual(await routes(".route.last"), chosen);
    await tab.click("#undo");
  }
  assert.deepEqual([...ends].sort(), ["B:W6:B10,18", "B:W6:B9,17"]);
});

inBoth("a set-up outlasts a man on its crowning row, Done, Show and a reload", async (open) => {
  const tab = await open("?game=russian&fen=W:Wa1:Bh8");
  await tab.click("#set-up", "#clear", "#square-c3", "#square-b8", "#brush-black-king", "#square-d4");
  for (const step of [() => tab.click("#done"), () => tab.click("#show"), () => tab.reload()]) {
    await step();
    assert.match(await tab.text("#fault"), /b8/);
    assert.deepEqual((await tab.ids(".square:has(.piece)")).sort(), ["square-b8", "square-c3", "square-d4"]);
  }
  await tab.click("#brush-white-man", "#square-b8", "#show");
  assert.equal(await tab.value("#fen"), "W:Wc3:BKd4");
  assert.equal(await tab.text("#move-0"), "c3:e5▲ win");
});

inChromium("a set-up says at once why it is no position, refuses an empty board, and outlasts a change of game", async (open) => {
  const tab = await open(TWO_KINGS);
  await tab.click("#set-up", "#clear", "#done");
  assert.match(await tab.text("#fault"), /^The board is empty/);
  await tab.click("#square-1");
  assert.match(await tab.text("#hint"), /^Not yet a position: /);
  await tab.click("#square-1", "#square-18");
  await tab.choose("#game", "russian");
  assert.deepEqual([await tab.value("#fen"), await tab.count("#done")], ["W:Wd4:B", 1]);
  assert.equal(await (await open("?game=checkers&fen=W:W:B")).count(".verdict"), 0);
});

inBoth("choosing the game keeps a pasted FEN", async (open) => {
  const tab = await open("?game=checkers");
  await tab.fill("#fen", "W:WK28,32:B47");
  await tab.choose("#game", "russian");
  assert.deepEqual([await tab.value("#fen"), await tab.ids("[aria-invalid]")], ["W:WK28,32:B47", ["fen"]]);
  await tab.fill("#fen", "W:WK28,37:B13");
  await tab.choose("#game", "international");
  assert.equal(await tab.value("#fen"), "W:WK28,37:B13");
  assert.equal(await tab.count(".square"), 50);

  const untouched = await open("?game=checkers");
  await untouched.choose("#game", "international");
  assert.equal(await untouched.value("#fen"), "W:WK28,32:B13,18");
});

inBoth("the board is one stop for Tab, and arrows play on it", async (open) => {
  const tab = await open(TWO_KINGS);
  await tab.page.focus("#file");
  await tab.press("Tab");
  assert.equal(await tab.focus(), "square-18");
  await tab.press("ArrowRight", "Enter", "ArrowDown", "Enter");
  assert.deepEqual([await tab.value("#fen"), await tab.focus()], ["B:WK18,K23:BK32:H1", "square-23"]);
  await tab.press("ArrowDown", "ArrowDown", "ArrowRight", " ", "ArrowUp", " ");
  assert.deepEqual([await tab.value("#fen"), await tab.focus()], ["W:WK18,K23:BK28:H2", "square-28"]);
  await tab.press("Tab");
  assert.equal(await tab.focus(), "best");
  await tab.press("Enter", "Enter");
  assert.equal(await tab.focus(), "best");
});

inChromium("a Turkish man steps sideways, and a Frisian king's streak outlasts a reload", async (open) => {
  const turkish = await open("?game=turkish&fen=W:Wd4:Ba7&seconds=0.05");
  assert.equal(await turkish.count(".square"), 64);
  await turkish.click("#square-d4", "#square-e4");
  await turkish.picture("turkish");
  assert.equal(await turkish.value("#fen"), "B:We4:Ba7:H1");

  const frisian = await open(`?game=frisian&fen=${encodeURIComponent("W:WK46,50:B3:+0+246")}&seconds=0.05`);
  await frisian.click("#square-46", "#square-41");
  await frisian.reload();
  assert.equal(await frisian.value("#fen"), "B:WK41,50:B3:+0+341:H1");
});
