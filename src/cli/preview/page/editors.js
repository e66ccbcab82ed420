// The sliders, colour pickers and check boxes that edit one parameter each.

/** @import { Param } from "./server.js" */
import { clamp, fill, follow, make } from "./dom.js";
import { hexadecimal } from "./pixels.js";

/**
 * @callback Editor
 * @param {Param} declared
 * @param {string} id For the element that the parameter's label leads to.
 * @param {(text: string) => void} set
 * @returns {{ parts: HTMLElement[], below?: HTMLElement[], show: (param: Param) => void }}
 */

/** @type {Editor} */
export const checkbox = (_, id, set) => {
  const box = make("input", { type: "checkbox", id });
  box.addEventListener("input", () => set(String(box.checked)));
  return { parts: [box], show: ({ value }) => (box.checked = value[0] !== 0) };
};

/** @type {Editor} */
export const color = ({ name }, id, set) => {
  const picker = make("input", { type: "color", id });
  const pattern = "\\s*#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})\\s*";
  const field = make("input", { type: "text", pattern, required: true, spellcheck: false, ariaLabel: `${name} in hexadecimal` });
  let current = "";
  const display = () => {
    picker.value = current.slice(0, 7);
    fill(field, current);
  };
  /** @param {string} text */
  const change = (text) => {
    set((current = text));
    display();
  };
  // The picker has no alpha, so that stays as it was.
  picker.addEventListener("input", () => change(picker.value + current.slice(7)));
  /** @param {string} digits */
  const inFull = (digits) => (digits.length === 3 ? digits.replace(/./g, "$&$&") : digits);
  follow(field, (text) => change(`#${inFull(text.trim().replace("#", "").toLowerCase())}`), display);
  return {
    parts: [picker, field],
    show({ value }) {
      const encoded = value.map((linear, channel) => (channel < 3 ? toSrgb(linear) : linear));
      current = hexadecimal(encoded.map((level) => Math.round(255 * clamp(level, 0, 1))));
      display();
    },
  };
};

/** @type {Editor} */
export const numbers = (declared, id, set) => {
  let { value: current, range } = declared;
  const pairs = current.map((_, index) => {
    const ariaLabel = current.length > 1 ? `${declared.name}.${"xyzw"[index]}` : declared.name;
    const field = make("input", { type: "number", step: "any", required: true, ariaLabel });
    const slider = make("input", { type: "range", ariaLabel });
    /** @param {string} text */
    const change = (text) => {
      current = current.with(index, Number(text));
      set(current.join());
      display();
    };
    slider.addEventListener("input", () => change(slider.value));
    follow(field, change, display);
    // A field with any step counts in ones, which suits few ranges.
    field.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      const moved = current[index] + Number(slider.step) * (event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1);
      delete field.dataset.typing;
      change(String(clamp(Number(moved.toPrecision(7)), range?.[0] ?? -Infinity, range?.[1] ?? Infinity)));
    });
    return { field, slider };
  });
  pairs[0].slider.id = id;

  // Without a range, a slider reaches twice the script's value, and grows to hold what is typed.
  let reach = 2 * Math.max(...current.map(Math.abs)) || 1;
  let isSigned = declared.value.some((number) => number <= 0);

  function display() {
    reach = Math.max(reach, ...current.map(Math.abs));
    isSigned ||= current.some((number) => number < 0);
    const [min, max] = range ?? [isSigned ? -reach : 0, reach];
    // What shapes the graph is nearly always a count.
    const isCount = declared.fixed && [min, max, ...declared.value].every(Number.isInteger);
    const step = declared.step ?? (isCount ? 1 : Number(`1e${Math.floor(Math.log10((max - min || 1) / 100))}`));
    pairs.forEach(({ field, slider }, index) => {
      Object.assign(slider, { min, max, step, value: current[index] });
      if (range) Object.assign(field, { min, max });
      fill(field, current[index]);
    });
  }

  /** @param {Param} param */
  const show = (param) => {
    ({ value: current, range } = param);
    display();
  };
  if (pairs.length === 1) return { parts: [pairs[0].field], below: [pairs[0].slider], show };
  const rows = pairs.map(({ field, slider }, index) =>
    make("div", { className: "row" }, make("span", { className: "component" }, "xyzw"[index]), slider, field),
  );
  return { parts: [], below: rows, show };
};

/** @param {number} linear */
const toSrgb = (linear) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
