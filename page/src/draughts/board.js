// A board of any variant, with the routes of moves drawn over it.

import { followArrows } from "../shell/arrows.js";
import { classes, make, shape } from "../shell/elements.js";
import { turn } from "../shell/turns.js";

/** @typedef {import("#answers").Square} Square */
/** @typedef {Omit<import("#answers").DrawnMove, "captured"> & { captured?: string[] }} Move */
/** @typedef {import("#answers").DraughtsBoard} Board */
/** @typedef {{ action?: () => void, kind?: string, mark?: string, words?: string }} Use What a square does, and how it looks. */
/** @typedef {{ route: string[], kind: string }} Arrow */

/** @type {Record<string, string>} */
export const PIECES = { w: "White man", W: "White king", b: "Black man", B: "Black king" };

/**
 * @param {string} piece
 * @returns {HTMLElement}
 */
export function drawPiece(piece) {
  return make("span", { class: `piece ${"wW".includes(piece) ? "white" : "black"}`, "aria-hidden": "true" }, "WB".includes(piece) && "♛");
}

/**
 * @param {Board} board
 * @param {Arrow[]} arrows
 * @returns {SVGElement}
 */
function drawArrows(board, arrows) {
  /** @type {(name: string) => string} */
  const centre = (name) => {
    const { row = 0, column = 0 } = board.squares.find((square) => square.name === name) ?? {};
    return `${column + 0.5},${row + 0.5}`;
  };
  const lines = arrows.map(({ route, kind }) => shape("polyline", { class: `route ${kind}`, points: route.map(centre).join(" ") }));
  const head = shape("marker", { id: "head", viewBox: "0 0 4 4", refX: 3, refY: 2, orient: "auto" }, shape("path", { d: "M0 0L4 2L0 4z" }));
  return shape("svg", { class: "routes", viewBox: `0 0 ${board.size} ${board.size}`, "aria-hidden": "true" }, head, lines);
}

/**
 * @param {Board} board
 * @param {(square: Square) => Use} use
 * @param {{ arrows?: Arrow[], repeats?: boolean }} options With `repeats`, both clicks of a double click count.
 * @returns {HTMLElement}
 */
export function drawBoard(board, use, { arrows = [], repeats = false } = {}) {
  const squares = board.squares.map((square) => {
    const { name, row, column, piece } = square;
    const { action, kind, mark, words } = use(square);
    const attributes = {
      ...turn(`square-${name}`, action, { repeats }),
      class: classes("square", kind, action && "active"),
      style: `grid-area: ${row + 1} / ${column + 1}`,
      "aria-label": `${name}: ${piece ? PIECES[piece] : "empty"}${words ? `, ${words}` : ""}`,
      "data-row": row,
      "data-column": column,
    };
    return make("button", attributes, piece && drawPiece(piece), make("span", { class: "number" }, name), mark && make("span", { class: "mark" }, mark));
  });
  const kinds = classes(`size-${board.size}`, squares.length === board.size ** 2 && "every-square");
  const attributes = { id: "board", class: kinds, role: "group", "aria-label": "The board", "data-arrows": true, keydown: followArrows };
  return make("div", attributes, squares, drawArrows(board, arrows));
}
