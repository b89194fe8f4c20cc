// The site as an npm package, in Node.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { WHOLE_DEAL } from "./bridge.js";
import { buildTables, HOSTS, scratch, SITE } from "./hosts.js";

const { open, Refusal } = await import(pathToFileURL(join(SITE, "setrograde.js")));

test("the packed module is installed, has its types, runs the manual's program, and lets Node exit", () => {
  const cwd = mkdtempSync(join(scratch, "client-"));
  const run = (program, ...words) => String(execFileSync(program, words, { cwd })).trim();
  run("npm", "install", "--offline", "--silent", "--prefix", cwd, join(cwd, run("npm", "pack", "--silent", SITE)));
  const client = `import { open } from "setrograde";
    const tricks: (number | null)[] = await (await open()).table("${WHOLE_DEAL}");
    // @ts-expect-error A deal is text.
    const wrong = async () => (await open()).table(1);
    console.log(tricks.join(" "));`;
  writeFileSync(join(cwd, "client.mts"), client);
  run(resolve("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "client.mts");
  assert.equal(run(process.execPath, "client.mjs"), "9 4 8 4 9 3 9 3 10 3 9 3 9 4 9 4 9 4 9 4");
  const [, manual] = readFileSync("../docs/static-site.md", "utf8").match(/```js\n(.*?)```/s);
  assert.equal(run(process.execPath, "--input-type=module", "--eval", manual), "9\nwin");
});

test("on 32 bits every kind of table gives the server's answers", async () => {
  const builds = ["bridge --tricks 3", "bridge --tricks 4 --only notrump --form packed", "frisian --pieces 3 --metric dtc", "turkish --pieces 3", "awari --stones 9 --metric dtw"];
  const site = await HOSTS.server(buildTables(builds));
  const setrograde = await open({ tables: site.dir });
  const questions = [
    ["bridge", { deal: "N:KJ..5. QT...T 5..A.9 97.9..", strain: "H", leader: "S", explain: 1 }],
    ["bridge/line", { deal: "N:KJ.2.5. QT.3..T 5.4.A.9 97.95..", strain: "NT", leader: "S" }],
    ["bridge/odds", { deal: "W:T8654.Q42.43.Q52 - - -", contract: "3NT by S", given: "S balanced 15-17", samples: 6 }],
    ["bridge/odds", { deal: "N:AJ7.KT.2. - KQ.AJ5.A. -", hidden: "T865.Q987.KQJ7.", strain: "NT", leader: "S" }],
    ["bridge/suit", { north: "AJTxx", south: "Kxxx" }],
    ["frisian/line", { fen: "W:WK1,25:BK33" }],
    ["turkish", { fen: "W:WKa1,Kb2:Bh6" }],
    ["awari/line", { position: "1,0,2,0,0,1/1,0,3,0,0,1" }],
    ["tables", {}],
  ];
  for (const [route, parameters] of questions) {
    const native = await (await fetch(`${site.origin}api/${route}?${new URLSearchParams(parameters)}`)).json();
    // A site has no record of its builds.
    const withoutBuilds = (json) => JSON.stringify(json, (name, value) => (/^(builds|operations|\w+_seconds|peak_\w+)$/.test(name) ? undefined : value));
    assert.equal(withoutBuilds(await setrograde.ask(route, parameters)), withoutBuilds(native), route);
  }
  setrograde.close();
});

test("bad input is refused with its status, and a search is stopped by its signal", async () => {
  const setrograde = await open();
  await assert.rejects(setrograde.table("N:AZ"), (error) => error instanceof Refusal && error.status === 400);
  await assert.rejects(setrograde.ask("checkers", { fen: "W:WK18:BK1" }), { status: 404 });
  await assert.rejects(setrograde.ask("bridge/read", {}, { body: "x".repeat(2 << 20) }), { status: 413 });
  const endless = setrograde.ask("checkers/solve", { fen: "B:W21-32:B1-12", seconds: 1000 }, { signal: AbortSignal.timeout(100) });
  await assert.rejects(endless, { name: "TimeoutError" });
  assert.equal((await setrograde.table("N:A... K... Q... J..."))[0], 1);
  setrograde.close();
});

test("the site is not written over other files", () => {
  const folder = mkdtempSync(join(scratch, "own-"));
  writeFileSync(join(folder, "index.html"), "mine");
  const { status, stderr } = spawnSync("../bindings/wasm/build", [folder], { encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, /has files that are not this site's/);
});
