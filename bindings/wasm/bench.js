// Times Bridge tables from a site's module beside the native program, by processor time, and checks that they agree.
//
// Usage: node bindings/wasm/bench.js SITE PROGRAM DEALS_FILE [MOST_DEALS]
// The file has a PBN deal at the start of each line. The module's time includes loading and compiling it.

import { deepEqual } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [site, program, file, most] = process.argv.slice(2);
const lines = readFileSync(file, "utf8").split("\n").filter((line) => line && !line.startsWith("#"));
const deals = lines.slice(0, Number(most ?? Infinity)).map((line) => line.split("\t")[0]);

const timed = 'TIMEFORMAT="%U %S"; time "$0" solve - --json --threads 1 --table-tricks 0';
const native = spawnSync("bash", ["-c", timed, program], { input: deals.join("\n"), encoding: "utf8" });
const nativeSeconds = native.stderr.trim().split(/\s/).slice(-2).map(Number).reduce((sum, part) => sum + part);

const before = process.cpuUsage();
const setrograde = await (await import(String(pathToFileURL(resolve(site, "setrograde.js"))))).open();
const tables = [];
for (const deal of deals) tables.push(await setrograde.table(deal));
const { user, system } = process.cpuUsage(before);
const seconds = (user + system) / 1e6;

deepEqual(tables, native.stdout.trim().split("\n").map((line) => JSON.parse(line).tricks));
const [ours, theirs] = [seconds, nativeSeconds].map((total) => ((1000 * total) / deals.length).toFixed(1));
console.log(`${deals.length} tables: ${ours} ms each as WebAssembly, and ${theirs} ms natively: ${(seconds / nativeSeconds).toFixed(2)} times as long`);
