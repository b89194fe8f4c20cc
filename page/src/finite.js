// Any finite game: its diagram as text, and its moves to click.

import { make } from "./shell/elements.js";
import { Entry } from "./shell/entry.js";
import { controls, Play } from "./shell/play.js";
import { need } from "./shell/requests.js";
import { ask } from "./shell/transport.js";
import { button, PENDING, turn } from "./shell/turns.js";
import { counted, lack, note } from "./shell/words.js";

/** @import { View } from "./main.js" */
/** @import { Child } from "./shell/elements.js" */
/** @import { Reader } from "./shell/entry.js" */
/** @import { Reply } from "./shell/requests.js" */
/** @typedef {import("#answers").Value} Value */
/** @typedef {import("#answers").FinitePly} Ply */
/** @typedef {import("#answers").FiniteGame} Board */
/** @typedef {import("#answers").FiniteAnswer} Answer */
/** @typedef {Pick<Answer, "value" | "plies">} Outcome */

const VERBS = { win: "wins", draw: "draws", loss: "loses" };

/**
 * @param {Value} value
 * @returns {string} The class that colours it.
 */
function kind(value) {
  if (typeof value === "string") return value;
  return ["loss", "draw", "win"][Math.sign(value) + 1];
}

/**
 * @param {Outcome} outcome
 * @returns {string}
 */
function distance({ plies }) {
  return plies ? ` in ${counted(plies, "ply", "plies")}` : "";
}

/**
 * @param {Pick<Ply, "move">} ply
 * @returns {string} As the address has it.
 */
function wordOf({ move }) {
  return move.replaceAll(" ", "_");
}

/**
 * @param {Board} board
 * @param {Outcome} outcome
 * @returns {string}
 */
function verdictOf({ sides, mover, unit }, outcome) {
  const { value } = outcome;
  if (typeof value === "string") return `${sides[mover]} to move ${VERBS[value]}${distance(outcome)}.`;
  const leader = sides[value > 0 ? mover : 1 - mover];
  const end = value === 0 ? "it ends level" : `${leader} ends ${counted(Math.abs(value), unit)} ahead`;
  return `${sides[mover]} to move. From here ${end}${distance(outcome)}.`;
}

/**
 * @param {Board} board
 * @param {Value} result
 * @returns {string}
 */
function endingOf({ sides, mover, unit }, result) {
  const winner = sides[kind(result) === "win" ? mover : 1 - mover];
  if (typeof result === "string") return `The game is over, and ${result === "draw" ? "drawn" : `${winner} has won`}.`;
  return `The game is over, as ${sides[mover]} has no move.${result === 0 ? "" : ` ${winner} gains ${counted(Math.abs(result), unit)} by that.`}`;
}

/**
 * @param {Board} board
 * @returns {Child[]} The last move, and what each side has gained.
 */
function soFar({ play, sides, mover, unit, result }) {
  const last = play.at(-1);
  if (!last) return [];
  const gains = [...play, { side: mover, reward: typeof result === "number" ? result : 0 }];
  /** @type {(side: number) => number} What one side loses, the other gains. */
  const total = (side) => gains.reduce((sum, ply) => sum + Math.max(ply.side === side ? ply.reward : -ply.reward, 0), 0);
  const reward = last.reward === 0 ? "" : `, and ${last.reward > 0 ? "took" : "lost"} ${counted(Math.abs(last.reward), unit)}`;
  const totals = total(0) + total(1) > 0 ? ` In all, ${sides[0]} has taken ${total(0)}, and ${sides[1]} ${total(1)}.` : "";
  return [make("p", { id: "last" }, `${sides[last.side]} played ${last.move}${reward}.${totals}`)];
}

/**
 * @param {string} game
 * @param {Board} board
 * @returns {HTMLElement}
 */
function panel(game, board) {
  const { position, result, sides, mover, unit } = board;
  const play = new Play({ game, position: board.start }, board.play.map(wordOf));
  /** @type {Reply<Answer> | undefined} */
  const probe = result === null ? need(game, { position }) : { status: 200 };
  const scored = probe?.data?.moves;
  /** @type {(move: import("#answers").FiniteMove | Ply, place: number) => HTMLElement} */
  const row = (move, place) => {
    const worth = "value" in move && `${Number(move.value) > 0 ? "+" : ""}${move.value}${distance(move)}`;
    const attributes = { ...turn(`move-${place}`, () => play.make(wordOf(move))), class: `move ${"value" in move ? kind(move.value) : ""}` };
    const effects = [move.reward > 0 && `takes ${move.reward}`, move.keeps_turn && "moves again"].filter(Boolean).join(", ");
    const name = make("span", {}, make("b", {}, move.move), effects && ` ${effects}`);
    return make("li", {}, make("button", attributes, name, worth && make("span", { class: "result" }, worth)));
  };
  const verdict = result === null ? probe?.data && verdictOf(board, probe.data) : endingOf(board, result);
  const headline = make("p", { class: "verdict" }, verdict ?? `${sides[mover]} to move.`);
  const best = button("best", "Play the best move", probe ? scored && (() => play.make(wordOf(scored[0]))) : PENDING);

  /** @type {Reply<{ line: string[] }> | undefined} */
  const bestLine = probe?.data?.plies ? need(`${game}/line`, { position }) : undefined;
  const line = bestLine?.data?.line.join(", ");
  const key = typeof probe?.data?.value === "number" && `Each move shows the ${unit}s that ${sides[mover]} gains from here with best play, less those of the other side.`;
  return make(
    "section",
    { class: "panel" },
    controls(probe ? headline : lack(probe, `${sides[mover]} to move. Looking it up`), [best, ...play.buttons()]),
    probe && lack(probe, ""),
    make("ol", { class: "moves" }, (scored ?? (probe ? board.legal : [])).map(row)),
    [key, line && `A best line: ${line}.`, probe?.data?.warning].map(note),
  );
}

/** @type {View} */
export function finite(query, { name: game, title, example }) {
  const asked = query.position ?? example ?? "";
  /** @type {Reply<Board> | undefined} */
  const reply = need(`${game}/board`, { position: asked, played: query.played });
  if (!reply) return undefined;

  const board = reply.data;
  const position = board?.position ?? asked;
  /** @type {Reader} */
  const read = async ({ values }) => {
    const { data, ...fault } = await ask(`${game}/board`, values);
    return { ...fault, data: data && { parameters: data.position === board?.position ? query : { game, position: data.position } } };
  };
  const entry = new Entry({ position }, read, reply);
  const diagram = make("pre", { class: "diagram", tabindex: 0 }, board?.diagram.join("\n") || position);
  const stage = board && make("section", { class: "stage panel", inert: entry.isChanged }, diagram, soFar(board));
  const columns = board && make("div", { class: "columns" }, stage, entry.isChanged ? entry.notice() : panel(game, board));
  return { title: `${position} · ${title}`, content: [entry.form([entry.text("position", `${title} position`)]), columns] };
}
