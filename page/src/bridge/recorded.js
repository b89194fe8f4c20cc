// The play that a file or a link records, with its mistakes.

import { make } from "../shell/elements.js";
import { Play } from "../shell/play.js";
import { need } from "../shell/requests.js";
import { Review } from "../shell/review.js";
import { counted, lack, note } from "../shell/words.js";
import { face, SEATS, spoken, tricksOf } from "./cards.js";
import { conditionsOf } from "./reading.js";
import { trickTable } from "./tricks.js";

/** @import { Child } from "../shell/elements.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board } from "./cards.js" */
/** @import { Recorded } from "./reading.js" */

/**
 * @param {Recorded} record
 * @returns {string}
 */
export function recordTitle({ number, board, contract, declarer }) {
  return `Board ${board ?? number}${contract && declarer ? `: ${contract} by ${SEATS[declarer]}` : ""}`;
}

/**
 * @param {Recorded} record
 * @param {Play} play The reader's.
 * @returns {{ review: Review, details: Child[] }} There are no details while another contract or deal is shown.
 */
export function recordedPlay(record, play) {
  const { deal, strain, leader } = conditionsOf(record);
  const whole = { deal, strain, leader, played: record.play.join(" ") };
  /** @type {Reply<Board> | undefined} */
  const end = need("bridge/board", whole);
  /** @type {Reply<import("#answers").Review> | undefined} */
  const reply = need("bridge/solve", { ...whole, analyse: "1" });
  const mistakes = (reply?.data?.mistakes ?? []).map(({ number, player, card, cost, right }) => {
    const words = () => [
      `Trick ${Math.ceil(number / 4)}: ${SEATS[player]}'s `,
      face(card),
      ` cost ${counted(cost, "trick")}. Right: `,
      ...right.flatMap((other, place) => [place > 0 && ", ", face(other)]),
    ];
    return { place: number - 1, words };
  });
  const { dealer, vulnerable } = play.start;
  const start = { game: "bridge", deal: end?.data?.start ?? deal, strain, leader, dealer, vulnerable };
  const review = new Review(new Play(start, record.play), play, reply && mistakes);
  if (!review.hasSameStart) return { review, details: [] };

  const { stop } = record;
  const judgement = mistakes.length > 0 ? review.list() : note(stop ? "No card before that cost a trick." : "No card of it cost a trick.");
  const details = [
    make("h2", {}, `The play of ${recordTitle(record).replace("Board", "board")}`),
    stop && make("p", { id: "stop" }, `The review stops at card ${stop.number}, in trick ${Math.ceil(stop.number / 4)}: ${stop.cause}.`),
    reply?.data ? judgement : lack(reply, "Looking for mistakes"),
    end?.data && trickTable("recorded", tricksOf(end.data), { draw: (card, place) => review.step(place, [face(card)], spoken(card)) }),
  ];
  return { review, details };
}
