// How the page reaches its answers: from the server. A static site has another file in this one's place.

import { address } from "./address.js";

/** What must follow a build before its tables are seen here. */
export const AFTER_A_BUILD = "They appear here as they are built, if the server has the same `--dir`.";

/**
 * @param {string} route
 * @param {import("./address.js").Parameters} parameters
 * @param {{ body?: string | Blob, signal?: AbortSignal }} options
 * @returns {Promise<import("./requests.js").Reply<any>>}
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
