// Draws the view that the address names, each time that something has changed.

import { bridge } from "./bridge/view.js";
import { draughts } from "./draughts/view.js";
import { finite } from "./finite.js";
import { home } from "./home.js";
import { currentQuery, memory } from "./shell/address.js";
import { placeTabStops } from "./shell/arrows.js";
import { patchChildren } from "./shell/elements.js";
import { isReading } from "./shell/entry.js";
import { keepInView } from "./shell/in-view.js";
import { followLink, links } from "./shell/navigation.js";
import { need, tracking } from "./shell/requests.js";
import { forgetTurns, setCurrent } from "./shell/turns.js";
import { problem, waiting } from "./shell/words.js";
import { tables } from "./tables.js";

/** @import { Query } from "./shell/address.js" */
/** @import { Child } from "./shell/elements.js" */
/** @import { Reply } from "./shell/requests.js" */
/** @typedef {import("#answers").Game} Game */
/** @typedef {{ title: string, content: Child[] }} Drawn */
/** @typedef {(query: Query, game: Game, games: Game[]) => Drawn | undefined} View It gives nothing until it has its position. */

/** @type {Record<string, View>} For each family of games. */
const VIEWS = { bridge, draughts, finite };
/** A new position is held back this long for its answers, so that quick ones come with it and nothing flickers. */
const PATIENCE_MILLISECONDS = 150;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const nav = /** @type {HTMLElement} */ (document.querySelector("nav"));
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));

/** @type {number | undefined} The timer, while a new position is held back. */
let holding;
let isDrawDue = false;
/** @type {string | undefined} */
let paintedVisit;

/**
 * @returns {Drawn | undefined}
 */
function view() {
  /** @type {Reply<import("#answers").Games> | undefined} */
  const listed = need("games");
  if (!listed?.data) return listed && { title: "No answer", content: [problem(listed)] };
  const { games } = listed.data;
  const query = currentQuery();
  const name = query.game?.trim().toLowerCase();
  const game = games.find((game) => game.name === name || game.aliases.includes(name));
  const isTables = !game && query.view?.toLowerCase() === "tables";
  patchChildren(nav, links(games, game, isTables));
  if (game) return VIEWS[game.family](query, game, games);
  return isTables ? tables(games) : home(games, query.game);
}

/**
 * @param {Child[]} content
 * @returns {void}
 */
function paint(content) {
  const focused = main.contains(document.activeElement) ? document.activeElement : null;
  patchChildren(main, content.filter((child) => child instanceof Node));
  placeTabStops();
  // A card that was played has taken the focus with it.
  if (focused && document.activeElement !== focused) {
    const heirs = [document.getElementById(focused.id), main.querySelector(".next"), document.getElementById("undo")];
    /** @type {HTMLElement | undefined} */ (heirs.find((heir) => heir?.matches("button, input, select")))?.focus({ preventScroll: true });
  }
  keepInView(paintedVisit !== memory().visit);
  paintedVisit = memory().visit;
  const verdict = [...main.querySelectorAll(".verdict, #due")].map((words) => words.textContent).join(" ");
  if (announcer.textContent !== verdict) announcer.textContent = verdict;
}

/**
 * @returns {void}
 */
function draw() {
  isDrawDue = false;
  const { drawn, isWaiting } = tracking(view);
  main.ariaBusy = String(isWaiting || isReading());
  if (isWaiting && holding !== undefined) return;
  clearTimeout(holding);
  holding = undefined;
  // The last position stays until the next has come, but without its answers.
  main.classList.toggle("outdated", !drawn);
  if (drawn) {
    paint(drawn.content);
    document.title = `${drawn.title} · setrograde`;
    setCurrent(true);
  } else if (main.querySelector("noscript")) {
    paint([waiting("Loading")]);
  }
}

/**
 * @returns {void}
 */
function drawSoon() {
  if (!isDrawDue) queueMicrotask(draw);
  isDrawDue = true;
}

/**
 * @returns {void}
 */
function moved() {
  setCurrent(false);
  clearTimeout(holding);
  holding = setTimeout(() => {
    holding = undefined;
    draw();
  }, PATIENCE_MILLISECONDS);
  drawSoon();
}

addEventListener("changed", drawSoon);
addEventListener("moved", moved);
addEventListener("click", followLink);
addEventListener("popstate", () => {
  forgetTurns();
  moved();
});
// Clicks that still wait were meant for the position that the form now replaces.
main.addEventListener("input", forgetTurns);
main.addEventListener("focusin", placeTabStops);
moved();
