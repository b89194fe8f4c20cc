// A board to play on or to set up, for every variant.

import { ask, button, choice, counted, field, form, go, make, problem } from "./common.js";

/** @import { Child, Games, Query, Reply } from "./common.js" */
/** @typedef {{ name: string, row: number, column: number, piece: string | null }} Square */
/** @typedef {{ fen: string | null, mover: string | null, size: number, squares: Square[] }} Board */
/** @typedef {{ value: "win" | "draw" | "loss", plies: number | null }} Outcome */
/** @typedef {Outcome & { move: string, fen: string }} Move */
/** @typedef {Outcome & { mover: string, metric: string, moves: Move[], warning: string | null }} Answer */

/** @type {Record<string, string>} */
const PIECES = { w: "White man", W: "White king", b: "Black man", B: "Black king" };
const SIGNS = { win: "▲", draw: "=", loss: "▼" };

/**
 * @param {Outcome} outcome
 * @param {string} metric
 * @returns {string}
 */
function distance({ plies }, metric) {
  return plies ? `${metric === "dtc" ? ", converting" : ""} in ${counted(plies, "ply", "plies")}` : "";
}

/**
 * @param {Move} move
 * @returns {string[]} The squares that it passes.
 */
function route(move) {
  return move.move.split(/[-x:]/);
}

/**
 * @param {Board} board
 * @param {(square: Square) => { action?: () => void, kind?: string, mark?: string }} use
 * @returns {HTMLElement}
 */
function drawBoard(board, use) {
  const squares = board.squares.map((square) => {
    const { action, kind = "", mark } = use(square);
    const piece = square.piece ?? "";
    const label = `${square.name}: ${PIECES[piece] ?? "empty"}${mark ? `, ${kind}` : ""}`;
    const element = make(
      "button",
      { id: `square-${square.name}`, class: `square ${kind}`, "aria-label": label, disabled: !action, click: action },
      make("span", { class: "number" }, square.name),
      piece && make("span", { class: `piece ${"wW".includes(piece) ? "white" : "black"}` }, "WB".includes(piece) && "♛"),
      mark && make("span", { class: "mark" }, mark),
    );
    element.style.gridArea = `${square.row + 1} / ${square.column + 1}`;
    return element;
  });
  return make("section", { class: `board size-${board.size}`, "aria-label": "The board" }, squares);
}

/**
 * Keeps a part of the page that draws itself again, with the focus where it was.
 * @param {(again: () => void) => HTMLElement} draw
 * @returns {HTMLElement}
 */
function live(draw) {
  /** @type {HTMLElement} */
  let element;
  const again = () => {
    const [focused, old] = [document.activeElement?.id ?? "", element];
    old.replaceWith((element = draw(again)));
    document.getElementById(focused)?.focus();
  };
  return (element = draw(again));
}

/**
 * A click picks a piece, and a second its goal. Of two captures with the same ends, the better is made.
 * @param {Board} board
 * @param {Move[]} moves
 * @param {(move: Move) => void} play
 * @returns {HTMLElement}
 */
function playingBoard(board, moves, play) {
  let picked = "";
  return live((again) =>
    drawBoard(board, ({ name }) => {
      const move = moves.find((move) => route(move)[0] === picked && route(move).at(-1) === name);
      if (move) return { action: () => play(move), kind: move.value, mark: SIGNS[move.value] + (move.plies ?? "") };
      if (!moves.some((move) => route(move)[0] === name)) return {};
      const pick = () => {
        picked = picked === name ? "" : name;
        again();
      };
      return { action: pick, kind: picked === name ? "picked" : "movable" };
    }),
  );
}

/**
 * @param {string} game
 * @param {Board} board
 * @returns {HTMLElement}
 */
