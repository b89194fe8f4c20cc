// Text that was pasted, or a file that was opened. It is read into records, and the reader picks one.
// A file stays open until it is closed, whatever position is shown meanwhile.

import { amend, currentQuery, memory } from "./address.js";
import { make } from "./elements.js";
import { need } from "./requests.js";
import { keep, recall } from "./storage.js";
import { ask } from "./transport.js";
import { counted, sentence } from "./words.js";

/** @import { Child } from "./elements.js" */
/** @import { Destination, Entry } from "./entry.js" */
/** @import { Reply } from "./requests.js" */
/** @typedef {{ number: number, line?: number, warnings: string[], error?: string }} FileRecord */
/** @typedef {{ records: FileRecord[], warnings: string[] }} Contents */
/**
 * A file, the game that it is read as, and one of its records. A paste with no more than one clean record has no name.
 * @typedef {{ id: string, name?: string, game: string, place?: number }} Bookmark
 */
/** @typedef {{ bookmark: Bookmark } & Contents} Listed */
/** @typedef {{ record?: any, listed?: Listed }} Opened The record that is being followed, and the file to choose from. */

/** The limit on a request's body. */
const MOST_BYTES = 1 << 20;
/** Of the files that outlast a reload. Browsers allow about five million characters in all. */
const MOST_STORED_CHARACTERS = 3_000_000;

/** @type {Map<string, Blob>} By id. */
const files = new Map();

/**
 * @param {Blob} file
 * @returns {Promise<string>} Its id.
 */
async function store(file) {
  const id = String(Math.random());
  const bytes = new Uint8Array(await file.arrayBuffer());
  files.set(id, new Blob([bytes]));
  /** @type {[string, string][]} Latest first. */
  const stored = [[id, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))], ...(recall("files") ?? [])];
  while (stored.reduce((sum, [, text]) => sum + text.length, 0) > MOST_STORED_CHARACTERS) stored.pop();
  keep("files", stored);
  return id;
}

/**
 * @param {string} id
 * @returns {Blob | undefined}
 */
function fileOf(id) {
  const stored = files.has(id) ? undefined : new Map(recall("files")).get(id);
  if (stored) files.set(id, new Blob([Uint8Array.from(atob(stored), (letter) => letter.charCodeAt(0))]));
  return files.get(id);
}

/**
 * @param {string} game
 * @param {File | string} source
 * @returns {Promise<Reply<{ record: any, bookmark?: Bookmark }>>} The first record that could be read. A bare position has no bookmark.
 */
export async function readRecords(game, source) {
  const isTyped = typeof source === "string";
  const body = new Blob([source]);
  if (body.size > MOST_BYTES) {
    return { error: `the page reads at most 1 MiB: cut the file up, or give it to \`setrograde solve ${game}\``, status: 413 };
  }
  /** @type {Reply<Contents>} */
  const { data, error, status } = await ask(`${game}/read`, {}, { body });
  const place = data?.records.findIndex((record) => !record.error) ?? -1;
  if (!data || place < 0) {
    const cause = error ?? `no record can be read. The first: ${data?.records[0].error}`;
    return { error: isTyped ? cause : `${source.name}: ${cause}`, status };
  }
  /** @type {any} */
  const record = data.records[place];
  const hasMoreToSay = data.records.length > 1 || data.warnings.length + record.warnings.length > 0;
  const name = isTyped ? (hasMoreToSay ? "What was pasted" : undefined) : source.name;
  const hasPlay = (record.play ?? record.moves).length > 0 || record.stop || record.stopped;
  const bookmark = name || hasPlay ? { id: await store(body), name, game, place } : undefined;
  return { data: { record, bookmark }, status };
}

/**
 * @param {Bookmark} bookmark
 * @returns {Promise<any>} Its record, if that can be read.
 */
export async function readAgain({ id, game, place = 0 }) {
  const record = (await ask(`${game}/read`, {}, { body: fileOf(id) ?? "" })).data?.records[place];
  return record?.error ? undefined : record;
}

/**
 * @param {string} family Each has its own open file.
 * @returns {Opened | undefined} Nothing while a file is being read.
 */
export function opened(family) {
  const { bookmark } = memory();
  if (bookmark?.name) keep(`open ${family}`, { ...bookmark, place: undefined });
  /** @type {Bookmark | undefined} */
  const open = bookmark?.name ? bookmark : recall(`open ${family}`);
  /** @type {(bookmark?: Bookmark) => Partial<Reply<Contents>> | undefined} */
  const read = (bookmark) => {
    const body = bookmark && fileOf(bookmark.id);
    return body ? need(`${bookmark.game}/read`, {}, { body, name: bookmark.id }) : {};
  };
  const followed = read(bookmark);
  const list = read(open);
  if (!followed || !list) return undefined;
  return { record: followed.data?.records[bookmark?.place ?? 0], listed: open && list.data && { bookmark: open, ...list.data } };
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
 * @param {Contents} contents
 * @param {(record: any) => string} title
 * @returns {Child} All that was wrong in a file.
 */
function remarksOn({ records, warnings }, title) {
  /** @type {(record: FileRecord) => string[]} */
  const onRecord = (record) => [record.error ?? [], record.warnings].flat().map((remark) => `${title(record)}: ${remark}`);
  const remarks = [...warnings, ...records.flatMap(onRecord)];
  const unread = records.filter((record) => record.error).length;
  const counts = [unread && `${counted(unread, "record")} cannot be read`, remarks.length > unread && counted(remarks.length - unread, "warning")];
  const summary = make("summary", {}, counts.filter(Boolean).join(", and "));
  return remarks.length > 0 && make("details", { id: "remarks" }, summary, make("ul", {}, remarks.map((remark) => make("li", {}, sentence(remark)))));
}

/**
 * The list of the open file's records.
 * @param {string} family
 * @param {Listed | undefined} listed
 * @param {(record: any) => string} title
 * @param {(record: any, bookmark: Bookmark) => void} show
 * @returns {Child}
 */
export function chooser(family, listed, title, show) {
  if (!listed) return undefined;
  const { bookmark, records } = listed;
  /** @type {(event: Event) => void} */
  const change = (event) => {
    const place = Number(/** @type {HTMLSelectElement} */ (event.target).value);
    show(records[place], { ...bookmark, place });
  };
  const close = () => {
    keep(`open ${family}`, null);
    amend(currentQuery(), bookmark.place !== undefined ? { bookmark: undefined } : {});
  };
  const options = records.map((record, place) => {
    const attributes = { value: place, selected: place === bookmark.place, disabled: Boolean(record.error) };
    return make("option", attributes, title(record), record.error && " (cannot be read)");
  });
  const prompt = bookmark.place === undefined && make("option", { value: "", selected: true, disabled: true }, "Choose one");
  const list = make("label", { class: "choice" }, `${bookmark.name}: ${counted(options.length, "record")}`, make("select", { id: "record", change }, prompt, options));
  return make("div", { id: "opened" }, list, make("button", { id: "close", type: "button", click: close }, "Close"), remarksOn(listed, title));
}
