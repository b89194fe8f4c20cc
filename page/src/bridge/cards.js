// Seats, suits and cards, as the server names them and as a player sees them.

import { classes, make } from "../shell/elements.js";

/** @typedef {Omit<import("#answers").Trick, "winner"> & { winner?: string }} Trick */
/** @typedef {import("#answers").BridgeBoard} Board */

/** @type {Record<string, string>} Clockwise. */
export const SEATS = { N: "North", E: "East", S: "South", W: "West" };
/** @type {Record<string, string>} */
export const STRAINS = { NT: "No trumps", S: "♠ Spades", H: "♥ Hearts", D: "♦ Diamonds", C: "♣ Clubs" };
export const SUITS = ["S", "H", "D", "C"];
export const HIDDEN_HAND = "-";

/**
 * @param {string} seat
 * @param {number} turns
 * @returns {string}
 */
export function seatAfter(seat, turns) {
  const order = Object.keys(SEATS);
  return order[(order.indexOf(seat) + turns) % 4];
}

/**
 * @param {string} seat
 * @returns {string}
 */
export function sideOf(seat) {
  return "NS".includes(seat) ? "North–South" : "East–West";
}

/**
 * @param {string} deal From North.
 * @returns {Record<string, string>} By seat.
 */
export function handsOf(deal) {
  return Object.fromEntries(deal.slice(2).split(" ").map((hand, turns) => [seatAfter("N", turns), hand]));
}

/**
 * @param {string} hand Such as `KJ..5.`.
 * @returns {string[][]} Its cards, by suit.
 */
export function suitsOf(hand) {
  return hand.split(".").map((ranks, suit) => [...ranks].map((rank) => SUITS[suit] + rank));
}

/**
 * @param {Board} board
 * @returns {Trick[]} With the one on the table.
 */
export function tricksOf(board) {
  return board.played.length > 0 ? [...board.tricks, { leader: board.leader, cards: board.played }] : board.tricks;
}

/**
 * @param {string} card Such as `DT`.
 * @returns {string}
 */
export function rankOf(card) {
  return card.slice(1).replace("T", "10");
}

/**
 * @param {string} card
 * @returns {string} Such as "10 of diamonds".
 */
export function spoken(card) {
  return `${rankOf(card)} of ${STRAINS[card[0]].slice(2).toLowerCase()}`;
}

/**
 * @param {string} strain
 * @returns {HTMLElement}
 */
export function sign(strain) {
  return make("span", { class: classes("sign", ["H", "D"].includes(strain) && "red") }, strain === "NT" ? strain : STRAINS[strain][0]);
}

/**
 * @param {string} card
 * @returns {HTMLElement}
 */
export function face(card) {
  return make("span", { class: "face" }, sign(card[0]), rankOf(card));
}