function setUp(game, board) {
  let [brush, mover] = ["w", board.mover === "black" ? "B" : "W"];
  /** @type {(colour: string) => string} */
  const list = (colour) => {
    const ours = board.squares.filter((square) => square.piece?.toUpperCase() === colour);
    return colour + ours.map((square) => (square.piece === colour ? "K" : "") + square.name).join(",");
  };
  /** @type {(event: Event) => string} */
  const chosen = (event) => /** @type {HTMLSelectElement} */ (event.target).value;
  return live((again) => {
    /** @type {(squares: Square[], piece: string | null) => void} */
    const put = (squares, piece) => {
      for (const square of squares) square.piece = piece;
      again();
    };
    return make(
      "div",
      { class: "columns" },
      drawBoard(board, (square) => ({ action: () => put([square], square.piece === brush ? null : brush) })),
      make(
        "section",
        { class: "panel" },
        make("p", { class: "verdict" }, "Choose a piece, then its squares. A second click empties a square."),
        make(
          "div",
          { class: "actions" },
          choice("brush", "Piece", PIECES, brush, { change: (event) => (brush = chosen(event)) }),
          choice("mover", "To move", { W: "White", B: "Black" }, mover, { change: (event) => (mover = chosen(event)) }),
        ),
        make(
          "div",
          { class: "actions" },
          button("done", "Done", () => go({ game, fen: `${mover}:${list("W")}:${list("B")}` })),
          button("clear", "Clear the board", () => put(board.squares, null)),
        ),
      ),
    );
  });
}

/**
 * @param {Answer} answer
 * @param {(move: Move) => void} play
 * @returns {Child[]}
 */
function results(answer, play) {
  const row = (/** @type {Move} */ move, /** @type {number} */ place) => {
    const attributes = { id: `move-${place}`, class: `move next ${move.value}`, click: () => play(move) };
    const result = `${SIGNS[move.value]} ${move.value}${distance(move, answer.metric)}`;
    return make("li", {}, make("button", attributes, make("b", {}, move.move), make("span", {}, result)));
  };
  return [answer.moves.length > 0 && make("ol", { class: "moves" }, answer.moves.map(row)), answer.warning && make("p", { class: "note" }, answer.warning)];
}

/**
 * @param {Answer} answer
 * @returns {string}
 */
function verdict(answer) {
  const mover = answer.mover === "white" ? "White" : "Black";
  if (answer.moves.length === 0) return `${mover} has no move, and has ${answer.value === "win" ? "won" : "lost"}.`;
  return `${mover} to move ${{ win: "wins", draw: "draws", loss: "loses" }[answer.value]}${distance(answer, answer.metric)}.`;
}

/**
 * @param {Query} query
 * @param {Games} games
 * @returns {Promise<HTMLElement>}
 */
export async function draughts(query, games) {
  const { game, edit } = query;
  const fen = query.fen ?? games.get(game)?.example ?? "";
  const family = [...games.values()].filter((listed) => listed.family === "draughts");
  const variants = Object.fromEntries(family.map((listed) => [listed.name, listed.title]));
  /** @type {[Reply<Board>, Reply<Answer>, Reply<{ line: string[] | null, pdn: string, warning: string | null }>]} */
  const [drawn, probe, best] = await Promise.all([ask(`${game}/board`, { fen }), ask(game, { fen }), ask(`${game}/line`, { fen })]);
  /** @type {Board | undefined} */
  const board = drawn.data ?? (await ask(`${game}/board`)).data;
  const now = board?.fen ?? fen;
  const change = (/** @type {Event} */ event) => go({ game: /** @type {HTMLSelectElement} */ (event.target).value });
  const entry = make("div", { class: "entry" }, form("show", go, choice("game", "Game", variants, game, { change }), field("fen", "Position, in PDN FEN", now)));
  if (!board) return make("div", {}, entry, problem(drawn.error));
  if (edit) return make("div", {}, entry, setUp(game, board));

  /** @type {string[]} */
  const trail = history.state?.trail ?? [];
  /** @type {(move: Move) => void} */
  const play = (move) => go({ game, fen: move.fen }, [...trail, now]);
  const [answer, moves] = [probe.data, probe.data?.moves ?? []];
  const panel = make(
    "section",
    { class: "panel" },
    answer && make("p", { class: "verdict" }, verdict(answer)),
    problem(probe.error),
    make(
      "div",
      { class: "actions" },
      button("best", "Play the best move", moves.length > 0 && (() => play(moves[0]))),
      button("undo", "Undo", trail.length > 0 && (() => go({ game, fen: trail[trail.length - 1] }, trail.slice(0, -1)))),
      button("set-up", "Set up", () => go({ game, fen: now, edit: "1" })),
    ),
    answer && results({ ...answer, warning: best.data?.warning ?? answer.warning }, play),
    !!best.data?.line?.length && [make("h2", {}, "A best line, as PDN"), make("pre", { id: "pdn", tabindex: 0 }, best.data.pdn)],
  );
  return make("div", {}, entry, make("div", { class: "columns" }, playingBoard(board, moves, play), panel));
}
