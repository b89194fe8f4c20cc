// Messages, and numbers in words.

import { make } from "./elements.js";
import { retry } from "./requests.js";

/** @import { Child } from "./elements.js" */
/** @import { Reply } from "./requests.js" */

/** @type {[RegExp, string][]} What a message says of a command's options, and what the page has in their place. */
const CONTROLS = [
  [/with --hidden/, "in “Hidden cards”"],
  [/add --strain .*/, "choose one under “Trumps”"],
  [/add --leader .*/, "choose one under “Leader”"],
  [/, or use --batch for a position on each line/, ""],
  [/choose (that game|it)$/, "$& under “Game”"],
];

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 * @returns {string}
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * A message, as the page shows it. What stands between backticks is code.
 * @param {string} message
 * @returns {Child[]}
 */
export function sentence(message) {
  // Only a plain word takes a capital: a path keeps its own case.
  const capitalised = message.replace(/^[a-z](?=[a-z']*[,:]? )/, (letter) => letter.toUpperCase());
  return capitalised.split(/`([^`]*)`/).map((part, place) => {
    return place % 2 === 1 ? make("code", {}, part) : CONTROLS.reduce((words, [option, control]) => words.replace(option, control), part);
  });
}

/**
 * @param {string | false | null | undefined} message
 * @returns {Child}
 */
export function note(message) {
  return message && make("p", { class: "note" }, sentence(message));
}

/**
 * @param {Reply<unknown> | undefined} reply
 * @param {() => void} again It is offered unless the fault is in what was asked.
 * @returns {Child}
 */
export function problem(reply, again = retry) {
  if (!reply?.error) return undefined;
  const mayPass = reply.status === 0 || reply.status >= 500;
  const offer = mayPass && make("button", { class: "retry", type: "button", click: again }, "Retry");
  return make("div", { class: "problem", role: "alert" }, make("p", {}, sentence(reply.error)), offer);
}

/**
 * @param {string} words
 * @returns {HTMLElement}
 */
export function waiting(words) {
  return make("p", { class: "waiting" }, words, "…");
}

/**
 * What stands in the place of an answer that is not there.
 * @param {Reply<unknown> | undefined} reply
 * @param {string} words For the wait.
 * @returns {Child}
 */
export function lack(reply, words) {
  return reply ? problem(reply) : waiting(words);
}
