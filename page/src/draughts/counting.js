// The rules that count moves.

import { counted } from "../shell/words.js";

/** @typedef {Pick<import("#answers").SearchAnswer, "value" | "unlimited" | "rule">} Ruled */

/**
 * A FEN that carries the counts, as every address and request does.
 * @param {{ fen: string | null, clock: number[] }} position
 * @returns {string}
 */
export function withClock({ fen, clock }) {
  return clock.some(Boolean) ? `${fen}:H${clock}` : (fen ?? "");
}

/**
 * @param {Ruled} answer
 * @returns {string | undefined}
 */
export function aboutTheRule({ value, unlimited, rule }) {
  const cause = rule ? `the rule of ${rule.name}` : "a count of moves that starts later";
  if (value && unlimited && value !== unlimited) return `It is a draw by ${cause}, and a ${unlimited} without it.`;
  if (!rule) return undefined;
  const spare = Math.floor((rule.limit - rule.counted - (rule.needed ?? 0)) / 2);
  return `The winner has ${spare === 0 ? "no move" : counted(spare, "move")} to spare under the rule of ${rule.name}.`;
}
