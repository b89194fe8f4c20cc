// Text to take away.

import { redraw } from "./address.js";
import { make } from "./elements.js";

const SHOWN_MILLISECONDS = 2500;

/** @type {{ id: string, words: string } | undefined} How the last copy went. */
let outcome;

/**
 * @param {string} id
 * @returns {Promise<void>}
 */
async function copy(id) {
  const box = /** @type {HTMLTextAreaElement} */ (document.getElementById(id));
  const own = { id, words: "Copied" };
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    // Browsers keep the clipboard from a page that came from another machine without HTTPS.
    own.words = "Press Ctrl-C";
    box.focus();
    box.select();
  }
  outcome = own;
  redraw();
  setTimeout(() => {
    if (outcome === own) outcome = undefined;
    redraw();
  }, SHOWN_MILLISECONDS);
}

/**
 * @param {string} id
 * @param {string} title
 * @param {string} text
 * @param {number} rows
 * @returns {HTMLElement}
 */
export function copyable(id, title, text, rows) {
  const words = outcome?.id === id ? outcome.words : "Copy";
  const attributes = { id: `copy-${id}`, type: "button", "aria-live": "polite", "aria-describedby": `title-${id}`, click: () => copy(id) };
  const heading = make("div", { class: "heading" }, make("h2", { id: `title-${id}` }, title), make("button", attributes, words));
  return make("div", { id: `with-${id}`, class: "copyable" }, heading, make("textarea", { id, rows, readonly: true, "aria-labelledby": `title-${id}` }, text));
}
