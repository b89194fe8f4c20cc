// The answer for a position with hidden hands: what one plan achieves, and the ceiling for one who sees everything.

import { memory } from "../shell/address.js";
import { make } from "../shell/elements.js";
import { need } from "../shell/requests.js";
import { counted, lack, note } from "../shell/words.js";
import { face, handsOf, HIDDEN_HAND, rankOf, seatAfter, SEATS, sideOf, sign, suitsOf } from "./cards.js";
import { chart, column, percent, telling } from "./charts.js";
import { dealsControl, moreSamples, saveDeals } from "./samples.js";
import { scoring } from "./scoring.js";

/** @import { Query } from "../shell/address.js" */
/** @import { Child } from "../shell/elements.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board } from "./cards.js" */
/** @import { Finding } from "./view.js" */
/** @typedef {import("#answers").CardChances | import("#answers").OddsAnswer} Chances */
/** @typedef {import("#answers").OddsAnswer} Odds */

const NO_PLAN = "No single plan could be measured in the time, so there is only the ceiling. A later point of the play takes less.";

/**
 * @param {Chances} chances
 * @returns {string}
 */
function average({ mean, mean_error: error }) {
  return error > 0 ? `${mean.toFixed(2)} ± ${error.toFixed(2)}` : mean.toFixed(2);
}

/**
 * @param {Odds} odds
 * @returns {HTMLElement}
 */
function cardCharts(odds) {
  const counts = telling([odds, ...odds.moves].map((chances) => chances.at_least));
  /** @type {(name: Child, chances: Chances) => HTMLElement} */
  const row = (name, chances) => {
    const columns = counts.map((tricks) => column(chances.at_least[tricks - 1], chances.intervals[tricks - 1]));
    return make("tr", {}, make("th", { scope: "row" }, name, make("small", {}, average(chances))), columns);
  };
  return chart("odds", "Tricks", counts, [row("Best play", odds), ...odds.moves.map((card) => row(face(card.move), card))]);
}

/**
 * @param {Odds} odds
 * @returns {Child[]}
 */
function planCharts(odds) {
  const { plan = [], plan_intervals = [], plan_tricks = 1, plan_samples, blind_side = "NS", claim, moves } = odds;
  const shown = telling([plan, ...moves.map((card) => card.plan ?? [])]);
  const counts = [...new Set([...shown, plan_tricks])].sort((one, other) => one - other);
  /** @type {(name: Child, chances: Chances) => HTMLElement} */
  const row = (name, { plan = [], plan_intervals = [] }) => {
    return make("tr", {}, make("th", { scope: "row" }, name), counts.map((tricks) => column(plan[tricks - 1], plan_intervals[tricks - 1])));
  };
  const safety = claim ? `A claim of ${counted(claim, "trick")} is safe against every layout.` : "No claim is shown to be safe.";
  const basis = plan_samples ? `They were measured on ${counted(plan_samples, "layout")} that they had not seen.` : safety;
  return [
    make("h2", {}, `The best single plans of ${sideOf(blind_side[0])}`),
    chart("plans", "Tricks", counts, [row("Best plan", odds), ...moves.map((card) => row(face(card.move), card))]),
    note(`Each number of tricks has a plan of its own. ${basis}`),
    note(!plan_samples && plan_intervals.some(([low, high]) => low < high) && "Time ran out: a better plan may reach as far as a whisker does."),
  ];
}

/**
 * @param {string} hidden
 * @returns {HTMLElement}
 */
function unseen(hidden) {
  const suits = suitsOf(hidden).filter((cards) => cards.length > 0);
  return make("p", { id: "unseen" }, "Hidden:", suits.map((cards) => make("span", { class: "face" }, sign(cards[0][0]), cards.map(rankOf).join(" "))));
}

/**
 * @param {Odds} odds
 * @returns {Finding} The headline and the cards' marks.
 */
