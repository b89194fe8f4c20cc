// Contracts and cards at duplicate, compared on the same layouts.

import { make } from "../shell/elements.js";
import { face, sideOf } from "./cards.js";
import { percent } from "./charts.js";

/** @import { Child } from "../shell/elements.js" */
/** @typedef {import("#answers").OddsAnswer} Odds */

/**
 * @param {number} mean
 * @param {number} error
 * @param {number} decimals
 * @returns {string}
 */
function signed(mean, error, decimals) {
  const size = Math.abs(mean).toFixed(decimals);
  return `${mean < 0 ? "−" : "+"}${size}${error > 0 ? ` ± ${error.toFixed(decimals)}` : ""}`;
}

/**
 * @param {string} id
 * @param {string[]} headings
 * @param {Child[][]} rows Each starts with its name.
 * @returns {Child}
 */
function table(id, headings, rows) {
  const head = make("thead", {}, make("tr", {}, headings.map((words) => make("th", { scope: "col" }, words))));
  const body = rows.map(([name, ...cells]) => make("tr", {}, make("th", { scope: "row" }, name), cells.map((cell) => make("td", {}, cell))));
  return rows.length > 0 && make("div", { id, class: "chart scores" }, make("table", {}, head, make("tbody", {}, body)));
}

/**
 * @param {Odds} odds
 * @returns {Child[]}
 */
export function scoring({ contracts, comparisons = [], comparisons_side = "NS", moves, plan }) {
  if (!contracts) return [];
  /** @type {(outcome: Partial<import("#answers").ScoredContract>) => string[]} */
  const cells = ({ makes = 0, makes_interval: [low, high] = [0, 0], score = 0, score_error = 0 }) => [
    low < high ? `${percent(makes)} (${percent(low)} to ${percent(high)})` : percent(makes),
    signed(score, score_error, 0),
  ];
  // Where there are plans, those say which card to play.
  const cards = plan ? [] : moves;
  // Of the many pairs of cards, those with the best one are shown.
  const pairs = moves.length > 0 ? comparisons.slice(0, Math.max(cards.length - 1, 0)) : comparisons;
  /** @type {(name: string) => Child} */
  const named = (name) => (moves.length > 0 ? face(name) : name);
  const gains = pairs.map(({ first, second, imps, imps_error, matchpoints, matchpoints_error: error }) => [
    make("span", {}, named(first), " against ", named(second)),
    signed(imps, imps_error, 2),
    error > 0 ? `${percent(matchpoints)} ± ${Math.round(100 * error)}` : percent(matchpoints),
  ]);
  const outcomes = [...contracts.map((scored) => [scored.contract, ...cells(scored)]), ...cards.map((card) => [face(card.move), ...cells(card)])];
  return [
    make("h2", {}, "At duplicate, double dummy"),
    table("outcomes", ["Contract", "Makes", "Declarer's mean score"], outcomes),
    table("comparisons", [`For ${sideOf(comparisons_side[0])}`, "IMPs a board", "Matchpoints"], gains),
  ];
}
