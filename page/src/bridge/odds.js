// The answer for a position with hidden hands: a chart of the chances for each card.

import { make } from "../shell/elements.js";
import { need } from "../shell/requests.js";
import { button } from "../shell/turns.js";
import { counted, note } from "../shell/words.js";
import { face, handsOf, HIDDEN_HAND, rankOf, seatAfter, SEATS, sideOf, sign, suitsOf } from "./cards.js";

/** @import { Query } from "../shell/address.js" */
/** @import { Child } from "../shell/elements.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board } from "./cards.js" */
/** @import { Finding } from "./view.js" */
/** @typedef {import("#answers").CardChances | import("#answers").OddsAnswer} Chances */
/** @typedef {import("#answers").OddsAnswer} Odds */

const MOST_BLIND_TRICKS = 6;
const MORE_SAMPLES = 4;

/**
 * @param {number} chance
 * @returns {string} It is never rounded to 0 or 100.
 */
function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`;
}

/**
 * @param {Chances} chances
 * @returns {string}
 */
function average({ mean, mean_error: error }) {
  return error > 0 ? `${mean.toFixed(2)} ± ${error.toFixed(2)}` : mean.toFixed(2);
}

/**
 * @param {Odds} odds
 * @returns {number[]} The numbers of tricks worth a column: from the most that are sure with any card, to the most possible.
 */
function telling(odds) {
  const sure = Math.min(...[odds, ...odds.moves].map(({ at_least }) => at_least.filter((chance) => chance === 1).length));
  const possible = odds.at_least.filter((chance) => chance > 0).length;
  return odds.at_least.map((_, place) => place + 1).slice(Math.max(sure - 1, 0), Math.max(possible, 1));
}

/**
 * @param {number} chance
 * @param {[number, number]} interval
 * @returns {HTMLElement} A bar, with a whisker for the interval.
 */
function column(chance, [low, high]) {
  const whisker = low < high && make("span", { class: "whisker", style: `bottom: ${100 * low}%; height: ${100 * (high - low)}%` });
  const bar = make("span", { class: "column" }, make("span", { class: "fill", style: `height: ${100 * chance}%` }), whisker);
  return make("td", { title: low < high && `${percent(low)} to ${percent(high)}` }, bar, percent(chance));
}

/**
 * @param {string} id
 * @param {string} corner
 * @param {number[]} counts Of tricks.
 * @param {HTMLElement[]} rows
 * @returns {HTMLElement}
 */
function chart(id, corner, counts, rows) {
  const heading = make("tr", {}, make("th", { scope: "col" }, corner), counts.map((tricks) => make("th", { scope: "col" }, `${tricks}+`)));
  return make("div", { id, class: "chart" }, make("table", {}, make("thead", {}, heading), make("tbody", {}, rows)));
}

/**
 * @param {Odds} odds
 * @returns {HTMLElement}
 */
function cardCharts(odds) {
  const counts = telling(odds);
  /** @type {(name: Child, chances: Chances) => HTMLElement} */
  const row = (name, chances) => {
    const columns = counts.map((tricks) => column(chances.at_least[tricks - 1], chances.intervals[tricks - 1]));
    return make("tr", {}, make("th", { scope: "row" }, name, make("small", {}, average(chances))), columns);
  };
  return chart("odds", "Tricks", counts, [row("Best play", odds), ...odds.moves.map((card) => row(face(card.move), card))]);
}

/**
 * @param {Odds} odds
 * @returns {Child[]}
 */
function plans({ blind, blind_cards, blind_side = "NS", claim }) {
  if (!blind) return [];
  const chances = make("tr", {}, make("th", { scope: "row" }, "Chance"), blind.map((bounds) => column(bounds[0], bounds)));
  const starts = make("tr", {}, make("th", { scope: "row" }, "Start with"), blind_cards?.map((card) => make("td", {}, card && face(card))));
  return [
    make("h2", {}, `The best single plan of ${sideOf(blind_side[0])}`),
    chart("plans", "Tricks", blind.map((_, place) => place + 1), [chances, blind_cards?.some(Boolean) ? starts : make("tr")]),
    note(claim ? `A claim of ${counted(claim, "trick")} is safe against every layout.` : "No claim is shown to be safe."),
    note(blind.some(([low, high]) => low < high) && "Time ran out: a better plan may reach as far as a whisker does."),
  ];
}

/**
 * @param {string} hidden
 * @returns {HTMLElement}
 */
function unseen(hidden) {
  const suits = suitsOf(hidden).filter((cards) => cards.length > 0);
  return make("p", { id: "unseen" }, "Hidden:", suits.map((cards) => make("span", { class: "face" }, sign(cards[0][0]), cards.map(rankOf).join(" "))));
}

/**
 * @param {Board} board
 * @param {Query} asked
 * @param {Query} effort The parameters `blind`, `samples` and `seed`.
 * @param {(effort: Query) => void} askAgain
 * @returns {Finding}
 */
export function odds(board, asked, effort, askAgain) {
  const hiddenSeats = Object.entries(handsOf(board.deal)).filter(([, hand]) => hand === HIDDEN_HAND).map(([seat]) => seat);
  const hasPlan = board.tricks_left <= MOST_BLIND_TRICKS && hiddenSeats.length === 2 && seatAfter(hiddenSeats[0], 2) === hiddenSeats[1];
  const cards = unseen(board.hidden ?? "");
  /** @type {Reply<Odds> | undefined} */
  const reply = need("bridge/odds", { ...asked, ...effort, blind: hasPlan ? effort.blind : "" });
  if (!reply?.data) return { reply, details: [cards] };

  const { moves, layouts, samples } = reply.data;
  const scores = new Map(
    moves.map((card) => [card.move, { text: card.mean.toFixed(1), words: `${card.mean.toFixed(2)} tricks on average`, isBest: card.mean === moves[0].mean }]),
  );
  const basis = samples === null ? `Exact, over ${counted(layouts, "layout")}.` : `Sampled: ${samples} of ${counted(layouts, "layout")}, with 95% error bars.`;
  const offers = [
    hasPlan && !effort.blind && button("blind", "Find the best single plan", () => askAgain({ blind: "1" })),
    samples !== null && button("more-samples", "More samples", () => askAgain({ samples: String(MORE_SAMPLES * samples) })),
  ];
  const details = [
    cards,
    make("h2", {}, "The chance of so many tricks, double dummy"),
    note(`${basis} ${moves.length === 0 ? `${SEATS[board.mover]}'s hand is hidden, so its cards are not scored.` : ""}`),
    cardCharts(reply.data),
    note(reply.data.note),
    make("div", { class: "offers actions" }, offers),
    ...plans(reply.data),
  ];
  const verdict = `${sideOf(board.mover)} take ${average(reply.data)} of the last ${counted(board.tricks_left, "trick")}, on average.`;
  return { reply, verdict, scores, best: moves[0]?.move, details };
}
