// Draws the view that the address names.

import { bridge } from "./bridge.js";
import { address, ask, make } from "./common.js";
import { draughts } from "./draughts.js";
import { finite } from "./finite.js";
import { tables } from "./tables.js";

/** @import { Games, Listed, Query } from "./common.js" */

/** @type {Record<string, (query: Query, games: Games) => Promise<HTMLElement>>} A view for each family of games. */
const VIEWS = { bridge, draughts, finite };
const REFRESH_MILLISECONDS = 3000;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let latest = 0;

/** @type {Games} The page knows no game until the server lists them. */
const games = new Map();

/**
 * The variants of draughts share a link, and every other game has its own.
 * @param {Listed} game
 * @returns {string}
 */
function linkId(game) {
  return `to-${game.family === "draughts" ? game.family : game.name}`;
}

/** @returns {Promise<void>} */
async function learnGames() {
  /** @type {Listed[]} */
  const listed = (await ask("games")).data?.games ?? [];
  for (const game of listed) {
    games.set(game.name, game);
    if (document.getElementById(linkId(game))) continue;
    const link = make("a", { id: linkId(game), href: address({ game: game.name }) }, game.family === "draughts" ? "Draughts" : game.title);
    document.getElementById("to-tables")?.before(link);
  }
}

/** @returns {Promise<void>} */
async function draw() {
  const turn = ++latest;
  const query = Object.fromEntries(new URLSearchParams(location.search));
  main.ariaBusy = "true";
  if (games.size === 0) await learnGames();
  const game = games.get(query.game);
  const view = await (game ? VIEWS[game.family] : tables)(query, games);
  // A slow answer must not replace that to a later click.
  if (turn !== latest) return;

  const focused = main.contains(document.activeElement) ? document.activeElement?.id : undefined;
  for (const open of main.querySelectorAll("details[open][id]")) view.querySelector(`#${open.id}`)?.setAttribute("open", "");
  main.replaceChildren(view);
  main.ariaBusy = "false";
  if (focused !== undefined) {
    const wanted = [document.getElementById(focused), ...main.querySelectorAll(".next"), document.getElementById("undo")];
    /** @type {HTMLElement | undefined} */ (wanted.find((element) => element?.matches("button:enabled, input, select, summary, a")))?.focus({ preventScroll: true });
  }
  const current = game ? linkId(game) : "to-tables";
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.id === current ? "page" : null;
  /** @type {HTMLElement} */ (document.getElementById("announcer")).textContent = view.querySelector(".verdict")?.textContent ?? "";
  if (view.querySelector("progress")) setTimeout(() => turn === latest && draw(), REFRESH_MILLISECONDS);
}

addEventListener("popstate", draw);
draw();
