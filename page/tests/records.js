// Files and links: their play is stepped through, with the mistakes marked.

import assert from "node:assert/strict";
import { inBoth, inChromium } from "./harness.js";

/** Declarer goes up with the ace, and so loses the finesse. The second board has a card twice. */
export const PBN = `[Board "7"]
[Deal "N:AQ... 32... 54... K6..."]
[Declarer "E"]
[Contract "1NT"]
[Play "S"]
S4 S6 SA S2
S5 SK SQ S3

[Board "8"]
[Deal "N:AQ... A2... 54... K6..."]

[Board "9"]
[Deal "N:KJ..5. QT...T 5..A.9 97.9.."]
`;
const LIN = "md|1SKQ9HAJ5DAT9865CJ,ST865432HQ4D43CQ5,SAJ7HKT73D2CK9872,|sv|n|mb|3N|mb|p|mb|p|mb|p|pc|S2|pc|S7|pc|H2|pc|S9|";
export const PDN = `[Event "Club"]\r\n[White "Wood"]\r\n[Black "Brown"]\r\n[FEN "W:WK18,K19:BK10"]\r\n1. 18-14 {oh} 10x17 *\r\n\r\n[Event "Slip"]\r\n1. 11-18 *\r\n\r\n[FEN "W:WK18,K19:BK1"]\r\n*\r\n`;

inBoth("a PBN file is opened, and its play stepped through", async (open) => {
  const tab = await open("?game=bridge");
  await tab.openFile("Club.pbn", `\ufeff${PBN.replaceAll("\n", "\r\n")}`);
  assert.deepEqual(await tab.texts("#record option"), ["Board 7: 1NT by East", "Board 8 (cannot be read)", "Board 9"]);
  assert.match(await tab.text("#remarks"), /^1 record cannot be read.*Board 8: /);
  assert.deepEqual(await tab.texts(".step.mistake"), ["♠A?"]);
  assert.deepEqual(await tab.texts("#mistakes li"), ["Trick 1: North's ♠A cost 1 trick. Right: ♠Q"]);
  await tab.click("#next", "#next-mistake");
  assert.equal(await tab.verdict(), "North to play. North–South take 2 of the last 2 tricks.");
  await tab.picture("bridge-record");
  await tab.click("#card-SQ");
  assert.equal(await tab.text("#next"), "Back to the play");
  await tab.reload();
  await tab.click("#next", "#next", "#step-7");
  assert.equal(await tab.verdict(), "North–South took 1 trick, and East–West 1.");
  await tab.choose("#record", "2");
  assert.equal(await tab.value("#deal"), "N:KJ..5. QT...T 5..A.9 97.9..");
});

inChromium("a board with no contract does not take the last one's trumps", async (open) => {
  const tab = await open("?game=bridge");
  await tab.openFile("club.pbn", `${PBN.replace("1NT", "1S")}[Contract "Pass"]\n`);
  assert.equal(await tab.value("#strain"), "S");
  await tab.choose("#record", "2");
  assert.equal(await tab.value("#strain"), "NT");
  assert.match(await tab.text(".panel > .note"), /has no contract/);
});

inChromium("LIN is opened or pasted, with its contract", async (open) => {
  const tab = await open("?game=bridge");
  for (const give of [() => tab.openFile("match.lin", LIN), () => tab.fill("#deal", LIN).then(() => tab.click("#show"))]) {
    await give();
    assert.deepEqual([await tab.value("#leader"), await tab.value("#vulnerable")], ["W", "NS"]);
    assert.deepEqual(await tab.texts("#recorded .step"), ["♠2", "♠7", "♥2", "♠9"]);
    await tab.choose("#leader", "N");
    assert.equal(await tab.count("#recorded"), 0);
  }
});

inChromium("a play with a revoke is reviewed up to there, and says so", async (open) => {
  const tab = await open("?game=bridge");
  await tab.openFile("match.lin", LIN.replace("pc|S7|", "pc|H7|"));
  assert.match(await tab.text("#stop"), /^The review stops at card 2, in trick 1: H7 is a revoke/);
  assert.doesNotMatch(await tab.text("#record-details"), /No card of it/);
});

inChromium("a pasted diagram brings its board's dealer and vulnerability", async (open) => {
  const tab = await open("?game=bridge");
  await tab.fill("#deal", "Board 7\nNorth ♠AQ ♥- ♦- ♣-\nEast ♠32 ♥- ♦- ♣-\nSouth ♠54 ♥- ♦- ♣-\nWest ♠K6 ♥- ♦- ♣-");
  await tab.click("#show");
  assert.deepEqual([await tab.value("#dealer"), await tab.value("#vulnerable")], ["S", "All"]);
});

inBoth("a PDN file is opened, and its game stepped through", async (open) => {
  const tab = await open("?game=checkers");
  await tab.openFile("club.pdn", PDN);
  assert.deepEqual(await tab.texts("#record option"), ["Game 1, Club, Brown – Wood", "Game 2, Slip (cannot be read)", "Game 3"]);
  assert.deepEqual(await tab.texts(".step"), ["1. 18-14?", "10x17"]);
  assert.match(await tab.text("#mistakes li"), /^1\. 18-14 turns a win into a draw\. Right: .*19-23/);
  await tab.click("#next");
  assert.equal(await tab.verdict(), "Black to move draws.");
  await tab.picture("draughts-record");
  await tab.click("#next");
  assert.equal(await tab.value("#fen"), "W:WK19:BK17");
  await tab.choose("#record", "2");
  assert.equal(await tab.value("#fen"), "W:WK18,K19:BK1");
});

inChromium("a game is of the variant that it names, goes on from a new position, and says where it stops", async (open) => {
  const tab = await open("?game=russian");
  await tab.openFile("slip.pdn", `[GameType "21"]\n[FEN "W:WK18,K19:BK1"]\n7. 19-15 /FEN "W:WK18,K19:BK10"/ 9. 18-14 10x17 10. 19-l5 *`);
  assert.deepEqual([await tab.value("#game"), await tab.texts(".step")], ["checkers", ["7. 19-15", "9. 18-14?", "10x17"]]);
  assert.match(await tab.text("#record-details .note"), /from 7\. 19-15 to 9… 10x17\. The review stops at move 10, /);
  await tab.click("#next-mistake");
  assert.equal(await tab.value("#fen"), "W:WK18,K19:BK10");
  await tab.click("#next");
  assert.match(await tab.value("#pdn"), /19-15 \/FEN "W:WK18,K19:BK10"\//);
});

inChromium("a file that cannot be read is refused by name, and the position stays", async (open) => {
  for (const [name, contents, cause] of [["notes.txt", "milk and eggs", /^notes\.txt: /], ["big.pbn", PBN.repeat(9000), /at most 1 MiB/]]) {
    const tab = await open("?game=bridge");
    await tab.openFile(name, contents);
    assert.match(await tab.text("#fault"), cause);
    assert.match(await tab.verdict(), /take 3 of the last 3/);
  }
});
