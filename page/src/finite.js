// Any finite game: its diagram as text, and its moves to click.

import { go } from "./shell/address.js";
import { make } from "./shell/elements.js";
import { Entry } from "./shell/entry.js";
import { ask, need } from "./shell/requests.js";
import { button, PENDING, turn } from "./shell/turns.js";
import { counted, lack, note } from "./shell/words.js";

/** @import { View } from "./main.js" */
/** @import { Reader } from "./shell/entry.js" */
/** @import { Reply } from "./shell/requests.js" */
/** @typedef {import("#answers").Value} Value */
/** @typedef {import("#answers").FiniteMove} Move */
/** @typedef {import("#answers").FiniteAnswer} Answer */

/**
 * @param {Value} value
 * @returns {string} The class that colours it.
 */
function kind(value) {
  if (typeof value === "string") return value;
  return ["loss", "draw", "win"][Math.sign(value) + 1];
}

/**
 * @param {Move | Answer} outcome
 * @returns {string} Its value, with the distance if there is one.
 */
function result({ value, plies }) {
  return plies ? `${value} in ${counted(plies, "ply", "plies")}` : String(value);
}

/**
 * @param {string} game
 * @param {string} position
 * @returns {HTMLElement}
 */
function panel(game, position) {
  /** @type {Reply<Answer> | undefined} */
  const probe = need(game, { position });
  const moves = probe?.data?.moves ?? [];
  /** @type {string[]} The positions that Undo goes back through. */
  const trail = history.state?.trail ?? [];
  /** @type {(move: Move) => void} */
  const play = (move) => go({ game, position: move.position }, { trail: [...trail, position] });
  const undo = () => go({ game, position: trail.at(-1) }, { trail: trail.slice(0, -1) });
  /** @type {(move: Move, place: number) => HTMLElement} */
  const row = (move, place) => {
    const attributes = { ...turn(`move-${place}`, () => play(move)), class: `move ${kind(move.value)}` };
    const name = move.keeps_turn ? `${move.move} (again)` : move.move;
    return make("li", {}, make("button", attributes, make("b", {}, name), make("span", { class: "result" }, result(move))));
  };
  const best = probe ? moves.length > 0 && (() => play(moves[0])) : PENDING;
  const controls = make(
    "div",
    { class: "controls" },
    probe?.data ? make("p", { class: "verdict" }, `The value for the side to move: ${result(probe.data)}.`) : lack(probe, "Looking it up"),
    make("div", { class: "actions" }, button("best", "Play the best move", best), button("undo", "Undo", trail.length > 0 && undo)),
  );
  /** @type {Reply<{ line: string[] }> | undefined} */
  const bestLine = probe?.data?.plies ? need(`${game}/line`, { position }) : undefined;
  const line = bestLine?.data?.line.join(", ");
  const notes = [note(line && `A best line: ${line}.`), note(probe?.data?.warning)];
  return make("section", { class: "panel" }, controls, make("ol", { class: "moves" }, moves.map(row)), ...notes);
}

/** @type {View} */
export function finite(query, { name: game, title, example }) {
  const asked = query.position ?? example ?? "";
  /** @type {Reply<import("#answers").FiniteBoard> | undefined} */
  const board = need(`${game}/board`, { position: asked });
  if (!board) return undefined;

  /** @type {Reader} */
  const read = async ({ values }) => {
    const reply = await ask(`${game}/board`, values);
    return { ...reply, data: reply.data && { parameters: { game, position: reply.data.position } } };
  };
  const position = board.data?.position ?? asked;
  const entry = new Entry({ position }, read, board);
  const diagram = make("pre", { class: "diagram", tabindex: 0 }, board.data?.diagram.join("\n") || position);
  const stage = make("section", { class: "stage panel", inert: entry.isChanged }, diagram);
  const columns = board.data && make("div", { class: "columns" }, stage, entry.isChanged ? entry.notice() : panel(game, position));
  return { title: `${position} · ${title}`, content: [entry.form([entry.text("position", `${title} position`)]), columns] };
}
