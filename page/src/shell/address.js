// Where the reader is: the address, which names the position, and what the browser's history keeps beside it.

/** @typedef {Record<string, string>} Query */
/** @typedef {Record<string, string | null | undefined>} Parameters Those without a value are left out. */
/**
 * What outlasts a reload, but is not shared with the address.
 * @typedef {object} Memory
 * @property {string} [visit] It tells this place in the history from any other with the same address.
 * @property {import("./files.js").Bookmark} [bookmark] The record that is being followed.
 * @property {number} [mistake] The place in that record of the mistake that is being shown.
 * @property {string[]} [plan] What is left of the line of a draughts proof.
 * @property {string} [deals] The text of a file of Bridge deals, which is scored in place of samples.
 */

/**
 * @returns {Query} The names are in lower case, however they were typed.
 */
export function currentQuery() {
  return Object.fromEntries([...new URLSearchParams(location.search)].map(([name, value]) => [name.toLowerCase(), value]));
}

/**
 * @param {Parameters} parameters
 * @returns {string}
 */
export function address(parameters) {
  const given = /** @type {[string, string][]} */ (Object.entries(parameters).filter(([, value]) => value));
  return `?${new URLSearchParams(given)}`.replaceAll("%3A", ":").replaceAll("%2C", ",");
}

/**
 * @returns {Memory}
 */
export function memory() {
  if (!history.state?.visit) history.replaceState({ visit: String(Math.random()) }, "");
  return history.state;
}

/**
 * Goes back to a place just as it was left.
 * @param {{ parameters: Parameters, memory: Memory }} place
 * @returns {void}
 */
export function revisit(place) {
  history.pushState(place.memory, "", address(place.parameters));
  dispatchEvent(new Event("moved"));
}

/**
 * @param {Parameters} parameters
 * @param {Memory} kept
 * @returns {void}
 */
export function go(parameters, kept = {}) {
  revisit({ parameters, memory: { ...kept, visit: String(Math.random()) } });
}

/**
 * As `go`, but Back passes over the place that is left.
 * @param {Parameters} parameters
 * @param {Memory} changes
 * @returns {void}
 */
export function amend(parameters, changes = {}) {
  history.replaceState({ ...memory(), ...changes }, "", address(parameters));
  dispatchEvent(new Event("moved"));
}

/**
 * Has the view drawn again where it is.
 * @returns {void}
 */
export function redraw() {
  dispatchEvent(new Event("changed"));
}
