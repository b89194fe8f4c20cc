// Small tables, the browsers, and a tab as a test drives it. Each test runs against the server, and against a static site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { buildTables, HOSTS, scratch } from "./hosts.js";

const BUILDS = ["bridge --tricks 3", "checkers --pieces 4 --metric dtw", "international --pieces 3 --metric dtw", "russian --pieces 2", "awari --stones 4 --metric dtw"];
const BROWSERS = {
  Chromium: { browser: "chrome", program: process.env.CHROMIUM ?? "chromium", args: ["--no-sandbox"] },
  Firefox: { browser: "firefox", program: process.env.FIREFOX ?? "firefox-esr", args: [] },
};
export const DESK = { width: 1150, height: 800 };
export const PHONE = { width: 360, height: 640 };

const browsers = new Map();
const usualSites = {};
let usualTables;

after(async () => {
  for (const browser of browsers.values()) await (await browser).close();
});

function launch(name) {
  const { browser, program, args } = BROWSERS[name];
  const executablePath = String(execFileSync("which", [program])).trim();
  if (!browsers.has(name)) browsers.set(name, puppeteer.launch({ browser, executablePath, args }));
  return browsers.get(name);
}

class Tab {
  constructor(page, way) {
    this.page = page;
    this.way = way;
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
    await this.until((name) => document.querySelector("#fault") || document.querySelector("#opened")?.textContent.includes(name), name);
    await this.settled();
  }

  async back() {
    await this.page.evaluate(() => new Promise((resolve) => {
      addEventListener("popstate", resolve, { once: true });
      history.back();
    }).then(() => {}));
    await this.settled();
  }

  /** Whether all of an element is on the screen, with nothing over its middle or its foot. */
  sees(selector) {
    return this.page.$eval(selector, (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return [top + 2, bottom - 2].every((height) => element.contains(document.elementFromPoint((left + right) / 2, height)));
    });
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Requests whose address has this text wait for `release`, or with `fail`, find no server until then. */
  hold(part, { fail = false } = {}) {
    const ofServer = (part, fail) => {
      const real = fetch;
      const released = new Promise((resolve) => (window.release = resolve)).then(() => (window.fetch = real));
      window.givenUp = 0;
      window.fetch = async (address, options) => {
        if (!address.includes(part)) return real(address, options);
        options.signal?.addEventListener("abort", () => window.givenUp++);
        if (fail) throw new TypeError("no connection");
        await released;
        return real(address, options);
      };
    };
    const ofWorkers = (part) => {
      const { postMessage, terminate } = Worker.prototype;
      const released = new Promise((resolve) => (window.release = resolve)).then(() => (Worker.prototype.postMessage = postMessage));
      window.givenUp = 0;
      Worker.prototype.terminate = function () {
        window.givenUp++;
        terminate.call(this);
      };
      Worker.prototype.postMessage = async function (message) {
        if (message.route && `api/${message.route}?${message.parameters}`.includes(part)) await released;
        postMessage.call(this, message);
      };
    };
    return this.page.evaluate(this.way === "server" ? ofServer : ofWorkers, part, fail);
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

function register(browserName, way, title, body) {
  test(`${title} (${browserName}, ${way})`, async (context) => {
    const faults = [];
    const open = async (query, { viewport = DESK, site } = {}) => {
      const { origin } = site ?? (await (usualSites[way] ??= HOSTS[way]((usualTables ??= buildTables(BUILDS)))));
      const page = await (await launch(browserName)).newPage();
      context.after(() => page.close());
      page.on("pageerror", (error) => faults.push(error));
      page.on("console", (message) => /Content.Security/.test(message.text()) && faults.push(message.text()));
      // Firefox loads a font of its own as data.
      page.on("request", (request) => [origin, "data:"].some((start) => request.url().startsWith(start)) || faults.push(request.url()));
      await page.setViewport(viewport);
      await page.goto(new URL(query, origin).href);
      const tab = new Tab(page, way);
      await tab.settled();
      return tab;
    };
    await body(open, (builds) => HOSTS[way](buildTables(builds)));
    assert.deepEqual(faults, []);
  });
}

/**
 * The body is given `open(query, { viewport, site })`, which gives a tab, and `host(builds)`, which gives a site of its own.
 * `only` is one of the two ways.
 */
export function inChromium(title, body, { only } = {}) {
  for (const way of only ? [only] : Object.keys(HOSTS)) register("Chromium", way, title, body);
}

/** Firefox takes the server, unless `only` says otherwise. */
export function inBoth(title, body, { only } = {}) {
  inChromium(title, body, { only });
  register("Firefox", only ?? "server", title, body);
}
