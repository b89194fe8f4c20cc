// The solvers and tables of setrograde, for browsers and Node. setrograde.d.ts describes it.

import { builtIn } from "./engine/node.js";
import { Pool } from "./engine/pool.js";

/** @import { AskOptions, Options, Parameters, Setrograde } from "./setrograde.js" */

const MOST_SEARCHES = 8;
/** The page asks for up to three at once, and a short one should not wait for a long one. */
const LEAST_SEARCHES = 3;
const UNLOADED = "the solver could not be loaded: check the connection, and try again";

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {string[]} [fields]
   */
  constructor(message, status, fields) {
    super(message);
    this.name = "Refusal";
    this.status = status;
    this.fields = fields;
  }
}

/**
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile() {
  const address = new URL("engine/setrograde.wasm", import.meta.url);
  try {
    // Compiling as it streams would need the host to know the file's media type.
    return await WebAssembly.compile(builtIn("node:fs")?.readFileSync(address) ?? (await (await fetch(address)).arrayBuffer()));
  } catch (cause) {
    throw Object.assign(new Refusal(UNLOADED, 0), { cause });
  }
}

/**
 * @param {string | URL} tables
 * @returns {string} In Node a path, and else an address that ends in a slash.
 */
function placeOf(tables) {
  const urls = builtIn("node:url");
  if (!urls) return new URL(String(tables).replace(/\/?$/, "/"), location.href).href;
  if (/^https?:/.test(String(tables))) throw new Refusal("Node reads tables from the disk: give their directory", 400);
  return tables instanceof URL ? urls.fileURLToPath(tables) : builtIn("node:path").resolve(tables);
}

/**
 * @param {Options} options
 * @returns {Promise<Setrograde>}
 */
export async function open({ tables = new URL("tables", import.meta.url) } = {}) {
  const setting = { tables: placeOf(tables), module: await compile() };
  const cores = builtIn("node:os")?.availableParallelism() ?? navigator.hardwareConcurrency;
  // One worker makes all the probes, so that it fetches each part of a table once.
  const probes = new Pool(setting, { most: 1, graceMilliseconds: 3000 });
  const searches = new Pool(setting, { most: Math.min(Math.max(cores, LEAST_SEARCHES), MOST_SEARCHES), graceMilliseconds: 200 });

  /** @type {(route: string, parameters?: Parameters, options?: AskOptions) => Promise<any>} */
  const ask = async (route, parameters = {}, { body, signal } = {}) => {
    const given = Object.entries(parameters).flatMap(([name, value]) => ((value ?? "") === "" ? [] : [[name, String(value)]]));
    const bytes = body === undefined ? undefined : new Uint8Array(await new Blob([body]).arrayBuffer());
    const pool = /\/(solve|odds)$/.test(route) ? searches : probes;
    const reply = await pool.run({ route, parameters: String(new URLSearchParams(given)), body: bytes }, signal);
    if (!reply) throw new Refusal(UNLOADED, 0);
    const json = JSON.parse(reply.json);
    if (reply.status !== 200) throw new Refusal(json.error, reply.status, json.fields);
    return json;
  };
  return {
    ask,
    table: async (deal, options) => (await ask("bridge/solve", { deal }, options)).tricks,
    close: () => [probes, searches].forEach((pool) => pool.close()),
  };
}
