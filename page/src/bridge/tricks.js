// Tricks in a table, with a column for each seat.

import { classes, make } from "../shell/elements.js";
import { face, seatAfter, SEATS } from "./cards.js";

/** @import { Child } from "../shell/elements.js" */
/** @import { Trick } from "./cards.js" */

const COLUMNS = ["W", "N", "E", "S"];

/**
 * @param {string} id
 * @param {Trick[]} tricks From the first of the deal.
 * @param {object} options
 * @param {number} [options.from] The first trick to show, counted from 0.
 * @param {(card: string, place: number) => Child} [options.draw] Its place is among all the cards played, from 0.
 * @returns {HTMLElement}
 */
export function trickTable(id, tricks, { from = 0, draw = face } = {}) {
  const rows = tricks.map(({ leader, cards, winner }, number) => {
    const cells = COLUMNS.map((seat) => {
      const turns = [0, 1, 2, 3].findIndex((turns) => seatAfter(leader, turns) === seat);
      const roles = [seat === leader && "led", seat === winner && "won"].filter(Boolean);
      const attributes = { class: classes("seat", seat === leader && "leader", seat === winner && "winner"), title: roles.join(" and ") };
      return make("td", attributes, turns < cards.length && draw(cards[turns], 4 * number + turns));
    });
    return make("tr", {}, make("th", { scope: "row" }, number + 1), cells);
  });
  const heading = make("tr", {}, make("td"), COLUMNS.map((seat) => make("th", { scope: "col" }, SEATS[seat])));
  const caption = make("caption", {}, "▸ marks the lead, and a frame the winner.");
  return make("table", { id, class: "tricks" }, caption, make("thead", {}, heading), make("tbody", {}, rows.slice(from)));
}
