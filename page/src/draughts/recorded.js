// A game from a PDN file, with its mistakes.

import { classes, make } from "../shell/elements.js";
import { need } from "../shell/requests.js";
import { button, PENDING, turn } from "../shell/turns.js";
import { lack, note } from "../shell/words.js";

/** @import { Child } from "../shell/elements.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Move } from "./board.js" */
/** @typedef {import("#answers").RecordedGame} Recorded */
/** @typedef {import("#answers").Mistake} Mistake */

/**
 * @param {Recorded} record
 * @returns {string}
 */
export function recordTitle({ number, tags }) {
  /** @type {(names: string[]) => string[]} */
  const known = (names) => names.map((name) => tags[name]).filter((value) => value && value !== "?");
  return [`Game ${number}`, ...known(["Event"]), known(["White", "Black"]).join(" – ")].filter(Boolean).join(", ");
}

/**
 * @param {Recorded} record
 * @param {Move[]} trail The moves that the reader has made from its start.
 * @param {(moves: Move[]) => void} show
 * @returns {{ steps: Child[], details: Child[] }}
 */
export function recordedGame(record, trail, show) {
  /** @type {Reply<Required<import("#answers").SolvedGame>> | undefined} */
  const review = need(`${record.game}/solve`, { analyse: "1" }, { body: record.pdn });
  const { mistakes = [], settled_after: settledAfter = null, drawn_after: drawnAfter = null, drawn_by: drawnBy } = review?.data ?? {};
  /** @type {(plies: number) => () => void} */
  const after = (plies) => () => show(record.moves.slice(0, plies));

  const strayedAt = trail.findIndex((move, place) => move.fen !== record.moves[place]?.fen);
  const followed = strayedAt < 0 ? trail.length : strayedAt;
  const coming = mistakes.find((mistake) => mistake.ply - 1 > followed);
  const steps = [
    strayedAt < 0 ? button("next", "Next move", followed < record.moves.length && after(followed + 1)) : button("next", "Back to the game", after(followed)),
    button("next-mistake", "Next mistake", review ? coming && after(coming.ply - 1) : PENDING),
  ];

  /** @type {(ply: number) => string} */
  const numberOf = (ply) => record.move_numbers[ply - 1].replace("...", "…");
  /** @type {(ply: number) => string} */
  const numbered = (ply) => `${numberOf(ply)} ${record.moves[ply - 1].move}`;
  const moves = record.moves.map(({ move }, place) => {
    const ply = place + 1;
    const isMistake = mistakes.some((mistake) => mistake.ply === ply);
    const kind = classes("step", isMistake && "mistake", ply > followed && "future");
    const number = (ply === 1 || record.moves[place - 1].set_up || numberOf(ply).endsWith(".")) && make("small", {}, `${numberOf(ply)} `);
    const attributes = { ...turn(`step-${place}`, after(ply)), class: kind, "aria-current": ply === followed && "step", tabindex: -1 };
    return make("button", attributes, number, move, isMistake && "?");
  });
  /** @type {(mistake: Mistake) => HTMLElement} */
  const explained = ({ ply, move, before, after: result, rule, right }) => {
    const cost = rule ? `leaves a win that no longer fits the rule of ${rule}` : `turns a ${before} into a ${result}`;
    const attributes = { ...turn(`mistake-${ply}`, after(ply - 1)), class: classes("remark", strayedAt < 0 && ply - 1 === followed && "due") };
    return make("li", {}, make("button", attributes, `${numberOf(ply)} ${move} ${cost}. Right: ${right.join(", ")}`));
  };
  const end = record.stopped && record.moves.length > 0 ? `to ${numbered(record.moves.length)}` : "on";
  const reach =
    settledAfter === null || settledAfter === (drawnAfter ?? record.moves.length)
      ? "No move is judged, since no position before the last could be settled."
      : `${mistakes.length > 0 ? "Moves are judged" : "There is no mistake"} from ${numbered(settledAfter + 1)} ${end}.`;
  const verdict = record.stopped ? `${reach} The review stops ${record.stopped}.` : reach;
  const drawn = drawnBy ? `The game is drawn ${drawnAfter ? `after ${numbered(drawnAfter)}` : "from the start"} by the rule of ${drawnBy}.` : undefined;
  const judgement = review?.data ? [note(verdict), note(drawn), make("ul", { id: "mistakes" }, mistakes.map(explained))] : [lack(review, "Looking for mistakes")];
  return { steps, details: [make("h2", {}, recordTitle(record)), ...judgement, make("div", { id: "recorded", class: "score-sheet" }, moves)] };
}
