// The page in real browsers. The suites share one server and one process, so the tables are built once.
// SETROGRADE is the program; CHROMIUM and FIREFOX are the browsers, if they are not on the path.
// With SCREENSHOTS, a picture of each view is left in that folder.

import "./bridge.js";
import "./bridge-form.js";
import "./draughts.js";
import "./records.js";
import "./tables.js";
import "./throughout.js";
