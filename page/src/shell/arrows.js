// Arrow keys on a board. Its buttons, each with a `data-row`, make one stop for Tab.

/** @type {Map<string, string>} For each board's id, that of the button which last had the focus. */
const cursors = new Map();

/**
 * @param {Element} board
 * @returns {HTMLElement[]} In reading order.
 */
function buttonsOf(board) {
  const buttons = /** @type {HTMLElement[]} */ ([...board.querySelectorAll("button[data-row]")]);
  return buttons.sort((one, other) => Number(one.dataset.row) - Number(other.dataset.row) || left(one) - left(other));
}

/**
 * @param {HTMLElement} button
 * @returns {number}
 */
function left(button) {
  return Number(button.dataset.column);
}

/**
 * Listens for `keydown` on a board.
 * @param {Event} event
 * @returns {void}
 */
export function followArrows(event) {
  const { key, altKey, ctrlKey, metaKey } = /** @type {KeyboardEvent} */ (event);
  const buttons = buttonsOf(/** @type {Element} */ (event.currentTarget));
  const here = /** @type {HTMLElement} */ (event.target);
  if (!key.startsWith("Arrow") || altKey || ctrlKey || metaKey || !buttons.includes(here)) return;
  event.preventDefault();

  const rowNames = [...new Set(buttons.map((button) => button.dataset.row))];
  const rows = rowNames.map((name) => buttons.filter((button) => button.dataset.row === name));
  const row = rowNames.indexOf(here.dataset.row);
  const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  const isSideways = key === "ArrowLeft" || key === "ArrowRight";
  const nextRow = rows[row + step] ?? [];
  const next = isSideways ? buttons[buttons.indexOf(here) + step] : (nextRow[rows[row].indexOf(here)] ?? nextRow.at(-1));
  next?.focus();
}

/**
 * Makes one button of each board its stop: the last that had the focus, or else the likeliest move.
 * @returns {void}
 */
export function placeTabStops() {
  for (const board of document.querySelectorAll("[data-arrows]")) {
    const buttons = buttonsOf(board);
    const focused = buttons.find((button) => button === document.activeElement);
    if (focused) cursors.set(board.id, focused.id);
    const last = buttons.find((button) => button.id === cursors.get(board.id));
    const stop = last ?? buttons.find((button) => button.matches(".next")) ?? buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }
}
