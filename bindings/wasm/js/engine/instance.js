// The calls that the WebAssembly makes. src/boundary.rs is their other side.

/** @typedef {{ route: string, parameters: string, body?: Uint8Array }} Request */
/** @typedef {{ status: number, json: string, hasTrapped?: boolean }} Reply After a trap, the instance cannot be trusted. */
/**
 * The tables. A method gives nothing for a file that is not there, and throws an error that the reader can be shown.
 * @typedef {object} Files
 * @property {(path: string) => number | undefined} length
 * @property {(path: string, start: number, buffer: Uint8Array) => number | undefined} read It gives how many bytes there were.
 * @property {() => void} [distrust] Is told that some of its bytes were wrong or could not be had.
 */

/** The place of a failure's words among the parts. */
const FAILURE = 3;
/** In place of a length. */
const ABSENT = -1;
const FAILED = -2;

/**
 * @param {WebAssembly.Module} module
 * @param {Files} files
 * @returns {(request: Request) => Reply}
 */
export function instantiate(module, files) {
  const encoder = new TextEncoder();
  const decoder = new TextDecoder();
  /** @type {(Uint8Array | undefined)[]} */
  let parts = [];
  /** @type {Reply} */
  let reply;

  /** @type {(start: number, length: number) => Uint8Array} Addresses come signed. */
  const bytes = (start, length) => new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer, start >>> 0, length >>> 0);
  /** @type {(start: number, length: number) => string} */
  const text = (start, length) => decoder.decode(bytes(start, length));
  /** @type {(call: () => number | undefined) => number} */
  const attempt = (call) => {
    try {
      return call() ?? ABSENT;
    } catch (error) {
      parts[FAILURE] = encoder.encode(/** @type {Error} */ (error).message);
      return FAILED;
    }
  };
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const host = {
    milliseconds: () => performance.now(),
    part_length: (part) => parts[part]?.length ?? ABSENT,
    copy_part: (part, buffer, length) => bytes(buffer, length).set(parts[part] ?? []),
    file_length: (path, pathLength) => attempt(() => files.length(text(path, pathLength))),
    read_file: (path, pathLength, start, buffer, length) => attempt(() => files.read(text(path, pathLength), start, bytes(buffer, length))),
    reply: (status, json, length) => (reply = { status, json: text(json, length) }),
  };
  const { exports } = new WebAssembly.Instance(module, { host });

  return ({ route, parameters, body }) => {
    parts = [encoder.encode(route), encoder.encode(parameters), body];
    try {
      /** @type {() => void} */ (exports.answer)();
    } catch (trap) {
      const error = `the solver ran out of memory, or has a fault (${trap}): ask for less, or report it`;
      return { status: 500, json: JSON.stringify({ error }), hasTrapped: true };
    }
    if (reply.status >= 500) files.distrust?.();
    return reply;
  };
}
