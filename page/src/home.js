// What this is, and a position to try in each game.

import { EXAMPLES } from "./bridge/examples.js";
import { address } from "./shell/address.js";
import { make } from "./shell/elements.js";
import { problem } from "./shell/words.js";

/** @import { Drawn, Game } from "./main.js" */
/** @import { Parameters } from "./shell/address.js" */

const NUMBERS = ["no", "a", "two", "three", "four"];

/**
 * @param {string} fen
 * @returns {string} Such as "Two kings against a king and a man".
 */
function materialOf(fen) {
  /** @type {(count: number, one: string, many: string) => string[]} */
  const some = (count, one, many) => (count === 0 ? [] : [`${NUMBERS[count] ?? count} ${count === 1 ? one : many}`]);
  const sides = fen.split(":").slice(1, 3).map((side) => {
    const pieces = side.slice(1).split(",");
    const kings = pieces.filter((piece) => piece.startsWith("K")).length;
    return [...some(kings, "king", "kings"), ...some(pieces.length - kings, "man", "men")].join(" and ");
  });
  return sides.join(" against ").replace(/^./, (letter) => letter.toUpperCase());
}

/**
 * @param {Parameters} parameters
 * @param {string} name
 * @param {string} words
 * @returns {HTMLElement}
 */
function example(parameters, name, words) {
  const link = make("a", { href: address(parameters) }, make("b", {}, name), make(parameters.position ? "code" : "span", {}, words));
  return make("li", {}, link);
}

/**
 * @param {string} title
 * @param {string} words
 * @param {HTMLElement[]} examples
 * @returns {HTMLElement | false}
 */
function section(title, words, examples) {
  const list = make("ul", { class: "examples" }, examples);
  return examples.length > 0 && make("section", { class: "family" }, make("h2", {}, title), make("p", {}, words), list);
}

/**
 * @param {Game[]} games
 * @param {string | undefined} unknown A game that the address names, though there is none.
 * @returns {Drawn}
 */
export function home(games, unknown) {
  /** @type {(family: string, parameter: string, describe: (position: string) => string) => HTMLElement[]} */
  const examplesOf = (family, parameter, describe) => {
    const members = games.filter((game) => game.family === family);
    return members.map((game) => example({ game: game.name, [parameter]: game.example }, game.title, describe(game.example ?? "")));
  };
  const deals = Object.values(EXAMPLES).map(({ name, words, parameters }) => example({ game: "bridge", ...parameters }, name, words));
  const toTables = make("a", { href: address({ view: "tables" }) }, "tables of solved endings");
  const introduction = make(
    "section",
    { class: "introduction" },
    make("h1", {}, "Endings, with best play"),
    make("p", {}, "Give a position, and see what every card or move is worth. Answers come from ", toTables, ", and beyond those from a search."),
    make("p", {}, "Where the tables have distances, they also link to ", make("a", { href: address({ view: "tables" }) }, "the longest wins"), "."),
  );
  const content = [
    unknown && problem({ error: `there is no game called “${unknown}”: choose one below`, status: 404 }),
    introduction,
    section("Bridge", "Paste a deal or a link, or open a PBN or LIN file to find the mistakes in its play.", deals),
    section("Draughts", "Paste a FEN, set up a board, or open a PDN file to find where a game was lost.", examplesOf("draughts", "fen", materialOf)),
    section("Other games", "These are answered wherever their tables are built.", examplesOf("finite", "position", String)),
  ];
  return { title: "Endings, with best play", content };
}
