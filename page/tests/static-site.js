// Tables on a plain file host.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { inBoth, inChromium } from "./harness.js";

const STATIC = { only: "static" };
const BUILD = "checkers --pieces 3";
const WIN = "?game=checkers&fen=W:WK18,K19:BK1";
const FILE = "checkers/wdl-0m2k-0m1k.0000.sgt";

inChromium("an answer fetches a small part of the tables, and only once", async (open, host) => {
  const site = await host(["checkers --pieces 5 --per-side 3 --rules none"]);
  const tab = await open("?game=checkers&fen=W:WK18,K19,22:B3,K32", { site });
  assert.equal(await tab.verdict(), "White to move wins.");
  const fetched = site.tableBytes;
  assert.ok(fetched > 0 && fetched < 200_000, String(fetched));
  const again = await tab.page.evaluate(async () => (await import("./shell/transport.js")).ask("checkers", { fen: "W:WK18,K19,22:B3,K32" }));
  assert.deepEqual([again.data.value, site.tableBytes], ["win", fetched]);
}, STATIC);

inBoth("a host that ignores ranges is named as the cause, sends no table, and still serves Bridge", async (open, host) => {
  const site = Object.assign(await host([BUILD, "bridge --tricks 3"]), { ignoresRanges: true });
  assert.match(await (await open(WIN, { site })).text(".problem"), /their host ignores range requests/);
  assert.equal(site.tableBytes, 0);
  assert.match(await (await open("?game=bridge", { site })).verdict(), /take 3 of the last 3/);
}, STATIC);

inBoth("a lost connection is told, and Retry goes on", async (open, host) => {
  const site = await host([BUILD]);
  const tab = await open("?game=checkers&fen=W:WK18:BK1", { site });
  site.isCutOff = true;
  await tab.fill("#fen", "W:WK18,K19:BK1");
  await tab.click("#show");
  assert.match(await tab.text(".problem"), /the connection was lost/);
  site.isCutOff = false;
  await tab.click(".retry");
  assert.equal(await tab.verdict(), "White to move wins.");
}, STATIC);

inBoth("a damaged or missing table gives no value, and a mended one is seen", async (open, host) => {
  const site = await host([BUILD]);
  const flip = (bytes) => bytes.fill(bytes.at(-20) ^ 1, bytes.length - 20, bytes.length - 19);
  site.replace(FILE, flip);
  const tab = await open(WIN, { site });
  assert.match(await tab.text(".problem"), /^The table checkers\/wdl-0m2k-0m1k.0000.sgt is damaged, as its checksum is wrong/);
  assert.equal(await tab.count(".verdict, .result"), 0);
  site.replace(FILE, flip);
  await tab.click(".retry");
  assert.equal(await tab.verdict(), "White to move wins.");

  const lacking = await host([BUILD]);
  rmSync(join(lacking.dir, FILE));
  assert.match(await (await open(WIN, { site: lacking })).text(".problem"), /is listed, but is not there/);
}, STATIC);
