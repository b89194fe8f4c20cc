// Asking the server. A view says what it needs each time it is drawn, and is drawn again as each reply comes.

import { address, redraw } from "./address.js";

/** @import { Parameters } from "./address.js" */
/**
 * @template T
 * @typedef {object} Reply
 * @property {T} [data]
 * @property {string} [error]
 * @property {string[]} [fields] The parameters at fault.
 * @property {number} status It is 0 if the server was not reached.
 */
/**
 * @typedef {object} Request
 * @property {AbortController} controller
 * @property {Reply<any>} [reply]
 * @property {boolean} isLasting Whether its answer may be used again later.
 */

export const NOT_COVERED = 404;
/** So that Undo need not search again. */
const MOST_KEPT = 400;

/** @type {Map<string, Request>} Oldest first. */
const requests = new Map();
/** @type {Set<string>} */
const needed = new Set();

/**
 * @param {string} route
 * @param {Parameters} parameters
 * @param {{ body?: string | Blob, signal?: AbortSignal }} options
 * @returns {Promise<Reply<any>>}
 */
export async function ask(route, parameters = {}, { body, signal } = {}) {
  try {
    const response = await fetch(`api/${route}${address(parameters)}`, { method: body === undefined ? "GET" : "POST", body, signal });
    const json = await response.json();
    return response.ok ? { data: json, status: response.status } : { error: json.error, fields: json.fields, status: response.status };
  } catch {
    return { error: "the server does not answer: check that `setrograde serve` is running", status: 0 };
  }
}

/**
 * @param {string} route
 * @param {Parameters} parameters
 * @param {{ body?: string, everyMilliseconds?: number }} options One that is repeated keeps its last data through a failure.
 * @returns {Reply<any> | undefined} Nothing until the reply has come.
 */
export function need(route, parameters = {}, { body, everyMilliseconds } = {}) {
  const key = `${route}${address(parameters)} ${body ?? ""}`;
  needed.add(key);
  const known = requests.get(key);
  if (known) return known.reply;

  /** @type {Request} */
  const request = { controller: new AbortController(), isLasting: !everyMilliseconds };
  const { signal } = request.controller;
  const send = async () => {
    const reply = await ask(route, parameters, { body, signal });
    if (signal.aborted) return;
    request.reply = { data: request.reply?.data, ...reply };
    redraw();
    if (everyMilliseconds) setTimeout(send, everyMilliseconds);
  };
  requests.set(key, request);
  send();
  return undefined;
}

/**
 * @param {(request: Request, key: string) => boolean} isUnwanted
 * @returns {void}
 */
function drop(isUnwanted) {
  for (const [key, request] of requests) {
    if (!isUnwanted(request, key)) continue;
    request.controller.abort();
    requests.delete(key);
  }
}

/**
 * Calls a view. Searches that it no longer needs are given up, which stops them on the server too.
 * @template Drawn
 * @param {() => Drawn | undefined} view It gives nothing while it lacks even its position.
 * @returns {{ drawn: Drawn | undefined, isWaiting: boolean }}
 */
export function tracking(view) {
  needed.clear();
  const drawn = view();
  /** @type {(request: Request) => boolean} */
  const isWorthKeeping = ({ isLasting, reply }) => isLasting && reply?.data !== undefined && requests.size <= MOST_KEPT;
  if (drawn) drop((request, key) => !needed.has(key) && !isWorthKeeping(request));
  return { drawn, isWaiting: [...needed].some((key) => !requests.get(key)?.reply) };
}

/**
 * Asks again for all that failed.
 * @returns {void}
 */
export function retry() {
  drop(({ reply }) => reply?.error !== undefined);
  redraw();
}
