// Tables on the disk, for Node.

import { builtIn } from "./node.js";

export class Folder {
  #fs = builtIn("node:fs");

  /**
   * @param {string} root
   */
  constructor(root) {
    this.root = root;
  }

  /**
   * @param {string} path
   * @returns {number | undefined}
   */
  length(path) {
    return this.#fs.statSync(`${this.root}/${path}`, { throwIfNoEntry: false })?.size;
  }

  /**
   * @param {string} path
   * @param {number} start
   * @param {Uint8Array} buffer
   * @returns {number}
   */
  read(path, start, buffer) {
    const file = this.#fs.openSync(`${this.root}/${path}`);
    try {
      return this.#fs.readSync(file, buffer, 0, buffer.length, start);
    } finally {
      this.#fs.closeSync(file);
    }
  }
}
