// The mouse, fingers and keyboard.

import { find } from "./dom.js";
import { stepOutput } from "./outputs.js";
import { choose } from "./state.js";

/**
 * @typedef {object} View Distances are in CSS pixels.
 * @property {(right: number, down: number, isLight: boolean) => void} drag
 * @property {(factor: number, point: number[]) => void} zoom
 * @property {() => void} reset
 * @property {() => void} redraw
 * @property {() => number} magnification
 */

const KEY_DRAG = 40;
const KEY_ZOOM = Math.SQRT2;

const stage = find("stage", HTMLElement);
const home = find("home", HTMLButtonElement);

/**
 * @param {() => View} view
 * @param {(point: number[] | undefined) => void} pointAt
 */
export function listen(view, pointAt) {
  /** @type {Map<number, number[]>} */
  const held = new Map();
  /** @param {MouseEvent} event */
  const pointOf = ({ clientX, clientY }) => {
    const { left, top } = stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  /** @type {(factor: number, point: number[]) => void} */
  const zoom = (factor, point) => {
    view().zoom(factor, point);
    showZoom(view());
  };

  stage.addEventListener("pointerdown", (event) => {
    stage.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pointOf(event));
    pointAt(pointOf(event));
  });
  stage.addEventListener("lostpointercapture", (event) => held.delete(event.pointerId));
  stage.addEventListener("pointermove", (event) => {
    const [from, to] = [held.get(event.pointerId), pointOf(event)];
    if (from) {
      held.set(event.pointerId, to);
      const other = [...held.values()].find((point) => point !== to);
      /** @param {number[]} point */
      const gap = ([x, y]) => (other ? Math.max(1, Math.hypot(x - other[0], y - other[1])) : 1);
      if (other) zoom(gap(to) / gap(from), other);
      else view().drag(to[0] - from[0], to[1] - from[1], event.shiftKey || event.buttons === 2);
    }
    pointAt(to);
  });
  stage.addEventListener("pointerleave", (event) => event.pointerType === "touch" || pointAt(undefined));
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  stage.addEventListener("dblclick", () => home.click());
  home.addEventListener("click", () => {
    view().reset();
    showZoom(view());
  });
  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    zoom(2 ** (-pixels / 300), pointOf(event));
  };
  stage.addEventListener("wheel", wheel, { passive: false });
  new ResizeObserver(() => view().redraw()).observe(stage);

  addEventListener("keydown", (event) => {
    const middle = [stage.clientWidth / 2, stage.clientHeight / 2];
    /** @type {(right: number, down: number) => () => void} */
    const nudge = (right, down) => () => {
      // An arrow moves the window over a picture, but moves an object itself.
      const sign = find("flat", HTMLElement).hidden ? KEY_DRAG : -KEY_DRAG;
      view().drag(sign * right, sign * down, event.shiftKey);
      pointAt(middle);
    };
    /** @param {string} id */
    const press = (id) => () => event.repeat || find(id, HTMLElement).click();
    /** @type {Record<string, (() => unknown) | undefined>} */
    const actions = {
      ...Object.fromEntries(["flat", "tiled", "sphere", "plane"].map((name, index) => [index + 1, () => choose({ view: name })])),
      arrowleft: nudge(-1, 0),
      arrowright: nudge(1, 0),
      arrowup: nudge(0, -1),
      arrowdown: nudge(0, 1),
      "+": () => zoom(KEY_ZOOM, middle),
      "=": () => zoom(KEY_ZOOM, middle),
      "-": () => zoom(1 / KEY_ZOOM, middle),
      "[": () => stepOutput(-1),
      "]": () => stepOutput(1),
      0: press("home"),
      " ": press("play"),
      s: press("shuffle"),
      c: press("copy"),
      d: press("download"),
      "?": press("help"),
    };
    const action = actions[event.key.toLowerCase()];
    // Some keyboards need AltGr, which is Ctrl with Alt, for a bracket.
    const isBrowsers = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (!action || isBrowsers || ownsKey(event)) return;
    event.preventDefault();
    action();
  });
}

/** @param {View} view */
export function showZoom(view) {
  const zoom = Number(view.magnification().toPrecision(view.magnification() < 100 ? 2 : 4));
  home.textContent = zoom === 1 ? "Fit" : `${zoom}×`;
}

/**
 * Whether the control that has the focus needs this key itself.
 * @param {KeyboardEvent} event
 */
function ownsKey({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, [type=text], [type=number]")) return true;
  if (key === " ") return target.matches("button, summary, [type=checkbox], [type=color]");
  return key.startsWith("Arrow") && target.matches("input, pre");
}
