// What the user has chosen. It outlives a save and a reload; what is unset follows the script.

/**
 * @typedef {object} Choices
 * @property {string} view
 * @property {string} [output]
 * @property {number} [side] The longer side, in pixels.
 * @property {number} [seed]
 * @property {number} [time]
 * @property {string} [tile]
 * @property {boolean} [looped]
 * @property {{ name: string, text: string, replaces: string }[]} [overrides]
 */

/** @type {Choices} */
export const chosen = JSON.parse(sessionStorage.getItem(location.pathname) ?? '{"view":"flat"}');

addEventListener("pagehide", () => sessionStorage.setItem(location.pathname, JSON.stringify(chosen)));

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

/** @param {Partial<Choices>} choices */
export function choose(choices = {}) {
  Object.assign(chosen, choices);
  listeners.forEach((listener) => listener());
}
