// Draughts, in every variant: the form, and under it a game or a board that is being set up.

import { go } from "../shell/address.js";
import { make } from "../shell/elements.js";
import { Entry } from "../shell/entry.js";
import { chooser, opened, opener } from "../shell/files.js";
import { need } from "../shell/requests.js";
import { drawBoard } from "./board.js";
import { withClock } from "./counting.js";
import { follow } from "./game.js";
import { reader, readSource, setUpReader, startOf } from "./reading.js";
import { recordTitle } from "./recorded.js";
import { placingOf, setUp, write } from "./set-up.js";
import { study } from "./study.js";

/** @import { View } from "../main.js" */
/** @import { Child } from "../shell/elements.js" */
/** @import { Reply } from "../shell/requests.js" */
/** @import { Board } from "./board.js" */

const METRICS = { "": "Best built", dtw: "To the end", dtc: "To conversion", wdl: "None" };

/** @type {View} */
export function draughts(query, game, games) {
  const metric = query.metric?.toLowerCase() ?? "";
  const asked = query.fen || game.example || "";
  const reply = follow({ game: game.name, fen: asked, metric }, query.played ?? "");
  /** @type {Reply<Board> | undefined} */
  const empty = need(`${game.name}/board`);
  const file = opened(game.family);
  if (!reply || !empty || !file) return undefined;

  const progress = reply.data;
  const placing = query.edit && empty.data ? (placingOf(empty.data, query.edit) ?? placingOf(empty.data, progress?.board.fen ?? "W:W:B")) : undefined;
  const fen = placing ? write(placing) : progress ? withClock(progress.board) : asked;
  const shown = { game: game.name, fen, metric };
  const entry = placing ? new Entry(shown, setUpReader(query, placing, progress)) : new Entry(shown, reader(game, progress), reply);
  const variants = games.filter(({ family }) => family === game.family);
  const titles = Object.fromEntries(variants.map(({ name, title }) => [name, title]));
  const fields = [entry.text("fen", "A FEN, or games in PDN"), entry.choice("game", "Game", titles), entry.choice("metric", "Distances", METRICS)];
  const form = entry.form(fields, opener(entry, ".pdn,.txt", (file) => readSource(entry.values, file)));
  const records = chooser(game.family, file.listed, (record) => recordTitle(record, variants), (record, bookmark) => {
    const { parameters, memory } = startOf(record, bookmark, metric);
    go(parameters, memory);
  });

  /** @type {Child[]} */
  let columns = [];
  if (placing) columns = setUp({ ...query, game: game.name }, placing, entry);
  else if (progress && !entry.isChanged) columns = study(progress, query.seconds, file.record, variants);
  else if (progress) columns = [make("div", { class: "stage", inert: true }, drawBoard(progress.board, () => ({}))), entry.notice()];
  return { title: `${fen} · ${game.title}`, content: [form, records, make("div", { class: "columns" }, columns)] };
}
