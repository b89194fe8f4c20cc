// Setting up a board. The address keeps it in `edit`, as a FEN that need not be legal yet, beside the game from before.

import { amend, go, memory, redraw } from "../shell/address.js";
import { make } from "../shell/elements.js";
import { need } from "../shell/requests.js";
import { button } from "../shell/turns.js";
import { note, sentence } from "../shell/words.js";
import { drawBoard, drawPiece, PIECES } from "./board.js";

/** @import { Query } from "../shell/address.js" */
/** @import { Entry } from "../shell/entry.js" */
/** @import { Board } from "./board.js" */
/** @typedef {{ empty: Board, mover: string, pieces: Map<string, string> }} Placing The mover is `W` or `B`, and the pieces are by square. */

/** The piece that a click puts down. */
let brush = "w";

/**
 * @param {Placing} placing
 * @returns {string}
 */
export function write({ mover, pieces }) {
  /** @type {(colour: string) => string} */
  const list = (colour) => {
    const ours = [...pieces].filter(([, piece]) => piece.toUpperCase() === colour);
    return colour + ours.map(([name, piece]) => (piece === colour ? "K" : "") + name).join(",");
  };
  return `${mover}:${list("W")}:${list("B")}`;
}

/**
 * @param {Board} empty
 * @param {string} fen
 * @returns {Placing | undefined} Only of a FEN in the form that `write` and the answers give. It drops any streak.
 */
export function placingOf(empty, fen) {
  const [, mover, white, black] = fen.match(/^([WB]):W([^:]*):B([^:]*)(?::\+.*)?$/) ?? [];
  if (!mover) return undefined;
  /** @type {(list: string, man: string) => [string, string][]} */
  const side = (list, man) => (list ? list.split(",") : []).map((word) => (word[0] === "K" ? [word.slice(1), man.toUpperCase()] : [word, man]));
  const listed = [...side(white, "w"), ...side(black, "b")];
  const pieces = new Map(listed);
  const fits = pieces.size === listed.length && listed.every(([name]) => empty.squares.some((square) => square.name === name));
  return fits ? { empty, mover, pieces } : undefined;
}

/**
 * @param {Placing} placing
 * @param {Board} empty That of another game.
 * @returns {string} The pieces keep their squares' names if it has those, and else as many as can keep their places.
 */
export function carriedOver(placing, empty) {
  if (placingOf(empty, write(placing))) return write(placing);
  const pieces = new Map();
  for (const { name, row, column } of placing.empty.squares) {
    // Some boards are the mirror of others, with the dark squares one place aside.
    const square = [column, column ^ 1].map((near) => empty.squares.find((other) => other.row === row && other.column === near)).find(Boolean);
    if (square && placing.pieces.has(name)) pieces.set(square.name, placing.pieces.get(name));
  }
  return write({ ...placing, pieces });
}

/**
 * @param {Query} query
 * @param {Placing} placing
 * @param {Entry} entry
 * @returns {HTMLElement[]} The two columns.
 */
export function setUp(query, placing, entry) {
  const { empty } = placing;
  /** @type {(parts: Partial<Placing>) => void} */
  const change = (parts) => {
    entry.putBack();
    amend({ ...query, edit: write({ ...placing, ...parts }) });
  };
  /** @type {(name: string) => void} */
  const put = (name) => {
    const pieces = new Map(placing.pieces);
    if (pieces.get(name) === brush) pieces.delete(name);
    else pieces.set(name, brush);
    change({ pieces });
  };
  const squares = empty.squares.map((square) => ({ ...square, piece: placing.pieces.get(square.name) ?? null }));
  const board = drawBoard({ ...empty, squares }, ({ name }) => ({ action: () => put(name) }), { repeats: true });
  const stage = make("div", { class: "stage", inert: entry.isChanged }, board);
  if (entry.isChanged) return [stage, entry.notice()];

  const brushes = Object.entries(PIECES).map(([piece, name]) => {
    const click = () => {
      brush = piece;
      redraw();
    };
    const attributes = { id: `brush-${name.toLowerCase().replace(" ", "-")}`, class: "brush", title: name, "aria-label": name, click };
    return make("button", { ...attributes, "aria-pressed": String(brush === piece) }, drawPiece(piece));
  });
  const otherMover = () => change({ mover: placing.mover === "W" ? "B" : "W" });
  const fault = placing.pieces.size > 0 && !entry.fault?.error && need(`${query.game}/board`, { fen: write(placing) })?.error;
  const controls = make(
    "div",
    { class: "controls" },
    make("div", { class: "brushes actions", role: "group", "aria-label": "The piece to place" }, brushes),
    make(
      "div",
      { class: "actions" },
      button("done", "Done", () => entry.submit()),
      button("cancel", "Cancel", () => go({ ...query, edit: undefined }, memory())),
      button("mover", `${placing.mover === "W" ? "White" : "Black"} to move ⇄`, otherMover),
      button("clear", "Clear", () => change({ pieces: new Map() })),
    ),
    fault && make("p", { id: "hint", class: "remark" }, sentence(`Not yet a position: ${fault}.`)),
  );
  const help = note("Choose a piece, then its squares. A second click empties a square.");
  return [stage, make("section", { class: "panel" }, make("h2", {}, "Setting up"), help, controls)];
}
