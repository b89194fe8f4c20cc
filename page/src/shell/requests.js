// Asking for answers. A view says what it needs each time it is drawn, and is drawn again as each reply comes.

import { address, redraw } from "./address.js";
import { ask } from "./transport.js";

/** @import { Parameters } from "./address.js" */
/**
 * @template T
 * @typedef {object} Reply
 * @property {T} [data]
 * @property {string} [error]
 * @property {string[]} [fields] The parameters at fault.
 * @property {number} status It is 0 if the question did not get through.
 */
/**
 * @typedef {object} Request
 * @property {AbortController} controller
 * @property {Reply<any>} [reply]
 * @property {boolean} isLasting Whether its answer may be used again later.
 * @property {boolean} [isAside]
 */
/**
 * @typedef {object} Options
 * @property {string | Blob} [body]
 * @property {string} [name] It stands for a body that is no string.
 * @property {number} [everyMilliseconds] One that is repeated keeps its last data through a failure.
 * @property {boolean} [isAside] The page does not count as waiting for it.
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
 * @param {Options} options
 * @returns {Reply<any> | undefined} Nothing until the reply has come.
 */
export function need(route, parameters = {}, { body, name, everyMilliseconds, isAside } = {}) {
  const key = `${route}${address(parameters)} ${name ?? body ?? ""}`;
  needed.add(key);
  const known = requests.get(key);
  if (known) return known.reply;

  /** @type {Request} */
  const request = { controller: new AbortController(), isLasting: !everyMilliseconds, isAside };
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
 * Calls a view. Searches that it no longer needs are given up, which stops them.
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
  const awaited = [...needed].map((key) => requests.get(key)).filter((request) => !request?.isAside);
  return { drawn, isWaiting: awaited.some((request) => !request?.reply) };
}

/**
 * Asks again for all that failed.
 * @returns {void}
 */
export function retry() {
  drop(({ reply }) => reply?.error !== undefined);
  redraw();
}
