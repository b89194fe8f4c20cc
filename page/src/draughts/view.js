// Draughts, in every variant: the form, the board, and beside it what is known of the position.

import { go } from "../shell/address.js";
import { copyable } from "../shell/copy.js";
import { make } from "../shell/elements.js";
import { Entry } from "../shell/entry.js";
import { chooser, opener, readRecords } from "../shell/files.js";
import { need } from "../shell/requests.js";
import { button, PENDING } from "../shell/turns.js";
import { lack, note, problem } from "../shell/words.js";
import { find, moverOf } from "./answer.js";
import { drawBoard } from "./board.js";
import { withClock } from "./counting.js";
import { moveRow, playingBoard } from "./playing.js";
import { recordedGame, recordTitle } from "./recorded.js";
import { placingOf, setUp } from "./set-up.js";

/** @import { Game, View } from "../main.js" */
/** @import { Query } from "../shell/address.js" */
/** @import { Child } from "../shell/elements.js" */
/** @import { Destination, Reader } from "../shell/entry.js" */
/** @import { Bookmark } from "../shell/files.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board, Move } from "./board.js" */
/** @import { Recorded } from "./recorded.js" */
/** @typedef {{ start?: string, trail?: Move[], plan?: string[], record?: Recorded, bookmark?: Bookmark }} State The trail leads from the start to here. */

const METRICS = { "": "Best built", dtw: "To the end", dtc: "To conversion", wdl: "None" };
const LONGER_SECONDS = "10";

/**
 * @param {Recorded} record
 * @param {Bookmark | undefined} bookmark
 * @param {string} metric
 * @returns {Destination}
 */
function startOf(record, bookmark, metric) {
  return { parameters: { game: record.game, fen: withClock(record), metric }, state: { record, bookmark } };
}

/**
 * @param {Query} values Those of the form.
 * @param {File | string} source
 * @returns {Promise<Reply<Destination>>}
 */
async function readSource({ game, metric }, source) {
  const { data, ...fault } = await readRecords(game, source);
  if (data) return { ...fault, data: startOf(data.record, data.bookmark, metric) };
  return { ...fault, fields: typeof source === "string" ? ["fen"] : [] };
}

/**
 * @param {Game} game
 * @param {string} fen The position that is shown.
 * @param {boolean} isSetUp Whether it has yet to be checked.
 * @returns {Reader}
 */
function reader(game, fen, isSetUp) {
  return async ({ values, typed }) => {
    const { metric } = values;
    const isSamePosition = !isSetUp && typed.every((name) => name === "metric");
    if (isSamePosition) return { data: { parameters: { game: game.name, fen, metric }, state: history.state }, status: 200 };
    // The page's own example is all that the choice of another game may replace.
    if (typed.includes("game") && values.fen === game.example) return { data: { parameters: { game: values.game, metric } }, status: 200 };
    return readSource(values, values.fen);
  };
}

/**
 * @param {string} game
 * @param {string} start
 * @param {Move[]} trail
 * @param {string[] | undefined} line
 * @returns {Child[]}
 */
function pdn(game, start, trail, line) {
  const moves = [...trail.map((made) => (made.set_up ? `${made.move} /FEN "${withClock(made)}"/` : made.move)), ...(line ?? [])];
  /** @type {Reply<{ records: Recorded[] }> | undefined} The server writes it, as it does for the commands. */
  const written = line && need(`${game}/read`, {}, { body: `[FEN "${start}"]\n${moves.join(" ")} *` });
  const parts = [trail.length > 0 && "the moves made", line?.length && "a line of right play"].filter(Boolean).join(" and ");
  return [copyable("pdn", parts ? `PDN: ${parts}` : "PDN", written?.data?.records[0].pdn ?? "", 7), problem(written)];
}

/**
 * @param {string} game
 * @param {Board} board
 * @param {Query} effort
 * @returns {HTMLElement[]} The two columns.
 */
