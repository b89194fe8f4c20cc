// A game in progress, as every view has it: a start and the moves since. Both are in the address, so it can be shared.

import { go, memory } from "./address.js";
import { make } from "./elements.js";
import { button } from "./turns.js";

/** @import { Memory, Parameters } from "./address.js" */
/** @import { Child } from "./elements.js" */

export class Play {
  /**
   * @param {Parameters} start The game, its first position, and all else that a move leaves as it is.
   * @param {string[]} moves
   */
  constructor(start, moves) {
    this.start = start;
    this.moves = moves;
  }

  /**
   * @returns {Parameters}
   */
  parameters() {
    return { ...this.start, played: this.moves.join(" ") };
  }

  /**
   * Goes to the position after some moves from the start. Whatever record is being followed stays open.
   * @param {string[]} moves
   * @param {{ changes?: Parameters } & Memory} options The changes are to the start.
   * @returns {void}
   */
  show(moves, { changes, ...more } = {}) {
    const { bookmark, deals } = memory();
    go(new Play({ ...this.start, ...changes }, moves).parameters(), { bookmark, deals, ...more });
  }

  /**
   * @param {string} move
   * @param {Memory} [more]
   * @returns {void}
   */
  make(move, more) {
    this.show([...this.moves, move], more);
  }

  /**
   * @returns {HTMLElement[]} Undo and Restart.
   */
  buttons() {
    const hasMoves = this.moves.length > 0;
    return [
      button("undo", "Undo", hasMoves && (() => this.show(this.moves.slice(0, -1)))),
      button("restart", "Restart", hasMoves && (() => this.show([]))),
    ];
  }
}

/**
 * What a phone keeps in view, wherever the page is scrolled to.
 * @param {Child} headline
 * @param {Child[]} actions
 * @param {Child} [remark] On the position.
 * @returns {HTMLElement}
 */
export function controls(headline, actions, remark) {
  return make("div", { class: "controls" }, headline, make("div", { class: "actions" }, actions), remark);
}
