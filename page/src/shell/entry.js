// A view's one form. What is typed there is a draft of its address, kept until it has been shown or is put back.

import { go, memory, redraw } from "./address.js";
import { make } from "./elements.js";
import { keep, recall } from "./storage.js";
import { problem, waiting } from "./words.js";

/** @import { Memory, Parameters, Query } from "./address.js" */
/** @import { Attributes, Child } from "./elements.js" */
/** @import { Reply } from "./requests.js" */
/** @typedef {{ parameters: Parameters, memory?: Memory }} Destination */
/**
 * @typedef {object} Draft
 * @property {Query} values Of every field.
 * @property {string[]} typed The names of those that were changed, latest first.
 * @property {Reply<unknown>} [fault] Why they could not be shown.
 */
/** @typedef {(draft: Draft) => Promise<Reply<Destination>>} Reader */

/** @type {Promise<unknown> | undefined} The reading that is under way, unless later typing has overtaken it. */
let reading;
/** @type {Reader | undefined} For Retry. */
let lastReader;

/**
 * @returns {boolean}
 */
export function isReading() {
  return reading !== undefined;
}

/**
 * @returns {string} Where the draft is kept. Another visit to the same address starts with none.
 */
function draftKey() {
  return `draft ${memory().visit}`;
}

export class Entry {
  /**
   * @param {Query} shown The fields' values for the position at this address.
   * @param {Reader} read Finds the address for what was typed.
   * @param {Reply<unknown>} [reply] On the address itself. Unless it is sound, even an unchanged form is read.
   */
  constructor(shown, read, reply) {
    /** @type {Draft | undefined} */
    const draft = recall(draftKey());
    this.shown = shown;
    this.read = read;
    this.values = { ...shown, ...draft?.values };
    this.typed = draft?.typed ?? [];
    /** While it is, no answer may be drawn. */
    this.isChanged = Object.keys(shown).some((name) => this.values[name] !== shown[name]);
    this.draftFault = draft?.fault;
    this.fault = draft?.fault ?? (this.isChanged ? undefined : reply);
    this.isAnswered = reply?.data !== undefined;
  }

  /**
   * Shows what a reader makes of the form, or else marks its fault.
   * @param {Reader} read
   * @returns {Promise<void>}
   */
  async submit(read = this.read) {
    const here = draftKey();
    /** @type {Draft} */
    const draft = recall(here) ?? { values: this.values, typed: [] };
    if (read === this.read && this.isAnswered && draft.typed.length === 0) return this.putBack();
    const own = read(draft);
    reading = own;
    lastReader = read;
    redraw();
    const reply = await own;
    if (reading !== own) return;
    reading = undefined;
    keep(here, reply.data ? null : { ...draft, fault: reply });
    // With nothing typed there is nothing to come back to, as after a file that could not be read.
    if (!reply.data) addEventListener("moved", () => recall(here)?.typed.length === 0 && keep(here, null), { once: true });
    if (reply.data && draftKey() === here) go(reply.data.parameters, reply.data.memory);
    else redraw();
  }

  /**
   * As if some fields had been typed, and Show pressed.
   * @param {Query} changes
   * @returns {void}
   */
  submitWith(changes) {
    keep(draftKey(), { values: { ...this.values, ...changes }, typed: Object.keys(changes) });
    this.submit();
  }

  /**
   * Drops what was typed, and any fault that was found in it.
   * @returns {void}
   */
  putBack() {
    keep(draftKey(), null);
    redraw();
  }

  /**
   * @param {Event} event
   * @returns {void}
   */
  #changed(event) {
    const { form, name } = /** @type {HTMLInputElement} */ (event.target);
    const values = /** @type {Query} */ (Object.fromEntries(new FormData(form ?? undefined)));
    /** @type {string[]} */
    const earlier = recall(draftKey())?.typed ?? [];
    const typed = [...new Set([name, ...earlier])].filter((field) => values[field] !== this.shown[field]);
    keep(draftKey(), { values, typed });
    reading = undefined;
    redraw();
  }

  /**
   * @param {...string} names
   * @returns {boolean}
   */
  isFaulty(...names) {
    return names.some((name) => this.fault?.fields?.includes(name));
  }

  /**
   * @param {string} name
   * @returns {Attributes}
   */
  #attributes(name) {
    const marks = this.isFaulty(name) ? { "aria-invalid": "true", "aria-describedby": "fault" } : {};
    const plain = { spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
    return { id: name, name, input: (event) => this.#changed(event), ...marks, ...plain };
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {string} [placeholder]
   * @returns {HTMLElement}
   */
  field(name, label, placeholder) {
    return make("label", { class: "field" }, label, make("input", { ...this.#attributes(name), value: this.values[name], placeholder }));
  }

  /**
   * A field that a diagram or a whole file may be pasted into. Enter shows it, and Shift-Enter starts a line.
   * @param {string} name
   * @param {string} label
   * @returns {HTMLElement}
   */
  text(name, label) {
    /** @type {(event: Event) => void} */
    const keydown = (event) => {
      const { key, shiftKey, isComposing } = /** @type {KeyboardEvent} */ (event);
      if (key !== "Enter" || shiftKey || isComposing) return;
      event.preventDefault();
      this.submit();
    };
    const rows = Math.min(12, this.values[name].split("\n").length);
    return make("label", { class: "text" }, label, make("textarea", { ...this.#attributes(name), rows, keydown }, this.values[name]));
  }

  /**
   * A change to it is shown at once, with all else that is typed.
   * @param {string} name
   * @param {string} label
   * @param {Record<string, string>} options
   * @returns {HTMLElement}
   */
  choice(name, label, options) {
    const chosen = this.values[name];
    // A bad address may name something else, and the form must not seem to say otherwise.
    const all = Object.entries(Object.hasOwn(options, chosen) ? options : { ...options, [chosen]: chosen });
    /** @type {(event: Event) => void} */
    const change = (event) => {
      this.#changed(event);
      this.submit();
    };
    const list = all.map(([value, words]) => make("option", { value, selected: value === chosen }, words));
    return make("label", { class: "choice" }, label, make("select", { ...this.#attributes(name), input: false, change }, list));
  }

  /**
   * @param {Child[]} fields
   * @param {...Child} more They follow the button.
   * @returns {HTMLElement}
   */
  form(fields, ...more) {
    /** @type {(event: Event) => void} */
    const submit = (event) => {
      event.preventDefault();
      this.submit();
    };
    const fault = problem(this.fault, this.draftFault && (() => this.submit(lastReader)));
    const show = make("button", { id: "show", class: "main" }, "Show");
    return make("form", { id: "entry", submit }, fields, show, more, fault && make("div", { id: "fault" }, fault));
  }

  /**
   * What takes the place of the answer while the form says something else.
   * @returns {HTMLElement}
   */
  notice() {
    const words = this.fault ? "Mend the form, and press Show." : "The form has changed. Press Show to answer it.";
    const offer = make("button", { id: "put-back", type: "button", click: () => this.putBack() }, "Put the form back");
    const state = isReading() ? waiting("Reading") : make("p", { class: "notice" }, words);
    return make("section", { class: "panel" }, state, make("div", { class: "actions" }, offer));
  }
}
