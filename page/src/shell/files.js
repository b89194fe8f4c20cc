// Text that was pasted, or a file that was opened: the server reads it into records, and the reader picks one.

import { make } from "./elements.js";
import { ask } from "./requests.js";
import { keep, recall } from "./storage.js";
import { counted, sentence } from "./words.js";

/** @import { Child } from "./elements.js" */
/** @import { Destination, Entry } from "./entry.js" */
/** @import { Reply } from "./requests.js" */
/** @typedef {{ number: number, line?: number, warnings: string[], error?: string }} FileRecord */
/** @typedef {{ id: string, name: string, records: FileRecord[], warnings: string[] }} Opened */
/** @typedef {{ id: string, place: number }} Bookmark Which record of which file, as the history keeps it. */

/** The server's limit. */
const MOST_BYTES = 1 << 20;
const OPENED = "file";

/**
 * @param {string} game
 * @param {File | string} source
 * @returns {Promise<Reply<{ record: any, bookmark?: Bookmark }>>} The first record that could be read.
 */
export async function readRecords(game, source) {
  const isTyped = typeof source === "string";
  if (new Blob([source]).size > MOST_BYTES) {
    return { error: `the page reads at most 1 MiB: cut the file up, or give it to \`setrograde solve ${game}\``, status: 413 };
  }
  /** @type {Reply<Pick<Opened, "records" | "warnings">>} */
  const { data, error, status } = await ask(`${game}/read`, {}, { body: source });
  const place = data?.records.findIndex((record) => !record.error) ?? -1;
  if (!data || place < 0) {
    const cause = error ?? `no record can be read. The first: ${data?.records[0].error}`;
    return { error: isTyped ? cause : `${source.name}: ${cause}`, status };
  }
  const record = data.records[place];
  const hasMoreToSay = data.records.length > 1 || data.warnings.length + record.warnings.length > 0;
  if (isTyped && !hasMoreToSay) return { data: { record }, status };
  const id = String(Date.now());
  keep(OPENED, { id, name: isTyped ? "What was pasted" : source.name, ...data });
  return { data: { record, bookmark: { id, place } }, status };
}

/**
 * @param {Entry} entry
 * @param {string} accept The endings of the files' names.
 * @param {(file: File) => Promise<Reply<Destination>>} read
 * @returns {HTMLElement}
 */
export function opener(entry, accept, read) {
  /** @type {(event: Event) => void} */
  const change = (event) => {
    const file = /** @type {HTMLInputElement} */ (event.target).files?.[0];
    if (file) entry.submit(() => read(file));
  };
  return make("label", { class: "opener" }, "Open…", make("input", { id: "file", type: "file", "aria-label": "Open a file", class: "unseen", accept, change }));
}

/**
 * The list of the opened file's records, and all that was wrong in it.
 * @param {Bookmark | undefined} bookmark
 * @param {(record: any) => string} title
 * @param {(record: any, bookmark: Bookmark) => void} open
 * @returns {Child}
 */
export function chooser(bookmark, title, open) {
  /** @type {Opened | undefined} */
  const file = recall(OPENED);
  if (!bookmark || file?.id !== bookmark.id) return undefined;
  /** @type {(event: Event) => void} */
  const change = (event) => {
    const place = Number(/** @type {HTMLSelectElement} */ (event.target).value);
    open(file.records[place], { id: file.id, place });
  };
  const options = file.records.map((record, place) => {
    const attributes = { value: place, selected: place === bookmark.place, disabled: Boolean(record.error) };
    return make("option", attributes, title(record), record.error && " (cannot be read)");
  });
  const list = make("label", { class: "choice" }, `${file.name}: ${counted(options.length, "record")}`, make("select", { id: "record", change }, options));

  /** @type {(record: FileRecord) => string[]} */
  const remarksOn = (record) => [record.error ?? [], record.warnings].flat().map((remark) => `${title(record)}: ${remark}`);
  const remarks = [...file.warnings, ...file.records.flatMap(remarksOn)];
  const unread = file.records.filter((record) => record.error).length;
  const counts = [unread && `${counted(unread, "record")} cannot be read`, remarks.length > unread && counted(remarks.length - unread, "warning")];
  const summary = make("summary", {}, counts.filter(Boolean).join(", and "));
  const details = make("details", { id: "remarks" }, summary, make("ul", {}, remarks.map((remark) => make("li", {}, sentence(remark)))));
  return make("div", { id: "opened" }, list, remarks.length > 0 && details);
}
