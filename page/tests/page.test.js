// The page in real browsers. The suites share one process, so the tables are built once.
// SETROGRADE is the program, SITE what `bindings/wasm/build` wrote, and PYTHON one that has pydraughts.
// CHROMIUM and FIREFOX are the browsers, if they are not on the path.
// With SCREENSHOTS, a picture of each view is left in that folder.

import "./bridge.js";
import "./bridge-form.js";
import "./draughts.js";
import "./finite.js";
import "./in-view.js";
import "./nothing-lost.js";
import "./package.js";
import "./records.js";
import "./static-site.js";
import "./tables.js";
import "./throughout.js";
