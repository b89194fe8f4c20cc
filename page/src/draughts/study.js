// The board of a game in progress, and beside it what is known of its position.

import { go, memory } from "../shell/address.js";
import { copyable } from "../shell/copy.js";
import { make } from "../shell/elements.js";
import { controls } from "../shell/play.js";
import { button, PENDING } from "../shell/turns.js";
import { lack, note } from "../shell/words.js";
import { find, moverOf } from "./answer.js";
import { withClock } from "./counting.js";
import { moveRow, playingBoard } from "./playing.js";
import { recordedGame } from "./recorded.js";

/** @import { Game } from "../main.js" */
/** @import { Move } from "./board.js" */
/** @import { Progress, Recorded } from "./game.js" */

const LONGER_SECONDS = "10";

/**
 * @param {Progress} progress
 * @param {string | undefined} seconds For a search of this one position.
 * @param {Recorded | undefined} record
 * @param {Game[]} variants
 * @returns {HTMLElement[]} The two columns.
 */
export function study({ play, board, written }, seconds, record, variants) {
  const { game = "", metric } = /** @type {import("../shell/address.js").Query} */ (play.start);
  const finding = find(game, board, { metric, seconds: seconds ?? "" }, memory().plan ?? []);
  const { reply, isSearched, isUnsettled, isGuess, verdict, moves, best, worthOf, line, plan, notes } = finding;
  /** @type {(move: Move) => void} */
  const makeMove = ({ move }) => play.make(move, { plan: plan?.[0] === move ? plan.slice(1) : undefined });
  const playing = { worthOf, play: makeMove };
  const recorded = record?.moves.length || record?.stopped ? recordedGame(record, play, variants) : undefined;
  /** @type {(more: Record<string, string | null>) => () => void} */
  const here = (more) => () => go({ ...play.parameters(), ...more }, memory());

  const actions = [
    button("best", isGuess ? "Play a promising move" : "Play the best move", reply ? best && (() => makeMove(best)) : PENDING),
    ...play.buttons(),
    button("set-up", "Set up", here({ edit: board.fen })),
    ...(recorded?.review.buttons("move", "game") ?? []),
    isUnsettled && !seconds && button("longer", "Search longer", here({ seconds: LONGER_SECONDS })),
  ];
  const headline = verdict ? make("p", { class: "verdict" }, verdict) : lack(reply, `${moverOf(board)} to move. ${isSearched ? "Searching" : "Looking it up"}`);
  const { drawn, choice } = playingBoard(board, playing, written.moves.at(-1));
  const rows = moves.map((move, place) => moveRow(`move-${place}`, board, move, playing));
  const bestLine = line && line.length > 1 && make("p", { id: "line", class: "note" }, `A line of right play: ${line.join(" ")}`);
  const panel = make(
    "section",
    { class: "panel" },
    choice || controls(headline, actions, recorded?.review.remark()),
    note(written.stopped && `The moves in the address stop ${written.stopped}.`),
    recorded && make("div", { id: "record-details", class: "answer" }, recorded.details),
    make("div", { id: "details", class: "answer" }, recorded && make("h2", {}, "Moves here"), make("ol", { class: "moves" }, rows), notes.map(note), bestLine),
    copyable("position", "FEN", withClock(board), 1),
    copyable("pdn", play.moves.length > 0 ? "PDN of the moves made" : "PDN", written.pdn, 7),
  );
  return [make("div", { class: "stage" }, drawn), panel];
}
