// What is built, how builds stand, and the share of each value.

import { address } from "./shell/address.js";
import { make } from "./shell/elements.js";
import { need } from "./shell/requests.js";
import { AFTER_A_BUILD } from "./shell/transport.js";
import { counted, lack, note, problem, sentence } from "./shell/words.js";

/** @import { Drawn, Game } from "./main.js" */
/** @import { Child } from "./shell/elements.js" */
/** @import { Reply } from "./shell/requests.js" */
/** @typedef {Record<string, any>} Row One row of `setrograde stats --json`. */
/** @typedef {import("#answers").BuildProgress} Build */
/** @typedef {Omit<import("#answers").GameTables, "coverage" | "stats"> & { coverage: Row | null, stats: Row[] }} Built */
/** @typedef {{ kind: string, label: string, count: number }} Part */

const REFRESH_MILLISECONDS = 3000;
const FIRST_BUILDS = {
  "bridge --tricks 4": "Bridge endings, each with the set of those that are like it",
  "checkers --pieces 4 --metric dtw": "checkers, with the plies to the end and the longest wins",
  "international --pieces 4 --metric dtw": "the same for International, or any other variant",
  "awari --stones 12 --metric dtw": "Awari",
  "chinese-checkers --pieces 2 --metric dtw": "Chinese checkers",
};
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
    const attributes = { class: part.kind, title: words[place], style: `flex-grow: ${part.count / total}` };
    return make("span", attributes, make("span", { class: "share" }, words[place]));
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
 * @param {string} words
 * @returns {HTMLElement} The mark of a size whose figures are of only some of its positions.
 */
function partMark(words) {
  return make("mark", { class: "part" }, words);
}

/**
 * @param {Built} built
 * @param {string | false} size The largest that is whole.
 * @returns {string}
 */
function reachOf({ error }, size) {
  if (error) return "Some positions have no answer until that is mended. ";
  return size ? `The tables are built for up to ${size}. ` : "";
}

/**
 * @param {Built} built
 * @returns {Child[]}
 */
function bridgeChart(built) {
  const { stats, coverage } = built;
  /** @type {(row: Row) => HTMLElement} */
  const line = (row) => {
    /** @type {(tricks: number) => Part} */
    const part = (tricks) => ({ kind: `shade-${Math.round((5 * tricks) / row.tricks)}`, label: `${tricks}:`, count: row[`take_${tricks}`] });
    const facts = [`${SHORT.format(row.states)} endings`, bytes(row.bytes), row.method !== "setrograde" && row.method];
    const isWhole = row.tricks <= (coverage?.tricks ?? 0);
    const mark = row.strains === "all" ? !isWhole && partMark("part-built") : partMark(`${row.strains} only`);
    return bar(counted(row.tricks, "trick"), [...Array(row.tricks + 1).keys()].map(part), mark, facts.filter(Boolean).join(", "));
  };
  const reach = reachOf(built, coverage?.tricks > 0 && counted(coverage?.tricks, "trick"));
  return [note(`${reach}The bars show how many the leader's side takes.`), ...stats.map(line)];
}

/**
 * @param {Built} built
 * @returns {Child[]}
 */
