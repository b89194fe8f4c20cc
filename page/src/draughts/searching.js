// What searches prove of a position above the tables, and of each of its moves.

import { need } from "../shell/requests.js";
import { withClock } from "./counting.js";

/** @import { Reply } from "../shell/requests.js" */
/** @import { Move } from "./board.js" */
/** @typedef {import("#answers").Wdl} Value */
/** @typedef {import("#answers").SearchAnswer} Searched */
/** @typedef {Value | "open" | "waiting"} Known A move's value for the side that makes it, or why there is none. */

/** A move gets this share of the time of its position. */
const SHARE_OF_A_MOVE = 0.25;
const USUAL_SECONDS = 2;
/** @type {Record<Value, Value>} */
const OPPOSITES = { win: "loss", draw: "draw", loss: "win" };

/**
 * The moves are searched one after another, so that they never keep the reader's next question waiting.
 * @param {string} game
 * @param {Move[]} moves
 * @param {Searched} answer Of the position.
 * @param {string} seconds
 * @returns {Map<Move, Known>}
 */
export function searchMoves(game, moves, answer, seconds) {
  const each = String((Number(seconds) || USUAL_SECONDS) * SHARE_OF_A_MOVE);
  let isWaiting = false;
  /** @type {(move: Move) => Known} */
  const known = (move) => {
    if (answer.value === "loss" || (answer.value && move.move === answer.best)) return answer.value;
    if (isWaiting) return "waiting";
    /** @type {Reply<Searched> | undefined} */
    const reply = need(`${game}/solve`, { fen: withClock(move), seconds: each }, { isAside: true });
    isWaiting = !reply;
    const value = reply?.data?.value;
    return value ? OPPOSITES[value] : reply ? "open" : "waiting";
  };
  return new Map(moves.map((move) => [move, known(move)]));
}
