// From what the form has, to an address. A new deal starts afresh. A changed one keeps all that still holds.

import { memory } from "../shell/address.js";
import { readRecords } from "../shell/files.js";
import { ask } from "../shell/transport.js";
import { handsOf, HIDDEN_HAND, seatAfter, SEATS } from "./cards.js";
import { afterHiding } from "./hiding.js";

/** @import { Memory, Query } from "../shell/address.js" */
/** @import { Destination, Draft } from "../shell/entry.js" */
/** @import { Bookmark } from "../shell/files.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board } from "./cards.js" */
/** @typedef {import("#answers").RecordedBoard} Recorded */
/**
 * @typedef {object} Wanted
 * @property {Query} cards The deal, or its four hands.
 * @property {Query} conditions All the other parameters.
 * @property {Memory} memory
 */

/** The fields of the hands are named as the parameters of the route `board` are. */
export const HANDS = Object.values(SEATS).map((seat) => seat.toLowerCase());
/** What belongs to one deal. */
const OF_A_DEAL = { played: "", hidden: "", given: "", contract: "", dealer: "N", vulnerable: "None" };
/** A deal that has so many of the last one's hands is that one, changed. */
const HANDS_IN_COMMON = 2;

/**
 * @param {Recorded} record
 * @returns {Query} A board with no contract is shown in no trumps, with its dealer declaring.
 */
export function conditionsOf({ deal, strain, leader, dealer, vulnerable }) {
  return { deal, strain: strain ?? "NT", leader: leader ?? seatAfter(dealer ?? "N", 1), dealer: dealer ?? "", vulnerable: vulnerable ?? "" };
}

/**
 * @param {Recorded} record
 * @param {Bookmark | undefined} bookmark
 * @returns {Destination}
 */
export function startOf(record, bookmark) {
  return { parameters: { game: "bridge", ...conditionsOf(record) }, memory: { bookmark } };
}

/**
 * @param {Draft} draft
 * @param {Query} own What the deal says of itself.
 * @param {Bookmark} [bookmark]
 * @returns {Wanted}
 */
function newDeal({ values, typed }, own, bookmark) {
  const typedAnew = Object.fromEntries(typed.map((name) => [name, values[name]]));
  return { cards: { deal: own.deal }, conditions: { ...values, ...OF_A_DEAL, ...own, ...typedAnew }, memory: { bookmark } };
}

/**
 * @param {Query | undefined} start
 * @param {Draft} draft
 * @param {Query} cards
 * @param {Record<string, string>} [hands] By seat, if they were changed.
 * @returns {Wanted}
 */
function changedDeal(start, { values, typed }, cards, hands) {
  const { deal = "", hidden = "", whole = "" } = start ?? {};
  const hiding = typed.includes("hidden") || !start ? { whole: "" } : hands ? afterHiding({ deal, hidden, whole }, hands) : { whole };
  const { bookmark, deals } = memory();
  return { cards, conditions: { ...values, ...hiding }, memory: { bookmark, deals: hands ? undefined : deals } };
}

/**
 * Of the deal and its four hands, whichever was typed last counts.
 * @param {Query | undefined} start
 * @param {Draft} draft
 * @returns {Promise<Reply<Wanted>>}
 */
