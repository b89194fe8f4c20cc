// Four hands round a table.

import { ask, button, choice, counted, field, form, go, make, problem } from "./common.js";

/** @import { Child, Query, Reply } from "./common.js" */
/**
 * @typedef {object} Board
 * @property {string} start The deal before any card was played.
 * @property {string} first_leader
 * @property {string[]} play
 * @property {string} deal
 * @property {string} strain
 * @property {string} leader
 * @property {string[]} played The cards on the table.
 * @property {string} mover
 * @property {number} tricks_left
 * @property {[number, number]} won
 */
/**
 * @typedef {object} Answer
 * @property {number} value
 * @property {{ move: string, value: number }[]} moves
 * @property {{ deal: string, endings: number, x: string[] }} [set]
 */

const SQUEEZE = { deal: "N:KJ..5. QT...T 5..A.9 97.9..", strain: "NT", leader: "S" };
/** @type {Record<string, string>} */
const SEATS = { N: "North", E: "East", S: "South", W: "West" };
/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const STRAINS = { NT: "No trumps", S: "♠ Spades", H: "♥ Hearts", D: "♦ Diamonds", C: "♣ Clubs" };
const ORDER = Object.keys(SEATS);

/**
 * @param {string} card Such as `DT`.
 * @returns {HTMLElement}
 */
function face(card) {
  const symbol = "♠♥♦♣"["SHDC".indexOf(card[0])];
  return make("span", { class: `face ${"HD".includes(card[0]) ? "red" : ""}` }, symbol, card.slice(1).replace("T", "10"));
}

/**
 * @param {string} deal
 * @returns {string[]} From North.
 */
function handsOf(deal) {
  return deal.slice(2).split(" ");
}

/**
 * @param {string} card
 * @param {Answer | undefined} answer
 * @param {(card: string) => void} play
 * @returns {HTMLElement}
 */
function heldCard(card, answer, play) {
  const tricks = answer?.moves.find((scored) => scored.move === card)?.value;
  const isSmall = answer?.set?.x.includes(card);
  const parts = [face(card), isSmall && make("span", { class: "x", title: "Its rank does not matter" }, "x")];
  if (tricks === undefined) return make("span", { class: "card", "data-card": card }, parts);
  const isBest = tricks === answer?.value;
  const label = `${card[1].replace("T", "10")} of ${SUITS[card[0]]}: ${counted(tricks, "trick")}${isBest ? ", best" : ""}`;
  const attributes = { id: `card-${card}`, "data-card": card, "aria-label": label, click: () => play(card) };
  const score = make("span", { class: "score" }, isBest ? `${tricks}★` : tricks);
  return make("button", { ...attributes, class: `card ${isBest ? "best next" : "worse"}` }, parts, score);
}

/**
 * @param {Board} board
 * @param {Answer | undefined} answer
 * @param {(card: string) => void} play
 * @returns {HTMLElement}
 */
function table(board, answer, play) {
  const hands = handsOf(board.deal).map((hand, seat) => {
    const isMover = ORDER[seat] === board.mover && board.tricks_left > 0;
    const suits = hand.split(".").map((ranks, suit) => [...ranks].map((rank) => heldCard("SHDC"[suit] + rank, answer, play)));
    const name = make("h2", {}, isMover && "▶ ", SEATS[ORDER[seat]]);
    return make("div", { class: `hand ${ORDER[seat]} ${isMover ? "mover" : ""}` }, name, make("div", { class: "cards" }, suits.flat()));
  });
  const first = ORDER.indexOf(board.leader);
  const trick = board.played.map((card, turn) => make("span", { class: `card ${ORDER[(first + turn) % 4]}` }, face(card)));
  const trumps = Object.entries(STRAINS).find(([strain]) => strain === board.strain)?.[1];
  return make(
    "section",
    { class: "felt", "aria-label": "The table" },
    make("p", { class: "corner strain" }, trumps),
    make("p", { class: "corner won" }, make("span", {}, `N–S ${board.won[0]}`), make("span", {}, `E–W ${board.won[1]}`)),
    hands,
    make("div", { class: "trick" }, trick),
  );
}

/**
 * @param {Board} board
 * @param {Answer} answer
 * @returns {string}
 */
