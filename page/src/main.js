// Draws the view that the address names.

import { bridge } from "./bridge.js";
import { VARIANTS } from "./common.js";
import { draughts } from "./draughts.js";
import { tables } from "./tables.js";

const REFRESH_MILLISECONDS = 3000;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let latest = 0;

/** @returns {Promise<void>} */
async function draw() {
  const turn = ++latest;
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const name = query.game === "bridge" ? "bridge" : Object.hasOwn(VARIANTS, query.game) ? "draughts" : "tables";
  main.ariaBusy = "true";
  const view = await { bridge, draughts, tables }[name](query);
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
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.id === `to-${name}` ? "page" : null;
  /** @type {HTMLElement} */ (document.getElementById("announcer")).textContent = view.querySelector(".verdict")?.textContent ?? "";
  if (view.querySelector("progress")) setTimeout(() => turn === latest && draw(), REFRESH_MILLISECONDS);
}

addEventListener("popstate", draw);
draw();
