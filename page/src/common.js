// What the views share: making elements, asking the server, and moving between addresses.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */
/** @typedef {Record<string, string>} Query */
/**
 * @template T
 * @typedef {{ data: T, error?: undefined } | { data?: undefined, error: string }} Reply
 */
/** @typedef {{ name: string, title: string, family: string, example: string | null }} Listed A game, as `/api/games` has it. */
/** @typedef {Map<string, Listed>} Games By name. */

/**
 * A string child is always text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes A function listens for the event of that name.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * @param {string} route
 * @param {Query} query
 * @returns {Promise<Reply<any>>}
 */
export async function ask(route, query = {}) {
  try {
    const response = await fetch(`api/${route}?${new URLSearchParams(query)}`);
    const data = await response.json();
    return response.ok ? { data } : { error: data.error };
  } catch {
    return { error: "the server does not answer: check that `setrograde serve` is running" };
  }
}

/**
 * @param {Query} query
 * @returns {string}
 */
export function address(query) {
  const given = Object.entries(query).filter(([, value]) => value);
  return `?${new URLSearchParams(given)}`.replaceAll("%3A", ":").replaceAll("%2C", ",");
}

/**
 * @param {Query} query
 * @param {string[]} trail The positions that Undo goes back through.
 * @returns {void}
 */
export function go(query, trail = []) {
  history.pushState({ trail }, "", address(query));
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * @param {string} id It keeps the keyboard's focus when the page is drawn again.
 * @param {string} label
 * @param {(() => void) | undefined | false} action Without one, the button is disabled.
 * @returns {HTMLButtonElement}
 */
export function button(id, label, action) {
  return make("button", { id, type: "button", disabled: !action, click: action }, label);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Record<string, string>} options
 * @param {string} chosen
 * @param {Attributes} attributes
 * @returns {HTMLLabelElement}
 */
export function choice(name, label, options, chosen, attributes = {}) {
  const all = Object.entries(options).map(([value, text]) => make("option", { value, selected: value === chosen }, text));
  return make("label", {}, label, make("select", { name, id: name, ...attributes }, all));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} value
 * @returns {HTMLLabelElement}
 */
export function field(name, label, value) {
  const input = make("input", { name, id: name, value, spellcheck: "false", autocomplete: "off", autocapitalize: "off" });
  return make("label", { class: "wide" }, label, input);
}

/**
 * @param {string} id Of the button that submits it.
 * @param {(values: Query) => void} submit
 * @param {...Child} fields
 * @returns {HTMLFormElement}
 */
export function form(id, submit, ...fields) {
  const element = make("form", {}, fields, make("button", { id, class: "main" }, "Show"));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(Object.fromEntries([...new FormData(element).entries()].map(([name, value]) => [name, String(value)])));
  });
  return element;
}

/**
 * @param {string | undefined} error
 * @returns {Child}
 */
export function problem(error) {
  return error && make("p", { class: "problem", role: "alert" }, error[0].toUpperCase() + error.slice(1));
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 * @returns {string}
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
