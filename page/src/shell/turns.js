// Clicks that play or take back a move. They wait in line, so each acts on the position that the one before it led to.

import { make } from "./elements.js";

/** @import { Attributes } from "./elements.js" */

/** In place of an action that needs an answer which is still to come. */
export const PENDING = "pending";

/** @typedef {(() => void) | typeof PENDING | false | null | undefined} Action */

/** @type {string[]} The ids of the controls that were clicked. */
const line = [];
/** Whether the page shows the position that the address names. */
let isCurrent = false;

/**
 * @returns {void}
 */
function takeTurns() {
  while (isCurrent && line.length > 0) {
    const control = document.getElementById(line[0]);
    if (control?.hasAttribute("data-pending")) return;
    line.shift();
    control?.dispatchEvent(new Event("turn"));
  }
}

/**
 * @param {boolean} isShown Whether the page has caught up with the address.
 * @returns {void}
 */
export function setCurrent(isShown) {
  isCurrent = isShown;
  takeTurns();
}

/**
 * @returns {void}
 */
export function forgetTurns() {
  line.length = 0;
}

/**
 * The attributes of a control. One with no action takes clicks all the same, since it may have one when their turn comes.
 * @param {string} id
 * @param {Action} action
 * @param {{ repeats?: boolean }} options Unless it repeats, a double click counts once: what is under the pointer has changed.
 * @returns {Attributes}
 */
export function turn(id, action, { repeats = false } = {}) {
  /** @type {(event: Event) => void} */
  const click = (event) => {
    if (repeats || /** @type {MouseEvent} */ (event).detail <= 1) line.push(id);
    takeTurns();
  };
  return { id, click, turn: action !== PENDING && action, "data-pending": action === PENDING };
}

/**
 * It is never truly disabled, which would take the keyboard's focus away.
 * @param {string} id
 * @param {string} label
 * @param {Action} action
 * @returns {HTMLButtonElement}
 */
export function button(id, label, action) {
  return make("button", { ...turn(id, action, { repeats: true }), type: "button", "aria-disabled": !action && "true" }, label);
}
