// What is built, how builds stand, and the share of each value.

import { address, ask, counted, make, problem } from "./common.js";

/** @import { Child, Games, Query, Reply } from "./common.js" */
/** @typedef {Record<string, any>} Row One row of `setrograde stats --json`. */
/**
 * @typedef {object} Build
 * @property {string} name
 * @property {boolean} finished
 * @property {number} fraction
 * @property {number} shards
 * @property {number} shards_done
 * @property {number} bytes
 * @property {number | null} seconds_left
 * @property {number} running
 * @property {number} failures
 */
/** @typedef {{ game: string, coverage: Row, builds: Build[], stats: Row[] }} Game */
/** @typedef {{ kind: string, label: string, count: number }} Part */

const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * @param {number} count
 * @returns {string}
 */
function bytes(count) {
  const power = Math.min(4, Math.floor(Math.log10(count || 1) / 3));
  return `${Number((count / 1000 ** power).toPrecision(3))} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

/**
 * @param {Row[]} rows
 * @param {string} column
 * @returns {number}
 */
function sum(rows, column) {
  return rows.reduce((total, row) => total + (row[column] ?? 0), 0);
}

/**
 * @param {Row[]} rows
 * @param {(row: Row) => number} key
 * @returns {[number, Row[]][]}
 */
function groups(rows, key) {
  return [...new Set(rows.map(key))].map((value) => [value, rows.filter((row) => key(row) === value)]);
}

/**
 * One line of a chart. Its parts are told apart by their words and patterns as well as their colours.
 * @param {string} name
 * @param {Part[]} parts
 * @param {...Child} after
 * @returns {HTMLElement}
 */
function bar(name, parts, ...after) {
  const total = sum(parts, "count");
  const shown = parts.filter((part) => part.count > 0);
  const words = shown.map((part) => `${part.label} ${Number(((100 * part.count) / total).toFixed(part.count < total / 100 ? 2 : 0))}%`);
  const pieces = shown.map((part, place) => {
    const piece = make("span", { class: part.kind, title: words[place] }, part.count > total / 12 && words[place]);
    piece.style.flexGrow = String(part.count / total);
    return piece;
  });
  const chart = make("span", { class: "bar", role: "img", "aria-label": words.join(", ") }, pieces);
  return make("span", { class: "line" }, make("b", {}, name), chart, make("span", { class: "facts" }, after));
}

/**
 * @param {number[]} counts Wins, draws and losses.
 * @param {string[]} labels
 * @returns {Part[]}
 */
function outcomes(counts, labels = ["▲", "=", "▼"]) {
  return ["win", "draw", "loss"].map((kind, place) => ({ kind, label: labels[place], count: counts[place] }));
}

/**
 * @param {Game} game
 * @returns {Child[]}
 */
function bridgeChart({ stats, coverage }) {
  const line = (/** @type {Row} */ row) => {
    const part = (/** @type {number} */ tricks) => ({ kind: `shade-${Math.round((5 * tricks) / row.tricks)}`, label: `${tricks}:`, count: row[`take_${tricks}`] });
    const facts = [`${SHORT.format(row.states)} endings`, bytes(row.bytes), row.strains !== "all" && row.strains, row.method !== "setrograde" && row.method];
    return bar(counted(row.tricks, "trick"), [...Array(row.tricks + 1).keys()].map(part), facts.filter(Boolean).join(", "));
  };
  const note = `Every ending of up to ${counted(coverage.tricks, "trick")}. The bars show how many the leader's side takes.`;
  return [make("p", { class: "note" }, note), ...stats.map(line)];
}

/**
 * @param {Game} game
 * @returns {Child[]}
 */
function draughtsChart({ game, stats, coverage }) {
  /** @type {(name: string, rows: Row[]) => HTMLElement} */
  const line = (name, rows) => {
    const counts = ["wins", "draws", "losses"].map((column) => sum(rows, column));
    const longest = rows.reduce((best, row) => ((row.longest_win ?? 0) > (best.longest_win ?? 0) ? row : best));
    const href = address({ game, fen: longest.longest_win_fen });
    const link = longest.longest_win > 0 && make("a", { href }, `longest win ${counted(longest.longest_win, "ply", "plies")}`);
    return bar(name, outcomes(counts), `${SHORT.format(counts[0] + counts[1] + counts[2])} positions`, link && ", ", link);
  };
  const sizes = groups(stats, (row) => row.men + row.kings + row.opp_men + row.opp_kings).map(([pieces, rows]) => {
    const slices = rows.map((row) => line(`${row.men}m${row.kings}k–${row.opp_men}m${row.opp_kings}k`, [row]));
    return make("details", { id: `${game}-${pieces}` }, make("summary", {}, line(`${pieces} pieces`, rows)), slices);
  });
  const distances = coverage.dtw.pieces ? `, with distances up to ${coverage.dtw.pieces}` : "";
  const key = "▲ win, = draw and ▼ loss for the side to move. Open a size for its slices: men and kings, the mover's first.";
  return [make("p", { class: "note" }, `Every position of up to ${coverage.wdl.pieces} pieces${distances}. ${key}`), ...sizes];
}

/**
 * @param {Game} game
 * @returns {Child[]}
 */
function finiteChart({ coverage }) {
  const line = (/** @type {Row} */ row) =>
    bar(row.table, outcomes([row.wins, row.draws, row.losses]), `${SHORT.format(row.wins + row.draws + row.losses)} positions`);
  return [make("p", { class: "note" }, "With best play the side to move comes out ▲ ahead, = level or ▼ behind."), ...coverage.outcomes.map(line)];
}

/** @type {Record<string, (game: Game) => Child[]>} By family. */
const CHARTS = { bridge: bridgeChart, draughts: draughtsChart, finite: finiteChart };

/**
 * @param {Build} build
 * @returns {Child}
 */
function progress(build) {
  if (build.finished) return null;
  const left = build.seconds_left === null ? "" : `, about ${counted(Math.ceil(build.seconds_left / 60), "minute")} left`;
  const state = build.running ? `running${left}` : "not running";
  const failures = build.failures ? `; ${counted(build.failures, "run")} stopped: see setrograde status` : "";
  const words = `${build.name}: ${Math.floor(100 * build.fraction)}%, ${build.shards_done} of ${build.shards} shards, ${state}${failures}`;
  return make("label", { class: "build" }, words, make("progress", { value: build.fraction }));
}

/**
 * @param {Query} _query
 * @param {Games} games
 * @returns {Promise<HTMLElement>}
 */
export async function tables(_query, games) {
  /** @type {Reply<{ games: Game[] }>} */
  const { data, error } = await ask("tables");
  const sections = data?.games.map((game) => {
    const listed = games.get(game.game);
    const name = make("a", { href: address({ game: game.game }) }, listed?.title ?? game.game);
    const chart = listed && game.stats.length > 0 ? CHARTS[listed.family](game) : [];
    return make("section", { class: "panel game", id: game.game }, make("h2", {}, name), game.builds.map(progress), chart);
  });
  const empty = sections?.length === 0 && "no tables are built here: run `setrograde build bridge --tricks 4`, or check --dir";
  return make("div", {}, problem(error ?? (empty || undefined)), sections);
}
