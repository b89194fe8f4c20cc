// Any finite game: its diagram as text, and its moves to click.

import { ask, button, field, form, go, make, problem } from "./common.js";

/** @import { Games, Query, Reply } from "./common.js" */
/** @typedef {number | "win" | "draw" | "loss"} Value */
/** @typedef {{ move: string, value: Value, position: string }} Move */
/** @typedef {{ value: Value, moves: Move[], warning: string | null }} Answer */

/**
 * @param {Value} value
 * @returns {string} The class that colours it.
 */
function kind(value) {
  if (typeof value === "string") return value;
  return ["loss", "draw", "win"][Math.sign(value) + 1];
}

/**
 * @param {Query} query
 * @param {Games} games
 * @returns {Promise<HTMLElement>}
 */
export async function finite({ game, position }, games) {
  const asked = { position: position ?? games.get(game)?.example ?? "" };
  /** @type {[Reply<{ position: string, diagram: string[] }>, Reply<Answer>]} */
  const [drawn, probe] = await Promise.all([ask(`${game}/board`, asked), ask(game, asked)]);
  const now = drawn.data?.position ?? asked.position;
  const show = (/** @type {Query} */ values) => go({ game, ...values });
  const entry = make("div", { class: "entry" }, form("show", show, field("position", `${games.get(game)?.title} position`, now)));
  if (!drawn.data) return make("div", {}, entry, problem(drawn.error));

  /** @type {string[]} */
  const trail = history.state?.trail ?? [];
  const answer = probe.data;
  const moves = answer?.moves ?? [];
  const play = (/** @type {Move} */ move) => go({ game, position: move.position }, [...trail, now]);
  const undo = () => go({ game, position: trail[trail.length - 1] }, trail.slice(0, -1));
  const row = (/** @type {Move} */ move, /** @type {number} */ place) => {
    const attributes = { id: `move-${place}`, class: `move next ${kind(move.value)}`, click: () => play(move) };
    return make("li", {}, make("button", attributes, make("b", {}, move.move), make("span", {}, move.value)));
  };
  const panel = make(
    "section",
    { class: "panel" },
    answer && make("p", { class: "verdict" }, `The value for the side to move: ${answer.value}.`),
    problem(probe.error),
    make(
      "div",
      { class: "actions" },
      button("best", "Play the best move", moves.length > 0 && (() => play(moves[0]))),
      button("undo", "Undo", trail.length > 0 && undo),
    ),
    moves.length > 0 && make("ol", { class: "moves" }, moves.map(row)),
    answer?.warning && make("p", { class: "note" }, answer.warning),
  );
  const diagram = make("pre", { class: "diagram", tabindex: 0 }, drawn.data.diagram.join("\n") || now);
  return make("div", {}, entry, make("div", { class: "columns" }, make("section", { class: "panel" }, diagram), panel));
}
