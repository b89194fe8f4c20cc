// One suit by itself: the best line for each number of tricks.

import { make } from "../shell/elements.js";
import { Entry } from "../shell/entry.js";
import { need } from "../shell/requests.js";
import { ask } from "../shell/transport.js";
import { counted, note } from "../shell/words.js";
import { telling } from "./charts.js";

/** @import { Drawn } from "../main.js" */
/** @import { Query } from "../shell/address.js" */
/** @import { Reader } from "../shell/entry.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @typedef {import("#answers").SuitAnswer} Lines */

/** @type {Reader} */
async function read({ values }) {
  const { data, ...fault } = await ask("bridge/suit", values);
  return data ? { ...fault, data: { parameters: { game: "bridge", view: "suit", north: data.north || "-", south: data.south || "-" } } } : fault;
}

/**
 * @param {Lines} answer
 * @returns {HTMLElement}
 */
function lines({ plan, lines }) {
  const counts = telling([plan]);
  const most = counts[counts.length - 1];
  /** @type {(tricks: number) => string} */
  const chance = (tricks) => `${(100 * plan[tricks - 1]).toFixed(2)}%`;
  const rows = counts.map((tricks) => make("tr", {}, make("th", { scope: "row" }, `${tricks}+`), make("td", {}, chance(tricks)), make("td", {}, lines[tricks - 1])));
  const heading = make("tr", {}, ["Tricks", "Chance", "Line"].map((words) => make("th", { scope: "col" }, words)));
  return make(
    "section",
    { class: "panel" },
    make("p", { class: "verdict" }, `The best line takes ${counted(most, "trick")} ${chance(most)} of the time.`),
    make("div", { id: "lines", class: "chart scores" }, make("table", {}, make("thead", {}, heading), make("tbody", {}, rows))),
    note("Entries are free, the x's are the lowest cards, and the defenders see everything."),
  );
}

/**
 * @param {Query} query
 * @returns {Drawn | undefined}
 */
export function suit({ north = "AJTxx", south = "Kxxx" }) {
  /** @type {Reply<Lines> | undefined} */
  const reply = need("bridge/suit", { north, south });
  if (!reply) return undefined;
  const entry = new Entry({ north, south }, read, reply);
  const form = entry.form([entry.field("north", "North's cards in the suit", "AJTxx"), entry.field("south", "South's", "Kxxx")]);
  return { title: `${north} opposite ${south} · Bridge`, content: [form, entry.isChanged ? entry.notice() : reply.data && lines(reply.data)] };
}
