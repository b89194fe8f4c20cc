// Stepping through a recorded game and its mistakes, in any view.

import { memory } from "./address.js";
import { classes, make } from "./elements.js";
import { button, PENDING, turn } from "./turns.js";

/** @import { Attributes, Child } from "./elements.js" */
/** @import { Play } from "./play.js" */
/** @typedef {{ place: number, words: () => Child[] }} Mistake Its place is among the recorded moves, from 0. */

export class Review {
  /**
   * @param {Play} recorded
   * @param {Play} play The reader's.
   * @param {Mistake[] | undefined} mistakes They are missing until they have come.
   */
  constructor(recorded, play, mistakes) {
    this.recorded = recorded;
    this.mistakes = mistakes;
    this.hasSameStart = Object.entries(recorded.start).every(([name, value]) => (play.start[name] ?? "") === (value ?? ""));
    const strayedAt = this.hasSameStart ? play.moves.findIndex((move, place) => move !== recorded.moves[place]) : 0;
    this.hasStrayed = strayedAt >= 0;
    /** How many of the recorded moves the reader has made. */
    this.followed = this.hasStrayed ? strayedAt : play.moves.length;
    /** The one that the reader has asked to see, which is the next move. */
    this.due = mistakes?.find(({ place }) => place === memory().mistake);
  }

  /**
   * @param {number} count
   * @param {number} [mistake]
   * @returns {() => void} It shows the position after so many of the recorded moves.
   */
  #after(count, mistake) {
    return () => this.recorded.show(this.recorded.moves.slice(0, count), { mistake });
  }

  /**
   * @param {string} move What a move is called.
   * @param {string} whole What all of them are.
   * @returns {HTMLElement[]}
   */
  buttons(move, whole) {
    const { followed, mistakes, due } = this;
    const coming = mistakes?.find((mistake) => mistake.place >= followed && mistake !== due);
    const next = followed < this.recorded.moves.length && this.#after(followed + 1);
    return [
      this.hasStrayed ? button("next", `Back to the ${whole}`, this.#after(followed)) : button("next", `Next ${move}`, next),
      button("next-mistake", "Next mistake", mistakes ? coming && this.#after(coming.place, coming.place) : PENDING),
    ];
  }

  /**
   * @returns {Child} What is wrong with the next move, if the reader has asked.
   */
  remark() {
    return this.due && make("p", { id: "due", class: "remark" }, this.due.words());
  }

  /**
   * @returns {HTMLElement}
   */
  list() {
    const items = (this.mistakes ?? []).map((mistake) => {
      const control = turn(`mistake-${mistake.place}`, this.#after(mistake.place, mistake.place));
      return make("li", {}, make("button", { ...control, class: classes("remark", mistake === this.due && "due") }, mistake.words()));
    });
    return make("ul", { id: "mistakes" }, items);
  }

  /**
   * @param {number} place
   * @param {Child[]} name
   * @param {string} [spoken]
   * @returns {HTMLElement} One of the recorded moves, which shows the position after it.
   */
  step(place, name, spoken) {
    const isMistake = this.mistakes?.some((mistake) => mistake.place === place);
    /** @type {Attributes} */
    const attributes = {
      ...turn(`step-${place}`, this.#after(place + 1)),
      class: classes("step", isMistake && "mistake", place >= this.followed && "future"),
      "aria-current": place === this.followed - 1 && "step",
      "aria-label": spoken && `${spoken}${isMistake ? ", a mistake" : ""}`,
      tabindex: -1,
    };
    return make("button", attributes, name, isMistake && "?");
  }
}
