// From what the form has, to an address.

import { memory } from "../shell/address.js";
import { readAgain, readRecords } from "../shell/files.js";
import { ask } from "../shell/transport.js";
import { withClock } from "./counting.js";
import { pdnOf, wordOf } from "./game.js";
import { carriedOver } from "./set-up.js";

/** @import { Game } from "../main.js" */
/** @import { Query } from "../shell/address.js" */
/** @import { Destination, Reader } from "../shell/entry.js" */
/** @import { Bookmark } from "../shell/files.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Progress, Recorded } from "./game.js" */
/** @import { Placing } from "./set-up.js" */

/**
 * @param {Recorded} record
 * @param {Bookmark | undefined} bookmark
 * @param {string} metric
 * @returns {Destination}
 */
export function startOf(record, bookmark, metric) {
  return { parameters: { game: record.game, fen: withClock(record), metric }, memory: { bookmark } };
}

/**
 * @param {Query} values Those of the form.
 * @param {File | string} source
 * @param {Progress} [progress] It goes on if the source is just its position.
 * @returns {Promise<Reply<Destination>>}
 */
export async function readSource({ game, metric }, source, progress) {
  const { data, ...fault } = await readRecords(game, source);
  if (!data) return { ...fault, fields: typeof source === "string" ? ["fen"] : [] };
  const { record, bookmark } = data;
  const isSame = progress && !bookmark && record.game === progress.play.start.game && withClock(record) === withClock(progress.board);
  return { ...fault, data: isSame ? goingOn(progress, metric) : startOf(record, bookmark, metric) };
}

/**
 * @param {Progress} progress
 * @param {string} metric
 * @returns {Destination}
 */
function goingOn({ play }, metric) {
  return { parameters: { ...play.parameters(), metric }, memory: memory() };
}

/**
 * Takes into another game as much as is legal there: the record, the moves, or at least the position.
 * @param {Game} from
 * @param {Query} values
 * @param {Progress} progress
 * @returns {Promise<Reply<Destination>>}
 */
async function inAnotherGame(from, values, { play }) {
  const { game, metric } = values;
  const example = { data: { parameters: { game, metric } }, status: 200 };
  const { bookmark } = memory();
  const record = bookmark && (await readAgain({ ...bookmark, game }));
  // An open file can be gone back to, and the page's own example is nobody's work.
  if (bookmark?.name ? record?.game !== game : values.fen === from.example && play.moves.length === 0) return example;

  const { fen, played } = play.parameters();
  /** @type {Recorded | undefined} */
  const replayed = (await ask(`${game}/read`, {}, { body: pdnOf(fen ?? "", played ?? "") })).data?.records[0];
  const followed = record?.game === game && bookmark ? { ...bookmark, game } : undefined;
  if (replayed?.game === game && !replayed.stopped) {
    const parameters = { game, fen: withClock(replayed), metric, played: replayed.moves.map(wordOf).join(" ") };
    return { data: { parameters, memory: { bookmark: followed } }, status: 200 };
  }
  return followed ? { data: startOf(record, followed, metric), status: 200 } : readSource(values, values.fen);
}

/**
 * @param {Game} game
 * @param {Progress | undefined} progress
 * @returns {Reader}
 */
export function reader(game, progress) {
  return async ({ values, typed }) => {
    if (!progress || typed.includes("fen")) return readSource(values, values.fen, progress);
    if (typed.includes("game")) return inAnotherGame(game, values, progress);
    return { data: goingOn(progress, values.metric), status: 200 };
  };
}

/**
 * The reader while a board is being set up. Only Show and Done end that.
 * @param {Query} query
 * @param {Placing} placing
 * @param {Progress | undefined} progress The game from before.
 * @returns {Reader}
 */
export function setUpReader(query, placing, progress) {
  return async ({ values, typed }) => {
    const { game, metric } = values;
    if (typed[0] === "metric") return { data: { parameters: { ...query, metric, edit: values.fen }, memory: memory() }, status: 200 };
    if (typed[0] === "game" && !typed.includes("fen")) {
      const { data: empty, ...fault } = await ask(`${game}/board`);
      return { ...fault, data: empty && { parameters: { game, metric, edit: carriedOver(placing, empty) } } };
    }
    if (typed.includes("fen")) return readSource(values, values.fen, progress);
    if (placing.pieces.size === 0) return { error: "the board is empty: place some pieces, or press Cancel", status: 400 };
    const isUntouched = progress?.board.squares.every(({ name, piece }) => (placing.pieces.get(name) ?? null) === piece);
    if (progress && isUntouched && progress.board.fen?.[0] === placing.mover) return { data: goingOn(progress, metric), status: 200 };
    return readSource(values, values.fen);
  };
}
