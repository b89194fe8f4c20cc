// What is known of a draughts position: from the tables, or else from a search.

import { need, NOT_COVERED } from "../shell/requests.js";
import { counted } from "../shell/words.js";
import { aboutTheRule, withClock } from "./counting.js";
import { searchMoves } from "./searching.js";

/** @import { Query } from "../shell/address.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board, Move } from "./board.js" */
/** @import { Worth } from "./playing.js" */
/** @typedef {import("#answers").Wdl} Value */
/** @typedef {Pick<import("#answers").ScoredMove, "value" | "plies">} Outcome */
/** @typedef {import("#answers").DraughtsAnswer} Probed */
/** @typedef {import("#answers").SearchAnswer} Searched */
/**
 * Until the reply has come, and if it is a failure, there is no verdict.
 * @typedef {object} Finding
 * @property {Reply<unknown>} [reply]
 * @property {boolean} isSearched
 * @property {boolean} [isUnsettled]
 * @property {boolean} [isGuess] Whether nothing proves that `best` is as good as any move.
 * @property {string} [verdict]
 * @property {Move[]} moves Best first, if the tables know. A search leaves them in place while it values them.
 * @property {Move} [best]
 * @property {(move: Move) => Worth | undefined} worthOf
 * @property {string[]} [line] It is missing until it has come.
 * @property {string[]} [plan] The line of a proof, which the best moves keep to for as long as it is followed.
 * @property {(string | false | null | undefined)[]} notes
 */

const SIGNS = { win: "▲", draw: "=", loss: "▼" };
const GUESS = { kind: "open", mark: "★", words: "★ a guess" };
const UNKNOWN = { open: { kind: "open", mark: "?", words: "not settled" }, waiting: { kind: "open unsearched", mark: "•", words: "searching…" } };
const VERBS = { win: "wins", draw: "draws", loss: "loses" };

/**
 * @param {Outcome} outcome
 * @param {string} metric
 * @returns {string}
 */
function distance({ plies }, metric) {
  return plies ? `${metric === "dtc" ? ", converting" : ""} in ${counted(plies, "ply", "plies")}` : "";
}

/**
 * @param {Board} board
 * @param {Value} value
 * @param {string} when
 * @returns {string}
 */
function verdictOf(board, value, when) {
  const mover = moverOf(board);
  if (board.drawn_by && value === "draw") return `The game is drawn by the rule of ${board.drawn_by}.`;
  if (board.moves.length === 0) return `${mover} has no move, and has ${value === "win" ? "won" : "lost"}.`;
  return `${mover} to move ${VERBS[value]}${when}.`;
}

/**
 * @param {Board} board
 * @returns {string}
 */
export function moverOf(board) {
  return board.mover === "white" ? "White" : "Black";
}

/**
 * @param {string} game
 * @param {Board} board
 * @param {string} seconds
 * @param {string | undefined} advice Which tables would cover it.
 * @param {string[]} plan
 * @returns {Finding}
 */
function searched(game, board, seconds, advice, plan) {
  /** @type {Reply<Searched> | undefined} */
  const reply = need(`${game}/solve`, { fen: withClock(board), seconds });
  const unanswered = { reply, isSearched: true, moves: board.moves, worthOf: () => undefined, line: [], notes: [] };
  if (!reply?.data) return unanswered;

  const { unlimited, at_least, at_most, nodes, warning } = reply.data;
  const known = searchMoves(game, board.moves, reply.data, seconds);
  // The search of a move may prove what that of the position did not.
  const winner = reply.data.value ? undefined : board.moves.find((move) => known.get(move) === "win");
  const value = winner ? "win" : reply.data.value;
  // Each search may find another proof, and to change from one to the next could go round for ever.
  const line = plan.length > 0 ? plan : reply.data.line;
  const best = board.moves.find(({ move }) => move === line[0]) ?? winner ?? board.moves.find(({ move }) => move === reply.data?.best);
  /** @type {(move: Move) => Worth} */
  const worthOf = (move) => {
    const own = (move === best && value) || (known.get(move) ?? "open");
    if (own !== "open" && own !== "waiting") return { kind: own, mark: SIGNS[own], words: `${SIGNS[own]} ${own}` };
    return move === best ? GUESS : UNKNOWN[own];
  };
  const bound = at_least === "draw" ? ", but at least a draw" : at_most === "draw" ? ", but at most a draw" : "";
  const open = unlimited ? `a ${unlimited} without the rules that count moves, but not proved within them` : `not settled${bound}`;
  const basis = value ? "Proved by a search." : `The search stopped after ${counted(nodes, "position")}.`;
  const hasOpenMoves = board.moves.some((move) => worthOf(move) === UNKNOWN.open);
  return {
    ...unanswered,
    isUnsettled: !value || hasOpenMoves,
    isGuess: !value,
    verdict: value ? verdictOf(board, value, "") : `${moverOf(board)} to move: ${open}.`,
    best,
    worthOf,
    line,
    plan: (value ?? unlimited) === "draw" ? [] : line,
    notes: [aboutTheRule(reply.data), warning, basis, hasOpenMoves && "A move that is not settled may have any value: its search ran out of time.", advice],
  };
}

/**
 * @param {string} game
 * @param {Board} board
 * @param {Query} effort The parameters `metric` and `seconds`.
 * @param {string[]} plan What is left of the line of an earlier search.
 * @returns {Finding}
 */
export function find(game, board, { metric, seconds }, plan) {
  const asked = { fen: withClock(board), metric };
  /** @type {Reply<Probed> | undefined} */
  const first = need(game, { ...asked, "value-only": "1" });
  if (first?.status === NOT_COVERED) return searched(game, board, seconds, first.error, plan);
  /** @type {Reply<Probed> | undefined} The moves may take far more of the tables, so the value is shown meanwhile. */
  const reply = first?.data ? need(game, asked) : first;
  const verdict = first?.data && !reply?.error ? verdictOf(board, first.data.value, distance(first.data, first.data.metric)) : undefined;
  if (!reply?.data) return { reply, isSearched: false, verdict, moves: reply ? board.moves : [], worthOf: () => undefined, line: reply && [], notes: [] };

  const answer = reply.data;
  /** @type {Reply<import("#answers").Line> | undefined} */
  const best = need(`${game}/line`, asked);
  /** @type {(move: Move) => number} Captures that take the same pieces by other routes lead to one position. */
  const rank = (move) => answer.moves.findIndex(({ fen }) => fen === move.fen);
  const moves = [...board.moves].sort((one, other) => rank(one) - rank(other));
  /** @type {(move: Move) => Worth} */
  const worthOf = (move) => {
    const outcome = answer.moves[rank(move)];
    const sign = SIGNS[outcome.value];
    const detail = outcome.unlimited === outcome.value ? distance(outcome, answer.metric) : " by the count of moves";
    return { kind: outcome.value, mark: sign + (outcome.plies ?? ""), words: `${sign} ${outcome.value}${detail}` };
  };
  return {
    reply,
    isSearched: false,
    verdict,
    moves,
    best: moves[0],
    worthOf,
    line: best && (best.data?.line ?? []),
    notes: [aboutTheRule(answer), best?.data?.warning ?? answer.warning, best?.error],
  };
}
