// A worker. Its first message is its setting, and each later one a request.

import { Folder } from "./folder.js";
import { instantiate } from "./instance.js";
import { builtIn } from "./node.js";
import { Ranges } from "./ranges.js";

const parent = builtIn("node:worker_threads")?.parentPort;
const port = parent ?? globalThis;
/** @type {ReturnType<typeof instantiate> | undefined} */
let answer;

port.addEventListener("message", (/** @type {MessageEvent} */ { data }) => {
  if (answer) port.postMessage(answer(data));
  else answer = instantiate(data.module, parent ? new Folder(data.tables) : new Ranges(data.tables));
});
