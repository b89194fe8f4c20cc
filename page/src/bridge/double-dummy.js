// The answer for a position whose four hands are seen: from the tables, or else from the solver.

import { address } from "../shell/address.js";
import { make } from "../shell/elements.js";
import { need, NOT_COVERED } from "../shell/requests.js";
import { counted, note, problem } from "../shell/words.js";
import { face, sideOf } from "./cards.js";
import { X_MEANING } from "./felt.js";
import { trickTable } from "./tricks.js";

/** @import { Query } from "../shell/address.js" */
/** @import { Child } from "../shell/elements.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board } from "./cards.js" */
/** @import { Finding } from "./view.js" */
/** @typedef {import("#answers").Order} Order */
/** @typedef {import("#answers").SketchAnswer} Spread */
/** @typedef {Omit<import("#answers").BridgeAnswer, "line"> & { line?: string[] }} Answer */

/** No tables have more. */
const MOST_TABLE_TRICKS = 7;

/**
 * @param {Board} board
 * @param {Query} asked
 * @param {Query} start
 * @returns {Finding}
 */
export function withXs(board, asked, start) {
  /** @type {Reply<Spread> | undefined} */
  const reply = need("bridge/solve", asked);
  if (!reply?.data) return { reply };
  const { value, fewest, most, proved } = reply.data;
  const range = fewest.tricks === most.tricks ? fewest.tricks : `${fewest.tricks} to ${most.tricks}`;
  const orders = proved ? (value === null ? "as the x's lie" : "however the x's lie") : "in the orders of the x's that were tried";
  /** @type {(order: Order) => HTMLElement} */
  const link = ({ tricks, deal }) => {
    const href = address({ ...start, deal, played: board.played.join(" "), leader: board.leader });
    return make("li", {}, make("a", { href }, `An order with ${counted(tricks, "trick")}`));
  };
  const examples = make("ul", { id: "orders" }, link(fewest), most.tricks > fewest.tricks && link(most));
  const verdict = `${sideOf(board.mover)} take ${range} of the last ${counted(board.tricks_left, "trick")}, ${orders}.`;
  return { reply, verdict, details: [note("An x is lower than every named card of its suit. To play the cards, choose an order."), examples] };
}

/**
 * @param {Board} board
 * @param {Query} asked
 * @param {string[] | undefined} line
 * @returns {Child[]}
 */
function bestLine(board, asked, line) {
  if (!line?.length) return [];
  /** @type {Reply<Board> | undefined} */
  const end = need("bridge/board", { ...asked, played: [...board.play, ...line].join(" ") });
  /** @type {(card: string, place: number) => Child} */
  const draw = (card, place) => (place < board.play.length ? make("span", { class: "past" }, face(card)) : face(card));
  return end?.data ? [make("h2", {}, "A best line"), trickTable("line", end.data.tricks, { from: board.tricks.length, draw })] : [];
}

/**
 * @param {Board} board
 * @param {Query} asked
 * @returns {Finding}
 */
export function doubleDummy(board, asked) {
  const mayBeCovered = board.tricks_left <= MOST_TABLE_TRICKS;
  /** @type {Reply<Answer> | undefined} */
  const probe = mayBeCovered ? need("bridge", { ...asked, explain: board.played.length > 0 ? "" : "1" }) : undefined;
  const isSearched = !mayBeCovered || probe?.error !== undefined;
  /** @type {Reply<Answer> | undefined} */
  const reply = isSearched ? need("bridge/solve", asked) : probe;
  if (!reply?.data) return { reply };

  const { value, moves, set } = reply.data;
  /** @type {Reply<{ line?: string[] }> | undefined} */
  const best = isSearched ? reply : need("bridge/line", asked);
  const scores = new Map(moves.map((card) => [card.move, { text: String(card.value), words: counted(card.value, "trick"), isBest: card.value === value }]));
  const explanation = set
    ? [
        make("h2", {}, "Its set"),
        make("p", {}, make("code", {}, set.deal)),
        note(`${X_MEANING} That makes ${counted(set.endings, "ending")} with this result.`),
      ]
    : [];
  return {
    reply,
    verdict: `${sideOf(board.mover)} take ${value} of the last ${counted(board.tricks_left, "trick")}.`,
    scores,
    small: set?.x,
    best: best?.data?.line?.[0] ?? moves[0]?.move,
    details: [...explanation, probe?.status !== NOT_COVERED && problem(probe), !isSearched && problem(best), ...bestLine(board, asked, best?.data?.line)],
  };
}
