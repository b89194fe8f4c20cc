// A game from a PDN file, with its mistakes.

import { make } from "../shell/elements.js";
import { Play } from "../shell/play.js";
import { need } from "../shell/requests.js";
import { Review } from "../shell/review.js";
import { lack, note } from "../shell/words.js";
import { withClock } from "./counting.js";
import { wordOf } from "./game.js";

/** @import { Game } from "../main.js" */
/** @import { Child } from "../shell/elements.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Recorded } from "./game.js" */
/** @typedef {Required<import("#answers").SolvedGame>} Solved */

/**
 * @param {Recorded} record
 * @param {Game[]} variants
 * @returns {string} The player who starts the game is named first.
 */
export function recordTitle({ number, tags, game }, variants) {
  /** @type {(names: string[]) => string[]} */
  const known = (names) => names.map((name) => tags[name]).filter((value) => value && value !== "?");
  const players = variants.find(({ name }) => name === game)?.starts === "black" ? ["Black", "White"] : ["White", "Black"];
  return [`Game ${number}`, ...known(["Event"]), known(players).join(" – ")].filter(Boolean).join(", ");
}

/**
 * @param {Recorded} record
 * @param {number} ply From 1.
 * @returns {string}
 */
function numberOf(record, ply) {
  return record.move_numbers[ply - 1].replace("...", "…");
}

/**
 * @param {Recorded} record
 * @param {Solved} solved
 * @returns {Child[]} Which moves were judged.
 */
function reach(record, { mistakes, settled_after: settledAfter, drawn_after: drawnAfter, drawn_by: drawnBy }) {
  /** @type {(ply: number) => string} */
  const numbered = (ply) => `${numberOf(record, ply)} ${record.moves[ply - 1].move}`;
  const end = record.stopped && record.moves.length > 0 ? `to ${numbered(record.moves.length)}` : "on";
  const judged =
    settledAfter === null || settledAfter === (drawnAfter ?? record.moves.length)
      ? "No move is judged, since no position before the last could be settled."
      : `${mistakes.length > 0 ? "Moves are judged" : "There is no mistake"} from ${numbered(settledAfter + 1)} ${end}.`;
  const drawn = drawnBy && `The game is drawn ${drawnAfter ? `after ${numbered(drawnAfter)}` : "from the start"} by the rule of ${drawnBy}.`;
  return [note(record.stopped ? `${judged} The review stops ${record.stopped}.` : judged), note(drawn)];
}

/**
 * @param {Recorded} record
 * @param {Play} play The reader's.
 * @param {Game[]} variants
 * @returns {{ review: Review, details: Child[] }}
 */
export function recordedGame(record, play, variants) {
  /** @type {Reply<Solved> | undefined} */
  const reply = need(`${record.game}/solve`, { analyse: "1" }, { body: record.pdn });
  const mistakes = (reply?.data?.mistakes ?? []).map(({ ply, move, before, after, rule, right }) => {
    const cost = rule ? `leaves a win that no longer fits the rule of ${rule}` : `turns a ${before} into a ${after}`;
    return { place: ply - 1, words: () => [`${numberOf(record, ply)} ${move} ${cost}. Right: ${right.join(", ")}`] };
  });
  const recorded = new Play({ ...play.start, game: record.game, fen: withClock(record) }, record.moves.map(wordOf));
  const review = new Review(recorded, play, reply && mistakes);

  const moves = record.moves.map(({ move }, place) => {
    const number = numberOf(record, place + 1);
    const isNumbered = place === 0 || record.moves[place - 1].set_up || number.endsWith(".");
    return review.step(place, [isNumbered && make("small", {}, `${number} `), move]);
  });
  const judgement = reply?.data ? [...reach(record, reply.data), review.list()] : [lack(reply, "Looking for mistakes")];
  return { review, details: [make("h2", {}, recordTitle(record, variants)), ...judgement, make("div", { id: "recorded", class: "score-sheet" }, moves)] };
}
