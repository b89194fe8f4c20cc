// What outlasts a reload, in this tab alone.

/** @type {Map<string, any>} */
const kept = new Map();

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    if (!kept.has(key)) kept.set(key, JSON.parse(sessionStorage.getItem(key) ?? "null"));
  } catch {
    // The reader has forbidden storage, so nothing was left there.
  }
  return kept.get(key) ?? undefined;
}

/**
 * @param {string} key
 * @param {object | null} value
 * @returns {void}
 */
export function keep(key, value) {
  kept.set(key, value);
  try {
    sessionStorage.removeItem(key);
    if (value) sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden, so this lasts only as long as the page.
  }
}
