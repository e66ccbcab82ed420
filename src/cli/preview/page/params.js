// A control for each `param`. A moved one is kept as the text that `--set` takes.

/** @import { Param, Script } from "./server.js" */
import { clamp, find, make } from "./dom.js";
import { checkbox, color, numbers } from "./editors.js";
import { choose, chosen } from "./state.js";

const list = find("params", HTMLElement);
const resetAll = find("reset", HTMLButtonElement);
resetAll.addEventListener("click", () => override(() => false));

/** @type {Map<string, { declared: Param, element: HTMLElement, show: (param: Param) => void }>} */
let controls = new Map();

/** @param {Param} param */
const signature = (param) => `${param.type} ${param.value}`;

/** @returns {[string, string][]} */
export const settings = () =>
  [...controls.keys()].flatMap((name) => chosen.overrides?.filter((kept) => kept.name === name) ?? []).map(({ name, text }) => [name, text]);

/**
 * Follows a new version of the script. A value stays unless the script now gives another itself.
 * @param {Script} script
 */
export function declareParams({ params, set }) {
  /** @param {string} name */
  const named = (name) => params.find((param) => param.name === name);
  chosen.overrides ??= set.flatMap(([name, text]) => {
    const param = named(name);
    return param ? [{ name, text, replaces: signature(param) }] : [];
  });
  chosen.overrides = chosen.overrides.flatMap((kept) => {
    const param = named(kept.name);
    if (!param) return [kept];
    return kept.replaces === signature(param) ? [{ ...kept, text: within(kept.text, param.range) }] : [];
  });

  const before = controls;
  controls = new Map();
  for (const param of params) {
    const old = before.get(param.name);
    controls.set(param.name, old && JSON.stringify(old.declared) === JSON.stringify(param) ? old : control(param));
  }
  const elements = [...controls.values()].map(({ element }) => element);
  // Putting the same elements back would take the focus from them.
  if (elements.length !== list.children.length || elements.some((element, index) => element !== list.children[index])) {
    list.replaceChildren(...elements);
  }
  find("no-params", HTMLElement).hidden = params.length > 0;
  markChanged();
}

/**
 * Shows the values that a frame was made with. A default or a range may depend on another parameter.
 * @param {Param[]} params
 */
export function showParams(params) {
  for (const param of params) {
    const shown = controls.get(param.name);
    if (shown?.declared.type === param.type) shown.show(param);
  }
}

/** @type {(text: string, range: number[] | null) => string} */
function within(text, range) {
  const numbers = text.split(",").map(Number);
  return range && numbers.every(Number.isFinite) ? numbers.map((number) => clamp(number, range[0], range[1])).join() : text;
}

/** @type {(keeps: (name: string) => boolean, ...added: NonNullable<typeof chosen.overrides>) => void} */
function override(keeps, ...added) {
  if (added.length === 0) controls.forEach(({ show, declared }, name) => keeps(name) || show(declared));
  choose({ overrides: [...(chosen.overrides ?? []).filter(({ name }) => keeps(name)), ...added] });
  markChanged();
}

function markChanged() {
  const changed = settings().map(([name]) => name);
  controls.forEach(({ element }, name) => element.classList.toggle("changed", changed.includes(name)));
  resetAll.hidden = changed.length === 0;
}

/** @param {Param} declared */
function control(declared) {
  const { name, type } = declared;
  /** @param {string} other */
  const isOther = (other) => other !== name;
  const id = `param-${name}`;
  const editor = type === "color" ? color : type === "bool" ? checkbox : numbers;
  const { parts, below = [], show } = editor(declared, id, (text) => override(isOther, { name, text, replaces: signature(declared) }));
  const reset = make("button", { className: "quiet", title: "Back to the script's value", ariaLabel: `Reset ${name}` }, "↺");
  reset.addEventListener("click", () => override(isOther));
  const row = make("div", { className: "row" }, make("label", { htmlFor: id, title: `${name}: ${type}` }, name), reset, ...parts);
  show(declared);
  return { declared, show, element: make("div", { className: "param" }, row, ...below) };
}
