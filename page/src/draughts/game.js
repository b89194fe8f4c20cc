// A draughts game in progress. Its address has the first FEN, and the moves as PDN writes them.

import { Play } from "../shell/play.js";
import { need } from "../shell/requests.js";
import { withClock } from "./counting.js";

/** @import { Query } from "../shell/address.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board, Move } from "./board.js" */
/** @typedef {import("#answers").RecordedGame} Recorded */
/**
 * @typedef {object} Progress
 * @property {Play} play
 * @property {Board} board Where it has led.
 * @property {Recorded} written The moves, as a record.
 */

/**
 * @param {Move} move
 * @returns {string} With the new position, if the game goes on from one.
 */
export function wordOf(move) {
  return move.set_up ? `${move.move} /FEN "${withClock(move)}"/` : move.move;
}

/**
 * @param {string} fen
 * @param {string} played
 * @returns {string} A first move of White's is numbered 1 even in checkers, since pydraughts cannot read `1...` there.
 */
export function pdnOf(fen, played) {
  return `[FEN "${fen}"]\n${played && fen.startsWith("W") ? "1. " : ""}${played} *`;
}

/**
 * @param {Query} start The game, its first FEN, and what else its moves keep.
 * @param {string} played
 * @returns {Reply<Progress> | undefined} Nothing until all its parts have come.
 */
export function follow(start, played) {
  const { game } = start;
  /** @type {Reply<Board> | undefined} */
  const first = need(`${game}/board`, { fen: start.fen });
  if (!first?.data) return first && { ...first, data: undefined };
  const fen = withClock(first.data);
  /** @type {Reply<{ records: Recorded[] }> | undefined} */
  const read = need(`${game}/read`, {}, { body: pdnOf(fen, played) });
  if (!read?.data) return read && { ...read, data: undefined };

  const written = read.data.records.find((record) => record.moves);
  if (!written) return { error: "the moves in the address cannot be read: press Show to start without them", status: 400 };
  const words = written.moves.map(wordOf);
  const last = written.moves.at(-1);
  // A record has no place for a new position from which no move has been made.
  const [setUp, newFen] = (last && !written.stopped && played.match(/ \/FEN "([^"]*)"\/$/)) || [];
  if (setUp) words[words.length - 1] += setUp;
  /** @type {Reply<Board> | undefined} */
  const now = last ? need(`${game}/board`, { fen: newFen ?? withClock(last) }) : first;
  return now && { ...now, data: now.data && { play: new Play({ ...start, fen }, words), board: now.data, written } };
}
