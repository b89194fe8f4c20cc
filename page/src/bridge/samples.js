// The deals that odds are counted on: more of them, saving them, and a file of them in their place.

import { currentQuery, go, memory, redraw } from "../shell/address.js";
import { make } from "../shell/elements.js";
import { need } from "../shell/requests.js";
import { ask } from "../shell/transport.js";
import { button } from "../shell/turns.js";
import { counted, note, waiting } from "../shell/words.js";

/** @import { Query } from "../shell/address.js" */
/** @import { Child } from "../shell/elements.js" */
/** @import { Reply } from "../shell/requests.js" */

const MORE_SAMPLES = 4;

/** @type {string | undefined} The visit for which more samples are being solved. Its chart stays until they have come. */
let growing;

/**
 * @param {Query} asked The request of the chart that is shown.
 * @param {number} samples How many it has.
 * @returns {Child[]}
 */
export function moreSamples(asked, samples) {
  /** @type {(visit?: string) => () => void} */
  const grow = (visit) => () => {
    growing = visit;
    redraw();
  };
  if (growing !== memory().visit) return [button("more-samples", "More samples", grow(memory().visit))];
  const count = MORE_SAMPLES * samples;
  /** @type {Reply<unknown> | undefined} */
  const reply = need("bridge/odds", { ...asked, samples: String(count) });
  if (reply?.error) return [note(`${counted(count, "sample")} could not be solved, so the chart is as it was: ${reply.error}.`)];
  if (reply) {
    growing = undefined;
    queueMicrotask(() => go({ ...currentQuery(), samples: String(count) }, memory()));
  }
  return [waiting(`Solving ${counted(count, "sample")}`), button("more-samples", "Stop", grow())];
}

/**
 * @param {Query} asked
 * @returns {HTMLElement}
 */
export function saveDeals(asked) {
  const save = async () => {
    /** @type {Reply<import("#answers").OddsAnswer>} */
    const { data } = await ask("bridge/odds", { ...asked, "write-deals": "1" });
    if (!data?.pbn) return;
    const href = URL.createObjectURL(new Blob([data.pbn], { type: "text/plain" }));
    make("a", { href, download: "deals.pbn" }).click();
    URL.revokeObjectURL(href);
  };
  return button("save-deals", "Save the deals", save);
}

/**
 * @returns {HTMLElement}
 */
export function dealsControl() {
  /** @type {(deals?: string) => void} */
  const score = (deals) => go(currentQuery(), { ...memory(), deals });
  /** @type {(event: Event) => Promise<void>} */
  const change = async (event) => score(await /** @type {HTMLInputElement} */ (event.target).files?.[0]?.text());
  if (memory().deals !== undefined) return button("drop-deals", "Sample instead", () => score());
  return make("label", { class: "opener" }, "Score a file of deals…", make("input", { id: "deals", type: "file", class: "unseen", change }));
}
