// Hiding hands that were seen, and showing them again, with no card lost.

import { handsOf, HIDDEN_HAND, SEATS } from "./cards.js";

const RANKS = "AKQJT98765432x";
const WHOLE_HAND = 13;

/**
 * @param {string} hand
 * @returns {string[] | undefined} Its ranks in each suit, if it is written as the page writes one.
 */
function holdings(hand) {
  const suits = hand.toUpperCase().replaceAll("X", "x").replaceAll("10", "T").split(".");
  return suits.length === 4 && [...suits.join("")].every((rank) => RANKS.includes(rank)) ? suits : undefined;
}

/**
 * @param {string[]} added
 * @param {string[]} removed
 * @returns {string} The cards of some hands without those of others, as one hand.
 */
export function pooled(added, removed = []) {
  /** @type {(hands: string[], suit: number, rank: string) => number} */
  const count = (hands, suit, rank) => hands.flatMap((hand) => [...(holdings(hand)?.[suit] ?? "")]).filter((own) => own === rank).length;
  /** @type {(suit: number) => string} */
  const holding = (suit) => [...RANKS].map((rank) => rank.repeat(Math.max(count(added, suit, rank) - count(removed, suit, rank), 0))).join("");
  return [0, 1, 2, 3].map(holding).join(".");
}

/**
 * The parameters `hidden` and `whole`, once the hands of a deal have been changed. `whole` is the deal that was hidden.
 * @param {{ deal: string, hidden: string, whole: string }} start
 * @param {Record<string, string>} hands By seat.
 * @returns {{ hidden: string, whole: string }}
 */
export function afterHiding({ deal, hidden, whole }, hands) {
  const before = handsOf(deal);
  const seats = Object.keys(SEATS);
  const unseen = seats.filter((seat) => hands[seat] === HIDDEN_HAND);
  if (unseen.length === 0) return { hidden: "", whole: "" };

  const wasOpen = !Object.values(before).includes(HIDDEN_HAND);
  const source = wasOpen ? deal : whole;
  const isIntact = source && seats.every((seat) => [HIDDEN_HAND, handsOf(source)[seat]].includes(hands[seat]));
  const covered = unseen.map((seat) => before[seat]);
  const uncovered = seats.filter((seat) => before[seat] === HIDDEN_HAND).map((seat) => hands[seat]);
  // In a whole deal the hidden cards are the rest of the pack, whatever is changed later.
  const isWholeDeal = Object.values(before).some((hand) => holdings(hand)?.join("").length === WHOLE_HAND);
  return { hidden: isWholeDeal ? "" : pooled([hidden, ...covered], uncovered), whole: isIntact ? source : "" };
}
