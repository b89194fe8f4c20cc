// How the page reaches its answers on a static site: from WebAssembly, in workers.

import { open, Refusal } from "../setrograde.js";

/** @type {Promise<import("../setrograde.js").Setrograde> | undefined} */
let opening;

/** What must follow a build before its tables are seen here. */
export const AFTER_A_BUILD = "`setrograde copy GAME --into SITE/tables` then puts them on this site.";

/**
 * @param {string} route
 * @param {Record<string, string | null | undefined>} parameters
 * @param {{ body?: string | Blob, signal?: AbortSignal }} options
 * @returns {Promise<{ data?: any, error?: string, fields?: string[], status: number }>}
 */
export async function ask(route, parameters = {}, options = {}) {
  try {
    opening ??= open().catch((error) => {
      opening = undefined;
      throw error;
    });
    return { data: await (await opening).ask(route, parameters, options), status: 200 };
  } catch (error) {
    return error instanceof Refusal ? { error: error.message, fields: error.fields, status: error.status } : { error: String(error), status: 0 };
  }
}
