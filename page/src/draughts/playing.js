// Making a move on the board: a click picks a piece, and a second its goal. Where captures share both ends, a third picks the route.

import { redraw } from "../shell/address.js";
import { classes, make } from "../shell/elements.js";
import { turn } from "../shell/turns.js";
import { drawBoard } from "./board.js";

/** @import { Child } from "../shell/elements.js" */
/** @import { Arrow, Board, Move, Square, Use } from "./board.js" */
/** @typedef {{ kind: string, mark: string, words: string }} Worth A move's result: its class, in short, and in full. */
/** @typedef {{ worthOf: (move: Move) => Worth | undefined, play: (move: Move) => void }} Playing */

/** @type {{ fen?: string | null, from?: string, to?: string, pointed?: string }} The move so far, in the position with that FEN. */
let picked = {};

/**
 * @param {Board} board
 * @param {typeof picked} parts
 * @returns {void}
 */
function pick(board, parts) {
  picked = { ...parts, fen: board.fen };
  redraw();
}

/**
 * A move in a list. Its route is drawn while it has the pointer or the focus.
 * @param {string} id
 * @param {Board} board
 * @param {Move} move
 * @param {Playing} playing
 * @param {string} label
 * @returns {HTMLElement}
 */
export function moveRow(id, board, move, { worthOf, play }, label = move.move) {
  const worth = worthOf(move);
  /** @type {(pointed?: string) => () => void} Browsers report a lost focus in the middle of a drawing, so this waits for its end. */
  const point = (pointed) => () => queueMicrotask(() => pick(board, { ...(picked.fen === board.fen ? picked : {}), pointed }));
  const pointing = { mouseenter: point(move.move), focus: point(move.move), mouseleave: point(), blur: point() };
  const attributes = { ...turn(id, () => play(move)), ...pointing, class: classes("move", worth?.kind) };
  return make("li", {}, make("button", attributes, make("b", {}, label), worth && make("span", { class: "result" }, worth.words)));
}

/**
 * @param {Board} board
 * @param {Playing} playing
 * @param {Move | undefined} last The move that led here.
 * @returns {{ drawn: HTMLElement, choice: Child }} While there is a choice of routes, it takes the place of the controls.
 */
export function playingBoard(board, playing, last) {
  if (picked.fen !== board.fen) picked = {};
  const { from, to, pointed } = picked;
  /** @type {(goal: string | undefined) => Move[]} */
  const movesTo = (goal) => board.moves.filter(({ route }) => route[0] === from && route.at(-1) === goal);
  const rivals = movesTo(to);
  const shown = board.moves.find((move) => move.move === pointed);

  /** @type {(square: Square) => Use} */
  const use = ({ name }) => {
    const moves = movesTo(name);
    if (moves.length > 1) {
      const choose = () => {
        pick(board, { from, to: name });
        queueMicrotask(() => {
          document.getElementById("route-0")?.focus({ preventScroll: true });
          document.getElementById("board")?.scrollIntoView({ block: "nearest" });
        });
      };
      return { action: choose, kind: "goal", mark: `${moves.length} ways`, words: `${moves.length} captures end here` };
    }
    if (moves.length === 1) {
      const worth = playing.worthOf(moves[0]);
      return { action: () => playing.play(moves[0]), kind: classes("goal", worth?.kind), mark: worth?.mark ?? "•", words: worth?.words ?? "a goal" };
    }
    if (name === from) return { action: () => pick(board, {}), kind: "picked", words: "picked" };
    if (board.moves.some(({ route }) => route[0] === name)) return { action: () => pick(board, { from: name }), kind: "movable next", words: "can move" };
    return { kind: classes(shown?.captured?.includes(name) && "taken") };
  };

  /** @type {Arrow[]} */
  const arrows = rivals.filter((move) => move !== shown).map(({ route }) => ({ route, kind: "rival" }));
  if (shown) arrows.push({ route: shown.route, kind: "pointed" });
  else if (last && !from) arrows.push({ route: last.route, kind: "last" });

  /** @type {Playing} The list goes with the move, so the focus goes back to the board. */
  const fromList = {
    ...playing,
    play: (move) => {
      document.getElementById(`square-${to}`)?.focus({ preventScroll: true });
      playing.play(move);
    },
  };
  const rows = rivals.map((move, place) => moveRow(`route-${place}`, board, move, fromList, `${move.route.join("×")}, taking ${move.captured?.join(", ")}`));
  const cancel = make("button", { id: "no-route", type: "button", click: () => pick(board, {}) }, "Cancel");
  const heading = make("div", { class: "heading" }, make("h2", {}, "Which way?"), cancel);
  const choice = rows.length > 0 && make("div", { id: "choice", class: "controls" }, heading, make("ol", { class: "moves" }, rows));
  return { drawn: drawBoard(board, use, { arrows }), choice };
}