function study(game, board, effort) {
  const fen = withClock(board);
  /** @type {State} */
  const state = history.state ?? {};
  const { start = fen, trail = [], record } = state;
  /** @type {(moves: Move[], plan?: string[]) => void} */
  const show = (moves, plan) => {
    const last = moves.at(-1);
    go({ game, fen: last ? withClock(last) : start, metric: effort.metric }, { ...state, start, trail: moves, plan });
  };
  const { reply, isSearched, isUnsettled, verdict, moves, best, worthOf, line, plan, notes } = find(game, board, effort, state.plan ?? []);
  /** @type {(move: Move) => void} */
  const play = (move) => show([...trail, move], plan?.[0] === move.move ? plan.slice(1) : undefined);
  const playing = { worthOf, play };
  const recorded = record?.moves.length || record?.stopped ? recordedGame(record, trail, show) : undefined;

  const actions = [
    button("best", "Play the best move", reply ? best && (() => play(best)) : PENDING),
    button("undo", "Undo", trail.length > 0 && (() => show(trail.slice(0, -1)))),
    button("set-up", "Set up", () => go({ game, fen: board.fen ?? "", edit: "1" })),
    ...(recorded?.steps ?? []),
    isUnsettled && !effort.seconds && button("longer", "Search longer", () => go({ game, fen, ...effort, seconds: LONGER_SECONDS }, state)),
  ];
  const headline = verdict ? make("p", { class: "verdict" }, verdict) : lack(reply, `${moverOf(board)} to move. ${isSearched ? "Searching" : "Looking it up"}`);
  const rows = moves.map((move, place) => moveRow(`move-${place}`, board, move, playing));
  const panel = make(
    "section",
    { class: "panel" },
    make("div", { class: "controls" }, headline, make("div", { class: "actions" }, actions)),
    recorded && make("div", { id: "record-details", class: "answer" }, recorded.details),
    make("div", { id: "details", class: "answer" }, recorded && make("h2", {}, "Moves here"), make("ol", { class: "moves" }, rows), notes.map(note)),
    copyable("position", "FEN", fen, 1),
    pdn(game, start, trail, line),
  );
  return [make("div", { class: "stage" }, playingBoard(board, playing, trail.at(-1))), panel];
}

/** @type {View} */
export function draughts(query, game, games) {
  const asked = query.fen ?? game.example ?? "";
  /** @type {Reply<Board> | undefined} */
  const empty = need(`${game.name}/board`);
  const written = query.edit && empty?.data ? placingOf(empty.data, asked) : undefined;
  /** @type {Reply<Board> | undefined} A board that is being set up need not be legal. */
  const reply = written ? empty : need(`${game.name}/board`, { fen: asked });
  if (!reply || !empty) return undefined;

  const fen = reply.data?.fen ? withClock(reply.data) : asked;
  const metric = query.metric?.toLowerCase() ?? "";
  const entry = new Entry({ game: game.name, fen, metric }, reader(game, fen, Boolean(query.edit)), reply.data ? empty : reply);
  const variants = Object.fromEntries(games.filter(({ family }) => family === game.family).map(({ name, title }) => [name, title]));
  const fields = [entry.text("fen", "A FEN, or games in PDN"), entry.choice("game", "Game", variants), entry.choice("metric", "Distances", METRICS)];
  const form = entry.form(fields, opener(entry, ".pdn,.txt", (file) => readSource(entry.values, file)));
  const records = chooser(history.state?.bookmark, recordTitle, (record, bookmark) => {
    const { parameters, state } = startOf(record, bookmark, metric);
    go(parameters, state);
  });

  const board = reply.data;
  const placing = query.edit && empty.data ? placingOf(empty.data, fen) : undefined;
  /** @type {Child[]} */
  let columns = [];
  if (placing && empty.data) columns = setUp(game.name, empty.data, placing, entry);
  else if (board?.fen && !entry.isChanged) columns = study(game.name, board, { metric, seconds: query.seconds ?? "" });
  else if (board) columns = [make("div", { class: "stage", inert: true }, drawBoard(board, () => ({}))), entry.isChanged && entry.notice()];
  return { title: `${fen} · ${game.title}`, content: [form, records, make("div", { class: "columns" }, columns)] };
}
