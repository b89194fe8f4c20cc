// The links to the views. Each leads back to where the reader last was in its view, so a look elsewhere loses nothing.

import { address, currentQuery, go, memory, revisit } from "./address.js";
import { make } from "./elements.js";
import { keep, recall } from "./storage.js";

/** @import { Game } from "../main.js" */
/** @import { Query } from "./address.js" */

/**
 * @param {Game} game
 * @returns {string} The variants of draughts share a link.
 */
function labelOf(game) {
  return game.family === "draughts" ? "Draughts" : game.title;
}

/**
 * @param {Event} event
 * @returns {boolean} Whether it asks for a link in this tab.
 */
function isPlainClick(event) {
  const { altKey, ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent} */ (event);
  return !(altKey || ctrlKey || metaKey || shiftKey);
}

/**
 * Listens for clicks, and follows a link within the page without loading it again.
 * @param {Event} event
 * @returns {void}
 */
export function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest('a[href^="?"]');
  if (!(link instanceof HTMLAnchorElement) || !isPlainClick(event)) return;
  event.preventDefault();
  const last = link.dataset.view && recall(`last ${link.dataset.view}`);
  if (last) revisit(last);
  else go(Object.fromEntries(new URLSearchParams(link.search)));
  scrollTo(0, 0);
}

/**
 * @param {Game[]} games
 * @param {Game | undefined} current
 * @param {boolean} isTables
 * @returns {HTMLElement[]}
 */
export function links(games, current, isTables) {
  if (current) keep(`last ${labelOf(current)}`, { parameters: currentQuery(), memory: memory() });
  /** @type {(view: string, first: Query, isCurrent: boolean | undefined) => HTMLElement} */
  const link = (view, first, isCurrent) => {
    const href = address(recall(`last ${view}`)?.parameters ?? first);
    return make("a", { href, "data-view": view, "aria-current": isCurrent && "page" }, view);
  };
  const firsts = games.filter((game) => games.find((other) => labelOf(other) === labelOf(game)) === game);
  const toGames = firsts.map((game) => link(labelOf(game), { game: game.name }, current && labelOf(current) === labelOf(game)));
  return [...toGames, link("Tables", { view: "tables" }, isTables)];
}
