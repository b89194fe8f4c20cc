// Making elements, and bringing those on the page into line with new ones.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {(event: Event) => void} Handler */
/** @typedef {Record<string, string | number | boolean | null | undefined | Handler>} Attributes */

/** @type {WeakMap<EventTarget, Record<string, Handler>>} By the name of the event. */
const handlers = new WeakMap();

/**
 * @param {Event} event
 * @returns {void}
 */
function dispatch(event) {
  if (event.currentTarget) handlers.get(event.currentTarget)?.[event.type]?.(event);
}

/**
 * @param {Element} element
 * @param {Record<string, Handler>} own They replace any that it had.
 * @returns {void}
 */
function listen(element, own) {
  handlers.set(element, own);
  for (const name of Object.keys(own)) element.addEventListener(name, dispatch);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 * @returns {void}
 */
function setAttribute(element, name, value) {
  // The page's security policy allows styles only by this way in.
  if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
  else element.setAttribute(name, value);
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 * @returns {Made}
 */
function fill(element, attributes, children) {
  /** @type {Record<string, Handler>} */
  const own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") own[name] = value;
    else if (value === true) setAttribute(element, name, "");
    else if (typeof value === "string" || typeof value === "number") setAttribute(element, name, String(value));
  }
  listen(element, own);
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * A string child is always text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes A function listens for the event of that name.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * As `make`, for SVG.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 * @returns {SVGElement}
 */
export function shape(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {...(string | false | null | undefined)} names
 * @returns {string} Those that are given, for the attribute `class`.
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * @param {Node} node
 * @returns {string} What it has in common with the node that it replaces.
 */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.id || node.classList[0]}` : node.nodeName;
}

/**
 * @param {Node} old
 * @param {Node} wanted
 * @returns {void}
 */
function patch(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    // What the reader has opened stays open.
    if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  listen(old, handlers.get(wanted) ?? {});
  const field = /** @type {HTMLInputElement} */ (old);
  const value = /** @type {HTMLInputElement} */ (wanted).value;
  patchChildren(old, [...wanted.childNodes]);
  if (old.matches("input, textarea, select") && field.value !== value) field.value = value;
}

/**
 * Elements that are still wanted are changed in place. So they keep the focus, the caret and a click that is half made.
 * @param {Element} parent
 * @param {Node[]} wanted
 * @returns {void}
 */
export function patchChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} Last first, so that the first is popped. */
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    const alike = spare.get(identity(node)) ?? [];
    alike.push(node);
    spare.set(identity(node), alike);
  }
  const kept = wanted.map((node) => spare.get(identity(node))?.pop());
  for (const node of [...spare.values()].flat()) node.remove();

  let next = parent.firstChild;
  for (const [place, node] of wanted.entries()) {
    const old = kept[place];
    if (old === next) next = old.nextSibling;
    else parent.insertBefore(old ?? node, next);
    if (old) patch(old, node);
  }
}
