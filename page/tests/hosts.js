// The two ways to the answers: `setrograde serve`, and a plain file host with the static site.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { after } from "node:test";

export const PROGRAM = process.env.SETROGRADE ?? "../target/debug/setrograde";
export const SITE = resolve(process.env.SITE ?? "../target/site");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const scratch = mkdtempSync(join(tmpdir(), "page-"));
const closers = [];

after(() => {
  for (const close of closers) close();
  rmSync(scratch, { recursive: true });
});

/** A directory of tables, with a way to run the program there, and one to change a file. */
export function buildTables(builds) {
  const dir = mkdtempSync(join(scratch, "tables-"));
  const run = (command) => execFileSync(PROGRAM, [...command.split(" "), "--dir", dir], { stdio: "ignore" });
  const replace = (file, change) => {
    const bytes = change(readFileSync(join(dir, file)));
    rmSync(join(dir, file));
    writeFileSync(join(dir, file), bytes);
  };
  for (const build of builds) run(`build ${build}`);
  return { dir, run, replace };
}

async function server(tables) {
  const server = spawn(PROGRAM, ["serve", "--port", "0", "--dir", tables.dir]);
  closers.push(() => server.kill());
  return { ...tables, origin: String(await once(server.stdout, "data")).match(/http:\S+/)[0] };
}

/** The site is in a folder of the host. A test may set `ignoresRanges` and `isCutOff`, and read `tableBytes`. */
async function fileHost(tables) {
  const site = { ...tables, ignoresRanges: false, isCutOff: false, tableBytes: 0 };
  const host = createServer((request, response) => {
    const name = new URL(request.url, "http://host").pathname.replace("/endings/", "") || "index.html";
    const isTable = name.startsWith("tables/");
    const path = isTable ? join(tables.dir, name.replace("tables/", "")) : join(SITE, name);
    if (site.isCutOff) return request.socket.destroy();
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();

    const whole = readFileSync(path);
    const [, first, last] = (!site.ignoresRanges && request.headers.range?.match(/^bytes=(\d+)-(\d+)$/)) || [];
    const bytes = first ? whole.subarray(Number(first), Number(last) + 1) : whole;
    const range = first && { "Content-Range": `bytes ${first}-${Number(first) + bytes.length - 1}/${whole.length}` };
    if (name.endsWith(".sgt")) site.tableBytes += bytes.length;
    const headers = { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream", "Cache-Control": "max-age=600", ...range };
    response.writeHead(first ? 206 : 200, headers).end(bytes);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  closers.push(() => host.close().closeAllConnections());
  return Object.assign(site, { origin: `http://127.0.0.1:${host.address().port}/endings/` });
}

export const HOSTS = { server, static: fileHost };
