// The page in a real browser. SETROGRADE is the program, and CHROMIUM the browser if it is not on the path.
// With SCREENSHOTS, a picture of each view is left in that folder.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const program = process.env.SETROGRADE ?? "../target/debug/setrograde";
const dir = mkdtempSync(join(tmpdir(), "tables-"));
const builds = ["bridge --tricks 3", "checkers --pieces 4 --metric dtw", "international --pieces 3 --metric dtw", "russian --pieces 2", "awari --stones 4"];
let server, browser, origin;

before(async () => {
  for (const build of builds) execFileSync(program, ["build", ...build.split(" "), "--dir", dir], { stdio: "ignore" });
  server = spawn(program, ["serve", "--port", "0", "--dir", dir]);
  origin = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
  const executablePath = process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(dir, { recursive: true });
});

const settled = (page) => page.waitForSelector('main[aria-busy="false"]');
const verdict = (page) => page.textContent(".verdict");

async function open(context, query, width = 1100) {
  const page = await browser.newPage({ viewport: { width, height: 740 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
  context.after(() => assert.deepEqual(faults, []));
  await page.goto(new URL(query, origin).href);
  await settled(page);
  return page;
}

async function click(page, ...selectors) {
  for (const selector of selectors) {
    await page.click(selector);
    await settled(page);
  }
}

async function picture(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

test("a squeeze is played to the end, and its address can be shared", async (context) => {
  const page = await open(context, "?game=bridge");
  assert.equal(await verdict(page), "South to lead. North–South take 3 of the last 3 tricks.");
  assert.deepEqual(await page.locator(".score").allTextContents(), ["2", "3★", "2"]);
  assert.equal(await page.locator('[data-card="S9"] .x').count(), 1);
  assert.equal(await page.locator('[data-card="SK"] .x').count(), 0);
  await picture(page, "bridge");
  await click(page, "#card-C9", "#undo", "#card-DA", "#card-H9", "#card-D5");
  await picture(page, "bridge-trick");
  const shared = await open(context, page.url());
  assert.equal(await verdict(shared), "East to play. East–West take 0 of the last 3 tricks.");
  await click(shared, "#card-ST", ...Array(8).fill("#best"));
  assert.equal(await verdict(shared), "North–South took 3 tricks, and East–West 0.");
});

test("a deal can be pasted or edited, and played by keyboard", async (context) => {
  const page = await open(context, "?game=bridge");
  await page.fill("#deal", "w:k6... aq... 32... 54...");
  await page.keyboard.press("Enter");
  await settled(page);
  assert.match(await verdict(page), /take 2 of the last 2/);
  await click(page, "#hands summary");
  await page.fill("#W", "63...");
  await page.fill("#E", "K2...");
  await click(page, "#edit");
  assert.match(await verdict(page), /take 1 of the last 2/);
  await page.keyboard.press("Tab");
  for (let card = 0; card < 8; card++) {
    await page.keyboard.press("Enter");
    await settled(page);
  }
  assert.equal(await verdict(page), "North–South took 1 trick, and East–West 1.");
});

test("a checkers win is played to the end in its distance", async (context) => {
  const page = await open(context, "?game=checkers&fen=W:WK18,K19:BK32");
  const plies = Number((await verdict(page)).match(/^White to move wins in (\d+) plies\.$/)[1]);
  assert.match(await page.textContent("#pdn"), /^\[GameType "21"\]\n\[FEN "W:WK18,K19:BK32"\]\n\n1\.\.\. \d+-\d+ 2\. /);
  const [from, to] = (await page.textContent("#move-0 b")).split("-");
  await click(page, `#square-${from}`, `#square-${to}`, "#undo", "#move-0");
  await page.reload();
  await settled(page);
  assert.equal(await verdict(page), `Black to move loses in ${plies - 1} plies.`);
  await click(page, ...Array(plies - 1).fill("#best"));
  assert.equal(await verdict(page), "Black has no move, and has lost.");
});

test("a board is set up in another variant", async (context) => {
  const page = await open(context, "?game=russian");
  assert.match(await page.textContent(".problem"), /Not covered.*build russian --pieces 4/);
  assert.equal(await page.locator(".move").count(), 0);
  await click(page, "#set-up", "#clear", "#square-c3");
  await page.selectOption("#brush", "B");
  await click(page, "#square-d4");
  await picture(page, "set-up");
  await click(page, "#done");
  assert.equal(await page.inputValue("#fen"), "W:Wc3:BKd4");
  assert.equal(await page.textContent("#move-0"), "c3:e5▲ win");
});

test("the games come from the server, and a finite one is played", async (context) => {
  const page = await open(context, "?game=awari&position=0,0,0,0,0,1/1,0,0,0,0,1");
  assert.deepEqual(await page.locator("nav a").allTextContents(), ["Bridge", "Draughts", "Awari", "Chinese checkers", "Tables"]);
  assert.equal(await page.textContent("nav a[aria-current]"), "Awari");
  assert.equal(await verdict(page), "The value for the side to move: 3.");
  assert.match(await page.textContent(".diagram"), /Mover {6}0 {3}0 {3}0 {3}0 {3}0 {3}1/);
  await picture(page, "awari");
  await click(page, "#best");
  assert.equal(await page.inputValue("#position"), "0,0,0,0,0,1/0,0,0,0,0,0");
  await click(page, "#undo");
  assert.equal(await page.textContent("#move-0"), "F3");

  const unbuilt = await open(context, "?game=chinese-checkers");
  assert.match(await unbuilt.textContent(".problem"), /Not covered.*build chinese-checkers --size 4 --pieces 1/);
});

test("markup in a bad position is shown as text", async (context) => {
  const markup = "<img/src=x/onerror=document.title=1>";
  for (const [game, field, text] of [["checkers", "#fen", `W:W${markup}:B1`], ["bridge", "#deal", markup], ["awari", "#position", markup]]) {
    const page = await open(context, `?game=${game}`);
    await page.fill(field, text);
    await click(page, "#show");
    assert.ok((await page.textContent(".problem")).toLowerCase().includes(markup));
    assert.equal(await page.inputValue(field), text);
    assert.equal(await page.locator("img").count(), 0);
  }
});

test("the tables link to their longest wins", async (context) => {
  const page = await open(context, "?");
  assert.deepEqual(await page.locator(".game h2").allTextContents(), ["Bridge", "Checkers", "International", "Russian", "Awari"]);
  await click(page, "#checkers-3 summary b");
  assert.equal(await page.locator("#checkers-3 > .line").count(), 12);
  assert.equal(await page.locator("#awari > .line").count(), 5);
  await picture(page, "tables");
  await page.click("#checkers-4 summary a");
  await page.waitForSelector(".verdict");
  assert.match(await verdict(page), /wins in 109 plies/);
  await click(page, ".square.movable >> nth=0");
  await picture(page, "checkers");
});

test("every view fits a phone", async (context) => {
  for (const [name, query] of [["bridge", "?game=bridge"], ["draughts", "?game=international&fen=W:WK28,32:B13"], ["finite", "?game=awari"], ["tables", "?"]]) {
    const page = await open(context, query, 360);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
    await picture(page, `phone-${name}`);
  }
});