async function wanted(start, draft) {
  const { values, typed } = draft;
  const source = typed.find((name) => name === "deal" || HANDS.includes(name));
  if (!source) return { data: changedDeal(start, draft, { deal: values.deal }), status: 200 };
  if (source !== "deal") {
    const blank = HANDS.filter((name) => !values[name].trim());
    if (blank.length > 0) return { error: "a hand is blank: type its cards, or - to hide it", fields: blank, status: 400 };
    const cards = Object.fromEntries(HANDS.map((name) => [name, values[name].trim()]));
    const hands = Object.fromEntries(Object.keys(SEATS).map((seat, place) => [seat, cards[HANDS[place]]]));
    return { data: changedDeal(start, draft, cards, hands), status: 200 };
  }
  // A deal that lacks the cards played is no record: it makes sense only with them.
  if (typed.includes("played") && values.played) return { data: newDeal(draft, { deal: values.deal }), status: 200 };

  const { data, ...fault } = await readRecords("bridge", values.deal);
  if (!data) return { ...fault, fields: ["deal"] };
  /** @type {{ record: Recorded, bookmark?: Bookmark }} */
  const { record, bookmark } = data;
  const { deal, strain, leader } = record;
  if (bookmark || record.board || record.dealer || record.vulnerable) return { ...fault, data: newDeal(draft, conditionsOf(record), bookmark) };
  const hands = handsOf(deal);
  const inCommon = Object.entries(start ? handsOf(start.deal) : {}).filter(([seat, hand]) => hand !== HIDDEN_HAND && hand === hands[seat]);
  if (inCommon.length >= HANDS_IN_COMMON && !strain && !leader) return { ...fault, data: changedDeal(start, draft, { deal }, hands) };
  return { ...fault, data: newDeal(draft, { deal, strain: strain ?? values.strain, leader: leader ?? values.leader }) };
}

/**
 * @param {Query} position
 * @param {string} played
 * @returns {Promise<Reply<Board>>} The board after as much of an earlier play as is still legal.
 */
async function afterLegalPart(position, played) {
  /** @type {Reply<Board>} */
  let longest = await ask("bridge/board", position);
  const cards = played.split(" ").filter(Boolean);
  for (let low = 0, high = cards.length; longest.data && low < high; ) {
    const count = Math.ceil((low + high) / 2);
    /** @type {Reply<Board>} */
    const reply = await ask("bridge/board", { ...position, played: cards.slice(0, count).join(" ") });
    if (!reply.data && reply.status !== 400) return reply;
    // Played cards that no hand has would be dealt to their players.
    if (reply.data?.start === longest.data.start) {
      longest = reply;
      low = count;
    } else {
      high = count - 1;
    }
  }
  return longest;
}

/**
 * @param {Query | undefined} start The parameters of the position that is shown, if it is legal.
 * @param {Draft} draft
 * @returns {Promise<Reply<Destination>>}
 */
export async function read(start, draft) {
  const { data, ...unread } = await wanted(start, draft);
  if (!data) return unread;
  const { cards, conditions, memory } = data;
  const { typed, values } = draft;
  const hasHidden = Object.values(cards).some((text) => text.split(/[\s:]+/).includes(HIDDEN_HAND));
  /** @type {(name: string, isOutdated: boolean) => string} */
  const unless = (name, isOutdated) => (isOutdated && !typed.includes(name) ? "" : conditions[name]);
  const known = { hidden: unless("hidden", !hasHidden), given: unless("given", !hasHidden) };
  const contract = hasHidden ? unless("contract", typed.includes("strain") || typed.includes("leader")) : "";
  if (contract && typed.includes("contract")) {
    // The first contract gives the strain and the leader.
    const deal = cards.deal ?? `N:${HANDS.map((name) => cards[name]).join(" ")}`;
    const { data, ...fault } = await ask("bridge/odds", { deal, hidden: known.hidden, contract, samples: "1", "double-dummy": "1" });
    if (!data) return { ...fault, fields: ["contract"] };
    Object.assign(conditions, { strain: data.strain, leader: data.leader });
  }

  const { strain, leader, dealer, vulnerable, whole, played } = conditions;
  const position = { ...cards, strain, leader, ...known };
  // A condition that the play belies is for the reader to mend.
  const mustBeWhole = typed.includes("played") || (typed.includes("given") && strain === values.strain && leader === values.leader);
  /** @type {Reply<Board>} */
  const { data: board, ...fault } = await (mustBeWhole ? ask("bridge/board", { ...position, played }) : afterLegalPart(position, played));
  if (!board) return fault;
  const scoring = { dealer: dealer === "N" ? "" : dealer, vulnerable: vulnerable === "None" ? "" : vulnerable };
  const parameters = { game: "bridge", deal: board.start, strain, leader, ...known, whole, contract, ...scoring, played: board.play.join(" ") };
  return { ...fault, data: { parameters, memory } };
}
