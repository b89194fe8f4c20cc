// A server with small tables, the browsers, and a tab as a test drives it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";

const PROGRAM = process.env.SETROGRADE ?? "../target/debug/setrograde";
const BUILDS = ["bridge --tricks 3", "checkers --pieces 4 --metric dtw", "international --pieces 3 --metric dtw", "russian --pieces 2", "awari --stones 4 --metric dtw"];
const BROWSERS = {
  Chromium: { browser: "chrome", program: process.env.CHROMIUM ?? "chromium", args: ["--no-sandbox"] },
  Firefox: { browser: "firefox", program: process.env.FIREFOX ?? "firefox-esr", args: [] },
};
export const DESK = { width: 1150, height: 800 };
export const PHONE = { width: 360, height: 640 };

const scratch = mkdtempSync(join(tmpdir(), "page-"));
const servers = [];
const browsers = new Map();
let usualSite;

after(async () => {
  for (const browser of browsers.values()) await (await browser).close();
  for (const server of servers) server.kill();
  rmSync(scratch, { recursive: true });
});

/** A directory of tables, and a server for it. */
export async function serve(builds) {
  const dir = mkdtempSync(join(scratch, "tables-"));
  const run = (command) => execFileSync(PROGRAM, [...command.split(" "), "--dir", dir], { stdio: "ignore" });
  for (const build of builds) run(`build ${build}`);
  const server = spawn(PROGRAM, ["serve", "--port", "0", "--dir", dir]);
  servers.push(server);
  return { dir, run, origin: String(await once(server.stdout, "data")).match(/http:\S+/)[0] };
}

function launch(name) {
  const { browser, program, args } = BROWSERS[name];
  const executablePath = String(execFileSync("which", [program])).trim();
  if (!browsers.has(name)) browsers.set(name, puppeteer.launch({ browser, executablePath, args }));
  return browsers.get(name);
}

class Tab {
  constructor(page) {
    this.page = page;
  }

  until(condition, ...values) {
    return this.page.waitForFunction(condition, { polling: 10, timeout: 60_000 }, ...values);
  }

  settled() {
    return this.until(() => document.querySelector('main[aria-busy="false"]'));
  }

  shows(selector) {
    return this.until((selector) => document.querySelector(selector), selector);
  }

  async click(...selectors) {
    for (const selector of selectors) {
      await this.page.click(selector);
      await this.settled();
    }
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  /** Replaces a field's text, as a paste does. */
  async fill(selector, text) {
    await this.page.$eval(selector, (field) => {
      field.focus();
      field.select();
    });
    await this.page.evaluate((text) => document.execCommand("insertText", false, text), text);
    await this.settled();
  }

  async choose(selector, value) {
    await this.page.select(selector, value);
    await this.settled();
  }

  async openFile(name, contents) {
    const path = join(mkdtempSync(join(scratch, "file-")), name);
    writeFileSync(path, contents);
    await (await this.page.$("#file")).uploadFile(path);
    await this.shows("#opened, #fault");
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Requests whose address has this text wait for `release`, or with `fail`, find no server until then. */
  hold(part, { fail = false } = {}) {
    const mock = (part, fail) => {
      const real = fetch;
      const released = new Promise((resolve) => (window.release = resolve)).then(() => (window.fetch = real));
      window.held = [];
      window.fetch = async (address, options) => {
        if (!address.includes(part)) return real(address, options);
        window.held.push(options.signal);
        if (fail) throw new TypeError("no connection");
        await released;
        return real(address, options);
      };
    };
    return this.page.evaluate(mock, part, fail);
  }

  release() {
    return this.page.evaluate(() => window.release());
  }

  texts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
  }

  ids(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.id));
  }

  async text(selector) {
    return (await this.texts(selector))[0];
  }

  async count(selector) {
    return (await this.texts(selector)).length;
  }

  value(selector) {
    return this.page.$eval(selector, (field) => field.value);
  }

  verdict() {
    return this.text(".verdict");
  }

  focus() {
    return this.page.evaluate(() => document.activeElement.id);
  }

  address() {
    return this.page.evaluate(() => location.href);
  }

  async picture(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}

function register(browserName, title, body) {
  test(`${title} (${browserName})`, async (context) => {
    const faults = [];
    const open = async (query, { viewport = DESK, site } = {}) => {
      const { origin } = site ?? (await (usualSite ??= serve(BUILDS)));
      const page = await (await launch(browserName)).newPage();
      context.after(() => page.close());
      page.on("pageerror", (error) => faults.push(error));
      page.on("console", (message) => /Content.Security/.test(message.text()) && faults.push(message.text()));
      // Firefox loads a font of its own as data.
      page.on("request", (request) => [origin, "data:"].some((start) => request.url().startsWith(start)) || faults.push(request.url()));
      await page.setViewport(viewport);
      await page.goto(new URL(query, origin).href);
      const tab = new Tab(page);
      await tab.settled();
      return tab;
    };
    await body(open);
    assert.deepEqual(faults, []);
  });
}

/** The body is given `open(query, { viewport, site })`, which gives a tab. */
export function inChromium(title, body) {
  register("Chromium", title, body);
}

export function inBoth(title, body) {
  for (const name of Object.keys(BROWSERS)) register(name, title, body);
}
