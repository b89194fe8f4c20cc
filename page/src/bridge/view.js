// Bridge: the form, the table, and beside it what is known of the position.

import { go } from "../shell/address.js";
import { make } from "../shell/elements.js";
import { chooser } from "../shell/files.js";
import { need } from "../shell/requests.js";
import { button, PENDING } from "../shell/turns.js";
import { counted, lack, note } from "../shell/words.js";
import { handsOf, HIDDEN_HAND, seatAfter, SEATS, STRAINS, SUITS, suitsOf, tricksOf } from "./cards.js";
import { contracts } from "./contracts.js";
import { doubleDummy, withXs } from "./double-dummy.js";
import { EXAMPLES } from "./examples.js";
import { felt } from "./felt.js";
import { entryFor, form, startOf } from "./form.js";
import { odds } from "./odds.js";
import { recordedPlay, recordTitle } from "./recorded.js";
import { suit } from "./suit.js";
import { trickTable } from "./tricks.js";

/** @import { View } from "../main.js" */
/** @import { Query } from "../shell/address.js" */
/** @import { Child } from "../shell/elements.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board } from "./cards.js" */
/** @import { Score } from "./felt.js" */
/** @import { Recorded } from "./form.js" */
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
  return suitsOf(board.hidden ?? "...")
    .map((cards, suit) => [...cards, ...shown.filter((card) => card[0] === SUITS[suit])].map((card) => card[1]))
    .map((ranks) => [..."AKQJT98765432"].filter((rank) => ranks.includes(rank)).join(""))
    .join(".");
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
  if (board.hidden === null) return board.deal.includes("x") ? withXs(board, asked) : doubleDummy(board, asked);
  /** @type {(more: Query) => void} */
  const askAgain = (more) => go({ game: "bridge", ...start, ...asked, ...effort, ...more }, history.state);
  return odds(board, { ...asked, hidden: start.hidden, given: start.given, contract: start.contract, vulnerable: start.vulnerable }, effort, askAgain);
}

/**
 * @param {Board} board
 * @param {Query} start
 * @param {Query} effort
 * @returns {HTMLElement[]} The two columns.
 */
function study(board, start, effort) {
  /** @type {(cards: string[], conditions?: Query) => void} */
  const show = (cards, conditions) => go({ game: "bridge", ...start, ...effort, ...conditions, played: cards.join(" ") }, history.state);
  /** @type {(card: string) => void} */
  const play = (card) => show([...board.play, card]);
  const { reply, verdict, scores = new Map(), small = [], best, key, details = [] } = find(board, start, effort);

  /** @type {Recorded | undefined} */
  const record = history.state?.record;
  const isRecordShown = record && (record.play.length > 0 || record.stop) && record.strain === start.strain && record.leader === start.leader;
  const recorded = isRecordShown ? recordedPlay(record, board, start, show) : undefined;

  const hasPlay = board.play.length > 0;
  const whoseTurn = board.tricks_left > 0 ? `${SEATS[board.mover]} to ${board.played.length > 0 ? "play" : "lead"}. ` : "";
  const actions = [
    button("best", "Play the best card", reply ? (best ? () => play(best) : false) : PENDING),
    button("undo", "Undo", hasPlay && (() => show(board.play.slice(0, -1)))),
    button("restart", "Restart", hasPlay && (() => show([]))),
    ...(recorded?.steps ?? []),
  ];
  const headline = verdict ? make("p", { class: "verdict" }, whoseTurn + verdict) : lack(reply, `${whoseTurn}Solving`);
  const isRecordFollowed = recorded && board.play.every((card, place) => card === record?.play[place]);
  const table = board.hidden === null && contracts(start, (conditions) => show([], conditions));
  // The table is the first thing asked of a whole deal, and the last of an ending.
  const isTableFirst = board.tricks_left + board.tricks.length === WHOLE_DEAL_TRICKS && !recorded;
  const panel = make(
    "section",
    { class: "panel" },
    make("div", { class: "controls" }, headline, make("div", { class: "actions" }, actions)),
    isTableFirst && table,
    recorded && make("div", { id: "record-details", class: "answer" }, recorded.details),
    hasPlay && !isRecordFollowed && make("div", { id: "so-far" }, make("h2", {}, "Played"), trickTable("play", tricksOf(board))),
    make("div", { id: "details", class: "answer" }, details),
    !isTableFirst && table,
  );
  const legend = scores.size > 0 && note(`${key ?? "Each legal card shows the tricks that its side then takes."} ★ marks the best.`);
  return [make("div", { class: "stage" }, felt(board, { scores, small, play }), legend), panel];
}

/** @type {View} */
export function bridge(query) {
  if (query.view === "suit") return suit(query);
  const example = EXAMPLES.squeeze.parameters;
  const { deal = example.deal, strain = example.strain, leader = example.leader, played = "", hidden = "", given = "" } = query;
  /** @type {Reply<Board> | undefined} */
  const reply = need("bridge/board", { deal, strain, leader, played, hidden, given });
  if (!reply) return undefined;

  const board = reply.data;
  const scoring = { dealer: query.dealer?.toUpperCase() ?? "", vulnerable: query.vulnerable ?? "" };
  const cards = board
    ? { deal: board.start, strain: board.strain, leader: board.first_leader, hidden: hidden && hiddenAtStart(board) }
    : { deal, strain, leader, hidden };
  const start = { ...cards, given, contract: query.contract ?? "", ...scoring };
  const entry = entryFor(start, board?.play.join(" ") ?? played, reply);
  const records = chooser(history.state?.bookmark, recordTitle, (record, bookmark) => {
    const { parameters, state } = startOf(record, bookmark, start);
    go(parameters, state);
  });
  if (!board) return { title: "Bridge", content: [form(entry), records] };

  const effort = { samples: query.samples ?? "", seed: query.seed ?? "" };
  const unanswered = () => make("div", { class: "stage", inert: true }, felt(board, { scores: new Map(), small: [], play: () => {} }));
  const columns = entry.isChanged ? [unanswered(), entry.notice()] : study(board, start, effort);
  const title = `${board.deal} · ${STRAINS[board.strain]}, ${SEATS[board.mover]} to play · Bridge`;
  return { title, content: [form(entry), records, make("div", { class: "columns" }, columns)] };
}
