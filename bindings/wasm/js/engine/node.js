// Node's own modules, asked for in a way that a browser and a bundler pass over.

/**
 * @param {string} name
 * @returns {any} Nothing in a browser.
 */
export function builtIn(name) {
  return /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);
}
