// The one form for a deal, its hands and its conditions.

import { make } from "../shell/elements.js";
import { Entry } from "../shell/entry.js";
import { opener, readRecords } from "../shell/files.js";
import { ask } from "../shell/requests.js";
import { handsOf, HIDDEN_HAND, SEATS, STRAINS } from "./cards.js";

/** @import { Query } from "../shell/address.js" */
/** @import { Destination, Draft } from "../shell/entry.js" */
/** @import { Bookmark } from "../shell/files.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board } from "./cards.js" */
/** @typedef {import("#answers").RecordedBoard} Recorded */

const VULNERABILITIES = { None: "Neither", NS: "North–South", EW: "East–West", All: "Both" };
/** The fields of the hands are named as the server's parameters are. */
const HANDS = Object.values(SEATS).map((seat) => seat.toLowerCase());
const BEHIND_THE_FOLD = [...HANDS, "played", "hidden", "given", "contract"];

/**
 * @param {Recorded} record
 * @param {Bookmark | undefined} bookmark
 * @param {Query} otherwise The strain and the leader, for a board that has no contract.
 * @returns {Destination}
 */
export function startOf(record, bookmark, otherwise) {
  const { deal, dealer, vulnerable } = record;
  const strain = record.strain ?? otherwise.strain;
  const leader = record.leader ?? otherwise.leader;
  return { parameters: { game: "bridge", deal, strain, leader, dealer, vulnerable }, state: { record, bookmark } };
}

/**
 * Finds the address for a draft. Of the deal and its four hands, whichever was typed last counts.
 * @param {Draft} draft
 * @returns {Promise<Reply<Destination>>}
 */
async function read({ values, typed }) {
  const source = typed.find((name) => name === "deal" || HANDS.includes(name));
  const conditions = { ...values };
  let state = source ? {} : history.state;
  // A deal that lacks the cards played is no record: it makes sense only with them.
  if (source === "deal" && !(typed.includes("played") && values.played)) {
    const { data, ...fault } = await readRecords("bridge", values.deal);
    if (!data) return { ...fault, fields: ["deal"] };
    for (const name of ["deal", "strain", "leader", "dealer", "vulnerable"]) {
      if (name === "deal" || !typed.includes(name)) conditions[name] = data.record[name] ?? values[name];
    }
    state = data;
  }
  const isByHand = source !== undefined && source !== "deal";
  const cards = isByHand ? Object.fromEntries(HANDS.map((name) => [name, values[name].trim() || "..."])) : { deal: conditions.deal };
  const hasHidden = Object.values(cards).some((text) => text.split(/[\s:]+/).includes(HIDDEN_HAND));
  const isReopened = typed.includes("strain") || typed.includes("leader");
  /** @type {(name: string, isOutdated: boolean) => string} What belonged to the last deal is dropped, unless it was typed anew. */
  const unless = (name, isOutdated) => (isOutdated && !typed.includes(name) ? "" : values[name]);
  const known = { hidden: unless("hidden", !hasHidden), given: unless("given", !hasHidden) };
  const contract = hasHidden ? unless("contract", isReopened) : "";
  if (contract && typed.includes("contract")) {
    // The first contract gives the strain and the leader.
    const deal = cards.deal ?? `N:${HANDS.map((name) => cards[name]).join(" ")}`;
    const { data, ...fault } = await ask("bridge/odds", { deal, hidden: known.hidden, contract, samples: "1", "double-dummy": "1" });
    if (!data) return { ...fault, fields: ["contract"] };
    Object.assign(conditions, { strain: data.strain, leader: data.leader });
  }
  const { strain, leader, dealer, vulnerable } = conditions;
  const isNewStart = source !== undefined || isReopened || strain !== values.strain || leader !== values.leader;

  /** @type {Reply<Board>} */
  const { data: board, ...fault } = await ask("bridge/board", { ...cards, strain, leader, played: unless("played", isNewStart), ...known });
  if (!board) return fault;
  const scoring = { dealer: dealer === "N" ? "" : dealer, vulnerable: vulnerable === "None" ? "" : vulnerable };
  const parameters = { game: "bridge", deal: board.start, strain, leader, ...known, contract, ...scoring, played: board.play.join(" ") };
  return { ...fault, data: { parameters, state } };
}

/**
 * @param {Query} start The parameters of the position before any play.
 * @param {string} played
 * @param {Reply<Board>} board
 * @returns {Entry}
 */
export function entryFor(start, played, board) {
  const hands = Object.values(board.data ? handsOf(board.data.start) : {});
  const byHand = Object.fromEntries(HANDS.map((name, place) => [name, hands[place] ?? ""]));
  const scoring = { dealer: start.dealer || "N", vulnerable: start.vulnerable || "None" };
  const { deal, strain, leader, hidden, given, contract } = start;
  return new Entry({ deal, strain, leader, hidden, given, contract, played, ...scoring, ...byHand }, read, board);
}

/**
 * @param {Entry} entry
 * @returns {HTMLElement}
 */
export function form(entry) {
  /** @type {(file: File) => Promise<Reply<Destination>>} */
  const readFile = async (file) => {
    const reply = await readRecords("bridge", file);
    return { ...reply, data: reply.data && startOf(reply.data.record, reply.data.bookmark, entry.values) };
  };
  const hands = Object.values(SEATS).map((seat, place) => entry.field(HANDS[place], seat, "♠.♥.♦.♣, or - if hidden"));
  const more = make(
    "details",
    { id: "more", open: entry.isFaulty(...BEHIND_THE_FOLD) || entry.typed.some((name) => BEHIND_THE_FOLD.includes(name)) },
    make("summary", {}, "Each hand, hidden cards, and the dealer"),
    make("div", { class: "fields" }, hands),
    make(
      "div",
      { class: "fields" },
      entry.field("played", "Played so far", "S5 SA"),
      entry.field("hidden", "Hidden cards", "the rest of the pack"),
      entry.field("given", "Known of them", "S balanced 15-17, E has HK"),
      entry.field("contract", "Contracts to score", "3NT by S, 4H by N"),
      entry.choice("dealer", "Dealer", SEATS),
      entry.choice("vulnerable", "Vulnerable", VULNERABILITIES),
    ),
  );
  const fields = [entry.text("deal", "A deal, a diagram, a link, PBN or LIN"), entry.choice("strain", "Trumps", STRAINS), entry.choice("leader", "Leader", SEATS)];
  return entry.form(fields, opener(entry, ".pbn,.lin,.rbn,.txt,.csv,.tsv,.dup,.bri,.dge,.dlm", readFile), more);
}
