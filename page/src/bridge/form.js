// The one form for a deal, its hands and its conditions.

import { make } from "../shell/elements.js";
import { Entry } from "../shell/entry.js";
import { opener, readRecords } from "../shell/files.js";
import { button } from "../shell/turns.js";
import { handsOf, HIDDEN_HAND, SEATS, sideOf, STRAINS } from "./cards.js";
import { HANDS, read, startOf } from "./reading.js";

/** @import { Query } from "../shell/address.js" */
/** @import { Destination } from "../shell/entry.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board } from "./cards.js" */

const VULNERABILITIES = { None: "Neither", NS: "North–South", EW: "East–West", All: "Both" };
const BEHIND_THE_FOLD = [...HANDS, "played", "hidden", "given", "contract"];

/**
 * @param {string[]} hands Clockwise from North.
 * @returns {Query} As the fields have them.
 */
function byHand(hands) {
  return Object.fromEntries(HANDS.map((name, place) => [name, hands[place] ?? ""]));
}

/**
 * @param {Query} start The parameters of the position before any play.
 * @param {string} played
 * @param {Reply<Board>} board
 * @returns {Entry}
 */
export function entryFor(start, played, board) {
  const hands = Object.values(board.data ? handsOf(board.data.start) : {});
  const scoring = { dealer: start.dealer || "N", vulnerable: start.vulnerable || "None" };
  const { deal, strain, leader, hidden, given, contract } = start;
  const shown = { deal, strain, leader, hidden, given, contract, played, ...scoring, ...byHand(hands) };
  return new Entry(shown, (draft) => read(board.data && start, draft), board);
}

/**
 * @param {Entry} entry
 * @param {Query} start
 * @returns {HTMLElement[]} The buttons that hide a side's hands, or the one that shows them again.
 */
export function hiders(entry, { deal, whole }) {
  if (whole) return [button("reveal", "Show all hands", () => entry.submitWith(byHand(Object.values(handsOf(whole)))))];
  /** @type {(seats: string) => HTMLElement} */
  const hider = (seats) => {
    const changes = Object.fromEntries([...seats].map((seat) => [SEATS[seat].toLowerCase(), HIDDEN_HAND]));
    return button(`hide-${seats}`, `Hide ${sideOf(seats[0])}`, () => entry.submitWith(changes));
  };
  return Object.values(handsOf(deal)).includes(HIDDEN_HAND) ? [] : ["EW", "NS"].map(hider);
}

/**
 * @param {Entry} entry
 * @returns {HTMLElement}
 */
export function form(entry) {
  /** @type {(file: File) => Promise<Reply<Destination>>} */
  const readFile = async (file) => {
    const reply = await readRecords("bridge", file);
    return { ...reply, data: reply.data && startOf(reply.data.record, reply.data.bookmark) };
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