function verdict(board, answer) {
  if (board.tricks_left === 0) return `North–South took ${counted(board.won[0], "trick")}, and East–West ${board.won[1]}.`;
  const side = "NS".includes(board.mover) ? "North–South" : "East–West";
  const turn = `${SEATS[board.mover]} to ${board.played.length ? "play" : "lead"}`;
  return `${turn}. ${side} take ${answer.value} of the last ${counted(board.tricks_left, "trick")}.`;
}

/**
 * @param {string} title
 * @param {string[]} cards
 * @param {number} skipped The cards of the first trick that are not among them.
 * @returns {Child[]}
 */
function tricks(title, cards, skipped = 0) {
  const all = [...Array.from({ length: skipped }, () => make("span", {}, "…")), ...cards.map(face)];
  const rows = Array.from({ length: Math.ceil(all.length / 4) }, (_, trick) => make("li", {}, all.slice(4 * trick, 4 * trick + 4)));
  return cards.length ? [make("h2", {}, title), make("ol", { class: "tricks" }, rows)] : [];
}

/**
 * @param {Query} start
 * @param {Board | undefined} board
 * @returns {HTMLElement}
 */
function editor(start, board) {
  const conditions = [choice("strain", "Trumps", STRAINS, start.strain), choice("leader", "Leader", SEATS, start.leader)];
  const paste = form("show", (values) => go({ game: "bridge", ...values }), field("deal", "Deal, in PBN", start.deal), ...conditions);
  const hands = handsOf(board?.start ?? "N:... ... ... ...").map((hand, seat) => field(ORDER[seat], SEATS[ORDER[seat]], hand));
  /** @type {(values: Query) => void} */
  const edit = (values) => go({ game: "bridge", ...start, deal: `N:${ORDER.map((seat) => values[seat].replaceAll(" ", "")).join(" ")}` });
  const byHand = make("details", { id: "hands" }, make("summary", {}, "Edit each hand: spades.hearts.diamonds.clubs"), form("edit", edit, ...hands));
  return make("div", { class: "entry" }, paste, byHand);
}

/**
 * @param {Query} query
 * @returns {Promise<HTMLElement>}
 */
export async function bridge(query) {
  const given = { deal: query.deal ?? SQUEEZE.deal, strain: query.strain ?? SQUEEZE.strain, leader: query.leader ?? SQUEEZE.leader };
  const asked = { ...given, played: query.played ?? "" };
  /** @type {Reply<Board>} */
  const { data: board, error } = await ask("bridge/board", asked);
  if (!board) return make("div", {}, editor(given, board), problem(error));

  /** @type {[Reply<Answer>, Reply<{ line: string[] }>]} */
  const [probe, best] = await Promise.all([ask("bridge", { ...asked, explain: String(!board.played.length) }), ask("bridge/line", asked)]);
  const start = { deal: board.start, strain: board.strain, leader: board.first_leader };
  /** @type {(cards: string[]) => void} */
  const show = (cards) => go({ game: "bridge", ...start, played: cards.join(" ") });
  /** @type {(card: string) => void} */
  const play = (card) => show([...board.play, card]);
  const [answer, line, hasPlay] = [probe.data, best.data?.line ?? [], board.play.length > 0];
  const set = board.tricks_left > 0 && answer?.set;
  const panel = make(
    "section",
    { class: "panel" },
    answer && make("p", { class: "verdict" }, verdict(board, answer)),
    problem(probe.error),
    make(
      "div",
      { class: "actions" },
      button("best", "Play the best card", line.length > 0 && (() => play(line[0]))),
      button("undo", "Undo", hasPlay && (() => show(board.play.slice(0, -1)))),
      button("restart", "Restart", hasPlay && (() => show([]))),
    ),
    line.length > 0 && make("p", { class: "note" }, "Each legal card shows the tricks that its side then takes. ★ marks the best."),
    set && [
      make("h2", {}, "Its set"),
      make("p", {}, make("code", {}, set.deal)),
      make("p", { class: "note" }, `The result is that of ${counted(set.endings, "ending")}: the cards marked x can lie in any order.`),
    ],
    tricks("Played", board.play),
    tricks("A best line", line, board.played.length),
  );
  return make("div", {}, editor(start, board), make("div", { class: "columns" }, table(board, answer, play), panel));
}