function byPlan({ plan = [], plan_tricks = 1, blind_side = "NS", moves, tricks_left }) {
  /** @type {(card: Chances) => number} */
  const chance = (card) => card.plan?.[plan_tricks - 1] ?? 0;
  /** @type {(card: Chances) => boolean} */
  const isBest = (card) => String(card.plan) === String(moves[0].plan);
  const goal = `at least ${plan_tricks} of the last ${counted(tricks_left, "trick")}`;
  const scores = new Map(moves.map((card) => [card.move, { text: percent(chance(card)), words: `${percent(chance(card))} for ${goal}`, isBest: isBest(card) }]));
  const verdict = `With one plan, ${sideOf(blind_side[0])} take ${goal} ${percent(plan[plan_tricks - 1])} of the time.`;
  return { verdict, scores, best: moves[0]?.move, key: `Each legal card shows the chance of ${goal}, by one plan that starts with it.` };
}

/**
 * @param {Odds} odds
 * @returns {Finding} Likewise, where there is no plan.
 */
function byDoubleDummy(odds) {
  const { moves, contracts = [], mover, tricks_left } = odds;
  /** @type {(card: import("#answers").CardChances) => boolean} */
  const isBest = (card) => (card.score ?? card.mean) === (moves[0].score ?? moves[0].mean);
  const scores = new Map(moves.map((card) => [card.move, { text: card.mean.toFixed(1), words: `${card.mean.toFixed(2)} tricks on average`, isBest: isBest(card) }]));
  const fates = contracts.map(({ contract, makes }) => `${contract} makes ${percent(makes)} of the time`).join(", and ");
  const verdict = `Double dummy, ${fates || `${sideOf(mover)} take ${average(odds)} of the last ${counted(tricks_left, "trick")}, on average`}.`;
  return { verdict, scores, best: moves[0]?.move };
}

/**
 * @param {Board} board
 * @param {Query} asked
 * @param {Query} effort The parameters `samples` and `seed`.
 * @returns {Finding}
 */
export function odds(board, asked, effort) {
  const hiddenSeats = Object.entries(handsOf(board.deal)).filter(([, hand]) => hand === HIDDEN_HAND).map(([seat]) => seat);
  const cards = [unseen(board.hidden ?? ""), asked.given && make("p", { id: "known" }, `Known of them: ${asked.given}`)];
  const body = memory().deals;
  // The ceiling comes at once, and is shown while the plan is sought.
  const quick = { ...asked, ...effort, "double-dummy": "1" };
  /** @type {Reply<Odds> | undefined} */
  const ceiling = need("bridge/odds", quick, { body });
  if (!ceiling?.data) return { reply: ceiling, details: [...cards, body !== undefined && dealsControl()] };

  const { moves, layouts, samples, note: caution, contracts = [] } = ceiling.data;
  const mayHavePlan = body === undefined && contracts.length <= 1 && hiddenSeats.length === 2 && seatAfter(hiddenSeats[0], 2) === hiddenSeats[1];
  /** @type {Reply<Odds> | undefined} More samples would only leave the plans less time, and they have their own. */
  const reply = mayHavePlan ? need("bridge/odds", { ...asked, seed: effort.seed }) : ceiling;
  const planned = reply?.data?.plan ? reply.data : undefined;
  const basis = samples === null ? `Exact, over ${counted(layouts, "layout")}.` : `Sampled: ${samples} of ${counted(layouts, "layout")}, with 95% error bars.`;
  const unscored = moves.length === 0 && hiddenSeats.includes(board.mover) ? ` ${SEATS[board.mover]}'s hand is hidden, so its cards are not scored.` : "";
  const isDrawn = samples !== null && body === undefined;
  const offers = [...(isDrawn ? [...moreSamples(quick, samples), saveDeals(quick)] : []), dealsControl()];
  const heading = mayHavePlan ? "The ceiling, for a player who sees all four hands" : "The chance of so many tricks, double dummy";
  const details = [
    ...cards,
    ...(planned ? planCharts(planned) : [lack(reply, "Seeking the best single plan"), note(reply?.data && mayHavePlan && NO_PLAN)]),
    ...scoring({ ...ceiling.data, plan: planned?.plan }),
    ...(contracts.length > 1 ? [] : [make("h2", {}, heading), cardCharts(ceiling.data)]),
    make("div", { id: "basis" }, note(basis + unscored), note(!planned && caution)),
    make("div", { class: "offers actions" }, offers),
  ];
  return { reply, details, ...(planned ? byPlan(planned) : reply && byDoubleDummy(ceiling.data)) };
}
