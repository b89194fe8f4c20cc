// Tables on a file host, read by HTTP range requests. The requests are synchronous, as the probes that wait for them are.
// Nothing is checked here: the WebAssembly checks every block.

/** The first chunk of most tables has their header and their index. */
const CHUNK = 8 << 10;
const MOST_CHUNKS = (16 << 20) / CHUNK;
const PATIENCE_MILLISECONDS = 20_000;
/** The list of the files. It is fetched whole, so that any host can give it. */
const SUMS = "SHA256SUMS";
const WHOLE = 200;
const PARTIAL = 206;
const EMPTY_FILE = 416;
/** Hosts of buckets say 403 for a file that is not there. */
const NO_FILE = [403, 404, 410];
const NO_RANGES = "their host ignores range requests, and so would send whole files. Serve the site from one that takes them";

export class Ranges {
  /** @type {Map<string, number>} By path. */
  #lengths = new Map();
  /** @type {Map<string, Uint8Array>} By path and number, the least lately used first. */
  #chunks = new Map();
  /** @type {Uint8Array | undefined} */
  #sums;
  #takesRanges = false;
  #isDistrusted = false;

  /**
   * @param {string} base It ends in a slash.
   */
  constructor(base) {
    this.base = base;
  }

  /**
   * @param {string} path
   * @returns {number | undefined}
   */
  length(path) {
    if (path === SUMS) return this.#list()?.length;
    if (!this.#lengths.has(path)) this.#fetch(path, 0, 0);
    return this.#lengths.get(path);
  }

  /**
   * @param {string} path
   * @param {number} start
   * @param {Uint8Array} buffer
   * @returns {number | undefined}
   */
  read(path, start, buffer) {
    const length = this.length(path);
    if (length === undefined) return undefined;
    const end = Math.min(start + buffer.length, length);
    for (let next = start; next < end; ) {
      const rest = path === SUMS ? this.#list()?.subarray(next) : this.#chunk(path, next, end)?.subarray(next % CHUNK);
      if (!rest?.length) return rest && next - start;
      buffer.set(rest.subarray(0, end - next), next - start);
      next += rest.length;
    }
    return Math.max(end - start, 0);
  }

  /**
   * From now on the browser's own cache is passed over too, so that a mended file is seen.
   * @returns {void}
   */
  distrust() {
    this.#lengths.clear();
    this.#chunks.clear();
    this.#isDistrusted = true;
  }

  /**
   * @returns {Uint8Array | undefined}
   */
  #list() {
    if (this.#sums) return this.#sums;
    // Tables may have been added since the last visit.
    const response = this.#get(SUMS, { "Cache-Control": "max-age=0" });
    return (this.#sums = response && new Uint8Array(response.response));
  }

  /**
   * @param {string} path
   * @param {number} start
   * @param {number} end If the chunk must be fetched, all that is lacking up to here comes with it.
   * @returns {Uint8Array | undefined}
   */
  #chunk(path, start, end) {
    const first = Math.floor(start / CHUNK);
    const key = `${path} ${first}`;
    if (!this.#chunks.has(key)) {
      let last = Math.min(Math.floor((end - 1) / CHUNK), first + MOST_CHUNKS - 1);
      while (this.#chunks.has(`${path} ${last}`)) last--;
      this.#fetch(path, first, last);
    }
    const chunk = this.#chunks.get(key);
    if (chunk) this.#keep(key, chunk);
    return chunk;
  }

  /**
   * @param {string} key
   * @param {Uint8Array} chunk
   * @returns {void}
   */
  #keep(key, chunk) {
    this.#chunks.delete(key);
    this.#chunks.set(key, chunk);
    const [oldest] = this.#chunks.keys();
    if (this.#chunks.size > MOST_CHUNKS) this.#chunks.delete(oldest);
  }

  /**
   * Keeps some chunks of a file, and its length, if it is there.
   * @param {string} path
   * @param {number} first
   * @param {number} last
   * @returns {void}
   */
  #fetch(path, first, last) {
    // A synchronous request cannot be cut short, so the host is tried on a small file first.
    this.#takesRanges ||= this.#get(SUMS, { Range: "bytes=0-0", "Cache-Control": "no-cache" })?.status === PARTIAL;
    if (!this.#takesRanges) throw new Error(NO_RANGES);
    const response = this.#get(path, { Range: `bytes=${first * CHUNK}-${(last + 1) * CHUNK - 1}` });
    if (!response) return;
    const bytes = new Uint8Array(response.status === EMPTY_FILE ? 0 : response.response);
    // A host may send all of a file that is no longer than the range.
    if (response.status === WHOLE && (first > 0 || bytes.length > (last + 1) * CHUNK)) throw new Error(NO_RANGES);
    const length = response.status === PARTIAL ? response.getResponseHeader("Content-Range")?.match(/\/(\d+)$/)?.[1] : bytes.length;
    if (length === undefined) throw new Error("their host hides the header Content-Range. Have it list that in Access-Control-Expose-Headers");
    this.#lengths.set(path, Number(length));
    for (let number = first; number <= last; number++) {
      this.#keep(`${path} ${number}`, bytes.slice((number - first) * CHUNK, (number - first + 1) * CHUNK));
    }
  }

  /**
   * @param {string} path
   * @param {Record<string, string>} headers
   * @returns {XMLHttpRequest | undefined} Nothing if the file is not there.
   */
  #get(path, headers) {
    const request = new XMLHttpRequest();
    request.open("GET", this.base + path, false);
    request.responseType = "arraybuffer";
    request.timeout = PATIENCE_MILLISECONDS;
    const all = this.#isDistrusted ? { ...headers, "Cache-Control": "no-cache" } : headers;
    for (const [name, value] of Object.entries(all)) request.setRequestHeader(name, value);
    try {
      request.send();
    } catch {
      throw new Error("the connection was lost. Check it, and try again");
    }
    if (NO_FILE.includes(request.status)) return undefined;
    if (![WHOLE, PARTIAL, EMPTY_FILE].includes(request.status)) throw new Error(`their host answers with status ${request.status}. Try again later`);
    return request;
  }
}
