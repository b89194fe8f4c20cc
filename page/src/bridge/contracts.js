// The 20-cell table of a deal, and its par.

import { classes, make } from "../shell/elements.js";
import { need } from "../shell/requests.js";
import { turn } from "../shell/turns.js";
import { counted, lack, note } from "../shell/words.js";
import { seatAfter, SEATS, sign, STRAINS, SUITS } from "./cards.js";

/** @import { Query } from "../shell/address.js" */
/** @import { Child } from "../shell/elements.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @typedef {import("#answers").ParContract} Contract */
/** @typedef {import("#answers").SolvedBoard} Solved */

const COLUMNS = ["NT", ...SUITS];
const ROWS = ["N", "S", "E", "W"];
/** @type {Record<string, string>} */
const VULNERABLE = { None: "neither side", NS: "North–South", EW: "East–West", All: "both sides" };

/**
 * @param {Solved} solved
 * @returns {Child}
 */
function par({ par, dealer, vulnerable }) {
  if (!par) return undefined;
  const contracts = par.contracts.flatMap(({ level, strain, declarers, overtricks }, place) => {
    const result = overtricks < 0 ? `×−${-overtricks}` : overtricks > 0 && `+${overtricks}`;
    return [place > 0 && ", ", level, sign(strain), result, ` by ${declarers}`];
  });
  const score = `North–South ${par.score < 0 ? "−" : "+"}${Math.abs(par.score)}: `;
  const outcome = contracts.length > 0 ? [score, ...contracts] : "passed out";
  const conditions = note(`${SEATS[dealer]} deals, with ${VULNERABLE[vulnerable]} vulnerable.`);
  return make("div", { id: "par" }, make("p", {}, make("b", {}, "Par"), " is ", outcome), conditions);
}

/**
 * @param {Solved} solved
 * @param {Query} start
 * @param {(conditions: Query) => void} choose
 * @returns {HTMLElement}
 */
function grid(solved, start, choose) {
  /** @type {(strain: string, declarer: string) => HTMLElement} */
  const cell = (strain, declarer) => {
    const place = 4 * [...SUITS, "NT"].indexOf(strain) + Object.keys(SEATS).indexOf(declarer);
    const tricks = solved.tricks[place] ?? [...new Set([solved.fewest?.[place].tricks, solved.most?.[place].tricks])].join("–");
    const doubt = solved.cells_proved?.[place] === false && "?";
    const leader = seatAfter(declarer, 1);
    const isShown = strain === start.strain && leader === start.leader;
    const attributes = {
      ...turn(`cell-${strain}-${declarer}`, () => choose({ strain, leader })),
      class: classes("cell", isShown && "shown"),
      "aria-pressed": String(isShown),
      "aria-label": `${STRAINS[strain]} by ${SEATS[declarer]}: ${typeof tricks === "number" ? counted(tricks, "trick") : tricks}`,
    };
    return make("td", {}, make("button", attributes, tricks, doubt));
  };
  const heading = make("tr", {}, make("td"), COLUMNS.map((strain) => make("th", { scope: "col" }, sign(strain))));
  const rows = ROWS.map((seat) => make("tr", {}, make("th", { scope: "row" }, SEATS[seat]), COLUMNS.map((strain) => cell(strain, seat))));
  return make("table", { id: "table" }, make("thead", {}, heading), make("tbody", {}, rows));
}

/**
 * @param {Query} start
 * @param {(conditions: Query) => void} choose Shows the deal in another strain, with another leader.
 * @returns {HTMLElement}
 */
export function contracts(start, choose) {
  /** @type {Reply<Solved> | undefined} */
  const reply = need("bridge/solve", { deal: start.deal, dealer: start.dealer, vulnerable: start.vulnerable });
  const solved = reply?.data;
  const doubt = solved?.proved === false && "With ?, the x's have too many orders to try them all.";
  const table = solved ? [grid(solved, start, choose), note(doubt), par(solved)] : [lack(reply, "Solving every strain")];
  return make("div", { id: "contracts", class: "answer" }, make("h2", {}, "Declarer's tricks, from the start"), table);
}
