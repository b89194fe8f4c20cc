// Chances of so many tricks, as columns in a table.

import { make } from "../shell/elements.js";

/**
 * @param {number} chance
 * @returns {string} It is never rounded to 0 or 100.
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`;
}

/**
 * @param {number[][]} lists Each has the chances of at least 1 trick, at least 2, and so on.
 * @returns {number[]} The numbers of tricks worth a column: from the most that are sure in all, to the most possible in any.
 */
export function telling(lists) {
  const sure = Math.min(...lists.map((chances) => chances.filter((chance) => chance === 1).length));
  const possible = Math.max(...lists.map((chances) => chances.filter((chance) => chance > 0).length));
  return lists[0].map((_, place) => place + 1).slice(Math.max(sure - 1, 0), Math.max(possible, 1));
}

/**
 * @param {number} chance
 * @param {[number, number]} interval
 * @returns {HTMLElement} A bar, with a whisker for the interval.
 */
export function column(chance, [low, high]) {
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
export function chart(id, corner, counts, rows) {
  const heading = make("tr", {}, make("th", { scope: "col" }, corner), counts.map((tricks) => make("th", { scope: "col" }, `${tricks}+`)));
  return make("div", { id, class: "chart" }, make("table", {}, make("thead", {}, heading), make("tbody", {}, rows)));
}
