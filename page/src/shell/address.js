// Where the reader is: the address, which names the position, and what the browser's history keeps beside it.

/** @typedef {Record<string, string>} Query */
/** @typedef {Record<string, string | null | undefined>} Parameters Those without a value are left out. */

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
 * @param {Parameters} parameters
 * @param {object} state It outlasts a reload, but is not shared with the address.
 * @returns {void}
 */
export function go(parameters, state = {}) {
  history.pushState(state, "", address(parameters));
  dispatchEvent(new Event("moved"));
}

/**
 * As `go`, but Back passes over the place that is left.
 * @param {Parameters} parameters
 * @returns {void}
 */
export function amend(parameters) {
  history.replaceState(history.state, "", address(parameters));
  dispatchEvent(new Event("moved"));
}

/**
 * Has the view drawn again where it is.
 * @returns {void}
 */
export function redraw() {
  dispatchEvent(new Event("changed"));
}