function draughtsChart(built) {
  const { game, stats, coverage } = built;
  const mostWithValues = coverage?.wdl.pieces ?? 0;
  const mostWithDistances = coverage?.dtw.pieces ?? 0;
  /** @type {(name: string, rows: Row[], whole: { values: boolean, distances: boolean }) => HTMLElement} */
  const line = (name, rows, whole) => {
    const counts = ["wins", "draws", "losses"].map((column) => sum(rows, column));
    const longest = rows.reduce((best, row) => ((row.longest_win ?? 0) > (best.longest_win ?? 0) ? row : best));
    const href = address({ game, fen: longest.longest_win_fen });
    const label = whole.distances ? "longest win" : "longest win so far";
    const link = longest.longest_win > 0 && make("a", { href }, `${label} ${counted(longest.longest_win, "ply", "plies")}`);
    const mark = whole.values ? link && !whole.distances && partMark("distances part-built") : partMark("part-built");
    return bar(name, outcomes(counts), mark, `${SHORT.format(counts[0] + counts[1] + counts[2])} positions`, link && ", ", link);
  };
  /** @type {(row: Row) => HTMLElement} */
  const slice = (row) => line(`${row.men}m${row.kings}k–${row.opp_men}m${row.opp_kings}k`, [row], { values: true, distances: true });
  const sizes = groups(stats, (row) => row.men + row.kings + row.opp_men + row.opp_kings).map(([pieces, rows]) => {
    const whole = { values: pieces <= mostWithValues, distances: pieces <= mostWithDistances };
    return make("details", { id: `${game}-${pieces}` }, make("summary", {}, line(`${pieces} pieces`, rows, whole)), rows.map(slice));
  });
  const distances = mostWithDistances > 1 ? `, with distances up to ${mostWithDistances}` : "";
  const reach = reachOf(built, mostWithValues > 1 && `${mostWithValues} pieces${distances}`);
  const key = "▲ win, = draw and ▼ loss for the side to move. Open a size for its slices: men and kings, the mover's first.";
  const build = `setrograde build ${game} --pieces ${Math.min(mostWithValues, 4)} --metric dtw`;
  const offer = mostWithValues > 1 && !distances && `\`${build}\` adds the plies to the end, and links here to the longest wins.`;
  return [note(reach + key), ...sizes, note(offer)];
}

/**
 * @param {Built} built
 * @returns {Child[]}
 */
function finiteChart({ coverage }) {
  /** @type {(row: Row) => HTMLElement} */
  const line = (row) => bar(row.table, outcomes([row.wins, row.draws, row.losses]), `${SHORT.format(row.wins + row.draws + row.losses)} positions`);
  return [note("With best play the side to move comes out ▲ ahead, = level or ▼ behind."), ...(coverage?.outcomes ?? []).map(line)];
}

/** @type {Record<string, (built: Built) => Child[]>} By family. */
const CHARTS = { bridge: bridgeChart, draughts: draughtsChart, finite: finiteChart };

/**
 * @param {Build} build
 * @returns {Child}
 */
function progress(build) {
  if (build.finished) return null;
  const left = build.seconds_left === null ? "" : `, about ${counted(Math.ceil(build.seconds_left / 60), "minute")} left`;
  const state = build.running ? `running${left}` : "not running";
  const failures = build.failures ? `; ${counted(build.failures, "run")} stopped: see \`setrograde status\`` : "";
  const words = `Build of ${build.name}: ${Math.floor(100 * build.fraction)}%, ${build.shards_done} of ${build.shards} shards, ${state}${failures}`;
  return make("label", { class: "build" }, make("span", {}, sentence(words)), make("progress", { value: build.fraction }));
}

/**
 * @returns {HTMLElement} What to do about having no tables.
 */
function firstBuilds() {
  const builds = Object.entries(FIRST_BUILDS).map(([build, words]) => make("li", {}, sentence(`\`setrograde build ${build}\`: ${words}`)));
  const words = "Bridge and draughts are searched without them. Each of these commands builds some in seconds:";
  return make("section", { id: "no-tables", class: "panel" }, make("h2", {}, "There are no tables here"), make("p", {}, words), make("ul", {}, builds), note(AFTER_A_BUILD));
}

/**
 * @param {Game[]} games
 * @returns {Drawn}
 */
export function tables(games) {
  /** @type {Reply<{ games: Built[] }> | undefined} */
  const reply = need("tables", {}, { everyMilliseconds: REFRESH_MILLISECONDS });
  const sections = (reply?.data?.games ?? []).map((built) => {
    const game = games.find((listed) => listed.name === built.game);
    const name = make("a", { href: address({ game: built.game }) }, game?.title ?? built.game);
    const damage = built.error && problem({ error: built.error, status: 200 });
    const chart = game && built.stats.length > 0 ? CHARTS[game.family](built) : [];
    return make("section", { class: "panel game", id: built.game }, make("h2", {}, name), damage, built.builds.map(progress), chart);
  });
  const empty = reply?.data && sections.length === 0 && firstBuilds();
  return { title: "Tables", content: [lack(reply, "Reading the tables"), empty, ...sections] };
}
