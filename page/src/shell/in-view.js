// Keeping in view what the reader is looking at, after the page has been drawn.

/** @type {string | undefined} The id of the move that a score sheet was last scrolled to. */
let followedStep;

/**
 * On a phone the controls lie over the foot of the page, and the browser must allow for that when it scrolls.
 * @returns {void}
 */
function measureControls() {
  const controls = document.querySelector(".controls");
  document.documentElement.style.setProperty("--controls", `${controls?.getBoundingClientRect().height ?? 0}px`);
}

/**
 * Only the sheet scrolls, and only when the move has changed.
 * @returns {void}
 */
function followScoreSheet() {
  const sheet = document.querySelector(".score-sheet");
  const step = sheet?.querySelector("[aria-current]") ?? sheet?.firstElementChild;
  if (sheet && step instanceof HTMLElement && step.id !== followedStep) {
    sheet.scrollTop = step.offsetTop - (sheet.clientHeight - step.offsetHeight) / 2;
  }
  followedStep = step?.id;
}

/**
 * @param {boolean} hasMoved Whether the position is another than at the last drawing.
 * @returns {void}
 */
export function keepInView(hasMoved) {
  measureControls();
  followScoreSheet();
  if (hasMoved) document.querySelector(".stage :focus-visible")?.scrollIntoView({ block: "nearest" });
}
