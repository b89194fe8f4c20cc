// Four hands round a table, each with a row for a suit.

import { followArrows } from "../shell/arrows.js";
import { classes, make } from "../shell/elements.js";
import { turn } from "../shell/turns.js";
import { face, handsOf, HIDDEN_HAND, rankOf, seatAfter, SEATS, sign, spoken, STRAINS, SUITS, suitsOf, tricksOf } from "./cards.js";

/** @import { Child } from "../shell/elements.js" */
/** @import { Board } from "./cards.js" */
/** @typedef {{ text: string, words: string, isBest: boolean }} Score A card's worth, in short and in full. */
/**
 * @typedef {object} Marks
 * @property {Map<string, Score>} scores By card.
 * @property {string[]} small The cards that are x's in the position's set.
 * @property {(card: string) => void} play
 */

export const X_MEANING =
  "The x cards of a suit can swap places among the hands, and the position keeps its result. It may still matter which of them you play.";

/**
 * @param {string} card
 * @param {number} column
 * @param {boolean} isLegal
 * @param {Marks} marks
 * @returns {HTMLElement}
 */
function heldCard(card, column, isLegal, { scores, small, play }) {
  const rank = make("span", { class: classes("rank", "HD".includes(card[0]) && "red") }, rankOf(card));
  const x = small.includes(card) && make("span", { class: "x", title: X_MEANING }, "x");
  // A typed x is no card of its own.
  const control = card[1] === "x" ? {} : { ...turn(`card-${card}`, isLegal && (() => play(card))), "data-card": card };
  if (!isLegal) return make("span", { ...control, class: "card" }, rank, x);

  const score = scores.get(card);
  const label = score ? `${spoken(card)}: ${score.words}${score.isBest ? ", best" : ""}` : spoken(card);
  const kind = score ? (score.isBest ? "best next" : "worse") : "next";
  const attributes = { ...control, class: `card ${kind}`, "aria-label": label, "data-row": SUITS.indexOf(card[0]), "data-column": column };
  return make("button", attributes, rank, x, score && make("span", { class: "score" }, score.text, score.isBest && "★"));
}

/**
 * @param {Board} board
 * @param {string} seat
 * @param {Marks} marks
 * @returns {HTMLElement} On a hidden hand's turn, it shows the cards that it might play.
 */
function hand(board, seat, marks) {
  const held = handsOf(board.deal)[seat];
  const isHidden = held === HIDDEN_HAND;
  const isMover = seat === board.mover && board.tricks_left > 0;
  const suits = isHidden ? SUITS.map((suit) => board.legal.filter((card) => isMover && card[0] === suit)) : suitsOf(held);
  const rows = suits.map((cards, suit) => {
    const shown = cards.map((card, column) => heldCard(card, column, isMover && board.legal.includes(card), marks));
    const none = make("span", { class: "void" }, isHidden && board.tricks_left > 0 ? "?" : "–");
    return make("div", { class: "suit" }, sign(SUITS[suit]), make("div", { class: "cards" }, shown.length > 0 ? shown : none));
  });
  const name = make("h2", {}, isMover && "▶ ", SEATS[seat], isMover && isHidden && " might play");
  // A hand keeps the width of its longest suit, so its cards do not slide about as it is played.
  const longest = Math.max(...(isHidden ? suits : suitsOf(handsOf(board.start)[seat])).map((cards) => cards.length));
  const kind = classes(`hand-${seat}`, "hand", seat, isMover && "mover", isHidden && "hidden");
  return make("div", { class: kind, style: `--longest: ${longest}` }, name, rows);
}

/**
 * @param {Board} board
 * @returns {HTMLElement} A finished trick lies there until the next is led.
 */
function middle(board) {
  const trick = tricksOf(board).at(-1);
  /** @type {Child[]} */
  const cards = (trick?.cards ?? []).map((card, turns) => {
    const seat = seatAfter(trick?.leader ?? "N", turns);
    return make("span", { class: classes("laid", seat, seat === trick?.winner && "winner"), title: SEATS[seat] }, face(card));
  });
  const caption = trick?.winner && make("span", { class: "caption" }, `${SEATS[trick.winner]} won`);
  return make("div", { class: classes("trick", trick?.winner && "finished") }, cards, caption);
}

/**
 * @param {Board} board
 * @param {Marks} marks
 * @returns {HTMLElement}
 */
export function felt(board, marks) {
  return make(
    "div",
    { id: "felt", role: "group", "aria-label": "The table", "data-arrows": true, keydown: followArrows },
    make("p", { class: "strain corner" }, STRAINS[board.strain]),
    make("p", { class: "won corner" }, make("span", {}, `N–S ${board.won[0]}`), make("span", {}, `E–W ${board.won[1]}`)),
    Object.keys(SEATS).map((seat) => hand(board, seat, marks)),
    middle(board),
  );
}
