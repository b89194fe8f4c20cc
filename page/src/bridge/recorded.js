// The play that a file or a link records, with its mistakes.

import { classes, make } from "../shell/elements.js";
import { need } from "../shell/requests.js";
import { button, PENDING, turn } from "../shell/turns.js";
import { counted, lack, note } from "../shell/words.js";
import { face, SEATS, spoken, tricksOf } from "./cards.js";
import { trickTable } from "./tricks.js";

/** @import { Query } from "../shell/address.js" */
/** @import { Child } from "../shell/elements.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board } from "./cards.js" */
/** @import { Recorded } from "./form.js" */
/** @typedef {import("#answers").Misplay} Mistake */

/**
 * @param {Recorded} record
 * @returns {string}
 */
export function recordTitle({ number, board, contract, declarer }) {
  return `Board ${board ?? number}${contract && declarer ? `: ${contract} by ${SEATS[declarer]}` : ""}`;
}

/**
 * @param {Recorded} record
 * @param {Board} board Where the reader is.
 * @param {Query} start
 * @param {(cards: string[]) => void} show
 * @returns {{ steps: Child[], details: Child[] }}
 */
export function recordedPlay(record, board, start, show) {
  const whole = { deal: start.deal, strain: start.strain, leader: start.leader, played: record.play.join(" ") };
  /** @type {Reply<Board> | undefined} */
  const end = need("bridge/board", whole);
  /** @type {Reply<import("#answers").Review> | undefined} */
  const review = need("bridge/solve", { ...whole, analyse: "1" });
  const mistakes = review?.data?.mistakes ?? [];
  /** @type {(count: number) => () => void} */
  const after = (count) => () => show(record.play.slice(0, count));

  const strayedAt = board.play.findIndex((card, place) => card !== record.play[place]);
  const followed = strayedAt < 0 ? board.play.length : strayedAt;
  const coming = mistakes.find((mistake) => mistake.number - 1 > followed);
  const steps = [
    strayedAt < 0 ? button("next", "Next card", followed < record.play.length && after(followed + 1)) : button("next", "Back to the play", after(followed)),
    button("next-mistake", "Next mistake", review ? coming && after(coming.number - 1) : PENDING),
  ];

  /** @type {(card: string, place: number) => HTMLElement} */
  const draw = (card, place) => {
    const mistake = mistakes.find(({ number }) => number === place + 1);
    const attributes = {
      ...turn(`step-${place}`, after(place + 1)),
      class: classes("step", mistake && "mistake", place >= followed && "future"),
      "aria-current": place === followed - 1 && "step",
      "aria-label": `${spoken(card)}${mistake ? ", a mistake" : ""}`,
      tabindex: -1,
    };
    return make("button", attributes, face(card), mistake && "?");
  };
  /** @type {(mistake: Mistake) => HTMLElement} */
  const explained = ({ number, player, card, cost, right }) => {
    const words = [`Trick ${Math.ceil(number / 4)}: ${SEATS[player]}'s `, face(card), ` cost ${counted(cost, "trick")}. Right: `];
    const attributes = { ...turn(`mistake-${number}`, after(number - 1)), class: classes("remark", strayedAt < 0 && number - 1 === followed && "due") };
    return make("li", {}, make("button", attributes, words, right.flatMap((other, place) => [place > 0 && ", ", face(other)])));
  };
  const { stop } = record;
  const faultless = note(stop ? "No card before that cost a trick." : "No card of it cost a trick.");
  const judgement = mistakes.length > 0 ? make("ul", { id: "mistakes" }, mistakes.map(explained)) : faultless;
  const details = [
    make("h2", {}, `The play of ${recordTitle(record).replace("Board", "board")}`),
    stop && make("p", { id: "stop" }, `The review stops at card ${stop.number}, in trick ${Math.ceil(stop.number / 4)}: ${stop.cause}.`),
    review?.data ? judgement : lack(review, "Looking for mistakes"),
    end?.data && trickTable("recorded", tricksOf(end.data), { draw }),
  ];
  return { steps, details };
}
