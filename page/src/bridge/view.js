// Bridge: the form, the table, and beside it what is known of the position.

import { go } from "../shell/address.js";
import { make } from "../shell/elements.js";
import { chooser, opened } from "../shell/files.js";
import { controls, Play } from "../shell/play.js";
import { need } from "../shell/requests.js";
import { button, PENDING } from "../shell/turns.js";
import { counted, lack, note } from "../shell/words.js";
import { handsOf, HIDDEN_HAND, seatAfter, SEATS, STRAINS, SUITS, tricksOf } from "./cards.js";
import { contracts } from "./contracts.js";
import { doubleDummy, withXs } from "./double-dummy.js";
import { EXAMPLES } from "./examples.js";
import { felt } from "./felt.js";
import { entryFor, form, hiders } from "./form.js";
import { pooled } from "./hiding.js";
import { odds } from "./odds.js";
import { startOf } from "./reading.js";
import { recordedPlay, recordTitle } from "./recorded.js";
import { suit } from "./suit.js";
import { trickTable } from "./tricks.js";

/** @import { View } from "../main.js" */
/** @import { Query } from "../shell/address.js" */
/** @import { Child } from "../shell/elements.js" */
/** @import { Entry } from "../shell/entry.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board } from "./cards.js" */
/** @import { Score } from "./felt.js" */
/** @import { Recorded } from "./reading.js" */
/**
 * What is known of a position. Until the reply has come, and if it is a failure, there is no verdict.
 * @typedef {object} Finding
 * @property {Reply<unknown>} [reply]
 * @property {string} [verdict]
 * @property {Map<string, Score>} [scores]
 * @property {string[]} [small]
 * @property {string} [best]
 * @property {string} [key] What the scores mean, unless they are tricks.
 * @property {Child[]} [details]
 */

const WHOLE_DEAL_TRICKS = 13;

/**
 * @param {Board} board
 * @returns {string} The cards that were hidden before the play, so that it can be taken back.
 */
function hiddenAtStart(board) {
  const hands = handsOf(board.deal);
  const shown = tricksOf(board).flatMap(({ leader, cards }) => cards.filter((_, turns) => hands[seatAfter(leader, turns)] === HIDDEN_HAND));
  const asHands = shown.map((card) => SUITS.map((suit) => (card[0] === suit ? card[1] : "")).join("."));
  return pooled([board.hidden ?? "...", ...asHands]);
}

/**
 * @param {Board} board
 * @param {Query} start
 * @param {Query} effort
 * @returns {Finding}
 */
function find(board, start, effort) {
  if (board.tricks_left === 0) {
    return { reply: { status: 200 }, verdict: `North–South took ${counted(board.won[0], "trick")}, and East–West ${board.won[1]}.` };
  }
  const asked = { deal: start.deal, strain: start.strain, leader: start.leader, played: board.play.join(" ") };
  if (board.hidden === null) return board.deal.includes("x") ? withXs(board, asked, start) : doubleDummy(board, asked);
  return odds(board, { ...asked, hidden: start.hidden, given: start.given, contract: start.contract, vulnerable: start.vulnerable }, effort);
}

/**
 * @param {Board} board
 * @param {Query} start
 * @param {Query} effort
 * @param {Recorded | undefined} record
 * @param {Entry} entry
 * @returns {HTMLElement[]} The two columns.
 */
function study(board, start, effort, record, entry) {
  const play = new Play({ ...start, ...effort }, board.play);
  const { reply, verdict, scores = new Map(), small = [], best, key, details = [] } = find(board, start, effort);
  const recorded = record && (record.play.length > 0 || record.stop) ? recordedPlay(record, play) : undefined;
  const review = recorded?.review;

  const whoseTurn = board.tricks_left > 0 ? `${SEATS[board.mover]} to ${board.played.length > 0 ? "play" : "lead"}. ` : "";
  const actions = [
    button("best", "Play the best card", reply ? (best ? () => play.make(best) : false) : PENDING),
    ...play.buttons(),
    ...(review?.buttons("card", "play") ?? []),
  ];
  const headline = verdict ? make("p", { class: "verdict" }, whoseTurn + verdict) : lack(reply, `${whoseTurn}Solving`);
  const table = board.hidden === null && contracts(start, (changes) => play.show([], { changes }));
  // The table is the first thing asked of a whole deal, and the last of an ending.
  const isTableFirst = board.tricks_left + board.tricks.length === WHOLE_DEAL_TRICKS && !recorded;
  const panel = make(
    "section",
    { class: "panel" },
    controls(headline, actions, review?.remark()),
    note(record && !record.strain && "This board has no contract: choose the trumps and the leader."),
    isTableFirst && table,
    recorded && make("div", { id: "record-details", class: "answer" }, recorded.details),
    board.play.length > 0 && (review?.hasStrayed ?? true) && make("div", { id: "so-far" }, make("h2", {}, "Played"), trickTable("play", tricksOf(board))),
    make("div", { id: "details", class: "answer" }, details),
    !isTableFirst && table,
  );
  const legend = scores.size > 0 && note(`${key ?? "Each legal card shows the tricks that its side then takes."} ★ marks the best.`);
  const marks = { scores, small, play: play.make.bind(play) };
  return [make("div", { class: "stage" }, felt(board, marks), legend, make("div", { class: "actions" }, hiders(entry, start))), panel];
}

/** @type {View} */
export function bridge(query) {
  if (query.view === "suit") return suit(query);
  const example = EXAMPLES.squeeze.parameters;
  const { deal = example.deal, strain = example.strain, leader = example.leader, played = "", hidden = "", given = "" } = query;
  /** @type {Reply<Board> | undefined} */
  const reply = need("bridge/board", { deal, strain, leader, played, hidden, given });
  const file = opened("bridge");
  if (!reply || !file) return undefined;

  const board = reply.data;
  const scoring = { dealer: query.dealer?.toUpperCase() ?? "", vulnerable: query.vulnerable ?? "" };
  const cards = board
    ? { deal: board.start, strain: board.strain, leader: board.first_leader, hidden: hidden && hiddenAtStart(board) }
    : { deal, strain, leader, hidden };
  const start = { game: "bridge", ...cards, whole: query.whole ?? "", given, contract: query.contract ?? "", ...scoring };
  const entry = entryFor(start, board?.play.join(" ") ?? played, reply);
  const records = chooser("bridge", file.listed, recordTitle, (record, bookmark) => {
    const { parameters, memory } = startOf(record, bookmark);
    go(parameters, memory);
  });
  if (!board) return { title: "Bridge", content: [form(entry), records] };

  const effort = { samples: query.samples ?? "", seed: query.seed ?? "" };
  const unanswered = () => make("div", { class: "stage", inert: true }, felt(board, { scores: new Map(), small: [], play: () => {} }));
  const columns = entry.isChanged ? [unanswered(), entry.notice()] : study(board, start, effort, file.record, entry);
  const title = `${board.deal} · ${STRAINS[board.strain]}, ${SEATS[board.mover]} to play · Bridge`;
  return { title, content: [form(entry), records, make("div", { class: "columns" }, columns)] };
}
